"""The schemas of openapi.yaml, which apispec writes from those in service/schemas."""

from collections.abc import Mapping
from inspect import cleandoc
from textwrap import indent
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from service import ENGINE
from service.operations import ALL_OPERATIONS
from service.schemas import batches, receipts
from service.schemas.base import Nested, RequestSchema, Tagged
from service.schemas.common import RemarksSchema
from service.schemas.fields import Field, ref
from service.schemas.problems import ProblemSchema
from service.schemas.variants import VariantsSchema

Json = dict[str, Any]

_OF_THE_ROUTES = [
    *(operation.request_schema for operation in ALL_OPERATIONS.values()),
    batches.BatchRequestSchema(),
    batches.ReadRequestSchema(),
    receipts.ReceiptRequestSchema(),
    *(operation.answer_schema for operation in ALL_OPERATIONS.values()),
    batches.BatchAnswerSchema(),
    batches.HandAsReadSchema(),
    receipts.VerificationSchema(),
    receipts.KeySetSchema(),
    VariantsSchema(),
    ProblemSchema(),
]


class Converter(OpenAPIConverter):
    """Teaches apispec the service's own fields, and what client generators need."""

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)
        if not isinstance(schema, RequestSchema) or schema.is_in_answers:
            described.pop("additionalProperties", None)  # Answers may gain fields.
        about = type(schema).__doc__
        return ({"description": cleandoc(about)} if about else {}) | described

    def field2property(self, field: fields.Field[Any]) -> Json:
        if isinstance(field, Nested):
            return self._nested(field) | field.metadata
        if "$ref" in field.metadata:
            return dict(field.metadata)
        if not isinstance(field, Field):
            return super().field2property(field)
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
    if not field.allow_none or not isinstance(described.get("type"), str):
        return False
    is_collection = described["type"] in ("array", "object") and "properties" not in described
    return is_collection or not isinstance(field.root, RequestSchema)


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
    spec = APISpec("Rummy Referee", ENGINE, "3.1.0", [Plugin(_name_of)])
    for schema in _OF_THE_ROUTES:
        if _name_of(schema) not in spec.components.schemas:
            spec.components.schema(_name_of(schema), schema=schema)
    written = yaml.dump(
        spec.components.schemas,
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
