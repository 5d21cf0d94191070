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
        ({"game": game("ab", won("a", b=80), cases.ruled(won("a", b=80), b=2))}, [(who, "payout_not_stated", None) for who in "ab"]),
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
        {"game": game("ab", won("a", b=80), won("a", b=80), currency_decimals=0, rake_percent=0), "ruling": {"payouts": {"a": 38}}},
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


@pytest.mark.parametrize(
    ("played", "lines"),
    [
        (
            game("abc", cases.FIRST, {"type": "void"}),
            ["The game was called off after 1 deal, so every fee goes back, with no rake.", "Player c is due 25.00."],
        ),
        (
            game("ab", won("a", b=80), won("a", b=80), rake_percent=0),
            ["The game ended after 2 deals.", "Player a ends on 0 points, and is due 50.00."],
        ),
        (
            game("ab", won("a", b=80), won("a", b=80), rake_percent=50),
            ["Player a ends on 0 points, and is due 25.00."],
        ),
        (
            game("ab", won("a", b=80), won("a", b=80), entry_fee="0"),
            ["Player a ends on 0 points.", "Player b ends on 160 points."],
        ),
    ],
    ids=["called off", "won", "half raked", "free"],
)  # fmt: skip
def test_a_games_account_says_how_it_ended_and_what_each_is_due(api, played, lines):
    said = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {}}})["explanation"]
    assert [line for line in lines if line not in said] == []


def test_no_payout_is_worked_out_from_scores_that_cannot_take_the_next_event(api):
    # By the platform's scores c wins the third deal while out, so its scores lead nowhere.
    events = won("a", b=2, c=80), cases.ruled(won("a", b=80, c=2), b=80, c=40), won("c", a=2, b=80)
    answer = api.answer(AUDIT, {"game": game("abc", *events)})
    assert sums(answer) == dict.fromkeys("abc", "payout_not_stated")


def signed(answer):
    for each in answer["owed"]:
        yield each["player"], ("" if each["to"] == "player" else "-") + each["amount"]


def sums(answer):
    owed = dict(signed(answer))
    remedies = {each["player"]: f"remedy {each['amount']}" for each in answer["remedies"]}
    return owed | remedies | {player: code for player, code, _ in unpriced(answer)}


@pytest.mark.parametrize(
    "denial",
    [{"points": {"a": 1}}, {"net": {"a": -1}}, {"amounts": {"a": "-0.01"}}, {"winner": "c"}],
)
def test_a_show_that_the_ruling_denies_by_any_figure_was_followed_by_no_submission(api, denial):
    ruling = {"points": {"b": 15} | denial.get("points", {})} | without(denial, "points")
    answer = api.answer(AUDIT, cases.record(*cases.SHOW, **cases.FULL_COUNT) | {"ruling": ruling})
    assert "b" not in [each.get("player") for each in answer["differences"]]


@pytest.mark.parametrize(
    "accepted", [{"winner": "a"}, {"net": {"a": 0}}, {"net": {"c": -80}}, {"points": {"a": 0}}]
)
def test_after_a_show_that_was_accepted_a_hand_not_submitted_pays_the_cap(api, accepted):
    ruling = {"points": {"b": 14} | accepted.get("points", {})} | without(accepted, "points")
    answer = api.answer(AUDIT, cases.record(*cases.SHOW, **cases.FULL_COUNT) | {"ruling": ruling})
    assert [each["correct"] for each in answer["differences"] if each["player"] == "b"] == [80]


@pytest.mark.parametrize(
    ("ruled", "b_pays"),
    [
        (cases.ruled({}, "c", b=1), 15),
        (cases.ruled({}, a=1, b=1), 15),
        (cases.ruled({}, "a", b=1), 80),
    ],
)
def test_a_record_in_a_game_needs_submissions_only_if_its_show_was_accepted(api, ruled, b_pays):
    sent = without(cases.record(*cases.SHOW)["replay"], "point_value")
    played = game("abc", {"type": "deal", "replay": sent} | ruled, **cases.FULL_COUNT)
    differences = api.answer(AUDIT, {"game": played})["differences"]
    assert [each["correct"] for each in differences if each.get("player") == "b"] == [b_pays]


@pytest.mark.parametrize(
    ("fields", "ruling", "expected"),
    [
        # Only the winner's points are stated, so it matters to the money who paid them.
        ({"point_value": "0.01"}, {"winner": "a", "net": {"a": 1}}, {"a": "0.27"}),
        ({"point_value": "0.001", "currency_decimals": 3}, {"net": {"a": 30}, "winner": "a"}, {"a": "-0.002"}),
        ({"point_value": "0.125"}, {"winner": "a", "net": {"a": 40}}, {"a": "amount_not_stated"}),
        ({"point_value": "0.125", "players": cases.DEAL["players"][:2]}, {"winner": "a", "net": {"a": 40}}, {"a": "-2.75"}),
        ({}, {"net": {"b": 0}, "winner": "a"}, {"a": "18.00", "b": "-18.00"}),
        ({}, {"net": {"a": 0, "b": -18}}, {"a": "28.00"}),
        ({}, {"points": {"a": 0, "b": 0, "c": 0}, "net": {"a": 28}}, {"a": None, "b": "-18.00", "c": "-10.00"}),
        ({}, {"points": {"a": 0, "b": 0, "c": 0}, "net": {"a": 0}}, {"a": "28.00", "b": "-18.00", "c": "-10.00"}),
        ({}, {"points": {"a": 0, "b": 20, "c": 10}, "net": {"a": 30, "b": -20, "c": -10}, "amounts": {"a": 30, "b": -20, "c": -10}}, {"a": "-2.00", "b": "2.00"}),
        ({}, {"net": {"a": -80, "b": 90}, "amounts": {"c": "-10"}}, {"a": "108.00", "b": "-108.00"}),
    ],
)  # fmt: skip
def test_a_sum_is_given_just_where_the_stated_figures_fix_it(api, fields, ruling, expected):
    found = sums(api.answer(AUDIT, {"deal": cases.DEAL | fields, "ruling": ruling}))
    assert {player: found.get(player) for player in expected} == expected


def test_a_remedy_of_one_minor_unit_is_listed_and_a_right_drop_is_no_debt(api):
    ruling = {"winner": "a", "points": {"b": 1, "c": 10}}
    answer = api.answer(AUDIT, {"replay": DROPPED | {"point_value": "0.01"}, "ruling": ruling})
    assert (sums(answer), answer["owed"]) == ({"b": "remedy 0.01"}, [])


@pytest.mark.parametrize(("charge", "finding"), [(0, "upheld"), (1, "overturned")])
def test_a_player_who_has_left_the_game_is_charged_nothing_in_a_later_deal(api, charge, finding):
    events = {"type": "leave", "player": "c"}, cases.ruled(won("a", b=20), "a", b=20, c=charge)
    answer = api.answer(AUDIT, {"game": game("abc", *events)})
    assert (answer["finding"], "ruled wrongly" in str(answer["explanation"])) == (
        finding,
        bool(charge),
    )


def test_payouts_after_play_went_astray_are_not_called_right_or_wrong(api):
    played = game("abc", cases.FIRST, cases.B_OUT, cases.LAST)
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {"c": 75}}})
    assert [each["field"] for each in answer["differences"]] == ["points"]
