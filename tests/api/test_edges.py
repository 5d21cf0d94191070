"""Sums at their bounds, and the sentences that give a player the sum."""

from decimal import Decimal

import pytest

from solver.core.money import in_proportion, rake_on
from tests.support.client import AUDIT, DEAL, GAME, REPLAY
from tests.support.records import does, draws, record, shows

POOL = {"variant": "pool_101", "entry_fee": "25", "rake_percent": "10", "players": ["a", "b"]}
ONE_RUN = "3H 4H 5H | 5C 7D 9C | 2D 2C 2H | 8D 5S KS JH"


def lost(points):
    return {"type": "deal", "winner": "a", "points": {"b": points}}


def test_a_rake_just_short_of_a_unit_or_of_half_of_one_is_not_rounded_up():
    assert [rake_on(units, Decimal(1), "down") for units in (99, 100)] == [0, 1]
    assert [rake_on(units, Decimal(1), "half_up") for units in (49, 50)] == [0, 1]


def test_the_odd_unit_goes_to_the_largest_remainder_and_not_the_largest_share():
    assert in_proportion(10, {"a": 4, "b": 2, "c": 1}) == {"a": 6, "b": 3, "c": 1}
    assert in_proportion(5, {"a": 5, "b": 1, "c": 3}) == {"a": 3, "b": 0, "c": 2}
    assert in_proportion(3, {"a": 7, "b": 2}) == {"a": 2, "b": 1}


@pytest.mark.parametrize(
    ("rules", "possible", "impossible"),
    [({}, 2, 1), ({"wrong_show": 40}, 80, 81), ({"ace_points": 1, "max_score": 75}, 75, 76)],
)
def test_a_scored_deal_may_cost_up_to_each_bound_and_no_further(api, rules, possible, impossible):
    api.answer(GAME, POOL | {"rules": rules, "events": [lost(possible)]})
    beyond = POOL | {"rules": rules, "events": [lost(impossible)]}
    assert api.refusal(GAME, beyond) == ("#/events/0/points/b", "impossible_points")


@pytest.mark.parametrize(
    ("events", "said"),
    [
        (
            [lost(80)] * 2,
            "fees come to 50.00, and less a rake of 5.00 the prize is 45.00. Player a",
        ),
        ([{"type": "void"}], "every fee goes back, with no rake. Player a is due 25.00."),
    ],
)
def test_a_games_account_has_its_sums(api, events, said):
    answer = api.answer(AUDIT, {"game": POOL | {"events": events}, "ruling": {"payouts": {}}})
    assert said in " ".join(answer["explanation"])


@pytest.mark.parametrize(("arranged", "points"), [(False, 60), (True, 58)])
def test_a_losers_account_adds_up_the_arrangement_that_was_charged(api, arranged, points):
    hand = {"wild_joker": "Q", "groups": ONE_RUN, "rules": {"auto_arrange": arranged}}
    answer = api.answer(AUDIT, {"hand": hand, "role": "loser", "ruling": {"points": points}})
    _, _, summed, *better = answer["explanation"]
    assert summed.startswith("Without enough sequences")
    assert summed.endswith(f"= {points}.")
    assert len(better) == (not arranged)


def test_an_unfinished_record_still_explains_its_wrong_show(api):
    spoilt = ["AH 2H 9D", "5C 6C JK", "9S 9H 3H", "KS KH KD KC"]
    answer = api.answer(AUDIT, {"replay": record(shows("a", spoilt)), "ruling": {"winner": "b"}})
    assert answer["finding"] == "undecidable"
    assert [(each["player"], each["hand"]["valid"]) for each in answer["hands"]] == [("a", False)]
    assert "AH 2H 9D" in " ".join(answer["explanation"])


def test_each_draw_from_the_unknown_stock_takes_one_card_from_it(api):
    moves = [draws("a", card="4S"), does("a", "discard", card="4S")]
    moves += [draws("b", card="6D"), does("b", "discard", card="6D")]
    turns = api.answer(REPLAY, record(moves, stock=[], stock_size=40))["turns"]
    assert [turn["stock_size"] for turn in turns] == [39, 38]


@pytest.mark.parametrize(("least", "line"), [(6, (6, "cards_left")), (7, (7, "min_loss"))])
def test_a_minimum_holds_in_basic_too(api, least, line):
    seats = [{"id": "a", "outcome": "went_out"}, {"id": "b", "outcome": "in_play", "cards": "6S"}]
    body = {"variant": "basic", "rules": {"min_loss": least}, "players": seats}
    loser = api.answer(DEAL, body)["players"][1]
    assert (loser["points"], loser["basis"]) == line
