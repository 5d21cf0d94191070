"""Tells one kind of file from another by what it holds, and gives its rulings one by one."""

import csv
import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import IO, NamedTuple, cast

from service.history.columns import Header, Naming
from service.history.items import PAUSE, Line, Row
from service.history.read.csv_rows import read_rows
from service.history.read.json_rows import is_spread_json, read_documents, requests_or_rows
from service.history.read.parquet import parquet_rows
from service.history.read.psql import is_from_psql, psql_rows
from service.history.read.text import Peeked, as_text, encoding_of, read_lines
from service.history.read.typed_cells import Cells, Formula
from solver.errors import Fault, Refusal, quoted
from solver.rules import Rules

_LOOK_AHEAD_LINES = 50
_MOST_IN_A_CELL = csv.field_size_limit()
_NO_HEADER = (
    "whose header has one of hand, groups and cards, and one of valid and points; or has deal_id, "
    "player and outcome; or has game_id, player and payout. Name other columns with "
    "--column THEIRS=OURS."
)


class ReadOptions(NamedTuple):
    """How the caller says that files are to be read."""

    encoding: str | None = None
    naming: Naming = Naming({})
    backslash: bool | None = None  # None if the caller has not said.
    skipped_sheets: Collection[str] = ()
    # By the names that rows may have, and by "" for those that have none.
    variants: Mapping[str, Rules] = {"": Rules()}
    reads_flat_rows: bool = True  # Whether an object of JSON may be a table's row.

    def read_json(self, lines: Iterator[Line]) -> Iterator[Line | Row]:
        return requests_or_rows(lines, self.naming) if self.reads_flat_rows else lines


class Source(NamedTuple):
    delimiter: str | None  # For its results as a table. None if it holds JSON.
    items: Iterator[Line | Row]


def recognise(
    stream: IO[bytes], how: ReadOptions, on_read: Callable[[int], object] = bool
) -> Source:
    peeked = Peeked(stream, on_read)
    try:
        if peeked.head.startswith(b"\x1f\x8b"):
            peeked = Peeked(cast(IO[bytes], gzip.GzipFile(fileobj=io.BufferedReader(peeked))))
        delimiter, items = _by_content(peeked, how)
        start = list(islice(items := _until_broken(items), _LOOK_AHEAD_LINES if delimiter else 1))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Refusal("not_text", "This gzip file is damaged or cut off.") from None
    return Source(delimiter, chain(start, items))


def _until_broken(items: Iterator[Line | Row]) -> Iterator[Line | Row]:
    number = 0
    try:
        for item in items:
            number = item.number
            yield item
    except (EOFError, zlib.error, gzip.BadGzipFile):
        detail = "The file is damaged or cut off here, so the rest of it is not read."
        yield Line(number + 1, "", Fault("not_text", detail))


def _by_content(peeked: Peeked, how: ReadOptions) -> Source:
    if peeked.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("not_text", "This is an old or a locked workbook. Save it as CSV or xlsx.")
    if peeked.head.startswith((b"PK\x03\x04", b"PAR1")):
        return Source(",", _read_workbook_or_parquet(peeked, how))
    encoding = encoding_of(peeked.head, how.encoding)
    text, head = as_text(peeked, encoding), peeked.head.decode(encoding, "replace")
    if is_spread_json(head):
        return Source(None, how.read_json(read_documents(text)))
    if is_from_psql(head):
        return Source(",", psql_rows(read_lines(text), how.naming))
    return _read_text(read_lines(text), how, peeked)


def _read_text(lines: Iterator[Line], how: ReadOptions, source: Peeked) -> Source:
    """Lines above a CSV's header are its title."""
    filled = (line for line in lines if line.fault or line.text.strip())
    start: list[Line] = []
    for line in islice(filled, _LOOK_AHEAD_LINES):
        start.append(line)
        if line.text.lstrip().startswith("{"):
            return Source(None, how.read_json(_with_pauses(chain(start, lines), source)))
        for delimiter in ",;\t|":
            cells = csv.reader([line.text[:10_000]], delimiter=delimiter, skipinitialspace=True)
            if header := how.naming.header(next(cells, []), delimiter):
                header.check()
                is_copy_text = delimiter == "\t" and '"' not in line.text
                rows = read_rows(lines, header, how.naming, how.backslash, is_copy_text)
                return Source(delimiter, rows)
    if not start:
        raise Refusal("required", "The file is empty.")
    raise Refusal("unknown_format", f"Expected audit requests as JSON, or a table {_NO_HEADER}")


def _with_pauses(lines: Iterator[Line], source: Peeked) -> Iterator[Line]:
    """Yield the lines that are not blank, and PAUSE wherever a pipe has no more for now."""
    for line in lines:
        if line.fault or line.text.strip():
            yield line
        if source.has_paused_after(line.number):
            yield PAUSE


def _read_workbook_or_parquet(peeked: Peeked, how: ReadOptions) -> Iterator[Line | Row]:
    with tempfile.TemporaryFile() as file:  # Both are read from their end.
        shutil.copyfileobj(peeked, file)
        file.seek(0)
        is_any, unread = False, []
        for title, rows in _tables_in(file, peeked.head):
            if title in how.skipped_sheets:
                continue
            header, above = _header_of(rows, how)
            if header:
                header = replace(header, sheet=title if is_any else "")
                yield from (_row(at, cells, header) for at, cells in rows if "".join(cells).strip())
                is_any = True
            elif _may_hold_rulings(chain(above, (cells for _, cells in rows))):
                unread.append(title)
    if not is_any:
        raise Refusal("unknown_format", f"Expected a table {_NO_HEADER}")
    for title in unread:
        detail = (
            f"The sheet {quoted(title)} is not read. Expected a table {_NO_HEADER} "
            "If the sheet holds no rulings, leave it out with --skip-sheet."
        )
        yield Line(0, "", Fault("unknown_format", detail))


def _tables_in(file: IO[bytes], head: bytes) -> Iterator[tuple[str, Cells]]:
    if head.startswith(b"PAR1"):
        yield "", parquet_rows(file)
    else:
        from service.history.read.xlsx import sheets_in

        yield from sheets_in(file)


def _header_of(rows: Cells, how: ReadOptions) -> tuple[Header | None, list[list[str]]]:
    """The header, and the rows that were passed over in looking for it."""
    above: list[list[str]] = []
    for _, cells in islice(rows, _LOOK_AHEAD_LINES):
        if header := how.naming.header(cells):
            header.check()
            return header, above
        above.append(cells)
    return None, above


def _may_hold_rulings(rows: Iterator[list[str]]) -> bool:
    """A ruling needs two cells at least, so a sheet with only titles or notes holds none."""
    return any(sum(bool(cell.strip()) for cell in cells) > 1 for cells in rows)


def _row(number: int, cells: list[str], header: Header) -> Row:
    for at, (name, cell) in enumerate(zip(header.names, cells, strict=False)):
        if len(cell) > _MOST_IN_A_CELL:
            cells[at] = ""
            if name not in header.ignored:
                detail = f"{name} has over {_MOST_IN_A_CELL:,} characters."
                return Row(number, [""] * len(cells), header, Fault("too_large", detail))
        if isinstance(cell, Formula) and header.reads(name) and name != "note":
            detail = (
                f"{name} holds the formula {quoted(cell)}, which was never calculated. "
                "Open the workbook in a spreadsheet, calculate it, and save it."
            )
            return Row(number, cells, header, Fault("wrong_type", detail))
    return Row(number, cells, header)
