"""Settings of Pool, of Deals, and of any game that is called off."""

from dataclasses import dataclass

from solver.rules.setting import (
    DEALS,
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
    """Going out of a Pool game, rejoining it and splitting its prize."""

    TITLE = "Pool"
    FORMATS = ("pool",)
    SUBJECTS = MATCHES

    pool_limit: int | None = number_or_none(
        None,
        2,
        _MOST_SCORED,
        "The score at which a player is out",
        if_null="none",
        note="Pool needs one.",
    )
    rejoin_below: int | None = number_or_none(
        None,
        1,
        _MOST_SCORED,
        "The score that all who are still in must be below for a rejoin",
        if_null="no rejoining",
    )
    split_min_score: int | None = number_or_none(
        None,
        0,
        _MOST_SCORED,
        "The score that all must have reached for a split",
        if_null="no split",
    )
    split_max_drop_gap: int = number(
        2, 0, _MOST_SCORED, "The most by which drops left may differ in a split"
    )
    split_drop_value: str = choice(
        ("net", "gross"),
        "Each extra drop in a split is paid a fee less its rake, or a whole fee",
    )
    split_needs_elimination: bool = flag(False, "Three may split only if more than three began")
    split_keeps_one_fee: bool = flag(
        False, "A split needs a whole entry fee left to share after the drops are paid"
    )
    auto_split: bool = flag(False, "The last two or three share equally once none has a drop left")
    auto_split_score: int | None = number_or_none(
        None,
        0,
        _MOST_SCORED,
        "The score that all must have reached for the automatic split",
        if_null="when no drop is left",
        note="It needs auto_split.",
        needs="auto_split",
        usual=(None, 80, 175),
    )


@dataclass(frozen=True, kw_only=True)
class CallingOff(Topic):
    """What is paid when a match is abandoned."""

    TITLE = "A game called off"
    SUBJECTS = MATCHES

    void_settlement: str = choice(
        ("refund", "share"),
        "What a game that is called off pays: every fee back, or shares for those still in",
        formats=("pool", "deals"),  # With two players, as in gin, both ways pay the same.
    )


@dataclass(frozen=True, kw_only=True)
class DealsSettings(Topic):
    """How many deals are played, and who then wins."""

    TITLE = "Deals"
    FORMATS = ("deals",)
    SUBJECTS = MATCHES

    deals: int | None = number_or_none(
        None,
        1,
        6,
        "How many deals are played",
        if_null="2, 3, 5, 5, 6 for 2 to 6 players",
        usual=(None, 1, 2, 3, 4, 6),
    )
    drops_in_short_deals: bool = flag(
        False,
        "Drops are allowed with two players, or with two deals or one",
        subjects=DEALS,
    )
    deals_winner: str = choice(
        ("most_chips", "lowest_points"), "Who wins, by chips or by each player's own points"
    )
    deals_tie: str = choice(
        ("tie_breaker", "share"), "Those tied play one more deal, or share the prize"
    )
    last_deal_doubled: bool = flag(False, "The last regular deal's points count twice")
