"""The files of a run, and what their names say."""

import io
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from hashlib import file_digest
from itertools import takewhile
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import unquote

from solver.errors import Refusal

STANDARD_STREAM = Path("-")

# Hidden files, Excel's locks, and what Spark writes beside its data.
_HOLDS_NO_RULINGS = re.compile(
    r"\..*|~\$.*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_\d+"
    r"|_delta_log|.*_\$folder\$"
).fullmatch
_PARTITION = re.compile(r"([^=]+)=(.*)").fullmatch
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class File(NamedTuple):
    path: Path
    label: str  # Empty in a run of one file.
    data: bytes | None = None  # For rows that were pasted, and are in no file.

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self.data is not None:
            return io.BytesIO(self.data)
        is_standard = self.path == STANDARD_STREAM
        return nullcontext(sys.stdin.buffer) if is_standard else self.path.open("rb")

    @property
    def size(self) -> int | None:
        """None for a pipe."""
        is_file = self.data is None and self.path != STANDARD_STREAM and self.path.is_file()
        return self.path.stat().st_size if is_file else None

    @property
    def in_folders(self) -> tuple[tuple[str, str], ...]:
        """The columns that a partitioned table keeps in the names of folders, as in role=loser/."""
        folders = [] if self.path == STANDARD_STREAM or self.data else self.path.absolute().parents
        found = takewhile(bool, (_PARTITION(folder.name) for folder in folders))
        return tuple(
            (unquote(each[1]), "" if each[2] == _NULL_PARTITION else unquote(each[2]))
            for each in found
            if each
        )


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder gives every file below it that may hold rulings, by name."""
    for path in paths:
        if not path.is_dir():
            if not path.name.endswith(("_SUCCESS", "_$folder$")):  # A shell's * brings them along.
                yield path
            continue
        for inner in sorted(path.rglob("*")):
            if inner.parent.name == "_delta_log":
                _check_only_adds(inner)
            if inner.is_file() and not any(map(_HOLDS_NO_RULINGS, inner.relative_to(path).parts)):
                is_an_empty_part = inner.name.startswith("part-") and not inner.stat().st_size
                if not is_an_empty_part:
                    yield inner


def _check_only_adds(log: Path) -> None:
    """A Delta table keeps the files of rows that have since been changed or deleted."""
    is_removing = log.suffix == ".json" and b'"remove"' in log.read_bytes()
    is_cut = log.suffix == ".json" and not log.with_name(f"{0:020}.json").exists()
    if is_removing or is_cut:
        detail = (
            f"{log.parent.parent} is a Delta table that may keep rows which no longer stand. "
            "Export it as plain Parquet."
        )
        raise Refusal("unknown_format", detail)


def labelled(paths: list[Path]) -> list[File]:
    return [File(path, str(path) if len(paths) > 1 else "") for path in paths]


def without_copies(files: list[File]) -> list[File]:
    """Leave out each file that has the same bytes, and the same partition, as one before it."""
    sizes = Counter(file.size for file in files)

    def identity(file: File) -> object:
        if file.size is None or sizes[file.size] == 1:
            return file
        with file.path.open("rb") as stream:
            return file_digest(stream, "sha256").digest(), file.in_folders

    first: dict[object, File] = {}
    for file in files:
        first.setdefault(identity(file), file)
    return list(first.values())
