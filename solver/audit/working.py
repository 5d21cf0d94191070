"""How each figure comes about, with or without a ruling: for a screen or a report."""

from collections.abc import Iterator
from dataclasses import replace

from solver.audit import facts
from solver.audit.audit import AuditResult
from solver.audit.cases import case_of
from solver.audit.deals import account_of_deal
from solver.audit.dispute import Dispute, Played, Undisputed
from solver.audit.hands import POINTS
from solver.audit.readings import Readings
from solver.deal import Settlement
from solver.facts import Fact
from solver.matches.events import DealEvent, Match, MatchState
from solver.pacing import paced
from solver.rules import Rules


def without_a_ruling(played: Played, rules: Rules) -> AuditResult:
    """Return the right answer and its account, in the form of an audit that tests nothing."""
    if isinstance(played, Match):
        events = (
            replace(each, ruled=None) if isinstance(each, DealEvent) else each
            for each in played.events
        )
        played = replace(played, events=tuple(events))
    dispute = Undisputed.about(played)
    return AuditResult(dispute.subject, Readings({}, [case_of(dispute, rules)]))


def money_of_hand(dispute: Dispute, audit: AuditResult, rules: Rules) -> Iterator[Fact]:
    """Yield what a lone hand's right charge costs, and if a sum is owed, the platform's charge."""
    right, value = (audit.case.correct or {}).get(POINTS), dispute.point_value
    is_priced = audit.sums.owed or not (audit.sums.unpriced or rules.has_value_cards)
    if value is not None and is_priced and not audit.missing and not rules.why_no_point_value:
        currency, ruled = dispute.currency, audit.claims[POINTS] if audit.sums.owed else None
        for points in filter(None, (right, ruled)):
            yield facts.LossPriced(points, value, currency.amount(currency.price(points, value)))


def money_of_deal(deal: Settlement) -> Iterator[Fact]:
    """Yield how the points become money: each loss, then the rake, then each gain."""
    if not deal.stakes or deal.stakes.point_value is None:
        return
    amount, nets = deal.stakes.currency.amount, deal.nets
    gains = {player: net for player, net in nets.items() if net > 0}
    values = set()
    for result in deal.results:
        if nets[result.id] < 0:
            value = deal.stakes.point_value if result.point_value is None else result.point_value
            values.add(value)
            yield facts.Lost(result.id, -nets[result.id], value, amount(-(result.amount or 0)))
    won, rake = sum(each.amount or 0 for each in deal.results if each.id in gains), deal.rake or 0
    if gains:
        percent = deal.stakes.rake
        alike = values.pop() if len(values) == 1 else None
        yield facts.LossesRaked(
            alike, amount(won + rake), percent, amount(rake), amount(won), tuple(nets)
        )
    for result in deal.results:
        if gain := gains.get(result.id):
            yield facts.Gained(result.id, gain, sum(gains.values()), amount(result.amount or 0))


def judged_deals(match: MatchState, rules: Rules) -> Iterator[facts.DealOfMatch]:
    """Yield the account of each deal that the referee scored from its cards."""
    for row in paced(match.scoreboard):
        if row.settlement and not row.void:
            yield facts.DealOfMatch(row.event, tuple(account_of_deal(row.settlement, rules)))
