"""The commands that read a whole history: `audit`, `case`, `fit` and `screen`."""

import os
import shutil
import sys
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from service.cli.errors import BadInput, for_a_terminal, language_option, reported, tell
from service.cli.history_options import (
    FILE_OR_DASH,
    Given,
    inputs_of,
    reads_records,
    reads_rulings,
    to_the_end,
    unused_variants,
)
from service.config import how_to_get
from service.history.audit import Job, Outputs, audit_history
from service.history.fit import account, fit_all, how_to_audit, variants_file
from service.history.one_case import find_case
from service.history.output import replacing
from service.history.read.files import STANDARD_STREAM, File
from service.history.reading import Reading
from service.history.results import Note, Results
from service.history.run import Run
from service.history.screen.records import screen_chunk, unseen_chunks
from service.history.store import History
from service.strict_json import dumps
from solver.errors import count
from solver.review.counts import Counts, Omission

_FILE = click.Path(dir_okay=False, path_type=Path)
_NOT_WRITTEN = (".xlsx", ".parquet", ".gz")
_BY_ENDING = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}

_FAULTS_SHOWN = 20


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
@click.option(
    "--already-paid",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="An earlier refund list. Its sums are not listed again.",
)
@click.option("--report", type=_FILE, metavar="FILE.html", help="Write the summary as a page too.")
@language_option
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def audit(
    given: Given,
    output: Path,
    written_as: str | None,
    refunds: Path | None,
    already_paid: tuple[Path, ...],
    report: Path | None,
    language: str | None,
    dask: str | None,
) -> None:
    """Audit every ruling in each FILE or folder, or - for standard input.

    Results come in input order, with deals and games made of seats last, and a summary goes to
    standard error. Exits with 0 if all are upheld, 1 if any is not, 2 if any line or file is
    unreadable, and 3 if it did not finish.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        written_as = written_as or _BY_ENDING.get(output.suffix.lower())
        job = Job(given.defaults, written_as, language, has_earlier_lists=bool(already_paid))
        stack.enter_context(job.speaking())
        files = inputs_of(given.paths, output, refunds, report, *already_paid)
        _check_names(output, refunds, report, already_paid)
        if dask and STANDARD_STREAM in (output, *given.paths):
            raise BadInput("With --dask the workers use files, so name the input and an --output.")
        scrolls_by = output == STANDARD_STREAM and sys.stdout.isatty()
        run = Run(files, given.how, given.workers, dask, shows_progress=not scrolls_by)
        results = stack.enter_context(closing(Results()))
        outputs = Outputs(output, refunds, report, _print, already_paid)
        summary = audit_history(run, job, outputs, results)
        unused = unused_variants(job.defaults, results.commonest(Note.VARIANT_USED))
        said = list(summary.in_lines(warnings=list(unused)))
    tell(said)
    raise SystemExit(2 if summary.findings["unreadable"] else int(not summary.is_all_upheld))


def _check_names(
    output: Path, refunds: Path | None, report: Path | None, already_paid: tuple[Path, ...]
) -> None:
    if already_paid and not refunds:
        raise BadInput("--already-paid shortens the refund list, so give --refunds too.")
    if output.suffix.lower() in _NOT_WRITTEN:
        raise BadInput("Results are written as CSV or JSON Lines. Name a file of either kind.")
    if refunds and (refunds == STANDARD_STREAM or refunds.suffix.lower() in _NOT_WRITTEN):
        raise BadInput("The refund list is written as CSV. Name a file of that kind.")
    named = [path.resolve() for path in (output, refunds, report) if path]
    if any(named.count(path) > 1 and path != Path(os.devnull) for path in named):
        raise BadInput("The results, the refund list and the report each need a file of their own.")
    if any(path.resolve() in named for path in already_paid):
        raise BadInput("That would replace a list that has been paid. Name a new file.")


def _print(text: str, is_table: bool) -> None:
    sys.stdout.write(for_a_terminal(text) if is_table or sys.stdout.isatty() else text)
    sys.stdout.flush()


@click.command()
@reads_rulings
@click.option("--id", "wanted", required=True, help="Of a hand, a deal or a game.")
@click.option("--brand", help="If several brands have that id.")
@click.option("--player", help="If several hands have that id.")
def case(given: Given, wanted: str, brand: str | None, player: str | None) -> None:
    """Print one deal or game of a history as a request for /v1/audits, or for the desk.

    The id of a deal in a game gives the whole game.
    """
    with reported(), to_the_end():
        history = History(inputs_of(given.paths, STANDARD_STREAM), given.how)
        request = find_case(history, given.defaults, wanted, brand=brand, player=player)
    click.echo(for_a_terminal(dumps(request).decode()))


@click.command()
@reads_rulings
def fit(given: Given) -> None:
    """Find the settings that uphold the most rulings, and print them as a variants file.

    It reads what `audit` reads, and its account of the fit goes to standard error.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        defaults, how = given.defaults, given.how
        files = inputs_of(given.paths, STANDARD_STREAM)
        history = History([_rereadable(file, stack) for file in files], how)
        fits, unreadable = fit_all(history.chunks, defaults, given.workers)
        if not fits:
            raise BadInput("No ruling could be read. An audit of the same files says why.")
        click.echo("\n".join(variants_file(fits, defaults.rules)))
    used = {variant for fitted in fits for variant in fitted.tally.variants_used}
    cautions = [*unused_variants(defaults, used), *history.reading.in_lines()]
    tell([*cautions, *account(fits, unreadable), how_to_audit(fits, defaults.variants)])


