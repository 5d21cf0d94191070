"""Hands, deals and records in which one word of the code decides the verdict or the points."""

import json

import pytest

from tests.support import gin
from tests.support.client import (
    DEAL,
    GAME,
    REPLAY,
    REVIEW,
    SHOW,
    SPOILT,
    VALIDATE,
    part_of,
    without,
)
from tests.support.contract import ROOT
from tests.support.disputes import DEAL as SHOWN
from tests.support.matches import game, won
from tests.support.records import HANDS, does, draws, record, shows

ONE_RUN = {"min_sequences": 1, "min_pure_sequences": 0}
THREE_PAIRS = "2S 2S 6H 6H 10D 10D"


@pytest.mark.parametrize(
    ("hand", "rules", "expected"),
    [
        ({"groups": ["KH AH JK"]}, ONE_RUN | {"hand_size": 3, "ace": "low"}, {"valid": False}),
        ({"groups": ["QH KH AH"], "wild_joker": "AS"}, ONE_RUN | {"hand_size": 3, "ace": "low", "max_jokers_per_sequence": 0}, {"valid": False}),
        ({"groups": ["AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH JK"]}, ONE_RUN, {"valid": True}),
        ({"cards": "AH 2H 3H 9S 9H 9D 9C JK"}, {"hand_size": 8, "min_sequences": 1}, {"valid": False, "score": 0}),
        ({"groups": ["AH 2H 3H", "JK"]}, ONE_RUN | {"hand_size": 4}, {"valid": False}),
        (SPOILT, {}, {"score": 80, "value": 0}),
        ({"groups": [THREE_PAIRS]}, {"hand_size": 6, "auto_arrange": True}, {"declared": {"valid": False}}),
        ({"cards": THREE_PAIRS}, {"hand_size": 6, "show_dublees": 3}, {"valid": True}),
        ({"cards": THREE_PAIRS}, ONE_RUN | {"hand_size": 5, "show_dublees": 3}, {"valid": False}),
        ({"groups": ["5C 6C QD"], "second_wild_joker": "Q"}, ONE_RUN | {"hand_size": 3, "wild_ranks": 2}, {"valid": True}),
        ({"variant": "basic", "cards": "10S 9S 9C 9H 8H 8S", "may_discard": True}, {}, {"score": 16}),
        ({"variant": "basic", "cards": "5C", "may_discard": False}, {}, {"score": 5}),
    ],
)  # fmt: skip
def test_a_hand(api, hand, rules, expected):
    answer = api.answer(VALIDATE, {"wild_joker": None, "rules": rules} | hand)
    assert part_of(answer, expected) == expected


@pytest.mark.parametrize("length", range(4, 10))
def test_a_run_of_any_length_holds_a_sequence_of_four(api, length):
    rules = {"hand_size": length, "min_sequences": 1, "sequence_of_four": True}
    hand = {"wild_joker": None, "cards": [f"{rank}H" for rank in range(2, 2 + length)]}
    answer = api.answer(VALIDATE, hand | {"rules": rules})
    assert (answer["valid"], answer["score"]) == (True, 0)


def nets(answer):
    return [each["net"] for each in answer["players"]]


def test_the_cap_on_a_loss_needs_no_value_cards(api):
    assert nets(api.answer(DEAL, SHOWN | {"rules": {"max_total_loss": 15}})) == [25, -15, -10]


def test_a_gain_of_one_point_gives_way_to_that_cap(api):
    rules = {"neighbour_jokers": True, "card_value": 19, "max_total_loss": 1, "first_drop": 2}
    # b's 8H collects 19 for a hand that costs 18. Then a and b share c's 2, and c pays only 1.
    deal = SHOWN | {"rules": rules}
    assert nets(api.answer(DEAL, deal)) == [0, 1, -1]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, [90, -80, -10]),
        ({"neighbour_jokers": True, "card_value": 10}, [80, -70, -10]),  # b's 8H still collects.
    ],
)
def test_a_loser_who_submitted_nothing_may_pay_the_full_count(api, rules, expected):
    a, _, c = SHOWN["players"]
    b = {"id": "b", "outcome": "in_play", "submitted": False}
    b["cards"] = SHOWN["players"][1]["groups"].replace("|", "")
    deal = SHOWN | {"players": [a, b, c], "rules": rules | {"unsubmitted_hand": "full_count"}}
    assert nets(api.answer(DEAL, deal)) == expected


