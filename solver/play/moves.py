"""The moves that more than one game has. A game's own are declared beside its play."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.core.cards import Card, Cards, Groups
from solver.core.inputs import Remarks
from solver.hand.scoring import LayOff


@dataclass(frozen=True, kw_only=True)
class Move(Remarks):
    name: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class PlayersMove(Move):
    player: str


@dataclass(frozen=True, kw_only=True)
class Draw(PlayersMove):
    name = "draw"
    pile: Literal["stock", "waste"]
    card: Card | None = None


@dataclass(frozen=True, kw_only=True)
class Discard(PlayersMove):
    name = "discard"
    card: Card


@dataclass(frozen=True, kw_only=True)
class Submit(PlayersMove):
    name = "submit"
    groups: Groups
    lay_offs: tuple[LayOff, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Drop(PlayersMove):
    name = "drop"


@dataclass(frozen=True, kw_only=True)
class Miss(PlayersMove):
    name = "miss"
    discard: Card | None = None


@dataclass(frozen=True, kw_only=True)
class Leave(PlayersMove):
    name = "leave"


@dataclass(frozen=True, kw_only=True)
class CallOff(Move):
    name = "void"


@dataclass(frozen=True, kw_only=True)
class Reshuffle(Move):
    name = "reshuffle"
    stock: Cards | None = None
    whole: bool = False


# What a log can hold after a deal's end, though the platform took the deal to be over.
NOT_PLAYING_ON = (Submit, Leave, Miss)
