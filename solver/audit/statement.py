"""One player's part of an audit. It names no other loser, and holds none of their cards."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.audit.debts import Debt, debts_of
from solver.audit.findings import Claim, Finding, JudgedHand
from solver.audit.hearing import Hearing
from solver.audit.subjects import Dispute
from solver.core.refusal import quoted
from solver.core.words import count, ordinal
from solver.deal.ledger import Line, Settlement
from solver.formats.events import MatchState
from solver.games import game_of
from solver.play.record import Replay
from solver.rules import Rules


class Statement(NamedTuple):
    finding: Finding  # On this player alone.
    debt: Debt | None
    hand: JudgedHand | None
    winning_show: JudgedHand | None
    account: list[str]  # How the player's points come about.
    ruled: list[str]  # What the platform got wrong.
    sums: list[str]


def statement_for(dispute: Dispute, hearing: Hearing, rules: Rules) -> Statement:
    case, player = hearing.case, None if dispute.hand else dispute.player
    debt = next((each for each in debts_of(hearing, rules) if each.player == player), None)
    ruled = list(_ruled_wrongly(hearing, player))
    is_spoken_of = any(claim.player == player for claim in hearing.claims)
    finding = Finding.OVERTURNED if ruled or debt else Finding.UPHELD
    if hearing.finding is Finding.UNDECIDABLE or not (ruled or debt or is_spoken_of):
        finding = Finding.UNDECIDABLE

    sums: list[str] = []
    if player is None:
        account = list(case.account)
        if dispute.point_value is not None and case.correct:
            points, amount = case.correct[Claim("points")], case.correct[Claim("amounts")]
            sums = [_priced(points, f"{dispute.point_value:f}", case.currency.spell(-amount))]
    elif case.deal:
        [line] = [line for line in case.deal.lines if line.id == player]
        account = list(game_of(rules).account(line._replace(id="")))
        sums = list(_sums(case.deal, line))
    else:
        account = list(_without_a_deal(dispute, hearing, player))
    hand = next((each for each in case.hands if each.player == player), None)
    shows = (each for each in case.hands if each.declared_it and each is not hand)
    # In gin a valid knock can still lose, and is then the other's own business.
    won = next((each for each in shows if case.deal and each.player == case.deal.winner), None)
    return Statement(finding, debt, hand, won, account, ruled, sums)


def _priced(points: int, value: str, amount: str) -> str:
    return f"{count(points, 'point')} at {value} a point come to {amount}."


def _ruled_wrongly(hearing: Hearing, player: str | None) -> Iterator[str]:
    for (field, who, event), ruled, correct in hearing.differences:
        where = "" if event is None else f" at the game's {ordinal(event)} event"
        if field == "winner" and player in (ruled, correct):
            yield f"The platform named the wrong winner{where}."
        elif field == "valid":
            yield f"The platform ruled the hand {'valid' if ruled else 'invalid'}, which it is not."
        elif field in ("points", "net") and who == player:
            what = "charged" if field == "points" else "gave a net of"
            yield f"The platform {what} {count(ruled, 'point')}{where}, and {correct} is right."


def _sums(deal: Settlement, line: Line) -> Iterator[str]:
    net = deal.nets[line.id]
    if not deal.is_plain:
        pays = sum(each.points for each in deal.transfers if each.payer == line.id)
        yield (
            f"With the value cards and any cap, the player pays {pays} points "
            f"and collects {net + pays}."
        )
    if deal.stakes and line.amount is not None:
        spell = deal.stakes.currency.spell
        value = deal.stakes.point_value if line.point_value is None else line.point_value
        if net <= 0:
            yield _priced(-net, f"{value:f}", spell(-line.amount))
        else:
            yield (
                f"The player gains {count(net, 'point')}, at {value:f} a point. After the table's "
                f"rake of {spell(deal.rake or 0)}, the player gets {spell(line.amount)}."
            )


def _without_a_deal(dispute: Dispute, hearing: Hearing, player: str) -> Iterator[str]:
    result = hearing.result
    if isinstance(result, MatchState):
        [own] = [each for each in result.standings if each.id == player]
        yield f"By the rules, the player stands on {own.told}."
        if result.payouts is not None:
            yield f"The player is due {result.currency.spell(result.payouts.get(player, 0))}."
        yield from (said for who, said in hearing.case.followed if who == player)
        if breach := hearing.case.breach:
            yield f"The game cannot be followed past its {ordinal(breach.event)} event."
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
