"""Settling one deal: its request, and how the settlement is written."""

from service import fields
from service.hands import write_verdict
from service.money import StakesForm, stakes_of
from service.operation import CutForm, Operation, PlayForm, table_for
from service.strict_json import Json
from solver.rules import Rules
from solver.settlement.deal import Outcome, Seat, Settlement, settle_deal
from solver.settlement.events import PlayedDeal


class SeatForm(fields.Form):
    id = fields.text(required=True)
    outcome = fields.text(required=True)
    groups = fields.groups()
    cards = fields.cards()


class ShowForm(SeatForm):
    second_joker_open = fields.flag()


class InPlayForm(SeatForm):
    had_turn = fields.flag()


class LeftTableForm(SeatForm):
    first_turn = fields.flag()


SEAT = fields.tagged(
    "outcome",
    dict.fromkeys(Outcome, SeatForm())
    | {
        Outcome.SHOW: ShowForm(),
        Outcome.IN_PLAY: InPlayForm(),
        Outcome.LEFT_TABLE: LeftTableForm(),
    },
)


class DealForm(StakesForm, CutForm, PlayForm):
    players = fields.list_of(SEAT, fields.MOST_PLAYERS_READ, required=True)


class SettleDeal(Operation[Settlement]):
    name = "settle_deal"
    form = DealForm()

    def decide(self, request: Json, rules: Rules) -> Settlement:
        deal = played_deal(request, rules)
        return settle_deal(deal.seats, deal.table, stakes_of(request))

    def write(self, result: Settlement) -> Json:
        spell = result.stakes.currency.spell if result.stakes else str
        return {
            "winner": result.winner,
            "rake": None if result.rake is None else spell(result.rake),
            "players": [
                {"id": line.id, "points": line.points, "basis": line.basis}
                | ({} if line.amount is None else {"amount": spell(line.amount)})
                | {"hand": line.hand and write_verdict(line.hand)}
                for line in result.lines
            ],
        }

    def essence(self, answer: Json) -> object:
        lines = [(line["id"], line["points"], line.get("amount")) for line in answer["players"]]
        return answer["winner"], answer["rake"], lines


SETTLE_DEAL = SettleDeal()


def played_deal(request: Json, rules: Rules) -> PlayedDeal:
    seats = tuple(
        Seat(**seat | {"outcome": Outcome(seat["outcome"])}) for seat in request["players"]
    )
    judges_cards = any(seat.groups or seat.cards for seat in seats)
    return PlayedDeal(seats, table_for(request, rules, judges_cards=judges_cards))
