"""An id, a count and one JSON log line for each request. None holds cards, keys or receipts."""

import os
import re
import sys
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from service.web.metrics import Metrics
from service.wire.strict_json import dumps

_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}").fullmatch
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_FAILURE = "rummy.failure"


def note_failure(error: Exception) -> None:
    """Log where it happened. The message is left out, as it may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    request.environ[_FAILURE] = {
        "type": type(error).__name__,
        "at": [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames],
    }


def observed(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    def observed_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            seconds, code = time.perf_counter() - started, int(status[:3])
            request_id = environ.get("HTTP_X_REQUEST_ID", "")
            if not _SANE_ID(request_id):
                request_id = os.urandom(12).hex()
            rule = environ["werkzeug.request"].url_rule
            route = rule.rule if rule else "unmatched"
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
            metrics.answered(route, method, code, seconds)
            _log(request_id, method, route, code, seconds, environ.get(_FAILURE))
            headers += [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers, exc_info)

        return app(environ, start)

    return observed_app


def _log(
    request_id: str, method: str, route: str, status: int, seconds: float, failure: object
) -> None:
    # Nothing here needs escaping: each value is from a fixed set, or has passed _SANE_ID.
    second, milliseconds = divmod(time.time_ns() // 1_000_000, 1000)
    error = f',"error":{dumps(failure).decode()}' if failure else ""
    line = (
        f'{{"time":"{_clock(second)}.{milliseconds:03}Z","request_id":"{request_id}",'
        f'"method":"{method}","route":"{route}","status":{status},'
        f'"duration_ms":{1000 * seconds:.3f}{error}}}\n'
    )
    with suppress(OSError):  # A full disk or a closed pipe must not cost the caller an answer.
        sys.stdout.write(line)
        sys.stdout.flush()


@lru_cache(maxsize=1)
def _clock(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
