"""The desk's files, and pages to print or send that carry all that they need."""

from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from service import ENGINE

_HERE = Path(__file__).parent
_STYLE = "".join(
    (_HERE / "static" / name).read_text("utf-8") for name in ("cards.css", "report.css")
)
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"

TEMPLATES = Environment(loader=FileSystemLoader(_HERE / "templates"), autoescape=True)


def printed_page(template: str, **shown: object) -> str:
    return TEMPLATES.get_template(template).render(
        style=Markup(_STYLE),
        style_source=STYLE_SOURCE,
        engine=ENGINE,
        date=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        **shown,
    )
