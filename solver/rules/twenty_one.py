"""Settings of special shows and value cards. They come from 21-card rummy, and suit any hand."""

from dataclasses import dataclass
from typing import Any

from solver.rules.setting import DEALS, MOST_POINTS, Topic, number, number_or_none

_LARGE_HAND = 14


@dataclass(frozen=True, kw_only=True)
class SpecialShows(Topic):
    TITLE = "Special shows"
    USUAL_FROM_HAND_SIZE = _LARGE_HAND

    show_tunnelas: int | None = number_or_none(
        None, 1, 7, "So many tunnelas win, whatever the other cards; null: never.", usual=(None, 3)
    )
    show_dublees: int | None = number_or_none(
        None, 1, 10, "So many dublees win; null: never.", usual=(None, 8)
    )
    show_jokers: int | None = number_or_none(
        None, 1, 21, "One group of so many jokers wins; null: never.", usual=(None, 8)
    )
    show_marriages: int | None = number_or_none(
        None, 1, 3, "So many marriages win; null: never.", usual=(None, 2)
    )
    dublees_to_escape: int | None = number_or_none(
        None, 1, 10, "A hand with so many dublees scores 0; null: never.", usual=(None, 6, 7)
    )


def _value(about: str, usual: int) -> Any:
    return number(0, 0, MOST_POINTS, about, usual=(0, usual))


@dataclass(frozen=True, kw_only=True)
class ValueCards(Topic):
    TITLE = "Value cards"
    FORMATS = ("points",)
    SUBJECTS = DEALS
    USUAL_FROM_HAND_SIZE = _LARGE_HAND

    marriage_value: int = _value("What the first marriage collects from each player still in.", 100)
    marriage_value_extra: int = _value("The same for each further marriage.", 200)
    card_value: int = _value("The same for the first value card of each kind outside those.", 10)
    card_value_extra: int = _value("The same for each further copy.", 20)
    max_total_loss: int | None = number_or_none(
        None,
        1,
        10 * MOST_POINTS,
        "The most that a player loses in a deal, value cards included; null: no limit.",
        usual=(None, 200, 240),
    )
