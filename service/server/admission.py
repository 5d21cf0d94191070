"""Bounds what one worker holds and works on. Past a bound a request waits briefly, then is shed."""

import time
from collections import deque

import gevent
from gevent.event import Event

from service.limits import (
    ADMISSION_WAIT_SECONDS,
    MOST_BYTES_HELD,
    MOST_LARGE_AT_WORK,
    MOST_LONG_AT_WORK,
)
from service.server.connection import Connection
from service.web.request_context import SMALL_BODY_BYTES, HungUp, Overloaded, RequestContext

_BYTES_A_PLACE = 2**20  # A larger body takes more places, as it grows tenfold when it is parsed.
_BREATH_SECONDS = 0.002


class CapacityLimit:
    """So many places, given out first come, first served."""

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
        self._rest(_BREATH_SECONDS)  # Parsing cannot be interrupted, so let the probes in first.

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
