"""openapi.yaml, with its answers closed so that a field which it does not name fails a test."""

from functools import cache
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text("utf-8"))
SCHEMAS = SPEC["components"]["schemas"]


def _closed(node):
    if isinstance(node, list):
        return [_closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    return {"additionalProperties": False} | closed if "properties" in node else closed


def _lenient(node):
    """With what generated clients are spared: other spellings, choices of type, and nulls."""
    if isinstance(node, list):
        return [_lenient(each) for each in node]
    if not isinstance(node, dict):
        return node
    own = {key: _lenient(value) for key, value in node.items()}
    if own.get("additionalProperties") is False or node is SCHEMAS["Rules"]:  # Of a request.
        for name in own["properties"].keys() - set(own.get("required", ())):
            own["properties"][name] = {"anyOf": [own["properties"][name], {"type": "null"}]}
    if also := own.pop("x-also", None):
        return {"anyOf": [own, *also]}
    return {"oneOf": own["x-one-of"]} if "x-one-of" in own else own


LENIENT = _lenient(SPEC)
_COMPONENTS = {"components": _closed(LENIENT["components"])}


@cache
def answer_validator(path, method, status, media_type):
    response = SPEC["paths"][path][method]["responses"][str(status)]
    if "$ref" in response:
        response = SPEC["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return Draft202012Validator(response["content"][media_type]["schema"] | _COMPONENTS)


@cache
def request_validator(path):
    return Draft202012Validator(_request(path)["schema"] | _COMPONENTS)


def _request(path):
    return SPEC["paths"][path]["post"]["requestBody"]["content"]["application/json"]


def examples(path):
    return {name: example["value"] for name, example in _request(path)["examples"].items()}


POSTS = [path for path, methods in SPEC["paths"].items() if "post" in methods]
EXAMPLES = [(path, body) for path in POSTS for body in examples(path).values()]
