"""Replaying a deal: its record, and how the findings are written."""

from dataclasses import dataclass

from service.operations.deals import SETTLE_DEAL, write_settlement
from service.operations.hands import write_verdict
from service.operations.operation import Operation, PlayRequest, remarks_of, worded
from service.wire.forms import form_of, kind_of
from service.wire.strict_json import Json
from solver.core.cards import NAMES, Card, spell
from solver.games import game_of
from solver.play.moves import Move
from solver.play.record import Record, Replay, TableNow, Turn
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Record, PlayRequest):
    pass


class ReplayDeal(Operation[ReplayRequest, Replay]):
    name = "replay"
    form = form_of(ReplayRequest)

    def decide(self, request: ReplayRequest, rules: Rules) -> Replay:
        return game_of(rules).replay(request, rules)

    def write(self, request: ReplayRequest, result: Replay, rules: Rules) -> Json:
        def of_move(index: int) -> Json:
            return remarks_of(request.moves[index]) if request.moves else {}

        violation = result.violation
        jokers = result.table.before_second_joker().jokers
        return {
            "legal": violation is None,
            "violation": violation
            and {"move": violation.move} | worded(violation.fact) | of_move(violation.move),
            "settlement": result.settlement
            and write_settlement(result.settlement) | {"final": result.is_final},
            "shows": [
                {"player": show.player, "move": show.move, "hand": write_verdict(show.hand)}
                | of_move(show.move)
                for show in result.shows
            ],
            "dealt": [
                {"player": name, "hand": spell(request.hands[name])} for name in request.players
            ],
            "open_card": NAMES[request.open_card],
            "jokers": spell(sorted(jokers)),
            "second_jokers": spell(sorted(result.table.jokers - jokers)),
            "turns": [_write_turn(turn) | of_move(turn.move) for turn in result.turns],
            "state": _write_state(result.table_now()),
            "warnings": [worded(each) for each in result.warnings],
        }

    def comparable_facts(self, answer: Json) -> object:
        violation, settlement = answer["violation"], answer["settlement"]
        return violation and violation["move"], settlement and SETTLE_DEAL.comparable_facts(
            settlement
        )


REPLAY = ReplayDeal()


def _name(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]


def _write_state(now: TableNow) -> Json:
    return now._asdict() | {
        "hands": {player: spell(hand) for player, hand in now.hands.items()},
        "open_card": _name(now.open_card),
        "legal_moves": [
            kind_of(Move).write(move) | ({} if costs is None else {"costs": costs})
            for move, costs in now.legal_moves
        ],
    }


def _write_turn(turn: Turn) -> Json:
    written: Json = {
        "player": turn.player,
        "move": turn.move,
        "ended_by": turn.ended_by,
        "drew": _name(turn.drew),
        "from": turn.drew_from,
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
