"""Bad input ends a command with one line and the exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from service.config import ConfigError
from service.wire.problems import in_words
from solver.core.refusal import Refusal


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(in_words(refusal)) from None
    except ConfigError as error:
        raise BadInput(str(error)) from None
    except BrokenPipeError:
        raise  # The reader has had enough, and click leaves quietly.
    except OSError as error:
        raise BadInput(f"{error.filename or 'A file'}: {error.strerror}.") from None
