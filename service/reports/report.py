"""An answer as a report: the whole of it for staff, or one player's part for that player."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from itertools import groupby

from service.config import Config
from service.judging import Judgement
from service.language.languages import for_print
from service.receipts import fingerprint
from service.reports.answered import Answered, near_miss, reviews_of
from service.reports.rendering import printed_page
from service.schemas.answer_parts import given
from service.schemas.hands import write_verdict
from service.seals import sealed
from service.strict_json import Json
from solver.audit.audit import AuditResult
from solver.audit.dispute import Dispute, Undisputed, check_player
from solver.audit.explanation import in_words, without_a_ruling
from solver.audit.other_rules import relevant_rules
from solver.audit.statement import statement_for
from solver.errors import Refusal
from solver.hand import Verdict, explain_score
from solver.messages import ENGLISH, Message, language_in_use

_LONGEST_PART = 40
_FOR_STAFF = "STAFF-ONLY"


def file_name(judgement: Judgement, player: str | None, *, in_ascii: bool) -> str:
    """Return a name that differs between the reports of one case, in any script."""
    reader, code = _dispute_in(judgement, player).player, language_in_use().code
    ids = [
        _as_a_name(str(each), in_ascii)
        for each in (judgement.request.id, reader)
        if each not in (None, "")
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


def report_of(judgement: Judgement, config: Config, player: str | None = None) -> str:
    """Return a whole page, which is sealed if the service has a signing key."""
    operation, request, answer, result, rules = judgement
    dispute, settings = _dispute_in(judgement, player), rules.settings()
    check_player(dispute)
    claims = result.claims if isinstance(result, AuditResult) else {}
    deciding = relevant_rules(dispute, claims, rules, None if dispute.hand else dispute.player)
    of_its_case = fingerprint(operation.name, judgement.as_sent(), answer["ruleset"])
    about = given(case=request.id, fingerprint=of_its_case if config.signing_key else None)
    page = partial(
        printed_page,
        letterhead=config.letterhead,
        at=datetime.now(UTC),
        about=about | {"for": "staff" if dispute.player is None else "player"},
        rules=[{"setting": name, "value": settings[name]} for name in deciding],
    )
    with for_print(dispute.stated_currency or config.letterhead.currency, dispute.player):
        if dispute.player is None:
            html = page("report.html", case=Answered.in_full(judgement))
        else:
            html = page("letter.html", **_for_a_letter(judgement, dispute))
    if config.signing_key:
        return sealed(html, config, of_its_case, request.id, dispute.player)
    return html


def _for_a_letter(judgement: Judgement, dispute: Dispute) -> Json:
    _, request, _, result, rules = judgement
    audit = result if isinstance(result, AuditResult) else without_a_ruling(request, rules)
    statement = statement_for(dispute, audit, rules)
    reviews = reviews_of(dispute.played, audit, only=dispute.player)
    drawn = in_words(line for hand in statement.hands.values() for line in _plain_to_see(hand))
    return {
        "case": replace(Answered.of(judgement), is_for_a_player=True, reviews=reviews),
        "player": dispute.player,
        "statement": statement,
        "declared_it": any(
            each.declared_it for each in audit.case.hands if each.player == statement.player
        ),
        "wrongs": in_words(statement.wrongs),
        "account": [line for line in in_words(statement.account) if line not in drawn],
        "fairness": in_words(statement.fairness),
        "spell": audit.case.currency.spell,
        "written": write_verdict,
        "near_miss_of": near_miss,
    }


def _plain_to_see(hand: Verdict) -> Iterator[Message]:
    """Yield what the drawn cards say already."""
    yield from explain_score(hand)
    yield from (reason for reason in hand.reasons if reason.code == "invalid_group")


def _dispute_in(judgement: Judgement, player: str | None) -> Dispute:
    """The `player` is the query's. An audit may name its own instead."""
    request = judgement.request
    dispute = request if isinstance(request, Dispute) else Undisputed.about(request)
    if player is not None and dispute.player not in (None, player):
        raise Refusal("contradictory_fields", "The query names another player.", "player")
    return dispute if player is None else replace(dispute, player=player)
