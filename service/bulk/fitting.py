"""Fits rules to files of any size: the search runs on a sample, and all rulings then check it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from service import cell_parsers
from service.bulk.defaults import Defaults
from service.bulk.entry import Entry
from service.bulk.history import Chunk
from service.bulk.items import Item, place_of
from service.bulk.onset import Timeline
from service.bulk.pool import in_order
from service.bulk.requests import request_of
from solver.audit.dispute import claims_of
from solver.audit.other_rules import Trial
from solver.errors import Refusal
from solver.fit import WORTH_OF_A_CHANGE, fit
from solver.notation import reading_names
from solver.rules import Rules
from solver.rules.changes import Change, Changes, rules_with, with_change

_SAMPLE = 2000
_FAILING_KEPT = 300  # For each variant, to find rules that the sample is too small to show.
_ROUNDS = 4
# So many rulings for a rival, and such a share of those against it, are no stray faults.
_LEAST_RIVALS, _LEAST_RIVAL_SHARE = 3, 0.1


class Theory(NamedTuple):
    """Changes to one variant, and the single steps from them to ask every ruling about."""

    changes: Changes
    questions: list[Change]
    refuted: Changes = frozenset()


@dataclass
class Tally:
    """How the rulings of one variant stand under a theory."""

    rulings: int = 0
    upheld_before: int = 0
    upheld: int = 0  # Or that can be right, if they lack a fact.
    open: int = 0  # Those of them that do.
    mended: Counter[Change] = field(default_factory=Counter)  # By each question.
    broken: Counter[Change] = field(default_factory=Counter)
    failing: list[Item] = field(default_factory=list)
    fit_nothing: int = 0  # They fail under the theory, under each question, and as it stands.
    contradicted: set[Change] = field(default_factory=set)  # They change a failing ruling's answer.
    timeline: Timeline = field(default_factory=Timeline)
    variants_used: set[str | None] = field(default_factory=set)

    def is_contested(self, rival: Change) -> bool:
        """Whether some rulings need this value, and others the one that the theory has."""
        mended, broken = self.mended[rival], self.broken[rival]
        return broken > 1 and mended >= max(_LEAST_RIVALS, _LEAST_RIVAL_SHARE * broken)

    def add(self, other: "Tally") -> None:
        self.rulings += other.rulings
        self.upheld_before += other.upheld_before
        self.upheld += other.upheld
        self.open += other.open
        self.mended += other.mended
        self.broken += other.broken
        self.fit_nothing += other.fit_nothing
        self.contradicted |= other.contradicted
        self.timeline.add(other.timeline)
        self.variants_used |= other.variants_used
        self.failing = nsmallest(_FAILING_KEPT, self.failing + other.failing, key=_lot)


class Fitted(NamedTuple):
    variant: str
    base: Rules
    theory: Theory
    tally: Tally


def _lot(item: Item) -> int:
    """A place in a draw that is the same on every run, and fair to all parts of a file."""
    return crc32(place_of(item).encode(errors="replace")) * 2654435761 % 2**32


def _trial_of(item: Item, defaults: Defaults, entry: Entry) -> tuple[str, Trial] | None:
    try:
        request = request_of(item, defaults, entry)
        request.rules_in(defaults.config.variants)
        played = request.inner
        base = defaults.config.variants[played.variant]
        return played.variant, Trial(request, claims_of(request), base, played.overrides)
    except Refusal:
        return None


def _check(defaults: Defaults, theories: Mapping[str, Theory], chunk: Chunk) -> dict[str, Tally]:
    """Rulings that cannot be read are counted under no name."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    with reading_names(defaults.config.card_names):
        for item in chunk.items:
            variant, trial = _trial_of(item, defaults, entry := Entry()) or ("", None)
            changes, questions, _ = theories.get(variant, Theory(frozenset(), []))
            holds = trial is not None and trial.upholds(changes)
            if trial is None or trial.is_unreadable:
                tallies[""].rulings += 1
                continue
            tally, base = tallies[variant], defaults.config.variants[variant]
            tally.rulings += 1
            tally.upheld += holds
            tally.open += holds and bool((answer := trial.under(changes)) and answer.lacks_a_fact)
            tally.upheld_before += trial.upholds(frozenset())
            tally.variants_used.add(entry.variant_used)
            day = cell_parsers.day(str(entry.labels.get("at", "")))
            tally.timeline.note(place_of(item), day, fails=not holds)
            if not holds or variant not in theories:
                tally.failing.append(item)
            asked = [each for each in questions if trial.cares_about(each[0])]
            _ask(trial, changes, {each: with_change(changes, base, each) for each in asked}, tally)
    return dict(tallies)


