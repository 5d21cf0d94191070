"""Tells one kind of file from another by what it holds, and gives its rulings one by one."""

import csv
import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import IO, NamedTuple, cast

from service.bulk.documents import is_spread_json, read_documents
from service.bulk.lines import Line, Peeked, as_text, encoding_of, read_lines
from service.bulk.rows import Row, read_rows
from service.bulk.sheet import Header
from service.bulk.tables import Cells, parquet_rows, sheets_in
from solver.core.refusal import Fault, Refusal

_LOOK_AHEAD_LINES = 50
_NO_HEADER = "whose header has one of hand, groups and cards, and one of valid and points."
_NO_HEADER += " Name other columns with --column THEIRS=OURS."

Item = Line | Row


class ReadOptions(NamedTuple):
    """How the caller says that files are to be read."""

    encoding: str | None
    renamed: Mapping[str, str]


class Source(NamedTuple):
    delimiter: str | None  # For its results as a table. None if it holds requests as JSON.
    items: Iterator[Item]


def recognise(
    stream: IO[bytes], how: ReadOptions, on_read: Callable[[int], object] = bool
) -> Source:
    peeked = Peeked(stream, on_read)
    try:
        if peeked.head.startswith(b"\x1f\x8b"):
            peeked = Peeked(cast(IO[bytes], gzip.GzipFile(fileobj=io.BufferedReader(peeked))))
        delimiter, items = _by_content(peeked, how)
        start = list(islice(items := _until_broken(items), _LOOK_AHEAD_LINES))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Refusal("not_text", "This gzip file is damaged or cut off.") from None
    for row in start:
        if isinstance(row, Row):
            row.header.check_for_roles(row.cells)
    return Source(delimiter, chain(start, items))


def _until_broken(items: Iterator[Item]) -> Iterator[Item]:
    number = 0
    try:
        for item in items:
            number = item.number
            yield item
    except (EOFError, zlib.error, gzip.BadGzipFile, SyntaxError):
        detail = "The file is damaged or cut off here, so the rest of it is not read."
        yield Line(number + 1, "", Fault("not_text", detail))


def _by_content(peeked: Peeked, how: ReadOptions) -> Source:
    if peeked.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("not_text", "This is an old or a locked workbook. Save it as CSV or xlsx.")
    if peeked.head.startswith((b"PK\x03\x04", b"PAR1")):
        return Source(",", _of_tables(peeked, how))
    encoding = encoding_of(peeked.head, how.encoding)
    text = as_text(peeked, encoding)
    if is_spread_json(peeked.head.decode(encoding, "replace")):
        return Source(None, read_documents(text))
    return _of_lines(read_lines(text), how)


def _of_lines(lines: Iterator[Line], how: ReadOptions) -> Source:
    """Lines above a CSV's header are its title."""
    filled = (line for line in lines if line.fault or line.text.strip())
    start: list[Line] = []
    for line in islice(filled, _LOOK_AHEAD_LINES):
        start.append(line)
        if line.text.lstrip().startswith("{"):
            return Source(None, chain(start, filled))
        for delimiter in ",;\t|":
            cells = csv.reader([line.text[:10_000]], delimiter=delimiter, skipinitialspace=True)
            if header := Header.among(next(cells, []), delimiter, how.renamed):
                header.check()
                return Source(delimiter, read_rows(lines, header, how.renamed))
    if not start:
        raise Refusal("required", "The file is empty.")
    raise Refusal("unknown_format", f"Expected audit requests as JSON, or a table {_NO_HEADER}")


def _of_tables(peeked: Peeked, how: ReadOptions) -> Iterator[Item]:
    with tempfile.TemporaryFile() as file:  # Both are read from their end.
        shutil.copyfileobj(peeked, file)
        file.seek(0)
        tables = [("", parquet_rows(file))] if peeked.head.startswith(b"PAR1") else sheets_in(file)
        is_any = False
        for title, rows in tables:
            if header := _header_of(rows, how):
                header = header._replace(sheet=title if is_any else "")
                yield from (Row(at, cells, header) for at, cells in rows if "".join(cells).strip())
                is_any = True
    if not is_any:
        raise Refusal("unknown_format", f"Expected a table {_NO_HEADER}")


def _header_of(rows: Cells, how: ReadOptions) -> Header | None:
    for _, cells in islice(rows, _LOOK_AHEAD_LINES):
        if header := Header.among(cells, "", how.renamed):
            header.check()
            return header
    return None
