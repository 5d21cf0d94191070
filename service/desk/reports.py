"""An answer as a report: the whole of it for staff, or one player's part for that player."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from service.desk.printing import printed_page
from service.language import say
from service.language.findings import account_for_player, wrongs_for_player
from service.language.settings import label_of, value_in_words
from service.operations.audits import AUDIT
from service.operations.operation import Judgement, Operation
from service.receipts.receipt import contents_of, fingerprint
from service.schemas.hands import VERDICT, VerdictAnswer
from service.wire.strict_json import Json
from solver.audit.dispute import Dispute
from solver.audit.relevant_rules import relevant_rules
from solver.audit.statement import statement_for


def file_name(judgement: Judgement[Any, Any]) -> str:
    case = [judgement.request.id, getattr(judgement.request, "player", None)]
    name = "-".join(["rummy-report", *(str(part) for part in case if part is not None)])
    return re.sub(r"[^A-Za-z0-9]+", "-", name)[:100].strip("-") + ".html"


def report_of(operation: Operation[Any, Any], judgement: Judgement[Any, Any]) -> str:
    request, rules, result, answer = judgement
    written = operation.request_schema.write(request)
    if operation is AUDIT:
        dispute, subject = request, answer["subject"]
        played, own = written[subject], answer["result"]
    else:
        dispute = Dispute.about(request)
        subject, played, own = dispute.subject, written, answer
    player = dispute.player
    bore = relevant_rules(dispute, rules, None if dispute.hand else player)
    signed = contents_of(answer["receipt"]) if "receipt" in answer else None
    shown = {
        "at": signed and datetime.fromisoformat(signed["issued_at"]),
        "fingerprint": signed and fingerprint(signed),
        "answer": answer,
        "request": written,
        "subject": subject,
        "played": played,
        "own": own,
        "settlement": own
        if subject == "deal"
        else answer.get("settlement") or own.get("settlement"),
        "rules": _in_words((name, getattr(rules, name)) for name in bore),
        "other_rules": _in_words(
            tuple(each.values()) for each in answer.get("would_hold_under", ())
        ),
        "time_of": _time_of,
    }
    if player is None:
        return printed_page("report.html", **shown)
    statement = statement_for(request, result, rules)
    return printed_page(
        "statement.html",
        player=player,
        statement=statement,
        wrongs=wrongs_for_player(statement, result),
        account=account_for_player(statement, result),
        cautions=map(say, statement.doubts),
        spell=result.case.currency.spell,
        verdict_of=lambda verdict: VERDICT.write(VerdictAnswer(verdict)),
        **shown,
    )


def _in_words(settings: Iterable[tuple[Any, ...]]) -> list[tuple[str, str]]:
    return [(label_of(name), value_in_words(value)) for name, value in settings]


def _time_of(remarks: Json) -> str:
    """A number is seconds or milliseconds since 1970, if that makes it a time of this century."""
    at = remarks.get("at", "")
    for per_second in (1, 1000) if isinstance(at, int | Decimal) else ():
        if 10**9 * per_second <= at < 4 * 10**9 * per_second:
            return datetime.fromtimestamp(int(at) // per_second, UTC).strftime(
                "%Y-%m-%d %H:%M:%S UTC"
            )
    return str(at)
