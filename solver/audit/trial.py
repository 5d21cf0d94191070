"""One ruling, made ready to be tried under many rules."""

from solver.audit.findings import Claim, Claims, Finding, find
from solver.audit.subjects import Dispute, Subject
from solver.core.pacing import OverBudget, give_way
from solver.core.refusal import Refusal
from solver.games import game_of
from solver.rules import Rules

_VALID, _POINTS = Claim("valid"), Claim("points")
_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")


class Trial:
    is_unreadable = False

    def __init__(self, dispute: Dispute, subject: Subject, claims: Claims, rules: Rules) -> None:
        self.subject, self.claims, self._dispute = subject, claims, dispute
        self._hand, self._is_loser = (
            dispute.hand and dispute.hand.as_read(),
            dispute.role == "loser",
        )
        # Settings that cannot change the finding, whatever the others are.
        self.idle: frozenset[str] = frozenset()
        if self._hand:
            self.idle = game_of(rules).idle_settings(self._hand, rules, is_loser=self._is_loser)

    def holds(self, rules: Rules) -> bool:
        give_way()
        try:
            if self._hand:
                valid, points = game_of(rules).figures(self._hand, rules, is_loser=self._is_loser)
                return self.claims.get(_VALID, valid) == valid and self._charged(points)
            played = getattr(self._dispute, self.subject.name)
            _, case = self.subject.hear(played, self._dispute, rules)
        except OverBudget:
            raise
        except Refusal as refusal:
            self.is_unreadable = refusal.faults[0].code in _UNDER_ANY_RULES
            return False  # Under these rules the subject could not have happened.
        return find(self.claims, case)[0] is Finding.UPHELD

    def _charged(self, points: int) -> bool:
        return bool(self.claims.get(_POINTS, points) == points)
