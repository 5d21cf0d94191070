"""Validating a hand: its request, and how a verdict is written."""

from service import fields
from service.operation import CutForm, Operation, PlayForm, table_for
from service.strict_json import Json
from solver.cards import NAMES, spell
from solver.refusal import Refusal
from solver.rules import Rules
from solver.scoring import Arrangement, Group
from solver.table import Table
from solver.verdict import Verdict, judge_basic, judge_cards, judge_groups

_BASIC_ONLY = ("may_discard", "table_melds", "taken_from_waste")


class HandForm(CutForm, PlayForm):
    groups = fields.groups()
    cards = fields.cards()
    may_discard = fields.flag()
    table_melds = fields.groups()
    taken_from_waste = fields.card(nullable=True)


class Validate(Operation[Verdict]):
    name = "validate"
    form = HandForm()

    def decide(self, request: Json, rules: Rules) -> Verdict:
        table = table_for(request, rules)
        if "groups" in request:
            if "cards" in request:
                raise Refusal(
                    "contradictory_fields", "Send `groups` or `cards`, not both.", "cards"
                )
        elif "cards" not in request:
            detail = "Send `groups` for a hand as the player grouped it, or `cards` ungrouped."
            raise Refusal("required", detail, "cards")
        elif rules.melds_on_table:
            return _judge_basic(request, table)

        for name in _BASIC_ONLY:
            if name in request and not rules.melds_on_table:
                raise Refusal("not_in_this_game", f"Only basic rummy has {name}.", name)
        if "groups" in request:
            return judge_groups(request["groups"], table)
        return judge_cards(request["cards"], table)

    def write(self, result: Verdict) -> Json:
        return write_verdict(result)

    def essence(self, answer: Json) -> object:
        scores = [
            (answer[part]["valid"], answer[part]["score"])
            for part in ("declared", "best")
            if part in answer
        ]
        return answer["valid"], answer["penalty"], answer["score"], scores


VALIDATE = Validate()


def _judge_basic(request: Json, table: Table) -> Verdict:
    if "may_discard" not in request:
        detail = (
            "Basic rummy needs may_discard: true if the player has drawn this turn, else false."
        )
        raise Refusal("required", detail, "may_discard")
    given = {name: request[name] for name in _BASIC_ONLY if name in request}
    return judge_basic(request["cards"], table, **given)


def write_verdict(verdict: Verdict) -> Json:
    best, declared, table = verdict.best, verdict.declared, verdict.table
    answer: Json = {
        "valid": verdict.valid,
        "score": verdict.score,
        "penalty": verdict.penalty,
        "reasons": [{"code": code, "detail": detail} for code, detail in verdict.reasons],
    }
    at_best = _write_arrangement(best)
    if declared:
        answer["declared"] = at_best.copy() if declared is best else _write_arrangement(declared)
    at_best["deadwood"] = spell(best.deadwood)
    at_best["deadwood_points"] = [table.points[card] for card in best.deadwood]
    at_best["discard"] = None if best.discard is None else NAMES[best.discard]
    if table.rules.melds_on_table:
        at_best["lay_offs"] = [
            {"meld": meld, "cards": spell(cards)} for meld, cards in best.lay_offs
        ]
    answer["best"] = at_best
    answer["jokers"] = spell(sorted(table.jokers))
    return answer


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
        written["reason"] = {"code": reason.code, "detail": reason.detail}
    return written
