"""Finds the receipt or the seal in what someone holds, and says if the text is what was signed."""

import json
from contextlib import suppress
from decimal import Decimal

from service.config import Config
from service.keys import PublicKeys
from service.receipts import Doubt
from service.schemas.answer_parts import given
from service.schemas.receipts import PageJson, PageKind, ReceiptRequest, VerificationJson
from service.seals import Page, open_seal
from service.stored_receipts import (
    about_an_old_report,
    is_from_before_seals,
    nothing_found,
    verify_receipt,
)
from service.strict_json import Json
from solver.errors import Refusal

_MOST_TAGS = 40_000  # Other requests must wait while a page is parsed.

_WHY_NOT_CHECKED = {
    PageKind.PLAYERS_REPORT: (
        "This is a player's report from before reports were sealed. It has only its receipt's "
        "fingerprint. Give the receipt too, to see what was signed for this case."
    ),
    PageKind.UNSIGNED_REPORT: "This report has no seal and no receipt, so it cannot be checked.",
    PageKind.OTHER: "This is a web page or an XML file. It is no report, and holds no receipt.",
}


def is_a_page(text: str) -> bool:
    return text.strip().lstrip("\ufeff").startswith("<") or '<meta name="rummy-' in text


def verify_held(held: ReceiptRequest, config: Config) -> VerificationJson:
    """`held.receipt` is a receipt, an answer that has one, or a report."""
    found = _verified(held.receipt, config.public_keys)
    if held.report is not None:
        if not is_a_page(held.report):
            raise Refusal("wrong_type", "This is no HTML, so it is no report.", "report")
        apart = _verified(held.report, config.public_keys)
        found["page"] = apart["page"]
        if found["page"]["kind"] is PageKind.OTHER:
            raise Refusal("unknown_value", _WHY_NOT_CHECKED[PageKind.OTHER], "report")
        if found["authentic"] and not found["text_differs"]:
            its_case = apart["fingerprint"] or apart["page"].get("fingerprint")
            is_of_another = its_case not in (None, found["fingerprint"])
            found["text_differs"] = is_of_another or apart["text_differs"]
    return found


def _verified(text: str, keys: PublicKeys) -> VerificationJson:
    text = text.strip().lstrip("\ufeff")
    if is_a_page(text):
        if text.count("<") > _MOST_TAGS:
            detail = "This page is too large. Send only the receipt in it."
            raise Refusal("too_long", detail, "receipt")
        return _verified_page(Page(text), keys)
    beside: Json = {}
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            beside = json.loads(text, parse_float=Decimal)
    found = verify_receipt("".join(str(beside.pop("receipt", text)).split()).strip('"'), keys)
    if found["contents"] and beside:
        found["text_differs"] = beside != found["contents"]["answer"]
    return found


def _verified_page(page: Page, keys: PublicKeys) -> VerificationJson:
    found = verify_receipt(page.receipt, keys) if page.receipt else nothing_found()
    found["page"], contents = _what_it_says_it_is(page), found["contents"]
    if not page.seal:
        was_sealed = {"for", "fingerprint"} <= page.about.keys()
        if was_sealed or (contents and not is_from_before_seals(contents)):
            found["text_differs"] = True
            found["reason"] = found["reason"] if page.receipt else "Its seal has been taken out."
        elif not page.receipt:
            found["reason"] = _WHY_NOT_CHECKED[found["page"]["kind"]]
        return found
    try:
        kid, seal = open_seal(page, keys)
    except Doubt as doubt:
        found["text_differs"] = True
        found["reason"] = found["reason"] if page.receipt else str(doubt)
        return found
    found["text_differs"] = page.digest != seal["digest"]
    if not found["text_differs"]:
        found["seal"] = seal
    if page.receipt:
        return found
    if found["text_differs"]:
        found["reason"] = "The report has been changed since it was sealed."
    else:
        found["authentic"], found["key_id"], found["fingerprint"] = True, kid, seal["fingerprint"]
        found["reason"] = "This report holds no receipt, so its case cannot be judged again."
    return found


def _what_it_says_it_is(page: Page) -> PageJson:
    about = page.about or about_an_old_report(page.words)
    if about is None and not (page.receipt or page.seal):
        return {"kind": PageKind.OTHER}
    case, fingerprint = (about or {}).get("case"), (about or {}).get("fingerprint")
    if page.receipt or (about or {}).get("for") == "staff":
        kind = PageKind.REPORT if page.receipt or page.seal else PageKind.UNSIGNED_REPORT
    else:
        kind = PageKind.PLAYERS_REPORT if fingerprint or page.seal else PageKind.UNSIGNED_REPORT
    return {"kind": kind, **given(id=case, fingerprint=fingerprint)}
