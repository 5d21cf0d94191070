"""Auditing a ruling: its request, and how its result is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from service.language.findings import explanation
from service.language.sums import detail_of
from service.operations.deals import SETTLE_DEAL, DealRequest, write_settlement
from service.operations.hands import VALIDATE, HandRequest, write_verdict
from service.operations.matches import SETTLE_MATCH, GameRequest
from service.operations.operation import Operation, PlayRequest, Request, remarks_of, worded
from service.operations.replays import REPLAY, ReplayRequest
from service.wire.forms import Form, form_of
from service.wire.kinds import Note
from service.wire.strict_json import Json, dumps
from solver.audit.audit import AuditResult, audit
from solver.audit.causes import causes
from solver.audit.claims import check_dispute
from solver.audit.dispute import Dispute
from solver.audit.findings import Breach, Difference
from solver.audit.sums import Unpriced
from solver.core.input_fields import optional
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
        check_dispute(self)
        name = self.subject.value
        played: PlayRequest = getattr(self, name)
        with within(name):
            return played.rules_in(variants)


class Audit(Operation[AuditRequest, AuditResult]):
    name = "audit"
    form: Form[AuditRequest] = form_of(AuditRequest)

    def decide(self, request: AuditRequest, rules: Rules) -> AuditResult:
        return audit(request, rules)

    def write(self, request: AuditRequest, result: AuditResult, rules: Rules) -> Json:
        subject, judged, case, finding, differences, sums, would_hold, all_tried, _ = result
        why, spell = causes(result), case.currency.spell
        own: Any = judged and _OWN[subject].answer(request.played, judged, rules)
        is_other_end = request.replay and case.deal is not result.judged.settlement  # type: ignore[union-attr]
        return {
            "finding": finding,
            "subject": subject,
            "causes": why,
            "differences": [_write_difference(each, case.currency) for each in differences],
            "owed": [
                {"player": debt.player} | _write_owed(debt.owed, case.currency)
                for debt in sums.owed
            ],
            "unpriced": [_write_unpriced(each) for each in sums.unpriced],
            "remedies": [
                {"player": each.player, "amount": spell(each.amount)} for each in sums.remedies
            ],
            "warnings": [worded(each) for each in result.warnings],
            "violation": (breach := result.breach) and _write_violation(breach, request),
            "would_hold_under": [change._asdict() for change in would_hold],
            "all_changes_tried": all_tried,
            "explanation": list(explanation(result)),
            **({"note": request.note} if request.note else {}),
            "hands": [
                {
                    "player": player,
                    "role": "declarer" if declared else "loser",
                    "hand": _as_part(own) if subject == "hand" else write_verdict(hand),
                }
                for player, declared, hand in case.hands
            ],
            **({"settlement": write_settlement(case.deal)} if case.deal and is_other_end else {}),
            "result": own,
        }

    def comparable_facts(self, answer: Json) -> object:
        # In old receipts, the `result` for a loser in basic rummy is a declarer's.
        result = answer["hands"][0]["hand"] if answer["subject"] == "hand" else answer["result"]
        own = result and _OWN[answer["subject"]].comparable_facts(result)
        figures = ("field", "player", "event", "ruled", "correct")
        differences = {tuple(each.get(name) for name in figures) for each in answer["differences"]}
        return answer["finding"], differences, own

    def reproduces(self, signed: Json, today: Json) -> bool:
        # Earlier engines gave fewer kinds of sum.
        same_sums = (
            sorted(map(dumps, signed[kind])) == sorted(map(dumps, today[kind]))
            for kind in ("owed", "remedies")
            if kind in signed
        )
        return super().reproduces(signed, today) and all(same_sums)


AUDIT: Audit = Audit()


def _as_part(answer: Json) -> Json:
    """The verdict in a hand's answer, which is quicker than writing it again."""
    return {name: value for name, value in answer.items() if name not in _OF_A_WHOLE_ANSWER}


def _write_violation(breach: Breach, request: AuditRequest) -> Json:
    place, said = breach.place, worded(breach.fact)
    if request.game:
        return {"event": place} | said | remarks_of(request.game.events[place])
    moves = request.replay.moves if request.replay else ()
    return {"move": place} | said | (remarks_of(moves[place]) if moves else {})


def _write_unpriced(unpriced: Unpriced) -> Json:
    player, why, points = unpriced
    written = {"player": player, "code": why, "detail": detail_of(unpriced)}
    return written if points is None else written | {"points": points}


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
