"""What is owed, what has no price and what would remedy, worked by hand at the corners."""

import json
import re

import pytest

from tests.support.client import AUDIT, part_of, without
from tests.support.contract import ROOT
from tests.support.matches import game, leave, rejoin, won

CASES = list(map(json.loads, (ROOT / "tests/cases/owed.jsonl").read_text("utf-8").splitlines()))
WINS = "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
COSTS_18 = "4D 5D 6D | 10S JS 7S | 8C 8H 8D | 2C 3S 3D QH"  # 15 at its best.
DEAL = {
    "wild_joker": "7H",
    "point_value": "1.00",
    "players": [
        {"id": "a", "outcome": "show", "groups": WINS},
        {"id": "b", "outcome": "in_play", "groups": COSTS_18},
        {"id": "c", "outcome": "first_drop"},
    ],
}
RECORD = {
    "wild_joker": "7C",
    "point_value": "1.00",
    "players": ["a", "b", "c"],
    "hands": {
        "a": "AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S",
        "b": COSTS_18.replace("|", ""),
        "c": "AS 2S 5S 6H 10H JH QD JD 10D AC 4C 9C QC",  # 76 at its best.
    },
    "open_card": "2D",
    "stock": "KC 4H JC",
    "stock_size": 65,
}
DRAW = {"player": "a", "move": "draw", "from": "stock"}
SHOW = [DRAW, {"player": "a", "move": "show", "discard": "4S", "groups": WINS}]
WRONG_SHOW = [DRAW, SHOW[1] | {"groups": [WINS.replace("|", "")]}]
SUBMIT = {"player": "b", "move": "submit", "groups": COSTS_18}


def move(player, name):
    return {"player": player, "move": name}


def record(*moves, **fields):
    return {"replay": RECORD | {"moves": list(moves)} | fields}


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


NO_WINNER, NO_CHARGE, NO_AMOUNT = "winner_not_stated", "charge_not_stated", "amount_not_stated"
DEAL_RULINGS = [
    ({"points": {"c": 30}}, {"a": "-20.00", "c": "+20.00"}),
    ({"net": {"c": -30}}, {"a": "-20.00", "c": "+20.00"}),
    ({"amounts": {"c": "-30"}}, {"c": "+20.00"}),
    ({"points": {"a": 80, "b": 0}}, {"a": "+108.00", "b": "-108.00"}),
    ({"net": {"a": -80, "b": 90}}, {"a": "+108.00", "b": "-108.00"}),
    ({"points": {"a": 80}}, {"a": "+108.00", "b": NO_WINNER, "c": NO_WINNER}),
    ({"points": {"a": 80, "b": 0, "c": 0}}, {"a": "+108.00", "b": NO_WINNER, "c": NO_WINNER}),
    ({"points": {"a": 0, "b": 0, "c": 30}}, {"a": NO_WINNER, "b": NO_WINNER, "c": "+20.00"}),
    ({"points": {"b": 0}}, {"a": NO_CHARGE, "b": NO_CHARGE}),
    ({"winner": "b"}, {"a": NO_CHARGE, "b": NO_CHARGE}),
    ({"winner": "a", "points": {"b": 0}}, {"a": "+18.00", "b": "-18.00"}),
    ({"winner": "a", "points": {"a": 28, "b": 18, "c": 10}}, {"a": "winner_also_lost"}),
    ({"points": {"a": 28, "b": 18, "c": 10}}, {"a": "winner_also_lost"}),
    ({"points": {"a": 80, "b": 18, "c": 10}}, {"a": "+108.00"}),
    ({"points": {"a": 0, "b": 0, "c": 0}}, {"a": "+28.00", "b": "-18.00", "c": "-10.00"}),
    ({"points": {"c": 30}, "amounts": {"c": "-10"}}, {"a": NO_AMOUNT}),
    ({"net": {"a": 40}}, {"a": "-12.00", "b": NO_AMOUNT, "c": NO_AMOUNT}),
]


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


