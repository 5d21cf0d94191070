"""An audit from end to end: the finding, and the house rules that would explain the ruling."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.audit.as_ruled import DealRuling
from solver.audit.cases import Judged, case_of
from solver.audit.claims import check_dispute, claims_of
from solver.audit.dispute import Dispute
from solver.audit.facts import Doubt, PlainAuditFact
from solver.audit.fairness import shows_its_shoe
from solver.audit.findings import Breach, Case, Claim, Claims, Difference, Finding, find
from solver.audit.house_rules import Change, other_shoes, single_changes
from solver.audit.rule_trials import RulingTrial
from solver.audit.sums import NO_SUMS, Sums, Unpriced, WhyUnpriced
from solver.core.facts import Fact
from solver.core.refusal import within
from solver.hand.verdict import without_search
from solver.rules import Rules
from solver.rules.setting import Subject

_SIGNED = ("net", "amounts")
_OF_AN_OPEN_CHARGE = (
    WhyUnpriced.HAD_TURN_NOT_STATED,
    WhyUnpriced.SUBMITTED_NOT_STATED,
    WhyUnpriced.ROLE_NOT_STATED,
)


class AuditResult(NamedTuple):
    """All that an audit found."""

    subject: Subject
    judged: Judged
    case: Case
    finding: Finding
    differences: tuple[Difference, ...]
    sums: Sums
    would_hold: list[Change]  # Each would make the ruling right.
    all_tried: bool  # False if the work budget ran out first.
    claims: Claims

    @property
    def breach(self) -> Breach | None:
        """The first wrongly ruled deal of a match, or else the first illegal move or event."""
        for difference in self.differences:
            if (event := difference.claim.event) is not None:
                return Breach(event, PlainAuditFact.WRONG_RULING)
        return self.case.breach or self.case.overrun

    def doubts(self) -> Iterator[tuple[str | None, Doubt]]:
        """Yield each doubt about a figure, with the player whom it concerns."""
        for (field, player, event), _, correct in self.differences:
            is_a_loss = field in _SIGNED and correct < 0
            if (is_a_loss or field == "points") and (player, event) in self.case.doubts:
                yield player, self.case.doubts[player, event]
        for claim in filter(self._may_lack_its_minus, self.claims):
            yield claim.player, Doubt.GAIN_FOR_A_LOSER

    def _may_lack_its_minus(self, claim: Claim) -> bool:
        if claim.field not in _SIGNED:
            return False
        ruled, right, charge = self.claims, self.case.correct or {}, Claim("points", claim.player)
        if ruled[claim] <= 0 or not ruled.get(charge) or ruled[claim] == right.get(claim):
            return False
        if claim in right and right[claim] <= 0:
            return True
        # Value cards can outweigh a right charge, and a winner's points may be those won.
        ruling = DealRuling.among(ruled)
        return not right.get(charge) and ruling.has_another_winner_than(claim.player)

    @property
    def warnings(self) -> list[Fact]:
        """The facts about anything that was judged as sent, but should be checked."""
        doubts = dict.fromkeys(doubt for _, doubt in self.doubts())
        return [*self.case.warnings, *doubts]

    @property
    def is_charge_open(self) -> bool:
        """Whether a lone hand's right charge depends on something that was not sent."""
        return any(each.why in _OF_AN_OPEN_CHARGE for each in self.sums.unpriced)

    def is_open(self, player: str | None) -> bool:
        """Return whether the player's right figures depend on something that was not sent."""
        open_drop = Unpriced(player, WhyUnpriced.DROP_NOT_STATED)
        return self.is_charge_open or open_drop in self.sums.unpriced

    @property
    def overcharges(self) -> list[int]:
        """The points by which each wrong charge is too high, where known. Negative is too low."""
        found = {}
        for (field, player, event), ruled, correct in self.differences:
            if self.is_open(player):
                continue
            if field == "points":
                found[player, event] = ruled - correct
            elif field == "net" and (excess := min(correct, 0) - min(ruled, 0)):
                found[player, event] = excess
        return list(found.values())


def audit(dispute: Dispute, rules: Rules) -> AuditResult:
    """Hold the platform's ruling against the right answer."""
    check_dispute(dispute)
    with within(dispute.subject.value):
        judged, case = case_of(dispute, rules)
    claims = claims_of(dispute)
    finding, differences = find(claims, case)
    sums = case.sums(claims, differences)
    if dispute.hand:  # Its ruling can state no amount, so the priced charge stands for one.
        differences += tuple(Difference(Claim("amounts"), *debt[1:]) for debt in sums.owed)
    would_hold: list[Change] = []
    all_tried = True
    if differences or (finding is Finding.UNDECIDABLE and not case.to_send):
        trial = RulingTrial(dispute, claims, rules)
        changes = single_changes(rules, dispute.subjects)
        if case.breach and any(map(shows_its_shoe, dispute.records)):
            changes += tuple(other_shoes(rules))
        would_hold, all_tried = trial.changes_that(trial.upholds, changes, skip=trial.idle)
    return AuditResult(
        dispute.subject, judged, case, finding, differences, sums, would_hold, all_tried, claims
    )


def upheld_quickly(dispute: Dispute, rules: Rules) -> AuditResult | None:
    """Return the audit of a hand or a deal whose ruling is right, or None for any other dispute.

    It does not look for a better grouping than the player's, which such a finding does not need.
    """
    if dispute.subject not in (Subject.HAND, Subject.DEAL):
        return None
    check_dispute(dispute)
    with within(dispute.subject.value), without_search():
        judged, case = case_of(dispute, rules)
    claims = claims_of(dispute)
    if find(claims, case)[0] is not Finding.UPHELD:
        return None
    return AuditResult(dispute.subject, judged, case, Finding.UPHELD, (), NO_SUMS, [], True, claims)
