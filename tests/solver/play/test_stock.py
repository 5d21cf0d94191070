"""A record's stock, where it was made anew or its order is not known."""

import json

import pytest

from tests.support import disputes
from tests.support.client import REPLAY
from tests.support.contract import ROOT
from tests.support.disputes import DRAW, move
from tests.support.records import does, draws, record

CASES = list(
    map(json.loads, (ROOT / "tests/cases/real_requests.jsonl").read_text("utf-8").splitlines())
)
RESHUFFLED = CASES[2]["request"]


@pytest.mark.parametrize(
    ("reshuffle", "drawn", "code"),
    [
        ({"stock": ["3S", "6D"]}, None, None),
        ({"stock": ["3S"], "whole": True}, None, "wrong_reshuffle"),
        ({"stock": ["8H"]}, None, "wrong_reshuffle"),  # It stays on the waste.
        ({}, "8H", "wrong_card_drawn"),
        ({}, "JK", "wrong_card_drawn"),
    ],
)
def test_a_new_stock_holds_only_what_went_into_it(api, reshuffle, drawn, code):
    draw = {"player": "b", "move": "draw", "from": "stock", "card": drawn}
    moves = [*RESHUFFLED["moves"][:-3], {"move": "reshuffle", **reshuffle}, draw]
    assert (api.answer(REPLAY, RESHUFFLED | {"moves": moves})["violation"] or {}).get(
        "code"
    ) == code


def test_a_card_cannot_be_drawn_twice_from_a_stock_in_unknown_order(api):
    again = {"player": "a", "move": "draw", "from": "stock", "card": "3S"}
    answer = api.answer(REPLAY, RESHUFFLED | {"moves": [*RESHUFFLED["moves"], again]})
    assert answer["violation"]["code"] == "wrong_card_drawn"


def test_each_draw_from_the_unknown_stock_takes_one_card_from_it(api):
    moves = [draws("a", card="4S"), does("a", "discard", card="4S")]
    moves += [draws("b", card="6D"), does("b", "discard", card="6D")]
    turns = api.answer(REPLAY, record(moves, stock=[], stock_size=40))["turns"]
    assert [turn["stock_size"] for turn in turns] == [39, 38]


def test_a_move_with_a_card_that_is_not_there(api):
    hands = {"a": "AS 2S 3S 7C 8C 9C KC KD KH 5D", "b": "AH 2H 3H 7D 8D 9D 10C JC KS 6H"}
    table = {"players": ["a", "b"], "hands": hands, "stock": "QD QH 2D"}
    melded = [draws("a"), does("a", "meld", cards="AH 2H 3H")]
    basic = table | {"variant": "basic", "open_card": "4S", "moves": melded}
    assert api.answer(REPLAY, basic)["violation"]["code"] == "card_not_held"
    eleven = {"hands": hands | {"a": hands["a"] + " 4S"}, "rules": {"gin_opening": "eleventh_card"}}
    played = table | eleven | {"variant": "gin", "moves": [draws("a", "waste")]}
    assert not api.answer(REPLAY, played)["legal"]


def replay(api, *moves, **fields):
    return api.answer(REPLAY, disputes.record(*moves, **fields)["replay"])


def discard(player, card):
    return move(player, "discard") | {"card": card}


@pytest.mark.parametrize(("logged", "is_legal"), [("2D", True), ("2H", False)])
def test_the_card_logged_for_a_draw_from_the_waste_is_checked(api, logged, is_legal):
    assert replay(api, DRAW | {"from": "waste", "card": logged})["legal"] == is_legal


@pytest.mark.parametrize(("card", "is_legal"), [("2D", True), ("KC", True), ("4H", False)])
def test_a_new_stock_holds_all_the_waste_but_its_top(api, card, is_legal):
    moves = [DRAW, discard("a", "KC"), DRAW | {"player": "b"}, discard("b", "4H")]
    moves += [{"move": "reshuffle"}, DRAW | {"player": "c", "card": card}]
    assert replay(api, *moves, stock="KC 4H", stock_size=2)["legal"] == is_legal


@pytest.mark.parametrize("comes_round", [True, False])
def test_a_dropped_card_can_be_drawn_from_a_new_stock_only_under_that_rule(api, comes_round):
    moves = [move("c", "drop"), DRAW, discard("a", "KC"), {"move": "reshuffle"}]
    moves.append(DRAW | {"player": "b", "card": "QC"})
    rules = {"reshuffle_dropped_hands": comes_round}
    assert replay(api, *moves, stock="KC", stock_size=1, rules=rules)["legal"] == comes_round


@pytest.mark.parametrize(("stock", "is_short"), [(63, False), (62, True)])
def test_a_shoe_is_short_when_one_card_of_its_decks_is_missing(api, stock, is_short):
    assert bool(replay(api, stock_size=stock)["warnings"]) == is_short


def test_the_stock_leaves_room_for_a_cut_that_is_sent_as_a_rank(api):
    def status(size):
        return api.post(
            REPLAY, disputes.record(wild_joker="7", stock_size=size)["replay"]
        ).status_code

    assert (status(108 - 39 - 2), status(108 - 39 - 1)) == (200, 422)
