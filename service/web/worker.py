"""gunicorn's gevent worker, made fair to every connection and firm with those that stall."""

import signal
import time
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent import monkey, socket
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

_IDLE_GRACE_SECONDS = 2  # On shutdown, for a request that may be on its way to an idle connection.


class _TimedBody:
    """A body that must arrive whole in the time given, however steadily it trickles."""

    def __init__(self, request: Any, seconds: float) -> None:
        self._request, self._body, self._seconds = request, request.body, seconds

    def read(self, size: int | None = None) -> bytes:
        try:
            with gevent.Timeout(self._seconds, TimeoutError):
                return bytes(self._body.read(size))
        except TimeoutError:
            self._request.force_close()
            raise


class _Listener(StreamServer):
    """Accepts, in each round of the event loop, about as many connections as it already has.

    One a round would make newcomers wait for seconds under load. All at once would leave a
    burst of them on a single worker.
    """

    max_accept = 1

    def do_read(self) -> Any:
        self.max_accept = 1 + len(self.pool or ())
        return super().do_read()


class Worker(GeventWorker):
    busy = 0

    def init_process(self) -> None:
        # Until gunicorn sets its handlers, a SIGTERM would be lost and the exit would hang.
        signal.signal(signal.SIGTERM, self.handle_exit)
        super().init_process()

    def patch(self) -> None:
        # The service makes no TLS connections, and ssl is loaded too early to be patched safely.
        monkey.patch_all(ssl=False)
        listeners: list[Any] = self.sockets
        self.sockets = [socket.socket(each.FAMILY, fileno=each.sock.detach()) for each in listeners]

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        body, seconds = req.body, self.cfg.keepalive
        req.body = _TimedBody(req, seconds)
        sock.settimeout(seconds)  # For a client that never reads its answer.
        self.busy += 1
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # How gunicorn is told to close the connection.
        finally:
            self.busy -= 1
            req.body = body
        sock.settimeout(None)
        gevent.sleep(0)  # Or a connection that always has a request ready would never give way.

    def run(self) -> None:
        pool = Pool(self.worker_connections)
        servers = [_Listener(each, partial(self.handle, each), spawn=pool) for each in self.sockets]
        for server in servers:
            server.start()
        while self.alive:
            self.notify()
            gevent.sleep(0.25)
        for server in servers:
            self._stop_listening(server)
        self._drain(pool)

    def _stop_listening(self, server: Any) -> None:
        """Closing resets the connections that the kernel has accepted, so take those first."""
        server.stop_accepting()
        with suppress(OSError):
            while not server.full() and (connection := server.do_read()):
                server.do_handle(*connection)
        server.close()

    def _drain(self, pool: Pool) -> None:
        started = time.monotonic()
        while len(pool) and (waited := time.monotonic() - started) < self.cfg.graceful_timeout:
            if not self.busy and waited > _IDLE_GRACE_SECONDS:
                return
            self.notify()
            gevent.sleep(0.05)
