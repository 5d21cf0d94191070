import json

import pytest

from tests.support import disputes
from tests.support.client import BATCH, SHOW, SPOILT, VALID, VALIDATE, part_of, without
from tests.support.contract import ROOT


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        pytest.param("hands", 1500, marks=pytest.mark.slow),
        ("pitfalls", 11),
        ("published", 36),
        pytest.param("house_hands", 500, marks=pytest.mark.slow),
        ("rule_books", 27),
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


ONE_RUN = {"min_sequences": 1, "min_pure_sequences": 0}


THREE_PAIRS = "2S 2S 6H 6H 10D 10D"


@pytest.mark.parametrize(
    ("hand", "rules", "expected"),
    [
        pytest.param({"groups": ["KH AH JK"]}, ONE_RUN | {"hand_size": 3, "ace": "low"}, {"valid": False}, id="a low ace does not follow a king"),
        pytest.param({"groups": ["QH KH AH"], "wild_joker": "AS"}, ONE_RUN | {"hand_size": 3, "ace": "low", "max_jokers_per_sequence": 0}, {"valid": False}, id="nor as a wild card in its own place"),
        pytest.param({"groups": ["AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH JK"]}, ONE_RUN, {"valid": True}, id="a run of a whole suit with a joker"),
        pytest.param({"cards": "AH 2H 3H 9S 9H 9D 9C JK"}, {"hand_size": 8, "min_sequences": 1}, {"valid": False, "score": 0}, id="no points but a joker with no place"),
        pytest.param({"groups": ["AH 2H 3H", "JK"]}, ONE_RUN | {"hand_size": 4}, {"valid": False}, id="a lone joker is no meld"),
        pytest.param(SPOILT, {}, {"score": 80, "value": 0}, id="no value cards by default"),
        pytest.param({"groups": [THREE_PAIRS]}, {"hand_size": 6, "auto_arrange": True}, {"declared": {"valid": False}}, id="pairs are no melds"),
        pytest.param({"cards": THREE_PAIRS}, {"hand_size": 6, "show_dublees": 3}, {"valid": True}, id="pairs are a show of dublees"),
        pytest.param({"cards": THREE_PAIRS}, ONE_RUN | {"hand_size": 5, "show_dublees": 3}, {"valid": False}, id="the discard cannot be one of the dublees"),
        pytest.param({"groups": ["5C 6C QD"], "second_wild_joker": "Q"}, ONE_RUN | {"hand_size": 3, "wild_ranks": 2}, {"valid": True}, id="the second joker is wild"),
        pytest.param({"variant": "basic", "cards": "10S 9S 9C 9H 8H 8S", "may_discard": True}, {}, {"score": 16}, id="basic keeps the dearer meld"),
        pytest.param({"variant": "basic", "cards": "5C", "may_discard": False}, {}, {"score": 5}, id="basic with one card and no discard"),
    ],
)  # fmt: skip
def test_a_hand_at_the_edge_of_a_rule(api, hand, rules, expected):
    answer = api.answer(VALIDATE, {"wild_joker": None, "rules": rules} | hand)
    assert part_of(answer, expected) == expected


@pytest.mark.parametrize("length", range(4, 10))
def test_a_run_of_any_length_holds_a_sequence_of_four(api, length):
    rules = {"hand_size": length, "min_sequences": 1, "sequence_of_four": True}
    hand = {"wild_joker": None, "cards": [f"{rank}H" for rank in range(2, 2 + length)]}
    answer = api.answer(VALIDATE, hand | {"rules": rules})
    assert (answer["valid"], answer["score"]) == (True, 0)


@pytest.mark.parametrize(
    ("cards", "rules", "shown"),
    [
        ("QH KH AH 5C 6C 7C JK", {}, {"QH KH AH", "5C 6C 7C JK"}),
        ("2S 3S 4S KH AH JK JK", {}, {"2S 3S 4S", "JK JK KH AH"}),
        ("2S 3S 4S AH 3H JK", {"max_jokers_per_sequence": 1}, {"2S 3S 4S", "AH JK 3H"}),
        ("2S 3S 4S AH QH JK", {"max_jokers_per_sequence": 1}, {"2S 3S 4S", "QH JK AH"}),
    ],
)
def test_the_best_arrangement_has_each_joker_in_the_place_that_it_fills(api, cards, rules, shown):
    rules = rules | {"hand_size": len(cards.split())}
    best = api.answer(VALIDATE, {"wild_joker": None, "cards": cards, "rules": rules})["best"]
    assert {" ".join(group["cards"]) for group in best["groups"]} == shown


def test_of_two_spare_jokers_the_value_card_is_kept(api):
    rules = {"hand_size": 4, "min_sequences": 1, "neighbour_jokers": True, "card_value": 10}
    for spare in ("8H 7S", "8H 7C", "6H 7S"):
        hand = {
            "wild_joker": "7H",
            "cards": f"2S 3S 4S {spare}",
            "rules": rules | {"loose_jokers": True},
        }
        assert api.answer(VALIDATE, hand)["best"]["discard"] == spare[3:]


LOOSE = disputes.COSTS_18.replace("|", "")


def test_a_hand_that_has_yet_to_discard_has_no_price_as_a_loser(api):
    assert api.answer(VALIDATE, {"wild_joker": "7H", "cards": f"{LOOSE} KS"})["loser_pays"] is None
