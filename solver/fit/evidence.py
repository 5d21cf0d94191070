"""Rulings as evidence for or against a set of changes to their variant."""

from collections.abc import Mapping
from functools import lru_cache

from solver.audit.dispute import Dispute
from solver.audit.subjects import claims_of, subject_of
from solver.audit.trial import Trial
from solver.core.refusal import Refusal
from solver.rules import SETTINGS, Rules

Change = tuple[str, object]
Changes = frozenset[Change]


@lru_cache(maxsize=8192)
def rules_with(base: Rules, changes: Changes, own: Changes = frozenset()) -> Rules | None:
    """None if they contradict each other. A ruling's `own` settings come last."""
    try:
        return base.changed(dict(changes) | dict(own))
    except Refusal:
        return None


class Witness:
    """One ruling. It remembers how it stood under each set of changes that bears on it."""

    def __init__(self, dispute: Dispute, base: Rules, own: Mapping[str, object]) -> None:
        subject, rules = subject_of(dispute), base.changed(own)
        self.trial = Trial(dispute, subject, claims_of(dispute, subject), rules)
        self._base, self._own = base, frozenset(own.items())
        self._idle = self.trial.idle.union(own, _beside_the_point(subject.name))
        self._stood: dict[Changes, bool] = {}

    def cares_about(self, setting: str) -> bool:
        return setting not in self._idle

    def holds(self, changes: Changes) -> bool:
        bearing = frozenset([change for change in changes if change[0] not in self._idle])
        if (stood := self._stood.get(bearing)) is None:
            rules = rules_with(self._base, changes, self._own)
            if rules is None:
                return False
            stood = self._stood[bearing] = self.trial.holds(rules)
        return stood


@lru_cache(maxsize=4)
def _beside_the_point(subject: str) -> frozenset[str]:
    return frozenset(name for name, each in SETTINGS.items() if subject not in each.subjects)


@lru_cache(maxsize=1024)
def with_change(changes: Changes, base: Rules, *more: Change) -> Changes:
    settings = dict(changes) | dict(more)
    return frozenset(each for each in settings.items() if each[1] != getattr(base, each[0]))
