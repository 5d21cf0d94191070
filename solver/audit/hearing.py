"""An audit from end to end: the finding, and the house rules that would explain the ruling."""

from typing import Any, NamedTuple

from solver.audit.findings import Breach, Case, Claims, Difference, Finding, find
from solver.audit.house_rules import Change, single_changes
from solver.audit.subjects import Dispute, Subject, claims_of, subject_of
from solver.core.pacing import OverBudget, give_way
from solver.core.refusal import Refusal, within
from solver.rules import Rules


class Hearing(NamedTuple):
    subject: str
    result: Any  # The subject's own.
    case: Case
    finding: Finding
    differences: tuple[Difference, ...]
    would_hold: list[Change]
    all_tried: bool

    @property
    def breach(self) -> Breach | None:
        """In a match, a deal that was ruled wrongly comes before any event that it led to."""
        for difference in self.differences:
            if (event := difference.claim.event) is not None:
                return Breach(event, "wrong_ruling", "The platform's ruling on this deal is wrong.")
        return self.case.breach


def hear(dispute: Dispute, rules: Rules) -> Hearing:
    subject = subject_of(dispute)
    with within(subject.name):
        result, case = subject.hear(getattr(dispute, subject.name), dispute, rules)
    claims = claims_of(dispute, subject)
    finding, differences = find(claims, case)
    would_hold: list[Change] = []
    all_tried = True
    if finding is not Finding.UPHELD:
        try:
            for change, other_rules in single_changes(rules, subject.name):
                if holds(claims, subject, dispute, other_rules):
                    would_hold.append(change)
        except OverBudget:
            all_tried = False  # The finding stands, and is worth more than an error.
    return Hearing(subject.name, result, case, finding, differences, would_hold, all_tried)


def holds(claims: Claims, subject: Subject, dispute: Dispute, rules: Rules) -> bool:
    give_way()
    try:
        _, case = subject.hear(getattr(dispute, subject.name), dispute, rules)
    except OverBudget:
        raise
    except Refusal:
        return False  # Under these rules the subject could not have happened.
    return find(claims, case)[0] is Finding.UPHELD
