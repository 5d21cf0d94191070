"""A file that takes the place of the old one only once it is whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: Path, *, for_excel: bool = False) -> Iterator[TextIO]:
    encoding = "utf-8-sig" if for_excel else "utf-8"  # Excel needs the mark to know UTF-8.
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        with path.open("w", encoding=encoding, errors="backslashreplace") as file:
            yield file
        return
    path = path.resolve()
    part = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with part.open("x", encoding=encoding, errors="backslashreplace") as file:
            if path.exists():
                shutil.copymode(path, part)
            yield file
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
