"""A form reads a JSON object into a frozen dataclass, by that class's own declarations."""

import dataclasses
from collections.abc import Collection, Mapping
from functools import cache
from inspect import cleandoc
from itertools import islice
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from marshmallow import Schema

from service.wire import fields
from service.wire.fields import Kind
from service.wire.kinds import KINDS
from service.wire.limits import MAX_ERRORS, MAX_EVENTS, MAX_MOVES, MOST_PLAYERS_READ
from service.wire.strict_json import Json
from solver.core.input_fields import LeftOut, Remarks
from solver.core.refusal import Fault, Refusal, refuse_all, under, unknown_name, within
from solver.deal.seats import Outcome, Seat
from solver.formats.events import EVENTS, Event
from solver.games import MOVES
from solver.play.moves import Move
from solver.rules import SETTINGS

T = TypeVar("T")

_REQUIRED = dataclasses.MISSING


class Entry(NamedTuple):
    """One field of a form."""

    attribute: str
    kind: Kind
    default: object
    nullable: bool
    about: str

    def says_nothing(self, value: object) -> bool:
        return value is None or value is self.default

    def is_left_out(self, value: object) -> bool:
        return value is self.default and isinstance(value, NoneType | LeftOut | bool)


class Form(Generic[T]):
    def __init__(self, shape: type[T], *, without: Collection[str] = (), tag: str = "") -> None:
        """`tag` is a field that has been read already, to choose this form."""
        self.shape = shape
        self.entries = {
            each.metadata.get("called") or each.name: _entry(each)
            for each in _fields_of(shape)
            if each.name not in without
        }
        self._names = [*self.entries, tag] if tag else list(self.entries)
        self._required = {name for name, each in self.entries.items() if each.default is _REQUIRED}
        self._tag = tag
        self.of_siblings: Mapping[str, Entry] = {}  # Fields that go with another value of the tag.
        self._standard = Schema.from_dict(
            {name: each.kind for name, each in self.entries.items()}
        )()

    def read(self, body: object) -> T:
        if not isinstance(body, dict):
            raise fields.wrong_type("an object", body)
        given: Json = {}
        faults: dict[str, tuple[Fault, ...]] = {}
        # Only the fields that were sent are visited. Schema.load spends time on every field.
        for name, value in body.items():
            if (entry := self.entries.get(name)) is None:
                sibling = self.of_siblings.get(name)
                if not (name == self._tag != "" or (sibling and sibling.says_nothing(value))):
                    faults[name] = ()
            elif value is not None:
                try:
                    given[entry.attribute] = entry.kind.read(value)
                except Refusal as refusal:
                    faults[name] = refusal.faults
            elif entry.nullable:
                given[entry.attribute] = None
            elif name in self._required:
                faults[name] = (Fault("wrong_type", "This field cannot be null."),)
        if faults or not self._required <= body.keys():
            for name in self._required - body.keys():
                faults[name] = (Fault("required", "This field is required."),)
            self._refuse(faults)
        return self.shape(**given)

    def _refuse(self, faults: Mapping[str, tuple[Fault, ...]]) -> None:
        unknown = islice((name for name in faults if name not in self.entries), MAX_ERRORS)
        found = [Fault("unknown_field", self._unknown(name), (name,)) for name in unknown]
        for name in self.entries:
            found += under(faults.get(name, ()), name)
        refuse_all(found)

    def _unknown(self, name: str) -> str:
        if name in SETTINGS and "rules" in self.entries:
            return f"{name} is a setting, so it goes inside `rules`."
        return unknown_name("field", name, self._names)

    def write(self, value: T) -> Json:
        """In standard spelling, as a receipt holds it."""
        held = {name: getattr(value, each.attribute) for name, each in self.entries.items()}
        given = {k: v for k, v in held.items() if not self.entries[k].is_left_out(v)}
        written: Json = self._standard.dump(given)
        return written

    @property
    def schema(self) -> Json:
        about = self.shape.__doc__ or ""
        is_own = not about.startswith(self.shape.__name__ + "(")  # Or dataclass made it up.
        return _object(self.entries, self._required, cleandoc(about) if is_own else "")

    @property
    def kind(self) -> Kind:
        return Kind(self.read, self.schema, self.write, self.shape.__name__)


def _fields_of(shape: Any) -> "tuple[dataclasses.Field[Any], ...]":
    if not dataclasses.is_dataclass(shape):  # A named tuple, whose fields are all required.
        shape = dataclasses.make_dataclass(shape.__name__, shape.__annotations__.items())
    return dataclasses.fields(shape)


@cache
def form_of(shape: type[T]) -> Form[T]:
    return Form(shape)


