"""One player's part of an audit. It holds no fact that concerns another player."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import NamedTuple

from solver.audit import facts
from solver.audit.audit import AuditResult, concerns
from solver.audit.dispute import Dispute
from solver.audit.findings import MONEY_FIELDS, Case, Claim, Difference, Finding, JudgedHand
from solver.audit.readings import OpenFact
from solver.audit.sums import Sums
from solver.audit.working import judged_deals, money_of_deal, money_of_hand
from solver.deal import Charge, Settlement
from solver.facts import Fact
from solver.games import start_match
from solver.hand import Verdict
from solver.matches.events import Match, MatchState
from solver.rules import Rules
from solver.rules.setting import Subject


class Statement(NamedTuple):
    """What a player's report says."""

    player: str | None  # None for a hand that is judged alone.
    finding: Finding  # On this player alone.
    sums: Sums
    is_square: bool  # What the player won or lost was tested, and is right.
    hands: Mapping[int | None, Verdict]  # In a match, by the event of each disputed deal.
    winning_show: JudgedHand | None
    account: list[Fact]  # How the player's points and money come about.
    differences: list[Difference]  # What the platform got wrong, apart from money.
    wrong_standing: list[Fact]  # In a match, how the platform's scores misplace the player.
    disputed: Set[int | None]  # The events of a match that were ruled wrongly for the player.
    missing: list[OpenFact]  # What the ruling on this player cannot be tested without.
    fairness: list[Fact]  # What any seeds show, apart from other players' cards.


def statement_for(dispute: Dispute, audit: AuditResult, rules: Rules) -> Statement:
    """Return the part of an audit that is for the dispute's `player`."""
    case, player = audit.case, None if dispute.hand else dispute.player
    sums, known = audit.sums.for_player(player), audit.readings.account
    differences = [each for each in audit.differences if concerns(each, player)]
    stated = {claim for claim in audit.claims if claim.player == player}
    wrong_standing: list[Fact] = [
        fact
        for fact in known
        if isinstance(fact, facts.WrongPosition | facts.WronglyInOrOut) and fact.player == player
    ]
    is_unsure = player in audit.readings.unsure
    missing = [fact for fact in audit.missing if is_unsure or not stated.isdisjoint(fact.affects)]
    if differences or sums.owed or wrong_standing:
        finding = Finding.OVERTURNED
    elif stated and stated <= (case.correct or {}).keys() and not (sums.entries or missing):
        finding = Finding.UNDECIDABLE if audit.finding is Finding.UNDECIDABLE else Finding.UPHELD
    else:
        finding = Finding.UNDECIDABLE
    is_square = finding is Finding.UPHELD and _tests_the_money(stated, audit, rules)

    disputed = {each.claim.event for each in differences}
    if player is None:
        account = [*known, *money_of_hand(dispute, audit, rules)]
    else:
        match = case.judged if isinstance(case.judged, MatchState) else None
        if match and dispute.game and wrong_standing:
            disputed |= _collected_by(player, dispute.game, match, rules) & case.misruled.keys()
        # The report keeps to the deals that are in dispute, if there are any.
        deals = judged_deals(match, rules) if match and not disputed else ()
        account = list(_own_part((*deals, *known), player, disputed))
        if case.deal and not is_unsure:
            account += _money_of_deal(case.deal, player)
        elif match and not _has_result(account) and not is_unsure:
            account += _standing(match, audit, player)
    hands = _own_hands(case, player, disputed)
    shows = (each for each in case.hands if each.declared_it and each.player != player)
    # In gin a valid knock can still lose, and is then not shown to the other player.
    won = next((each for each in shows if case.deal and each.player == case.deal.winner), None)
    wrongs = differences, wrong_standing, disputed
    fairness = [fact for fact in case.fairness if set(fact.players) <= {player}]
    account = list(audit.known(account))
    return Statement(
        player, finding, sums, is_square, hands, won, account, *wrongs, missing, fairness
    )


def _collected_by(player: str, match: Match, state: MatchState, rules: Rules) -> set[int]:
    """Return the deals in which what the others were charged went to this player's score."""
    if not start_match(match, rules).winner_collects:
        return set()
    return {row.event for row in state.scoreboard if row.winner == player}


def _own_part(account: Iterable[Fact], player: str, disputed: Set[int | None]) -> Iterator[Fact]:
    """Yield the facts that concern no other player. `disputed` has events misruled for this one."""
    for fact in account:
        if isinstance(fact, facts.MisruledDeal) and fact.event not in disputed:
            yield facts.MisruledForAnother(fact.event)
        elif isinstance(fact, facts.DealOfMatch):
            own = tuple(_own_part(fact.account, player, disputed))
            if own or fact.event in disputed:
                yield replace(fact, account=own)
        elif set(fact.players) <= {player}:
            yield fact


def _own_hands(
    case: Case, player: str | None, disputed: Set[int | None]
) -> dict[int | None, Verdict]:
    if not case.misruled:
        own = next((each for each in case.hands if each.player == player), None)
        return {None: own.verdict} if own else {}
    return {
        event: result.hand
        for event, deal in case.misruled.items()
        if deal and event in disputed
        for result in deal.results
        if result.id == player and result.hand
    }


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


def _money_of_deal(deal: Settlement, player: str) -> Iterator[Fact]:
    net = deal.nets[player]
    if len(terms := tuple(_terms_of_net(deal, player))) > 1 or any(basis for basis, _ in terms):
        yield facts.NetAddedUp(terms, net)
    for fact in money_of_deal(deal):
        if isinstance(fact, facts.Lost) and fact.player == player:
            yield facts.LossPriced(fact.points, fact.value, fact.amount)
        elif net > 0 and player in fact.players:  # A gain is made of what the others lost.
            yield fact


def _terms_of_net(deal: Settlement, player: str) -> Iterator[tuple[Charge | None, int]]:
    charges = {result.basis for result in deal.results}
    terms = Counter[tuple[Charge | None, int]]()
    for payer, payee, points, basis in deal.transfers:
        if player in (payer, payee):
            terms[None if basis in charges else basis, -1 if payer == player else 1] += points
    return ((basis, sign * points) for (basis, sign), points in terms.items())


def _has_result(account: list[Fact]) -> bool:
    return any(isinstance(fact, facts.MatchResult) for fact in account)


def _standing(match: MatchState, audit: AuditResult, player: str) -> Iterator[Fact]:
    [standing] = [each for each in match.standings if each.id == player]
    yield facts.StandsOn(player, standing.position)
    if (due := (audit.case.correct or {}).get(Claim("payouts", player))) is not None:
        yield facts.MatchResult(player, None, match.currency.amount(due))
