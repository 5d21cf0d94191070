"""An answer as a report: the whole of it for staff, or one player's part for that player."""

import re
from datetime import datetime
from typing import Any

from service.language import say
from service.language.findings import account_for_player, wrongs_for_player
from service.language.settings import label_of
from service.operations.operation import Judgement, Operation
from service.receipts.receipt import contents_of, fingerprint
from service.reports.answered import Answered
from service.reports.rendering import printed_page
from service.schemas.hands import VERDICT, VerdictAnswer
from solver.audit.dispute import Dispute
from solver.audit.relevant_rules import relevant_rules
from solver.audit.statement import statement_for


def file_name(judgement: Judgement[Any, Any]) -> str:
    parts = ["rummy-report", judgement.request.id, _dispute_in(judgement).player]
    name = "-".join(str(part) for part in parts if part is not None)
    return re.sub(r"[^A-Za-z0-9]+", "-", name)[:100].strip("-") + ".html"


def answered(operation: Operation[Any, Any], judgement: Judgement[Any, Any]) -> Answered:
    return Answered(operation, operation.request_schema.write(judgement.request), judgement.answer)


def report_of(operation: Operation[Any, Any], judgement: Judgement[Any, Any]) -> str:
    _, rules, result, answer = judgement
    dispute, settings = _dispute_in(judgement), rules.settings()
    deciding = relevant_rules(dispute, rules, None if dispute.hand else dispute.player)
    signed = contents_of(answer["receipt"]) if "receipt" in answer else None
    shown: dict[str, Any] = {
        "case": answered(operation, judgement),
        "at": signed and datetime.fromisoformat(signed["issued_at"]),
        "fingerprint": signed and fingerprint(signed),
        "rules": [{"setting": name, "value": settings[name]} for name in deciding],
        "label_of": label_of,
    }
    if dispute.player is None:
        return printed_page("report.html", **shown)
    statement = statement_for(dispute, result, rules)
    return printed_page(
        "statement.html",
        player=dispute.player,
        statement=statement,
        wrongs=wrongs_for_player(statement, result),
        account=account_for_player(statement, result),
        cautions=map(say, statement.doubts),
        spell=result.case.currency.spell,
        written=lambda verdict: VERDICT.write(VerdictAnswer(verdict)),
        **shown,
    )


def _dispute_in(judgement: Judgement[Any, Any]) -> Dispute:
    request = judgement.request
    return request if isinstance(request, Dispute) else Dispute.about(request)
