"""The best arrangement in the Indian games: pure sequences first, then card by card."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeAlias

from solver.core.cards import ACE, Card, rank_of
from solver.hand.melds import MIN_MELD, top_rank
from solver.hand.scoring import basis_for, score_for
from solver.hand.table import Table
from solver.search.seating import Grouping, seat_cards
from solver.search.shapes import JOKERS_ALONE, SHAPES, Shape, pure_runs, tunnelas
from solver.search.tally import LOW_BITS, ONE, PRINTED_JOKERS, highest_first, tally

Chain: TypeAlias = "tuple[Shape, Chain] | None"  # The melds so far, latest first.

_BORROWS = LOW_BITS | ONE[-1] << 2
_NO_BOUND = 10_000


def best_grouping(cards: Sequence[Card], table: Table) -> Grouping:
    """A show if there is one, else the lowest score. With an extra card, the best discard too."""
    rules = table.rules
    must_discard = len(cards) > rules.hand_size
    jokers = [card for card in cards if card in table.jokers]
    hand = tally(cards)
    naturals = hand - tally(jokers)

    usable = hand & ~PRINTED_JOKERS if rules.wild_as_natural else naturals
    candidates = pure_runs(usable, top_rank(rules))
    if rules.tunnela_is_pure:
        candidates += tunnelas(usable)
    if not candidates and rules.min_pure_sequences:
        return seat_cards(cards, table, (), (), must_discard)

    search = _Search(cards, table, candidates, naturals, must_discard)
    search.choose_pure(0, hand, len(jokers), sum([table.points[card] for card in cards]), ())
    return search.result()


class _Search:
    """Branch and bound on the card points left outside exempt melds."""

    __slots__ = (
        "best",
        "bound",
        "candidates",
        "cards",
        "must_discard",
        "natural_bits",
        "points",
        "pure",
        "rules",
        "seen",
        "shapes",
        "table",
    )

    def __init__(
        self,
        cards: Sequence[Card],
        table: Table,
        candidates: list[Shape],
        naturals: int,
        must_discard: bool,
    ) -> None:
        self.cards, self.candidates, self.must_discard = cards, candidates, must_discard
        self.table, self.rules, self.points = table, table.rules, table.points
        self.natural_bits = 3 * ((naturals | naturals >> 1) & LOW_BITS)
        self.shapes = SHAPES[top_rank(table.rules)]
        self.seen: dict[tuple[int, int, int, bool], int] = {}
        self.pure: tuple[Shape, ...] = ()
        self.best: tuple[int, tuple[Shape, ...], Chain] | None = None
        self.bound = _NO_BOUND  # Only a cost below this is of interest. 0 once a show is found.

    def choose_pure(
        self, start: int, hand: int, jokers: int, cost: int, pure: tuple[Shape, ...]
    ) -> None:
        """Try each combination of the candidates from `start` on, beside those in `pure`."""
        rules, points, chosen = self.rules, self.points, len(pure)
        if 0 < chosen < rules.min_sequences:
            self.stop_at_pure(hand, cost, pure)
        if chosen == rules.min_pure_sequences or (
            chosen > rules.min_pure_sequences and pure[-1].is_tunnela
        ):
            self.pure = pure
            needed = max(0, rules.min_sequences - chosen)
            self.place(hand & self.natural_bits, jokers, needed, self.must_discard, 0, None)

        # `place` has tried any further run that makes enough sequences. It knows no tunnelas.
        more_runs = chosen < rules.min_pure_sequences or chosen + 1 < rules.min_sequences
        if not more_runs and not rules.tunnela_is_pure:
            return
        for index, shape in enumerate(self.candidates[start:], start):
            rest = hand - shape.tally
            is_held = not (hand ^ shape.tally ^ rest) & _BORROWS  # Or a count would have borrowed.
            if self.bound and is_held and (more_runs or shape.is_tunnela):
                worth = [points[card] for card in shape.cards]
                wild = worth.count(0)
                # The same index again, for a run that is held twice.
                self.choose_pure(index, rest, jokers - wild, cost - sum(worth), (*pure, shape))

    def stop_at_pure(self, hand: int, cost: int, pure: tuple[Shape, ...]) -> None:
        """Consider melding no more: that can cost less than reaching enough sequences does."""
        if not self.rules.loss_protection:
            cost = sum([self.points[card] for card in self.cards])
        if self.must_discard:
            if not hand:
                return
            naturals = highest_first(hand & self.natural_bits)
            cost -= max([self.points[card] for card in naturals], default=0)
        if cost < self.bound:
            self.best, self.bound = (cost, pure, None), cost or 1

    def place(
        self, hand: int, jokers: int, needed: int, discard: bool, cost: int, melds: Chain
    ) -> None:
        """Meld the highest card left in each way that it can be, or leave it; and so on down.

        `hand` has the natural cards only, and `needed` sequences are still to be made.
        """
        state = (hand, jokers, needed, discard)
        if self.seen.get(state, _NO_BOUND) <= cost:
            return
        self.seen[state] = cost

        shapes, points = self.shapes, self.points
        reach = shapes.reach
        while hand:
            card = (hand.bit_length() - 1) >> 1
            for shape in shapes[(hand | hand >> 1) & reach[card]]:
                uses, taken, sequences, _ = shape
                if uses > jokers:
                    break
                still_needed = needed and needed - sequences
                self.place(hand - taken, jokers - uses, still_needed, discard, cost, (shape, melds))
                if cost >= self.bound:
                    return
            hand -= ONE[card]
            if discard:
                # The first card left over is the dearest, unless it is a cheap ace.
                if rank_of(card) != ACE or points[card] >= 10:
                    discard = False
                    continue
                self.place(hand, jokers, needed, False, cost, melds)
            cost += points[card]
            if cost >= self.bound:
                return
        self.finish(jokers - discard, needed, cost, melds)

    def finish(self, spare: int, needed: int, cost: int, melds: Chain) -> None:
        if spare < MIN_MELD * needed or (needed and not self.rules.joker_only_sequence):
            return
        for _ in range(needed):
            melds = (JOKERS_ALONE, melds)
        self.best, self.bound = (cost, self.pure, melds), cost
        if not cost and spare and not self.rules.loose_jokers and self.grouping().deadwood:
            # No points, but a joker with no place: look on for a show. Whether jokers fit
            # depends on the melds behind a state, so no state so far may rule out another.
            self.bound = 1
            self.seen.clear()

    def grouping(self) -> Grouping:
        _, pure, chain = self.best or (0, (), None)
        others = []
        while chain:
            shape, chain = chain
            others.append(shape)
        others.sort(key=attrgetter("sequences"), reverse=True)  # As a player would lay them out.
        return seat_cards(self.cards, self.table, pure, others, self.must_discard)

    def result(self) -> Grouping:
        if self.must_discard and self.best and self.best[0] and not self.rules.loss_protection:
            # Where a lone pure sequence exempts nothing, the best discard may be one of its cards.
            rules, worth = self.rules, [self.points[card] for card in self.cards]
            counted = sum(worth) - max(worth)
            bare = (score_for(counted, basis_for(0, 0, rules), rules), counted)
            if bare < (score_for(self.best[0], basis_for(1, 1, rules), rules), self.best[0]):
                self.best = None
        return self.grouping()
