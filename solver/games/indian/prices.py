"""What an Indian deal costs a player, and by which rule."""

from solver.deal.ledger import Charge, PlayerResult
from solver.deal.seats import Loser, Outcome, Seat
from solver.deal.winner import InAnyGame
from solver.hand.verdict import Verdict
from solver.rules import Rules


class IndianCharge(Charge):
    VALID_SHOW = "valid_show", "{who} wins with a valid show.", True
    WRONG_SHOW = "wrong_show", "{who} pays {points} for a wrong show.", True
    HAND_SCORE = "hand_score", "{who} pays {points} for the hand."
    DEAL_SHOW = "deal_show", "{who} never had a turn, and so pays half: {points}."
    UNSUBMITTED = "unsubmitted_hand", "{who} submitted no groups, and pays the full {points}."
    DEAL_ENDED = "deal_ended", "{who} pays nothing, as a wrong show ended the deal."
    FIRST_DROP = (
        "first_drop",
        "{who} dropped before drawing or ending a turn: a first drop, {points}.",
    )
    MIDDLE_DROP = (
        "middle_drop",
        "{who} dropped after drawing or ending a turn: a middle drop, {points}.",
    )
    MISSED_TURNS = "missed_turns", "{who} missed too many turns in a row: a middle drop, {points}."
    LEFT_AS_FIRST_DROP = "left_as_first_drop", "{who} left before playing: a first drop, {points}."
    LEFT_AS_MIDDLE_DROP = "left_as_middle_drop", "{who} left during play: a middle drop, {points}."
    OUT_WITHOUT_DROPS = (
        "out_without_drops",
        "{who} quit a deal that has no drops, and pays the full {points}.",
    )
    # Of transfers, and not of a player's own points.
    VALUE_CARDS = "value_cards"
    LOSS_CAP = (
        "max_total_loss",
        "The loss of player {payee} is capped, so {points} come back from player {payer}.",
    )
    # Each of these has the name of the setting that prices it.
    LEFT = "leave_penalty", "{who} left the table, which costs {points}."
    LEFT_AT_ONCE = "leave_first_turn_penalty", "{who} left before playing, which costs {points}."
    MISSED = "missed_turns_penalty", "{who} missed too many turns in a row, which costs {points}."
    MISSED_FROM_START = (
        "missed_from_start_penalty",
        "{who} missed every turn and never drew, which costs {points}.",
    )


def show_result(player: str, show: Verdict) -> PlayerResult:
    basis = IndianCharge.VALID_SHOW if show.valid else IndianCharge.WRONG_SHOW
    told = f"{{who}} wins with a special show of {show.special_show}." if show.special_show else ""
    return PlayerResult(player, show.penalty, basis, show, told=told)


def losing_result(player: str, hand: Verdict, loser: Loser) -> PlayerResult:
    """What a player who is still in pays for the cards."""
    rules = hand.table.rules
    if not loser.submitted and rules.unsubmitted_hand == "full_count":
        return PlayerResult(player, rules.max_score or 0, IndianCharge.UNSUBMITTED, hand)
    if rules.deal_show and not loser.had_turn:
        points, told = hand.score // 2, ""
        if (cap := rules.deal_show_cap) is not None:
            points = min(hand.score, cap)
            told = f"{{who}} never had a turn, and so pays the hand up to {cap}: {{points}}."
        if points < rules.min_loss:
            points = rules.min_loss
            told = "{who} never had a turn, but pays {points}, the least that a loser pays."
        return PlayerResult(player, points, IndianCharge.DEAL_SHOW, hand, told=told)
    if hand.score < rules.min_loss:
        return PlayerResult(player, rules.min_loss, InAnyGame.MIN_LOSS, hand)
    return PlayerResult(player, hand.score, IndianCharge.HAND_SCORE, hand)


def quitting_result(seat: Seat, rules: Rules, *, drops: bool) -> PlayerResult:
    """For a player who dropped, left, or missed too many turns."""
    penalties: list[IndianCharge] = []
    match seat.outcome, seat.first_turn:
        case Outcome.FIRST_DROP, _:
            as_drop = rules.first_drop, IndianCharge.FIRST_DROP
        case Outcome.LEFT_TABLE, True:
            # Where no first drop is open to the player, this is leaving like any other.
            penalties = [IndianCharge.LEFT_AT_ONCE, *([] if drops else [IndianCharge.LEFT])]
            as_drop = rules.first_drop, IndianCharge.LEFT_AS_FIRST_DROP
        case Outcome.LEFT_TABLE, False:
            penalties = [IndianCharge.LEFT]
            as_drop = rules.middle_drop, IndianCharge.LEFT_AS_MIDDLE_DROP
        case Outcome.MISSED_TURNS, never_drew:
            penalties = [IndianCharge.MISSED_FROM_START] * never_drew + [IndianCharge.MISSED]
            as_drop = rules.middle_drop, IndianCharge.MISSED_TURNS
        case _:
            as_drop = rules.middle_drop, IndianCharge.MIDDLE_DROP
    for penalty in penalties:
        if (points := getattr(rules, penalty)) is not None:
            return PlayerResult(seat.id, points, penalty)
    if drops:
        return PlayerResult(seat.id, *as_drop)
    assert rules.max_score is not None  # Rules refuses a game with neither drops nor a cap.
    return PlayerResult(seat.id, rules.max_score, IndianCharge.OUT_WITHOUT_DROPS)
