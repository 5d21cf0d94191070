"""Finds the copies of a deal in a history, and the different deals that have the same cards."""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from typing import Any, NamedTuple

from service.bulk.history import History
from service.bulk.items import Item, Line, place_of
from service.bulk.repeats import digest

_WORDS = re.compile(r"[^\s,'\[\]]+").findall
# Two fair deals share so many cards with a chance under 1 in 10^18, in any shoe.
_CARDS_IN_HANDS, _CARDS_IN_ORDER = 20, 15

_TABLES = """
    CREATE TABLE deals (deal PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE shoes (cards PRIMARY KEY, players, id, name) WITHOUT ROWID;
"""


class Unseen(NamedTuple):
    """An item of a file, and what is known of its records, by their places in it."""

    item: Item
    repeated: frozenset[int]  # Copies of a record that came before.
    dealt_before: Mapping[int, str] = {}  # The earlier deal that had the same cards.


def unseen_chunks(history: History) -> Iterator[list[Unseen]]:
    """Several complaints may hold one record, and a deal counted twice proves too much."""
    with closing(sqlite3.connect("")) as store:  # On disk, so that memory stays flat.
        store.executescript(_TABLES)
        for chunk in history.chunks():
            yield [_looked_up(item, store) for item in chunk.items]


def _looked_up(item: Item, store: sqlite3.Connection) -> Unseen:
    repeated, dealt_before = set(), {}
    with suppress(ValueError, TypeError, AttributeError, RecursionError):  # A worker will say why.
        for at, (record, name) in enumerate(_records_in(item)):
            players = digest(sorted(map(str, record.get("players", ()))))
            seeds, hands = _seeds(record), _hands(record)
            deal = digest(players, seeds or hands)
            if not store.execute("INSERT OR IGNORE INTO deals VALUES (?)", [deal]).rowcount:
                repeated.add(at)
                continue
            own_id = digest(str(record["id"])) if record.get("id") is not None else None
            for cards in map(digest, _shoes(seeds, hands, _cards(record.get("stock") or []))):
                query = "SELECT players, id, name FROM shoes WHERE cards = ?"
                if not (first := store.execute(query, [cards]).fetchone()):
                    row = cards, players, own_id, json.dumps(name)
                    store.execute("INSERT INTO shoes VALUES (?, ?, ?, ?)", row)
                # A copy may spell its cards, or name its players, in another way.
                elif first[0] != players and (own_id is None or first[1] != own_id):
                    dealt_before[at] = json.loads(first[2])
    return Unseen(item, frozenset(repeated), dealt_before)


def _records_in(item: Item) -> Iterator[tuple[Any, str]]:
    if isinstance(item, Line):
        body = json.loads(item.text)
        holders = (body.get("game") or body).get("events") or [body]
        for record in [body] if "moves" in body else [each.get("replay") for each in holders]:
            if record:
                yield record, str(record.get("id", body.get("id", place_of(item))))


def _seeds(record: Any) -> list[object] | None:
    seeds = record.get("shuffle")
    return [seeds.get("server_seed"), seeds.get("client_seeds") or []] if seeds else None


def _hands(record: Any) -> list[list[str]]:
    """One copy may have a hand as a list, and another as sorted text."""
    return [sorted(_cards(hand)) for _, hand in sorted((record.get("hands") or {}).items())]


def _cards(sent: object) -> list[str]:
    """One text for each card, whether it was sent as a word or as an object."""
    if isinstance(sent, list):
        return [str(card).upper() for card in sent]
    return _WORDS(str(sent).upper())


def _shoes(seeds: object, hands: list[list[str]], stock: list[str]) -> list[object]:
    """Return each thing that shows a shoe. A table of another size leaves it the same bottom."""
    shoes: list[object] = [seeds] if seeds else []
    if sum(map(len, hands)) >= _CARDS_IN_HANDS:
        shoes.append(sorted(hands))
    if len(stock) >= _CARDS_IN_ORDER:
        shoes += [stock[:_CARDS_IN_ORDER], stock[-_CARDS_IN_ORDER:]]
    return shoes
