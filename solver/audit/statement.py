"""One player's part of an audit. It names no other loser, and holds none of their cards."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.audit.dispute import Dispute
from solver.audit.doubts import Doubt
from solver.audit.findings import MONEY_FIELDS, Claim, Finding, JudgedHand
from solver.audit.hands import POINTS
from solver.audit.hearing import AuditResult
from solver.audit.sum_sentences import (
    ABOUT_REMEDIES,
    say_debt,
    say_remedy,
    say_unpriced,
    say_wrong_either_way,
)
from solver.audit.sums import Sums
from solver.core.refusal import quoted
from solver.core.words import count, ordinal
from solver.deal.ledger import PlayerResult, Settlement
from solver.formats.events import MatchState
from solver.games import game_of
from solver.play.record import Replay
from solver.rules import Rules


class Statement(NamedTuple):
    finding: Finding  # On this player alone.
    sums: Sums
    is_square: bool  # What the player won or lost was tested, and is right.
    hand: JudgedHand | None
    winning_show: JudgedHand | None
    account: list[str]  # How the player's points and money come about.
    ruled: list[str]  # What the platform got wrong.
    unpriced: list[str]
    cautions: list[str]


def statement_for(dispute: Dispute, audit: AuditResult, rules: Rules) -> Statement:
    case, player = audit.case, None if dispute.hand else dispute.player
    sums, ruled = audit.sums.for_player(player), list(_ruled_wrongly(audit, player))
    stated = {claim for claim in audit.claims if claim.player == player}
    if ruled or sums.owed:
        finding = Finding.OVERTURNED
    elif stated and stated <= (case.correct or {}).keys() and not sums.entries:
        finding = Finding.UNDECIDABLE if audit.finding is Finding.UNDECIDABLE else Finding.UPHELD
    else:
        finding = Finding.UNDECIDABLE
    is_square = finding is Finding.UPHELD and _tests_the_money(stated, audit, rules)

    if player is None:
        account = [*case.account, *_price_of_hand(dispute, audit, rules)]
    elif case.deal:
        [result] = [result for result in case.deal.results if result.id == player]
        account = [*game_of(rules).account(result._replace(id="")), *_sums(case.deal, result)]
    else:
        account = list(_without_a_deal(dispute, audit, player))
    account += [said for who, said in case.for_players if who == player]
    account += [say_debt(each._replace(player=None), case.currency) for each in sums.owed]
    for remedy in sums.remedies:
        account += [ABOUT_REMEDIES, say_remedy(remedy, case.currency)]
    hand = next((each for each in case.hands if each.player == player), None)
    shows = (each for each in case.hands if each.declared_it and each is not hand)
    # In gin a valid knock can still lose, and is then the other's own business.
    won = next((each for each in shows if case.deal and each.player == case.deal.winner), None)
    unpriced = [say_unpriced(each._replace(player=None)) for each in sums.unpriced]
    doubts = {doubt for who, doubt in audit.doubts() if who == player}
    cautions = [doubt.warning.detail for doubt in Doubt if doubt in doubts]
    return Statement(finding, sums, is_square, hand, won, account, ruled, unpriced, cautions)


def _tests_the_money(stated: set[Claim], audit: AuditResult, rules: Rules) -> bool:
    """Whether these claims, which are right, fix all that their player won or lost."""
    correct = audit.case.correct or {}
    if any(claim.field in MONEY_FIELDS for claim in stated):
        return True
    if rules.why_no_point_value or audit.subject == "game":
        return False
    return any(
        (claim.field == "net" and correct[claim] < 0)
        or (claim.field == "points" and correct[claim] > 0 and not rules.has_value_cards)
        for claim in stated
    )


def _price_of_hand(dispute: Dispute, audit: AuditResult, rules: Rules) -> Iterator[str]:
    points, value = (audit.case.correct or {}).get(POINTS), dispute.point_value
    is_priced = audit.sums.owed or not (audit.sums.unpriced or rules.has_value_cards)
    if points and value is not None and is_priced and not rules.why_no_point_value:
        amount = dispute.currency.spell(dispute.currency.price(points, value))
        yield _priced(points, f"{value:f}", amount)


def _priced(points: int, value: str, amount: str) -> str:
    return f"{count(points, 'point')} at {value} a point come to {amount}."


def _ruled_wrongly(audit: AuditResult, player: str | None) -> Iterator[str]:
    for (field, who, event), ruled, correct in audit.differences:
        where = "" if event is None else f" at the game's {ordinal(event)} event"
        if field == "winner" and player in (ruled, correct):
            yield f"The platform named the wrong winner{where}."
        elif field == "valid":
            yield f"The platform ruled the hand {'valid' if ruled else 'invalid'}, which it is not."
        elif audit.is_charge_open:
            yield say_wrong_either_way(ruled)
        elif field in ("points", "net") and who == player:
            what = "charged" if field == "points" else "gave a net of"
            yield f"The platform {what} {count(ruled, 'point')}{where}, and {correct} is right."


def _sums(deal: Settlement, result: PlayerResult) -> Iterator[str]:
    net = deal.nets[result.id]
    if not deal.is_plain:
        pays = sum(each.points for each in deal.transfers if each.payer == result.id)
        yield (
            f"With the value cards and any cap, the player pays {pays} points "
            f"and collects {net + pays}."
        )
    if deal.stakes and result.amount is not None:
        spell = deal.stakes.currency.spell
        value = deal.stakes.point_value if result.point_value is None else result.point_value
        if net <= 0:
            yield _priced(-net, f"{value:f}", spell(-result.amount))
        else:
            yield (
                f"The player gains {count(net, 'point')}, at {value:f} a point. After the table's "
                f"rake of {spell(deal.rake or 0)}, the player gets {spell(result.amount)}."
            )


def _without_a_deal(dispute: Dispute, audit: AuditResult, player: str) -> Iterator[str]:
    result = audit.result
    if isinstance(result, MatchState):
        [own] = [each for each in result.standings if each.id == player]
        yield f"By the rules, the player stands on {own.told}."
        if (due := (audit.case.correct or {}).get(Claim("payouts", player))) is not None:
            yield f"The player is due {result.currency.spell(due)}."
        if breach := audit.breach:
            how = "is against the rules" if breach is audit.case.breach else "was ruled wrongly"
            yield f"The game's {ordinal(breach.place)} event {how}."
    elif isinstance(result, Replay) and result.violation and dispute.replay:
        move, _, detail = result.violation
        yield f"The deal's {ordinal(move)} move is illegal, so the deal has no result."
        names_another = any(
            quoted(each) in detail for each in dispute.replay.players if each != player
        )
        moves = dispute.replay.moves
        if moves and getattr(moves[move], "player", None) == player and not names_another:
            yield detail
    else:
        yield "Nobody had won when the deal was ended, so it has no result."
