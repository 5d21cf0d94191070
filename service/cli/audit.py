import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from service.bulk.cluster import audit_on
from service.bulk.files import STANDARD_STREAM, Chunk, chunks_of, labelled
from service.bulk.output import replacing
from service.bulk.pool import in_order
from service.bulk.report import summary_page
from service.bulk.results import csv_header
from service.bulk.run import Job, audit_chunk
from service.bulk.sources import ReadOptions
from service.bulk.summary import Summary
from service.cli.bulk import (
    FILE_OR_DASH,
    defaults_of,
    inputs_of,
    reading_of,
    reads_rulings,
    to_the_end,
)
from service.cli.errors import BadInput, for_a_terminal, reported, tell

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
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Write the summary as a page too.",
)
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def audit(
    paths: tuple[Path, ...],
    variant: str | None,
    rules: tuple[str, ...],
    columns: tuple[str, ...],
    encoding: str | None,
    workers: int,
    output: Path,
    written_as: str | None,
    report: Path | None,
    dask: str | None,
) -> None:
    """Audit every ruling in each FILE or folder, or - for standard input.

    Results come in input order, and a summary goes to standard error. Exits with 0 if all are
    upheld, 1 if any is not, 2 if any line or file is unreadable, and 3 if it did not finish.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        how = reading_of(encoding, columns)
        job = Job(defaults_of(variant, rules), written_as or _BY_ENDING.get(output.suffix.lower()))
        files, size = inputs_of(paths, output, report)
        if output.suffix.lower() in (".xlsx", ".parquet", ".gz"):
            raise BadInput("Results are written as CSV or JSON Lines. Name a file of either kind.")
        page = stack.enter_context(replacing(report)) if report else None
        if dask and STANDARD_STREAM in (output, *files):
            raise BadInput(
                "With --dask the workers read and write, so name the files and an --output."
            )
        if dask:
            summary = audit_on(dask, labelled(files), how, job, output)
        else:
            # The bar shows on a terminal, unless the results are scrolling by on it.
            hidden = not sys.stderr.isatty() or (output == STANDARD_STREAM and sys.stdout.isatty())
            bar = stack.enter_context(
                tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden)
            )
            summary = _audit_here(files, how, job, workers, output, bar.update)
        if page:
            page.write(summary_page(summary, files))
    tell(summary.in_lines())
    found = summary.findings
    raise SystemExit(2 if found["unreadable"] else int(found["upheld"] < found.total()))


def _audit_here(
    files: list[Path],
    how: ReadOptions,
    job: Job,
    workers: int,
    output: Path,
    on_read: Callable[[int], object],
) -> Summary:
    delimiters: list[str | None] = []  # The first file's, once that has been opened.

    def tasks() -> Iterator[tuple[Chunk, str | None]]:
        for path, label in labelled(files):
            for chunk in chunks_of(path, label, how, on_read):
                if not delimiters:
                    delimiters.append(job.delimiter(chunk.delimiter))
                yield chunk, delimiters[0]

    summary = Summary()
    write: Callable[[str], object] | None = None
    with ExitStack() as stack:
        results = in_order(partial(audit_chunk, job.defaults), tasks(), workers)
        for text, part in stack.enter_context(closing(results)):
            if write is None:
                head = csv_header(delimiters[0], with_files=len(files) > 1)
                if output == STANDARD_STREAM:
                    write = partial(_print, is_table=bool(head))
                else:
                    write = stack.enter_context(replacing(output, for_excel=bool(head))).write
                write(head)
            write(text)
            summary.add(part)
    return summary


def _print(text: str, *, is_table: bool) -> None:
    sys.stdout.write(for_a_terminal(text) if is_table or sys.stdout.isatty() else text)
    sys.stdout.flush()
