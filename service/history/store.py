"""The files of a run as one stream of rulings: each counted once, with seats gathered together.

What must be remembered for that is kept in a temporary SQLite file, so memory stays flat.
"""

import json
import pickle
import re
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple, cast

from service import cell_parsers
from service.history.columns import (
    HANDS,
    MONEY,
    Header,
    check_stray_columns,
    deal_id_in,
    is_numbered,
)
from service.history.games import MOST_GAME_ROWS
from service.history.items import (
    PAUSE,
    DealRows,
    GameRows,
    Gathered,
    Item,
    Line,
    Row,
    Span,
    place_of,
)
from service.history.read.files import File, without_copies
from service.history.read.formats import ReadOptions, recognise
from service.limits import MOST_PLAYERS_READ
from solver.errors import Fault, Refusal, count, listed, quoted
from solver.games import FORMATS
from solver.rules.setting import Subject

_CHUNK_ITEMS, _CHUNK_CHARACTERS = 250, 2**18
_MOST_COLUMNS_NAMED = 100

_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (name, contents, place, PRIMARY KEY (name, contents)) WITHOUT ROWID;
    CREATE TABLE rulings (id, name, contents, item);
    CREATE TABLE seats (brand, deal, game, is_match, row);  -- A payout has no deal.
    CREATE TABLE games (game, brand, first, PRIMARY KEY (game, brand)) WITHOUT ROWID;
"""
_RULINGS_AND_RIVALS = """
    SELECT item, id, (
        SELECT place FROM seen WHERE seen.name = rulings.name AND seen.contents <> rulings.contents
    ) FROM rulings ORDER BY rowid
"""
_SEATS_BY_DEAL = """
    SELECT brand, deal, row FROM seats
    WHERE deal IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM games WHERE games.game = seats.game AND games.brand = seats.brand
    )
    ORDER BY min(rowid) OVER (PARTITION BY brand, deal), rowid
"""
# Only some rows of a game need name its variant.
_FIND_GAMES = """
    INSERT INTO games SELECT game, brand, min(rowid) FROM seats
    WHERE game IS NOT NULL AND deal IS NOT NULL
    GROUP BY game, brand HAVING coalesce(min(is_match), ?)
"""
# A table of payouts needs no brand, unless two brands have the same game_id.
_BRAND_THE_PAYOUTS = """
    UPDATE seats SET brand = (SELECT brand FROM games WHERE games.game = seats.game)
    WHERE deal IS NULL AND brand = '' AND (SELECT count(*) FROM games WHERE game = seats.game) = 1
"""
_SEATS_BY_GAME = """
    SELECT brand, game, row FROM seats JOIN games USING (game, brand)
    ORDER BY first, deal IS NULL, seats.rowid
"""
_PAYOUTS_WITH_NO_GAME = """
    SELECT count(*), min(game) FROM (
        SELECT DISTINCT game, brand FROM seats LEFT JOIN games USING (game, brand)
        WHERE deal IS NULL AND first IS NULL
    )
