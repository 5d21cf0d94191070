"""Prometheus metrics. Every label comes from a fixed set, never from what a caller wrote."""

import platform
from collections.abc import Collection, Iterator, Mapping
from itertools import product
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from service import ENGINE
from service.operations import ALL_OPERATIONS
from service.operations.operation import Judgement
from service.web.series import Counter, Histogram, SharedMetricStore
from solver.audit.findings import Finding
from solver.rules.setting import Subject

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
            [(operation.name,) for operation in ALL_OPERATIONS.values()],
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
            ("subject", "finding"),
            product(map(str, Subject), map(str, Finding)),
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

    def judged(self, operation: str, judgement: Judgement[Any, Any], seconds: float) -> None:
        self._solving.observe((operation,), seconds)
        answer = judgement.answer
        if operation == "validate":
            # The variant has been looked up, so it is one that the operator offers.
            verdict = "valid" if answer["valid"] else "invalid"
            self._verdicts.add((judgement.request.variant, verdict))
        elif operation == "audit":
            self._findings.add((answer["subject"], answer["finding"]))

    def collect(self) -> Iterator[Metric]:
        yield from self.store.collect()
        about = "The version that is running."
        build = GaugeMetricFamily("rummy_build_info", about, labels=("version", "python"))
        build.add_metric((ENGINE, platform.python_version()), 1)
        yield build

    def scrape(self) -> bytes:
        return generate_latest(self)
