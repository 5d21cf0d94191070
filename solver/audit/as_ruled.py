"""What a ruling on one deal says, and what it implies of who won and what each player was charged.

What it leaves unsaid is taken as right, wherever that can be so beside what it says.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from solver.audit.findings import Claim, Claims


class Charges(NamedTuple):
    """Who won and who paid, by a ruling."""

    winners: set[str | None]  # Several if it is not known. None is nobody.
    points: Mapping[str, int]  # A player whose charge is not known is missing.


class DealRuling(NamedTuple):
    """The winner and the figures by player that a platform stated for one deal."""

    winner: str | None
    points: Mapping[str, int]
    nets: Mapping[str, int] = {}
    amounts: Mapping[str, int] = {}

    @classmethod
    def among(cls, claims: Claims) -> "DealRuling":
        """Gather the claims about one deal into a ruling."""

        def stated(field: str) -> dict[str, int]:
            return {
                claim.player: ruled
                for claim, ruled in claims.items()
                if claim.field == field and claim.player is not None
            }

        named = (ruled for claim, ruled in claims.items() if claim.field == "winner")
        return cls(next(named, None), stated("points"), stated("net"), stated("amounts"))

    @property
    def claims(self) -> Claims:
        """The ruling taken apart again."""
        figures = {"points": self.points, "net": self.nets, "amounts": self.amounts}
        claims = {Claim(field, p): n for field, each in figures.items() for p, n in each.items()}
        return claims if self.winner is None else {Claim("winner"): self.winner, **claims}

    @property
    def losers(self) -> set[str]:
        """The players whom the ruling charges points, or gives a negative net or amount."""
        charged = {player for player, points in self.points.items() if points}
        return charged | {player for player, figure in self._figures if figure < 0}

    @property
    def gainers(self) -> set[str]:
        """The players to whom the ruling gives a positive net or amount."""
        return {player for player, figure in self._figures if figure > 0}

    @property
    def _figures(self) -> list[tuple[str, int]]:
        return [*self.nets.items(), *self.amounts.items()]

    @property
    def charges_alone(self) -> "DealRuling":
        """The ruling without its nets and amounts, which value cards can turn either way."""
        return DealRuling(self.winner, self.points)

    def gives_the_win_to(self, player: str) -> bool:
        """Return whether the player is the named winner or, with none named, pays 0 or gains."""
        if self.winner is not None:
            return player == self.winner
        return self.points.get(player) == 0 or player in self.gainers

    def has_another_winner_than(self, player: str | None) -> bool:
        """Return whether another player is the named winner or, with none named, pays 0."""
        others = {self.winner, *self.points} - {player}
        return any(map(self.charges_alone.gives_the_win_to, filter(None, others)))

    def charges(
        self, winner: str | None, points: Mapping[str, int], played_on: Collection[str] = ()
    ) -> Charges:
        """Return who won and what each player was charged, as the ruling says or implies.

        `winner` and `points` are the right ones. Those who `played_on` went past the true end.

        >>> right = {"a": 0, "b": 18, "c": 10}
        >>> DealRuling(None, {"c": 20}).charges("a", right)
        Charges(winners={'a'}, points={'a': 0, 'b': 18, 'c': 20})
        >>> DealRuling(None, {"a": 80, "b": 0}).charges("a", right)
        Charges(winners={'b'}, points={'b': 0, 'c': 10, 'a': 80})
        >>> DealRuling("b", {}).charges("a", right)
        Charges(winners={'b'}, points={'b': 0, 'c': 10})
        """
        winners = self._possible_winners(winner, points, may_stand=winner not in played_on)
        unsaid = dict(points)
        if winners != {winner}:
            # One who rightly paid nothing, and by this ruling lost, has no right charge to take.
            unknown = {*winners, *played_on, winner}
            unknown |= {player for player in points if winner is None and not points[player]}
            unsaid = {player: 0 for player in points if winners == {player}}
            unsaid |= {player: charge for player, charge in points.items() if player not in unknown}
        from_nets = {player: -net for player, net in self.nets.items() if net <= 0}
        return Charges(winners, unsaid | from_nets | dict(self.points))

    def _possible_winners(
        self, winner: str | None, points: Mapping[str, int], *, may_stand: bool
    ) -> set[str | None]:
        losers = self.losers
        anyone: set[str | None] = {*(points.keys() - losers), None}
        if self.winner is not None:
            return anyone if self.winner in losers else {self.winner}
        # Points that nobody collects are right only in a deal that has such points.
        is_collected = winner is not None or any(points.values()) or not losers
        may_stand = may_stand and is_collected and winner not in losers
        uncharged = self.points.keys() - losers
        if may_stand:  # Then a 0 that is right, as for a free drop, says nothing of who won.
            uncharged = {player for player in uncharged if points[player] or player == winner}
        claimants = (self.gainers - losers) or uncharged
        if not claimants:
            return {winner} if may_stand else anyone
        return {*claimants} if len(claimants) == 1 else {*claimants, None}
