"""The records in a history's files, bare or inside requests, and each deal only once."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from service import strict_json
from service.bulk.defaults import Defaults
from service.bulk.items import Line, place_of
from service.bulk.requests import from_mongo
from service.operations import AUDIT, REPLAY, SETTLE_GAME
from service.schemas.audits import AuditRequest
from service.schemas.games import GameRequest
from service.schemas.problems import for_a_person
from service.screen.repeats import Unseen
from solver.errors import Refusal, Step, count, refuse_all, within
from solver.matches.events import DealEvent
from solver.notation import reading_names
from solver.play.record import Record
from solver.review.counts import Counts, Lack
from solver.review.screening import count_record
from solver.rules import Rules

_MOST_FAULTS_KEPT = 20


@dataclass
class Screened:
    """What some part of a history comes to."""

    counts: Counts = field(default_factory=Counts)
    unreadable: int = 0
    faults: list[str] = field(default_factory=list)  # The first few.
    variants_used: set[str | None] = field(default_factory=set)

    def add(self, later: "Screened") -> None:
        self.counts.add(later.counts)
        self.unreadable += later.unreadable
        self.faults = (self.faults + later.faults)[:_MOST_FAULTS_KEPT]
        self.variants_used |= later.variants_used

    def cautions(self) -> Iterator[str]:
        yield from self.faults
        if self.unreadable:
            yield f"Not screened: {count(self.unreadable, 'unreadable line')}."


def screen_chunk(defaults: Defaults, chunk: list[Unseen]) -> Screened:
    screened = Screened()
    with reading_names(defaults.config.card_names):
        for unseen in chunk:
            try:
                _screen(unseen, defaults, screened)
            except Refusal as refusal:
                screened.unreadable += 1
                screened.faults.append(f"{place_of(unseen.item)}: {for_a_person(refusal)}")
    return screened


def _screen(unseen: Unseen, defaults: Defaults, screened: Screened) -> None:
    counts, (item, repeated, dealt_before) = screened.counts, unseen
    records = list(_records(item, defaults, screened)) if isinstance(item, Line) else []
    if not records:
        counts.lacks[Lack.NO_RECORD] += 1
    for at, (record, rules, name, path) in enumerate(records):
        if at in repeated:
            counts.lacks[Lack.REPEATED] += 1
        else:
            with within(*path):
                count_record(record, rules, name, counts, dealt_before.get(at))


def _records(
    line: Line, defaults: Defaults, screened: Screened
) -> Iterator[tuple[Record, Rules, str, tuple[Step, ...]]]:
    """Yield each record with its rules, its name, and where it is in the request."""
    refuse_all(filter(None, [line.fault]))
    body = strict_json.loads(line.text.encode())
    if not isinstance(body, dict):
        raise Refusal("wrong_type", "Expected a record, or a request that holds one.")
    body = from_mongo(body, line)
    body.pop("at", None)
    path = tuple(name for name in ("replay", "game", "deal", "hand") if body.get(name))[:1]
    if isinstance(inner := body[path[0]] if path else body, dict):
        screened.variants_used.add(defaults.fill_in(inner))
    if path in (("deal",), ("hand",)):
        return
    operation = AUDIT if path else SETTLE_GAME if "events" in body else REPLAY
    request = operation.schema.read(body)
    played = request.inner if isinstance(request, AuditRequest) else request
    with within(*path):
        rules = played.rules_in(defaults.config.variants)
    name = _first(played.id, request.id, place_of(line))
    if isinstance(played, Record):
        yield played, rules, name, path
    for at, event in enumerate(played.events if isinstance(played, GameRequest) else ()):
        if isinstance(event, DealEvent) and event.replay:
            own = _first(getattr(event.replay, "id", None), event.id, f"{name}, event {at + 1}")
            yield event.replay, rules, own, (*path, "events", at, "replay")


def _first(*names: object) -> str:
    return str(next(name for name in names if name is not None))
