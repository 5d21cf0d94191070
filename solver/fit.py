"""Finds the changes to a variant that uphold the most rulings, and among those the fewest.

It climbs. A step is tried first on a few rulings that fail now, since it must mend some to be
worth anything, and only then on all. When no single step helps, it tries two at once, then three.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random

from solver.audit.other_rules import Trial
from solver.rules import SETTINGS, Rules
from solver.rules.changes import NO_CHANGES, Change, Changes, rules_with, with_change
from solver.rules.hand_settings import OF_THE_CUT, TheGame
from solver.rules.setting import MOST_POINTS, Setting

WORTH_OF_A_CHANGE = 1.5  # In rulings. One faulty ruling can be mended by chance.
_SCREENS = {1: 400, 2: 40, 3: 8}  # For steps of each size, the failing rulings tried first.
_FINALISTS = 12
_MOST_CLIMBS = 4
_AGREEING_SHARE = 0.9
_FAULTY_SHARE = 0.025  # With no more failing than this, three steps at once are not tried.


def fit(
    base: Rules, trials: Sequence[Trial], start: Changes, left_out: Changes
) -> tuple[Changes, list[Change]]:
    """Return the changes found to uphold the most rulings, and all the values that were tried.

    An odd number that mends a few rulings by chance can lead a climb astray, and so can a usual
    value where the odd one is right. So if one way leaves many failing, the other is tried too.
    """
    start, usual = start - left_out, usual_values(base, trials)

    def climb_with(values: list[Change]) -> tuple[Changes, list[Change]]:
        best = start
        for _ in range(_MOST_CLIMBS):  # Each can bring out values that other differences hid.
            best = _climb(base, trials, [each for each in values if each not in left_out], best)
            shown = [each for each in shown_values(base, trials, best) if each not in values]
            if not shown:
                break
            values = values + shown
        return best, values

    def failing(changes: Changes) -> int:
        return sum(not trial.upholds(changes) for trial in trials)

    found = [climb_with(list(dict.fromkeys(usual + shown_values(base, trials, start))))]
    if found[0][1] != usual and failing(found[0][0]) > _FAULTY_SHARE * len(trials):
        found.append(climb_with(usual))
    return min(found, key=lambda each: failing(each[0]) + WORTH_OF_A_CHANGE * len(each[0]))


def house_rules_behind(base: Rules, trials: Sequence[Trial]) -> Changes:
    """Return the changes that nearly all the rulings which they touch agree with.

    A bug can look like a house rule on many hands, but seldom on all.
    """
    left_out = NO_CHANGES
    while True:
        changes, _ = fit(base, trials, NO_CHANGES, left_out)
        if not (weak := {each for each in changes if _is_weak(each, changes, trials)}):
            return changes
        left_out |= weak


def _is_weak(change: Change, changes: Changes, trials: Sequence[Trial]) -> bool:
    fewer = changes - {change}
    failing = [each for each in trials if not each.upholds(changes)]
    if failing and all(each.upholds(fewer) for each in failing):
        return True  # The rulings lie between two values, and nothing else is wrong with them.
    touched = [each for each in trials if each.right_figures(changes) != each.right_figures(fewer)]
    return sum(each.upholds(changes) for each in touched) < _AGREEING_SHARE * len(touched)


def _climb(base: Rules, trials: Sequence[Trial], values: list[Change], start: Changes) -> Changes:
    """Return the changes found to uphold the most rulings, less a cost for each change."""
    best, size = start, 1
    while size in _SCREENS:
        failing = [trial for trial in trials if not trial.upholds(best)]
        # A fault in the money alone has one cause, so it is no reason to try several steps.
        open_to = [each for each in failing if size == 1 or each.may_be_mended_by(NO_CHANGES)]
        if size == max(_SCREENS) and len(open_to) <= _FAULTY_SHARE * len(trials):
            break
        usable = values if size == 1 else _not_ruled_out(base, best, values, trials, len(open_to))
        steps = _finalists(base, best, usable, size, open_to)
        better = _best_of(steps, best, trials, failing)
        best, size = better, size + 1 if better == best else 1
    return best


def _not_ruled_out(
    base: Rules, now: Changes, values: list[Change], trials: Sequence[Trial], to_mend: int
) -> list[Change]:
    """Return the values that do not, alone, break more rulings than a step could mend."""
    holding = [trial for trial in trials if trial.upholds(now)]

    def breaks_too_many(value: Change) -> bool:
        other = with_change(now, base, value)
        broken = (trial for trial in holding if not trial.upholds(other))
        return bool(rules_with(base, other)) and any(islice(broken, to_mend, None))

    return [value for value in values if not breaks_too_many(value)]


def _finalists(
    base: Rules, now: Changes, values: list[Change], size: int, failing: list[Trial]
) -> list[Changes]:
    screen = Random(len(failing)).sample(failing, min(len(failing), _SCREENS[size]))
    # There are too many large steps to try, so values that change nothing alone are left out.
    # One of a pair may be such a value, as the other can hide what it does.
    wider = Random(len(failing)).sample(failing, min(len(failing), _SCREENS[2]))
    idle = {each for each in values if size > 1 and not _may_matter(base, now, each, wider)}
    steps = _steps(base, now, values if size == 2 else [v for v in values if v not in idle], size)
    mended = {
        changes: sum(trial.upholds(changes) for trial in screen)
        for changes in steps
        if changes <= now or not changes - now <= idle
    }
    promising = sorted(
        (each for each in mended if mended[each]), key=lambda each: (-mended[each], len(each))
    )
    fewer = [each for each in mended if len(each) < len(now) and size < max(_SCREENS)]
    return [*promising[: None if size == 1 else _FINALISTS * size], *fewer]


def _may_matter(base: Rules, now: Changes, step: Change, trials: list[Trial]) -> bool:
    other = with_change(now, base, step)
    is_taken_back = step.setting in dict(now)
    return (
        is_taken_back
        or not rules_with(base, other)
        or any(
            trial.cares_about(step.setting)
            and trial.right_figures(other) != trial.right_figures(now)
            for trial in trials
        )
    )


def _steps(base: Rules, now: Changes, values: list[Change], size: int) -> Iterator[Changes]:
    others = [change for change in values if with_change(now, base, change) != now]
    for step in combinations(others, size):
        if len(dict(step)) == size and rules_with(base, changes := with_change(now, base, *step)):
            yield changes


def _best_of(
    steps: list[Changes], now: Changes, trials: Sequence[Trial], failing: list[Trial]
) -> Changes:
    """Return the best step, or `now`, counting the rulings it breaks as well as those it mends."""
    holding = [trial for trial in trials if trial.upholds(now)]
    best, least = now, len(failing) + WORTH_OF_A_CHANGE * len(now)
    for changes in steps:
        cost = WORTH_OF_A_CHANGE * len(changes)
        for trial in (*failing, *holding):
            cost += not trial.upholds(changes)
            if cost >= least:
                break
        else:
            best, least = changes, cost
    return best


_COMMON_CHARGES = 4
_FEW_VALUES = 30  # A setting with no more than this has them all screened.
_SCREEN = 100  # Failing rulings that a value must show itself in.
_SHOWN_A_SETTING = 2


def usual_values(base: Rules, trials: Sequence[Trial]) -> list[Change]:
    """Return each setting's base and usual values, with none for a limit and 0 for a price."""
    return [
        Change(name, value)
        for name, setting in _settings_in_play(base, trials)
        for value in dict.fromkeys([getattr(base, name), *usual_values_of(setting)])
        if not setting.fault(name, value)
    ]


