"""The record of a deal, and what replaying it finds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.core.facts import Fact
from solver.core.money import EXACT, Stakes
from solver.core.refusal import Refusal
from solver.deal.ledger import Settlement
from solver.deal.seats import Outcome, Seat
from solver.hand.table import Cuts, Table
from solver.hand.verdict import Verdict
from solver.play.layout import Layout
from solver.play.moves import Move
from solver.play.seeds import Seeds


@dataclass(frozen=True, kw_only=True)
class Record(Stakes, Cuts):
    """The log of one deal: its stakes, the cards dealt or their seeds or both, and every move."""

    point_value_step: Decimal | None = None  # Raise rummy: added to the value after each round.
    point_value_max: Decimal | None = None
    players: tuple[str, ...]
    shuffle: Seeds | None = None
    hands: Mapping[str, Cards] | None = None
    stock: Cards | None = None  # Top first, as much of it as is known.
    stock_size: int | None = None
    toss: Mapping[str, Card] | None = None
    first_player: str | None = None
    moves: tuple[Move, ...]

    def check_raise(self) -> None:
        """Refuse a step or a maximum for the point value that does not fit `point_value`."""
        most = self.point_value_max
        if self.point_value is None:
            if self.point_value_step is not None or most is not None:
                detail = "A point's value can climb only from a point_value, so send that too."
                raise Refusal("required", detail, "point_value")
        elif most is not None and most < self.point_value:
            detail = f"point_value_max ({most:f}) is below point_value ({self.point_value:f})."
            raise Refusal("contradictory_fields", detail, "point_value_max")

    def raised_value(self, rounds: int) -> Decimal | None:
        """Return what a point is worth after so many rounds, or None if it does not climb."""
        if self.point_value is None or self.point_value_step is None:
            return None
        value = EXACT.fma(rounds, self.point_value_step, self.point_value)
        return value if self.point_value_max is None else min(value, self.point_value_max)


class Violation(NamedTuple):
    """The first illegal move of a record, by its index."""

    move: int
    fact: Fact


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
    drew_from: str | None
    table_melds: Groups | None = None  # Only when they have changed.
    second_joker_open: bool = False


class Shown(NamedTuple):
    """A show or a knock in a record: who made it, at which move, and the verdict on it."""

    player: str
    move: int
    hand: Verdict


class Phase(StrEnum):
    """What a deal is waiting for."""

    UPCARD = "upcard"  # In gin: the first upcard is on offer.
    DRAW = "draw"
    DISCARD = "discard"
    SUBMIT = "submit"  # The deal is won, and a loser may still put down groups.
    OVER = "over"


class LegalMove(NamedTuple):
    """A move that may be made next, with its price if that is fixed."""

    move: Move
    costs: int | None


class TableNow(NamedTuple):
    """The deal after its last legal move."""

    to_play: str | None
    phase: Phase
    hands: Mapping[str, Cards]
    open_card: Card | None
    stock_size: int
    legal_moves: list[LegalMove]


@dataclass(frozen=True, slots=True)
class Replay:
    """What replaying a record found: its turns, its first illegal move, and its settlement."""

    table: Table
    layout: Layout  # The seeds' own, if the record has any.
    seed_faults: tuple[Fact, ...]  # In the layout. The first of them is the violation.
    violation: Violation | None
    settlement: Settlement | None
    is_over: bool  # After its last legal move.
    is_final: bool  # Over, and no loser may still submit.
    is_void: bool
    warnings: tuple[Fact, ...]
    turns: tuple[Turn, ...]
    shows: tuple[Shown, ...]
    # These two are worked out only for whoever asks.
    seats: Callable[[], list[Seat]]
    table_now: Callable[[], TableNow]

    @property
    def last_to_show(self) -> str | None:
        """The player whose show or knock was the last turn taken, if it was one."""
        last = self.shows[-1] if self.shows else None
        return last.player if last and last.move == self.turns[-1].move else None
