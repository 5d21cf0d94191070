"""What the Indian searches share: a hand as one integer, its melds, and the way back to cards.

The integer has two bits a card, holding how many copies of it there are. Taking a meld out is then
a subtraction, and the next rank up is always eight bits away. The lowest sixteen bits count the
printed jokers, and give the ace a place below the 2.

A sequence of six or more parts into two shorter ones, and more sequences never hurt. So no meld
here spans more than five ranks, and a card's melds depend on only a few of its neighbours.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from solver.cards import (
    ACE,
    DECK,
    JOKER,
    KING,
    LOW_ACE,
    SUITS,
    Card,
    Cards,
    Groups,
    card_of,
    rank_of,
    suit_of,
)
from solver.hand import LayOff
from solver.melds import MAX_RUN, MIN_MELD, runs_up_to, top_rank
from solver.rules import Rules
from solver.table import Table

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


MAX_SPAN = 2 * MIN_MELD - 1


class Shape(NamedTuple):
    """A meld as its natural cards, and the fewest jokers that complete it."""

    jokers: int
    tally: int
    sequences: int  # 1 for a sequence, 0 for a set.
    cards: Cards  # From low to high, with JOKER wherever one stands in.


JOKERS_ALONE = Shape(MIN_MELD, 0, 1, (JOKER,) * MIN_MELD)


def _pure(cards: Cards) -> Shape:
    return Shape(0, tally(cards), 1, cards)


def _ladder_bits(run: Cards) -> int:
    low = LOW_ACE if rank_of(run[0]) == ACE else rank_of(run[0])
    return sum(ONE[4 * low + suit_of(run[0])] << RANK * step for step in range(len(run)))


_SHORT_RUNS = {_ladder_bits(run): _pure(run) for run in runs_up_to(ACE) if len(run) <= MAX_SPAN + 1}
_TUNNELAS = {card: _pure((card,) * 3) for card in (JOKER, *DECK)}


def pure_runs(hand: int, top: int, longest: int) -> list[Shape]:
    """Return every run in a tally, from three cards up to the `longest`, highest first."""
    rungs = ladder(held(hand), top)
    starts = rungs & rungs >> RANK & rungs >> 2 * RANK
    runs = []
    while starts:
        start = 1 << starts.bit_length() - 1
        starts -= start
        run = start | start << RANK | start << 2 * RANK
        while rungs & run == run and run.bit_count() <= longest:
            runs.append(_SHORT_RUNS[run])
            run |= run << RANK
    return runs


def tunnelas(hand: int, printed_jokers: int) -> list[Shape]:
    """Return a shape for each card that a tally holds three times, and for three printed jokers."""
    cards = highest_first(hand & hand >> 1 & LOW_BITS)
    if printed_jokers >= MIN_MELD:
        cards.append(JOKER)
    return [_TUNNELAS[card] for card in cards]


class ShapeTable(dict[int, tuple[Shape, ...]]):
    """The melds of a hand's highest card, fewest jokers first, by which neighbours are held.

    Filled as it is asked. It cannot outgrow 128 entries a card, and 2,048 an ace.
    """

    def __init__(self, top: int) -> None:
        super().__init__()
        self._top = top
        self._shapes: dict[Shape, Shape] = {}
        self.neighbourhoods = [0] * DECK.stop  # For each card, itself and the neighbours to try.
        for card in DECK:
            in_runs = [
                card_of(place, suit_of(card)) for _, near in self._ways(card) for place in near
            ]
            self.neighbourhoods[card] = tally({*in_runs, *range(card - suit_of(card), card + 1)})

    def _ways(self, card: Card) -> list[tuple[int, range]]:
        """Each place that the card can take in a run, with the places of its possible partners."""
        rank = rank_of(card)
        downward = (rank, range(max(2, rank - MAX_SPAN + 1), rank))
        if rank != ACE:
            return [downward]
        upward = (LOW_ACE, range(2, LOW_ACE + MAX_SPAN))
        return [downward, upward] if self._top == ACE else [upward]

    def __missing__(self, neighbourhood: int) -> tuple[Shape, ...]:
        card, *others = highest_first(neighbourhood)
        found = {shape.tally: shape for shape in self._sequences(card, others)}
        alike = [other for other in others if rank_of(other) == rank_of(card)]
        for size in range(1, len(SUITS)):
            for partners in combinations(alike, size):
                naturals = (*reversed(partners), card)
                jokers = max(0, MIN_MELD - len(naturals))
                found[tally(naturals)] = Shape(
                    jokers, tally(naturals), 0, naturals + (JOKER,) * jokers
                )
        shapes = sorted(found.values(), key=lambda shape: (shape.jokers, -len(shape.cards)))
        self[neighbourhood] = tuple(self._shapes.setdefault(shape, shape) for shape in shapes)
        return self[neighbourhood]

    def _sequences(self, card: Card, others: list[Card]) -> list[Shape]:
        suit, shapes = suit_of(card), []
        for card_place, near in self._ways(card):
            partners_held = [place for place in near if card_of(place, suit) in others]
            for size in range(len(partners_held) + 1):
                for partners in combinations(partners_held, size):
                    places = {card_place, *partners}
                    length = max(MIN_MELD, max(places) - min(places) + 1)
                    low = min(*places, self._top - length + 1)
                    cards = tuple(
                        card_of(place, suit) if place in places else JOKER
                        for place in range(low, low + length)
                    )
                    jokers = length - len(places)
                    shapes.append(Shape(jokers, tally(cards) - jokers * ONE[JOKER], 1, cards))
        return shapes


SHAPES = {top: ShapeTable(top) for top in (KING, ACE)}


class Grouping(NamedTuple):
    """Where each card of a hand goes."""

    melds: tuple[Cards, ...]
    deadwood: Cards
    discard: Card | None = None
    lay_offs: tuple[LayOff, ...] = ()


def assign_cards(
    cards: Sequence[Card],
    table: Table,
    pure: Sequence[Shape],
    others: Sequence[Shape],
    must_discard: bool,
) -> Grouping:
    """Return the hand grouped into the chosen shapes. Only the `others` take jokers."""
    left = sorted(cards)
    for shape in pure:
        for card in shape.cards:
            left.remove(card)
    all_jokers = table.jokers
    jokers = [card for card in left if card in all_jokers]
    if jokers:
        left = [card for card in left if card not in all_jokers]

    melds = []
    for shape in others:
        meld = []
        for card in shape.cards:
            if card == JOKER:
                meld.append(jokers.pop())
            else:
                left.remove(card)
                meld.append(card)
        melds.append(meld)

    discard = take_discard(left, jokers, table) if must_discard else None
    if jokers:
        _place_spare_jokers(jokers, melds, others, table.rules)
    return Grouping(
        (*[shape.cards for shape in pure], *map(tuple, melds)), (*left, *jokers), discard
    )


def around(groups: Groups, cards: Sequence[Card], table: Table) -> Grouping:
    """Return the groups of a special show or an escape, with the other cards left over."""
    rest = sorted((Counter(cards) - Counter(sum(groups, ()))).elements())
    left = [card for card in rest if card not in table.jokers]
    jokers = [card for card in rest if card in table.jokers]
    discard = take_discard(left, jokers, table) if len(cards) > table.rules.hand_size else None
    return Grouping(groups, (*left, *jokers), discard)


def take_discard(left: list[Card], jokers: list[Card], table: Table) -> Card:
    """Remove and return the best discard: the dearest card of `left`, or else a joker.

    A joker that is a value card is the last choice.
    """
    if left:
        discard = max(reversed(left), key=table.points.__getitem__)
    else:
        discard = min(reversed(jokers), key=table.value_cards.__contains__)
    (left or jokers).remove(discard)
    return discard


def _place_spare_jokers(
    spare: list[Card], melds: list[list[Card]], shapes: Sequence[Shape], rules: Rules
) -> None:
    """Move as many spare jokers as will go into the melds, or into melds of their own."""
    sequences = [index for index, shape in enumerate(shapes) if shape.sequences]
    if sequences:
        # Any sequence takes all that 13 cards allow. An impure one looks the least odd.
        index = max(sequences, key=lambda index: shapes[index].jokers)
        while len(melds[index]) + len(spare) > MAX_RUN:
            melds.append([spare.pop() for _ in range(MIN_MELD)])
        at_top = rank_of(shapes[index].cards[-1]) == top_rank(rules)
        melds[index] = spare + melds[index] if at_top else melds[index] + spare
        spare.clear()
        return
    for meld in _joker_melds(len(spare), rules):
        melds.append([spare.pop() for _ in range(meld)])
    for cards in melds[: len(shapes)]:
        while spare and len(cards) < rules.max_set_size:
            cards.append(spare.pop())


def _joker_melds(jokers: int, rules: Rules) -> list[int]:
    """The sizes of as many melds as jokers alone can make, as full as they can be."""
    as_sequence = rules.joker_only_sequence and rules.max_jokers_per_sequence is None
    sizes = [MIN_MELD] * (jokers // MIN_MELD) if as_sequence or rules.joker_only_set else []
    largest = MAX_RUN if as_sequence else rules.max_set_size
    for index in range(len(sizes)):
        sizes[index] = min(largest, sizes[index] + jokers - sum(sizes))
    return sizes
