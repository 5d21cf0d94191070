"""Fits rules to files of any size: the search runs on a sample, and all rulings then check it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from service.bulk.files import Chunk
from service.bulk.pool import in_order
from service.bulk.requests import Defaults, body_of, request_of
from service.bulk.sources import Item
from solver.core.notation import reading_names
from solver.core.refusal import Refusal
from solver.fit.evidence import Change, Changes, Witness, rules_with, with_change
from solver.fit.search import WORTH_OF_A_CHANGE, fit, values_to_try
from solver.rules import Rules

_SAMPLE = 2000
_FAILING_KEPT = 300  # For each variant, to find rules that the sample is too small to show.
_ROUNDS = 4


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
    upheld: int = 0
    mended: Counter[Change] = field(default_factory=Counter)  # By each question.
    broken: Counter[Change] = field(default_factory=Counter)
    failing: list[Item] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.rulings += other.rulings
        self.upheld_before += other.upheld_before
        self.upheld += other.upheld
        self.mended += other.mended
        self.broken += other.broken
        self.failing = nsmallest(_FAILING_KEPT, self.failing + other.failing, key=_lot)


class Fitted(NamedTuple):
    variant: str
    base: Rules
    theory: Theory
    tally: Tally


def _lot(item: Item) -> int:
    """A place in a draw that is the same on every run, and fair to all parts of a file."""
    return crc32(b"%d" % item.number) * 2654435761 % 2**32


def _witness(item: Item, defaults: Defaults) -> tuple[str, Witness] | None:
    try:
        request = request_of(body_of(item, defaults), defaults)
        request.rules_in(defaults.operator.variants)
        played = request.inner
        base = defaults.operator.variants[played.variant]
        return played.variant, Witness(request, base, played.overrides)
    except Refusal:
        return None


def _check(defaults: Defaults, theories: Mapping[str, Theory], chunk: Chunk) -> dict[str, Tally]:
    """Rulings that cannot be read are counted under no name."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    with reading_names(defaults.operator.card_names):
        for item in chunk.items:
            variant, witness = _witness(item, defaults) or ("", None)
            changes, questions, _ = theories.get(variant, Theory(frozenset(), []))
            holds = witness is not None and witness.holds(changes)
            if witness is None or witness.trial.is_unreadable:
                tallies[""].rulings += 1
                continue
            tally, base = tallies[variant], defaults.operator.variants[variant]
            tally.rulings += 1
            tally.upheld += holds
            tally.upheld_before += witness.holds(frozenset())
            if not holds or variant not in theories:
                tally.failing.append(item)
            for question in questions:
                if witness.cares_about(question[0]) and holds != witness.holds(
                    with_change(changes, base, question)
                ):
                    (tally.broken if holds else tally.mended)[question] += 1
    return dict(tallies)


def fit_all(
    chunks: Callable[[], Iterator[Chunk]], defaults: Defaults, workers: int
) -> tuple[list[Fitted], int]:
    """The commonest variant first, and the number of lines that could not be read."""
    witnesses: dict[str, list[Witness]] = defaultdict(list)
    theories: dict[str, Theory] = {}
    tallies: dict[str, Tally] = {}
    taken: set[str] = set()
    fresh = nsmallest(_SAMPLE, (item for chunk in chunks() for item in chunk.items), key=_lot)
    for _ in range(_ROUNDS):
        with reading_names(defaults.operator.card_names):
            for item in fresh:
                if repr(item) not in taken and (found := _witness(item, defaults)):
                    witnesses[found[0]].append(found[1])
            taken.update(map(repr, fresh))
        before = theories
        theories = {
            variant: _theory(
                defaults.operator.variants[variant], seen, before.get(variant), tallies.get(variant)
            )
            for variant, seen in witnesses.items()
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
        Fitted(variant, defaults.operator.variants[variant], theory, tallies[variant])
        for variant, theory in theories.items()
        if tallies[variant].rulings
    ]
    return sorted(fitted, key=lambda each: -each.tally.rulings), tallies[""].rulings


def _changes_in(theories: Mapping[str, Theory]) -> dict[str, Changes]:
    return {variant: theory.changes for variant, theory in theories.items()}


def _theory(
    base: Rules, witnesses: list[Witness], before: Theory | None, tally: Tally | None
) -> Theory:
    start, refuted = (before.changes, before.refuted) if before else (frozenset(), frozenset())
    for name, value in start:
        # The witnesses lean towards rulings that fail, so the whole history has the last word.
        back = name, getattr(base, name)
        was_asked = before and back in before.questions
        if tally and was_asked and tally.broken[back] - tally.mended[back] < WORTH_OF_A_CHANGE:
            refuted |= {(name, value)}
    values = values_to_try(base, witnesses)
    changes = fit(
        base, witnesses, [each for each in values if each not in refuted], start - refuted
    )

    def is_open(step: Change) -> bool:
        """Either it takes a change back, or no ruling so far speaks against it."""
        other = with_change(changes, base, step)
        if other == changes or not rules_with(base, other):
            return False
        return other < changes or not any(
            witness.holds(changes) and not witness.holds(other) for witness in witnesses
        )

    return Theory(changes, list(filter(is_open, values)), refuted)
