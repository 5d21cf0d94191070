"""Reads, checks and compiles `.po` files: ours, and an operator's own."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from gettext import GNUTranslations
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from service.language.languages import TEMPLATE, Languages, locale_of
from solver.errors import Refusal, listed, quoted, within

# msgmerge can leave only the spaces and stops of a translation.
_SAYS_SOMETHING = re.compile(r"\w").search


def read_catalogue(data: bytes, code: str) -> Catalog:
    try:
        text = StringIO(data.decode("utf-8-sig"), newline=None)
        catalogue = read_po(text, locale_of(code), abort_invalid=True)
    except UnicodeDecodeError as error:
        raise Refusal("broken_text", f"This is not UTF-8: see byte {error.start}.") from None
    except (PoFileError, ValueError, IndexError) as error:
        raise Refusal("broken_text", f"This is no .po file: {error}.") from None
    catalogue.charset = "utf-8"  # As it was just read, whatever its header says.
    for message in catalogue:
        for fault in _faults_in(message):
            raise Refusal("broken_text", f"Line {message.lineno}: {fault}")
    return catalogue


def blank_catalogue(code: str) -> bytes:
    """Return every message, with a place for each plural form that the language has."""
    catalogue = Catalog(locale_of(code), fuzzy=False, header_comment="")
    for message in read_catalogue(TEMPLATE.read_bytes(), "en"):
        if message.id:
            catalogue[message.id] = message
    write_po(written := BytesIO(), catalogue, width=100)
    return written.getvalue()


def compiled(catalogue: Catalog) -> bytes:
    """Return the `.mo` file. It leaves out each message that is fuzzy or not wholly translated."""
    for message in list(catalogue):
        forms = _forms(message.string)
        if all(forms[:2]) and forms[2:]:  # English has two forms, so a template may offer no more.
            message.string = forms = [form or forms[1] for form in forms]
        if message.id and not all(map(_SAYS_SOMETHING, forms)):
            catalogue.delete(message.id, message.context)
    # Babel would put the time of day there, and the same words must compile to the same bytes.
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    write_mo(written := BytesIO(), catalogue)
    try:
        GNUTranslations(BytesIO(written.getvalue()))
    except (ValueError, IndexError) as error:
        raise Refusal("broken_text", f"Its Plural-Forms cannot be read: {error}.") from None
    return written.getvalue()


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _faults_in(message: Message) -> Iterator[str]:
    """A lost placeholder is a lost figure, and a strange one would fail in mid-request."""
    if not message.id or message.fuzzy:
        return
    needed = _placeholders(_forms(message.id)[0])
    for text in filter(None, _forms(message.string)):
        try:
            found = _placeholders(text)
        except ValueError:
            yield f"{quoted(text)} has a brace that is not part of a placeholder."
            return
        if strange := found - needed:
            yield f"{quoted(text)} has {listed(sorted(strange))}, and its English does not."
        if lost := needed - found:
            yield f"{quoted(text)} lacks {listed(sorted(lost))}."


def _placeholders(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


_CODE = re.compile(r"([a-z]{2,3})((?:[_-][a-z0-9]{2,8})*)", re.I | re.A).fullmatch


def read_languages(folder: Path) -> Languages:
    # A name with a leading dot is an editor's, or one of a Kubernetes volume's own.
    listed = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    own: dict[str, bytes] = {}
    for path in listed:
        with within(path.name):
            if path.is_dir() and any(path.rglob("*.po")):
                raise Refusal("unknown_value", "Put each .po file at the top, named like mr.po.")
            if path.suffix.lower() != ".po":
                continue
            if not (found := _CODE(path.stem)):
                raise Refusal("unknown_value", "Name it by its language, like mr.po or en_IN.po.")
            code = found[1].lower() + found[2].replace("_", "-")
            if code.lower() in map(str.lower, own):
                raise Refusal("duplicate_key", f"Another file is for {code} too.")
            own[code] = compiled(read_catalogue(path.read_bytes(), code))
    return Languages(own)
