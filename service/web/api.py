"""The routes under /v1: their query, their body and their response."""

from collections.abc import Mapping
from functools import partial
from typing import IO, Any, NamedTuple
from urllib.parse import quote

from flask import Flask, Request, Response
from flask import request as proxy
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType

from service import strict_json
from service.api import OPERATIONS, VERIFY_RECEIPT, AnyOperation, run
from service.config import Config
from service.judging import Judgement
from service.keys import jwks
from service.limits import MAX_BODY_BYTES, MAX_RECEIPT_BYTES, WORK_BUDGET_SECONDS, Budget
from service.operations import AUDIT
from service.reports.desk import MEDIA_TYPE, draw_for_the_desk
from service.reports.rendering import STYLE_SOURCE
from service.reports.report import file_name, report_of
from service.schemas.problems import ProblemJson
from service.strict_json import BrokenJson
from service.web.request_context import SMALL_BODY_BYTES, Overloaded, RequestContext, context_of
from solver.errors import Refusal, listed, quoted
from solver.messages import speaking

_FLAGS = ("receipt", "report")


class Parameters(NamedTuple):
    receipt: bool = False
    report: bool = False
    language: str | None = None
    player: str | None = None


_NONE = Parameters()


def parameters_of(request: Request, *known: str) -> Parameters:
    if not request.query_string:
        return _NONE
    given = request.args
    flags = {name: given[name].lower() for name in _FLAGS if name in given}
    is_each_once = given and all(name in known and len(each) == 1 for name, each in given.lists())
    if not is_each_once or not set(flags.values()) <= {"true", "false"}:
        names = [f"{name} (true or false)" if name in _FLAGS else name for name in known]
        takes = listed(names or ["an empty query"])
        query = quoted(request.query_string.decode(errors="replace"))
        raise Refusal("unknown_parameter", f"This route takes {takes}, not {query}.")
    receipt, report = (flags.get(name) == "true" for name in _FLAGS)
    if "player" in given and not report:
        raise Refusal("unknown_parameter", "player says whom a report is for, so add report=true.")
    return Parameters(receipt, report, given.get("language"), given.get("player"))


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
        data = _read(request.stream, SMALL_BODY_BYTES + 1)
        if len(data) > SMALL_BODY_BYTES:
            context.hold(limit)
            data += _read(request.stream, limit - SMALL_BODY_BYTES)
        if len(data) <= limit:
            return data
    elif length <= limit:
        if length > SMALL_BODY_BYTES:
            context.hold(length)
        if len(data := _read(request.input_stream, length)) < length:
            raise BrokenJson("broken_json", "The body is shorter than its Content-Length.")
        return data
    raise RequestEntityTooLarge(f"The body is larger than the limit of {limit:,} bytes.")


def _read(stream: IO[bytes], size: int) -> bytes:
    try:
        return stream.read(size)
    except TimeoutError:
        raise RequestTimeout("The body did not arrive in time.") from None
    except Overloaded:
        raise
    except Exception:  # Each server has exceptions of its own for a body that it cannot read.
        detail = "The body broke off, or its chunks are malformed."
        raise BrokenJson("broken_json", detail) from None


def respond(answer: Mapping[str, object]) -> Response:
    return Response(strict_json.dumps(answer) + b"\n", content_type="application/json")


def respond_problem(problem: ProblemJson) -> Response:
    body = strict_json.dumps(problem) + b"\n"
    return Response(body, problem["status"], content_type="application/problem+json")


def respond_html(page: str, policy: str) -> Response:
    """`policy` is what the page may load. All else is forbidden."""
    closed = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": f"{closed}; {policy}", "Referrer-Policy": "no-referrer"}
    return Response(page, headers=headers, content_type="text/html; charset=utf-8")


def add_api(app: Flask, config: Config) -> None:
    for operation in OPERATIONS.values():
        view, method = partial(_answer, operation, config), "POST" if operation.schema else "GET"
        app.add_url_rule(operation.path, operation.name, view, methods=[method])

    @app.get("/.well-known/jwks.json")
    def public_keys() -> Response:
        return respond(jwks(config.public_keys, config.signing_algorithm))


def _answer(operation: AnyOperation, config: Config) -> Response:
    # The proxy would look the request up again for each use.
    request: Request = proxy._get_current_object()  # type: ignore[attr-defined]
    context = context_of(environ := request.environ)
    limit = MAX_RECEIPT_BYTES if operation is VERIFY_RECEIPT else MAX_BODY_BYTES
    body = read_json(request, context, limit) if operation.schema else None
    asked = parameters_of(request, *operation.parameters)
    is_report = asked.report or (operation is AUDIT and _prefers_html(request))
    with speaking(config.languages.get(asked.language)), Budget(WORK_BUDGET_SECONDS, context.pause):
        judgement = run(operation, body, config, receipt=asked.receipt)
        if environ.get("HTTP_ACCEPT") == MEDIA_TYPE and (
            html := draw_for_the_desk(judgement, config)
        ):
            response = Response(html, content_type=f"{MEDIA_TYPE}; charset=utf-8")
        elif is_report:
            response = _respond_with_report(judgement, config, asked.player)
        else:
            response = respond(judgement.answer)
    if operation is AUDIT:
        response.vary = "Accept"
    return response


def _respond_with_report(judgement: Judgement, config: Config, player: str | None) -> Response:
    response = respond_html(report_of(judgement, config, player), f"style-src {STYLE_SOURCE}")
    plain, name = (file_name(judgement, player, in_ascii=each) for each in (True, False))
    in_full = "" if name == plain else f"; filename*=UTF-8''{quote(name)}"
    response.headers["Content-Disposition"] = f'inline; filename="{plain}"{in_full}'
    return response


def _prefers_html(request: Request) -> bool:
    # Java's HttpURLConnection sends this when its caller has said nothing.
    if request.headers.get("Accept", "").startswith("text/html, image/gif, image/jpeg"):
        return False
    bare = MIMEAccept((kind.partition(";")[0], weight) for kind, weight in request.accept_mimetypes)
    return bare.best_match(["application/json", "text/html"]) == "text/html"
