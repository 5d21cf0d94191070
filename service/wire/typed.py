"""Values as people type them, on a command line or in a spreadsheet's cell.

Text that is none of these is passed on as it is, for the request's own checks to refuse.
"""

import re

from service.wire.strict_json import Json
from solver.rules import SETTINGS

_FLAGS = dict.fromkeys(("true", "yes", "y", "1", "valid"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "invalid"), False
)
_WHOLE = re.compile(r"\+?([0-9]{1,9})([.,]00?)?")


def flag(text: str) -> object:
    return _FLAGS.get(text.lower(), text)


def whole_number(text: str) -> object:
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else text


def or_none(text: str) -> str | None:
    return None if text.lower() in ("none", "null") else text


def setting(name: str, text: str) -> object:
    if name not in SETTINGS or or_none(text) is None:
        return or_none(text)
    kind = SETTINGS[name].kind
    return flag(text) if kind is bool else whole_number(text) if kind is int else text.lower()


def hand(text: str) -> Json:
    """A `|` says that the player grouped the cards."""
    return {"groups" if "|" in text else "cards": text}


def groups(text: str) -> list[str]:
    return [group for group in text.split("|") if group.strip()]
