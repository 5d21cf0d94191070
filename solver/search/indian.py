"""The best arrangement in the Indian games: pure sequences first, then card by card."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeAlias

from solver.cards import ACE, Card, rank_of
from solver.melds import MIN_MELD, top_rank
from solver.search.constrained_runs import ConstrainedRunSearch
from solver.search.pure import NO_BOUND, PureFirst
from solver.search.shapes import (
    JOKERS_ALONE,
    MAX_SPAN,
    ONE,
    PRINTED_JOKERS,
    SHAPES,
    Grouping,
    Shape,
    assign_cards,
    pure_runs,
    tally,
    tunnelas,
)
from solver.table import Table

Chain: TypeAlias = "tuple[Shape, Chain] | None"  # The melds so far, latest first.


def best_melds(cards: Sequence[Card], table: Table, *, only_a_show: bool = False) -> Grouping:
    """Return a show of melds if there is one, else the lowest score. An extra card is discarded."""
    rules = table.rules
    jokers = [card for card in cards if card in table.jokers]
    hand = tally(cards)
    naturals = hand - tally(jokers)

    usable = hand & ~PRINTED_JOKERS if rules.wild_as_natural else naturals
    runs = pure_runs(usable, top_rank(rules), MAX_SPAN + rules.sequence_of_four)
    rare = (
        tunnelas(usable, rules.joker_tunnela * (hand & PRINTED_JOKERS))
        if rules.tunnela_is_pure
        else []
    )
    if table.value_cards and not rules.joker_only_sequence:  # A marriage is all jokers, yet pure.
        rare += [run for run in runs if table.jokers.issuperset(run.cards)]
    if not runs and not rare and rules.min_pure_sequences:
        return assign_cards(cards, table, (), (), len(cards) > rules.hand_size)

    constrains_runs = rules.sequence_of_four or rules.max_jokers_per_sequence is not None
    jokers_meld_alone = rules.joker_only_sequence or rules.joker_only_set
    search = _Search if jokers_meld_alone and not constrains_runs else ConstrainedRunSearch
    return search(cards, table, runs, rare, naturals).run(
        hand, len(jokers), 1 if only_a_show else NO_BOUND
    )


class _Search(PureFirst):
    """All jokers are alike here, and any sequence takes those that are spare."""

    chain: Chain = None

    def meld_the_rest(self, hand: int, jokers: int, needed: int, long: bool) -> None:
        self.shapes = SHAPES[top_rank(self.rules)]
        self.place(hand & self.natural_bits, jokers, needed, self.must_discard, 0, None)

    def place(
        self, hand: int, jokers: int, needed: int, discard: bool, cost: int, melds: Chain
    ) -> None:
        """Meld the highest card left in each way that it can be, or leave it; and so on down.

        `hand` has the natural cards only, and `needed` sequences are still to be made.
        """
        state = (hand, jokers, needed, discard)
        if self.seen.get(state, NO_BOUND) <= cost:
            return
        self.seen[state] = cost

        shapes, points = self.shapes, self.points
        neighbourhoods = shapes.neighbourhoods
        while hand:
            card = (hand.bit_length() - 1) >> 1
            for shape in shapes[(hand | hand >> 1) & neighbourhoods[card]]:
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
        self.best, self.chain, self.is_enough, self.bound = self.pure, melds, True, cost
        if not cost and spare and not self.rules.loose_jokers and self.grouping().deadwood:
            # No points, but a joker with no place: look on for a show. Whether jokers fit
            # depends on the melds behind a state, so no state so far may rule out another.
            self.bound = 1
            self.seen.clear()

    def grouping(self) -> Grouping:
        chain, others = self.chain if self.is_enough else None, []
        while chain:
            shape, chain = chain
            others.append(shape)
        others.sort(key=attrgetter("sequences"), reverse=True)  # As a player would lay them out.
        return assign_cards(self.cards, self.table, self.best, others, self.must_discard)
