"""From a line or a row to an audit's request, with what the caller said for rows that do not."""

from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from service.bulk.lines import Line
from service.bulk.sources import Item
from service.operations.audits import AUDIT
from service.operations.operation import OperatorConfig
from service.schemas.disputes import AuditRequest
from service.wire import cell_parsers, strict_json
from service.wire.strict_json import Json
from solver.core.refusal import Refusal, refuse_all
from solver.games import game_of
from solver.rules.setting import Subject


class Defaults(NamedTuple):
    operator: OperatorConfig
    variant: str | None
    rules: Json


def body_of(item: Item, defaults: Defaults) -> Any:
    if item.fault:
        refuse_all([item.fault])
    if isinstance(item, Line):
        return strict_json.loads(item.text.encode())
    body = item.header.request(item.cells)
    if "had_turn" in body or "submitted" in body:
        _drop_unless_they_count(body, defaults)
    return body


def _drop_unless_they_count(row: Json, defaults: Defaults) -> None:
    """A table may mean other things by these names, so they count only where they can matter."""
    _fill_in(hand := row["hand"], defaults)
    variant = defaults.operator.variants.get(hand.get("variant", "points"))
    settings = (variant.settings() if variant else {}) | hand["rules"]
    is_loser = row.get("role") == "loser"
    if not is_loser or not (settings.get("deal_show") or isinstance(row.get("had_turn"), bool)):
        row.pop("had_turn", None)
    if not is_loser or settings.get("unsubmitted_hand") != "full_count":
        row.pop("submitted", None)


def request_of(body: Any, defaults: Defaults) -> AuditRequest:
    for subject in Subject if isinstance(body, dict) else ():
        if isinstance(played := body.get(subject), dict):
            _fill_in(played, defaults)
    try:
        return AUDIT.request_schema.read_directly(body)
    except Refusal:
        with suppress(AttributeError, TypeError):  # The schema says what is out of shape.
            _tidy(body)
        return AUDIT.request_schema.read(body)


def _fill_in(played: Json, defaults: Defaults) -> None:
    variant, known = played.get("variant") or defaults.variant, defaults.operator.variants
    if isinstance(variant, str):
        plain = variant if variant in known else cell_parsers.name(variant)
        played["variant"] = plain if plain in known else variant
    if "open_card" in played and "moves" not in played and not _has_upcard(played, defaults):
        played.pop("open_card", None)  # Exports of any game have such a column.
    if defaults.rules and isinstance(settings := played.get("rules") or {}, dict):
        played["rules"] = defaults.rules | settings


def _has_upcard(played: Json, defaults: Defaults) -> bool:
    rules = defaults.operator.variants.get(str(played.get("variant") or "points"))
    return rules is None or "open_card" in game_of(rules).hand_fields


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
        body["point_value"] = cell_parsers.money(value, ",")
    ruling = body.get("ruling") or {}
    for name, as_typed in (
        ("points", cell_parsers.whole_number),
        ("net", cell_parsers.whole_number),
        ("valid", cell_parsers.flag),
    ):
        if name in ruling:
            ruling[name] = read(ruling[name], as_typed)
