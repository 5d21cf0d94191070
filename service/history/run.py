"""Where a history is worked on: on this machine's cores, or on a Dask cluster."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from service.history import cluster
from service.history.read.files import File
from service.history.read.formats import ReadOptions
from service.history.reading import Reading
from service.history.store import Chunk, History
from service.history.workers import In, Out, in_order


class Run(NamedTuple):
    """The files of a history, how to read them, and where to work on them."""

    files: list[File]
    how: ReadOptions
    workers: int
    dask: str | None  # The address of a scheduler.
    shows_progress: bool = True

    @contextmanager
    def by_item(
        self, work: Callable[[Chunk], list[Out]], output: Path
    ) -> Iterator[tuple[Iterator[list[Out]], Reading]]:
        """Yield the results in order, some at a time, and what reading the files has found so far.

        The `work` gives one result for each item. On a cluster, they wait beside the `output`.
        """
        if self.dask:
            with cluster.gathered(self.dask, self.files, self.how, work, output) as found:
                yield found
        else:
            with self.by_chunk(History.chunks, work) as found:
                yield found

    @contextmanager
    def by_chunk(
        self, chunks_of: Callable[[History], Iterator[In]], work: Callable[[In], Out]
    ) -> Iterator[tuple[Iterator[Out], Reading]]:
        """The same for work on whole chunks. The files are read here, even with a cluster."""
        size = sum(file.size or 0 for file in self.files) or None
        hidden = not (self.shows_progress and sys.stderr.isatty())
        with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
            history = History(self.files, self.how, bar.update)
            if self.dask:
                results = cluster.in_order(work, chunks_of(history), self.dask)
            else:
                results = in_order(work, chunks_of(history), self.workers)
            with closing(results):
                yield results, history.reading
