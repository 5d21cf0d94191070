"""The `rummy-referee` command."""

import io
import sys

import click

from service import ENGINE
from service.cli.catalogue import catalogue
from service.cli.check import check
from service.cli.errors import reported
from service.cli.history import audit, case, fit, screen
from service.cli.receipts import jwks, keygen, verify
from service.cli.serve import serve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with reported():  # Printing the answer can fail too, on a full disk.
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[serve, check, audit, case, fit, screen, keygen, jwks, verify, catalogue],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(ENGINE, prog_name="rummy-referee")
def main() -> None:
    """A referee for rummy: verifies shows, settles deals and games, audits disputes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
