"""Files that are replaced only when whole, and the page of a report about a history."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from service.config import Letterhead
from service.history.read.files import File
from service.language.languages import for_print
from service.reports.rendering import printed_page
from solver.errors import quoted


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


def page_about(
    files: Sequence[File], template: str, letterhead: Letterhead, **shown: object
) -> str:
    names = [quoted(str(file.path)) for file in files]
    with for_print(letterhead.currency):
        return printed_page(template, letterhead, datetime.now(UTC), files=names, **shown)
