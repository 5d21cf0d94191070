import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from service.bulk.cluster import run_on
from service.bulk.files import STANDARD_STREAM, labelled
from service.bulk.history import History
from service.bulk.local import run_here
from service.bulk.outputs import Outputs
from service.bulk.run import Job, audit_chunk
from service.cli.bulk import (
    FILE_OR_DASH,
    Given,
    inputs_of,
    reads_rulings,
    to_the_end,
    unused_variants,
)
from service.cli.errors import BadInput, for_a_terminal, reported, tell
from service.cli.options import language_option

_FILE = click.Path(dir_okay=False, path_type=Path)
_NOT_WRITTEN = (".xlsx", ".parquet", ".gz")
_BY_ENDING = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}


@click.command()
@reads_rulings
@click.option("-o", "--output", type=FILE_OR_DASH, default="-", help="Write the results here.")
@click.option(
    "--format",
    "written_as",
    type=click.Choice(["jsonl", "csv"]),
    help="Of the results. By default, as the output's name says, or else as the first FILE is.",
)
@click.option("--refunds", type=_FILE, metavar="FILE.csv", help="Write each player's sums too.")
@click.option("--report", type=_FILE, metavar="FILE.html", help="Write the summary as a page too.")
@language_option
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def audit(
    given: Given,
    output: Path,
    written_as: str | None,
    refunds: Path | None,
    report: Path | None,
    language: str | None,
    dask: str | None,
) -> None:
    """Audit every ruling in each FILE or folder, or - for standard input.

    Results come in input order, with deals made of seats last, and a summary goes to standard
    error. Exits with 0 if all are upheld, 1 if any is not, 2 if any line or file is unreadable,
    and 3 if it did not finish.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        job = Job(given.defaults(), written_as or _BY_ENDING.get(output.suffix.lower()), language)
        how = given.read_options(job.defaults)
        stack.enter_context(job.speaking())
        paths, size = inputs_of(given.paths, output, refunds, report)
        _check_names(output, refunds, report)
        files, work = labelled(paths), partial(audit_chunk, job)
        if dask and STANDARD_STREAM in (output, *paths):
            raise BadInput("With --dask the workers use files, so name the input and an --output.")
        scrolls_by = output == STANDARD_STREAM and sys.stdout.isatty()
        chunks, reading = stack.enter_context(
            run_on(dask, files, how, History.chunks, work, output)
            if dask
            else run_here(given.workers, files, how, History.chunks, work, size, quiet=scrolls_by)
        )
        outputs = Outputs(output, refunds, report, job.defaults.config.letterhead, _print)
        summary = outputs.write(chunks, files, reading)
        said = [*unused_variants(job.defaults, summary.variants_used), *summary.in_lines()]
    tell(said)
    found = summary.findings
    raise SystemExit(2 if found["unreadable"] else int(found["upheld"] < found.total()))


def _check_names(output: Path, refunds: Path | None, report: Path | None) -> None:
    if output.suffix.lower() in _NOT_WRITTEN:
        raise BadInput("Results are written as CSV or JSON Lines. Name a file of either kind.")
    if refunds and (refunds == STANDARD_STREAM or refunds.suffix.lower() in _NOT_WRITTEN):
        raise BadInput("The refund list is written as CSV. Name a file of that kind.")
    named = [path.resolve() for path in (output, refunds, report) if path]
    if any(named.count(path) > 1 and path != Path(os.devnull) for path in named):
        raise BadInput("The results, the refund list and the report each need a file of their own.")


def _print(text: str, is_table: bool) -> None:
    sys.stdout.write(for_a_terminal(text) if is_table or sys.stdout.isatty() else text)
    sys.stdout.flush()
