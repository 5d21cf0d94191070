"""Bytes in and bytes out: reading a body, and writing an answer or a problem."""

from collections.abc import Iterable
from typing import Any

from flask import Request, Response
from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType

from service.web.request_context import SMALL_BODY_BYTES, Overloaded, RequestContext
from service.wire import strict_json
from service.wire.limits import MAX_BODY_BYTES
from service.wire.strict_json import BrokenJson, Json


def read_json(request: Request, context: RequestContext, limit: int = MAX_BODY_BYTES) -> Any:
    """Whatever the Content-Type says, so that a plain `curl -d` works."""
    data = _read_body(request, context, limit)
    if len(data) > SMALL_BODY_BYTES:
        context.work_on(len(data))
    try:
        return strict_json.loads(data)
    except BrokenJson:
        coding = "gzip" if data[:2] == b"\x1f\x8b" else request.headers.get("Content-Encoding", "")
        if coding.lower() in ("gzip", "deflate", "br", "zstd", "compress"):
            detail = f"The body is compressed with {coding}, which is not read. Send plain JSON."
            raise UnsupportedMediaType(detail) from None
        raise


def _read_body(request: Request, context: RequestContext, limit: int) -> bytes:
    length = request.content_length
    if length is None:
        # Chunked. One byte past a limit tells a body that is too long from one that fits.
        data = _read(request, SMALL_BODY_BYTES + 1)
        if len(data) > SMALL_BODY_BYTES:
            context.hold(limit)
            data += _read(request, limit - SMALL_BODY_BYTES)
        if len(data) <= limit:
            return data
    elif length <= limit:
        if length > SMALL_BODY_BYTES:
            context.hold(length)
        if len(data := _read(request, length)) < length:
            raise BrokenJson("broken_json", "The body is shorter than its Content-Length.")
        return data
    raise RequestEntityTooLarge(f"The body is larger than the limit of {limit:,} bytes.")


def _read(request: Request, size: int) -> bytes:
    try:
        return request.stream.read(size)
    except TimeoutError:
        raise RequestTimeout("The body did not arrive in time.") from None
    except Overloaded:
        raise
    except Exception:  # Each server has exceptions of its own for a body that it cannot read.
        detail = "The body broke off, or its chunks are malformed."
        raise BrokenJson("broken_json", detail) from None


def respond(answer: Json) -> Response:
    return Response(strict_json.dumps(answer) + b"\n", content_type="application/json")


def respond_results(head: Json, results: Iterable[Json]) -> Response:
    """`head` with a list of `results`. Each is written as it comes, so that none is kept."""
    written = b",".join(map(strict_json.dumps, results))
    body = strict_json.dumps(head | {"results": []}).removesuffix(b"]}") + written + b"]}\n"
    return Response(body, content_type="application/json")


def respond_problem(problem: Json) -> Response:
    body = strict_json.dumps(problem) + b"\n"
    return Response(body, problem["status"], content_type="application/problem+json")


def respond_html(page: str, policy: str) -> Response:
    """`policy` is what the page may load. All else is forbidden."""
    closed = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": f"{closed}; {policy}", "Referrer-Policy": "no-referrer"}
    return Response(page, headers=headers, content_type="text/html; charset=utf-8")
