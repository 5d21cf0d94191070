"""Rulings as evidence for or against a set of changes to their variant."""

from collections.abc import Mapping
from functools import lru_cache

from solver.audit.dispute import Dispute, check_dispute, claims_of
from solver.audit.findings import Claims
from solver.audit.rule_trials import RulingTrial
from solver.errors import Refusal
from solver.rules import SETTINGS, Rules
from solver.rules.setting import Subjects

Change = tuple[str, object]
Changes = frozenset[Change]


@lru_cache(maxsize=8192)
def rules_with(base: Rules, changes: Changes, overrides: Changes = frozenset()) -> Rules | None:
    """Return `base` with the changes and then the `overrides`, or None if that is refused."""
    try:
        return base.changed(dict(changes) | dict(overrides))
    except Refusal:
        return None


class Witness:
    """One ruling. It remembers how it stood under each set of changes that can affect it."""

    def __init__(self, dispute: Dispute, base: Rules, overrides: Mapping[str, object]) -> None:
        check_dispute(dispute)
        rules = base.changed(overrides)
        self.trial = RulingTrial(dispute, claims_of(dispute), rules)
        self._base, self._overrides = base, frozenset(overrides.items())
        self._idle = self.trial.idle.union(overrides, _beside_the_point(dispute.subjects))
        self._stood: dict[Changes, bool] = {}

    def cares_about(self, setting: str) -> bool:
        """Return whether changing the setting could affect whether this ruling is upheld."""
        return setting not in self._idle

    def holds(self, changes: Changes) -> bool:
        """Return whether the ruling can be right under the base rules with these changes."""
        relevant = frozenset([change for change in changes if change[0] not in self._idle])
        if (stood := self._stood.get(relevant)) is None:
            rules = rules_with(self._base, changes, self._overrides)
            if rules is None:
                return False
            stood = self._stood[relevant] = self.trial.passes(self.trial.upholds, rules)
        return stood

    def is_open(self, changes: Changes) -> bool:
        """Return whether a ruling that holds under these changes lacks a fact to prove it."""
        rules = rules_with(self._base, changes, self._overrides)
        return rules is not None and self.trial.lacks_a_fact(rules)

    def right_answer(self, changes: Changes) -> Claims:
        """Return what the ruling should have said under these changes, as far as that is known."""
        rules = rules_with(self._base, changes, self._overrides)
        return self.trial.right_answer(rules) if rules else {}

    def errors(self, changes: Changes) -> list[int]:
        """Return the points too many in each charge that is wrong under these changes."""
        ruled = self.trial.claims
        return [
            ruled[claim] - right
            for claim, right in self.right_answer(changes).items()
            if claim.field == "points" and isinstance(right, int) and ruled[claim] != right
        ]


@lru_cache(maxsize=8)
def _beside_the_point(subjects: Subjects) -> frozenset[str]:
    return frozenset(name for name in SETTINGS if set(subjects).isdisjoint(SETTINGS[name].subjects))


@lru_cache(maxsize=1024)
def with_change(changes: Changes, base: Rules, *more: Change) -> Changes:
    """Return the changes with `more` added, less any that equal the base's value."""
    settings = dict(changes) | dict(more)
    return frozenset(each for each in settings.items() if each[1] != getattr(base, each[0]))
