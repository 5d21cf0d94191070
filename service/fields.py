"""Strict marshmallow fields. Each fault has a code and a place, and nothing is coerced."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, Generic, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing

from service.limits import MAX_ERRORS, MAX_ID_LENGTH
from service.pacing import paced
from service.strict_json import Json
from solver.cards import NAMES, spell
from solver.notation import parse_card, parse_cards, parse_cut, parse_groups
from solver.refusal import Fault, Refusal, Step, quoted, refuse_all, under, unknown_name
from solver.words import listed

T = TypeVar("T")

MOST_PLAYERS_READ = 50  # More than any table seats, so that the rules can say what is wrong.


class Form(Schema):
    """A JSON object with known fields."""

    class Meta:
        unknown = EXCLUDE  # `read` reports them, with the nearest known name.

    def read(self, body: object) -> Json:
        if not isinstance(body, dict):
            raise wrong_type("an object", body)
        faults: list[Fault] = []
        names = frozenset(body)
        if not names <= self.fields.keys():
            for name in islice((name for name in body if name not in self.fields), MAX_ERRORS):
                faults.append(Fault("unknown_field", self.unknown_field(name), (name,)))
            names = names.intersection(self.fields)
        try:
            loaded: Json = _narrowed(self, names).load(body)
        except ValidationError as error:
            messages: Mapping[str, Any] = error.messages_dict
            for name, found in messages.items():
                faults += under(found, name)
        if faults:
            refuse_all(faults)
        return loaded

    def unknown_field(self, name: str) -> str:
        return unknown_name("field", name, self.fields)


@lru_cache(maxsize=256)
def _narrowed(form: Form, given: frozenset[str]) -> Form:
    """Without the optional fields that were left out: marshmallow spends time on each."""
    return type(form)(
        only=[
            name
            for name, field in form.fields.items()
            if name in given or field.required or field.load_default is not missing
        ]
    )


class Value(fields.Field[T], Generic[T]):
    """A field made of a function that reads it, and one that writes it in its standard form."""

    default_error_messages = {  # noqa: RUF012
        "required": [Fault("required", "This field is required.")],
        "null": [Fault("wrong_type", "This field cannot be null.")],
    }

    def __init__(
        self,
        read: Callable[[Any], T],
        write: Callable[[T], object] = lambda value: value,
        *,
        required: bool = False,
        nullable: bool = False,
        default: object = missing,
    ) -> None:
        super().__init__(required=required, allow_none=nullable, load_default=default)
        self.read, self.write = read, write

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> T:
        try:
            return self.read(value)
        except Refusal as refusal:
            raise ValidationError(list(refusal.faults)) from None

    def _serialize(self, value: T | None, attr: Any, obj: Any, **kwargs: Any) -> object:
        return None if value is None else self.write(value)


def form_of(**named: Value[Any]) -> Form:
    form = Form.from_dict(dict(named))()
    assert isinstance(form, Form)
    return form


def wrong_type(wanted: str, value: object) -> Refusal:
    return Refusal("wrong_type", f"Expected {wanted}, not {quoted(value)}.")


def card(**options: Any) -> Value[Any]:
    return Value(parse_card, NAMES.__getitem__, **options)


def cards(**options: Any) -> Value[Any]:
    return Value(parse_cards, spell, **options)


def groups(**options: Any) -> Value[Any]:
    return Value(parse_groups, lambda groups: [spell(group) for group in groups], **options)


def cut() -> Value[Any]:
    return Value(parse_cut, str, nullable=True)


def flag(**options: Any) -> Value[bool]:
    def read(value: object) -> bool:
        if not isinstance(value, bool):
            raise wrong_type("true or false", value)
        return value

    return Value(read, **options)


def integer(low: int, high: int, **options: Any) -> Value[int]:
    def read(value: object) -> int:
        wanted = f"a whole number from {low} to {high}"
        if type(value) is not int:
            raise wrong_type(wanted, value)
        if not low <= value <= high:
            raise Refusal("out_of_range", f"Expected {wanted}, not {quoted(value)}.")
        return value

    return Value(read, **options)


def text(longest: int = MAX_ID_LENGTH, **options: Any) -> Value[str]:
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

    return Value(read, **options)


def reference() -> Value[str | int]:
    """The caller's own name or number for a request."""
    name = text().read
    return Value(lambda value: value if type(value) is int else name(value))


def echoed_id(request: object) -> Json:
    """The id of a request that was refused, if that much of it can be read."""
    with suppress(Refusal):
        if isinstance(request, dict) and "id" in request:
            return {"id": reference().read(request["id"])}
    return {}


def one_of(choices: Collection[str], **options: Any) -> Value[str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise Refusal(
                "unknown_value", f"Expected {listed(choices, 'or')}, not {quoted(value)}."
            )
        return value

    return Value(read, **options)


def as_is(kind: type[T], wanted: str, **options: Any) -> Value[T]:
    """A value whose contents are checked by whoever uses it."""

    def read(value: object) -> T:
        if not isinstance(value, kind):
            raise wrong_type(wanted, value)
        return value

    return Value(read, **options)


def nested(form: Form, **options: Any) -> Value[Json]:
    return Value(form.read, form.dump, **options)


def tagged(tag: str, forms: Mapping[str, Form]) -> Value[Json]:
    """An object whose `tag` field says which form the rest of it has."""
    choose = form_of(**{tag: one_of(forms, required=True)})

    def read(value: object) -> Json:
        if not isinstance(value, dict):
            raise wrong_type("an object", value)
        if not isinstance(kind := value.get(tag), str) or kind not in forms:
            choose.read({tag: kind} if tag in value else {})
        return forms[value[tag]].read(value)

    return Value(read, lambda value: forms[value[tag]].dump(value))


def list_of(item: Value[T], longest: int, **options: Any) -> Value[list[T]]:
    def read(value: object) -> list[T]:
        if not isinstance(value, list):
            raise wrong_type("a list", value)
        _check_length(value, longest)
        return _read_each(item, paced(enumerate(value)))

    return Value(read, lambda values: [item.write(value) for value in values], **options)


def by_player(item: Value[T], **options: Any) -> Value[dict[str, T]]:
    """An object with a value for each player's id."""

    def read(value: object) -> dict[str, T]:
        if not isinstance(value, dict):
            raise wrong_type("an object with a player's id for each key", value)
        _check_length(value, MOST_PLAYERS_READ)
        return dict(zip(value, _read_each(item, value.items()), strict=True))

    return Value(read, lambda values: {k: item.write(v) for k, v in values.items()}, **options)


def _check_length(items: Collection[object], longest: int) -> None:
    if len(items) > longest:
        raise Refusal("too_long", f"This has {len(items):,} items, and the limit is {longest:,}.")


def _read_each(item: Value[T], values: Iterable[tuple[Step, object]]) -> list[T]:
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
