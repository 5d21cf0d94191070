"""A stream as text, however it was saved, and that text as numbered lines."""

import codecs
import io
import json
import select
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from service.history.items import Line
from service.limits import MAX_BODY_BYTES
from solver.errors import Fault, Refusal

_HEAD_BYTES = 2**16
_MOST_BLANK_LINES = 1_100_000  # A spreadsheet may save all of its empty rows.
_BLANK_LINES_IN_A_CELL = 100  # More than any row may span, so further ones can be passed over.


_PAUSE_SECONDS = 0.02


class Peeked(io.RawIOBase):
    """A stream whose first bytes can be looked at, even in a pipe. It reports its progress."""

    def __init__(self, stream: IO[bytes], on_read: Callable[[int], object] = bool) -> None:
        self._stream, self._on_read = stream, on_read
        self._read = getattr(stream, "read1", stream.read)  # It gives what a pipe has so far.
        self._lines_given, head = 0, b""
        while len(head) < _HEAD_BYTES and (more := self._read(_HEAD_BYTES - len(head))):
            head += more
            if head.startswith(b"{") and head.rstrip(b"\r\n").endswith(b"}") and self._is_silent():
                break
        self.head = self._unread = head

    def has_paused_after(self, line: int) -> bool:
        """Return whether that is the last line that a pipe has for now."""
        return line == self._lines_given and not self._unread and self._is_silent()

    def _is_silent(self) -> bool:
        try:
            return not select.select([self._stream], [], [], _PAUSE_SECONDS)[0]
        except (OSError, ValueError, TypeError):  # It is no file, or this is Windows.
            return False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = len(buffer)
        data, self._unread = self._unread[:size] or self._read(size), self._unread[size:]
        self._lines_given += data.count(b"\n")
        buffer[: len(data)] = data
        self._on_read(len(data))
        return len(data)


_UNREADABLE = "\udfff"  # No decoder gives a lone surrogate, so it can mark bad bytes.
codecs.register_error("rummy.mark", lambda error: (_UNREADABLE, error.end))


def encoding_of(head: bytes, named: str | None) -> str:
    """With no byte-order mark, UTF-16 shows by the half of its bytes that are zero."""
    found = json.detect_encoding(head)
    if found == "utf-8" and head.count(0) > len(head) // 4:
        found = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    if named and (family := codecs.lookup(named).name) in ("utf-16", "utf-32"):
        return found if found.startswith(family) else f"{family}-le"
    return named or found


def as_text(source: Peeked, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(source), encoding, errors="rummy.mark")


def numbered(number: int, text: str, encoding: str) -> Line:
    if _UNREADABLE in text:
        detail = f"The line is not {encoding}. Name the file's encoding: --encoding cp1252."
        return Line(number, text.replace(_UNREADABLE, "?"), Fault("broken_text", detail))
    # Joining files leaves byte-order marks inside, and DOS an end mark.
    return Line(number, text.lstrip("\ufeff").rstrip("\x1a"))


def check_blank_lines(blank: int, filled: int) -> None:
    if blank - filled > _MOST_BLANK_LINES:
        raise Refusal("too_large", f"The file has over {_MOST_BLANK_LINES:,} blank lines.")


def read_lines(text: io.TextIOWrapper) -> Iterator[Line]:
    filled = last_filled = 0
    for number, line in enumerate(iter(partial(text.readline, MAX_BODY_BYTES), ""), 1):
        if line.strip(' \t\n,;|"'):
            filled, last_filled = filled + 1, number
        elif number - last_filled > _BLANK_LINES_IN_A_CELL:
            check_blank_lines(number - filled, filled)
            continue
        if len(line) == MAX_BODY_BYTES and not line.endswith("\n"):
            while (rest := text.readline(MAX_BODY_BYTES)) and not rest.endswith("\n"):
                pass
            detail = f"The line is over {MAX_BODY_BYTES:,} characters."
            yield Line(number, "", Fault("too_large", detail))
        else:
            yield numbered(number, line, text.encoding)
