"""What can happen in a game of Pool or Deals, and the state that it leads to."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from solver.melds import Reason
from solver.settlement.deal import Charge, Seat
from solver.settlement.money import Currency
from solver.table import Table


@dataclass(frozen=True, slots=True)
class ScoredDeal:
    """A deal that the platform has scored."""

    winner: str
    points: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class PlayedDeal:
    """A deal for the referee to judge."""

    seats: tuple[Seat, ...]
    table: Table


@dataclass(frozen=True, slots=True)
class Rejoin:
    player: str


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class Split:
    pass


Event = ScoredDeal | PlayedDeal | Rejoin | Leave | Split


class Status(StrEnum):
    IN_PROGRESS = "in_progress"
    TIE_BREAKER = "tie_breaker"
    FINISHED = "finished"


class State(StrEnum):
    IN_PLAY = "in_play"
    ELIMINATED = "eliminated"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Row:
    """One deal on the scoreboard."""

    event: int
    winner: str
    points: Mapping[str, int]
    totals: Mapping[str, int]  # After the deal, for those who played it.
    basis: Mapping[str, Charge] | None  # Known only where the referee judged the deal.


@dataclass(frozen=True, slots=True)
class Standing:
    id: str
    state: State
    total: int  # The score in Pool, the chips in Deals.
    drops_left: int | None = None
    rejoin_score: int | None = None


@dataclass(frozen=True, slots=True)
class GameState:
    status: Status
    currency: Currency
    prize: int
    rake: int
    payouts: Mapping[str, int] | None
    split: Mapping[str, int] | Reason  # The payouts on offer, or why there are none.
    scoreboard: tuple[Row, ...]
    standings: tuple[Standing, ...]
    deals: int | None  # In Deals, how many are played before any tie-breaker.
