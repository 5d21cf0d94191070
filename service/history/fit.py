"""Fits rules to a history of any size, and writes them as a variants file with an account."""

import json
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from functools import partial
from heapq import nsmallest
from shlex import quote
from typing import NamedTuple, cast
from zlib import crc32

from service import cell_parsers
from service.history.cases import request_of
from service.history.defaults import Defaults
from service.history.items import Entry, Item, place_of
from service.history.onset import Contest, RuleChange, Timeline
from service.history.store import Chunk
from service.history.workers import in_order
from service.schemas.audits import AuditRequest
from service.variants import RulesFrom, Variants
from solver.audit.dispute import claims_of
from solver.audit.other_rules import Trial
from solver.errors import Refusal, count, listed
from solver.exam.exam import changes_told_apart
from solver.exam.topics import is_examined
from solver.fit import WORTH_OF_A_CHANGE, fit
from solver.notation import reading_names
from solver.rules import SETTINGS, Rules
from solver.rules.changes import NO_CHANGES, Change, Changes, rules_with, with_change
from solver.rules.variants import VARIANTS

_SAMPLE = 2000
_FAILING_KEPT = 300  # For each variant, to find rules that the sample is too small to show.
_ROUNDS = 4

_MOST_BY_CHANCE, _SHARE_BY_CHANCE = 3, 0.1

# So many rulings for a rival, and such a share of those against it, are no stray faults.
_LEAST_RIVALS, _LEAST_RIVAL_SHARE = 3, 0.1


class Theory(NamedTuple):
    """Changes to one variant, and the single steps from them to ask every ruling about."""

    changes: Changes
    questions: list[Change]
    refuted: Changes = frozenset()


class Tested(NamedTuple):
    """How one ruling stands under its variant's theory."""

    variant: str
    variant_used: str | None  # Which of the caller's --variant options it took.
    place: str
    day: str
    time: datetime | None
    holds: bool
    held_before: bool  # Under the variant as it stands.
    lacks_a_fact: bool
    reversed_by: list[Change]  # The questions under which it would stand the other way.
    changed_by: list[Change]  # If it fails: those that change its right answer.
    item: Item | None  # If the next round should look at it.
    is_of_an_exam: bool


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
    contests: dict[Change, Contest] = field(default_factory=lambda: defaultdict(Contest))
    zones: set[tzinfo | None] = field(default_factory=set)  # Of its times. None has no offset.
    undated: int = 0
    of_an_exam: int = 0

    def is_contested(self, rival: Change) -> bool:
        """Whether some rulings need this value, and others the one that the theory has."""
        mended, broken = self.mended[rival], self.broken[rival]
        return broken > 1 and mended >= max(_LEAST_RIVALS, _LEAST_RIVAL_SHARE * broken)

    def is_too_little(self, gain: int) -> bool:
        """The more rulings a history has wrong, the more of them some change mends by chance."""
        return gain < WORTH_OF_A_CHANGE + min(_MOST_BY_CHANCE, _SHARE_BY_CHANCE * self.fit_nothing)

    def count(self, ruling: Tested) -> None:
        self.rulings += 1
        self.upheld += ruling.holds
        self.upheld_before += ruling.held_before
        self.open += ruling.holds and ruling.lacks_a_fact
        (self.broken if ruling.holds else self.mended).update(ruling.reversed_by)
        self.fit_nothing += not (ruling.holds or ruling.held_before or ruling.reversed_by)
        self.contradicted.update(ruling.changed_by)
        self.timeline.note(ruling.place, ruling.day, fails=not ruling.holds)
        self.variants_used.add(ruling.variant_used)
        self.undated += ruling.time is None
        self.of_an_exam += ruling.is_of_an_exam
        if time := ruling.time:
            self.zones.add(time.tzinfo)
            seconds = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
            for rival in ruling.reversed_by:
                self.contests[rival].note(seconds, needs_the_rival=not ruling.holds)
        if ruling.item:
            insort(self.failing, ruling.item, key=_place_in_the_draw)
            del self.failing[_FAILING_KEPT:]


class Fitted(NamedTuple):
    variant: str
    base: Rules
    theory: Theory
    tally: Tally
    later: Sequence[RulesFrom] = ()
    found_changes: Sequence[str] = ()  # A sentence for each of those that the fit found.


def _place_in_the_draw(item: Item) -> int:
    """A place in a draw that is the same on every run, and fair to all parts of a file."""
    return crc32(place_of(item).encode(errors="replace")) * 2654435761 % 2**32


