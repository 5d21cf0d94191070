"""The record of a deal, the moves that all games share, and what replaying it finds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, Literal, NamedTuple

from solver.cards import Card, Cards, Groups
from solver.deal import Outcome, Seat, Settlement
from solver.errors import Refusal
from solver.hand import LayOff, Verdict
from solver.messages import Message
from solver.money import EXACT, Stakes
from solver.shuffle import Layout, Seeds
from solver.table import Cuts, Table


# Moves are not frozen, as that makes each three times as slow to build.
@dataclass(kw_only=True)
class Move:
    """One entry in the record of a deal. `name` is what a request calls its kind."""

    name: ClassVar[str]
    puts_cards_down: ClassVar[bool] = False  # As in a show, a meld or a knock.

    # The caller's own, which change no verdict.
    id: str | int | None = None
    at: str | int | Decimal | None = None
    meta: dict[str, Any] | None = None


@dataclass(kw_only=True)
class PlayersMove(Move):
    """A move that a player makes, as opposed to one by the platform."""

    player: str


@dataclass(kw_only=True)
class Draw(PlayersMove):
    """Taking the top card of the stock or the waste. `card` is that card, if it was logged."""

    name = "draw"
    pile: Literal["stock", "waste"]
    card: Card | None = None


@dataclass(kw_only=True)
class Discard(PlayersMove):
    """Putting a card on the waste, which ends the turn."""

    name = "discard"
    card: Card


@dataclass(kw_only=True)
class Submit(PlayersMove):
    """A loser's groups, and in gin any lay-offs, handed in after a show or a knock."""

    name = "submit"
    puts_cards_down = True
    groups: Groups
    lay_offs: tuple[LayOff, ...] | None = None


@dataclass(kw_only=True)
class Drop(PlayersMove):
    """Giving up the deal for a fixed charge."""

    name = "drop"


@dataclass(kw_only=True)
class Miss(PlayersMove):
    """A turn that timed out. `discard` is the card thrown for a player who had drawn."""

    name = "miss"
    discard: Card | None = None


@dataclass(kw_only=True)
class Leave(PlayersMove):
    """Leaving the table, in or out of turn."""

    name = "leave"


@dataclass(kw_only=True)
class CallOff(Move):
    """The platform ending the deal with no winner and no charges."""

    name = "void"


@dataclass(kw_only=True)
class Reshuffle(Move):
    """A new stock made from the waste. `stock` lists its top cards, or all of it if `whole`."""

    name = "reshuffle"
    stock: Cards | None = None
    whole: bool = False


class Option(NamedTuple):
    """A move that a player may make, less any cards that are hidden or are to be put down."""

    move: type[PlayersMove]
    player: str
    pile: Literal["stock", "waste"] | None = None
    meld: int | None = None
    discards: Sequence[Card] | None = None  # It stands for one move with each of these.
    costs: int | None = None


# What a log can hold after a deal's end, though the platform took the deal to be over.
NOT_PLAYING_ON = (Submit, Leave, Miss)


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
    message: Message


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
    seed_faults: tuple[Message, ...]  # In the layout. The first of them is the violation.
    violation: Violation | None
    settlement: Settlement | None
    is_over: bool  # After its last legal move.
    is_final: bool  # Over, and no loser may still submit.
    is_void: bool
    warnings: tuple[Message, ...]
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
