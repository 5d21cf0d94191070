"""All that a search may still spend, as one integer with a field for each thing.

The top bit of each field is a guard. Paying is then one subtraction, and a guard that it clears
shows that something ran out.
"""

from collections.abc import Iterable

from solver.core.cards import DECK, Card

_CARD_BITS, _COUNT_BITS = 4, 8
_MOST_COPIES, MOST = 0b111, 0b111_1111

_COUNTS = [1 << _COUNT_BITS * field for field in range(5)]
(
    PLACE,  # In the show.
    GAP,  # A place that no natural card of the hand fills.
    DISCARD,  # A natural card of the hand that gets no place.
    DRAW,  # A card drawn to lie in its own place.
    ANY_JOKER,  # From the hand or the shoe.
) = _COUNTS
_FIRST_CARD = _COUNT_BITS * len(_COUNTS)
HELD = tuple(1 << _FIRST_CARD + _CARD_BITS * card for card in range(DECK.stop))  # In the hand.
LEFT = tuple(one << _CARD_BITS * DECK.stop for one in HELD)  # Still to be drawn.

GUARDS = sum(_COUNTS) * (MOST + 1) + sum(HELD + LEFT) * (_MOST_COPIES + 1)
_ALL_COUNTS = sum(_COUNTS) * MOST


def count_of(thing: int, purse: int) -> int:
    """Return how many places, gaps, discards, draws or jokers a purse or a price has."""
    return (purse & _ALL_COUNTS) // thing & MOST


def mask_of(cards: Iterable[Card]) -> int:
    """Return the mask of the fields that count these cards in the hand."""
    return sum([HELD[card] for card in cards]) * _MOST_COPIES


def highest_held(cards: int) -> Card:
    """Return the highest card in a purse that has been masked down to cards in the hand."""
    return (cards.bit_length() - 1 - _FIRST_CARD) // _CARD_BITS


def covers(amount: int, price: int) -> bool:
    """Return whether an amount with no guards has as much of everything as the price asks."""
    return (GUARDS + amount - price) & GUARDS == GUARDS
