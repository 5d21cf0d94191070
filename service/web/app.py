"""The Flask app: its errors, its probes, and the pages that a browser asks for."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, redirect, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException

from service import ENGINE
from service.config import Config, ConfigError
from service.history.options import Options
from service.judging import VALIDATE
from service.reports.rendering import STYLE_SOURCE
from service.schemas.problems import FAILURE, for_a_person, problem, problem_of
from service.web.api import add_api, respond, respond_html, respond_problem
from service.web.auth import require_keys, require_loopback_name
from service.web.observe import Metrics, Observer, note_failure
from service.web.request_context import RETRY_AFTER, HungUp, Overloaded
from solver.errors import Fault, Refusal, within
from solver.pacing import OverBudget


def build_app(config: Config, most_workers: int = 1) -> Flask:
    _check(config)
    app = Flask("service", static_folder="desk/static", template_folder="desk/templates")
    app.url_map.merge_slashes = False  # A redirect would turn a client's POST into a GET.
    metrics = Metrics()
    if config.api_keys:
        require_keys(app, config.api_keys)
    if config.is_for_loopback_alone:
        require_loopback_name(app)
    add_api(app, replace(config, on_judged=metrics.judged))
    add_health(app, metrics)
    add_pages(app)
    answer_errors(app, metrics)
    routes = {
        rule.rule: "POST" if "POST" in (rule.methods or ()) else "GET"
        for rule in app.url_map.iter_rules()
    }
    metrics.declare(routes, config.variants, most_workers)
    app.wsgi_app = Observer(app.wsgi_app, metrics)  # type: ignore[method-assign]
    return app


def _check(config: Config) -> None:
    """Stop the start for a setting that would otherwise fail only in a request."""
    try:
        with within("RUMMY_HISTORY_CONFIG_FILE"):
            options = Options.from_toml(config.history_options)
            options.read_options(options.defaults(config))
        for name in config.variants.changes:
            with within("RUMMY_VARIANTS_FILE", name):
                config.variants.rules_at(name)
    except Refusal as refusal:
        raise ConfigError(for_a_person(refusal)) from None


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


# Ungrouped, so that it takes the search to find that only the second 6H is left.
_KNOWN_HAND = {"wild_joker": "AS", "cards": "4H 5H 6H 6H 9C 10C JK QS QH QD 2S 2H 2D"}
_KNOWN_SCORE = 6


def add_health(app: Flask, metrics: Metrics) -> None:
    @app.get("/healthz")
    def healthz() -> Response:
        return respond({"status": "ok", "engine": ENGINE})

    @app.get("/readyz")
    def readyz() -> Response:
        if VALIDATE.run(_KNOWN_HAND, Config()).answer["score"] != _KNOWN_SCORE:
            fault = Fault("not_ready", "A known hand was judged wrongly.")
            return respond_problem(problem(503, [fault]))
        return respond({"status": "ok", "engine": ENGINE})

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


_PACKAGE = Path(__file__).parents[1]
_OWN_FILES = "script-src 'self'; connect-src 'self'; img-src 'self' data:; style-src 'self'"


def _openapi() -> bytes:
    """The wheel carries it inside the package. A checkout has it at the top."""
    packaged = _PACKAGE / "openapi.yaml"
    return (packaged if packaged.exists() else _PACKAGE.parent / "openapi.yaml").read_bytes()


def add_pages(app: Flask) -> None:
    openapi = _openapi()

    @app.get("/")
    def desk() -> Response:
        # A report that the desk opens inherits this policy, so its styles are named here too.
        return respond_html(render_template("desk.html"), f"{_OWN_FILES} {STYLE_SOURCE}")

    @app.get("/docs")
    def docs() -> Response:
        return respond_html(render_template("docs.html"), _OWN_FILES)

    @app.get("/docs/")
    def docs_with_a_slash() -> ResponseReturnValue:
        return redirect("../docs", 308)  # Relative, so that it holds under a path prefix.

    @app.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
    def swagger_ui(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)

    @app.get("/openapi.yaml")
    def reference() -> Response:
        return Response(openapi, content_type="application/yaml")
