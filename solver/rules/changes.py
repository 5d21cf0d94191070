"""Changes of single settings, and those that platforms usually make."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.errors import Refusal
from solver.messages import N_, Message, Name, Paragraph
from solver.rules.hand_settings import OF_THE_SHOE
from solver.rules.rules import SETTINGS, Rules
from solver.rules.setting import Subject, Subjects, value_in_words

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
    """Another value for one setting."""

    setting: str
    value: object

    def explain(self) -> Message:
        if self.value is None:
            template = N_("The ruling would be right under another house rule: {name} left unset.")
        elif self.value is True:
            template = N_("The ruling would be right under another house rule: {name} turned on.")
        elif self.value is False:
            template = N_("The ruling would be right under another house rule: {name} turned off.")
        else:
            template = N_(
                "The ruling would be right under another house rule: {name} set to {value}."
            )
        return Paragraph(
            Message(template, name=Name(self.setting), value=value_in_words(self.value)),
            Message('That setting says: "{help}"', help=SETTINGS[self.setting].help),
        )


Changes = frozenset[Change]
NO_CHANGES: Changes = frozenset()


@lru_cache(maxsize=8192)
def rules_with(base: Rules, changes: Changes, overrides: Changes = NO_CHANGES) -> Rules | None:
    """Return `base` with the changes and then the `overrides`, or None if they clash."""
    try:
        return base.changed(dict(changes) | dict(overrides))
    except Refusal:
        return None


@lru_cache(maxsize=1024)
def with_change(changes: Changes, base: Rules, *more: Change) -> Changes:
    """Return the changes with `more` added, less any that equal the base's value."""
    settings = dict(changes) | dict(more)
    return frozenset(
        Change(name, value) for name, value in settings.items() if value != getattr(base, name)
    )


def changes_to(rules: Rules, name: str, values: Iterable[object]) -> Iterator[Change]:
    """Yield a change to each other value that clashes with nothing."""
    for value in values:
        change = Change(name, value)
        if value != getattr(rules, name) and rules_with(rules, frozenset([change])):
            yield change


@lru_cache(maxsize=32)
def usual_changes(rules: Rules, subjects: Subjects) -> tuple[Change, ...]:
    """Return each usual change that could affect the subjects, likeliest first."""
    names = list(dict.fromkeys([*_LIKELIEST, *SETTINGS]))
    if Subject.GAME in subjects:  # A match's settings come before those of its deals and hands.
        names.sort(key=lambda name: len(SETTINGS[name].subjects))
    return tuple(
        change
        for name in names
        if set(subjects) & set(SETTINGS[name].subjects) and rules.may_differ_in(SETTINGS[name])
        for change in changes_to(rules, name, SETTINGS[name].usual)
    )


def nearby_changes(rules: Rules, name: str) -> Iterator[Change]:
    """Yield a setting's usual values, and for a number, the one on each side of it."""
    value = getattr(rules, name)
    beside = (value - 1, value + 1) if type(value) is int else ()
    return changes_to(rules, name, {*SETTINGS[name].usual, *beside})


def other_shoes(rules: Rules) -> Iterator[Change]:
    """Yield each other shoe. From another shoe, the same seeds deal other cards."""
    for name in OF_THE_SHOE:
        fewest, most = SETTINGS[name].bounds or (0, 0)
        yield from changes_to(rules, name, range(fewest, most + 1))
