"""How far a hand is from a show, and the review of a record."""

import json
from collections import Counter

import pytest

import service
from solver import VARIANTS, Refusal
from tests.support.client import DISTANCE, REPLAY, REVIEW, SHOW, VALIDATE, part_of, without
from tests.support.contract import ROOT
from tests.support.player import play
from tests.support.records import does, draws, record, shows

CASES = [*map(json.loads, (ROOT / "tests/cases/distances.jsonl").read_text().splitlines())]
NEAR = {"wild_joker": None, "cards": "AH 2H 3H 5C 6C 9S 9H 9D KS KH KD KC 4S"}
INDIAN = [name for name, rules in VARIANTS.items() if rules.game == "indian"]


def test_the_stored_cases_and_that_each_nearest_show_is_valid(api):
    for case in CASES:
        request, answer = case["request"], api.answer(DISTANCE, case["request"])
        assert {name: answer[name] for name in case["expect"]} == case["expect"], request
        if (nearest := answer["nearest"]) is None:
            assert answer["cards_away"] is None
            continue
        shown = without(request, "cards", "unavailable") | {"groups": nearest["groups"]}
        assert api.answer(VALIDATE, shown)["declared"]["valid"]
        assert len(nearest["draw"]) == answer["cards_away"]
        assert Counter(request["cards"] + nearest["draw"]) == Counter(
            sum(nearest["groups"], nearest["discard"])
        )


@pytest.mark.parametrize(
    "hand",
    [
        {"cards": NEAR["cards"]},
        {"groups": "AH 2H | 3H 5C 6C 9S | 9H 9D KS KH KD KC 4S"},
        {"text": "ah 2h, 3h 5c 6c 9s, 9h 9d ks kh kd kc 4s"},
    ],
)
def test_the_grouping_is_ignored(api, hand):
    answer = api.answer(DISTANCE, {"wild_joker": None, "unavailable": "4C JK", "id": 7} | hand)
    assert (answer["id"], answer["cards_away"]) == (7, 1)
    assert answer["outs"] == {"JK": 3, "4C": 1, "7C": 2}


def test_one_card_more_is_a_free_discard_and_has_no_outs(api):
    answer = api.answer(DISTANCE, {"wild_joker": None, "groups": NEAR["cards"] + " | 7C"})
    assert (answer["cards_away"], answer["nearest"]["discard"]) == (0, ["4S"])
    assert "outs" not in answer


def test_no_show_can_be_reached_without_the_cards_for_one(api):
    rules = {"hand_size": 3, "min_sequences": 1, "decks": 1, "printed_jokers_per_deck": 0}
    gone = [rank + suit for rank in ["3", "6", "9", "Q"] for suit in "SHDC"]
    hand = {"wild_joker": None, "rules": rules, "cards": "AH 2H 4H", "unavailable": gone}
    expected = {"cards_away": None, "nearest": None, "outs": {}}
    assert part_of(api.answer(DISTANCE, hand), expected) == expected


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        (without(NEAR, "wild_joker"), "#/wild_joker", "required"),
        (without(NEAR, "cards"), "#/cards", "required"),
        (NEAR | {"groups": SHOW}, "#/cards", "contradictory_fields"),
        (NEAR | {"cards": "AH 2H"}, "#/cards", "wrong_card_count"),
        ({"wild_joker": None, "groups": "AH 2H | 3H"}, "#/groups", "wrong_card_count"),
        ({"wild_joker": None, "groups": [*SHOW, "2C 3C"]}, "#/groups", "wrong_card_count"),
        ({"wild_joker": None, "text": "AH 2H | 3H"}, "#/text", "wrong_card_count"),
        ({"wild_joker": None, "groups": "9S 9S |" + " 9S" * 11}, "#/groups/1/0", "too_many_copies"),
        (NEAR | {"unavailable": "2C KS KS"}, "#/unavailable/2", "too_many_copies"),
        (NEAR | {"unavailable": "2X"}, "#/unavailable/0", "unknown_card"),
        ({"variant": "gin", "cards": "AH 2H 3H"}, "#/variant", "not_in_this_game"),
        ({"variant": "basic", "cards": "AH 2H 3H"}, "#/variant", "not_in_this_game"),
    ],
)  # fmt: skip
def test_a_hand_that_cannot_be_measured_is_refused_at_its_fault(api, body, pointer, code):
    assert api.refusal(DISTANCE, body) == (pointer, code)


