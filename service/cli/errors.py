"""What all commands share: bad input ends in one line and the status 2, a run cut short in 3."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import click

from service.config import ConfigError
from service.schemas.problems import for_a_person
from solver.errors import Refusal, escaped


def for_a_terminal(text: str) -> str:
    return escaped(text, for_a_terminal=True)


def tell(lines: Iterable[str]) -> None:
    click.echo(for_a_terminal("\n".join(lines)), err=True)


class BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(for_a_terminal(message))
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and fail with another status.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def show(self, file: IO[Any] | None = None) -> None:
        with suppress(OSError):  # After a hang-up there is no terminal, and the status must stand.
            super().show(file)


class NotFinished(BadInput):
    exit_code = 3

    def __init__(self, why: str) -> None:
        super().__init__(f"The run did not finish, and no file has been replaced. {why}")


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(for_a_person(refusal)) from None
    except ConfigError as error:
        raise BadInput(str(error)) from None
    except BrokenPipeError:
        raise  # The reader has had enough, and click leaves quietly.
    except OSError as error:
        raise BadInput(f"{error.filename or 'The output'}: {error.strerror}.") from None


language_option = click.option(
    "--language", metavar="CODE", help="Explain in this language, such as hi, te or ta."
)
