"""Auditing the record of a deal: where it ended or left the rules, and what the log adds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.audit.deals import case_cut_short, case_ended, charges
from solver.audit.dispute import Ruling
from solver.audit.facts import Doubt, EndedBefore, IllegalMove, Offence, PlainAuditFact, WrongShowAt
from solver.audit.fairness import ReplayedRecord, fails_its_seeds, fairness_of
from solver.audit.findings import Breach, Case, JudgedHand
from solver.audit.prices import PointValues
from solver.audit.remedies import CutShort
from solver.core.facts import Fact
from solver.deal.ledger import Settlement
from solver.formats.events import DealEvent, Match, Ruled
from solver.formats.match import MatchInProgress
from solver.formats.records import settlement_of
from solver.games import game_of, start_match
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
        breach=replay.violation and Breach(*replay.violation),
        warnings=replay.warnings,
        fairness=fairness_of([ReplayedRecord(record, replay)]),
    )


def _record_that_ended(record: Record, replay: Replay, ruling: Ruling, rules: Rules) -> Case:
    """Return the case at the point where the rules end the deal, whatever the log says next."""
    end = true_end(record, replay, ruling)
    deal, illegal = end.deal, replay.violation
    still_in = [seat.id for seat in replay.seats() if seat.is_in or seat.id == deal.winner]
    values = _point_values(record, replay, rules, still_in if end.was_denied or end.went_on else ())
    case = case_ended(deal, values, still_in if end.went_on else ())
    return case._replace(
        doubts={(player, None): doubt for player, doubt in end.doubts(replay).items()},
        account=(EndedBefore(illegal.move), *case.account) if illegal else case.account,
    )


class End(NamedTuple):
    """A deal at the point where the rules end it, and whether the platform saw that end."""

    deal: Settlement
    was_denied: bool  # The ruling has another winner.
    went_on: bool

    def doubts(self, replay: Replay) -> dict[str, Doubt]:
        """Return each player whose charge should be checked before it is overturned, and why."""
        rules = replay.table.rules
        if self.was_denied:
            return {}  # There are no groups to ask for.
        if self.went_on or replay.is_final or rules.unsubmitted_hand == "best":
            at_best = game_of(rules).scored_at_best(self.deal.results)
            return dict.fromkeys(at_best, Doubt.SCORED_AT_BEST)
        return {seat.id: Doubt.NO_SUBMISSION for seat in replay.seats() if not seat.submitted}


def true_end(record: Record, replay: Replay, ruling: Ruling) -> End:
    """Return the end of a deal that is over, whatever its log says next."""
    rules, illegal = replay.table.rules, replay.violation
    game = game_of(rules)
    deal = replay.settlement or game.settle_at_end(record, rules)
    was_denied = deal.winner is not None and _denies_the_win(ruling, deal.winner, rules)
    went_on = illegal is not None and not all(
        isinstance(move, NOT_PLAYING_ON) for move in record.moves[illegal.move :]
    )
    # A platform that missed the end asked nobody to submit.
    if (was_denied or went_on) and rules.unsubmitted_hand != "best":
        deal = game.settle_at_end(record, rules.changed({"unsubmitted_hand": "best"}))
    return End(deal, was_denied, went_on)


def end_in_a_match(event: DealEvent, replay: Replay) -> End:
    """Return the true end of a record that is an event of a match."""
    assert event.replay
    ruled = event.ruled or Ruled()
    return true_end(event.replay, replay, Ruling(winner=ruled.winner, points=ruled.points))


def start_audited_match(match: Match, rules: Rules) -> MatchInProgress:
    """Return a match before its first event, which scores each record at its true end."""

    def settle(event: DealEvent, replay: Replay) -> Settlement:
        return (
            end_in_a_match(event, replay).deal if replay.is_over else settlement_of(event, replay)
        )

    return start_match(match, rules, settle)


def _denies_the_win(ruling: Ruling, winner: str, rules: Rules) -> bool:
    charges = ruling.points if isinstance(ruling.points, Mapping) else {}
    figures = () if rules.has_value_cards else (ruling.net or {}, ruling.amounts or {})
    has_lost = charges.get(winner, 0) > 0 or any(each.get(winner, 0) < 0 for each in figures)
    return has_lost if ruling.winner is None else ruling.winner != winner


def _record_cut_short(record: Record, replay: Replay, rules: Rules) -> Case:
    illegal = replay.violation
    account = list(why_no_result(record, replay))
    for show in replay.shows:  # All are wrong, or the deal would be over.
        account += WrongShowAt(show.player, show.move), WrongShow(show.player, show.hand)
    seats = replay.seats()
    stood = CutShort(
        record.players,
        game_of(rules).already_out(seats, rules),
        _point_values(record, replay, rules, [seat.id for seat in seats if seat.is_in and illegal]),
        went_astray=illegal is not None,
        last_to_show=replay.last_to_show,
    )
    account += charges(stood.already_out, rules)
    return case_cut_short(
        stood, account, [JudgedHand(show.player, True, show.hand) for show in replay.shows]
    )


def why_no_result(record: Record, replay: Replay) -> Iterator[Fact]:
    """Yield why a record has no end. A card that is not the seeds' is no player's fault."""
    if replay.violation is None:
        yield PlainAuditFact.RECORD_UNFINISHED
    elif fails_its_seeds(replay):
        yield PlainAuditFact.FAILS_ITS_SEEDS
    else:
        yield IllegalMove(replay.violation.move)
        yield _offence(replay.violation, record)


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