def _object(entries: Mapping[str, Entry], required: Collection[str], about: str) -> Json:
    def described(entry: Entry) -> Json:
        own = entry.kind.schema
        schema: Json = {"kind": entry.kind}
        # Unless an optional list may be null, a generated Java client sends it as an empty one.
        is_collection = own.get("type") in ("array", "object") and "properties" not in own
        if entry.nullable or (is_collection and entry.default is None):
            schema = own | {"type": [own["type"], "null"]}
        return schema | ({"description": entry.about} if entry.about else {})

    return (
        ({"description": about} if about else {})
        | {"type": "object", "additionalProperties": False}
        | ({"required": [name for name in entries if name in required]} if required else {})
        | {"properties": {name: described(entry) for name, entry in entries.items()}}
    )


def _entry(field: "dataclasses.Field[Any]") -> Entry:
    is_union = get_origin(field.type) in (Union, UnionType)
    members = get_args(field.type) if is_union else (field.type,)
    [declared] = [member for member in members if member not in (NoneType, LeftOut)]
    about = field.metadata.get("about", "")
    if only := field.metadata.get("only"):
        about = f"With {' or '.join(f'`{outcome}`' for outcome in only)}. {about}"
    return Entry(field.name, kind_of(declared), field.default, LeftOut in members, about)


@cache
def kind_of(declared: Any) -> Kind:
    origin, inner = get_origin(declared), get_args(declared)
    if declared in KINDS:
        return KINDS[declared]
    if origin is Annotated:
        note: Kind | range = inner[1]
        return note if isinstance(note, Kind) else fields.integer(note.start, note.stop - 1)
    if origin is Literal:
        return fields.one_of(inner)
    if origin is Mapping:
        return fields.by_player(kind_of(inner[1]))
    if origin is tuple:
        longest = {Move: MAX_MOVES, Event: MAX_EVENTS}.get(inner[0], MOST_PLAYERS_READ)
        return fields.list_of(kind_of(inner[0]), longest)
    if declared in (Move, Event):
        tag, shapes = ("move", MOVES) if declared is Move else ("type", EVENTS)
        return _tagged(declared, tag, {shape.name: Form(shape, tag=tag) for shape in shapes})
    if declared is Seat:
        return _tagged(Seat, "outcome", {each: _seat_form(each) for each in Outcome})
    if declared is Outcome:
        return fields.one_of(Outcome).titled("Outcome")
    return form_of(declared).kind


def _seat_form(outcome: Outcome) -> Form[Seat]:
    others = [
        each.name
        for each in dataclasses.fields(Seat)
        if outcome not in (each.metadata.get("only") or [outcome])
    ]
    return Form(Seat, without=others)


def _tagged(base: type, tag: str, forms: Mapping[str, Form[Any]]) -> Kind:
    """An object whose `tag` field says which form the rest of it has."""
    choose = fields.one_of(forms)

    def read(value: object) -> object:
        if not isinstance(value, dict):
            raise fields.wrong_type("an object", value)
        if tag not in value:
            raise Refusal("required", "This field is required.", tag)
        with within(tag):
            if value[tag] is None:
                raise Refusal("wrong_type", "This field cannot be null.")
            form = forms[choose.read(value[tag])]
        return form.read(value)

    def write(value: Any) -> Json:
        name = str(getattr(value, tag, None) or value.name)
        return {tag: name} | forms[name].write(value)

    # One object with the fields of all. Client generators make little of a choice of objects.
    entries = {tag: Entry(tag, choose, _REQUIRED, False, "")}
    for form in forms.values():
        for name, entry in form.entries.items():
            if name not in entries or not entries[name].about:
                entries[name] = entry
    for form in forms.values():
        form.of_siblings = entries
    required = {tag}.union(set.intersection(*(form._required for form in forms.values())))
    entries = {
        name: each._replace(default=None)
        if each.default is _REQUIRED and name not in required
        else each
        for name, each in entries.items()
    }
    about = cleandoc(base.__doc__ or "") if base is Seat else fields_by_tag(tag, forms)
    return Kind(read, _object(entries, required, about), write, base.__name__)


def fields_by_tag(tag: str, forms: Mapping[str, Form[Any]]) -> str:
    """A table in Markdown."""

    def names(form: Form[Any], *, required: bool) -> str:
        chosen = [
            name
            for name, each in form.entries.items()
            if (each.default is _REQUIRED) == required and name not in Remarks.__annotations__
        ]
        return ", ".join(f"`{name}`" for name in chosen)

    rows = [
        f"| `{name}` | {names(form, required=True)} | {names(form, required=False)} |"
        for name, form in forms.items()
    ]
    return "\n".join([f"| `{tag}` | needs | may have |", "|---|---|---|", *rows])