def _trial_of(item: Item, defaults: Defaults, entry: Entry) -> tuple[str, Trial] | None:
    try:
        request = request_of(item, defaults, entry)
        variants, played = defaults.config.variants, request.inner
        rules = request.rules_in(variants)
        # A setting that goes by date is as fixed for a ruling as one that it states.
        dated = variants.dated_settings(played.variant) if variants.changes else []
        fixed = {name: getattr(rules, name) for name in dated} | played.overrides
        if entry.topic:  # An exam names the rules that it asks about. The scorer may have others.
            for name in filter(is_examined, played.overrides.keys() - defaults.rules):
                del fixed[name]
        return played.variant, Trial(request, claims_of(request), variants[played.variant], fixed)
    except Refusal:
        return None


def _test_chunk(
    defaults: Defaults, theories: Mapping[str, Theory], done: Collection[str], chunk: Chunk
) -> list[Tested | None]:
    with reading_names(defaults.config.card_names):
        return [_test(item, defaults, theories, done) for item in chunk.items]


def _test(
    item: Item, defaults: Defaults, theories: Mapping[str, Theory], done: Collection[str]
) -> Tested | None:
    """Return None for a ruling that cannot be read, or whose variant is `done`."""
    if not (found := _trial_of(item, defaults, entry := Entry())):
        return None
    variant, trial = found
    if variant in done:
        return None
    changes, questions, _ = theories.get(variant, Theory(NO_CHANGES, []))
    held_before = trial.upholds(NO_CHANGES)
    answer, holds = trial.under(changes), trial.upholds(changes)
    if trial.is_unreadable:
        return None
    base = defaults.config.variants[variant]
    steps = {
        each: with_change(changes, base, each)
        for each in questions
        if trial.cares_about(each.setting)
    }
    changed_by = []
    if not holds:
        right = trial.right_figures(changes)
        changed_by = [each for each, other in steps.items() if trial.right_figures(other) != right]
    return Tested(
        variant=variant,
        variant_used=entry.variant_used,
        place=place_of(item),
        day=entry.day,
        time=cell_parsers.time_of(
            entry.labels.get("at", cast(AuditRequest, trial.dispute).inner.start)
        ),
        holds=holds,
        held_before=held_before,
        lacks_a_fact=answer is not None and answer.lacks_a_fact,
        reversed_by=[each for each, other in steps.items() if trial.upholds(other) != holds],
        changed_by=changed_by,
        item=None if holds and variant in theories else item,
        is_of_an_exam=bool(entry.topic),
    )


def fit_all(
    chunks: Callable[[], Iterator[Chunk]], defaults: Defaults, workers: int
) -> tuple[list[Fitted], int]:
    """Return the fits, the commonest variant first, and the number of unreadable lines.

    A variant whose rules changed on some date is fitted again, with that change in place.
    """
    fits, unreadable = _fit_variants(chunks, defaults, workers, ())
    variants, found = defaults.config.variants, defaultdict(list)
    for fitted in fits:
        for setting, change, old, new in _dated_changes(fitted, variants):
            variants = variants.with_change(fitted.variant, setting, change.start, old, new)
            found[fitted.variant].append(
                f"{setting} changed from {_in_toml(old)} to {_in_toml(new)} at "
                f"{change.start.isoformat()}. The last ruling under the old value came before "
                f"{change.after.isoformat()}. A bug that began then would look the same."
            )
    if found:
        dated = defaults._replace(config=replace(defaults.config, variants=variants))
        done = [fitted.variant for fitted in fits if fitted.variant not in found]
        for again in _fit_variants(chunks, dated, workers, done)[0]:
            place = [fitted.variant for fitted in fits].index(again.variant)
            again.tally.upheld_before = fits[place].tally.upheld_before
            fits[place] = again._replace(found_changes=found[again.variant])
    return fits, unreadable


def _dated_changes(
    fitted: Fitted, variants: Variants
) -> Iterator[tuple[str, RuleChange, object, object]]:
    """Yield each setting whose rulings turn from one value to another, with those two."""
    tally, rules = fitted.tally, rules_with(fitted.base, fitted.theory.changes)
    given = [start.tzinfo for start, _ in fitted.later]
    if tally.undated or len({zone is None for zone in (*tally.zones, *given)}) > 1:
        return
    zone = min(tally.zones, key=str)
    zone = zone and (variants.time_zone or zone)
    for setting, rival in _best_rivals(fitted).items():
        if change := tally.contests[rival].change(zone):
            values = getattr(rules, setting), rival.value
            old, new = values if change.turns_to_the_rival else reversed(values)

            yield setting, change, old, new


