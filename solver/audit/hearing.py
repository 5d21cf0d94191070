"""An audit from end to end: the finding, and the house rules that would explain the ruling."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solver.audit.dispute import Dispute
from solver.audit.doubts import Doubt
from solver.audit.findings import Breach, Case, Claim, Claims, Difference, Finding, find
from solver.audit.house_rules import Change, single_changes
from solver.audit.subjects import claims_of, subject_of
from solver.audit.sums import Sums, WhyUnpriced
from solver.audit.trial import Trial
from solver.core.pacing import OverBudget
from solver.core.refusal import Reason, within
from solver.rules import Rules

_OF_AN_OPEN_CHARGE = (WhyUnpriced.HAD_TURN_NOT_STATED, WhyUnpriced.SUBMITTED_NOT_STATED)


class AuditResult(NamedTuple):
    subject: str
    result: Any  # The subject's own.
    case: Case
    finding: Finding
    differences: tuple[Difference, ...]
    sums: Sums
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

    def doubts(self) -> Iterator[tuple[str | None, Doubt]]:
        """Each with the player whom it concerns."""
        for (field, player, event), ruled, correct in self.differences:
            is_a_loss = field in ("net", "amounts") and correct < 0
            if (is_a_loss or field == "points") and (player, event) in self.case.doubts:
                yield player, self.case.doubts[player, event]
            if is_a_loss and ruled > 0 and self.claims.get(Claim("points", player)):
                yield player, Doubt.GAIN_FOR_A_LOSER

    @property
    def warnings(self) -> list[Reason]:
        doubts = dict.fromkeys(doubt for _, doubt in self.doubts()) if self.differences else ()
        return [*self.case.warnings, *(doubt.warning for doubt in doubts)]

    @property
    def is_charge_open(self) -> bool:
        """Whether a lone hand's right charge depends on something that was not sent."""
        return any(each.why in _OF_AN_OPEN_CHARGE for each in self.sums.unpriced)

    @property
    def overcharges(self) -> list[int]:
        """For each charge whose error is known: the points too many, or if negative, too few."""
        if self.is_charge_open:
            return []
        found = {}
        for (field, player, event), ruled, correct in self.differences:
            if field == "points":
                found[player, event] = ruled - correct
            elif field == "net" and (excess := min(correct, 0) - min(ruled, 0)):
                found[player, event] = excess
        return list(found.values())


def hear(dispute: Dispute, rules: Rules) -> AuditResult:
    subject = subject_of(dispute)
    with within(subject.name):
        result, case = subject.hear(getattr(dispute, subject.name), dispute, rules)
    claims = claims_of(dispute, subject)
    finding, differences = find(claims, case)
    sums = case.sums(claims, differences)
    if dispute.hand:  # Its ruling can state no amount, so the priced charge stands for one.
        differences += tuple(Difference(Claim("amounts"), *debt[1:]) for debt in sums.owed)
    would_hold: list[Change] = []
    all_tried = True
    if differences or (finding is Finding.UNDECIDABLE and not case.to_send):
        trial = Trial(dispute, subject, claims, rules)
        try:
            for change, other_rules in single_changes(rules, subject.name):
                if change.setting not in trial.idle and trial.holds(other_rules):
                    would_hold.append(change)
        except OverBudget:
            all_tried = False  # The finding stands, and is worth more than an error.
    return AuditResult(
        subject.name, result, case, finding, differences, sums, would_hold, all_tried, claims
    )
