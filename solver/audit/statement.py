"""One player's part of an audit. It holds no message that is about another player."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from solver.audit.audit import AuditResult, concerns, follows_from_others
from solver.audit.dispute import Dispute
from solver.audit.explanation import (
    explain_amounts,
    explain_price_of_hand,
    judged_deals,
    price_of_points,
    wrong_on_others,
)
from solver.audit.findings import (
    MATCH_RESULT,
    MONEY_FIELDS,
    WRONG_EVENT,
    WRONG_STANDING,
    Case,
    Claim,
    DealAccount,
    Difference,
    Finding,
    JudgedHand,
)
from solver.audit.sums import WHY_UNKNOWN, Sums
from solver.deal import Settlement
from solver.games import game_of, start_match
from solver.hand import Verdict
from solver.matches.events import Match, MatchState
from solver.messages import N_, Message, Nth, Who, Whom
from solver.money import Currency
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
    disputed: Set[int | None]  # The events of a match that were ruled wrongly for the player.
    wrongs: list[Message]  # What the platform got wrong, and what could not be tested or priced.
    account: list[Message]  # How the player's points and money come about.
    fairness: list[Message]  # What any seeds show, apart from other players' cards.


def statement_for(dispute: Dispute, audit: AuditResult, rules: Rules) -> Statement:
    """Return the part of an audit that is for the dispute's `player`."""
    case, player = audit.case, None if dispute.hand else dispute.player
    sums, known = audit.sums.for_player(player), audit.readings.account
    differences = [each for each in audit.differences if concerns(each, player)]
    stated = {claim for claim in audit.claims if claim.player == player}
    misplaced = [line for line in known if line.code == WRONG_STANDING and player in line.players]
    is_unsure = player in audit.readings.unsure
    missing = [fact for fact in audit.missing if is_unsure or not stated.isdisjoint(fact.affects)]
    if differences or sums.owed or misplaced:
        finding = Finding.OVERTURNED
    elif stated and stated <= (case.correct or {}).keys() and not (sums.entries or missing):
        finding = Finding.UNDECIDABLE if audit.finding is Finding.UNDECIDABLE else Finding.UPHELD
    else:
        finding = Finding.UNDECIDABLE

    disputed = {each.claim.event for each in differences}
    if player is None:
        account = [*known, *explain_price_of_hand(dispute, audit, rules, as_ruled_too=False)]
    else:
        if dispute.game and misplaced:
            disputed |= _collected_by(player, dispute.game, case, rules)
        account = _own_account(player, audit, disputed, rules)
    put_out = [line for line in misplaced if line.figures.get("was_put_out")]
    if put_out and case.breach:  # That the next deal lacks this player needs no saying.
        account = [
            line for line in account if line.code != WRONG_EVENT and line != case.breach.message
        ]
    wrongs = [_own_difference(each, case.currency) for each in differences]
    wrongs += put_out if wrongs else misplaced
    is_only_paid_wrongly = Claim("payouts", player) in stated and not misplaced
    if sums.owed and follows_from_others(player, audit) and not is_only_paid_wrongly:
        wrongs.append(wrong_on_others(player, audit))
    wrongs += [
        debt.what_was_moved(case.currency) for debt in sums.owed if debt.has_figures or not wrongs
    ]
    wrongs += [each.explain(case.currency) for each in sums.unpriced]
    said = {each.why for each in sums.unpriced}
    unsaid = (fact for fact in missing if WHY_UNKNOWN[fact.field] not in said)
    wrongs += dict.fromkeys(fact.why_untested(player) for fact in unsaid)
    if audit.claims and audit.finding is Finding.UPHELD and not (stated or wrongs):
        wrongs.append(Message("The ruling gives no points or money for {whom}.", whom=Whom(player)))

    shows = (each for each in case.hands if each.declared_it and each.player != player)
    # In gin a valid knock can still lose, and is then not shown to the other player.
    won = next((each for each in shows if case.deal and each.player == case.deal.winner), None)
    return Statement(
        player=player,
        finding=finding,
        sums=sums,
        is_square=finding is Finding.UPHELD and _tests_the_money(stated, audit, rules),
        hands=_own_hands(case, player, disputed),
        winning_show=won,
        disputed=disputed,
        wrongs=wrongs,
        account=[
            *(line for line in audit.known(account) if line not in wrongs),
            *(remedy.explain(case.currency) for remedy in sums.remedies),
        ],
        fairness=[line for line in case.fairness if line.players <= {player}],
    )


def _own_difference(difference: Difference, currency: Currency) -> Message:
    if difference.claim.field != "winner":
        return difference.explain(currency)
    # The one whom it named, or should have named, is another player.
    if (event := difference.claim.event) is None:
        return Message("The platform named the wrong winner.")
    return Message("The platform named the wrong winner at the game's {nth} event.", nth=Nth(event))


def _own_account(
    player: str, audit: AuditResult, disputed: Set[int | None], rules: Rules
) -> list[Message]:
    case = audit.case
    match = case.judged if isinstance(case.judged, MatchState) else None
    # The report keeps to the deals that are in dispute, if there are any.
    deals = judged_deals(match, rules) if match and not disputed else ()
    account = list(_own_part((*deals, *audit.readings.account), player, disputed))
    if player in audit.readings.unsure:
        return account
    if case.deal:
        account += _own_money(case.deal, player, rules)
    elif match and not any(line.code == MATCH_RESULT for line in account):
        account += _standing(match, audit, player)
    return account


def _collected_by(player: str, match: Match, case: Case, rules: Rules) -> set[int]:
    """Return the misruled deals in which the others' charges went to this player's score."""
    if not isinstance(case.judged, MatchState) or not start_match(match, rules).winner_collects:
        return set()
    won = {row.event for row in case.judged.scoreboard if row.winner == player}
    return won & case.misruled.keys()


def _own_part(
    account: Iterable[Message], player: str, disputed: Set[int | None]
) -> Iterator[Message]:
    """Yield the lines that are about no other player. `disputed` has this one's misruled events."""
    for line in account:
        if not isinstance(line, DealAccount):
            if line.players <= {player}:
                yield line
        elif line.is_misruled and line.event not in disputed:
            template = N_(
                "The game's {nth} event is a deal that was ruled wrongly for another player."
            )
            yield Message(template, nth=Nth(line.event))
        elif (own := list(_own_part(line.lines, player, disputed))) or line.event in disputed:
            yield DealAccount(line.event, own, is_misruled=line.is_misruled)


def _own_money(deal: Settlement, player: str, rules: Rules) -> Iterator[Message]:
    yield from game_of(rules).explain_net(deal, player)
    if not deal.stakes or (value := deal.stakes.point_value) is None:
        return
    [result] = [each for each in deal.results if each.id == player]
    if (net := deal.nets[player]) < 0:
        own_value = value if result.point_value is None else result.point_value
        yield price_of_points(-net, own_value, deal.stakes.currency)
    elif net > 0:  # A gain is made of what the others lost.
        yield from (line for line in explain_amounts(deal) if player in line.players)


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


def _standing(match: MatchState, audit: AuditResult, player: str) -> Iterator[Message]:
    [standing] = [each for each in match.standings if each.id == player]
    yield Message("By the rules, {whom} stands on {on}.", whom=Whom(player), on=standing.position)
    if (due := (audit.case.correct or {}).get(Claim("payouts", player))) is not None:
        yield Message("{who} is due {due}.", who=Who(player), due=match.currency.figure(due))