def test_the_last_player_in_adds_nothing_to_a_pool_score(api):
    seats = [{"id": "a", "outcome": "first_drop"}, {"id": "b", "outcome": "in_play"}]
    played = api.answer(GAME, game("ab", {"type": "deal", "players": seats}))
    assert [each["score"] for each in played["players"]] == [20, 0]


def test_a_wrong_show_stays_wrong_though_the_second_joker_would_have_mended_it(api):
    groups = [*SHOW[:3], "KS KH KD 4S"]
    moves = draws("a"), does("a", "show", discard="KC", groups=groups)
    played = record(*moves, players="ab", variant="two_joker", second_wild_joker="4D")
    assert nets(api.answer(REPLAY, played)["settlement"]) == [-80, 80]


@pytest.mark.parametrize(
    ("out_of_turn", "moves", "violation"),
    [
        (True, [does("b", "drop"), draws("a")], None),
        (False, [does("a", "drop"), draws("c")], "out_of_turn"),
    ],
)
def test_a_drop_settles_a_tied_toss_only_if_it_takes_the_turn(api, out_of_turn, moves, violation):
    toss, rules = {"a": "AS", "b": "2S", "c": "AH"}, {"drops_out_of_turn": out_of_turn}
    found = api.answer(REPLAY, record(*moves, toss=toss, rules=rules))["violation"]
    assert (found and found["code"]) == violation


@pytest.mark.parametrize("taken", ["4H", "9C", "4C"])
def test_a_show_is_found_that_keeps_the_card_just_taken(api, taken):
    played = record(draws("a", "waste"), open_card=taken, rules={"discard_taken_card": False})
    played |= {"players": ["a", "b"], "hands": {who: played["hands"][who] for who in "ab"}}
    [show] = [m for m in api.answer(REPLAY, played)["state"]["legal_moves"] if m["move"] == "show"]
    won = api.answer(REPLAY, played | {"moves": [*played["moves"], show]})
    assert (won["settlement"]["winner"], show["discard"] != taken) == ("a", True)
    dropped = played | {"moves": [*played["moves"], does("a", "drop")]}
    assert api.answer(REVIEW, dropped)["players"][0]["missed_shows"] == [1]


def test_eleven_cards_in_gin_are_big_gin_or_nothing(api):
    hand = {"variant": "gin", "rules": {"big_gin_bonus": 31}}
    groups = "AS 2S 3S 4S | 7C 8C 9C | KC KD KH | 5D"
    assert api.refusal(VALIDATE, hand | {"groups": groups})[1] == "wrong_card_count"
    defender = {"id": "b", "outcome": "in_play", "cards": "AH 2H 3H 7D 8D 9D 10C JC KS 6H QD"}
    deal = {"variant": "gin", "players": [gin.KNOCK, defender]}
    assert api.refusal(DEAL, deal)[1] == "wrong_card_count"


@pytest.mark.parametrize("field", ["cards", "groups"])
def test_a_defender_has_no_big_gin_and_no_discard(api, field):
    went_gin = gin.KNOCK | {"groups": "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"}
    eleven = "AH 2H 3H 4H | 7D 8D 9D 10D | QS QH QD".replace("|", "|" * (field == "groups"))
    deal = gin.deal(went_gin, {"id": "b", "outcome": "in_play", field: eleven})
    assert api.refusal(DEAL, deal | {"rules": {"big_gin_bonus": 31}})[1] == "wrong_card_count"


def test_one_who_leaves_gin_has_no_valid_hand_whatever_it_holds(api):
    left = {"id": "a", "outcome": "left_table", "groups": gin.KNOCKS_ON_5}
    hand = api.answer(DEAL, gin.deal(left))["players"][0]["hand"]
    assert (hand["valid"], hand["score"]) == (False, 65)


def test_a_deal_of_a_game_must_seat_everyone_who_is_still_in(api):
    event = {"type": "deal", "wild_joker": "7H", "players": SHOWN["players"][:2]}
    assert api.refusal(GAME, game("abc", event))[1] == "missing_player"


def turn(player, card):
    return [draws(player), does(player, "discard", card=card)]


