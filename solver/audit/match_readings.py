"""The readings of a match: its open charges, its rake, and the stocks of its records."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from solver.audit.dispute import Dispute
from solver.audit.findings import Between, Case, Claim, Claims
from solver.audit.match_deals import Leaning, leanings, lowest
from solver.audit.matches import JudgedMatch, judge_match, match_case
from solver.audit.payouts import fees_from
from solver.audit.readings import OpenFact, Readings, rakes_to_try, with_unknown_end
from solver.audit.records import with_a_longer_stock, with_whole_stock
from solver.deal import Ending, Unknown
from solver.games import game_of
from solver.matches.events import DealEvent, Match, RejoinEvent, Status
from solver.pacing import paced
from solver.rules import Rules


def match_readings(
    match: Match, dispute: Dispute, claims: Claims, rules: Rules, *, for_sums: bool
) -> Readings:
    """Play a match under each reading of its open charges, its rake and its records' stocks."""

    def case_at(leaning: Leaning, played: Match = match) -> tuple[JudgedMatch, Case]:
        judged = judge_match(played, rules, leaning=leaning)
        return judged, match_case(judged, leaning) if for_sums else judged.bare_case

    if not dispute.is_audit:
        return Readings(claims, [case_at(None)[1]])
    judged, case = case_at(lowest)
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
        tried = [(furthest, each) for each in _with_unknown_end(case, open_facts, claims, match)]
    elif _is_rake_open(judged, dispute, claims):
        raked = [
            case_at(lowest, replace(match, rake_percent=each)) for each in _rakes(judged, claims)
        ]
        tried += raked
        matters = any(other.payouts != judged.payouts for other, _ in raked)
        open_facts.append(OpenFact("", Unknown.RAKE_PERCENT, payouts if matters else []))
    found = Readings(claims, [case for _, case in tried], open_facts)

    if _has_a_short_stock(judged):
        whole = _with_whole_stocks(match, rules)
        again = partial(match_readings, whole, dispute, claims, rules, for_sums=for_sums)
        return with_a_longer_stock(found, again, match.players)
    return found


def has_one_reading(judged: JudgedMatch, dispute: Dispute, claims: Claims) -> bool:
    """Return whether the ruling leaves only the reading in which the match was played."""
    return not (
        _has_a_range(_open_charges(judged, claims, []))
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
    """Return the facts behind each open charge. Those that no ruling fixes `also` affect these."""
    found = []
    for row in judged.right.scoreboard:
        for charge in Ending(row.settlement).open_charges if row.settlement else ():
            players = row.points if charge.decides_winner else [charge.player]
            own = [Claim("points", player, row.event) for player in players]
            own += [Claim("winner", None, row.event)] if charge.decides_winner else []
            stated = [claim for claim in own if claim in claims]
            found += OpenFact.behind(charge, stated + also, row.event)
    return found


def _with_unknown_end(
    case: Case, open_facts: list[OpenFact], claims: Claims, match: Match
) -> Iterator[Case]:
    """Yield the case at the lowest and the highest of its open charges, with no known end."""
    unsettled = [(f, f.charge) for f in open_facts if f.charge and not f.charge.is_settled]
    of_deals = {c: each for c, each in (case.correct or {}).items() if c.event is not None}
    rejoins = sum(isinstance(event, RejoinEvent) for event in match.events)
    fees = (len(match.players) + rejoins) * match.currency.exactly(match.entry_fee or Decimal(0))
    payouts = {claim: Between(0, fees) for claim in claims if claim.field == "payouts"}
    for end in (0, -1):
        charges = {Claim("points", f.player, f.event): each.possible[end] for f, each in unsettled}
        known = {**of_deals, **charges, **payouts}
        yield with_unknown_end(case, claims, match.players, unsettled[0][0].field, known)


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
