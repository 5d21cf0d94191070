"""The values that platforms use. An audit tries each, to see if one explains a ruling."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.refusal import Refusal
from solver.rules import Rules

_EITHER = (True, False)

OF_A_HAND: dict[str, tuple[object, ...]] = {
    "auto_arrange": _EITHER,
    "no_pure_sequence": ("full_count", "card_total"),
    "loss_protection": _EITHER,
    "wild_as_natural": _EITHER,
    "tunnela_is_pure": _EITHER,
    "joker_only_sequence": _EITHER,
    "loose_jokers": _EITHER,
    "max_set_size": (4, 5, 6, 13),
    "ace": ("high_or_low", "low"),
    "ace_points": (1, 10, 11),
    "min_sequences": (1, 2),
    "max_score": (40, 80),
    "wrong_show": (40, 80),
    "min_loss": (0, 2),
}
OF_A_DEAL: dict[str, tuple[object, ...]] = {
    "first_drop": (10, 15, 20, 25),
    "middle_drop": (30, 40, 50),
    "deal_show": _EITHER,
}
OF_A_RECORD: dict[str, tuple[object, ...]] = {
    "drops_out_of_turn": _EITHER,
    "missed_turn_limit": (2, 3),
}
OF_A_GAME: dict[str, tuple[object, ...]] = {"auto_split": _EITHER}

TRIED = {
    "hand": OF_A_HAND,
    "deal": OF_A_HAND | OF_A_DEAL,
    "replay": OF_A_HAND | OF_A_DEAL | OF_A_RECORD,
    "game": OF_A_GAME | OF_A_DEAL | OF_A_HAND,
}


class Change(NamedTuple):
    setting: str
    value: object


@lru_cache(maxsize=32)
def single_changes(rules: Rules, subject: str) -> tuple[tuple[Change, Rules], ...]:
    """Each change that could bear on the subject and makes sense beside the other settings."""
    return tuple(_single_changes(rules, subject))


def _single_changes(rules: Rules, subject: str) -> Iterator[tuple[Change, Rules]]:
    for setting, values in TRIED[subject].items():
        for value in values:
            if value != getattr(rules, setting):
                try:
                    yield Change(setting, value), rules.changed({setting: value})
                except Refusal:
                    continue
