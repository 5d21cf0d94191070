import re

import click

from service.cli.errors import BadInput, reported
from service.config import Config, usable_cores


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
    help="Seconds that a client has for its headers, and again for its body.",
    show_default=True,
    show_envvar=True,
)
@click.option(
    "--idle-timeout",
    type=click.IntRange(1, 86_400),
    default=620,
    envvar="RUMMY_IDLE_TIMEOUT",
    help="Seconds for which a connection is kept between requests.",
    show_default=True,
    show_envvar=True,
)
def serve(bind: str, workers: int, client_timeout: int, idle_timeout: int) -> None:
    """Run the HTTP service under gunicorn."""
    try:
        from service.server.master import serve as run
    except ImportError as error:
        detail = f"serve needs Linux or another Unix, and this system has no {error.name}."
        raise BadInput(f"{detail} Use WSL or the image.") from None
    with reported():
        run(Config.from_environment(), bind, workers, client_timeout, idle_timeout)
