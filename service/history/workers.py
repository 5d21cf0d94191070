"""Shares a history's chunks among this machine's cores, and keeps their order.

Chunks and their results pass as files, and only their names go through a pipe. A process that is
killed halfway through a long message would leave the standard pool waiting for ever.
"""

import os
import pickle
import shutil
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, TypeVar

from service.history.store import Chunk

In = TypeVar("In")
Out = TypeVar("Out")
STOPS = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_MOST_ON_WINDOWS = 61  # It waits on no more handles at once.
_FILES_A_WORKER, _SPARE_FILES = 3, 32
_CHUNKS_AHEAD = 3  # For each worker.
_work: Callable[[Any], object]  # In a worker process. It is sent once, and not with each chunk.


class Unfinished(Exception):
    """The run stopped before its end."""


def most_workers() -> int:
    if sys.platform == "win32":
        return _MOST_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files < 0 else max(1, (files - _SPARE_FILES) // _FILES_A_WORKER)


def in_order(
    work: Callable[[In], Out], chunks: Iterable[In], workers: int
) -> Generator[Out, None, None]:
    """Yield each chunk's result."""
    if (workers := min(workers, most_workers())) == 1:
        yield from map(work, chunks)
        return
    others = set(active_children())
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work, folder)) as pool,
    ):

        def submit(chunk: In) -> Future[Path]:
            return pool.submit(_work_here, _save(chunk, Path(folder)))

        try:
            pool.submit(int).result()  # Fork before any file is opened: a reader may have threads.
            for future in submitted(submit, chunks, workers):
                yield _take(future.result())
        except BrokenProcessPool:
            raise Unfinished("A worker process ended before its work did.") from None
        except BaseException:
            for child in set(active_children()) - others:  # Or the pool would finish its work.
                child.kill()
            raise


def submitted(
    submit: Callable[[In], Future[Out]], chunks: Iterable[In], workers: int
) -> Iterator[Future[Out]]:
    """Yield each chunk's future when it is time to wait for it. Only a few are ever ahead."""
    waiting: deque[Future[Out]] = deque()
    for chunk in chunks:
        waiting.append(submit(chunk))
        is_paused = isinstance(chunk, Chunk) and chunk.ends_in_a_pause
        most_waiting = 0 if is_paused else _CHUNKS_AHEAD * workers
        while len(waiting) > most_waiting or (waiting and waiting[0].done()):
            yield waiting.popleft()
    yield from waiting


def _save(value: object, folder: Path) -> Path:
    path = folder / os.urandom(8).hex()
    path.write_bytes(pickle.dumps(value))
    return path


def _take(path: Path) -> Any:
    value = pickle.loads(path.read_bytes())
    path.unlink()
    return value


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
