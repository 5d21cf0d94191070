import pytest
from hypothesis import given
from hypothesis import strategies as st

import service
from solver import VARIANTS
from tests.oracles.referee import Oracle
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VALIDATE, part_of
from tests.support.gin import DEFENCE, DEFENDS, KNOCK, KNOCKS_ON_5, TO_THE_WALL, deal, match, record
from tests.support.hands import basic_positions

GOES_GIN = "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"
AS_PLAYED = {"id": "b", "outcome": "in_play", "groups": "AH 2H 3H | 7D 8D 9D | KS | 6H"}
CHAIN = [{"meld": 1, "cards": ["JC"]}, {"meld": 1, "cards": ["10C"]}]


def oracle_for(rules):
    return Oracle(VARIANTS["gin"].changed(rules).settings() | {"max_table_melds": 99})


@given(basic_positions(st.just(10)))
def test_the_defenders_best_weighs_melding_against_laying_off(position):
    basic, cards, melds, *_ = position
    rules = {"ace": basic.ace, "ace_points": basic.ace_points}
    answer = service.call(
        "validate", {"variant": "gin", "rules": rules, "cards": cards, "table_melds": melds}
    )
    is_gin = sum(map(len, melds)) >= 10
    least = oracle_for(rules).least_left(cards, [] if is_gin else melds, False, None)
    assert (answer["score"], answer["valid"]) == (least, least <= 10)


@given(basic_positions(st.just(11)), st.booleans())
def test_the_best_discard_is_the_oracles_and_is_never_the_card_just_taken(position, takes):
    cards, taken = position[1], position[1][0] if takes else None
    best = service.call("validate", {"variant": "gin", "cards": cards, "taken_from_waste": taken})[
        "best"
    ]
    left = [
        oracle_for({}).least_left(set(cards) - {out}, [], False, None)
        for out in cards
        if out != taken
    ]
    assert (best["score"], best["discard"] in set(cards) - {taken}) == (min(left), True)


def test_laying_off_may_break_a_meld(api):
    hand = {
        "variant": "gin",
        "cards": "10C 10D 10H JC QC KC 9D 9H AS 2S",
        "table_melds": ["7C 8C 9C", "6D 7D 8D", "6H 7H 8H"],
    }
    assert api.answer(VALIDATE, hand)["best"]["deadwood"] == ["2S", "AS"]


@pytest.mark.parametrize(
    ("body", "winner", "lines"),
    [
        (deal(), "a", [(0, "knock", 5), (1, "lost_to_knock", 6)]),
        (deal(DEFENCE, KNOCK), "a", [(1, "lost_to_knock", 6), (0, "knock", 5)]),
        (deal(second=AS_PLAYED | {"lay_offs": CHAIN}), "a", [(0, "knock", 5), (11, "lost_to_knock", 16)]),
        (deal(KNOCK | {"groups": GOES_GIN}), "a", [(0, "gin", 0), (61, "lost_to_gin", 36)]),
        (deal(KNOCK | {"groups": GOES_GIN.replace("4S", "4S 5S")}, rules={"big_gin_bonus": 31}), "a", [(0, "big_gin", 0), (67, "lost_to_gin", 36)]),
        (deal(KNOCK | {"groups": KNOCKS_ON_5.replace("5D", "8H")}), "b", [(27, "was_undercut", 8), (0, "undercut", 6)]),
        (deal(KNOCK | {"groups": KNOCKS_ON_5.replace("5D", "6D")}), "b", [(25, "was_undercut", 6), (0, "undercut", 6)]),
        (deal(KNOCK | {"groups": KNOCKS_ON_5.replace("5D", "6D")}, rules={"undercut_on_tie": False}), None, [(0, "tied", 6)] * 2),
        (deal(KNOCK | {"groups": GOES_GIN}, variant="oklahoma_gin", open_card="5S"), "a", [(0, "gin", 0), (122, "lost_to_gin", 36)]),
        (deal(variant="oklahoma_gin", open_card="5H"), "a", [(0, "knock", 5), (1, "lost_to_knock", 6)]),
        (deal({"id": "a", "outcome": "wall"}, DEFENCE | {"outcome": "wall"}), None, [(0, "wall", None), (0, "wall", 36)]),
        (deal({"id": "a", "outcome": "in_play"}, DEFENCE | {"outcome": "left_table"}), "a", [(0, "last_player_in", None), (91, "forfeit", 66)]),
    ],
)  # fmt: skip
def test_a_hand_is_settled(api, body, winner, lines):
    answer = api.answer(DEAL, body)
    assert answer["winner"] == winner
    assert [
        (each["points"], each["basis"], each.get("deadwood")) for each in answer["players"]
    ] == lines


