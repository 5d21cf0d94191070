"""A hand as one integer: two bits a card, holding how many copies of it there are.

Taking a meld out is then a subtraction, and the next rank up is always eight bits away.
The lowest sixteen bits count the printed jokers, and give the ace a place below the 2.
"""

from collections.abc import Iterable

from solver.core.cards import ACE, DECK, JOKER, LOW_ACE, Card

RANK = 8  # Bits from one rank to the next.
ONE = tuple(1 << 2 * card for card in range(DECK.stop))
LOW_BITS = sum(ONE[card] for card in DECK)
SPADES = sum(ONE[card] for card in DECK[::4])
PRINTED_JOKERS = (1 << RANK) - 1
ACES = PRINTED_JOKERS << RANK * ACE
ACE_TO_LOW = RANK * (ACE - LOW_ACE)

assert ONE[JOKER] == 1


def tally(cards: Iterable[Card]) -> int:
    """Return the cards packed into one integer, with two bits for the count of each card."""
    return sum([ONE[card] for card in cards])


def held(hand: int) -> int:
    """Return a tally with one copy of each card in `hand`, and no printed joker."""
    return (hand | hand >> 1) & LOW_BITS


def highest_first(hand: int) -> list[Card]:
    """Return the cards of a tally that has no printed jokers, from highest to lowest."""
    cards = []
    while hand:
        card = (hand.bit_length() - 1) >> 1
        cards.append(card)
        hand -= ONE[card]
    return cards


def ladder(cards: int, top: int) -> int:
    """Return the tally with each ace in every place that it may take in a run."""
    aces = cards & ACES
    return (cards if top == ACE else cards - aces) | aces >> ACE_TO_LOW
