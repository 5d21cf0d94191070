"""A name for what went wrong in a ruling, so that many can be counted by kind."""

from solver.audit.findings import Finding, JudgedHand
from solver.audit.hearing import AuditResult
from solver.core.cards import ACE, rank_of
from solver.hand.melds import Kind
from solver.hand.scoring import Basis


def pattern_of(audit: AuditResult) -> str:
    """From a fixed set. Empty for a ruling that is upheld, on play that kept to the rules."""
    if audit.finding is Finding.UPHELD:
        return "Play went on after the end" if audit.case.breach else ""
    if audit.finding is Finding.UNDECIDABLE:
        if audit.case.to_send:
            return "Charges that one hand cannot decide"
        if breach := audit.case.breach:
            return f"Against the rules ({breach.code})"
        return "Ended on a wrong show" if audit.sums.remedies else "Not played to its end"
    (field, player, _), ruled, correct = audit.differences[0]
    if field not in ("valid", "points"):
        return "The wrong winner named" if field == "winner" else "Money paid wrongly"
    way = "Overcharged" if ruled > correct else "Undercharged"
    hand = next((each for each in audit.case.hands if each.player == player), None)
    if hand is None:
        return f"{way} with no hand to count"
    if hand.declared_it and hand.verdict.valid:
        return "Valid shows rejected" + _with_a_joker(hand)
    if hand.declared_it and (field == "valid" or not ruled):
        could_win = hand.verdict.best.valid
        return "Wrong shows accepted" + (" that could have won" if could_win else "")
    if hand.declared_it:
        return f"{way} for a wrong show"
    return "Losing hands misjudged" if field == "valid" else way + _feature(hand)


def _with_a_joker(hand: JudgedHand) -> str:
    verdict = hand.verdict
    groups = (verdict.declared or verdict.best).groups
    in_pure = {card for group in groups if group.kind is Kind.PURE_SEQUENCE for card in group.cards}
    return " with a joker in a pure run" if in_pure & verdict.table.jokers else ""


def _feature(hand: JudgedHand) -> str:
    """The first thing about a losing hand that platforms are known to count differently."""
    scored = hand.verdict.declared or hand.verdict.best
    if with_a_joker := _with_a_joker(hand):
        return with_a_joker
    if scored.basis is not Basis.OUTSIDE_MELDS and hand.verdict.table.rules.min_sequences:
        return " with too few sequences" if scored.pure_sequences else " with no pure sequence"
    if not scored.counted:
        return " with no card that counts"
    counted = [
        *scored.deadwood,
        *(c for group in scored.groups if group.reason for c in group.cards),
    ]
    return " with an ace left over" if ACE in map(rank_of, counted) else " for the cards left over"
