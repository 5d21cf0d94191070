"""The files of a run as one stream of rulings: each counted once, and seats gathered into deals.

What must be remembered for that is kept in a temporary SQLite file, so memory stays flat.
"""

import pickle
import re
import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import groupby, islice
from typing import NamedTuple

import orjson

from service.bulk.columns import Header
from service.bulk.files import File, without_copies
from service.bulk.items import DealRows, Item, Line, Row
from service.bulk.sources import ReadOptions, recognise
from service.wire.limits import MOST_PLAYERS_READ
from solver.core.refusal import Fault, Refusal, quoted
from solver.core.words import count

_CHUNK_ITEMS, _CHUNK_CHARACTERS = 250, 2**18
_MOST_COLUMNS_NAMED = 100
# One format writes 0.50 and a date's midnight, and another does not.
_PADDED = ("points", "net", "amount", "point_value", "rake_percent", "at")
_PADDING = re.compile(r"\.0+$|(?<=\.[0-9])0+$|(?<=\.[0-9]{2})0+$|[ T]00:00:00$")

_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (name, contents, PRIMARY KEY (name, contents)) WITHOUT ROWID;
    CREATE TABLE seats (deal, row);
"""
_SEATS_BY_DEAL = """
    SELECT deal, row FROM seats ORDER BY min(rowid) OVER (PARTITION BY deal), rowid
"""
_NAMES_USED_TWICE = """
    SELECT count(*) FROM (SELECT 1 FROM seen WHERE name <> '' GROUP BY name HAVING count(*) > 1)
