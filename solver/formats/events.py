"""What can happen in a match, and the state that it leads to."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from solver.core.input_fields import PlayerId, Points, Remarks, optional
from solver.core.money import Currency, Rake, Stake
from solver.core.refusal import Reason
from solver.deal.ledger import Charge, Settlement
from solver.deal.seats import Seat
from solver.hand.table import Cuts


@dataclass(frozen=True, kw_only=True)
class Event(Remarks):
    name: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class Ruled:
    """What the platform decided in one deal. An audit tests it, and nothing else reads it."""

    winner: PlayerId | None = None
    points: Mapping[PlayerId, Points] | None = None


@dataclass(frozen=True, kw_only=True)
class DealEvent(Cuts, Event):
    name = "deal"
    winner: PlayerId | None = optional("With `points`, for a scored deal, unless nobody won it.")
    points: Mapping[PlayerId, Points] | None = None
    players: tuple[Seat, ...] | None = optional("With the cuts, for the referee to judge.")
    void: bool = optional("True calls this deal off. It scores nothing, and is dealt again.", False)
    ruled: Ruled | None = None


@dataclass(frozen=True, kw_only=True)
class RejoinEvent(Event):
    name = "rejoin"
    player: PlayerId


@dataclass(frozen=True, kw_only=True)
class LeaveEvent(Event):
    name = "leave"
    player: PlayerId


@dataclass(frozen=True, kw_only=True)
class SplitEvent(Event):
    name = "split"


@dataclass(frozen=True, kw_only=True)
class VoidEvent(Event):
    name = "void"


EVENTS = (DealEvent, RejoinEvent, LeaveEvent, SplitEvent, VoidEvent)


@dataclass(frozen=True, kw_only=True)
class Match(Rake):
    entry_fee: Stake | None = optional("Required, except in gin.")
    players: tuple[PlayerId, ...]
    events: tuple[Event, ...]


class Status(StrEnum):
    IN_PROGRESS = "in_progress"
    TIE_BREAKER = "tie_breaker"
    FINISHED = "finished"
    VOID = "void"


class State(StrEnum):
    IN_PLAY = "in_play"
    ELIMINATED = "eliminated"
    LEFT = "left"


class ScoredDeal(NamedTuple):
    winner: str | None
    points: Mapping[str, int]  # For each player still in the match.
    void: bool
    settlement: Settlement | None  # Where the referee judged it.


class ScoreboardRow(NamedTuple):
    """One deal on the scoreboard."""

    event: int
    winner: str | None
    points: Mapping[str, int]
    totals: Mapping[str, int]  # After the deal, for those who played it.
    basis: Mapping[str, Charge] | None  # Known only where the referee judged the deal.
    doubled: bool = False
    tie_breaker: bool = False
    void: bool = False


class OtherEvent(NamedTuple):
    """An event that is no deal."""

    event: int
    type: str
    player: str | None
    total: int | None  # That player's, after it.


class Standing(NamedTuple):
    id: str
    state: State
    figures: Mapping[str, int | None]  # The format's own, such as a score or chips.
    told: str  # What the player stands on, such as "160 chips".


@dataclass(frozen=True, slots=True)
class MatchState:
    status: Status
    currency: Currency
    prize: int
    rake: int
    payouts: Mapping[str, int] | None
    split: Mapping[str, int] | Reason  # The payouts on offer, or why there are none.
    figures: Mapping[str, object]  # The format's own.
    scoreboard: tuple[ScoreboardRow, ...]
    standings: tuple[Standing, ...]
    other_events: tuple[OtherEvent, ...]
    warnings: tuple[Reason, ...] = ()
