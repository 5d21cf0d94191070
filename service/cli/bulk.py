"""What `audit` and `fit` share: their files, their options, and how a run is cut short."""

import io
import os
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from service.bulk.files import STANDARD_STREAM, files_in
from service.bulk.pool import Unfinished
from service.bulk.requests import Defaults
from service.bulk.sheet import COLUMNS, is_read
from service.bulk.sources import ReadOptions
from service.cli.errors import BadInput, NotFinished
from service.cli.options import settings_in
from service.config import operator_config_from_environment
from service.config.cores import usable_cores
from service.schemas.common import PlayRequest
from service.wire import cell_parsers
from solver.core.refusal import Refusal, unknown_name
from solver.rules import SETTINGS

FILE_OR_DASH = click.Path(allow_dash=True, dir_okay=False, path_type=Path)


def _text_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding, such as cp1252") from None
    return name


def reads_rulings(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--workers",
            type=click.IntRange(1, 256),
            default=usable_cores,
            show_default="one a usable core",
        ),
        click.option("--encoding", callback=_text_encoding, help="If it is not UTF-8 or UTF-16."),
        click.option(
            "--column", "columns", multiple=True, metavar="THEIRS=OURS", help="What a column holds."
        ),
        click.option(
            "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="For rows that do not say."
        ),
        click.option("--variant", help="For rows that do not say."),
        click.argument(
            "paths",
            metavar="FILE...",
            nargs=-1,
            required=True,
            type=click.Path(exists=True, allow_dash=True, path_type=Path),
        ),
    ):
        command = option(command)
    return command


def defaults_of(variant: str | None, rules: tuple[str, ...]) -> Defaults:
    operator, settings = operator_config_from_environment(), settings_in(rules)
    PlayRequest(variant=variant or "points").rules_in(operator.variants)
    for name, value in settings.items():
        if name not in SETTINGS:
            raise Refusal("unknown_setting", unknown_name("setting", name, SETTINGS))
        if fault := SETTINGS[name].fault(name, value):
            raise Refusal(fault.code, fault.detail)
    return Defaults(operator, variant, settings)


def reading_of(encoding: str | None, columns: tuple[str, ...]) -> ReadOptions:
    renamed = {}
    for column in columns:
        theirs, equals, ours = map(cell_parsers.name, column.rpartition("="))
        if not equals:
            raise BadInput(f"--column takes THEIRS=OURS, not {column!r}.")
        if ours and not is_read(ours):
            raise BadInput(unknown_name("column", ours, COLUMNS))
        renamed[theirs] = ours
    return ReadOptions(encoding, renamed)


def _status(path: Path, stream: Any) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def inputs_of(paths: tuple[Path, ...], *outputs: Path | None) -> tuple[list[Path], int | None]:
    """The files to read, and their size if it is known. A folder's own results are passed over."""
    written = [status for each in outputs if each and (status := _status(each, sys.stdout))]
    files, sizes = [], []
    for path in files_in(paths):
        status = _status(path, sys.stdin)
        if not (status and any(os.path.samestat(status, each) for each in written)):
            files.append(path)
            sizes.append(status.st_size if status else 0)
        elif path in paths:
            raise BadInput("The results would go into a file that is being read.")
    if not files:
        raise BadInput("There is no file to read there.")
    return files, sum(sizes) or None


@contextmanager
def to_the_end() -> Iterator[None]:
    """Whatever stops a run early gives the status 3. A second Ctrl-C cannot spoil the tidying."""
    signs = (signal.SIGINT, signal.SIGTERM)

    def stop(*_: object) -> None:
        for sign in signs:
            signal.signal(sign, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = [signal.signal(sign, stop) for sign in signs]
    try:
        yield
    except KeyboardInterrupt:
        before = []  # Deaf to the end, which is at hand.
        raise NotFinished("It was interrupted.") from None
    except Unfinished as error:
        raise NotFinished(str(error)) from None
    except (FileNotFoundError, PermissionError):
        raise  # Bad input.
    except OSError as error:
        raise NotFinished(f"{error.strerror or error}.") from None
    finally:
        for sign, handler in zip(signs, before, strict=False):
            signal.signal(sign, handler)
