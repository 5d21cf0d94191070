"""Writes the log off the request's path. If its reader stalls, lines are lost and answers go on."""

import os
import select
import sys
from collections.abc import Iterator

import gevent
from gevent.event import Event

from service.web.observe import Counter

_MOST_LINES = 20_000  # About 4 MB.
_GATHER_SECONDS = 0.05
_FLUSH_SECONDS = 2


class LogQueue:
    def __init__(self, dropped: Counter) -> None:
        self._dropped = dropped
        self._lines: list[str] = []
        self._waiting, self._closing = Event(), False
        self._writer = gevent.spawn(self._keep_writing)

    def __call__(self, line: str) -> None:
        if len(self._lines) == _MOST_LINES:
            self._dropped.add()
            return
        if not self._lines:
            self._waiting.set()
        self._lines.append(line)

    def close(self) -> None:
        self._closing = True
        self._waiting.set()
        self._writer.join(_FLUSH_SECONDS)

    def _keep_writing(self) -> None:
        while self._lines or not self._closing:
            self._waiting.wait()
            gevent.sleep(_GATHER_SECONDS)
            self._waiting.clear()
            lines, self._lines = self._lines, []
            # In a real thread, which may block for as long as it must.
            self._dropped.add((), gevent.get_hub().threadpool.apply(_write, (lines,)))
            if self._closing:
                self._waiting.set()


def _write(lines: list[str]) -> int:
    """Return the number of lines that could not be written."""
    left = len(lines)
    try:
        for piece in _in_pieces(lines):
            data = "".join(piece).encode()
            while data:
                try:
                    data = data[os.write(sys.stdout.fileno(), data) :]
                except BlockingIOError:  # Whoever shares the pipe may have set it so.
                    gevent.sleep(_GATHER_SECONDS)
            left -= len(piece)
    except (OSError, ValueError, AttributeError):  # It is full, closed, or was never open.
        pass
    return left


def _in_pieces(lines: list[str]) -> Iterator[list[str]]:
    """Yield pieces that a pipe takes whole, so that two workers' lines never mix."""
    piece: list[str] = []
    size = 0
    for line in lines:
        if piece and size + len(line) > select.PIPE_BUF:
            yield piece
            piece, size = [], 0
        piece.append(line)
        size += len(line)
    yield piece
