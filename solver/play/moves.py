"""The moves that more than one game has. A game's own are declared beside its play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.core.inputs import Remarks
from solver.hand.scoring import LayOff


@dataclass(frozen=True, kw_only=True)
class Move(Remarks):
    """One entry in the record of a deal. `name` is what a request calls its kind.

    A request's moves are built without `__init__`, so every default must be a plain value.
    """

    name: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class PlayersMove(Move):
    """A move that a player makes, as opposed to one by the platform."""

    player: str


@dataclass(frozen=True, kw_only=True)
class Draw(PlayersMove):
    """Taking the top card of the stock or the waste. `card` is that card, if it was logged."""

    name = "draw"
    pile: Literal["stock", "waste"]
    card: Card | None = None


@dataclass(frozen=True, kw_only=True)
class Discard(PlayersMove):
    """Putting a card on the waste, which ends the turn."""

    name = "discard"
    card: Card


@dataclass(frozen=True, kw_only=True)
class Submit(PlayersMove):
    """A loser's groups, and in gin any lay-offs, handed in after a show or a knock."""

    name = "submit"
    groups: Groups
    lay_offs: tuple[LayOff, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Drop(PlayersMove):
    """Giving up the deal for a fixed charge."""

    name = "drop"


@dataclass(frozen=True, kw_only=True)
class Miss(PlayersMove):
    """A turn that timed out. `discard` is the card thrown for a player who had drawn."""

    name = "miss"
    discard: Card | None = None


@dataclass(frozen=True, kw_only=True)
class Leave(PlayersMove):
    """Leaving the table, in or out of turn."""

    name = "leave"


@dataclass(frozen=True, kw_only=True)
class CallOff(Move):
    """The platform ending the deal with no winner and no charges."""

    name = "void"


@dataclass(frozen=True, kw_only=True)
class Reshuffle(Move):
    """A new stock made from the waste. `stock` lists its top cards, or all of it if `whole`."""

    name = "reshuffle"
    stock: Cards | None = None
    whole: bool = False


class Prompt(NamedTuple):
    """A move that a player may make, less any cards that are hidden or are to be put down."""

    move: type[PlayersMove]
    player: str
    pile: Literal["stock", "waste"] | None = None
    meld: int | None = None
    throwing: Sequence[Card] | None = None  # It stands for one move with each of these discards.
    costs: int | None = None


# What a log can hold after a deal's end, though the platform took the deal to be over.
NOT_PLAYING_ON = (Submit, Leave, Miss)
