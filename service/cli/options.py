import click

from service import cell_parsers
from service.cli.errors import BadInput
from service.strict_json import Json

language_option = click.option(
    "--language", metavar="CODE", help="Explain in this language, such as hi, te or ta."
)


def settings_in(rules: tuple[str, ...]) -> Json:
    settings: Json = {}
    for rule in rules:
        name, equals, value = map(str.strip, rule.partition("="))
        if not equals or name in settings:
            raise BadInput(f"--rule takes NAME=VALUE, once for each setting, not {rule!r}.")
        settings[name] = cell_parsers.setting(name, value)
    return settings
