"""Run pytest's tests once to learn the lines of each, and then again in forks, against mutants."""

import functools
import gc
import hashlib
import inspect
import mmap
import os
import resource
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import coverage
import pytest
from _pytest.runner import runtestprotocol

_MOST_MEMORY = 6 << 30


@dataclass(eq=False)
class Test:
    item: pytest.Item
    key: str  # It changes with the test's text, so an edited test meets the survivors again.
    seconds: float = 0

    @classmethod
    def of(cls, item: pytest.Item) -> "Test":
        text = _source(item.function) if isinstance(item, pytest.Function) else ""
        return cls(item, hashlib.sha256((item.nodeid + text).encode()).hexdigest()[:10])

    def passes(self, following: "Test | None") -> bool:
        for cache in _solver_caches():  # A cached result would hide a mutant.
            cache.cache_clear()
        reports = runtestprotocol(self.item, log=False, nextitem=following and following.item)
        return not any(report.failed for report in reports)


_source = functools.cache(inspect.getsource)


@functools.cache
def _solver_caches() -> list:
    gc.unfreeze()
    kind = type(_source)
    return [
        each
        for each in gc.get_objects()
        if type(each) is kind and each.__module__.startswith("solver.")
    ]


def tests_by_line(tests: Sequence[Test]) -> dict[tuple[Path, int], list[Test]]:
    """Run every test on the true source, and time it."""
    meter = coverage.Coverage(data_file=None, source=["solver"], config_file=False)
    with meter.collect():
        for number, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
            meter.switch_context(str(number))
            started = time.process_time()
            if not test.passes(following):
                print(f"{test.item.nodeid} fails with no mutant, so it can kill none.", flush=True)
            test.seconds = time.process_time() - started
    data = meter.get_data()
    found = defaultdict(list)
    for file in data.measured_files():
        for line, numbers in data.contexts_by_lineno(file).items():
            found[Path(file), line] = [tests[int(number)] for number in numbers if number]
    return found


def first_to_fail(tests: Sequence[Test], mutate: Callable[[], None] | None) -> Test | None:
    """Run the tests in a fork. One fails too if it takes several times its usual CPU time."""
    with mmap.mmap(-1, 4) as passed:
        if (child := os.fork()) == 0:
            try:
                _run(tests, mutate, passed)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        count = int.from_bytes(passed)
    return tests[count] if count < len(tests) else None


def _run(tests: Sequence[Test], mutate: Callable[[], None] | None, passed: mmap.mmap) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    if mutate:
        mutate()
    for count, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True), 1):
        signal.setitimer(signal.ITIMER_PROF, 1.5 + 3 * test.seconds)
        if not test.passes(following):
            return
        passed[:] = count.to_bytes(4)
