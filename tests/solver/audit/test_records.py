"""The audit of a record: where it truly ended, and what a ruling's other winner does to the sums."""

import pytest

from tests.solver.audit.test_sums import sums
from tests.support.client import AUDIT, without
from tests.support.disputes import (
    CAP,
    DRAW,
    FULL_COUNT,
    NO_AMOUNT,
    NO_CHARGE,
    RAISE,
    RECORD,
    REJECTED,
    SHOW,
    SUBMIT,
    WENT_ON,
    WRONG_SHOW,
    move,
    record,
    ruled,
)
from tests.support.matches import game

NO_PRICE = "points_have_no_price"


@pytest.mark.parametrize(
    ("ruling", "wronged"),
    [
        pytest.param({"winner": "a", "points": {"c": 76}}, "", id="named as the winner"),
        pytest.param({"points": {"a": 0, "c": 76}}, "", id="charged nothing"),
        pytest.param({"net": {"a": 91}}, "", id="given the gain"),
        pytest.param({"points": {"a": 0, "c": 10}}, "c", id="another is charged wrongly"),
        pytest.param({"points": {"c": 76}}, "abc", id="the winner is not stated"),
        pytest.param({"winner": "b"}, "abc", id="another winner"),
    ],
)  # fmt: skip
def test_play_after_the_end_wrongs_nobody_if_the_true_winner_was_let_win(api, ruling, wronged):
    played = record(*WENT_ON, variant="pool_101", point_value=None)
    assert sums(api.answer(AUDIT, played | {"ruling": ruling})) == dict.fromkeys(wronged, NO_PRICE)


VALUE_CARDS = CAP | {"neighbour_jokers": True, "card_value": 10}


@pytest.mark.parametrize(
    ("ruling", "rules", "is_denied"),
    [
        pytest.param({"winner": "b"}, CAP, True, id="another winner"),
        pytest.param({"winner": "a"}, CAP, False, id="the true winner"),
        pytest.param({"points": {"a": 1}}, CAP, True, id="winner charged"),
        pytest.param({"points": {"a": 0}}, CAP, False, id="winner not charged"),
        pytest.param({"net": {"a": -1}}, CAP, True, id="winner has a loss"),
        pytest.param({"net": {"a": 0}}, CAP, False, id="winner has no loss"),
        pytest.param({"amounts": {"a": "-0.50"}}, CAP, True, id="winner pays money"),
        pytest.param({"net": {"a": -1}}, VALUE_CARDS, False, id="a loss from value cards"),
    ],
)  # fmt: skip
def test_no_submission_costs_the_cap_unless_the_win_was_denied(api, ruling, rules, is_denied):
    ruling = ruling | {"points": ruling.get("points", {}) | {"c": 80}}
    answer = api.answer(AUDIT, record(*SHOW, SUBMIT, rules=rules) | {"ruling": ruling})
    right = [each["correct"] for each in answer["differences"] if each.get("player") == "c"]
    assert right == [76] * is_denied


@pytest.mark.parametrize(("of_a", "right"), [(10, [76]), (0, [])])
def test_the_same_for_a_record_in_a_game(api, of_a, right):
    played = without(RECORD, "point_value") | {"moves": [*SHOW, SUBMIT]}
    event = ruled({"type": "deal", "replay": played}, a=of_a, c=80)
    answer = api.answer(AUDIT, {"game": game("abc", event, **FULL_COUNT)})
    assert [each["correct"] for each in answer["differences"] if each.get("player") == "c"] == right


@pytest.mark.parametrize(
    ("moves", "ruling", "expected"),
    [
        pytest.param(SHOW, REJECTED, dict.fromkeys("abc", NO_AMOUNT), id="the show was rejected"),
        pytest.param(SHOW, {"points": {"b": 95}}, {"a": "-80.00", "b": "+80.00"}, id="the show stood"),
        pytest.param(WENT_ON, {"winner": "a", "points": {"b": 95}}, dict.fromkeys("ab", NO_AMOUNT), id="play went on"),
        pytest.param(WRONG_SHOW, {"points": {"b": 18, "c": 76}}, {"b": "remedy 18.00", "c": "remedy 76.00"}, id="a wrong show was let win"),
        pytest.param(
            [move("c", "drop"), DRAW, DRAW],
            {"winner": "a", "points": {"b": 18, "c": 30}},
            {"b": NO_AMOUNT, "c": "+20.00"},
id="a drop before an illegal move"),
    ],
)  # fmt: skip
def test_a_climbing_value_is_known_unless_the_player_played_on(api, moves, ruling, expected):
    assert sums(api.answer(AUDIT, record(*moves, **RAISE) | {"ruling": ruling})) == expected


def test_one_who_played_on_has_no_charge_that_can_be_assumed(api):
    body = record(*WENT_ON) | {"ruling": {"winner": "b", "points": {"a": 80}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "+171.00", "b": NO_CHARGE, "c": NO_CHARGE}


def test_an_audit_of_play_after_the_end_says_which_end_counts_and_keeps_the_records_warning(api):
    answer = api.answer(AUDIT, record(*WENT_ON, stock_size=60) | {"ruling": REJECTED})
    assert "had ended before the record's 3rd move" in answer["explanation"][1]
    assert [each["code"] for each in answer["warnings"]] == ["short_shoe"]


def test_a_record_can_be_illegal_before_it_has_any_move(api):
    lost_toss = record(first_player="b", toss={"a": "KS", "b": "2S", "c": "3S"})
    ruling = {"winner": "a", "points": {"b": 18, "c": 10}}
    answer = api.answer(AUDIT, lost_toss | {"ruling": ruling})
    assert (answer["finding"], answer["violation"]["move"]) == ("undecidable", 0)
    assert sums(answer) == {"b": "remedy 18.00", "c": "remedy 10.00"}


def test_a_deal_that_was_called_off_and_played_on_costs_nothing(api):
    body = record({"move": "void"}, DRAW) | {"ruling": {"winner": "a", "points": {"b": 18, "c": 2}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "-20.00", "b": "+18.00", "c": "+2.00"}


@pytest.mark.parametrize(
    ("stakes", "listed"),
    [(RAISE, NO_AMOUNT), (RAISE | {"point_value_max": "1"}, None), ({"point_value": None}, None)],
)
@pytest.mark.parametrize("moves", [SHOW, WENT_ON], ids=["cut", "went on"])
def test_a_right_charge_has_no_known_price_if_the_value_may_have_climbed_past_the_end(
    api, moves, stakes, listed
):
    ruling = {"winner": "b", "points": {"a": 80, "c": 76}}
    answer = api.answer(AUDIT, record(*moves, **stakes) | {"ruling": ruling})
    assert sums(answer).get("c") == listed