def _ask(trial: Trial, changes: Changes, steps: Mapping[Change, Changes], tally: Tally) -> None:
    """Count the steps that would change how this ruling stands."""
    if trial.upholds(changes):
        tally.broken.update(step for step, other in steps.items() if not trial.upholds(other))
        return
    mending = [step for step, other in steps.items() if trial.upholds(other)]
    tally.mended.update(mending)
    tally.fit_nothing += not mending and not trial.upholds(frozenset())
    right = trial.right_figures(changes)
    for step, other in steps.items():
        if step not in tally.contradicted and trial.right_figures(other) != right:
            tally.contradicted.add(step)


def fit_all(
    chunks: Callable[[], Iterator[Chunk]], defaults: Defaults, workers: int
) -> tuple[list[Fitted], int]:
    """The commonest variant first, and the number of lines that could not be read."""
    trials: dict[str, list[Trial]] = defaultdict(list)
    theories: dict[str, Theory] = {}
    tallies: dict[str, Tally] = {}
    taken: set[str] = set()
    fresh = nsmallest(_SAMPLE, (item for chunk in chunks() for item in chunk.items), key=_lot)
    for _ in range(_ROUNDS):
        with reading_names(defaults.config.card_names):
            for item in fresh:
                if repr(item) not in taken and (found := _trial_of(item, defaults, Entry())):
                    trials[found[0]].append(found[1])
            taken.update(map(repr, fresh))
        before = theories
        theories = {
            variant: _theory(
                defaults.config.variants[variant], seen, before.get(variant), tallies.get(variant)
            )
            for variant, seen in trials.items()
        }
        if tallies and _changes_in(theories) == _changes_in(before):
            theories = before
            break
        tallies = defaultdict(Tally)
        for part in in_order(partial(_check, defaults, theories), chunks(), workers):
            for variant, tally in part.items():
                tallies[variant].add(tally)
        fresh = [item for tally in tallies.values() for item in tally.failing]
    fitted = [
        Fitted(variant, defaults.config.variants[variant], theory, tallies[variant])
        for variant, theory in theories.items()
        if tallies[variant].rulings
    ]
    return sorted(fitted, key=lambda each: -each.tally.rulings), tallies[""].rulings


def _changes_in(theories: Mapping[str, Theory]) -> dict[str, Changes]:
    return {variant: theory.changes for variant, theory in theories.items()}


def _theory(base: Rules, trials: list[Trial], before: Theory | None, tally: Tally | None) -> Theory:
    start, refuted = (before.changes, before.refuted) if before else (frozenset(), frozenset())
    for name, value in start:
        # The trials lean towards rulings that fail, so the whole history has the last word.
        back = Change(name, getattr(base, name))
        if tally and before and back in before.questions:
            is_weak = tally.broken[back] - tally.mended[back] < WORTH_OF_A_CHANGE
            # Where many rulings need the variant's own value, the others may be a bug's.
            refuted |= {Change(name, value)} if is_weak or tally.is_contested(back) else set()
    changes, values = fit(base, trials, start, refuted)
    failing = [trial for trial in trials if not trial.upholds(changes)]

    def is_open(step: Change) -> bool:
        """It is a rival of a change, or several rulings speak for it, or none against it."""
        other = with_change(changes, base, step)
        if other == changes or not rules_with(base, other):
            return False
        mended = sum(trial.upholds(other) for trial in failing)
        if other < changes or step in refuted or mended >= (1 if step[0] in dict(changes) else 3):
            return True
        return not any(each.upholds(changes) and not each.upholds(other) for each in trials)

    return Theory(changes, list(filter(is_open, dict.fromkeys([*values, *refuted]))), refuted)
