"""Bytes in and bytes out: reading a body, and writing an answer or a problem."""

from collections.abc import Iterable
from typing import Any

from flask import Request, Response
from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout

from service.wire import strict_json
from service.wire.limits import MAX_BODY_BYTES
from service.wire.strict_json import BrokenJson, Json


def read_json(request: Request, limit: int = MAX_BODY_BYTES) -> Any:
    """Whatever the Content-Type says, so that a plain `curl -d` works."""
    length, data = request.content_length, b""
    try:
        if length is None:
            # Chunked. One byte past the limit tells a body that is too long from one that fits.
            data = request.stream.read(limit + 1)
        elif length <= limit:
            data = request.stream.read(length)
    except TimeoutError:
        raise RequestTimeout("The body did not arrive in time.") from None
    except Exception:  # Each server has exceptions of its own for a body that it cannot read.
        raise BrokenJson(
            "broken_json", "The body broke off, or its chunks are malformed."
        ) from None
    if max(length or 0, len(data)) > limit:
        raise RequestEntityTooLarge(f"The body is larger than the limit of {limit:,} bytes.")
    if len(data) < (length or 0):
        raise BrokenJson("broken_json", "The body is shorter than its Content-Length.")
    return strict_json.loads(data)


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
