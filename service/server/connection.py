"""One client's connection: a clock on each part of a request, and the room that it may take."""

import socket
import struct
import sys
import time
from collections import deque
from contextlib import suppress
from typing import Any

import gevent
from gevent.event import Event
from gunicorn.http.errors import LimitRequestHeaders

from service.limits import (
    ADMISSION_WAIT_SECONDS,
    MAX_HEAD_BYTES,
    MOST_BYTES_HELD,
    MOST_LARGE_AT_WORK,
    MOST_LONG_AT_WORK,
)
from service.web.request_context import SMALL_BODY_BYTES, HungUp, Overloaded, RequestContext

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
        """Wait for a request to begin. Return no bytes if the client has closed."""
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
        """Return whether the client is gone.

        A client may close only its sending half, and still wait for the answer. To tell the two
        apart, it is sent the answer's first byte. A client that is gone answers with a reset.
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
        """End the connection from another greenlet, which wakes the one that waits on it."""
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


_BYTES_A_PLACE = 2**20  # A larger body takes more places, as it grows tenfold when it is parsed.
_PAUSE_SECONDS = 0.002


class CapacityLimit:
    """A fixed number of places, given out in order of arrival."""

    def __init__(self, places: int) -> None:
        self.places, self.taken = places, 0
        self._queue: deque[tuple[int, Event]] = deque()

    def enter(self, places: int, seconds: float) -> None:
        if not self._queue and self.taken + places <= self.places:
            self.taken += places
            return
        called = Event()
        self._queue.append((places, called))
        called.wait(max(seconds, 0))
        if not called.is_set():
            self._queue.remove((places, called))
            self.leave(0)  # Those behind may be smaller.
            raise Overloaded

    def leave(self, places: int) -> None:
        self.taken -= places
        while self._queue and self.taken + self._queue[0][0] <= self.places:
            wanted, called = self._queue.popleft()
            self.taken += wanted
            called.set()


class Capacity:
    def __init__(self) -> None:
        self.memory = CapacityLimit(MOST_BYTES_HELD)
        self.large = CapacityLimit(MOST_LARGE_AT_WORK)
        # Apart, so that bulk cannot crowd out one dispute.
        self.long = CapacityLimit(MOST_LONG_AT_WORK)


class Permit(RequestContext):
    """The places that one request holds. A single hand or a probe never asks for any."""

    _held = _places = 0
    _at_work: CapacityLimit | None = None
    _patience = ADMISSION_WAIT_SECONDS

    def __init__(self, capacity: Capacity, connection: Connection) -> None:
        self._capacity, self._connection, self.waited = capacity, connection, connection.waited

    def hold(self, size: int) -> None:
        self._enter(self._capacity.memory, size)
        self._held = size
        self._connection.start_clock()  # The wait was ours, and not the client's.

    def work_on(self, size: int) -> None:
        limit = self._capacity.large
        places = min(limit.places, 1 + size // _BYTES_A_PLACE)
        self._enter(limit, places)
        self._at_work, self._places = limit, places
        self._rest(_PAUSE_SECONDS)  # Parsing cannot be interrupted, so let the probes in first.

    def pause(self) -> None:
        if self._at_work is None:
            self._enter(self._capacity.long, 1)
            self._at_work, self._places = self._capacity.long, 1
        self._rest(1e-6)  # A sleep of 0 would not poll the other requests' sockets.

    def answered(self, size: int) -> None:
        """The work is done. An answer counts as held until its client has read it."""
        if self._at_work:
            self._at_work.leave(self._places)
            self._at_work = None
        if size > SMALL_BODY_BYTES:
            self._capacity.memory.taken += size
            self._held += size

    def give_back(self) -> None:
        self.answered(0)
        if self._held:
            self._capacity.memory.leave(self._held)

    def _enter(self, limit: CapacityLimit, places: int) -> None:
        started = time.monotonic()
        limit.enter(places, self._patience)
        self._patience -= time.monotonic() - started

    def _rest(self, seconds: float) -> None:
        gevent.sleep(seconds)
        if self._connection.has_hung_up():
            raise HungUp
