"""The catalogues: the template of every message, and each language brought into line with it."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import read_mo
from babel.messages.pofile import write_po

from service.language.languages import CATALOGUES, TEMPLATE
from service.language.po_files import compiled, read_catalogue
from service.language.rewording import to_the_reader
from service.schemas.deals import CHARGES
from service.schemas.hands import SPECIAL_SHOWS
from service.schemas.records import MOVE
from solver import VARIANTS
from solver.deal import Outcome
from solver.melds import Kind
from solver.messages import NAME_CONTEXT
from solver.rules import SETTINGS

# With no charset, msgmerge drops every letter outside ASCII. Babel's own header has a date.
_HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
_SOURCES = [("**.py", "python"), ("reports/templates/*.html", "jinja2.ext:babel_extract")]

_NOT_IN_A_LETTER = ("history", "cli", "language", "audit/headline", "audit/diagnosis")

_KEYWORDS = {"Message": None, "N_": None, "_": None, "Plural": (1, 2), "ngettext": (1, 2)}


def files(root: Path) -> Iterator[tuple[Path, bytes]]:
    """Yield each file with what it should hold."""
    template = _template(root)
    yield TEMPLATE, _HEADER + _written(template, omit_header=True)
    for path in sorted(CATALOGUES.glob("*.po")):
        catalogue = read_catalogue(path.read_bytes(), path.stem)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        yield path, _written(catalogue, no_location=True, ignore_obsolete=True)
        mo, data = path.with_suffix(".mo"), compiled(catalogue)
        # Its header names Babel's version, which alone must not make it stale.
        if not mo.exists() or _contents(mo.read_bytes()) != _contents(data):
            yield mo, data


def _contents(mo: bytes) -> object:
    catalogue = read_mo(BytesIO(mo))
    return catalogue.plural_forms, [(m.context, m.id, m.string) for m in catalogue if m.id]


def _template(root: Path) -> Catalog:
    catalogue = Catalog()
    found = [
        each
        for package in ("solver", "service")
        for each in extract_from_dir(root / package, _SOURCES, None, _KEYWORDS, ["Translators:"])
    ]
    for file, _, message, comments, _ in found:
        locations = [(Path(file).as_posix(), None)]
        catalogue.add(message, locations=locations, auto_comments=comments)
        if file.endswith(".py") and not file.startswith(_NOT_IN_A_LETTER):
            is_plural = isinstance(message, tuple)
            said = tuple(map(to_the_reader, message)) if is_plural else to_the_reader(message)
            if said != message:
                catalogue.add(said, locations=locations, auto_comments=["In a player's report."])
    for name, setting in SETTINGS.items():
        for message in filter(None, (setting.about, setting.if_null)):
            catalogue.add(message, auto_comments=[f"About the setting {name}."])
    for what, codes in _names():
        for code in codes:
            catalogue.add(code.replace("_", " "), auto_comments=[what], context=NAME_CONTEXT)
    return catalogue


def _names() -> Iterator[tuple[str, list[str]]]:
    yield "A variant.", list(VARIANTS)
    yield "The rule that sets a player's points.", CHARGES
    yield "How a deal ended for a player.", list(Outcome)
    yield "A move.", list(MOVE.schemas)
    yield "A kind of group.", list(Kind)
    yield "A special show.", SPECIAL_SHOWS
    yield "A setting.", list(SETTINGS)
    for name, setting in SETTINGS.items():
        yield f"A value of the setting {name}.", list(setting.choices)


def _written(catalogue: Catalog, **options: bool) -> bytes:
    write_po(written := BytesIO(), catalogue, width=100, **options)
    return re.sub(rb'"Generated-By: .*\n', b"", written.getvalue())
