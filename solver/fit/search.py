"""The changes that uphold the most rulings, and among those the fewest.

It climbs. A step is tried first on a few rulings that fail now, since it must mend some to be
worth anything, and only then on all. When no single step helps, it tries two at once, then three.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from solver.fit.evidence import Change, Changes, Witness, rules_with, with_change
from solver.rules import SETTINGS, Rules
from solver.rules.setting import MOST_POINTS, Setting
from solver.rules.table import OF_THE_CUT, TheGame

WORTH_OF_A_CHANGE = 1.5  # In rulings. One faulty ruling can be mended by chance.
_SCREENS = {1: 400, 2: 40, 3: 8}  # For steps of each size, the failing rulings tried first.
_FINALISTS = 12
_FAULTY_SHARE = 0.025  # With no more failing than this, three steps at once are not tried.
_COMMON_CHARGES = 4


def values_to_try(base: Rules, witnesses: Sequence[Witness]) -> list[Change]:
    """Return the changes worth trying: base and usual values, and charges that are often made."""
    subjects = {witness.trial.dispute.subject for witness in witnesses}
    charged = Counter(
        points
        for witness in witnesses
        if not witness.holds(frozenset())
        for claim, points in witness.trial.claims.items()
        if claim.field == "points" and points
    )
    common = [points for points, times in charged.most_common(_COMMON_CHARGES) if times > 1]
    return [
        (name, value)
        for name, setting in SETTINGS.items()
        if base.may_differ_in(setting) and subjects & set(setting.subjects)
        if setting.topic != TheGame.TITLE and name not in OF_THE_CUT
        for value in dict.fromkeys([getattr(base, name), *_values(setting, common)])
        if not setting.fault(name, value)
    ]


def _values(setting: Setting, common: list[int]) -> Iterable[object]:
    low, high = setting.bounds or (0, 0)
    if setting.kind is bool:
        return (True, False)
    if setting.bounds and high - low <= 3:
        return range(low, high + 1)
    # Of values that do equally well the first is kept, and no limit is likelier than a high one.
    return (*reversed(setting.usual), *(common if high == MOST_POINTS else ()))


def fit(
    base: Rules, witnesses: Sequence[Witness], values: list[Change], start: Changes = frozenset()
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
    mended = {
        changes: sum(witness.holds(changes) for witness in screen)
        for changes in _steps(base, now, values, size)
    }
    promising = sorted(
        (each for each in mended if mended[each]), key=lambda each: (-mended[each], len(each))
    )
    fewer = [each for each in mended if len(each) < len(now) and size < max(_SCREENS)]
    return [*promising[: None if size == 1 else _FINALISTS * size], *fewer]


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
