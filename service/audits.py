"""Auditing a ruling: its request, the search for a house rule that explains it, and the answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from service import fields
from service.hands import write_verdict
from service.limits import MAX_NOTE_LENGTH, MAX_POINTS
from service.money import MAX_CURRENCY_DECIMALS, MOST_SETTLED, MOST_STAKED, amount
from service.operation import Operation, signed_off
from service.pacing import OverBudget, give_way
from service.strict_json import Json
from service.subjects import SUBJECTS, Subject, ruling_of, subject_of
from solver.audit.explanation import causes, explain
from solver.audit.findings import Case, Difference, Finding, Ruling, find
from solver.audit.house_rules import Change, single_changes
from solver.refusal import Refusal, within
from solver.rules import Rules
from solver.settlement.money import Currency

_POINTS = fields.integer(0, MAX_POINTS)
_POINTS_BY_PLAYER = fields.by_player(_POINTS)


class RulingForm(fields.Form):
    valid = fields.flag()
    winner = fields.text()
    points = fields.Value(
        lambda value: (_POINTS_BY_PLAYER if isinstance(value, dict) else _POINTS).read(value)
    )
    amounts = fields.by_player(amount(-MOST_SETTLED, MOST_SETTLED))
    payouts = fields.by_player(amount(0, MOST_SETTLED))


class AuditForm(fields.Form):
    id = fields.reference()
    note = fields.text(MAX_NOTE_LENGTH)
    hand = fields.nested(SUBJECTS["hand"].operation.form)
    deal = fields.nested(SUBJECTS["deal"].operation.form)
    game = fields.nested(SUBJECTS["game"].operation.form)
    replay = fields.nested(SUBJECTS["replay"].operation.form)
    role = fields.one_of(("declarer", "loser"))
    point_value = amount(0, MOST_STAKED)
    currency_decimals = fields.integer(0, MAX_CURRENCY_DECIMALS)
    ruling = fields.nested(RulingForm(), required=True)


class Hearing(NamedTuple):
    request: Json
    rules: Rules
    result: Any
    case: Case
    finding: Finding
    differences: tuple[Difference, ...]
    would_hold: list[Change]
    all_tried: bool


class Audit(Operation[Hearing]):
    name = "audit"
    form = AuditForm()

    def rules_for(self, request: Json, variants: Mapping[str, Rules]) -> Rules:
        name = subject_of(request).name
        with within(name):
            return super().rules_for(request[name], variants)

    def decide(self, request: Json, rules: Rules) -> Hearing:
        subject = subject_of(request)
        with within(subject.name):
            result, case = subject.hear(request, rules)
        ruling = ruling_of(request, subject)
        finding, differences = find(ruling, case)
        would_hold: list[Change] = []
        all_tried = True
        if finding is not Finding.UPHELD:
            try:
                for change, other_rules in single_changes(rules, subject.name):
                    if _holds(ruling, subject, request, other_rules):
                        would_hold.append(change)
            except OverBudget:
                all_tried = False  # The finding stands, and is worth more than an error.
        return Hearing(request, rules, result, case, finding, differences, would_hold, all_tried)

    def write(self, result: Hearing) -> Json:
        request, rules, own, case, finding, differences, would_hold, all_tried = result
        subject = subject_of(request)
        why = causes(case, differences, would_hold, all_tried=all_tried)
        if own is not None:
            own = signed_off(subject.operation.write(own), request[subject.name], rules)
        return {
            "finding": finding,
            "subject": subject.name,
            "causes": why,
            "differences": [_write_difference(each, case.currency) for each in differences],
            "would_hold_under": [change._asdict() for change in would_hold],
            "all_changes_tried": all_tried,
            "explanation": list(explain(finding, case, differences, would_hold, why)),
            **({"note": request["note"]} if "note" in request else {}),
            "hands": [
                {
                    "player": player,
                    "role": "declarer" if declared else "loser",
                    "hand": write_verdict(hand),
                }
                for player, declared, hand in case.hands
            ],
            "result": own,
        }

    def essence(self, answer: Json) -> object:
        own = answer["result"] and SUBJECTS[answer["subject"]].operation.essence(answer["result"])
        figures = ("field", "player", "ruled", "correct")
        differences = {tuple(each.get(name) for name in figures) for each in answer["differences"]}
        return answer["finding"], differences, own


AUDIT = Audit()


def _holds(ruling: Ruling, subject: Subject, request: Json, rules: Rules) -> bool:
    give_way()
    try:
        _, case = subject.hear(request, rules)
    except OverBudget:
        raise
    except Refusal:
        return False  # Under these rules the subject could not have happened.
    return find(ruling, case)[0] is Finding.UPHELD


def _write_difference(difference: Difference, currency: Currency) -> Json:
    (field, player), ruled, correct = difference
    written: Json = {"field": field} | ({} if player is None else {"player": player})
    if (owed := difference.owed) is None:
        return written | {"ruled": ruled, "correct": correct}
    return written | {
        "ruled": currency.spell(int(ruled)),
        "correct": currency.spell(int(correct)),
        "owed": {"to": "player" if owed > 0 else "platform", "amount": currency.spell(abs(owed))},
    }
