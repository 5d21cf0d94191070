"""Finds the receipt in what someone holds, and says if the text around it is what was signed."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from html import escape
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from service import ENGINE
from service.config import Config, Letterhead
from service.receipts import contents_of
from service.reports.report import report_of, wording_of
from service.schemas.answer_parts import given
from service.schemas.receipts import (
    PageJson,
    PageKind,
    ReceiptContentsJson,
    ReceiptRequest,
    VerificationJson,
)
from service.stored_receipts import about_an_old_report, judge_again, verify_receipt
from service.strict_json import Json
from solver.audit.dispute import Dispute
from solver.errors import Refusal
from solver.messages import speaking

_MOST_TAGS = 40_000  # Parsing them cannot give way.


def is_a_page(text: str) -> bool:
    return text.strip().lstrip("\ufeff").startswith("<")


def _may_differ(tag: str, attrs: dict[str, str | None]) -> bool:
    """Whether a browser writes the tag anew as it saves a page, or the tag shows nothing."""
    if tag == "meta":
        return (attrs.get("http-equiv") or "content-type").lower() == "content-type"
    return tag == "tbody" and not attrs


class Page(HTMLParser):
    """`shown` is its tags, styles and text, less what saving and mailing change."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.about: dict[str, str] = {}  # Nothing vouches for this.
        self._words: list[str] = []
        self._receipt: list[str] = []
        self._shown: list[str] = []
        self._into = self._words
        if html.count("<") > _MOST_TAGS:
            detail = "This page is too large. Send only the receipt in it."
            raise Refusal("too_long", detail, "receipt")
        self.feed(html.strip().lstrip("\ufeff"))
        self.close()
        self.shown = "".join(self._shown)
        self.text, self.receipt = "".join(self._words), "".join(self._receipt)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "meta" and ("name", "rummy-report") in attrs:
            self.about = dict(parse_qsl(dict(attrs).get("content") or ""))
        if not _may_differ(tag, dict(attrs)):
            self._shown.append(f"<{tag}{sorted((name, value or '') for name, value in attrs)}>")
        is_receipt = ("class", "receipt") in attrs
        self._into = [] if tag == "style" else self._receipt if is_receipt else self._words

    def handle_endtag(self, tag: str) -> None:
        self._into = self._words

    def handle_data(self, data: str) -> None:
        self._into += data.split()
        self._shown += escape(data).split()

    def handle_comment(self, data: str) -> None:
        if ">" in data:  # A browser may end it there, and show the rest.
            self._shown.append(f"<!{data}>")

    unknown_decl = handle_comment

    def found(self) -> PageJson:
        about = self.about or about_an_old_report(self._words)
        if about is None and not self.receipt:
            return {"kind": PageKind.OTHER}
        case, fingerprint = (about or {}).get("case"), (about or {}).get("fingerprint")
        kind = PageKind.PLAYERS_REPORT if fingerprint else PageKind.UNSIGNED_REPORT
        kind = PageKind.REPORT if self.receipt else kind
        return {"kind": kind, **given(id=case, fingerprint=fingerprint)}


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


def verify_held(held: ReceiptRequest, config: Config) -> VerificationJson:
    """`held.receipt` is a receipt, an answer that has one, or a report."""
    found, token = _verified(held.receipt, config)
    if held.report is not None:
        if not is_a_page(held.report):
            raise Refusal("wrong_type", "This is no HTML, so it is no report.", "report")
        page = Page(held.report)
        found["page"] = page.found()
        if found["page"]["kind"] is PageKind.OTHER:
            raise Refusal("unknown_value", _WHY_NO_RECEIPT[PageKind.OTHER], "report")
        if found["authentic"] and not found["text_differs"]:
            found["text_differs"] = _differs_from_another(page, held.report, found, token, config)
    return found


def _verified(text: str, config: Config) -> tuple[VerificationJson, str]:
    text = text.strip().lstrip("\ufeff")
    if is_a_page(text):
        page = Page(text)
        found = verify_receipt(page.receipt, config.public_keys)
        found["page"], contents = page.found(), found["contents"]
        if not page.receipt:
            found["reason"] = _WHY_NO_RECEIPT[found["page"]["kind"]]
        # Another engine lays its reports out otherwise, so only this one's can be compared.
        elif found["reproduced"] and contents and contents["engine"] == ENGINE:
            wording = contents.get("wording")  # A receipt that was made for a report has one.
            found["text_differs"] = not wording or _differs(page, page.receipt, wording, config)
        return found, page.receipt
    beside: Json = {}
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            beside = json.loads(text, parse_float=Decimal)
    token = "".join(str(beside.pop("receipt", text)).split()).strip('"')
    found = verify_receipt(token, config.public_keys)
    if found["contents"] and beside:
        found["text_differs"] = beside != found["contents"]["answer"]
    return found, token


def _differs_from_another(
    page: Page, html: str, found: VerificationJson, token: str, config: Config
) -> bool | None:
    """Hold a report against a receipt that came apart from it."""
    if page.receipt:
        own, _ = _verified(html, config)
        return own["fingerprint"] != found["fingerprint"] or own["text_differs"]
    if page.found().get("fingerprint") not in (None, found["fingerprint"]):
        return True
    if not (found["reproduced"] and "wording" in page.about):
        return None
    return _differs(page, token, page.about["wording"], config)


def _differs(page: Page, token: str, wording: str, config: Config) -> bool | None:
    """Draw the report again. None if it differs, but was worded from other catalogues than ours."""
    contents = contents_of(token)
    letterhead = Letterhead(**contents.get("letterhead", {}))
    if (code := wording.partition(":")[0]) not in config.languages.codes:
        return None
    with speaking(config.languages.get(code)):
        try:
            if page.shown == Page(_drawn_again(page, token, contents, letterhead)).shown:
                return False
        except (ValueError, OverflowError):
            return True  # It names a player or a time that cannot be.
        return wording == wording_of(letterhead) or None


def _drawn_again(
    page: Page, token: str, contents: ReceiptContentsJson, letterhead: Letterhead
) -> str:
    again = judge_again(contents)
    if page.found()["kind"] is not PageKind.UNSIGNED_REPORT:
        again.answer["receipt"] = token
    if page.receipt:
        return report_of(again, letterhead)
    # Any receipt of the case will do, so it need not have the page's time or player.
    player, at = page.about.get("player"), datetime.fromisoformat(page.about.get("at", ""))
    if isinstance(again.request, Dispute):
        request = replace(again.request, player=player, reveal_seeds="seeds" in page.about)
        again = again._replace(request=request)
    return report_of(again, letterhead, player, at)
