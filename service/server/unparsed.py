"""The answer to a request that never reached the app, as a problem like any other."""

from http import HTTPStatus
from typing import Any

from gunicorn.http import errors

from service.schemas.problems import FAILURE, problem
from service.web.metrics import UNMATCHED
from service.web.observe import Observer, note_failure
from service.web.request_context import RETRY_AFTER, Stopping
from service.wire.strict_json import dumps
from solver.errors import Fault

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
        *[RETRY_AFTER] * isinstance(error, Stopping),
    ]
    if isinstance(observer, Observer):
        headers += observer.answered(environ, UNMATCHED, str(status), 0)
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", *map(": ".join, headers), "", ""]
    return "\r\n".join(lines).encode() + body
