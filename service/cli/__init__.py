"""The `rummy-referee` command."""

import gc
import io
import sys
from importlib import import_module

import click

from service import ENGINE
from service.cli.errors import reported

_MODULES = {
    "serve": "serve",
    "check": "check",
    "exam": "exam",
    **dict.fromkeys(("audit", "case", "fit", "screen"), "history"),
    **dict.fromkeys(("keygen", "jwks", "verify"), "receipts"),
    "catalogue": "catalogue",
}


class _Commands(click.Group):
    """Loads only the command that is run, as loading them all takes longer than most do."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _MODULES:
            # Click suggests the nearest among those that are loaded.
            for known in _MODULES:
                self.get_command(ctx, known)
        elif name not in self.commands:
            self.add_command(getattr(import_module(f"service.cli.{_MODULES[name]}"), name))
            gc.freeze()  # Or the collector goes through every module again, and at the exit too.
        return super().get_command(ctx, name)

    def invoke(self, ctx: click.Context) -> object:
        with reported():  # Printing the answer can fail too, on a full disk.
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(ENGINE, prog_name="rummy-referee")
def main() -> None:
    """A referee for rummy: verifies shows, settles deals and games, audits disputes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
