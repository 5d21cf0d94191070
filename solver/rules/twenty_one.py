"""Settings of special shows and value cards. They come from 21-card rummy, and suit any hand."""

from dataclasses import dataclass
from typing import Any

from solver.rules.setting import DEALS, MOST_POINTS, Topic, number, number_or_none

_LARGE_HAND = 14


@dataclass(frozen=True, kw_only=True)
class SpecialShows(Topic):
    """Ways to win, or to score nothing, without melds."""

    TITLE = "Special shows"
    USUAL_FROM_HAND_SIZE = _LARGE_HAND

    show_tunnelas: int | None = number_or_none(
        None, 1, 7, "Tunnelas that win, whatever the other cards", if_null="never", usual=(None, 3)
    )
    show_dublees: int | None = number_or_none(
        None, 1, 10, "Dublees that win, whatever the other cards", if_null="never", usual=(None, 8)
    )
    show_jokers: int | None = number_or_none(
        None,
        1,
        21,
        "Jokers in one group that win, whatever the other cards",
        if_null="never",
        usual=(None, 8),
    )
    show_marriages: int | None = number_or_none(
        None,
        1,
        3,
        "Marriages that win, whatever the other cards",
        if_null="never",
        usual=(None, 2),
        needs="neighbour_jokers",
    )
    dublees_to_escape: int | None = number_or_none(
        None, 1, 10, "Dublees that make a hand score 0", if_null="never", usual=(None, 6, 7)
    )


def _value(about: str, usual: int) -> Any:
    return number(0, 0, MOST_POINTS, about, usual=(0, usual), needs="neighbour_jokers")


@dataclass(frozen=True, kw_only=True)
class ValueCards(Topic):
    """What the cards beside the cut collect from the other players."""

    TITLE = "Value cards"
    FORMATS = ("points",)
    SUBJECTS = DEALS
    USUAL_FROM_HAND_SIZE = _LARGE_HAND

    marriage_value: int = _value("What the first marriage collects from each player still in", 100)
    marriage_value_extra: int = _value(
        "What each further marriage collects from each player still in", 200
    )
    card_value: int = _value(
        "What the first value card of each kind collects, outside a marriage", 10
    )
    card_value_extra: int = _value("What each further copy of a value card collects", 20)
    max_total_loss: int | None = number_or_none(
        None,
        1,
        10 * MOST_POINTS,
        "The most that a player loses in a deal, value cards included",
        if_null="no limit",
        usual=(None, 200, 240),
    )
