"""One case out of a history, or out of some pasted rows, as the request for its audit."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from service import ENGINE
from service.config import Config
from service.history.cases import request_of
from service.history.columns import deal_id_in
from service.history.defaults import Defaults
from service.history.items import DealRows, Entry, GameRows, Item, Line, Row, place_of
from service.history.options import Options
from service.history.read.files import File
from service.history.result_lines import errors_of, result_of
from service.history.store import History
from service.judging import Judgement
from service.operations import AUDIT
from service.schemas.audits import RowsAsReadJson, RowsRequest
from service.schemas.problems import problem_of
from service.strict_json import Json
from solver.errors import Refusal, count, listed, quoted, within
from solver.notation import reading_names
from solver.pacing import paced

_MOST_NAMED = 5


def find_case(
    history: History, defaults: Defaults, wanted: str, brand: str | None, player: str | None
) -> Json:
    """Return the request for the one hand, deal or game that has this id."""

    def is_wanted(item: Item) -> bool:
        entry = Entry()
        with suppress(Refusal), reading_names(defaults.config.card_names):
            request_of(item, defaults, entry)
        labels = {name: str(label) for name, label in entry.labels.items()}
        has_id = isinstance(item, GameRows) or labels.get("id") == wanted
        has_player = player in (None, labels.get("player"), *entry.seats)
        return has_id and has_player and brand in (None, labels.get("brand"))

    found = (item for item in _items(history) if _may_have_id(item, wanted) and is_wanted(item))
    match list(islice(found, _MOST_NAMED)):
        case []:
            raise Refusal("not_found", f"No ruling in these files has the id {quoted(wanted)}.")
        case [item]:
            return _as_a_request(item, defaults)
        case several:
            places = listed(map(place_of, several))
            detail = f"That id is on {places}. Choose one with --brand or --player."
            raise Refusal("duplicate_id", detail)


def read_rows(sent: RowsRequest, config: Config) -> RowsAsReadJson:
    """Return the request for the rows of one deal or one game, with their header."""
    options = Options.from_toml(config.history_options)._replace(encoding=None)
    defaults = options.defaults(config)
    # With a byte-order mark first, no text can pass for a workbook or an archive.
    pasted = File(Path("rows"), "", sent.text.encode("utf-8-sig"))
    with within("text"):
        items = list(_items(History([pasted], options.read_options(defaults))))
        if len(items) != 1:
            # A damaged row is a case of its own, and its fault is the better clue.
            for item in items[:_MOST_NAMED]:
                _read(item, defaults)
            detail = f"These rows hold {count(len(items), 'case')}. Paste one deal or one game."
            raise Refusal("contradictory_fields", detail)
        return {"request": _as_a_request(items[0], defaults), "engine": ENGINE}


def _items(history: History) -> Iterator[Item]:
    return (item for chunk in history.chunks() for item in paced(chunk.items))


def _may_have_id(item: Item, wanted: str) -> bool:
    """A quick test, which spares reading every ruling."""
    match item:
        case Line():
            return wanted in item.text or "\\" in item.text or "$binary" in item.text
        case Row():
            return item.header.filled_in(item.cells).get("id") == wanted
        case DealRows():
            return item.id == wanted
    deals = (deal_id_in(row.header.filled_in(row.cells)) for row in item.rows)
    return item.id == wanted or wanted in deals


def _read(item: Item, defaults: Defaults) -> Judgement:
    entry = Entry()
    try:
        with reading_names(defaults.config.card_names):
            request = request_of(item, defaults, entry)
        return AUDIT.judge(request, request.rules_in(defaults.config.variants))
    except Refusal as refusal:
        result = result_of(item, entry, {"error": problem_of(refusal)})
        place = f"{place_of(item)}: "
        detail = place + errors_of(result).removeprefix(place)
        raise Refusal(refusal.faults[0].code, detail) from None


def _as_a_request(item: Item, defaults: Defaults) -> Json:
    """It pins its rules, so that a service with another variants file cannot give other sums."""
    judgement = _read(item, defaults)
    return judgement.as_sent() | {"ruleset": judgement.rules.digest}
