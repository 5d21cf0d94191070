"""Validating a hand: its request, and how a verdict is written."""

from dataclasses import dataclass

from service.operations.operation import Operation, PlayRequest, worded
from service.wire.forms import form_of
from service.wire.strict_json import Json
from solver.core.cards import NAMES, spell
from solver.games import game_of
from solver.hand.scoring import Arrangement, Group
from solver.hand.verdict import Hand, Verdict
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class HandRequest(Hand, PlayRequest):
    """Has one of `groups`, `cards` and `text`. `basic` takes no groups."""


class Validate(Operation[HandRequest, Verdict]):
    name = "validate"
    form = form_of(HandRequest)

    def decide(self, request: HandRequest, rules: Rules) -> Verdict:
        return game_of(rules).judge(request, rules)

    def write(self, request: HandRequest, result: Verdict, rules: Rules) -> Json:
        answer = write_verdict(result)
        answer["read_as"] = "groups" if result.declared else "cards"
        answer["loser_pays"] = game_of(rules).loser_pays(request, result)
        return answer

    def comparable_facts(self, answer: Json) -> object:
        scores = [
            (answer[part]["valid"], answer[part]["score"])
            for part in ("declared", "best")
            if part in answer
        ]
        return answer["valid"], answer["penalty"], answer["score"], answer.get("value", 0), scores


VALIDATE = Validate()


def write_verdict(verdict: Verdict) -> Json:
    best, declared, table = verdict.best, verdict.declared, verdict.table
    answer: Json = {
        "valid": verdict.valid,
        "score": verdict.score,
        "penalty": verdict.penalty,
        "reasons": [worded(reason.fact) for reason in verdict.reasons],
    }
    at_best = _write_arrangement(best)
    if declared:
        answer["declared"] = at_best.copy() if declared is best else _write_arrangement(declared)
    at_best["deadwood"] = spell(best.deadwood)
    at_best["deadwood_points"] = [
        0 if best.is_special else table.points[card] for card in best.deadwood
    ]
    at_best["discard"] = None if best.discard is None else NAMES[best.discard]
    if game_of(table.rules).has_lay_offs:
        at_best["lay_offs"] = _write_lay_offs(best)
    if declared and declared.lay_offs:
        answer["declared"]["lay_offs"] = _write_lay_offs(declared)
    answer["best"] = at_best
    answer["jokers"] = spell(sorted(table.jokers))
    answer["value"] = verdict.value
    if table.value_cards:
        answer["value_cards"] = spell(table.value_cards)
    if way := verdict.special_show:
        answer["special_show"] = way
    return answer


def _write_lay_offs(hand: Arrangement) -> list[Json]:
    return [{"meld": meld, "cards": spell(cards)} for meld, cards in hand.lay_offs]


def _write_arrangement(hand: Arrangement) -> Json:
    return {
        "valid": hand.valid,
        "score": hand.score,
        "basis": hand.basis,
        "counted": hand.counted,
        "groups": [_write_group(group) for group in hand.groups],
    }


def _write_group(group: Group) -> Json:
    cards, kind, stands_for, reason, points = group
    if not cards:
        return {"cards": [], "kind": "empty", "counted": 0}
    written: Json = {"cards": spell(cards), "kind": kind, "counted": sum(points)}
    if written["counted"]:
        written["card_points"] = list(points)
    if stands_for:
        written["stands_for"] = spell(stands_for)
    if reason:
        written["reason"] = worded(reason.fact)
    return written
