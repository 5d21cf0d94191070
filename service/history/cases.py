"""From a line, a row, or the rows of a deal or a game, to the request for an audit."""

from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from service import cell_parsers, strict_json
from service.history.defaults import TABLE_FIELDS, Defaults, cards_in
from service.history.exam_table import as_the_game_takes_it, is_of_an_exam
from service.history.games import read_game
from service.history.items import DealRows, Entry, GameRows, Gathered, Item, Line, Row
from service.history.read.json_rows import unwrapped
from service.history.seats import read_deal
from service.operations import AUDIT
from service.schemas.audits import AuditRequest
from service.schemas.fields import echoed_id
from service.strict_json import Json
from solver.audit.audit import AuditResult
from solver.audit.findings import MONEY_FIELDS
from solver.deal import Unknown
from solver.errors import Refusal, refuse_all, within
from solver.messages import N_, _
from solver.rules.rules import SETTINGS
from solver.rules.setting import Subject
from solver.typed_hand import without_nulls

_HAND_FIELDS = {*TABLE_FIELDS, "may_discard", "table_melds", "taken_from_waste"}
_AUDIT_FIELDS = {
    *("id", "note", "brand", "currency", "currency_decimals"),
    *("role", "had_turn", "submitted"),
}


_LABELS = ("id", "player", "at", "brand")


def request_of(item: Item, defaults: Defaults, entry: Entry) -> AuditRequest:
    """Return the request. `entry` gets all else that is learnt, even if the item is refused."""
    match item:
        case Line():
            return _read_json_line(item, defaults, entry)
        case Row():
            return _read_hand_row(item, defaults, entry)
        case DealRows():
            return read_deal(item, defaults, entry)
        case GameRows():
            return read_game(item, defaults, entry)


def _read_hand_row(row: Row, defaults: Defaults, entry: Entry) -> AuditRequest:
    cells = row.filled_in()
    entry.labels = {name: cells[name] for name in _LABELS if name in cells}
    entry.topic = cells["topic"] if is_of_an_exam(cells) else None
    with within("hand"):
        hand = defaults.fields(cells, _HAND_FIELDS) | cards_in(cells, row.header)
    hand["rules"] = defaults.fields(cells, SETTINGS)
    if defaults.config.variants.changes and (entry.topic or "at" in cells):
        # An exam is of today's rules.
        hand |= defaults.time_field(cells.get("at") or datetime.now(UTC).isoformat())
    entry.variant_used = defaults.fill_in(hand)
    body = defaults.fields(cells, _AUDIT_FIELDS)
    body |= {"hand": hand, "ruling": defaults.fields(cells, ("valid", "points"))}
    if "point_value" in cells:
        body |= defaults.fields(cells, ["point_value"], body.get("currency_decimals", 2))
    defaults.fill_in_point_value(body, hand)
    if entry.topic:
        as_the_game_takes_it(body, defaults.rules_of(hand))
    elif "had_turn" in body or "submitted" in body:
        _drop_unless_they_count(body, defaults)
    may_be_a_loser = "role" in row.header.all_names or row.header.role_in_other_words
    if may_be_a_loser and "role" not in cells:
        body["not_known"] = [Unknown.ROLE]
    return AUDIT.schema.read(body)


def _drop_unless_they_count(body: Json, defaults: Defaults) -> None:
    """A table may mean other things by these names, so they count only where they can matter."""
    rules = defaults.rules_of(body["hand"]) if body.get("role") == "loser" else None
    if not rules or not (rules.deal_show or isinstance(body.get("had_turn"), bool)):
        body.pop("had_turn", None)
    if not rules or rules.unsubmitted_hand != "full_count":
        body.pop("submitted", None)


