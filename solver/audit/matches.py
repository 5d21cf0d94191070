"""Auditing a match: its first wrong event and what followed, under each reading of open facts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from solver.audit.deals import explain_deal, judged_hands
from solver.audit.dispute import Dispute
from solver.audit.findings import (
    ANYTHING,
    MATCH_RESULT,
    WRONG_EVENT,
    Between,
    Breach,
    Case,
    Claim,
    Claims,
    DealAccount,
    Value,
)
from solver.audit.match_deals import Leaning, leanings, never_highest, start_audited_match
from solver.audit.match_sums import (
    Divergence,
    MatchEnd,
    PlatformScores,
    fees_from,
    follow_platform_scores,
)
from solver.audit.readings import OpenFact, Readings, rakes_to_try, with_unknown_end
from solver.audit.records import (
    ReplayedRecord,
    fails_its_seeds,
    fairness_of,
    why_no_result,
    with_a_longer_stock,
    with_whole_stock,
)
from solver.deal import Ending, OpenCharge, Settlement, Unknown
from solver.errors import Illegal, within
from solver.games import game_of, start_match
from solver.matches.events import (
    DealEvent,
    Event,
    LeaveEvent,
    Match,
    MatchState,
    RejoinEvent,
    Ruled,
    ScoreboardRow,
    ScoredDeal,
    SplitEvent,
    Status,
    VoidEvent,
)
from solver.matches.match import PUT_OUT_WRONGLY, SEED_REUSED, IllegalRecord, MatchInProgress
from solver.messages import N_, Message, Nth, Plural, Who
from solver.pacing import paced
from solver.play.record import Replay
from solver.rules import Rules

Scorer = Callable[[MatchInProgress, int], ScoredDeal]  # It is given the index of a deal's event.


class JudgedMatch(NamedTuple):
    """A match played by the rules, up to the first event that they forbid."""

    right: MatchInProgress
    breach: Breach | None
    deals: Claims  # The right answer for each deal that has a ruling.
    misruled: Mapping[int, Settlement | None]  # By event. A deal that came scored has none.
    cut_short: Replay | None = None  # If the breach is an illegal move in a deal's record.

    @property
    def payouts(self) -> dict[str, int]:
        """What each player is due, or nothing if the match is unfinished."""
        due = self.right.payouts
        return {} if due is None else {name: due.get(name, 0) for name in self.right.states}

    @property
    def next_event(self) -> int:
        """The first event that was not played."""
        return self.breach.place if self.breach else len(self.right.match.events)

    @property
    def outcome(self) -> object:
        """Everything about the match's end that the sums depend on."""
        eliminated = [row.eliminated for row in self.right.scoreboard]
        return self.payouts, self.next_event, self.right.status, eliminated

    @property
    def records(self) -> dict[int, ReplayedRecord]:
        """Each deal that was replayed from its record, by its event."""
        replays = {row.event: row.replay for row in self.right.scoreboard}
        if self.breach:
            replays[self.breach.place] = self.cut_short
        return {
            index: ReplayedRecord(event.replay, replay)
            for index, event in enumerate(self.right.match.events)
            if isinstance(event, DealEvent) and event.replay and (replay := replays.get(index))
        }

    def correct(self, payouts: Mapping[str, int]) -> Claims:
        """Return the right answer for each ruled deal, and these payouts."""
        return {**self.deals, **{Claim("payouts", name): due for name, due in payouts.items()}}

    @property
    def bare_case(self) -> Case:
        """The right answer, with no account and no sums."""
        return Case(self.correct(self.payouts), breach=self.breach)


