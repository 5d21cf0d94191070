"""Requests in one JSON array, or each spread over lines, cut apart without reading them all."""

import io
import json
import re
from collections.abc import Iterator

from service.bulk.items import Line
from service.bulk.lines import check_blank_lines, numbered
from service.limits import MAX_BODY_BYTES
from solver.errors import Fault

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
