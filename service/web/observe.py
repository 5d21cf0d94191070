"""An id, a count and one JSON log line for each request. None holds cards, keys or receipts."""

import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.strict_json import dumps
from service.web.metrics import METHODS, UNMATCHED, Metrics
from service.web.request_context import context_of

_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}").fullmatch
_FAILURE = "rummy.failure"


def note_failure(environ: WSGIEnvironment, error: BaseException) -> None:
    """Log where it happened. The message is left out, as it may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    environ[_FAILURE] = {
        "type": type(error).__name__,
        "at": [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames],
    }


class Observer:
    """WSGI middleware. A server may put its own `log` in place of the one that writes at once."""

    def __init__(self, app: WSGIApplication, metrics: Metrics) -> None:
        self._app, self.metrics = app, metrics
        self.log: Callable[[str], None] = self._write_now

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            rule = environ["werkzeug.request"].url_rule
            seconds = time.perf_counter() - started
            headers += self.answered(environ, rule.rule if rule else UNMATCHED, status[:3], seconds)
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def answered(
        self, environ: WSGIEnvironment, route: str, status: str, seconds: float
    ) -> list[tuple[str, str]]:
        """Count and log a request, and give the headers that every answer has."""
        request_id, method = environ.get("HTTP_X_REQUEST_ID"), environ.get("REQUEST_METHOD")
        if not request_id or not _SANE_ID(request_id):
            request_id = os.urandom(12).hex()
        method = method if method in METHODS else "other"
        waited = context_of(environ).waited
        self.metrics.answered(route, method, status, waited + seconds, waited)
        # Nothing here needs escaping: each value is from a fixed set, or has passed _SANE_ID.
        second, milliseconds = divmod(time.time_ns() // 1_000_000, 1000)
        error = f',"error":{dumps(environ[_FAILURE]).decode()}' if _FAILURE in environ else ""
        self.log(
            f'{{"time":"{_clock(second)}.{milliseconds:03}Z","request_id":"{request_id}",'
            f'"method":"{method}","route":"{route}","status":{status},'
            f'"duration_ms":{1000 * (waited + seconds):.3f}{error}}}\n'
        )
        return [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]

    def _write_now(self, line: str) -> None:
        try:
            sys.stdout.write(line)
            sys.stdout.flush()
        except (OSError, ValueError, AttributeError):  # It is full, closed, or was never open.
            self.metrics.dropped.add()


@lru_cache(maxsize=1)
def _clock(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
