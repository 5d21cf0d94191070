"""Settings of turns and drops."""

from dataclasses import dataclass
from typing import Any

from solver.rules.setting import (
    DEALS,
    EVERY_GAME,
    GIN,
    INDIAN,
    MOST_POINTS,
    RECORDS,
    Topic,
    choice,
    flag,
    number,
    number_or_none,
)


def _penalty(about: str, *usual: int, if_null: str) -> Any:
    return number_or_none(None, 0, MOST_POINTS, about, usual=(None, *usual), if_null=if_null)


@dataclass(frozen=True, kw_only=True)
class Drops(Topic):
    """When a player may quit a deal, and what that costs."""

    TITLE = "Drops and leaving"
    SUBJECTS = DEALS

    drops_allowed: bool = flag(True, "Players may drop", usual=())
    drops_out_of_turn: bool = flag(
        True, "Players may drop while it is another's turn", subjects=RECORDS
    )
    drop_after_draw: bool = flag(
        True, "A player who has drawn, and not yet discarded, may drop", subjects=RECORDS
    )
    first_drop: int = number(
        10,
        0,
        MOST_POINTS,
        "What a drop costs before the first draw or turn",
        usual=(10, 15, 20, 25),
    )
    middle_drop: int = number(30, 0, MOST_POINTS, "What any later drop costs", usual=(30, 40, 50))
    leave_penalty: int | None = _penalty(
        "What leaving the table costs", 40, 80, if_null="a middle drop"
    )
    leave_first_turn_penalty: int | None = _penalty(
        "What leaving costs before the first draw or turn", 20, 40, 80, if_null="a first drop"
    )
    missed_turns_penalty: int | None = _penalty(
        "What going out on missed turns costs", 40, 80, if_null="a middle drop"
    )
    missed_from_start_penalty: int | None = _penalty(
        "What going out on missed turns costs a player who never drew",
        10,
        20,
        25,
        if_null="no different",
    )
    missed_turn_limit: int = number(
        3,
        1,
        20,
        "Turns missed in a row that put a player out",
        usual=(2, 3),
        games=EVERY_GAME,
        subjects=RECORDS,
    )


@dataclass(frozen=True, kw_only=True)
class Turns(Topic):
    """What a player may do in a turn."""

    TITLE = "Turns"
    SUBJECTS = RECORDS

    take_discarded_joker: str = choice(
        ("always", "opening_card", "never"),
        "When a joker may be drawn from the waste",
        note="opening_card means only on the deal's first draw.",
    )
    discard_taken_card: bool = flag(
        True,
        "The card just taken from the waste may be discarded or laid aside in that turn",
        games=INDIAN + GIN,
    )
    timeout_after_draw_is_miss: bool = flag(
        True, "A turn that times out after its draw counts as missed", games=EVERY_GAME
    )
    reshuffle_dropped_hands: bool = flag(
        False, "The hands of players who are out go into the next new stock", subjects=DEALS
    )
    toss_ties: str = choice(
        ("any", "by_suit"),
        "Who starts after a tied toss: any of those tied, or by spades, hearts, diamonds, clubs",
        games=EVERY_GAME,
    )
