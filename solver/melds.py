"""What one group of cards is, what its jokers stand for, and if it is no meld, why not."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from solver.cards import (
    ACE,
    JOKER,
    KING,
    LOW_ACE,
    NAMES,
    SUITS,
    Card,
    Cards,
    card_of,
    in_a_row,
    rank_of,
    suit_of,
)
from solver.errors import Illegal, Refusal
from solver.messages import N_, Message, Paragraph, Plural
from solver.rules import Rules
from solver.rules.rules import MeldRules
from solver.table import Shoe, Table

MIN_MELD = 3
LONG_RUN = 4  # What sequence_of_four asks for.
MAX_RUN = 13


class Kind(StrEnum):
    """What a group of cards counts as: a kind of meld, a part of a special show, or neither."""

    PURE_SEQUENCE = "pure_sequence"
    IMPURE_SEQUENCE = "impure_sequence"
    SET = "set"
    INVALID = "invalid"
    # No melds, but what a special show or an escape rests on.
    TUNNELA = "tunnela"
    DUBLEE = "dublee"
    JOKERS = "jokers"
    MARRIAGE = "marriage"


class Reading(NamedTuple):
    """A group's kind, with what its jokers stand for or why it is no meld."""

    kind: Kind
    stands_for: Cards | None = None  # Card for card; only in a meld where a joker stands in.
    reason: Message | None = None


_PURE, _PLAIN_SET = Reading(Kind.PURE_SEQUENCE), Reading(Kind.SET)
_MIXED = Reading(
    Kind.INVALID,
    reason=Message(
        "These cards are neither one suit for a sequence nor one rank for a set.", code="mixed"
    ),
)


def top_rank(rules: Rules | MeldRules) -> int:
    """Return the highest rank that a sequence can end on: the ace, or the king if aces are low."""
    return KING if rules.ace == "low" else ACE


def runs_up_to(top: int) -> list[Cards]:
    """Return every run of one suit that ends at or below the rank `top`, each low to high."""
    return [
        tuple(card_of(rank, suit) for rank in range(low, high + 1))
        for suit in SUITS
        for low in range(LOW_ACE, top)
        for high in range(low + MIN_MELD - 1, min(top + 1, low + MAX_RUN))
    ]


_RUNS = {top: {tuple(sorted(run)) for run in runs_up_to(top)} for top in (KING, ACE)}


def read_group(cards: Cards, table: Table) -> Reading:
    """Return the first reading that fits: pure sequence, impure sequence, set, or invalid."""
    return _read_group(tuple(cards), table.jokers, table.rules.of_melds)


def read_groups(groups: Sequence[Cards], table: Table) -> list[Reading]:
    jokers, rules = table.jokers, table.rules.of_melds
    return [_read_group(tuple(cards), jokers, rules) for cards in groups]


@lru_cache(maxsize=4096)  # An audit judges the same groups again under many other rules.
def _read_group(cards: Cards, jokers: frozenset[Card], rules: MeldRules) -> Reading:
    if len(cards) < MIN_MELD:
        template = N_("A meld needs at least three cards, and this has {size}.")
        return Reading(Kind.INVALID, None, Message(template, code="too_short", size=len(cards)))

    no_jokers = jokers.isdisjoint(cards)
    naturals = cards if no_jokers else [card for card in cards if card not in jokers]
    if len(cards) <= MAX_RUN and not _is_one_rank(naturals) and not _is_one_suit(naturals):
        return _MIXED
    if (no_jokers or rules.wild_as_natural) and tuple(sorted(cards)) in _RUNS[top_rank(rules)]:
        return _PURE
    if rules.tunnela_is_pure and _is_tunnela(cards, jokers, rules):
        return _PURE

    why_not = None
    if not no_jokers and (run := _run_through(naturals, len(cards), rules)):
        limit, fixed = rules.max_jokers_per_sequence, naturals
        if limit is not None and len(cards) - len(naturals) > limit and rules.wild_as_natural:
            run = _run_holding_most(cards, naturals, rules)
            fixed = [card for card in run if card in cards]
        if limit is None or len(cards) - len(fixed) <= limit:
            return Reading(Kind.IMPURE_SEQUENCE, _stand_in(cards, fixed, run))
        why_not = Plural(
            "In a sequence at most {n} joker may stand in, and this needs {needed}.",
            "In a sequence at most {n} jokers may stand in, and this needs {needed}.",
            limit,
            code="too_many_jokers",
            needed=len(cards) - len(fixed),
        )
    may_be_a_set = len(cards) <= rules.max_set_size and (naturals or rules.joker_only_set)
    if may_be_a_set and _is_one_rank(naturals) and _all_differ(naturals):
        if no_jokers:
            return _PLAIN_SET
        rank = rank_of(naturals[0]) if naturals else ACE
        return Reading(Kind.SET, _stand_in(cards, naturals, [card_of(rank, s) for s in SUITS]))
    return Reading(Kind.INVALID, None, why_not or _why_no_meld(cards, naturals, rules))


