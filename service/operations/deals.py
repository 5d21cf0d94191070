"""Settling one deal: its request, and how the settlement is written."""

from dataclasses import dataclass

from service.operations.hands import write_verdict
from service.operations.operation import Operation, PlayRequest
from service.wire.forms import form_of
from service.wire.strict_json import Json
from solver.deal.ledger import Settlement
from solver.deal.seats import Deal
from solver.games import game_of
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class DealRequest(Deal, PlayRequest):
    pass


class SettleDeal(Operation[DealRequest, Settlement]):
    name = "settle_deal"
    form = form_of(DealRequest)

    def decide(self, request: DealRequest, rules: Rules) -> Settlement:
        return game_of(rules).settle(request, rules)

    def write(self, request: DealRequest, result: Settlement, rules: Rules) -> Json:
        answer = write_settlement(result)
        for seat, line in zip(request.players, answer["players"], strict=True):
            if seat.meta is not None:
                line["meta"] = seat.meta
        return answer

    def comparable_facts(self, answer: Json) -> object:
        lines = [
            (line["id"], line["points"], line.get("value", 0), line.get("amount"))
            for line in answer["players"]
        ]
        return answer["winner"], answer["rake"], lines


SETTLE_DEAL = SettleDeal()


def write_settlement(deal: Settlement) -> Json:
    spell = deal.stakes.currency.spell if deal.stakes else str
    nets = deal.nets
    return {
        "winner": deal.winner,
        "rake": None if deal.rake is None else spell(deal.rake),
        "players": [
            {"id": line.id, "points": line.points, "basis": line.basis}
            | {"value": line.value, "net": nets[line.id]}
            | ({} if line.deadwood is None else {"deadwood": line.deadwood})
            | ({} if line.amount is None else {"amount": spell(line.amount)})
            | ({} if line.point_value is None else {"point_value": f"{line.point_value:f}"})
            | {"hand": line.hand and write_verdict(line.hand)}
            for line in deal.results
        ],
        "transfers": [transfer._asdict() for transfer in deal.transfers],
    }
