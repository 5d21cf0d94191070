"""Sets and piles of cards as bits, as screening looks at every turn of every deal.

A card's bit is its own number: four bits a rank, and the printed joker at bit 0. So a shift by four
is the next rank in the suit, and the four bits below the 2s are free for an ace that lies low.
"""

from collections.abc import Iterable

from solver.cards import ACE, DECK, LOW_ACE, SUITS, Card

_RANK = len(SUITS)
_ALIKE = (1 << _RANK) - 1
_WHOLE_DECK = sum(1 << card for card in DECK)
_SPADES = sum(1 << card for card in DECK[::_RANK])
_ACES, _ACE_TO_LOW = _ALIKE << _RANK * ACE, _RANK * (ACE - LOW_ACE)
_LAYER = DECK.stop
_EVERY_LAYER = sum(1 << _LAYER * layer for layer in range(6))  # Three decks' printed jokers.


def set_of(cards: Iterable[Card]) -> int:
    """Return a bit for each different card."""
    return sum([1 << card for card in set(cards)])


def melded(cards: int, top: int) -> int:
    """Return those of some natural cards that lie in a run or a set of them."""
    starts = _run_starts(cards, top)
    return _folded(starts | starts << _RANK | starts << 2 * _RANK, top) | cards & _alike(cards, 3)


def wanted(cards: int, top: int) -> int:
    """Return the other cards that would lengthen a meld of these, or meld two that are in none."""
    loose = cards & ~melded(cards, top)
    ladder, starts = _ladder(loose, top), _run_starts(cards, top)
    pairs, gaps = ladder & ladder >> _RANK, ladder & ladder >> 2 * _RANK
    runs = (pairs | starts) >> _RANK | gaps << _RANK | pairs << 2 * _RANK | starts << 3 * _RANK
    return (_folded(runs, top) | _alike(loose, 2) | _alike(cards, 3)) & ~cards


def near(cards: int, top: int) -> int:
    """Return the other cards that could share a meld of three with two of these, one at a time."""
    ladder = _ladder(cards, top)
    once, twice = _alike(cards, 1), _alike(cards, 2)
    for steps in (_RANK, 2 * _RANK):
        for partners in (_folded(ladder << steps, top), _folded(ladder >> steps, top)):
            once, twice = once | partners, twice | once & partners
    return twice & ~cards


def _ladder(cards: int, top: int) -> int:
    """Put each ace in every place that it may take in a run. The search's has two bits a card."""
    aces = cards & _ACES
    return (cards if top == ACE else cards - aces) | aces >> _ACE_TO_LOW


def _folded(ladder: int, top: int) -> int:
    high = ladder if top == ACE else ladder & ~_ACES
    return (high | ladder << _ACE_TO_LOW & _ACES) & _WHOLE_DECK


def _run_starts(cards: int, top: int) -> int:
    ladder = _ladder(cards, top)
    return ladder & ladder >> _RANK & ladder >> 2 * _RANK


def _alike(cards: int, least: int) -> int:
    """Return every card of each rank of which there are at least so many suits, up to three."""
    a, b, c, d = cards, cards >> 1, cards >> 2, cards >> 3
    if least == 1:
        ranks = a | b | c | d
    elif least == 2:
        ranks = a & b | c & d | (a | b) & (c | d)
    else:
        ranks = a & b & (c | d) | c & d & (a | b)
    return (ranks & _SPADES) * _ALIKE


class Pile:
    """Cards in no order, with a layer of bits for each copy."""

    __slots__ = ("_bits",)

    def __init__(self, decks: int, printed_jokers: int) -> None:
        self._bits = sum(_WHOLE_DECK << _LAYER * layer for layer in range(decks))
        self._bits += sum(1 << _LAYER * layer for layer in range(printed_jokers))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def count(self, cards: int) -> int:
        """Return how many of the pile's cards are in a set."""
        return (self._bits & cards * _EVERY_LAYER).bit_count()

    def remove(self, card: Card) -> None:
        """Take out one copy of a card, if there is one."""
        copies = self._bits & _EVERY_LAYER << card
        self._bits ^= copies & -copies

    def copy(self) -> "Pile":
        """Return a pile of the same cards."""
        other = Pile(0, 0)
        other._bits = self._bits
        return other

    def cards(self) -> list[Card]:
        """Return every card."""
        bits = f"{self._bits:b}"[::-1]
        return [at % _LAYER for at, bit in enumerate(bits) if bit == "1"]