def test_the_best_lay_offs_name_the_knockers_own_groups(api):
    knock = KNOCK | {"groups": "5D | KC KD KH | AS 2S 3S | 7C 8C 9C"}
    lay_offs = api.answer(DEAL, deal(knock))["players"][1]["hand"]["best"]["lay_offs"]
    assert lay_offs == [{"meld": 1, "cards": ["KS"]}, {"meld": 3, "cards": ["10C", "JC"]}]


@pytest.mark.parametrize(
    ("body", "pointer", "code", "said"),
    [
        (deal(rules={"knock_limit": 4}), "#/players/0/groups", "knock_above_limit", "is 5, and a knock allows 4"),
        (deal(variant="oklahoma_gin", open_card="AD"), "#/players/0/groups", "knock_above_limit", "allows 0"),
        (deal(variant="oklahoma_gin"), "#/open_card", "required", "first upcard"),
        (deal(second=DEFENCE | {"cards": DEFENDS.replace("6H", "JK")}), "#/players/1/cards/9", "too_many_copies", "no printed joker"),
        (deal(second=DEFENCE | {"cards": DEFENDS.replace("6H", "5D")}), "#/players/1/cards/9", "too_many_copies", "One 5D too many"),
        (deal(KNOCK | {"groups": GOES_GIN}, AS_PLAYED | {"lay_offs": CHAIN}), "#/players/1/lay_offs/0", "lay_off_after_gin", "after gin"),
        (deal({"id": "a", "outcome": "knock"}), "#/players/0/groups", "required", "A knock needs"),
        (deal(second=AS_PLAYED | {"lay_offs": [{"meld": 3, "cards": "10C JC"}]}), "#/players/1/lay_offs/0", "invalid_lay_off", "no meld"),
        (deal(second=AS_PLAYED | {"lay_offs": [{"meld": 0, "cards": "10C JC"}]}), "#/players/1/lay_offs/0", "invalid_lay_off", "cannot go on"),
        (deal(KNOCK | {"groups": GOES_GIN.replace("4S", "4S 5S")}), "#/players/0/groups", "wrong_card_count", "big_gin_bonus"),
        (deal(second=DEFENCE | {"outcome": "wall"}), "#/players/0/outcome", "contradictory_fields", "for both"),
        (deal(second=DEFENCE | {"outcome": "first_drop"}), "#/players/1/outcome", "drop_not_allowed", "no drops"),
        (deal(KNOCK | {"outcome": "show"}), "#/players/0/outcome", "not_in_this_game", "knock"),
    ],
)  # fmt: skip
def test_bad_input_gets_its_own_message(api, body, pointer, code, said):
    [error] = api.post(DEAL, body).json["errors"]
    assert (error["pointer"], error["code"], said in error["detail"]) == (pointer, code, True)


LAST = {"rules": {"last_discard_knock": True}}
KNOCK_ON_2 = "a knock 5D AS 2S 3S | 7C 8C 9C | KC KD KH | 2C"


@pytest.mark.parametrize(
    ("body", "move", "code"),
    [
        (record("a stock"), 0, "wrong_pile"),
        (record("a pass; b stock"), 1, "wrong_pile"),
        (record("a pass; b pass; a waste"), 2, "wrong_pile"),
        (record("a pass; b pass; a pass"), 2, "nothing_to_pass"),
        (record("a waste; a discard 4S"), 1, "discarded_taken_card"),
        (record("a waste; a knock KC AS 2S 3S 4S | 7C 8C 9C | KD KH | 5D"), 1, "knock_above_limit"),
        (record("a drop"), 0, "drop_not_allowed"),
        (record(TO_THE_WALL + "; a waste"), 10, "deal_over"),
        (record(TO_THE_WALL + "; a stock", **LAST), 10, "wrong_pile"),
        (record(TO_THE_WALL + "; a waste; a discard 5D", **LAST), 11, "must_knock"),
    ],
)
def test_an_illegal_move_is_a_violation(api, body, move, code):
    assert part_of(api.answer(REPLAY, body)["violation"], {"move": 0, "code": 0}) == {
        "move": move,
        "code": code,
    }


