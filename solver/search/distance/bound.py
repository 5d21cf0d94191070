"""A quick test that rules out most states: can the cards left be melded at all, so cheaply?"""

from collections.abc import Callable, Iterable
from functools import cache

from solver.core.cards import Card
from solver.core.pacing import give_way
from solver.search.distance.plans import Plan
from solver.search.distance.purse import (
    DISCARD,
    GAP,
    HELD,
    MOST,
    count_of,
    covers,
    highest_held,
)

_ROW = 64  # More than the gaps of any hand.
_BUDGETS = (GAP + DISCARD) * MOST
_BETWEEN_PAUSES = 512
_FREE = 1  # No discard and no gap.
_MOST_KEPT = 10_000  # Cards that meld in so many ways are near a show, and need no bound.


class Bound:
    """Counts only the discards and gaps of the hand's natural cards, so it never asks too much."""

    def __init__(self, naturals: int, plans_with: Callable[[Card], Iterable[Plan]]) -> None:
        self._naturals, self._plans_with = naturals, plans_with
        self._shapes: dict[Card, dict[int, int]] = {}
        self._costs = {0: _FREE}

    def allows(self, purse: int) -> bool:
        """Return whether the purse has the discards and gaps that its natural cards need."""
        return bool(self._costs_of(purse & self._naturals) & _up_to(purse & _BUDGETS))

    def _costs_of(self, cards: int) -> int:
        """Return a grid of bits, set at (discards, gaps) for each way to deal with the cards."""
        if costs := self._costs.get(cards):
            return costs
        if len(self._costs) > _MOST_KEPT:
            return _FREE
        anchor = highest_held(cards)
        costs = self._costs_of(cards - HELD[anchor]) << _ROW
        for taken, gaps in self._shapes_with(anchor).items():
            if covers(cards, taken):
                costs |= self._costs_of(cards - taken) << gaps
        self._costs[cards] = costs
        if not len(self._costs) % _BETWEEN_PAUSES:
            give_way()
        return costs

    def _shapes_with(self, anchor: Card) -> dict[int, int]:
        """Return the fewest gaps of a meld, by the natural cards that it takes."""
        if (shapes := self._shapes.get(anchor)) is None:
            shapes = self._shapes[anchor] = {}
            for plan in self._plans_with(anchor):
                taken, gaps = plan.price & self._naturals, count_of(GAP, plan.price)
                if gaps < shapes.get(taken, _ROW):
                    shapes[taken] = gaps
        return shapes


@cache
def _up_to(budgets: int) -> int:
    row = (2 << count_of(GAP, budgets)) - 1
    return sum(row << _ROW * discards for discards in range(count_of(DISCARD, budgets) + 1))
