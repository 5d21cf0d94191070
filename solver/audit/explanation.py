"""An audit in sentences, from its finding to its sums, and how points become money."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from solver.audit.audit import AuditResult, follows_from_others, points_short
from solver.audit.cases import case_of
from solver.audit.deals import explain_deal
from solver.audit.dispute import Dispute, Played, Undisputed
from solver.audit.findings import ABOUT_MONEY, MONEY_FIELDS, DealAccount, Finding
from solver.audit.hands import POINTS
from solver.audit.readings import Readings
from solver.audit.sums import WhyUnpriced, explain_remedies
from solver.deal import FOR_OWN_REPORT, Settlement
from solver.matches.events import DealEvent, Match, MatchState
from solver.messages import (
    N_,
    Message,
    Money,
    Paragraph,
    Plural,
    Points,
    Who,
    Whom,
    language_in_use,
)
from solver.money import Currency, explain_rake
from solver.pacing import paced
from solver.rules import Rules


def in_words(account: Iterable[Message]) -> list[str]:
    """Return the lines of an account. Some are only for a player's own report."""
    lines = []
    for message in account:
        if message.code != FOR_OWN_REPORT or language_in_use().reader in message.players:
            lines.append(str(message))
        if isinstance(message, DealAccount):
            lines += in_words(message.lines)
    return lines


def explain_finding(audit: AuditResult) -> Message:
    if audit.finding is Finding.UPHELD:
        return Message("The platform's ruling is right.")
    if audit.finding is Finding.OVERTURNED:
        return Message("The platform's ruling is wrong under the rules in force.")
    if audit.readings.may_be_right:
        return Message(
            "The platform's ruling may be right, but a fact that would decide it is missing."
        )
    if audit.case.needs_whole_deal:
        return Message("The platform's charge cannot be tested against this hand alone.")
    return Message("The platform's ruling cannot be tested against this record.")


def explain_audit(audit: AuditResult) -> Iterator[Message]:
    """Yield the finding, then how the right answer is reached, what differs, and the sums."""
    case = audit.case
    yield explain_finding(audit)
    yield from audit.known(audit.readings.account)
    if case.breach:  # The seeds may be what is wrong. Otherwise they can wait until after the sums.
        yield from case.fairness
    if case.needs_whole_deal and audit.finding is Finding.UNDECIDABLE:
        yield WhyUnpriced.NEEDS_WHOLE_DEAL.what_to_send
    yield from dict.fromkeys(fact.what_would_decide() for fact in audit.missing)
    for difference in audit.differences:
        if difference.claim.field not in MONEY_FIELDS or not difference.is_known:
            yield difference.explain(case.currency)
    for debt in audit.sums.owed:
        if follows_from_others(debt.player, audit):
            yield from what_the_winner_collects(debt.player, audit)
        yield debt.explain(case.currency)
    yield from (each.explain_to_staff(case.currency) for each in audit.sums.unpriced)
    yield from explain_remedies(audit.sums.remedies, case.currency)
    yield from (change.explain() for change in audit.would_hold)
    yield from no_rule_explains(audit)
    if not case.breach:
        yield from case.fairness


def no_rule_explains(audit: AuditResult) -> Iterator[Message]:
    if audit.differences and audit.all_tried and not audit.would_hold:
        yield Message(
            "No single change of a common house rule explains the ruling. That leaves several "
            "changes together, an unusual rule, or a mistake."
        )


def explain_in_brief(audit: AuditResult) -> Iterator[Message]:
    """Yield the first thing that was wrong, for a reader who knows no field or setting."""
    currency = audit.case.currency
    for difference in audit.differences[:1]:
        if difference.owed is None:
            yield difference.explain(currency)
    if breach := audit.case.breach or audit.case.overrun:
        yield breach.message
    for debt in sorted(audit.sums.owed, key=lambda each: -each.owed)[:1]:
        yield debt.explain(currency)


def wrong_on_others(player: str | None, audit: AuditResult) -> Message:
    """Return why a player has a sum, though the ruling has that player's own points right."""
    wrong = Message("The platform's ruling on another player is wrong.")
    return Paragraph(wrong, *what_the_winner_collects(player, audit))


def what_the_winner_collects(player: str | None, audit: AuditResult) -> Iterator[Message]:
    if not (short := points_short(player, audit)):
        return
    if short < 0:
        template = N_(
            "The others were charged {points} too many, and {whom} collects what they pay."
        )
    else:
        template = N_(
            "The others were charged {points} too few, and {whom} collects what they pay."
        )
    yield Message(template, points=Points(abs(short)), whom=Whom(player))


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


def explain_price_of_hand(
    dispute: Dispute, audit: AuditResult, rules: Rules, *, as_ruled_too: bool = True
) -> Iterator[Message]:
    """Yield what a lone hand's right charge costs, and if a sum is owed, the platform's charge."""
    right, value = (audit.case.correct or {}).get(POINTS), dispute.point_value
    is_priced = audit.sums.owed or not (audit.sums.unpriced or rules.has_value_cards)
    if value is not None and is_priced and not audit.missing and not rules.why_no_point_value:
        ruled = audit.claims[POINTS] if audit.sums.owed and as_ruled_too else None
        for points in filter(None, (right, ruled)):
            yield price_of_points(points, value, dispute.currency)


def explain_amounts(deal: Settlement) -> Iterator[Message]:
    """Yield how the points become money: each loss, then the rake, then each gain."""
    if not deal.stakes or deal.stakes.point_value is None:
        return
    money, nets = deal.stakes.currency.figure, deal.nets
    amounts = {result.id: result.amount or 0 for result in deal.results}
    values = {
        result.id: deal.stakes.point_value if result.point_value is None else result.point_value
        for result in deal.results
        if nets[result.id] < 0
    }
    for player, value in values.items():
        yield Message(
            "{who} loses {points} at {value} a point, which comes to {amount}.",
            code=ABOUT_MONEY,
            who=Who(player),
            points=Points(-nets[player]),
            value=Money(value),
            amount=money(-amounts[player]),
        )
    if not (gains := {player: net for player, net in nets.items() if net > 0}):
        return
    won, rake = sum(amounts[player] for player in gains), deal.rake or 0
    losses = Message("The losses come to {amount}.", amount=money(won + rake))
    if len(set(values.values())) == 1:
        template = N_("At {value} a point, the losses come to {amount}.")
        losses = Message(template, value=Money(min(values.values())), amount=money(won + rake))
    raked = explain_rake(deal.stakes.rake, money(rake), money(won))
    yield Paragraph(losses, *raked, code=ABOUT_MONEY, about=list(nets))
    template = N_("{who} gains {points}, and so gets all of that: {amount}.")
    if len(gains) > 1:
        template = N_(
            "{who} gains {points} of the {all} that were gained, and so gets that share: {amount}."
        )
    for player, gain in gains.items():
        yield Message(
            template,
            code=ABOUT_MONEY,
            who=Who(player),
            points=Points(gain),
            all=sum(gains.values()),
            amount=money(amounts[player]),
        )


def price_of_points(points: int, value: Decimal, currency: Currency) -> Message:
    return Plural(
        "{n} point at {value} a point comes to {amount}.",
        "{n} points at {value} a point come to {amount}.",
        points,
        value=Money(value),
        amount=currency.figure(currency.price(points, value)),
    )


def judged_deals(match: MatchState, rules: Rules) -> Iterator[DealAccount]:
    """Yield the account of each deal that the referee scored from its cards."""
    for row in paced(match.scoreboard):
        if row.settlement and not row.void:
            yield DealAccount(row.event, explain_deal(row.settlement, rules), is_misruled=False)
