"""An audit on a Dask cluster. Its workers read and write the files, and only summaries come back.

Each task can be run again from the start, which is how Dask makes up for a worker that is lost.
"""

import os
import shutil
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from service import ENGINE
from service.bulk.files import chunks_of
from service.bulk.output import replacing
from service.bulk.pool import Unfinished
from service.bulk.results import csv_header
from service.bulk.run import Job, audit_chunk
from service.bulk.sources import ReadOptions
from service.bulk.summary import Summary
from solver.core.refusal import Refusal

_LEAST_CHUNKS_A_PART = 8
_MOST_PARTS_A_FILE = 16  # Each part reads its file from the start, to number the lines.


def audit_on(
    address: str, files: list[tuple[Path, str]], how: ReadOptions, job: Job, output: Path
) -> Summary:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        detail = "--dask needs an extra. In the checkout, run: pip install '.[cluster]'"
        raise Refusal("not_found", detail) from None
    output = output.resolve()
    folder = output.with_name(f".{output.name[:100]}.{os.urandom(4).hex()}.parts")
    try:
        with Client(address, timeout=10, set_as_default=False) as client:
            return _share_out(client, files, how, job, folder, output)
    except (KilledWorker, TimeoutError, ImportError) as error:
        raise Unfinished(f"The cluster did not finish its work: {error}") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _share_out(
    client: Any,
    files: list[tuple[Path, str]],
    how: ReadOptions,
    job: Job,
    folder: Path,
    output: Path,
) -> Summary:
    def submit(work: Any, *given: object) -> Any:
        return client.submit(work, *given, pure=False)

    files = [(path.resolve(), label) for path, label in files]
    sizes = client.gather([submit(_measure, ENGINE, path, label, how) for path, label in files])
    delimiter = job.delimiter(sizes[0][1])
    parts: list[Any] = []
    for (path, label), (chunks, _) in zip(files, sizes, strict=True):
        step = max(_LEAST_CHUNKS_A_PART, -(-chunks // _MOST_PARTS_A_FILE))
        for start in range(0, chunks, step):
            part = folder / str(len(parts))
            parts.append(submit(_audit_part, path, label, how, job, delimiter, start, step, part))
    summary = Summary()
    for future in parts:
        summary.add(future.result())
    head = csv_header(delimiter, with_files=len(files) > 1)
    submit(_join, folder, len(parts), head, output).result()
    return summary


def _measure(engine: str, path: Path, label: str, how: ReadOptions) -> tuple[int, str | None]:
    if engine != ENGINE:
        raise Refusal("not_found", f"A worker has engine {ENGINE}, and this is {engine}.")
    delimiters = [chunk.delimiter for chunk in chunks_of(path, label, how)]
    return len(delimiters), delimiters[0]


def _audit_part(
    path: Path,
    label: str,
    how: ReadOptions,
    job: Job,
    delimiter: str | None,
    start: int,
    chunks: int,
    part: Path,
) -> Summary:
    summary = Summary()
    with suppress(FileExistsError):
        part.parent.mkdir()
    with replacing(part) as results, closing(chunks_of(path, label, how)) as all_chunks:
        for chunk in islice(all_chunks, start, start + chunks):
            text, counted = audit_chunk(job.defaults, (chunk, delimiter))
            results.write(text)
            summary.add(counted)
    return summary


def _join(folder: Path, parts: int, head: str, output: Path) -> None:
    with replacing(output, for_excel=bool(head)) as results:
        results.write(head)
        results.flush()
        for number in range(parts):
            with (folder / str(number)).open("rb") as part:
                shutil.copyfileobj(part, results.buffer)
