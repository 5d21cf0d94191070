"""The routes under /v1, and the public keys."""

import time
from functools import partial
from typing import Any

from flask import Flask, Request, Response, request

from service import ENGINE
from service.config import Config
from service.operations import OPERATIONS
from service.operations.audits import AUDIT
from service.operations.envelopes import BATCH_FORM, RECEIPT_FORM
from service.operations.hands import VALIDATE
from service.operations.operation import Judgement, Operation
from service.operations.variants import write_variants
from service.receipts import keys, receipt
from service.web.bodies import read_json, respond, respond_results
from service.web.metrics import Metrics
from service.web.report import respond_report
from service.web.visit import visit_of
from service.wire.budget import Budget
from service.wire.kinds import echoed_id
from service.wire.limits import MAX_BATCH, MAX_RECEIPT_BYTES, WORK_BUDGET_SECONDS
from service.wire.problems import problem_of
from service.wire.strict_json import Json
from solver.core.pacing import give_way
from solver.core.refusal import Refusal, quoted, under


class Api:
    def __init__(self, config: Config, metrics: Metrics) -> None:
        self.config, self.metrics, self.public_keys = config, metrics, config.public_keys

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
        wants_receipt = _wants_receipt(request)
        key = self.config.signing_key
        if wants_receipt and key is None:
            raise Refusal(
                "no_signing_key",
                "This service has no signing key. Its operator makes one with "
                "`rummy-referee keygen FILE`, and names the file in RUMMY_SIGNING_KEY_FILE.",
            )
        with Budget(WORK_BUDGET_SECONDS, visit.pause):
            judgement = self._run(operation, body)
        if wants_receipt and key:
            judgement.answer["receipt"] = receipt.issue(operation, judgement, key)
        if operation is not AUDIT:
            return respond(judgement.answer)
        wanted = request.accept_mimetypes.best_match(["application/json", "text/html"])
        response = respond_report(judgement) if wanted == "text/html" else respond(judgement.answer)
        response.vary = "Accept"
        return response

    def batch(self) -> Response:
        visit = visit_of(request.environ)
        batch = BATCH_FORM.read(read_json(request, visit))
        if _wants_receipt(request):
            raise Refusal("unknown_parameter", "A batch has no receipt. Validate the hand alone.")
        hands = batch.hands
        if len(hands) > MAX_BATCH:
            detail = f"A batch holds at most {MAX_BATCH:,} hands, and this has {len(hands):,}."
            raise Refusal("too_long", detail, "hands")
        head = {} if batch.id is None else {"id": batch.id}
        with Budget(WORK_BUDGET_SECONDS, visit.pause):
            results = (self._batch_item(index, hand) for index, hand in enumerate(hands))
            return respond_results(head | {"engine": ENGINE}, results)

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
        judgement = operation.run(body, self.config.variants)
        self.metrics.judged(operation.name, judgement, time.perf_counter() - started)
        return judgement

    def _batch_item(self, index: int, hand: object) -> Json:
        try:
            give_way()
            return self._run(VALIDATE, hand).answer
        except Refusal as refusal:
            refusal.faults = under(refusal.faults, "hands", index)
            return echoed_id(hand) | {"error": problem_of(refusal)}


def _wants_receipt(request: Request) -> bool:
    """A misspelt parameter is an error: the caller would go without the evidence, unawares."""
    if not request.query_string:
        return False
    match list(request.args.items(multi=True)):
        case [("receipt", value)] if value.lower() in ("true", "false"):
            return value.lower() == "true"
    query = quoted(request.query_string.decode(errors="replace"))
    raise Refusal("unknown_parameter", f"The one parameter is receipt=true or false, not {query}.")
