"""The command that writes an exam for a platform's own scorer."""

import csv
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from service import cell_parsers
from service.cli.errors import reported
from service.cli.history_options import FILE_OR_DASH
from service.config import Config
from service.history.exam_table import rows_of
from service.history.output import replacing
from service.history.read.files import STANDARD_STREAM
from service.schemas.request_parts import PlayRequest


@click.command()
@click.option("--variant", default="points", show_default=True)
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Override a setting.")
@click.option("--seed", type=int, default=1, show_default=True, help="Another gives other hands.")
@click.option("--answers", is_flag=True, help="Fill in valid and points.")
@click.option("-o", "--output", type=FILE_OR_DASH, default="-", help="Write the table here.")
def exam(variant: str, rules: tuple[str, ...], seed: int, answers: bool, output: Path) -> None:
    """Print up to 1,000 hands as CSV, on both sides of every edge of the rules.

    Fill in valid and points with your own scorer, and give the file to audit or fit.
    """
    with reported():
        named = PlayRequest(variant=variant, rules=cell_parsers.settings(rules))
        in_force = named.rules_in(Config.without_keys().variants)
        rows = rows_of(named, in_force, seed, with_answers=answers)
        with nullcontext(sys.stdout) if output == STANDARD_STREAM else replacing(output) as file:
            table = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            table.writeheader()
            table.writerows(rows)
