"""The sums for one deal: debts where its true end is known, and remedies where it is not."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.audit.findings import Claims, DealRuling, Difference
from solver.audit.sums import NO_SUMS, Debt, PointValues, Remedy, Sums, Unpriced, WhyUnpriced
from solver.deal import PlayerResult, Settlement
from solver.games import game_of


def sums_at_the_end(
    deal: Settlement,
    values: PointValues,
    played_on: Collection[str],
    claims: Claims,
    differences: Sequence[Difference],
) -> Sums:
    """Return what each player is owed, or why that has no price, in a deal that truly ended.

    Those who `played_on` went past that end, because the platform did not stop there.
    """
    if not differences and not played_on:
        return NO_SUMS
    ruling = DealRuling.among(claims)
    if ruling.winner is None and ruling.points == {name: abs(n) for name, n in deal.nets.items()}:
        ruling = ruling._replace(winner=deal.winner)  # Its winner's points may be those won.
    if deal.winner is None or ruling.gives_the_win_to(deal.winner):
        played_on = ()  # The platform has the right winner, so the later moves did no harm.
    ledger = _LedgerAsRuled(deal, values, ruling, played_on)
    if values.rules.why_no_point_value:
        denied = [deal.winner] if deal.winner and ledger.winners != {deal.winner} else []
        why = WhyUnpriced.POINTS_HAVE_NO_PRICE
        return Sums.of(*misruled_players(differences, why, also=[*denied, *played_on]))
    return Sums.of(*(ledger.sum_for(result, differences) for result in deal.results))


def misruled_players(
    differences: Sequence[Difference], why: WhyUnpriced, also: Collection[str] = ()
) -> Iterator[Unpriced]:
    """Yield each player whom a wrong figure or winner concerns, with any overcharge."""
    overcharged: dict[str | None, int | None] = dict.fromkeys(also)
    for (field, player, _), ruled, correct in differences:
        if field == "points":
            overcharged[player] = (overcharged.get(player) or 0) + ruled - correct
        elif field in ("winner", "net", "totals"):
            for name in filter(None, (ruled, correct) if field == "winner" else (player,)):
                overcharged.setdefault(name, None)
    return (Unpriced(player, why, points or None) for player, points in overcharged.items())


class _LedgerAsRuled:
    """Each player's net and amount according to the platform, where those can be worked out."""

    def __init__(
        self, deal: Settlement, values: PointValues, ruling: DealRuling, played_on: Collection[str]
    ) -> None:
        self.deal, self.values, self.ruling = deal, values, ruling
        points = {result.id: result.points for result in deal.results}
        telling = ruling.charges_alone if self.trade_value_cards else ruling
        self.winners, self.charges = telling.charges(deal.winner, points, played_on)
        self.winner_also_lost = ruling.winner in telling.losers

        nets = self._whole_nets()
        self.is_balanced = bool(nets)
        amounts = values.amounts(nets) if nets else {}
        if not nets or (ruling.amounts and not _agree(ruling.amounts, amounts)):
            nets, amounts = self._standalone_nets(), {}
        self.nets = nets
        self.amounts = (amounts or self._standalone_amounts()) | dict(ruling.amounts)

    @cached_property
    def trade_value_cards(self) -> set[str]:
        """Those whose net may hold payments for value cards, rightly or by the ruling."""
        deal = self.deal
        # Only those who dropped or went have no hand, but the last player in may send none.
        holders = [
            result for result in deal.results if result.hand or deal.winner in (result.id, None)
        ]
        may_hold_any = any(result.hand is None or result.hand.value for result in holders)
        has_value_cards = self.values.rules.has_value_cards and may_hold_any
        return {result.id for result in holders if has_value_cards}

    def _whole_nets(self) -> Mapping[str, int]:
        """Return every player's net by the ruling, or an empty mapping if any is unknown."""
        deal, stated, rules = self.deal, self.ruling.nets, self.values.rules
        if len(stated) == len(deal.results) and not sum(stated.values()):
            return {result.id: stated[result.id] for result in deal.results}
        if len(self.charges) < len(deal.results) or self.winner_also_lost:
            return {}
        if not any(self.charges.values()) and not self.trade_value_cards:
            nothing = dict.fromkeys(self.charges, 0)  # Whoever won.
            return nothing if _agree(stated, nothing) else {}
        if len(self.winners) > 1:
            return {}
        [winner] = self.winners
        if winner != deal.winner and self.trade_value_cards:
            return {}  # Who the platform took to be still in, and so to trade them, is not known.
        results = [result._replace(points=self.charges[result.id]) for result in deal.results]
        nets = game_of(rules).transfers_for(winner, results, rules).nets
        return nets if _agree(stated, nets) else {}

    def _standalone_nets(self) -> dict[str, int]:
        """Return the nets that rest on no other player's figures."""
        doubtful = {*self.winners, *self.trade_value_cards, self.ruling.winner}
        charged = {
            player: -self.values.rules.capped_loss(points)
            for player, points in self.ruling.points.items()
            if player not in doubtful
        }
        return charged | dict(self.ruling.nets)

    def _standalone_amounts(self) -> dict[str, int]:
        amounts = {}
        for player, net in self.nets.items():
            if net <= 0 and (loss := self.values.loss(player, -net)) is not None:
                amounts[player] = -loss
            elif net > 0 and self.winners == {player} and not self.trade_value_cards:
                others = [result.id for result in self.deal.results if result.id != player]
                if (gain := self.values.gain(player, net, others)) is not None:
                    amounts[player] = gain
        return amounts

    def sum_for(
        self, result: PlayerResult, differences: Sequence[Difference]
    ) -> Debt | Unpriced | None:
        player, has_money = result.id, result.amount is not None
        if player in self.amounts:
            return Debt(player, self.amounts[player], result.amount or 0)
        if player in self.nets:
            short = self.deal.nets[player] - self.nets[player]
            if short or (has_money and self._may_be_wronged(player, differences)):
                return Unpriced(player, self.values.why_missing, short or None)
        elif self._may_be_wronged(player, differences):
            return Unpriced(player, self._why_unknown(player))
        return None

    def _may_be_wronged(self, player: str, differences: Sequence[Difference]) -> bool:
        """Return False if nothing in the ruling shows that this player's figures are wrong."""
        rests_on_others = player == self.deal.winner or player in self.trade_value_cards
        paid_money = self.values.stakes.point_value is not None and self.charges.get(player)
        lacks_value = bool(paid_money) and player not in self.values.by_player
        is_in_doubt = lacks_value or player in self.winners or player not in self.charges
        if self.winners != {self.deal.winner} and (rests_on_others or is_in_doubt):
            return True
        wrong = {claim.field for claim, _, _ in differences}
        # Points balance, so a wrong net that nothing stated accounts for came from someone.
        is_unstated = player not in {*self.ruling.points, *self.ruling.nets}
        if "net" in wrong and is_unstated and not self.is_balanced:
            return True
        is_named = any(claim.player == player for claim, _, _ in differences)
        return is_named or (rests_on_others and not wrong.isdisjoint(("points", "net")))

    def _why_unknown(self, player: str) -> WhyUnpriced:
        if self.winner_also_lost and player == self.ruling.winner:
            return WhyUnpriced.WINNER_ALSO_LOST
        if len(self.winners) > 1 and player in self.winners and self.ruling.winner is None:
            return WhyUnpriced.WINNER_NOT_STATED
        if len(self.charges) < len(self.deal.results) and player not in self.trade_value_cards:
            return WhyUnpriced.CHARGE_NOT_STATED
        return WhyUnpriced.AMOUNT_NOT_STATED


def _agree(stated: Mapping[str, int], derived: Mapping[str, int]) -> bool:
    return stated.items() <= derived.items()


class CutShort(NamedTuple):
    """A deal as it stood when play left the rules, or when its record ran out."""

    players: Sequence[str]
    already_out: Sequence[PlayerResult]  # Their charges were fixed by then.
    values: PointValues
    left_the_rules: bool
    last_to_show: str | None = None  # In a record that ends on a wrong show.

    def sums(self, claims: Claims, _: Sequence[Difference]) -> Sums:
        """Return refunds of overcharges for those already out, and any remedies for the rest."""
        ruling, out = DealRuling.among(claims), {result.id: result for result in self.already_out}
        was_let_win = self.last_to_show not in (None, *ruling.losers) and (
            {ruling.winner, *ruling.gainers} <= {None, self.last_to_show}
        )
        of_one_still_in = self._remedy if self.left_the_rules or was_let_win else self._unfinished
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
