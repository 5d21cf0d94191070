"""The operator's own catalogues: a folder with a file such as `mr.po` for each language."""

import re
from pathlib import Path

from service.language.languages import Languages
from service.language.po_files import compiled, read_catalogue
from solver.errors import Refusal, within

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
