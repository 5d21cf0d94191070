"""Run pytest's tests once to learn the lines of each, and then again in forks, against mutants."""

import functools
import gc
import hashlib
import inspect
import mmap
import multiprocessing
import os
import pickle
import re
import resource
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import coverage
import pytest
from _pytest.runner import runtestprotocol
from tqdm import tqdm

from solver.search.shapes import SHAPES

T = TypeVar("T")

_MOST_GROWTH = 3 << 29  # Bytes. Each of a test's own workers may take as much.


@dataclass(eq=False)
class Test:
    item: pytest.Item
    key: str  # It changes with the test's text, so an edited test meets the survivors again.
    words: frozenset[str]  # In its name, its parameters and its text.
    seconds: float = 0

    @classmethod
    def of(cls, item: pytest.Item) -> "Test":
        text = _source(item.function) if isinstance(item, pytest.Function) else ""
        key = hashlib.sha256((item.nodeid + text).encode()).hexdigest()[:10]
        parameters = getattr(item, "callspec", None) and item.callspec.params
        return cls(item, key, words_in(f"{item.nodeid} {text} {str(parameters)[:2000]}"))

    def passes(self, following: "Test | None") -> bool:
        clear_caches()
        reports = runtestprotocol(self.item, log=False, nextitem=following and following.item)
        return not any(report.failed for report in reports)


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z_]{4,}", text.lower()))


_source = functools.cache(inspect.getsource)


def clear_caches() -> None:
    """A cached result would hide a mutant."""
    for clear in _solver_caches():
        clear()


@functools.cache
def _solver_caches() -> list[Callable[[], None]]:
    """Return what empties each cache in the solver."""
    gc.unfreeze()
    cached = [each for each in gc.get_objects() if type(each) is type(_source)]
    ours = [each.cache_clear for each in cached if each.__module__.startswith("solver.")]
    return [*ours, *(table.clear for table in SHAPES.values())]


Line = tuple[Path, int]


class Reach(NamedTuple):
    """What a test takes, and the lines that it runs."""

    seconds: float
    lines: list[Line]


def tests_by_line(tests: Sequence[Test], folder: Path) -> dict[Line, list[Test]]:
    """Run each test on the true source and time it, unless that is kept in `folder` already."""
    sources = {file: file.read_bytes() for file in Path("solver").resolve().rglob("*.py")}
    kept = folder / "lines.pickle"
    before, known = pickle.loads(kept.read_bytes()) if kept.exists() else ({}, {})
    changed = {file for file, text in before.items() if sources.get(file) != text}
    known = {
        key: reach
        for key, reach in known.items()
        if changed.isdisjoint(file for file, _ in reach.lines)
    }
    new = [test for test in tests if test.key not in known]
    # Some run in this process, so that its forks find templates and schemas already compiled.
    quick = [test for test in tests if test.key in known and known[test.key].seconds < 0.3]
    _measured(quick[::10])
    known |= in_halves(_measured, new)
    kept.write_bytes(pickle.dumps((sources, known)))
    found = defaultdict(list)
    for test in tests:
        test.seconds = known[test.key].seconds
        for line in known[test.key].lines:
            found[line].append(test)
    return found


def in_halves(work: Callable[[Sequence[T]], dict], items: Sequence[T]) -> dict:
    """Do half the work here, and half in a fork."""
    fork = multiprocessing.get_context("fork")
    results = fork.SimpleQueue()
    other = fork.Process(target=lambda: results.put(work(items[1::2])))
    other.start()
    done = work(items[::2]) | results.get()
    other.join()
    return done


def _measured(tests: Sequence[Test]) -> dict[str, Reach]:
    if not tests:
        return {}
    meter, found = coverage.Coverage(data_file=None, source=["solver"], config_file=False), {}
    with meter.collect():
        for test, following in in_pairs(tests):
            meter.switch_context(test.key)
            started = time.process_time()
            if not test.passes(following):
                print(f"{test.item.nodeid} fails with no mutant, so it can kill none.", flush=True)
            found[test.key] = Reach(time.process_time() - started, [])
    data = meter.get_data()
    for file in data.measured_files():
        for number, keys in data.contexts_by_lineno(file).items():
            line = Path(file), number
            for key in filter(None, keys):
                found[key].lines.append(line)
    return found


def in_pairs(tests: Sequence[Test]) -> Iterator[tuple[Test, Test | None]]:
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
        ended_by = in_fork(lambda: _run(tests, mutate, cut, passed))
        was_cut = ended_by == signal.SIGALRM or (ended_by == signal.SIGPROF and cut)
        count = int.from_bytes(passed)
    return Trial(tests[:count], tests[count] if count < len(tests) and not was_cut else None)


def in_fork(work: Callable[[], None]) -> int:
    """Do the work in a child with bounded memory, and return any signal that ended it."""
    if (child := os.fork()) == 0:
        try:
            os.setpgid(0, 0)
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            resource.setrlimit(resource.RLIMIT_AS, (pages * mmap.PAGESIZE + _MOST_GROWTH,) * 2)
            work()
        finally:
            os._exit(0)
    # The workers that a test started outlive it, and a mutant may keep them busy for ever.
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    os.killpg(child, signal.SIGKILL)
    return -os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def limit_to(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, 1 + 4 * seconds)  # A hang proves nothing.


def _run(
    tests: Sequence[Test], mutate: Callable[[], None] | None, cut: float | None, passed: mmap.mmap
) -> None:
    tqdm.set_lock(threading.RLock())  # Its own is shared by all forks, and one may die holding it.
    if mutate:
        mutate()
    for count, (test, following) in enumerate(in_pairs(tests), 1):
        limit_to(cut or 2 + 3 * test.seconds)
        if not test.passes(following):
            return
        passed[:] = count.to_bytes(4)
