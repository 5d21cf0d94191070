"""Everything in which two games of rummy differ, as one frozen value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any

from solver.refusal import Fault, refuse_all, unknown_name
from solver.settings import Setting, choice, flag, number, number_or_none

_MOST = 1000  # Points. Far above any real cap or penalty.


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The settings in force. The defaults are Points rummy. Senseless settings are refused."""

    # The game
    format: str = choice(("points", "pool", "deals"), "How deals add up to money.")
    melds_on_table: bool = flag(
        False, "Basic rummy: players meld and lay off as they go, and nobody shows."
    )
    max_players: int = number(6, 2, 6, "Seats at the table.")
    hand_size: int = number(13, 3, 13, "Cards dealt to each player.")

    # The cards
    decks: int = number(2, 1, 3, "Decks in the shoe.")
    printed_jokers_per_deck: int = number(2, 0, 2, "The most printed jokers in a deck.")
    wild_ranks: int = number(1, 0, 2, "Cards cut to make a rank wild.")
    second_joker_after_turns: int = number(
        3, 1, 20, "Turns that every player still in must have had for the second joker to open."
    )
    ace_points: int = number(10, 1, 25, "What an ace is worth.")

    # Melds
    ace: str = choice(("high_or_low", "low"), "Whether Q-K-A is a sequence as well as A-2-3.")
    wild_as_natural: bool = flag(True, "A wild card in its own place keeps a sequence pure.")
    tunnela_is_pure: bool = flag(False, "Three identical cards count as a pure sequence.")
    joker_only_sequence: bool = flag(True, "A group of nothing but jokers is an impure sequence.")
    max_set_size: int = number(4, 4, 13, "The most cards in a set, jokers included.")
    max_table_melds: int = number(6, 1, 17, "Basic rummy: the most piles on the table.")

    # A show
    min_sequences: int = number(2, 0, 3, "Sequences that a show needs.")
    min_pure_sequences: int = number(1, 0, 3, "How many of those must be pure.")
    loose_jokers: bool = flag(False, "A show may leave jokers outside its melds.")
    auto_arrange: bool = flag(False, "Hands are judged on their best arrangement, not as grouped.")

    # Points
    max_score: int | None = number_or_none(80, 1, _MOST, "The cap on a hand's score; null: none.")
    no_pure_sequence: str = choice(
        ("full_count", "card_total"),
        "What a hand with no pure sequence scores: the cap, or its cards.",
    )
    loss_protection: bool = flag(
        True, "Pure sequences are exempt even in a hand without enough sequences."
    )
    wrong_show: int = number(80, 0, _MOST, "What an invalid show costs.")
    min_loss: int = number(2, 0, _MOST, "The least that a losing hand pays.")
    deal_show: bool = flag(False, "A loser who never had a turn pays half.")

    # Drops
    drops_allowed: bool = flag(True, "Players may drop.")
    drops_out_of_turn: bool = flag(True, "Players may drop while it is another's turn.")
    first_drop: int = number(10, 0, _MOST, "What a drop costs before the first draw or turn.")
    middle_drop: int = number(30, 0, _MOST, "What any later drop costs.")
    missed_turn_limit: int = number(3, 1, 20, "Turns missed in a row that put a player out.")

    # Pool and Deals
    pool_limit: int | None = number_or_none(
        None, 2, 10 * _MOST, "Pool: out on reaching this score."
    )
    rejoin_below: int | None = number_or_none(
        None,
        1,
        10 * _MOST,
        "Pool: a rejoin needs every score still in to be below this; null: never.",
    )
    split_min_score: int | None = number_or_none(
        None, 0, 10 * _MOST, "Pool: a split needs every score to be at least this; null: never."
    )
    split_max_drop_gap: int = number(
        2, 0, 10 * _MOST, "Pool: the most by which drops left may differ in a split."
    )
    auto_split: bool = flag(
        False, "Pool: the last two or three share equally once none has a drop left."
    )
    deals: int | None = number_or_none(
        None, 2, 6, "Deals: how many are played; null: 2, 3, 5, 5, 6 for 2 to 6 players."
    )

    def __post_init__(self) -> None:
        refuse_all(_bad_values(self.settings()))
        refuse_all(
            Fault("contradictory_settings", detail, (name,))
            for name, detail in _contradictions(self)
        )

    def settings(self) -> dict[str, Any]:
        """Every setting, by name."""
        return {name: getattr(self, name) for name in SETTINGS}

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """These rules with some settings overridden."""
        # Checked before the cache, to which 1 and True are the same key.
        refuse_all(islice(_bad_values(settings), len(SETTINGS)))
        return _changed(self, tuple(settings.items()))

    @cached_property
    def digest(self) -> str:
        """Names these settings. Defaults are left out, so that a new setting changes nothing."""
        unusual = sorted(self.settings().items() - _DEFAULTS.items())
        text = ";".join(f"{name}={value}" for name, value in unusual)
        return sha256(text.encode()).hexdigest()[:16]


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
_DEFAULTS = {each.name: each.default for each in fields(Rules)}