def judge_match(
    match: Match,
    rules: Rules,
    scorer: Scorer | None = None,
    leaning: Leaning = never_highest,
    only: int | None = None,
) -> JudgedMatch:
    """Play a match by the rules, or `only` one event. A `scorer` may know some scores already."""
    right = start_audited_match(match, rules, leaning)
    correct: dict[Claim, Value] = {}
    misruled: dict[int, Settlement | None] = {}
    totals_are_known = only is None
    for index in paced(range(len(match.events)) if only is None else [only]):
        event = match.events[index]
        if isinstance(event, LeaveEvent) and event.state == "eliminated":
            correct[Claim("eliminated", event.player, index)] = event.player not in right.still_in
        try:
            if scorer and isinstance(event, DealEvent):
                with within("events", index):
                    right.enter(index, scorer(right, index))
            else:
                right.step(index, event)
        except IllegalRecord as illegal:
            breach = Breach(index, illegal.message, illegal.move)
            return JudgedMatch(right, breach, correct, misruled, illegal.replay)
        except Illegal as illegal:
            return JudgedMatch(right, Breach(index, illegal.message), correct, misruled)
        if not isinstance(event, DealEvent):
            continue
        row = right.scoreboard[-1]
        totals_are_known = totals_are_known and all(each.is_settled for each in _open_in(row))
        if event.ruled:
            points = {player: row.points.get(player, 0) for player in match.players}
            correct[Claim("winner", None, index)] = row.winner
            correct |= {Claim("points", player, index): lost for player, lost in points.items()}
            if not is_as_ruled(event, row.winner, points):
                misruled[index] = row.settlement
            # After one mistake, the later totals only repeat it.
            tests_totals = totals_are_known and not misruled
            for player, ruled in (event.ruled.totals or {}).items():
                total = right.totals.get(player, 0)
                correct[Claim("totals", player, index)] = total if tests_totals else ANYTHING
                if tests_totals and ruled != total:
                    misruled[index] = row.settlement
    return JudgedMatch(right, None, correct, misruled)


def _open_in(row: ScoreboardRow) -> Sequence[OpenCharge]:
    return Ending(row.settlement).open_charges if row.settlement else ()


def is_as_ruled(event: DealEvent, winner: str | None, points: Mapping[str, int]) -> bool:
    """Return whether a deal's result agrees with all that the platform ruled on it."""
    ruled = event.ruled or Ruled()
    charges = (ruled.points or {}).items()
    return ruled.winner in (None, winner) and all(points.get(who, 0) == n for who, n in charges)


def match_case(judged: JudgedMatch, leaning: Leaning) -> Case:
    """Return a match as it was played by the rules, beside the same on the platform's scores."""
    right, breach, misruled, records = judged.right, judged.breach, judged.misruled, judged.records
    match, rules = right.match, right.rules
    theirs = PlatformScores(None, {} if breach else judged.payouts, ())
    if misruled:
        theirs = follow_platform_scores(match, rules, leaning)
    divergence, next_event = theirs.divergence, judged.next_event
    if divergence and not breach and _only_an_ending_follows(divergence, match):
        divergence = None
    if breach and not divergence and right.payouts is None:
        divergence = Divergence.before(breach.place, right)
    later_fees = fees_from(divergence.next_event if divergence else next_event, right)
    state, first = right.state(), next(iter(misruled.values()), None)
    overruns = [
        Breach(index, replay.violation.message, replay.violation.move)
        for index, (_, replay) in records.items()
        if replay.violation and replay.is_over
    ]

    def explain() -> Iterator[Message]:
        yield from _misruled_deals(misruled, rules)
        for overrun in overruns:
            yield Message(
                "The game's {nth} event is a deal whose record goes on after its end. That end is "
                "the one that counts.",
                nth=Nth(overrun.place),
            )
        yield from theirs.wrongs
        for player, paid in later_fees.items():
            if paid:
                template = N_("{who} paid {amount} to rejoin, after play had gone wrong.")
                yield Message(template, who=Who(player), amount=state.currency.figure(paid))
        if breach:
            if not theirs.divergence:
                yield from _left_out(breach.place, match.events[breach.place], right)
            yield from _explain_breach(breach, judged)
        if not divergence:
            yield from _how_it_ended(state, rules)

    return Case(
        judged.correct({} if divergence else judged.payouts),
        explain,
        MatchEnd(right, divergence, later_fees, theirs).sums,
        judged=state,
        hands=judged_hands(first.results if first else ()),
        currency=state.currency,
        breach=breach,
        misruled=misruled,
        warnings=state.warnings,
        overrun=overruns[0] if overruns else None,
        fairness=_fairness(records, match, state),
    )


def _misruled_deals(misruled: Mapping[int, Settlement | None], rules: Rules) -> Iterator[Message]:
    for index, deal in misruled.items():
        yield DealAccount(index, explain_deal(deal, rules) if deal else (), is_misruled=True)


