"""Auditing the record of a deal: where it ended or left the rules, and what the log adds."""

from collections.abc import Mapping, Sequence

from solver.audit.deals import case_cut_short, case_ended, charges
from solver.audit.dispute import Ruling
from solver.audit.facts import Doubt, EndedBefore, IllegalMove, Offence, PlainAuditFact, WrongShowAt
from solver.audit.findings import Breach, Case, JudgedHand
from solver.audit.prices import PointValues
from solver.audit.remedies import CutShort
from solver.core.facts import Fact
from solver.games import game_of
from solver.hand.accounts import WrongShow
from solver.play.moves import NOT_PLAYING_ON, PlayersMove
from solver.play.record import Record, Replay, Violation
from solver.rules import Rules


def record_case(record: Record, ruling: Ruling, rules: Rules) -> tuple[Replay, Case]:
    """Replay a record, and find the end that the ruling is held against."""
    replay = game_of(rules).replay(record, rules)
    if replay.is_over:
        case = _record_that_ended(record, replay, ruling, rules)
    else:
        case = _record_cut_short(record, replay, rules)
    return replay, case._replace(
        breach=replay.violation and Breach(*replay.violation), warnings=replay.warnings
    )


def _record_that_ended(record: Record, replay: Replay, ruling: Ruling, rules: Rules) -> Case:
    """Return the case at the point where the rules end the deal, whatever the log says next."""
    game, illegal = game_of(rules), replay.violation
    deal = replay.settlement or game.settle_at_end(record, rules)
    was_denied = deal.winner is not None and _denies_the_win(ruling, deal.winner, rules)
    went_on = illegal is not None and not all(
        isinstance(move, NOT_PLAYING_ON) for move in record.moves[illegal.move :]
    )
    is_unended = was_denied or went_on  # For the platform, which so asked nobody to submit.
    if is_unended and rules.unsubmitted_hand != "best":
        deal = game.settle_at_end(record, rules.changed({"unsubmitted_hand": "best"}))
    still_in = [seat.id for seat in replay.seats() if seat.is_in or seat.id == deal.winner]
    values = _point_values(record, replay, rules, still_in if is_unended else ())
    case = case_ended(deal, values, still_in if went_on else ())
    if was_denied:
        case = case._replace(doubts={})  # There are no groups to ask for.
    elif not (went_on or replay.is_final or rules.unsubmitted_hand == "best"):
        waiting = [seat.id for seat in replay.seats() if not seat.submitted]
        case = case._replace(doubts={(name, None): Doubt.NO_SUBMISSION for name in waiting})
    if illegal:
        case = case._replace(account=(EndedBefore(illegal.move), *case.account))
    return case


def _denies_the_win(ruling: Ruling, winner: str, rules: Rules) -> bool:
    charges = ruling.points if isinstance(ruling.points, Mapping) else {}
    figures = () if rules.has_value_cards else (ruling.net or {}, ruling.amounts or {})
    has_lost = charges.get(winner, 0) > 0 or any(each.get(winner, 0) < 0 for each in figures)
    return has_lost if ruling.winner is None else ruling.winner != winner


def _record_cut_short(record: Record, replay: Replay, rules: Rules) -> Case:
    account: list[Fact] = [PlainAuditFact.RECORD_UNFINISHED]
    if illegal := replay.violation:
        account = [IllegalMove(illegal.move), _offence(illegal, record)]
    for show in replay.shows:  # All are wrong, or the deal would be over.
        account += WrongShowAt(show.player, show.move), WrongShow(show.player, show.hand)
    seats, last = replay.seats(), replay.shows[-1] if replay.shows else None
    stood = CutShort(
        record.players,
        game_of(rules).already_out(seats, rules),
        _point_values(record, replay, rules, [seat.id for seat in seats if seat.is_in and illegal]),
        went_astray=illegal is not None,
        last_to_show=last.player if last and last.move == replay.turns[-1].move else None,
    )
    account += charges(stood.already_out, rules)
    return case_cut_short(
        stood, account, [JudgedHand(show.player, True, show.hand) for show in replay.shows]
    )


def _offence(illegal: Violation, record: Record) -> Offence:
    """Return the illegal move's fault, with the players whose cards it may reveal.

    That is its player and those it names, or everyone for a move that is nobody's.
    """
    move = record.moves[illegal.move] if record.moves else None
    movers = [move.player] if isinstance(move, PlayersMove) else record.players
    return Offence(illegal.fact, {*movers, *illegal.fact.players})


def _point_values(
    record: Record, replay: Replay, rules: Rules, played_on: Sequence[str]
) -> PointValues:
    """Return the point values, less those that may have climbed after the replay stopped."""
    seats = replay.seats()
    may_climb = [
        seat.id
        for seat in seats
        if seat.id in played_on
        and record.point_value_step
        and seat.point_value != record.point_value_max
    ]
    return PointValues.at(seats, record, rules, unknown=may_climb)
