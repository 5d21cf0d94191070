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
_TESTS = [
    "tests/solver/test_corners.py",
    "tests/solver/test_rules.py",
    "tests/solver/test_fit.py",
    "tests/api/test_calling_off.py",
    "tests/screen/test_counts.py",
    "tests/solver/test_play.py",
    "tests/api/test_legal_moves.py",
    "tests/manual/test_reference.py",
    "tests/api/test_views.py",
    "tests/api/test_replay.py",
    "tests/api/test_gin.py",
    "tests/api/test_house_rules.py",
    "tests/api/test_hands.py",
]
_PYTEST = [sys.executable, "-B", "-m", "pytest", "-x", "--assert=plain", "-p", "no:cacheprovider"]
_OPTIONS = ["--hypothesis-profile", "glance", "-m", "not server and not slow"]
_PATIENCE = 600


@cache
def tests_key() -> str:
    """It changes with the tests' text, so that the survivors then meet them again."""
    return sha256(b"".join(Path(each).read_bytes() for each in _TESTS)).hexdigest()[:10]


class Copy:
    """A copy of the tree, for one job."""

    def __init__(self, folder: Path) -> None:
        self._tree, self._is_checked = folder / "tree", False

    def kills(self, mutant: Mutant) -> bool:
        if not self._is_checked:
            shutil.copytree(Path.cwd(), self._tree)
            compileall.compile_dir(self._tree, quiet=1)
            if not self._passes():
                raise RuntimeError("The tests for import fail with no mutant.")
            self._is_checked = True
        file = self._tree / mutant.path
        Path(cache_from_source(str(file))).unlink(missing_ok=True)
        file.write_text(mutant.source(), "utf-8")
        try:
            return not self._passes()
        finally:
            shutil.copy(mutant.path, file)

    def _passes(self) -> bool:
        environment = os.environ | {"PYTHONPATH": str(self._tree)}
        command = ["timeout", str(_PATIENCE), *_PYTEST, *_OPTIONS, *_TESTS]
        ran = subprocess.run(command, cwd=self._tree, env=environment, capture_output=True)
        return ran.returncode == 0


@contextmanager
def copy_of_the_tree() -> Iterator[Copy]:
    with tempfile.TemporaryDirectory() as folder:
        yield Copy(Path(folder))
