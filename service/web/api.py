"""The routes under /v1, and the public keys."""

import time
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, request
from werkzeug.datastructures import MIMEAccept

from service.config import Config
from service.operations import OPERATIONS
from service.operations.audits import AUDIT
from service.operations.hands import VALIDATE
from service.operations.operation import Asked, Judgement, Operation, Result
from service.operations.others import judge_batch, list_variants, read_hand
from service.receipts import keys, receipt
from service.reports import desk
from service.reports.evidence import is_a_page, verify_held
from service.reports.rendering import STYLE_SOURCE
from service.reports.report import answered, file_name, report_of
from service.schemas.receipts import RECEIPT_REQUEST
from service.web.bodies import read_json, respond, respond_html, respond_results
from service.web.metrics import Metrics
from service.web.request_context import context_of
from service.wire.budget import Budget
from service.wire.limits import MAX_RECEIPT_BYTES, WORK_BUDGET_SECONDS
from solver.core.refusal import Refusal, quoted
from solver.core.words import listed


class Api:
    def __init__(self, config: Config, metrics: Metrics) -> None:
        self.config, self.metrics, self.public_keys = config, metrics, config.public_keys
        self.operator = config.operator

    def add_to(self, app: Flask) -> None:
        for path, operation in OPERATIONS.items():
            app.add_url_rule(path, operation.name, partial(self.judge, operation), methods=["POST"])
        app.post("/v1/hands/batch")(self.batch)
        app.post("/v1/hands/read")(self.read)
        app.post("/v1/receipts/verify")(self.verify_receipt)
        app.get("/v1/variants")(self.variants)
        app.get("/.well-known/jwks.json")(self.jwks)

    def judge(self, operation: Operation[Any, Any]) -> Response:
        context = context_of(environ := request.environ)
        body = read_json(request, context)
        asked = _asked_for(request, "receipt", *["report"] * (operation is not VALIDATE))
        key = receipt.needed(self.config.signing_key) if "receipt" in asked else None
        with Budget(WORK_BUDGET_SECONDS, context.pause):
            judgement = self._run(operation, body)
            if key:
                judgement.answer["receipt"] = receipt.issue(operation, judgement, key)
            if _is_for_the_desk(environ):
                response = _respond_to_desk(desk.draw_result(answered(operation, judgement)))
            elif "report" in asked or (operation is AUDIT and _prefers_html(request)):
                response = respond_html(
                    report_of(operation, judgement), f"style-src {STYLE_SOURCE}"
                )
                response.headers["Content-Disposition"] = (
                    f'inline; filename="{file_name(judgement)}"'
                )
            else:
                response = respond(judgement.answer)
        if operation is AUDIT:
            response.vary = "Accept"
        return response

    def read(self) -> Response:
        _asked_for(request)
        hand = read_hand(read_json(request, context_of(request.environ)), self.operator)
        if _is_for_the_desk(request.environ):
            return _respond_to_desk(desk.draw_as_read(hand))
        return respond(hand)

    def batch(self) -> Response:
        context = context_of(request.environ)
        head, results = judge_batch(read_json(request, context), partial(self._run, VALIDATE))
        if _asked_for(request, "receipt"):
            raise Refusal("unknown_parameter", "A batch has no receipt. Validate the hand alone.")
        with Budget(WORK_BUDGET_SECONDS, context.pause):
            return respond_results(head, results)

    def verify_receipt(self) -> Response:
        context = context_of(request.environ)
        held = RECEIPT_REQUEST.read(read_json(request, context, MAX_RECEIPT_BYTES)).receipt
        with Budget(WORK_BUDGET_SECONDS, context.pause):
            found = verify_held(held, self.public_keys)
            if _is_for_the_desk(request.environ):
                return _respond_to_desk(desk.draw_verification(found, was_a_page=is_a_page(held)))
            return respond(found)

    def variants(self) -> Response:
        return respond(list_variants(self.operator))

    def jwks(self) -> Response:
        return respond(keys.jwks(self.public_keys))

    def _run(self, operation: Operation[Asked, Result], body: object) -> Judgement[Asked, Result]:
        started = time.perf_counter()
        judgement = operation.run(body, self.operator)
        self.metrics.judged(operation.name, judgement, time.perf_counter() - started)
        return judgement


def _is_for_the_desk(environ: WSGIEnvironment) -> bool:
    return environ.get("HTTP_ACCEPT") == desk.MEDIA_TYPE


def _respond_to_desk(html: str) -> Response:
    return Response(html, content_type=f"{desk.MEDIA_TYPE}; charset=utf-8")


def _prefers_html(request: Request) -> bool:
    # Java's HttpURLConnection sends this when its caller has said nothing.
    if request.headers.get("Accept", "").startswith("text/html, image/gif, image/jpeg"):
        return False
    bare = MIMEAccept((kind.partition(";")[0], weight) for kind, weight in request.accept_mimetypes)
    return bare.best_match(["application/json", "text/html"]) == "text/html"


def _asked_for(request: Request, *known: str) -> list[str]:
    """A misspelt parameter is an error: the caller would go without the evidence, unawares."""
    if not request.query_string:
        return []
    given = [(name, value.lower()) for name, value in request.args.items(multi=True)]
    if len(dict(given)) == len(given) > 0 and all(
        name in known and value in ("true", "false") for name, value in given
    ):
        return [name for name, value in given if value == "true"]
    query = quoted(request.query_string.decode(errors="replace"))
    takes = f"{listed(known)}, as true or false" if known else "no parameter"
    raise Refusal("unknown_parameter", f"This route takes {takes}, not {query}.")
