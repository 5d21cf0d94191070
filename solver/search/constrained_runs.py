"""The search under rules that tell one sequence from another: by its length, or by its jokers.

Here a meld also has a number of further jokers that it can take, and names the wild cards that
lie in their own place in it. docs/algorithm.md says why that is enough.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from solver.cards import ACE, JOKER, LOW_ACE, SUITS, Card, Cards, card_of, rank_of, suit_of
from solver.melds import LONG_RUN, MAX_RUN, MIN_MELD, read_group, top_rank
from solver.search.pure import NO_BOUND, PureFirst
from solver.search.shapes import (
    ONE,
    PRINTED_JOKERS,
    SPADES,
    Grouping,
    held,
    highest_first,
    take_discard,
    tally,
)

_WIDEST = LONG_RUN + MIN_MELD - 1  # Natural cards that span more part into a long run and another.


class Candidate(NamedTuple):
    """A meld that the search may make: the cards it uses, and how many more jokers it can take."""

    jokers: int  # Those in their own place too.
    naturals: int
    in_place: int  # A tally of the wild cards that stand for themselves.
    room: int  # For more jokers.
    length: int  # Of a sequence. 0 for a set.


Chain: TypeAlias = (
    "tuple[Candidate, int, Chain] | None"  # A meld, its suit's shift, and those before.
)


def _sequences(
    places: set[int], wilds: int, limit: int, top: int, long: bool
) -> Iterator[Candidate]:
    """Yield the spade sequences through the natural cards in `places` and any of the `wilds`."""
    naturals = tally(card_of(place, 0) for place in places)
    cards = highest_first(wilds)
    for size in range(len(cards) + 1):
        for in_place in combinations(cards, size):
            ranks = [rank_of(card) for card in in_place]
            for ace in (LOW_ACE, ACE) if ACE in ranks and top == ACE else (LOW_ACE,):
                fixed = places | {ace if rank == ACE else rank for rank in ranks}
                span = max(fixed) - min(fixed) + 1 if fixed else 0
                for length in {max(span, MIN_MELD), max(span, LONG_RUN if long else MIN_MELD)}:
                    room = min(limit + len(fixed), MAX_RUN) - length
                    if room >= 0:
                        yield Candidate(
                            length - len(places), naturals, tally(in_place), room, length
                        )


@lru_cache(maxsize=4096)
def _runs_of(rank: int, near: int, wilds: int, limit: int, top: int, long: bool) -> list[Candidate]:
    """The sequences of a spade, with the lower spades that are `near`."""
    found: list[Candidate] = []
    widest = _WIDEST - (not long)
    ways = [(rank, range(max(2, rank - widest + 1), rank))] if rank <= top else []
    if rank == ACE:
        ways.append((LOW_ACE, range(2, LOW_ACE + widest)))
    for card_place, places in ways:
        partners = [place for place in places if near & ONE[card_of(place, 0)]]
        for size in range(len(partners) + 1):
            for others in combinations(partners, size):
                found += _sequences({card_place, *others}, wilds, limit, top, long)
    return sorted(found, key=lambda meld: (meld.jokers, -meld.length))


@lru_cache(maxsize=2048)
def _sets_of(alike: int, largest: int) -> list[Candidate]:
    """The sets of the highest of these cards, which are of one rank."""
    card, *others = highest_first(alike)
    return [
        Candidate(
            max(0, MIN_MELD - size - 1),
            tally((card, *with_it)),
            0,
            largest - max(MIN_MELD, size + 1),
            0,
        )
        for size in range(len(others), -1, -1)
        for with_it in combinations(others, size)
    ]


_NEAR = [
    tally({card_of(place, 0) for place in (*range(max(2, rank - _WIDEST + 1), rank), *low)})
    for rank in range(ACE + 1)
    for low in [range(2, LOW_ACE + _WIDEST) if rank == ACE else ()]
]


class ConstrainedRunSearch(PureFirst):
    """The search for rules that need a sequence of four, or limit where jokers may lie."""

    chain: Chain = None

    def meld_the_rest(self, hand: int, jokers: int, needed: int, long: bool) -> None:
        limit = self.rules.max_jokers_per_sequence
        self.limit, self.top = MAX_RUN if limit is None else limit, top_rank(self.rules)
        naturals = hand & self.natural_bits
        # Only a limit makes a wild card in its own place any better than another joker.
        matters = self.limit < jokers and self.rules.wild_as_natural
        wilds = (hand - naturals) & ~PRINTED_JOKERS if matters else 0
        self.place(naturals, wilds, jokers, needed, long, self.must_discard, 0, 0, None)

    def place(
        self,
        hand: int,
        wilds: int,
        jokers: int,
        needed: int,
        long: bool,
        discard: bool,
        room: int,
        cost: int,
        melds: Chain,
    ) -> None:
        """Meld the highest card left in each way that it can be, or leave it.

        `needed` sequences are still to be made, and a `long` one among them or beside them.
        """
        # Room for spare jokers matters only on the way to a show.
        room = 0 if cost or self.rules.loose_jokers else min(room, jokers)
        state = (hand, wilds, jokers, needed, long, discard, room)
        if cost >= self.bound or self.seen.get(state, NO_BOUND) <= cost:
            return
        self.seen[state] = cost
        if not hand and discard:
            if jokers:
                self.place(0, wilds, jokers - 1, needed, long, False, room, cost, melds)
            return
        if not hand and not needed and not long:
            is_show = not cost and (self.rules.loose_jokers or jokers <= room)
            self.best, self.chain, self.bound = self.pure, melds, cost or int(not is_show)
            self.is_enough = True

        has_room = cost or self.rules.loose_jokers or room == jokers
        card = (hand.bit_length() - 1) >> 1
        for shift, choices in self.melds_of(card, hand, wilds, long):
            for meld in choices:
                uses, taken, in_place, more, length = meld
                if uses > jokers or cost >= self.bound:
                    break
                if in_place and more and has_room:
                    continue  # Any joker would do as well as a wild card that stands for itself.
                self.place(
                    hand - (taken << shift),
                    wilds - (in_place << shift),
                    jokers - uses,
                    needed and needed - (length > 0),
                    long and length < LONG_RUN,
                    discard,
                    room + more,
                    cost,
                    (meld, shift, melds),
                )
        if hand:
            hand -= ONE[card]
            if discard:
                self.place(hand, wilds, jokers, needed, long, False, room, cost, melds)
            self.place(
                hand, wilds, jokers, needed, long, discard, 0, cost + self.points[card], melds
            )

    def melds_of(
        self, card: Card, hand: int, wilds: int, long: bool
    ) -> list[tuple[int, list[Candidate]]]:
        """Return lists of the melds that can hold `card`, or of jokers alone if `hand` is empty.

        Each list has the fewest jokers first, and comes with the shift from spades to its suit.
        """
        limit, top, largest = self.limit, self.top, self.rules.max_set_size
        if hand:
            shift, rank, present = 2 * suit_of(card), rank_of(card), held(hand)
            near, suit_wilds = present >> shift & _NEAR[rank], held(wilds) >> shift & SPADES
            alike = present >> 8 * rank << 8 * rank
            return [
                (shift, _runs_of(rank, near, suit_wilds, limit, top, long)),
                (0, _sets_of(alike, largest)),
            ]
        as_a_set = Candidate(MIN_MELD, 0, 0, largest - MIN_MELD, 0)
        alone = [(0, [as_a_set])] if self.rules.joker_only_set else []
        if self.rules.joker_only_sequence:
            for shift in (2 * suit for suit in SUITS):
                runs = _sequences(set(), held(wilds) >> shift & SPADES, limit, top, long)
                alone.append((shift, sorted(runs)))
        return alone

    def grouping(self) -> Grouping:
        table, chain, left = self.table, self.chain if self.is_enough else None, sorted(self.cards)
        melds: list[tuple[Candidate, list[Card]]] = []
        while chain:
            meld, shift, chain = chain
            melds.append((meld, highest_first(meld.naturals + meld.in_place << shift)))
        pure = [shape.cards for shape in self.best]
        for card in (card for cards in (*pure, *(cards for _, cards in melds)) for card in cards):
            left.remove(card)
        jokers = [card for card in left if card in table.jokers]
        left = [card for card in left if card not in table.jokers]
        for meld, cards in melds:
            cards += [jokers.pop() for _ in range(meld.jokers - meld.in_place.bit_count())]
        discard = take_discard(left, jokers, table) if self.must_discard else None
        melds.sort(key=lambda each: (not each[0].length, -each[0].jokers))
        for meld, cards in melds:
            cards += [jokers.pop() for _ in range(min(meld.room, len(jokers)))]
        return Grouping(
            (*pure, *(self.in_order(cards) for _, cards in melds)), (*left, *jokers), discard
        )

    def in_order(self, cards: list[Card]) -> Cards:
        """Return a meld from low to high, each joker in the place of the card it stands for."""
        meant = read_group(tuple(cards), self.table).stands_for or cards
        is_low = any(rank_of(card) == 2 for card in meant)
        places = [JOKER if is_low and rank_of(card) == ACE else card for card in meant]
        return tuple(card for _, card in sorted(zip(places, cards, strict=True)))