def _fit_variants(
    chunks: Callable[[], Iterator[Chunk]], defaults: Defaults, workers: int, done: Collection[str]
) -> tuple[list[Fitted], int]:
    trials: dict[str, list[Trial]] = defaultdict(list)
    theories: dict[str, Theory] = {}
    tallies: dict[str, Tally] = {}
    taken: set[str] = set()
    unreadable = 0
    fresh = nsmallest(
        _SAMPLE, (item for chunk in chunks() for item in chunk.items), key=_place_in_the_draw
    )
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
            if variant not in done
        }
        if tallies and _changes_in(theories) == _changes_in(before):
            theories = {
                name: each._replace(refuted=theories[name].refuted) for name, each in before.items()
            }
            break
        tallies, unreadable = defaultdict(Tally), 0
        for part in in_order(partial(_test_chunk, defaults, theories, done), chunks(), workers):
            unreadable += part.count(None)
            for ruling in filter(None, part):
                tallies[ruling.variant].count(ruling)
        fresh = [item for tally in tallies.values() for item in tally.failing]
    variants = defaults.config.variants
    fitted = [
        Fitted(
            variant, variants[variant], theory, tallies[variant], variants.changes.get(variant, ())
        )
        for variant, theory in theories.items()
        if tallies[variant].rulings
    ]
    return sorted(fitted, key=lambda each: -each.tally.rulings), unreadable


def _changes_in(theories: Mapping[str, Theory]) -> dict[str, Changes]:
    return {variant: theory.changes for variant, theory in theories.items()}


def _theory(base: Rules, trials: list[Trial], before: Theory | None, tally: Tally | None) -> Theory:
    start, refuted = (before.changes, before.refuted) if before else (frozenset(), frozenset())
    for name, value in start:
        # The trials lean towards rulings that fail, so the whole history has the last word.
        back = Change(name, getattr(base, name))
        if tally and before and back in before.questions:
            is_weak = tally.is_too_little(tally.broken[back] - tally.mended[back])
            # Where many rulings need the variant's own value, the others may be a bug's.
            refuted |= {Change(name, value)} if is_weak or tally.is_contested(back) else set()
    changes, values = fit(base, trials, start, refuted)
    if tally and before and changes > start and len(changes) == len(start) + 1:
        [step] = changes - start  # If the whole history was asked about it, it need not be again.
        if step in before.questions and tally.is_too_little(
            tally.mended[step] - tally.broken[step]
        ):
            changes, values = fit(base, trials, start, refuted := refuted | {step})
    failing = [trial for trial in trials if not trial.upholds(changes)]

    def is_open(step: Change) -> bool:
        """It is a rival of a change, or several rulings speak for it, or none against it."""
        other = with_change(changes, base, step)
        if other == changes or not rules_with(base, other):
            return False
        mended = sum(trial.upholds(other) for trial in failing)
        if (
            other < changes
            or step in refuted
            or mended >= (1 if step.setting in dict(changes) else 3)
        ):
            return True
        return not any(each.upholds(changes) and not each.upholds(other) for each in trials)

    return Theory(changes, list(filter(is_open, dict.fromkeys([*values, *refuted]))), refuted)


def _in_toml(value: object) -> str:
    return json.dumps("null" if value is None else value)


def _table_name(place: int, fitted: Fitted) -> str:
    return f"fitted_{fitted.variant}"[:64] if place else "fitted"


def variants_file(fits: list[Fitted], given: Mapping[str, object]) -> Iterator[str]:
    """It needs no other file, so a house variant is written out from a built-in one."""
    for place, fitted in enumerate(fits):
        name = fitted.variant if fitted.variant in VARIANTS else "points"
        settings = fitted.base.settings() | dict(fitted.theory.changes) | dict(given)
        built_in: Rules = VARIANTS[name]
        if place:
            yield ""
        yield f"[{_table_name(place, fitted)}]"
        yield f'base = "{name}"'
        for setting, value in settings.items():
            if value != getattr(built_in, setting):
                yield f"{setting} = {_in_toml(value)}"
        before = fitted.base
        for start, rules in fitted.later:
            yield from (
                "",
                f"[[{_table_name(place, fitted)}.changes]]",
                f"from = {start.isoformat()}",
            )
            for setting, value in rules.settings().items():
                if value != getattr(before, setting) and setting not in given:
                    yield f"{setting} = {_in_toml(value)}"
            before = rules


