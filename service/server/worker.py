"""gunicorn's gevent worker, made fair to every connection and firm with those that stall."""

import resource
import signal
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from gevent import monkey, socket
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http import errors, get_parser
from gunicorn.http.errors import NoMoreData
from gunicorn.workers.ggevent import GeventWorker

from service.limits import DRAIN_SECONDS
from service.schemas.problems import FAILURE, problem
from service.server.connection import Capacity, Connection, Permit, stamp_arrivals
from service.server.log import LogQueue
from service.strict_json import dumps
from service.web.observe import UNMATCHED, Observer, note_failure
from service.web.request_context import REQUEST_CONTEXT, RETRY_AFTER, SMALL_BODY_BYTES, Stopping
from solver.errors import Fault

_TICK_SECONDS = 0.1
_IDLE_GRACE_SECONDS = 2  # For a request that may be on its way to an idle connection.
_SPARE_FILES = 32


class _Body:
    """A request's body, which knows how much of it has not been read."""

    def __init__(self, request: Any, permit: Permit) -> None:
        self.request, self.permit, self._body = request, permit, request.body
        self._all_read = False

    def read(self, size: int = -1) -> bytes:
        data: bytes = self._body.read(size)
        self._all_read = size < 0 or len(data) < size
        return data

    @property
    def is_in_the_way(self) -> bool:
        """Whether too much is unread to skip it and keep the connection."""
        unread = getattr(self._body.reader, "length", None)
        if unread is None:  # It comes in chunks.
            return not self._all_read
        return bool(self._body.failed or unread > SMALL_BODY_BYTES)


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
    row = 0  # Of the metrics. The master chooses it.
    hurried = False

    def init_process(self) -> None:
        # Until gunicorn sets its handlers, a signal would be lost and the exit would hang.
        signal.signal(signal.SIGTERM, self.handle_exit)
        signal.signal(signal.SIGINT, self.handle_quit)
        signal.signal(signal.SIGQUIT, self.handle_quit)
        super().init_process()

    def handle_quit(self, sig: Any, frame: Any) -> None:
        self.alive, self.hurried = False, True

    def patch(self) -> None:
        # The service makes no TLS connections, and ssl is loaded too early to be patched safely.
        monkey.patch_all(ssl=False)
        listeners: list[Any] = self.sockets
        self.sockets = [socket.socket(each.FAMILY, fileno=each.sock.detach()) for each in listeners]

    def run(self) -> None:
        server: Any = self.app
        self._flask, self._timeout = server.app, server.client_timeout
        self.wsgi: Any = self._call_app
        self._capacity = Capacity()
        self._connections: set[Connection] = set()
        self._unanswered: set[Any] = set()  # The greenlets of requests that have begun to arrive.
        most = min(2 * self.worker_connections, _file_limit() - _SPARE_FILES)
        self._pool, self._roomy = Pool(most), most // 2
        log = None
        if isinstance(observer := self._flask.wsgi_app, Observer):
            observer.metrics.store.use_row(self.row)
            observer.log = log = LogQueue(observer.metrics.dropped)

        listeners = []
        for each in self.sockets:
            stamp_arrivals(each)
            handle = partial(self._serve_connection, each.getsockname())
            listeners.append(_Listener(each, handle, spawn=self._pool))
            listeners[-1].start()
        while self.alive:
            self.notify()
            self._close_idle(len(self._pool) - self._roomy)
            gevent.sleep(_TICK_SECONDS)
        self._finish(listeners)
        if log:
            log.close()

    def _serve_connection(self, address: Any, client: Any, peer: Any) -> None:
        connection = Connection(client, self._timeout)
        self._connections.add(connection)
        try:
            # StopIteration is how gunicorn says that the connection is to be closed.
            with suppress(OSError, StopIteration, NoMoreData, Stopping):
                self._answer_all(connection, address, peer)
        finally:
            self._connections.remove(connection)
            self._unanswered.discard(gevent.getcurrent())

    def _answer_all(self, connection: Connection, address: Any, peer: Any) -> None:
        parser: Any = get_parser(self.cfg, connection, peer)  # type: ignore[call-overload]
        idle_seconds = self._timeout  # A new connection has been opened to be used.
        while start := parser.unreader.take_buffered() or connection.first_bytes(idle_seconds):
            parser.unreader.unread(start)
            connection.start_clock(head_bytes=len(start))
            self._unanswered.add(gevent.getcurrent())
            try:
                body = self._answer(next(parser), connection, address, peer)
            except (OSError, StopIteration, NoMoreData):
                raise
            except Exception as error:
                self._unanswered.discard(gevent.getcurrent())
                connection.sendall(answer_unparsed(error, self._flask.wsgi_app))
                return connection.linger()
            if body.is_in_the_way:
                return connection.linger()
            if not parser.finish_body() or body.request.should_close():
                break
            idle_seconds = self.cfg.keepalive
            gevent.sleep(0)  # Or a connection that always has a request ready would never give way.
        return None

    def _answer(self, request: Any, connection: Connection, address: Any, peer: Any) -> _Body:
        connection.start_clock()
        own_body = request.body
        body = request.body = _Body(request, Permit(self._capacity, connection))
        try:
            self.handle_request(address, request, connection, peer)  # type: ignore[arg-type]
        except StopIteration:
            request.force_close()
        finally:
            request.body = own_body
            body.permit.give_back()
        return body

    def _call_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body: _Body = environ["wsgi.input"]
        environ[REQUEST_CONTEXT] = body.permit
        answer = self._flask(environ, start_response)
        try:
            pieces = list(answer)
        finally:
            getattr(answer, "close", tuple)()
        self._unanswered.discard(gevent.getcurrent())
        body.permit.answered(sum(map(len, pieces)))
        # With too many connections, closing one after its answer loses no request.
        if body.is_in_the_way or not self.alive or len(self._pool) > self._roomy:
            body.request.force_close()
        return pieces

    def _close_idle(self, wanted: int) -> None:
        """Close up to `wanted` connections, starting with those that have been idle longest."""
        if wanted > 0:
            before = time.monotonic() - _IDLE_GRACE_SECONDS
            idle = {each: since for each in self._connections if (since := each.idle_since)}
            for each in sorted(idle, key=idle.__getitem__)[:wanted]:
                if idle[each] < before and not each.has_unread():
                    each.hang_up()

    def _finish(self, listeners: list[Any]) -> None:
        """Answer every request that has been accepted, by this worker or by the kernel."""
        self._drain_ends = time.monotonic() + DRAIN_SECONDS
        deadline = time.monotonic() + self.cfg.graceful_timeout - _IDLE_GRACE_SECONDS
        for listener in listeners:
            listener.stop_accepting()
            with suppress(OSError):
                # Closing resets the connections that the kernel has accepted, so take those first.
                while not self.hurried and time.monotonic() < deadline:
                    if self._pool.full():
                        self._wait_a_tick()
                    elif accepted := listener.do_read():
                        listener.do_handle(*accepted)
                    else:
                        break
            listener.close()
        for each in self._connections:
            each.idle_since = each.idle_since and time.monotonic()
        while len(self._pool) and not self.hurried and time.monotonic() < deadline:
            self._wait_a_tick()

    def _wait_a_tick(self) -> None:
        self.notify()
        gevent.sleep(_TICK_SECONDS)
        self._close_idle(len(self._pool))
        if time.monotonic() > self._drain_ends:
            # Each is waiting: for its turn, for room, or for the rest of its request.
            gevent.killall([*self._unanswered], Stopping, block=False)
            self._unanswered.clear()


