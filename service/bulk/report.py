"""A run's summary as one page with charts, for a manager or a regulator. It loads nothing."""

from collections.abc import Sequence

from service.bulk.files import File
from service.bulk.players import PlayerTotal
from service.bulk.summary import FINDINGS, Summary
from service.language.settings import label_of
from service.reports.rendering import printed_page
from solver.core.refusal import quoted


def summary_page(summary: Summary, files: Sequence[File], players: Sequence[PlayerTotal]) -> str:
    return printed_page(
        "summary.html",
        summary=summary,
        findings={name: summary.findings[name] for name in FINDINGS},
        players=players,
        label_of=label_of,
        files=[quoted(str(file.path)) for file in files],
    )
