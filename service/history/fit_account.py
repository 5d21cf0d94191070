"""What a fit prints: a variants file, and an account of how far to trust it."""

import json
from collections.abc import Iterator, Mapping
from shlex import quote

from service.history.fit import Fitted
from solver.errors import count, listed
from solver.rules import SETTINGS, Rules
from solver.rules.changes import Change
from solver.rules.variants import VARIANTS


def _in_toml(value: object) -> str:
    return json.dumps("null" if value is None else value)


def _table_name(place: int, fitted: Fitted) -> str:
    return f"fitted_{fitted.variant}"[:64] if place else "fitted"


def variants_file(fits: list[Fitted], given: Mapping[str, object]) -> Iterator[str]:
    """It needs no other file, so a house variant is written out from a built-in one."""
    for place, fitted in enumerate(fits):
        name = fitted.variant if fitted.base == VARIANTS.get(fitted.variant) else "points"
        settings = fitted.base.settings() | dict(fitted.theory.changes) | dict(given)
        built_in: Rules = VARIANTS[name]
        yield "\n" * bool(place) + f"[{_table_name(place, fitted)}]"
        yield f'base = "{name}"'
        for setting, value in settings.items():
            if value != getattr(built_in, setting):
                yield f"{setting} = {_in_toml(value)}"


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


def _setting(change: Change) -> str:
    return f"{change[0]} = {_in_toml(change[1])}"


def _best_rivals(fitted: Fitted) -> dict[str, Change]:
    """For each setting, the other value that would uphold the most rulings that fail."""
    rivals: dict[str, Change] = {}
    for question in sorted(fitted.theory.questions, key=lambda each: -fitted.tally.mended[each]):
        rivals.setdefault(question[0], question)
    return rivals


def _changes(fitted: Fitted) -> Iterator[str]:
    _, base, theory, tally = fitted
    changed, rivals = dict(theory.changes), _best_rivals(fitted)
    for name in (name for name in SETTINGS if name in changed):
        back, rival = Change(name, getattr(base, name)), rivals.get(name)
        why = "another change needs it"
        if back in theory.questions:
            why = f"{count(tally.broken[back], 'ruling')} behind it"
        if rival and tally.mended[rival]:
            why += f", {tally.mended[rival]} against, which {_setting(rival)} would uphold"
        elif rival:
            why += ", 0 against"
        yield f"{_setting(Change(name, changed[name]))}: {why}"
    if not changed:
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
            f"  {_setting(rival)} would uphold {tally.mended[rival]} of the rulings that fail, "
            f"and overturn {tally.broken[rival]} others."
        )


def _onset(fitted: Fitted) -> Iterator[str]:
    if onset := fitted.tally.timeline.onset():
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
    for question in fitted.theory.questions:
        name, value = question
        setting = SETTINGS[name]
        is_far_fetched = type(value) is int and setting.usual and value not in setting.usual
        if not (is_far_fetched or tally.broken[question] or question in tally.contradicted):
            open_values.setdefault(name, []).append(_in_toml(value))
    if open_values:
        each = (f"{name} (or {listed(values, 'or')})" for name, values in open_values.items())
        yield f"The history cannot decide: {', '.join(each)}."
