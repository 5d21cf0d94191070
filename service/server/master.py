"""Starts gunicorn, with nothing for the operator to set up."""

import logging
import os
import select
import sys
import tempfile
from contextlib import suppress
from itertools import count
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from service import limits
from service.config import Config, ConfigError
from service.web.app import build_app
from service.web.auth import is_loopback

_MOST_WORKERS = 1024  # Old and new live side by side during a reload.


def serve(config: Config, bind: str, workers: int, client_timeout: int, idle_timeout: int) -> None:
    if config.is_for_loopback_alone and not is_loopback(bind):
        raise ConfigError(
            f"Anyone who can reach {bind} could use the service. Set RUMMY_API_KEYS, "
            "or listen on 127.0.0.1, or set RUMMY_ALLOW_ANONYMOUS=true."
        )
    # A socket must not take the number of a closed standard stream.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(number)
    logging.getLogger("gunicorn.error").addFilter(_has_a_reader)
    options = gunicorn_options(bind, workers, idle_timeout)
    Server(build_app(config, _MOST_WORKERS), options, client_timeout).run()


def gunicorn_options(bind: str, workers: int, idle_timeout: int) -> dict[str, Any]:
    return {
        "bind": bind,
        "workers": workers,
        "worker_class": "service.server.worker.Worker",
        "worker_connections": limits.MOST_CONNECTIONS,
        "worker_tmp_dir": _folder_for_heartbeats(),
        "keepalive": idle_timeout,
        "graceful_timeout": limits.DRAIN_SECONDS + 5,  # To send the 503s, and write the log.
        "limit_request_line": limits.MAX_FIRST_LINE_BYTES,
        "limit_request_fields": limits.MOST_HEADERS,
        "limit_request_field_size": limits.MAX_HEAD_BYTES,  # One cookie may be nearly all of them.
        "pre_fork": _choose_row,
        "control_socket_disable": True,
        "proc_name": "rummy-referee",
    }


class Server(BaseApplication):
    def __init__(self, app: Flask, options: dict[str, Any], client_timeout: int) -> None:
        self.app, self.options, self.client_timeout = app, options, client_timeout
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.app


def _choose_row(arbiter: Any, worker: Any) -> None:
    taken = {other.row for other in arbiter.WORKERS.values()}
    worker.row = next(row for row in count() if row not in taken)


def _folder_for_heartbeats() -> str:
    """gunicorn keeps an empty, nameless file for each worker.

    /dev/shm is writable in a container with a read-only root, and never waits for a disk. Neither
    it nor /tmp is a folder that anyone clears away.
    """
    for folder in ("/dev/shm", "/tmp", os.environ.get("TMPDIR", ".")):
        with suppress(OSError), tempfile.NamedTemporaryFile(dir=folder):
            return folder
    raise ConfigError("gunicorn needs to make an empty file in /dev/shm, /tmp or TMPDIR.")


def _has_a_reader(_: logging.LogRecord) -> bool:
    """Return False if stderr is full, as a line of gunicorn's would then block the master."""
    return sys.stderr is not None and bool(select.select([], [2], [], 0)[1])
