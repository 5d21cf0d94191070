"""What is owed, what has no price and what would remedy, worked by hand at the corners."""

import json
import re

import pytest

from tests.support.client import AUDIT, part_of, without
from tests.support.contract import ROOT
from tests.support.disputes import (
    B_OUT,
    CAP,
    CASES,
    COSTS_18,
    DEAL,
    DEAL_RULINGS,
    DRAW,
    FIRST,
    FULL_COUNT,
    GAMES,
    GROUPED,
    LAST,
    LOOSE,
    LOSERS,
    NO_AMOUNT,
    NO_CHARGE,
    RECORDS,
    REJECTED,
    SHOW,
    SUBMIT,
    WENT_ON,
    WINS,
    losing,
    move,
    record,
    ruled,
)
from tests.support.matches import game, rejoin, won


def sums(answer):
    """Each player's entries as text: a debt with its sign, a code, or a remedy."""
    signs, found = {"player": "+", "platform": "-"}, {}
    entries = [(each, signs[each["to"]] + each["amount"]) for each in answer["owed"]]
    entries += [(each, each["code"]) for each in answer["unpriced"]]
    entries += [(each, f"remedy {each['amount']}") for each in answer["remedies"]]
    for each, text in entries:
        found[each["player"]] = f"{found.get(each['player'], '')} {text}".strip()
        assert text.split()[-1].lstrip("+-") in str(answer["explanation"]) or (
            each["detail"] in answer["explanation"]
        )
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_a_case(api, case):
    answer, expected = api.answer(case["route"], case["request"]), dict(case["expect"])
    for name in {"owed", "unpriced", "warnings"} & expected.keys():
        entries = expected.pop(name)
        assert bool(answer[name]) == bool(entries)
        assert all(each in [part_of(own, each) for own in answer[name]] for each in entries)
    assert part_of(answer, expected) == expected


@pytest.mark.parametrize(("ruling", "expected"), DEAL_RULINGS, ids=str)
def test_what_a_ruling_on_a_deal_implies(api, ruling, expected):
    assert sums(api.answer(AUDIT, {"deal": DEAL, "ruling": ruling})) == expected


def test_with_no_point_value_each_wrong_is_given_in_points(api):
    body = {"deal": without(DEAL, "point_value"), "ruling": {"points": {"a": 80, "b": 0}}}
    assert [
        (each["player"], each["code"], each["points"])
        for each in api.answer(AUDIT, body)["unpriced"]
    ] == [("a", "no_point_value", 108), ("b", "no_point_value", -108)]


@pytest.mark.parametrize(("value", "expected"), [("0.25", "-3.00"), ("0.125", NO_AMOUNT)])
def test_a_winners_net_has_a_price_only_if_no_loss_is_rounded(api, value, expected):
    """At 0.125, losses of 30 and 10 come to 5.00, and of 29 and 11 to 5.01."""
    body = {"deal": DEAL | {"point_value": value}, "ruling": {"net": {"a": 40}}}
    assert sums(api.answer(AUDIT, body))["a"] == expected


