import json
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import click

from service.cli.errors import BadInput, reported
from service.config import Config
from service.receipts import keys
from service.reports.evidence import is_a_page, verify_held
from service.wire import strict_json
from solver.core.refusal import within

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def keygen(file: Path) -> None:
    """Write a new signing key to FILE, which must not exist."""
    with reported():
        try:
            key = keys.create_key_file(file)
        except FileExistsError:
            raise BadInput(f"{file} exists, and a key is never written over anything.") from None
    click.echo(f"Wrote the key {keys.key_id(key.public_key())}. Set RUMMY_SIGNING_KEY_FILE={file}")


@click.command()
@click.argument("files", type=_FILE, nargs=-1, required=True)
def jwks(files: tuple[Path, ...]) -> None:
    """Print the public keys of FILES, signing keys or key sets, as one key set."""
    click.echo(json.dumps(keys.jwks(_public_keys(files)), indent=2))


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--keys",
    "key_files",
    type=_FILE,
    multiple=True,
    help="A saved /.well-known/jwks.json. By default, the keys that the service would use.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the contents too, as JSON.")
def verify(file: BinaryIO, key_files: tuple[Path, ...], as_json: bool) -> None:
    """Check a receipt offline. FILE, or - for standard input, holds it, an answer or a report.

    Exits with 0 if it is authentic and reproduced, 1 if not or if the text beside it has been
    changed, and 2 for bad input.
    """
    with reported():
        known = _public_keys(key_files) or Config.from_environment().public_keys
        if not known:
            raise BadInput("There are no public keys to check against. Name them with --keys.")
        text = _text_of(file.read())
        answer, is_page = verify_held(text, known), is_a_page(text)
    if as_json:
        click.echo(strict_json.dumps(answer))
    elif answer["authentic"]:
        about = "Authentic: {operation} by engine {engine} at {issued_at}".format(
            **answer["contents"]
        )
        click.echo(f"{about}, under the key {answer['key_id']}.")
        click.echo(f"Its fingerprint is {answer['fingerprint']}.")
        click.echo("Reproduced." if answer["reproduced"] else f"Not reproduced. {answer['reason']}")
        if answer["text_differs"]:
            click.echo("Warning: the text beside the receipt differs from what was signed.")
        elif answer["text_differs"] is None and is_page:
            click.echo(
                "The page around the receipt could not be compared. --json gives what was signed."
            )
    else:
        click.echo(f"Not authentic. {answer['reason']}")
    raise SystemExit(0 if answer["reproduced"] and not answer["text_differs"] else 1)


def _public_keys(files: Iterable[Path]) -> keys.PublicKeys:
    found: keys.PublicKeys = {}
    for file in files:
        with reported(), within(str(file)):
            found |= keys.read_public_keys(file.read_bytes())
    return found


def _text_of(data: bytes) -> str:
    text = data.decode(json.detect_encoding(data), errors="replace").strip()
    try:
        if not text.startswith("{") or "receipt" in json.loads(text):
            return text
    except (ValueError, RecursionError):
        pass
    raise BadInput("This is neither a receipt nor JSON with a `receipt` field.")