def check_table_melds(cards: Sequence[Card], table: Table, melds: Sequence[Cards]) -> None:
    """Refuse table melds that are invalid, or that with the hand hold a card too often."""
    shoe = Shoe(table.rules)
    shoe.take(cards, "cards")
    for index, meld in enumerate(melds):
        shoe.take(meld, "table_melds", index)
        if reason := read_group(meld, table).reason:
            raise Refusal("invalid_meld", f"This is no meld. {reason.detail}", "table_melds", index)


def is_tunnela(cards: Cards, table: Table) -> bool:
    """Return whether the cards are three identical ones that these rules count as a tunnela."""
    return _is_tunnela(cards, table.jokers, table.rules.of_melds)


def _is_tunnela(cards: Cards, jokers: frozenset[Card], rules: MeldRules) -> bool:
    if len(cards) != MIN_MELD or not cards[0] == cards[1] == cards[2]:
        return False
    if cards[0] == JOKER:
        return rules.joker_tunnela
    return rules.wild_as_natural or cards[0] not in jokers


def _is_one_rank(cards: Sequence[Card]) -> bool:
    return not cards or rank_of(min(cards)) == rank_of(max(cards))


def _is_one_suit(cards: Sequence[Card]) -> bool:
    return len(set(map(suit_of, cards))) == 1


def _all_differ(cards: Sequence[Card]) -> bool:
    return len(set(cards)) == len(cards)


def ranks_in_run(cards: Sequence[Card], top: int) -> list[int]:
    """Return the ranks from low to high, with an ace at the end that gives the shorter span."""
    places = sorted(map(rank_of, cards))
    if places[-1] == ACE:
        ace_low = [LOW_ACE, *places[:-1]]
        if top == KING or ace_low[-1] - LOW_ACE <= ACE - places[0]:
            return ace_low
    return places


def _run_through(naturals: Sequence[Card], length: int, rules: MeldRules) -> list[Card] | None:
    """Return a run of `length` cards that holds all the naturals, with spare jokers on top.

    Where the run would pass the top rank, the jokers go below.
    """
    if length > MAX_RUN:
        return None
    if not naturals:
        if not rules.joker_only_sequence:
            return None
        naturals = [card_of(ACE, SUITS[0])]
    if not _is_one_suit(naturals) or not _all_differ(naturals):
        return None
    top = top_rank(rules)
    places = ranks_in_run(naturals, top)
    if places[-1] - places[0] >= length:
        return None
    low, suit = min(places[0], top - length + 1), suit_of(naturals[0])
    return [card_of(rank, suit) for rank in range(low, low + length)]


def _run_holding_most(cards: Cards, naturals: Sequence[Card], rules: MeldRules) -> list[Card]:
    """The run through the naturals in which the most wild cards lie in their own place."""
    runs = (
        [card_of(rank, suit) for rank in range(low, low + len(cards))]
        for suit in ([suit_of(naturals[0])] if naturals else SUITS)
        for low in range(LOW_ACE, top_rank(rules) - len(cards) + 2)
    )
    fitting = (run for run in runs if all(card in run for card in naturals))
    return max(fitting, key=lambda run: len(set(run).intersection(cards)))