@pytest.mark.parametrize(
    ("body", "winner", "points"),
    [
        (record(f"a waste; a knock 5D {GOES_GIN}"), "a", [0, 61]),
        (record(TO_THE_WALL), None, [0, 0]),
        (record(TO_THE_WALL + "; a pass", **LAST), None, [0, 0]),
        (record(f"{TO_THE_WALL}; a waste; {KNOCK_ON_2}", **LAST), "a", [0, 4]),
        (record("a pass; b waste; b leave"), "a", [0, 91]),
        (record("a miss; b pass; a miss; b stock; b discard QD; a miss"), "b", [90, 0]),
    ],
)
def test_a_record_is_settled(api, body, winner, points):
    settlement = api.answer(REPLAY, body)["settlement"]
    assert (settlement["winner"], [line["points"] for line in settlement["players"]]) == (
        winner,
        points,
    )


def test_the_first_upcard_is_a_phase_of_its_own(api):
    state = api.answer(REPLAY, record("a pass"))["state"]
    assert (state["to_play"], state["phase"]) == ("b", "upcard")
    assert [move.get("from", move["move"]) for move in state["legal_moves"]][:2] == [
        "pass",
        "waste",
    ]


@pytest.mark.parametrize(
    ("body", "finals"),
    [
        (match(60, 40, rules={"shutout": "doubles_bonus"}), [350, 0]),
        (match(60, 40, rules={"shutout": "none"}), [250, 0]),
        (match(-1, -1, -1, -1, -1, -90, 100), [225, 245]),
    ],
)
def test_a_match_is_won_by_whoever_reached_the_target(api, body, finals):
    answer = api.answer(GAME, body | {"entry_fee": 10})
    assert [player["final"] for player in answer["players"]] == finals
    assert (answer["winner"], answer["payouts"]) == ("a", {"a": "20.00"})


def test_leaving_a_match_gives_the_other_the_prize_and_no_game_bonus(api):
    body = match(60, -10, entry_fee=10)
    body["events"].append({"type": "leave", "player": "a"})
    answer = api.answer(GAME, body)
    assert (answer["payouts"], answer["players"][1]["final"]) == ({"b": "20.00"}, 10 + 25)


def test_a_match_judges_its_hands_and_refuses_what_no_hand_costs(api):
    events = [{"type": "deal", "open_card": "9S", "players": [KNOCK, DEFENCE]}]
    assert (
        api.answer(GAME, match(variant="oklahoma_gin", events=events))["players"][0]["score"] == 2
    )
    assert api.refusal(GAME, match(126))[1] == "impossible_points"


def test_an_audit_speaks_of_knocks_and_deadwood(api):
    undercut = deal(KNOCK | {"groups": KNOCKS_ON_5.replace("5D", "8H")})
    answer = api.answer(AUDIT, {"deal": undercut, "ruling": {"winner": "b", "points": {"a": 12}}})
    assert answer["would_hold_under"] == [{"setting": "undercut_bonus", "value": 10}]
    assert answer["explanation"][1:6] == [
        "Player a knocks, is undercut, and pays the difference, 8 \u2212 6 = 2, and a bonus of 25: 27 points.",
        "The deadwood is 8H (8) = 8.",
        "Player b undercuts the knocker, and wins.",
        "Laid off on the knocker's melds: 10C JC KS.",
        "The deadwood is 6H (6) = 6.",
    ]
    assert not {"show", "sequence"} & set(str(answer["explanation"]).split())


def test_an_audit_of_a_knock_above_the_limit_gives_a_finding(api):
    answer = api.answer(AUDIT, {"deal": deal(rules={"knock_limit": 4}), "ruling": {"winner": "a"}})
    assert (answer["finding"], answer["explanation"][1]) == (
        "undecidable",
        "Player a knocks, but may not.",
    )
    hand = {"variant": "oklahoma_gin", "open_card": "4D", "groups": KNOCKS_ON_5}
    assert api.answer(AUDIT, {"hand": hand, "ruling": {"valid": True}})["finding"] == "overturned"


def test_it_works_on_the_command_line(cli):
    assert (
        cli("check", KNOCKS_ON_5, "--variant", "oklahoma_gin", "--open-card", "5H").exit_code == 0
    )
    rows = f"variant,wild_joker,open_card,hand,valid\noklahoma_gin,,4H,{KNOCKS_ON_5},no\n"
    rows += "points,7H,x,AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC,yes\n"
    assert cli("audit", "-", "--workers", 1, input=rows).exit_code == 0


