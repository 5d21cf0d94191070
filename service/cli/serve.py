import re

import click

from service.cli.errors import reported
from service.config import Config
from service.config.cores import usable_cores


def _host_and_port(_context: click.Context, _option: click.Parameter, bind: str) -> str:
    found = re.fullmatch(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+):([0-9]{1,5})", bind)
    if not found or int(found[2]) > 65535:
        raise click.BadParameter(f"expected HOST:PORT, such as 127.0.0.1:8000, not {bind!r}")
    return bind


@click.command()
@click.option(
    "--bind",
    default="127.0.0.1:8000",
    envvar="RUMMY_BIND",
    metavar="HOST:PORT",
    callback=_host_and_port,
    show_default=True,
    show_envvar=True,
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=usable_cores,
    envvar="RUMMY_WORKERS",
    show_default="one a usable core",
    show_envvar=True,
)
@click.option(
    "--client-timeout",
    type=click.IntRange(1, 3600),
    default=10,
    envvar="RUMMY_CLIENT_TIMEOUT",
    help="Seconds before a stalled or idle connection is dropped.",
    show_default=True,
    show_envvar=True,
)
def serve(bind: str, workers: int, client_timeout: int) -> None:
    """Run the HTTP service under gunicorn."""
    from service.web.server import serve as run  # gunicorn is for Unix; the other commands are not.

    with reported():
        config = Config.from_environment()
    run(config, bind, workers, client_timeout)
