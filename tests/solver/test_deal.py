"""One deal. Each test is named after the rule that it holds."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import VARIANTS
from tests.support import disputes
from tests.support.client import DEAL, GAME, SHOW, without
from tests.support.disputes import DEAL as SHOWN
from tests.support.matches import game
from tests.support.player import play
from tests.support.records import HANDS

WINNER = {"id": "a", "outcome": "show", "groups": SHOW}
COSTS_23 = ["3D 4D 5D", "8S 9S 10S 7C", "2S 2C 2D", "8D 5S QC"]
ALSO_VALID = ["3D 4D 5D", "8S 9S 10S 7C", "2S 2C 2D", "JS JD JC"]


def deal(*losers, winner=WINNER, **fields):
    players = [winner] + [
        {"id": name}
        | ({"outcome": loser} if isinstance(loser, str) else {"outcome": "in_play"} | loser)
        for name, loser in zip("bcdefg", losers, strict=False)
    ]
    return {"wild_joker": "7H", "players": players} | fields


def basic(*players):
    seats = [{"id": name, **seat} for name, seat in zip("ab", players, strict=True)]
    return {"variant": "basic", "players": seats}


def charges(api, body):
    return [(line["points"], line["basis"]) for line in api.answer(DEAL, body)["players"]]


@pytest.mark.parametrize(
    ("loser", "fields", "charge"),
    [
        ({"groups": COSTS_23}, {}, (23, "hand_score")),
        ({"groups": [" ".join(COSTS_23)]}, {}, (80, "hand_score")),
        ({"groups": [" ".join(COSTS_23)]}, {"rules": {"auto_arrange": True}}, (22, "hand_score")),
        ({"cards": " ".join(COSTS_23)}, {}, (22, "hand_score")),
        ({"groups": ALSO_VALID}, {}, (2, "min_loss")),
        ({"groups": ALSO_VALID}, {"rules": {"min_loss": 0}}, (0, "hand_score")),
        ({"groups": COSTS_23, "had_turn": False}, {}, (23, "hand_score")),
        (
            {"groups": COSTS_23, "had_turn": False},
            {"rules": {"deal_show": True}},
            (11, "deal_show"),
        ),
        ({"groups": COSTS_23}, {"rules": {"deal_show": True}}, (23, "hand_score")),
        (
            {"groups": ALSO_VALID, "had_turn": False},
            {"rules": {"deal_show": True}},
            (2, "deal_show"),
        ),
        (
            {"outcome": "show", "groups": COSTS_23},
            {"rules": {"wrong_show": 60}},
            (60, "wrong_show"),
        ),
        ("first_drop", {}, (10, "first_drop")),
        ("middle_drop", {"variant": "pool_201"}, (50, "middle_drop")),
        ("missed_turns", {}, (30, "missed_turns")),
        ("left_table", {}, (30, "left_as_middle_drop")),
        ({"outcome": "left_table", "first_turn": True}, {}, (10, "left_as_first_drop")),
        ("missed_turns", {"rules": {"drops_allowed": False}}, (80, "out_without_drops")),
        (
            {"outcome": "left_table", "first_turn": True},
            {"variant": "deals"},
            (80, "out_without_drops"),
        ),
    ],
)
def test_the_winner_scores_nothing_and_a_loser_pays_by_the_rule_named(api, loser, fields, charge):
    assert charges(api, deal(loser, **fields)) == [(0, "valid_show"), charge]


def test_the_last_player_in_wins_and_needs_no_cards_and_no_joker(api):
    players = [{"id": "a", "outcome": "first_drop"}, {"id": "b", "outcome": "in_play"}]
    answer = api.answer(DEAL, {"players": players})
    assert (answer["winner"], answer["rake"]) == ("b", None)
    assert answer["players"][1] == {
        "id": "b",
        "points": 0,
        "basis": "last_player_in",
        "hand": None,
        "value": 0,
        "net": 10,
    }


def test_a_show_is_judged_and_not_taken_on_trust(api):
    answer = api.answer(DEAL, deal("in_play", winner=WINNER | {"groups": COSTS_23}))
    assert answer["winner"] == "b"
    assert answer["players"][0]["hand"]["reasons"][0]["code"] == "invalid_group"


def test_a_show_made_before_the_second_joker_opened_closes_it_for_the_losers_too(api):
    two = {"variant": "two_joker", "second_wild_joker": "QS"}
    assert charges(api, deal({"groups": COSTS_23}, **two))[1][0] == 13
    early = WINNER | {"second_joker_open": False}
    assert charges(api, deal({"groups": COSTS_23}, winner=early, **two))[1][0] == 23


def test_a_wrong_show_is_not_saved_by_a_joker_that_opened_later(api):
    needs_queen = {
        "outcome": "show",
        "groups": [*ALSO_VALID[:3], "JS JD QC"],
        "second_joker_open": False,
    }
    body = deal(needs_queen, variant="two_joker", second_wild_joker="QS")
    assert charges(api, body)[1] == (80, "wrong_show")


@pytest.mark.parametrize("outcome", ["in_play", "left_table", "missed_turns"])
def test_in_basic_every_card_left_counts_matched_or_not(api, outcome):
    winner = {"outcome": "went_out" if outcome == "in_play" else "in_play"}
    body = basic(winner, {"outcome": outcome, "cards": "AS 2S 3S KD"})
    assert charges(api, body)[1] == (16, "cards_left")


def test_basic_has_no_minimum(api):
    assert (
        charges(api, basic({"outcome": "went_out"}, {"outcome": "in_play", "cards": "AS"}))[1][0]
        == 1
    )


@pytest.mark.parametrize(("least", "line"), [(6, (6, "cards_left")), (7, (7, "min_loss"))])
def test_a_minimum_holds_in_basic_too(api, least, line):
    seats = [{"id": "a", "outcome": "went_out"}, {"id": "b", "outcome": "in_play", "cards": "6S"}]
    body = {"variant": "basic", "rules": {"min_loss": least}, "players": seats}
    loser = api.answer(DEAL, body)["players"][1]
    assert (loser["points"], loser["basis"]) == line


@pytest.mark.parametrize(
    ("money", "amounts", "rake"),
    [
        ({"point_value": "0.50", "rake_percent": "10"}, ["14.85", "-11.50", "-5.00"], "1.65"),
        ({"point_value": "0.005"}, ["0.17", "-0.12", "-0.05"], "0.00"),  # 0.115 rounds up.
        ({"point_value": "0.01", "rake_percent": "11.9"}, ["0.30", "-0.23", "-0.10"], "0.03"),
        ({"point_value": "0.5", "currency_decimals": 0}, ["17", "-12", "-5"], "0"),
        (
            {"point_value": "1e-8", "currency_decimals": 8},
            ["0.00000033", "-0.00000023", "-0.00000010"],
            "0.00000000",
        ),
        ({"point_value": 1, "rake_percent": 100}, ["0.00", "-23.00", "-10.00"], "33.00"),
        ({"point_value": "0"}, ["0.00", "0.00", "0.00"], "0.00"),
    ],
)
def test_losses_round_half_up_and_the_rake_rounds_down(api, money, amounts, rake):
    answer = api.answer(DEAL, deal({"groups": COSTS_23}, "first_drop", **money))
    assert ([line["amount"] for line in answer["players"]], answer["rake"]) == (amounts, rake)


def test_a_json_number_is_read_from_its_text_and_never_as_a_float(api):
    text = json.dumps(deal("first_drop", point_value="@")).replace('"@"', "999999999999999.0005")
    assert api.answer(DEAL, text)["players"][1]["amount"] == "-9999999999999990.01"


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        (deal({"outcome": "show", "groups": ALSO_VALID}), "#/players/1", "two_winners"),
        (deal("in_play", winner={"id": "a", "outcome": "in_play"}), "#/players", "no_winner"),
        (deal("first_drop", winner=WINNER | {"groups": COSTS_23}), "#/players", "no_winner"),
        (deal({"id": "a", "outcome": "first_drop"}), "#/players/1/id", "duplicate_id"),
        (deal(*["first_drop"] * 6), "#/players", "wrong_player_count"),
        (deal(), "#/players", "wrong_player_count"),
        (deal("in_play"), "#/players/1/cards", "required"),
        (deal({"cards": " ".join(COSTS_23) + " 4S"}), "#/players/1/cards", "wrong_card_count"),
        (
            deal({"groups": ["AH AH 3D", *COSTS_23[1:]]}),
            "#/players/1/groups/0/1",
            "too_many_copies",
        ),
        (
            deal(
                {"outcome": "first_drop", "cards": "7H 7H"},
                {"outcome": "first_drop", "cards": "7H"},
            ),
            "#/players/2/cards/0",
            "too_many_copies",
        ),
        (deal("first_drop", variant="deals"), "#/players/1/outcome", "drop_not_allowed"),
        (
            deal("first_drop", "first_drop", variant="deals", rules={"deals": 2}),
            "#/players/1/outcome",
            "drop_not_allowed",
        ),
        (deal("went_out"), "#/players/1/outcome", "not_in_this_game"),
        (deal("dropped"), "#/players/1/outcome", "unknown_value"),
        (
            deal({"outcome": "first_drop", "had_turn": False}),
            "#/players/1/had_turn",
            "unknown_field",
        ),
        (
            deal("first_drop", winner=WINNER | {"second_joker_open": False}),
            "#/players/0/second_joker_open",
            "not_in_this_game",
        ),
        ({"players": deal("first_drop")["players"]}, "#/wild_joker", "required"),
        (basic({"outcome": "went_out"}, {"outcome": "went_out"}), "#/players/1", "two_winners"),
        (
            basic({"outcome": "in_play"}, {"outcome": "first_drop"}),
            "#/players/1/outcome",
            "drop_not_allowed",
        ),
        (
            deal("first_drop", variant="pool_101", point_value="1"),
            "#/point_value",
            "not_in_this_game",
        ),
        (deal("first_drop", point_value="-1"), "#/point_value", "out_of_range"),
        (deal("first_drop", point_value="1e999999"), "#/point_value", "out_of_range"),
        (deal("first_drop", point_value="1e-999999"), "#/point_value", "out_of_range"),
        (deal("first_drop", point_value="0e999999"), "#/point_value", "out_of_range"),
        (deal("first_drop", point_value="NaN"), "#/point_value", "wrong_type"),
        (deal("first_drop", point_value="1,000"), "#/point_value", "wrong_type"),
        (deal("first_drop", point_value=True), "#/point_value", "wrong_type"),
        (deal("first_drop", rake_percent="100.01"), "#/rake_percent", "out_of_range"),
    ],
)
def test_an_impossible_deal_is_refused(api, body, pointer, code):
    assert api.refusal(DEAL, body) == (pointer, code)


@given(
    st.sampled_from(["points", "two_joker", "seven_card", "basic"]),
    st.integers(0, 10**6),
    st.decimals(0, 10**15, places=10),
    st.decimals(0, 100, places=3),
    st.integers(0, 8),
)
def test_money_adds_up_to_zero_and_no_loss_is_beyond_the_rules(
    api, variant, seed, value, rake, places
):
    money = {"point_value": str(value), "rake_percent": str(rake), "currency_decimals": places}
    body = play(variant, seed, patience=30).settle | money
    answer = api.answer(DEAL, body)
    assert sum(Fraction(line["amount"]) for line in answer["players"]) == -Fraction(answer["rake"])
    rules = VARIANTS[variant]
    for line in answer["players"]:
        assert Decimal(line["amount"]).as_tuple().exponent == -places
        if line["id"] != answer["winner"]:
            if line["basis"].endswith("_penalty"):
                assert line["points"] == body["rules"][line["basis"]]
            else:
                assert max(1, rules.min_loss) <= line["points"] <= (rules.max_score or 100)
            rounding = -Fraction(line["amount"]) - line["points"] * Fraction(value)
            assert -Fraction(1, 2) < rounding * 10**places <= Fraction(1, 2)


def nets(answer):
    return [each["net"] for each in answer["players"]]


def test_the_cap_on_a_loss_needs_no_value_cards(api):
    assert nets(api.answer(DEAL, SHOWN | {"rules": {"max_total_loss": 15}})) == [25, -15, -10]


def test_a_gain_of_one_point_gives_way_to_that_cap(api):
    rules = {"neighbour_jokers": True, "card_value": 19, "max_total_loss": 1, "first_drop": 2}
    # b's 8H collects 19 for a hand that costs 18. Then a and b share c's 2, and c pays only 1.
    deal = SHOWN | {"rules": rules}
    assert nets(api.answer(DEAL, deal)) == [0, 1, -1]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, [90, -80, -10]),
        ({"neighbour_jokers": True, "card_value": 10}, [80, -70, -10]),  # b's 8H still collects.
    ],
)
def test_a_loser_who_submitted_nothing_may_pay_the_full_count(api, rules, expected):
    a, _, c = SHOWN["players"]
    b = {"id": "b", "outcome": "in_play", "submitted": False}
    b["cards"] = SHOWN["players"][1]["groups"].replace("|", "")
    deal = SHOWN | {"players": [a, b, c], "rules": rules | {"unsubmitted_hand": "full_count"}}
    assert nets(api.answer(DEAL, deal)) == expected


def test_the_last_player_in_has_value_cards_if_the_hand_is_sent(api):
    rules = {"neighbour_jokers": True, "card_value": 10}
    _, b, c = SHOWN["players"]
    for held in (b, without(b, "groups") | {"cards": b["groups"].replace("|", "")}):
        answer = api.answer(DEAL, SHOWN | {"players": [held, c], "rules": rules})
        assert answer["players"][0]["value"] == 10


@pytest.mark.parametrize("route", [DEAL, GAME])
def test_a_loser_has_no_fourteenth_card_to_discard(api, route):
    seats = [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {"id": "b", "outcome": "in_play", "cards": f"{HANDS['b']} JD"},
    ]
    deal = {"wild_joker": "7H", "players": seats}
    body = deal if route == DEAL else game("ab", deal | {"type": "deal"})
    assert api.refusal(route, body)[1] == "wrong_card_count"


SHOWS = {"id": "a", "outcome": "show", "groups": SHOW}


LOOSE = disputes.COSTS_18.replace("|", "")


def points(settlement):
    return [line["points"] for line in settlement["players"]]


@pytest.mark.parametrize(("submitted", "charge"), [(True, 15), (False, 80)])
def test_ungrouped_cards_count_as_submitted_unless_the_seat_says_not(api, submitted, charge):
    loser = {"id": "b", "outcome": "in_play", "cards": LOOSE, "submitted": submitted}
    sent = {"wild_joker": "7H", "players": [SHOWS, loser]} | disputes.FULL_COUNT
    assert points(api.answer(DEAL, sent)) == [0, charge]
