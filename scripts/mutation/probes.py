"""Finds the tests in which a mutant changes an answer, by asking their requests again.

A request costs a fraction of its test, so thousands can be tried. A change kills nothing by
itself: it only says which test to run.
"""

import os
import pickle
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from scripts.mutation.trials import Test, clear_caches, in_fork, in_halves, in_pairs, limit_to
from service.operations import ALL_OPERATIONS
from service.operations.operation import Operation
from solver.core.refusal import Refusal

_OPERATIONS = {operation.name: operation for operation in ALL_OPERATIONS.values()}
_MOST_OF_A_TEST, _SLOWEST, _ENOUGH_TESTS = 600, 0.05, 3
_SUMS = ("owed", "remedies", "unpriced")


class Probe(NamedTuple):
    asked: bytes  # An operation's name, a request and its rules.
    seconds: float
    figures: bytes  # Digests of the answer's verdicts, points and money, and of all of it.
    whole: bytes


def _probe(asked: bytes) -> Probe:
    name, request, rules = pickle.loads(asked)
    operation, started = _OPERATIONS[name], time.process_time()
    try:
        whole = operation.judge(request, rules).answer
        sums = [each | {"detail": ""} for kind in _SUMS for each in whole.get(kind, ())]
        figures = operation.comparable_facts(whole), sums
    except Refusal as refusal:
        figures, whole = "refused", refusal.faults
    return Probe(asked, time.process_time() - started, _digest(figures), _digest(whole))


def _digest(value: object) -> bytes:
    return blake2b(repr(value).encode(), digest_size=8).digest()


def probes_by_test(tests: Sequence[Test], folder: Path) -> dict[str, list[Probe]]:
    """Run each test to catch its requests, unless they are kept in `folder` already.

    The answers are not kept, or a change to the source would pass for the work of every mutant.
    """
    kept = folder / "requests.pickle"
    known = pickle.loads(kept.read_bytes()) if kept.exists() else {}
    new = [test for test in tests if test.key not in known]
    known |= in_halves(lambda some: dict(_caught(some)), new)
    kept.write_bytes(pickle.dumps(known))
    requests = list({asked for test in tests for asked in known[test.key]})
    probes = in_halves(lambda some: {asked: _probe(asked) for asked in some}, requests)
    return {test.key: [probes[asked] for asked in known[test.key]] for test in tests}


def _caught(tests: Sequence[Test]) -> Iterator[tuple[str, list[bytes]]]:
    judge, asked = Operation.judge, []

    def noting(operation, request, rules):
        asked.append(pickle.dumps((operation.name, request, rules)))
        return judge(operation, request, rules)

    for test, following in in_pairs(tests) if tests else ():
        with patch.object(Operation, "judge", noting):
            test.passes(following)
        some = random.sample(sorted(set(asked)), min(_MOST_OF_A_TEST, len(set(asked))))
        asked.clear()
        yield test.key, [each for each in some if _probe(each).seconds < _SLOWEST]


def changed_in(
    probes: Iterable[tuple[str, Probe]], mutate: Callable[[], None], seconds: float
) -> dict[str, bool]:
    """Return some tests that get another answer, and for each whether its figures differ."""
    reading, writing = os.pipe()

    def ask() -> None:
        mutate()
        clear_caches()
        ends, found = time.process_time() + seconds, {}
        for test, probe in probes:
            if time.process_time() > ends or sum(found.values()) == _ENOUGH_TESTS:
                return
            if not found.get(test):
                limit_to(1)
                try:
                    now = _probe(probe.asked)
                except Exception:
                    now = Probe(b"", 0, b"", b"")
                differs = now.figures != probe.figures
                if differs or (now.whole != probe.whole and len(found) < _ENOUGH_TESTS):
                    found[test] = differs
                    os.write(writing, f"{test} {differs:d}\n".encode())
                    ends = min(ends, time.process_time() + seconds / 4)

    in_fork(ask)
    os.close(writing)
    with open(reading) as lines:  # noqa: PTH123  It is a pipe.
        return {test: differs == "1" for test, differs in map(str.split, lines)}
