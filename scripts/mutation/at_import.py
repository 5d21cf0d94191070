"""A function that runs only at import cannot be changed in a fork, so it gets a new process."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.util import cache_from_source
from pathlib import Path

from scripts.mutation.mutants import Mutant

KEY = "at-import"  # It stands for these tests among the killers in the record.
# Quick tests for each part of the solver, the quickest first.
_TESTS = {
    "games": [
        "api/test_gin.py",
        "api/test_replay.py",
        "api/test_views.py",
        "api/test_legal_moves.py",
        "api/test_calling_off.py",
    ],
    "rules": [
        "solver/test_rules.py",
        "api/test_house_rules.py",
        "manual/test_reference.py",
        "solver/test_fit.py",
    ],
    "review": ["screen/test_counts.py"],
}
_OTHER_TESTS = ["solver/test_corners.py", "api/test_replay.py", "api/test_hands.py"]
_PYTEST = [sys.executable, "-B", "-m", "pytest", "-x", "--failed-first", "--assert=plain"]
_OPTIONS = ["--hypothesis-profile", "glance", "-m", "not server and not slow"]
_PATIENCE = 600


def _tests_of(source: Path) -> tuple[Path, ...]:
    return tuple(Path("tests", each) for each in _TESTS.get(source.parts[1], _OTHER_TESTS))


@cache
def tests_key(source: Path) -> str:
    """It changes with the tests' text, so that the survivors then meet them again."""
    return sha256(b"".join(each.read_bytes() for each in _tests_of(source))).hexdigest()[:10]


class Copy:
    """A copy of the tree, for one job."""

    def __init__(self, folder: Path) -> None:
        self._tree, self._checked = folder / "tree", set[tuple[Path, ...]]()

    def kills(self, mutant: Mutant) -> bool:
        if not self._tree.exists():
            shutil.copytree(Path.cwd(), self._tree)
            compileall.compile_dir(self._tree, quiet=1)
        if (tests := _tests_of(mutant.path)) not in self._checked:
            if not self._passes(tests):
                raise RuntimeError(f"The tests of {mutant.path} fail with no mutant.")
            self._checked.add(tests)
        file = self._tree / mutant.path
        Path(cache_from_source(str(file))).unlink(missing_ok=True)
        file.write_text(mutant.source(), "utf-8")
        try:
            return not self._passes(tests)
        finally:
            shutil.copy(mutant.path, file)

    def _passes(self, tests: tuple[Path, ...]) -> bool:
        environment = os.environ | {"PYTHONPATH": str(self._tree)}
        command = ["timeout", str(_PATIENCE), *_PYTEST, *_OPTIONS, *tests]
        ran = subprocess.run(command, cwd=self._tree, env=environment, capture_output=True)
        return ran.returncode == 0


@contextmanager
def copy_of_the_tree() -> Iterator[Copy]:
    with tempfile.TemporaryDirectory() as folder:
        yield Copy(Path(folder))
