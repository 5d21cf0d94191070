"""A deal from seeds, and a record that is held against its seeds."""

import json
from copy import deepcopy
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import service
from solver import VARIANTS
from tests.oracles.seeds import (
    ANY_SEEDS,
    DEALT,
    deal,
    from_seeds_alone,
    numbers,
    seeds_for,
    shuffled,
)
from tests.support.client import REPLAY, SHUFFLE, VIEW, part_of, without
from tests.support.contract import ROOT
from tests.support.player import play
from tests.support.records import does, draws

SEEDS = seeds_for("a test")
TABLE = {"players": ["a", "b", "c"], "shuffle": SEEDS}
ELEVEN = {"variant": "gin", "rules": {"gin_opening": "eleventh_card"}, "players": ["a", "b"]}
FROZEN = (ROOT / "tests" / "stored" / "shuffles" / "format-1.jsonl").read_text("utf-8").splitlines()


def listed(table=TABLE, **changes):
    """A record with no moves, which has the seeds and lists their cards too."""
    dealt = without(service.call("shuffle", table), "commitment", "ruleset", "engine")
    return table | dealt | {"moves": []} | changes


def another(card):
    return "2C" if card != "2C" else "3C"


def violation_in(record):
    found = service.call("replay", record)["violation"]
    return found and (found["move"], found["code"])


@pytest.mark.parametrize("case", [*map(json.loads, FROZEN)], ids=lambda case: case["about"])
def test_the_seeds_that_players_hold_give_the_same_cards_for_ever(api, case):
    """Never make this file again."""
    assert part_of(api.answer(case["route"], case["request"]), case["expect"]) == case["expect"]


def test_a_frozen_deal_has_a_number_that_must_be_skipped():
    [case] = [case for case in map(json.loads, FROZEN) if "skipped" in case["about"]]
    drawn = zip(range(108, 1, -1), numbers(case["request"]["shuffle"], "deal"), strict=False)
    assert any(number >= 2**32 - 2**32 % limit for limit, number in drawn)


@given(ANY_SEEDS, st.sampled_from(list(VARIANTS)), st.data())
def test_any_seeds_deal_what_the_manual_says(seeds, variant, data):
    house = {}
    if VARIANTS[variant].game == "indian":
        house = {"printed_jokers_per_deck": data.draw(st.integers(0, 2)), "decks": 3}
    elif variant == "gin":
        house = {"gin_opening": data.draw(st.sampled_from(["free_draw", "eleventh_card"]))}
    rules = VARIANTS[variant].changed(house)
    players = list("abcdef"[: data.draw(st.integers(2, rules.max_players))])
    first = data.draw(st.sampled_from([None, *players]))
    request = {"variant": variant, "rules": house, "players": players, "shuffle": seeds}
    answer = service.call("shuffle", request | {"first_player": first})
    assert without(answer, "ruleset", "engine") == deal(seeds, players, rules, first)


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_a_record_plays_alike_from_its_seeds_its_cards_or_both(variant, seed):
    both = play(variant, seed, 60, seeds_for(seed)).record
    answer = service.call("replay", both)
    assert answer["settlement"]
    assert service.call("replay", from_seeds_alone(both)) == answer
    cards_alone = without(both, "shuffle") | {"first_player": answer["from_seeds"]["first_player"]}
    assert service.call("replay", cards_alone) == without(answer, "from_seeds")


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6), st.data())
def test_any_one_card_that_is_changed_is_found_at_its_move(variant, seed, data):
    record = deepcopy(play(variant, seed, 60, seeds_for(seed)).record)
    places = {"hands": [(0, hand, at) for hand in record["hands"].values() for at in range(7)]}
    places["stock"] = [(0, record["stock"], at) for at in range(len(record["stock"]))]
    places["turned up"] = [(0, record, name) for name in DEALT[1:4] if name in record]
    drawn = 0
    for index, move in enumerate(record["moves"]):
        drawn += move.get("from") == "stock"
        is_turned_over = variant == "basic" and drawn > len(record["stock"])
        if move.get("from") == "stock" and "card" in move and not is_turned_over:
            places.setdefault("draw", []).append((index, move, "card"))
        for at in range(len(move.get("stock", ()))):
            places.setdefault("reshuffle", []).append((index, move["stock"], at))
    move, holder, key = data.draw(st.sampled_from(places[data.draw(st.sampled_from([*places]))]))
    holder[key] = another(holder[key])
    assert violation_in(record) == (move, "not_from_seeds")


