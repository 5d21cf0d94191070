"""The one reader of requests: from a JSON object to the value that its schema builds."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from inspect import signature
from itertools import islice
from types import NoneType
from typing import Any, Generic, TypeVar

from marshmallow import Schema, missing

from service.limits import MAX_ERRORS
from service.schemas.fields import NOT_NULL, REQUIRED, Choice, Field, wrong_type
from service.strict_json import Json
from solver.errors import Fault, Refusal, refuse_all, under, unknown_name, within
from solver.inputs import LEFT_OUT, LeftOut
from solver.rules import SETTINGS

T = TypeVar("T")


class RequestSchema(Schema, Generic[T]):
    """Reads JSON into the class that it `builds`, and writes that again for a receipt.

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

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.allow_none = not field_obj.required

    @cached_property
    def _readers(self) -> dict[str, tuple[str, Callable[[object], object]]]:
        """By each key, the attribute that it sets and the function that reads it."""
        return {
            key: (field.attribute or field.name, field.read) for key, field in self.by_key.items()
        }

    @cached_property
    def _required(self) -> frozenset[str]:
        return frozenset(key for key, field in self.by_key.items() if field.required)

    def read(self, body: object, but: str | None = None) -> T:
        """Return the value that a JSON object stands for, or refuse it with all its faults.

        It visits only the keys that were sent, `but` for one that the caller has read. A call of
        `Schema.load` costs several times more, and a record has an object for each move.
        """
        if not isinstance(body, dict):
            raise wrong_type("an object", body)
        readers, given = self._readers, {}
        faults: dict[str, Iterable[Fault]] = {}
        for key, value in body.items():
            if key == but:
                continue
            if key not in readers:
                faults[key] = ()
                continue
            name, read = readers[key]
            try:
                value = None if value is None else read(value)
            except Refusal as refusal:
                faults[key] = refusal.faults
                continue
            if value is not None or self.defaults[name] is LEFT_OUT:
                given[name] = value
            elif key in self._required:
                faults[key] = (NOT_NULL,)
        if faults or not body.keys() >= self._required:
            refuse_all(self._all_faults(body, faults))
        return self.builds(**given)

    def _all_faults(self, body: Json, by_key: Mapping[str, Iterable[Fault]]) -> Iterator[Fault]:
        """Yield the unknown keys, and then the other faults in the order of the fields."""
        for key in islice((key for key in body if key not in self.by_key), MAX_ERRORS):
            yield Fault("unknown_field", self._say_unknown(key), (key,))
        for key in self.by_key:
            is_missing = key in self._required and key not in body
            yield from under([REQUIRED] if is_missing else by_key.get(key, ()), key)

    def write(self, value: T) -> Json:
        """Return the value as JSON, in its standard spelling."""
        written: Json = self.dump(value)
        return written

    def _say_unknown(self, key: str) -> str:
        if key in SETTINGS and "rules" in self.by_key:
            return f"{key} is a setting, so it goes inside `rules`."
        return unknown_name("field", key, self.by_key)

    def get_attribute(self, obj: T, attr: str, default: object) -> object:
        # A receipt leaves out each field that was not sent, and each flag at its default.
        value = getattr(obj, attr)
        is_default = value is self.defaults.get(attr, missing)
        return missing if is_default and isinstance(value, NoneType | LeftOut | bool) else value


class Nested(Field[T]):
    """An object inside a request."""

    def __init__(self, schema: type[RequestSchema[T]], **options: Any) -> None:
        super().__init__(**options)
        self.schema = schema()

    def read(self, value: object) -> T:
        return self.schema.read(value)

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
        tag = value.get(self.tag)
        if type(tag) is not str or tag not in self.schemas:
            with within(self.tag):
                if tag is None:
                    refuse_all([NOT_NULL if self.tag in value else REQUIRED])
                tag = self.choice.read(tag)
        schema = self.schemas[tag]
        if not value.keys() <= schema.by_key.keys():
            value = {k: v for k, v in value.items() if k in schema.by_key or self._is_said(k, v)}
        return schema.read(value, None if self.tag in schema.defaults else self.tag)

    def _is_said(self, key: str, value: object) -> bool:
        """A generated client sends another tag's fields too, as null or at their defaults."""
        is_idle = value is None or value is self._defaults.get(key, missing)
        return not (is_idle and key in self.schema.by_key)

    def write(self, value: T) -> Json:
        return self.schemas[self.schema.fields[self.tag].get_value(value, self.tag)].write(value)
