import json

import pytest

from tests.support.client import BATCH, SHOW, SPOILT, VALID, VALIDATE, part_of, without
from tests.support.contract import ROOT


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        pytest.param("hands", 1500, marks=pytest.mark.slow),
        ("pitfalls", 11),
        ("published", 36),
        pytest.param("house_hands", 500, marks=pytest.mark.slow),
        ("rule_books", 23),
        ("engines", 11),
        ("shuffles", 20),
        ("real_requests", 13),
        pytest.param("twenty_one_hands", 600, marks=pytest.mark.slow),
        ("twenty_one_deals", 80),
        ("gin_hands", 400),
        pytest.param("gin_deals", 120, marks=pytest.mark.slow),
        ("gin_matches", 5),
    ],
)
def test_every_case_holds(api, name, cases):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    assert len(lines) == cases
    for case in map(json.loads, lines):
        route, request, expected = case.get("route", VALIDATE), case["request"], case["expect"]
        if expected == {"status": 422}:
            assert api.refusal(route, request)
        else:
            assert part_of(api.answer(route, request), expected) == expected, case


def test_a_wrong_show_says_why_and_what_could_have_been_shown(api):
    answer = api.answer(VALIDATE, SPOILT | {"id": 7})
    expected = {
        "id": 7,
        "valid": False,
        "penalty": 80,
        "reasons": [{"code": "no_pure_sequence"}],
        "declared": {"valid": False, "score": 80, "basis": "full_count", "counted": 51},
        "best": {"valid": True, "score": 0, "deadwood": [], "discard": None},
        "jokers": ["JK", "10S", "10H", "10D", "10C"],
    }
    assert part_of(answer, expected) == expected
    assert answer["declared"]["groups"][0] == {
        "cards": ["AH", "2H", "3H", "10H"],
        "kind": "impure_sequence",
        "counted": 15,
        "card_points": [10, 2, 3, 0],
        "stands_for": ["AH", "2H", "3H", "4H"],
    }
    assert answer["best"]["groups"][1]["stands_for"] == ["4C", "5C", "6C", "7C"]


def test_all_the_reasons_are_given(api):
    groups = ["KH AH 2H", "5C 5C 5D", "9S 9H 9D", "KS KH KD KC"]
    reasons = api.answer(VALIDATE, VALID | {"groups": groups})["reasons"]
    assert [each["code"] for each in reasons] == [
        "no_pure_sequence",
        "too_few_sequences",
        "invalid_group",
        "invalid_group",
    ]
    assert reasons[3]["detail"].startswith("Group 2 (5C 5C 5D)")


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ("AH 2H JK 5C 6C JK 9S 9H 9D KS KH KD KC", "no_pure_sequence"),
        ("AH 2H 3H 5C 5S 5D 9S 9H 9D KS KH KD KC", "too_few_sequences"),
        ("AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 2C", "invalid_group"),
    ],
)
def test_ungrouped_cards_are_given_only_a_reason_that_is_true_of_them(api, cards, code):
    answer = api.answer(VALIDATE, {"wild_joker": "7", "cards": cards})
    assert [each["code"] for each in answer["reasons"]] == [code]
    assert "declared" not in answer


def test_a_run_of_six_in_one_group_is_one_sequence_unless_the_house_arranges(api):
    hand = VALID | {"groups": ["AH 2H 3H 4H 5H 6H", *SHOW[2:]]}
    assert part_of(api.answer(VALIDATE, hand), {"valid": 0, "score": 0}) == {
        "valid": False,
        "score": 67,
    }
    arranged = api.answer(VALIDATE, hand | {"rules": {"auto_arrange": True}})
    assert (arranged["valid"], arranged["penalty"], arranged["declared"]["valid"]) == (
        True,
        0,
        False,
    )


def test_an_empty_group_is_ignored_and_keeps_its_place(api):
    answer = api.answer(VALIDATE, VALID | {"groups": [[], *SHOW]})
    assert (answer["valid"], answer["declared"]["groups"][0]["kind"]) == (True, "empty")
    assert len(answer["best"]["groups"]) == 4


def test_a_loose_joker_in_a_valid_show_is_deadwood_at_its_best(api):
    groups = ["AH 2H 3H", "4C 5C 6C", "9S 9H 9D", "KS KH KD", "JK"]
    assert not api.answer(VALIDATE, VALID | {"groups": groups})["valid"]
    answer = api.answer(VALIDATE, VALID | {"groups": groups, "rules": {"loose_jokers": True}})
    assert (answer["valid"], answer["best"]["deadwood"]) == (True, ["JK"])


def test_every_spelling_gets_the_answer_of_the_clean_one(api):
    groups = [
        [" ah", "H2", {"rank": "3", "suit": "hearts"}],
        "5♣\ufe0f,c-6, 🃏",
        ["9_s", "♥9", "9♢"],
        "13S hk K♦ C13",
    ]
    assert api.answer(VALIDATE, {"wild_joker": "h7", "groups": groups}) == api.answer(
        VALIDATE, VALID
    )


def test_the_cut_card_is_not_one_of_the_copies(api):
    assert api.answer(VALIDATE, VALID | {"groups": ["AH 2H 3H", "5C 7H 7H", *SHOW[2:]]})["valid"]


def test_basic_lays_off_and_keeps_to_six_piles(api):
    table = ["5H 6H 7H", "AS 2S 3S", "4S 5S 6S", "AD 2D 3D", "4D 5D 6D"]
    hand = {"variant": "basic", "cards": "3H 4H KS KD KC", "may_discard": False}
    best = api.answer(VALIDATE, hand | {"table_melds": table})["best"]
    assert (best["valid"], best["lay_offs"]) == (True, [{"meld": 0, "cards": ["4H", "3H"]}])
    assert api.answer(VALIDATE, hand | {"table_melds": [*table, "AC 2C 3C"]})["score"] == 30


def test_a_batch_answers_in_order_and_a_bad_item_spoils_no_other(api):
    hands = [VALID | {"id": "a"}, without(VALID, "wild_joker") | {"id": "b"}, None, SPOILT]
    good, bad, null, spoilt = api.answer(BATCH, {"hands": hands})["results"]
    assert (good, spoilt) == (api.answer(VALIDATE, hands[0]), api.answer(VALIDATE, SPOILT))
    assert (bad["id"], bad["error"]["errors"][0]["pointer"]) == ("b", "#/hands/1/wild_joker")
    assert null["error"]["status"] == 422


def test_a_batch_holds_a_thousand_hands_and_no_more(api):
    assert len(api.http.post(BATCH, json={"hands": [VALID] * 1000}).json["results"]) == 1000
    assert api.refusal(BATCH, {"hands": [VALID] * 1001}) == ("#/hands", "too_long")


@pytest.mark.parametrize(
    ("hand", "jokers"),
    [
        ({"variant": "basic", "cards": "AS 2S 3S", "may_discard": False}, []),
        (SPOILT | {"rules": {"printed_jokers_per_deck": 0}}, ["10S", "10H", "10D", "10C"]),
    ],
)
def test_a_shoe_with_no_printed_joker_lists_none(api, hand, jokers):
    assert api.answer(VALIDATE, hand)["jokers"] == jokers
