"""What `audit`, `fit` and `screen` share: their files and options, and how a run is cut short."""

import gc
import io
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

from service import cell_parsers
from service.cli.errors import BadInput, NotFinished, settings_in
from service.config import Config, ConfigError, usable_cores
from service.history.columns import COLUMNS, MONEY, Naming, is_numbered
from service.history.defaults import NO_VARIANT, Defaults
from service.history.read.files import STANDARD_STREAM, File, files_in, labelled
from service.history.read.formats import ReadOptions
from service.history.seats import OUTCOMES
from service.history.workers import STOPS, Unfinished
from service.schemas.fields import Percent, Stake
from service.schemas.request_parts import PlayRequest
from solver.errors import Refusal, listed, unknown_name, within
from solver.rules import SETTINGS

FILE_OR_DASH = click.Path(allow_dash=True, dir_okay=False, path_type=Path)
_Command = Callable[..., None]


def _text_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding, such as cp1252") from None
    return name


class Given(NamedTuple):
    """The options that `audit`, `fit` and `screen` share."""

    paths: tuple[Path, ...]
    variants: tuple[str, ...]
    rules: tuple[str, ...]
    encoding: str | None
    workers: int
    point_value: str | None = None
    rake_percent: str | None = None
    columns: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    backslash: bool | None = None
    skipped_sheets: tuple[str, ...] = ()
    minor_units: tuple[str, ...] = ()
    decimal_mark: str | None = None

    def defaults(self) -> Defaults:
        config, settings = Config.without_keys(), settings_in(self.rules)
        variants = {}
        for each in self.variants:
            theirs, _, ours = each.rpartition("=")
            PlayRequest(variant=ours).rules_in(config.variants)
            variants[cell_parsers.name(theirs)] = ours
        for name, value in settings.items():
            if name not in SETTINGS:
                raise Refusal("unknown_setting", unknown_name("setting", name, SETTINGS))
            if fault := SETTINGS[name].fault(name, value):
                raise Refusal(fault.code, fault.detail)
        outcomes = _pairs("--outcome", self.outcomes)
        for ours in set(outcomes.values()) - set(OUTCOMES):
            raise BadInput(unknown_name("outcome", ours, list(map(str, OUTCOMES))))
        point_value = rake_percent = None
        if self.point_value is not None:
            mark = self.decimal_mark or ("." if "." in self.point_value else None)
            with within("--point-value"):
                Stake().read(point_value := cell_parsers.money(self.point_value, mark))
        if self.rake_percent is not None:
            with within("--rake-percent"):
                Percent().read(rake_percent := cell_parsers.percent(self.rake_percent))
        return Defaults(
            config,
            variants,
            settings,
            point_value,
            rake_percent,
            outcomes,
            self._in_minor_units(),
            self.decimal_mark,
        )

    def _in_minor_units(self) -> list[str]:
        names = list(map(Naming(_pairs("--column", self.columns)).name_of, self.minor_units))
        if not set(names) <= set(MONEY):
            raise BadInput(f"--minor-units takes a column of money: {listed(MONEY, 'or')}.")
        return names

    def read_options(self, defaults: Defaults) -> ReadOptions:
        renamed = _pairs("--column", self.columns)
        for ours in renamed.values():
            if ours and ours not in COLUMNS and not is_numbered(ours):
                raise BadInput(unknown_name("column", ours, COLUMNS))
        return ReadOptions(
            self.encoding,
            Naming(renamed),
            self.backslash,
            self.skipped_sheets,
            defaults.rules_by_name,
        )


def _pairs(option: str, given: tuple[str, ...]) -> dict[str, str]:
    pairs = {}
    for each in given:
        theirs, equals, ours = map(cell_parsers.name, each.rpartition("="))
        if not equals:
            raise BadInput(f"{option} takes THEIRS=OURS, not {each!r}.")
        pairs[theirs] = ours
    return pairs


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
    click.option("--encoding", callback=_text_encoding, help="If it is not UTF-8 or UTF-16."),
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
    def with_given(**options: Any) -> None:
        gc.freeze()  # Or the collector goes through every module again, all through the run.
        given = {name: options.pop(name) for name in Given._fields if name in options}
        command(Given(**given), **options)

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
