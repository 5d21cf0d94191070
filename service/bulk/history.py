"""The files of a run as one stream of rulings: each counted once, and seats gathered into deals.

What must be remembered for that is kept in a temporary SQLite file, so memory stays flat.
"""

import pickle
import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import NamedTuple

from service import cell_parsers
from service.bulk.columns import MONEY, Header
from service.bulk.files import File, without_copies
from service.bulk.items import DealRows, Item, Line, Row, place_of
from service.bulk.repeats import Key, deal_name, key_of_line, key_of_row
from service.bulk.sources import ReadOptions, recognise
from service.bulk.stray_columns import check_stray_columns
from service.limits import MOST_PLAYERS_READ
from solver.errors import Fault, Refusal, count, listed, quoted

_CHUNK_ITEMS, _CHUNK_CHARACTERS = 250, 2**18
_MOST_COLUMNS_NAMED = 100

_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (name, contents, place, PRIMARY KEY (name, contents)) WITHOUT ROWID;
    CREATE TABLE rulings (id, name, contents, item);
    CREATE TABLE seats (deal, row);
"""
_RULINGS_AND_RIVALS = """
    SELECT item, id, (
        SELECT place FROM seen WHERE seen.name = rulings.name AND seen.contents <> rulings.contents
    ) FROM rulings ORDER BY rowid
"""
_SEATS_BY_DEAL = """
    SELECT deal, row FROM seats ORDER BY min(rowid) OVER (PARTITION BY deal), rowid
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


class History:
    def __init__(
        self, files: list[File], how: ReadOptions, on_read: Callable[[int], object] = bool
    ) -> None:
        self._files, self._how, self._on_read = without_copies(files), how, on_read
        self._delimiters: list[str | None] = []
        self._numbers: dict[Header, int] = {}  # The seats on disk refer to their headers by these.
        self._signs: dict[str, str] = {}  # Each currency sign in the money, and its first place.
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
        """Read every file before the first ruling is given, since a later row may contradict it."""
        self.reading.repeated_rows = 0
        with closing(sqlite3.connect("")) as store:  # SQLite deletes it, even after a crash.
            store.executescript(_TABLES)
            for file in self._files:
                for item in self._items_in(file):
                    self._keep(item, store)
            headers = list(self._numbers)
            for packed, case, rival in store.execute(_RULINGS_AND_RIVALS):
                yield _unless_contradicted(_unpacked(packed, headers), case, rival)
            for deal, seats in groupby(store.execute(_SEATS_BY_DEAL), key=lambda seat: seat[0]):
                rows = [_unpacked(row, headers) for _, row in islice(seats, MOST_PLAYERS_READ + 1)]
                yield _deal_of(deal.decode(), rows, store)  # type: ignore[arg-type]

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

    def _keep(self, item: Line | Row, store: sqlite3.Connection) -> None:
        """Store the item, unless it repeats another."""
        cells = item.header.filled_in(item.cells) if isinstance(item, Row) else {}
        if isinstance(item, Row) and not item.fault:
            self._check(item, cells)
        key = key_of_line(item) if isinstance(item, Line) else key_of_row(item, cells)
        if key and not _is_new(key, item, store):
            self.reading.repeated_rows += 1
            return
        if isinstance(item, Row) and item.header.is_of_seats:
            if "deal_id" in cells:
                deal = _as_bytes(cells["deal_id"])
                store.execute("INSERT INTO seats VALUES (?, ?)", (deal, self._packed(item)))
                return
            item = item._replace(fault=item.fault or Fault("required", "The row has no deal_id."))
        known_as = (_as_bytes(key.id), key.name, key.contents) if key else (None, None, None)
        store.execute("INSERT INTO rulings VALUES (?, ?, ?, ?)", (*known_as, self._packed(item)))

    def _check(self, row: Row, cells: dict[str, str]) -> None:
        """Stop the run at a row which shows that other rows, too, would be misread."""
        header = row.header
        if len(self.reading.ignored_columns) < _MOST_COLUMNS_NAMED:
            self.reading.ignored_columns.update(header.ignored)
            self.reading.role_in_other_words.update(header.role_in_other_words)
        try:
            if not header.delimiter or len(row.cells) == len(header.names):
                check_stray_columns(header, cells, self._how.variants)
        except Refusal as refusal:
            raise Refusal("unknown_field", f"{place_of(row)}: {refusal}") from None
        if "currency" in header.all_names:
            return
        for name in MONEY:
            if name in cells and (sign := cell_parsers.currency_of(cells[name])):
                self._signs.setdefault(sign, place_of(row))
        if len(self._signs) > 1:
            places = listed(f"{sign} on {place}" for sign, place in self._signs.items())
            detail = f"The money has different signs: {places}. Add a currency column."
            raise Refusal("contradictory_fields", detail)

    def _packed(self, item: Line | Row) -> bytes:
        if isinstance(item, Line):
            return pickle.dumps(item)
        number = self._numbers.setdefault(item.header, len(self._numbers))
        return pickle.dumps((item.number, item.cells, number, item.fault, item.is_ended, item.file))


def _unpacked(packed: bytes, headers: list[Header]) -> Line | Row:
    if isinstance(item := pickle.loads(packed), Line):
        return item
    line, cells, header, *rest = item
    return Row(line, cells, headers[header], *rest)


def _is_new(key: Key, item: Line | Row, store: sqlite3.Connection) -> bool:
    insert = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
    place = _as_bytes(place_of(item)) if key.name else b""
    if key.deal:
        store.execute(insert, (key.deal, b"", place))
    return bool(store.execute(insert, (key.name, key.contents, place)).rowcount)


def _unless_contradicted(item: Line | Row, case: bytes, rival: bytes | None) -> Line | Row:
    if rival is None:
        return item
    detail = (
        f"The case {quoted(case.decode())} is also on {rival.decode()}, with other figures or "
        "terms. Neither is audited, so keep the one that stands."
    )
    return item._replace(fault=Fault("duplicate_id", detail))


def _deal_of(name: str, rows: list[Row], store: sqlite3.Connection) -> DealRows:
    """A deal that came as a request too is audited only from that request."""
    players = (row.header.filled_in(row.cells).get("player", "") for row in rows)
    query = "SELECT place FROM seen WHERE name = ?"
    if request := store.execute(query, [deal_name(name, players)]).fetchone():
        detail = f"This deal is also on {request[0].decode()}, and is audited only there."
        rows[0] = rows[0]._replace(fault=Fault("duplicate_id", detail))
    return DealRows(rows[0].number, name, rows, rows[0].file)


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # SQLite refuses half of a surrogate pair.


def _characters_in(item: Item) -> int:
    if isinstance(item, DealRows):
        return sum(map(_characters_in, item.rows))
    return len(item.text) if isinstance(item, Line) else sum(map(len, item.cells))
