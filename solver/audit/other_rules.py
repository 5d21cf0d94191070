"""Judging a dispute again under other rules: to explain a ruling, or to fit a rule book."""

from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from solver.audit.cases import readings_of
from solver.audit.dispute import Dispute
from solver.audit.findings import MONEY_FIELDS, Case, Claim, Claims, Value
from solver.audit.hands import VALID
from solver.audit.match_deals import Leaning, never_highest, start_audited_match
from solver.audit.matches import JudgedMatch, Scorer, has_one_reading, is_as_ruled, judge_match
from solver.audit.readings import Readings
from solver.audit.seat_trials import SeatTrials
from solver.deal import Deal, Seat, Unknown, table_for
from solver.errors import Illegal, Refusal, within
from solver.games import FORMATS, game_of, start_match
from solver.matches.events import DealEvent, Match, ScoredDeal, State, Status
from solver.matches.match import MatchInProgress
from solver.money import Stakes
from solver.pacing import OverBudget, give_way, paced
from solver.rules import SETTINGS, Rules
from solver.rules.changes import NO_CHANGES, Change, Changes, nearby_changes, rules_with
from solver.rules.hand_settings import OF_THE_SHOE, TheGame, ValueCards
from solver.rules.setting import MATCHES, Subjects

Told = TypeVar("Told", Dispute, Seat)
Seated = TypeVar("Seated", Deal, DealEvent)

_UNDER_ANY_RULES = ("wrong_card_count", "unknown_player", "duplicate_id")

_MONEY_SETTINGS = {
    *("rake_rounding", "max_total_loss", "neighbour_jokers"),
    *(name for name, setting in SETTINGS.items() if setting.topic == ValueCards.TITLE),
}


class RightAnswer(NamedTuple):
    """The right answer under some rules, and how the ruling stands against it."""

    figures: frozenset[tuple[Claim, Value]] | None  # None for a deal whose end is not known.
    upholds: bool  # The rules allow all that happened, and the ruling can be right.
    lacks_a_fact: bool
    errs_only_in_money: bool  # Or in a game's totals.


