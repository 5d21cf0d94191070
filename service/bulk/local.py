"""A run on this machine's cores, in the same form as one on a cluster."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tqdm import tqdm

from service.bulk.files import File
from service.bulk.history import History, Reading
from service.bulk.pool import In, Out, in_order
from service.bulk.sources import ReadOptions


@contextmanager
def run_here(
    workers: int,
    files: list[File],
    how: ReadOptions,
    chunks_of: Callable[[History], Iterator[In]],
    work: Callable[[In], Out],
    size: int | None,
    *,
    quiet: bool = False,
) -> Iterator[tuple[Iterator[Out], Reading]]:
    """Yield what `run_on` does. Unless `quiet`, a terminal shows how much of `size` is read."""
    hidden = quiet or not sys.stderr.isatty()
    with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
        history = History(files, how, bar.update)
        with closing(in_order(work, chunks_of(history), workers)) as results:
            yield results, history.reading
