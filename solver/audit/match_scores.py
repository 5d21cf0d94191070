"""The scores of one match's deals, kept so that other rules need not judge every deal again."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.audit.findings import Case, Claims
from solver.audit.match_deals import Leaning, start_audited_match
from solver.audit.matches import JudgedMatch, Scorer, is_as_ruled, judge_match
from solver.errors import Illegal, Refusal, within
from solver.games import game_of
from solver.matches.events import DealEvent, Match, ScoredDeal, State, Status
from solver.matches.match import MatchInProgress
from solver.pacing import paced
from solver.rules import SETTINGS, Rules
from solver.rules.hand_settings import TheGame
from solver.rules.setting import MATCHES

_OF_A_MATCH = {
    name
    for name, setting in SETTINGS.items()
    if setting.subjects == MATCHES or setting.topic == TheGame.TITLE
}
# The number of deals is not among them, as it decides whether players may drop.
_OF_NO_DEAL = {name for name, each in SETTINGS.items() if each.subjects == MATCHES} - {"deals"}


class _DealKey(NamedTuple):
    """All that a deal's score depends on, beside the rules."""

    event: int  # The first that has the same cards and figures.
    states: tuple[State, ...]
    status: Status


class MatchScores:
    """A match as it was first played. What a change of rules cannot touch is taken from that."""

    def __init__(self, match: Match, rules: Rules, leaning: Leaning) -> None:
        self._match, self._rules, self._leaning = match, rules, leaning
        first_like: dict[str, int] = {}
        self._deals = {
            index: event for index, event in enumerate(match.events) if isinstance(event, DealEvent)
        }
        self._alike = {
            index: first_like.setdefault(repr(_without_remarks(event)), index)
            for index, event in self._deals.items()
        }
        self._scores: dict[_DealKey, ScoredDeal | None] = {}  # None for a deal that is illegal.
        self._keys: dict[int, _DealKey] = {}
        self.first = self._played(rules, self._scores)
        self._to_check = {key: self._idle_in(key) for key in _deals_to_check(self._scores)}

    def case_under(self, rules: Rules) -> Case:
        """Return the case, which has only the right answer and any breach."""
        changed = {name for name in SETTINGS if getattr(rules, name) != getattr(self._rules, name)}
        if not self._deals_stand(rules, changed):
            return self._played(rules, {}).bare_case
        if changed.isdisjoint(_OF_A_MATCH.union(self.first.right.also_reads)):
            return self.first.bare_case
        return self._played(rules, dict(self._scores)).bare_case

    def may_uphold(self, claims: Claims, rules: Rules) -> bool:
        """Return False if the payouts do not add up, or a misruled deal is still misruled."""
        try:
            match = start_audited_match(self._match, rules, self._leaning)
            paid = [amount for claim, amount in claims.items() if claim.field == "payouts"]
            if paid and not match.may_pay_out(sum(paid)):
                return False
            if self.first.right.deals:  # Other rules may make a deal a tie-breaker. It is short.
                return True
            for index in paced(self.first.misruled):
                deal = self._score(match, self._keys[index])
                if deal and not is_as_ruled(self._deals[index], deal.winner, deal.points):
                    return False
        except Refusal:
            return False
        return True

    def _played(self, rules: Rules, scores: dict[_DealKey, ScoredDeal | None]) -> JudgedMatch:
        return judge_match(self._match, rules, self._scorer(scores), self._leaning)

    def _idle_in(self, key: _DealKey) -> frozenset[str]:
        seats, deal = self._deals[key.event].players, self._scores[key]
        if seats and deal and deal.settlement:
            return game_of(self._rules).idle_in_deal(seats, deal.settlement)
        return frozenset()

    def _deals_stand(self, rules: Rules, changed: set[str]) -> bool:
        """Return whether each deal has the same winner and points, or is illegal as before."""
        match = start_audited_match(self._match, rules, self._leaning)
        of_deals = changed - _OF_NO_DEAL
        return all(
            _winner_and_points(self._score(match, key)) == _winner_and_points(self._scores[key])
            for key in paced(each for each, idle in self._to_check.items() if of_deals - idle)
        )

    def _score(self, match: MatchInProgress, key: _DealKey) -> ScoredDeal | None:
        match.states = dict(zip(match.states, key.states, strict=True))
        match.status = key.status
        match.payouts = {} if key.status in (Status.FINISHED, Status.VOID) else None
        with suppress(Illegal), within("events", key.event):
            return match.score(self._deals[key.event])
        return None

    def _scorer(self, scores: dict[_DealKey, ScoredDeal | None]) -> Scorer:
        def score(match: MatchInProgress, index: int) -> ScoredDeal:
            key = _DealKey(self._alike[index], tuple(match.states.values()), match.status)
            self._keys.setdefault(index, key)
            if (deal := scores.get(key)) is None:
                scores[key] = None
                deal = scores[key] = match.score(self._deals[index])
            return deal

        return score


def _without_remarks(event: DealEvent) -> DealEvent:
    # The ruling chooses among the readings of a deal that is judged here.
    ruled = event.ruled if event.replay or event.players else None
    return replace(event, id=None, at=None, meta=None, ruled=ruled)


def _winner_and_points(deal: ScoredDeal | None) -> object:
    return deal and (deal.winner, deal.points)


def _deals_to_check(scores: Mapping[_DealKey, ScoredDeal | None]) -> list[_DealKey]:
    """Return enough deals to show whether other rules change any deal.

    Of those that came as points, one is enough for each figure, as rules can only forbid it.
    """
    first_with: dict[Hashable, _DealKey] = {}
    for key, deal in scores.items():
        if deal and deal.winner and not deal.settlement:
            for player, lost in deal.points.items():
                is_winner = player == deal.winner
                first_with.setdefault((lost, is_winner, len(deal.points), key.status), key)
        else:
            first_with[key] = key
    return list(dict.fromkeys(first_with.values()))
