"""Auditing a ruling."""

from dataclasses import replace

from service.operations.deals import SETTLE_DEAL
from service.operations.hands import VALIDATE
from service.operations.matches import SETTLE_MATCH
from service.operations.operation import Judgement, Operation
from service.operations.replays import REPLAY
from service.schemas.audits import AuditAnswer, AuditSchema
from service.schemas.disputes import AuditRequest, AuditRequestSchema
from service.wire.strict_json import Json, dumps
from solver.audit.audit import AuditResult, audit
from solver.audit.dispute import MAY_BE_UNKNOWN
from solver.audit.findings import Judged
from solver.deal import Settlement
from solver.errors import within
from solver.hand import Verdict
from solver.matches.events import MatchState
from solver.play.record import Replay
from solver.rules import Rules
from solver.rules.setting import Subject

_FACTS_OF = {
    Subject.HAND: VALIDATE.comparable_facts,
    Subject.DEAL: SETTLE_DEAL.comparable_facts,
    Subject.GAME: SETTLE_MATCH.comparable_facts,
    Subject.REPLAY: REPLAY.comparable_facts,
}


class Audit(Operation[AuditRequest, AuditResult]):
    name = "audit"
    request_schema = AuditRequestSchema()
    answer_schema = AuditSchema()

    def decide(self, request: AuditRequest, rules: Rules) -> AuditResult:
        result = audit(request, rules)
        if request.game and isinstance(result.case.judged, MatchState):
            with within("game"):
                request.game.check_records(result.case.judged)
        return result

    def judge(self, request: AuditRequest, rules: Rules) -> Judgement[AuditRequest, AuditResult]:
        # A receipt spells each default out, so it must say which of them did not stand.
        judgement = super().judge(request, rules)
        opened = {fact.field for fact in judgement.result.readings.open_facts}
        unknown = tuple(each for each in MAY_BE_UNKNOWN if each in opened or request.lacks(each))
        return judgement._replace(request=replace(request, not_known=unknown or None))

    def answer(self, request: AuditRequest, result: AuditResult, rules: Rules) -> AuditAnswer:
        return AuditAnswer(
            request, result, _answer_on(request, result.case.judged, rules), rules=rules
        )

    def comparable_facts(self, answer: Json) -> object:
        # In old receipts, the `result` for a loser in basic rummy is a declarer's.
        result = answer["hands"][0]["hand"] if answer["subject"] == "hand" else answer["result"]
        of_result = result and _FACTS_OF[Subject(answer["subject"])](result)
        figures = ("field", "player", "event", "ruled", "correct")
        differences = {tuple(each.get(name) for name in figures) for each in answer["differences"]}
        return answer["finding"], differences, of_result

    def reproduces(self, signed: Json, today: Json) -> bool:
        # Earlier engines gave fewer kinds of sum.
        same_sums = (
            sorted(map(dumps, signed[kind])) == sorted(map(dumps, today[kind]))
            for kind in ("owed", "remedies")
            if kind in signed
        )
        return super().reproduces(signed, today) and all(same_sums)


AUDIT: Audit = Audit()


def _answer_on(request: AuditRequest, judged: Judged, rules: Rules) -> Json | None:
    """Return what the subject's own route would answer."""
    match judged:
        case Verdict() if request.hand:
            return VALIDATE.write(request.hand, judged, rules)
        case Settlement() if request.deal:
            return SETTLE_DEAL.write(request.deal, judged, rules)
        case MatchState() if request.game:
            return SETTLE_MATCH.write(request.game, judged, rules)
        case Replay() if request.replay:
            return REPLAY.write(request.replay, judged, rules)
    return None
