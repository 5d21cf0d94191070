import re

import pytest

from solver.rules import SETTINGS
from tests.support import disputes
from tests.support.client import (
    AUDIT,
    DEAL,
    GAME,
    REPLAY,
    SHOW,
    SPOILT,
    VALID,
    VALIDATE,
    audit,
    without,
)
from tests.support.examples import A_DEAL, A_GAME, A_RECORD

COSTS_23 = {"wild_joker": "QD", "groups": ["3H 4H 5H", "5C 6C 7C QD", "2D 2C 2H", "8D 5C KS"]}
NO_PURE = {"wild_joker": "KS", "cards": "2S 2H 2D 3S 3H 3D 5S 5H 5D 6S 6H 6D 6C"}


def would_hold(answer):
    return [(each["setting"], each["value"]) for each in answer["would_hold_under"]]


@pytest.mark.parametrize(
    ("name", "path", "subject", "ruling"),
    [
        ("hand", VALIDATE, SPOILT, {"valid": False, "points": 80}),
        ("deal", DEAL, A_DEAL, {"winner": "a", "points": {"a": 0, "c": 10}, "amounts": {"c": -5}}),
        ("game", GAME, A_GAME, {"payouts": {"a": "45", "c": "45.00", "b": "0"}}),
        ("replay", REPLAY, A_RECORD, {"winner": "a", "points": {"b": 9}}),
    ],
)
def test_a_right_ruling_is_upheld_beside_the_subjects_own_answer(api, name, path, subject, ruling):
    answer = audit(api, ruling, **{name: subject})
    assert (answer["finding"], answer["differences"], would_hold(answer)) == ("upheld", [], [])
    assert answer["result"] == api.answer(path, subject)


def test_cards_that_could_have_won_are_told_apart_with_both_groupings(api):
    answer = audit(api, {"valid": False}, hand=SPOILT)
    assert answer["causes"] == ["grouped_wrongly"]
    assert re.search(
        r"shown as AH 2H 3H 10H \| .* AH 2H 3H \| 4C 5C 10H 10H", answer["explanation"][-1]
    )


def test_cards_that_cannot_win_are_told_apart(api):
    answer = audit(api, {"valid": False}, hand=COSTS_23)
    assert answer["causes"] == ["no_winning_grouping"]
    assert "No grouping of these cards wins." in answer["explanation"]


def test_an_amount_of_zero_is_said_as_nothing(api):
    charged = audit(api, {"points": 0}, hand=COSTS_23, role="loser", point_value="0.50")
    assert "the player pays nothing, and by the rules pays 11.50." in str(charged["explanation"])
    unpaid = audit(api, {"payouts": {"a": "90.00"}}, game=A_GAME)
    assert "player c gets nothing, and by the rules gets 45.00." in str(unpaid["explanation"])


def test_a_miscount_is_added_up_and_priced(api):
    answer = audit(api, {"points": 80}, hand=COSTS_23, role="loser", point_value="0.50")
    assert (answer["finding"], answer["causes"]) == ("overturned", ["miscounted"])
    assert answer["differences"] == [
        {"field": "points", "ruled": 80, "correct": 23},
        {
            "field": "amounts",
            "ruled": "-40.00",
            "correct": "-11.50",
            "owed": {"to": "player", "amount": "28.50"},
        },
    ]
    assert any("8D (8) + 5C (5) + KS (10) = 23" in each for each in answer["explanation"])
    assert any("QD with 2D 2C 8D KS left over" in each for each in answer["explanation"])


@pytest.mark.parametrize(
    ("variant", "owed"), [("pool_101", []), ("deals", []), ("points", ["80.00"])]
)
def test_a_hand_is_priced_only_in_a_game_that_is_paid_by_the_point(api, variant, owed):
    body = {"hand": VALID | {"variant": variant}, "point_value": 1, "ruling": {"points": 80}}
    answer = api.answer(AUDIT, body)
    assert [each["owed"]["amount"] for each in answer["differences"][1:]] == owed
    assert [each["amount"] for each in answer["owed"]] == owed
    assert ("no price of their own" in str(answer["explanation"])) == (not owed)


def test_a_valid_show_that_was_refused_is_misjudged(api):
    show = VALID | {"groups": "AH 2H 3H 4H | 5C 6C JK | 9S 9H 9D | KS KH KD"}
    assert audit(api, {"valid": False, "points": 80}, hand=show)["causes"] == ["misjudged"]


@pytest.mark.parametrize(
    ("subject", "ruling", "changes"),
    [
        ({"hand": SPOILT}, {"valid": True}, [("auto_arrange", True)]),
        ({"hand": SPOILT}, {"points": 40}, [("wrong_show", 40)]),
        ({"hand": NO_PURE, "role": "loser"}, {"points": 54}, [("no_pure_sequence", "card_total")]),
        ({"hand": VALID, "role": "loser"}, {"points": 0}, [("min_loss", 0)]),
        ({"deal": A_DEAL}, {"points": {"c": 20}}, [("first_drop", 20)]),
        ({"deal": A_DEAL}, {"points": {"c": 20, "b": 1}}, []),
    ],
)
def test_a_house_rule_is_named_only_if_judging_again_under_it_gives_the_whole_ruling(
    api, subject, ruling, changes
):
    answer = audit(api, ruling, **subject)
    assert (answer["finding"], would_hold(answer)) == ("overturned", changes)
    assert ("other_house_rule" in answer["causes"]) == bool(changes)


def test_every_value_that_is_tried_is_one_that_its_setting_takes():
    tried = [(name, value) for name, each in SETTINGS.items() for value in each.usual]
    assert [SETTINGS[name].fault(name, value) for name, value in tried] == [None] * len(tried)


