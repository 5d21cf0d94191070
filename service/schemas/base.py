"""What every schema of a request, and every schema of an answer, has in common."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from inspect import signature
from itertools import islice
from operator import attrgetter
from types import NoneType
from typing import Any, Generic, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing

from service.schemas.fields import NOT_NULL, REQUIRED, Choice, Field, wrong_type
from service.wire.limits import MAX_ERRORS
from service.wire.strict_json import Json
from solver.errors import Fault, Refusal, refuse_all, under, unknown_name, within
from solver.inputs import LEFT_OUT, LeftOut
from solver.rules import SETTINGS

T = TypeVar("T")

_Writer = Callable[[Any], object]
_PLAIN = (fields.String, fields.Integer, fields.Boolean, fields.Raw)


class RequestSchema(Schema, Generic[T]):
    """Loads JSON into the class that it `builds`, and dumps that again for a receipt.

    A null is a field left out, except where the class has a default of LEFT_OUT.
    """

    builds: type[T]
    is_in_answers = False  # Then the reference lets it gain fields.

    def __init__(self, builds: type[T] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.builds = builds or self.builds
        self.defaults = {
            name: each.default for name, each in signature(self.builds).parameters.items()
        }
        self.by_key: dict[str, Any] = {
            field.data_key or name: field for name, field in self.fields.items()
        }

    @cached_property
    def required_keys(self) -> set[str]:
        return {key for key, field in self.by_key.items() if field.required}

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.allow_none = not field_obj.required

    def read(self, body: object) -> T:
        """Return the value that a JSON object stands for, or raise a Refusal."""
        if not isinstance(body, dict):
            raise wrong_type("an object", body)
        faults = [] if body.keys() <= self.by_key.keys() else self._unknown_in(body)
        try:
            # With nothing required missing, `partial` only spares marshmallow the fields not sent.
            loaded = self.load(body, partial=self.required_keys <= body.keys(), unknown=EXCLUDE)
        except ValidationError as error:
            by_field: Json = error.messages_dict
            faults += [each for key in by_field for each in under(by_field[key], key)]
        refuse_all(faults)
        return self._build(loaded)

    def read_directly(self, body: object) -> T:
        """The same for what comes by the thousand: a file's rows, and a request's inner objects.

        Each call of `load` costs more than playing a move, so here it only says what is wrong.
        """
        try:
            sent = [(self.by_key[key], value) for key, value in body.items()]  # type: ignore[attr-defined]
            return self._build({f.attribute or f.name: f.read(value) for f, value in sent})
        except (Refusal, AttributeError, KeyError, TypeError):
            return self.read(body)

    def write(self, value: T) -> Json:
        """Return the value as JSON, in its standard spelling."""
        written: Json = self.dump(value)
        return written

    def _build(self, loaded: Json) -> T:
        given = {
            name: value
            for name, value in loaded.items()
            if name in self.defaults and (value is not None or self.defaults[name] is LEFT_OUT)
        }
        return self.builds(**given)

    def _unknown_in(self, body: Json) -> list[Fault]:
        unknown = islice((key for key in body if key not in self.by_key), MAX_ERRORS)
        return [Fault("unknown_field", self._say_unknown(key), (key,)) for key in unknown]

    def _say_unknown(self, key: str) -> str:
        if key in SETTINGS and "rules" in self.by_key:
            return f"{key} is a setting, so it goes inside `rules`."
        return unknown_name("field", key, self.by_key)

    def get_attribute(self, obj: T, attr: str, default: object) -> object:
        # A receipt's fingerprint depends on which fields are dumped, and on their order.
        value = getattr(obj, attr)
        is_default = value is self.defaults.get(attr, missing)
        return missing if is_default and isinstance(value, NoneType | LeftOut | bool) else value


class Nested(Field[T]):
    """An object inside a request."""

    def __init__(self, schema: type[RequestSchema[T]], **options: Any) -> None:
        super().__init__(**options)
        self.schema = schema()

    def read(self, value: object) -> T:
        return self.schema.read_directly(value)

    def write(self, value: T) -> Json:
        return self.schema.write(value)


class Tagged(Nested[T]):
    """An object whose `tag` says what it builds, and so which of the schema's fields it has.

    One schema has the fields of all, as client generators make little of a choice of objects.
    """

    def __init__(
        self,
        schema: type[RequestSchema[T]],
        tag: str,
        builds: Mapping[str, type[T]],
        without: Mapping[str, Collection[str]] = {},
        usual: Mapping[str, object] = {},
    ) -> None:
        super().__init__(schema)
        self.tag, self.choice = tag, Choice(builds)
        self.schemas = {
            name: self._narrowed(each, without.get(name, ())) for name, each in builds.items()
        }
        self._defaults = {
            name: default
            for each in self.schemas.values()
            for name, default in each.defaults.items()
        } | dict(usual)

    def _narrowed(self, builds: type[T], without: Collection[str]) -> RequestSchema[T]:
        takes = signature(builds).parameters
        only = dict.fromkeys([self.tag, *(name for name in takes if name not in without)])
        schema = type(self.schema)(builds, only=list(only))
        for name, field in schema.fields.items():
            if name in takes and takes[name].default is takes[name].empty:
                field.required, field.allow_none = True, False
        return schema

    def read(self, value: object) -> T:
        if not isinstance(value, dict):
            raise wrong_type("an object", value)
        with within(self.tag):
            if value.get(self.tag) is None:
                refuse_all([NOT_NULL if self.tag in value else REQUIRED])
            schema = self.schemas[self.choice.read(value[self.tag])]
        if not value.keys() <= schema.by_key.keys():
            value = {k: v for k, v in value.items() if k in schema.by_key or self._is_said(k, v)}
        return schema.read_directly(value)

    def _is_said(self, key: str, value: object) -> bool:
        """A generated client sends another tag's fields too, as null or at their defaults."""
        is_idle = value is None or value is self._defaults.get(key, missing)
        return not (is_idle and key in self.schema.by_key)

    def write(self, value: T) -> Json:
        return self.schemas[self.schema.fields[self.tag].get_value(value, self.tag)].write(value)


class AnswerSchema(Schema):
    """Dumps a typed value. A None is written as null where the field allows it, or left out."""

    @cached_property
    def _steps(self) -> list[tuple[str, Callable[[object], Any], _Writer | None, bool]]:
        return [
            (
                each.data_key or name,
                attrgetter(each.attribute or name),
                _writer(each),
                each.allow_none,
            )
            for name, each in self.dump_fields.items()
        ]

    def write(self, obj: Any) -> Json:
        """Return what `dump` would. That looks each field up anew, and takes four times as long."""
        written: Json = {}
        for key, get, write, is_nullable in self._steps:
            value = get(obj)
            if value is None:
                if is_nullable:
                    written[key] = None
            elif value is not LEFT_OUT:
                written[key] = write(value) if write else value
        return written

    def _serialize(self, obj: object, *, many: bool = False) -> Json:
        return self.write(obj)


def _writer(field: fields.Field[Any]) -> _Writer | None:
    """Return the function that dumps a field's value, or None if the value is JSON already."""
    if isinstance(field, Field):
        return field.write
    if isinstance(field, fields.Nested) and isinstance(field.schema, AnswerSchema | RequestSchema):
        return field.schema.write
    if type(field) is fields.List:
        item = _writer(field.inner)
        return (lambda items: [*map(item, items)]) if item else list
    return None if type(field) in _PLAIN else lambda value: field._serialize(value, None, None)
