"""A card is a small integer: four times its rank, plus its suit. The printed joker is 0."""

from collections.abc import Iterable
from typing import NamedTuple

Card = int
Cards = tuple[Card, ...]
Groups = tuple[Cards, ...]

JOKER: Card = 0
KING, ACE = 13, 14
LOW_ACE = 1  # Not a card's rank: the place that an ace takes below a 2.
RANKS = range(2, ACE + 1)
SUITS = range(4)
DECK = range(4 * RANKS[0], 4 * ACE + 4)

RANK_NAMES = dict(zip(RANKS, [*map(str, range(2, 11)), *"JQKA"], strict=True))
SUIT_NAMES = "SHDC"


def card_of(rank: int, suit: int) -> Card:
    """Return the card of this rank and suit. `LOW_ACE` gives the same card as `ACE`."""
    return 4 * (ACE if rank == LOW_ACE else rank) + suit


def rank_of(card: Card) -> int:
    """Return a card's rank, from 2 up to 14 for an ace. A printed joker gives 0."""
    return card >> 2


def suit_of(card: Card) -> int:
    """Return a card's suit, from 0 to 3: spades, hearts, diamonds, clubs."""
    return card & 3


NAMES = {JOKER: "JK"} | {
    card: RANK_NAMES[rank_of(card)] + SUIT_NAMES[suit_of(card)] for card in DECK
}


def spell(cards: Iterable[Card]) -> list[str]:
    """Return the cards' standard names, such as `AS`, `10H` and `JK`."""
    return [NAMES[card] for card in cards]


def in_a_row(cards: Iterable[Card]) -> str:
    """Return the cards' names as one string, such as `AS 10H JK`."""
    return " ".join(spell(cards))


class Cut(NamedTuple):
    """The card that was cut for the joker: the rank that it makes wild, and the card if known."""

    rank: int
    card: Card | None = None

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] if self.card is None else NAMES[self.card]


def cut_of(card: Card) -> Cut:
    """Return the cut that a card makes. A printed joker makes the aces wild."""
    return Cut(ACE if card == JOKER else rank_of(card), card)