class Trial:
    """A dispute and its ruling, to be judged under many changes to the `base` rules.

    The dispute's own `overrides` outweigh any change. Each answer is worked out once.
    """

    is_unreadable = False  # Its last refusal would be the same under any rules.

    def __init__(
        self, dispute: Dispute, claims: Claims, base: Rules, overrides: Mapping[str, object] = {}
    ) -> None:
        self.rules = base.changed(overrides) if overrides else base
        self.dispute, self.claims = _with_usual_facts(dispute, self.rules), claims
        self._base, self._overrides = base, frozenset(map(Change._make, overrides.items()))
        self._seats = SeatTrials(self.dispute, claims, self.rules)
        self._idle = _idle_settings(self.dispute, self.rules).union(overrides, self._seats.idle)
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
            alike = self._fewer_with_the_same_answer(relevant, rules)
            self._answers[relevant] = self._judge(rules) if alike is None else self.under(alike)
        return self._answers[relevant]

    def _fewer_with_the_same_answer(self, changes: Changes, rules: Rules) -> Changes | None:
        for change in changes if self._seats.settings else ():
            fewer = changes - {change}
            if fewer and fewer not in self._answers:
                continue
            if not (without_it := rules_with(self._base, fewer, self._overrides)):
                continue
            if _only_allows_more_cards(change, without_it) and self.under(fewer):
                return fewer
            is_of_seats = change.setting in self._seats.settings
            if is_of_seats and self._seats.are_alike(changes, rules, change, without_it):
                return fewer
        return None

    def may_be_mended_by(self, changes: Changes) -> bool:
        """Return False if only money is wrong, and none of these changes bears on money."""
        of_money = self._money_settings
        return of_money is None or any(change.setting in of_money for change in changes)

    @cached_property
    def _money_settings(self) -> Set[str] | None:
        """The settings that turn points into money, if the ruling's points are whole and right.

        Any other setting then leaves the money wrong, or makes the points wrong too.
        """
        dispute, answer = self.dispute, None
        if not self._seats.misruled and _states_every_charge(dispute, self.claims):
            answer = self.under(NO_CHANGES)
        if answer is None or not answer.errs_only_in_money or self.rules.has_value_cards:
            return None
        if dispute.game is None:
            return _MONEY_SETTINGS
        return _MATCH_SETTINGS.union(_MONEY_SETTINGS, FORMATS[self.rules.format].also_reads)

    def upholds(self, changes: Changes) -> bool:
        if changes and changes not in self._answers and not self._may_uphold(changes):
            return False
        answer = self.under(changes)
        return answer is not None and answer.upholds

    def _may_uphold(self, changes: Changes) -> bool:
        """A quick test, which spares judging the whole dispute under most changes."""
        if (as_it_stands := self._answers.get(NO_CHANGES)) and as_it_stands.upholds:
            return True
        if not self.may_be_mended_by(changes):
            return False
        if (rules := rules_with(self._base, changes, self._overrides)) is None:
            return False
        if (seat := self._seats.misruled) and not seat.may_be_right(changes, rules):
            return False
        if self.dispute.game and not _may_pay_as_ruled(self.dispute, self._payouts, rules):
            return False
        return not self._match or self._match.may_uphold(rules)

    @cached_property
    def _payouts(self) -> dict[str, int]:
        ruled = self.claims.items()
        return {claim.player or "": paid for claim, paid in ruled if claim.field == "payouts"}

    def right_figures(self, changes: Changes) -> Claims:
        """Return what the ruling should have said, as far as that is known."""
        answer = self.under(changes)
        figures = answer.figures if answer else None
        return {claim: value for claim, value in figures or () if claim in self.claims}

    @cached_property
    def _match(self) -> "MatchScores | None":
        """The match's scores, or None if it is no match, is refused, or has several readings."""
        if self.dispute.game:
            with suppress(Refusal):
                leaning = never_highest if self.dispute.is_audit else None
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
        wrong = {difference.claim.field for difference in readings.differences}
        in_money = bool(wrong) and wrong <= {"net", "totals", *MONEY_FIELDS} and not case.breach
        answer = RightAnswer(figures, upholds, bool(missing), in_money)
        return self._distinct.setdefault(answer, answer)


def _only_allows_more_cards(change: Change, rules: Rules) -> bool:
    """Whether the change can do no more to seats than let them hold more copies of a card."""
    if change.setting == "decks":
        return isinstance(change.value, int) and change.value > rules.decks
    return change == ("reshuffle_dropped_hands", True)


def _may_pay_as_ruled(dispute: Dispute, payouts: Mapping[str, int], rules: Rules) -> bool:
    """Return False if the end of a game shows its payouts to be wrong, whatever came before."""
    assert dispute.game
    if not payouts or dispute.lacks(Unknown.EVENTS) or dispute.lacks(Unknown.ENTRY_FEE):
        return True
    with suppress(Refusal, Illegal):  # Judging the whole game will say what is wrong.
        match, last = start_match(dispute.game, rules), dispute.game.events[-1:]
        is_rake_known = not (
            dispute.game.rake_percent is None or dispute.lacks(Unknown.RAKE_PERCENT)
        )
        if not match.may_pay_out(payouts, is_rake_known=is_rake_known):
            return False
        # A prize of a few minor units may give a share of 0.
        if match.pays_the_last_winner and sum(payouts.values()) >= len(payouts):
            for deal in last:
                if isinstance(deal, DealEvent):
                    return any(
                        each is None or payouts.get(each) for each in _winners_of(deal, rules)
                    )
    return True


def _winners_of(deal: DealEvent, rules: Rules) -> list[str | None]:
    """Return each player who could have won the deal. None is nobody, or is not known."""
    if deal.players is None or deal.void:
        return [deal.winner]
    endings = game_of(rules).endings(deal.players, table_for(deal.players, deal, rules), Stakes())
    return [ending.deal.winner for ending in endings if not ending.fault]


