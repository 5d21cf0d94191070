"""A run's summary as one page with charts, for a manager or a regulator. It loads nothing."""

from collections.abc import Sequence

from service.bulk.summary import FINDINGS, Summary
from service.reports.rendering import printed_page
from solver.core.refusal import quoted


def summary_page(summary: Summary, files: Sequence[object]) -> str:
    return printed_page(
        "summary.html",
        summary=summary,
        findings={name: summary.findings[name] for name in FINDINGS},
        files=[quoted(str(file)) for file in files],
    )