def test_two_cards_that_change_places_in_a_reshuffle_are_found():
    record = json.loads(FROZEN[-1])["request"]
    at, move = [each for each in enumerate(record["moves"]) if "stock" in each[1]][1]
    move["stock"][0], move["stock"][-1] = move["stock"][-1], move["stock"][0]
    assert violation_in(record) == (at, "not_from_seeds")
    assert violation_in(without(record, "shuffle")) is None


def test_each_new_stock_comes_from_a_stream_of_its_own():
    table = TABLE | {"rules": {"decks": 1}, "first_player": "a"}
    dealt, players, moves = listed(table), cycle("abc"), []
    stock, waste = dealt["stock"], [dealt["open_card"]]
    for number in range(1, 5):
        for card, who in zip(stock, players, strict=False):
            moves += draws(who), does(who, "discard", card=card)
        *going_in, top = waste + stock
        stock, waste = shuffled(SEEDS, f"reshuffle {number}", going_in), [top]
        moves.append({"move": "reshuffle"})
    who = next(players)
    assert violation_in(table | {"moves": [*moves, draws(who, card=stock[0])]}) is None
    wrong = draws(who, card=stock[1])
    assert violation_in(table | {"moves": [*moves, wrong]}) == (len(moves), "not_from_seeds")


def test_a_waste_that_is_turned_over_is_not_the_seeds_doing():
    table = {"variant": "basic", "players": ["a", "b"], "first_player": "a", "shuffle": SEEDS}
    dealt = listed(table)
    turns = zip("ab" * 16, dealt["stock"], strict=False)
    moves = [m for who, card in turns for m in (draws(who), does(who, "discard", card=card))]
    assert violation_in(table | {"moves": [*moves, draws("b", card=dealt["open_card"])]}) is None
    moves += draws("b"), does("b", "discard", card=dealt["open_card"])
    wrong = draws("a", card=another(dealt["stock"][0]))
    assert violation_in(table | {"moves": [*moves, wrong]}) == (64, "wrong_card_drawn")


def test_a_record_may_list_only_some_cards_and_hands_in_any_order():
    dealt = listed()
    some = {"hands": {"b": sorted(dealt["hands"]["b"])}, "stock": dealt["stock"][:3]}
    rank = {"wild_joker": {"rank": dealt["wild_joker"][:-1]}}
    assert violation_in(TABLE | some | rank | {"moves": []}) is None
    other_rank = {"wild_joker": "2" if dealt["wild_joker"][:-1] != "2" else "3"}
    assert violation_in(dealt | other_rank) == (0, "not_from_seeds")


def test_a_null_cut_accuses_only_where_the_cards_are_listed():
    assert violation_in(TABLE | {"moves": [], "wild_joker": None}) is None
    assert violation_in(listed(wild_joker=None)) == (0, "not_from_seeds")
    assert violation_in(listed(TABLE | {"variant": "two_joker"}, second_wild_joker=None)) is None


def test_the_answer_has_the_hands_as_listed_beside_those_of_the_seeds(api):
    record, right = listed(), listed()["hands"]["b"]
    record["hands"]["b"] = [another(right[0]), *right[1:]]
    answer = api.answer(REPLAY, record)
    assert answer["dealt"][1]["hand"] == record["hands"]["b"]
    assert answer["from_seeds"]["hands"]["b"] == right
    assert answer["state"]["legal_moves"] == []
    assert answer["violation"]["detail"] == (
        f"The hand on record for player b has {another(right[0])} where the seeds give {right[0]}."
    )


def test_a_commitment_to_another_seed_is_wrong_before_any_card_is(api):
    wrong = SEEDS | {"commitment": seeds_for("another")["commitment"]}
    assert violation_in(listed(shuffle=wrong, open_card="JK")) == (0, "wrong_commitment")
    assert api.refusal(SHUFFLE, TABLE | {"shuffle": wrong}) == (
        "#/shuffle/commitment",
        "wrong_commitment",
    )
    assert violation_in(listed(shuffle=SEEDS | {"commitment": SEEDS["commitment"].upper()})) is None


@pytest.mark.parametrize("first", ["a", "b"])
def test_the_eleventh_card_goes_to_the_first_player_who_begins_with_a_discard(first):
    record = listed(ELEVEN | {"shuffle": SEEDS, "first_player": first})
    assert (len(record["hands"][first]), "open_card" in record) == (11, False)
    moves = {"moves": [does(first, "discard", card=record["hands"][first][-1])]}
    assert violation_in(record | moves) is violation_in(from_seeds_alone(record | moves)) is None


def test_the_seeds_choose_who_starts_unless_that_is_given():
    chosen = listed()["first_player"]
    other = min({"a", "b"} - {chosen})
    assert violation_in(TABLE | {"moves": [draws(chosen)]}) is None
    assert violation_in(TABLE | {"moves": [draws(other)]}) == (0, "out_of_turn")
    assert violation_in(TABLE | {"moves": [draws(other)], "first_player": other}) is None


