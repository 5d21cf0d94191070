"""Each house rule on both sides: the same request with the setting, and without it."""

import json
import re

import pytest

from solver.rules import SETTINGS
from tests.support.asked import HANDS, SHOWN, WRONG, B, C, deal, game, hand, quit_, record
from tests.support.client import AUDIT, DEAL, REPLAY, SHOW, VALID, VALIDATE, part_of
from tests.support.contract import ROOT


def points(*each):
    return {"players": [{"points": own} for own in each]}


def settled(*each):
    return {"settlement": points(*each)}


def illegal(move, code):
    return {"violation": {"move": move, "code": code}}


LEGAL = {"legal": True}
TO_THE_LAST_TWO = (0, 80, 80), (80, 0, 40)
SPLIT = {"type": "split"}
ANY_SPLIT = {"split_min_score": 0, "split_max_drop_gap": 9}

# The setting and its value; the request; the answer without it, and with it.
SIDES = [
    ("sequence_of_four", True, hand(SHOW), {"valid": True}, {"score": 78, "reasons": [{"code": "no_sequence_of_four"}]}),
    ("sequence_of_four", True, hand("AH 2H 3H | 5C 6C JK 8C | 9S 9H 9D | KS KH KD"), {"valid": True}, {"valid": True}),
    ("max_jokers_per_sequence", 1, hand("AH 2H 3H | 5C JK JK 8C | 9S 9H 9D | KS KH KD"), {"valid": True}, {"declared": {"groups": [{}, {"reason": {"code": "too_many_jokers"}}, {}, {}]}}),
    ("max_jokers_per_sequence", 1, hand("AH 2H 3H | 5C JK 7C 8C | 9S 9H 9D | KS KH KD"), {"valid": True}, {"declared": {"valid": True, "groups": [{}, {"stands_for": ["5C", "6C", "7C", "8C"]}, {}, {}]}}),
    ("max_jokers_per_sequence", 1, hand("AH 2H 3H | 5C JK JK | 9S 9H 9D | KS KH KD KC"), {"valid": True}, {"declared": {"valid": False, "groups": [{}, {"kind": "set"}, {}, {}]}}),
    ("full_count_without_sequences", True, hand("JH QH KH | 2S 2H 2D | 3S 3H 3D | 4S 4H 4D 4C"), {"score": 31}, {"score": 80}),
    ("take_discarded_joker", "never", record("a waste", open_card="7D"), LEGAL, illegal(0, "joker_taken_from_waste")),
    ("take_discarded_joker", "opening_card", record("a miss; b waste", open_card="7D"), LEGAL, LEGAL),
    ("take_discarded_joker", "opening_card", record("a waste; a discard 7D; b waste", open_card="7D"), LEGAL, illegal(2, "joker_taken_from_waste")),
    ("take_discarded_joker", "never", record("a waste", variant="two_joker", second_wild_joker="2"), LEGAL, LEGAL),
    ("discard_taken_card", False, record("a waste; a miss 2D"), LEGAL, illegal(1, "discarded_taken_card")),
    ("discard_taken_card", False, record("a waste; a discard 4S", open_card="4S"), LEGAL, LEGAL),
    ("drop_after_draw", False, record("a stock; b drop; a drop"), LEGAL, illegal(2, "drop_not_allowed")),
    ("timeout_after_draw_is_miss", False, record("c drop; a miss; b stock; b discard KC; a stock; a miss 4H; b stock; b discard JC; a miss"), settled(30, 0, 10), {"legal": True, "settlement": None}),
    ("toss_ties", "by_suit", record("b stock", toss={"a": "KH", "b": "KD", "c": "QS"}), LEGAL, illegal(0, "out_of_turn")),
    ("leave_penalty", 80, deal(SHOWN, quit_("left_table")), points(0, 30), points(0, 80)),
    ("leave_penalty", 70, deal(SHOWN, quit_("left_table", first_turn=True), variant="deals"), points(0, 80), points(0, 70)),
    ("leave_first_turn_penalty", 25, deal(SHOWN, quit_("left_table", first_turn=True)), points(0, 10), points(0, 25)),
    ("missed_turns_penalty", 0, deal(SHOWN, quit_("missed_turns", first_turn=True), variant="deals"), points(0, 80), points(0, 0)),
    ("missed_from_start_penalty", 10, deal(SHOWN, quit_("missed_turns", first_turn=True), C | {"outcome": "missed_turns"}), points(0, 30, 30), points(0, 10, 30)),
    ("deal_show_cap", 30, deal(SHOWN, B | {"had_turn": False}, C | {"had_turn": False}, rules={"deal_show": True}), points(0, 7, 38), points(0, 15, 30)),
    ("unsubmitted_hand", "full_count", record("c drop; a stock; a show KC"), settled(0, 15, 10), settled(0, 80, 10)),
    ("wrong_show_ends_deal", True, deal(WRONG, B, variant="pool_101"), {"winner": "b"}, {"winner": None} | points(80, 0)),
    ("wrong_show_ends_deal", True, record("a waste; a show 2D; b stock", variant="pool_101"), LEGAL, illegal(2, "deal_over")),
    ("rake_rounding", "half_up", game("pool_101", entry_fee="0.05", rake_percent="10"), {"rake": "0.01"}, {"rake": "0.02", "prize": "0.13"}),
    ("split_drop_value", "gross", game("pool_101", (0, 20, 20), SPLIT, rake_percent="20", rules=ANY_SPLIT), {"payouts": {"a": "33.34"}}, {"payouts": {"a": "36.67"}}),
    ("split_needs_elimination", True, game("pool_101", (0, 80, 80), (80, 0, 2)), {"split": {"allowed": True}}, {"split": {"reason": {"code": "table_too_small"}}}),
    ("split_needs_elimination", True, game("pool_101", *TO_THE_LAST_TWO), {"split": {"allowed": True}}, {"split": {"allowed": True}}),
    ("split_keeps_one_fee", True, game("pool_101", (0, 60, 60), rules=ANY_SPLIT), {"split": {"allowed": True}}, {"split": {"reason": {"code": "prize_too_small"}}}),
    ("auto_split_score", 80, game("pool_101", *TO_THE_LAST_TWO, rules={"auto_split": True}), {"status": "in_progress"}, {"payouts": {"a": "37.50", "b": "37.50"}}),
    ("deals", 1, game("deals", (0, 5, 5)), {"status": "in_progress"}, {"payouts": {"a": "75.00"}}),
    ("drops_in_short_deals", True, deal(SHOWN, quit_("left_table"), variant="deals"), points(0, 80), points(0, 40)),
    ("deals_winner", "lowest_points", game("deals", (0, 2, 80), (20, 0, 2), rules={"deals": 2}), {"payouts": {"a": "75.00"}}, {"payouts": {"b": "75.00"}, "players": [{"points": 20}, {"points": 2}, {"points": 82}]}),
    ("deals_tie", "share", game("deals", (0, 9), (9, 0), players="ab", entry_fee="0.10", rake_percent="5"), {"status": "tie_breaker"}, {"payouts": {"a": "0.10", "b": "0.09"}}),
    ("last_deal_doubled", True, game("deals", (0, 30), (20, 0), players="ab"), {"payouts": {"a": "50.00"}}, {"players": [{"chips": 150}, {"chips": 170}], "scoreboard": [{}, {"doubled": True}]}),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "value", "asked", "without", "under"), SIDES, ids=[s[0] for s in SIDES]
)
def test_a_house_rule_on_both_sides(api, name, value, asked, without, under):
    path, body = asked
    assert part_of(api.answer(path, body), without) == without
    answer = api.answer(
        f"{path}?receipt=true", body | {"rules": body.get("rules", {}) | {name: value}}
    )
    assert part_of(answer, under) == under
    assert api.answer("/v1/receipts/verify", {"receipt": answer["receipt"]})["reproduced"]


