"""What the commands that read a history share: their files , their options, and being cut short."""

import gc
import os
import signal
import stat
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from service.cli.errors import BadInput, NotFinished
from service.config import Config, ConfigError, read_toml, usable_cores
from service.history.defaults import NO_VARIANT, Defaults
from service.history.options import Options
from service.history.read.files import STANDARD_STREAM, File, files_in, labelled
from service.history.read.formats import ReadOptions
from service.history.workers import STOPS, Unfinished
from solver.errors import Refusal, within

FILE_OR_DASH = click.Path(allow_dash=True, dir_okay=False, path_type=Path)
_Command = Callable[..., None]


class Given(NamedTuple):
    """A history's files, and how to read and judge them."""

    paths: tuple[Path, ...]
    workers: int
    defaults: Defaults
    how: ReadOptions


def unused_variants(defaults: Defaults, used: Collection[str | None]) -> Iterator[str]:
    for theirs, ours in defaults.variants.items():
        if theirs == NO_VARIANT and theirs not in used:
            yield (
                f"Warning: --variant {ours} was not used, as every ruling names its own variant. "
                f"To put it in the place of one, write --variant THEIRS={ours}."
            )
        elif theirs not in used:
            yield f"Warning: --variant {theirs}={ours} was not used, as no ruling has that variant."


_FOR_SILENT_ROWS = "For rows that do not say."
_OF_ANY_HISTORY = (
    click.argument(
        "paths",
        metavar="FILE...",
        nargs=-1,
        required=True,
        type=click.Path(exists=True, allow_dash=True, path_type=Path),
    ),
    click.option(
        "--variant",
        "variants",
        multiple=True,
        metavar="[THEIRS=]NAME",
        help="For rows that do not say, or in the place of the variant THEIRS.",
    ),
    click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help=_FOR_SILENT_ROWS),
    click.option("--encoding", help="If it is not UTF-8 or UTF-16."),
    click.option("--time-zone", metavar="ZONE", help="Of times with no offset, as Asia/Kolkata."),
    click.option(
        "--config",
        "config_file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        metavar="FILE.toml",
        help="It holds any of the options for reading.",
    ),
    click.option(
        "--workers",
        type=click.IntRange(1, 256),
        default=usable_cores,
        show_default="one a usable core",
    ),
)
_OF_RULINGS = (
    click.option("--point-value", metavar="AMOUNT", help=_FOR_SILENT_ROWS),
    click.option("--rake-percent", metavar="NUMBER", help=_FOR_SILENT_ROWS),
    click.option(
        "--column", "columns", multiple=True, metavar="THEIRS=OURS", help="What a column holds."
    ),
    click.option(
        "--outcome", "outcomes", multiple=True, metavar="THEIRS=OURS", help="What an outcome means."
    ),
    click.option(
        "--minor-units", multiple=True, metavar="COLUMN", help="Its money is in paise or cents."
    ),
    click.option(
        "--decimal-mark", type=click.Choice(list(".,")), help="For money such as 1.250 or 1,250."
    ),
    click.option(
        "--backslash/--no-backslash",
        default=None,
        help="Whether a backslash escapes, as from Spark or PostgreSQL's COPY.",
    ),
    click.option(
        "--skip-sheet", "skipped_sheets", multiple=True, metavar="NAME", help="It holds no rulings."
    ),
)


def _with_options(shared: Sequence[Callable[..., Any]], command: _Command) -> _Command:
    """Add shared options to a command, which gets them as its first argument."""

    @wraps(command)
    def with_given(
        paths: tuple[Path, ...], workers: int, config_file: Path | None, **others: Any
    ) -> None:
        gc.set_threshold(50_000)  # Or the collector goes through a chunk's objects many times.
        config = Config.without_keys()
        with within(str(config_file or "RUMMY_HISTORY_CONFIG_FILE")):
            saved = read_toml(config_file.read_bytes()) if config_file else config.history_options
            from_the_file = Options.from_toml(saved)
        typed = Options(**{name: others.pop(name) for name in Options._fields if name in others})
        options = typed.over(from_the_file)
        defaults = options.defaults(config)
        command(Given(paths, workers, defaults, options.read_options(defaults)), **others)

    for option in reversed(shared):
        option(with_given)
    return with_given


reads_records = partial(_with_options, _OF_ANY_HISTORY)
reads_rulings = partial(_with_options, _OF_ANY_HISTORY + _OF_RULINGS)


def _status(path: Path, stream: Any) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def inputs_of(paths: tuple[Path, ...], *outputs: Path | None) -> list[File]:
    """Return the files to read. A folder's own results are passed over."""
    written = [status for each in outputs if each and (status := _status(each, sys.stdout))]
    files = []
    for path in files_in(paths):
        status = _status(path, sys.stdin)
        if not (status and any(os.path.samestat(status, each) for each in written)):
            files.append(path)
        elif path in paths:
            raise BadInput("The results would go into a file that is being read.")
    if not files:
        raise BadInput("There is no file to read there.")
    return labelled(files)


@contextmanager
def to_the_end() -> Iterator[None]:
    """Whatever stops a run early gives the status 3. A second Ctrl-C cannot spoil the tidying."""
    # Under nohup, a hang-up stays ignored.
    signs = [s for s in STOPS if s.name != "SIGHUP" or signal.getsignal(s) != signal.SIG_IGN]

    def stop(*_: object) -> None:
        for sign in signs:
            signal.signal(sign, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = [signal.signal(sign, stop) for sign in signs]
    try:
        yield
    except KeyboardInterrupt:
        before = []  # The process is about to exit, so signals stay ignored.
        raise NotFinished("It was interrupted.") from None
    except Unfinished as error:
        raise NotFinished(str(error)) from None
    except (FileNotFoundError, PermissionError, Refusal, ConfigError, BadInput):
        raise  # Bad input.
    except OSError as error:
        raise NotFinished(f"{error.strerror or error}.") from None
    except Exception as error:  # A traceback would exit with 1, which means "not upheld".
        raise NotFinished(f"It failed with {type(error).__name__}: {error}") from None
    finally:
        for sign, handler in zip(signs, before, strict=False):
            signal.signal(sign, handler)
