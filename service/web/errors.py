"""Turns whatever a view raises into a problem."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from service.schemas.problems import FAILURE, problem, problem_of
from service.web.bodies import respond_problem
from service.web.metrics import Metrics
from service.web.observe import note_failure
from service.web.request_context import RETRY_AFTER, HungUp, Overloaded
from solver.errors import Fault, Refusal
from solver.pacing import OverBudget

_CODES = {
    401: "unauthorized",
    404: "not_found",
    405: "method_not_allowed",
    408: "timeout",
    413: "too_large",
    415: "unsupported_encoding",
}


def answer_errors(app: Flask, metrics: Metrics) -> None:
    @app.errorhandler(Overloaded)
    def shed(error: Overloaded) -> Response:
        metrics.shed.add()
        response = respond_problem(problem(503, [error.fault]))
        response.headers.set(*RETRY_AFTER)
        return response

    # For the log and the metrics alone. It is the number that nginx uses.
    app.register_error_handler(HungUp, lambda _: Response(status="499 Client Closed Request"))
    app.register_error_handler(Refusal, lambda refusal: respond_problem(problem_of(refusal)))
    app.register_error_handler(OverBudget, lambda spent: respond_problem(problem_of(spent.refusal)))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _failure)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    detail = {
        404: "There is no such route. /docs lists them all.",
        405: f"This route takes {headers.get('Allow')}, not {request.method[:20]}.",
    }.get(status, str(error.description))
    response = respond_problem(problem(status, [Fault(_CODES.get(status, "bad_request"), detail)]))
    response.headers.update(headers)
    return response


def _failure(error: Exception) -> Response:
    note_failure(request.environ, error)
    return respond_problem(problem(500, [FAILURE]))
