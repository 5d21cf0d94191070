"""A record's stock, where it was made anew or its order is not known."""

import json

import pytest

from tests.support.client import REPLAY
from tests.support.contract import ROOT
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
