"""The values that a fit tries for each setting: the usual ones, and those that rulings show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from solver.fit.evidence import Change, Changes, Witness, rules_with, with_change
from solver.rules import SETTINGS, Rules
from solver.rules.hand_settings import OF_THE_CUT, TheGame
from solver.rules.setting import MOST_POINTS, Setting

_COMMON_CHARGES = 4
_FEW_VALUES = 30  # A setting with no more than this has them all screened.
_SCREEN = 100  # Failing rulings that a value must show itself in.
_SHOWN_A_SETTING = 2


def usual_values(base: Rules, witnesses: Sequence[Witness]) -> list[Change]:
    """Return each setting's base and usual values, with none for a limit and 0 for a price."""
    return [
        (name, value)
        for name, setting in _settings_in_play(base, witnesses)
        for value in dict.fromkeys([getattr(base, name), *_usual(setting)])
        if not setting.fault(name, value)
    ]


def shown_values(base: Rules, witnesses: Sequence[Witness], changes: Changes) -> list[Change]:
    """Return the numbers that would each uphold several rulings which fail under the changes."""
    failing = [witness for witness in witnesses if not witness.holds(changes)]
    screen = Random(len(failing)).sample(failing, min(len(failing), _SCREEN))
    rules = rules_with(base, changes) or base
    charges = _commonest(points for witness in screen for points in _charges(witness))
    errors = _commonest(error for witness in screen for error in witness.errors(changes))
    shown: list[Change] = []
    for name, setting in _settings_in_play(base, witnesses):
        cared = [witness for witness in screen if witness.cares_about(name)]
        mended: Counter[int] = Counter()
        for value in _numbers(setting, getattr(rules, name), charges, errors) if cared[1:] else ():
            other = with_change(changes, base, (name, value))
            mended[value] = sum(witness.holds(other) for witness in cared)
            if value in charges and not rules_with(base, other):
                shown.append((name, value))  # It may make sense together with another change.
        shown += [(name, value) for value, n in mended.most_common(_SHOWN_A_SETTING) if n > 1]
    return shown


def _settings_in_play(base: Rules, witnesses: Sequence[Witness]) -> Iterator[tuple[str, Setting]]:
    subjects = {witness.trial.dispute.subject for witness in witnesses}
    for name, setting in SETTINGS.items():
        is_of_the_game = setting.topic == TheGame.TITLE or name in OF_THE_CUT
        if base.may_differ_in(setting) and subjects & set(setting.subjects) and not is_of_the_game:
            yield name, setting


def _charges(witness: Witness) -> list[int]:
    return [points for claim, points in witness.trial.claims.items() if claim.field == "points"]


def _commonest(figures: Iterable[int]) -> list[int]:
    return [figure for figure, n in Counter(figures).most_common(_COMMON_CHARGES) if n > 1]


def _usual(setting: Setting) -> Iterable[object]:
    low, high = setting.bounds or (0, 0)
    if setting.kind is bool:
        return (True, False)
    # Of values that do equally well the first is kept, so the usual ones go first.
    unset = [None] * setting.nullable
    if setting.bounds and high - low <= 3:
        return (*range(low, high + 1), *unset)
    return (*reversed(setting.usual), *unset, *[0] * (high == MOST_POINTS))


def _numbers(setting: Setting, now: int | None, charges: list[int], errors: list[int]) -> list[int]:
    """A price is charged as it is, and a bonus or a card's worth shows as the size of the error."""
    low, high = setting.bounds or (0, -1)
    if high - low < _FEW_VALUES:
        return list(range(low, high + 1))
    found = dict.fromkeys([*charges, *((now or 0) + error for error in errors)])
    return [value for value in found if low <= value <= high]
