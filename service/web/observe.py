"""The metrics and the log. Neither ever holds what a caller wrote: no cards, keys or receipts.

Workers share the metrics in memory. prometheus_client would use files, which a full disk breaks.
"""

import mmap
import os
import platform
import re
import sys
import time
import traceback
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, product
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from service import ENGINE
from service.api import OPERATIONS
from service.judging import Judgement, Operation
from service.strict_json import dumps
from service.web.request_context import context_of
from solver.audit.findings import Finding
from solver.rules.setting import Subject

Labels = tuple[str, ...]

_BOUNDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)
_EDGES = [*(str(float(bound)) for bound in _BOUNDS), "+Inf"]
_DOUBLE = 8


class SharedMetricStore:
    """A row of numbers for each worker. One that dies leaves its row to its successor."""

    def __init__(self) -> None:
        self.families: list[Family] = []
        self.width = 1  # The first number of a row says that it is in use.

    def open(self, rows: int) -> None:
        """Once every family is declared, and before any fork."""
        size = _DOUBLE * self.width * rows
        self._cells = memoryview(mmap.mmap(-1, size) if rows > 1 else bytearray(size)).cast("d")
        self._rows = rows
        self.use_row(0)

    def _row(self, row: int) -> "memoryview[float]":
        return self._cells[row * self.width : (row + 1) * self.width]

    def use_row(self, row: int) -> None:
        row %= self._rows
        for earlier in range(row + 1):
            self._row(earlier)[0] = 1.0
        self.row = self._row(row)

    def collect(self) -> Iterator[Metric]:
        in_use: list[memoryview[float]] = []
        while len(in_use) < self._rows and (row := self._row(len(in_use)))[0]:
            in_use.append(row)
        totals: list[float] = list(map(sum, zip(*in_use, strict=True)))
        return (family.read(totals) for family in self.families)


class Family:
    cells = 1

    def __init__(
        self,
        store: SharedMetricStore,
        name: str,
        about: str,
        names: Labels,
        possible: Iterable[Labels],
        expected: Collection[Labels] | None = None,
    ) -> None:
        """A series that is `expected` is shown from zero, and any other once it has counted."""
        self._store, self._name, self._about, self._names = store, f"rummy_{name}", about, names
        self._at = {labels: store.width + self.cells * at for at, labels in enumerate(possible)}
        self._expected = self._at.keys() if expected is None else expected
        store.width += self.cells * len(self._at)
        store.families.append(self)

    def _shown(self, totals: list[float]) -> Iterator[tuple[Labels, list[float]]]:
        for labels, at in self._at.items():
            if any(cells := totals[at : at + self.cells]) or labels in self._expected:
                yield labels, cells

    def read(self, totals: list[float]) -> Metric:
        raise NotImplementedError


class Counter(Family):
    def add(self, labels: Labels = (), amount: int = 1) -> None:
        self._store.row[self._at[labels]] += amount

    def read(self, totals: list[float]) -> Metric:
        family = CounterMetricFamily(self._name, self._about, labels=self._names)
        for labels, [count] in self._shown(totals):
            family.add_metric(labels, count)
        return family


class Histogram(Family):
    cells = 1 + len(_EDGES)  # The sum, then a count for each bucket.

    def observe(self, labels: Labels, seconds: float) -> None:
        row, at = self._store.row, self._at[labels]
        row[at] += seconds
        row[at + 1 + bisect_left(_BOUNDS, seconds)] += 1

    def read(self, totals: list[float]) -> Metric:
        family = HistogramMetricFamily(self._name, self._about, labels=self._names)
        for labels, [total, *counts] in self._shown(totals):
            family.add_metric(labels, list(zip(_EDGES, accumulate(counts), strict=True)), total)
        return family


UNMATCHED = "unmatched"
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "other")
_OF_THE_API = ("200", "400", "401", "408", "413", "415", "422", "499", "500", "503")
_STATUSES = (*_OF_THE_API, "206", "304", "308", "404", "405", "414", "417", "431", "501", "other")


