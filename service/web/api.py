"""The routes under /v1, and the public keys."""

import time
from functools import partial
from typing import Any

from flask import Flask, Request, Response, request
from werkzeug.datastructures import MIMEAccept

from service.config import Config
from service.operations import OPERATIONS
from service.operations.audits import AUDIT
from service.operations.envelopes import RECEIPT_FORM, judge_batch
from service.operations.hands import VALIDATE
from service.operations.operation import Judgement, Operation
from service.operations.variants import write_variants
from service.receipts import keys, receipt
from service.web.bodies import read_json, respond, respond_results
from service.web.metrics import Metrics
from service.web.report import respond_report
from service.web.visit import visit_of
from service.wire.budget import Budget
from service.wire.limits import MAX_RECEIPT_BYTES, WORK_BUDGET_SECONDS
from solver.core.refusal import Refusal, quoted


class Api:
    def __init__(self, config: Config, metrics: Metrics) -> None:
        self.config, self.metrics, self.public_keys = config, metrics, config.public_keys
        self.house = config.house

    def add_to(self, app: Flask) -> None:
        for path, operation in OPERATIONS.items():
            app.add_url_rule(path, operation.name, partial(self.judge, operation), methods=["POST"])
        app.post("/v1/hands/batch")(self.batch)
        app.post("/v1/receipts/verify")(self.verify_receipt)
        app.get("/v1/variants")(self.variants)
        app.get("/.well-known/jwks.json")(self.jwks)

    def judge(self, operation: Operation[Any, Any]) -> Response:
        visit = visit_of(request.environ)
        body = read_json(request, visit)
        key = receipt.needed(self.config.signing_key) if _wants_receipt(request) else None
        with Budget(WORK_BUDGET_SECONDS, visit.pause):
            judgement = self._run(operation, body)
        if key:
            judgement.answer["receipt"] = receipt.issue(operation, judgement, key)
        if operation is not AUDIT:
            return respond(judgement.answer)
        response = (
            respond_report(judgement) if _prefers_html(request) else respond(judgement.answer)
        )
        response.vary = "Accept"
        return response

    def batch(self) -> Response:
        visit = visit_of(request.environ)
        head, results = judge_batch(read_json(request, visit), partial(self._run, VALIDATE))
        if _wants_receipt(request):
            raise Refusal("unknown_parameter", "A batch has no receipt. Validate the hand alone.")
        with Budget(WORK_BUDGET_SECONDS, visit.pause):
            return respond_results(head, results)

    def verify_receipt(self) -> Response:
        visit = visit_of(request.environ)
        token = RECEIPT_FORM.read(read_json(request, visit, MAX_RECEIPT_BYTES)).receipt
        with Budget(WORK_BUDGET_SECONDS, visit.pause):
            return respond(receipt.verify(token, self.public_keys))

    def variants(self) -> Response:
        return respond(write_variants(self.config.variants))

    def jwks(self) -> Response:
        return respond(keys.jwks(self.public_keys))

    def _run(self, operation: Operation[Any, Any], body: object) -> Judgement:
        started = time.perf_counter()
        judgement = operation.run(body, self.house)
        self.metrics.judged(operation.name, judgement, time.perf_counter() - started)
        return judgement


def _prefers_html(request: Request) -> bool:
    # Java's HttpURLConnection sends this when its caller has said nothing.
    if request.headers.get("Accept", "").startswith("text/html, image/gif, image/jpeg"):
        return False
    bare = MIMEAccept((kind.partition(";")[0], weight) for kind, weight in request.accept_mimetypes)
    return bare.best_match(["application/json", "text/html"]) == "text/html"


def _wants_receipt(request: Request) -> bool:
    """A misspelt parameter is an error: the caller would go without the evidence, unawares."""
    if not request.query_string:
        return False
    match list(request.args.items(multi=True)):
        case [("receipt", value)] if value.lower() in ("true", "false"):
            return value.lower() == "true"
    query = quoted(request.query_string.decode(errors="replace"))
    raise Refusal("unknown_parameter", f"The one parameter is receipt=true or false, not {query}.")
