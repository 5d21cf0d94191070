"""Rulings that say little, or contradict themselves, where one word of the code decides a sum."""

import json

import pytest

from tests.audit.test_sums import sums
from tests.support.client import AUDIT, without
from tests.support.contract import ROOT
from tests.support.disputes import (
    CAP,
    DEAL,
    DRAW,
    FULL_COUNT,
    LOOSE,
    NO_AMOUNT,
    NO_CHARGE,
    RAISE,
    RECORD,
    REJECTED,
    SHOW,
    SUBMIT,
    WENT_ON,
    WRONG_SHOW,
    losing,
    move,
    record,
    ruled,
)
from tests.support.matches import game, rejoin, won

ODD = (ROOT / "tests/cases/odd_rulings.jsonl").read_text("utf-8").splitlines()
NO_PRICE = "points_have_no_price"


@pytest.mark.parametrize("case", [*map(json.loads, ODD)])
def test_an_odd_ruling(api, case):
    answer = api.answer(AUDIT, case["request"])
    lists = {
        kind: [without(each, "detail") for each in answer[kind]]
        for kind in ("owed", "unpriced", "remedies")
    }
    assert {"finding": answer["finding"]} | lists == case["expect"]


@pytest.mark.parametrize(
    ("ruling", "wronged"),
    [
        ({"winner": "a", "points": {"c": 76}}, ""),
        ({"points": {"a": 0, "c": 76}}, ""),
        ({"net": {"a": 91}}, ""),
        ({"points": {"a": 0, "c": 10}}, "c"),
        ({"points": {"c": 76}}, "abc"),
        ({"winner": "b"}, "abc"),
    ],
)
def test_play_after_the_end_wrongs_nobody_if_the_true_winner_was_let_win(api, ruling, wronged):
    played = record(*WENT_ON, variant="pool_101", point_value=None)
    assert sums(api.answer(AUDIT, played | {"ruling": ruling})) == dict.fromkeys(wronged, NO_PRICE)


VALUE_CARDS = CAP | {"neighbour_jokers": True, "card_value": 10}


@pytest.mark.parametrize(
    ("ruling", "rules", "is_denied"),
    [
        ({"winner": "b"}, CAP, True),
        ({"winner": "a"}, CAP, False),
        ({"points": {"a": 1}}, CAP, True),
        ({"points": {"a": 0}}, CAP, False),
        ({"net": {"a": -1}}, CAP, True),
        ({"net": {"a": 0}}, CAP, False),
        ({"amounts": {"a": "-0.50"}}, CAP, True),
        ({"net": {"a": -1}}, VALUE_CARDS, False),
    ],
)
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
        (SHOW, REJECTED, dict.fromkeys("abc", NO_AMOUNT)),
        (SHOW, {"points": {"b": 95}}, {"a": "-80.00", "b": "+80.00"}),
        (WENT_ON, {"winner": "a", "points": {"b": 95}}, dict.fromkeys("ab", NO_AMOUNT)),
        (WRONG_SHOW, {"points": {"b": 18, "c": 76}}, {"b": "remedy 18.00", "c": "remedy 76.00"}),
        (
            [move("c", "drop"), DRAW, DRAW],
            {"winner": "a", "points": {"b": 18, "c": 30}},
            {"b": NO_AMOUNT, "c": "+20.00"},
        ),
    ],
)
def test_a_climbing_value_is_known_unless_the_player_played_on(api, moves, ruling, expected):
    assert sums(api.answer(AUDIT, record(*moves, **RAISE) | {"ruling": ruling})) == expected


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ({"points": {"b": 28}}, {"a": "-20.00", "b": "+20.00"}),
        ({"net": {"a": 40}}, dict.fromkeys("abc", NO_AMOUNT)),
    ],
)
def test_a_seats_own_point_value_prices_its_points(api, ruling, expected):
    a, b, c = DEAL["players"]
    deal = DEAL | {"players": [a, b | {"point_value": "2.00"}, c]}
    assert sums(api.answer(AUDIT, {"deal": deal, "ruling": ruling})) == expected