WIN = [draws("a"), does("a", "show", discard="6D", groups=SHOW)]
TIED = {"toss": {"a": "AS", "b": "2S", "c": "AH"}}
RESHUFFLED = [*turn("a", "4S"), *turn("b", "4S"), *turn("c", "6D"), {"move": "reshuffle"}]
MISSES = [*turn("a", "6D"), does("b", "miss")] * 2
SHORT = {"stock": "4S 4S 6D"}


@pytest.mark.parametrize(
    ("moves", "fields", "code"),
    [
        ([draws("c"), draws("a")], TIED, "out_of_turn"),
        ([draws("a", "waste", card="QS")], {}, "wrong_card_drawn"),
        ([does("b", "leave"), does("b", "leave")], {}, "player_out"),
        ([*shows("a"), does("b", "leave"), does("b", "submit", groups=[HANDS["b"]])], {}, "player_out"),
        ([*RESHUFFLED, draws("a", card="4S"), does("a", "drop"), draws("b", card="4S")], SHORT, None),
        ([*RESHUFFLED, draws("a", card="6D")], SHORT, "wrong_card_drawn"),
        ([], {"point_value": "1", "point_value_step": "1", "point_value_max": "1"}, None),
    ],
)  # fmt: skip
def test_the_last_move_of_a_record(api, moves, fields, code):
    found = api.answer(REPLAY, record(*moves, **fields))["violation"]
    assert (found and (found["code"], found["move"])) == (code and (code, len(moves) - 1))


def test_a_move_with_a_card_that_is_not_there(api):
    hands = {"a": "AS 2S 3S 7C 8C 9C KC KD KH 5D", "b": "AH 2H 3H 7D 8D 9D 10C JC KS 6H"}
    table = {"players": ["a", "b"], "hands": hands, "stock": "QD QH 2D"}
    melded = [draws("a"), does("a", "meld", cards="AH 2H 3H")]
    basic = table | {"variant": "basic", "open_card": "4S", "moves": melded}
    assert api.answer(REPLAY, basic)["violation"]["code"] == "card_not_held"
    eleven = {"hands": hands | {"a": hands["a"] + " 4S"}, "rules": {"gin_opening": "eleventh_card"}}
    played = table | eleven | {"variant": "gin", "moves": [draws("a", "waste")]}
    assert not api.answer(REPLAY, played)["legal"]


@pytest.mark.parametrize(
    ("moves", "rules", "points"),
    [
        ([*turn("a", "4S"), does("b", "leave")], {}, 10),
        ([*turn("a", "4S"), *turn("b", "4S"), does("b", "leave")], {}, 30),
        ([*turn("a", "4S"), *turn("b", "4S"), *MISSES], {"missed_from_start_penalty": 5}, 30),
        ([*turn("a", "4S"), does("b", "miss")] * 2, {"missed_from_start_penalty": 5}, 5),
        (shows("a"), {"deal_show": True, "min_loss": 0}, 11),
        ([*turn("a", "4S"), *turn("b", "4S"), *WIN], {"deal_show": True}, 22),
    ],
)
def test_what_the_second_player_pays(api, moves, rules, points):
    played = record(*moves, players="ab", rules=rules | {"missed_turn_limit": 2})
    assert api.answer(REPLAY, played)["settlement"]["players"][1]["points"] == points


def test_a_drop_is_paid_at_the_value_of_its_own_round(api):
    moves = does("c", "drop"), turn("a", "4S"), turn("b", "4S"), WIN
    played = record(*moves, point_value="1", point_value_step="1")
    amounts = [each["amount"] for each in api.answer(REPLAY, played)["settlement"]["players"]]
    assert amounts == ["54.00", "-44.00", "-10.00"]


def test_the_second_joker_waits_for_its_number_of_turns(api):
    table = {"variant": "two_joker", "second_wild_joker": "QD", "players": "ab"}
    moves = [does(player, "miss") for player in "abab"]
    turns = api.answer(REPLAY, record(*moves, rules={"second_joker_after_turns": 2}, **table))[
        "turns"
    ]
    assert [each.get("second_joker_open", False) for each in turns] == [False, False, False, True]