def test_a_winner_who_was_charged_paid_at_their_own_point_value(api):
    players = [DEAL["players"][0] | {"point_value": "2"}, DEAL["players"][1]]
    body = {"deal": DEAL | {"players": players}, "ruling": {"points": {"a": 80, "b": 0}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "+178.00", "b": "-178.00"}


def test_if_the_value_climbed_and_the_winners_is_not_sent_only_a_right_win_is_priced(api):
    deal = DEAL | {"players": [DEAL["players"][0], DEAL["players"][1] | {"point_value": "2"}]}
    for points, expected in (
        ({"a": 80, "b": 0}, dict.fromkeys("ab", NO_AMOUNT)),
        ({"b": 20}, {"a": "-4.00", "b": "+4.00"}),
    ):
        assert sums(api.answer(AUDIT, {"deal": deal, "ruling": {"points": points}})) == expected


@pytest.mark.parametrize(
    ("subject", "ruling", "finding", "expected"), RECORDS.values(), ids=RECORDS
)
def test_a_record_that_leaves_the_rules(api, subject, ruling, finding, expected):
    answer = api.answer(AUDIT, subject | {"ruling": ruling})
    assert (answer["finding"], sums(answer)) == (finding, expected)


def test_the_true_end_is_given_beside_the_move_that_came_after_it(api):
    late = move("c", "drop") | {"id": "m3"}
    answer = api.answer(AUDIT, record(*SHOW, late) | {"ruling": REJECTED})
    assert (answer["violation"]["move"], answer["violation"]["id"]) == (2, "m3")
    assert [line["points"] for line in answer["settlement"]["players"]] == [0, 15, 76]
    assert answer["result"]["settlement"] is None
    assert "settlement" not in api.answer(AUDIT, record(*SHOW) | {"ruling": REJECTED})


def test_a_knock_above_the_limit_is_remedied_for_whoever_lost_by_it(api):
    players = [
        {"id": "a", "outcome": "knock", "groups": "AS 2S 3S | 7C 8C 9C | KC KD | QH | 5D"},
        {"id": "b", "outcome": "in_play"},
    ]
    deal = {"variant": "gin", "point_value": "1", "players": players}
    answer = api.answer(AUDIT, {"deal": deal, "ruling": {"points": {"a": 54, "b": 0}}})
    assert sums(answer) == {"a": "remedy 54.00"}


@pytest.mark.parametrize(("cards", "rules", "facts", "points", "finding", "expected"), LOSERS)
def test_what_one_losing_hand_can_decide(api, cards, rules, facts, points, finding, expected):
    answer = api.answer(AUDIT, losing(cards, rules, facts, points))
    assert (answer["finding"], sums(answer).get(None)) == (finding, expected)
    assert any("owed" in each for each in answer["differences"]) == bool(answer["owed"])
    assert ("wrong either way" in str(answer["explanation"])) == ("not_stated" in (expected or ""))
    if finding == "undecidable":
        assert answer["explanation"][-1].startswith(
            ("Send had_turn", "Send submitted", "Get the groups")
        )


def test_a_half_charge_is_traced_to_the_rule_that_would_give_it(api):
    answer = api.answer(AUDIT, losing(GROUPED, {}, {"had_turn": False}, 9))
    assert answer["would_hold_under"] == [{"setting": "deal_show", "value": True}]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        (losing(GROUPED, {}, {"submitted": False}, 9), "#/submitted"),
        (losing({"text": COSTS_18}, {}, {"submitted": False}, 9), "#/submitted"),
        (losing(GROUPED, {}, {"had_turn": False, "role": "declarer"}, 9), "#/had_turn"),
        ({"deal": DEAL, "had_turn": True, "ruling": {"winner": "a"}}, "#/had_turn"),
    ],
)
def test_facts_about_a_loser_go_only_where_they_can_be_true(api, body, pointer):
    assert api.refusal(AUDIT, body) == (pointer, "contradictory_fields")


@pytest.mark.parametrize(
    ("groups", "ruling", "expected"),
    [
        (WINS, {"points": 80}, "+80.00 winnings_unknown"),
        (WINS, {"valid": False}, NO_CHARGE),
        (WINS, {"valid": False, "points": 0}, "winnings_unknown"),
        (COSTS_18, {"points": 0}, "-80.00 winnings_unknown"),
        (COSTS_18, {"points": 40}, "-40.00"),
    ],
)
def test_a_misjudged_show_is_never_taken_to_have_cost_only_its_charge(
    api, groups, ruling, expected
):
    body = {"hand": {"wild_joker": "7H", "groups": groups}, "point_value": "1", "ruling": ruling}
    assert sums(api.answer(AUDIT, body | {"role": "declarer"})) == {None: expected}


@pytest.mark.parametrize(
    ("ruling", "finding", "expected"),
    [
        ({"points": 27}, "undecidable", {}),  # It was undercut.
        ({"points": 0, "valid": True}, "undecidable", {}),
        ({"points": 27, "valid": False}, "overturned", {None: "needs_whole_deal"}),
    ],
)
def test_a_knockers_charge_cannot_be_told_from_one_hand(api, ruling, finding, expected):
    hand = {"variant": "gin", "groups": "AS 2S 3S | 7C 8C 9C | KC KD KH | 8H"}
    answer = api.answer(AUDIT, {"hand": hand, "point_value": "1", "ruling": ruling})
    assert (answer["finding"], sums(answer)) == (finding, expected)


@pytest.mark.parametrize(("body", "payouts", "expected"), GAMES.values(), ids=GAMES)
def test_a_game_that_leaves_the_rules(api, body, payouts, expected):
    ruling = {} if payouts is None else {"ruling": {"payouts": payouts}}
    assert sums(api.answer(AUDIT, {"game": body} | ruling)) == expected


