"""openapi.yaml against the service. Beside these, the client checks every call of every test."""

import ast
import re
from dataclasses import MISSING, fields

import pytest
from openapi_spec_validator import validate

from service import ENGINE
from service.operations import WITH_RECEIPTS
from service.schemas.fields import json_schema
from solver.audit.audit import Cause
from solver.deal import Outcome
from solver.hand import Basis
from solver.rules import SETTINGS
from tests.support.contract import EXAMPLES, ROOT, SCHEMAS, SPEC


def test_it_is_openapi_and_is_what_is_served(api):
    validate(SPEC)
    assert SPEC["info"]["version"] == ENGINE
    assert api.get("/openapi.yaml").data == (ROOT / "openapi.yaml").read_bytes()


def test_it_has_every_route_and_no_other(api):
    served = {
        (rule.rule, method.lower())
        for rule in api.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.arguments and rule.rule != "/docs/"  # The pages' own files, and a redirect.
    }
    assert served == {
        (path, method) for path, methods in SPEC["paths"].items() for method in methods
    }


@pytest.mark.parametrize("operation", WITH_RECEIPTS.values(), ids=WITH_RECEIPTS)
def test_it_has_every_field_of_a_request(operation):
    body = SPEC["paths"][operation.path]["post"]["requestBody"]
    reference = body["content"]["application/json"]["schema"]
    schema = SCHEMAS[reference["$ref"].rpartition("/")[2]]
    declared = fields(operation.schema.builds)
    assert schema["properties"].keys() == {each.name.removesuffix("_code") for each in declared}
    assert set(schema.get("required", ())) == {
        each.name for each in declared if each.default is MISSING
    }


def test_nothing_in_an_answer_is_closed_to_new_fields():
    def named_in(node):
        return set(re.findall(r"#/components/schemas/(\w+)", str(node)))

    operations = [each for path in SPEC["paths"].values() for each in path.values()]
    found, reached = named_in([each["responses"] for each in operations]) | {"Problem"}, set()
    while found:
        reached |= found
        found = named_in([SCHEMAS[name] for name in found]) - reached
    assert {"Rules", "LayOff"} < reached
    assert [name for name in reached if "'additionalProperties': False" in str(SCHEMAS[name])] == []


def test_it_has_every_field_of_a_ruling_and_every_setting():
    assert list(SCHEMAS["Ruling"]["properties"]) == [
        "valid",
        "deadwood",
        "winner",
        "points",
        "net",
        "amounts",
        "payouts",
    ]
    settings = dict(SCHEMAS["Rules"]["properties"])
    assert settings.pop("unset")["items"]["enum"] == [n for n in SETTINGS if SETTINGS[n].nullable]
    assert settings == {name: json_schema(each) for name, each in SETTINGS.items()}


@pytest.mark.parametrize("codes", [Basis, Cause, Outcome])
def test_it_has_every_value(codes):
    assert SCHEMAS[codes.__name__]["enum"] == list(codes)


def test_it_has_every_code_that_the_source_spells_out():
    refusals = set(SCHEMAS["Fault"]["properties"]["code"]["enum"])
    not_over_http = {"bad_key", "broken_toml", "ambiguous_number"}
    documented = {"Refusal": refusals | not_over_http, "Fault": refusals}
    sources = [
        path
        for package in ("solver", "service")
        for path in (ROOT / package).rglob("*.py")
        if "history" not in path.parts
    ]
    spelt = [
        (node.func.id, node.args[0].value)
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in documented
        and isinstance(node.args[0], ast.Constant)
    ]
    assert len(spelt) > 50
    assert [(kind, code) for kind, code in spelt if code not in documented[kind]] == []


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_every_example_is_answered(api, path, body):
    assert api.answer(path, body)["engine"] == ENGINE


def test_no_field_of_an_object_is_left_without_a_type():
    untyped = [
        (name, field)
        for name, schema in SCHEMAS.items()
        for field, described in schema.get("properties", {}).items()
        if not described.keys() & {"type", "$ref", "anyOf", "x-one-of"}
    ]
    assert untyped == []
