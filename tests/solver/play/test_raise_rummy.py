"""Raise rummy, in which the value of a point climbs as the deal goes on."""

import pytest

from tests.support import disputes, records
from tests.support.asked import record
from tests.support.client import REPLAY, SHOW
from tests.support.disputes import move
from tests.support.records import does, draws


def test_in_raise_rummy_each_loser_pays_at_the_value_of_the_moment(api):
    moves = "a miss; b miss; c drop; a miss; b miss; a stock; a show KC"
    climbing = {"point_value": "0.10", "point_value_step": "0.05"}

    def amounts(moves, **more):
        lines = api.answer(*record(moves, **climbing | more))["settlement"]["players"]
        return [(line["amount"], line.get("point_value")) for line in lines]

    assert amounts(moves) == [
        ("4.00", None),
        ("-3.00", "0.20"),
        ("-1.00", "0.10"),
    ]
    assert amounts(moves, point_value_max="0.12")[1] == ("-1.80", "0.12")
    # The starter's seat is passed though it is empty, and the first seat is nothing special.
    assert amounts("b drop; c miss; a miss; c drop", first_player="b")[2] == ("-4.50", "0.15")
    assert amounts("b drop; c miss; a drop", first_player="b")[0] == ("-1.00", "0.10")


def turn(player, card):
    return [draws(player), does(player, "discard", card=card)]


WIN = [draws("a"), does("a", "show", discard="6D", groups=SHOW)]


def test_a_drop_is_paid_at_the_value_of_its_own_round(api):
    moves = does("c", "drop"), turn("a", "4S"), turn("b", "4S"), WIN
    played = records.record(*moves, point_value="1", point_value_step="1")
    amounts = [each["amount"] for each in api.answer(REPLAY, played)["settlement"]["players"]]
    assert amounts == ["54.00", "-44.00", "-10.00"]


def replay(api, *moves, **fields):
    return api.answer(REPLAY, disputes.record(*moves, **fields)["replay"])


@pytest.mark.parametrize("first", "ab")
def test_a_points_value_climbs_when_play_comes_round_to_whoever_won_a_tied_toss(api, first):
    order = ("abc" * 2)["abc".index(first) :]
    moves = [move(who, "miss") for who in order[:2]] + [move(who, "drop") for who in order[2:4]]
    toss = {"a": "9S", "b": "9H", "c": "2S"}
    settled = replay(api, *moves, toss=toss, point_value_step="1")["settlement"]
    amounts = {line["id"]: line["amount"] for line in settled["players"]}
    assert (amounts[order[2]], amounts[first]) == ("-10.00", "-60.00")


def test_a_points_value_may_be_capped_where_it_starts(api):
    assert replay(api, point_value_step="1", point_value_max="1.00")["legal"]
