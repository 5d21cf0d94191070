"""An audit as one HTML page to print or send. It loads nothing."""

from flask import Response

from service.desk import STYLE_SOURCE, printed_page
from service.operations.audits import AUDIT
from service.operations.operation import Judgement
from service.web.bodies import respond_html


def respond_report(audit: Judgement) -> Response:
    request = AUDIT.form.write(audit.request)
    page = printed_page(
        "report.html",
        answer=audit.answer,
        request=request,
        played=request[audit.answer["subject"]],
        settings=audit.rules.settings(),
    )
    return respond_html(page, f"style-src {STYLE_SOURCE}")
