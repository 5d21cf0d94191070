"""The legal moves that a replay lists for a deal in progress."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from solver import VARIANTS, Refusal
from tests.support import disputes, gin
from tests.support.client import REPLAY, REVIEW, VIEW
from tests.support.examples import A_RECORD
from tests.support.hands import DECK
from tests.support.player import play
from tests.support.records import does, draws, record


def sendable(move):
    return {name: value for name, value in move.items() if name != "costs"}


def draws_discards_and_drops(record, state, rng):
    for who in record["players"]:
        yield {"player": who, "move": "drop"}
        yield from ({"player": who, "move": "draw", "from": pile} for pile in ("stock", "waste"))
        for card in {rng.choice(DECK), *(state["hands"][who] if who == state["to_play"] else ())}:
            yield {"player": who, "move": "discard", "card": card}


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=max(1, settings.default.max_examples // 100))
@given(st.integers(0, 10**6))
def test_whole_deals_are_played_from_the_legal_moves_alone(variant, seed):
    rng, record = Random(seed), play(variant, seed, patience=0).record
    moves = record["moves"] = []
    del record["stock"][rng.choice([2, 6, 200]) :]  # A short stock soon needs making anew.

    def is_accepted(move):
        try:
            return service.call("replay", record | {"moves": [*moves, move]})["legal"]
        except Refusal:
            return False

    while (answer := service.call("replay", record))["state"]["phase"] != "over":
        state, legal = answer["state"], list(map(sendable, answer["state"]["legal_moves"]))
        assert answer["legal"]
        assert (state["to_play"] is None) == (answer["settlement"] is not None)
        if rng.random() < 0.3:
            assert all(map(is_accepted, legal))
            unlisted = [m for m in draws_discards_and_drops(record, state, rng) if m not in legal]
            assert not any(map(is_accepted, unlisted))
        staying = [move for move in legal if move["move"] not in ("drop", "leave", "miss")]
        moves.append(rng.choice(staying if staying and len(moves) < 24 else legal))
        for chosen in (move for move in state["legal_moves"] if "costs" in move):
            if sendable(chosen) == moves[-1]:
                record.setdefault("meta", {})[chosen["player"]] = chosen["costs"]
    paid = {line["id"]: line["points"] for line in answer["settlement"]["players"]}
    assert record.get("meta", {}).items() <= paid.items()
    assert answer["state"]["legal_moves"] == []


def test_a_show_is_listed_once_and_only_if_it_is_valid(api):
    def shows(moves, **more):
        state = api.answer(REPLAY, A_RECORD | {"moves": moves} | more)["state"]
        return [move for move in state["legal_moves"] if move["move"] == "show"]

    [show] = shows(A_RECORD["moves"][:3])
    assert (
        api.answer(REPLAY, A_RECORD | {"moves": [*A_RECORD["moves"][:3], show]})["state"]["phase"]
        == "submit"
    )
    assert shows(A_RECORD["moves"][:1]) == []
    # The best discard is the ace just taken. Where it may not go back, another card may.
    hands = A_RECORD["hands"] | {"a": "2H 3H 4H 5C 6C JK 9S 9H 9D KS KH KD KC"}
    taking, takes = {"hands": hands, "toss": None, "open_card": "AH"}, [draws("a", "waste")]
    assert [show["discard"] for show in shows(takes, **taking)] == ["AH"]
    taking["rules"] = {"discard_taken_card": False}
    [show] = shows(takes, **taking)
    after = api.answer(REPLAY, A_RECORD | taking | {"moves": [*takes, show]})
    assert (show["discard"] != "AH", after["state"]["phase"]) == (True, "submit")


def test_each_turn_and_the_table_after_it_are_as_the_moves_left_them(api):
    moves = draws("a"), does("a", "discard", card="KC"), draws("b", "waste")
    moves += does("b", "miss", discard="QC"), does("c", "drop")
    answer = api.answer(REPLAY, record(*moves, stock_size=67))
    names = ("player", "drew", "from", "discarded", "outcome", "open_card", "stock_size")
    assert [[turn[name] for name in names] for turn in answer["turns"]] == [
        ["a", "4S", "stock", "KC", None, "KC", 66],
        ["b", "KC", "waste", "QC", None, "QC", 66],
        ["c", None, None, None, "first_drop", "QC", 66],
    ]
    state = answer["state"]
    assert (state["to_play"], state["open_card"], state["stock_size"]) == ("a", "QC", 66)
    assert does("a", "miss") in state["legal_moves"]


def legal(api, move, *moves, **fields):
    state = api.answer(REPLAY, record(*moves, **fields))["state"]
    return [each for each in state["legal_moves"] if each["move"] == move]


@pytest.mark.parametrize(
    ("fields", "costs"),
    [
        ({}, {"drop": 10, "leave": 10}),
        ({"rules": {"leave_first_turn_penalty": 15}}, {"drop": 10, "leave": 15}),
        ({"variant": "deals", "players": "abc"}, {"drop": 20, "leave": 20}),
        ({"variant": "deals"}, {"leave": 80}),  # Two players have no drops.
    ],
)
def test_quitting_costs_what_its_listed_move_said(api, fields, costs):
    fields = {"players": "ab"} | fields
    listed = [m for name in ("drop", "leave") for m in legal(api, name, **fields)]
    assert {m["move"]: m["costs"] for m in listed if m["player"] == "a"} == costs
    for name, cost in costs.items():
        others = [does(player, "leave") for player in fields["players"][2:]]
        settled = api.answer(REPLAY, record(does("a", name), *others, **fields))["settlement"]
        assert settled["players"][0]["points"] == cost


def test_a_draw_names_its_card_only_past_the_known_stock(api):
    assert legal(api, "draw", players="ab", stock_size=80) == [draws("a"), draws("a", "waste")]
    unknown = legal(api, "draw", players="ab", stock="", stock_size=80)
    assert (draws("a", card="AS") in unknown, draws("a") in unknown) == (True, False)


@pytest.mark.parametrize(
    ("moves", "stock", "is_listed"),
    [
        ([draws("a"), does("a", "discard", card="KC")], "4S", True),
        ([draws("a"), does("a", "discard", card="KC")], "4S 4S", False),
        ([draws("a")], "4S", False),
        ([], "", False),  # The waste has only its open card.
    ],
)
def test_one_reshuffle_is_listed_when_a_draw_is_due_from_an_empty_stock(
    api, moves, stock, is_listed
):
    assert legal(api, "reshuffle", moves, stock=stock) == [{"move": "reshuffle"}] * is_listed
    view = api.answer(VIEW, record(moves, stock=stock) | {"player": "b"})
    assert view["needs_reshuffle"] == is_listed


def test_a_turn_of_basic_rummy_has_the_tables_melds_only_if_it_changed_them(api):
    moves = [draws("a"), does("a", "meld", cards="AS 2S 3S"), does("a", "discard", card="QD")]
    moves += [draws("b"), does("b", "discard", card="QH")]
    turns = api.answer(REPLAY, gin.record("", variant="basic") | {"moves": moves})["turns"]
    assert [turn.get("table_melds") for turn in turns] == [[["AS", "2S", "3S"]], None]


@pytest.mark.parametrize("taken", ["4H", "9C", "4C"])
def test_a_show_is_found_that_keeps_the_card_just_taken(api, taken):
    played = record(draws("a", "waste"), open_card=taken, rules={"discard_taken_card": False})
    played |= {"players": ["a", "b"], "hands": {who: played["hands"][who] for who in "ab"}}
    [show] = [m for m in api.answer(REPLAY, played)["state"]["legal_moves"] if m["move"] == "show"]
    won = api.answer(REPLAY, played | {"moves": [*played["moves"], show]})
    assert (won["settlement"]["winner"], show["discard"] != taken) == ("a", True)
    dropped = played | {"moves": [*played["moves"], does("a", "drop")]}
    assert api.answer(REVIEW, dropped)["players"][0]["missed_shows"] == [1]


def replay(api, *moves, **fields):
    return api.answer(REPLAY, disputes.record(*moves, **fields)["replay"])


def test_a_draw_past_the_known_stock_is_offered_with_each_card_that_it_could_be(api):
    offered = replay(api, stock="")["state"]["legal_moves"]
    cards = {each["card"] for each in offered if each.get("from") == "stock"}
    assert ("KC" in cards, "10H" in cards, len(cards)) == (True, True, 53)
