"""Write real answers as a later release might give them: a new field in each object, and new codes.

Each goes into the folder that is named, as SCHEMA.NUMBER.json.
"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.client import VALID, VALIDATE, VERIFY, Client
from tests.support.contract import EXAMPLES, SCHEMAS, SPEC
from tests.support.gin import record


def later(value, schema):
    name = schema.get("$ref", "").rpartition("/")[2]
    schema = SCHEMAS.get(name, schema)
    for one in schema.get("anyOf", [])[:1]:
        return later(value, one)
    if isinstance(value, list):
        return [later(each, schema.get("items", {})) for each in value]
    if isinstance(value, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        other = other if isinstance(other, dict) else {}
        added = {"a_later_field": {"x": [1]}} if known else {}
        return {key: later(each, known.get(key, other)) for key, each in value.items()} | added
    return "a_later_code" if "enum" in schema and value is not None else value


def answers():
    api = Client(signing_key=Ed25519PrivateKey.generate())
    receipt = api.answer(f"{VALIDATE}?receipt=true", VALID)["receipt"]
    with_lay_offs = "/v1/deals/replay", record("a waste; a knock AS")
    for path, body in (*EXAMPLES, with_lay_offs, (VERIFY, {"receipt": receipt}), (VALIDATE, {})):
        yield path, "post", api.post(path, body)
    for path in ("/v1/variants", "/.well-known/jwks.json"):
        yield path, "get", api.get(path)


if __name__ == "__main__":
    with redirect_stdout(None):
        found = list(answers())
    for number, (path, method, response) in enumerate(found):
        name = "Problem"
        if response.status_code == 200:
            content = SPEC["paths"][path][method]["responses"]["200"]["content"]
            name = content["application/json"]["schema"]["$ref"].rpartition("/")[2]
        written = json.dumps(later(response.json, SCHEMAS[name]))
        Path(sys.argv[1], f"{name}.{number}.json").write_text(written)