def shown_values(base: Rules, trials: Sequence[Trial], changes: Changes) -> list[Change]:
    """Return the numbers that would each uphold several rulings which fail under the changes."""
    failing = [trial for trial in trials if not trial.upholds(changes)]
    screen = Random(len(failing)).sample(failing, min(len(failing), _SCREEN))
    rules = rules_with(base, changes) or base
    charges = _commonest(points for trial in screen for points in _charges(trial))
    errors = _commonest(error for trial in screen for error in points_too_many(trial, changes))
    shown: list[Change] = []
    for name, setting in _settings_in_play(base, trials):
        cared = [trial for trial in screen if trial.cares_about(name)]
        mended: Counter[int] = Counter()
        if len(cared) < 2:
            continue
        for value in _numbers_to_try(setting, getattr(rules, name), charges, errors):
            other = with_change(changes, base, Change(name, value))
            mended[value] = sum(trial.upholds(other) for trial in cared)
            if value in charges and not rules_with(base, other):
                shown.append(Change(name, value))  # It may make sense together with another change.
        shown += [Change(name, value) for value, n in mended.most_common(_SHOWN_A_SETTING) if n > 1]
    return shown


def _settings_in_play(base: Rules, trials: Sequence[Trial]) -> Iterator[tuple[str, Setting]]:
    subjects = {trial.dispute.subject for trial in trials}
    for name, setting in SETTINGS.items():
        is_of_the_game = setting.topic == TheGame.TITLE or name in OF_THE_CUT
        if base.may_differ_in(setting) and subjects & set(setting.subjects) and not is_of_the_game:
            yield name, setting


def _charges(trial: Trial) -> list[int]:
    return [points for claim, points in trial.claims.items() if claim.field == "points"]


def points_too_many(trial: Trial, changes: Changes) -> list[int]:
    """Return the error in each charge that is wrong under these changes."""
    right = trial.right_figures(changes)
    return [
        ruled - right[claim]
        for claim, ruled in trial.claims.items()
        if claim.field == "points" and isinstance(right.get(claim), int) and ruled != right[claim]
    ]


def _commonest(figures: Iterable[int]) -> list[int]:
    return [figure for figure, n in Counter(figures).most_common(_COMMON_CHARGES) if n > 1]


def usual_values_of(setting: Setting) -> Iterable[object]:
    low, high = setting.bounds or (0, 0)
    if setting.kind is bool:
        return (True, False)
    # Of values that do equally well the first is kept, so the usual ones go first.
    unset = [None] if setting.nullable else []
    if setting.bounds and high - low <= 3:
        return (*range(low, high + 1), *unset)
    free = [0] if high == MOST_POINTS else []
    return (*reversed(setting.usual), *unset, *free)


def _numbers_to_try(
    setting: Setting, now: int | None, charges: list[int], errors: list[int]
) -> list[int]:
    """Return the values of a setting that the failing rulings suggest.

    A penalty shows as a charge. A bonus or a card's worth shows as the size of an error.
    """
    low, high = setting.bounds or (0, -1)
    if high - low < _FEW_VALUES:
        return list(range(low, high + 1))
    found = dict.fromkeys([*charges, *((now or 0) + error for error in errors)])
    return [value for value in found if low <= value <= high]
