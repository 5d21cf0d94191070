"""The built-in variants: a table of settings, with no code of their own."""

from collections.abc import Mapping
from types import MappingProxyType

from solver.rules.rules import Rules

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
        "basic": Rules(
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
        ),
        "ten_card": Rules(hand_size=10, min_sequences=1, max_score=60, wrong_show=60),
        "pool_61": Rules(
            format="pool",
            pool_limit=61,
            rejoin_below=45,
            first_drop=15,
            max_score=60,
            wrong_show=60,
        ),
    }
)
