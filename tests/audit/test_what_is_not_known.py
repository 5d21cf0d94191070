"""Where a sum cannot be given, the audit says whose it is, why, and how many points it is."""

import pytest

from tests.support import disputes as cases
from tests.support.client import AUDIT, without
from tests.support.matches import game, rejoin, won

LOSER = {"hand": {"wild_joker": "7H", "groups": cases.COSTS_18}, "role": "loser"}
UNPRICED_DEAL = without(cases.DEAL, "point_value")
DROPPED = cases.record(cases.move("c", "drop"), cases.DRAW, cases.DRAW)["replay"]


def hand(points, **fields):
    return LOSER | {"hand": LOSER["hand"] | fields, "ruling": {"points": points}}


def unpriced(answer):
    return [(each["player"], each["code"], each.get("points")) for each in answer["unpriced"]]


@pytest.mark.parametrize(
    ("dispute", "expected"),
    [
        (hand(30), [(None, "no_point_value", 12)]),
        (hand(10), [(None, "no_point_value", -8)]),
        (hand(30, variant="pool_101"), [(None, "points_have_no_price", 12)]),
        (hand(9, rules={"deal_show": True}, variant="pool_101") | {"ruling": {"points": 12}}, [(None, "points_have_no_price", None)]),
        (hand(80, rules={"max_total_loss": 50}), [(None, "needs_whole_deal", 62)]),
        (hand(30, rules={"neighbour_jokers": True, "card_value": 10}), [(None, "needs_whole_deal", 12)]),
        ({"deal": UNPRICED_DEAL, "ruling": {"points": {"b": 25}}}, [("a", "no_point_value", -7), ("b", "no_point_value", 7)]),
        ({"deal": UNPRICED_DEAL | {"variant": "pool_101"}, "ruling": {"points": {"b": 25}}}, [("b", "points_have_no_price", 7)]),
        ({"deal": UNPRICED_DEAL | {"variant": "pool_101"}, "ruling": {"net": {"b": -25}}}, [("b", "points_have_no_price", None)]),
        ({"replay": without(DROPPED, "point_value"), "ruling": {"winner": "a", "points": {"b": 1, "c": 30}}}, [("b", "no_point_value", None), ("c", "no_point_value", 20)]),
        ({"replay": without(DROPPED, "point_value"), "ruling": {"winner": "a", "points": {"b": 0, "c": 10}}}, []),
        ({"replay": DROPPED, "ruling": {"winner": "a", "points": {"a": 5, "b": 0, "c": 10}}}, [("a", "winner_also_lost", None)]),
        ({"game": game("ab", cases.ruled(won("a", b=40), b=41), cases.ruled(won("a", b=2), b=5), won("a", b=80)), "ruling": {"payouts": {"a": 50}}}, [("b", "score_only", 4)]),
        ({"game": game("abc", cases.ruled(cases.FIRST, "b"))}, [(who, "charge_not_stated", None) for who in "abc"]),
    ],
)  # fmt: skip
def test_an_unpriced_wrong_has_its_player_its_reason_and_its_points(api, dispute, expected):
    assert unpriced(api.answer(AUDIT, dispute)) == expected


def test_a_wrong_verdict_alone_costs_a_loser_nothing_and_a_declarer_the_winnings(api):
    loser = hand(18) | {"point_value": 1, "ruling": {"points": 18, "valid": True}}
    assert unpriced(api.answer(AUDIT, loser)) == []
    shown = {"hand": {"wild_joker": "7H", "groups": cases.WINS}, "point_value": 1}
    answer = api.answer(AUDIT, shown | {"ruling": {"points": 0, "valid": False}})
    assert unpriced(answer) == [(None, "winnings_unknown", None)]


@pytest.mark.parametrize(("paid", "named"), [({"a": 100}, True), ({"a": 75, "b": 25}, False)])
def test_a_forbidden_rejoin_is_named_unless_its_fee_came_back(api, paid, named):
    played = game("abc", won("a", b=80, c=80), won("c", a=2, b=80), rejoin("b"), cases.LAST)
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": paid}})
    assert (("b", "rejoined_later", None) in unpriced(answer)) == named


@pytest.mark.parametrize(
    "dispute",
    [
        hand(30) | {"point_value": 1, "currency_decimals": 0},
        {"deal": cases.DEAL | {"currency_decimals": 0}, "ruling": {"points": {"b": 30}}},
        {"replay": DROPPED | {"currency_decimals": 0}, "ruling": {"points": {"c": 22}}},
        {"game": game("ab", won("a", b=80), won("a", b=80), currency_decimals=0), "ruling": {"payouts": {"a": 38}}},
    ],
    ids=["hand", "deal", "record", "game"],
)  # fmt: skip
def test_a_sum_is_in_the_currency_of_what_was_played(api, dispute):
    assert "12" in [each["amount"] for each in api.answer(AUDIT, dispute)["owed"]]


def test_the_shares_of_a_game_called_off_add_up_in_its_account(api):
    events = {"type": "leave", "player": "c"}, {"type": "void"}
    played = game("abc", *events, rake_percent=10, rules={"void_settlement": "share"})
    said = " ".join(api.answer(AUDIT, {"game": played, "ruling": {"payouts": {}}})["explanation"])
    for part in (
        "25.00. A rake of 10% takes 2.50, and leaves 22.50.",
        "For player a, a fee of 25.00 and a share of 11.25 make 36.25.",
        "Player c is due 0.00.",
    ):
        assert part in said
