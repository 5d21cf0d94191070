"""Legal deals from the random player, whole and with one thing corrupted."""

import copy
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from solver import VARIANTS
from tests.support.client import DEAL, REPLAY, without
from tests.support.hands import DECK
from tests.support.player import play


@cache
def deals(variant):
    return [play(variant, seed) for seed in range(40)]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_legal_deal_replays_as_legal_and_settles_as_the_deal_route_does(api, variant):
    for deal in deals(variant):
        replayed = api.http.post(REPLAY, json=deal.record).json
        assert replayed["violation"] is None
        may_submit = any(move["move"] == "submit" for move in replayed["state"]["legal_moves"])
        settled = without(api.answer(DEAL, deal.settle), "ruleset", "engine")
        assert replayed["settlement"] == settled | {"final": not may_submit}
        assert replayed["warnings"] == []
        if (rake := replayed["settlement"]["rake"]) is not None:
            amounts = [line["amount"] for line in replayed["settlement"]["players"]]
            assert sum(map(Fraction, [rake, *amounts])) == 0
        for player, hand in {turn["player"]: turn["hand"] for turn in replayed["turns"]}.items():
            assert hand == deal.hands[player]
    assert api.answer(REPLAY, deal.record)["legal"]


@pytest.mark.slow
def test_the_player_makes_every_move_and_meets_every_outcome():
    played = [deal for variant in VARIANTS for deal in deals(variant)]
    assert len({move["move"] for deal in played for move in deal.record["moves"]}) == 12
    assert len({seat["outcome"] for deal in played for seat in deal.settle["players"]}) == 9


def _not_among(cards):
    return next(card for card in DECK if card not in cards)


def _swap_in_groups(move, held, _):
    next(group for group in move["groups"] if group)[0] = _not_among(held)
    return [move]


def _by_another(move, _, record):
    return [move | {"player": next(who for who in record["players"] if who != move["player"])}]


# The move to corrupt, what takes its place, how far after it the fault lies, and the codes.
CORRUPTIONS = {
    "a discard by another player": ("discard", _by_another, 0, {"out_of_turn", "player_out"}),
    "two draws": ("draw", lambda move, *_: [move, move], 1, {"already_drawn"}),
    "no draw": (
        "draw",
        lambda move, held, _: [{"player": move["player"], "move": "discard", "card": held[0]}],
        0,
        {"must_draw_first"},
    ),
    "two discards": ("discard", lambda move, *_: [move, move], 1, {"out_of_turn", "deal_over"}),
    "a discard not held": (
        "discard",
        lambda move, held, _: [move | {"card": _not_among(held)}],
        0,
        {"card_not_held"},
    ),
    "a miss with no discard": (
        "discard",
        lambda move, *_: [{"player": move["player"], "move": "miss"}],
        0,
        {"missing_discard"},
    ),
    "a show with a card never drawn": ("show", _swap_in_groups, 0, {"card_not_held"}),
    "a knock with a card never drawn": ("knock", _swap_in_groups, 0, {"card_not_held"}),
    "a submission with a card never drawn": ("submit", _swap_in_groups, 0, {"card_not_held"}),
    "two submissions": ("submit", lambda move, *_: [move, move], 1, {"already_submitted"}),
    "two drops": ("drop", lambda move, *_: [move, move], 1, {"player_out", "deal_over"}),
    "a reshuffle that loses a card": (
        "reshuffle",
        lambda move, *_: [move | {"stock": move["stock"][1:], "whole": True}],
        0,
        {"wrong_reshuffle"},
    ),
    "a reshuffle that gains a card": (
        "reshuffle",
        lambda move, *_: [move | {"stock": [*move["stock"], "JK"]}],
        0,
        {"wrong_reshuffle"},
    ),
    "no reshuffle": ("reshuffle", lambda *_: [], 0, {"empty_pile"}),
    "a meld of two": (
        "meld",
        lambda move, *_: [move | {"cards": move["cards"][:2]}],
        0,
        {"invalid_meld"},
    ),
    "a lay-off on no meld": (
        "lay_off",
        lambda move, *_: [move | {"meld": 9}],
        0,
        {"invalid_lay_off"},
    ),
    "a logged card that was not on top": (
        "draw",
        lambda move, *_: [move | {"card": _not_among([move["card"]])}],
        0,
        {"wrong_card_drawn"},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "corrupt", "after", "codes"), CORRUPTIONS.values(), ids=CORRUPTIONS
)
def test_a_single_corruption_is_caught_at_its_move(api, kind, corrupt, after, codes):
    places = [
        (deal, at)
        for variant in VARIANTS
        for deal in deals(variant)
        for at, move in enumerate(deal.record["moves"])
        if move["move"] == kind and (kind != "draw" or "card" in move)
    ]
    assert len(places) >= 3
    for deal, at in Random(kind).choices(places, k=40):
        record = copy.deepcopy(deal.record)
        record["moves"][at : at + 1] = corrupt(record["moves"][at], deal.held[at], record)
        answer = api.http.post(REPLAY, json=record).json
        assert (answer["legal"], answer["settlement"]) == (False, None)
        assert answer["violation"]["move"] == at + after
        assert answer["violation"]["code"] in codes
