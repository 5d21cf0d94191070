"""Judging a dispute again under other rules: to explain a ruling, or to fit a rule book."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from solver.audit.cases import readings_of
from solver.audit.dispute import Dispute
from solver.audit.findings import Claim, Claims, Value
from solver.audit.hands import VALID
from solver.audit.match_deals import lowest
from solver.audit.match_readings import has_one_reading
from solver.audit.match_scores import MatchScores
from solver.audit.readings import Readings
from solver.deal import Deal, Seat, Unknown
from solver.errors import Illegal, Refusal
from solver.games import game_of
from solver.matches.events import DealEvent
from solver.pacing import OverBudget, give_way
from solver.rules import SETTINGS, Rules
from solver.rules.changes import NO_CHANGES, Change, Changes, nearby_changes, rules_with
from solver.rules.hand_settings import OF_THE_SHOE, TheGame
from solver.rules.setting import Subjects

Told = TypeVar("Told", Dispute, Seat)
Seated = TypeVar("Seated", Deal, DealEvent)

_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")


class RightAnswer(NamedTuple):
    """The right answer under some rules, and how the ruling stands against it."""

    figures: frozenset[tuple[Claim, Value]] | None  # None for a deal whose end is not known.
    upholds: bool  # The rules allow all that happened, and the ruling can be right.
    lacks_a_fact: bool


class Trial:
    """A dispute and its ruling, to be judged under many changes to the `base` rules.

    The dispute's own `overrides` outweigh any change. Each answer is worked out once.
    """

    is_unreadable = False  # It was last refused for a fault that no setting mends.

    def __init__(
        self, dispute: Dispute, claims: Claims, base: Rules, overrides: Mapping[str, object] = {}
    ) -> None:
        self.rules = base.changed(overrides) if overrides else base
        self.dispute, self.claims = _with_usual_facts(dispute, self.rules), claims
        self._base, self._overrides = base, frozenset(map(Change._make, overrides.items()))
        self._idle = _idle_settings(self.dispute, self.rules).union(overrides)
        self._answers: dict[Changes, RightAnswer | None] = {}
        self._distinct: dict[RightAnswer, RightAnswer] = {}  # Most changes give the same one.

    def cares_about(self, setting: str) -> bool:
        """Return whether changing the setting could change the right answer."""
        return setting not in self._idle

    def under(self, changes: Changes) -> RightAnswer | None:
        """Return the answer, or None if the settings clash or the play could not have happened."""
        relevant = frozenset([change for change in changes if change.setting not in self._idle])
        if relevant not in self._answers:
            rules = rules_with(self._base, changes, self._overrides)
            if rules is None:
                return None
            self._answers[relevant] = self._judge(rules)
        return self._answers[relevant]

    def upholds(self, changes: Changes) -> bool:
        if self.dispute.game and self._match and changes not in self._answers:
            rules = rules_with(self._base, changes, self._overrides)
            if rules is None or not self._match.may_uphold(self.claims, rules):
                return False
        answer = self.under(changes)
        return answer is not None and answer.upholds

    def right_figures(self, changes: Changes) -> Claims:
        """Return what the ruling should have said, as far as that is known."""
        answer = self.under(changes)
        figures = answer.figures if answer else None
        return {claim: value for claim, value in figures or () if claim in self.claims}

    @cached_property
    def _match(self) -> MatchScores | None:
        """None too for a match that its own rules refuse, or that has more than one reading."""
        if self.dispute.game:
            with suppress(Refusal):
                leaning = lowest if self.dispute.is_audit else None
                match = MatchScores(self.dispute.game, self.rules, leaning)
                return match if has_one_reading(match.first, self.dispute, self.claims) else None
        return None

    def _judge(self, rules: Rules) -> RightAnswer | None:
        give_way()
        self.is_unreadable = False
        try:
            if self._match:
                readings = Readings(self.claims, [self._match.case_under(rules)])
            else:
                readings = readings_of(self.dispute, self.claims, rules, for_sums=False)
        except Refusal as refusal:
            self.is_unreadable = refusal.faults[0].code in _UNDER_ANY_RULES
            return None
        except Illegal:
            return None
        case, missing = readings.nearest, readings.missing
        upholds = readings.may_be_right and not case.breach
        if case.needs_whole_deal:  # Only its verdict can be tested.
            upholds = VALID in self.claims and not readings.differences
        elif self.rules.auto_arrange and not rules.auto_arrange:
            # Such rules get no credit for making the ruling impossible to test.
            upholds = upholds and all(fact.field is not Unknown.GROUPS for fact in missing)
        figures = None if case.correct is None else frozenset(case.correct.items())
        answer = RightAnswer(figures, upholds, bool(missing))
        return self._distinct.setdefault(answer, answer)


def _idle_settings(dispute: Dispute, rules: Rules) -> frozenset[str]:
    """Return the settings that cannot change the right answer, whatever the others are."""
    idle = _settings_beside(dispute.subjects)
    if dispute.hand is None:
        return idle
    game = game_of(rules)
    hand = game.as_read(dispute.hand)
    in_its_role = game.idle_settings(
        hand, rules, dispute.loser if dispute.role == "loser" else None
    )
    if dispute.lacks(Unknown.ROLE):
        return idle | (in_its_role & game.idle_settings(hand, rules, dispute.loser))
    return idle | in_its_role


@lru_cache(maxsize=8)
def _settings_beside(subjects: Subjects) -> frozenset[str]:
    return frozenset(name for name in SETTINGS if set(subjects).isdisjoint(SETTINGS[name].subjects))


def _with_usual_facts(dispute: Dispute, rules: Rules) -> Dispute:
    """Return the dispute with the usual value of each fact that its own rules do not price.

    Other rules then get no credit for a ruling that they only make impossible to test.
    """
    usual = [] if rules.deal_show else ["had_turn"]
    if rules.unsubmitted_hand != "full_count" and not game_of(rules).charge_needs_both_hands:
        usual.append("submitted")

    def told(each: Told) -> Told:
        unsaid: dict[str, Any] = {name: True for name in usual if getattr(each, name) is None}
        return replace(each, **unsaid) if unsaid else each

    def seated(deal: Seated) -> Seated:
        return replace(deal, players=tuple(told(s) if s.is_in else s for s in deal.players or ()))

    if dispute.hand:
        return told(dispute if dispute.role else replace(dispute, role="declarer"))
    if dispute.deal:
        return replace(dispute, deal=seated(dispute.deal))
    if dispute.game:
        events = (
            seated(event) if isinstance(event, DealEvent) and event.players else event
            for event in dispute.game.events
        )
        return replace(dispute, game=replace(dispute.game, events=tuple(events)))
    return dispute


def relevant_rules(dispute: Dispute, claims: Claims, rules: Rules, player: str | None) -> list[str]:
    """Return the settings that decided one player's outcome, or with None, anyone's."""
    trial, found = Trial(dispute, claims, rules), list[str]()

    def outcome(answer: RightAnswer | None) -> object:
        if answer is None or answer.figures is None or player is None:
            return answer and answer.figures
        return {(claim, value) for claim, value in answer.figures if claim.player in (player, None)}

    if dispute.reveal_seeds and any(record.shuffle for record in dispute.records):
        found += OF_THE_SHOE  # The reader needs them to work out the cards.
    with suppress(OverBudget):  # A shorter list is better than no report.
        usual = outcome(trial.under(NO_CHANGES))
        for name in _settings_to_report(rules):
            others = (trial.under(frozenset([change])) for change in nearby_changes(rules, name))
            if name not in found and any(each and outcome(each) != usual for each in others):
                found.append(name)
    return found


def _settings_to_report(rules: Rules) -> Iterator[str]:
    """Yield the settings of this game, but for those that are off both here and by default."""
    for name, value in rules.settings().items():
        setting = SETTINGS[name]
        is_off = (value is None or value is False) and not getattr(Rules, name)
        if is_off and not setting.matters_when_off:
            continue
        if rules.is_affected_by(setting) and setting.topic != TheGame.TITLE:
            yield name