def _explain_breach(breach: Breach, judged: JudgedMatch) -> Iterator[Message]:
    if breach.message.code == PUT_OUT_WRONGLY:  # The payouts may be all that shows it.
        yield breach.message
        return
    template = N_("The game's {nth} event is against the rules.")
    if judged.misruled:
        template = N_("The game's {nth} event is against the rules once the scores are put right.")
    yield Message(template, code=WRONG_EVENT, nth=Nth(breach.place))
    if judged.cut_short:
        yield from why_no_result(*judged.records[breach.place])
    elif breach.message.players:
        yield breach.message
    else:  # A fault that names nobody may still show somebody's cards or score.
        yield breach.message.also_about(*judged.right.match.players)


def _fairness(
    records: Mapping[int, ReplayedRecord], match: Match, state: MatchState
) -> tuple[Message, ...]:
    """Return what the seeds show, and first, about which deals, unless that is all of them."""
    found = fairness_of(list(records.values()))
    for index, (_, replay) in records.items():
        if fails_its_seeds(replay):
            template = N_("The check of the seeds fails at the game's {nth} event.")
            return Message(template, nth=Nth(index)), *found
    if SEED_REUSED in state.warnings:
        found += (SEED_REUSED,)
    checked = sum(record.shuffle is not None for record, _ in records.values())
    others = sum(isinstance(event, DealEvent) for event in match.events) - checked
    unchecked = Plural(
        "The shuffle of {n} deal was not checked. What follows is about the other deals.",
        "The shuffles of {n} deals were not checked. What follows is about the other deals.",
        others,
    )
    return (unchecked, *found) if found and others else found


def _only_an_ending_follows(divergence: Divergence, match: Match) -> bool:
    """Return whether only a split or a call-off follows, so nobody played on wrong scores."""
    later = match.events[divergence.next_event :]
    return len(later) == 1 and isinstance(later[0], SplitEvent | VoidEvent)


def _left_out(index: int, event: Event, right: MatchInProgress) -> Iterator[Message]:
    if not isinstance(event, DealEvent) or right.payouts is not None:
        return
    if event.players is None and event.replay is None and event.winner is None:
        return  # A scored deal with no winner need not name those who paid nothing.

    template = N_("{who} was left out of the {nth} event, though still in the game on {on}.")
    if limit := right.rules.pool_limit:
        template = N_(
            "{who} was left out of the {nth} event, though still in the game on {on}, below the "
            "limit of {limit}."
        )
    for player in right.still_in:
        if player not in event.dealt_in:
            on = right.standing(player).position
            yield Message(template, who=Who(player), nth=Nth(index), on=on, limit=limit)


def _how_it_ended(match: MatchState, rules: Rules) -> Iterator[Message]:
    if match.payouts is None:
        template = N_("After {deals} the game is not finished, so nothing is due yet.")
    elif match.status is not Status.VOID:
        template = N_("The game ended after {deals}.")
    elif rules.void_settlement == "refund":
        template = N_(
            "The game was called off after {deals}, so every fee goes back, with no rake."
        )
    else:
        template = N_(
            "The game was called off after {deals}. Each player still in gets one fee back, and "
            "they share the other fees."
        )
    played = sum(not row.void for row in match.scoreboard)
    yield Message(template, deals=Plural("{n} deal", "{n} deals", played))
    yield from match.working
    if match.payouts is None:
        return
    for player in match.standings:
        who, on = Who(player.id), player.position
        due = match.currency.figure(match.payouts.get(player.id, 0))
        if match.status is Status.VOID:
            yield Message("{who} is due {due}.", code=MATCH_RESULT, who=who, due=due)
        elif not match.prize + match.rake:
            yield Message("{who} ends on {on}.", code=MATCH_RESULT, who=who, on=on)
        elif player.id in match.payouts:
            template = N_("{who} ends on {on}, and is due {due}.")
            yield Message(template, code=MATCH_RESULT, who=who, on=on, due=due)


