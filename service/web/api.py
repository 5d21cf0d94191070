"""The routes under /v1, and the public keys."""

import time
from contextlib import AbstractContextManager
from functools import partial
from typing import Any
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, request
from werkzeug.datastructures import MIMEAccept

from service.config import Config
from service.operations import ALL_OPERATIONS, UNSIGNED_OPERATIONS
from service.operations.audits import AUDIT
from service.operations.hands import VALIDATE
from service.operations.operation import Asked, Judgement, Operation, Result
from service.operations.others import judge_batch, list_variants, read_hand
from service.receipts import keys, receipt
from service.reports import desk
from service.reports.answered import Answered
from service.reports.evidence import verify_held
from service.reports.rendering import STYLE_SOURCE
from service.reports.report import file_name, report_of, wording_of
from service.schemas.receipts import RECEIPT_REQUEST
from service.web.bodies import read_json, respond, respond_html, respond_results
from service.web.metrics import Metrics
from service.web.parameters import parameters_of
from service.web.request_context import context_of
from service.wire.budget import Budget
from service.wire.limits import MAX_RECEIPT_BYTES, WORK_BUDGET_SECONDS
from solver.errors import Refusal
from solver.messages import speaking

_WITH_NO_RULING = ("receipt", "report", "language", "player")
_PARAMETERS: dict[Operation[Any, Any], tuple[str, ...]] = {
    VALIDATE: ("receipt", "language"),
    AUDIT: ("receipt", "report", "language"),  # Its body names the player.
    **dict.fromkeys(UNSIGNED_OPERATIONS.values(), ("language",)),
}


class Api:
    def __init__(self, config: Config, metrics: Metrics) -> None:
        self.config, self.metrics, self.public_keys = config, metrics, config.public_keys
        self.operator = config.operator

    def add_to(self, app: Flask) -> None:
        for path, operation in ALL_OPERATIONS.items():
            app.add_url_rule(path, operation.name, partial(self.judge, operation), methods=["POST"])
        app.post("/v1/hands/batch")(self.batch)
        app.post("/v1/hands/read")(self.read)
        app.post("/v1/receipts/verify")(self.verify_receipt)
        app.get("/v1/variants")(self.variants)
        app.get("/.well-known/jwks.json")(self.jwks)

    def judge(self, operation: Operation[Any, Any]) -> Response:
        context = context_of(environ := request.environ)
        body = read_json(request, context)
        asked = parameters_of(request, *_PARAMETERS.get(operation, _WITH_NO_RULING))
        key, algorithm = self.config.signing_key, self.config.signing_algorithm
        signer = receipt.signer(key, algorithm) if asked.receipt else None
        is_report = asked.report or (operation is AUDIT and _prefers_html(request))
        with self._speaking(asked.language), Budget(WORK_BUDGET_SECONDS, context.pause):
            judgement, letterhead = self._run(operation, body), self.operator.letterhead
            if signer:
                wording = wording_of(letterhead) if is_report else None
                signed = receipt.issue(operation, judgement, signer, letterhead, wording)
                judgement.answer["receipt"] = signed
            if _is_for_the_desk(environ):
                response = _respond_to_desk(
                    desk.draw_result(Answered.in_full(operation, judgement))
                )
            elif is_report:
                response = self._report(operation, judgement, asked.player)
            else:
                response = respond(judgement.answer)
        if operation is AUDIT:
            response.vary = "Accept"
        return response

    def _report(
        self, operation: Operation[Any, Any], judgement: Judgement[Any, Any], player: str | None
    ) -> Response:
        page = report_of(operation, judgement, self.operator.letterhead, player)
        response = respond_html(page, f"style-src {STYLE_SOURCE}")
        plain, name = (file_name(judgement, player, in_ascii=each) for each in (True, False))
        in_full = "" if name == plain else f"; filename*=UTF-8''{quote(name)}"
        response.headers["Content-Disposition"] = f'inline; filename="{plain}"{in_full}'
        return response

    def read(self) -> Response:
        with self._speaking(parameters_of(request, "language").language):
            hand = read_hand(read_json(request, context_of(request.environ)), self.operator)
            if _is_for_the_desk(request.environ):
                return _respond_to_desk(desk.draw_as_read(hand))
        return respond(hand)

    def batch(self) -> Response:
        context = context_of(request.environ)
        head, results = judge_batch(read_json(request, context), partial(self._run, VALIDATE))
        if (asked := parameters_of(request, *_PARAMETERS[VALIDATE])).receipt:
            raise Refusal("unknown_parameter", "A batch has no receipt. Validate the hand alone.")
        with self._speaking(asked.language), Budget(WORK_BUDGET_SECONDS, context.pause):
            return respond_results(head, results)

    def verify_receipt(self) -> Response:
        parameters_of(request)
        context = context_of(request.environ)
        held = RECEIPT_REQUEST.read(read_json(request, context, MAX_RECEIPT_BYTES))
        with Budget(WORK_BUDGET_SECONDS, context.pause):
            found = verify_held(held, self.public_keys, self.operator)
            if _is_for_the_desk(request.environ):
                return _respond_to_desk(
                    desk.draw_verification(found, came_apart=held.report is not None)
                )
            return respond(found)

    def variants(self) -> Response:
        with self._speaking(parameters_of(request, "language").language):
            return respond(list_variants(self.operator))

    def jwks(self) -> Response:
        return respond(keys.jwks(self.public_keys, self.config.signing_algorithm))

    def _speaking(self, language: str | None) -> AbstractContextManager[None]:
        return speaking(self.operator.languages.get(language))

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
