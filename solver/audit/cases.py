"""Chooses how to work out the right answer, by what the dispute is about."""

from solver.audit.deals import deal_case
from solver.audit.dispute import Dispute, Ruling
from solver.audit.drops import case_with_either_drop
from solver.audit.findings import Case
from solver.audit.hands import hand_case
from solver.audit.matches import match_case
from solver.audit.records import record_case
from solver.deal.ledger import Settlement
from solver.deal.seats import Deal
from solver.formats.events import Match, MatchState
from solver.hand.verdict import Hand, Verdict
from solver.play.record import Record, Replay
from solver.rules import Rules

Judged = Verdict | Settlement | MatchState | Replay | None  # None for a deal that nobody has won.


def case_of(dispute: Dispute, rules: Rules) -> tuple[Judged, Case]:
    """Return the subject as the referee judges it, and the same in the terms of a ruling."""
    match played := dispute.played:
        case Hand():
            return hand_case(played, dispute, rules)
        case Deal() if dispute.left_open.drops:
            return case_with_either_drop(played, dispute, rules)
        case Deal():
            return deal_case(played, rules)
        case Match():
            return match_case(played, rules)
        case Record():
            return record_case(played, dispute.ruling or Ruling(), rules)
