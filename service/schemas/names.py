"""The fields that name things: players, the caller's own ids and times, and the engine."""

from contextlib import suppress
from decimal import Decimal
from typing import Any

from service.schemas.fields import Field, ListOf, Text, wrong_type
from service.wire.limits import MAX_META_BYTES
from service.wire.strict_json import Json, dumps
from solver.errors import Refusal
from solver.inputs import as_whole


class PlayerId(Text):
    component = "PlayerId"
    json_schema = {
        "description": "A whole number is taken too, as its digits.",
        "x-also": [{"type": "integer"}],
    }

    def read(self, value: object) -> object:
        if type(value) is str and value.isascii() and 0 < len(value) <= self.longest:
            return value  # Every move names a player, so the usual id is let through first.
        value = as_whole(value)
        return super().read(str(value) if type(value) is int else value)


class Players(ListOf[str]):
    component, json_schema = "Players", {"description": "Ids in seat order."}

    def __init__(self, **options: Any) -> None:
        super().__init__(PlayerId(), **options)


class Reference(Text):
    component = "Reference"
    json_schema = {
        "description": "The caller's own name, or whole number. It is echoed.",
        "x-also": [{"type": "integer"}],
    }

    def read(self, value: object) -> object:
        value = as_whole(value)
        return value if type(value) is int else super().read(value)


class Moment(Text):
    component = "Moment"
    json_schema = {
        "description": "When it happened, as text or a number. It is echoed.",
        "x-also": [{"type": "number"}],
    }

    def read(self, value: object) -> object:
        return value if type(value) in (int, Decimal) else super().read(value)


class Metadata(Field[Json]):
    json_schema = {
        "description": f"The caller's own, up to {MAX_META_BYTES:,} bytes. It is echoed.",
        "type": "object",
        "additionalProperties": True,
    }

    def read(self, value: object) -> Json:
        if not isinstance(value, dict):
            raise wrong_type("an object", value)
        try:
            size = len(dumps(value))
        except TypeError:
            raise Refusal("broken_text", "This holds half of a surrogate pair.") from None
        if size > MAX_META_BYTES:
            detail = f"This is {size:,} bytes, and the limit is {MAX_META_BYTES:,}."
            raise Refusal("too_long", detail)
        return value


class Echo(Field[object]):
    """An id or a time in an answer."""

    component = "Echo"
    json_schema = {
        "description": "The caller's own, as it was sent.",
        "x-one-of": [{"type": "string"}, {"type": "number"}],
    }


class Engine(Field[str]):
    component = "Engine"
    json_schema = {"type": "string", "description": "The version that answered."}


_REFERENCE = Reference()


def echoed_id(request: object) -> Json:
    """Return the id of a request that was refused, if that much of it can be read."""
    with suppress(Refusal):
        if isinstance(request, dict) and "id" in request:
            return {"id": _REFERENCE.read(request["id"])}
    return {}
