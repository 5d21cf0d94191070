from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from service.bulk.cluster import run_on
from service.bulk.files import STANDARD_STREAM, labelled
from service.bulk.history import Reading
from service.bulk.local import run_here
from service.bulk.replacing import replacing
from service.cli.bulk import Given, inputs_of, reads_records, to_the_end, unused_variants
from service.cli.errors import BadInput, for_a_terminal, reported, tell
from service.config import how_to_get
from service.screen.records import Screened, screen_chunk
from service.screen.repeats import unseen_chunks
from service.strict_json import dumps
from solver.review.counts import Lack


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
        defaults = given.defaults()
        how = given.read_options(defaults)._replace(reads_flat_rows=False)
        paths, size = inputs_of(given.paths, STANDARD_STREAM, report)
        files, work = labelled(paths), partial(screen_chunk, defaults)
        page = stack.enter_context(replacing(report)) if report else None
        if dask and STANDARD_STREAM in paths:
            raise BadInput("With --dask the workers read the files, so name them.")
        parts, reading = stack.enter_context(
            run_on(dask, files, how, unseen_chunks, work, report or Path("screen"))
            if dask
            else run_here(given.workers, files, how, unseen_chunks, work, size)
        )
        screened = Screened()
        for part in parts:
            screened.add(part)
        screened.counts.lacks[Lack.REPEATED] += reading.repeated_rows
        cautions = [*screened.cautions(), *unused_variants(defaults, screened.variants_used)]
        cautions += Reading(repeated_files=reading.repeated_files).in_lines()
        if not screened.counts.deals:
            tell(cautions)
            raise BadInput(
                "No record could be screened. It takes JSON with the moves of each deal."
            )
        # SciPy is an extra, and takes a second to load.
        from service.screen.findings import Findings
        from service.screen.report import screening_page

        findings = Findings(screened)
        if page:
            page.write(screening_page(findings, files, cautions, defaults.config.letterhead))
            page.flush()
        if cautions:
            tell(cautions)
        # Printed before the report is replaced, since printing can fail.
        text = dumps(findings.as_json()).decode() if as_json else "\n".join(findings.in_lines())
        click.echo(for_a_terminal(text))
    raise SystemExit(2 if screened.unreadable else int(bool(findings.flags)))
