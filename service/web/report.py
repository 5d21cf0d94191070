"""An audit as one HTML page to print or send. It loads nothing."""

from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from flask import Response, render_template
from markupsafe import Markup

from service.operations.audits import AUDIT
from service.operations.operation import Judgement
from service.web.bodies import respond_html

_STATIC = Path(__file__).parents[1] / "desk" / "static"
_STYLE = "".join((_STATIC / name).read_text("utf-8") for name in ("cards.css", "report.css"))
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"


def respond_report(audit: Judgement) -> Response:
    request = AUDIT.form.write(audit.request)
    page = render_template(
        "report.html",
        style=Markup(_STYLE),
        style_source=STYLE_SOURCE,
        answer=audit.answer,
        request=request,
        played=request[audit.answer["subject"]],
        settings=audit.rules.settings(),
        date=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
    )
    return respond_html(page, f"style-src {STYLE_SOURCE}")
