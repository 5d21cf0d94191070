"""Settings of Pool and Deals."""

from dataclasses import dataclass

from solver.rules.setting import MATCHES, MOST_POINTS, Topic, flag, number, number_or_none

_MOST_SCORED = 10 * MOST_POINTS


@dataclass(frozen=True, kw_only=True)
class Pool(Topic):
    TITLE = "Pool"
    FORMATS = ("pool",)
    SUBJECTS = MATCHES

    pool_limit: int | None = number_or_none(
        None, 2, _MOST_SCORED, "Pool: out on reaching this score."
    )
    rejoin_below: int | None = number_or_none(
        None,
        1,
        _MOST_SCORED,
        "Pool: a rejoin needs every score still in to be below this; null: never.",
    )
    split_min_score: int | None = number_or_none(
        None, 0, _MOST_SCORED, "Pool: a split needs every score to be at least this; null: never."
    )
    split_max_drop_gap: int = number(
        2, 0, _MOST_SCORED, "Pool: the most by which drops left may differ in a split."
    )
    auto_split: bool = flag(
        False, "Pool: the last two or three share equally once none has a drop left."
    )


@dataclass(frozen=True, kw_only=True)
class Deals(Topic):
    TITLE = "Deals"
    FORMATS = ("deals",)
    SUBJECTS = MATCHES

    deals: int | None = number_or_none(
        None, 2, 6, "Deals: how many are played; null: 2, 3, 5, 5, 6 for 2 to 6 players."
    )