def test_a_dropped_hand_comes_round_again_only_under_its_rule(api):
    lines = (ROOT / "tests/cases/rule_books.jsonl").read_text().splitlines()
    body = json.loads(lines[-1])["request"]
    assert api.answer(REPLAY, body)["legal"]
    body["rules"]["reshuffle_dropped_hands"] = False
    assert api.answer(REPLAY, body)["violation"]["code"] == "wrong_reshuffle"


def test_a_wrong_shows_cards_may_be_held_again_but_two_live_hands_still_share_one_shoe(api):
    rules = {"decks": 1, "reshuffle_dropped_hands": True}
    path, body = deal(WRONG, SHOWN | {"id": "b"}, rules=rules)
    assert api.answer(path, body)["winner"] == "b"
    assert (
        api.refusal(*deal(WRONG, SHOWN | {"id": "b"}, rules={"decks": 1}))[1] == "too_many_copies"
    )
    assert api.refusal(*deal(SHOWN, B | {"cards": HANDS["a"]}, rules=rules))[1] == "too_many_copies"


def no_winner(**owed):
    return {"type": "deal", "winner": None, "points": owed}


ENDS = {"wrong_show_ends_deal": True}


def test_a_scored_deal_may_have_no_winner_or_a_penalty_above_the_cap(api):
    answer = api.answer(
        *game("pool_201", no_winner(a=80, c=25), (0, 99, 2), rules=ENDS | {"leave_penalty": 99})
    )
    assert [player["score"] for player in answer["players"]] == [80, 99, 27]


