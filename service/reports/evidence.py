"""Finds the receipt in what someone holds, and says if the text around it is what was signed."""

import json
from contextlib import suppress
from decimal import Decimal
from html.parser import HTMLParser

from service import ENGINE
from service.receipts import receipt
from service.receipts.keys import PublicKeys
from service.reports.report import report_of
from service.schemas.receipts import VerificationSchema
from service.wire.strict_json import Json
from solver.core.refusal import Refusal

_MOST_HTML = 4 * 2**20  # Characters outside the receipt. Parsing them cannot give way.


class _Report(HTMLParser):
    """What a page shows, with no white space, which saving and mailing change."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.text: list[str] = []
        self.receipt: list[str] = []
        self._into: list[str] = self.text
        if page.count("<") > _MOST_HTML // 100:
            raise Refusal(
                "too_long", "This page is too large. Send only the receipt in it.", "receipt"
            )
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._into = (
            [] if tag == "style" else self.receipt if ("class", "receipt") in attrs else self.text
        )

    def handle_endtag(self, tag: str) -> None:
        self._into = self.text

    def handle_data(self, data: str) -> None:
        self._into += data.split()


def is_a_page(text: str) -> bool:
    return text.strip().lstrip("\ufeff").startswith("<")


def verify_held(text: str, keys: PublicKeys) -> Json:
    """`text` is a receipt, an answer that has one, or a report."""
    text = text.strip().lstrip("\ufeff")
    page = _Report(text) if is_a_page(text) else None
    beside: Json | None = None
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            beside = json.loads(text, parse_float=Decimal)
    token = "".join(
        page.receipt if page else str((beside or {}).pop("receipt", text)).split()
    ).strip('"')
    found = receipt.verify(token, keys)
    if page and not token:
        found.reason = (
            "This page holds no receipt. A player's report may have only its fingerprint."
        )
    if (contents := found.contents) and beside:
        found.text_differs = beside != contents["answer"]
    elif page and contents and found.reproduced and contents["engine"] == ENGINE:
        # Another engine lays its reports out otherwise, so only this one's can be compared.
        operation, again = receipt.judged_again(contents)
        signed = report_of(
            operation, again._replace(answer=contents["answer"] | {"receipt": token})
        )
        found.text_differs = "".join(page.text) != "".join(_Report(signed).text)
    return VerificationSchema().write(found)
