"""The sums for a deal whose true end is not known. Nobody is asked to pay anything back."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.audit.as_ruled import DealRuling
from solver.audit.findings import Claims, Difference
from solver.audit.prices import PointValues
from solver.audit.sums import Debt, Remedy, Sums, Unpriced, WhyUnpriced
from solver.deal.ledger import PlayerResult


class CutShort(NamedTuple):
    """A deal as it stood when play left the rules, or when its record ran out."""

    players: Sequence[str]
    already_out: Sequence[PlayerResult]  # Their charges were fixed by then.
    values: PointValues
    went_astray: bool
    last_to_show: str | None = None  # In a record that ends on a wrong show.

    def sums(self, claims: Claims, _: Sequence[Difference]) -> Sums:
        """Return refunds of overcharges for those already out, and any remedies for the rest."""
        ruling, out = DealRuling.among(claims), {result.id: result for result in self.already_out}
        was_let_win = self.last_to_show not in (None, *ruling.losers) and (
            {ruling.winner, *ruling.gainers} <= {None, self.last_to_show}
        )
        of_one_still_in = self._remedy if self.went_astray or was_let_win else self._unfinished
        return Sums.of(
            *(
                self._overcharge(out[player], ruling)
                if player in out
                else of_one_still_in(player, ruling)
                for player in self.players
            )
        )

    def _overcharge(self, result: PlayerResult, ruling: DealRuling) -> Debt | Unpriced | None:
        player, right = result.id, self.values.rules.capped_loss(result.points)
        lost, right_loss = self._points_lost(player, ruling), self.values.loss(player, right)
        if right_loss is not None and (loss := self._loss(player, lost, ruling)) is not None:
            return Debt(player, -loss, -right_loss) if loss > right_loss else None
        if lost is not None and lost > right:
            return Unpriced(player, self.values.why_missing, lost - right)
        return None

    def _remedy(self, player: str, ruling: DealRuling) -> Remedy | Unpriced | None:
        # With value cards, a charge is only a part of what a player lost.
        is_partial = self.values.rules.has_value_cards and player not in ruling.nets
        lost = None if is_partial else self._points_lost(player, ruling)
        if (loss := self._loss(player, lost, ruling)) is not None:
            return Remedy(player, loss)
        if lost is not None:
            return Unpriced(player, self.values.why_missing) if lost > 0 else None
        if is_partial:
            return Unpriced(player, WhyUnpriced.AMOUNT_NOT_STATED)
        if player != ruling.winner:
            return Unpriced(player, WhyUnpriced.CHARGE_NOT_STATED)
        return Unpriced(player, WhyUnpriced.WINNER_ALSO_LOST) if player in ruling.losers else None

    def _unfinished(self, player: str, ruling: DealRuling) -> Unpriced | None:
        return Unpriced(player, WhyUnpriced.UNFINISHED) if player in ruling.losers else None

    def _points_lost(self, player: str, ruling: DealRuling) -> int | None:
        if player in ruling.nets:
            return -ruling.nets[player]
        if player in ruling.points and player != ruling.winner:
            return self.values.rules.capped_loss(ruling.points[player])
        return None

    def _loss(self, player: str, points: int | None, ruling: DealRuling) -> int | None:
        if player in ruling.amounts:
            return -ruling.amounts[player]
        return None if points is None else self.values.loss(player, max(points, 0))