@pytest.mark.parametrize(("path", "body"), [(DISTANCE, NEAR), (REVIEW, record())])
def test_neither_has_a_receipt_and_both_can_be_called(api, path, body):
    assert api.refusal(f"{path}?receipt=true", body)[1] == "unknown_parameter"
    name = path.rpartition("/")[2]
    assert service.call(name, body) == api.answer(path, body)
    with pytest.raises(Refusal):
        service.call(name, body, receipt=True)


def reviewed(api, *moves, **fields):
    return {each["id"]: each for each in api.answer(REVIEW, record(*moves, **fields))["players"]}


@pytest.mark.parametrize(
    ("instead", "cards_away"),
    [
        (does("a", "discard", card="4S"), 0),
        (does("a", "discard", card="2H"), 1),
        (does("a", "miss", discard="2H"), 1),
        (does("a", "drop"), 0),
        (does("a", "leave"), 0),
        (does("a", "show", discard="4S", groups=[" ".join(SHOW)]), 0),
        (does("a", "show", discard="2H", groups=[" ".join(SHOW).replace("2H", "4S")]), 1),
    ],
)
def test_whatever_is_done_in_place_of_a_valid_show_is_a_missed_one(api, instead, cards_away):
    players = reviewed(api, draws("a"), instead)
    assert players["a"] == {
        "id": "a",
        "dealt_cards_away": 0,
        "turns": [{"move": 1, "cards_away": cards_away}],
        "missed_shows": [1],
    }
    assert players["b"]["missed_shows"] == players["b"]["turns"] == []


@pytest.mark.parametrize(
    "moves",
    [
        shows("a"),
        [does("a", "drop")],
        [does("a", "miss")],
        [draws("a"), {"move": "void"}],
        [draws("a"), does("b", "drop")],
        [draws("a"), does("a", "discard", card="QC")],  # It is not held, so the move is illegal.
        [does("a", "miss"), draws("b"), does("b", "discard", card="QC")],
    ],
)
def test_no_show_is_missed_by_a_player_who_had_no_chance_or_took_it(api, moves):
    assert [each["missed_shows"] for each in reviewed(api, moves).values()] == [[], [], []]


def test_a_show_that_would_need_the_card_just_taken_to_go_back_was_not_missed(api):
    moves = draws("a", "waste"), does("a", "discard", card="2H")
    assert reviewed(api, *moves)["a"]["missed_shows"] == [1]
    assert reviewed(api, *moves, rules={"discard_taken_card": False})["a"]["missed_shows"] == []


def test_the_second_joker_counts_only_once_it_is_open(api):
    rules = {"second_joker_after_turns": 1}
    table = {"variant": "two_joker", "second_wild_joker": "QD", "rules": rules, "players": "ba"}
    moves = [does(player, "miss") for player in "bab"]
    found = reviewed(api, *moves, **table)["b"]
    assert [found["dealt_cards_away"], *(turn["cards_away"] for turn in found["turns"])] == [
        2,
        2,
        1,
    ]


def test_an_illegal_record_is_reviewed_as_far_as_it_is_legal(api):
    body = record(draws("a"), does("a", "discard", card="2H"), draws("c"))
    answer = api.answer(REVIEW, body)
    assert not answer["legal"]
    assert answer["violation"] == api.answer(REPLAY, body)["violation"]
    assert answer["players"][0]["missed_shows"] == [1]


def test_a_record_of_gin_is_refused(api):
    assert api.refusal(REVIEW, play("gin", 1).record) == ("#/variant", "not_in_this_game")


@pytest.mark.parametrize("variant", INDIAN)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_review_agrees_with_the_replay_and_each_hand_measured_alone(api, variant, seed):
    deal = play(variant, seed, patience=24)
    table = {name: deal.record[name] for name in ("variant", "rules", "wild_joker")}

    def alone(cards, turn):
        if variant == "two_joker":
            is_open = turn.get("second_joker_open")
            table["second_wild_joker"] = deal.record["second_wild_joker"] if is_open else None
        return api.answer(DISTANCE, table | {"cards": cards})["cards_away"]

    turns = api.answer(REPLAY, deal.record)["turns"]
    for player in api.answer(REVIEW, deal.record)["players"]:
        assert player["dealt_cards_away"] == alone(deal.record["hands"][player["id"]], {})
        assert player["turns"] == [
            {"move": turn["move"], "cards_away": alone(turn["hand"], turn)}
            for turn in turns
            if turn["player"] == player["id"]
        ]
