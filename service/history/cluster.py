"""Works on a history on a Dask cluster, with the same results as on one machine.

Workers read their own files. Dask's shuffle then brings all the records with one id to the same
part, and each part is stored and judged just as a whole history is. Every task can be run again,
which is how Dask makes up for a lost worker.
"""

import heapq
import logging
import os
import pickle
import shutil
import zlib
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

from service import ENGINE
from service.config import how_to_get
from service.history.read.files import File, without_copies
from service.history.read.formats import ReadOptions
from service.history.reading import Reader, Reading, Record, SeatRecord
from service.history.store import Chunk, Store
from service.history.workers import In, Out, Unfinished, submitted
from solver.errors import Refusal

_BYTES_A_PART = 2**23
_PARTS_A_WORKER = 4
_MOST_PARTS = 1024  # The shuffle's own tasks grow faster than the parts do.
_RECORDS_A_BUNDLE = 200  # On average.
_RESULTS_AT_ONCE = 250

_Bundle = tuple[int, bytes]  # The number of a part, and some of its records.
_Shuffled = Iterable[tuple[int, list[_Bundle]]]


def in_order(
    work: Callable[[In], Out], chunks: Iterable[In], address: str
) -> Generator[Out, None, None]:
    """Yield each chunk's result."""
    with _connected(address) as client:

        def submit(chunk: In) -> Any:
            with _or_unfinished():
                return client.submit(_checked, ENGINE, partial(work, chunk), pure=False)

        for future in submitted(submit, chunks, _count_workers(client)):
            with _or_unfinished():
                result = future.result()
            yield result


@contextmanager
def gathered(
    address: str,
    given: list[File],
    how: ReadOptions,
    work: Callable[[Chunk], list[Out]],
    output: Path,
) -> Iterator[tuple[Iterator[list[Out]], Reading]]:
    """Yield each item's result in order, some at a time, and what reading the files found."""
    files = [file._replace(path=file.path.absolute()) for file in without_copies(given)]
    reading = Reading(repeated_files=len(given) - len(files))
    with _connected(address) as client, _folder_beside(output) as folder:
        with _or_unfinished():
            done = _run(client, files, how, reading, partial(_work_on, ENGINE, work, how, folder))
        for _, found in done:
            reading.add(found)
        results = map(itemgetter(1), heapq.merge(*(_results_in(path) for path, _ in done)))
        yield iter(lambda: list(islice(results, _RESULTS_AT_ONCE)), []), reading


