"""The single changes of a setting that an audit tries, to see if one explains a ruling."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.errors import Refusal
from solver.messages import N_, Message, Name, Paragraph
from solver.rules import SETTINGS, Rules
from solver.rules.hand_settings import OF_THE_SHOE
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


def with_each(rules: Rules, name: str, values: Iterable[object]) -> Iterator[tuple[Change, Rules]]:
    """Yield the rules with each other value for a setting, where that makes sense."""
    for value in values:
        if value != getattr(rules, name):
            try:
                changed = rules.changed({name: value})
            except Refusal:
                continue
            yield Change(name, value), changed


@lru_cache(maxsize=32)
def single_changes(rules: Rules, subjects: Subjects) -> tuple[tuple[Change, Rules], ...]:
    """Return each usual change that could affect the subjects, likeliest first."""
    names = list(dict.fromkeys([*_LIKELIEST, *SETTINGS]))
    if Subject.GAME in subjects:  # A match's settings come before those of its deals and hands.
        names.sort(key=lambda name: len(SETTINGS[name].subjects))
    return tuple(
        change
        for name in names
        if set(subjects) & set(SETTINGS[name].subjects) and rules.may_differ_in(SETTINGS[name])
        for change in with_each(rules, name, SETTINGS[name].usual)
    )


def other_shoes(rules: Rules) -> Iterator[tuple[Change, Rules]]:
    """Yield the rules with each other shoe. From another shoe, the same seeds deal other cards."""
    for name in OF_THE_SHOE:
        fewest, most = SETTINGS[name].bounds or (0, 0)
        yield from with_each(rules, name, range(fewest, most + 1))
