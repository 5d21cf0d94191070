"""The lines of a CSV as rows of cells."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from service.history.columns import HANDS, Header, Naming
from service.history.items import Line, Row
from solver.errors import Fault, Refusal
from solver.typed_hand import parse_hand

_MAX_ROW_LINES = 50
_MYSQL_NULL = re.compile(r"(?<![^,;\t|])\\N(?![^,;\t|\n])")
_ABOUT_BACKSLASHES = (
    " If a backslash escapes, as from Spark, MySQL or PostgreSQL's COPY, say so with --backslash."
    " If it is only text, give --no-backslash."
)
# PostgreSQL's COPY text has no quoting. Spark's has, and MySQL escapes a real tab or line end.
_NOT_COPY_TEXT = re.compile(r'\\["\t\n]|(^|\t)"("(\t|$)|[^"]*$)').search
_COPY_ESCAPE = re.compile(r"\\([\\bfnrtv])")
_ESCAPED = dict(zip("\\bfnrtv", "\\\b\f\n\r\t\v", strict=True))
_MAY_SPAN_LINES = (*HANDS, "table_melds", "note")


def read_rows(
    lines: Iterator[Line],
    header: Header,
    naming: Naming,
    backslash: bool | None,
    is_copy_text: bool,
) -> Iterator[Row]:
    """A quoted cell may span lines, but a stray quote must not swallow the rows after it."""
    ahead: deque[Line] = deque()
    split = partial(_split, header.delimiter, bool(backslash))
    plain = csv.reader([], delimiter=header.delimiter, skipinitialspace=True).dialect
    while first := (ahead.popleft() if ahead else next(lines, None)):
        taken = [first]
        try:
            if '"' not in first.text and "\\" not in first.text:
                cells = next(csv.reader([first.text], plain))
            elif backslash and is_copy_text and not _NOT_COPY_TEXT(first.text.replace("\\\\", "")):
                cells = _split_copy_text(first.text)
            else:
                cells = split(_feed(taken, ahead, lines))
                texts = [line.text for line in taken]
                _check_quotes(cells, texts, header, backslash, is_copy_text)
        except csv.Error as error:
            ahead.extendleft(reversed(taken[1:]))
            may_escape = is_copy_text or "\\" in first.text
            way_out = _ABOUT_BACKSLASHES if may_escape and backslash is None else ""
            broken = Fault("broken_csv", f"This row is not CSV: {error}.{way_out}")
            yield Row(first.number, first.text.split(header.delimiter), header, broken)
            continue
        fault = first.fault
        for line in taken[1:]:
            fault = fault or line.fault
        if not fault and not any(map(str.strip, cells)):
            continue
        # Joined files repeat their header, and need not keep its order.
        if (
            not fault
            and _may_be_header(cells)
            and (again := naming.header(cells, header.delimiter))
        ):
            again.check()
            header = again
            continue
        yield Row(first.number, cells, header, fault, taken[-1].text.endswith("\n"))


def _check_quotes(
    cells: list[str], texts: list[str], header: Header, backslash: bool | None, is_copy_text: bool
) -> None:
    """Raise csv.Error for a row whose quotes or backslashes may have been misread."""
    split = partial(_split, header.delimiter, bool(backslash))
    if len(texts) > 1 and (_swallowed_a_row(cells, header) or not _is_strict(split, texts)):
        raise csv.Error("a quote is never closed")
    if "\\" in texts[0] and backslash is None and _is_escaped(split, texts, header):
        raise csv.Error("a quote or a delimiter has a backslash before it")
    if not backslash:
        _check_ids(cells, header, "".join(texts), is_copy_text and backslash is None)


def _may_be_header(cells: list[str]) -> bool:
    """A quick test that spares most rows a full one: no header has a cell that is a number."""
    return not any(map(str.isdigit, cells))


def _feed(taken: list[Line], ahead: deque[Line], lines: Iterator[Line]) -> Iterator[str]:
    yield taken[0].text
    while len(taken) < _MAX_ROW_LINES and (line := ahead.popleft() if ahead else next(lines, None)):
        taken.append(line)
        yield line.text
    raise csv.Error("a quote is never closed")


def _split(
    delimiter: str, backslash: bool, texts: Iterable[str], strict: bool = False
) -> list[str]:
    if backslash:  # csv would read MySQL's null as an N.
        texts = (_MYSQL_NULL.sub("NULL", text) for text in texts)
    escape = "\\" if backslash else None
    return next(
        csv.reader(
            texts, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=strict
        )
    )


def _split_copy_text(text: str) -> list[str]:
    cells = text.removesuffix("\n").split("\t")
    return [_COPY_ESCAPE.sub(lambda found: _ESCAPED[found[1]], cell) for cell in cells]


def _check_ids(cells: list[str], header: Header, text: str, may_be_escaped: bool) -> None:
    """A refund that is paid to a changed id goes to the wrong person."""
    for name, cell in header.ids_in(cells):
        if cell not in text and cell.replace('"', '""') not in text:
            raise csv.Error(f"text follows a closing quote in {name}")
        if cell.endswith('"') and cell.count('"') % 2 and cell.replace('"', '""') not in text:
            raise csv.Error(f"{name} ends a quote that began on another line")
        if may_be_escaped and _COPY_ESCAPE.search(cell):
            raise csv.Error(f"a backslash in {name} may be an escape")


def _is_strict(split: Callable[..., list[str]], texts: list[str]) -> bool:
    """By the rules of CSV, quotes come in pairs."""
    try:
        split(texts, strict=True)
    except csv.Error:
        return False
    return True


def _is_escaped(split: Callable[..., list[str]], texts: list[str], header: Header) -> bool:
    """Whether the row makes sense only if a backslash takes the meaning from what follows it."""
    if '\\"' not in texts[0] and f"\\{header.delimiter}" not in texts[0]:
        return False
    return not _is_strict(split, texts) or len(split(texts)) > len(header.names)


def _swallowed_a_row(cells: list[str], header: Header) -> bool:
    """Only cards and free text span lines."""
    spanning = [
        (name, cell)
        for name, cell in zip(header.names, cells, strict=False)
        if "\n" in cell.strip()
    ]
    if any(header.reads(name) and name not in _MAY_SPAN_LINES for name, _ in spanning):
        return True
    return any(name in HANDS and _holds_a_row(cell, header) for name, cell in spanning)


def _holds_a_row(cards: str, header: Header) -> bool:
    """Two stray quotes can pair up around rows, whose other cells are no cards."""
    try:
        parse_hand(cards, may_group=False)
    except Refusal:
        return cards.count(header.delimiter) >= len(header.names) - 1
    return False
