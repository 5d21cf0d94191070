"""Tells JSON Lines from CSV, and shares the lines out among worker processes."""

import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import parent_process
from typing import NamedTuple

from service.bulk.lines import Line
from service.bulk.results import Summary, as_cells, csv_line
from service.bulk.sheet import Header, Row, header_in, read_rows
from service.operations.audits import AUDIT
from service.operations.operation import House
from service.wire import strict_json
from service.wire.kinds import echoed_id
from service.wire.problems import problem_of
from service.wire.strict_json import Json
from solver.core.notation import reading_names
from solver.core.refusal import Refusal, refuse_all

_LOOK_AHEAD_LINES = 50
_CHUNK_LINES, _CHUNK_CHARACTERS = 250, 2**18

Item = Line | Row


class Job(NamedTuple):
    house: House
    header: Header | None  # Of a CSV. None for JSON Lines.
    csv_delimiter: str | None  # Of the results. None for JSON Lines.


def recognise(lines: Iterator[Line]) -> tuple[Header | None, Iterator[Item]]:
    """Lines above a CSV's header are its title."""
    filled = (line for line in lines if line.fault or line.text.strip())
    start: list[Line] = []
    for line in islice(filled, _LOOK_AHEAD_LINES):
        start.append(line)
        if line.text.lstrip().startswith("{") and start[0].text.strip() != "[":
            return None, chain(start, filled)
        if header := header_in(line.text):
            header.check()
            return header, read_rows(lines, header)
    if not start:
        raise Refusal("required", "The file is empty.")
    raise Refusal(
        "unknown_format",
        "Expected JSON Lines, with one audit request a line and no [ ] around them, or a CSV "
        "whose header has one of hand, groups and cards, and one of valid and points.",
    )


def audit_all(items: Iterator[Item], job: Job, workers: int) -> Iterator[tuple[str, Summary]]:
    """The results chunk by chunk, in order. Only a few chunks are ever in memory."""
    if workers == 1:
        yield from (_audit_chunk(chunk, job) for chunk in _chunks(items))
        return
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        running: deque[Future[tuple[str, Summary]]] = deque()
        for chunk in _chunks(items):
            running.append(pool.submit(_audit_chunk, chunk, job))
            if len(running) > 3 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _chunks(items: Iterator[Item]) -> Iterator[list[Item]]:
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += len(item.text) if isinstance(item, Line) else sum(map(len, item.cells))
        if len(chunk) == _CHUNK_LINES or size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _audit_chunk(chunk: list[Item], job: Job) -> tuple[str, Summary]:
    written, summary = [], Summary()
    for item in chunk:
        result = {"line": item.number} | _audit(item, job)
        summary.count(result)
        if job.csv_delimiter:
            written.append(csv_line(as_cells(result), job.csv_delimiter))
        else:
            written.append(strict_json.dumps(result).decode() + "\n")
    return "".join(written), summary


def _audit(item: Item, job: Job) -> Json:
    request = None
    try:
        refuse_all([item.fault] if item.fault else [])
        if isinstance(item, Line):
            request = strict_json.loads(item.text.encode())
        else:
            assert job.header is not None
            with reading_names(job.house.card_names):
                request = job.header.request(item.cells)
        return AUDIT.run(request, job.house).answer
    except Refusal as refusal:
        return echoed_id(request) | {"error": problem_of(refusal)}
