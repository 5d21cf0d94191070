"""The seal of a report: a signature on its own text, markup and styles, and on nothing else.

A sealed report can be checked alone, by any later release. So `Page.digest` must never change.
"""

import json
from hashlib import sha256
from html import escape
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from service import ENGINE
from service.config import Config
from service.keys import PublicKeys
from service.receipts import Doubt, now, open_signed, signed
from service.schemas.answer_parts import given
from service.schemas.receipts import SealJson

FORMAT = 1
TYPE = "rummy-report"


def _may_differ(tag: str, attrs: dict[str, str | None]) -> bool:
    """Whether a browser writes the tag anew as it saves a page, or the tag shows nothing."""
    if tag == "meta":
        return (attrs.get("http-equiv") or "content-type").lower() == "content-type"
    return tag == "tbody" and not attrs


class Page(HTMLParser):
    """`digest` is of its tags, styles and text, less what saving and mailing change."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.about: dict[str, str] = {}  # Nothing vouches for this.
        self.seal = ""
        self.words: list[str] = []
        self._receipt: list[str] = []
        self._shown: list[str] = []
        self._into = self.words
        self.feed(html.strip().lstrip("\ufeff"))
        self.close()
        self.digest = sha256("".join(self._shown).encode(errors="backslashreplace")).hexdigest()
        self.receipt = "".join(self._receipt)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        content = dict(attrs).get("content") or ""
        if tag == "meta" and ("name", "rummy-report") in attrs:
            self.about = dict(parse_qsl(content))
        if tag == "meta" and ("name", "rummy-seal") in attrs:
            self.seal = "".join(content.split())
        if not _may_differ(tag, dict(attrs)):
            values = sorted((name, "".join((value or "").split())) for name, value in attrs)
            self._shown.append(f"<{tag}{json.dumps(values)}>")
        is_receipt = ("class", "receipt") in attrs
        self._into = [] if tag == "style" else self._receipt if is_receipt else self.words

    def handle_endtag(self, tag: str) -> None:
        self._into = self.words

    def handle_data(self, data: str) -> None:
        self._into += data.split()
        self._shown += escape(data).split()

    def handle_comment(self, data: str) -> None:
        if ">" in data:  # A browser may end it there, and show the rest.
            self._shown.append(f"<!{data}>")

    unknown_decl = handle_comment


def sealed(html: str, config: Config, fingerprint: str, case_id: object, player: str | None) -> str:
    """Return the page with its seal. That is in a `meta` tag, which the digest leaves out."""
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