def _rereadable(file: File, stack: ExitStack) -> File:
    if file.size is not None:
        return file
    copy = Path(stack.enter_context(TemporaryDirectory()), "rulings")
    with file.open() as pipe, copy.open("wb") as kept:
        shutil.copyfileobj(pipe, kept)
    return file._replace(path=copy)


@click.command()
@reads_records
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Write the findings as a page too.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def screen(given: Given, report: Path | None, as_json: bool, dask: str | None) -> None:
    """Look for a biased shuffle, luck beyond chance and collusion in the records of each FILE.

    A flag is a reason to look, and no proof. Exits with 0 if nothing is flagged, 1 if something
    is, 2 if any line or file is unreadable, and 3 if it did not finish.
    """
    if not find_spec("scipy"):
        raise BadInput(how_to_get("screen", "screen"))
    with reported(), to_the_end(), ExitStack() as stack:
        defaults, how = given.defaults, given.how._replace(reads_flat_rows=False)
        files = inputs_of(given.paths, STANDARD_STREAM, report)
        page = stack.enter_context(replacing(report)) if report else None
        run = Run(files, how, given.workers, dask)
        counts, results = Counts(), stack.enter_context(closing(Results()))
        with run.by_chunk(unseen_chunks, partial(screen_chunk, defaults)) as (parts, reading):
            for more, notes in parts:
                counts.add(more)
                results.add(notes)
        counts.omissions[Omission.REPEATED] += reading.repeated_rows
        cautions = results.first(Note.UNREADABLE, _FAULTS_SHOWN)
        if unreadable := results.count(Note.UNREADABLE):
            cautions.append(f"Not screened: {count(unreadable, 'unreadable line')}.")
        cautions += unused_variants(defaults, results.commonest(Note.VARIANT_USED))
        cautions += Reading(repeated_files=reading.repeated_files).in_lines()
        if not counts.deals:
            tell(cautions)
            raise BadInput(
                "No record could be screened. It takes JSON with the moves of each deal."
            )
        # SciPy is an extra, and takes a second to load.
        from service.history.screen.findings import Findings, screening_page

        findings = Findings(counts, unreadable)
        if page:
            page.write(screening_page(findings, files, cautions, defaults.config.letterhead))
            page.flush()
        if cautions:
            tell(cautions)
        # Printed before the report is replaced, since printing can fail.
        text = dumps(findings.as_json()).decode() if as_json else "\n".join(findings.in_lines())
        click.echo(for_a_terminal(text))
    raise SystemExit(2 if unreadable else int(bool(findings.flags)))
