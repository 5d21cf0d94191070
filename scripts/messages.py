"""The catalogue's template: every message of the sentences, the reports and the settings."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from solver.rules import SETTINGS

_SOURCES = [("**.py", "python"), ("reports/templates/*.html", "jinja2.ext:babel_extract")]


def template(package: Path) -> str:
    catalogue = Catalog()
    found = extract_from_dir(package, _SOURCES, comment_tags=["Translators:"])
    for file, _, message, comments, _ in found:
        catalogue.add(message, locations=[(Path(file).as_posix(), None)], auto_comments=comments)
    for name, setting in SETTINGS.items():
        for message in filter(None, (setting.about, setting.if_null)):
            catalogue.add(message, auto_comments=[f"About the setting {name}."])
    written = BytesIO()
    write_po(written, catalogue, width=100, omit_header=True)  # Its date would make it stale.
    return written.getvalue().decode()
