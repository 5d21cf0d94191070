"""What kind of thing went wrong in a ruling, so that many rulings can be counted by kind."""

from solver.audit.audit import AuditResult
from solver.audit.findings import Difference, Finding, JudgedHand
from solver.cards import ACE, rank_of
from solver.hand import Basis, Verdict
from solver.melds import Kind
from solver.messages import N_, Message


def pattern_of(audit: AuditResult) -> Message | None:
    """Return the kind of thing that went wrong, or None if nothing is known to have."""
    if audit.readings.may_be_right:
        return Message("Play went on after the end") if audit.breach else None
    if audit.finding is Finding.UNDECIDABLE:
        return _why_untested(audit)
    first = audit.differences[0]
    if first.claim.field == "winner":
        return Message("The wrong winner named")
    if first.claim.field not in ("valid", "points"):
        return Message("Money paid wrongly")
    if not first.is_known:
        return Message("Charges that are wrong whatever the missing facts are")
    hand = next((each for each in audit.case.hands if each.player == first.claim.player), None)
    return _wrong_on_a_hand(first, hand)


def _why_untested(audit: AuditResult) -> Message:
    if audit.case.needs_whole_deal:
        return Message("Charges that one hand cannot decide")
    if breach := audit.case.breach:
        return Message("Against the rules ({code})", code=breach.message.code)
    if audit.sums.remedies:
        return Message("Ended on a wrong show")
    return Message("Not played to its end")


def _wrong_on_a_hand(difference: Difference, hand: JudgedHand | None) -> Message:
    claim, ruled, correct = difference
    if hand and hand.declared_it and hand.verdict.valid:
        if _has_joker_in_a_pure_run(hand.verdict):
            return Message("Valid shows rejected with a joker in a pure run")
        return Message("Valid shows rejected")
    if hand and hand.declared_it and (claim.field == "valid" or not ruled):
        if hand.verdict.best.valid:
            return Message("Wrong shows accepted that could have won")
        return Message("Wrong shows accepted")
    if claim.field == "valid":
        return Message("Losing hands misjudged")
    charged = Message("Overcharged") if ruled > correct else Message("Undercharged")
    return Message(_kind_of_charge(hand), charged=charged)


def _kind_of_charge(hand: JudgedHand | None) -> str:
    """Return the first thing about a charge that platforms are known to count differently."""
    if hand is None:
        return N_("{charged} with no hand to count")
    if hand.declared_it:
        return N_("{charged} for a wrong show")
    if _has_joker_in_a_pure_run(hand.verdict):
        return N_("{charged} with a joker in a pure run")
    scored = hand.verdict.declared or hand.verdict.best
    if scored.basis is not Basis.OUTSIDE_MELDS and hand.verdict.table.rules.min_sequences:
        if scored.pure_sequences:
            return N_("{charged} with too few sequences")
        return N_("{charged} with no pure sequence")
    if not scored.counted:
        return N_("{charged} with no card that counts")
    in_groups = [card for group in scored.groups if group.reason for card in group.cards]
    if ACE in map(rank_of, (*scored.deadwood, *in_groups)):
        return N_("{charged} with an ace left over")
    return N_("{charged} for the cards left over")


def _has_joker_in_a_pure_run(verdict: Verdict) -> bool:
    groups = (verdict.declared or verdict.best).groups
    in_pure = {card for group in groups if group.kind is Kind.PURE_SEQUENCE for card in group.cards}
    return not in_pure.isdisjoint(verdict.table.jokers)