class Metrics:
    def declare(self, routes: Mapping[str, str], variants: Collection[str], rows: int) -> None:
        """`routes` has the method of each. Each worker that counts needs one of the `rows`."""
        self.store = store = SharedMetricStore()
        every_route = [*routes, UNMATCHED]
        expected = {(UNMATCHED, "GET", "404"), (UNMATCHED, "other", "400")} | {
            (route, method, status)
            for route, method in routes.items()
            for status in (_OF_THE_API if route.startswith("/v1") else ("200", "500"))
        }
        self._requests = Counter(
            store,
            "http_requests",
            "Requests answered.",
            ("route", "method", "status"),
            product(every_route, METHODS, _STATUSES),
            expected,
        )
        self._latency = Histogram(
            store,
            "http_request_duration_seconds",
            "Time from a request's arrival to its answer, waiting included.",
            ("route", "status"),
            product(every_route, _STATUSES),
            {(route, "200") for route in routes},
        )
        self._waiting = Histogram(
            store, "http_wait_seconds", "Time from arrival until a worker turns to it.", (), [()]
        )
        self._solving = Histogram(
            store,
            "solve_duration_seconds",
            "Time to load and judge.",
            ("operation",),
            [(name,) for name, each in OPERATIONS.items() if isinstance(each, Operation)],
        )
        self._verdicts = Counter(
            store,
            "verdicts",
            "Hands validated.",
            ("variant", "verdict"),
            product(variants, ("valid", "invalid")),
        )
        self._findings = Counter(
            store,
            "audit_findings",
            "Audits.",
            ("subject", "finding", "variant"),
            product(map(str, Subject), map(str, Finding), variants),
        )
        self.shed = Counter(store, "shed_requests", "Requests told to come back later.", (), [()])
        self.dropped = Counter(
            store, "log_lines_dropped", "Log lines that found no reader.", (), [()]
        )
        store.open(rows)

    def answered(self, route: str, method: str, status: str, seconds: float, waited: float) -> None:
        status = status if status in _STATUSES else "other"
        self._requests.add((route, method, status))
        self._latency.observe((route, status), seconds)
        self._waiting.observe((), waited)

    def judged(self, judgement: Judgement, seconds: float) -> None:
        operation, answer = judgement.operation.name, judgement.answer
        self._solving.observe((operation,), seconds)
        if operation == "validate":
            # The variant has been looked up, so it is one that the operator offers.
            verdict = "valid" if answer["valid"] else "invalid"
            self._verdicts.add((judgement.request.variant, verdict))
        elif operation == "audit":
            self._findings.add(
                (answer["subject"], answer["finding"], judgement.request.inner.variant)
            )

    def collect(self) -> Iterator[Metric]:
        yield from self.store.collect()
        about = "The version that is running."
        build = GaugeMetricFamily("rummy_build_info", about, labels=("version", "python"))
        build.add_metric((ENGINE, platform.python_version()), 1)
        yield build

    def scrape(self) -> bytes:
        return generate_latest(self)


_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}").fullmatch

# W3C Trace Context: a version, the trace's id, the parent's id and flags. An id of 0 is no id.
_TRACE_PARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?"
).fullmatch

_FAILURE = "rummy.failure"


def note_failure(environ: WSGIEnvironment, error: BaseException) -> None:
    """Log where it happened. The message is left out, as it may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    environ[_FAILURE] = {
        "type": type(error).__name__,
        "at": [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames],
    }


class Observer:
    """WSGI middleware. A server may put its own `log` in place of the one that writes at once."""

    def __init__(self, app: WSGIApplication, metrics: Metrics) -> None:
        self._app, self.metrics = app, metrics
        self.log: Callable[[str], None] = self._write_now

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            rule = environ["werkzeug.request"].url_rule
            seconds = time.perf_counter() - started
            headers += self.answered(environ, rule.rule if rule else UNMATCHED, status[:3], seconds)
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def answered(
        self, environ: WSGIEnvironment, route: str, status: str, seconds: float
    ) -> list[tuple[str, str]]:
        """Count and log a request, and give the headers that every answer has."""
        request_id, method = environ.get("HTTP_X_REQUEST_ID"), environ.get("REQUEST_METHOD")
        if not request_id or not _SANE_ID(request_id):
            request_id = os.urandom(12).hex()
        method = method if method in METHODS else "other"
        waited = context_of(environ).waited
        self.metrics.answered(route, method, status, waited + seconds, waited)
        # Nothing here needs escaping: each value is from a fixed set, or has matched a pattern.
        second, milliseconds = divmod(time.time_ns() // 1_000_000, 1000)
        error = f',"error":{dumps(environ[_FAILURE]).decode()}' if _FAILURE in environ else ""
        parent = _TRACE_PARENT(environ.get("HTTP_TRACEPARENT", ""))
        trace = f',"trace_id":"{parent[1]}"' if parent else ""
        self.log(
            f'{{"time":"{_clock(second)}.{milliseconds:03}Z","request_id":"{request_id}",'
            f'"method":"{method}","route":"{route}","status":{status},'
            f'"duration_ms":{1000 * (waited + seconds):.3f}{trace}{error}}}\n'
        )
        return [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]

    def _write_now(self, line: str) -> None:
        try:
            sys.stdout.write(line)
            sys.stdout.flush()
        except (OSError, ValueError, AttributeError):  # It is full, closed, or was never open.
            self.metrics.dropped.add()


@lru_cache(maxsize=1)
def _clock(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
