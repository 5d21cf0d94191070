"""Finds the receipt in what someone holds, and says if the text around it is what was signed."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from service import ENGINE
from service.operations.operation import Letterhead, OperatorConfig
from service.receipts import receipt
from service.receipts.keys import PublicKeys
from service.reports.page import Page, is_a_page
from service.reports.report import report_of, wording_of
from service.schemas.receipts import PageKind, ReceiptRequest, Verification, VerificationSchema
from service.wire.strict_json import Json
from solver.audit.dispute import Dispute
from solver.errors import Refusal
from solver.messages import speaking

_WHY_NO_RECEIPT = {
    PageKind.PLAYERS_REPORT: (
        "This is a player's report. It has only its receipt's fingerprint, as the receipt holds "
        "other players' cards. Give the receipt too, and the report is checked against it."
    ),
    PageKind.UNSIGNED_REPORT: (
        "This report was made without a receipt. Give a receipt of the same case too, and the "
        "report is checked against it."
    ),
    PageKind.OTHER: "This is a web page or an XML file. It is no report, and holds no receipt.",
}


def verify_held(held: ReceiptRequest, keys: PublicKeys, operator: OperatorConfig) -> Json:
    """`held.receipt` is a receipt, an answer that has one, or a report."""
    found, token = _verified(held.receipt, keys, operator)
    if held.report is not None:
        if not is_a_page(held.report):
            raise Refusal("wrong_type", "This is no HTML, so it is no report.", "report")
        page = Page(held.report)
        found.page = page.found()
        if found.page.kind is PageKind.OTHER:
            raise Refusal("unknown_value", _WHY_NO_RECEIPT[PageKind.OTHER], "report")
        if found.authentic and not found.text_differs:
            found.text_differs = _differs_from_another(
                page, held.report, found, token, keys, operator
            )
    return VerificationSchema().write(found)


def _verified(text: str, keys: PublicKeys, operator: OperatorConfig) -> tuple[Verification, str]:
    text = text.strip().lstrip("\ufeff")
    if is_a_page(text):
        page = Page(text)
        found = receipt.verify(page.receipt, keys)
        found.page = page.found()
        if not page.receipt:
            found.reason = _WHY_NO_RECEIPT[found.page.kind]
        # Another engine lays its reports out otherwise, so only this one's can be compared.
        elif found.reproduced and found.contents and found.contents["engine"] == ENGINE:
            wording = found.contents.get("wording")  # A receipt that was made for a report has one.
            found.text_differs = not wording or _differs(page, page.receipt, wording, operator)
        return found, page.receipt
    beside: Json = {}
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            beside = json.loads(text, parse_float=Decimal)
    token = "".join(str(beside.pop("receipt", text)).split()).strip('"')
    found = receipt.verify(token, keys)
    if found.contents and beside:
        found.text_differs = beside != found.contents["answer"]
    return found, token


def _differs_from_another(
    page: Page,
    html: str,
    found: Verification,
    token: str,
    keys: PublicKeys,
    operator: OperatorConfig,
) -> bool | None:
    """Hold a report against a receipt that came apart from it."""
    if page.receipt:
        own, _ = _verified(html, keys, operator)
        return own.fingerprint != found.fingerprint or own.text_differs
    if page.found().fingerprint not in (None, found.fingerprint):
        return True
    if not (found.reproduced and "wording" in page.about):
        return None
    return _differs(page, token, page.about["wording"], operator)


def _differs(page: Page, token: str, wording: str, operator: OperatorConfig) -> bool | None:
    """Draw the report again. None if it differs, but was worded from other catalogues than ours."""
    contents = receipt.contents_of(token)
    letterhead = Letterhead(**contents.get("letterhead", {}))
    if (code := wording.partition(":")[0]) not in operator.languages.codes:
        return None
    with speaking(operator.languages.get(code)):
        try:
            if page.shown == Page(_drawn_again(page, token, contents, letterhead)).shown:
                return False
        except (ValueError, OverflowError):
            return True  # It names a player or a time that cannot be.
        return wording == wording_of(letterhead) or None


def _drawn_again(page: Page, token: str, contents: Json, letterhead: Letterhead) -> str:
    operation, again = receipt.judged_again(contents)
    if page.found().kind is not PageKind.UNSIGNED_REPORT:
        again.answer["receipt"] = token
    if page.receipt:
        return report_of(operation, again, letterhead)
    # Any receipt of the case will do, so it need not have the page's time or player.
    player, at = page.about.get("player"), datetime.fromisoformat(page.about.get("at", ""))
    if isinstance(again.request, Dispute):
        request = replace(again.request, player=player, reveal_seeds="seeds" in page.about)
        again = again._replace(request=request)
    return report_of(operation, again, letterhead, player, at)
