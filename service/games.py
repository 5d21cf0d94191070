"""Settling a game of Pool or Deals: its events, and how its state is written."""

from collections.abc import Iterator, Mapping

from service import fields
from service.deals import SEAT, played_deal
from service.limits import MAX_EVENTS, MAX_POINTS
from service.money import MOST_STAKED, MoneyForm, amount, currency_of
from service.operation import CutForm, Operation, PlayForm
from service.pacing import paced
from service.strict_json import Json
from solver.melds import Reason
from solver.refusal import Refusal, within
from solver.rules import Rules
from solver.settlement.deals import Deals
from solver.settlement.events import (
    Event,
    GameState,
    Leave,
    Rejoin,
    Row,
    ScoredDeal,
    Split,
    Standing,
)
from solver.settlement.pool import Pool

_FORMATS: dict[str, type[Pool | Deals]] = {"pool": Pool, "deals": Deals}


class EventForm(fields.Form):
    type = fields.text(required=True)


class PlayerEventForm(EventForm):
    player = fields.text(required=True)


class DealEventForm(CutForm, EventForm):
    winner = fields.text()
    points = fields.by_player(fields.integer(0, MAX_POINTS))
    players = fields.list_of(SEAT, fields.MOST_PLAYERS_READ)


_EVENT = fields.tagged(
    "type",
    {
        "deal": DealEventForm(),
        "rejoin": PlayerEventForm(),
        "leave": PlayerEventForm(),
        "split": EventForm(),
    },
)


class GameForm(MoneyForm, PlayForm):
    entry_fee = amount(0, MOST_STAKED, required=True)
    players = fields.list_of(fields.text(), fields.MOST_PLAYERS_READ, required=True)
    events = fields.list_of(_EVENT, MAX_EVENTS, required=True)


class SettleGame(Operation[GameState]):
    name = "settle_game"
    form = GameForm()

    def decide(self, request: Json, rules: Rules) -> GameState:
        if rules.format not in _FORMATS:
            detail = (
                f"A game of {request['variant']} is one deal, so send it to /v1/deals/settle. "
                "This route is for Pool and Deals."
            )
            raise Refusal("not_in_this_game", detail, "variant")
        money = request["entry_fee"], request["rake_percent"], currency_of(request)
        return _FORMATS[rules.format](request["players"], rules, *money).play(
            _events(request, rules)
        )

    def write(self, result: GameState) -> Json:
        spell, split = result.currency.spell, result.split

        def amounts(payouts: Mapping[str, int]) -> dict[str, str]:
            return {player: spell(units) for player, units in payouts.items()}

        return {
            "status": result.status,
            "prize": spell(result.prize),
            "rake": spell(result.rake),
            "payouts": None if result.payouts is None else amounts(result.payouts),
            "split": (
                {"allowed": False, "reason": split._asdict()}
                if isinstance(split, Reason)
                else {"allowed": True, "payouts": amounts(split)}
            ),
            **({"deals": result.deals} if result.deals else {}),
            "players": [_write_standing(player, result) for player in result.standings],
            "scoreboard": [_write_row(row) for row in result.scoreboard],
        }

    def essence(self, answer: Json) -> object:
        figures = ("id", "score", "chips", "drops_left", "rejoin_score")
        return (
            [answer[name] for name in ("status", "prize", "rake", "payouts")],
            answer["split"].get("payouts"),
            [[player.get(name) for name in figures] for player in answer["players"]],
            [(row["winner"], row["points"]) for row in answer["scoreboard"]],
        )


SETTLE_GAME = SettleGame()


def _events(request: Json, rules: Rules) -> Iterator[Event]:
    for index, event in enumerate(paced(request["events"])):
        with within("events", index):
            read = _event(event, rules)
        yield read


def _event(event: Json, rules: Rules) -> Event:
    match event["type"]:
        case "rejoin":
            return Rejoin(event["player"])
        case "leave":
            return Leave(event["player"])
        case "split":
            return Split()
    either = "A deal has `winner` and `points`, or `wild_joker` and `players`"
    for name in ("winner", "points"):
        if name in event and "players" in event:
            raise Refusal("contradictory_fields", f"{either}, not both.", name)
        if name not in event and "players" not in event:
            raise Refusal("required", f"{either}.", name)
    if "players" in event:
        return played_deal(event, rules)
    return ScoredDeal(event["winner"], event["points"])


def _write_standing(player: Standing, game: GameState) -> Json:
    written: Json = {"id": player.id, "state": player.state}
    if game.deals:
        return written | {"chips": player.total}
    return written | {
        "score": player.total,
        "drops_left": player.drops_left,
        "rejoin_score": player.rejoin_score,
    }


def _write_row(row: Row) -> Json:
    written = {"event": row.event, "winner": row.winner, "points": row.points, "totals": row.totals}
    return written | ({"basis": row.basis} if row.basis else {})