_BASIC_NEEDS = {
    "format": "points",
    "max_players": 2,
    "decks": 1,
    "printed_jokers_per_deck": 0,
    "wild_ranks": 0,
    "min_sequences": 0,
    "drops_allowed": False,
    "deal_show": False,
}


@lru_cache(maxsize=512)
def _changed(rules: Rules, settings: tuple[tuple[str, Any], ...]) -> Rules:
    return replace(rules, **dict(settings))


def _bad_values(settings: Mapping[str, object]) -> Iterator[Fault]:
    for name, value in settings.items():
        if name not in SETTINGS:
            yield Fault("unknown_setting", unknown_name("setting", name, SETTINGS), (name,))
        elif fault := SETTINGS[name].fault(name, value):
            yield fault


def _contradictions(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each setting that means nothing beside the others, and why."""
    sequences, pure = rules.min_sequences, rules.min_pure_sequences
    if pure > sequences:
        yield (
            "min_pure_sequences",
            f"min_pure_sequences ({pure}) is above min_sequences ({sequences}).",
        )
    if 3 * sequences > rules.hand_size:
        yield (
            "min_sequences",
            (
                f"A hand_size of {rules.hand_size} cannot hold min_sequences {sequences}, "
                "so nobody could ever show."
            ),
        )
    if rules.max_score is None:
        yield from _needing_a_cap(rules)
    elif rules.min_loss > rules.max_score:
        yield "min_loss", f"min_loss ({rules.min_loss}) is above max_score ({rules.max_score})."
    if rules.format == "pool":
        yield from _pool_contradictions(rules)
    if rules.melds_on_table:
        for name, needed in _BASIC_NEEDS.items():
            if getattr(rules, name) != needed:
                yield (
                    name,
                    f"Basic rummy (melds_on_table) needs {name} to be {str(needed).lower()}.",
                )


def _needing_a_cap(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.min_sequences and rules.no_pure_sequence == "full_count":
        yield "max_score", "A full_count is max_score: set one, or no_pure_sequence to card_total."
    if rules.format == "deals":
        yield "max_score", "Deals needs a max_score, which sets the starting chips."
    if not rules.drops_allowed and not rules.melds_on_table:
        yield "max_score", "Without drops, leaving costs max_score, so it cannot be null."


def _pool_contradictions(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.first_drop == 0:
        yield "first_drop", "Pool counts the drops left in first drops, so first_drop cannot be 0."
    if rules.pool_limit is None:
        yield "pool_limit", "Pool needs a pool_limit."
        return
    for name in ("rejoin_below", "split_min_score"):
        if (score := getattr(rules, name)) is not None and score >= rules.pool_limit:
            yield name, f"{name} ({score}) must be below pool_limit ({rules.pool_limit}), or null."
