"""A run's summary as one page with charts, for a manager or a regulator. It loads nothing."""

from collections.abc import Sequence
from datetime import UTC, datetime

from service.bulk.files import File
from service.bulk.players import PlayerTotal
from service.bulk.summary import FINDINGS, Summary, spelt
from service.config import Letterhead
from service.language.languages import for_print
from service.reports.rendering import printed_page
from solver.errors import quoted


def summary_page(
    summary: Summary, files: Sequence[File], players: Sequence[PlayerTotal], letterhead: Letterhead
) -> str:
    findings = {name: summary.findings[name] for name in FINDINGS}
    return page_about(
        files,
        "summary.html",
        letterhead,
        summary=summary,
        findings=findings,
        players=players,
        spelt=spelt,
    )


def page_about(
    files: Sequence[File], template: str, letterhead: Letterhead, **shown: object
) -> str:
    names = [quoted(str(file.path)) for file in files]
    with for_print(letterhead.currency):
        return printed_page(template, letterhead, datetime.now(UTC), files=names, **shown)
