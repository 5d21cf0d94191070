"""Reads a page that someone holds: what it shows, what it says it is, and any receipt in it."""

import re
from html import escape
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from service.schemas.receipts import PageFound, PageKind
from solver.errors import Refusal

_MOST_TAGS = 40_000  # Parsing them cannot give way.
_IS_A_FINGERPRINT = re.compile(r"[0-9a-f]{32}").fullmatch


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

    def found(self) -> PageFound:
        # Reports of release 1.1.0 say what they are only in their heading.
        if not (self.about or self.receipt or "RummyReferee·" in self.text):
            return PageFound(PageKind.OTHER)
        case, fingerprint = self.about.get("case"), self.about.get("fingerprint")
        if not self.about:
            fingerprint = next(filter(_IS_A_FINGERPRINT, reversed(self._words)), None)
        if self.receipt:
            return PageFound(PageKind.REPORT, case, fingerprint)
        kind = PageKind.PLAYERS_REPORT if fingerprint else PageKind.UNSIGNED_REPORT
        return PageFound(kind, case, fingerprint)
