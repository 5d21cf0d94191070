"""What a hand of gin could have cost, when cards or the defender's groups are not known."""

from collections.abc import Mapping, Sequence

from solver.deal.endings import Ending, OpenCharge, Unknown
from solver.deal.ledger import Charge, PlayerResult, Settlement, won_by
from solver.deal.seats import NoHand, Outcome, Seat
from solver.deal.winner import InAnyGame, NoWinner
from solver.games.gin.facts import GinCharge
from solver.games.gin.settlement import after_a_knock, settle
from solver.hand.scoring import most_points, score
from solver.hand.table import Table


def endings(seats: Sequence[Seat], table: Table) -> list[Ending]:
    """Return an ending for each player who could have won, and one for a tie if there can be."""
    try:
        deal = settle(seats, table)
    except NoHand:
        if not any(seat.is_in for seat in seats):
            raise
        return _with_any_cards(seats, table)
    except NoWinner as illegal:
        if not illegal.wrong_shows:
            raise
        return [Ending.cut_short(illegal.wrong_shows, illegal)]
    if any(seat.outcome is Outcome.KNOCK for seat in seats):
        [defender] = [seat for seat in seats if seat.is_in]
        if defender.submitted and defender.groups is None:
            return _with_any_groups(deal, defender, table)
    return [Ending(deal)]


def _with_any_groups(deal: Settlement, defender: Seat, table: Table) -> list[Ending]:
    """The defender's deadwood is anything from the best arrangement's to that of all the cards."""
    knocker, defence = sorted(deal.results, key=lambda result: result.id == defender.id)
    assert knocker.hand
    assert defence.hand
    most = score(table, (), defender.cards or ()).score
    if most == defence.hand.score:
        return [Ending(deal)]
    ways: dict[str | None, list[list[PlayerResult]]] = {}
    for deadwood in range(defence.hand.score, most + 1):
        hand = defence.hand._replace(score=deadwood)
        winner, results = after_a_knock(knocker.id, knocker.hand, defender.id, hand)
        ways.setdefault(winner, []).append(results)
    found = []
    for winner, each in ways.items():
        bases = {result.id: result.basis for result in each[0]}
        usual = [result._replace(basis=bases[result.id]) for result in deal.results]
        charges = sorted({sum(result.points for result in results) for results in each})
        unknown = {defender.id: Unknown.GROUPS}
        found.append(_ending(winner, usual, charges, unknown, decides_winner=len(ways) > 1))
    return found


def _with_any_cards(seats: Sequence[Seat], table: Table) -> list[Ending]:
    rules = table.rules
    bonus = max(rules.gin_bonus, rules.big_gin_bonus or 0, rules.undercut_bonus)
    most = (most_points(rules.hand_size, rules) + bonus) * (2 if rules.spade_doubles else 1)
    has_knock = any(seat.outcome is Outcome.KNOCK for seat in seats)
    still_in = next(seat.id for seat in seats if seat.is_in)
    lacking = [seat.id for seat in seats if seat.groups is None and seat.cards is None]
    unknown = {name: Unknown.HAND for name in lacking if has_knock or name != still_in}

    def ending(winner: str | None, of_one_in: Charge, of_other: Charge) -> Ending:
        results = [
            PlayerResult(seat.id, 0, of_one_in if seat.is_in else of_other) for seat in seats
        ]
        charges = range(1, most + 1) if winner else (0,)
        return _ending(winner, results, charges, unknown, decides_winner=has_knock)

    if not has_knock:
        return [ending(still_in, InAnyGame.LAST_PLAYER_IN, GinCharge.FORFEIT)]
    [knocker] = [seat.id for seat in seats if seat.outcome is Outcome.KNOCK]
    found = [
        ending(knocker, GinCharge.LOST_TO_KNOCK, GinCharge.KNOCK),
        ending(still_in, GinCharge.UNDERCUT, GinCharge.WAS_UNDERCUT),
    ]
    if not rules.undercut_on_tie:
        found.append(ending(None, GinCharge.TIED, GinCharge.TIED))
    return found


def _ending(
    winner: str | None,
    results: Sequence[PlayerResult],
    charges: Sequence[int],
    unknown: Mapping[str, Unknown],
    *,
    decides_winner: bool,
) -> Ending:
    """Return the ending in which the loser pays one of the `charges`."""
    opened = []
    for result in results:
        possible = (0,) if result.id == winner else charges
        lacks = (unknown[result.id],) if result.id in unknown else ()
        working = OpenCharge(result.id, lacks, possible, decides_winner)
        opened.append(result._replace(points=possible[0], working=working))
    return Ending(won_by(winner, opened))
