import click

from service.cli.errors import BadInput
from service.language.languages import CATALOGUES, ENGLISH_LOCALE, SHIPPED, TEMPLATE, locale_of
from service.language.po_files import blank_catalogue
from solver.errors import quoted
from solver.messages import ENGLISH


@click.command()
@click.argument("language", required=False)
def catalogue(language: str | None) -> None:
    """Print every message as a .po file, to translate or reword for RUMMY_LANGUAGES_DIR.

    With a LANGUAGE that ships, the messages have our translations. With any other, they have a
    place for each of its plural forms.
    """
    if language is None or language == ENGLISH.code:
        data = TEMPLATE.read_bytes()
    elif language in SHIPPED:
        data = (CATALOGUES / f"{language}.po").read_bytes()
    elif locale_of(code := language.replace("_", "-")) is not ENGLISH_LOCALE:
        data = blank_catalogue(code)
    else:
        raise BadInput(f"{quoted(language)} is no known code, such as mr. Name none to start one.")
    click.echo(data, nl=False)
