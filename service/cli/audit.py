import io
import os
import stat
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

import click
from tqdm import tqdm

from service.bulk.lines import read_lines
from service.bulk.results import CSV_COLUMNS, Summary, csv_line
from service.bulk.run import Job, audit_all, recognise
from service.cli.errors import BadInput, reported
from service.config import house_from_environment
from service.config.cores import usable_cores
from solver.core.refusal import quoted


def _text_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding, such as cp1252") from None
    return name


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the results here, not to standard output.",
)
@click.option(
    "--format",
    "written_as",
    type=click.Choice(["jsonl", "csv"]),
    help="Of the results. By default, that of FILE.",
)
@click.option("--encoding", callback=_text_encoding, help="Of FILE, if it is not UTF-8 or UTF-16.")
@click.option(
    "--workers", type=click.IntRange(1, 256), default=usable_cores, show_default="one a usable core"
)
def audit(
    file: BinaryIO, output: Path | None, written_as: str | None, encoding: str | None, workers: int
) -> None:
    """Audit every ruling in FILE, or - for standard input: JSON Lines, or a CSV of hands.

    Results come in input order, and a summary goes to standard error. Exits with 0 if all are
    upheld, 1 if any is not, and 2 if any line or the whole file is unreadable.
    """
    summary, source = Summary(), _status(file)
    size = source.st_size if source and stat.S_ISREG(source.st_mode) else None
    # The bar shows on a terminal, unless the results are scrolling by on it.
    hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    with (
        reported(),
        tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar,
    ):
        if source and output and output.exists() and os.path.samestat(source, output.stat()):
            raise BadInput("The results would overwrite the file that is being read.")
        house = house_from_environment()
        header, items = recognise(read_lines(file, encoding, bar.update))
        as_csv = written_as == "csv" or (header is not None and written_as is None)
        delimiter = (header.delimiter if header else ",") if as_csv else None
        with _opened(output, as_csv) as results:
            if delimiter:
                results.write(csv_line(CSV_COLUMNS, delimiter))
            for text, part in audit_all(items, Job(house, header, delimiter), workers):
                results.write(text)
                summary.add(part)
            results.flush()
    if header and header.ignored:
        click.echo(f"Columns not read: {', '.join(map(quoted, header.ignored))}.", err=True)
    click.echo("\n".join(summary.in_lines()), err=True)
    found = summary.findings
    raise SystemExit(2 if found["unreadable"] else int(found["upheld"] < found.total()))


def _status(file: BinaryIO) -> os.stat_result | None:
    try:
        return os.fstat(file.fileno())
    except OSError:
        return None


def _opened(output: Path | None, as_csv: bool) -> AbstractContextManager[TextIO]:
    if output is None:
        return nullcontext(sys.stdout)
    # Excel needs the byte-order mark to know UTF-8.
    return output.open("w", encoding="utf-8-sig" if as_csv else "utf-8", errors="backslashreplace")
