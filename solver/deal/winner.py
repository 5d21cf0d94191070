"""Who won a deal, from how it ended for each player."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from solver.core.facts import Fact
from solver.core.refusal import Illegal
from solver.deal.ledger import Charge, PlayerResult
from solver.deal.seats import Seat


class InAnyGame(Charge):
    """The charges that every game has."""

    LAST_PLAYER_IN = "last_player_in"
    MIN_LOSS = "min_loss"
    VOID = "void"


@dataclass(frozen=True)
class TwoWinners(Fact):
    """Two players finished a deal that ends when the first does."""

    code = "two_winners"
    first: str
    second: str

    @property
    def players(self) -> Collection[str]:
        return self.first, self.second


@dataclass(frozen=True)
class NobodyWon(Fact):
    """A deal was ended with no winner."""

    code = "no_winner"
    still_in: int
    wrong_shows: tuple[PlayerResult, ...]

    @property
    def players(self) -> Collection[str]:
        return [result.id for result in self.wrong_shows]


class NoWinner(Illegal):
    """Nobody has won. `wrong_shows` holds any shows that were meant to."""

    wrong_shows: tuple[PlayerResult, ...] = ()


def winner_among(
    seats: Sequence[Seat], finished: Sequence[Seat], wrong_shows: tuple[PlayerResult, ...] = ()
) -> Seat:
    """Return the one who `finished` the deal, or else the last player in."""
    if len(finished) > 1:
        first, second, *_ = finished
        raise Illegal(TwoWinners(first.id, second.id), "players", seats.index(second))
    still_in = finished or [seat for seat in seats if seat.is_in]
    if len(still_in) == 1:
        return still_in[0]
    illegal = NoWinner(NobodyWon(len(still_in), wrong_shows), "players")
    illegal.wrong_shows = wrong_shows
    raise illegal
