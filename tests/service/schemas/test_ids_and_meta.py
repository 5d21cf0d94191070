"""The caller's own ids and `meta`, which come back as they were sent."""

import json

import pytest

from service.limits import MAX_META_BYTES
from tests.support.client import DEAL, GAME, REPLAY, VALID, VALIDATE, VERIFY
from tests.support.examples import A_DEAL, A_GAME, A_RECORD

META = '{"latency":0.10,"big":123456789012345678901234567890,"tags":["é",null]}'


def test_a_number_and_its_text_are_one_player(api):
    game = A_GAME | {
        "players": [41, "42"],
        "events": [
            {"type": "deal", "winner": "41", "points": {"42": 9}},
            {"type": "leave", "player": 42},
        ],
    }
    assert api.answer(GAME, game)["payouts"] == {"41": "45.00"}
    assert api.refusal(GAME, game | {"players": [41, "41"]}) == ("#/players/1", "duplicate_id")
    assert api.refusal(GAME, game | {"players": [41, True]}) == ("#/players/1", "wrong_type")


def test_an_id_past_64_bits_is_echoed_whole(api):
    assert api.answer(VALIDATE, VALID | {"id": 2**70})["id"] == 2**70


@pytest.mark.parametrize(
    ("path", "body", "times"),
    [
        (VALIDATE, VALID | {"meta": "META"}, 1),
        (DEAL, A_DEAL | {"players": [seat | {"meta": "META"} for seat in A_DEAL["players"]]}, 3),
        (GAME, A_GAME | {"events": [event | {"meta": "META"} for event in A_GAME["events"]]}, 2),
        (REPLAY, A_RECORD | {"moves": [move | {"meta": "META"} for move in A_RECORD["moves"]]}, 3),
    ],
)
def test_meta_comes_back_digit_for_digit_and_is_signed(api, path, body, times):
    answer = api.post(f"{path}?receipt=true", json.dumps(body).replace('"META"', META))
    assert answer.text.count(META) == times
    verified = api.post(VERIFY, {"receipt": answer.json["receipt"]})
    assert verified.json["reproduced"]
    assert verified.text.count(META) == times + json.dumps(body).count("META")


@pytest.mark.parametrize(
    ("meta", "code"),
    [
        ({"a": "x" * MAX_META_BYTES}, "too_long"),
        ([], "wrong_type"),
        ({"a": "\ud800"}, "broken_text"),
    ],
)
def test_meta_is_an_object_of_bounded_size(api, meta, code):
    assert api.refusal(VALIDATE, VALID | {"meta": meta}) == ("#/meta", code)
