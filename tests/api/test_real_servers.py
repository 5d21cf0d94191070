"""What game servers really send, and what a live one asks."""

import json
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from service.config import ConfigError
from service.receipts.keys import create_key_file
from service.wire.limits import MAX_META_BYTES
from solver import VARIANTS, Refusal
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, SHOW, VALID, VALIDATE, VERIFY, Client
from tests.support.contract import EXAMPLES, ROOT, SPEC, examples
from tests.support.hands import DECK
from tests.support.player import play

A_DEAL, A_GAME, A_RECORD = (
    examples(DEAL)["points"],
    examples(GAME)["pool"],
    examples(REPLAY)["show"],
)
CASES = list(
    map(json.loads, (ROOT / "tests/cases/real_requests.jsonl").read_text("utf-8").splitlines())
)
RESHUFFLED = CASES[2]["request"]
META = '{"latency":0.10,"big":123456789012345678901234567890,"tags":["é",null]}'


def test_a_number_and_its_text_are_one_player(api):
    game = A_GAME | {
        "players": [41, "42"],
        "events": [
            {"type": "deal", "winner": "41", "points": {"42": 9}},
            {"type": "leave", "player": 42},
        ],
    }
    assert api.answer(GAME, game)["payouts"] == {"41": "45.00"}
    assert api.refusal(GAME, game | {"players": [41, "41"]}) == ("#/players/1", "duplicate_id")
    assert api.refusal(GAME, game | {"players": [41, True]}) == ("#/players/1", "wrong_type")


@pytest.mark.parametrize(
    ("path", "body", "times"),
    [
        (VALIDATE, VALID | {"meta": "META"}, 1),
        (DEAL, A_DEAL | {"players": [seat | {"meta": "META"} for seat in A_DEAL["players"]]}, 3),
        (GAME, A_GAME | {"events": [event | {"meta": "META"} for event in A_GAME["events"]]}, 2),
        (REPLAY, A_RECORD | {"moves": [move | {"meta": "META"} for move in A_RECORD["moves"]]}, 3),
    ],
)
def test_meta_comes_back_digit_for_digit_and_is_signed(api, path, body, times):
    answer = api.post(f"{path}?receipt=true", json.dumps(body).replace('"META"', META))
    assert answer.text.count(META) == times
    verified = api.post(VERIFY, {"receipt": answer.json["receipt"]})
    assert verified.json["reproduced"]
    assert verified.text.count(META) == times + json.dumps(body).count("META")


@pytest.mark.parametrize(
    ("meta", "code"),
    [
        ({"a": "x" * MAX_META_BYTES}, "too_long"),
        ([], "wrong_type"),
        ({"a": "\ud800"}, "broken_text"),
    ],
)
def test_meta_is_an_object_of_bounded_size(api, meta, code):
    assert api.refusal(VALIDATE, VALID | {"meta": meta}) == ("#/meta", code)


