"""Shares a history's chunks among this machine's cores or a Dask cluster, and keeps their order.

Chunks and their results pass as files, and only their names go through a pipe. A process that is
killed halfway through a long message would leave the standard pool waiting for ever.
"""

import logging
import os
import pickle
import shutil
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing import active_children, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

from service import ENGINE
from service.config import how_to_get
from service.history.read.files import File
from service.history.read.formats import ReadOptions
from service.history.store import Chunk, History, Reading
from solver.errors import Refusal

In = TypeVar("In")
Out = TypeVar("Out")
STOPS = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_MOST_ON_WINDOWS = 61  # It waits on no more handles at once.
_FILES_A_WORKER, _SPARE_FILES = 3, 32
_CHUNKS_AHEAD = 3  # For each worker.
_CHUNKS_A_PART = 8  # On a cluster.
_work: Callable[[Any], object]  # In a worker process. It is sent once, and not with each chunk.


class Unfinished(Exception):
    """The run stopped before its end."""


class Run(NamedTuple):
    """The files of a history, how to read them, and where to work on them."""

    files: list[File]
    how: ReadOptions
    workers: int
    dask: str | None  # The address of a scheduler.
    output: Path  # A cluster's shared folder is made beside it.
    shows_progress: bool = True

    @contextmanager
    def results(
        self, chunks_of: Callable[[History], Iterator[In]], work: Callable[[In], Out]
    ) -> Iterator[tuple[Iterator[Out], Reading]]:
        """Yield each chunk's result in order, and what reading the files has found so far."""
        if self.dask:
            with _on_a_cluster(self, chunks_of, work) as found:
                yield found
            return
        size = sum(file.size or 0 for file in self.files) or None
        hidden = not (self.shows_progress and sys.stderr.isatty())
        with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
            history = History(self.files, self.how, bar.update)
            with closing(in_order(work, chunks_of(history), self.workers)) as results:
                yield results, history.reading


def _save(value: object, folder: Path) -> Path:
    """Use a new name, so that a task which is run twice cannot spoil the other's file."""
    path = folder / os.urandom(8).hex()
    path.write_bytes(pickle.dumps(value))
    return path


def _take(path: Path) -> Any:
    value = pickle.loads(path.read_bytes())
    path.unlink()
    return value


# On this machine


def most_workers() -> int:
    if sys.platform == "win32":
        return _MOST_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files < 0 else max(1, (files - _SPARE_FILES) // _FILES_A_WORKER)


def in_order(
    work: Callable[[In], Out], chunks: Iterable[In], workers: int
) -> Generator[Out, None, None]:
    """Yield each chunk's result. Only a few chunks are ever waiting."""
    if (workers := min(workers, most_workers())) == 1:
        yield from map(work, chunks)
        return
    waiting: deque[Future[Path]] = deque()
    others = set(active_children())
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work, folder)) as pool,
    ):
        try:
            pool.submit(int).result()  # Fork before any file is opened: a reader may have threads.
            for chunk in chunks:
                waiting.append(pool.submit(_work_here, _save(chunk, Path(folder))))
                is_paused = isinstance(chunk, Chunk) and chunk.ends_in_a_pause
                most_waiting = 0 if is_paused else _CHUNKS_AHEAD * workers
                while len(waiting) > most_waiting or (waiting and waiting[0].done()):
                    yield _take(waiting.popleft().result())
            while waiting:
                yield _take(waiting.popleft().result())
        except BrokenProcessPool:
            raise Unfinished("A worker process ended before its work did.") from None
        except BaseException:
            for child in set(active_children()) - others:  # Or the pool would finish its work.
                child.kill()
            raise


def _start_worker(work: Callable[[Any], object], folder: str) -> None:
    global _work
    _work = work
    for sign in STOPS:
        signal.signal(sign, signal.SIG_IGN)  # Ctrl-C and a hang-up are the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_the_parent, args=(folder,), daemon=True).start()


def _end_with_the_parent(folder: str) -> None:
    if parent := parent_process():
        parent.join()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)


def _work_here(chunk: Path) -> Path:
    return _save(_work(_take(chunk)), chunk.parent)


# On a cluster


@contextmanager
def _on_a_cluster(
    run: Run, chunks_of: Callable[[History], Iterator[In]], work: Callable[[In], Out]
) -> Iterator[tuple[Iterator[Out], Reading]]:
    """One task reads all the files, as only then can a repeat or a seat be met in any of them.

    Each task can be run again from the start, which is how Dask makes up for a lost worker.
    """
    try:
        from distributed import Client
    except ImportError:
        raise Refusal("not_found", how_to_get("--dask", "cluster")) from None
    name = f".{run.output.name[:100]}.{os.urandom(4).hex()}.parts"
    folder = run.output.resolve().with_name(name)
    files = [file._replace(path=file.path.absolute()) for file in run.files]
    folder.mkdir()
    for logger in ("distributed", "distributed.client"):  # We say why a run failed, in one line.
        logging.getLogger(logger).setLevel(logging.CRITICAL)

    def results(futures: list[Any]) -> Iterator[Out]:
        for future in futures:
            with _or_unfinished():
                path = future.result()
            yield from _take(path)

    try:
        with _or_unfinished():
            client = Client(run.dask, timeout=10, set_as_default=False)
        with client:
            with _or_unfinished():
                cut = client.submit(_cut_up, ENGINE, files, run.how, chunks_of, folder, pure=False)
                parts, reading = cut.result()
                futures = client.map(_work_on, parts, engine=ENGINE, work=work, pure=False)
            yield results(futures), reading
    finally:
        # Renamed first, so that a worker which is still at work can put nothing more into it.
        shutil.rmtree(folder.rename(folder.with_suffix(".gone")), ignore_errors=True)


@contextmanager
def _or_unfinished() -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # A lost scheduler cancels its futures, with no Exception.
        why = " ".join(str(error).split()) or type(error).__name__
        raise Unfinished(f"The cluster did not finish its work: {why}") from None


def _check_engine(engine: str) -> None:
    if engine != ENGINE:
        raise Refusal("not_found", f"A worker has engine {ENGINE}, and this is {engine}.")


def _cut_up(
    engine: str,
    files: list[File],
    how: ReadOptions,
    chunks_of: Callable[[History], Iterator[Any]],
    folder: Path,
) -> tuple[list[Path], Reading]:
    _check_engine(engine)
    history = History(files, how)
    parts: list[Path] = []
    chunks = chunks_of(history)
    while part := list(islice(chunks, _CHUNKS_A_PART)):
        parts.append(_save(part, folder))
    return parts, history.reading


def _work_on(part: Path, engine: str, work: Callable[[Any], object]) -> Path:
    _check_engine(engine)
    return _save([work(chunk) for chunk in pickle.loads(part.read_bytes())], part.parent)
