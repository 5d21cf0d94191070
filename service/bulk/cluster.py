"""A run on a Dask cluster. Its workers read the files and work on them, through a shared folder.

One task reads all the files, as only then can a repeat or a seat be met in any of them. Each task
can be run again from the start, which is how Dask makes up for a worker that is lost.
"""

import logging
import os
import pickle
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from service import ENGINE
from service.bulk.files import File
from service.bulk.history import History, Reading
from service.bulk.pool import In, Out, Unfinished
from service.bulk.sources import ReadOptions
from service.config import how_to_get
from solver.errors import Refusal

_CHUNKS_A_PART = 8


@contextmanager
def run_on(
    address: str,
    files: list[File],
    how: ReadOptions,
    chunks_of: Callable[[History], Iterator[In]],
    work: Callable[[In], Out],
    output: Path,
) -> Iterator[tuple[Iterator[Out], Reading]]:
    """Yield each chunk's result, in order as they are done, and what reading the files found."""
    try:
        from distributed import Client
    except ImportError:
        detail = how_to_get("--dask", "cluster")
        raise Refusal("not_found", detail) from None
    folder = output.resolve().with_name(f".{output.name[:100]}.{os.urandom(4).hex()}.parts")
    files = [file._replace(path=file.path.absolute()) for file in files]
    folder.mkdir()
    for logger in ("distributed", "distributed.client"):  # We say why a run failed, in one line.
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        with _or_unfinished():
            client = Client(address, timeout=10, set_as_default=False)
        with client:
            with _or_unfinished():
                parts, reading = client.submit(
                    _cut_up, ENGINE, files, how, chunks_of, folder, pure=False
                ).result()
                futures = client.map(_work_on, parts, engine=ENGINE, work=work, pure=False)
            yield (chunk for future in futures for chunk in _take(future)), reading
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


def _take(future: Any) -> list[Any]:
    with _or_unfinished():
        path: Path = future.result()
    results: list[Any] = pickle.loads(path.read_bytes())
    path.unlink()
    return results


def _check(engine: str) -> None:
    if engine != ENGINE:
        raise Refusal("not_found", f"A worker has engine {ENGINE}, and this is {engine}.")


def _cut_up(
    engine: str,
    files: list[File],
    how: ReadOptions,
    chunks_of: Callable[[History], Iterator[Any]],
    folder: Path,
) -> tuple[list[Path], Reading]:
    _check(engine)
    history = History(files, how)
    parts: list[Path] = []
    chunks = chunks_of(history)
    while part := list(islice(chunks, _CHUNKS_A_PART)):
        parts.append(_save(part, folder))
    return parts, history.reading


def _work_on(part: Path, engine: str, work: Callable[[Any], object]) -> Path:
    _check(engine)
    return _save([work(chunk) for chunk in pickle.loads(part.read_bytes())], part.parent)


def _save(value: object, folder: Path) -> Path:
    """Under a new name, so that a task which is run twice cannot spoil the other's file."""
    path = folder / os.urandom(8).hex()
    path.write_bytes(pickle.dumps(value))
    return path
