"""Runs the app under gunicorn, with nothing for the operator to set up."""

import os
import shutil
import tempfile
from ipaddress import ip_address
from typing import Any

from gunicorn.app.base import BaseApplication

from service.config import Config


def serve(config: Config, bind: str, workers: int, client_timeout: int) -> None:
    # /dev/shm is writable in a container with a read-only root, and never waits for a disk.
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    scratch, master = tempfile.mkdtemp(prefix="rummy-referee-", dir=in_memory), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = scratch
    from service.web.app import build_app  # prometheus_client reads that variable as it loads.

    try:
        options = gunicorn_options(bind, workers, client_timeout) | {
            "worker_tmp_dir": scratch,
            "when_ready": lambda arbiter: warn_if_open(arbiter, config),
        }
        Server(build_app(config), options).run()
    finally:
        if os.getpid() == master:  # Workers leave through here too.
            shutil.rmtree(scratch, ignore_errors=True)


def gunicorn_options(bind: str, workers: int, client_timeout: int) -> dict[str, Any]:
    # No max_requests: a recycled worker leaves its metrics files behind, and scrapes slow down.
    return {
        "bind": bind,
        "workers": workers,
        "worker_class": "service.web.worker.Worker",
        "worker_connections": 1000,
        "keepalive": client_timeout,
        "graceful_timeout": 25,
        "control_socket_disable": True,
        "proc_name": "rummy-referee",
    }


class Server(BaseApplication):
    def __init__(self, app: Any, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.app


def warn_if_open(arbiter: Any, config: Config) -> None:
    for listener in arbiter.LISTENERS:
        if not config.api_keys and not ip_address(listener.getsockname()[0]).is_loopback:
            arbiter.log.warning(
                "Listening beyond loopback at %s with no RUMMY_API_KEYS: "
                "anyone who can reach it can use it.",
                listener,
            )
