"""Auditing one hand: what it alone can decide, and what it alone can price."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from solver.audit.dispute import Dispute
from solver.audit.findings import Case, Claim, Claims, Difference, JudgedHand
from solver.audit.readings import OpenFact, Readings
from solver.audit.sums import NO_SUMS, Debt, Sums, Unpriced, WhyUnpriced
from solver.deal import OpenCharge, Unknown
from solver.errors import Refusal
from solver.games import game_of
from solver.hand import Hand, Verdict, faults_at_text
from solver.messages import Message
from solver.rules import Rules

VALID, POINTS, DEADWOOD = Claim("valid"), Claim("points"), Claim("deadwood")


def hand_readings(hand: Hand, dispute: Dispute, claims: Claims, rules: Rules) -> Readings:
    """Judge one hand, as a declarer's or as a loser's, or as both if its role is not known."""
    game = game_of(rules)
    if hand.text is not None:
        with faults_at_text(hand):
            return hand_readings(game.as_read(hand), dispute, claims, rules)
    if DEADWOOD in claims and not game.charge_needs_both_hands:
        detail = "Only gin has deadwood to test. Send what the hand was charged, as points."
        raise Refusal("not_in_this_game", detail, "ruling", "deadwood")
    verdict = game.judge(hand, rules)
    roles = [
        _as_loser(hand, verdict, dispute)
        if dispute.role == "loser"
        else _as_declarer(verdict, dispute)
    ]
    if dispute.role != "loser" and _may_be_a_losers(dispute, claims, rules):
        with suppress(Refusal):  # A hand with a card to discard cannot be a loser's.
            roles.append(_as_loser(hand, verdict, dispute))

    if len(roles) == 1 and len(roles[0].ways) == 1 and not roles[0].charge:
        return Readings(claims, [_case(roles[0], roles[0].ways[0], dispute, rules)])
    return _readings_that_fit(roles, dispute, claims, rules)


def _readings_that_fit(
    roles: list["_Role"], dispute: Dispute, claims: Claims, rules: Rules
) -> Readings:
    def stated(way: Claims) -> Claims:
        return {claim: value for claim, value in way.items() if claim in claims}

    open_facts = []
    if len(roles) > 1:
        first, second = ([stated(way) for way in role.ways] for role in roles)
        open_facts.append(OpenFact("", Unknown.ROLE, list(claims) if first != second else []))
    fitting = [(role, way) for role in roles for way in role.ways if stated(way) == claims]
    if not fitting and POINTS in claims:  # A wrong verdict says nothing against the charge.
        charge = claims[POINTS]
        fitting = [(role, way) for role in roles for way in role.ways if way.get(POINTS) == charge]
    for role in roles:
        if role.charge and (not fitting or any(each is role for each, _ in fitting)):
            affects = [claim for claim in claims if len({way[claim] for way in role.ways}) > 1]
            open_facts += OpenFact.behind(role.charge, affects)
    left = fitting or [(role, way) for role in roles for way in role.ways]
    cases = [_case(role, way, dispute, rules) for role, way in left]
    return Readings(claims, cases, open_facts)


def _may_be_a_losers(dispute: Dispute, claims: Claims, rules: Rules) -> bool:
    if dispute.lacks(Unknown.ROLE):
        return True
    is_for_a_show = claims.get(POINTS, 0) in (0, rules.wrong_show)
    return dispute.role is None and not (is_for_a_show or game_of(rules).charge_needs_both_hands)


class _Role(NamedTuple):
    """A hand as a declarer's or as a loser's."""

    is_loser: bool
    verdict: Verdict
    ways: list[Claims]  # The usual verdict and charge, then the other extremes and the ruled one.
    explain: Callable[[], Iterable[Message]]
    charge: OpenCharge | None


def _as_declarer(verdict: Verdict, dispute: Dispute) -> _Role:
    rules = verdict.table.rules
    game = game_of(rules)
    ways = [_right_claims(verdict.valid, verdict.penalty, verdict)]
    if not (dispute.is_audit and game.may_be_misgrouped(verdict)):
        return _Role(False, verdict, ways, partial(game.explain_declaring, verdict), None)
    charge = OpenCharge("", (Unknown.GROUPS,), (0, rules.wrong_show), decides_winner=True)
    ways.append(_right_claims(False, rules.wrong_show, verdict))
    return _Role(False, verdict, ways, lambda: [charge.explain()], charge)


def _as_loser(hand: Hand, verdict: Verdict, dispute: Dispute) -> _Role:
    rules = verdict.table.rules
    game = game_of(rules)
    result = game.as_loser(hand, verdict, dispute.loser)
    verdict = result.hand or verdict
    verdicts = [verdict.valid, False] if game.may_be_misgrouped(verdict) else [verdict.valid]
    charge = game.open_loss(verdict, dispute.loser) if dispute.is_audit else None
    charges = [result.points]
    if charge:
        result, possible = result._replace(open_charge=charge), charge.possible
        as_ruled = [each for each in possible if dispute.ruling and each == dispute.ruling.points]
        charges += [possible[0], possible[-1], *as_ruled]
    ways = [
        _right_claims(valid, points, verdict)
        for valid in verdicts
        for points in dict.fromkeys(charges)
    ]
    return _Role(True, verdict, ways, partial(game.explain_charge, result), charge)


def _right_claims(valid: bool, points: int, verdict: Verdict) -> Claims:
    if game_of(verdict.table.rules).charge_needs_both_hands:
        return {VALID: valid, DEADWOOD: verdict.score}
    return {VALID: valid, POINTS: points}


def _case(role: _Role, way: Claims, dispute: Dispute, rules: Rules) -> Case:
    states_a_charge = dispute.ruling is not None and dispute.ruling.points is not None
    needs_whole_deal = states_a_charge and POINTS not in way

    def explain() -> Iterator[Message]:
        yield from role.explain()
        if needs_whole_deal:
            yield Message("A charge in this game depends on both hands.")

    return Case(
        way,
        explain,
        _LoneCharge(dispute, rules, role.is_loser, way[VALID]).sums,
        judged=role.verdict,
        hands=(JudgedHand(None, not role.is_loser, role.verdict),),
        currency=dispute.currency,
        needs_whole_deal=needs_whole_deal,
    )


class _LoneCharge(NamedTuple):
    """Prices a wrong charge for a hand that is audited without its deal."""

    dispute: Dispute
    rules: Rules
    is_loser: bool
    is_valid: bool

    def sums(self, claims: Claims, differences: Sequence[Difference]) -> Sums:
        if not differences:
            return NO_SUMS
        wrong = {each.claim: each for each in differences}
        charge, is_loser = wrong.get(POINTS), self.is_loser
        if game_of(self.rules).charge_needs_both_hands:
            return _unpriced(WhyUnpriced.NEEDS_WHOLE_DEAL)
        overcharge = charge.ruled - charge.correct if charge else None
        if self.rules.why_no_point_value:
            return _unpriced(WhyUnpriced.POINTS_HAVE_NO_PRICE, overcharge)
        if POINTS not in claims:
            return _unpriced(WhyUnpriced.CHARGE_NOT_STATED)
        if charge is None:  # Only the verdict is wrong, and that costs a loser nothing.
            return NO_SUMS if is_loser else _unpriced(WhyUnpriced.WINNINGS_UNKNOWN)
        decides_winner = not is_loser and (self.is_valid or VALID in wrong or not charge.ruled)
        return self._priced(charge.ruled, charge.correct, decides_winner)

    def _priced(self, ruled: int, correct: int, decides_winner: bool) -> Sums:
        dispute, rules, most = self.dispute, self.rules, max(ruled, correct)
        is_still_in = self.is_loser or decides_winner
        if (rules.has_value_cards and is_still_in) or rules.capped_loss(most) < most:
            return _unpriced(WhyUnpriced.NEEDS_WHOLE_DEAL, ruled - correct)
        if (value := dispute.point_value) is None:
            return _unpriced(WhyUnpriced.NO_POINT_VALUE, ruled - correct)
        price = dispute.currency.price
        winnings = Unpriced(None, WhyUnpriced.WINNINGS_UNKNOWN) if decides_winner else None
        return Sums.of(Debt(None, -price(ruled, value), -price(correct, value)), winnings)


def _unpriced(why: WhyUnpriced, points: int | None = None) -> Sums:
    return Sums(unpriced=(Unpriced(None, why, points),))
