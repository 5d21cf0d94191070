"""A pytest plugin that tries each mutant on the tests that run its line, likeliest killer first."""

import gc
import linecache
import multiprocessing
import os
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import attrgetter, itemgetter
from pathlib import Path

import pytest

from scripts.mutation import at_import
from scripts.mutation.mutants import Mutant, mutants_of, running_functions
from scripts.mutation.probes import Probe, changed_in, probes_by_test
from scripts.mutation.record import Record
from scripts.mutation.trials import Test, Trial, run_in_fork, tests_by_line, words_in

_LONGEST_CHECK = 20


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--record", required=True, help="the file of results so far")
    parser.addoption("--part", action="append", help="a file or folder to mutate")
    parser.addoption(
        "--seconds",
        type=float,
        action="append",
        help="test time to spend on each survivor. Give it again for one more round.",
    )
    parser.addoption("--probe", action="store_true", help="choose tests by their requests")
    parser.addoption("--changed", action="store_true", help="only those that changed an answer")
    parser.addoption("--jobs", type=int, default=os.cpu_count())


def pytest_runtestloop(session: pytest.Session) -> bool:
    option = session.config.option
    if session.testsfailed:
        pytest.exit("The tests could not be collected.")
    is_narrowed = option.file_or_dir or option.keyword or option.deselect
    has_every_test = not is_narrowed and option.markexpr == "not server"  # As scripts/mutate asks.
    run = Run([Test.of(item) for item in session.items], option.record, has_every_test)
    if option.probe:
        run.probes = probes_by_test(list(run.tests), Path(option.record).parent)
    parts = [Path(part) for part in option.part or ["solver"]]
    files = [file for part in parts for file in sorted(part.rglob("*.py")) or [part]]
    mutants = [mutant for file in files for mutant in mutants_of(file)]
    if option.changed:
        probed = Record(option.record).probed()
        mutants = [mutant for mutant in mutants if probed.get(mutant.name)]
    gc.freeze()  # Or each fork would copy every page when it collects.
    fork = multiprocessing.get_context("fork")
    for seconds in option.seconds or [0.5, 1, 2, 4]:
        taken = fork.Value("i", 0)
        jobs = [
            fork.Process(target=run.hunt, args=(mutants, seconds, taken))
            for _ in range(option.jobs)
        ]
        for job in jobs:
            job.start()
        for job in jobs:
            job.join()
        if any(job.exitcode for job in jobs):
            pytest.exit("A job broke off.")
        with session.config.pluginmanager.get_plugin(
            "capturemanager"
        ).global_and_fixture_disabled():
            print(run.write_survivors(mutants), flush=True)
    return True


