"""The records of a run as one stream of rulings: each counted once, with seats gathered together.

What must be remembered for that is kept in a temporary SQLite file, so memory stays flat.
"""

import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import NamedTuple, cast

from service.history.columns import Header
from service.history.games import MOST_GAME_ROWS
from service.history.items import DealRows, GameRows, Item, Row, Span
from service.history.read.files import File, without_copies
from service.history.read.formats import ReadOptions
from service.history.reading import Reader, Reading, Record, SeatRecord, pack, unpack
from service.history.repeats import key_of_row, played_name
from service.limits import MOST_PLAYERS_READ
from solver.errors import Fault, quoted
from solver.games import FORMATS

_CHUNK_ITEMS, _CHUNK_BYTES = 250, 2**18
_SEATS_A_BATCH = 500
_MOST_ROWS = {DealRows: MOST_PLAYERS_READ, GameRows: MOST_GAME_ROWS}

_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (name, contents, place, PRIMARY KEY (name, contents)) WITHOUT ROWID;
    CREATE TABLE rulings (no INTEGER PRIMARY KEY, id, name, contents, header, packed);
    CREATE TABLE seats (
        no INTEGER PRIMARY KEY, brand, deal, game, is_match, player, header, packed
    );
    CREATE TABLE games (game, brand, first, PRIMARY KEY (game, brand)) WITHOUT ROWID;
    CREATE TABLE deals (deal, brand, first, PRIMARY KEY (deal, brand)) WITHOUT ROWID;
    CREATE VIEW seats_of_no_game AS SELECT * FROM seats WHERE deal IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM games WHERE games.game = seats.game AND games.brand = seats.brand
    );
"""
_RULINGS_AND_RIVALS = """
    SELECT no, header, packed, id, (
        SELECT place FROM seen WHERE seen.name = rulings.name AND seen.contents <> rulings.contents
    ) FROM rulings ORDER BY no
"""
# Only some rows of a game need name its variant.
_FIND_GAMES = """
    INSERT INTO games SELECT game, brand, min(no) FROM seats
    WHERE game IS NOT NULL AND deal IS NOT NULL
    GROUP BY game, brand HAVING coalesce(min(is_match), ?)
"""
_FIND_DEALS = """
    INSERT INTO deals SELECT deal, brand, min(no) FROM seats_of_no_game GROUP BY deal, brand
"""
# A table of payouts needs no brand, unless two brands have the same game_id.
_BRAND_THE_PAYOUTS = """
    UPDATE seats SET brand = (SELECT brand FROM games WHERE games.game = seats.game)
    WHERE deal IS NULL AND brand = '' AND (SELECT count(*) FROM games WHERE game = seats.game) = 1
"""
_SEATS_BY_DEAL = """
    SELECT first, brand, deal, deal, player, header, packed
    FROM seats_of_no_game CROSS JOIN deals USING (deal, brand) ORDER BY first, no
"""
_SEATS_BY_GAME = """
    SELECT first, brand, game, deal, player, header, packed
    FROM seats CROSS JOIN games USING (game, brand)
    WHERE game IS NOT NULL ORDER BY first, deal IS NULL, no
"""
_PAYOUTS_WITH_NO_GAME = """
    SELECT count(*), min(game) FROM (
        SELECT DISTINCT game, brand FROM seats LEFT JOIN games USING (game, brand)
        WHERE deal IS NULL AND first IS NULL
    )