@pytest.mark.parametrize(
    ("asked", "pointer", "code"),
    [
        (game("pool_101", no_winner(a=80)), "#/events/0/winner", "required"),
        (game("pool_101", no_winner(a=20), rules=ENDS), "#/events/0/points", "impossible_points"),
        (game("pool_101", no_winner(a=80, b=80, c=80), rules=ENDS), "#/events/0/points", "impossible_points"),
        (game("pool_101", no_winner(a=80, b=7), rules=ENDS), "#/events/0/points/b", "impossible_points"),
        (game("pool_101", {"type": "void"}, {"type": "void"}), "#/events/1", "game_over"),
        (deal(WRONG, SHOWN | {"id": "b"}, variant="pool_101", rules=ENDS), "#/players/1/outcome", "contradictory_fields"),
        (deal(SHOWN, B | {"point_value": 1}), "#/point_value", "required"),
        (deal(SHOWN, B | {"point_value": 1}, variant="deals"), "#/players/1/point_value", "not_in_this_game"),
        (deal(SHOWN, quit_("in_play", groups=[HANDS["b"]], submitted=False)), "#/players/1/submitted", "contradictory_fields"),
        (record("a miss", point_value_step=1), "#/point_value", "required"),
        (record("a miss", point_value=2, point_value_max=1), "#/point_value_max", "contradictory_fields"),
    ],
)  # fmt: skip
def test_what_no_rule_book_allows_is_refused(api, asked, pointer, code):
    assert api.refusal(*asked) == (pointer, code)


@pytest.mark.parametrize(
    ("variant", "rules", "clashing"),
    [
        ("points", ENDS, ["wrong_show_ends_deal", "format"]),
        ("pool_101", {"auto_split_score": 101}, ["auto_split_score", "pool_limit"]),
        ("points", {"hand_size": 6, "sequence_of_four": True}, ["hand_size", "sequence_of_four"]),
        ("basic", {"full_count_without_sequences": True}, ["full_count_without", "max_score"]),
        ("basic", {"unsubmitted_hand": "full_count"}, ["unsubmitted_hand", "max_score"]),
    ],
)
def test_a_contradiction_names_the_settings_that_clash(api, variant, rules, clashing):
    [error] = api.post(VALIDATE, VALID | {"variant": variant, "rules": rules}).json["errors"]
    assert error["code"] == "contradictory_settings"
    assert all(name in error["detail"] for name in clashing)


