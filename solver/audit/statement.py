"""One player's part of an audit. It holds no fact that concerns another player."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.audit import facts
from solver.audit.audit import AuditResult
from solver.audit.dispute import Dispute
from solver.audit.facts import Doubt
from solver.audit.findings import MONEY_FIELDS, Claim, Difference, Finding, JudgedHand
from solver.audit.hands import POINTS
from solver.audit.sums import Sums
from solver.core.facts import Fact
from solver.deal.ledger import Settlement
from solver.formats.events import MatchState
from solver.rules import Rules
from solver.rules.setting import Subject


class Statement(NamedTuple):
    """What a player's report says."""

    player: str | None  # None for a hand that is judged alone.
    finding: Finding  # On this player alone.
    sums: Sums
    is_square: bool  # What the player won or lost was tested, and is right.
    hand: JudgedHand | None
    winning_show: JudgedHand | None
    account: list[Fact]  # How the player's points and money come about.
    differences: list[Difference]  # What the platform got wrong, apart from money.
    doubts: list[Doubt]


def statement_for(dispute: Dispute, audit: AuditResult, rules: Rules) -> Statement:
    """Return the part of an audit that is for the dispute's `player`."""
    case, player = audit.case, None if dispute.hand else dispute.player
    sums = audit.sums.for_player(player)
    differences = [each for each in audit.differences if concerns(each, player)]
    stated = {claim for claim in audit.claims if claim.player == player}
    if differences or sums.owed:
        finding = Finding.OVERTURNED
    elif stated and stated <= (case.correct or {}).keys() and not sums.entries:
        finding = Finding.UNDECIDABLE if audit.finding is Finding.UNDECIDABLE else Finding.UPHELD
    else:
        finding = Finding.UNDECIDABLE
    is_square = finding is Finding.UPHELD and _tests_the_money(stated, audit, rules)

    if player is None:
        account = [*case.account, *_money_of_hand(dispute, audit, rules)]
    else:
        account = [fact for fact in case.account if set(fact.players) <= {player}]
        if case.deal:
            account += _money_of_deal(case.deal, player)
        elif isinstance(audit.judged, MatchState) and not _has_result(account):
            account += _standing(audit.judged, audit, player)
    hand = next((each for each in case.hands if each.player == player), None)
    shows = (each for each in case.hands if each.declared_it and each is not hand)
    # In gin a valid knock can still lose, and is then not shown to the other player.
    won = next((each for each in shows if case.deal and each.player == case.deal.winner), None)
    doubts = [doubt for doubt in Doubt if (player, doubt) in audit.doubts()]
    return Statement(player, finding, sums, is_square, hand, won, account, differences, doubts)


def concerns(difference: Difference, player: str | None) -> bool:
    """Return whether a difference is about this player, and is not about money."""
    claim, ruled, correct = difference
    if claim.field == "winner":
        return player in (ruled, correct)
    return claim.player == player and claim.field not in MONEY_FIELDS


def _tests_the_money(stated: set[Claim], audit: AuditResult, rules: Rules) -> bool:
    """Whether these claims, which are right, fix all that their player won or lost."""
    correct = audit.case.correct or {}
    if any(claim.field in MONEY_FIELDS for claim in stated):
        return True
    if rules.why_no_point_value or audit.subject is Subject.GAME:
        return False
    return any(
        (claim.field == "net" and correct[claim] < 0)
        or (claim.field == "points" and correct[claim] > 0 and not rules.has_value_cards)
        for claim in stated
    )


def _money_of_hand(dispute: Dispute, audit: AuditResult, rules: Rules) -> Iterator[Fact]:
    points, value = (audit.case.correct or {}).get(POINTS), dispute.point_value
    is_priced = audit.sums.owed or not (audit.sums.unpriced or rules.has_value_cards)
    if points and value is not None and is_priced and not rules.why_no_point_value:
        currency = dispute.currency
        yield facts.LossPriced(points, value, currency.amount(currency.price(points, value)))


def _money_of_deal(deal: Settlement, player: str) -> Iterator[Fact]:
    [result] = [result for result in deal.results if result.id == player]
    net = deal.nets[player]
    if not deal.is_plain:
        pays = sum(each.points for each in deal.transfers if each.payer == player)
        yield facts.PaysAndCollects(player, pays, net + pays)
    if deal.stakes and deal.stakes.point_value is not None and result.amount is not None:
        amount = deal.stakes.currency.amount
        value = deal.stakes.point_value if result.point_value is None else result.point_value
        if net <= 0:
            yield facts.LossPriced(-net, value, amount(-result.amount))
        else:
            rake = amount(deal.rake or 0)
            yield facts.GainPriced(player, net, value, rake, amount(result.amount))


def _has_result(account: list[Fact]) -> bool:
    return any(isinstance(fact, facts.MatchResult) for fact in account)


def _standing(match: MatchState, audit: AuditResult, player: str) -> Iterator[Fact]:
    [standing] = [each for each in match.standings if each.id == player]
    yield facts.StandsOn(player, standing.position)
    if (due := (audit.case.correct or {}).get(Claim("payouts", player))) is not None:
        yield facts.MatchResult(player, None, match.currency.amount(due))
