"""Spellings for clients that cannot send null, or that write every number with a point."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

import service
from solver import VARIANTS
from solver.rules import SETTINGS
from tests.support.client import AUDIT, DEAL, REPLAY, SHOW, VALID, VALIDATE, Client
from tests.support.examples import A_DEAL, A_RECORD
from tests.support.gin import DEFENDS, KNOCKS_ON_5, match

NULLABLE = [name for name, setting in SETTINGS.items() if setting.nullable]


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    """A receipt holds the second that it was issued in, and these tests compare two."""
    now = datetime.now(UTC)
    monkeypatch.setattr("service.receipts.datetime", SimpleNamespace(now=lambda _: now))


@pytest.mark.parametrize("none", ["none", "None", " NONE "])
@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        (VALIDATE, VALID, "wild_joker"),
        (VALIDATE, VALID | {"variant": "two_joker"}, "second_wild_joker"),
        (REPLAY, A_RECORD, "wild_joker"),
    ],
)
def test_none_is_a_cuts_null_down_to_the_receipt(api, path, body, field, none):
    path += "?receipt=true"
    assert api.answer(path, body | {field: none}) == api.answer(path, body | {field: None})


def test_a_platforms_own_name_for_a_card_comes_before_none():
    api = Client(card_names={"none": 8})
    assert "2H" in api.answer(VALIDATE, VALID | {"wild_joker": "none"})["jokers"]


@pytest.mark.parametrize("name", NULLABLE)
def test_unset_is_a_settings_null(api, name):
    def said(rules):
        asked = VALID | {"variant": "twenty_one", "groups": None, "rules": rules}
        cards = " ".join(SHOW) + " 2C 3D 4S 5D 6H 8D 10S JS"
        return api.post(f"{VALIDATE}?receipt=true", asked | {"cards": cards}).json

    null = said({name: None})
    assert said({"unset": [name]}) == null
    assert "errors" not in null or name == "pool_limit"


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"unset": ["decks"]}, ("#/rules/unset/0", "unknown_value")),
        ({"unset": "max_score"}, ("#/rules/unset", "wrong_type")),
        ({"unset": ["max_score"], "max_score": 60}, ("#/rules/unset/0", "contradictory_fields")),
    ],
)
def test_unset_takes_only_what_can_be_null(api, rules, fault):
    assert api.refusal(VALIDATE, VALID | {"rules": rules}) == fault


def test_a_line_can_unset_what_the_command_line_sets(cli):
    rules = {"unset": ["max_jokers_per_sequence"]}
    line = json.dumps({"hand": VALID | {"rules": rules}, "ruling": {"valid": True}})
    ran = cli("audit", "-", "--workers", 1, "--rule", "max_jokers_per_sequence=0", input=line)
    assert (ran.exit_code, json.loads(ran.stdout)["ruleset"]) == (0, VARIANTS["points"].digest)


def with_points(value):
    if isinstance(value, dict):
        return {key: each if key == "at" else with_points(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(with_points, value))
    return float(value) if type(value) is int else value


@pytest.mark.parametrize(
    "body",
    [
        {
            "id": 7,
            "hand": {
                "wild_joker": {"r": 7},
                "cards": [{"r": 10, "s": "H"}, *" ".join(SHOW).split()[1:]],
                "rules": {"max_score": 60},
            },
            "role": "loser",
            "currency_decimals": 0,
            "ruling": {"points": 23},
        },
        {"game": match(64, -3, rules={"box_bonus": 20}), "ruling": {"payouts": {}}},
        {"replay": A_RECORD | {"stock_size": 20}, "ruling": {"net": {"a": -10}}},
        {
            "deal": {
                "players": [{"id": 1, "outcome": "first_drop"}, {"id": 2, "outcome": "in_play"}]
            },
            "ruling": {"winner": 2},
        },
    ],
)
def test_a_whole_number_may_have_a_point_wherever_it_stands(api, body):
    path, pointed = f"{AUDIT}?receipt=true", with_points(body)
    assert ".0" in json.dumps(pointed)
    assert api.post(path, pointed).text == api.post(path, body).text
    assert service.call("audit", pointed) == service.call("audit", body)


@pytest.mark.parametrize("number", ["23.5", "23.000000000000000001", "1e999999", "1e-999999"])
def test_no_other_number_is_rounded_to_a_whole_one(api, number):
    body = json.dumps({"hand": VALID, "ruling": {"points": 0}}).replace(": 0}", f": {number}}}")
    assert api.refusal(AUDIT, body) == ("#/ruling/points", "wrong_type")


def test_an_id_too_long_for_a_float_is_not_taken_with_a_point(api):
    assert api.refusal(DEAL, A_DEAL | {"id": float(2**53)}) == ("#/id", "wrong_type")


def test_a_row_of_json_may_have_card_objects_and_ids_with_a_point(cli):
    table = {"variant": "oklahoma_gin", "open_card": {"r": 9, "s": "S"}}
    rows = [
        {"deal_id": 1, "player": 7.0, "outcome": "knock", "hand": KNOCKS_ON_5, "points": 0} | table,
        {"deal_id": 1.0, "player": 8.0, "outcome": "loser", "hand": DEFENDS, "points": 2.0},
        {"wild_joker": {"r": 7, "s": "H"}, "hand": " | ".join(SHOW), "valid": True},
    ]
    ran = cli("audit", "-", "--workers", 1, input="\n".join(map(json.dumps, rows)))
    answers = {each["subject"]: each for each in map(json.loads, ran.stdout.splitlines())}
    assert (ran.exit_code, answers["deal"]["result"]["winner"], len(answers)) == (0, "7", 2)


@pytest.mark.parametrize(
    "cut",
    [{"rank": "7", "suit": "H", "r": 3, "s": 0}, {"rank": None, "suit": None, "r": "7", "s": "H"}],
)
def test_a_card_keyed_both_ways_is_read_by_its_full_keys_unless_they_are_null(api, cut):
    assert api.answer(VALIDATE, VALID | {"wild_joker": cut}) == api.answer(VALIDATE, VALID)