def _stand_in(cards: Cards, fixed: Sequence[Card], meld: list[Card]) -> Cards:
    """Return the card that each card stands for. One copy of each `fixed` card is itself."""
    # Only a set of more than four runs out of missing cards, and repeats a suit.
    missing = cycle([card for card in meld if card not in fixed] or meld)
    return tuple(
        [
            card if card in fixed and cards.index(card) == at else next(missing)
            for at, card in enumerate(cards)
        ]
    )


def _why_no_meld(cards: Cards, naturals: Sequence[Card], rules: MeldRules) -> Message:
    size = len(cards)
    if size > MAX_RUN:
        template = N_("No meld holds more than 13 cards, and this has {size}.")
        return Message(template, code="too_long", size=size)
    if not naturals and not rules.joker_only_set:
        return Message("Under these rules, jokers alone are no meld.", code="only_jokers")
    if _is_one_rank(naturals):
        if not _all_differ(naturals):
            template = N_("A set cannot hold a suit twice, and {card} is repeated.")
            return Message(template, code="repeated_suit", card=_repeated_card(naturals))
        template = N_("A set holds at most {most} cards, and this has {size}.")
        return Message(template, code="too_long", most=rules.max_set_size, size=size)
    if not _all_differ(naturals):
        template = N_("A sequence cannot hold a rank twice, and {card} is repeated.")
        return Message(template, code="repeated_rank", card=_repeated_card(naturals))
    return _why_no_run(cards, naturals, rules)


def _repeated_card(cards: Sequence[Card]) -> str:
    return next(NAMES[card] for card in cards if cards.count(card) > 1)


def _why_no_run(cards: Cards, naturals: Sequence[Card], rules: MeldRules) -> Message:
    length = len(cards)
    with_high_ace = ranks_in_run(naturals, ACE)
    if with_high_ace[-1] - with_high_ace[0] < length:
        template = N_("The ace is low under these rules, so it cannot follow the king.")
        return Message(template, code="ace_is_low")
    places = ranks_in_run(naturals, top_rank(rules))
    if any(max((place - start) % MAX_RUN for place in places) < length for start in places):
        template = N_("A sequence cannot turn the corner from king to ace to 2.")
        return Message(template, code="wraps_around")
    suit = suit_of(naturals[0])
    between = [card_of(rank, suit) for rank in range(places[0], places[-1]) if rank not in places]
    missing = [card for card in between if card not in cards]  # A wild card fills its own place.
    wilds_in_place = len(between) - len(missing)
    return _gap(in_a_row(missing), length - len(naturals) - wilds_in_place, wilds_in_place)


def _gap(missing: str, jokers: int, wilds_in_place: int) -> Message:
    if not jokers and wilds_in_place:
        template = N_("The sequence lacks {cards}, with no other joker to stand in.")
        return Message(template, code="gap", cards=missing)
    if not jokers:
        template = N_("The sequence lacks {cards}, with no joker to stand in.")
        return Message(template, code="gap", cards=missing)
    if wilds_in_place:
        return Plural(
            "The sequence lacks {cards}, with only {n} other joker to stand in.",
            "The sequence lacks {cards}, with only {n} other jokers to stand in.",
            jokers,
            code="gap",
            cards=missing,
        )
    return Plural(
        "The sequence lacks {cards}, with only {n} joker to stand in.",
        "The sequence lacks {cards}, with only {n} jokers to stand in.",
        jokers,
        code="gap",
        cards=missing,
    )


def check_lay_off(cards: Cards, meld: Cards, added: Cards, table: Table) -> None:
    """Raise Illegal for `cards` unless the meld is still one with all that is `added` to it."""
    if reason := read_group(meld + added, table).reason:
        said = Message("{cards} cannot go on {meld}.", cards=in_a_row(cards), meld=in_a_row(meld))
        raise Illegal(Paragraph(said, reason, code="invalid_lay_off"))
