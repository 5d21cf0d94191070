"""Ten-card hands beside RLCard and OpenSpiel, whose scores must agree with ours."""

from collections.abc import Iterator
from random import Random

import pyspiel
from rlcard.games.gin_rummy.utils import melding, utils

from benchmarks import hands
from benchmarks.unit import Figure, in_units
from solver import VARIANTS, judge_basic, parse_cards, set_table
from solver.search.basic import best_play

_HANDS = 5_000


def peers(rng: Random) -> Iterator[Figure]:
    table, spiel = set_table(VARIANTS["basic"], None), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    for name, make in (("dealt", hands.basic_dealt), ("near", hands.basic_near)):
        dealt = [[card.replace("10", "T") for card in make(rng)] for _ in range(_HANDS)]
        for_us = [parse_cards(hand) for hand in dealt]
        for_rlcard = [[utils.card_from_text(card) for card in hand] for hand in dealt]
        for_spiel = [[spiel.card_int(card[0] + card[1].lower()) for card in hand] for hand in dealt]

        ours = in_units(lambda cards: best_play(cards, table), for_us)
        rlcard = in_units(melding.get_best_meld_clusters, for_rlcard)
        open_spiel = in_units(spiel.min_deadwood, for_spiel)
        measured = f"{ours:.2f} E; RLCard {rlcard:.2f} E; OpenSpiel {open_spiel:.2f} E"
        yield Figure(f"basic, {name}", measured, "faster than RLCard", ours < rlcard)

        agreed = sum(
            judge_basic(cards, table, may_discard=False).score
            == utils.get_deadwood_count(theirs, [*melding.get_best_meld_clusters(theirs), []][0])
            == spiel.min_deadwood(numbers)
            for cards, theirs, numbers in zip(for_us, for_rlcard, for_spiel, strict=True)
        )
        yield Figure(
            f"basic, {name}: both agree with our score",
            f"{agreed} of {_HANDS}",
            "all",
            agreed == _HANDS,
        )
