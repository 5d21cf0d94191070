"""The settings that judge a hand: the cards, melds, shows, points and value cards."""

from dataclasses import dataclass
from typing import Any

from solver.rules.setting import (
    BASIC,
    DEALS,
    EVERY_GAME,
    INDIAN,
    MOST_POINTS,
    RECORDS,
    Topic,
    choice,
    flag,
    number,
    number_or_none,
)


@dataclass(frozen=True, kw_only=True)
class TheGame(Topic):
    """Which game is played, and by how many."""

    TITLE = "The game"
    GAMES = EVERY_GAME

    format: str = choice(
        ("points", "pool", "deals", "gin"),
        "How deals add up to money",
        note="gin is also the game of that name.",
        usual=(),
    )
    melds_on_table: bool = flag(
        False, "Basic rummy: players meld and lay off as they go, and nobody shows", usual=()
    )
    max_players: int = number(6, 2, 6, "Seats at the table", games=INDIAN, subjects=DEALS)
    hand_size: int = number(13, 3, 21, "Cards dealt to each player")


@dataclass(frozen=True, kw_only=True)
class TheCards(Topic):
    """The shoe, the jokers and what an ace is worth."""

    TITLE = "The cards"

    decks: int = number(2, 1, 3, "Decks in the shoe")
    printed_jokers_per_deck: int = number(2, 0, 2, "The most printed jokers in a deck")
    wild_ranks: int = number(1, 0, 2, "Cards cut to make a rank wild")
    neighbour_jokers: bool = flag(
        False, "The two cards beside the cut card in its suit are jokers too", usual=()
    )
    second_joker_after_turns: int = number(
        3,
        1,
        20,
        "Turns that every player still in must have had for the second joker to open",
        note="It needs wild_ranks to be 2.",
        subjects=RECORDS,
    )
    ace_points: int = number(10, 1, 25, "What an ace is worth", usual=(1, 10, 11), games=EVERY_GAME)


OF_THE_SHOE = ("printed_jokers_per_deck", "decks")
OF_THE_CUT = ("wild_ranks", "neighbour_jokers")  # They say which cards are jokers.


@dataclass(frozen=True, kw_only=True)
class Melds(Topic):
    """What counts as a sequence or a set."""

    TITLE = "Melds"

    ace: str = choice(
        ("high_or_low", "low"), "Whether Q-K-A is a sequence as well as A-2-3", games=EVERY_GAME
    )
    wild_as_natural: bool = flag(
        True, "A wild card in its own place keeps a sequence pure", needs="wild_ranks"
    )
    tunnela_is_pure: bool = flag(
        False, "Three identical cards count as a pure sequence", note="It takes three decks."
    )
    joker_tunnela: bool = flag(
        False,
        "Three printed jokers are a tunnela",
        note="It needs tunnela_is_pure or show_tunnelas.",
        usual_from_hand_size=14,
    )
    joker_only_sequence: bool = flag(True, "A group of nothing but jokers is an impure sequence")
    joker_only_set: bool = flag(True, "A group of nothing but jokers may be a set")
    max_set_size: int = number(
        4, 4, 13, "The most cards in a set, jokers included", usual=(4, 5, 6, 13)
    )
    max_jokers_per_sequence: int | None = number_or_none(
        None,
        0,
        13,
        "The most cards in one sequence that stand for another",
        if_null="any number",
        usual=(None, 1, 2),
    )
    max_table_melds: int = number(
        6, 1, 17, "The most melds on the table", note="Only in basic rummy.", games=BASIC
    )


@dataclass(frozen=True, kw_only=True)
class Shows(Topic):
    """What a winning hand needs."""

    TITLE = "A show"

    min_sequences: int = number(2, 0, 4, "Sequences that a show needs", usual=(1, 2))
    min_pure_sequences: int = number(
        1, 0, 3, "Pure sequences that a show needs", note="They count toward min_sequences."
    )
    sequence_of_four: bool = flag(False, "A show needs a sequence of four cards or more")
    loose_jokers: bool = flag(False, "A show may leave jokers outside its melds")
    auto_arrange: bool = flag(
        False, "Hands are judged on their best arrangement, not as grouped", matters_when_off=True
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
