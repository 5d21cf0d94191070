"""Every meld of the shoe that need not be parted, as the card that belongs in each place."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.core.cards import DECK, JOKER, RANKS, SUITS, Card, card_of
from solver.hand.melds import MIN_MELD, runs_up_to, top_rank
from solver.rules import Rules
from solver.search.shapes import MAX_SPAN


class Outline(NamedTuple):
    """A meld's places. Only a joker fits one that is None."""

    places: tuple[Card | None, ...]
    is_sequence: bool = False
    most_jokers: int | None = None


@dataclass(frozen=True, eq=False)
class Family:
    """Outlines of one kind, and the cards that are in any of them. Each is made only once."""

    outlines: tuple[Outline, ...]
    cards: frozenset[Card]
    copies: int  # The most of one card that an outline has.


@lru_cache(maxsize=4096)
def families(card: Card | None, rules: Rules) -> tuple[Family, ...]:
    """Return the outlines that hold a card, or with None all of them."""
    longest = MAX_SPAN + rules.sequence_of_four
    found = [
        _runs(card, top_rank(rules), longest, rules.max_jokers_per_sequence),
        _sets(card, of_five=rules.max_set_size >= MAX_SPAN),
    ]
    if rules.tunnela_is_pure:
        found.append(_tunnelas(card, of_printed_jokers=rules.joker_tunnela))
    if rules.loose_jokers and card is None:
        found.append(_LOOSE_JOKER)
    return tuple(found)


def _family(card: Card | None, outlines: Iterable[Outline], copies: int = 1) -> Family:
    found = tuple(each for each in outlines if card is None or card in each.places)
    cards = frozenset(c for each in found for c in each.places if c is not None)
    return Family(found, cards, copies)


@cache
def _runs(card: Card | None, top: int, longest: int, most_jokers: int | None) -> Family:
    runs = (run for run in runs_up_to(top) if len(run) <= longest)
    return _family(card, (Outline(run, True, most_jokers) for run in runs))


@cache
def _sets(card: Card | None, *, of_five: bool) -> Family:
    fours = [tuple(card_of(rank, suit) for suit in SUITS) for rank in RANKS]
    threes = [three for four in fours for three in combinations(four, MIN_MELD)]
    fives = [(*four, None) for four in fours if of_five]
    return _family(card, map(Outline, [*threes, *fours, *fives]))


@cache
def _tunnelas(card: Card | None, *, of_printed_jokers: bool) -> Family:
    cards = [*DECK, *[JOKER] * of_printed_jokers]
    return _family(card, (Outline((each,) * MIN_MELD, True, 0) for each in cards), MIN_MELD)


_LOOSE_JOKER = _family(None, [Outline((None,))])
