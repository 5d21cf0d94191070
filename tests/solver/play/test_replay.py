"""What a replay works out for itself. Each test is named after the rule that it holds."""

import pytest

from service.limits import MAX_MOVES
from tests.support.client import REPLAY, SHOW, without
from tests.support.examples import A_RECORD
from tests.support.records import HANDS, does, draws, record, shows


def basic(*moves, a="AS 2S 3S 4H 5H 6H 9S 9H 9D KC", **fields):
    hands = {"a": a, "b": "AH 2D 3C 4S 5D 6C 7S 8C JD QD"}
    table = {"variant": "basic", "wild_joker": None, "open_card": "7H", "stock": "9C 2C 3D"}
    return record(*moves, players="ab", hands=hands, **table | fields)


def turns(players):
    """Each takes the open card and puts it back, which changes nothing but the count."""
    return [m for who in players for m in (draws(who, "waste"), does(who, "discard", card="JS"))]


def misses(players):
    return [does(player, "miss") for player in players]


def melds(*groups):
    return [does("a", "meld", cards=cards) for cards in groups]


def lines(api, body):
    answer = api.answer(REPLAY, body)
    assert answer["violation"] is None
    return {line["id"]: (line["points"], line["basis"]) for line in answer["settlement"]["players"]}


TWO = {"variant": "two_joker", "second_wild_joker": "QS"}
TOSS = {"a": "KS", "b": "AH", "c": "JK"}
TIE = {"a": "9S", "b": "2H", "c": "9D"}
THREE_MELDS = melds("AS 2S 3S", "4H 5H 6H", "9S 9H 9D")


@pytest.mark.parametrize(
    ("body", "player", "line"),
    [
        (record(does("b", "drop"), shows("a")), "b", (10, "first_drop")),
        (record(turns("a"), does("b", "drop"), turns("c"), shows("a")), "b", (10, "first_drop")),
        (
            record(turns("a"), draws("b"), does("b", "drop"), turns("c"), shows("a")),
            "b",
            (30, "middle_drop"),
        ),
        (
            record(turns("a"), misses("b"), does("b", "drop"), turns("c"), shows("a")),
            "b",
            (30, "middle_drop"),
        ),
        (record(does("b", "leave"), shows("a")), "b", (10, "left_as_first_drop")),
        (record(does("b", "leave"), shows("a"), **TWO), "b", (10, "left_as_first_drop")),
        (record(turns("abc"), does("b", "leave"), shows("a")), "b", (30, "left_as_middle_drop")),
        (record(does("b", "drop"), does("b", "leave"), shows("a")), "b", (10, "first_drop")),
        (record(shows("a"), does("b", "leave")), "b", (22, "hand_score")),
        (record(shows("a"), does("b", "submit", groups=[HANDS["b"]])), "b", (80, "hand_score")),
        (record(shows("a"), rules={"deal_show": True}), "b", (11, "deal_show")),
        (record(misses("abc"), shows("a"), rules={"deal_show": True}), "b", (22, "hand_score")),
        (record(misses("ababa"), players="ab"), "a", (30, "missed_turns")),
        (record(misses("ababa"), players="ab", variant="deals"), "a", (80, "out_without_drops")),
        (record(misses("abab"), turns("a"), misses("b"), players="ab"), "b", (30, "missed_turns")),
        (record(turns("a"), shows("b"), turns("c"), shows("a")), "b", (80, "wrong_show")),
        (record(turns("a"), shows("b"), players="ab"), "a", (0, "last_player_in")),
        (record(turns("bc"), shows("a"), toss=TOSS), "a", (0, "valid_show")),
        (record(turns("c"), shows("a"), toss=TIE), "a", (0, "valid_show")),
        (record(shows("a"), toss=TIE), "a", (0, "valid_show")),
        (record(turns("c"), shows("a"), first_player="c"), "a", (0, "valid_show")),
        # With the queens wild, b's QC stops counting and stands in.
        (record(turns("bcabcabc"), shows("a"), first_player="b", **TWO), "b", (22, "hand_score")),
        (record(turns("abc" * 3), shows("a"), **TWO), "b", (5, "hand_score")),
        (record(turns("abcabcab"), does("c", "drop"), shows("a"), **TWO), "b", (5, "hand_score")),
        (
            basic(
                draws("a"),
                THREE_MELDS,
                does("a", "lay_off", meld=2, cards="9C"),
                does("a", "discard", card="KC"),
            ),
            "b",
            (56, "cards_left"),
        ),
        (
            basic(
                draws("a", "waste"),
                melds("AS 2S 3S", "4H 5H 6H 7H", "9S 9H 9D"),
                does("b", "leave"),
            ),
            "b",
            (56, "cards_left"),
        ),
        (basic(draws("a"), does("a", "leave")), "a", (67, "cards_left")),
    ],
)
def test_a_legal_record_is_settled(api, body, player, line):
    assert lines(api, body)[player] == line