@pytest.mark.parametrize(
    ("subject", "asked", "ruling", "found"),
    [
        ("hand", hand(SHOW), {"valid": False}, ("sequence_of_four", True)),
        ("deal", deal(SHOWN, quit_("left_table")), {"points": {"b": 80}}, ("leave_penalty", 80)),
        ("deal", deal(SHOWN, quit_("left_table"), rules={"leave_penalty": 9}), {"points": {"b": 30}}, ("leave_penalty", None)),
        ("replay", record("a waste; a discard 2D; a drop; b drop", rules={"discard_taken_card": False}), {"winner": "c"}, ("discard_taken_card", True)),
        ("game", game("deals", (0, 9), (9, 0), players="ab"), {"payouts": {"a": 25, "b": 25}}, ("deals_tie", "share")),
    ],
)  # fmt: skip
def test_an_audit_tries_the_house_rules(api, subject, asked, ruling, found):
    answer = api.answer(AUDIT, {subject: asked[1], "ruling": ruling})
    assert found in [(each["setting"], each["value"]) for each in answer["would_hold_under"]]


def test_an_audit_says_no_more_than_that_no_single_change_explains_a_ruling(api):
    loser = hand("AH 2H 4S | 4C 5D 6C | 2S 3D 3S | AS 2D 5S 6H")[1]
    answer = api.answer(AUDIT, {"hand": loser, "role": "loser", "ruling": {"points": 44}})
    assert answer["causes"] == ["miscounted"]
    assert answer["explanation"][-1].startswith("No single change")
    assert "wrongly" not in str(answer["explanation"])
    both = {"rules": {"no_pure_sequence": "card_total", "ace_points": 1}}
    assert api.answer(VALIDATE, loser | both)["score"] == 44


def test_the_checklist_asks_about_every_setting_that_platforms_differ_on():
    checklist = (ROOT / "docs" / "rule-book.md").read_text().partition("## Settings")[0]
    thirteen = [name for name, each in SETTINGS.items() if each.usual and "indian" in each.games]
    assert [name for name in thirteen if f"`{name}`" not in checklist] == []


@pytest.mark.parametrize("runs", ["AH 2H 3H 5C 6C JK", "2H 3H 4H 5H 6H 7H"])
def test_a_hand_with_two_short_sequences_is_told_that_one_must_have_four(api, runs):
    cards = {"wild_joker": None, "cards": f"{runs} 9S 9H 9D KS KH KD KC"}
    assert api.answer(VALIDATE, cards)["valid"]
    [reason] = api.answer(VALIDATE, cards | {"rules": {"sequence_of_four": True}})["reasons"]
    assert re.search("(sequence of four|four cards) or more", reason["detail"])


@pytest.mark.parametrize(("fourth", "rules"), [("4H", {"sequence_of_four": True}), ("JC", {})])
def test_a_hand_that_lacks_only_its_second_sequence_is_told_only_that(api, fourth, rules):
    cards = f"AH 2H 3H {fourth} 5C 7D 9S 9H 9D KS KH KD KC"
    [reason] = api.answer(VALIDATE, {"wild_joker": None, "cards": cards, "rules": rules})["reasons"]
    assert reason["detail"].endswith("1 sequence (1 pure), and a show needs 2 (1 pure).")


@pytest.mark.parametrize(
    "rules",
    [
        {"min_loss": 80},
        {"hand_size": 4, "min_sequences": 0, "min_pure_sequences": 0, "sequence_of_four": True},
        {"hand_size": 7, "sequence_of_four": True},
    ],
)
def test_settings_that_only_just_fit_together_are_taken(api, rules):
    seats = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    assert api.answer(DEAL, {"rules": rules, "players": seats})["winner"] == "a"
