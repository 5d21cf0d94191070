"""Names the likely cause of a wrong ruling, so that many rulings can be counted by cause.

One ruling may fit several causes by chance. Over a history, the true one fits the most.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.audit.audit import AuditResult
from solver.audit.findings import MONEY_FIELDS, Claim, Difference, Finding, JudgedHand
from solver.cards import ACE, JOKER, rank_of
from solver.hand import Basis, Verdict
from solver.matches.events import MatchState
from solver.messages import Message
from solver.rules import SETTINGS, Rules
from solver.rules.changes import Change
from solver.rules.setting import value_in_words


class Diagnosis(NamedTuple):
    """What went wrong in a ruling, and what could have caused that."""

    symptom: Message  # It stands for the cause, if no other is found.
    bugs: list[Message]  # Each known bug that gives just these figures.
    house_rules: dict[Change, Message]


def diagnose(audit: AuditResult, rules: Rules) -> Diagnosis | None:
    """Return None if nothing is known to have gone wrong."""
    if audit.readings.may_be_right:
        went_on = Message("Play went on after the end")
        return Diagnosis(went_on, [], {}) if audit.breach else None
    house_rules = {change: _as_a_cause(change) for change in audit.would_hold}
    if audit.finding is Finding.UNDECIDABLE:
        return Diagnosis(_why_untested(audit), [], house_rules)
    first = audit.differences[0]
    if first.claim.field in ("net", *MONEY_FIELDS):
        return Diagnosis(Message("Money paid wrongly"), list(_money_bugs(audit)), house_rules)
    if show := misjudged_show(audit):
        is_valid = show.verdict.valid
        cause = Message("Valid shows rejected") if is_valid else Message("Wrong shows accepted")
        return Diagnosis(cause, [cause], house_rules)
    hand = next((each for each in audit.case.hands if each.player == first.claim.player), None)
    bugs = list(_scoring_bugs(first, hand, rules))
    return Diagnosis(_symptom_of(first, hand), bugs, house_rules)


def _as_a_cause(change: Change) -> Message:
    label, value = Message(SETTINGS[change.setting].about), value_in_words(change.value)
    return Message("Another house rule ({rule}: {value})", rule=label, value=value)


def _why_untested(audit: AuditResult) -> Message:
    code = audit.case.breach.message.code if audit.case.breach else None
    if audit.case.needs_whole_deal:
        return Message("Charges that one hand cannot decide")
    if code == "missing_player":
        return Message("Players put out too soon")
    if code == "no_winner" or (code is None and audit.sums.remedies):
        return Message("Wrong shows accepted")
    return Message("Play against the rules") if code else Message("Not played to its end")


def misjudged_show(audit: AuditResult) -> JudgedHand | None:
    """A misjudged show changes other figures too, so it is looked for among all of them."""
    for hand in audit.case.hands:
        player, declared_it, verdict = hand
        for (field, whose, event), ruled, correct in audit.differences if declared_it else ():
            # Where the ruling names a winner, that says how it judged the show.
            is_only_sign = Claim("winner", None, event) not in audit.claims
            is_charge = field == "points" and whose == player and isinstance(correct, int)
            is_win = field == "winner" and player == (correct if verdict.valid else ruled)
            if field == "valid" or is_win or (is_only_sign and is_charge and 0 in (ruled, correct)):
                return hand
    return None


def _symptom_of(difference: Difference, hand: JudgedHand | None) -> Message:
    match difference.claim.field:
        case "winner":
            return Message("The wrong winner named")
        case "totals":
            return Message("Running totals added up wrongly")
        case "eliminated":
            return Message("Players put out too soon")
        case "valid":
            return Message("Losing hands misjudged")
    if hand and hand.declared_it:
        return Message("Wrong shows charged wrongly")
    if hand or not difference.is_known:
        return Message("Losing hands counted wrongly")
    return Message("Drops charged wrongly")


def _scoring_bugs(
    difference: Difference, hand: JudgedHand | None, rules: Rules
) -> Iterator[Message]:
    claim, ruled, correct = difference
    if claim.field != "points" or (hand and hand.declared_it):
        return
    if hand is None:
        if (correct, ruled) == (rules.first_drop, rules.middle_drop):
            yield Message("First drops charged as middle drops")
        if (correct, ruled) == (rules.middle_drop, rules.first_drop):
            yield Message("Middle drops charged as first drops")
        return
    scored = hand.verdict.declared or hand.verdict.best
    if ruled in _scores_with_jokers_counted(hand.verdict, rules):
        yield Message("Jokers counted as points")
    if rules.max_score is not None and ruled == scored.counted > rules.max_score:
        yield Message("Hands charged above the cap")
    if ruled == rules.max_score and scored.basis is not Basis.FULL_COUNT:
        yield Message("The full count charged for a hand that costs less")


def _scores_with_jokers_counted(verdict: Verdict, rules: Rules) -> set[int]:
    """Return the scores if jokers counted, at their face or at 10: outside melds, or all."""
    scored = verdict.declared or verdict.best
    counted = [group.cards for group in scored.groups if group.reason or any(group.points)]
    scores = set()
    for cards in (sum(counted, scored.deadwood), scored.cards):
        wild = [card for card in cards if card in verdict.table.jokers and card != JOKER]
        ranks = map(rank_of, wild)
        faces = sum(rules.ace_points if rank == ACE else min(rank, 10) for rank in ranks)
        printed = 10 * cards.count(JOKER)
        for extra in filter(None, (faces, faces + printed, 10 * len(wild) + printed)):
            total = scored.counted + extra
            scores.add(min(total, rules.max_score or total))
    return scores


def _money_bugs(audit: AuditResult) -> Iterator[Message]:
    money = [each for each in audit.differences if each.owed is not None]
    if not money:
        return
    if losses := [each for each in money if each.correct < 0]:
        times = {Fraction(each.ruled, each.correct) for each in losses}
        if len(times) == 1 and (ratio := times.pop()) > 0 and 1 in ratio.as_integer_ratio():
            yield Message("Deals paid at the wrong stake")
        return
    paid, due = sum(each.ruled for each in money), sum(each.correct for each in money)
    judged = audit.case.judged
    rake = (judged.rake if isinstance(judged, MatchState) else None) or (
        audit.case.deal.rake if audit.case.deal else 0
    )
    if not paid:
        yield Message("Winners not paid")
    elif paid == due and any(not each.correct for each in money):
        yield Message("The prize paid to the wrong player")
    elif paid == due:
        yield Message("The prize shared wrongly")
    elif rake and paid - due == rake:
        yield Message("No rake taken")
    elif rake and _is_a_second_rake(due - paid, rake, due):
        yield Message("The rake taken twice")


def _is_a_second_rake(short: int, rake: int, prize: int) -> bool:
    """The second may be the same sum again, or the same share of what the first left."""
    return min(abs(short - rake), abs(short - rake * prize / (prize + rake))) < min(2, short)