GOES_OUT = {"a": "AS 2S 3S 4H 5H 6H 9S 9H 9D 9C", "stock": "2C 3D"}


@pytest.mark.parametrize(
    "ending",
    [
        melds("AS 2S 3S", "9S 9H 9D 9C", "4H 5H 6H 7H"),
        [*melds("AS 2S 3S", "9S 9H 9D 9C", "4H 5H 6H"), does("a", "lay_off", meld=2, cards="7H")],
        [*melds("AS 2S 3S", "9S 9H 9D", "4H 5H 6H 7H"), does("a", "discard", card="9C")],
    ],
    ids=["meld", "lay-off", "discard"],
)
def test_basic_ends_the_moment_a_hand_is_empty(api, ending):
    assert lines(api, basic(draws("a", "waste"), ending, **GOES_OUT))["a"] == (0, "went_out")


def test_in_basic_a_turn_left_with_only_the_taken_card_ends_without_a_discard(api):
    all_but_it = melds("AS 2S 3S", "9S 9H 9D 9C", "4H 5H 6H")
    answer = api.answer(REPLAY, basic(draws("a", "waste"), all_but_it, draws("b"), **GOES_OUT))
    assert answer["legal"]
    assert [(t["player"], t["move"], t["hand"], t["discarded"]) for t in answer["turns"]] == [
        ("a", 3, ["7H"], None)
    ]


@pytest.mark.parametrize(("later", "is_out"), [("aba", False), ("ababa", True)])
def test_in_basic_a_turn_that_ends_without_a_discard_clears_the_missed_turns(api, later, is_out):
    stranded = [draws("a", "waste"), *melds("AS 2S 3S", "9S 9H 9D 9C", "4H 5H 6H")]
    b_plays = [draws("b"), does("b", "discard", card="2C")]
    body = basic(misses("ab"), stranded, b_plays, misses(later), **GOES_OUT)
    answer = api.answer(REPLAY, body)
    assert (answer["legal"], answer["settlement"] is not None) == (True, is_out)


def test_in_basic_the_waste_is_turned_over_unshuffled(api):
    first = [
        draws("a"),
        does("a", "discard", card="KC"),
        draws("b"),
        does("b", "discard", card="QD"),
    ]
    then = [draws("a", card="7H"), does("a", "discard", card="7H"), draws("b", card="KC")]
    assert api.answer(REPLAY, basic(first, then, stock="9C 2C"))["legal"]


SPENT = [draws("a"), does("a", "discard", card="4S")]


def test_the_waste_less_its_top_card_becomes_the_stock(api):
    body = record(SPENT, {"move": "reshuffle", "stock": "JS"}, draws("b", card="JS"), stock="4S")
    assert api.answer(REPLAY, body)["legal"]


