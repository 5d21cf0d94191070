"""The first step of every Indian search: each choice of the pure sequences that matter."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from solver.cards import Card
from solver.hand import Basis, basis_without_enough, score_for
from solver.melds import LONG_RUN
from solver.search.shapes import LOW_BITS, ONE, Grouping, Shape, held, highest_first
from solver.table import Table

NO_BOUND = 10_000
_BORROWS = LOW_BITS | ONE[-1] << 2


class PureFirst(ABC):
    """Branch and bound on the card points left outside exempt melds."""

    def __init__(
        self,
        cards: Sequence[Card],
        table: Table,
        runs: list[Shape],
        rare: list[Shape],
        naturals: int,
    ) -> None:
        """Set up a search. `rare` holds the pure sequences that `meld_the_rest` cannot make."""
        self.cards, self.candidates, self.first_rare = cards, runs + rare, len(runs)
        self.table, self.rules, self.points = table, table.rules, table.points
        self.must_discard = len(cards) > table.rules.hand_size
        self.natural_bits = 3 * held(naturals)
        self.total = sum([table.points[card] for card in cards])
        self.seen: dict[tuple[int, ...], int] = {}
        self.pure: tuple[Shape, ...] = ()  # Those being tried.
        self.best: tuple[Shape, ...] = ()  # Those of the best arrangement so far.
        self.is_enough = False  # Whether that has enough sequences.
        self.bound = NO_BOUND  # Only a cost below this is of interest. 0 once a show is found.

    @abstractmethod
    def meld_the_rest(self, hand: int, jokers: int, needed: int, long: bool) -> None:
        """Beside `pure`, make `needed` more sequences, a `long` one if asked, and any sets."""

    @abstractmethod
    def grouping(self) -> Grouping:
        """Return the best arrangement found so far, as real cards."""

    def run(self, hand: int, jokers: int, bound: int) -> Grouping:
        """Search the tally `hand` for the cheapest grouping that costs less than `bound`."""
        self.bound = bound
        self.choose(0, hand, jokers, self.total, (), self.rules.sequence_of_four)
        rules = self.rules
        short = basis_without_enough(1, rules)
        if self.must_discard and not self.is_enough and short is not Basis.OUTSIDE_PURE_SEQUENCES:
            # Where a lone pure sequence exempts nothing, the best discard may be one of its cards.
            counted = self.total - max([self.points[card] for card in self.cards])
            bare = score_for(counted, basis_without_enough(0, rules), rules), counted
            if self.best and bare < (score_for(self.short_cost, short, rules), self.short_cost):
                self.best = ()
        return self.grouping()

    def choose(
        self, start: int, hand: int, jokers: int, cost: int, pure: tuple[Shape, ...], long: bool
    ) -> None:
        """Try each combination of the candidates from `start` on, beside those in `pure`."""
        rules, points, chosen = self.rules, self.points, len(pure)
        if chosen and (long or chosen < rules.min_sequences):
            self.stop_at_pure(hand, cost, pure)
        if chosen == rules.min_pure_sequences or (
            chosen > rules.min_pure_sequences and start >= self.first_rare
        ):
            self.pure = pure
            self.meld_the_rest(hand, jokers, max(0, rules.min_sequences - chosen), long)

        # That has tried any further run that makes enough sequences.
        any_run = chosen < rules.min_pure_sequences or chosen + 1 < rules.min_sequences
        candidates = self.candidates
        for index in range(
            start if any_run or long else max(start, self.first_rare), len(candidates)
        ):
            shape = candidates[index]
            rest, is_long = hand - shape.tally, len(shape.cards) >= LONG_RUN
            is_held = not (hand ^ shape.tally ^ rest) & _BORROWS  # Or a count would have borrowed.
            if self.bound and is_held and (any_run or not is_long):
                worth = [points[card] for card in shape.cards]
                wild, still_long = worth.count(0), long and not is_long
                # The same index again, for a run that is held twice.
                self.choose(
                    index, rest, jokers - wild, cost - sum(worth), (*pure, shape), still_long
                )

    def stop_at_pure(self, hand: int, cost: int, pure: tuple[Shape, ...]) -> None:
        """Consider melding no more: that can cost less than reaching enough sequences does."""
        exempts = self.rules.loss_protection and not self.rules.full_count_without_sequences
        if not exempts:
            cost = self.total
        if self.must_discard:
            if not hand:
                return
            naturals = highest_first(hand & self.natural_bits)
            cost -= max([self.points[card] for card in naturals], default=0)
        # At the same card points, enough sequences still beat a full count.
        if (bound := cost + self.rules.full_count_without_sequences) < self.bound:
            self.best, self.is_enough, self.short_cost, self.bound = pure, False, cost, bound or 1
