"""Who won a deal, from how it ended for each player."""

from collections.abc import Sequence

from solver.core.refusal import Refusal, quoted
from solver.core.words import listed
from solver.deal.ledger import Charge, PlayerResult
from solver.deal.seats import Seat


class InAnyGame(Charge):
    LAST_PLAYER_IN = "last_player_in", "{who} wins as the last player in."
    MIN_LOSS = "min_loss", "{who} pays {points}, the least that a loser pays."
    VOID = "void", "{who} pays nothing, as the deal was called off."


class NoWinner(Refusal):
    """Nobody has won. `wrong_shows` holds any shows that were meant to."""

    wrong_shows: tuple[PlayerResult, ...] = ()


def winner_among(
    seats: Sequence[Seat], finished: Sequence[Seat], wrong_shows: Sequence[PlayerResult] = ()
) -> Seat:
    """The one who `finished` the deal, or else the last player in."""
    if len(finished) > 1:
        both = listed(quoted(seat.id) for seat in finished[:2])
        detail = f"{both} both win, but a deal ends at the first. The other was in_play."
        raise Refusal("two_winners", detail, "players", seats.index(finished[1]))
    still_in = finished or [seat for seat in seats if seat.is_in]
    if len(still_in) == 1:
        return still_in[0]

    detail = f"Nobody has won, and {len(still_in) or 'no'} players are still in."
    if not still_in:
        detail += " If the deal was called off, send `void` as true."
    for result in wrong_shows:
        assert result.hand is not None
        detail += f" The show by {quoted(result.id)} is wrong. {result.hand.reasons[0].detail}"
    refusal = NoWinner("no_winner", detail, "players")
    refusal.wrong_shows = tuple(wrong_shows)
    raise refusal