"""


class Chunk(NamedTuple):
    """As much as is handed to a worker at once."""

    delimiter: str | None  # Of the run's first file. None if that holds JSON.
    items: list[Item]


@dataclass
class Reading:
    """What reading the files found, beside their rulings."""

    repeated_files: int = 0
    repeated_rows: int = 0
    ids_used_twice: int = 0  # By rows that differ, so that each was audited.
    ignored_columns: set[str] = field(default_factory=set)
    role_in_other_words: set[str] = field(default_factory=set)

    def in_lines(self) -> Iterator[str]:
        if self.ignored_columns:
            yield f"Columns not read: {', '.join(map(quoted, sorted(self.ignored_columns)))}."
        for name in sorted(self.role_in_other_words)[:1]:
            yield (
                f"The column {quoted(name)} may say who won, so no hand's role was taken as known. "
                "Add a role column with loser or winner. If every hand was declared, give "
                f"--column {name}=."
            )
        if self.repeated_files:
            yield f"Left out as copies: {count(self.repeated_files, 'repeated file')}."
        if self.repeated_rows:
            yield f"Counted once: {count(self.repeated_rows, 'repeated row')}."
        if self.ids_used_twice:
            yield (
                f"Rulings that differ share {count(self.ids_used_twice, 'id')}, and each was "
                "counted. Check that none is paid twice."
            )


class History:
    def __init__(
        self, files: list[File], how: ReadOptions, on_read: Callable[[int], object] = bool
    ) -> None:
        self._files, self._how, self._on_read = without_copies(files), how, on_read
        self._delimiters: list[str | None] = []
        self._numbers: dict[Header, int] = {}  # The seats on disk refer to their headers by these.
        self.reading = Reading(repeated_files=len(files) - len(self._files))

    def chunks(self) -> Generator[Chunk, None, None]:
        """At least one. Deals that are made of seats come last, in the order that they began."""
        items: list[Item] = []
        size = 0
        for item in self._items():
            if len(items) == _CHUNK_ITEMS or size > _CHUNK_CHARACTERS:
                yield Chunk(self._delimiters[0], items)
                items, size = [], 0
            items.append(item)
            size += _characters_in(item)
        yield Chunk(self._delimiters[0], items)

    def _items(self) -> Iterator[Item]:
        self.reading.repeated_rows = 0
        with closing(sqlite3.connect("")) as store:  # SQLite deletes it, even after a crash.
            store.executescript(_TABLES)
            for file in self._files:
                for item in self._items_in(file):
                    yield from self._sorted_out(item, store)
            headers = list(self._numbers)
            for deal, seats in groupby(store.execute(_SEATS_BY_DEAL), key=lambda seat: seat[0]):
                rows = [_unpacked(row, headers) for _, row in islice(seats, MOST_PLAYERS_READ + 1)]
                yield DealRows(rows[0].number, deal.decode(), rows, rows[0].file)
                # The same deal may have come as a record too.
                store.execute("INSERT INTO seen VALUES (?, '')", [_digest(deal.decode(), None)])
            [self.reading.ids_used_twice] = store.execute(_NAMES_USED_TWICE).fetchone()

    def _items_in(self, file: File) -> Iterator[Line | Row]:
        """Among several files, one that cannot be read is a bad line and no more."""
        how = self._how._replace(naming=replace(self._how.naming, in_folders=file.in_folders))
        with file.open() as stream:
            try:
                delimiter, items = recognise(stream, how, self._on_read)
                self._delimiters.append(delimiter)
                yield from (
                    (item._replace(file=file.label) for item in items) if file.label else items
                )
            except Refusal as refusal:
                if not file.label:
                    raise
                self._delimiters.append(None)
                yield Line(0, "", refusal.faults[0], file.label)

    def _sorted_out(self, item: Line | Row, store: sqlite3.Connection) -> Iterator[Item]:
        """Yield the item, unless it repeats another or is a seat to be kept for later."""
        cells = item.header.filled_in(item.cells) if isinstance(item, Row) else {}
        key = _key_of_line(item) if isinstance(item, Line) else _key_of_row(item, cells)
        if key and not store.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", key).rowcount:
            self.reading.repeated_rows += 1
            return
        if isinstance(item, Line):
            yield item
            return
        if len(self.reading.ignored_columns) < _MOST_COLUMNS_NAMED:
            self.reading.ignored_columns.update(item.header.ignored)
            self.reading.role_in_other_words.update(item.header.role_in_other_words)
        if not item.header.is_of_seats:
            yield item
        elif "deal_id" in cells:
            deal = cells["deal_id"].encode(errors="backslashreplace")
            store.execute("INSERT INTO seats VALUES (?, ?)", (deal, self._packed(item)))
        else:
            yield item._replace(fault=item.fault or Fault("required", "The row has no deal_id."))

    def _packed(self, row: Row) -> bytes:
        number = self._numbers.setdefault(row.header, len(self._numbers))
        return pickle.dumps((row.number, row.cells, number, row.fault, row.is_ended, row.file))


def _unpacked(packed: bytes, headers: list[Header]) -> Row:
    line, cells, header, *rest = pickle.loads(packed)
    return Row(line, cells, headers[header], *rest)


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def _key_of_row(row: Row, cells: dict[str, str]) -> tuple[bytes | str, bytes] | None:
    """What a row is called, and all that it holds. One with no id is never taken for a repeat."""
    if row.fault or ("deal_id" if row.header.is_of_seats else "id") not in cells:
        return None
    meant = cells | {name: _PADDING.sub("", cells[name]) for name in _PADDED if name in cells}
    if row.header.is_of_seats:  # Nobody sits twice in a deal, so only what is read need agree.
        meant = {name: meant[name] for name in meant if name == "at" or row.header.reads(name)}
        return "", _digest(sorted(meant.items()))
    return _digest(cells["id"], cells.get("player")), _digest(sorted(meant.items()))


def _key_of_line(line: Line) -> tuple[bytes, bytes] | None:
    if 'id"' not in line.text:
        return None
    try:
        request = orjson.loads(line.text)
        named = (request, *(request.get(name) for name in ("hand", "deal", "game", "replay")))
        ids = [each.get("id", each.get("_id")) for each in named if isinstance(each, dict)]
        contents = orjson.dumps(request, option=orjson.OPT_SORT_KEYS)
    except (ValueError, TypeError, AttributeError):
        return None  # The audit says what is wrong with it.
    if (name := next((each for each in ids if each is not None), None)) is None:
        return None
    return _digest(str(name), request.get("player")), _digest(contents)


def _characters_in(item: Item) -> int:
    if isinstance(item, DealRows):
        return sum(map(_characters_in, item.rows))
    return len(item.text) if isinstance(item, Line) else sum(map(len, item.cells))
