"""Columns that are not read, though they seem to hold something that would change a finding."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from service import cell_parsers
from service.bulk.columns import Header
from service.schemas.fields import MAX_CURRENCY_LENGTH
from solver.deal import DROPS, Outcome
from solver.errors import Refusal, quoted
from solver.notation import parse_cut
from solver.rules import SETTINGS, Rules

_OF_A_LOSER = {"loser", "lost", Outcome.IN_PLAY, Outcome.LEFT_TABLE, Outcome.MISSED_TURNS, *DROPS}
_FLAGS = ("valid", "may_discard", "had_turn", "submitted", "first_turn")
_NUMBERS = ("points", "net", "amount", "point_value", "rake_percent", "seat_count")
_CARDS = ("wild_joker", "second_wild_joker", "open_card", "taken_from_waste", "table_melds")


def check_stray_columns(
    header: Header, cells: Mapping[str, str], variants: Mapping[str, Rules]
) -> None:
    """Refuse a row with such a cell. In `variants`, the name "" is for rows that name none."""
    for name in header.ignored:
        if name in cells and (ours := _meant_to_be(name, header, cells, variants)):
            raise Refusal(
                "unknown_field",
                f"Is the column {quoted(name)} meant to be {ours}? Say so with "
                f"--column {name}={ours}, or that it is not with --column {name}=.",
            )


def _meant_to_be(
    name: str, header: Header, cells: Mapping[str, str], variants: Mapping[str, Rules]
) -> str | None:
    text, word = cells[name], cell_parsers.name(cells[name])
    if "variant" not in header.all_names:
        named = variants.get(word) or variants.get(
            "_".join(word.split("_")[::-1])
        )  # Or "101 Pool".
        if named not in (None, variants[""]):
            return "variant"
    is_a_loser = word in _OF_A_LOSER or (word == "l" and "role" in name.split("_"))
    if is_a_loser and not header.is_of_seats and "role" not in header.all_names:
        return "outcome" if {"deal_id", "player"} <= header.all_names else "role"
    rules = variants.get(cell_parsers.name(cells.get("variant", "")), variants[""])
    return next((ours for ours in _near(name, header) if _would_take(ours, text, rules)), None)


@lru_cache(maxsize=1024)
def _near(name: str, header: Header) -> list[str]:
    """The columns that the table lacks, and whose names are nearly this one."""
    near = get_close_matches(name, header.absent, 3, 0.85)
    is_a_rake = "rake_percent" in header.absent and "rake" in name.split("_")
    return [*near, "rake_percent"] if is_a_rake else near


def _would_take(ours: str, text: str, rules: Rules) -> bool:
    """Whether our column would take this cell, and could then change a finding."""
    if setting := SETTINGS.get(ours):
        is_valid = not setting.fault(ours, cell_parsers.setting(ours, text))
        return is_valid and rules.is_affected_by(setting)
    if ours in _FLAGS:
        return isinstance(cell_parsers.flag(text), bool)
    if ours in (*_NUMBERS, "currency_decimals"):
        return bool(re.fullmatch(r"\D{0,5}[0-9][0-9.,]*\D{0,4}", text))
    if ours in _CARDS:
        try:
            parse_cut(cell_parsers.cut(re.split(r"[\s,|]", text)[0]) or "JK")
        except Refusal:
            return False
        return True
    if ours == "currency":
        return len(text) <= MAX_CURRENCY_LENGTH
    return ours == "variant"  # A platform has its own names for variants.
