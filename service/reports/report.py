"""An answer as a report: the whole of it for staff, or one player's part for that player."""

import unicodedata
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from itertools import groupby
from typing import Any

import babel

from service import ENGINE
from service.config import Letterhead
from service.judging import Judgement
from service.language.languages import for_print
from service.operations import WITH_RECEIPTS
from service.receipts import contents_of, fingerprint
from service.reports.answered import Answered, near_miss, reviews_of
from service.reports.rendering import printed_page
from service.schemas.hands import write_verdict
from solver.audit.audit import AuditResult
from solver.audit.dispute import Dispute, Undisputed, check_player
from solver.audit.explanation import in_words, without_a_ruling
from solver.audit.other_rules import relevant_rules
from solver.audit.statement import statement_for
from solver.messages import ENGLISH, language_in_use

_LONGEST_PART = 40
_FOR_STAFF = "STAFF-ONLY"


def file_name(judgement: Judgement, player: str | None, *, in_ascii: bool) -> str:
    """Return a name that differs between the reports of one case, in any script."""
    reader, code = _dispute_in(judgement, player).player, language_in_use().code
    ids = [
        _as_a_name(str(each), in_ascii)
        for each in (judgement.request.id, reader)
        if each is not None
    ]
    parts = ["rummy-report", *ids]
    if reader is None:
        parts.append(_FOR_STAFF)
    if code != ENGLISH.code:
        parts.append(code)
    return "-".join(parts) + ".html"


def _as_a_name(text: str, in_ascii: bool) -> str:
    def is_kept(character: str) -> bool:
        return unicodedata.category(character)[0] in "LMN" and (character.isascii() or not in_ascii)

    name = "-".join("".join(run) for kept, run in groupby(text, is_kept) if kept)
    name = name.replace(_FOR_STAFF, _FOR_STAFF.lower())[:_LONGEST_PART]
    if name == text.replace(" ", "-").replace("_", "-"):
        return name
    return f"{name}-{sha256(text.encode()).hexdigest()[:6]}".strip("-")


def wording_of(letterhead: Letterhead) -> str:
    """Return the language, and a digest of all else that words a report.

    Two reports can be compared only if this is the same for both.
    """
    language = language_in_use()
    sources = ascii((ENGINE, babel.__version__, language.digest, *letterhead))
    return f"{language.code}:{sha256(sources.encode()).hexdigest()[:16]}"


def report_of(
    judgement: Judgement,
    letterhead: Letterhead = Letterhead(),  # noqa: B008  A tuple cannot change.
    player: str | None = None,
    at: datetime | None = None,
) -> str:
    """An audit names its own player. `player` is for a case that has no ruling."""
    _, request, answer, result, rules = judgement
    operation = WITH_RECEIPTS[judgement.operation.name]
    dispute, settings = _dispute_in(judgement, player), rules.settings()
    check_player(dispute)
    claims = result.claims if isinstance(result, AuditResult) else {}
    deciding = relevant_rules(dispute, claims, rules, None if dispute.hand else dispute.player)
    signed = contents_of(answer["receipt"]) if "receipt" in answer else None
    at = at or (datetime.fromisoformat(signed["issued_at"]) if signed else datetime.now(UTC))
    about = {
        "wording": wording_of(letterhead),
        "at": at.isoformat(timespec="seconds"),
        "case": request.id,
        "player": dispute.player,
        "seeds": "revealed" if dispute.reveal_seeds else None,
        "fingerprint": signed and fingerprint(signed),
    }
    with for_print(dispute.stated_currency or letterhead.currency):
        # Written again, as a report spells its amounts for people.
        judgement = judgement._replace(answer={**answer, **operation.write(request, result, rules)})
        shown: dict[str, Any] = {
            "about": {name: value for name, value in about.items() if value is not None},
            "rules": [{"setting": name, "value": settings[name]} for name in deciding],
        }
        if dispute.player is None:
            case = Answered.in_full(judgement)
            return printed_page("report.html", letterhead, at, case=case, **shown)
        audit = result if isinstance(result, AuditResult) else without_a_ruling(request, rules)
        statement = statement_for(dispute, audit, rules)
        sent = judgement.as_sent()
        reviews = reviews_of(dispute.played, audit, only=dispute.player)
        return printed_page(
            "statement.html",
            letterhead,
            at,
            case=Answered(
                operation.name, sent, judgement.answer, is_for_a_player=True, reviews=reviews
            ),
            player=dispute.player,
            statement=statement,
            wrongs=in_words(statement.wrongs, dispute.player),
            account=in_words(statement.account, dispute.player),
            fairness=in_words(statement.fairness, dispute.player),
            spell=audit.case.currency.spell,
            written=write_verdict,
            near_miss_of=near_miss,
            **shown,
        )


def _dispute_in(judgement: Judgement, player: str | None) -> Dispute:
    request = judgement.request
    return (
        request
        if isinstance(request, Dispute)
        else replace(Undisputed.about(request), player=player)
    )
