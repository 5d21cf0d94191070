"""JSON as pandas, PostgreSQL and mongoexport write it: flat rows, and wrapped values."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from uuid import UUID

from service import strict_json
from service.bulk.columns import Header, Naming
from service.bulk.items import Line, Row
from service.bulk.tables import as_cell, as_rounded
from solver.errors import Refusal
from solver.inputs import EXACT_IN_A_FLOAT, as_whole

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
