"""The record of a deal, and what replaying it finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.core.declared import PlayerId, optional, required
from solver.core.money import Stakes
from solver.core.notation import MAX_CARDS
from solver.deal.ledger import Settlement
from solver.deal.seats import Outcome
from solver.hand.table import Cuts, Table
from solver.hand.verdict import Verdict
from solver.play.moves import Move


@dataclass(frozen=True, kw_only=True)
class Record(Stakes, Cuts):
    players: tuple[PlayerId, ...]
    hands: Mapping[PlayerId, Cards]
    open_card: Card
    stock: Cards = required("Top first, as much of it as is known.")
    stock_size: Annotated[int, range(MAX_CARDS + 1)] | None = optional(
        "If `stock` is not all of it."
    )
    toss: Mapping[PlayerId, Card] | None = None
    first_player: PlayerId | None = optional(
        "By default the toss's winner, or else the first seat."
    )
    moves: tuple[Move, ...]


class Illegal(Exception):
    """A move that the rules forbid. It ends the replay as a finding, not as an error."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail


class Violation(NamedTuple):
    move: int
    code: str
    detail: str


class Turn(NamedTuple):
    """A player's turn, or a drop or leaving out of turn, and the table after it."""

    player: str
    move: int  # The last move in it.
    ended_by: str
    drew: Card | None
    discarded: Card | None
    hand: Cards
    out: Outcome | None
    open_card: Card | None
    stock_size: int
    table_melds: Groups | None = None  # Only when they have changed.
    second_joker_open: bool = False


class Shown(NamedTuple):
    player: str
    move: int
    hand: Verdict


@dataclass(frozen=True, slots=True)
class Replay:
    table: Table
    violation: Violation | None
    settlement: Settlement | None
    turns: tuple[Turn, ...]
    shows: tuple[Shown, ...]