"""


_Seat = tuple[str | None, str, bytes, bytes]  # Its deal, its player, its header and its cells.


class Packed(NamedTuple):
    """An item as it was stored. Only the worker that judges it has to unpack it."""

    first: int  # The order of its first row.
    rows: list[tuple[Header | None, bytes]]
    kind: type[DealRows] | type[GameRows] | None = None
    id: str = ""

    @property
    def order(self) -> tuple[int, int]:
        """Deals and then games that are made of seats come last."""
        return (None, DealRows, GameRows).index(self.kind), self.first

    def item(self, span: Span) -> Item:
        if self.kind is None:
            return unpack(*self.rows[0])
        rows = cast(list[Row], [unpack(header, packed) for header, packed in self.rows])
        if self.kind is DealRows:
            return DealRows(rows[0].number, self.id, rows, rows[0].file)
        return GameRows(rows[0].number, self.id, rows, rows[0].file, span)

    def refused(self, detail: str) -> "Packed":
        """Return it with a fault on its first row, as another ruling has its id."""
        header, packed = self.rows[0]
        first = unpack(header, packed)._replace(fault=Fault("duplicate_id", detail))
        return self._replace(rows=[(header, pack(first, first.file)), *self.rows[1:]])


class Chunk(NamedTuple):
    """As much as is handed to a worker at once."""

    delimiter: str | None  # Of the run's first file. None if that holds JSON.
    span: Span
    packed: list[Packed]
    ends_in_a_pause: bool = False  # A slow stream has nothing more for now.

    @property
    def items(self) -> list[Item]:
        return [each.item(self.span) for each in self.packed]


class Store:
    """Takes records in order, and gives them back as chunks. It adds to the `reading`."""

    def __init__(self, how: ReadOptions, reading: Reading) -> None:
        self._reading, self._is_match_by_default = reading, how.variants[""].format in FORMATS
        self._db = sqlite3.connect("")  # SQLite deletes it, even after a crash.
        self._db.executescript(_TABLES)
        self._seats: list[SeatRecord] = []
        self._has_deals_as_requests = self._has_paused = False

    def close(self) -> None:
        self._db.close()

    def chunks(self, records: Iterable[Record | None]) -> Iterator[Chunk]:
        """A later row may contradict a ruling, so all wait for the end, unless a stream pauses."""
        for record in records:
            if record is None:
                self._has_paused = True
                yield from self._in_chunks(self._waiting_rulings(), ends_in_a_pause=True)
            else:
                self._keep(record)
        yield from self._in_chunks(chain(self._waiting_rulings(), self._deals_and_games()))

    def orders_of_no_game(self, seats: Iterable[SeatRecord]) -> set[int]:
        """Return those of these seats whose `game_id` is only passed on, as in Points."""
        self._seats += seats
        self._find_games()
        return {order for (order,) in self._db.execute("SELECT no FROM seats_of_no_game")}

    def remember(self, name: bytes, contents: bytes = b"", place: str = "") -> bool:
        """Note that something with these digests has been seen. Return False if it is a repeat."""
        insert = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
        return bool(self._db.execute(insert, (name, contents, place)).rowcount)

    def seen_at(self, name: bytes) -> str | None:
        """Return the place that was remembered with this name, if any."""
        found = self._db.execute("SELECT place FROM seen WHERE name = ?", [name]).fetchone()
        return found[0] if found else None

    def _keep(self, record: Record) -> None:
        if isinstance(record, SeatRecord):
            self._seats.append(record)
            if len(self._seats) == _SEATS_A_BATCH:
                self._save_seats()
            return
        order, key, place, header, packed = record
        if key and key.deal:
            self._has_deals_as_requests = True
            self.remember(key.deal, place=place)
        if key and not self.remember(key.name, key.contents, place if key.name else ""):
            self._reading.repeated_rows += 1
            return
        known_as = key[:3] if key else (None, None, None)
        insert = "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?)"
        self._db.execute(insert, (order, *known_as, header, packed))

    def _save_seats(self) -> None:
        self._db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self._seats)
        self._seats.clear()

    def _find_games(self) -> None:
        self._save_seats()
        self._db.execute(_FIND_GAMES, [self._is_match_by_default])

    def _in_chunks(self, items: Iterable[Packed], ends_in_a_pause: bool = False) -> Iterator[Chunk]:
        """Yield at least one."""
        chunk = partial(Chunk, self._reading.delimiters[0], self._reading.span)
        some: list[Packed] = []
        size = 0
        for item in items:
            if len(some) == _CHUNK_ITEMS or size > _CHUNK_BYTES:
                yield chunk(some)
                some, size = [], 0
            some.append(item)
            size += sum([len(packed) for _, packed in item.rows])
        yield chunk(some, ends_in_a_pause)

    def _waiting_rulings(self) -> Iterator[Packed]:
        for order, header, packed, case, rival in self._db.execute(_RULINGS_AND_RIVALS):
            item = Packed(order, [(self._reading.headers.get(header), packed)])
            if not rival:
                yield item
                continue
            if self._has_paused:
                self._reading.withdrawn.append(rival)
            yield item.refused(
                f"The case {quoted(case)} is also on {rival}, with other figures or "
                "terms. Neither is audited, so keep the one that stands."
            )
        self._db.execute("DELETE FROM rulings")

    def _deals_and_games(self) -> Iterator[Packed]:
        self._find_games()
        self._db.execute(_FIND_DEALS)
        yield from self._gathered(_SEATS_BY_DEAL, DealRows, "deal")
        self._db.execute(_BRAND_THE_PAYOUTS)
        self._reading.payouts_alone = self._db.execute(_PAYOUTS_WITH_NO_GAME).fetchone()
        yield from self._gathered(_SEATS_BY_GAME, GameRows, "game")

    def _gathered(
        self, query: str, kind: type[DealRows] | type[GameRows], subject: str
    ) -> Iterator[Packed]:
        """Yield each deal or game. One that came as a request too is audited only from that."""
        headers = self._reading.headers
        for (first, brand, name), found in groupby(self._db.execute(query), itemgetter(0, 1, 2)):
            seats = self._without_repeats((row[3:] for row in found), _MOST_ROWS[kind] + 1)
            rows = [(headers.get(header), packed) for _, _, header, packed in seats]
            item = Packed(first, rows, kind, name)
            if self._has_deals_as_requests:
                players = {player for _, player, _, _ in seats}
                if place := self.seen_at(played_name(subject, brand, name, players)):
                    detail = f"This {subject} is also on {place}, and is audited only there."
                    item = item.refused(detail)
            yield item

    def _without_repeats(self, seats: Iterator[_Seat], most: int) -> list[_Seat]:
        first = list(islice(seats, most))
        if len({(deal, player) for deal, player, _, _ in first}) == len(first):
            return first
        kept: dict[object, _Seat] = {}
        for at, seat in enumerate(chain(first, seats)):
            _, _, header, packed = seat
            row = cast(Row, unpack(self._reading.headers[header], packed))
            key = key_of_row(row, row.header.filled_in(row.cells)) or at
            self._reading.repeated_rows += key in kept
            kept.setdefault(key, seat)
            if len(kept) == most:
                break
        return list(kept.values())


class History:
    """Some files, read on this machine."""

    store: Store  # While `chunks` is at work.

    def __init__(
        self, files: list[File], how: ReadOptions, on_read: Callable[[int], object] = bool
    ) -> None:
        self._files, self._how = without_copies(files), how
        self.reading = Reading(repeated_files=len(files) - len(self._files))
        self._reader = Reader(how, self.reading, on_read)

    def chunks(self) -> Generator[Chunk, None, None]:
        self.reading.repeated_rows = 0
        with closing(Store(self._how, self.reading)) as self.store:
            yield from self.store.chunks(self._reader.records(enumerate(self._files)))
