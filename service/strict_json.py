"""JSON with nothing guessed: no repeated keys, no NaN, no floats, no bottomless nesting."""

import json
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

import orjson

from service.limits import MAX_DEPTH, MAX_VALUES
from solver.errors import Refusal, Step, quoted

Json = dict[str, Any]


class BrokenJson(Refusal):
    """The text is not JSON, or is JSON that two readers could take differently."""

    line: int | None = None  # Where the parser stopped. Both count from 1.
    column: int | None = None


class _Flaw(NamedTuple):
    """Stands in for a value that cannot be accepted, until its place is known."""

    code: str
    detail: str
    below: tuple[Step, ...] = ()


class _FlawFound(Exception):
    pass


def loads(data: bytes) -> Any:
    """Read a document. A number with a fraction or an exponent becomes an exact Decimal."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise BrokenJson("broken_json", f"This is not UTF-8: see byte {error.start}.") from None
    containers = text.count("[") + text.count("{")
    if containers + text.count(",") > MAX_VALUES:
        raise Refusal("too_long", f"A request holds at most {MAX_VALUES:,} values.")
    try:
        try:
            document = _QUICK.decode(text)
        except _FlawFound:
            document = _MARKING.decode(text)
            _raise_first_flaw(document, ())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        broken = BrokenJson("broken_json", f"This is not JSON. {error.msg}: {place}.")
        broken.line, broken.column = error.lineno, error.colno
        raise broken from None
    except RecursionError:
        raise _too_deep() from None
    # An object that follows another in a list is no deeper, and a record is mostly such.
    if containers > MAX_DEPTH and containers - text.count("},{") - text.count("}, {") > MAX_DEPTH:
        _check_depth(document)
    return document


def dumps(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:
        return orjson.dumps(_digit_for_digit(value))


def _digit_for_digit(value: object) -> object:
    """orjson writes no Decimal and no integer past 64 bits, and a caller's own may be either."""
    if isinstance(value, dict):
        return {key: _digit_for_digit(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_digit_for_digit(inner) for inner in value]
    return orjson.Fragment(str(value)) if type(value) in (int, Decimal) else value


def _too_deep() -> Refusal:
    return Refusal("too_deep", f"Lists and objects nest at most {MAX_DEPTH} deep.")


def _check_depth(document: object) -> None:
    level: list[Any] = [document] if type(document) in (dict, list) else []
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is list or type(inner) is dict
        ]
    if level:
        raise _too_deep()


def _raise_first_flaw(value: object, path: tuple[Step, ...]) -> None:
    if isinstance(value, _Flaw):
        raise BrokenJson(value.code, value.detail, *path, *value.below)
    if len(path) > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _raise_first_flaw(inner, (*path, step))


def _decoder(*, marking: bool) -> json.JSONDecoder:
    """A decoder that stops at a flaw, or one that leaves a mark there and reads on."""

    def flaw(code: str, detail: str, *below: Step) -> _Flaw:
        if not marking:
            raise _FlawFound
        return _Flaw(code, detail, below)

    def pairs(items: list[tuple[str, object]]) -> object:
        if len(members := dict(items)) == len(items):
            return members
        [(key, _)] = Counter(key for key, _ in items).most_common(1)
        return flaw("duplicate_key", f"The key {quoted(key)} is given twice. Send it once.", key)

    def constant(text: str) -> object:
        return flaw("not_a_number", f"{text} is not JSON. Send a finite number.")

    def decimal(text: str) -> object:
        try:
            return Decimal(text)
        except InvalidOperation:
            # Past what Decimal can hold. Every field refuses this as it would the number itself.
            return Decimal("1e999999")

    def integer(text: str) -> object:
        return int(text) if len(text) < 100 else decimal(text)

    return json.JSONDecoder(
        object_pairs_hook=pairs, parse_constant=constant, parse_float=decimal, parse_int=integer
    )


_QUICK, _MARKING = _decoder(marking=False), _decoder(marking=True)
