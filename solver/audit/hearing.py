"""An audit from end to end: the finding, and the house rules that would explain the ruling."""

from typing import Any, NamedTuple

from solver.audit.findings import Breach, Case, Claims, Difference, Finding, find
from solver.audit.house_rules import Change, single_changes
from solver.audit.subjects import Dispute, claims_of, subject_of
from solver.audit.trial import Trial
from solver.core.pacing import OverBudget
from solver.core.refusal import within
from solver.rules import Rules


class Hearing(NamedTuple):
    subject: str
    result: Any  # The subject's own.
    case: Case
    finding: Finding
    differences: tuple[Difference, ...]
    would_hold: list[Change]
    all_tried: bool
    claims: Claims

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
        trial = Trial(dispute, subject, claims, rules)
        try:
            for change, other_rules in single_changes(rules, subject.name):
                if change.setting not in trial.idle and trial.holds(other_rules):
                    would_hold.append(change)
        except OverBudget:
            all_tried = False  # The finding stands, and is worth more than an error.
    return Hearing(subject.name, result, case, finding, differences, would_hold, all_tried, claims)
