"""Strict marshmallow fields. Each fault has a code and a place, and nothing is coerced."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, TypeVar

from marshmallow import ValidationError, fields

from service.wire.limits import MAX_ERRORS, MAX_ID_LENGTH, MOST_PLAYERS_READ
from service.wire.strict_json import Json
from solver.errors import Fault, Refusal, Step, listed, quoted, refuse_all, under
from solver.inputs import as_whole
from solver.pacing import paced

T = TypeVar("T")

REQUIRED = Fault("required", "This field is required.")
NOT_NULL = Fault("wrong_type", "This field cannot be null.")


def doc(description: str) -> Json:
    """Return the `metadata` that describes a field in openapi.yaml."""
    return {"description": description}


def ref(component: str) -> Json:
    return {"$ref": f"#/components/schemas/{component}"}


def wrong_type(wanted: str, value: object) -> Refusal:
    return Refusal("wrong_type", f"Expected {wanted}, not {quoted(value)}.")


class Field(fields.Field[T]):
    """A field whose error messages are Faults."""

    # For openapi.yaml. It gives the standard spelling, which generated clients can follow, and
    # any others under `x-also`. A field with a `component` name is defined there once.
    json_schema: Mapping[str, object] = {}
    component = ""

    default_error_messages: ClassVar[Json] = {"required": [REQUIRED], "null": [NOT_NULL]}  # type: ignore[misc]

    def read(self, value: object) -> T:
        """Return the value that some JSON stands for, or raise a Refusal."""
        raise NotImplementedError

    def write(self, value: T) -> object:
        """Return the value as JSON, in its standard spelling."""
        return value

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> T:
        try:
            return self.read(value)
        except Refusal as refusal:
            raise ValidationError(list(refusal.faults)) from None

    def _serialize(self, value: T | None, attr: Any, obj: Any, **kwargs: Any) -> object:
        return None if value is None else self.write(value)


class Flag(Field[bool]):
    json_schema = {"type": "boolean"}

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise wrong_type("true or false", value)
        return value


class WholeNumber(Field[int]):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high
        self.json_schema = {**self.json_schema, "type": "integer", "minimum": low, "maximum": high}

    def read(self, value: object) -> int:
        value = as_whole(value)
        if type(value) is int and self.low <= value <= self.high:
            return value
        detail = f"Expected a whole number from {self.low} to {self.high}, not {quoted(value)}."
        raise Refusal("out_of_range" if type(value) is int else "wrong_type", detail)


class Text(Field[Any]):
    def __init__(self, longest: int = MAX_ID_LENGTH, *, shortest: int = 1, **options: Any) -> None:
        super().__init__(**options)
        self.shortest, self.longest = shortest, longest
        length = {"minLength": shortest, "maxLength": longest}
        self.json_schema = {"type": "string", **length, **self.json_schema}

    def read(self, value: object) -> object:
        if not isinstance(value, str):
            raise wrong_type("text in quotes", value)
        if not self.shortest <= len(value) <= self.longest:
            detail = f"Expected {self.shortest} to {self.longest} characters, not {len(value)}."
            raise Refusal("out_of_range", detail)
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Refusal("broken_text", "This text holds half of a surrogate pair.") from None
        return value


class Choice(Field[str]):
    """One of some words, or of the members of a StrEnum."""

    def __init__(self, choices: Iterable[str], component: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.choices = {str(choice): choice for choice in choices}
        self.component, self.json_schema = component, {"type": "string", "enum": [*self.choices]}

    def read(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            detail = f"Expected {listed(self.choices, 'or')}, not {quoted(value)}."
            raise Refusal("unknown_value", detail)
        return self.choices[value]

    def write(self, value: str) -> str:
        return str(value)


class ListOf(Field[tuple[T, ...]]):
    """Unlike marshmallow's List, it gives way between items and stops at the limit on errors."""

    def __init__(self, item: Field[T], longest: int = MOST_PLAYERS_READ, **options: Any) -> None:
        super().__init__(**options)
        self.item, self.longest = item, longest
        self.json_schema = {**self.json_schema, "type": "array", "maxItems": longest, "items": item}

    def read(self, value: object) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise wrong_type("a list", value)
        _check_length(value, self.longest)
        return tuple(_read_each(self.item, enumerate(self.pace(value))))

    def pace(self, items: list[object]) -> Iterable[object]:
        return paced(items)

    def write(self, value: tuple[T, ...]) -> list[object]:
        return [self.item.write(each) for each in value]


class ByPlayer(Field[Mapping[str, T]]):
    """An object with a value for each player's id."""

    def __init__(self, item: Field[T], **options: Any) -> None:
        super().__init__(**options)
        self.item, self.json_schema = item, {"type": "object", "additionalProperties": item}

    def read(self, value: object) -> dict[str, T]:
        if not isinstance(value, dict):
            raise wrong_type("an object with a player's id for each key", value)
        _check_length(value, MOST_PLAYERS_READ)
        return dict(zip(value, _read_each(self.item, value.items()), strict=True))

    def write(self, value: Mapping[str, T]) -> Json:
        return {player: self.item.write(each) for player, each in value.items()}


def _check_length(items: Collection[object], longest: int) -> None:
    if len(items) > longest:
        raise Refusal("too_long", f"This has {len(items):,} items, and the limit is {longest:,}.")


def _read_each(item: Field[T], values: Iterable[tuple[Step, object]]) -> list[T]:
    read: list[T] = []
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
