"""Pages that carry all that they need, in which a player's text cannot disturb the rest."""

import re
from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from service import ENGINE

_HERE = Path(__file__).parent
_STYLE = "".join(
    (_HERE / "static" / name).read_text("utf-8") for name in ("cards.css", "report.css")
)
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"

_TURNS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LETTERS = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT = re.compile(f"{_LETTERS}+(?: +{_LETTERS}+)*")


def _inert(text: object) -> Markup:
    """A mark that turns text around is shown as its code."""
    return escape(_TURNS_TEXT.sub(lambda found: f"\\u{ord(found[0]):04x}", str(text)))


def _isolated(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup) or value.isascii():
        return value
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(_inert(value))))


_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, finalize=_isolated
)
_TEMPLATES.filters["inert"] = _inert
_TEMPLATES.filters["words"] = lambda code: str(code).replace("_", " ")


def printed_page(template: str, at: datetime | None = None, **shown: object) -> str:
    return _TEMPLATES.get_template(template).render(
        style=Markup(_STYLE),
        style_source=STYLE_SOURCE,
        engine=ENGINE,
        date=(at or datetime.now(UTC)).strftime("%Y-%m-%d %H:%M UTC"),
        **shown,
    )
