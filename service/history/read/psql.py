"""Tables as psql prints them. A cell may hold a bar, so the columns go by the header's rule."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, pairwise

from service.history.columns import Naming
from service.history.items import Line, Row
from solver.errors import Fault

_RULE = re.compile(r"^ *-+(\+-+)+\r?$", re.MULTILINE)
_COUNT_OF_ROWS = re.compile(r"\(\d+ rows?\)|\w+=[#>].*").fullmatch


def is_from_psql(head: str) -> bool:
    return bool(_RULE.search(head))


def psql_rows(lines: Iterator[Line], naming: Naming) -> Iterator[Line | Row]:
    """Yield the rows of each table, from its rule to the count of its rows or a blank line."""
    header, bars, above = None, list[int](), ""
    for line in lines:
        text = line.text.rstrip("\n")
        if _RULE.fullmatch(text):
            bars = [at for at, mark in enumerate(text) if mark == "+"]
            if (header := naming.header([cell.strip() for cell in above.split("|")])) is None:
                detail = "This table lacks the columns of hands, seats or payouts."
                yield Line(line.number, "", Fault("unknown_format", detail))
            else:
                header.check()
        elif not text.strip() or _COUNT_OF_ROWS(text.strip()):
            header = None
        elif header and (cells := _cut_at(bars, text)):
            yield Row(line.number, cells, header, line.fault)
        elif header:
            detail = "This row is not in line with its header. Copy it with all its spaces."
            yield Line(line.number, "", Fault("broken_csv", detail))
        above = text


def _cut_at(bars: list[int], text: str) -> list[str] | None:
    """Return a row's cells, or None if it has no bar where the rule has a column's end."""
    starts = accumulate(map(_width, text), initial=0)
    found = {start: at for at, start in enumerate(starts) if text[at : at + 1] == "|"}
    if not found.keys() >= set(bars):
        return None
    cuts = [-1, *(found[bar] for bar in bars), len(text)]
    return [text[start + 1 : end].strip() for start, end in pairwise(cuts)]


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