def _run(
    client: Any, files: list[File], how: ReadOptions, reading: Reading, work_on: Callable[..., Out]
) -> Out:
    """Have the workers read the files, shuffle their records, and work on each part."""
    from dask import bag

    by_size = sum(file.size or 0 for file in files) // _BYTES_A_PART
    parts = min(_MOST_PARTS, max(_PARTS_A_WORKER * _count_workers(client), by_size))
    ends = [len(files) * part // parts for part in range(parts + 1)]
    shares = [list(enumerate(files[start:end], start)) for start, end in pairwise(ends)]
    tasks = [partial(_read, share, how, parts) for share in shares]
    read = client.map(partial(_checked, ENGINE), tasks, pure=False)
    readings, records = (client.map(itemgetter(at), read) for at in (0, 1))
    for found in readings:  # In order, so that the first file's refusal is the one that is shown.
        reading.add(found.result())

    bundles = _shuffled(bag.from_delayed(records))
    if any("game_id" in header.all_names for header in reading.headers.values()):
        bundles = _shuffled(bundles.map_partitions(partial(_by_deal_or_game, how, parts)))
    facts = Reading(delimiters=reading.delimiters[:1], headers=reading.headers, span=reading.span)
    done: Out = client.compute(bundles.map_partitions(partial(work_on, facts))).result()
    return done


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise Refusal("not_found", how_to_get("--dask", "cluster")) from None
    for logger in ("distributed", "distributed.client"):  # We say why a run failed, in one line.
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with _or_unfinished():
        client = Client(address, timeout=10, set_as_default=False)
    with client:
        yield client


def _count_workers(client: Any) -> int:
    with _or_unfinished():
        return max(2, len(client.nthreads()))  # More may join.


@contextmanager
def _folder_beside(output: Path) -> Iterator[Path]:
    folder = output.resolve().with_name(f".{output.name[:100]}.{os.urandom(4).hex()}.parts")
    folder.mkdir()
    try:
        yield folder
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


def _shuffled(bundles: Any) -> Any:
    return bundles.groupby(itemgetter(0), shuffle="tasks")


def _results_in(path: Path) -> Iterator[Any]:
    """The file is open only while it is read, as there may be more parts than open files."""
    at, size = 0, path.stat().st_size
    while at < size:
        with path.open("rb") as file:
            file.seek(at)
            some, at = pickle.load(file), file.tell()
        yield from some


# On a worker


def _checked(engine: str, task: Callable[[], Out]) -> Out:
    _check_engine(engine)
    return task()


def _check_engine(engine: str) -> None:
    if engine != ENGINE:
        raise Refusal("not_found", f"A worker has engine {ENGINE}, and this is {engine}.")


def _read(
    files: list[tuple[int, File]], how: ReadOptions, parts: int
) -> tuple[Reading, list[_Bundle]]:
    reading = Reading()
    records = filter(None, Reader(how, reading).records(files))
    return reading, list(_bundled(((_id_of(each), each) for each in records), parts))


def _id_of(record: Record) -> str:
    """Records with one id may belong together, or repeat or contradict each other."""
    if isinstance(record, SeatRecord):
        return record.game or record.deal or ""
    return record.key.id if record.key else str(record.order)


def _by_deal_or_game(how: ReadOptions, parts: int, shuffled: _Shuffled) -> list[_Bundle]:
    """Only all its rows show whether a `game_id` names a game. If not, they go by their deals."""
    records = _records_in(shuffled)
    seats = [each for each in records if isinstance(each, SeatRecord) and each.game]
    with closing(Store(how, Reading())) as store:
        alone = store.orders_of_no_game(seats)
    deals = {each.order: each.deal for each in seats if each.order in alone}
    return list(
        _bundled(((deals.get(each.order) or _id_of(each), each) for each in records), parts)
    )


def _bundled(records: Iterable[tuple[str, Record]], parts: int) -> Iterator[_Bundle]:
    """Dask moves a few large values far faster than many small ones."""
    waiting: dict[int, list[Record]] = defaultdict(list)
    for count, (name, record) in enumerate(records, 1):
        waiting[zlib.crc32(name.encode()) % parts].append(record)
        if count % (_RECORDS_A_BUNDLE * parts) == 0:
            yield from _emptied(waiting)
    yield from _emptied(waiting)


def _emptied(waiting: dict[int, list[Record]]) -> Iterator[_Bundle]:
    while waiting:
        part, records = waiting.popitem()
        yield part, zlib.compress(pickle.dumps(records), 1)


def _records_in(shuffled: _Shuffled) -> list[Record]:
    packed = (data for _, bundles in shuffled for _, data in bundles)
    records = (record for data in packed for record in pickle.loads(zlib.decompress(data)))
    return sorted(records, key=itemgetter(0))


def _work_on(
    engine: str,
    work: Callable[[Chunk], list[Out]],
    how: ReadOptions,
    folder: Path,
    facts: Reading,
    shuffled: _Shuffled,
) -> list[tuple[Path, Reading]]:
    _check_engine(engine)
    path = folder / os.urandom(8).hex()  # A task that is run twice must not spoil the other's file.
    reading = replace(facts)
    with closing(Store(how, reading)) as store, path.open("wb") as file:
        for chunk in store.chunks(_records_in(shuffled)):
            orders = [each.order for each in chunk.packed]
            pickle.dump(list(zip(orders, work(chunk), strict=True)), file)
    return [
        (path, Reading(repeated_rows=reading.repeated_rows, payouts_alone=reading.payouts_alone))
    ]