def test_one_who_played_on_has_no_charge_that_can_be_assumed(api):
    body = record(*WENT_ON) | {"ruling": {"winner": "b", "points": {"a": 80}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "+171.00", "b": NO_CHARGE, "c": NO_CHARGE}


@pytest.mark.parametrize(
    ("rules", "ruling"),
    [({}, {"amounts": {"c": "-30"}}), ({"neighbour_jokers": True, "card_value": 10}, {})],
)
def test_an_overcharge_went_to_the_winner_beside_amounts_or_value_cards(api, rules, ruling):
    body = {"deal": DEAL | {"rules": rules}, "ruling": ruling | {"points": {"c": 30}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "-20.00", "c": "+20.00"}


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


def test_no_points_is_the_right_ruling_on_a_void_deal_of_a_game(api):
    played = game("ab", ruled({"type": "deal", "void": True}, b=0))
    assert api.answer(AUDIT, {"game": played})["finding"] == "upheld"


def test_the_least_fee_for_a_forbidden_rejoin_is_not_forgotten(api):
    events = ruled(won("a", b=80, c=80), b=80), won("c", a=2, b=80), rejoin("b")
    played = game("abc", *events, entry_fee="0.01")
    assert sums(api.answer(AUDIT, {"game": played}))["b"] == "rejoined_later"


def test_a_rejoin_that_only_a_wrong_score_allowed_is_where_the_game_went_astray(api):
    """c truly has 80, which is too many for b to come back. The platform gave c 20."""
    events = ruled(won("a", b=80, c=80), c=20), won("c", a=2, b=80), rejoin("b")
    played = game("abc", *events, won("a", b=80, c=2), won("a", c=80))
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {"a": "100"}}})
    assert sums(answer) == {"b": "rejoined_later", "c": "remedy 25.00"}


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


def test_a_loss_that_is_too_large_is_not_taken_for_one_that_lacks_its_minus(api):
    ruling = {"points": {"c": 30}, "net": {"c": -30}}
    assert api.answer(AUDIT, {"deal": DEAL, "ruling": ruling})["finding"] == "overturned"


def test_no_house_rule_is_said_to_uphold_a_game_that_breaks_it_too(api):
    played = game("ab", won("a", b=80), won("a", b=80), rejoin("b"))
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {"a": "50"}}})
    assert (answer["finding"], answer["would_hold_under"]) == ("undecidable", [])


def test_a_wrong_verdict_on_a_loser_who_was_charged_rightly_costs_nothing(api):
    body = losing(LOOSE, CAP, {"ruling": {"valid": True, "points": 15}}, None)
    assert sums(api.answer(AUDIT, body)) == {}


FREE_DROP, VOID = {"deal": DEAL | {"rules": {"first_drop": 0}}}, record({"move": "void"})
# b's 8H collects 19 for a hand that costs 18.
OUTWEIGHED = {"deal": DEAL | {"rules": {"neighbour_jokers": True, "card_value": 19}}}


@pytest.mark.parametrize(
    ("subject", "ruling", "is_refused"),
    [
        ({"deal": DEAL}, {"points": {"c": 10}, "amounts": {"c": "0.01"}}, True),
        ({"deal": DEAL}, {"points": {"c": 10}, "net": {"c": 0}}, False),
        ({"deal": DEAL}, {"net": {"c": 10}}, True),
        ({"deal": DEAL}, {"net": {"c": 11}}, False),
        ({"deal": DEAL}, {"net": {"a": 40, "b": 30}}, True),
        ({"deal": DEAL}, {"net": {"a": -28, "b": 18, "c": -10}}, False),
        ({"deal": DEAL}, {"points": {"c": 1}, "net": {"c": 1}}, True),
        (FREE_DROP, {"points": {"c": 10}, "net": {"c": 10}}, True),
        (VOID, {"points": {"b": 18}, "amounts": {"b": "18"}}, True),
        ({"deal": DEAL}, {"winner": "b", "points": {"a": 80}, "net": {"a": 80}}, True),
        ({"deal": DEAL}, {"points": {"a": 80, "b": 0}, "net": {"a": 80}}, True),
        (record(DRAW, DRAW), {"winner": "a", "points": {"b": 18}, "net": {"b": 18}}, True),
        # A winner's points may be those won.
        ({"deal": DEAL}, {"points": {"a": 40, "b": 30}, "net": {"a": 40}}, False),
        ({"deal": DEAL}, {"winner": "a", "points": {"a": 10, "b": 0}, "net": {"a": 10}}, False),
        (FREE_DROP, {"points": {"a": 18, "c": 0}, "net": {"a": 18}}, False),
        (OUTWEIGHED, {"winner": "a", "points": {"b": 17}, "net": {"b": 2}}, False),
    ],
)
def test_a_gain_that_may_be_a_loss_with_no_sign_is_refused(api, subject, ruling, is_refused):
    errors = api.post(AUDIT, subject | {"ruling": ruling}).json.get("errors", [])
    assert [each["code"] for each in errors] == ["loss_without_minus"] * is_refused
