"""The doors to the solver: HTTP and the command line. Only `create_app` is public."""

from importlib.metadata import version
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]

ENGINE = version("rummy-referee")


def create_app() -> "Flask":
    """The Flask app, configured from the `RUMMY_*` environment variables."""
    # Imported late: the command line and the operations need no Flask.
    from service.config import Config
    from service.web.app import build_app

    return build_app(Config.from_environment())
