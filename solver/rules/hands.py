"""Settings of melds and shows."""

from dataclasses import dataclass

from solver.rules.setting import BASIC, EVERY_GAME, Topic, choice, flag, number, number_or_none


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
