"""Strict marshmallow fields. Each fault has a code and a place, and nothing is coerced."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from marshmallow import fields

from service.wire.limits import MAX_ERRORS, MAX_ID_LENGTH, MOST_PLAYERS_READ
from service.wire.strict_json import Json
from solver.core.pacing import paced
from solver.core.refusal import Fault, Refusal, Step, quoted, refuse_all, under
from solver.core.words import listed


class Kind(fields.Field[Any]):
    """A kind of value: how it is read, its standard form in a receipt, and its JSON Schema.

    A schema may hold other kinds. One with a `title` stands in the reference under that name. It
    gives the standard spelling, which generated clients can follow, and the rest under `x-also`.
    """

    def __init__(
        self,
        read: Callable[[Any], Any],
        schema: Json,
        write: Callable[[Any], Any] = lambda value: value,
        title: str = "",
    ) -> None:
        super().__init__()
        self.read, self.schema, self.write, self.title = read, schema, write, title

    def titled(self, title: str, **more: object) -> "Kind":
        return Kind(self.read, self.schema | more, self.write, title)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return self.read(value)

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return None if value is None else self.write(value)


def wrong_type(wanted: str, value: object) -> Refusal:
    return Refusal("wrong_type", f"Expected {wanted}, not {quoted(value)}.")


def as_is(kind: type, wanted: str, schema: Json) -> Kind:
    """A value whose contents are checked by whoever uses it."""

    def read(value: object) -> object:
        if not isinstance(value, kind):
            raise wrong_type(wanted, value)
        return value

    return Kind(read, schema)


def integer(low: int, high: int) -> Kind:
    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        code = "out_of_range" if type(value) is int else "wrong_type"
        raise Refusal(code, f"Expected a whole number from {low} to {high}, not {quoted(value)}.")

    return Kind(read, {"type": "integer", "minimum": low, "maximum": high})


def text(longest: int = MAX_ID_LENGTH) -> Kind:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise wrong_type("text in quotes", value)
        if not 1 <= len(value) <= longest:
            raise Refusal("out_of_range", f"Expected 1 to {longest} characters, not {len(value)}.")
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Refusal("broken_text", "This text holds half of a surrogate pair.") from None
        return value

    return Kind(read, {"type": "string", "minLength": 1, "maxLength": longest})


def one_of(choices: Iterable[str]) -> Kind:
    known = {str(choice): choice for choice in choices}

    def read(value: object) -> str:
        if not isinstance(value, str) or value not in known:
            raise Refusal("unknown_value", f"Expected {listed(known, 'or')}, not {quoted(value)}.")
        return known[value]

    return Kind(read, {"type": "string", "enum": list(known)}, str)


def list_of(item: Kind, longest: int) -> Kind:
    """Unlike marshmallow's List, it gives way between items and stops at the limit on errors."""

    def read(value: object) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise wrong_type("a list", value)
        _check_length(value, longest)
        return tuple(_read_each(item, paced(enumerate(value))))

    schema = {"type": "array", "maxItems": longest, "items": item}
    return Kind(read, schema, lambda values: [item.write(value) for value in values])


def by_player(item: Kind) -> Kind:
    """An object with a value for each player's id."""

    def read(value: object) -> Json:
        if not isinstance(value, dict):
            raise wrong_type("an object with a player's id for each key", value)
        _check_length(value, MOST_PLAYERS_READ)
        return dict(zip(value, _read_each(item, value.items()), strict=True))

    schema = {"type": "object", "additionalProperties": item}
    return Kind(read, schema, lambda values: {k: item.write(v) for k, v in values.items()})


def _check_length(items: Collection[object], longest: int) -> None:
    if len(items) > longest:
        raise Refusal("too_long", f"This has {len(items):,} items, and the limit is {longest:,}.")


def _read_each(item: Kind, values: Iterable[tuple[Step, object]]) -> list[Any]:
    read: list[Any] = []
    faults: list[Fault] = []
    for step, value in values:
        try:
            read.append(item.read(value))
        except Refusal as refusal:
            faults += under(refusal.faults, step)
            if len(faults) >= MAX_ERRORS:
                break
    refuse_all(faults)
    return read
