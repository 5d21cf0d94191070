"""What screening counts. The counts of a history's parts add up to those of the whole."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product

from solver.cards import DECK, JOKER, NAMES, Card

_DEALS_KEPT = 5


class Measure(Enum):
    """A kind of trial, and what is a hit in it."""

    CARD_IN_PLACE = auto()  # A seat's hand or a place in the stock has a given card.
    CARD_AFTER_CARD = auto()  # A deal's stock has one given card just after another.
    SAME_RANK_NEXT = auto()  # A card of the stock is of the same rank as the one before.
    SAME_SUIT_NEXT = auto()
    RUN_NEXT = auto()  # It lies beside that one in its suit.
    REPEATED_SHOE = auto()  # A deal has the cards that an earlier one, of other players, had.
    DEALT_JOKERS = auto()  # A card dealt is a joker.
    DEALT_MELDS = auto()  # A hand has more melded cards than a decoy has. A tie is no trial.
    DRAWN_JOKERS = auto()
    DRAWN_MELDS = auto()  # A natural card drawn from the stock is one that the hand wants.
    DRAWN_HELP = auto()  # A card drawn is a joker, or is near two cards of the hand.
    FED = auto()  # In a deal, one player's discards favoured the next player.
    FIRST_GIFT = auto()  # At a deal's first chance, a loose card that the next wants was thrown.
    MISSED_SHOWS = auto()  # In a deal where a player could show, they once did not.
    WRONG_SHOWS = auto()  # In a deal, a player made a wrong show.
    WRONG_BY_TURN = auto()  # The same, with each turn as a trial.


class Omission(Enum):
    """Why a record, or a part of one, could not be used."""

    NO_RECORD = auto()
    REPEATED = auto()
    NOT_FROM_ITS_SEEDS = auto()
    ILLEGAL_MOVE = auto()
    SHOE = auto()  # Its cards do not add up to the shoe of its rules.
    WHOLE_STOCK = auto()
    NEW_STOCK = auto()
    SHOWS = auto()  # Its game has none.


@dataclass(slots=True)
class Tally:
    """Trials, their hits, the hits that chance would give, and the deals furthest from that."""

    trials: int = 0
    hits: int = 0
    expected: float = 0
    high: list[tuple[float, str]] = field(default_factory=list)  # The furthest first.
    low: list[tuple[float, str]] = field(default_factory=list)

    def count(self, deal: str, trials: int, hits: int, expected: float = 0) -> None:
        """Add one deal's trials."""
        self.trials += trials
        self.hits += hits
        self.expected += expected
        if hits != expected:
            _keep(self.high if hits > expected else self.low, [(-abs(hits - expected), deal)])

    def add(self, other: "Tally") -> None:
        """Add the trials of another part of the history."""
        self.trials += other.trials
        self.hits += other.hits
        self.expected += other.expected
        _keep(self.high, other.high)
        _keep(self.low, other.low)


def _keep(kept: list[tuple[float, str]], deals: Iterable[tuple[float, str]]) -> None:
    for deal in deals:
        insort(kept, deal)
    del kept[_DEALS_KEPT:]


Players = tuple[str, ...]  # None, one, or a giver and a gainer.
Place = int  # In the stock from 0, or a seat's hand from -1 downwards.
ShoeSize = tuple[int, int]  # Decks and printed jokers.


@dataclass
class Counts:
    """Its size follows the players and pairs, and not the deals."""

    deals: int = 0
    omissions: Counter[Omission] = field(default_factory=Counter)
    other_shoes: Counter[ShoeSize] = field(default_factory=Counter)  # Those that would fit.
    tallies: dict[tuple[Measure, Players], Tally] = field(
        default_factory=lambda: defaultdict(Tally)
    )
    # The shuffle has thousands of tallies in each deal, so only their hits are counted.
    layouts: Counter[tuple[ShoeSize, tuple[int, ...], int]] = field(default_factory=Counter)
    in_place: Counter[tuple[Place, Card]] = field(default_factory=Counter)
    after: Counter[tuple[Card, Card]] = field(default_factory=Counter)
    last_in_place: dict[tuple[Place, Card], str] = field(default_factory=dict)
    last_after: dict[tuple[Card, Card], str] = field(default_factory=dict)

    def add(self, later: "Counts") -> None:
        """Add the counts of a later part of the history."""
        self.deals += later.deals
        self.omissions.update(later.omissions)
        self.other_shoes.update(later.other_shoes)
        for key, tally in later.tallies.items():
            self.tallies[key].add(tally)
        self.layouts.update(later.layouts)
        self.in_place.update(later.in_place)
        self.after.update(later.after)
        self.last_in_place |= later.last_in_place
        self.last_after |= later.last_after


def cards_in_places(counts: Counts) -> Iterator[tuple[Place, Card, Tally]]:
    """Yield a tally for each card in each place. A trial is a card that lay there."""
    trials = defaultdict[Place, Counter[ShoeSize]](Counter)
    for (shoe, hands, stock), deals in counts.layouts.items():
        for seat, size in enumerate(hands, 1):
            trials[-seat][shoe] += deals * size
        for place in range(stock):
            trials[place][shoe] += deals
    for (place, shoes), card in product(trials.items(), NAMES):
        expected = sum(n * _copies(card, shoe) / _size(shoe) for shoe, n in shoes.items())
        if expected:
            seen = counts.last_in_place.get((place, card))
            yield place, card, _tally(shoes.total(), counts.in_place[place, card], expected, seen)


def cards_after_cards(counts: Counts) -> Iterator[tuple[Card, Card, Tally]]:
    """Yield a tally for each card after each card. A trial is a deal with its whole stock.

    A deal may have the pair twice and counts once, so what is expected is a little too high.
    """
    pairs, trials = Counter[ShoeSize](), 0
    for (shoe, _, stock), deals in counts.layouts.items():
        if stock:
            pairs[shoe] += deals * (stock - 1)
            trials += deals
    for first, second in product(NAMES, NAMES):
        expected = 0.0
        for shoe, n in pairs.items():
            ways = _copies(first, shoe) * (_copies(second, shoe) - (first == second))
            expected += n * ways / (_size(shoe) * (_size(shoe) - 1))
        if expected:
            seen = counts.last_after.get((first, second))
            yield first, second, _tally(trials, counts.after[first, second], expected, seen)


def _copies(card: Card, shoe: ShoeSize) -> int:
    decks, printed = shoe
    return printed if card == JOKER else decks


def _size(shoe: ShoeSize) -> int:
    decks, printed = shoe
    return decks * len(DECK) + printed


def _tally(trials: int, hits: int, expected: float, deal: str | None) -> Tally:
    return Tally(trials, hits, expected, high=[] if deal is None else [(0, deal)])
