"""Turns whatever a view raises into a problem."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from service.web.bodies import respond_problem
from service.web.observe import note_failure
from service.wire.problems import problem, problem_of
from solver.core.refusal import Fault, Refusal

_CODES = {
    401: "unauthorized",
    404: "not_found",
    405: "method_not_allowed",
    408: "timeout",
    413: "too_large",
}


def answer_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: respond_problem(problem_of(refusal)))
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
    note_failure(error)
    detail = "The referee failed, and gives no verdict. Quote the X-Request-ID to its operator."
    return respond_problem(problem(500, [Fault("internal_error", detail)]))