def match_readings(
    match: Match, dispute: Dispute, claims: Claims, rules: Rules, *, for_sums: bool
) -> Readings:
    """Play a match under each reading of its open charges, its rake and its records' stocks."""

    def case_at(leaning: Leaning, played: Match = match) -> tuple[JudgedMatch, Case]:
        judged = judge_match(played, rules, leaning=leaning)
        return judged, match_case(judged, leaning) if for_sums else judged.bare_case

    if not dispute.lacks(Unknown.ENTRY_FEE):
        start_match(match, rules).check_has_entry_fee()
    if not dispute.is_audit:
        return Readings(claims, [case_at(None)[1]])
    if dispute.lacks(Unknown.EVENTS):
        return _deals_alone(match, claims, rules)
    judged, case = case_at(never_highest)
    payouts = [claim for claim in claims if claim.field == "payouts"]
    open_facts = _open_charges(judged, claims, [])
    tried = [(judged, case)]
    if _has_a_range(open_facts):
        for leaning in leanings(match.players):
            tried.append(case_at(leaning))
            if tried[-1][0].outcome != judged.outcome:
                break
    is_known = tried[-1][0].outcome == judged.outcome and not any(
        fact.charge and fact.charge.decides_winner and not fact.charge.is_settled
        for fact in open_facts
    )
    if not is_known:  # The true charges may lie between those that were tried, and end otherwise.
        furthest, case = max(tried, key=lambda each: len(each[0].right.scoreboard))
        open_facts = _open_charges(furthest, claims, payouts)
        rejoins = sum(isinstance(event, RejoinEvent) for event in match.events)
        any_payout = Between(0, (len(match.players) + rejoins) * judged.right.entry_fee)
        ends = _with_unknown_end(case, open_facts, claims, match, any_payout)
        tried = [(furthest, each) for each in ends]
    elif _is_rake_open(judged, dispute, claims):
        raked = [
            case_at(never_highest, replace(match, rake_percent=each))
            for each in _rakes(judged, claims)
        ]
        tried += raked
        matters = any(other.payouts != judged.payouts for other, _ in raked)
        open_facts.append(OpenFact("", Unknown.RAKE_PERCENT, payouts if matters else []))
    if leavers := _unexplained_leavers(judged, payouts):
        open_facts += leavers
        tried.append(case_at(never_highest, _with_one_put_out(match, leavers[0])))
    found = Readings(claims, [case for _, case in tried], open_facts)

    if _has_a_short_stock(judged):
        whole = _with_whole_stocks(match, rules)
        again = partial(match_readings, whole, dispute, claims, rules, for_sums=for_sums)
        return with_a_longer_stock(found, again, match.players)
    return found


def _unexplained_leavers(judged: JudgedMatch, payouts: list[Claim]) -> list[OpenFact]:
    """Return a fact for each player who stopped playing, and may have been put out."""
    found = []
    for index, event in enumerate(judged.right.match.events[: judged.next_event]):
        if isinstance(event, LeaveEvent) and event.state == "unknown":
            affects = [Claim("eliminated", event.player, index), *payouts]
            found.append(OpenFact(event.player, Unknown.STATE, affects, event=index))
    return found


def _with_one_put_out(match: Match, leaver: OpenFact) -> Match:
    events = list(match.events)
    events[leaver.event or 0] = LeaveEvent(player=leaver.player, state="eliminated")
    return replace(match, events=tuple(events))


def _deals_alone(match: Match, claims: Claims, rules: Rules) -> Readings:
    """Test each deal of a match that lacks some events. Its totals and payouts could be any."""
    open_facts = [OpenFact("", Unknown.EVENTS, list(claims))]
    correct: dict[Claim, Value] = {}
    misruled: dict[int, Settlement | None] = {}
    illegal: list[JudgedMatch] = []
    for index, event in enumerate(match.events):
        if isinstance(event, DealEvent):
            players = tuple(event.dealt_in) if len(event.dealt_in) > 1 else match.players
            judged = judge_match(replace(match, players=players), rules, only=index)
            correct, misruled = {**correct, **judged.deals}, {**misruled, **judged.misruled}
            open_facts += _open_charges(judged, claims, [])
            if judged.breach:
                illegal.append(judged)
    first = next(iter(misruled.values()), None)

    def explain() -> Iterator[Message]:
        yield from _misruled_deals(misruled, rules)
        for judged in illegal:
            assert judged.breach
            yield from _explain_breach(judged.breach, judged)

    hands = judged_hands(first.results if first else ())
    case = Case(correct, hands=hands, currency=match.currency, misruled=misruled)
    breach = illegal[0].breach if illegal else None
    ends = _with_unknown_end(case, open_facts, claims, match, ANYTHING)
    cases = [each._replace(explain=explain, breach=breach) for each in ends]
    return Readings(claims, cases, open_facts)


