"""Auditing a ruling: its request, and how the hearing is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from service.operations.deals import SETTLE_DEAL, DealRequest
from service.operations.hands import VALIDATE, HandRequest, write_verdict
from service.operations.matches import SETTLE_MATCH, GameRequest
from service.operations.operation import Operation, PlayRequest, Request, remarks_of
from service.operations.replays import REPLAY, ReplayRequest
from service.wire.forms import Form, form_of
from service.wire.kinds import Note
from service.wire.strict_json import Json
from solver.audit.debts import debts_of
from solver.audit.explanation import causes, explain
from solver.audit.findings import Difference
from solver.audit.hearing import Hearing, hear
from solver.audit.subjects import Dispute, subject_of
from solver.core.declared import optional
from solver.core.money import Currency
from solver.core.refusal import within
from solver.rules import Rules

_OWN: dict[str, Operation[Any, Any]] = {
    "hand": VALIDATE,
    "deal": SETTLE_DEAL,
    "game": SETTLE_MATCH,
    "replay": REPLAY,
}
SUBJECT_OF = {operation.name: subject for subject, operation in _OWN.items()}
_OF_A_WHOLE_ANSWER = frozenset(("id", "meta", "read_as", "loser_pays", "ruleset", "engine"))


@dataclass(frozen=True, kw_only=True)
class _Noted(Request):
    note: Note | None = optional("Printed in the report.")


@dataclass(frozen=True, kw_only=True)
class AuditRequest(Dispute, _Noted):
    """Has exactly one of `hand`, `deal`, `game` and `replay`."""

    hand: HandRequest | None = None
    deal: DealRequest | None = None
    game: GameRequest | None = None
    replay: ReplayRequest | None = None

    def rules_in(self, variants: Mapping[str, Rules]) -> Rules:
        name = subject_of(self).name
        played: PlayRequest = getattr(self, name)
        with within(name):
            return played.rules_in(variants)


class Audit(Operation[AuditRequest, Hearing]):
    name = "audit"
    form: Form[AuditRequest] = form_of(AuditRequest)

    def decide(self, request: AuditRequest, rules: Rules) -> Hearing:
        return hear(request, rules)

    def write(self, request: AuditRequest, result: Hearing, rules: Rules) -> Json:
        subject, own, case, finding, differences, would_hold, all_tried, _ = result
        why, violation = causes(result), None
        if (breach := result.breach) and request.game:
            violation = breach._asdict() | remarks_of(request.game.events[breach.event])
        if own is not None:
            own = _OWN[subject].answer(getattr(request, subject), own, rules)
        return {
            "finding": finding,
            "subject": subject,
            "causes": why,
            "differences": [_write_difference(each, case.currency) for each in differences],
            "owed": [
                {"player": debt.player} | _write_owed(debt.owed, case.currency)
                for debt in debts_of(result, rules)
            ],
            "violation": violation,
            "would_hold_under": [change._asdict() for change in would_hold],
            "all_changes_tried": all_tried,
            "explanation": list(explain(result, why)),
            **({"note": request.note} if request.note else {}),
            "hands": [
                {
                    "player": player,
                    "role": "declarer" if declared else "loser",
                    "hand": _as_part(own) if subject == "hand" else write_verdict(hand),
                }
                for player, declared, hand in case.hands
            ],
            "result": own,
        }

    def essence(self, answer: Json) -> object:
        # In old receipts, the `result` for a loser in basic rummy is a declarer's.
        result = answer["hands"][0]["hand"] if answer["subject"] == "hand" else answer["result"]
        own = result and _OWN[answer["subject"]].essence(result)
        figures = ("field", "player", "event", "ruled", "correct")
        differences = {tuple(each.get(name) for name in figures) for each in answer["differences"]}
        return answer["finding"], differences, own


AUDIT: Audit = Audit()


def _as_part(answer: Json) -> Json:
    """The verdict in a hand's answer, which is quicker than writing it again."""
    return {name: value for name, value in answer.items() if name not in _OF_A_WHOLE_ANSWER}


def _write_owed(owed: int, currency: Currency) -> Json:
    return {"to": "player" if owed > 0 else "platform", "amount": currency.spell(abs(owed))}


def _write_difference(difference: Difference, currency: Currency) -> Json:
    (field, player, event), ruled, correct = difference
    written: Json = {"field": field} | ({} if player is None else {"player": player})
    if event is not None:
        written["event"] = event
    if (owed := difference.owed) is None:
        return written | {"ruled": ruled, "correct": correct}
    return written | {
        "ruled": currency.spell(int(ruled)),
        "correct": currency.spell(int(correct)),
        "owed": _write_owed(owed, currency),
    }
