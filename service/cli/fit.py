import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from service.bulk.files import STANDARD_STREAM, Chunk, chunks_of, labelled
from service.bulk.fitted import account, variants_file
from service.bulk.fitting import fit_all
from service.cli.bulk import defaults_of, inputs_of, reading_of, reads_rulings, to_the_end
from service.cli.errors import BadInput, reported, tell


@click.command()
@reads_rulings
def fit(
    paths: tuple[Path, ...],
    variant: str | None,
    rules: tuple[str, ...],
    columns: tuple[str, ...],
    encoding: str | None,
    workers: int,
) -> None:
    """Find the settings that uphold the most rulings, and print them as a variants file.

    It reads what `audit` reads, and its account of the fit goes to standard error.
    """
    with reported(), to_the_end(), ExitStack() as stack:
        how, defaults = reading_of(encoding, columns), defaults_of(variant, rules)
        files = [_rereadable(path, stack) for path in inputs_of(paths, STANDARD_STREAM)[0]]

        def chunks() -> Iterator[Chunk]:
            for path, label in labelled(files):
                yield from chunks_of(path, label, how)

        fits, unreadable = fit_all(chunks, defaults, workers)
        if not fits:
            raise BadInput("No ruling could be read. An audit of the same files says why.")
        click.echo("\n".join(variants_file(fits, defaults.rules)))
    tell(account(fits, unreadable))


def _rereadable(path: Path, stack: ExitStack) -> Path:
    if path != STANDARD_STREAM and path.is_file():
        return path
    copy = Path(stack.enter_context(TemporaryDirectory()), "rulings")
    with copy.open("wb") as file:
        shutil.copyfileobj(
            sys.stdin.buffer if path == STANDARD_STREAM else stack.enter_context(path.open("rb")),
            file,
        )
    return copy