def _read_json_line(line: Line, defaults: Defaults, entry: Entry) -> AuditRequest:
    if isinstance(body := json_in(line), dict):
        entry.labels = echoed_id(body)
        if (at := body.pop("at", None)) is not None:
            entry.labels["at"] = at
            body |= defaults.time_field(at)
        if isinstance(brand := body.get("brand"), str):
            entry.labels["brand"] = brand
        _fill_in(body, defaults, entry)
    try:
        request = AUDIT.schema.read(body)
    except Refusal:
        with suppress(AttributeError, TypeError):  # The schema says what is out of shape.
            _tidy(body)
        request = AUDIT.schema.read(body)
    if request.hand and request.player is not None:
        entry.labels["player"] = request.player
    return request


def json_in(line: Line) -> Any:
    """Return what the line holds, without what mongoexport may have wrapped it in."""
    refuse_all(filter(None, [line.fault]))
    document = strict_json.loads(line.text.encode())
    if not isinstance(document, dict) or ("_id" not in document and '"$' not in line.text):
        return document
    body = {name: unwrapped(value) for name, value in document.items()}
    if "_id" in body:
        body.setdefault("id", body.pop("_id"))
    return body


def _fill_in(body: Json, defaults: Defaults, entry: Entry) -> None:
    for subject in Subject:
        if isinstance(played := body.get(subject), dict):
            entry.variant_used = defaults.fill_in(played)
            if entry.variant_used:
                body.pop("ruleset", None)  # The caller has asked for other rules.
            if subject is not Subject.GAME:
                defaults.fill_in_point_value(body if subject is Subject.HAND else played, played)
            if subject is not Subject.HAND:
                defaults.fill_in_rake(played)


def _tidy(body: Json) -> None:
    """A data frame writes 23 as 23.0 and true as 1.0, and a database may write either as text."""

    def read(value: object, as_typed: Any) -> object:
        if isinstance(value, dict):
            return {player: read(figure, as_typed) for player, figure in value.items()}
        is_plain = type(value) in (str, int, Decimal) and not isinstance(as_typed(str(value)), str)
        return as_typed(str(value)) if is_plain else value

    if isinstance(body.get("role"), str):
        body["role"] = cell_parsers.role(body["role"])
    if isinstance(value := body.get("point_value"), str):
        # In a request, a point is always the decimal mark.
        body["point_value"] = cell_parsers.money(value, "." if "." in value else None)
    ruling = body.get("ruling") or {}
    for name, as_typed in (
        ("points", cell_parsers.whole_number),
        ("net", cell_parsers.whole_number),
        ("valid", cell_parsers.flag),
    ):
        if name in ruling:
            ruling[name] = read(ruling[name], as_typed)
    for holder in (body.get("hand") or {}, *(body.get("deal") or {}).get("players", ())):
        if isinstance(groups := holder.get("groups"), list):
            holder["groups"] = without_nulls(groups)


_NO_END = N_("The last line has no end, so the file may have been cut off inside it.")
_FIELD_OF = {
    "points": "points",
    "net": "net",
    "amount": "amounts",
    "total": "totals",
    "payout": "payouts",
}


def check_last_line(item: Item, entry: Entry, audit: AuditResult) -> None:
    """Refuse a finding that may come from the cut, and otherwise warn of it."""
    rows = item.rows if isinstance(item, Gathered) else [item] if isinstance(item, Row) else []
    for row in rows:
        if not row.is_ended:
            _check_not_cut_off(row, audit)
            entry.warnings.append(_(_NO_END))


def _check_not_cut_off(row: Row, audit: AuditResult) -> None:
    """A 2 where 23 is right, at the very end of a file, is no ground for a finding."""
    column = row.header.names[: len(row.cells)][-1]
    cells = row.header.filled_in(row.cells)
    for difference in audit.differences:
        (field, player, _event), _ruled, correct = difference
        if field == _FIELD_OF.get(column) and player in (None, cells.get("player")):
            may_be_cut = True
            if difference.is_known:
                right = (
                    audit.case.currency.spell(correct) if field in MONEY_FIELDS else str(correct)
                )
                may_be_cut = right.startswith(cells.get(column, ""))
            if row.header.reads(column) and may_be_cut:
                raise Refusal("cut_off", f"{_NO_END} End the line if it is whole.", "ruling", field)