def put_out_by_the_payouts(readings: Readings, rules: Rules, match: Match) -> list[LeaveEvent]:
    """Return who was put out one point early, if the prize was paid while they were still in.

    On any lower score, it is as likely that the log lacks its last deals.
    """
    case = readings.nearest
    if readings.may_be_right or case.breach or case.misruled or not _paid_out(readings.claims):
        return []
    if not isinstance(case.judged, MatchState) or case.judged.payouts is not None:
        return []
    right = judge_match(match, rules).right
    unpaid = [each for each in right.still_in if not readings.claims[Claim("payouts", each)]]
    if not all(map(right.is_one_point_from_out, unpaid)):
        return []
    return [LeaveEvent(player=player, state="eliminated") for player in unpaid]


def has_one_reading(judged: JudgedMatch, dispute: Dispute, claims: Claims) -> bool:
    """Return whether the ruling leaves only the reading in which the match was played."""
    return not (
        dispute.lacks(Unknown.EVENTS)
        or _has_a_range(_open_charges(judged, claims, []))
        or _is_rake_open(judged, dispute, claims)
        or _has_a_short_stock(judged)
    )


def _has_a_range(open_facts: list[OpenFact]) -> bool:
    return any(fact.charge and not fact.charge.is_settled for fact in open_facts)


def _has_a_short_stock(judged: JudgedMatch) -> bool:
    rules = judged.right.rules
    return any(
        with_whole_stock(record, replay, rules) for record, replay in judged.records.values()
    )


def _open_charges(judged: JudgedMatch, claims: Claims, also: list[Claim]) -> list[OpenFact]:
    """Return the facts behind each open charge. Each affects the claims in `also`, too."""
    found = []
    for row in judged.right.scoreboard:
        for charge in _open_in(row):
            players = row.points if charge.decides_winner else [charge.player]
            own = [Claim("points", player, row.event) for player in players]
            own += [Claim("winner", None, row.event)] if charge.decides_winner else []
            stated = [claim for claim in own if claim in claims]
            if not charge.is_settled:
                stated += [claim for claim in claims if claim.field == "totals"]
            found += OpenFact.behind(charge, stated + also, row.event)
    return found


def _with_unknown_end(
    case: Case, open_facts: list[OpenFact], claims: Claims, match: Match, any_payout: Between
) -> Iterator[Case]:
    """Yield the case at the lowest and the highest of its open charges, with no known end."""
    unsettled = [fact for fact in open_facts if not (fact.charge and fact.charge.is_settled)]
    of_deals = {c: each for c, each in (case.correct or {}).items() if c.event is not None}
    payouts = {claim: any_payout for claim in claims if claim.field == "payouts"}
    for end in (0, -1):
        charges = {
            Claim("points", fact.player, fact.event): fact.charge.possible[end]
            for fact in unsettled
            if fact.charge
        }
        known = {**of_deals, **charges, **payouts}
        yield with_unknown_end(case, claims, match.players, unsettled[0].field, known)


def _paid_out(claims: Claims) -> int:
    return sum(paid for claim, paid in claims.items() if claim.field == "payouts")


def _is_rake_open(judged: JudgedMatch, dispute: Dispute, claims: Claims) -> bool:
    right = judged.right
    if dispute.lacks(Unknown.RAKE_PERCENT):
        return True
    if right.match.rake_percent is not None or all(claim.field != "payouts" for claim in claims):
        return False
    paid_in = right.fees + sum(fees_from(judged.next_event, right).values())
    return _paid_out(claims) < paid_in and bool(_paid_out(claims) or right.payouts)


def _rakes(judged: JudgedMatch, claims: Claims) -> Iterator[Decimal]:
    right = judged.right
    raked = right.fees
    if right.status is Status.VOID and right.rules.void_settlement == "refund":
        return iter(())
    if right.status is Status.VOID:  # Only the fees of those who are out are raked.
        raked -= len(right.still_in) * right.entry_fee
    return rakes_to_try(raked, right.fees - _paid_out(claims), right.rules.rake_rounding)


def _with_whole_stocks(match: Match, rules: Rules) -> Match:
    events = list(match.events)
    for index, event in enumerate(paced(events)):
        if isinstance(event, DealEvent) and (record := event.replay):
            whole = with_whole_stock(record, game_of(rules).replay(record, rules), rules)
            events[index] = replace(event, replay=whole or record)
    return replace(match, events=tuple(events))