def with_nulls(node, schema):
    schema = (
        SPEC["components"]["schemas"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
    )
    if isinstance(node, list):
        return [with_nulls(each, schema.get("items", {})) for each in node]
    if not isinstance(node, dict) or "properties" not in schema:
        return node
    fields = schema["properties"]
    meaningful = [name for name in fields if "decks" in fields and "null" in fields[name]["type"]]
    nulls = {name: None for name in fields if name not in meaningful}
    return nulls | {name: with_nulls(value, fields[name]) for name, value in node.items()}


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_every_optional_field_may_be_null(api, path, body):
    schema = SPEC["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert api.post(path, with_nulls(body, schema)).json == api.post(path, body).json


def test_a_default_is_as_if_left_out_and_any_other_value_out_of_place_is_not(api):
    audit = {"game": A_GAME, "ruling": {"payouts": {}}}
    assert api.answer(AUDIT, audit | {"role": "declarer", "currency_decimals": 2}) == api.answer(
        AUDIT, audit
    )
    assert api.refusal(AUDIT, audit | {"role": "loser"}) == ("#/role", "contradictory_fields")
    for stray in ({"had_turn": False}, {"had_turn": 1}, {"colour": None}):
        seats = [A_DEAL["players"][0] | stray, *A_DEAL["players"][1:]]
        assert api.refusal(DEAL, A_DEAL | {"players": seats})[1] == "unknown_field"


@pytest.mark.parametrize(
    ("reshuffle", "drawn", "code"),
    [
        ({"stock": ["3S", "6D"]}, None, None),
        ({"stock": ["3S"], "whole": True}, None, "wrong_reshuffle"),
        ({"stock": ["8H"]}, None, "wrong_reshuffle"),  # It stays on the waste.
        ({}, "8H", "wrong_card_drawn"),
        ({}, "JK", "wrong_card_drawn"),
    ],
)
def test_a_new_stock_holds_only_what_went_into_it(api, reshuffle, drawn, code):
    draw = {"player": "b", "move": "draw", "from": "stock", "card": drawn}
    moves = [*RESHUFFLED["moves"][:-3], {"move": "reshuffle", **reshuffle}, draw]
    assert (api.answer(REPLAY, RESHUFFLED | {"moves": moves})["violation"] or {}).get(
        "code"
    ) == code


def test_a_card_cannot_be_drawn_twice_from_a_stock_in_unknown_order(api):
    again = {"player": "a", "move": "draw", "from": "stock", "card": "3S"}
    answer = api.answer(REPLAY, RESHUFFLED | {"moves": [*RESHUFFLED["moves"], again]})
    assert answer["violation"]["code"] == "wrong_card_drawn"


@pytest.fixture
def named(tmp_path, monkeypatch):
    def start(text):
        (tmp_path / "names.toml").write_text(text)
        monkeypatch.setenv("RUMMY_CARD_NAMES_FILE", str(tmp_path / "names.toml"))
        return Client(service.create_app())

    create_key_file(tmp_path / "key.pem")
    monkeypatch.setenv("RUMMY_SIGNING_KEY_FILE", str(tmp_path / "key.pem"))
    return start


NAMES = '"j" = "JK"\n"S_14_0_1" = "AS"\n"17" = "5D"\n"7" = "2C"\n"10" = "3C"\n"AH" = "AH"'
ACES_WILD = "3D 4D 17 | 5C 6C S_14_0_1 | 9S 9H j | KS KH KD KC"


def test_a_platforms_own_names_are_read_first_at_every_door(api, named, cli):
    platform = named(NAMES)
    groups = [["3D", "4D", 17], *ACES_WILD.split("|")[1:]]
    for hand in ({"groups": groups}, {"text": ACES_WILD}):
        assert platform.post(VALIDATE, hand | {"wild_joker": "j"}).json["valid"]
    assert "JS" in api.answer(VALIDATE, VALID | {"wild_joker": "j"})["jokers"]  # The trap.
    assert cli("check", ACES_WILD, "--wild", "j").exit_code == 0
    assert cli("audit", "-", input=f"wild_joker,hand,valid\nj,{ACES_WILD},yes\n").exit_code == 0
    assert service.call("validate", {"wild_joker": "j", "text": ACES_WILD})["valid"]
    typed = "8 of hearts, 9 of hearts, 10 of hearts | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
    assert platform.answer(VALIDATE, {"wild_joker": "2H", "text": typed})["valid"]


def test_a_receipt_verifies_with_another_names_file_or_none(named):
    hand = {"wild_joker": {"rank": "7"}, "text": "AH 2H 3H | 5C 6C 7S | 9S 9H j | KS KH KD KC"}
    answer = named(NAMES).answer(f"{VALIDATE}?receipt=true", hand)
    assert answer["valid"]
    for text in (NAMES, "", '"j" = "JS"'):
        assert named(text).answer(VERIFY, {"receipt": answer["receipt"]})["reproduced"]


@pytest.mark.parametrize(
    "text", ['"AS" = "KD"', '"x" = "1X"', '"x" = 3', 'S.1 = "AS"', '"" = "AS"']
)
def test_a_mistake_in_the_names_stops_the_start(named, text):
    with pytest.raises(ConfigError, match="RUMMY_CARD_NAMES_FILE"):
        named(text)


def test_a_fault_in_typed_text_points_at_the_text(api):
    for text, code in (("AH 2H | 3H", "wrong_card_count"), ("AH " * 13, "too_many_copies")):
        assert api.refusal(VALIDATE, {"wild_joker": "7", "text": text}) == ("#/text", code)
    assert api.refusal(VALIDATE, VALID | {"text": "AH"}) == ("#/text", "contradictory_fields")


@pytest.mark.parametrize(
    ("accept", "given"),
    [
        ("text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2", "application/json"),
        ("text/html, image/gif, image/jpeg, */*; q=0.2", "application/json"),
        ("application/json;charset=UTF-8, text/html;q=0.1", "application/json"),
        ("*/*", "application/json"),
        ("text/html;charset=UTF-8", "text/html"),
        ("text/html, */*;q=0.2", "text/html"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
    ],
)
def test_only_a_caller_who_prefers_html_gets_it(api, accept, given):
    audit = {"hand": VALID, "ruling": {"valid": True}}
    assert api.post(AUDIT, audit, headers={"Accept": accept}).mimetype == given


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_a_call_in_process_gives_the_answer_of_the_route(api, path, body):
    assert (
        service.call(SPEC["paths"][path]["post"]["operationId"], body) == api.post(path, body).json
    )


def test_a_call_reads_python_numbers_exactly_and_refuses_as_the_route_does():
    for value in (0.1, Decimal("0.1")):
        assert service.call("settle_deal", A_DEAL | {"point_value": value})["rake"] == "0.25"
    for operation, body in (
        ("validate", {}),
        ("valdate", VALID),
        ("validate", {"id": {1}}),
        ("settle_deal", A_DEAL | {"point_value": float("nan")}),
    ):
        with pytest.raises(Refusal):
            service.call(operation, body)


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
    # The best discard is the king just taken, which may not go back. Another king may.
    hands = A_RECORD["hands"] | {"a": "AH 2H 3H 4H 5C 6C JK 9S 9H 9D KS KH KD"}
    taking = {
        "hands": hands,
        "toss": None,
        "open_card": "KC",
        "rules": {"discard_taken_card": False},
    }
    [show] = shows([{"player": "a", "move": "draw", "from": "waste"}], **taking)
    assert show["discard"] != "KC"


def test_each_turn_says_where_its_card_came_from(api):
    assert [turn["from"] for turn in api.answer(REPLAY, A_RECORD)["turns"]] == ["stock", "stock"]


def charged(points, before=40, after=({"type": "deal", "winner": "a", "points": {"b": 60}},)):
    seats = [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {"id": "b", "outcome": "first_drop"},
        {"id": "c", "outcome": "missed_turns"},
    ]
    first = {"type": "deal", "winner": "a", "points": {"b": 30, "c": before}}
    second = {
        "type": "deal",
        "id": "d2",
        "wild_joker": "7H",
        "players": seats,
        "ruled": {"winner": "a", "points": {"c": points}},
    }
    return {"game": A_GAME | {"events": [first, second, *after]}}


def test_a_wrong_charge_is_found_with_what_followed_from_it(api):
    answer = api.answer(AUDIT, charged(80))
    assert (answer["finding"], answer["violation"]["event"], answer["violation"]["id"]) == (
        "overturned",
        1,
        "d2",
    )
    assert answer["differences"] == [
        {"field": "points", "player": "c", "event": 1, "ruled": 80, "correct": 40}
    ]
    said = "c was put out wrongly at the 2nd event, on 120 points, and should have stayed in on 80"
    assert said in str(answer["explanation"])
    assert {"setting": "missed_turns_penalty", "value": 80} in answer["would_hold_under"]


@pytest.mark.parametrize(
    ("audit", "said"),
    [
        (
            charged(60, 2, [{"type": "deal", "winner": "a", "points": {"b": 2, "c": 40}}]),
            "put out wrongly at the 3rd event, on 102 points, and should have stayed in on 82",
        ),
        (
            charged(20, 70, []),
            "stayed in after the 2nd event on 90 points, and should have been put out on 110",
        ),
        (charged(41, 2, []), "stands on 43 points by the platform, and should on 42"),
    ],
)
def test_a_wrong_charge_may_tell_later_or_the_other_way_or_not_at_all(api, audit, said):
    assert said in str(api.answer(AUDIT, audit)["explanation"])


def test_right_charges_are_upheld_and_a_forbidden_event_is_undecidable(api):
    right = api.answer(AUDIT, charged(40, after=[]))
    assert (right["finding"], right["violation"]) == ("upheld", None)
    assert (
        api.answer(AUDIT, charged(40, after=[]) | {"ruling": {"payouts": {}}})["finding"]
        == "undecidable"
    )
    forbidden = api.answer(AUDIT, charged(40))
    assert (forbidden["finding"], forbidden["violation"]["code"]) == (
        "undecidable",
        "missing_player",
    )
    assert len(forbidden["result"]["scoreboard"]) == 2
    stranger = charged(40, after=[{"type": "leave", "player": "z"}])
    assert api.refusal(AUDIT, stranger) == ("#/game/events/2/player", "unknown_player")
    assert api.refusal(AUDIT, {"game": A_GAME}) == ("#/ruling", "required")