def _states_every_charge(dispute: Dispute, claims: Claims) -> bool:
    """Return whether the ruling gives the points of every player but each deal's winner."""
    deals: dict[int | None, Sequence[str]] = {}
    if dispute.deal and dispute.seat_count in (None, len(dispute.deal.players)):
        deals[None] = [seat.id for seat in dispute.deal.players]
    for index, event in enumerate(dispute.game.events if dispute.game else ()):
        if isinstance(event, DealEvent) and not event.void:
            deals[index] = event.dealt_in
    return bool(deals) and all(
        sum(not claims.get(Claim("points", player, index)) for player in players) == 1
        for index, players in deals.items()
    )


def _idle_settings(dispute: Dispute, rules: Rules) -> frozenset[str]:
    """Return the settings that cannot change the right answer, whatever the others are."""
    idle = _settings_for_other_subjects(dispute.subjects)
    game = game_of(rules)
    if dispute.hand is None:
        return idle | game.idle_in_record(dispute.replay) if dispute.replay else idle
    hand = game.as_read(dispute.hand)
    in_its_role = game.idle_settings(
        hand, rules, dispute.loser if dispute.role == "loser" else None
    )
    if dispute.lacks(Unknown.ROLE):
        return idle | (in_its_role & game.idle_settings(hand, rules, dispute.loser))
    return idle | in_its_role


@lru_cache(maxsize=8)
def _settings_for_other_subjects(subjects: Subjects) -> frozenset[str]:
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
        return each._replace(**unsaid) if isinstance(each, Seat) else replace(each, **unsaid)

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
    found: list[str] = []

    def outcome(answer: RightAnswer | None) -> object:
        if answer is None or answer.figures is None or player is None:
            return answer and answer.figures
        return {(claim, value) for claim, value in answer.figures if claim.player in (player, None)}

    if dispute.reveal_seeds and any(record.shuffle for record in dispute.records):
        found += OF_THE_SHOE  # The reader needs them to work out the cards.
    with suppress(OverBudget):  # A shorter list is better than no report.
        trial = Trial(dispute, claims, rules)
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


_MATCH_SETTINGS = {
    name
    for name, setting in SETTINGS.items()
    if setting.subjects == MATCHES or setting.topic == TheGame.TITLE
}
# The number of deals is not among them, as it decides whether players may drop.
_SETTINGS_OF_NO_DEAL = {
    "rake_rounding",
    *(name for name, each in SETTINGS.items() if each.subjects == MATCHES and name != "deals"),
}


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
        self._to_check = _deals_to_check(self._scores)

    def case_under(self, rules: Rules) -> Case:
        """Return the case, which has only the right answer and any breach."""
        changed = _settings_that_differ(rules, self._rules)
        if not self._deals_stand(rules, changed):
            return self._played(rules, {}).bare_case
        if changed.isdisjoint(_MATCH_SETTINGS.union(self.first.right.also_reads)):
            return self.first.bare_case
        return self._played(rules, dict(self._scores)).bare_case

    def may_uphold(self, rules: Rules) -> bool:
        """Return False if a misruled deal is still misruled."""
        try:
            match = start_audited_match(self._match, rules, self._leaning)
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

    def _deals_stand(self, rules: Rules, changed: Set[str]) -> bool:
        """Return whether each deal has the same winner and points, or is illegal as before."""
        match = start_audited_match(self._match, rules, self._leaning)
        return changed <= _SETTINGS_OF_NO_DEAL or all(
            _winner_and_points(self._score(match, key)) == _winner_and_points(self._scores[key])
            for key in paced(self._to_check)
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


@lru_cache(maxsize=1024)
def _settings_that_differ(rules: Rules, others: Rules) -> frozenset[str]:
    return frozenset(name for name in SETTINGS if getattr(rules, name) != getattr(others, name))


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
