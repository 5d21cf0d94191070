"""The variants on offer, and the rules that each had at a given time."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from service import cell_parsers
from solver.errors import Refusal, quoted, unknown_name
from solver.rules import Rules
from solver.rules.variants import VARIANTS


class RulesFrom(NamedTuple):
    """A variant's rules after one of its changes."""

    start: datetime
    rules: Rules


class Variants(dict[str, Rules]):
    """Each variant's first rules, by name. `changes` has any later ones, in order."""

    is_for_an_audit = False
    audit_time: object = None

    def __init__(self, first: Mapping[str, Rules] = VARIANTS) -> None:
        super().__init__(first)
        self.changes: dict[str, Sequence[RulesFrom]] = {}
        self.time_zone: tzinfo | None = None

    def in_zone(self, time_zone: tzinfo | None) -> "Variants":
        """Return these variants, with that zone for times that have no offset."""
        variants = copy(self)
        variants.time_zone = time_zone or self.time_zone
        return variants

    def with_change(
        self, name: str, setting: str, start: datetime, old: object, new: object
    ) -> "Variants":
        """Return these variants, in which one's setting is `old` before a time, and then `new`."""
        variants = copy(self)
        later = dict(self.changes.get(name, ())) | {start: self._rules_from(name, start)}
        variants[name] = self[name].changed({setting: old})
        variants.changes = self.changes | {
            name: [
                RulesFrom(time, later[time].changed({setting: old if time < start else new}))
                for time in sorted(later)
            ]
        }
        return variants

    def dated_settings(self, name: str) -> dict[str, list[object]]:
        """Return the settings of a variant that change over time, with their values in order."""
        later = [rules.settings() for _, rules in self.changes.get(name, ())]
        return {
            key: [first, *(each[key] for each in later)]
            for key, first in self[name].settings().items()
            if any(each[key] != first for each in later)
        }

    def for_an_audit(self, at: object) -> "Variants":
        """An audit is about the past, so its own `at` takes the place of the present."""
        if not self.changes:
            return self
        variants = copy(self)
        variants.is_for_an_audit, variants.audit_time = True, at
        return variants

    def rules_at(self, name: str, at: object = None) -> Rules:
        if name not in self:
            raise Refusal("unknown_variant", unknown_name("variant", name, self), "variant")
        if name not in self.changes:
            return self[name]
        if (at := self.audit_time if at is None else at) is not None:
            return self._rules_at_a_stated_time(name, at)
        if self.is_for_an_audit:
            detail = f"The rules of {name} change over time, so say when this was played."
            raise Refusal("required", detail, "at")
        return self._rules_from(name, datetime.now(UTC))

    def _rules_at_a_stated_time(self, name: str, at: object) -> Rules:
        if (time := cell_parsers.time_of(at)) is None:
            detail = f"{quoted(at)} is no time. Write it as 2026-11-15T18:30:00+05:30."
            raise Refusal("unknown_value", detail, "at")
        rules = self._rules_from(name, time)
        is_only_a_day = isinstance(at, str) and len(at) == len("2026-11-15") and "-" in at
        if is_only_a_day and rules != self._rules_from(name, time + timedelta(1, -1)):
            detail = f"The rules of {name} changed during {at}, so give the time of day too."
            raise Refusal("unknown_value", detail, "at")
        return rules

    def _rules_from(self, name: str, time: datetime) -> Rules:
        rules = self[name]
        for start, later_rules in self.changes.get(name, ()):
            if (start.tzinfo is None) != (time.tzinfo is None):
                start, time = self._with_zone(start), self._with_zone(time)
            if start <= time:
                rules = later_rules
        return rules

    def _with_zone(self, time: datetime) -> datetime:
        if time.tzinfo is None and self.time_zone is None:
            detail = (
                f"{time.isoformat()} has no offset from UTC, and the rules go by the time. "
                "Give --time-zone, or set RUMMY_TIME_ZONE."
            )
            raise Refusal("required", detail, "at")
        return time if time.tzinfo else time.replace(tzinfo=self.time_zone)
