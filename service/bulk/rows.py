"""The lines of a CSV as rows of cells."""

import csv
from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from service.bulk.lines import Line
from service.bulk.sheet import HANDS, Header, is_read
from solver.core.refusal import Fault, Refusal
from solver.core.typed_hand import parse_hand

_MAX_ROW_LINES = 50
_MAY_SPAN_LINES = (*HANDS, "table_melds", "note")


class Row(NamedTuple):
    number: int
    cells: list[str]
    header: Header
    fault: Fault | None = None
    is_ended: bool = True


def read_rows(lines: Iterator[Line], header: Header, renamed: Mapping[str, str]) -> Iterator[Row]:
    """A quoted cell may span lines, but a stray quote must not swallow the rows after it."""
    ahead: deque[Line] = deque()
    while first := (ahead.popleft() if ahead else next(lines, None)):
        taken = [first]
        reader = csv.reader(
            _feed(taken, ahead, lines), delimiter=header.delimiter, skipinitialspace=True
        )
        try:
            cells = next(reader)
            if len(taken) > 1 and _swallowed_a_row(taken, cells, header):
                raise csv.Error("a quote is never closed")
        except csv.Error as error:
            ahead.extendleft(reversed(taken[1:]))
            yield Row(
                first.number, [], header, Fault("broken_csv", f"This row is not CSV: {error}.")
            )
            continue
        fault = next((line.fault for line in taken if line.fault), None)
        if not fault and not any(map(str.strip, cells)):
            continue
        # Joined files repeat their header, and need not keep its order.
        if (
            not fault
            and _may_be_header(cells)
            and (again := Header.among(cells, header.delimiter, renamed))
        ):
            again.check()
            header = again
            continue
        yield Row(first.number, cells, header, fault, taken[-1].text.endswith("\n"))


def _may_be_header(cells: list[str]) -> bool:
    """Quicker than a real look: most rulings have a bare number, and no header does."""
    return not any(map(str.isdigit, cells))


def _feed(taken: list[Line], ahead: deque[Line], lines: Iterator[Line]) -> Iterator[str]:
    yield taken[0].text
    while len(taken) < _MAX_ROW_LINES and (line := ahead.popleft() if ahead else next(lines, None)):
        taken.append(line)
        yield line.text
    raise csv.Error("a quote is never closed")


def _swallowed_a_row(taken: list[Line], cells: list[str], header: Header) -> bool:
    """Only cards and free text span lines, and by the rules of CSV its quotes come in pairs."""
    spanning = [
        (name, cell)
        for name, cell in zip(header.names, cells, strict=False)
        if "\n" in cell.strip()
    ]
    if any(is_read(name) and name not in _MAY_SPAN_LINES for name, _ in spanning):
        return True
    if any(name in HANDS and _holds_a_row(cell, header) for name, cell in spanning):
        return True
    try:
        texts = [line.text for line in taken]
        next(csv.reader(texts, delimiter=header.delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _holds_a_row(cards: str, header: Header) -> bool:
    """Two stray quotes can pair up around rows, whose other cells are no cards."""
    try:
        parse_hand(cards, may_group=False)
    except Refusal:
        return cards.count(header.delimiter) >= len(header.names) - 1
    return False
