"""The settings of play: drops, turns, Pool, Deals and gin."""

from dataclasses import dataclass
from typing import Any

from solver.rules.setting import (
    DEALS,
    EVERY_GAME,
    GIN,
    HANDS,
    INDIAN,
    MATCHES,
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
    rejoin_at_once: bool = flag(
        False, "A player may rejoin only before the next deal", needs="rejoin_below"
    )
    rejoin_score_extra: int = number(
        1,
        0,
        MOST_POINTS,
        "What a rejoin adds to the highest score",
        usual=(0, 1),
        needs="rejoin_below",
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


@dataclass(frozen=True, kw_only=True)
class GinSettings(Topic):
    """Knocking, bonuses and the end of a gin match."""

    TITLE = "Gin"
    GAMES = GIN
    SUBJECTS = DEALS

    knock_limit: int = number(
        10,
        0,
        100,
        "The most deadwood with which a player may knock",
        note="0 is straight gin.",
        usual=(0, 5, 10),
        subjects=HANDS,
    )
    oklahoma: bool = flag(
        False,
        "The first upcard's value is the knock limit, if that is lower",
        subjects=HANDS,
    )
    oklahoma_ace: str = choice(
        ("gin_only", "one"),
        "What an ace as the first upcard allows: only gin, or a knock on 1",
        needs="oklahoma",
        subjects=HANDS,
    )
    spade_doubles: bool = flag(False, "A spade as the first upcard doubles the hand")
    undercut_on_tie: bool = flag(True, "A defender whose deadwood equals the knocker's undercuts")
    undercut_bonus: int = number(
        25, 0, MOST_POINTS, "The bonus for an undercut", usual=(10, 20, 25)
    )
    gin_bonus: int = number(25, 0, MOST_POINTS, "The bonus for gin", usual=(20, 25))
    big_gin_bonus: int | None = number_or_none(
        None,
        0,
        MOST_POINTS,
        "The bonus for big gin, which melds every card with no discard",
        if_null="no big gin",
        note="It takes the place of gin_bonus.",
        usual=(None, 31, 50),
        subjects=HANDS,
    )
    gin_opening: str = choice(
        ("offer_upcard", "upcard_stays", "free_draw", "eleventh_card"),
        "How play begins: whether the first upcard is offered, and what may be drawn first",
        note="The first upcard is offered to each player; or the same, and it may still be taken "
        "after two passes; or the first draw is from either pile; or the first player is dealt "
        "one more card and discards.",
        usual=("offer_upcard", "upcard_stays", "free_draw"),  # The last deals other cards.
        subjects=RECORDS,
    )
    wall_cards: int = number(
        2, 0, 20, "Cards left in the stock at the wall", usual=(0, 1, 2), subjects=RECORDS
    )
    last_discard_knock: bool = flag(
        False, "The discard that reaches the wall may still be taken, to knock", subjects=RECORDS
    )
    target_score: int = number(
        100,
        1,
        10 * MOST_POINTS,
        "Hand points that end a match",
        usual=(100, 150, 250),
        subjects=MATCHES,
    )
    game_bonus: int = number(
        100,
        0,
        MOST_POINTS,
        "The bonus for reaching the target score",
        usual=(100,),
        subjects=MATCHES,
    )
    box_bonus: int = number(
        25, 0, MOST_POINTS, "The bonus for each hand won", usual=(20, 25), subjects=MATCHES
    )
    shutout: str = choice(
        ("doubles_points", "doubles_bonus", "none", "doubles_points_and_bonus", "doubles_total"),
        "What counts twice if the loser won no hand",
        note="That is the winner's hand points, the game bonus, nothing, both, or both and the "
        "box bonuses.",
        subjects=MATCHES,
    )
