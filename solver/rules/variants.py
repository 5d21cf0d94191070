"""The built-in variants: a table of settings, with no code of their own."""

from collections.abc import Mapping
from types import MappingProxyType

from solver.rules.rules import Rules

_BASIC = Rules(
    melds_on_table=True,
    max_players=2,
    hand_size=10,
    decks=1,
    printed_jokers_per_deck=0,
    wild_ranks=0,
    ace="low",
    ace_points=1,
    min_sequences=0,
    min_pure_sequences=0,
    max_score=None,
    no_pure_sequence="card_total",
    wrong_show=0,
    min_loss=0,
    drops_allowed=False,
    drops_out_of_turn=False,
    first_drop=0,
    middle_drop=0,
)
_GIN = _BASIC.changed({"melds_on_table": False, "format": "gin", "discard_taken_card": False})

VARIANTS: Mapping[str, Rules] = MappingProxyType(
    {
        "points": Rules(),
        "pool_51": Rules(format="pool", pool_limit=51, rejoin_below=35),
        "pool_101": Rules(
            format="pool",
            pool_limit=101,
            rejoin_below=79,
            split_min_score=71,
            first_drop=20,
            middle_drop=40,
        ),
        "pool_201": Rules(
            format="pool",
            pool_limit=201,
            rejoin_below=174,
            split_min_score=151,
            first_drop=25,
            middle_drop=50,
        ),
        "deals": Rules(format="deals", first_drop=20, middle_drop=40),
        "two_joker": Rules(wild_ranks=2, drops_out_of_turn=False),
        "seven_card": Rules(
            hand_size=7, min_sequences=1, max_score=40, wrong_show=40, middle_drop=40
        ),
        "basic": _BASIC,
        "ten_card": Rules(hand_size=10, min_sequences=1, max_score=60, wrong_show=60),
        "pool_61": Rules(
            format="pool",
            pool_limit=61,
            rejoin_below=45,
            first_drop=15,
            max_score=60,
            wrong_show=60,
        ),
        "twenty_one": Rules(
            hand_size=21,
            decks=3,
            printed_jokers_per_deck=1,
            neighbour_jokers=True,
            tunnela_is_pure=True,
            joker_tunnela=True,
            min_sequences=3,
            min_pure_sequences=3,
            max_score=120,
            no_pure_sequence="card_total",
            wrong_show=120,
            first_drop=30,
            middle_drop=70,
            show_tunnelas=3,
            show_dublees=8,
            show_jokers=8,
            dublees_to_escape=6,
            marriage_value=100,
            marriage_value_extra=200,
            card_value=10,
            card_value_extra=20,
            max_total_loss=200,
        ),
        "gin": _GIN,
        "oklahoma_gin": _GIN.changed(
            {"oklahoma": True, "spade_doubles": True, "target_score": 150}
        ),
    }
)