def test_a_lone_defenders_lay_offs_count_as_played(api, cli):
    melds, groups = KNOCKS_ON_5.removesuffix(" | 5D"), AS_PLAYED["groups"]
    hand = {"variant": "gin", "groups": groups, "table_melds": melds}
    answer = api.answer(VALIDATE, hand | {"lay_offs": CHAIN})
    assert (answer["declared"]["score"], answer["best"]["score"]) == (16, 6)
    elsewhere = hand | {"lay_offs": [{"meld": 0, "cards": "10C JC"}]}
    assert api.refusal(VALIDATE, elsewhere) == ("#/lay_offs/0", "invalid_lay_off")
    assert (
        api.refusal(
            VALIDATE,
            hand
            | {"variant": "ten_card", "wild_joker": "7", "table_melds": None, "lay_offs": CHAIN},
        )[0]
        == "#/lay_offs"
    )
    said = cli(
        "check", groups, "--variant", "gin", "--table-melds", melds, "--lay-off", "2:10C JC"
    ).output
    assert "score 16" in said


BIG_GIN = {"rules": {"big_gin_bonus": 31}, "hands": {"a": GOES_GIN.replace("|", ""), "b": DEFENDS}}


@pytest.mark.parametrize(
    ("groups", "more", "violation"),
    [
        (GOES_GIN.replace("4S", "4S 5S"), BIG_GIN, None),
        (f"{GOES_GIN} | 5S", BIG_GIN, "missing_discard"),
        (GOES_GIN.replace("4S", "4S 5S"), BIG_GIN | {"rules": {}}, "missing_discard"),
    ],
)
def test_big_gin_in_a_record_is_judged_as_it_was_grouped(api, groups, more, violation):
    body = record("a waste", open_card="5S", **more)
    body["moves"].append({"player": "a", "move": "knock", "groups": groups})
    answer = api.answer(REPLAY, body)
    assert (answer["violation"] or {}).get("code") == violation
    assert violation or answer["settlement"]["players"][1]["points"] == 36 + 31


def test_a_hand_that_is_not_compared_may_come_grouped(api):
    stayed = KNOCK | {"outcome": "in_play"}
    left = {"id": "b", "outcome": "left_table", "groups": "AH 2H 3H | 7D 8D 9D | 10C JC KS 6H"}
    a, b = api.answer(DEAL, deal(stayed, left))["players"]
    assert (a["deadwood"], b["points"], b["hand"]["valid"]) == (5, 66 + 25, False)


def test_a_pass_ends_a_run_of_missed_turns(api):
    moves = "a miss; b pass; a stock; a discard QD; b miss; a miss; b stock; b discard QH; a miss"
    rules = {"missed_turn_limit": 2, "last_discard_knock": True}
    assert api.answer(REPLAY, record(moves, rules=rules))["settlement"]["winner"] == "b"
    assert api.answer(REPLAY, record("a pass; b miss; a miss", rules=rules))["settlement"] is None


def test_leaving_after_the_knock_changes_no_hand(api):
    answer = api.answer(REPLAY, record(f"a waste; a knock 5D {GOES_GIN}; b leave"))
    assert [line["points"] for line in answer["settlement"]["players"]] == [0, 61]


def test_the_knock_on_offer_has_its_groups_and_keeps_the_card_just_taken(api):
    state = api.answer(REPLAY, record("a waste", open_card="QS"))["state"]
    [knock] = [move for move in state["legal_moves"] if move["move"] == "knock"]
    assert (knock["discard"], len(knock["groups"])) == ("5D", 4)


def test_a_lone_hands_audit_has_a_knocks_verdict_and_a_defenders_deadwood(api):
    hand = {"variant": "gin", "cards": DEFENDS, "table_melds": KNOCKS_ON_5.removesuffix(" | 5D")}
    audit = {"hand": hand, "role": "loser", "ruling": {"points": 1}}
    answer = api.answer(AUDIT, audit)
    assert (answer["finding"], answer["result"]["score"]) == ("undecidable", 6)
    eleven = {"variant": "gin", "cards": f"{DEFENDS} QS"}
    assert api.refusal(AUDIT, audit | {"hand": eleven}) == ("#/hand/cards", "wrong_card_count")
