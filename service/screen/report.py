"""A screening as one page, with a chart for each signal. It loads nothing."""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from service.bulk.files import File
from service.bulk.report import page_about
from service.config import Letterhead
from service.screen.checks import MEASURES, Check, least_likely_first
from service.screen.findings import (
    COULD_MISS,
    NO_PROOF,
    WORDS,
    Findings,
    subjects_of,
    what_was_seen,
)

_ROWS_A_MEASURE = 5


class Row(NamedTuple):
    """A check on a chart. Its marks are in hundredths of the row's width."""

    label: str
    check: Check
    is_flag: bool
    band_from: float
    band_to: float
    expected: float
    observed: float


def screening_page(
    findings: Findings, files: Sequence[File], cautions: list[str], letterhead: Letterhead
) -> str:
    charts = {
        signal: {
            WORDS[measure][0]: [
                _row(check, findings)
                for check in nsmallest(
                    _ROWS_A_MEASURE, findings.checks[measure], least_likely_first
                )
            ]
            for measure in measures
        }
        for signal, measures in MEASURES.items()
    }
    return page_about(
        files,
        "screening.html",
        letterhead,
        findings=findings,
        charts=charts,
        cautions=[*cautions, *findings.lacked],
        could_miss=COULD_MISS,
        no_proof=NO_PROOF,
        what_was_seen=what_was_seen,
    )


def _row(check: Check, findings: Findings) -> Row:
    marks = check.band.start - 0.5, check.band.stop - 0.5, check.expected, check.tally.hits
    low, high = min(marks), max(marks)
    placed = [round(4 + 92 * (mark - low) / (high - low), 1) for mark in marks]
    label = " \N{RIGHTWARDS ARROW} ".join(subjects_of(check)) or "All stocks"
    return Row(label, check, any(check is flag for flag in findings.flags), *placed)
