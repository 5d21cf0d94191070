"""The record of a deal, and what replaying it finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from solver.cards import Card, Cards
from solver.settlement.deal import Outcome, Settlement
from solver.table import Table
from solver.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Layout:
    """The table as it stood before the first move."""

    players: tuple[str, ...]
    hands: Mapping[str, Cards]
    open_card: Card
    stock: Cards  # Top first, as far as it is known.
    stock_size: int | None = None
    toss: Mapping[str, Card] | None = None
    first_player: str | None = None


class Action(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    SHOW = "show"
    SUBMIT = "submit"
    DROP = "drop"
    MISS = "miss"
    LEAVE = "leave"
    MELD = "meld"
    LAY_OFF = "lay_off"
    RESHUFFLE = "reshuffle"


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    player: str = ""  # A reshuffle has none.
    from_waste: bool = False
    card: Card | None = None  # Drawn as the platform logged it, discarded, or laid aside.
    cards: Cards = ()  # Melded, laid off, or the new stock.
    groups: tuple[Cards, ...] = ()
    meld: int = 0


class Illegal(Exception):
    """A move that the rules forbid. It ends the replay as a finding, not as an error."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail


@dataclass(frozen=True, slots=True)
class Violation:
    move: int
    code: str
    detail: str


@dataclass(frozen=True, slots=True)
class Turn:
    """A player's turn, or a drop or leaving out of turn, and the table after it."""

    player: str
    move: int  # The last move in it.
    ended_by: Action
    drew: Card | None
    discarded: Card | None
    hand: Cards
    out: Outcome | None
    open_card: Card | None
    stock_size: int
    table_melds: tuple[Cards, ...] | None = None  # Only when they have changed.
    second_joker_open: bool = False


@dataclass(frozen=True, slots=True)
class Show:
    player: str
    move: int
    hand: Verdict


@dataclass(frozen=True, slots=True)
class Replay:
    layout: Layout
    table: Table
    violation: Violation | None
    settlement: Settlement | None
    turns: tuple[Turn, ...]
    shows: tuple[Show, ...]
