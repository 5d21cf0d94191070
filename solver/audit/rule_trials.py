"""Judging one dispute again under other rules."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from solver.audit.cases import readings_of
from solver.audit.dispute import Dispute
from solver.audit.findings import Claims
from solver.audit.game_trials import GameTrials
from solver.audit.hands import POINTS, VALID
from solver.audit.house_rules import Change
from solver.audit.match_deals import lowest
from solver.audit.match_readings import has_one_reading
from solver.audit.readings import Readings
from solver.deal import Deal, Seat, Unknown
from solver.errors import Illegal, Refusal
from solver.games import game_of
from solver.hand import without_search
from solver.matches.events import DealEvent
from solver.pacing import OverBudget, give_way
from solver.rules import Rules

Told = TypeVar("Told", Dispute, Seat)
Seated = TypeVar("Seated", Deal, DealEvent)

_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")


class Trial:
    """A dispute, to be tried under many rules."""

    is_unreadable = False  # It was last refused for a fault that no setting mends.

    def __init__(self, dispute: Dispute, claims: Claims, rules: Rules) -> None:
        self.dispute, self.claims, self._rules = _pinned(dispute, rules), claims, rules

    @cached_property
    def _game(self) -> GameTrials | None:
        """None too for a game that its own rules refuse, or that has more than one reading."""
        if self.dispute.game:
            with suppress(Refusal), without_search():
                game = GameTrials(
                    self.dispute.game, self._rules, lowest if self.dispute.is_audit else None
                )
                return game if has_one_reading(game.first, self.dispute, self.claims) else None
        return None

    def _readings(self, rules: Rules) -> Readings:
        return readings_of(self.dispute, self.claims, rules, for_sums=False)

    def readings_under(self, rules: Rules) -> Readings:
        """Return the readings, of which only the right answers and any breach can be relied on."""
        with without_search():
            if self._game:
                return Readings(self.claims, [self._game.case_under(rules)])
            return self._readings(rules)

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
        super().__init__(dispute, claims, rules)
        game, loser = game_of(rules), self.dispute.loser
        hand = dispute.hand and game.as_read(dispute.hand)
        self._role = loser if dispute.role == "loser" else None
        roles = {self._role, loser} if dispute.lacks(Unknown.ROLE) else {self._role}
        # Settings that cannot change the finding, whatever the others are.
        self.idle: frozenset[str] = frozenset()
        if hand:
            self.idle = frozenset.intersection(*(game.idle_settings(hand, rules, r) for r in roles))
        # A hand that has one reading under any rules can be tried far more quickly.
        is_told = len(roles) == 1 and (self._role is None or loser.had_turn is not None)
        self._hand = hand if hand and hand.groups is not None and is_told else None

    def upholds(self, rules: Rules) -> bool:
        """Whether these rules allow all that happened, and the ruling can be right under them."""
        claims = self.claims
        if self._hand:
            valid, points = game_of(rules).validity_and_points(self._hand, rules, self._role)
            if game_of(rules).charge_needs_both_hands:
                return claims.get(VALID) == valid
            return bool(claims.get(VALID, valid) == valid and claims.get(POINTS, points) == points)
        with without_search():
            if self._game and not self._game.may_uphold(claims, rules):
                return False
        readings = self.readings_under(rules)
        if readings.nearest.needs_whole_deal:  # Only its verdict can be tested.
            return VALID in claims and not readings.differences
        opens_groups = self._rules.auto_arrange and not rules.auto_arrange
        if opens_groups and Unknown.GROUPS in (each.field for each in readings.missing):
            return False  # These rules only make the ruling impossible to test.
        return readings.may_be_right and not readings.nearest.breach

    def lacks_a_fact(self, rules: Rules) -> bool:
        """Whether something that was not told matters to the ruling under these rules."""
        return not self._hand and bool(self.readings_under(rules).missing)

    def right_answer(self, rules: Rules) -> Claims:
        """Return what the ruling should have said, under the reading that is nearest to it."""
        correct: Claims | None = None
        with suppress(Refusal, Illegal):
            if self._hand is None:
                correct = self.readings_under(rules).nearest.correct
            else:
                figures = game_of(rules).validity_and_points(self._hand, rules, self._role)
                correct = dict(zip((VALID, POINTS), figures, strict=True))
        return {claim: value for claim, value in (correct or {}).items() if claim in self.claims}


def _pinned(dispute: Dispute, rules: Rules) -> Dispute:
    """Return the dispute with the usual value of each fact that its own rules do not price.

    Other rules then get no credit for a ruling that they only make impossible to test.
    """
    usual = [] if rules.deal_show else ["had_turn"]
    if rules.unsubmitted_hand != "full_count" and not game_of(rules).charge_needs_both_hands:
        usual.append("submitted")

    def told(each: Told) -> Told:
        unsaid: dict[str, Any] = {name: True for name in usual if getattr(each, name) is None}
        return replace(each, **unsaid)

    def seated(deal: Seated) -> Seated:
        return replace(deal, players=tuple(told(s) if s.is_in else s for s in deal.players or ()))

    if dispute.hand:
        return replace(told(dispute), role=dispute.role or "declarer")
    if dispute.deal:
        return replace(dispute, deal=seated(dispute.deal))
    if dispute.game:
        events = (
            seated(event) if isinstance(event, DealEvent) and event.players else event
            for event in dispute.game.events
        )
        return replace(dispute, game=replace(dispute.game, events=tuple(events)))
    return dispute
