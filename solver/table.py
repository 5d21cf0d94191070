"""The cards of one deal: which are jokers, what each is worth, and how many the shoe holds."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from solver.cards import ACE, DECK, JOKER, KING, NAMES, Card, Cards, Cut, card_of, rank_of, suit_of
from solver.errors import Refusal, Step
from solver.inputs import LEFT_OUT, LeftOut
from solver.messages import Message, Plural
from solver.rules import Rules

CUT_FIELDS = ("wild_joker", "second_wild_joker")


class Table(NamedTuple):
    """The rules and the cut of one deal, with the jokers and card points that follow from them."""

    rules: Rules
    cuts: tuple[Cut | None, Cut | None]
    jokers: frozenset[Card]
    points: tuple[int, ...]  # Indexed by card.
    value_cards: Cards = ()  # Under neighbour_jokers: the lower, the cut card and the upper.
    upcard: Card | None = None  # The card that opened the waste.

    def before_second_joker(self) -> "Table":
        """Return the table with only the first cut in force."""
        return set_table(self.rules, self.cuts[0], None)

    def add_up(self, cards: Sequence[Card]) -> str:
        """Return a sum such as `5C (5) + KS (10) = 15`."""
        terms = " + ".join([f"{NAMES[card]} ({self.points[card]})" for card in cards])
        return f"{terms} = {sum(self.points[card] for card in cards)}"


@dataclass(frozen=True, kw_only=True)
class Cuts:
    """The cards turned up before play, as a request gives them: the cuts and the upcard."""

    wild_joker: Cut | LeftOut | None = LEFT_OUT
    second_wild_joker: Cut | LeftOut | None = LEFT_OUT
    open_card: Card | None = None

    def table(self, rules: Rules, *, judges_cards: bool = True) -> Table:
        """Return the table that these cuts make under the rules.

        If `judges_cards`, refuse a cut that was left out: taking it as none could change a verdict.
        """
        first, second = self.wild_joker, self.second_wild_joker
        for name in CUT_FIELDS[: rules.wild_ranks * judges_cards]:
            if getattr(self, name) is LEFT_OUT:
                none = "there is none" if name == CUT_FIELDS[0] else "it is closed"
                detail = f"{name} is required: send the cut card, a bare rank, or null if {none}."
                raise Refusal("required", detail, name)
        table = set_table(
            rules, None if first is LEFT_OUT else first, None if second is LEFT_OUT else second
        )
        return table if self.open_card is None else table._replace(upcard=self.open_card)


@lru_cache(maxsize=1024)
def set_table(rules: Rules, wild_joker: Cut | None, second_wild_joker: Cut | None = None) -> Table:
    """Return the table at which hands are judged. A cut of None means that there is none."""
    cuts = (wild_joker, second_wild_joker)
    ranks = []
    for index, cut in enumerate(cuts):
        if cut is None:
            continue
        name = CUT_FIELDS[index]
        if index >= rules.wild_ranks:
            detail = f"These rules have wild_ranks {rules.wild_ranks}, so there is no {name}."
            raise Refusal("not_in_this_game", detail, name)
        if cut.card == JOKER and not rules.printed_jokers_per_deck:
            raise Refusal("too_many_copies", "This shoe has no printed joker to cut.", name)
        ranks.append(cut.rank)
    around = _around(wild_joker) if wild_joker and rules.neighbour_jokers else ()
    printed = bool(rules.printed_jokers_per_deck)
    return Table(rules, cuts, *_worth(rules.ace_points, frozenset(ranks), around, printed), around)


def _around(cut: Cut) -> Cards:
    """Return the cut card between its neighbours in the suit. Ranks wrap round at the ace.

    A printed joker counts as the ace of spades.
    """
    if cut.card is None:
        detail = (
            "The cards beside the cut are jokers too, so send the cut card and not its rank alone."
        )
        raise Refusal("bare_rank", detail, CUT_FIELDS[0])
    suit = suit_of(cut.card)
    return tuple([card_of((cut.rank + step - 1) % KING + 1, suit) for step in (-1, 0, 1)])


@lru_cache(maxsize=4096)
def _worth(
    ace_points: int, wild_ranks: frozenset[int], around: Cards, printed: bool
) -> tuple[frozenset[Card], tuple[int, ...]]:
    wild = [card for card in DECK if rank_of(card) in wild_ranks]
    jokers = frozenset([*[JOKER] * printed, *wild, *around])
    points = [0] * DECK.stop
    for card in set(DECK) - jokers:
        points[card] = ace_points if rank_of(card) == ACE else min(rank_of(card), 10)
    return jokers, tuple(points)


def value_terms(cards: Sequence[Card], value_cards: Cards, rules: Rules) -> list[tuple[Cards, int]]:
    """Return each marriage and then each other value card, with what it collects."""
    copies = {card: cards.count(card) for card in value_cards}
    marriages = min(copies.values(), default=0)
    terms = [
        (value_cards, rules.marriage_value_extra if at else rules.marriage_value)
        for at in range(marriages)
    ]
    for card, times in copies.items():
        values = (
            rules.card_value_extra if at else rules.card_value for at in range(times - marriages)
        )
        terms += [((card,), value) for value in values]
    return terms


def value_of(cards: Sequence[Card], table: Table) -> int:
    """Return what the value cards collect from each other player."""
    return sum(value for _, value in value_terms(cards, table.value_cards, table.rules))


@dataclass(init=False)
class Shoe:
    """The cards of a game that have not been seen yet."""

    left: list[int]  # Copies, by card.

    def __init__(self, rules: Rules) -> None:
        self.decks = rules.decks
        self._printed_jokers = rules.decks * rules.printed_jokers_per_deck
        self.left = [0] * DECK.start + [rules.decks] * len(DECK)
        self.left[JOKER] = self._printed_jokers

    def take(self, cards: Iterable[Card], *path: Step) -> None:
        """Remove the cards. Refuse the first that has no copy left, at its index under `path`."""
        left = self.left
        for index, card in enumerate(cards):
            if not left[card]:
                raise self._too_many(card, *path, index)
            left[card] -= 1

    def take_groups(self, groups: Iterable[Cards]) -> None:
        """Remove a hand's `groups`, refusing a card as `take` does."""
        left = self.left
        for index, group in enumerate(groups):
            for at, card in enumerate(group):
                if not left[card]:
                    raise self._too_many(card, "groups", index, at)
                left[card] -= 1

    def take_one(self, card: Card, *path: Step) -> None:
        """Remove one card, or refuse it at `path` if no copy is left."""
        if not self.left[card]:
            raise self._too_many(card, *path)
        self.left[card] -= 1

    def less(self, card: Card) -> "Shoe":
        """Return a copy of this shoe with one card removed."""
        rest = copy(self)
        rest.left = list(self.left)
        rest.take_one(card)
        return rest

    def why_none_is_left(self, card: Card) -> Message:
        copies = self._printed_jokers if card == JOKER else self.decks
        if not copies:
            return Message("This game is played with no printed joker.", code="too_many_copies")
        return Plural(
            "One {card} too many: a shoe of {n} deck holds {copies} of them.",
            "One {card} too many: a shoe of {n} decks holds {copies} of them.",
            self.decks,
            code="too_many_copies",
            card=NAMES[card],
            copies=copies,
        )

    def _too_many(self, card: Card, *path: Step) -> Refusal:
        return Refusal("too_many_copies", self.why_none_is_left(card).detail, *path)