def test_a_loser_in_basic_pays_for_every_card(api):
    hand = {"variant": "basic", "cards": "AS 2S 3S KD", "may_discard": False}
    assert audit(api, {"points": 16}, hand=hand, role="loser")["finding"] == "upheld"


def test_a_player_left_out_of_the_payouts_is_owed_and_one_overpaid_owes(api):
    answer = audit(api, {"payouts": {"a": "90.00"}}, game=A_GAME)
    assert [(each["player"], each["owed"]) for each in answer["differences"]] == [
        ("a", {"to": "platform", "amount": "45.00"}),
        ("c", {"to": "player", "amount": "45.00"}),
    ]


def test_an_illegal_record_is_undecidable_with_the_move_named(api):
    moves = [A_RECORD["moves"][0], *A_RECORD["moves"]]
    answer = audit(api, {"winner": "a"}, replay=A_RECORD | {"moves": moves})
    assert (answer["finding"], answer["differences"]) == ("undecidable", [])
    assert "2nd move is illegal" in answer["explanation"][1]


def test_an_unfinished_record_or_game_is_undecidable(api):
    assert audit(api, {"winner": "a"}, replay=A_RECORD | {"moves": []})["finding"] == "undecidable"
    assert (
        audit(api, {"payouts": {"a": "1"}}, game=A_GAME | {"events": []})["finding"]
        == "undecidable"
    )


def test_a_deal_that_was_ended_on_a_wrong_show_is_undecidable_and_the_rule_is_found(api):
    players = [{"id": "a", "outcome": "show", "groups": SPOILT["groups"]}]
    players += [
        {"id": "b", "outcome": "in_play", "cards": "AS 3S 6S 4H 6H 8H 9H QH JD AD 4D 9C JC"},
        {"id": "c", "outcome": "in_play", "cards": "AS 3S 6S 4H 6H 8H 9H QH JD AD 4D 9C JC"},
    ]
    answer = audit(api, {"winner": "a"}, deal={"wild_joker": "10H", "players": players})
    assert (answer["finding"], answer["result"]) == ("undecidable", None)
    assert would_hold(answer) == [("auto_arrange", True)]
    assert answer["hands"][0]["hand"]["best"]["valid"]


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        ({"ruling": {"valid": True}}, "#", "required"),
        ({"hand": VALID}, "#/ruling", "required"),
        (
            {"hand": VALID, "deal": A_DEAL, "ruling": {"valid": True}},
            "#/deal",
            "contradictory_fields",
        ),
        ({"hand": VALID, "ruling": {}}, "#/ruling", "required"),
        ({"deal": A_DEAL, "ruling": {"points": {}}}, "#/ruling", "required"),
        ({"hand": VALID, "ruling": {"winner": "a"}}, "#/ruling/winner", "contradictory_fields"),
        ({"deal": A_DEAL, "ruling": {"points": 10}}, "#/ruling/points", "wrong_type"),
        ({"deal": A_DEAL, "ruling": {"points": {"z": 10}}}, "#/ruling/points/z", "unknown_player"),
        (
            {"deal": A_DEAL, "ruling": {"amounts": {"c": "0.001"}}},
            "#/ruling/amounts/c",
            "finer_than_minor_unit",
        ),
        (
            {"deal": without(A_DEAL, "point_value"), "ruling": {"amounts": {"c": "1"}}},
            "#/ruling/amounts",
            "required",
        ),
        (
            {"deal": A_DEAL, "role": "loser", "ruling": {"winner": "a"}},
            "#/role",
            "contradictory_fields",
        ),
        (
            {"hand": VALID | {"rules": {"x": 1}}, "ruling": {"valid": True}},
            "#/hand/rules/x",
            "unknown_setting",
        ),
        (
            {"hand": without(VALID, "wild_joker"), "ruling": {"valid": True}},
            "#/hand/wild_joker",
            "required",
        ),
        (
            {
                "hand": NO_PURE | {"cards": NO_PURE["cards"] + " QS"},
                "role": "loser",
                "ruling": {"points": 2},
            },
            "#/hand/cards",
            "wrong_card_count",
        ),
    ],
)
def test_an_audit_that_cannot_be_made_is_refused(api, body, pointer, code):
    assert api.refusal(AUDIT, body) == (pointer, code)


def test_a_loser_in_basic_has_one_verdict(api):
    hand = {"variant": "basic", "cards": "AS 2S 3S", "may_discard": False}
    answer = audit(api, {"points": 6}, hand=hand, role="loser")
    assert (
        without(answer["result"], "ruleset", "engine", "read_as", "loser_pays")
        == answer["hands"][0]["hand"]
    )
    assert (answer["result"]["valid"], answer["result"]["score"]) == (False, 6)


def test_a_valid_hand_that_was_charged_a_point_holds_under_no_rule(api):
    dispute = {"hand": {"wild_joker": "7H", "groups": SHOW}, "ruling": {"points": 1}}
    assert api.answer(AUDIT, dispute)["would_hold_under"] == []
    wrong = {"hand": {"wild_joker": "7H", "groups": disputes.COSTS_18}, "ruling": {"points": 40}}
    assert api.answer(AUDIT, wrong)["would_hold_under"] == [{"setting": "wrong_show", "value": 40}]


@pytest.mark.parametrize(
    "subject",
    [{"deal": {"players": []}}, {"game": {"variant": "gin", "players": [], "events": []}}],
)
def test_a_ruling_on_a_table_with_no_players_is_refused(api, subject):
    ruling = {"winner": "a"} if "deal" in subject else {"payouts": {"a": "1"}}
    assert api.refusal(AUDIT, subject | {"ruling": ruling})[1] == "wrong_player_count"
