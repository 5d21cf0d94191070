"""The cells of a row as the fields of a request, for a table of either kind."""

from collections.abc import Callable, Mapping
from itertools import chain

from service import cell_parsers
from service.bulk.columns import HANDS, is_numbered
from service.strict_json import Json
from solver.errors import Refusal, refuse_all, under, within
from solver.rules import SETTINGS

Parsers = Mapping[str, Callable[[str], object]]

OF_THE_TABLE: Parsers = {
    "variant": str,
    "wild_joker": cell_parsers.cut,
    "second_wild_joker": cell_parsers.cut,
    "open_card": cell_parsers.card,
}


def parsed(cells: Mapping[str, str], parsers: Parsers) -> Json:
    fields = {}
    try:
        for name in cells:
            if name in parsers:
                fields[name] = parsers[name](cells[name])
    except Refusal as refusal:
        refuse_all(under(refusal.faults, name))
    return fields


def settings_in(cells: Mapping[str, str]) -> Json:
    return {name: cell_parsers.setting(name, cells[name]) for name in cells if name in SETTINGS}


def cards_in(cells: Mapping[str, str]) -> Json:
    """Return the row's `text`, `groups` or `cards`, if it has any."""
    given = [name for name in cells if name in HANDS]
    if given[1:]:
        raise Refusal("contradictory_fields", "Fill in one of hand, groups and cards.", given[1])
    held = parsed(cells, {"groups": cell_parsers.groups, "cards": cell_parsers.cards})
    if not (numbered := [text for name, text in cells.items() if is_numbered(name)]):
        return {"text": cells["hand"]} if "hand" in cells else held
    with within("groups"):
        groups = [group for text in numbered for group in cell_parsers.groups(text)]
        if given and sorted(cell_parsers.cards(cells[given[0]])) != sorted(chain(*groups)):
            detail = "The numbered groups are not the hand beside them."
            raise Refusal("contradictory_fields", detail)
    return {"groups": groups}
