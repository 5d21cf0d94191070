"""Prometheus metrics. Every label comes from a fixed set, never from what a caller wrote."""

import os
import platform
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from service import ENGINE
from service.operations.operation import Judgement

_BUCKETS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()

        def counter(name: str, about: str, *labels: str) -> Counter:
            return Counter(name, about, labels, namespace="rummy", registry=registry)

        def seconds(name: str, about: str, *labels: str) -> Histogram:
            return Histogram(name, about, labels, "rummy", registry=registry, buckets=_BUCKETS)

        # Looking a series up by its labels costs more than counting in it, hence the caches.
        self._requests = cache(
            counter("http_requests", "Requests answered.", "route", "method", "status").labels
        )
        self._latency = cache(
            seconds("http_request_duration_seconds", "Time to answer.", "route", "status").labels
        )
        self._solving = cache(
            seconds("solve_duration_seconds", "Time to load and judge.", "operation").labels
        )
        self._verdicts = cache(counter("verdicts", "Hands validated.", "variant", "verdict").labels)
        self._findings = cache(counter("audit_findings", "Audits.", "subject", "finding").labels)
        Gauge(
            "rummy_build_info",
            "The version that is running.",
            ("version", "python"),
            registry=registry,
            multiprocess_mode="max",
        ).labels(ENGINE, platform.python_version()).set(1)

    def answered(self, route: str, method: str, status: int, seconds: float) -> None:
        self._requests(route, method, status).inc()
        self._latency(route, status).observe(seconds)

    def judged(self, operation: str, judgement: Judgement, seconds: float) -> None:
        self._solving(operation).observe(seconds)
        answer = judgement.answer
        if operation == "validate":
            # The variant has been looked up, so it is one that the operator offers.
            verdict = "valid" if answer["valid"] else "invalid"
            self._verdicts(judgement.request.variant, verdict).inc()
        elif operation == "audit":
            self._findings(answer["subject"], answer["finding"]).inc()

    def scrape(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        of_all_workers = CollectorRegistry()
        MultiProcessCollector(of_all_workers)  # type: ignore[no-untyped-call]
        return generate_latest(of_all_workers)
