"""Auditing one hand: what it alone can decide, and what it alone can price."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.audit.dispute import Dispute
from solver.audit.facts import Doubt, OtherCharge, PlainAuditFact
from solver.audit.findings import Case, Claim, Claims, Difference, JudgedHand, Value
from solver.audit.sums import NO_SUMS, Debt, Sums, Unpriced, WhyUnpriced
from solver.core.refusal import Refusal
from solver.deal.seats import USUAL_LOSER, Loser
from solver.games import game_of
from solver.hand.verdict import Hand, Verdict, faults_at_text
from solver.rules import Rules

VALID, POINTS = Claim("valid"), Claim("points")


def hand_case(hand: Hand, dispute: Dispute, rules: Rules) -> tuple[Verdict, Case]:
    """Judge one hand, as a declarer's or as a loser's."""
    if hand.text is not None:
        with faults_at_text(hand):
            return hand_case(game_of(rules).as_read(hand), dispute, rules)
    game, loser = game_of(rules), dispute.loser
    verdict, is_at_best = game.judge(hand, rules), False
    other_charges: dict[WhyUnpriced, int] = {}
    if loser is None:
        points, account = game.as_declarer(verdict)
        if dispute.left_open.role:
            other_charges = _if_a_loser(hand, verdict, dispute, points)
    else:
        result = game.as_loser(hand, verdict, loser)
        for why, otherwise in _not_stated(hand, dispute, loser, rules):
            if (charge := game.as_loser(hand, verdict, otherwise).points) != result.points:
                other_charges[why] = charge
        verdict, points, account = (
            result.hand or verdict,
            result.points,
            tuple(game.explain_charge(result)),
        )
        is_at_best = bool(game.scored_at_best([result]))

    ruled = dispute.ruling and dispute.ruling.points
    correct: dict[Claim, Value] = {VALID: verdict.valid, POINTS: points}
    to_send: list[WhyUnpriced] = []
    if game.charge_needs_both_hands:
        del correct[POINTS]
        to_send = [WhyUnpriced.NEEDS_WHOLE_DEAL] * (ruled is not None)
        account = (*account, *[PlainAuditFact.NEEDS_BOTH_HANDS] * len(to_send))
    elif ruled not in (None, points) and other_charges:
        account = (*account, *(OtherCharge(*each) for each in other_charges.items()))
        if to_send := [why for why, charge in other_charges.items() if charge == ruled]:
            del correct[POINTS]
    return verdict, Case(
        correct,
        tuple(account),
        _Charge(dispute, rules, verdict.valid, other_charges).sums,
        hands=(JudgedHand(None, loser is None, verdict),),
        currency=dispute.currency,
        doubts={(None, None): Doubt.SCORED_AT_BEST} if is_at_best else {},
        to_send=tuple(to_send),
    )


def _if_a_loser(
    hand: Hand, verdict: Verdict, dispute: Dispute, as_declarer: int
) -> dict[WhyUnpriced, int]:
    """What a hand with no role costs a loser, unless that changes nothing or cannot be so."""
    try:
        charge = game_of(verdict.table.rules).as_loser(hand, verdict, USUAL_LOSER).points
    except Refusal:
        return {}  # It has a card to discard, as no loser does.
    was_let_win = charge and dispute.ruling and dispute.ruling.points == 0
    return {} if was_let_win or charge == as_declarer else {WhyUnpriced.ROLE_NOT_STATED: charge}


def _not_stated(
    hand: Hand, dispute: Dispute, loser: Loser, rules: Rules
) -> Iterator[tuple[WhyUnpriced, Loser]]:
    """Each fact that these rules price and the dispute leaves open, taken the other way."""
    if rules.deal_show and dispute.had_turn is None:
        yield WhyUnpriced.HAD_TURN_NOT_STATED, loser._replace(had_turn=False)
    if rules.unsubmitted_hand == "full_count" and dispute.submitted is None and not hand.groups:
        yield WhyUnpriced.SUBMITTED_NOT_STATED, loser._replace(submitted=False)


class _Charge(NamedTuple):
    dispute: Dispute
    rules: Rules
    is_valid: bool
    other_charges: Mapping[WhyUnpriced, int]

    def sums(self, claims: Claims, differences: Sequence[Difference]) -> Sums:
        if not differences:
            return NO_SUMS
        wrong = {each.claim: each for each in differences}
        charge, is_loser = wrong.get(POINTS), self.dispute.role == "loser"
        if game_of(self.rules).charge_needs_both_hands:
            return _unpriced(WhyUnpriced.NEEDS_WHOLE_DEAL)
        is_known = charge and not self.other_charges
        overcharge = charge.ruled - charge.correct if charge and is_known else None
        if self.rules.why_no_point_value:
            return _unpriced(WhyUnpriced.POINTS_HAVE_NO_PRICE, overcharge)
        if POINTS not in claims:
            return _unpriced(WhyUnpriced.CHARGE_NOT_STATED)
        if self.other_charges and (charge or claims[POINTS] in self.other_charges.values()):
            return _unpriced(next(iter(self.other_charges)))
        if charge is None:  # Only the verdict is wrong, and that costs a loser nothing.
            return NO_SUMS if is_loser else _unpriced(WhyUnpriced.WINNINGS_UNKNOWN)
        decides_winner = not is_loser and (self.is_valid or VALID in wrong or not charge.ruled)
        return self._priced(charge.ruled, charge.correct, decides_winner)

    def _priced(self, ruled: int, correct: int, decides_winner: bool) -> Sums:
        dispute, rules, most = self.dispute, self.rules, max(ruled, correct)
        is_still_in = dispute.role == "loser" or decides_winner
        if (rules.has_value_cards and is_still_in) or rules.capped_loss(most) < most:
            return _unpriced(WhyUnpriced.NEEDS_WHOLE_DEAL, ruled - correct)
        if (value := dispute.point_value) is None:
            return _unpriced(WhyUnpriced.NO_POINT_VALUE, ruled - correct)
        price = dispute.currency.price
        winnings = Unpriced(None, WhyUnpriced.WINNINGS_UNKNOWN) if decides_winner else None
        return Sums.of(Debt(None, -price(ruled, value), -price(correct, value)), winnings)


def _unpriced(why: WhyUnpriced, points: int | None = None) -> Sums:
    return Sums(unpriced=(Unpriced(None, why, points),))
