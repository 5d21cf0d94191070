"""What kind of thing went wrong in a ruling, so that many rulings can be counted by kind."""

from enum import Enum, auto
from typing import NamedTuple

from solver.audit.audit import AuditResult
from solver.audit.findings import Finding, JudgedHand
from solver.cards import ACE, rank_of
from solver.hand import Basis, Verdict
from solver.melds import Kind


class Mistake(Enum):
    """A kind of wrong ruling other than a wrong charge, or why a ruling could not be tested."""

    PLAYED_ON = auto()
    ONE_HAND_CANNOT_DECIDE = auto()
    WRONG_EITHER_WAY = auto()
    ENDED_ON_A_WRONG_SHOW = auto()
    UNFINISHED = auto()
    WRONG_WINNER = auto()
    WRONG_MONEY = auto()
    SHOW_REJECTED = auto()
    SHOW_REJECTED_WITH_A_JOKER = auto()
    SHOW_ACCEPTED = auto()
    SHOW_ACCEPTED_THAT_COULD_WIN = auto()
    LOSING_HAND_MISJUDGED = auto()


class Feature(Enum):
    """The first thing about a charge that platforms are known to count differently."""

    NO_HAND = auto()
    WRONG_SHOW = auto()
    JOKER_IN_A_PURE_RUN = auto()
    TOO_FEW_SEQUENCES = auto()
    NO_PURE_SEQUENCE = auto()
    NOTHING_COUNTS = auto()
    ACE_LEFT_OVER = auto()
    CARDS_LEFT_OVER = auto()


class WrongCharge(NamedTuple):
    """A charge that is too high or too low."""

    is_too_high: bool
    feature: Feature


class AgainstTheRules(NamedTuple):
    """Play that broke the rule with this code."""

    code: str


Pattern = Mistake | WrongCharge | AgainstTheRules


def pattern_of(audit: AuditResult) -> Pattern | None:
    """Return the kind of thing that went wrong, or None if nothing is known to have."""
    if audit.readings.may_be_right:
        return Mistake.PLAYED_ON if audit.breach else None
    if audit.finding is Finding.UNDECIDABLE:
        if audit.case.to_send:
            return Mistake.ONE_HAND_CANNOT_DECIDE
        if breach := audit.case.breach:
            return AgainstTheRules(breach.fact.code)
        return Mistake.ENDED_ON_A_WRONG_SHOW if audit.sums.remedies else Mistake.UNFINISHED
    (field, player, _), ruled, correct = audit.differences[0]
    if field not in ("valid", "points"):
        return Mistake.WRONG_WINNER if field == "winner" else Mistake.WRONG_MONEY
    if not audit.differences[0].is_known:
        return Mistake.WRONG_EITHER_WAY
    hand = next((each for each in audit.case.hands if each.player == player), None)
    if hand and hand.declared_it and hand.verdict.valid:
        has_joker = _has_joker_in_a_pure_run(hand.verdict)
        return Mistake.SHOW_REJECTED_WITH_A_JOKER if has_joker else Mistake.SHOW_REJECTED
    if hand and hand.declared_it and (field == "valid" or not ruled):
        could_win = hand.verdict.best.valid
        return Mistake.SHOW_ACCEPTED_THAT_COULD_WIN if could_win else Mistake.SHOW_ACCEPTED
    if field == "valid":
        return Mistake.LOSING_HAND_MISJUDGED
    return WrongCharge(ruled > correct, _feature(hand))


def _has_joker_in_a_pure_run(verdict: Verdict) -> bool:
    groups = (verdict.declared or verdict.best).groups
    in_pure = {card for group in groups if group.kind is Kind.PURE_SEQUENCE for card in group.cards}
    return not in_pure.isdisjoint(verdict.table.jokers)


def _feature(hand: JudgedHand | None) -> Feature:
    if hand is None:
        return Feature.NO_HAND
    if hand.declared_it:
        return Feature.WRONG_SHOW
    if _has_joker_in_a_pure_run(hand.verdict):
        return Feature.JOKER_IN_A_PURE_RUN
    scored = hand.verdict.declared or hand.verdict.best
    if scored.basis is not Basis.OUTSIDE_MELDS and hand.verdict.table.rules.min_sequences:
        return Feature.TOO_FEW_SEQUENCES if scored.pure_sequences else Feature.NO_PURE_SEQUENCE
    if not scored.counted:
        return Feature.NOTHING_COUNTS
    in_groups = [card for group in scored.groups if group.reason for card in group.cards]
    has_ace = ACE in map(rank_of, (*scored.deadwood, *in_groups))
    return Feature.ACE_LEFT_OVER if has_ace else Feature.CARDS_LEFT_OVER
