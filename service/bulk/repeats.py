"""Tells whether two rows or requests are of one case, and whether they say the same of it."""

import json
import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from service.bulk.columns import HANDS, is_numbered
from service.bulk.items import Line, Row
from solver.rules.setting import Subject

# One format writes 0.50, and another 0.5.
_PADDED = ("points", "net", "amount", "point_value", "rake_percent")
_PADDING = re.compile(r"\.0+$|(?<=\.[0-9])0+$|(?<=\.[0-9]{2})0+$")

_CARDS_IN_JSON = ("id", "groups", "cards", "text", "hands", "shuffle", "players")
_NOT_READ_IN_JSON = ("at", "meta", "note", "message", "id", "_id", "player", "reveal_seeds")


class Key(NamedTuple):
    """Digests of a ruling. Two with one name are of the same case."""

    id: str
    name: bytes  # Its id, its player and its cards.
    contents: bytes  # All that is read.
    deal: bytes | None = None  # For a request about one deal: its id and its players.


def digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def deal_name(name: object, players: Iterable[object]) -> bytes:
    return digest(str(name), sorted(map(str, players)))


def key_of_row(row: Row, cells: dict[str, str]) -> Key | None:
    """A row with no id is never taken for a repeat."""
    header = row.header
    if row.fault or ("deal_id" if header.is_of_seats else "id") not in cells:
        return None
    read = {name: text for name, text in cells.items() if header.reads(name) and name != "note"}
    read |= {name: _PADDING.sub("", read[name]) for name in _PADDED if name in read}
    if header.is_of_seats:  # Two rows of one seat that differ are refused with their deal.
        return Key("", b"", digest(sorted(read.items())))
    held = " ".join(text for name, text in read.items() if name in HANDS or is_numbered(name))
    name = digest(cells["id"], cells.get("player"), sorted(re.findall(r"\w+", held.upper())))
    return Key(cells["id"], name, digest(sorted(read.items())))


def key_of_line(line: Line) -> Key | None:
    if 'id"' not in line.text:
        return None
    try:
        request = json.loads(line.text)  # orjson would round an id of over 64 bits.
        subjects = [request[name] for name in Subject if isinstance(request.get(name), dict)]
        ids = [each.get("id", each.get("_id")) for each in (request, *subjects)]
        name = next(str(each) for each in ids if each is not None)
        read = {key: value for key, value in request.items() if key not in _NOT_READ_IN_JSON}
        contents = digest(json.dumps(read, sort_keys=True))
        [played] = subjects or [request]
        players = [
            each["id"] if isinstance(each, dict) else each for each in played.get("players", ())
        ]
    except (ValueError, TypeError, AttributeError, KeyError, StopIteration, RecursionError):
        return None  # The audit says what is wrong with it.
    # A request about several players is the same case whoever its report is for.
    case = digest(name, None if players else request.get("player"), _cards_in(played))
    deal = deal_name(name, players) if players and "game" not in request else None
    return Key(name, case, contents, deal)


def _cards_in(played: object) -> object:
    """Return who holds which cards in a request's subject, and nothing else of it."""
    if isinstance(played, dict):
        return [
            _cards_in(played[key]) if key == "players" else played[key]
            for key in _CARDS_IN_JSON
            if key in played
        ]
    return list(map(_cards_in, played)) if isinstance(played, list) else played
