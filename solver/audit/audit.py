"""An audit from end to end: the finding, and the house rules that would explain the ruling."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from solver.audit.cases import case_of, readings_of
from solver.audit.dispute import Dispute, check_dispute, claims_of
from solver.audit.findings import (
    ABOUT_MONEY,
    MATCH_RESULT,
    MONEY_FIELDS,
    Between,
    Breach,
    Case,
    Claim,
    Claims,
    Difference,
    Finding,
)
from solver.audit.matches import put_out_by_the_payouts
from solver.audit.misread import check_not_misread
from solver.audit.other_rules import Trial
from solver.audit.readings import OpenFact, Readings
from solver.audit.records import shows_its_shoe
from solver.audit.sums import NO_SUMS, Sums
from solver.errors import Refusal, within
from solver.messages import N_, Message
from solver.pacing import OverBudget
from solver.rules import Rules
from solver.rules.changes import Change, other_shoes, usual_changes
from solver.rules.setting import Subject


class AuditResult(NamedTuple):
    """All that an audit found."""

    subject: Subject
    readings: Readings
    differences: tuple[Difference, ...] = ()
    sums: Sums = NO_SUMS
    would_hold: Sequence[Change] = ()  # Each could make the ruling right.
    all_tried: bool = True  # False if the work budget ran out first.

    @property
    def case(self) -> Case:
        """The right answer. Where facts are open, it is that of the reading nearest the ruling."""
        return self.readings.nearest

    @property
    def claims(self) -> Claims:
        """What the platform ruled."""
        return self.readings.claims

    @property
    def finding(self) -> Finding:
        return self.readings.finding

    @property
    def missing(self) -> list[OpenFact]:
        """The open facts that matter to what the ruling states."""
        return self.readings.missing

    @property
    def breach(self) -> Breach | None:
        """The first wrongly ruled deal of a match, or else the first illegal move or event."""
        for difference in self.differences:
            field, _, event = difference.claim
            if event is not None and field != "eliminated":
                template = N_("The platform's ruling on this deal is wrong.")
                return Breach(event, Message(template, code="wrong_ruling"))
        return self.case.breach or self.case.overrun

    def known(self, account: Iterable[Message]) -> Iterator[Message]:
        """Yield the lines of an account, without those about money that is not known."""
        unsure = self.readings.unsure
        for line in account:
            if line.code not in (ABOUT_MONEY, MATCH_RESULT) or unsure.isdisjoint(line.players):
                yield line

    @property
    def overcharges(self) -> list[int]:
        """The points by which each wrong charge is too high, where known. Negative is too low."""
        found = {}
        for (field, player, event), ruled, correct in self.differences:
            if isinstance(correct, Between):
                continue
            if field == "points":
                found[player, event] = ruled - correct
            elif field == "net" and (excess := min(correct, 0) - min(ruled, 0)):
                found[player, event] = excess
        return list(found.values())


def audit(dispute: Dispute, rules: Rules) -> AuditResult:
    """Hold the platform's ruling against the right answer."""
    readings = _readings(dispute, rules)
    if dispute.game and (put_out := put_out_by_the_payouts(readings, rules, dispute.game)):
        game = replace(dispute.game, events=(*dispute.game.events, *put_out))
        readings = _readings(dispute := replace(dispute, game=game), rules)
    claims, case = readings.claims, readings.nearest
    if not readings.may_be_right:
        check_not_misread(readings, dispute.deal or dispute.replay, rules)
    differences, sums = readings.differences, readings.sums()
    if dispute.hand:  # Its ruling can state no amount, so the priced charge stands for one.
        money = Claim("amounts")
        differences += tuple(Difference(money, debt.ruled, debt.correct) for debt in sums.owed)
    if readings.may_be_right or (case.needs_whole_deal and not differences):
        return AuditResult(dispute.subject, readings, differences, sums)
    changes = usual_changes(rules, dispute.subjects)
    if case.breach and any(map(shows_its_shoe, dispute.records)):
        changes += tuple(other_shoes(rules))
    would_hold, all_tried = [], True
    try:
        trial = Trial(dispute, claims, rules)
        for change in changes:
            if trial.cares_about(change.setting) and trial.upholds(frozenset([change])):
                would_hold.append(change)
    except OverBudget:
        all_tried = False  # The finding stands, and is worth more than an error.
    return AuditResult(dispute.subject, readings, differences, sums, would_hold, all_tried)


def _readings(dispute: Dispute, rules: Rules) -> Readings:
    check_dispute(dispute)
    try:
        claims = claims_of(dispute)
    except Refusal:
        with within(dispute.subject.value):  # A fault in the subject is the better clue.
            case_of(dispute, rules)
        raise
    with within(dispute.subject.value):
        return readings_of(dispute, claims, rules)


class Cause(StrEnum):
    """What a dispute is likely to come from."""

    GROUPED_WRONGLY = "grouped_wrongly"
    NO_WINNING_GROUPING = "no_winning_grouping"
    OTHER_HOUSE_RULE = "other_house_rule"
    MISJUDGED = "misjudged"
    MISCOUNTED = "miscounted"


def causes(audit: AuditResult) -> list[Cause]:
    """Return the causes that the audit points to."""
    found = audit.differences
    present = {
        Cause.GROUPED_WRONGLY if verdict.best.valid else Cause.NO_WINNING_GROUPING
        for _, declared_it, verdict in audit.case.hands
        if declared_it and not verdict.valid
    }
    if audit.would_hold:
        present.add(Cause.OTHER_HOUSE_RULE)
    elif found and audit.all_tried:
        misjudged = any(each.claim.field in ("valid", "winner", "eliminated") for each in found)
        present.add(Cause.MISJUDGED if misjudged else Cause.MISCOUNTED)
    return [cause for cause in Cause if cause in present]


def concerns(difference: Difference, player: str | None) -> bool:
    """Return whether a difference is about this player, and is not about money."""
    claim, ruled, correct = difference
    if claim.field == "winner":
        return player in (ruled, correct)
    return claim.player == player and claim.field not in MONEY_FIELDS


def follows_from_others(player: str | None, audit: AuditResult) -> bool:
    """Return whether the ruling is wrong on some player's points or win, but not on this one's."""
    charges = [each for each in audit.differences if each.claim.field not in MONEY_FIELDS]
    return bool(charges) and not any(concerns(each, player) for each in charges)


def points_short(player: str | None, audit: AuditResult) -> int | None:
    """Return how many points the ruling leaves the player short, if that is known."""
    short: dict[str | None, int] = {}
    for (field, whose, event), ruled, correct in audit.differences:
        if event is not None or field == "winner" or isinstance(correct, Between):
            return None
        if field in ("points", "net"):
            short[whose] = ruled - correct if field == "points" else correct - ruled
    deal = audit.case.deal
    if player not in short and deal and deal.is_plain and player == deal.winner:
        return -sum(short.values())  # What the others were charged too much went to the winner.
    return short.get(player)
