"""The files of a run, as chunks of rulings to hand to workers."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from service.bulk.lines import Line
from service.bulk.sources import Item, ReadOptions, recognise
from solver.core.refusal import Refusal

STANDARD_STREAM = Path("-")
_CHUNK_LINES, _CHUNK_CHARACTERS = 250, 2**18


class Chunk(NamedTuple):
    file: str  # Empty in a run of one file.
    delimiter: str | None
    items: list[Item]


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder gives every file below it, by name, but for those that are hidden."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for inner in sorted(path.rglob("*")):
            parts = inner.relative_to(path).parts
            if inner.is_file() and not any(part.startswith((".", "~$")) for part in parts):
                yield inner


def chunks_of(
    path: Path, label: str, how: ReadOptions, on_read: Callable[[int], object] = bool
) -> Generator[Chunk, None, None]:
    """At least one. Among several files, one that cannot be read is a bad line and no more."""
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as stream:
        chunk, size = Chunk(label, None, []), 0
        try:
            delimiter, items = recognise(stream, how, on_read)
            chunk = Chunk(label, delimiter, [])
            for item in items:
                if len(chunk.items) == _CHUNK_LINES or size > _CHUNK_CHARACTERS:
                    yield chunk
                    chunk, size = Chunk(label, delimiter, []), 0
                chunk.items.append(item)
                size += len(item.text) if isinstance(item, Line) else sum(map(len, item.cells))
        except Refusal as refusal:
            if not label:
                raise
            chunk.items.append(Line(0, "", refusal.faults[0]))
        yield chunk


def labelled(files: list[Path]) -> list[tuple[Path, str]]:
    return [(path, str(path) if len(files) > 1 else "") for path in files]
