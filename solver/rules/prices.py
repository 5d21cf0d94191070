"""Settings of what a loser pays."""

from dataclasses import dataclass

from solver.rules.setting import (
    BASIC,
    DEALS,
    EVERY_GAME,
    INDIAN,
    MOST_POINTS,
    Topic,
    choice,
    flag,
    number,
    number_or_none,
)


@dataclass(frozen=True, kw_only=True)
class Prices(Topic):
    """What a loser pays."""

    TITLE = "Points"

    max_score: int | None = number_or_none(
        80,
        1,
        MOST_POINTS,
        "The cap on a hand's score",
        if_null="none",
        usual=(40, 80),
        games=INDIAN + BASIC,
    )
    no_pure_sequence: str = choice(
        ("full_count", "card_total"),
        "What a hand with no pure sequence scores: the cap, or its cards",
    )
    loss_protection: bool = flag(
        True, "Pure sequences are exempt even in a hand without enough sequences"
    )
    full_count_without_sequences: bool = flag(
        False, "A hand without enough sequences scores the cap, even with a pure one"
    )
    wrong_show: int = number(
        80,
        0,
        MOST_POINTS,
        "What an invalid show costs",
        usual=(40, 80),
        games=INDIAN + BASIC,
        role="declarer",
    )
    min_loss: int = number(
        2,
        0,
        MOST_POINTS,
        "The least that a losing hand pays",
        usual=(0, 2),
        games=INDIAN + BASIC,
        role="loser",
    )
    deal_show: bool = flag(False, "A loser who never had a turn pays half", role="loser")
    deal_show_cap: int | None = number_or_none(
        None,
        0,
        MOST_POINTS,
        "The most that a loser who never had a turn pays",
        if_null="half the hand",
        note="It needs deal_show.",
        needs="deal_show",
        role="loser",
        usual=(None, 40),
    )
    unsubmitted_hand: str = choice(
        ("best", "full_count"),
        "What a loser who submits no groups pays: the hand at its best, or the cap",
        role="loser",
    )
    wrong_show_ends_deal: bool = flag(
        False,
        "A wrong show ends the deal, with no winner",
        formats=("pool",),
        subjects=DEALS,
    )
    rake_rounding: str = choice(
        ("down", "half_up"),
        "How the rake is rounded",
        games=EVERY_GAME,
        subjects=DEALS,
        needs="money",
    )
