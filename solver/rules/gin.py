"""Settings of gin rummy."""

from dataclasses import dataclass

from solver.rules.setting import (
    DEALS,
    GIN,
    HANDS,
    MATCHES,
    MOST_POINTS,
    RECORDS,
    Topic,
    choice,
    flag,
    number,
    number_or_none,
)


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
