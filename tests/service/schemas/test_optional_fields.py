"""Optional fields that are sent as null or at their defaults, as generated clients send them."""

import pytest

from tests.support.client import AUDIT, DEAL
from tests.support.contract import EXAMPLES, SPEC
from tests.support.examples import A_DEAL, A_GAME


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
