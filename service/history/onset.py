"""Whether a history's failures start or stop somewhere, as after a release or a change of rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from itertools import accumulate
from math import log
from typing import NamedTuple

_MOST_STRETCHES = 4000
_LEAST_RATIO = 5  # Between the shares that fail on the two sides.
_LEAST_EVIDENCE = 15  # The log of a ratio of likelihoods. Chance seldom gives more than 10.


class Stretch(NamedTuple):
    """Some rulings that follow one another, or that are of one day."""

    begins: str
    rulings: int
    failing: int

    def plus(self, later: "Stretch") -> "Stretch":
        return Stretch(self.begins, self.rulings + later.rulings, self.failing + later.failing)


class Onset(NamedTuple):
    before: Stretch
    after: Stretch

    @property
    def is_a_start(self) -> bool:
        return self.after.failing * self.before.rulings > self.before.failing * self.after.rulings


@dataclass
class Timeline:
    in_order: list[Stretch] = field(default_factory=list)
    by_day: dict[str, Stretch] = field(default_factory=dict)

    def note(self, place: str, day: str, *, fails: bool) -> None:
        ruling = Stretch(place, 1, fails)
        self.by_day[day] = self.by_day.get(day, Stretch(day, 0, 0)).plus(ruling)
        if self.in_order and bool(self.in_order[-1].failing) == fails:
            self.in_order[-1] = self.in_order[-1].plus(ruling)
        else:
            self.in_order.append(ruling)
        if len(self.in_order) > _MOST_STRETCHES:  # Memory stays flat, and a place is then rougher.
            *earlier, last = self.in_order
            pairs = zip(earlier[::2], earlier[1::2], strict=True)
            self.in_order = [*(first.plus(second) for first, second in pairs), last]

    def onset(self) -> Onset | None:
        """By date where every ruling has one, and otherwise by its place in the files."""
        by_date = None if "" in self.by_day else _sharpest(sorted(self.by_day.values()))
        return by_date or _sharpest(self.in_order)


_SLOT = 900  # In seconds. Every time zone's midnight begins one.
_MOST_STRAYS = 0.2  # With more rulings on the wrong side than this, it is a bug and no rule.


class RuleChange(NamedTuple):
    """When the rulings turned from one value of a setting to another."""

    start: datetime
    after: datetime  # The last ruling under the old value came before this.
    turns_to_the_rival: bool


@dataclass
class Contest:
    """Over time, the rulings that need a setting's value, and those that need its rival."""

    slots: dict[int, Stretch] = field(default_factory=dict)  # `failing` counts the rival's.

    def note(self, seconds: float, *, needs_the_rival: bool) -> None:
        slot = int(seconds // _SLOT)
        so_far = self.slots.get(slot, Stretch(str(slot), 0, 0))
        self.slots[slot] = so_far.plus(Stretch("", 1, needs_the_rival))

    def change(self, zone: tzinfo | None) -> RuleChange | None:
        """Return the time that parts the two, at a midnight if the rulings allow that."""
        if not (onset := _sharpest([self.slots[slot] for slot in sorted(self.slots)])):
            return None
        fewer, more = sorted(side.failing / side.rulings for side in onset)
        if fewer > _MOST_STRAYS or more < 1 - _MOST_STRAYS:
            return None
        first = int(onset.after.begins)
        earliest, latest = (
            datetime.fromtimestamp(slot * _SLOT, zone or UTC).replace(tzinfo=zone)
            for slot in (1 + max(each for each in self.slots if each < first), first)
        )
        midnight = latest.replace(hour=0, minute=0)
        return RuleChange(midnight if midnight >= earliest else latest, earliest, onset.is_a_start)


def _sharpest(stretches: Sequence[Stretch]) -> Onset | None:
    if len(stretches) < 2:
        return None
    *befores, whole = accumulate(stretches, Stretch.plus)
    splits = (
        Onset(
            ours, Stretch(rest.begins, whole.rulings - ours.rulings, whole.failing - ours.failing)
        )
        for ours, rest in zip(befores, stretches[1:], strict=True)
    )
    best = max(splits, key=lambda split: sum(map(_likelihood, split)))
    lower, higher = sorted(side.failing / side.rulings for side in best)
    is_no_chance = sum(map(_likelihood, best)) - _likelihood(whole) > _LEAST_EVIDENCE
    return best if is_no_chance and higher > _LEAST_RATIO * lower else None


def _likelihood(stretch: Stretch) -> float:
    """The log of the chance of just these rulings failing, at the stretch's own rate."""
    counts = (stretch.failing, stretch.rulings - stretch.failing)
    return sum(count * log(count / stretch.rulings) for count in counts if count)
