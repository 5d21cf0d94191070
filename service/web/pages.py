"""What a browser asks for: the dispute desk, and the reference that one can try requests from."""

from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, redirect, render_template, send_from_directory
from flask.typing import ResponseReturnValue

from service.reports.rendering import STYLE_SOURCE
from service.web.bodies import respond_html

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
