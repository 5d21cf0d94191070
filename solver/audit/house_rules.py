"""The single changes of a setting that an audit tries, to see if one explains a ruling."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from solver.core.refusal import Refusal
from solver.rules import SETTINGS, Rules

# Answers name the likeliest explanation first. Any other setting follows, as it is declared.
_LIKELIEST = [
    "auto_arrange",
    "no_pure_sequence",
    "loss_protection",
    "wild_as_natural",
    "tunnela_is_pure",
    "joker_only_sequence",
    "loose_jokers",
    "max_set_size",
    "ace",
    "ace_points",
    "min_sequences",
    "max_score",
    "wrong_show",
    "min_loss",
    "first_drop",
    "middle_drop",
    "deal_show",
]


class Change(NamedTuple):
    setting: str
    value: object


@lru_cache(maxsize=32)
def single_changes(rules: Rules, subject: str) -> tuple[tuple[Change, Rules], ...]:
    """Each change that could bear on the subject and makes sense beside the other settings."""
    names = list(dict.fromkeys([*_LIKELIEST, *SETTINGS]))
    if subject == "game":  # The settings of a match come before those of its deals and hands.
        names.sort(key=lambda name: len(SETTINGS[name].subjects))
    changes = []
    for name in names:
        setting = SETTINGS[name]
        if subject in setting.subjects and rules.may_differ_in(setting):
            for value in setting.usual:
                if value != getattr(rules, name):
                    with suppress(Refusal):
                        changes.append((Change(name, value), rules.changed({name: value})))
    return tuple(changes)
