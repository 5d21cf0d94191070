"""The records in a history's files, each deal only once, and the deals that share their cards."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from service.history.cases import json_in
from service.history.defaults import Defaults, records_in
from service.history.items import Item, Line, place_of
from service.history.repeats import digest
from service.history.results import Note, Notes
from service.history.store import History, Store
from service.operations import AUDIT, REPLAY, SETTLE_GAME
from service.schemas.audits import AuditRequest
from service.schemas.problems import for_a_person
from service.strict_json import Json
from solver.errors import Refusal, within
from solver.notation import reading_names
from solver.review.counts import Counts, Omission
from solver.review.screening import count_record

_WORDS = re.compile(r"[^\s,'\[\]]+").findall
# Two fair deals share so many cards with a chance under 1 in 10^18, in any shoe.
_CARDS_IN_HANDS, _CARDS_IN_ORDER = 20, 15


class Unseen(NamedTuple):
    """An item of a file, and what is known of its records, by their events."""

    item: Item
    repeated: frozenset[int | None]  # Copies of a record that came before.
    dealt_before: Mapping[int | None, str] = {}  # The earlier deal that had the same cards.


def unseen_chunks(history: History) -> Iterator[list[Unseen]]:
    """Several complaints may hold one record, and a deal counted twice proves too much."""
    for chunk in history.chunks():
        yield [_looked_up(item, history.store) for item in chunk.items]


def _looked_up(item: Item, store: Store) -> Unseen:
    repeated, dealt_before = set(), {}
    with suppress(ValueError, TypeError, AttributeError, RecursionError):  # A worker will say why.
        body = json.loads(item.text) if isinstance(item, Line) else {}
        for at, record, name in _named_records(body, item):
            players = digest(sorted(map(str, record.get("players", ())))).hex()
            seeds, hands = _seeds(record), _hands(record)
            if not store.remember(digest(players, seeds or hands)):
                repeated.add(at)
                continue
            own_id = None if record.get("id") is None else str(record["id"])
            for cards in map(digest, _shoes(seeds, hands, _cards(record.get("stock") or []))):
                if (first := store.seen_at(cards)) is None:
                    store.remember(cards, place=json.dumps([players, own_id, name]))
                    continue
                # A copy may spell its cards, or name its players, in another way.
                its_players, its_id, its_name = json.loads(first)
                if its_players != players and (own_id is None or its_id != own_id):
                    dealt_before[at] = its_name
    return Unseen(item, frozenset(repeated), dealt_before)


def _named_records(body: Json, item: Item) -> Iterator[tuple[int | None, Json, str]]:
    """Yield each record of a request that is not checked yet, with its event and its name."""
    played = body.get("replay") or body.get("game") or body
    name = _first(played.get("id"), body.get("id"), place_of(item))
    if "moves" in played:
        yield None, played, name
    for at, record in records_in(played).items():
        event_id = played["events"][at].get("id")
        yield at, record, _first(record.get("id"), event_id, f"{name}, event {at + 1}")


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


def screen_chunk(defaults: Defaults, chunk: list[Unseen]) -> tuple[Counts, Notes]:
    counts, notes = Counts(), Notes()
    with reading_names(defaults.config.card_names):
        for unseen in chunk:
            try:
                _screen(unseen, defaults, counts, notes)
            except Refusal as refusal:
                notes[Note.UNREADABLE, f"{place_of(unseen.item)}: {for_a_person(refusal)}"] += 1
    return counts, notes


def _screen(unseen: Unseen, defaults: Defaults, counts: Counts, notes: Notes) -> None:
    item, repeated, dealt_before = unseen
    body = json_in(item) if isinstance(item, Line) else {"hand": item}
    if not isinstance(body, dict):
        raise Refusal("wrong_type", "Expected a record, or a request that holds one.")
    path = tuple(name for name in ("replay", "game", "deal", "hand") if body.get(name))[:1]
    inner = body[path[0]] if path else body
    if isinstance(inner, dict) and (used := defaults.fill_in(inner)) is not None:
        notes[Note.VARIANT_USED, used] += 1
    if path in (("deal",), ("hand",)):
        counts.omissions[Omission.NO_RECORD] += 1
        return
    body.pop("at", None)
    operation = AUDIT if path else SETTLE_GAME if "events" in body else REPLAY
    request = operation.schema.read(body)
    played: Any = request.inner if isinstance(request, AuditRequest) else request
    with within(*path):
        rules = played.rules_in(defaults.config.variants)
    if not (records := list(_named_records(body, item))):
        counts.omissions[Omission.NO_RECORD] += 1
    for at, _, name in records:
        if at in repeated:
            counts.omissions[Omission.REPEATED] += 1
            continue
        record = played if at is None else played.events[at].replay
        with within(*path, *(() if at is None else ("events", at, "replay"))):
            count_record(record, rules, name, counts, dealt_before.get(at))


def _first(*names: object) -> str:
    return str(next(name for name in names if name is not None))