def test_a_game_says_who_paid_to_rejoin_and_who_was_left_out_below_the_limit(api):
    said = api.answer(AUDIT, {"game": game("abc", FIRST, B_OUT, rejoin("b"), LAST)})["explanation"]
    assert "Player b paid 25.00 to rejoin, after play had gone wrong." in said
    body = game("abc", FIRST, won("a", b=60, c=2), won("a", c=80))
    said = api.answer(AUDIT, {"game": body, "ruling": {"payouts": {"a": "75"}}})["explanation"]
    assert "b was left out of the 3rd event, though still in the game on 100 points" in said[1]


def test_a_gin_match_that_was_ended_too_soon_speaks_of_the_score_that_ended_it(api):
    said = api.answer(AUDIT, {"game": game("ab", ruled(won("a", b=60), b=100), variant="gin")})
    stands, lost = said["explanation"][2:4]
    assert re.match("Player a stands on 100 points .* should on 60 points", stands)
    assert lost.startswith("By the platform's scores, player b had lost the game at the 1st event.")


def test_a_record_with_too_few_cards_is_warned_of(api):
    answer = api.answer(AUDIT, record(*SHOW, stock_size=3) | {"ruling": {"winner": "a"}})
    assert [each["code"] for each in answer["warnings"]] == ["short_shoe"]


UNGROUPED = [DEAL["players"][0], {"id": "b", "outcome": "in_play"} | LOOSE, DEAL["players"][2]]
JUDGED = {"type": "deal", "wild_joker": "7H", "players": UNGROUPED}
DEFENDED = [
    {"id": "a", "outcome": "knock", "groups": "AS 2S 3S | 7C 8C 9C | KC KD KH | 8H"},
    {"id": "b", "outcome": "in_play", "cards": "AH 2H 3H 7D 8D 9D 10C JC KS 6H"},
]


LAID_OUT = [DEFENDED[0], DEFENDED[1] | {"submitted": True}]


@pytest.mark.parametrize(
    ("body", "finding", "lacks_groups"),
    [
        (losing(LOOSE, {}, {}, 18), "undecidable", True),
        (losing(LOOSE, {}, {}, 15), "undecidable", True),
        (losing(GROUPED, {}, {}, 15), "overturned", False),
        (losing(LOOSE, {"auto_arrange": True}, {}, 18), "overturned", False),
        (losing(LOOSE, CAP, {"submitted": False}, 0), "overturned", False),
        ({"deal": DEAL | {"players": UNGROUPED}, "ruling": {"amounts": {"b": "-18"}}}, "undecidable", True),
        ({"deal": DEAL | {"players": UNGROUPED}, "ruling": {"points": {"c": 18}}}, "overturned", False),
        (record(*SHOW) | {"ruling": {"points": {"b": 18}}}, "undecidable", True),
        (record(*SHOW) | {"ruling": {"points": {"b": 14}}}, "overturned", False),
        (record(*SHOW) | {"ruling": {"net": {"a": 94}}}, "undecidable", True),
        (record(*SHOW, **FULL_COUNT) | {"ruling": {"points": {"b": 18}}}, "undecidable", True),
        (record(*SHOW, SUBMIT, **FULL_COUNT) | {"ruling": {"points": {"b": 19}}}, "overturned", False),
        (record(*WENT_ON, **FULL_COUNT) | {"ruling": {"net": {"b": -30}}}, "overturned", False),
        (record(*WENT_ON) | {"ruling": {"winner": "a", "net": {"b": -30}}}, "undecidable", True),
        (record(*WENT_ON) | {"ruling": REJECTED}, "overturned", False),
        ({"game": game("abc", ruled(JUDGED, b=18))}, "undecidable", True),
        ({"deal": {"variant": "gin", "players": DEFENDED}, "ruling": {"points": {"b": 26}}}, "overturned", False),
        ({"deal": {"variant": "gin", "players": LAID_OUT}, "ruling": {"points": {"b": 26}}}, "undecidable", True),
        (losing({"variant": "basic", "wild_joker": None, "cards": "AS", "may_discard": False}, {}, {}, 2), "overturned", False),
    ],
)  # fmt: skip
def test_a_charge_that_other_groups_could_have_cost_is_not_overturned(
    api, body, finding, lacks_groups
):
    answer = api.answer(AUDIT, body)
    assert (answer["finding"], answer["warnings"]) == (finding, [])
    assert {each["field"] for each in answer["missing"]} == ({"groups"} if lacks_groups else set())


