"""The seal of a report: a signature on its own text, markup and styles, and on nothing else.

A sealed report can be checked alone, by any later release. So `Page.digest` must never change.
"""

import json
import re
from hashlib import sha256
from html import escape
from html.parser import HTMLParser
from operator import itemgetter
from urllib.parse import parse_qsl

from service import ENGINE
from service.config import Config
from service.keys import PublicKeys
from service.receipts import Doubt, now, open_signed, signed
from service.schemas.answer_parts import given
from service.schemas.receipts import SealJson

FORMAT = 1
TYPE = "rummy-report"


_Attributes = list[tuple[str, str | None]]

# A browser may add or rewrite these as it saves a page. None of them can show anything.
_AS_A_BROWSER_SAVES = (
    '<meta[["charset", "utf-8"]]>',
    '<meta[["content", "text/html; charset=utf-8"], ["http-equiv", "content-type"]]>',
    "<tbody[]>",
)
_NEED_NO_END = ("br", "meta", "tbody")
_IS_A_BROWSERS_MARK = re.compile(r"\s*saved from url=[^<>\s]*\s*").fullmatch


class Page(HTMLParser):
    """`digest` is of its markup and text, less its seal and what saving and mailing change."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.about: dict[str, str] = {}  # Only a seal that fits vouches for this.
        self.seal = self.receipt = ""
        self.words: list[str] = []
        self._signed: list[str] = []
        self._inside = ""
        try:
            self.feed(html.strip().lstrip("\ufeff"))
            self.close()
        except AssertionError:  # The parser's way to refuse some declarations.
            self._signed.append("<unreadable>")
        self.digest = sha256("".join(self._signed).encode(errors="backslashreplace")).hexdigest()

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        values = [(name, " ".join((value or "").split())) for name, value in attrs]
        values.sort(key=itemgetter(0))
        named = dict(values)
        self._inside = "receipt" if named.get("class") == "receipt" else tag
        if (tag, len(values), named.get("name")) == (
            "meta",
            2,
            "rummy-seal",
        ) and "content" in named:
            self.seal = named["content"].replace(" ", "")
            return
        if (tag, named.get("name")) == ("meta", "rummy-report"):
            self.about = dict(parse_qsl(named.get("content", "")))
        if (spelt := f"<{tag}{json.dumps(values)}>").lower() not in _AS_A_BROWSER_SAVES:
            self._signed.append(spelt)

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""
        if tag not in _NEED_NO_END:
            self._signed.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        words = data.split()
        if self._inside == "receipt":  # Mail breaks it across lines.
            words = ["".join(words)]
            self.receipt += words[0]
        elif self._inside != "style":
            self.words += words
        self._signed.append(escape(" ".join(words)))

    def handle_comment(self, data: str) -> None:
        if not _IS_A_BROWSERS_MARK(data):
            self._signed.append(f"<!{data}>")

    unknown_decl = handle_pi = handle_comment


def sealed(html: str, config: Config, fingerprint: str, case_id: object, player: str | None) -> str:
    """Return the page with its seal. That is in the one tag which the digest leaves out."""
    contents: SealJson = {
        "format": FORMAT,
        "issued_at": now(),
        "engine": ENGINE,
        "fingerprint": fingerprint,
        "digest": Page(html).digest,
        **given(id=case_id, player=player),
    }
    seal = f'<meta name="rummy-seal" content="{signed(contents, TYPE, config)}">\n'
    return html.replace("</head>", f"{seal}</head>", 1)


def open_seal(page: Page, keys: PublicKeys) -> tuple[str, SealJson]:
    """Return the id of the key that signed it and its contents, or raise Doubt."""
    kid, contents = open_signed(page.seal, TYPE, keys)
    if contents["format"] != FORMAT:
        raise Doubt(f"Engine {contents['engine']} sealed this in a form that {ENGINE} cannot read.")
    return kid, contents
