"""Settings of Pool, of Deals, and of any game that is called off."""

from dataclasses import dataclass

from solver.rules.setting import (
    DEALS,
    EVERY_GAME,
    MATCHES,
    MOST_POINTS,
    Topic,
    choice,
    flag,
    number,
    number_or_none,
)

_MOST_SCORED = 10 * MOST_POINTS


@dataclass(frozen=True, kw_only=True)
class PoolSettings(Topic):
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
    split_drop_value: str = choice(
        ("net", "gross"),
        "Pool: each extra drop in a split is paid a fee less its rake, or a whole fee.",
    )
    split_needs_elimination: bool = flag(
        False, "Pool: three may split only if more than three began."
    )
    split_keeps_one_fee: bool = flag(
        False, "Pool: a split needs a whole entry fee left to share after the drops are paid."
    )
    auto_split: bool = flag(
        False, "Pool: the last two or three share equally once none has a drop left."
    )
    auto_split_score: int | None = number_or_none(
        None,
        0,
        _MOST_SCORED,
        "Pool: auto_split comes once every score is at least this; null: when no drop is left.",
        usual=(None, 80, 175),
    )


@dataclass(frozen=True, kw_only=True)
class CallingOff(Topic):
    TITLE = "A game called off"
    GAMES = EVERY_GAME
    SUBJECTS = MATCHES

    void_settlement: str = choice(
        ("refund", "share"),
        "What a game that is called off pays: every fee back, or shares for those still in.",
        formats=("pool", "deals", "gin"),
    )


@dataclass(frozen=True, kw_only=True)
class DealsSettings(Topic):
    TITLE = "Deals"
    FORMATS = ("deals",)
    SUBJECTS = MATCHES

    deals: int | None = number_or_none(
        None,
        1,
        6,
        "Deals: how many are played; null: 2, 3, 5, 5, 6 for 2 to 6 players.",
        usual=(None, 1, 2, 3, 4, 6),
    )
    drops_in_short_deals: bool = flag(
        False,
        "Deals: drops are allowed with two players, or with two deals or one.",
        subjects=DEALS,
    )
    deals_winner: str = choice(
        ("most_chips", "lowest_points"), "Deals: who wins, by chips or by each player's own points."
    )
    deals_tie: str = choice(
        ("tie_breaker", "share"), "Deals: those tied play one more deal, or share the prize."
    )
    last_deal_doubled: bool = flag(False, "Deals: the last regular deal's points count twice.")
