"""The show of melds that takes the fewest draws. docs/algorithm.md says why the search is exact."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from solver.cards import Card, Groups
from solver.melds import MIN_MELD
from solver.pacing import give_way
from solver.search.distance_plans import (
    DISCARD,
    DRAW,
    GAP,
    GUARDS,
    HELD,
    MOST,
    PLACE,
    Plan,
    Supply,
    best_plans,
    count_of,
    covers,
    drawing_plans,
    highest_held,
    mask_of,
)
from solver.table import Table

_ROW = 64  # More than the gaps of any hand.
_BUDGETS = (GAP + DISCARD) * MOST
_STATES_BETWEEN_PAUSES = 512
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
        if not len(self._costs) % _STATES_BETWEEN_PAUSES:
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


Plans = tuple[Plan, ...]

_BETWEEN_PAUSES = 64
_LONG_SEARCH = 1_000  # States. Past these it is worth asking if there is any show at all.
_FEW_TO_SPARE = 14


class _State(NamedTuple):
    """What may still be spent, and how many sequences of each kind are still needed."""

    purse: int
    sequences: int
    pure: int
    long: int


class ShowSearch:
    """Finds shows of melds for one hand, given the cards that are `left` to draw.

    The highest natural card is melded in each way that it can be, or discarded, and so on down.
    Any places that remain take melds of drawn cards and jokers.
    """

    def __init__(self, held: Counter[Card], left: Counter[Card], table: Table) -> None:
        self._rules, self._supply = table.rules, Supply(held, left, table)
        self._naturals = mask_of(held.keys() - table.jokers)
        self._jokers = sum([copies for card, copies in held.items() if card in table.jokers])
        self._extra = held.total() - table.rules.hand_size
        self._bound = Bound(self._naturals, self._plans_with)
        self._held, self._left, self._table = held, left, table
        self._start_again()

    def _start_again(self) -> None:
        """Forget what was found, because a card has turned out to be scarce."""
        self._purse = self._supply.purse()
        self._plans: dict[Card | None, list[Plan]] = {}
        self._drawing: dict[Card | None, list[Plan]] = {}
        self._endings: dict[_State, Plans | None] = {}

    def nearest(self, most_draws: int) -> Groups | None:
        """Return the groups of the show that takes the fewest draws, if it takes no more."""
        may_be_none = True
        for draws in range(most_draws + 1):
            if groups := self._show(draws):
                return groups
            if may_be_none and len(self._endings) > _LONG_SEARCH:
                if not self._has_any_show():
                    return None
                may_be_none = False
        return None

    def _has_any_show(self) -> bool:
        """Return whether the held cards and those left can make any show at all.

        It does not matter who has a card, so they are all put on the side that is faster to search.
        """
        cards, size = self._held + self._left, self._rules.hand_size
        if cards.total() <= size + _FEW_TO_SPARE:
            return ShowSearch(cards, Counter(), self._table)._show(0) is not None
        return ShowSearch(Counter(), cards, self._table)._show(size) is not None

    def _show(self, draws: int) -> Groups | None:
        while (plans := self._ending(self._start(draws))) is not None:
            if groups := self._supply.filled(plans):
                return groups
            self._start_again()
        return None

    def shows_with_outs(self, draws: int, known: set[Card]) -> Iterator[Groups]:
        """Yield shows that between them draw every out. `draws` must be the fewest possible.

        The caller adds to `known`, and no further show is sought for those cards.
        """
        while True:
            for plans, joker in self._with_outs(draws, known):
                if not (groups := self._supply.filled(plans, joker)):
                    break
                yield groups
            else:
                return
            self._start_again()

    def _with_outs(self, draws: int, known: set[Card]) -> Iterator[tuple[Plans, Card | None]]:
        start = self._start(draws)
        yield from ((plans, None) for plans in self._drawing_others(start, (), known, set()))
        # If one draw need not lie in its own place, then any joker will do for it.
        if (plans := self._ending(start._replace(purse=start.purse - DRAW))) is not None:
            yield from (
                (plans, joker) for joker in self._supply.jokers_left() if joker not in known
            )

    def _start(self, draws: int) -> _State:
        rules = self._rules
        purse = (
            self._purse
            + PLACE * rules.hand_size
            + GAP * (draws + self._jokers)
            + DISCARD * (draws + self._extra)
            + DRAW * draws
        )
        return _State(purse, rules.min_sequences, rules.min_pure_sequences, rules.sequence_of_four)

    def _ending(self, state: _State) -> Plans | None:
        """Return melds that fill the places left and meet the needs left, if any can be paid."""
        if state not in self._endings:
            if not len(self._endings) % _BETWEEN_PAUSES:
                give_way()
            self._endings[state] = self._first_ending(state)
        return self._endings[state]

    def _first_ending(self, state: _State) -> Plans | None:
        places = count_of(PLACE, state.purse)
        if places < MIN_MELD * max(state.sequences, state.pure) + state.long:
            return None
        if not places:
            return ()
        if not self._bound.allows(state.purse):
            return None
        for step, following in self._steps(state):
            if (rest := self._ending(following)) is not None:
                return step + rest
        return None

    def _steps(self, state: _State) -> Iterator[tuple[Plans, _State]]:
        anchor = self._anchor(state)
        plans: Iterable[Plan] = self._plans_with(anchor)
        if anchor is None:  # Their order is free, and what is needed may be what cannot be had.
            if state.pure:
                plans = (plan for plan in plans if plan.pure)
            elif state.sequences or state.long:
                plans = (plan for plan in plans if plan.sequences and plan.long >= state.long)
        yield from _after_each(state, plans)
        if anchor is not None and count_of(DISCARD, state.purse):
            yield (), _State(state.purse - HELD[anchor] - DISCARD, *state[1:])

    def _anchor(self, state: _State) -> Card | None:
        naturals = state.purse & self._naturals
        return highest_held(naturals) if naturals else None

    def _plans_with(self, anchor: Card | None) -> list[Plan]:
        if anchor not in self._plans:
            means = self._supply.means(anchor)
            plans = (plan for each in means for plan in best_plans(*each))
            self._plans[anchor] = self._supply.with_enough_jokers(plans)
        return self._plans[anchor]

    def _drawing_others(
        self, state: _State, before: Plans, known: set[Card], seen: set[_State]
    ) -> Iterator[Plans]:
        """Walk the states that lead to a show, and try in each the melds that draw a new card."""
        seen.add(state)
        give_way()
        anchor = self._anchor(state)
        if anchor not in self._drawing:
            means = self._supply.means(anchor)
            self._drawing[anchor] = [plan for each in means for plan in drawing_plans(*each)]
        new = (plan for plan in self._drawing[anchor] if not known.issuperset(plan.drawn))
        for step, following in _after_each(state, new):
            if (rest := self._ending(following)) is not None:
                yield before + step + rest
        for step, following in () if anchor is None else self._steps(state):
            if following not in seen and self._ending(following):
                yield from self._drawing_others(following, before + step, known, seen)


def _after_each(state: _State, plans: Iterable[Plan]) -> Iterator[tuple[Plans, _State]]:
    """Yield each plan that the state can pay for, with the state that is left."""
    purse, sequences, pure, long = state
    for plan in plans:
        if (rest := purse - plan.price) & GUARDS == GUARDS:
            needs = (
                sequences and sequences - plan.sequences,
                pure and pure - plan.pure,
                long and long - plan.long,
            )
            yield (plan,), _State(rest, *needs)
