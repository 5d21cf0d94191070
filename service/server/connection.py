"""One client's socket as gunicorn sees it, with a clock on each part of a request."""

import socket
import struct
import sys
import time
from contextlib import suppress
from typing import Any

from gunicorn.http.errors import LimitRequestHeaders

from service.limits import MAX_HEAD_BYTES

_SO_TIMESTAMP = 29  # Linux's number for it. The socket module has no name.
_TIMEVAL = struct.Struct("ll")
_READ_BYTES = 8192
_SINK = bytearray(2**16)
_START_OF_ANY_ANSWER = b"H"


def stamp_arrivals(listener: Any) -> None:
    """Have the kernel note when each request arrives, so that its wait can be measured."""
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)


class Connection:
    def __init__(self, client: Any, timeout: float) -> None:
        self._client, self._timeout = client, timeout
        self.idle_since: float | None = None  # Set between requests.
        self.waited = 0.0
        self._deadline, self._sent_early = 0.0, 0
        self._head_bytes: int | None = None

    def first_bytes(self, idle_seconds: float) -> bytes:
        """Wait for a request to begin. Nothing says that the client has closed."""
        self.idle_since, self.waited = time.monotonic(), 0.0
        self._client.settimeout(idle_seconds)
        data, notes, *_ = self._client.recvmsg(_READ_BYTES, 64)
        self.idle_since = None
        if notes and len(notes[0][2]) == _TIMEVAL.size:
            seconds, micros = _TIMEVAL.unpack(notes[0][2])
            self.waited = max(0.0, time.time() - seconds - micros / 1e6)
        return bytes(data)

    def start_clock(self, *, head_bytes: int | None = None) -> None:
        """The headers, or the body, must now arrive whole in time, however they trickle."""
        self._deadline, self._head_bytes = time.monotonic() + self._timeout, head_bytes

    def recv(self, size: int) -> bytes:
        if self._head_bytes is not None and self._head_bytes > MAX_HEAD_BYTES:
            raise LimitRequestHeaders("too large")
        # Even past the deadline, what has arrived is read: the delay may have been ours.
        self._client.settimeout(max(self._deadline - time.monotonic(), 1e-6))
        data: bytes = self._client.recv(size)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        return data

    def sendall(self, data: bytes) -> None:
        self._client.settimeout(self._timeout)  # For a client that never reads its answer.
        self._client.sendall(data[self._sent_early :] if self._sent_early else data)
        self._sent_early = 0

    send = sendall

    def has_hung_up(self) -> bool:
        """A client may close only its sending half, and still wait for the answer.

        So at the end of its stream it is sent the answer's first byte, which one that is gone
        meets with a reset.
        """
        try:
            if self._sent_early:
                return bool(self._client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
            self._client.settimeout(0)
            if not self._client.recv(1, socket.MSG_PEEK):
                self._sent_early = self._client.send(_START_OF_ANY_ANSWER)
        except BlockingIOError:
            pass
        except OSError:
            return True
        return False

    def has_unread(self) -> bool:
        with suppress(OSError):
            self._client.settimeout(0)
            return bool(self._client.recv(1, socket.MSG_PEEK))
        return False

    def hang_up(self) -> None:
        """From another greenlet. The one that waits on this connection sees it end."""
        self.idle_since = None
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RDWR)

    def linger(self) -> None:
        """Closing with bytes unread resets the connection, and the answer is lost with it."""
        self._client.shutdown(socket.SHUT_WR)
        self.idle_since = started = time.monotonic()
        while (left := started + self._timeout - time.monotonic()) > 0:
            self._client.settimeout(left)
            if not self._client.recv_into(_SINK):
                return
            self.idle_since = time.monotonic()
            time.sleep(0)