"""


class Chunk(NamedTuple):
    """As much as is handed to a worker at once."""

    delimiter: str | None  # Of the run's first file. None if that holds JSON.
    items: list[Item]
    ends_in_a_pause: bool = False  # A slow stream has nothing more for now.


@dataclass
class Reading:
    """What reading the files found, beside their rulings. It fills up as they are read."""

    repeated_files: int = 0
    repeated_rows: int = 0
    payouts_alone: tuple[int, str | None] = 0, None  # The games that have no deal, and one of them.
    # Rulings of a slow stream that were answered, and then contradicted. By their places.
    withdrawn: list[str] = field(default_factory=list)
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
        games, example = self.payouts_alone
        if games:
            yield (
                f"Not audited: the payouts of {count(games, 'game')} with no deal of Pool, Deals "
                f"or gin in these files, such as {quoted(example)}."
            )
        for place in self.withdrawn:
            yield f"A later request contradicts the one on {place}, so its sums are withdrawn."
        if self.repeated_files:
            yield f"Left out as copies: {count(self.repeated_files, 'repeated file')}."
        if self.repeated_rows:
            yield f"Counted once: {count(self.repeated_rows, 'repeated row')}."


class History:
    _db: sqlite3.Connection  # While `chunks` is at work.

    def __init__(
        self, files: list[File], how: ReadOptions, on_read: Callable[[int], object] = bool
    ) -> None:
        self._files, self._how, self._on_read = without_copies(files), how, on_read
        self._delimiters: list[str | None] = []
        self._numbers: dict[Header, int] = {}  # The seats on disk refer to their headers by these.
        self._signs: dict[str, str] = {}  # Each currency sign in the money, and its first place.
        self._span = Span()
        self.reading = Reading(repeated_files=len(files) - len(self._files))

    def chunks(self) -> Generator[Chunk, None, None]:
        """Yield at least one. Deals and then games that are made of seats come last."""
        self.reading.repeated_rows = 0
        items: list[Item] = []
        size = 0
        with closing(sqlite3.connect("")) as self._db:  # SQLite deletes it, even after a crash.
            self._db.executescript(_TABLES)
            for item in self._items():
                if item is PAUSE:
                    yield Chunk(self._delimiters[0], items, ends_in_a_pause=True)
                    items, size = [], 0
                    continue
                if len(items) == _CHUNK_ITEMS or size > _CHUNK_CHARACTERS:
                    yield Chunk(self._delimiters[0], items)
                    items, size = [], 0
                items.append(item)
                size += _characters_in(item)
            yield Chunk(self._delimiters[0], items)

    def _items(self) -> Iterator[Item]:
        """A later row may contradict a ruling, so all wait for the end, unless a stream pauses."""
        has_paused = False
        for file in self._files:
            for item in self._items_in(file):
                if item is PAUSE:
                    has_paused = True
                    yield from self._waiting_rulings(has_paused)
                    yield PAUSE
                else:
                    self._keep(item)
        yield from self._waiting_rulings(has_paused)
        self._db.execute(_FIND_GAMES, [self._how.variants[""].format in FORMATS])
        self._db.execute(_BRAND_THE_PAYOUTS)
        self.reading.payouts_alone = self._db.execute(_PAYOUTS_WITH_NO_GAME).fetchone()
        for name, rows in self._gathered(_SEATS_BY_DEAL, MOST_PLAYERS_READ, "deal"):
            yield DealRows(rows[0].number, name, rows, rows[0].file)
        for name, rows in self._gathered(_SEATS_BY_GAME, MOST_GAME_ROWS, "game"):
            yield GameRows(rows[0].number, name, rows, rows[0].file, self._span)

    def _waiting_rulings(self, has_paused: bool) -> Iterator[Item]:
        headers = list(self._numbers)
        for packed, case, rival in self._db.execute(_RULINGS_AND_RIVALS):
            if rival and has_paused:
                self.reading.withdrawn.append(rival)
            yield _unless_contradicted(_unpacked(packed, headers), case, rival)
        self._db.execute("DELETE FROM rulings")

    def _gathered(self, query: str, most: int, subject: str) -> Iterator[tuple[str, list[Row]]]:
        """Yield each deal or game. One that came as a request too is audited only from that."""
        headers = list(self._numbers)
        for (brand, name), seats in groupby(self._db.execute(query), key=itemgetter(0, 1)):
            rows = [cast(Row, _unpacked(row, headers)) for *_, row in islice(seats, most + 1)]
            players = {row.header.filled_in(row.cells).get("player", "") for row in rows}
            if place := self.seen_at(played_name(subject, brand, name, players)):
                detail = f"This {subject} is also on {place}, and is audited only there."
                rows[0] = rows[0]._replace(fault=Fault("duplicate_id", detail))
            yield name, rows

    def remember(self, name: bytes, contents: bytes = b"", place: str = "") -> bool:
        """Note that something with these digests has been seen. Return False if it is a repeat."""
        insert = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
        return bool(self._db.execute(insert, (name, contents, storable(place))).rowcount)

    def seen_at(self, name: bytes) -> str | None:
        """Return the place that was remembered with this name, if any."""
        found = self._db.execute("SELECT place FROM seen WHERE name = ?", [name]).fetchone()
        return found[0] if found else None

    def _items_in(self, file: File) -> Iterator[Line | Row]:
        """Among several files, one that cannot be read is a bad line and no more."""
        how = self._how._replace(naming=replace(self._how.naming, in_folders=file.in_folders))
        with file.open() as stream:
            try:
                delimiter, items = recognise(stream, how, self._on_read)
                self._delimiters.append(delimiter)
                yield from (
                    (item if item is PAUSE else item._replace(file=file.label) for item in items)
                    if file.label
                    else items
                )
            except Refusal as refusal:
                if not file.label:
                    raise
                self._delimiters.append(None)
                yield Line(0, "", refusal.faults[0], file.label)

    def _keep(self, item: Line | Row) -> None:
        """Store the item, unless it repeats another."""
        cells = item.header.filled_in(item.cells) if isinstance(item, Row) else {}
        if isinstance(item, Row) and not item.fault:
            self._check(item, cells)
        key = key_of_line(item) if isinstance(item, Line) else key_of_row(item, cells)
        if key and key.deal:
            self.remember(key.deal, place=place_of(item))
        if key and not self.remember(key.name, key.contents, place_of(item) if key.name else ""):
            self.reading.repeated_rows += 1
            return
        if isinstance(item, Row) and item.header.is_of_seats:
            deal = None if item.header.is_of_payouts else deal_id_in(cells)
            lacks = "game_id" if item.header.is_of_payouts else "deal_id"
            if deal or lacks in cells:
                self._keep_seat(item, cells, deal)
                return
            item = item._replace(fault=item.fault or Fault("required", f"The row has no {lacks}."))
        known_as = (storable(key.id), key.name, key.contents) if key else (None, None, None)
        self._db.execute("INSERT INTO rulings VALUES (?, ?, ?, ?)", (*known_as, self._packed(item)))

    def _keep_seat(self, row: Row, cells: dict[str, str], deal: str | None) -> None:
        is_match = None
        if "game_id" in cells and "variant" in cells:
            variants, named = self._how.variants, cells["variant"]
            if rules := variants.get(named) or variants.get(cell_parsers.name(named)):
                # A hand of gin may be paid for by the point, and is then audited alone.
                is_paid_alone = "amount" in cells and not rules.why_no_point_value
                is_match = rules.format in FORMATS and not is_paid_alone
        if deal and "game_id" in row.header.all_names:
            self._widen_the_span(cells)
        names = cells.get("brand", ""), deal, cells.get("game_id")
        seat = *(name and storable(name) for name in names), is_match, self._packed(row)
        self._db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", seat)

    def _widen_the_span(self, cells: dict[str, str]) -> None:
        first, last, first_deal_no = self._span
        if (at := cell_parsers.seconds_of(cells.get("at"))) and not first <= at <= last:
            self._span = Span(min(first, at), max(last, at), first_deal_no)
        if cells.get("deal_no") in ("0", "0.0"):
            self._span = self._span._replace(first_deal_no=0)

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


def _unless_contradicted(item: Line | Row, case: str, rival: str | None) -> Line | Row:
    if rival is None:
        return item
    detail = (
        f"The case {quoted(case)} is also on {rival}, with other figures or "
        "terms. Neither is audited, so keep the one that stands."
    )
    return item._replace(fault=Fault("duplicate_id", detail))


def storable(text: str) -> str:
    """SQLite refuses half of a surrogate pair, so write it as an escape, as every output does."""
    return str(text) if text.isascii() else text.encode(errors="backslashreplace").decode()


def _characters_in(item: Item) -> int:
    if isinstance(item, Gathered):
        return sum(map(_characters_in, item.rows))
    return len(item.text) if isinstance(item, Line) else sum(map(len, item.cells))


# One format writes 0.50, and another 0.5.
_PADDED = ("points", "net", "amount", "point_value", "rake_percent", "entry_fee", "payout", "total")
_PADDING = re.compile(r"\.0+$|(?<=\.[0-9])0+$|(?<=\.[0-9]{2})0+$")

_CARDS_IN_JSON = ("id", "groups", "cards", "text", "hands", "shuffle", "players")
_NOT_READ_IN_JSON = ("at", "meta", "note", "message", "id", "_id", "player", "reveal_seeds")


class Key(NamedTuple):
    """Digests of a ruling. Two with one name are of the same case."""

    id: str
    name: bytes  # Its id, its player and its cards.
    contents: bytes  # All that is read.
    deal: bytes | None = None  # For a request about a deal or a game: its id and its players.


def digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def played_name(subject: str, brand: object, name: object, players: Iterable[object]) -> bytes:
    return digest(subject, brand or "", str(name), sorted(map(str, players)))


def key_of_row(row: Row, cells: dict[str, str]) -> Key | None:
    """A row with no id is never taken for a repeat."""
    header = row.header
    ids = ("deal_id", "game_id") if header.is_of_seats else ("id",)
    if row.fault or cells.keys().isdisjoint(ids):
        return None
    read = {name: text for name, text in cells.items() if header.reads(name) and name != "note"}
    read |= {name: _PADDING.sub("", read[name]) for name in _PADDED if name in read}
    if header.is_of_seats:  # Two rows of one seat that differ are refused with their deal.
        return Key("", b"", digest(sorted(read.items())))
    held = " ".join(text for name, text in read.items() if name in HANDS or is_numbered(name))
    cards = sorted(re.findall(r"\w+", held.upper()))
    name = digest(cells.get("brand"), cells["id"], cells.get("player"), cards)
    return Key(cells["id"], name, digest(sorted(read.items())))


def key_of_line(line: Line) -> Key | None:
    if 'id"' not in line.text:  # With no `id` or `_id`, it need not be parsed.
        return None
    try:
        request = json.loads(line.text)  # orjson would round an id of over 64 bits.
        subjects = [request[name] for name in Subject if isinstance(request.get(name), dict)]
        ids = [each.get("id", each.get("_id")) for each in (request, *subjects)]
        name = next(str(each) for each in ids if each is not None)
        read = {key: value for key, value in request.items() if key not in _NOT_READ_IN_JSON}
        contents = digest(json.dumps(read, sort_keys=True))
        [played] = subjects or [request]
        players = [
            each["id"] if isinstance(each, dict) else each for each in played.get("players", ())
        ]
    except (ValueError, TypeError, AttributeError, KeyError, StopIteration, RecursionError):
        return None  # The audit says what is wrong with it.
    # A request about several players is the same case whoever its report is for.
    brand, subject = request.get("brand"), "game" if "game" in request else "deal"
    case = digest(brand, name, None if players else request.get("player"), _cards_in(played))
    return Key(
        name, case, contents, played_name(subject, brand, name, players) if players else None
    )


def _cards_in(played: object) -> object:
    """Return who holds which cards in a request's subject, and nothing else of it."""
    if isinstance(played, dict):
        return [
            _cards_in(played[key]) if key == "players" else played[key]
            for key in _CARDS_IN_JSON
            if key in played
        ]
    return list(map(_cards_in, played)) if isinstance(played, list) else played
