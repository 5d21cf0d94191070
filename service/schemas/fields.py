"""The fields of requests. Each fault has a code and a place, and nothing is coerced."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeVar

from marshmallow import fields

from service.limits import MAX_ERRORS, MAX_ID_LENGTH, MAX_META_BYTES, MOST_PLAYERS_READ
from service.strict_json import Json, dumps
from solver.cards import NAMES, Card, Cards, Cut, Groups, spell
from solver.errors import Fault, Refusal, Step, listed, quoted, refuse_all, under, within
from solver.inputs import as_whole
from solver.notation import (
    MAX_CARDS,
    parse_card,
    parse_cards,
    parse_cut,
    parse_groups,
    platform_names,
)
from solver.pacing import paced
from solver.rules.rules import SETTINGS
from solver.rules.setting import Setting
from solver.typed_hand import MAX_TEXT, TypedHand, parse_hand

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
    """A field that refuses with Faults."""

    # For openapi.yaml. It gives the standard spelling, which generated clients can follow, and
    # any others under `x-also`. A field with a `component` name is defined there once.
    json_schema: Mapping[str, object] = {}
    component = ""

    def read(self, value: object) -> T:
        """Return the value that some JSON stands for, or raise a Refusal."""
        raise NotImplementedError

    def write(self, value: T) -> object:
        """Return the value as JSON, in its standard spelling."""
        return value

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
        if type(value) is not int:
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
        return paced(items) if len(items) > MOST_PLAYERS_READ else items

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
        "description": "When it happened. Rules that change over time need an ISO time, or "
        "seconds since 1970.",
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


_REFERENCE = Reference()


def echoed_id(request: object) -> Json:
    """Return the id of a request that was refused, if that much of it can be read."""
    with suppress(Refusal):
        if isinstance(request, dict) and "id" in request:
            return {"id": _REFERENCE.read(request["id"])}
    return {}


MOST_STAKED = 10**15
MOST_SETTLED = 10**24  # Above anything that the largest stake can come to.
MAX_CURRENCY_DECIMALS = 8
MAX_CURRENCY_LENGTH = 16
_MAX_PLACES = 18
_PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?").fullmatch  # It needs fewer checks.
_DECIMAL = re.compile(r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,9})?")


class Amount(Field[Decimal]):
    """An amount in a request: won, or if negative, lost."""

    component, lowest, highest = "Amount", -MOST_SETTLED, MOST_SETTLED

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        about = (
            f"A decimal from {self.lowest:,} to {self.highest:,}, with at most {_MAX_PLACES} "
            "places. It is best sent as text. A number is read from its exact text."
        )
        self.json_schema = {"description": about, "type": "string", "x-also": [{"type": "number"}]}

    def read(self, value: object) -> Decimal:
        if isinstance(value, str) and _PLAIN_DECIMAL(value):
            return self._in_range(Decimal(value))
        if isinstance(value, str) and _DECIMAL.fullmatch(value.strip()):
            value = Decimal(value)
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise wrong_type('a decimal with a point and no grouping, such as "12.50"', value)
        number = self._in_range(Decimal(value))
        if abs(int(number.as_tuple().exponent)) > _MAX_PLACES:
            detail = (
                f"{quoted(value)} has more than {_MAX_PLACES} decimal places, or a wild exponent."
            )
            raise Refusal("out_of_range", detail)
        return number

    def _in_range(self, number: Decimal) -> Decimal:
        if not self.lowest <= number <= self.highest:
            wanted = f"a number from {self.lowest:,} to {self.highest:,}"
            raise Refusal("out_of_range", f"Expected {wanted}, not {quoted(number)}.")
        return number

    def write(self, value: Decimal) -> str:
        return f"{value:f}"


class Payout(Amount):
    component, lowest = "Payout", 0


class Stake(Amount):
    component, lowest, highest = "Stake", 0, MOST_STAKED


class Percent(Amount):
    component, lowest, highest = "Percent", 0, 100


class CurrencyDecimals(WholeNumber):
    component = "CurrencyDecimals"
    json_schema = {
        "description": "Sets the minor unit. Only a point's value may be finer than it. "
        "By default 2."
    }

    def __init__(self) -> None:
        super().__init__(0, MAX_CURRENCY_DECIMALS)


class CurrencyCode(Text):
    component = "CurrencyCode"
    json_schema = {"description": "Any short code, such as `INR` or `CHIPS`. It is only a label."}

    def __init__(self) -> None:
        super().__init__(MAX_CURRENCY_LENGTH, data_key="currency")


class CardField(Field[Card]):
    component = "Card"
    json_schema = {
        "description": "Such as `AS`, `10H`, or `JK` for a printed joker. Any other spelling that "
        "can mean only one thing is read too, and so is an object with a `rank` and a `suit`, "
        "or an `r` and an `s`.",
        "type": "string",
        "x-also": [
            {"type": "object", "required": ["rank"]},
            {"type": "object", "required": ["r"]},
            {"type": "integer"},
        ],
    }

    read = staticmethod(parse_card)

    def write(self, value: Card) -> str:
        return NAMES[value]


class CutField(Field[Any]):
    """The card cut for the joker, or its bare rank. Null or "none" says that there is none."""

    json_schema = {**CardField.json_schema, "type": ["string", "null"]}

    def read(self, value: object) -> Cut | None:
        is_none = isinstance(value, str) and value.strip().lower() == "none"
        if is_none and str(value).strip() not in platform_names.get():
            return None
        return parse_cut(value)

    def write(self, value: Cut) -> str:
        return str(value)


class CardsField(Field[Cards]):
    component = "Cards"
    json_schema = {
        "description": "One string of cards, parted by spaces or commas, is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": CardField(),
        "x-also": [{"type": "string"}],
    }

    def read(self, value: object) -> Cards:
        # JSON has no tuples, so this one has been read already, from a table's cell.
        return value if isinstance(value, tuple) else parse_cards(value)

    def write(self, value: Cards) -> list[str]:
        return spell(value)


class SomeCards(CardsField):
    def read(self, value: object) -> Cards:
        if not (read := super().read(value)):
            raise Refusal("wrong_card_count", "This move needs at least one card.")
        return read


class GroupsField(Field[Groups]):
    json_schema = {
        "description": "Loose cards may stand in any group. An empty group is ignored but keeps "
        "its place. One string with `|` between the groups is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": CardsField(),
        "x-also": [
            {"type": "string"},
            {"type": "array", "items": {"anyOf": [ref("Cards"), ref("Card")]}},
        ],
    }

    def read(self, value: object) -> Groups:
        return value if isinstance(value, tuple) else parse_groups(value)

    def write(self, value: Groups) -> list[list[str]]:
        return [spell(group) for group in value]


class TypedHandField(Field[TypedHand]):
    json_schema = {"type": "string", "maxLength": MAX_TEXT}

    def read(self, value: object) -> TypedHand:
        return parse_hand(value)

    def write(self, value: TypedHand) -> str:
        groups = [spell(group) for group in value.groups or ()]
        return dumps(groups or spell(value.cards or ())).decode()


_TYPES = {bool: "boolean", int: "integer", str: "string"}


def json_schema(setting: Setting) -> Json:
    kind = _TYPES[setting.kind]
    schema: Json = {"type": [kind, "null"] if setting.nullable else kind}
    if setting.bounds:
        schema["minimum"], schema["maximum"] = setting.bounds
    if setting.choices:
        schema["enum"] = list(setting.choices)
    return schema | {"description": setting.description}


_UNSET = ListOf(
    Choice(name for name, setting in SETTINGS.items() if setting.nullable), len(SETTINGS)
)


class Settings(Field[Json]):
    """Its contents are checked by the rules that they change."""

    component = "Rules"
    json_schema = {
        "description": "Settings. In a request they override the variant's, "
        "and an unknown one is refused. An answer may have more.",
        "type": "object",
        "properties": {name: json_schema(setting) for name, setting in SETTINGS.items()}
        | {
            "unset": {
                "description": "Settings to make null, for a client that cannot send null.",
                "type": ["array", "null"],
                "items": _UNSET.item,
            }
        },
    }

    def read(self, value: object) -> Json:
        if not isinstance(value, dict):
            raise wrong_type("an object of settings", value)
        settings = {name: as_whole(each) for name, each in value.items()}
        with within("unset"):
            unset = settings.pop("unset", None)
            for index, name in enumerate(() if unset is None else _UNSET.read(unset)):
                if settings.setdefault(name, None) is not None:
                    raise Refusal("contradictory_fields", f"{name} is also given a value.", index)
        return settings