def _file_limit() -> int:
    """Raise the limit on open files, and return it. The usual 1,024 is too few for a worker."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 8192 if hard == resource.RLIM_INFINITY else min(hard, 8192)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


# gunicorn's own messages quote the line, and a header without its colon would show the key.
_BAD_HEADER = 400, "A header is malformed or repeated. Each is a name, a colon and a value."
_CAUSES: dict[type[Exception], tuple[int, str]] = {
    errors.InvalidHeader: _BAD_HEADER,
    errors.InvalidHeaderName: _BAD_HEADER,
    errors.ObsoleteFolding: _BAD_HEADER,
    errors.LimitRequestLine: (414, "The request's first line is too long."),
    errors.LimitRequestHeaders: (431, "The headers are too many or too large."),
    errors.ExpectationFailed: (417, "The one Expect that is known is 100-continue."),
    errors.UnsupportedTransferCoding: (501, "The one Transfer-Encoding that is known is chunked."),
}


def answer_unparsed(error: Exception, observer: object) -> bytes:
    environ: dict[str, Any] = {}
    if isinstance(error, errors.ParseException):
        status, detail = _CAUSES.get(type(error), (400, "This is not a well-formed HTTP request."))
        fault = Fault("bad_request", detail)
    elif isinstance(error, Stopping):
        status, fault = 503, error.fault
    else:
        status, fault = 500, FAILURE
        note_failure(environ, error)
    body = dumps(problem(status, [fault])) + b"\n"
    headers = [
        ("Connection", "close"),
        ("Content-Type", "application/problem+json"),
        ("Content-Length", str(len(body))),
    ]
    if isinstance(error, Stopping):
        headers.append(RETRY_AFTER)
    if isinstance(observer, Observer):
        headers += observer.answered(environ, UNMATCHED, str(status), 0)
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", *map(": ".join, headers), "", ""]
    return "\r\n".join(lines).encode() + body