@pytest.mark.parametrize(
    ("body", "move", "code"),
    [
        (record(turns("b")), 0, "out_of_turn"),
        (record(turns("ac")), 2, "out_of_turn"),
        (record(turns("a"), toss=TOSS), 0, "out_of_turn"),
        (record(turns("b"), toss=TIE), 0, "out_of_turn"),
        (record(turns("a"), toss=TOSS, first_player="a"), 0, "wrong_first_player"),
        (record(does("b", "drop"), **TWO), 0, "out_of_turn"),
        (record(does("a", "drop"), players="ab", variant="deals"), 0, "drop_not_allowed"),
        (record(shows("a"), does("b", "drop")), 2, "deal_over"),
        (record(shows("a"), draws("b")), 2, "deal_over"),
        (record(does("b", "drop"), turns("ab")), 3, "player_out"),
        (record(misses("abcabca"), turns("bca")), 11, "player_out"),
        (
            record(turns("a"), shows("b"), does("c", "submit", groups=[HANDS["c"]])),
            4,
            "no_valid_show",
        ),
        (record(does("a", "miss", discard="AH")), 0, "must_draw_first"),
        (record(shows("a", [*SHOW[:3], "KS KH KD"])), 1, "card_not_held"),
        (record(draws("a"), melds("AH 2H 3H")), 1, "not_in_this_game"),
        (record(SPENT, {"move": "reshuffle", "stock": "JS"}), 2, "wrong_reshuffle"),
        (record(SPENT, {"move": "reshuffle", "stock": "4S"}, stock="4S"), 2, "wrong_reshuffle"),
        (record(draws("a", card="9S"), stock=[], stock_size=9), 0, "too_many_copies"),
        (
            record(draws("a", card="7H"), stock=[], stock_size=9, open_card="7H"),
            0,
            "too_many_copies",
        ),
        (basic(draws("a", "waste"), does("a", "discard", card="7H")), 1, "discarded_taken_card"),
        (basic(THREE_MELDS), 0, "must_draw_first"),
        (basic(draws("a"), THREE_MELDS, rules={"max_table_melds": 2}), 3, "too_many_melds"),
        (
            basic(draws("a"), THREE_MELDS, does("a", "lay_off", meld=1, cards="9C")),
            4,
            "invalid_lay_off",
        ),
        (basic(draws("a"), THREE_MELDS, draws("b")), 4, "out_of_turn"),
        (basic(does("a", "drop")), 0, "drop_not_allowed"),
        (basic({"move": "reshuffle", "stock": []}), 0, "wrong_reshuffle"),
    ],
)
def test_the_first_illegal_move_is_a_finding(api, body, move, code):
    answer = api.answer(REPLAY, body)
    assert (answer["legal"], answer["settlement"]) == (False, None)
    assert (answer["violation"]["move"], answer["violation"]["code"]) == (move, code)


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        (record(wild_joker="9S"), "#/hands/b/4", "too_many_copies"),
        (record(stock="7H 7H"), "#/stock/1", "too_many_copies"),
        (record(wild_joker="7", stock="7S 7S 7H 7H 7D 7D 7C"), "#/wild_joker", "too_many_copies"),
        (record(stock_size=3), "#/stock_size", "out_of_range"),
        (record(stock_size=68), "#/stock_size", "out_of_range"),
        (record(draws("a"), stock=[], stock_size=67), "#/moves/0/card", "unknown_stock_card"),
        (record(hands=without(HANDS, "c")), "#/hands", "missing_player"),
        (record(hands=HANDS | {"c": "AS"}), "#/hands/c", "wrong_card_count"),
        (record(toss=without(TOSS, "b")), "#/toss", "missing_player"),
        (record(toss=dict.fromkeys("abc", "AS")), "#/toss/c", "too_many_copies"),
        (record(first_player="z"), "#/first_player", "unknown_player"),
        (record(draws("z")), "#/moves/0/player", "unknown_player"),
        (record(does("a", "draw")), "#/moves/0/from", "required"),
        (record(does("a", "shout")), "#/moves/0/move", "unknown_value"),
        (without(record(), "wild_joker"), "#/wild_joker", "required"),
        (
            record(turns("abc" * 3), shows("a"), **TWO | {"second_wild_joker": None}),
            "#/moves/19",
            "required",
        ),
        (record(misses("a") * (MAX_MOVES + 1)), "#/moves", "too_long"),
    ],
)
def test_a_record_that_cannot_be_replayed_is_refused(api, body, pointer, code):
    assert api.refusal(REPLAY, body) == (pointer, code)


def test_an_unfinished_record_is_legal_and_has_each_hand_after_each_turn(api):
    answer = api.answer(REPLAY, record(draws("a"), does("a", "discard", card="AH")))
    assert (answer["legal"], answer["settlement"]) == (True, None)
    assert answer["turns"] == [
        {
            "player": "a",
            "move": 1,
            "ended_by": "discard",
            "drew": "4S",
            "from": "stock",
            "discarded": "AH",
            "hand": [*HANDS["a"].split()[1:], "4S"],
            "outcome": None,
            "open_card": "AH",
            "stock_size": 11,
        }
    ]


def test_each_turn_says_where_its_card_came_from(api):
    assert [turn["from"] for turn in api.answer(REPLAY, A_RECORD)["turns"]] == ["stock", "stock"]


def test_the_longest_record_is_replayed(api):
    body = record(turns("ab" * (MAX_MOVES // 4 - 1)), shows("a"), players="ab")
    assert api.http.post(REPLAY, json=body).json["settlement"]["winner"] == "a"


@pytest.mark.parametrize(
    ("fields", "later"),
    [({}, []), (TWO, ["QS", "QH", "QD", "QC"]), (TWO | {"second_wild_joker": "7S"}, [])],
)
def test_the_answer_names_the_jokers_and_those_that_open_later(api, fields, later):
    answer = api.answer(REPLAY, record(**fields))
    assert (answer["jokers"], answer["second_jokers"]) == (["JK", "7S", "7H", "7D", "7C"], later)
