import json

import pytest

from service.limits import MAX_BODY_BYTES, MAX_ERRORS
from tests.support.client import BATCH, SHOW, VALID, VALIDATE, without

CARDS = " ".join(SHOW).split()
BASIC = {"variant": "basic", "cards": "3H 4H", "may_discard": True}


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        (
            VALID | {"groups": [SHOW[0], ["5C", "6C", "1X"], *SHOW[2:]]},
            "#/groups/1/2",
            "unknown_card",
        ),
        (VALID | {"groups": [[1, 2, 3], *SHOW[1:]]}, "#/groups/0/0", "bare_integer"),
        (VALID | {"wild_joker": 7}, "#/wild_joker", "bare_integer"),
        (VALID | {"wild_joker": ""}, "#/wild_joker", "unknown_card"),
        (VALID | {"groups": CARDS}, "#/groups", "flat_groups"),
        (VALID | {"groups": " ".join(CARDS)}, "#/groups", "wrong_type"),
        (VALID | {"groups": [*SHOW, "4S"]}, "#/groups", "wrong_card_count"),
        (VALID | {"groups": None}, "#/cards", "required"),
        ({"wild_joker": "7", "cards": CARDS[:12]}, "#/cards", "wrong_card_count"),
        ({"wild_joker": "7", "cards": [*CARDS, "4S", "4D"]}, "#/cards", "wrong_card_count"),
        ({"wild_joker": "7", "cards": ["AH"] * 201}, "#/cards", "too_long"),
        ({"wild_joker": "7", "cards": [*CARDS[:11], "AH", "AH"]}, "#/cards/12", "too_many_copies"),
        (VALID | {"rules": {"printed_jokers_per_deck": 0}}, "#/groups/1/2", "too_many_copies"),
        (
            VALID | {"wild_joker": "JK", "rules": {"printed_jokers_per_deck": 0}},
            "#/wild_joker",
            "too_many_copies",
        ),
        (without(VALID, "wild_joker"), "#/wild_joker", "required"),
        (without(VALID, "groups"), "#/cards", "required"),
        (VALID | {"cards": CARDS}, "#/cards", "contradictory_fields"),
        (VALID | {"variant": "two_joker"}, "#/second_wild_joker", "required"),
        (VALID | {"second_wild_joker": "8"}, "#/second_wild_joker", "not_in_this_game"),
        (VALID | {"may_discard": True}, "#/may_discard", "not_in_this_game"),
        (VALID | {"rules": {"hand_size": 12.9}}, "#/rules/hand_size", "wrong_type"),
        (VALID | {"rules": {"hand_size": "13"}}, "#/rules/hand_size", "wrong_type"),
        (VALID | {"rules": {"decks": 4}}, "#/rules/decks", "out_of_range"),
        (VALID | {"rules": {"dekcs": None}}, "#/rules/dekcs", "unknown_setting"),
        (VALID | {"rules": {"ace": "high"}}, "#/rules/ace", "unknown_value"),
        (VALID | {"rules": {"auto_arrange": "yes"}}, "#/rules/auto_arrange", "wrong_type"),
        (VALID | {"rules": {"auto_arrange": 1}}, "#/rules/auto_arrange", "wrong_type"),
        (
            VALID | {"rules": {"min_pure_sequences": 3}},
            "#/rules/min_pure_sequences",
            "contradictory_settings",
        ),
        (VALID | {"rules": []}, "#/rules", "wrong_type"),
        (VALID | {"id": "\ud800"}, "#/id", "broken_text"),
        (VALID | {"id": True}, "#/id", "wrong_type"),
        (VALID | {"a/b~ é": 1}, "#/a~1b~0%20%C3%A9", "unknown_field"),
        (VALID | {"_schema": 1}, "#/_schema", "unknown_field"),
        (without(BASIC, "may_discard"), "#/may_discard", "required"),
        (BASIC | {"may_discard": "yes"}, "#/may_discard", "wrong_type"),
        (BASIC | {"wild_joker": "7H"}, "#/wild_joker", "not_in_this_game"),
        (BASIC | {"cards": []}, "#/cards", "wrong_card_count"),
        (BASIC | {"cards": "3H JK"}, "#/cards/1", "too_many_copies"),
        (without(BASIC, "cards") | {"groups": SHOW}, "#/groups", "not_in_this_game"),
        (BASIC | {"table_melds": ["4H 5H 6H"]}, "#/table_melds/0/0", "too_many_copies"),
        (BASIC | {"table_melds": ["5S 6S 8S"]}, "#/table_melds/0", "invalid_meld"),
        (BASIC | {"taken_from_waste": "9C"}, "#/taken_from_waste", "card_not_held"),
        (
            BASIC | {"taken_from_waste": "3H", "may_discard": False},
            "#/taken_from_waste",
            "contradictory_fields",
        ),
        ([VALID], "#", "wrong_type"),
    ],
)
def test_a_request_that_cannot_be_judged_is_pointed_at(api, body, pointer, code):
    assert api.refusal(VALIDATE, body) == (pointer, code)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"wildJoker": "7"}, "The nearest is 'wild_joker'"),
        ({"rules": {"auto_arange": True}}, "The nearest is 'auto_arrange'"),
        ({"variant": "pool101"}, "The nearest is 'pool_101'"),
        ({"decks": 3}, "goes inside `rules`"),
        ({"groups": CARDS}, "as `cards`"),
    ],
)
def test_an_error_says_what_would_be_right(api, change, said):
    assert said in api.post(VALIDATE, VALID | change).json["detail"]


