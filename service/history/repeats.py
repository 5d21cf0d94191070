"""The digests by which a ruling is known to repeat another, or to contradict it."""

import json
import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from service.history.columns import HANDS, deal_id_in, is_numbered
from service.history.items import Line, Row, storable
from solver.rules.setting import Subject

# One format writes 0.50, and another 0.5.
_PADDED = ("points", "net", "amount", "point_value", "rake_percent", "entry_fee", "payout", "total")
_PADDING = re.compile(r"\.0+$|(?<=\.[0-9])0+$|(?<=\.[0-9]{2})0+$")

_CARDS_IN_JSON = ("id", "groups", "cards", "text", "hands", "shuffle", "players")
_NOT_READ_IN_JSON = ("at", "meta", "note", "message", "id", "_id", "player", "reveal_seeds")


class Key(NamedTuple):
    """Digests of a ruling. Two with one name are of the same case."""

    id: str
    name: bytes  # Its id, its player and its cards.
    contents: bytes  # All that is read.
    deal: bytes | None = None  # For a request about a deal or a game: its id and its players.


def digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def played_name(subject: str, brand: object, name: object, players: Iterable[object]) -> bytes:
    return digest(subject, brand or "", str(name), sorted(map(str, players)))


def key_of_row(row: Row, cells: dict[str, str]) -> Key | None:
    """A row with no id is never taken for a repeat."""
    header = row.header
    ids = ("deal_id", "game_id") if header.is_of_seats else ("id",)
    if row.fault or cells.keys().isdisjoint(ids):
        return None
    read = {name: text for name, text in cells.items() if header.reads(name) and name != "note"}
    read |= {name: _PADDING.sub("", read[name]) for name in _PADDED if name in read}
    if header.is_of_seats:  # Two rows of one seat that differ are refused with their deal.
        return Key(
            storable(deal_id_in(cells) or cells["game_id"]), b"", digest(sorted(read.items()))
        )
    held = " ".join(text for name, text in read.items() if name in HANDS or is_numbered(name))
    cards = sorted(re.findall(r"\w+", held.upper()))
    name = digest(cells.get("brand"), cells["id"], cells.get("player"), cards)
    return Key(storable(cells["id"]), name, digest(sorted(read.items())))


def key_of_line(line: Line) -> Key | None:
    if 'id"' not in line.text:  # With no `id` or `_id`, it need not be parsed.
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
    brand, subject = request.get("brand"), "game" if "game" in request else "deal"
    case = digest(brand, name, None if players else request.get("player"), _cards_in(played))
    played_as = played_name(subject, brand, name, players) if players else None
    return Key(storable(name), case, contents, played_as)


def _cards_in(played: object) -> object:
    """Return who holds which cards in a request's subject, and nothing else of it."""
    if isinstance(played, dict):
        return [
            _cards_in(played[key]) if key == "players" else played[key]
            for key in _CARDS_IN_JSON
            if key in played
        ]
    return list(map(_cards_in, played)) if isinstance(played, list) else played
