import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from service.bulk.files import STANDARD_STREAM, File, labelled
from service.bulk.fitted import account, how_to_audit, variants_file
from service.bulk.fitting import fit_all
from service.bulk.history import History
from service.cli.bulk import Given, inputs_of, reads_rulings, to_the_end, unused_variants
from service.cli.errors import BadInput, reported, tell


@click.command()
@reads_rulings
def fit(given: Given) -> None:
    """Find the settings that uphold the most rulings, and print them as a variants file.

    It reads what `audit` reads, and its account of the fit goes to standard error.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        defaults = given.defaults()
        how = given.read_options(defaults)
        files = labelled(inputs_of(given.paths, STANDARD_STREAM)[0])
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
