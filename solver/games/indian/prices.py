"""What an Indian deal costs a player, and by which rule."""

from solver.core.facts import Fact
from solver.core.refusal import Refusal
from solver.deal.ledger import PlayerResult
from solver.deal.seats import Loser, Outcome, Seat
from solver.deal.winner import InAnyGame
from solver.games.indian.facts import (
    DealShowAtMinimum,
    DealShowCapped,
    IndianCharge,
    WonBySpecialShow,
)
from solver.hand.verdict import Verdict
from solver.rules import Rules


def show_result(player: str, show: Verdict) -> PlayerResult:
    """Return the result of a show: no points if it is valid, and `wrong_show` if not."""
    basis = IndianCharge.VALID_SHOW if show.valid else IndianCharge.WRONG_SHOW
    working = WonBySpecialShow(player, show.special_show) if show.special_show else None
    return PlayerResult(player, show.penalty, basis, show, working=working)


def losing_result(
    player: str, score: int, loser: Loser, rules: Rules, hand: Verdict | None = None
) -> PlayerResult:
    """Return what a player who is still in pays for a hand with this score when another wins."""
    if loser.submitted is False and rules.unsubmitted_hand == "full_count":
        return PlayerResult(player, rules.max_score or 0, IndianCharge.UNSUBMITTED, hand)
    if rules.deal_show and loser.had_turn is False:
        working: Fact | None = None
        points = score // 2
        if (cap := rules.deal_show_cap) is not None:
            points = min(score, cap)
            working = DealShowCapped(player, points, cap)
        if points < rules.min_loss:
            points, working = rules.min_loss, DealShowAtMinimum(player, rules.min_loss)
        return PlayerResult(player, points, IndianCharge.DEAL_SHOW, hand, working=working)
    if score < rules.min_loss:
        return PlayerResult(player, rules.min_loss, InAnyGame.MIN_LOSS, hand)
    return PlayerResult(player, score, IndianCharge.HAND_SCORE, hand)


def quitting_result(seat: Seat, rules: Rules, *, drops: bool) -> PlayerResult:
    """Return the charge for a player who dropped, left, or missed too many turns."""
    # The first penalty that the rules set applies. With none, it costs what a drop would.
    for_leaving = rules.leave_penalty, IndianCharge.LEFT
    penalties: list[tuple[int | None, IndianCharge]] = []
    match seat.outcome, seat.first_turn:
        case Outcome.DROP, None:
            detail = "Say which kind of drop it was: send first_turn, or first_drop or middle_drop."
            raise Refusal("required", detail, "first_turn")
        case (Outcome.FIRST_DROP, _) | (Outcome.DROP, True):
            as_drop = rules.first_drop, IndianCharge.FIRST_DROP
        case Outcome.LEFT_TABLE, True:
            penalties = [(rules.leave_first_turn_penalty, IndianCharge.LEFT_AT_ONCE)]
            if not drops:  # No first drop is open to the player, so this is leaving like any other.
                penalties.append(for_leaving)
            as_drop = rules.first_drop, IndianCharge.LEFT_AS_FIRST_DROP
        case Outcome.LEFT_TABLE, _:
            penalties = [for_leaving]
            as_drop = rules.middle_drop, IndianCharge.LEFT_AS_MIDDLE_DROP
        case Outcome.MISSED_TURNS, never_drew:
            if never_drew:
                penalties = [(rules.missed_from_start_penalty, IndianCharge.MISSED_FROM_START)]
            penalties.append((rules.missed_turns_penalty, IndianCharge.MISSED))
            as_drop = rules.middle_drop, IndianCharge.MISSED_TURNS
        case _:
            as_drop = rules.middle_drop, IndianCharge.MIDDLE_DROP
    for points, basis in penalties:
        if points is not None:
            return PlayerResult(seat.id, points, basis)
    if drops:
        return PlayerResult(seat.id, *as_drop)
    assert rules.max_score is not None  # Rules refuses a game with neither drops nor a cap.
    return PlayerResult(seat.id, rules.max_score, IndianCharge.OUT_WITHOUT_DROPS)
