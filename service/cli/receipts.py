import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from service import keys, strict_json
from service.cli.errors import BadInput, for_a_terminal, reported
from service.config import Config, signing_algorithm_from_environment
from service.schemas.receipts import PageKind, ReceiptRequest
from service.strict_json import Json
from service.verification import verify_held
from solver.errors import quoted, within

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
    with reported():
        algorithm = signing_algorithm_from_environment()
    click.echo(json.dumps(keys.jwks(_public_keys(files), algorithm), indent=2))


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--keys",
    "key_files",
    type=_FILE,
    multiple=True,
    help="A saved /.well-known/jwks.json. By default, the keys that the service would use.",
)
@click.option("--report", type=click.File("rb"), help="A report, to check as being of FILE's case.")
@click.option("--json", "as_json", is_flag=True, help="Print the contents too, as JSON.")
def verify(
    file: BinaryIO, key_files: tuple[Path, ...], report: BinaryIO | None, as_json: bool
) -> None:
    """Check a receipt, an answer or a report offline. FILE may be - for standard input.

    Exits with 0 if it is authentic, and any receipt in it is reproduced. Exits with 1 if not, if
    its text has been changed, or if a --report has no seal. Bad input exits with 2.
    """
    with reported():
        known = _public_keys(key_files) or Config.from_environment().public_keys
        if not known:
            raise BadInput("There are no public keys to check against. Name them with --keys.")
        held = ReceiptRequest(_text_of(file.read()), _text_of(report.read()) if report else None)
        answer = dict(verify_held(held, replace(Config.without_keys(), other_keys=known)))
    said = for_a_terminal("\n".join(_in_lines(answer, came_apart=report is not None)))
    click.echo(strict_json.dumps(answer) if as_json else said)
    is_unchanged = answer["text_differs"] is False or (
        answer["text_differs"] is None and not report
    )
    stands = answer["reproduced"] or (answer["authentic"] and not answer["contents"])
    raise SystemExit(0 if stands and is_unchanged else 1)


def _in_lines(answer: Json, *, came_apart: bool) -> Iterator[str]:
    page, contents = answer.get("page", {}), answer["contents"]
    if not answer["authentic"]:
        has_nothing = page and page["kind"] != PageKind.REPORT and answer["text_differs"] is None
        is_unchecked = has_nothing and not came_apart
        yield f"{'Not checked' if is_unchecked else 'Not authentic'}. {answer['reason']}"
        if is_unchecked and page["kind"] == PageKind.PLAYERS_REPORT:
            yield from _which_case(page.get("id"), page.get("fingerprint"))
            yield "Run: rummy-referee verify RECEIPT --report REPORT"
        return
    signed = contents or answer["seal"] | {"operation": "a report"}
    about = "Authentic: {operation} by engine {engine} at {issued_at}".format(**signed)
    yield f"{about}, under the key {answer['key_id']}."
    yield from _which_case(signed.get("answer", signed).get("id"), answer["fingerprint"])
    if contents:
        yield "Reproduced." if answer["reproduced"] else f"Not reproduced. {answer['reason']}"
    if answer["text_differs"] and page.get("fingerprint") not in (None, answer["fingerprint"]):
        yield f"Warning: the report is of another case. Its fingerprint is {page['fingerprint']}."
    elif answer["text_differs"]:
        yield "Warning: the text beside the receipt differs from what was signed."
    elif page and answer["text_differs"] is None:
        yield "The page has no seal, so its text was not checked. --json gives what was signed."
    elif page:
        yield "The report is just as it was sealed."


def _which_case(case_id: object, fingerprint: str | None) -> Iterator[str]:
    if case_id is not None:
        yield f"Its case is {quoted(case_id)}."
    if fingerprint:
        yield f"Its fingerprint is {fingerprint}."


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
