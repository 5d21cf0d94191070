"""What a fit prints: a variants file, and an account of how far to trust it."""

import json
from collections.abc import Iterator, Mapping

from service.bulk.fitting import Fitted
from solver.core.words import count, listed
from solver.rules import SETTINGS, Rules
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
        variant, base, (changes, questions, _), tally = fitted
        yield (
            f"{variant}: {tally.upheld_before} of {count(tally.rulings, 'ruling')} are upheld "
            f"as it stands, and {tally.upheld} under [{_table_name(place, fitted)}]."
        )
        for name in (name for name in SETTINGS if name in dict(changes)):
            back = name, getattr(base, name)
            why = f"{count(tally.broken[back], 'ruling')} behind it, {tally.mended[back]} against"
            why = why if back in questions else "another change needs it"
            yield f"  {name} = {_in_toml(dict(changes)[name])}: {why}"
        if not changes:
            yield "  No change upholds more on the whole."
        open_values: dict[str, list[str]] = {}
        for question in questions:
            if not tally.broken[question]:
                open_values.setdefault(question[0], []).append(_in_toml(question[1]))
        if open_values:
            each = (f"{name} (or {listed(values, 'or')})" for name, values in open_values.items())
            yield f"  The history cannot decide: {', '.join(each)}."
        if left := tally.rulings - tally.upheld:
            yield f"  {left} fit no rules that were tried. An audit under these shows them."
    if unreadable:
        yield f"Left out as unreadable: {count(unreadable, 'line')}. An audit says why."
