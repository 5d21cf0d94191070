"""Values as people type them, on a command line or in a spreadsheet's cell.

Text that is none of these is passed on as it is, for the request's own checks to refuse.
"""

import re

from solver.core.cards import spell
from solver.core.typed_hand import parse_hand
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
    if name not in SETTINGS or (SETTINGS[name].nullable and or_none(text) is None):
        return or_none(text)
    kind = SETTINGS[name].kind
    return flag(text) if kind is bool else whole_number(text) if kind is int else text.lower()


def groups(text: str) -> list[list[str]]:
    """Text that is known to be groups. With one kind of separator, it is one group."""
    hand = parse_hand(text)
    return [spell(group) for group in hand.groups or [hand.cards or ()]]


def melds(text: str) -> list[list[str]]:
    return [group for group in groups(text) if group]