ODD = (ROOT / "tests/cases/odd_rulings.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, ODD)])
def test_an_odd_ruling(api, case):
    answer = api.answer(AUDIT, case["request"])
    lists = {
        kind: [without(each, "detail") for each in answer[kind]]
        for kind in ("owed", "unpriced", "remedies")
    }
    assert {"finding": answer["finding"]} | lists == case["expect"]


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


@pytest.mark.parametrize(
    ("rules", "ruling"),
    [({}, {"amounts": {"c": "-30"}}), ({"neighbour_jokers": True, "card_value": 10}, {})],
)
def test_an_overcharge_went_to_the_winner_beside_amounts_or_value_cards(api, rules, ruling):
    body = {"deal": DEAL | {"rules": rules}, "ruling": ruling | {"points": {"c": 30}}}
    assert sums(api.answer(AUDIT, body)) == {"a": "-20.00", "c": "+20.00"}


def test_a_loss_that_is_too_large_is_not_taken_for_one_that_lacks_its_minus(api):
    ruling = {"points": {"c": 30}, "net": {"c": -30}}
    assert api.answer(AUDIT, {"deal": DEAL, "ruling": ruling})["finding"] == "overturned"


def test_a_wrong_verdict_on_a_loser_who_was_charged_rightly_costs_nothing(api):
    body = losing(LOOSE, CAP, {"ruling": {"valid": True, "points": 15}}, None)
    assert sums(api.answer(AUDIT, body)) == {}


FREE_DROP, VOID = {"deal": DEAL | {"rules": {"first_drop": 0}}}, record({"move": "void"})


# b's 8H collects 19 for a hand that costs 18.
OUTWEIGHED = {"deal": DEAL | {"rules": {"neighbour_jokers": True, "card_value": 19}}}


@pytest.mark.parametrize(
    ("subject", "ruling", "is_refused"),
    [
        pytest.param({"deal": DEAL}, {"points": {"c": 10}, "amounts": {"c": "0.01"}}, True, id="a gain beside a charge"),
        pytest.param({"deal": DEAL}, {"points": {"c": 10}, "net": {"c": 0}}, False, id="a net of 0 beside a charge"),
        pytest.param({"deal": DEAL}, {"net": {"c": 10}}, True, id="the right loss with no sign"),
        pytest.param({"deal": DEAL}, {"net": {"c": 11}}, False, id="a wrong figure alone"),
        pytest.param({"deal": DEAL}, {"net": {"a": 40, "b": 30}}, True, id="two gains and no loss"),
        pytest.param({"deal": DEAL}, {"net": {"a": -28, "b": 18, "c": -10}}, False, id="the wrong player was paid"),
        pytest.param({"deal": DEAL}, {"points": {"c": 1}, "net": {"c": 1}}, True, id="a charge repeated as a net"),
        pytest.param(FREE_DROP, {"points": {"c": 10}, "net": {"c": 10}}, True, id="the same for a free drop"),
        pytest.param(VOID, {"points": {"b": 18}, "amounts": {"b": "18"}}, True, id="the same in a void deal"),
        pytest.param({"deal": DEAL}, {"winner": "b", "points": {"a": 80}, "net": {"a": 80}}, True, id="another winner is named"),
        pytest.param({"deal": DEAL}, {"points": {"a": 80, "b": 0}, "net": {"a": 80}}, True, id="another player pays nothing"),
        pytest.param(record(DRAW, DRAW), {"winner": "a", "points": {"b": 18}, "net": {"b": 18}}, True, id="the same in an illegal record"),
        # A winner's points may be those won.
        pytest.param({"deal": DEAL}, {"points": {"a": 40, "b": 30}, "net": {"a": 40}}, False, id="points won"),
        pytest.param({"deal": DEAL}, {"winner": "a", "points": {"a": 10, "b": 0}, "net": {"a": 10}}, False, id="points won by the named winner"),
        pytest.param(FREE_DROP, {"points": {"a": 18, "c": 0}, "net": {"a": 18}}, False, id="points won beside a free drop"),
        pytest.param(OUTWEIGHED, {"winner": "a", "points": {"b": 17}, "net": {"b": 2}}, False, id="value cards outweigh the charge"),
    ],
)  # fmt: skip
def test_a_gain_that_may_be_a_loss_with_no_sign_is_refused(api, subject, ruling, is_refused):
    errors = api.post(AUDIT, subject | {"ruling": ruling}).json.get("errors", [])
    assert [each["code"] for each in errors] == ["loss_without_minus"] * is_refused
