"""Shares chunks out among worker processes, and gives their results back in order.

The standard pools can hang when a child is killed or a second Ctrl-C comes. This one has no
threads and no shared queue, so the end of a child is only the end of its pipe.
"""

import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import wait
from typing import Any, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

_MOST_ON_WINDOWS = 61  # It waits on no more handles at once.
_FILES_A_WORKER, _SPARE_FILES = 3, 32
_CHUNKS_AHEAD = 3  # For each worker.
STOPS = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP")]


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
    """Only a few chunks are ever in memory."""
    if (workers := min(workers, most_workers())) == 1:
        yield from map(work, chunks)
        return
    children, idle = [], []
    try:
        for _ in range(workers):  # Before any file is opened: a reader may have threads.
            ours, theirs = Pipe()
            child = Process(target=_serve, args=(work, theirs, ours), daemon=True)
            child.start()
            children.append(child)
            theirs.close()
            idle.append(ours)
        yield from _share_out(chunks, idle)
    finally:
        for child in children:
            child.kill()
        for child in children:
            child.join()


def _share_out(chunks: Iterable[Any], idle: list[Any]) -> Iterator[Any]:
    busy: dict[Any, int] = {}
    done: dict[int, Any] = {}
    given, most_ahead = 0, _CHUNKS_AHEAD * len(idle)

    def collect() -> None:
        for pipe in wait(list(busy)):
            done[busy.pop(pipe)] = _or_unfinished(pipe.recv)  # type: ignore[union-attr]
            idle.append(pipe)

    def ready() -> Iterator[Any]:
        nonlocal given
        while given in done:
            yield done.pop(given)
            given += 1

    for number, chunk in enumerate(chunks):
        while not idle or (busy and number - given >= most_ahead and given not in done):
            collect()
        busy[pipe := idle.pop()] = number
        _or_unfinished(pipe.send, chunk)
        yield from ready()
    while busy:
        collect()
        yield from ready()


def _or_unfinished(talk: Callable[..., Any], *said: object) -> Any:
    try:
        return talk(*said)
    except (EOFError, OSError):
        raise Unfinished("A worker process ended before its work did.") from None


def _serve(work: Callable[[Any], Any], pipe: Any, parents_end: Any) -> None:
    for sign in STOPS:
        signal.signal(sign, signal.SIG_IGN)  # Ctrl-C and a hang-up are the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parents_end.close()  # Or this would outlive a parent that is killed.
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(work(pipe.recv()))
