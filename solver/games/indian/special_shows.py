"""Ways to win or escape with no regard to melds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from solver.cards import Card, Cards, Groups
from solver.hand import Arrangement, Basis, Group, score
from solver.melds import Kind, is_tunnela
from solver.messages import Message, Paragraph, Plural
from solver.search.indian import best_melds
from solver.search.shapes import Grouping, around
from solver.table import Table


class SpecialShow(NamedTuple):
    """One kind of special show. Its size is in groups, or for jokers in the cards of one group."""

    name: str
    kind: Kind  # Of such a group, where it is no meld.
    fits: Callable[[Cards, Table], bool]
    gather: Callable[[Counter[Card], Table], Groups]  # As many such groups as the cards hold.

    def size_of(self, groups: Sequence[Cards]) -> int:
        """Return how far these groups go toward the show."""
        return max(map(len, groups), default=0) if self.kind is Kind.JOKERS else len(groups)


def _is_marriage(cards: Cards, table: Table) -> bool:
    return bool(cards) and sorted(cards) == sorted(table.value_cards)


def _marriages(held: Counter[Card], table: Table) -> Groups:
    return (table.value_cards,) * min((held[card] for card in table.value_cards), default=0)


TUNNELAS = SpecialShow(
    "tunnelas",
    Kind.TUNNELA,
    is_tunnela,
    lambda held, table: tuple(
        (card,) * 3
        for card in held
        if held[card] > 2
        for _ in range(held[card] // 3)
        if is_tunnela((card,) * 3, table)
    ),
)
DUBLEES = SpecialShow(
    "dublees",
    Kind.DUBLEE,
    lambda cards, _: len(cards) == 2 and cards[0] == cards[1],
    lambda held, _: tuple(
        [(card, card) for card, copies in held.items() if copies > 1 for _ in range(copies // 2)]
    ),
)
JOKERS = SpecialShow(
    "jokers",
    Kind.JOKERS,
    lambda cards, table: table.jokers.issuperset(cards),
    lambda held, table: (tuple([card for card in held.elements() if card in table.jokers]),),
)
MARRIAGES = SpecialShow("marriages", Kind.MARRIAGE, _is_marriage, _marriages)


def special_shows(table: Table) -> Iterator[tuple[SpecialShow, int]]:
    """Yield each special show that the rules have, with the size that it needs."""
    rules = table.rules
    for show, needed in (
        (TUNNELAS, rules.show_tunnelas),
        (DUBLEES, rules.show_dublees),
        (JOKERS, rules.show_jokers),
        (MARRIAGES, rules.show_marriages),
    ):
        if needed is not None:
            yield show, needed


def _is_reached(
    show: SpecialShow, needed: int | None, groups: Sequence[Cards], table: Table
) -> bool:
    return (
        needed is not None
        and show.size_of([each for each in groups if show.fits(each, table)]) >= needed
    )


def _gathered(
    show: SpecialShow, needed: int | None, held: Counter[Card], table: Table
) -> Groups | None:
    """Return just enough groups for the show, or None if the hand cannot hold them."""
    if needed is None or show.size_of(groups := show.gather(held, table)) < needed:
        return None
    groups = (groups[0][:needed],) if show is JOKERS else groups[:needed]
    return groups if sum(map(len, groups)) <= table.rules.hand_size else None


def nearest_special_show(cards: Sequence[Card], table: Table) -> Iterator[Message]:
    """Yield the special show that the hand lacks the fewest cards for, if the rules have any."""
    held, shows = Counter(cards), list(special_shows(table))
    if not shows:
        return
    show, needed = min(shows, key=lambda each: _count_cards_lacking(each[0], each[1], held, table))
    size = {
        "tunnelas": Plural("{n} tunnela", "{n} tunnelas", needed),
        "dublees": Plural("{n} dublee", "{n} dublees", needed),
        "jokers": Plural("{n} joker", "{n} jokers", needed),
        "marriages": Plural("{n} marriage", "{n} marriages", needed),
    }[show.name]
    how_near = Message("These cards have them, but not as groups of their own.")
    if lacking := _count_cards_lacking(show, needed, held, table):
        how_near = Plural(
            "These cards have {has}, and lack {n} card.",
            "These cards have {has}, and lack {n} cards.",
            lacking,
            has=show.size_of(show.gather(held, table)),
        )
    nearest = Message("The nearest special show is {show}.", show=size)
    yield Paragraph(nearest, how_near, code="no_special_show")


def _count_cards_lacking(show: SpecialShow, needed: int, held: Counter[Card], table: Table) -> int:
    if show is MARRIAGES:
        return (
            sum(max(0, needed - held[card]) for card in table.value_cards)
            if table.value_cards
            else 3 * needed
        )
    if show is TUNNELAS:
        copies = [
            min(3, times - at)
            for card, times in held.items()
            if is_tunnela((card,) * 3, table)
            for at in range(0, times, 3)
        ]
        return 3 * needed - sum(sorted(copies)[-needed:])
    return max(0, needed - show.size_of(show.gather(held, table)))


def nearest_special_groups(
    held: Counter[Card], left: Counter[Card], table: Table
) -> Iterator[Groups]:
    """Yield the groups of each special show that take the fewest of the cards `left` to draw."""
    for show, needed in special_shows(table):
        groups = show.gather(held + left, table)
        if show is JOKERS:
            groups = tuple([(card,) for card in groups[0]])
        if len(groups) >= needed:
            nearest = _fewest_draws_first(groups, held)[:needed]
            yield (sum(nearest, ()),) if show is JOKERS else nearest


def _fewest_draws_first(groups: Groups, held: Counter[Card]) -> Groups:
    """Only identical groups compete for a card, so the first of those gets what is held."""
    rest, draws = dict(held), []
    for group in groups:
        draws.append(0)
        for card in group:
            rest[card] = rest.get(card, 0) - 1
            draws[-1] += rest[card] < 0
    return tuple([group for _, group in sorted(zip(draws, groups, strict=True))])


def score_hand(
    table: Table, groups: Sequence[Cards], deadwood: Cards = (), discard: Card | None = None
) -> Arrangement:
    """Score the groups by their melds, or else as a special show or an escape."""
    hand = score(table, groups, deadwood, discard)
    if hand.valid or not table.rules.has_special_hands:
        return hand
    for show, needed in special_shows(table):
        if _is_reached(show, needed, groups, table):
            won = hand._replace(valid=True, basis=Basis.SPECIAL_SHOW, special_show=show.name)
            return _scored_as_special(show, won, table)
    if _is_reached(DUBLEES, table.rules.dublees_to_escape, groups, table):
        return _scored_as_special(DUBLEES, hand._replace(basis=Basis.ESCAPE), table)
    return hand


def _scored_as_special(show: SpecialShow, hand: Arrangement, table: Table) -> Arrangement:
    groups = (
        Group(each.cards, show.kind, None, None, ())
        if each.reason and each.cards and show.fits(each.cards, table)
        else each
        for each in hand.groups
    )
    free = tuple(group._replace(points=(0,) * len(group.cards)) for group in groups)
    return hand._replace(score=0, counted=0, groups=free)


def best_grouping(cards: Sequence[Card], table: Table) -> Grouping:
    """Return a show if there is one, else the lowest score. An extra card is discarded."""
    if not table.rules.has_special_hands:
        return best_melds(cards, table)
    held = Counter(sorted(cards))
    for show, needed in special_shows(table):
        if groups := _gathered(show, needed, held, table):
            return around(groups, cards, table)
    if escape := _gathered(DUBLEES, table.rules.dublees_to_escape, held, table):
        best = best_melds(cards, table, only_a_show=True)
        return best if score(table, *best).valid else around(escape, cards, table)
    return best_melds(cards, table)
