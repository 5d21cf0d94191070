"""A file as numbered lines of text, however it was saved."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

from service.wire.limits import MAX_BODY_BYTES
from solver.core.refusal import Fault, Refusal


class Line(NamedTuple):
    number: int
    text: str
    fault: Fault | None = None


class _Source(io.RawIOBase):
    """A stream whose first bytes can be looked at, even in a pipe, and whose progress is told."""

    def __init__(self, stream: BinaryIO, on_read: Callable[[int], object]) -> None:
        self._stream, self._on_read = stream, on_read
        self.start = self._unread = stream.read(4)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread or self._stream.read(len(buffer)), b""
        buffer[: len(data)] = data
        self._on_read(len(data))
        return len(data)


_UNREADABLE = "\udfff"  # No decoder gives a lone surrogate, so it can mark bad bytes.
codecs.register_error("rummy.mark", lambda error: (_UNREADABLE, error.end))


def read_lines(
    stream: BinaryIO, encoding: str | None, on_read: Callable[[int], object]
) -> Iterator[Line]:
    source = _Source(stream, on_read)
    if source.start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise Refusal("not_text", "This is a workbook or an archive. Save it as CSV, or unpack it.")
    encoding = encoding or json.detect_encoding(source.start)
    text = io.TextIOWrapper(io.BufferedReader(source), encoding, errors="rummy.mark")
    for number, line in enumerate(iter(lambda: text.readline(MAX_BODY_BYTES), ""), 1):
        if len(line) == MAX_BODY_BYTES and not line.endswith("\n"):
            while (rest := text.readline(MAX_BODY_BYTES)) and not rest.endswith("\n"):
                pass
            yield Line(
                number, "", Fault("too_large", f"The line is over {MAX_BODY_BYTES:,} characters.")
            )
        elif _UNREADABLE in line:
            detail = f"The line is not {encoding}. Name the file's encoding: --encoding cp1252."
            yield Line(number, line.replace(_UNREADABLE, "?"), Fault("broken_text", detail))
        else:
            # Joining files leaves byte-order marks inside, and DOS an end mark.
            yield Line(number, line.lstrip("\ufeff").rstrip("\x1a"))