@pytest.mark.parametrize("path", [SHUFFLE, REPLAY, VIEW])
@pytest.mark.parametrize(
    ("changes", "pointer", "code"),
    [
        ({"shuffle": SEEDS["server_seed"]}, "shuffle", "wrong_type"),
        ({"shuffle": {}}, "shuffle/server_seed", "required"),
        ({"shuffle": {"server_seed": "secret" * 5 + "!"}}, "shuffle/server_seed", "out_of_range"),
        ({"shuffle": {"server_seed": int("7" * 40)}}, "shuffle/server_seed", "wrong_type"),
        ({"shuffle": {"server_seed": "\ud800" * 32}}, "shuffle/server_seed", "broken_text"),
        ({"shuffle": SEEDS | {"client_seeds": ["a", "b\nc"]}}, "shuffle/client_seeds/1", "unknown_value"),
        ({"shuffle": SEEDS | {"client_seeds": ["b\r"]}}, "shuffle/client_seeds/0", "unknown_value"),
        ({"shuffle": SEEDS | {"client_seeds": [7]}}, "shuffle/client_seeds/0", "wrong_type"),
        ({"shuffle": SEEDS | {"commitment": SEEDS["server_seed"]}}, "shuffle/commitment", "unknown_value"),
        ({"shuffle": SEEDS | {"commitment": SEEDS["commitment"][:-1]}}, "shuffle/commitment", "unknown_value"),
        ({"players": ["a"]}, "players", "wrong_player_count"),
        ({"players": ["a", "a"]}, "players/1", "duplicate_id"),
        ({"first_player": "z"}, "first_player", "unknown_player"),
        ({"players": list("abcd"), "rules": {"decks": 1, "printed_jokers_per_deck": 1}}, "players", "wrong_player_count"),
    ],
)  # fmt: skip
def test_bad_seeds_are_refused_and_never_quoted(api, path, changes, pointer, code):
    more = {SHUFFLE: {}, REPLAY: {"moves": []}, VIEW: {"moves": [], "player": "a"}}[path]
    assert api.refusal(path, TABLE | more | changes) == (f"#/{pointer}", code)
    said = api.post(path, TABLE | more | changes).text
    assert "secret" not in said
    assert "777" not in said


@pytest.mark.parametrize(
    ("record", "pointer", "code"),
    [
        (without(listed(), "shuffle", "hands"), "hands", "required"),
        (without(listed(), "shuffle", "stock"), "stock", "required"),
        (listed(hands={"z": listed()["hands"]["a"]}), "hands/z", "unknown_player"),
        (listed(hands={"a": listed()["hands"]["a"][1:]}), "hands/a", "wrong_card_count"),
        (listed(stock=[*listed()["stock"], "2C"]), "stock", "out_of_range"),
        (listed(stock_size=66), "stock_size", "out_of_range"),
        (listed(second_wild_joker="2C"), "second_wild_joker", "not_in_this_game"),
        (TABLE | {"moves": [], "toss": dict.fromkeys("abc", "JK")}, "first_player", "required"),
        (listed(ELEVEN | {"shuffle": SEEDS}, open_card="2C"), "open_card", "not_in_this_game"),
    ],
)
def test_a_record_that_cannot_be_read_accuses_nobody(api, record, pointer, code):
    assert api.refusal(REPLAY, record) == (f"#/{pointer}", code)


def test_a_shoe_with_no_card_left_for_the_stock_can_still_be_dealt(api):
    table = {"players": list("abcd"), "shuffle": SEEDS, "rules": {"decks": 1}}
    assert api.answer(SHUFFLE, table)["stock"] == []


@pytest.mark.parametrize("asked", ["receipt=true", "report=true"])
def test_what_is_asked_during_a_deal_has_no_receipt_or_report(api, asked):
    view = TABLE | {"moves": [], "player": "a"}
    assert api.refusal(f"{SHUFFLE}?{asked}", TABLE)[1] == "unknown_parameter"
    assert api.refusal(f"{VIEW}?{asked}", view)[1] == "unknown_parameter"
    with pytest.raises(ValueError, match="has no receipt"):
        service.call("view", view, receipt=True)


def test_no_seed_reaches_the_log_or_the_metrics(api, capsys):
    for path in (SHUFFLE, REPLAY, VIEW):
        for more in ({}, {"moves": []}, {"moves": [], "player": "a"}):
            api.post(path, TABLE | more)
    logged = "".join(capsys.readouterr()) + api.get("/metrics").text
    assert logged.count('"route":"/v1/deals/') == 9
    assert "secret" not in logged
    assert "lucky" not in logged