class Run:
    def __init__(self, tests: list[Test], record: str, has_every_test: bool) -> None:
        self.tests, self.probes = tests, dict[str, list[Probe]]()
        self._tests = {test.key: test for test in tests}
        self._by_line = tests_by_line(tests, Path(record).parent)
        self._lines_run: dict[Path, Counter[Test]] = defaultdict(Counter)
        for (file, _), reaching in self._by_line.items():
            self._lines_run[file].update(reaching)
        self._tests_with = Counter(word for test in tests for word in test.words)
        self._functions = running_functions()
        self._record, self._has_every_test = record, has_every_test
        if has_every_test:  # A kill stands for as long as its test does.
            Record(record).keep_only_kills_by([*self._tests, at_import.KEY])

    def hunt(self, mutants: list[Mutant], seconds: float, taken) -> None:
        """Try the mutants of each function that no other job has taken."""
        with at_import.copy_of_the_tree() as copy:
            self._hunt(mutants, seconds, taken, copy)

    def _runs_only_at_import(self, of_a_function: list[Mutant]) -> bool:
        return self._has_every_test and not any(map(self._reaching, of_a_function))

    def _hunt(self, mutants: list[Mutant], seconds: float, taken, copy: at_import.Copy) -> None:
        record = Record(self._record)
        killers = self._killers(record)
        by_function = [list(same) for _, same in groupby(mutants, lambda each: id(each.function))]
        kills: dict[object, Counter[Test]] = defaultdict(Counter)

        def credit(mutant: Mutant, test: Test) -> None:
            for place in _places(mutant):
                kills[place][test] += 1

        for mutant in mutants:
            if killer := killers.get(mutant.name):
                credit(mutant, killer)
        for same in _shared_out(by_function, taken):
            if self._runs_only_at_import(same):
                _try_at_import([each for each in same if each.name not in killers], copy, record)
                continue
            for mutant in (each for each in same if each.name not in killers):
                near = [kills[place] for place in _places(mutant)]
                if self.probes:
                    merits = self._merits(mutant, list(self._reaching(mutant)), near)
                    passed, killer = self._probe(mutant, merits, seconds, record)
                else:
                    merits = self._merits(mutant, self._untried(mutant, record), near)
                    passed, killer = self._try(mutant, _likeliest(merits), seconds)
                if killer:
                    record.add_kill(mutant.name, killer.key)
                    credit(mutant, killer)
                elif passed:
                    record.add_passes(mutant.name, (test.key for test in passed))

    def _merits(
        self, mutant: Mutant, tests: list[Test], near: list[Counter[Test]]
    ) -> dict[Test, float]:
        """Favour tests that killed nearby, run most of the file, or have its line's rare words."""
        words = words_in(linecache.getline(str(mutant.path), mutant.lines.start))
        run = self._lines_run[mutant.path.resolve()]
        most = max(run.values(), default=1)
        return {
            test: 1
            + sum(n * kills[test] for n, kills in zip((100, 30, 3), near, strict=True))
            + 100 * (run[test] / most) ** 8
            + sum(1000 / self._tests_with[word] for word in words & test.words)
            for test in tests
        }

    def _try(self, mutant: Mutant, tests: list[Test], seconds: float) -> Trial:
        """Spend half the time on short tests, and half on the first examples of some long ones."""
        if not tests:
            return Trial([], None)
        if not (mutate := self._mutation(mutant)):
            return Trial([], tests[0])
        cut, passed = seconds / 8, list[Test]()
        short = list(_within(seconds / 2, (test for test in tests if test.seconds <= cut)))
        long = [([test], cut) for test in tests if test.seconds > cut]
        for some, limit in [(short, None)] * bool(short) + long[:4]:
            trial = run_in_fork(some, mutate, limit)
            if trial.failed and _passes_alone(trial.failed):
                return trial
            passed += trial.passed
        return Trial(passed, None)

    def _probe(
        self, mutant: Mutant, merits: dict[Test, float], seconds: float, record: Record
    ) -> Trial:
        """Run in full the tests whose answers the mutant changes."""
        if not merits or not (mutate := self._mutation(mutant)):
            return self._try(mutant, list(merits), seconds)
        order = [
            (random.expovariate(merit / len(probes) ** 0.5) * probe.seconds, test.key, probe)
            for test, merit in merits.items()
            for probes in [self.probes[test.key]]
            for probe in probes
        ]
        order.sort(key=itemgetter(0))
        changed = changed_in((each[1:] for each in order), mutate, seconds)
        state = "changes-figures" if any(changed.values()) else "changes-other-fields"
        record.add_probe(mutant.name, state if changed else None)
        tests = sorted(self._untried(mutant, record), key=attrgetter("seconds"))
        tests = list(_within(_LONGEST_CHECK, (test for test in tests if test.key in changed)))
        trial = run_in_fork(tests, mutate) if tests else Trial([], None)
        return trial if not trial.failed or _passes_alone(trial.failed) else Trial([], None)

    def _mutation(self, mutant: Mutant) -> Callable[[], None] | None:
        """None if it could not be imported, so that every test would fail."""
        function = self._functions[mutant.path.resolve(), mutant.function_name]
        try:
            return partial(setattr, function, "__code__", mutant.code())
        except SyntaxError:
            return None

    def _killers(self, record: Record) -> dict[str, Test | None]:
        """None for a killer that is not among this run's tests."""
        return {mutant: self._tests.get(key) for mutant, key in record.killers().items()}

    def _reaching(self, mutant: Mutant) -> set[Test]:
        path = mutant.path.resolve()
        exact, wide = (
            {test for line in lines for test in self._by_line.get((path, line), ())}
            for lines in (mutant.lines, mutant.statement_lines)
        )
        return exact or wide

    def _untried(self, mutant: Mutant, record: Record) -> list[Test]:
        passed = record.passed(mutant.name)
        return [test for test in self._reaching(mutant) if test.key not in passed]

    def write_survivors(self, mutants: list[Mutant]) -> str:
        """Write the survivors beside the record, and return the score."""
        record = Record(self._record)
        killers, probed = self._killers(record), record.probed()
        lines, states = [], Counter[str]()
        for mutant in (each for each in mutants if each.name not in killers):
            if not self._reaching(mutant):
                is_tried = at_import.tests_key(mutant.path) in record.passed(mutant.name)
                state = "survived" if is_tried else "unreached"
            else:
                state = "unfinished" if self._untried(mutant, record) else "survived"
            state = probed.get(mutant.name) or state
            states[state] += 1
            lines.append(f"{state} {mutant}\n")
        path = Path(self._record).with_name("survivors.txt")
        path.write_text("".join(lines), "utf-8")
        left = ", ".join(f"{count} {state}" for state, count in sorted(states.items()))
        return f"{len(mutants) - len(lines)} of {len(mutants)} killed. In {path}: {left}."


def _try_at_import(mutants: list[Mutant], copy: at_import.Copy, record: Record) -> None:
    for mutant in mutants:
        if (tests := at_import.tests_key(mutant.path)) in record.passed(mutant.name):
            continue
        if copy.kills(mutant):
            record.add_kill(mutant.name, at_import.KEY)
        else:
            record.add_passes(mutant.name, [tests])


@cache
def _passes_alone(test: Test) -> bool:
    """The control: a test that fails in a fork with no mutant has killed nothing."""
    return run_in_fork([test]).failed is None


def _places(mutant: Mutant) -> list[object]:
    return [(mutant.path, mutant.lines.start), (mutant.path, mutant.function_name), mutant.path]


def _shared_out(items: list[list[Mutant]], taken) -> Iterator[list[Mutant]]:
    while True:
        with taken.get_lock():
            index, taken.value = taken.value, taken.value + 1
        if index >= len(items):
            return
        yield items[index]


def _likeliest(merits: dict[Test, float]) -> list[Test]:
    """Draw an order that favours tests of merit, cheap tests, and a case of each test.

    By chance, a function's mutants meet different tests, and what one finds the others try.
    """
    cases: Counter[str] = Counter()
    cost = {}
    for test in sorted(merits, key=lambda test: random.expovariate(merits[test])):
        cases[name := test.item.nodeid.partition("[")[0]] += 1
        slowness = (min(test.seconds, 1) + 0.01) ** 0.5
        cost[test] = random.expovariate(merits[test]) * cases[name] ** 0.5 * slowness
    return sorted(merits, key=cost.__getitem__)


def _within(seconds: float, tests: Iterable[Test]) -> Iterator[Test]:
    for test in tests:
        if test.seconds <= seconds:
            seconds -= test.seconds
            yield test
