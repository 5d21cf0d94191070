import click

from service.cli.errors import BadInput
from service.language.languages import CATALOGUES, SHIPPED, TEMPLATE
from solver.core.words import listed


@click.command()
@click.argument("language", required=False)
def catalogue(language: str | None) -> None:
    """Print every message as a .po file, to translate or reword for RUMMY_LANGUAGES_DIR.

    With a LANGUAGE that ships, the messages have our translations. Without, they have none.
    """
    if language not in (None, *SHIPPED):
        raise BadInput(f"The languages that ship are {listed(SHIPPED)}. For a new one, name none.")
    ours = CATALOGUES / f"{language}.po"
    click.echo((ours if ours.exists() else TEMPLATE).read_bytes(), nl=False)
