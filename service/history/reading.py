"""Reads files into records for the store, and notes what holds for all of them."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from service import cell_parsers
from service.history.columns import MONEY, Header, check_stray_columns, deal_id_in
from service.history.items import PAUSE, Line, Row, Span, place_of, storable
from service.history.read.files import File
from service.history.read.formats import ReadOptions, recognise
from service.history.repeats import Key, key_of_line, key_of_row
from solver.errors import Fault, Refusal, count, listed, quoted
from solver.games import FORMATS

_MOST_COLUMNS_NAMED = 100
_MOST_IN_A_FILE = 2**36


class SeatRecord(NamedTuple):
    """A row of a table of seats or of payouts."""

    order: int  # Its place among the rows of all the files.
    brand: str
    deal: str | None  # A payout has none.
    game: str | None
    is_match: bool | None  # Whether its variant is played in games. None if it does not say.
    player: str
    header: bytes
    packed: bytes


class RulingRecord(NamedTuple):
    """A request, a row of hands, or any line that cannot be read."""

    order: int
    key: Key | None
    place: str
    header: bytes
    packed: bytes


Record = SeatRecord | RulingRecord


def pack(item: Line | Row, file: str) -> bytes:
    """A header is shared by many rows, so it is kept apart."""
    if isinstance(item, Line):
        return pickle.dumps((item.number, item.text, item.fault, file))
    return pickle.dumps((item.number, item.cells, item.fault, item.is_ended, file))


def unpack(header: Header | None, packed: bytes) -> Line | Row:
    if header is None:
        return Line(*pickle.loads(packed))
    number, cells, fault, is_ended, file = pickle.loads(packed)
    return Row(number, cells, header, fault, is_ended, file)


@dataclass
class Reading:
    """What reading the files found, beside their rulings. It fills up as they are read."""

    repeated_files: int = 0
    repeated_rows: int = 0
    payouts_alone: tuple[int, str | None] = 0, None  # The games that have no deal, and one of them.
    # Rulings of a slow stream that were answered, and then contradicted. By their places.
    withdrawn: list[str] = field(default_factory=list)
    delimiters: list[str | None] = field(default_factory=list)  # None for a file of JSON.
    headers: dict[bytes, Header] = field(default_factory=dict)  # By their keys.
    signs: dict[str, str] = field(default_factory=dict)  # Each currency's, and its first place.
    span: Span = field(default_factory=Span)

    def add(self, later: "Reading") -> None:
        """Take in what was found in later files, or in another share of the rows."""
        self.repeated_rows += later.repeated_rows
        (games, example), (more, another) = self.payouts_alone, later.payouts_alone
        self.payouts_alone = games + more, min(filter(None, [example, another]), default=None)
        self.delimiters += later.delimiters
        self.headers |= later.headers
        self.span = self.span.joined(later.span)
        for sign, place in later.signs.items():
            self.note_sign(sign, place)

    def note_sign(self, sign: str, place: str) -> None:
        self.signs.setdefault(sign, place)
        if len(self.signs) > 1:
            places = listed(f"{sign} on {place}" for sign, place in self.signs.items())
            detail = f"The money has different signs: {places}. Add a currency column."
            raise Refusal("contradictory_fields", detail)

    def in_lines(self) -> Iterator[str]:
        headers = self.headers.values()
        if ignored := sorted({name for header in headers for name in header.ignored}):
            yield f"Columns not read: {', '.join(map(quoted, ignored[:_MOST_COLUMNS_NAMED]))}."
        for name in sorted(name for header in headers for name in header.role_in_other_words)[:1]:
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


class Reader:
    def __init__(
        self, how: ReadOptions, reading: Reading, on_read: Callable[[int], object] = bool
    ) -> None:
        self._how, self._reading, self._on_read = how, reading, on_read

    def records(self, files: Iterable[tuple[int, File]]) -> Iterator[Record | None]:
        """Each file comes with its place among all. None marks a pause in a slow stream."""
        for number, file in files:
            for order, item in enumerate(self._items_in(file), number * _MOST_IN_A_FILE):
                yield None if item is PAUSE else self._record(order, item, file.label)

    def _items_in(self, file: File) -> Iterator[Line | Row]:
        """Among several files, one that cannot be read is a bad line and no more."""
        how = self._how._replace(naming=replace(self._how.naming, in_folders=file.in_folders))
        with file.open() as stream:
            try:
                delimiter, items = recognise(stream, how, self._on_read)
                self._reading.delimiters.append(delimiter)
                yield from items
            except Refusal as refusal:
                if not file.label:
                    raise
                self._reading.delimiters.append(None)
                yield Line(0, "", refusal.faults[0])

    def _record(self, order: int, item: Line | Row, file: str) -> Record:
        if isinstance(item, Line):
            key = key_of_line(item)
            return RulingRecord(
                order, key, _place(item, file) if key else "", b"", pack(item, file)
            )
        header, cells = item.header, item.header.filled_in(item.cells)
        self._reading.headers[header.key] = header
        if not item.fault:
            self._check(item, cells, file)
        if header.is_of_seats:
            deal = None if header.is_of_payouts else deal_id_in(cells)
            lacks = "game_id" if header.is_of_payouts else "deal_id"
            if deal or lacks in cells:
                return self._seat(order, deal, cells, header, pack(item, file))
        key = key_of_row(item, cells)
        if header.is_of_seats and not item.fault:
            item = item._replace(fault=Fault("required", f"The row has no {lacks}."))
        place = _place(item, file) if key else ""
        return RulingRecord(order, key, place, header.key, pack(item, file))

    def _seat(
        self, order: int, deal: str | None, cells: dict[str, str], header: Header, packed: bytes
    ) -> SeatRecord:
        is_match, game = None, cells.get("game_id")
        if game and "variant" in cells:
            variants, named = self._how.variants, cells["variant"]
            if rules := variants.get(named) or variants.get(cell_parsers.name(named)):
                # A hand of gin may be paid for by the point, and is then audited alone.
                is_paid_alone = "amount" in cells and not rules.why_no_point_value
                is_match = rules.format in FORMATS and not is_paid_alone
        if deal and "game_id" in header.all_names:
            self._widen_the_span(cells)
        brand, player = storable(cells.get("brand", "")), storable(cells.get("player", ""))
        deal, game = deal and storable(deal), game and storable(game)
        return SeatRecord(order, brand, deal, game, is_match, player, header.key, packed)

    def _widen_the_span(self, cells: dict[str, str]) -> None:
        span = self._reading.span
        if (at := cell_parsers.seconds_of(cells.get("at"))) and not span.first <= at <= span.last:
            self._reading.span = span = span.joined(Span(at, at))
        if cells.get("deal_no") in ("0", "0.0"):
            self._reading.span = span._replace(first_deal_no=0)

    def _check(self, row: Row, cells: dict[str, str], file: str) -> None:
        """Stop the run at a row which shows that other rows, too, would be misread."""
        header = row.header
        if header.ignored and (not header.delimiter or len(row.cells) == len(header.names)):
            try:
                check_stray_columns(header, cells, self._how.variants)
            except Refusal as refusal:
                raise Refusal("unknown_field", f"{_place(row, file)}: {refusal}") from None
        for name in () if "currency" in header.all_names else MONEY:
            sign = name in cells and cell_parsers.currency_of(cells[name])
            if sign and sign not in self._reading.signs:
                self._reading.note_sign(sign, _place(row, file))


def _place(item: Line | Row, file: str) -> str:
    return storable(place_of(item._replace(file=file) if file else item))
