"""What a file is read into. Each item becomes one audit, or one result that says why not."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from service import cell_parsers
from service.history.columns import Header
from service.strict_json import Json
from solver.errors import Fault, refuse_all
from solver.messages import _


class Line(NamedTuple):
    """A line of text, or a request that starts on it."""

    number: int
    text: str
    fault: Fault | None = None
    file: str = ""  # Empty in a run of one file.


class Row(NamedTuple):
    number: int
    cells: list[str]
    header: Header
    fault: Fault | None = None
    is_ended: bool = True
    file: str = ""

    def filled_in(self) -> dict[str, str]:
        """Return the text in each column that is not empty, or refuse a row that is damaged."""
        if self.fault:
            refuse_all([self.fault])
        self.header.check_row(self.cells)
        return self.header.filled_in(self.cells)


class DealRows(NamedTuple):
    """The rows of one deal's seats. Its place is that of the first."""

    number: int
    id: str
    rows: list[Row]
    file: str = ""


class Span(NamedTuple):
    """Where a whole export begins and ends. Times are in seconds since 1970."""

    first: float = inf
    last: float = -inf
    first_deal_no: int = 1  # Some platforms count from 0.

    def joined(self, other: "Span") -> "Span":
        first_deal_no = min(self.first_deal_no, other.first_deal_no)
        return Span(min(self.first, other.first), max(self.last, other.last), first_deal_no)


class GameRows(NamedTuple):
    """The rows of one game's seats and payouts. Its place is that of the first."""

    number: int
    id: str
    rows: list[Row]
    file: str
    span: Span


Gathered = DealRows | GameRows
Item = Line | Row | Gathered
# Stands for a pause in a slow stream, so that what came before it can be answered.
PAUSE = Line(0, "", Fault("pause", ""))


def place_of(item: Item) -> str:
    """Such as `line 3`, or `may.xlsx, Week 2, line 3`."""
    if isinstance(item, Gathered):
        return place_of(item.rows[0])
    place = _("line {number}", number=item.number)
    if isinstance(item, Row) and item.header.sheet:
        place = f"{item.header.sheet}, {place}"
    return f"{item.file}, {place}" if item.file else place


@dataclass
class Entry:
    labels: Json = field(default_factory=dict)  # Such as its `id`, `brand` and `at`.
    warnings: list[str] = field(default_factory=list)
    variant_used: str | None = None  # Which of the caller's --variant options it took.
    topic: str | None = None  # Only for a hand of an exam.
    seats: dict[str | None, Row] = field(default_factory=dict)  # In a deal or a game, by player.
    places: dict[str, list[Row]] = field(default_factory=dict)  # In a game, each event's rows.

    @property
    def day(self) -> str:
        """The date of its `at`, or "" if that is not known."""
        return cell_parsers.day(str(self.labels.get("at", "")))


def storable(text: str) -> str:
    """SQLite refuses half of a surrogate pair, so write it as an escape, as every output does."""
    return str(text) if text.isascii() else text.encode(errors="backslashreplace").decode()
