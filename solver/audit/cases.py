"""Chooses how to work out the right answer, by what the dispute is about."""

from solver.audit.deals import deal_readings
from solver.audit.dispute import Dispute
from solver.audit.findings import Case, Claim, Claims
from solver.audit.hands import hand_readings
from solver.audit.matches import match_readings
from solver.audit.readings import OpenFact, Readings
from solver.audit.records import record_readings
from solver.deal import Deal
from solver.hand import Hand
from solver.matches.events import Match
from solver.play.record import Record
from solver.rules import Rules


def readings_of(
    dispute: Dispute, claims: Claims, rules: Rules, *, for_sums: bool = True
) -> Readings:
    """Return the right answer under each reading. Fewer are needed if it is not `for_sums`."""
    match played := dispute.played:
        case Hand():
            found = hand_readings(played, dispute, claims, rules)
        case Deal():
            found = deal_readings(played, dispute, claims, rules, for_sums=for_sums)
        case Match():
            found = match_readings(played, dispute, claims, rules, for_sums=for_sums)
        case Record():
            found = record_readings(played, dispute, claims, rules, for_sums=for_sums)
    if (field := dispute.why_money_is_untested) is not None:
        stated = dispute.ruling and (dispute.ruling.amounts or dispute.ruling.payouts)
        money = [Claim("amounts", player) for player in stated or [None]]
        return Readings(claims, found.cases, [*found.open_facts, OpenFact("", field, money)])
    return found


def case_of(dispute: Dispute, rules: Rules) -> Case:
    """Return the right answer when nothing is ruled. Where facts are open, it is the usual one."""
    return readings_of(dispute, {}, rules, for_sums=not dispute.is_audit).cases[0]
