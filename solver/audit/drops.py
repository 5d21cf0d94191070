"""Auditing a deal in which a player dropped, where it is not said if that was a first drop."""

from collections.abc import Sequence
from dataclasses import replace

from solver.audit.deals import deal_case
from solver.audit.dispute import Dispute, Ruling
from solver.audit.facts import EitherDrop, NetPoints, PointValue
from solver.audit.findings import Case, Claims, Difference
from solver.audit.sums import Sums, Unpriced, WhyUnpriced
from solver.core.facts import Fact
from solver.deal.ledger import Charged, Settlement
from solver.deal.seats import DROPS, Deal, Outcome
from solver.rules import Rules


def case_with_either_drop(
    deal: Deal, dispute: Dispute, rules: Rules
) -> tuple[Settlement | None, Case]:
    """Settle a deal with each such drop as the kind that the platform charged for.

    Where it charged for neither, that player's sum is not known, and nor is the winner's.
    """
    ruling, prices = dispute.ruling or Ruling(), (rules.first_drop, rules.middle_drop)
    seats, in_doubt = [], []
    for seat in deal.players:
        if seat.id in dispute.left_open.drops:
            kind = _charged_for(seat.id, ruling, deal, rules)
            in_doubt += [seat.id] * (kind is None and prices[0] != prices[1])
            seat = replace(seat, outcome=kind or Outcome.MIDDLE_DROP)
        seats.append(seat)
    settlement, case = deal_case(replace(deal, players=tuple(seats)), rules)
    dropped = [seat.id for seat in deal.players if seat.id in dispute.left_open.drops]
    account = [fact for fact in case.account if not _is_the_charge(fact, dropped)]
    case = case._replace(account=(*account, *(EitherDrop(each, *prices) for each in dropped)))
    if not in_doubt:
        return settlement, case
    winner = settlement.winner if settlement else None
    unknown = [*in_doubt, *filter(None, [winner])]

    def sums(claims: Claims, differences: Sequence[Difference]) -> Sums:
        if not differences and settlement:
            return case.sums(claims, differences)
        found = case.sums(claims, differences).entries
        known = [each for each in found if each.player not in unknown]
        return Sums.of(*known, *(Unpriced(each, WhyUnpriced.DROP_NOT_STATED) for each in unknown))

    correct = case.correct and {
        claim: value
        for claim, value in case.correct.items()
        if claim.player != winner or claim.field not in ("net", "amounts")
    }
    # The rake and the nets rest on the price that is not known.
    account = [fact for fact in case.account if not isinstance(fact, PointValue | NetPoints)]
    to_send = (WhyUnpriced.DROP_NOT_STATED,) if settlement else ()
    return settlement, case._replace(
        correct=correct, account=tuple(account), sums=sums, to_send=to_send
    )


def _is_the_charge(fact: Fact, of_players: list[str]) -> bool:
    return isinstance(fact, Charged) and fact.player in of_players


def _charged_for(player: str, ruling: Ruling, deal: Deal, rules: Rules) -> Outcome | None:
    """The kind of drop that the first stated figure is right for."""
    points = ruling.points if isinstance(ruling.points, dict) else {}
    nets, amounts = ruling.net or {}, ruling.amounts or {}
    for kind, price in zip(DROPS, (rules.first_drop, rules.middle_drop), strict=True):
        lost = rules.capped_loss(price)
        if player in points:
            is_right = points[player] == price
        elif player in nets:
            is_right = nets[player] == -lost
        elif player in amounts and deal.point_value is not None:
            cost = deal.currency.amount(deal.currency.price(lost, deal.point_value))
            is_right = amounts[player] == -cost
        else:
            return None
        if is_right:
            return kind
    return None
