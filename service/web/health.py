"""What an orchestrator and a monitor ask."""

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from service import ENGINE
from service.operations.hands import VALIDATE
from service.operations.operation import OperatorConfig
from service.schemas.problems import problem
from service.web.bodies import respond, respond_problem
from service.web.metrics import Metrics
from solver.errors import Fault

# Ungrouped, so that it takes the search to find that only the second 6H is left.
_KNOWN_HAND = {"wild_joker": "AS", "cards": "4H 5H 6H 6H 9C 10C JK QS QH QD 2S 2H 2D"}
_KNOWN_SCORE = 6


def add_health(app: Flask, metrics: Metrics) -> None:
    @app.get("/healthz")
    def healthz() -> Response:
        return respond({"status": "ok", "engine": ENGINE})

    @app.get("/readyz")
    def readyz() -> Response:
        if VALIDATE.run(_KNOWN_HAND, OperatorConfig()).answer["score"] != _KNOWN_SCORE:
            fault = Fault("not_ready", "A known hand was judged wrongly.")
            return respond_problem(problem(503, [fault]))
        return respond({"status": "ok", "engine": ENGINE})

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