@pytest.mark.parametrize("line", (ROOT / "tests/cases/search_edges.jsonl").read_text().splitlines())
def test_a_hand_that_a_faulty_search_got_wrong(api, line):
    case = json.loads(line)
    answer = api.answer(case.get("route", VALIDATE), case["request"])
    assert part_of(answer, case["expect"]) == case["expect"]
    assert case["expect"].get("outs") in (None, answer.get("outs"))  # And no others.


def test_the_scoreboard_of_deals_marks_the_doubled_deal_and_the_tie_breaker(api):
    events = won("a", b=20), {"type": "deal", "void": True}, won("b", a=10), won("a", b=5)
    played = game("ab", *events, variant="deals", rules={"last_deal_doubled": True})
    marks = [
        {"doubled", "tie_breaker"} & set(row) for row in api.answer(GAME, played)["scoreboard"]
    ]
    assert marks == [set(), set(), {"doubled"}, {"tie_breaker"}]


def test_the_last_player_in_has_value_cards_if_the_hand_is_sent(api):
    rules = {"neighbour_jokers": True, "card_value": 10}
    _, b, c = SHOWN["players"]
    for held in (b, without(b, "groups") | {"cards": b["groups"].replace("|", "")}):
        answer = api.answer(DEAL, SHOWN | {"players": [held, c], "rules": rules})
        assert answer["players"][0]["value"] == 10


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


@pytest.mark.parametrize(
    ("hand", "score", "laid_off"),
    [
        # The 2 that was taken cannot be discarded, so it is better melded, though an ace is left.
        ({"cards": "AS AC AD 2C 3S 3D 3C 3H", "taken_from_waste": "2C"}, 1, []),
        ({"cards": "5C 9C 9D", "table_melds": ["6C 7C 8C"]}, 0, ["5C", "9C"]),
        ({"cards": "JS 9D", "table_melds": ["QS KS AS"]}, 0, ["JS"]),
    ],
)
def test_the_best_play_in_basic(api, hand, score, laid_off):
    table = {"variant": "basic", "rules": {"ace": "high_or_low"}, "may_discard": True}
    best = api.answer(VALIDATE, table | hand)["best"]
    cards = sorted(card for each in best["lay_offs"] for card in each["cards"])
    assert (best["score"], cards) == (score, laid_off)


def test_a_gin_hand_may_have_more_melds_than_a_table_of_basic_takes(api):
    # No two of these seven sets make a run, or could be joined.
    sets = " ".join(rank + suit for rank in "A3579JK" for suit in "SHD")
    hand = {"variant": "gin", "rules": {"hand_size": 21}, "cards": sets}
    assert api.answer(VALIDATE, hand)["score"] == 0


def test_a_game_of_deals_that_is_called_off_in_a_tie_stays_called_off(api):
    played = game("ab", won("a", b=20), won("b", a=20), {"type": "void"}, variant="deals")
    assert api.answer(GAME, played)["status"] == "void"


def test_a_free_game_of_pool_is_split_when_one_with_a_fee_would_be(api):
    events = won("a", b=80, c=2), won("c", a=80, b=21), won("a", c=80), won("c", a=2)
    played = game("abc", *events, entry_fee="0", rules={"auto_split": True})
    assert api.answer(GAME, played)["status"] == "finished"


def test_a_void_deal_of_a_game_needs_no_wild_joker_for_its_cards(api):
    seats = [{"id": name, "outcome": "in_play", "cards": HANDS[name]} for name in "ab"]
    played = game("ab", {"type": "deal", "void": True, "players": seats})
    assert api.answer(GAME, played)["status"] == "in_progress"


@pytest.mark.parametrize("route", [DEAL, GAME])
def test_a_loser_has_no_fourteenth_card_to_discard(api, route):
    seats = [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {"id": "b", "outcome": "in_play", "cards": f"{HANDS['b']} JD"},
    ]
    deal = {"wild_joker": "7H", "players": seats}
    body = deal if route == DEAL else game("ab", deal | {"type": "deal"})
    assert api.refusal(route, body)[1] == "wrong_card_count"


def test_bars_in_a_typed_hand_mean_nothing_in_a_game_with_no_groups(api):
    answer = api.answer(
        VALIDATE, {"variant": "basic", "text": "AS 2S | 3S KD", "may_discard": False}
    )
    assert (answer["valid"], answer["score"]) == (False, 10)
