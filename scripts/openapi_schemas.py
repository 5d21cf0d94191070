"""The schemas of openapi.yaml. apispec writes those of requests, and pydantic those of answers."""

from collections.abc import Mapping
from inspect import cleandoc
from textwrap import indent
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from service import ENGINE
from service.api import OPERATIONS
from service.schemas.audits import AuditJson, RowsAsReadJson
from service.schemas.deals import DealAnswerJson
from service.schemas.distances import DistanceAnswerJson, ReviewJson
from service.schemas.fields import Field, doc, ref
from service.schemas.games import GameJson
from service.schemas.hands import BatchAnswerJson, HandAnswerJson, HandAsReadJson
from service.schemas.problems import ProblemJson
from service.schemas.reader import Nested, RequestSchema, Tagged
from service.schemas.receipts import KeySetJson, VerificationJson
from service.schemas.records import ReplayJson, ViewJson
from service.schemas.request_parts import RemarksSchema
from service.schemas.shuffles import ShuffleAnswerJson
from service.schemas.variants import VariantsJson

Json = dict[str, Any]

_ANSWERS = (
    HandAnswerJson,
    DealAnswerJson,
    GameJson,
    ReplayJson,
    AuditJson,
    DistanceAnswerJson,
    ReviewJson,
    ShuffleAnswerJson,
    ViewJson,
    BatchAnswerJson,
    HandAsReadJson,
    RowsAsReadJson,
    VerificationJson,
    KeySetJson,
    VariantsJson,
    ProblemJson,
)
# The other enums are written out where they are used.
_NAMED_ENUMS = ("Basis", "Outcome", "Cause", "WhyUnpriced")


class Converter(OpenAPIConverter):
    """Teaches apispec the service's own fields, and what client generators need."""

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)
        if schema.is_in_answers:
            described.pop("additionalProperties", None)  # Answers may gain fields.
        about = type(schema).__doc__
        return ({"description": cleandoc(about)} if about else {}) | described

    def field2property(self, field: fields.Field[Any]) -> Json:
        if isinstance(field, Nested):
            return self._nested(field) | field.metadata
        described = self._expanded(field.json_schema)
        if _is_shown_nullable(field, described):
            nulls = {"enum": [*described["enum"], None]} if "enum" in described else {}
            described |= {"type": [described["type"], "null"]} | nulls
        elif field.component:
            if field.component not in self.spec.components.schemas:
                self.spec.components.schema(field.component, described)
            described = ref(field.component)
        return described | field.metadata

    def _nested(self, field: Nested[Any]) -> Json:
        reference: Json = self.resolve_nested_schema(field.schema)
        if isinstance(field, Tagged):
            described = self.spec.components.schemas[_name_of(field.schema)]
            described.setdefault("description", fields_by_tag(field))
        return reference

    def _expanded(self, node: Any) -> Any:
        if isinstance(node, fields.Field):
            return self.field2property(node)
        if isinstance(node, Mapping):
            return {key: self._expanded(value) for key, value in node.items()}
        return [self._expanded(each) for each in node] if isinstance(node, list) else node


def _is_shown_nullable(field: Field[Any], described: Json) -> bool:
    """Any optional field of a request may be null, but only its collections say so.

    Unless they do, a generated Java client sends each as an empty one.
    """
    is_collection = described.get("type") in ("array", "object") and "properties" not in described
    return field.allow_none and is_collection


class AnswerSchemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).removesuffix("Json")

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value


def _of_requests() -> Json:
    spec = APISpec("Rummy Referee", ENGINE, "3.1.0", [Plugin(_name_of)])
    for schema in (each.schema for each in OPERATIONS.values() if each.schema):
        if _name_of(schema) not in spec.components.schemas:
            spec.components.schema(_name_of(schema), schema=schema)
    return spec.components.schemas


def _of_answers(move: Json) -> Json:
    found = TypeAdapter(tuple[_ANSWERS]).json_schema(
        ref_template="#/components/schemas/{model}", schema_generator=AnswerSchemas
    )["$defs"]
    enums = {name for name, each in found.items() if "enum" in each and "title" in each}
    for name, each in found.items():
        each.pop("title", None)
        if name in enums:
            each.pop("description", None)
    unnamed = enums - set(_NAMED_ENUMS)
    answers = {
        name: _for_generators(each, found, unnamed)
        for name, each in found.items()
        if name not in unnamed
    }
    del answers["BatchResult"]["required"]
    fields = {name: _never_null(each) for name, each in move["properties"].items()}
    fields["cards"] = ref("Cards")
    fields["stock"] = ref("Cards") | doc(fields["stock"]["description"])
    costs = {"type": "integer", "description": "What a drop or leaving costs. Do not send it back."}
    answers["LegalMove"] = {
        "description": "A move that may be made next.",
        "type": "object",
        "properties": fields | {"costs": costs},
        "required": move["required"],
    }
    return answers


def _never_null(field: Json) -> Json:
    return field | {"type": field["type"][0]} if isinstance(field.get("type"), list) else field


def _for_generators(node: Any, found: Json, unnamed: set[str]) -> Any:
    """Return a schema with as few choices as it can have, as client generators trip over them."""
    if not isinstance(node, dict):
        return node
    node = {key: _for_generators(value, found, unnamed) for key, value in node.items()}
    if (name := str(node.get("$ref")).rpartition("/")[2]) in unnamed:
        del node["$ref"]
        return found[name] | node
    if len(choices := node.pop("anyOf", ())) > 2:
        return {
            "type": ["object", "null"],
            "additionalProperties": True,
            "x-one-of": choices,
        } | node
    if not choices:
        return node
    value = found.get(choices[0].get("$ref", "").rpartition("/")[2], choices[0])
    if "properties" in value:
        return {"anyOf": choices} | node
    nulls = {"enum": [*value["enum"], None]} if "enum" in value else {}
    return value | {"type": [value["type"], "null"]} | nulls | node


def _name_of(schema: Schema | type[Schema]) -> str:
    return (schema if isinstance(schema, type) else type(schema)).__name__.removesuffix("Schema")


class Plugin(MarshmallowPlugin):
    Converter = Converter


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


Dumper.add_representer(str, Dumper.represent_str)


def schemas() -> str:
    requests = _of_requests()
    answers = _of_answers(requests["Move"])
    written = yaml.dump(
        requests | {name: each for name, each in answers.items() if name not in requests},
        Dumper=Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )
    return indent(written, "    ")


def fields_by_tag(tagged: Tagged[Any]) -> str:
    """Return a table in Markdown."""

    def names(schema: RequestSchema[Any], *, required: bool) -> str:
        common = (tagged.tag, *RemarksSchema._declared_fields)
        return ", ".join(
            f"`{key}`"
            for key, field in schema.by_key.items()
            if field.required == required and key not in common
        )

    rows = [
        f"| `{name}` | {names(schema, required=True)} | {names(schema, required=False)} |"
        for name, schema in tagged.schemas.items()
    ]
    return "\n".join([f"| `{tagged.tag}` | needs | may have |", "|---|---|---|", *rows])
