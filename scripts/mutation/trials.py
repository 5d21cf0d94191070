"""Run pytest's tests once to learn the lines of each, and then again in forks, against mutants."""

import functools
import gc
import hashlib
import inspect
import mmap
import multiprocessing
import os
import resource
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest
from _pytest.runner import runtestprotocol
from tqdm import tqdm

from solver.search.shapes import SHAPES

_MOST_GROWTH = 3 << 29  # Bytes. Each of a test's own workers may take as much.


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
        for clear in _solver_caches():  # A cached result would hide a mutant.
            clear()
        reports = runtestprotocol(self.item, log=False, nextitem=following and following.item)
        return not any(report.failed for report in reports)


_source = functools.cache(inspect.getsource)


@functools.cache
def _solver_caches() -> list[Callable[[], None]]:
    """Return what empties each cache in the solver."""
    gc.unfreeze()
    cached = [each for each in gc.get_objects() if type(each) is type(_source)]
    ours = [each.cache_clear for each in cached if each.__module__.startswith("solver.")]
    return [*ours, *(table.clear for table in SHAPES.values())]


def tests_by_line(tests: Sequence[Test]) -> dict[tuple[Path, int], list[Test]]:
    """Run every test on the true source, and time it.

    Half run in this process, so that its forks find templates and schemas already compiled.
    """
    fork = multiprocessing.get_context("fork")
    results = fork.SimpleQueue()
    other = fork.Process(target=lambda: results.put(_measured(tests, 1)))
    other.start()
    found = defaultdict(list)
    for seconds, lines in (_measured(tests, 0), results.get()):
        for number, each in seconds.items():
            tests[number].seconds = each
        for line, numbers in lines.items():
            found[line] += [tests[number] for number in numbers]
    other.join()
    return found


def _measured(
    tests: Sequence[Test], half: int
) -> tuple[dict[int, float], dict[tuple[Path, int], list[int]]]:
    meter, seconds = coverage.Coverage(data_file=None, source=["solver"], config_file=False), {}
    with meter.collect():
        for number, (test, following) in enumerate(_in_pairs(tests[half::2])):
            meter.switch_context(str(2 * number + half))
            started = time.process_time()
            if not test.passes(following):
                print(f"{test.item.nodeid} fails with no mutant, so it can kill none.", flush=True)
            seconds[2 * number + half] = time.process_time() - started
    data = meter.get_data()
    return seconds, {
        (Path(file), line): [int(number) for number in numbers if number]
        for file in data.measured_files()
        for line, numbers in data.contexts_by_lineno(file).items()
    }


def _in_pairs(tests: Sequence[Test]) -> Iterator[tuple[Test, Test | None]]:
    return zip(tests, [*tests[1:], None], strict=True)


class Trial(NamedTuple):
    passed: Sequence[Test]
    failed: Test | None


def run_in_fork(
    tests: Sequence[Test], mutate: Callable[[], None] | None = None, cut: float | None = None
) -> Trial:
    """Run the tests until one fails. One also fails by taking several times its usual CPU time.

    With `cut`, a test is given up after so many seconds, and has then neither passed nor failed.
    """
    with mmap.mmap(-1, 4) as passed:
        if (child := os.fork()) == 0:
            try:
                os.setpgid(0, 0)
                _run(tests, mutate, cut, passed)
            finally:
                os._exit(0)
        # The workers that a test started outlive it, and a mutant may keep them busy for ever.
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        os.killpg(child, signal.SIGKILL)
        ended_by = -os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        was_cut = ended_by == signal.SIGALRM or (ended_by == signal.SIGPROF and cut)
        count = int.from_bytes(passed)
    return Trial(tests[:count], tests[count] if count < len(tests) and not was_cut else None)


def _run(
    tests: Sequence[Test], mutate: Callable[[], None] | None, cut: float | None, passed: mmap.mmap
) -> None:
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    resource.setrlimit(resource.RLIMIT_AS, (pages * mmap.PAGESIZE + _MOST_GROWTH,) * 2)
    tqdm.set_lock(threading.RLock())  # Its own is shared by all forks, and one may die holding it.
    if mutate:
        mutate()
    for count, (test, following) in enumerate(_in_pairs(tests), 1):
        signal.setitimer(signal.ITIMER_PROF, seconds := cut or 2 + 3 * test.seconds)
        signal.setitimer(signal.ITIMER_REAL, 1 + 4 * seconds)  # A hang proves nothing.
        if not test.passes(following):
            return
        passed[:] = count.to_bytes(4)
