"""What each player is owed, or owes, wherever the money can be worked out."""

from typing import NamedTuple

from solver.audit.findings import Claims
from solver.audit.hearing import Hearing
from solver.deal.ledger import Settlement, paid
from solver.games import game_of
from solver.rules import Rules


class Debt(NamedTuple):
    player: str | None
    ruled: int  # In minor units: won, or if negative, lost.
    correct: int

    @property
    def owed(self) -> int:
        """To the player."""
        return self.correct - self.ruled


def debts_of(hearing: Hearing, rules: Rules) -> list[Debt]:
    """An amount that the ruling states is taken as it stands. Any other follows from its points."""
    if not hearing.differences:
        return []
    debts = {
        each.claim.player: Debt(each.claim.player, each.ruled, each.correct)
        for each in hearing.differences
        if each.owed is not None
    }
    if (deal := hearing.case.deal) and deal.stakes:
        stated = {claim.player for claim in hearing.claims if claim.field == "amounts"}
        implied = _amounts_as_ruled(deal, hearing.claims, rules)
        for line in deal.lines:
            if line.id in implied.keys() - stated and implied[line.id] != line.amount:
                debts[line.id] = Debt(line.id, implied[line.id], line.amount or 0)
    return list(debts.values())


def _amounts_as_ruled(deal: Settlement, claims: Claims, rules: Rules) -> dict[str, int]:
    assert deal.stakes is not None
    assert deal.stakes.point_value is not None

    def by_player(field: str) -> dict[str | None, int]:
        return {claim.player: ruled for claim, ruled in claims.items() if claim.field == field}

    points, winner = by_player("points"), {None: deal.winner} | by_player("winner")
    own = {line.id: line.point_value for line in deal.lines if line.point_value is not None}
    amounts: dict[str, int] = {}
    # With another winner, and nothing said of what the true one paid, the sum is not known.
    if winner[None] == deal.winner or deal.winner in points:
        points[str(winner[None])] = 0
        lines = [line._replace(points=points.get(line.id, line.points)) for line in deal.lines]
        as_ruled = game_of(rules).between(str(winner[None]), lines, rules)
        amounts = {
            line.id: line.amount or 0 for line in paid(as_ruled, deal.stakes, own, rules).lines
        }
    for player, net in by_player("net").items():
        if player and net <= 0:
            amounts[player] = -deal.stakes.currency.price(
                -net, own.get(player, deal.stakes.point_value)
            )
    return amounts
