"""The moves that more than one game has. A game's own are declared beside its play."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.core.cards import Card, Cards, Groups
from solver.core.input_fields import PlayerId, Remarks, optional, required
from solver.hand.scoring import LayOff


@dataclass(frozen=True, kw_only=True)
class Move(Remarks):
    name: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class PlayersMove(Move):
    player: PlayerId


@dataclass(frozen=True, kw_only=True)
class Draw(PlayersMove):
    name = "draw"
    pile: Literal["stock", "waste"] = required("The pile that is drawn from.", called="from")
    card: Card | None = optional("The card that the platform logged.")


@dataclass(frozen=True, kw_only=True)
class Discard(PlayersMove):
    name = "discard"
    card: Card


@dataclass(frozen=True, kw_only=True)
class Submit(PlayersMove):
    name = "submit"
    groups: Groups
    lay_offs: tuple[LayOff, ...] | None = optional(
        "In gin: each `meld` is one of the knocker's groups."
    )


@dataclass(frozen=True, kw_only=True)
class Drop(PlayersMove):
    name = "drop"


@dataclass(frozen=True, kw_only=True)
class Miss(PlayersMove):
    name = "miss"
    discard: Card | None = optional("The automatic discard, if the player had drawn.")


@dataclass(frozen=True, kw_only=True)
class Leave(PlayersMove):
    name = "leave"


@dataclass(frozen=True, kw_only=True)
class CallOff(Move):
    name = "void"


@dataclass(frozen=True, kw_only=True)
class Reshuffle(Move):
    name = "reshuffle"
    stock: Cards | None = optional("The new stock, top first, as much of it as is known.")
    whole: bool = optional(
        "True says that `stock` is all of it, so a card missing is illegal.", False
    )


# What a log can hold after a deal's end, though the platform took the deal to be over.
NOT_PLAYING_ON = (Submit, Leave, Miss)
