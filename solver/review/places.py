"""What a fair shuffle would put in each place, and after each card, beside what was counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from solver.core.cards import DECK, JOKER, NAMES, Card
from solver.review.counts import Counts, Place, ShoeSize, Tally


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
