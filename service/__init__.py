"""The solver as a service: over HTTP, on the command line, or by a call. `__all__` is public."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["call", "create_app"]

ENGINE = version("rummy-referee")


def create_app() -> "Flask":
    """The Flask app, configured from the `RUMMY_*` environment variables."""
    # Imported late: the command line and the operations need no Flask.
    from service.config import Config
    from service.web.app import build_app

    return build_app(Config.from_environment())


def call(
    operation: str, request: object = None, *, receipt: bool = False, language: str | None = None
) -> dict[str, Any]:
    """The answer that the route with this `operationId` would give. Raises `solver.Refusal`."""
    from service import api

    return api.call(operation, request, receipt, language)
