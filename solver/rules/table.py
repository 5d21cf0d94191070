"""Settings of the game and its cards."""

from dataclasses import dataclass

from solver.rules.setting import DEALS, EVERY_GAME, INDIAN, RECORDS, Topic, choice, flag, number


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
