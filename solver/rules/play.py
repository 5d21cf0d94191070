"""Settings of turns and drops."""

from dataclasses import dataclass

from solver.rules.setting import DEALS, EVERY_GAME, MOST_POINTS, RECORDS, Topic, flag, number


@dataclass(frozen=True, kw_only=True)
class Drops(Topic):
    TITLE = "Drops"
    SUBJECTS = DEALS

    drops_allowed: bool = flag(True, "Players may drop.", usual=())
    drops_out_of_turn: bool = flag(
        True, "Players may drop while it is another's turn.", subjects=RECORDS
    )
    first_drop: int = number(
        10,
        0,
        MOST_POINTS,
        "What a drop costs before the first draw or turn.",
        usual=(10, 15, 20, 25),
    )
    middle_drop: int = number(30, 0, MOST_POINTS, "What any later drop costs.", usual=(30, 40, 50))
    missed_turn_limit: int = number(
        3,
        1,
        20,
        "Turns missed in a row that put a player out.",
        usual=(2, 3),
        games=EVERY_GAME,
        subjects=RECORDS,
    )
