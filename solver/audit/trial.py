"""One ruling, made ready to be tried under many rules."""

from solver.audit.dispute import Dispute
from solver.audit.findings import Claims, Finding, find
from solver.audit.hands import POINTS, VALID
from solver.audit.subjects import Subject
from solver.core.pacing import OverBudget, give_way
from solver.core.refusal import Refusal
from solver.games import game_of
from solver.hand.verdict import Hand
from solver.rules import Rules

_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")


class Trial:
    is_unreadable = False

    def __init__(self, dispute: Dispute, subject: Subject, claims: Claims, rules: Rules) -> None:
        self.subject, self.claims, self._dispute = subject, claims, dispute
        self._hand, self._loser = dispute.hand and dispute.hand.as_read(), dispute.loser
        # Settings that cannot change the finding, whatever the others are.
        self.idle: frozenset[str] = frozenset()
        if self._hand:
            self.idle = game_of(rules).idle_settings(self._hand, rules, self._loser)

    def holds(self, rules: Rules) -> bool:
        """Whether these rules allow all that happened, and make the ruling right."""
        give_way()
        try:
            if self._hand:
                return self._holds_for(self._hand, rules)
            case = self.subject.retry(self._dispute, rules)
        except OverBudget:
            raise
        except Refusal as refusal:
            self.is_unreadable = refusal.faults[0].code in _UNDER_ANY_RULES
            return False  # Under these rules the subject could not have happened.
        return not case.breach and find(self.claims, case)[0] is Finding.UPHELD

    def _holds_for(self, hand: Hand, rules: Rules) -> bool:
        game, claims = game_of(rules), self.claims
        valid, points = game.validity_and_points(hand, rules, self._loser)
        if game.charge_needs_both_hands:
            return claims.get(VALID) == valid
        return bool(claims.get(VALID, valid) == valid and claims.get(POINTS, points) == points)