def test_a_fault_in_typed_text_points_at_the_text(api):
    for text, code in (("AH 2H | 3H", "wrong_card_count"), ("AH " * 13, "too_many_copies")):
        assert api.refusal(VALIDATE, {"wild_joker": "7", "text": text}) == ("#/text", code)
    assert api.refusal(VALIDATE, VALID | {"text": "AH"}) == ("#/text", "contradictory_fields")


@pytest.mark.parametrize(
    ("text", "status", "pointer", "code"),
    [
        ("", 400, "#", "broken_json"),
        ("{'cards': 1}", 400, "#", "broken_json"),
        (b'{"id": "\xe9"}', 400, "#", "broken_json"),
        ('{"rules": {"decks": 2, "decks": 3}}', 400, "#/rules/decks", "duplicate_key"),
        ('{"cards": [1, NaN]}', 400, "#/cards/1", "not_a_number"),
        ("-Infinity", 400, "#", "not_a_number"),
        ("[" * 17 + "]" * 17, 422, "#", "too_deep"),
        ("[{},{}, {}," * 15 + '[{}, "},{"]' + "]" * 15, 422, "#", "too_deep"),
        ("[" * 100_000, 422, "#", "too_deep"),
        ("[" * 500 + "NaN" + "]" * 500, 422, "#", "too_deep"),
        ("[" + "0," * 300_000 + "0]", 422, "#", "too_long"),
        ('{"rules": {"decks": ' + "9" * 5000 + "}}", 422, "#/rules/decks", "wrong_type"),
        ('{"rules": {"decks": 1e99999999999999999999}}', 422, "#/rules/decks", "wrong_type"),
        (" " * (MAX_BODY_BYTES + 1), 413, "#", "too_large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_json_is_read_strictly(api, text, status, pointer, code):
    assert api.refusal(VALIDATE, text, status) == (pointer, code)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_is_json_whatever_it_is_called_and_however_windows_saved_it(api, encoding):
    body = json.dumps(VALID).encode(encoding)
    assert api.post(VALIDATE, body, content_type="application/x-www-form-urlencoded").json["valid"]


def test_errors_are_reported_together_up_to_a_limit(api):
    errors = api.post(VALIDATE, {"wild_joker": "X", "cards": "Y Z", "colour": 1}).json["errors"]
    assert {each["pointer"] for each in errors} == {
        "#/wild_joker",
        "#/cards/0",
        "#/cards/1",
        "#/colour",
    }
    many = {f"field{number}": 1 for number in range(5000)}
    assert len(api.post(VALIDATE, many | {"cards": ["X"] * 200}).json["errors"]) == MAX_ERRORS


@pytest.mark.parametrize("query", ["reciept=true", "receipt=maybe", "receipt=true&receipt=false"])
def test_a_misspelt_parameter_is_not_ignored(api, query):
    assert api.refusal(f"{VALIDATE}?{query}", VALID) == ("#", "unknown_parameter")


def test_a_batch_has_no_receipt(api):
    assert api.refusal(f"{BATCH}?receipt=true", {"hands": []}) == ("#", "unknown_parameter")


def test_a_wrong_route_or_method_is_a_problem_too(api):
    missing, wrong = api.http.get("/v1/nothing"), api.http.get(VALIDATE)
    assert (missing.status_code, missing.mimetype) == (404, "application/problem+json")
    assert (wrong.status_code, wrong.json["errors"][0]["code"]) == (405, "method_not_allowed")
    assert "POST" in wrong.headers["Allow"]


def test_a_flood_of_unknown_fields_gets_the_first_twenty_named(api):
    flood = {f"k{number}": 1 for number in range(5000)}
    errors = api.post(VALIDATE, flood | VALID).json["errors"]
    assert [error["pointer"] for error in errors] == [f"#/k{number}" for number in range(20)]
