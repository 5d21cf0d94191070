"""Whose turn it is, what may be drawn, and what giving up costs."""

import pytest

from tests.support import disputes
from tests.support.client import REPLAY, SHOW
from tests.support.disputes import DRAW, move
from tests.support.records import HANDS, does, draws, record, shows


def nets(answer):
    return [each["net"] for each in answer["players"]]


def test_a_wrong_show_stays_wrong_though_the_second_joker_would_have_mended_it(api):
    groups = [*SHOW[:3], "KS KH KD 4S"]
    moves = draws("a"), does("a", "show", discard="KC", groups=groups)
    played = record(*moves, players="ab", variant="two_joker", second_wild_joker="4D")
    assert nets(api.answer(REPLAY, played)["settlement"]) == [-80, 80]


@pytest.mark.parametrize(
    ("out_of_turn", "moves", "violation"),
    [
        (True, [does("b", "drop"), draws("a")], None),
        (False, [does("a", "drop"), draws("c")], "out_of_turn"),
    ],
)
def test_a_drop_settles_a_tied_toss_only_if_it_takes_the_turn(api, out_of_turn, moves, violation):
    toss, rules = {"a": "AS", "b": "2S", "c": "AH"}, {"drops_out_of_turn": out_of_turn}
    found = api.answer(REPLAY, record(*moves, toss=toss, rules=rules))["violation"]
    assert (found and found["code"]) == violation


def turn(player, card):
    return [draws(player), does(player, "discard", card=card)]


WIN = [draws("a"), does("a", "show", discard="6D", groups=SHOW)]


TIED = {"toss": {"a": "AS", "b": "2S", "c": "AH"}}


RESHUFFLED = [*turn("a", "4S"), *turn("b", "4S"), *turn("c", "6D"), {"move": "reshuffle"}]


MISSES = [*turn("a", "6D"), does("b", "miss")] * 2


SHORT = {"stock": "4S 4S 6D"}


@pytest.mark.parametrize(
    ("moves", "fields", "code"),
    [
        pytest.param([draws("c"), draws("a")], TIED, "out_of_turn", id="the first draw ends a tied toss"),
        pytest.param([draws("a", "waste", card="QS")], {}, "wrong_card_drawn", id="another card than the open one"),
        pytest.param([does("b", "leave"), does("b", "leave")], {}, "player_out", id="leaving twice"),
        pytest.param([*shows("a"), does("b", "leave"), does("b", "submit", groups=[HANDS["b"]])], {}, "player_out", id="submitting after leaving"),
        pytest.param([*RESHUFFLED, draws("a", card="4S"), does("a", "drop"), draws("b", card="4S")], SHORT, None, id="a new stock has both copies"),
        pytest.param([*RESHUFFLED, draws("a", card="6D")], SHORT, "wrong_card_drawn", id="the open card is not in the new stock"),
        pytest.param([], {"point_value": "1", "point_value_step": "1", "point_value_max": "1"}, None, id="a value capped where it starts"),
    ],
)  # fmt: skip
def test_the_last_move_of_a_record(api, moves, fields, code):
    found = api.answer(REPLAY, record(*moves, **fields))["violation"]
    assert (found and (found["code"], found["move"])) == (code and (code, len(moves) - 1))


@pytest.mark.parametrize(
    ("moves", "rules", "points"),
    [
        pytest.param([*turn("a", "4S"), does("b", "leave")], {}, 10, id="leaving before a turn"),
        pytest.param([*turn("a", "4S"), *turn("b", "4S"), does("b", "leave")], {}, 30, id="leaving after a turn"),
        pytest.param([*turn("a", "4S"), *turn("b", "4S"), *MISSES], {"missed_from_start_penalty": 5}, 30, id="missing turns after playing one"),
        pytest.param([*turn("a", "4S"), does("b", "miss")] * 2, {"missed_from_start_penalty": 5}, 5, id="missing every turn"),
        pytest.param(shows("a"), {"deal_show": True, "min_loss": 0}, 11, id="half before any turn"),
        pytest.param([*turn("a", "4S"), *turn("b", "4S"), *WIN], {"deal_show": True}, 22, id="all after a turn"),
    ],
)  # fmt: skip
def test_what_the_second_player_pays(api, moves, rules, points):
    played = record(*moves, players="ab", rules=rules | {"missed_turn_limit": 2})
    assert api.answer(REPLAY, played)["settlement"]["players"][1]["points"] == points


def test_the_second_joker_waits_for_its_number_of_turns(api):
    table = {"variant": "two_joker", "second_wild_joker": "QD", "players": "ab"}
    moves = [does(player, "miss") for player in "abab"]
    turns = api.answer(REPLAY, record(*moves, rules={"second_joker_after_turns": 2}, **table))[
        "turns"
    ]
    assert [each.get("second_joker_open", False) for each in turns] == [False, False, False, True]


def points(settlement):
    return [line["points"] for line in settlement["players"]]


def replay(api, *moves, **fields):
    return api.answer(REPLAY, disputes.record(*moves, **fields)["replay"])


def test_only_a_loser_who_never_had_a_turn_pays_half_in_a_record(api):
    moves = move("c", "miss"), *disputes.SHOW
    answer = replay(api, *moves, first_player="c", rules={"deal_show": True})
    assert points(answer["settlement"]) == [0, 15 // 2, 76]


@pytest.mark.parametrize(
    ("moves", "limit", "is_out"),
    [
        ([move("a", "miss")], 1, True),
        ([DRAW, move("a", "miss") | {"discard": "KC"}], 1, False),
    ],
)
def test_a_timeout_after_a_draw_need_not_count_but_one_before_does(api, moves, limit, is_out):
    rules = {"timeout_after_draw_is_miss": False, "missed_turn_limit": limit}
    assert (replay(api, *moves, rules=rules)["turns"][0]["outcome"] == "missed_turns") == is_out
