"""What can happen in a match, and the state that it leads to."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, Literal, NamedTuple

from solver.deal import Charge, Seat, Settlement
from solver.inputs import LEFT_OUT, LeftOut
from solver.messages import Message, Plural, Points
from solver.money import Currency, Rake
from solver.play.record import Record, Replay
from solver.rules import Rules
from solver.table import Cuts


@dataclass(frozen=True, kw_only=True)
class Event:
    """One entry in the history of a match. `name` is what a request calls its kind."""

    name: ClassVar[str]

    # The caller's own, which change no verdict.
    id: str | int | None = None
    at: str | int | Decimal | None = None
    meta: dict[str, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Ruled:
    """What the platform decided in one deal. An audit tests it, and nothing else reads it."""

    winner: str | None = None
    points: Mapping[str, int] | None = None
    totals: Mapping[str, int] | None = None  # Running scores or chips, after the deal.


@dataclass(frozen=True, kw_only=True)
class DealEvent(Cuts, Event):
    """One deal of a match: scored as `winner` and `points`, `players` to judge, or a `replay`."""

    name = "deal"
    winner: str | None = None
    points: Mapping[str, int] | None = None
    players: tuple[Seat, ...] | None = None
    replay: Record | None = None
    void: bool = False
    ruled: Ruled | None = None

    @property
    def dealt_in(self) -> list[str]:
        """The players whom it names."""
        if self.replay:
            return list(self.replay.players)
        named = [self.winner, *(self.points or ()), *(seat.id for seat in self.players or ())]
        return list(dict.fromkeys(filter(None, named)))


@dataclass(frozen=True, kw_only=True)
class RejoinEvent(Event):
    """An eliminated player paying another entry fee to come back into a Pool game."""

    name = "rejoin"
    player: str


@dataclass(frozen=True, kw_only=True)
class LeaveEvent(Event):
    """A player leaving the match for good, unless `state` says that the platform put them out."""

    name = "leave"
    player: str
    state: Literal["left", "eliminated", "unknown"] | None = None


@dataclass(frozen=True, kw_only=True)
class SplitEvent(Event):
    """The players still in agreeing to share the prize, which ends the match."""

    name = "split"


@dataclass(frozen=True, kw_only=True)
class VoidEvent(Event):
    """The platform calling the match off."""

    name = "void"


EVENTS = (DealEvent, RejoinEvent, LeaveEvent, SplitEvent, VoidEvent)


@dataclass(frozen=True, kw_only=True)
class Match(Rake):
    """A match to be settled: its players, its entry fee and rake, and its events in order."""

    entry_fee: Decimal | None = None
    players: tuple[str, ...]
    events: tuple[Event, ...]


class Status(StrEnum):
    """Whether a match is still being played, and if not, how it ended."""

    IN_PROGRESS = "in_progress"
    TIE_BREAKER = "tie_breaker"
    FINISHED = "finished"
    VOID = "void"


class State(StrEnum):
    """Whether a player is still in a match, and if not, why."""

    IN_PLAY = "in_play"
    ELIMINATED = "eliminated"
    LEFT = "left"


class ScoredDeal(NamedTuple):
    """A deal's winner and points, ready to go on the scoreboard."""

    winner: str | None
    points: Mapping[str, int]  # For each player still in the match.
    void: bool
    settlement: Settlement | None  # Where the referee judged it.
    replay: Replay | None = None  # Where it came as a record.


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
    eliminated: tuple[str, ...] = ()  # By this deal.
    settlement: Settlement | None = None  # Where the referee judged the deal.
    replay: Replay | None = None  # Where it came as a record.


class NextDeal(NamedTuple):
    """Who is dealt in next, and under which rules."""

    players: tuple[str, ...]
    rules: Rules
    differences: Mapping[str, object]  # From the match's own settings.


class OtherEvent(NamedTuple):
    """An event that is no deal."""

    event: int
    type: str
    player: str | None
    total: int | None  # That player's, after it.


class Position(NamedTuple):
    """The figures that decide a player's fate in a match. The others are None."""

    points: int | None = None
    chips: int | None = None
    drops_left: int | None = None
    hands_won: int | None = None
    final: int | None = None

    def __str__(self) -> str:
        """Such as "160 chips", as the figure of a message."""
        if self.points is None:
            return str(Plural("{n} chip", "{n} chips", self.chips or 0))
        score: object = Points(self.points)
        if (drops := self.drops_left) is not None:
            score = Plural(
                "{score} with {n} drop left", "{score} with {n} drops left", drops, score=score
            )
        if (won := self.hands_won) is not None:
            score = Plural(
                "{score} from {n} hand won", "{score} from {n} hands won", won, score=score
            )
        if self.final is not None:
            score = Message("{score}, or {final} with the bonuses", score=score, final=self.final)
        return str(score)


class Standing(NamedTuple):
    """How a player stands in a match. A figure that its format does not keep is None."""

    id: str
    state: State
    position: Position
    score: int | None = None
    drops_left: int | None = None
    rejoin_score: int | LeftOut | None = LEFT_OUT  # None: in Pool, and may not rejoin.
    chips: int | None = None
    points: int | None = None
    hands_won: int | None = None
    final: int | None = None


@dataclass(frozen=True, slots=True)
class MatchState:
    """A match after its events: the scoreboard, the standings, and the money in minor units."""

    status: Status
    currency: Currency
    prize: int
    rake: int
    payouts: Mapping[str, int] | None
    split: Mapping[str, int] | Message  # The payouts on offer, or why there are none.
    deals: int | None  # In a format with a fixed number of them.
    winner: str | None  # In a format that names one.
    scoreboard: tuple[ScoreboardRow, ...]
    standings: tuple[Standing, ...]
    other_events: tuple[OtherEvent, ...]
    next_deal: NextDeal | None  # None once the match is over.
    working: tuple[Message, ...]  # How the prize, the shares and the scores come about.
    warnings: tuple[Message, ...] = ()