def account(fits: list[Fitted], unreadable: int) -> Iterator[str]:
    for place, fitted in enumerate(fits):
        tally = fitted.tally
        stand = "can be right" if tally.open else "are upheld"
        yield (
            f"{fitted.variant}: {tally.upheld_before} of {count(tally.rulings, 'ruling')} {stand} "
            f"as it stands, and {tally.upheld} under [{_table_name(place, fitted)}]."
        )
        if tally.open:
            yield f"  {tally.open} of those lack a fact, so they can only rule settings out."
        for part in (_changes, _conflicts, _onset, _undecided):
            yield from (f"  {line}" for line in part(fitted))
        if left := tally.fit_nothing:
            yield f"  {left} fit no rules that were tried. An audit under these shows them."
    if unreadable:
        yield f"Left out as unreadable: {count(unreadable, 'line')}. An audit says why."


def how_to_audit(fits: list[Fitted], given: Mapping[str, str]) -> str:
    """`given` has the caller's own --variant options, which the fitted tables take over."""
    tables = {fitted.variant: _table_name(place, fitted) for place, fitted in enumerate(fits)}
    through = {theirs: tables[ours] for theirs, ours in given.items() if ours in tables}
    options = [
        f"--variant {quote(f'{theirs}={table}' if theirs else table)}"
        for theirs, table in (tables | through).items()
    ]
    return (
        "To audit under these rules, save them, name that file in RUMMY_VARIANTS_FILE, and give "
        f"audit: {' '.join(options)}"
    )


def setting_in_toml(change: Change) -> str:
    return f"{change.setting} = {_in_toml(change.value)}"


def _best_rivals(fitted: Fitted) -> dict[str, Change]:
    """For each setting, the other value that would uphold the most rulings that fail."""
    rivals: dict[str, Change] = {}
    for question in sorted(fitted.theory.questions, key=lambda each: -fitted.tally.mended[each]):
        rivals.setdefault(question.setting, question)
    return rivals


def _changes(fitted: Fitted) -> Iterator[str]:
    base, theory, tally = fitted.base, fitted.theory, fitted.tally
    yield from fitted.found_changes
    changed, rivals = dict(theory.changes), _best_rivals(fitted)
    for name in (name for name in SETTINGS if name in changed):
        back, rival = Change(name, getattr(base, name)), rivals.get(name)
        why = "another change needs it"
        if back in theory.questions:
            why = f"{count(tally.broken[back], 'ruling')} behind it"
        if rival and tally.mended[rival]:
            why += f", {tally.mended[rival]} against, which {setting_in_toml(rival)} would uphold"
        elif rival:
            why += ", 0 against"
        yield f"{setting_in_toml(Change(name, changed[name]))}: {why}"
    if not changed and not fitted.found_changes:
        is_in_dispute = any(map(tally.is_contested, theory.refuted))
        yield "No change is safe." if is_in_dispute else "No change upholds more on the whole."


def _conflicts(fitted: Fitted) -> Iterator[str]:
    tally = fitted.tally
    contested = [rival for rival in _best_rivals(fitted).values() if tally.is_contested(rival)]
    if contested:
        yield "No one rule book fits. The platform may have changed its rules, or have a bug."
    failing = tally.rulings - tally.upheld
    for rival in sorted(contested, key=lambda each: -tally.mended[each]):
        if (failing := failing - tally.mended[rival]) < 0:
            break  # It explains the same rulings as one before it, and fewer of them.
        yield (
            f"  {setting_in_toml(rival)} would uphold {tally.mended[rival]} of the rulings that "
            f"fail, and overturn {tally.broken[rival]} others."
        )


def _onset(fitted: Fitted) -> Iterator[str]:
    if not fitted.tally.of_an_exam and (onset := fitted.tally.timeline.onset()):
        before, after = onset
        yield (
            f"The failures {'start' if onset.is_a_start else 'stop'} at about {after.begins}: "
            f"{before.failing} of {before.rulings} fail before it, "
            f"and {after.failing} of {after.rulings} from there on."
        )


def _undecided(fitted: Fitted) -> Iterator[str]:
    """A setting is undecided only if another value would change no ruling's right answer."""
    tally = fitted.tally
    open_values: dict[str, list[str]] = {}
    questions, rules = fitted.theory.questions, rules_with(fitted.base, fitted.theory.changes)
    if rules and tally.of_an_exam == tally.rulings:  # A value that changes no hand is not in doubt.
        told_apart = changes_told_apart(rules)
        questions = [each for each in questions if each in told_apart]
    for question in questions:
        name, value = question
        setting = SETTINGS[name]
        is_far_fetched = type(value) is int and setting.usual and value not in setting.usual
        if not (is_far_fetched or tally.broken[question] or question in tally.contradicted):
            open_values.setdefault(name, []).append(_in_toml(value))
    if open_values:
        each = (f"{name} (or {listed(values, 'or')})" for name, values in open_values.items())
        yield f"The history cannot decide: {', '.join(each)}."
