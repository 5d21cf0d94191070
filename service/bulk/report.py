"""A run's summary as one page with charts, for a manager or a regulator. It loads nothing."""

from collections.abc import Sequence
from datetime import UTC, datetime

from service.bulk.files import File
from service.bulk.players import PlayerTotal
from service.bulk.summary import FINDINGS, Summary
from service.operations.operation import Letterhead
from service.reports.rendering import for_print, printed_page
from solver.core.refusal import quoted


def summary_page(
    summary: Summary, files: Sequence[File], players: Sequence[PlayerTotal], letterhead: Letterhead
) -> str:
    with for_print(letterhead):
        return printed_page(
            "summary.html",
            letterhead,
            datetime.now(UTC),
            summary=summary,
            findings={name: summary.findings[name] for name in FINDINGS},
            players=players,
            files=[quoted(str(file.path)) for file in files],
        )
