"""Judging one dispute again under other rules."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property

from solver.audit.cases import case_of
from solver.audit.dispute import Dispute
from solver.audit.findings import Case, Claims, Finding, find
from solver.audit.game_trials import GameTrials
from solver.audit.hands import POINTS, VALID
from solver.audit.house_rules import Change
from solver.audit.matches import judge_match
from solver.core.pacing import OverBudget, give_way
from solver.core.refusal import Illegal, Refusal
from solver.deal.seats import USUAL_LOSER
from solver.games import game_of
from solver.hand.verdict import without_search
from solver.rules import Rules

_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")


class Trial:
    """A dispute, to be tried under many rules."""

    is_unreadable = False  # It was last refused for a fault that no setting mends.

    def __init__(self, dispute: Dispute, rules: Rules) -> None:
        self.dispute, self._rules = dispute, rules

    @cached_property
    def _game(self) -> GameTrials | None:
        """None too for a game that its own rules refuse, as other rules may take it."""
        try:
            return GameTrials(self.dispute.game, self._rules) if self.dispute.game else None
        except Refusal:
            return None

    def case_under(self, rules: Rules) -> Case:
        """Return the case, of which only the right answer and any breach can be relied on."""
        with without_search():
            if self._game:
                return self._game.case_under(rules)
            if self.dispute.game:
                return judge_match(self.dispute.game, rules).bare_case
            return case_of(self.dispute, rules)[1]

    def passes(self, test: Callable[[Rules], bool], rules: Rules) -> bool:
        """Return the test's answer, or False if the subject could not have happened."""
        give_way()
        try:
            return test(rules)
        except Refusal as refusal:
            self.is_unreadable = refusal.faults[0].code in _UNDER_ANY_RULES
        except Illegal:
            self.is_unreadable = False
        return False

    def changes_that(
        self,
        test: Callable[[Rules], bool],
        changes: Iterable[tuple[Change, Rules]],
        *,
        skip: Collection[str] = (),
        one_per_setting: bool = False,
    ) -> tuple[list[Change], bool]:
        """Return the changes that pass the test, and whether there was time to try them all."""
        found: list[Change] = []
        skipped = set(skip)
        try:
            for change, rules in changes:
                if change.setting not in skipped and self.passes(test, rules):
                    found.append(change)
                    if one_per_setting:
                        skipped.add(change.setting)
        except OverBudget:
            return found, False  # The finding stands, and is worth more than an error.
        return found, True


class RulingTrial(Trial):
    """A dispute with the claims of its ruling, to see which rules uphold them."""

    def __init__(self, dispute: Dispute, claims: Claims, rules: Rules) -> None:
        super().__init__(dispute, rules)
        self.claims = claims
        self._hand = dispute.hand and game_of(rules).as_read(dispute.hand)
        self._roles = (None, USUAL_LOSER) if dispute.left_open.role else (dispute.loser,)
        # Settings that cannot change the finding, whatever the others are.
        self.idle: frozenset[str] = frozenset()
        if self._hand:
            idle = (game_of(rules).idle_settings(self._hand, rules, each) for each in self._roles)
            self.idle = frozenset.intersection(*idle)

    def upholds(self, rules: Rules) -> bool:
        """Whether these rules allow all that happened, and make the ruling right."""
        claims = self.claims
        if self._hand is None:
            with without_search():
                if self._game and not self._game.may_uphold(claims, rules):
                    return False
            case = self.case_under(rules)
            return not case.breach and find(claims, case)[0] is Finding.UPHELD
        game = game_of(rules)
        for role in self._roles:
            valid, points = game.validity_and_points(self._hand, rules, role)
            if game.charge_needs_both_hands:
                return claims.get(VALID) == valid
            if claims.get(VALID, valid) == valid and claims.get(POINTS, points) == points:
                return True
        return False

    def right_answer(self, rules: Rules) -> Claims:
        """Return what the ruling should have said under these rules, as far as that is known."""
        correct: Claims | None = None
        with suppress(Refusal, Illegal):
            if self._hand is None:
                correct = self.case_under(rules).correct
            else:
                figures = game_of(rules).validity_and_points(self._hand, rules, self._roles[-1])
                correct = dict(zip((VALID, POINTS), figures, strict=True))
        return {claim: value for claim, value in (correct or {}).items() if claim in self.claims}
