"""Replaying a deal: its record, and how the findings are written."""

from typing import Any

from service import fields
from service.deals import SETTLE_DEAL
from service.hands import write_verdict
from service.limits import MAX_MOVES
from service.money import StakesForm, stakes_of
from service.operation import CutForm, Operation, PlayForm, table_for
from service.pacing import paced
from service.strict_json import Json
from solver.cards import NAMES, Card, spell
from solver.notation import MAX_CARDS, parse_cards
from solver.refusal import Refusal
from solver.replay.basic import BasicPlay
from solver.replay.indian import IndianPlay
from solver.replay.record import Action, Layout, Move, Replay, Turn
from solver.rules import Rules


def _some_cards(value: object) -> tuple[Card, ...]:
    if not (cards := parse_cards(value)):
        raise Refusal("wrong_card_count", "This move needs at least one card.")
    return cards


def _move(action: Action, **own: fields.Value[Any]) -> tuple[Action, fields.Form]:
    player = {} if action is Action.RESHUFFLE else {"player": fields.text(required=True)}
    return action, fields.form_of(**player, move=fields.text(required=True), **own)


_MOVE = fields.tagged(
    "move",
    dict(
        [
            _move(
                Action.DRAW,
                **{"from": fields.one_of(("stock", "waste"), required=True)},
                card=fields.card(),
            ),
            _move(Action.DISCARD, card=fields.card(required=True)),
            _move(
                Action.SHOW, discard=fields.card(required=True), groups=fields.groups(required=True)
            ),
            _move(Action.SUBMIT, groups=fields.groups(required=True)),
            _move(Action.DROP),
            _move(Action.MISS, discard=fields.card()),
            _move(Action.LEAVE),
            _move(Action.MELD, cards=fields.Value(_some_cards, spell, required=True)),
            _move(
                Action.LAY_OFF,
                meld=fields.integer(0, MAX_CARDS, required=True),
                cards=fields.Value(_some_cards, spell, required=True),
            ),
            _move(Action.RESHUFFLE, stock=fields.cards(required=True)),
        ]
    ),
)


class RecordForm(StakesForm, CutForm, PlayForm):
    players = fields.list_of(fields.text(), fields.MOST_PLAYERS_READ, required=True)
    hands = fields.by_player(fields.cards(), required=True)
    open_card = fields.card(required=True)
    stock = fields.cards(required=True)
    stock_size = fields.integer(0, MAX_CARDS)
    toss = fields.by_player(fields.card())
    first_player = fields.text()
    moves = fields.list_of(_MOVE, MAX_MOVES, required=True)


class ReplayDeal(Operation[Replay]):
    name = "replay"
    form = RecordForm()

    def decide(self, request: Json, rules: Rules) -> Replay:
        layout = Layout(
            tuple(request["players"]),
            request["hands"],
            request["open_card"],
            request["stock"],
            request.get("stock_size"),
            request.get("toss"),
            request.get("first_player"),
        )
        play = (BasicPlay if rules.melds_on_table else IndianPlay)(
            layout, table_for(request, rules)
        )
        return play.replay(map(_as_move, paced(request["moves"])), stakes_of(request))

    def write(self, result: Replay) -> Json:
        violation, layout = result.violation, result.layout
        jokers = result.table.before_second_joker().jokers
        return {
            "legal": violation is None,
            "violation": violation
            and {"move": violation.move, "code": violation.code, "detail": violation.detail},
            "settlement": result.settlement and SETTLE_DEAL.write(result.settlement),
            "shows": [
                {"player": show.player, "move": show.move, "hand": write_verdict(show.hand)}
                for show in result.shows
            ],
            "dealt": [
                {"player": name, "hand": spell(layout.hands[name])} for name in layout.players
            ],
            "open_card": NAMES[layout.open_card],
            "jokers": spell(sorted(jokers)),
            "second_jokers": spell(sorted(result.table.jokers - jokers)),
            "turns": [_write_turn(turn) for turn in result.turns],
        }

    def essence(self, answer: Json) -> object:
        violation, settlement = answer["violation"], answer["settlement"]
        return violation and violation["move"], settlement and SETTLE_DEAL.essence(settlement)


REPLAY = ReplayDeal()


def _as_move(move: Json) -> Move:
    return Move(
        Action(move["move"]),
        move.get("player", ""),
        move.get("from") == "waste",
        move.get("card", move.get("discard")),
        move.get("cards") or move.get("stock", ()),
        move.get("groups", ()),
        move.get("meld", 0),
    )


def _name(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]


def _write_turn(turn: Turn) -> Json:
    written: Json = {
        "player": turn.player,
        "move": turn.move,
        "ended_by": turn.ended_by,
        "drew": _name(turn.drew),
        "discarded": _name(turn.discarded),
        "hand": spell(turn.hand),
        "outcome": turn.out,
        "open_card": _name(turn.open_card),
        "stock_size": turn.stock_size,
    }
    if turn.table_melds is not None:
        written["table_melds"] = [spell(meld) for meld in turn.table_melds]
    if turn.second_joker_open:
        written["second_joker_open"] = True
    return written
