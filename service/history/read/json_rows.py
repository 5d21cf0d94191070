"""JSON as programs export it: arrays, documents over many lines, flat rows and wrapped values."""

import io
import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from uuid import UUID

from service import strict_json
from service.history.columns import Header, Naming
from service.history.items import Line, Row
from service.history.read.text import check_blank_lines, numbered
from service.history.read.typed_cells import as_cell, as_rounded
from service.limits import MAX_BODY_BYTES
from solver.errors import Fault, Refusal
from solver.inputs import EXACT_IN_A_FLOAT, as_whole

_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
_READ_CHARACTERS = 2**16
# It only finds where a request ends. The strict reader then has the text as it was written.
_FIND_END = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


def is_spread_json(head: str) -> bool:
    """An array of requests, or a request that does not end on its first line."""
    head = head.lstrip("\ufeff \t\r\n")
    if re.match(r"\[\s*[{\]]", head):
        return True
    first, _, rest = head.partition("\n")
    if not first.startswith("{") or rest.startswith("{"):
        return False
    try:
        _FIND_END(first)
    except (ValueError, RecursionError):
        return rest.lstrip().startswith(('"', "{", "[", "}", "]"))
    return False


def read_documents(text: io.TextIOWrapper) -> Iterator[Line]:
    held, at, number, open_lists, filled = "", 0, 1, 0, 0
    while True:
        between = _BETWEEN.match(held, at)
        assert between is not None
        at, number = between.end(), number + between[0].count("\n")
        open_lists += between[0].count("[") - between[0].count("]")
        check_blank_lines(number - filled, filled)
        try:
            _, end = _FIND_END(held, at)
        except (ValueError, RecursionError):
            if len(held) - at <= MAX_BODY_BYTES and (more := text.read(_READ_CHARACTERS)):
                held, at = held[at:] + more, 0
                continue
            if at < len(held) or open_lists:
                detail = (
                    "The JSON here is broken, cut off or over 2 MiB, so the rest of the file is "
                    "not read."
                )
                yield Line(number, "", Fault("broken_json", detail))
            return
        yield numbered(number, held[at:end], text.encoding)
        lines = held.count("\n", at, end)
        at, number, filled = end, number + lines, filled + lines + 1


_IS_A_REQUEST = re.compile(r'"(ruling|hand|deal|game|replay)"\s*:\s*\{').search
_MONGO_WRAPPERS = (
    "$oid",
    "$uuid",
    "$date",
    "$numberDecimal",
    "$numberDouble",
    "$numberInt",
    "$numberLong",
)


def unwrapped(value: object) -> object:
    """Return a value without MongoDB's wrappers."""
    if isinstance(value, list):
        return list(map(unwrapped, value))
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and (key := next(iter(value))) in _MONGO_WRAPPERS:
        inner = unwrapped(value[key])
        is_whole = key in ("$numberInt", "$numberLong") and re.fullmatch(r"-?\d{1,19}", str(inner))
        return int(str(inner)) if is_whole else inner
    if value.keys() == {"$binary"}:
        with suppress(KeyError, TypeError, ValueError):  # Left as it is, it is refused later.
            data = b64decode(value["$binary"]["base64"], validate=True)
            return str(UUID(bytes=data)) if value["$binary"]["subType"] == "04" else data.hex()
    return {key: unwrapped(each) for key, each in value.items()}


def _cell_of(value: object) -> str:
    is_rounded = isinstance(value, Decimal) and abs(float(value)) >= EXACT_IN_A_FLOAT
    return as_rounded(float(str(value))) if is_rounded else as_cell(as_whole(value))


def requests_or_rows(lines: Iterator[Line], naming: Naming) -> Iterator[Line | Row]:
    """An object that is no audit request, and whose keys make a header, is a row."""

    @lru_cache(maxsize=64)
    def header_of(keys: tuple[str, ...]) -> Header | None:
        has_id = "id" in map(naming.name_of, keys)
        if header := naming.header(["id" if key == "_id" and not has_id else key for key in keys]):
            header.check()
        return header

    for line in lines:
        if line.fault or _IS_A_REQUEST(line.text):
            yield line
            continue
        try:
            row = unwrapped(strict_json.loads(line.text.encode()))
            if isinstance(row, dict) and (header := header_of(tuple(row))):
                yield Row(line.number, list(map(_cell_of, row.values())), header)
            else:
                yield line
        except Refusal as refusal:
            yield line._replace(fault=refusal.faults[0])
