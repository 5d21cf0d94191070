"""The changes that uphold the most rulings, and among those the fewest.

It climbs. A step is tried first on a few rulings that fail now, since it must mend some to be
worth anything, and only then on all. When no single step helps, it tries two at once, then three.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from solver.fit.evidence import Change, Changes, Witness, rules_with, with_change
from solver.fit.values import shown_values, usual_values
from solver.rules import Rules

WORTH_OF_A_CHANGE = 1.5  # In rulings. One faulty ruling can be mended by chance.
_SCREENS = {1: 400, 2: 40, 3: 8}  # For steps of each size, the failing rulings tried first.
_FINALISTS = 12
_MOST_CLIMBS = 4
_FAULTY_SHARE = 0.025  # With no more failing than this, three steps at once are not tried.


def fit(
    base: Rules, witnesses: Sequence[Witness], start: Changes, left_out: Changes
) -> tuple[Changes, list[Change]]:
    """Return the changes found to uphold the most rulings, and all the values that were tried.

    An odd number that mends a few rulings by chance can lead a climb astray, and so can a usual
    value where the odd one is right. So if one way leaves many failing, the other is tried too.
    """
    start, usual = start - left_out, usual_values(base, witnesses)

    def climb_with(values: list[Change]) -> tuple[Changes, list[Change]]:
        best = start
        for _ in range(_MOST_CLIMBS):  # Each can bring out values that other differences hid.
            best = _climb(base, witnesses, [each for each in values if each not in left_out], best)
            shown = [each for each in shown_values(base, witnesses, best) if each not in values]
            if not shown:
                break
            values = values + shown
        return best, values

    def failing(changes: Changes) -> int:
        return sum(not witness.holds(changes) for witness in witnesses)

    found = [climb_with(list(dict.fromkeys(usual + shown_values(base, witnesses, start))))]
    if found[0][1] != usual and failing(found[0][0]) > _FAULTY_SHARE * len(witnesses):
        found.append(climb_with(usual))
    return min(found, key=lambda each: failing(each[0]) + WORTH_OF_A_CHANGE * len(each[0]))


def _climb(
    base: Rules, witnesses: Sequence[Witness], values: list[Change], start: Changes
) -> Changes:
    """Return the changes found to uphold the most rulings, less a cost for each change."""
    best, size = start, 1
    while size in _SCREENS:
        failing = [witness for witness in witnesses if not witness.holds(best)]
        if size == max(_SCREENS) and len(failing) <= _FAULTY_SHARE * len(witnesses):
            break
        steps = _finalists(base, best, values, size, failing)
        better = _best_of(steps, best, witnesses, failing)
        best, size = better, size + 1 if better == best else 1
    return best


def _finalists(
    base: Rules, now: Changes, values: list[Change], size: int, failing: list[Witness]
) -> list[Changes]:
    screen = Random(len(failing)).sample(failing, min(len(failing), _SCREENS[size]))
    # Larger steps are too many to try them all. Of a pair, one value may hide what the other does.
    wider = Random(len(failing)).sample(failing, min(len(failing), _SCREENS[2]))
    idle = {each for each in values if size > 1 and not _may_matter(base, now, each, wider)}
    steps = _steps(base, now, values if size == 2 else [v for v in values if v not in idle], size)
    mended = {
        changes: sum(witness.holds(changes) for witness in screen)
        for changes in steps
        if changes <= now or not changes - now <= idle
    }
    promising = sorted(
        (each for each in mended if mended[each]), key=lambda each: (-mended[each], len(each))
    )
    fewer = [each for each in mended if len(each) < len(now) and size < max(_SCREENS)]
    return [*promising[: None if size == 1 else _FINALISTS * size], *fewer]


def _may_matter(base: Rules, now: Changes, step: Change, witnesses: list[Witness]) -> bool:
    other = with_change(now, base, step)
    is_taken_back = step[0] in dict(now)
    return (
        is_taken_back
        or not rules_with(base, other)
        or any(
            witness.cares_about(step[0])
            and witness.right_answer(other) != witness.right_answer(now)
            for witness in witnesses
        )
    )


def _steps(base: Rules, now: Changes, values: list[Change], size: int) -> Iterator[Changes]:
    others = [change for change in values if with_change(now, base, change) != now]
    for step in combinations(others, size):
        if len(dict(step)) == size and rules_with(base, changes := with_change(now, base, *step)):
            yield changes


def _best_of(
    steps: list[Changes], now: Changes, witnesses: Sequence[Witness], failing: list[Witness]
) -> Changes:
    """Return the best step, or `now`, counting the rulings it breaks as well as those it mends."""
    holding = [witness for witness in witnesses if witness.holds(now)]
    best, least = now, len(failing) + WORTH_OF_A_CHANGE * len(now)
    for changes in steps:
        cost = WORTH_OF_A_CHANGE * len(changes)
        for witness in (*failing, *holding):
            cost += not witness.holds(changes)
            if cost >= least:
                break
        else:
            best, least = changes, cost
    return best