REJECTED = {"winner": "b", "points": {"a": 80, "c": 10}}
WENT_ON = [*SHOW, move("c", "drop")]
RAISE, FULL_COUNT = {"point_value_step": "1"}, {"rules": {"unsubmitted_hand": "full_count"}}
AGAINST_THE_SHOW = {"a": "+171.00", "b": "-105.00", "c": "-66.00"}
RECORDS = {
    "the log is cut after the show": (record(*SHOW), REJECTED, "overturned", AGAINST_THE_SHOW),
    "nobody was asked to submit": (record(*WENT_ON, **FULL_COUNT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "nor in a log that is cut": (record(*SHOW, **FULL_COUNT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "groups that come after more play do not count": (record(*WENT_ON, SUBMIT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "the true winner cannot be taken to have won": (record(*WENT_ON), {"points": {"c": 10}}, "overturned", {"a": NO_WINNER, "b": NO_WINNER, "c": "-66.00"}),
    "nor when all that is stated is right": (record(*WENT_ON), {"points": {"c": 76}}, "upheld", {"a": NO_WINNER, "b": NO_WINNER}),
    "a stray move spoils no right ruling": (record(*SHOW, SUBMIT, SUBMIT), {"points": {"b": 18}}, "upheld", {}),
    "nor does a turn that times out": (record(*SHOW, move("c", "miss"), SUBMIT, **FULL_COUNT), {"points": {"b": 18, "c": 80}}, "upheld", {}),
    "nor a later submission": (record(*SHOW, SUBMIT | {"player": "c"}, SUBMIT), {"points": {"b": 18}}, "upheld", {}),
    "the last player in had won": (record(move("b", "drop"), move("c", "drop"), DRAW, move("a", "drop")), {"winner": "c", "points": {"a": 30}}, "overturned", {"a": "+50.00", "c": "-50.00"}),
    "a point's value went on climbing": (record(*WENT_ON, **RAISE), REJECTED, "overturned", dict.fromkeys("abc", NO_AMOUNT)),
    "it could climb no further": (record(*WENT_ON, **RAISE, point_value_max="1"), REJECTED, "overturned", AGAINST_THE_SHOW),
    "a wrong show was let win": (record(*WRONG_SHOW), {"points": {"b": 18, "c": 76}}, "undecidable", {"b": "remedy 18.00", "c": "remedy 76.00"}),
    "it was charged, and the log stops": (record(*WRONG_SHOW), {"points": {"a": 80, "c": 76}}, "undecidable", {"c": "unfinished"}),
    "a drop before the illegal move is put right": (record(move("c", "drop"), DRAW, DRAW), {"winner": "a", "points": {"b": 18, "c": 30}}, "undecidable", {"b": "remedy 18.00", "c": "+20.00"}),
    "but nobody pays back": (record(move("c", "drop"), DRAW, DRAW), {"winner": "a", "points": {"c": 2}}, "undecidable", {"b": NO_CHARGE}),
    "a remedy at a value that climbed": (record(DRAW, DRAW, **RAISE), {"winner": "a", "points": {"b": 18}, "amounts": {"c": "-6"}}, "undecidable", {"b": NO_AMOUNT, "c": "remedy 6.00"}),
}  # fmt: skip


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


HALF, CAP = {"deal_show": True}, {"unsubmitted_hand": "full_count"}
GROUPED, LOOSE = {"groups": COSTS_18}, {"cards": COSTS_18.replace("|", "")}
LOSERS = [
    (GROUPED, HALF, {}, 18, "upheld", None),
    (GROUPED, HALF, {}, 9, "undecidable", None),
    (GROUPED, HALF, {}, 12, "overturned", "had_turn_not_stated"),
    (GROUPED, HALF, {"had_turn": True}, 9, "overturned", "-9.00"),
    (GROUPED, HALF, {"had_turn": False}, 18, "overturned", "+9.00"),
    (GROUPED, {}, {"had_turn": False}, 9, "overturned", "-9.00"),
    (GROUPED, CAP, {}, 80, "overturned", "+62.00"),
    (LOOSE, CAP, {}, 80, "undecidable", None),
    (LOOSE, CAP, {}, 50, "overturned", "submitted_not_stated"),
    (LOOSE, CAP, {"submitted": False}, 80, "upheld", None),
    (LOOSE, CAP | HALF, {"submitted": False}, 7, "overturned", "-73.00"),
    (GROUPED, {"max_total_loss": 50}, {}, 80, "overturned", "needs_whole_deal"),
    (GROUPED, {"neighbour_jokers": True, "card_value": 10}, {}, 80, "overturned", "needs_whole_deal"),
]  # fmt: skip


def losing(cards, rules, facts, points):
    hand = {"wild_joker": "7H", "rules": rules} | cards
    return {"hand": hand, "role": "loser", "point_value": "1", "ruling": {"points": points}} | facts


@pytest.mark.parametrize(("cards", "rules", "facts", "points", "finding", "expected"), LOSERS)
def test_what_one_losing_hand_can_decide(api, cards, rules, facts, points, finding, expected):
    answer = api.answer(AUDIT, losing(cards, rules, facts, points))
    assert (answer["finding"], sums(answer).get(None)) == (finding, expected)
    assert any("owed" in each for each in answer["differences"]) == bool(answer["owed"])
    assert ("wrong either way" in str(answer["explanation"])) == ("not_stated" in (expected or ""))
    if finding == "undecidable":
        assert answer["explanation"][-1].startswith(("Send had_turn", "Send submitted"))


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
    assert sums(api.answer(AUDIT, body)) == {None: expected}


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


def ruled(event, winner=None, **points):
    return event | {"ruled": {"winner": winner, "points": points}}


FIRST, B_OUT = won("a", b=40, c=20), ruled(won("a", b=40, c=20), b=80)
LAST, NO_PAYOUT = won("a", b=80, c=80), "payout_not_stated"
GAMES = {
    "put out, with the payouts from the platform's scores": (game("abc", FIRST, B_OUT, rejoin("b"), LAST), None, {"b": "remedy 50.00", "c": "remedy 25.00"}),
    "put out of a game that is still on": (game("abc", FIRST, B_OUT), None, {"a": NO_PAYOUT, "b": "remedy 25.00", "c": NO_PAYOUT}),
    "put out, and later gave up": (game("abc", FIRST, B_OUT, leave("b"), leave("c")), {"a": "75"}, {"b": "remedy 25.00", "c": "remedy 25.00"}),
    "called off by shares": (game("abcd", leave("d"), FIRST, B_OUT, won("a", c=80), rules={"void_settlement": "share"}), {"a": "100"}, {"b": "remedy 33.33", "c": "remedy 33.33"}),
    "a rejoin that the rules forbid": (game("abc", won("a", b=80, c=80), won("c", a=2, b=80), rejoin("b"), LAST), {"a": "100"}, {"b": "rejoined_later", "c": "remedy 25.00"}),
    "the game was over, and a fee was taken": (game("ab", won("a", b=80), won("a", b=80), rejoin("b")), {"a": "75"}, {"a": "-25.00", "b": "+25.00"}),
    "a wrong score that changed nothing": (game("abc", ruled(FIRST, b=41), won("a", b=2, c=2), LAST), {"a": "75"}, {"b": "score_only"}),
    "kept in for a split": (game("abc", won("a", b=75, c=80), won("b", a=75, c=10), ruled(won("a", b=2, c=20), c=2), {"type": "split"}), None, {"a": "+4.16", "b": "+4.17", "c": "-8.33"}),
    "paid before the end": (game("ab", won("a", b=80), won("a", b=20)), {"a": "50"}, {"a": "unfinished", "b": "unfinished"}),
    "a ruling that puts everyone out": (game("ab", won("a", b=80), won("b", a=80), ruled(won("a", b=20), "a", a=80, b=80)), {"a": "50"}, {"a": "score_only", "b": "remedy 25.00"}),
    "a void deal was scored": (game("ab", won("a", b=80), ruled({"type": "deal", "void": True}, "a", b=40)), None, {"a": "score_only", "b": "remedy 25.00"}),
    "gin with no fee": (without(game("ab", won("a", b=999), variant="gin"), "entry_fee"), {}, {"a": "no_entry_fee", "b": "no_entry_fee"}),
}  # fmt: skip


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


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        (record(*SHOW, **FULL_COUNT) | {"ruling": {"points": {"b": 18}}}, ["no_submission"]),
        (record(*SHOW, SUBMIT, **FULL_COUNT) | {"ruling": {"points": {"b": 19}}}, []),
        (record(*SHOW, stock_size=3) | {"ruling": {"winner": "a"}}, ["short_shoe"]),
        ({"deal": DEAL, "ruling": {"points": {"b": 18}, "net": {"b": 18}}}, ["gain_for_a_loser"]),
    ],
)
def test_a_sum_that_may_rest_on_a_slip_is_warned_of(api, body, codes):
    assert [each["code"] for each in api.answer(AUDIT, body)["warnings"]] == codes


UNGROUPED = [DEAL["players"][0], {"id": "b", "outcome": "in_play"} | LOOSE, DEAL["players"][2]]
JUDGED = {"type": "deal", "wild_joker": "7H", "players": UNGROUPED}
DEFENDED = [
    {"id": "a", "outcome": "knock", "groups": "AS 2S 3S | 7C 8C 9C | KC KD KH | 8H"},
    {"id": "b", "outcome": "in_play", "cards": "AH 2H 3H 7D 8D 9D 10C JC KS 6H"},
]


@pytest.mark.parametrize(
    ("body", "is_warned"),
    [
        (losing(LOOSE, {}, {}, 18), True),
        (losing(LOOSE, {}, {}, 15), False),
        (losing(GROUPED, {}, {}, 15), False),
        (losing(LOOSE, {"auto_arrange": True}, {}, 18), False),
        ({"deal": DEAL | {"players": UNGROUPED}, "ruling": {"amounts": {"b": "-18"}}}, True),
        ({"deal": DEAL | {"players": UNGROUPED}, "ruling": {"points": {"c": 18}}}, False),
        (record(*SHOW) | {"ruling": {"points": {"b": 18}}}, True),
        (record(*WENT_ON) | {"ruling": REJECTED}, False),
        ({"game": game("abc", ruled(JUDGED, b=18))}, True),
        ({"deal": {"variant": "gin", "players": DEFENDED}, "ruling": {"points": {"a": 26}}}, True),
        (losing({"variant": "basic", "wild_joker": None, "cards": "AS", "may_discard": False}, {}, {}, 2), False),
    ],
)  # fmt: skip
def test_an_overturned_charge_on_ungrouped_cards_is_warned_of(api, body, is_warned):
    warned = [each["code"] for each in api.answer(AUDIT, body)["warnings"]]
    assert warned == ["scored_at_best"] * is_warned
