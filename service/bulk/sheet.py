"""A CSV of hands and rulings: finding its header, and making each row an audit's request."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from service.bulk.lines import Line
from service.wire import typed
from service.wire.strict_json import Json
from solver.core.refusal import Fault, Refusal, quoted, within
from solver.rules import SETTINGS

_HANDS = ("hand", "groups", "cards")
_RULINGS = ("valid", "points")
_OF_THE_HAND: dict[str, Callable[[str], object]] = {
    "variant": str,
    "wild_joker": typed.or_none,
    "second_wild_joker": typed.or_none,
    "groups": typed.groups,
    "cards": str,
    "may_discard": typed.flag,
    "table_melds": typed.melds,
    "taken_from_waste": typed.or_none,
}
_OF_THE_AUDIT: dict[str, Callable[[str], object]] = {
    "id": str,
    "note": str,
    "role": str.lower,
    "currency_decimals": typed.whole_number,
}
COLUMNS = ("hand", *_RULINGS, "point_value", *_OF_THE_HAND, *_OF_THE_AUDIT, *SETTINGS)

# A column that is nearly one of these stops the run. The list never grows, or files that have
# been read would stop being read.
_GUARDED = [
    "hand",
    "valid",
    "points",
    "point_value",
    "variant",
    "wild_joker",
    "second_wild_joker",
    "groups",
    "cards",
    "may_discard",
    "table_melds",
    "taken_from_waste",
    "id",
    "note",
    "role",
    "currency_decimals",
    "format",
    "melds_on_table",
    "max_players",
    "hand_size",
    "decks",
    "printed_jokers_per_deck",
    "wild_ranks",
    "second_joker_after_turns",
    "ace_points",
    "ace",
    "wild_as_natural",
    "tunnela_is_pure",
    "joker_only_sequence",
    "max_set_size",
    "max_table_melds",
    "min_sequences",
    "min_pure_sequences",
    "loose_jokers",
    "auto_arrange",
    "max_score",
    "no_pure_sequence",
    "loss_protection",
    "wrong_show",
    "min_loss",
    "deal_show",
    "drops_allowed",
    "drops_out_of_turn",
    "first_drop",
    "middle_drop",
    "missed_turn_limit",
    "pool_limit",
    "rejoin_below",
    "split_min_score",
    "split_max_drop_gap",
    "auto_split",
    "deals",
]
_MAX_ROW_LINES = 50


class Row(NamedTuple):
    number: int
    cells: list[str]
    fault: Fault | None = None


class Header(NamedTuple):
    delimiter: str
    names: tuple[str, ...]

    @property
    def ignored(self) -> list[str]:
        return [name for name in self.names if name and name not in COLUMNS]

    def check(self) -> None:
        """A misspelt column is not ignored: it may hold a rule that changes verdicts."""
        for name in self.names:
            if name in COLUMNS and self.names.count(name) > 1:
                raise Refusal("duplicate_key", f"The column {name} is there twice.")
        absent = [name for name in _GUARDED if name not in self.names]
        for name in self.ignored:
            if near := get_close_matches(name, absent, 1, 0.85):
                detail = (
                    f"Is the column {quoted(name)} meant to be {near[0]}? Rename it either way."
                )
                raise Refusal("unknown_field", detail)

    def request(self, cells: list[str]) -> Json:
        """An empty cell is left out."""
        if any(cell.strip() for cell in cells[len(self.names) :]):
            detail = f"The row has too many cells. Quote any that holds a {self.delimiter!r}."
            raise Refusal("too_long", detail)
        audit: Json = {"hand": {"rules": {}}, "ruling": {}}
        for name, cell in zip(self.names, cells, strict=False):
            if text := cell.strip():
                self._put(audit, name, text)
        return audit

    def _put(self, audit: Json, name: str, text: str) -> None:
        if name in _HANDS and audit["hand"].keys() & {"text", *_HANDS}:
            raise Refusal("contradictory_fields", "Fill in one of hand, groups and cards.", name)
        if name == "hand":
            audit["hand"]["text"] = text
        elif name in _OF_THE_HAND:
            with within("hand", name):
                audit["hand"][name] = _OF_THE_HAND[name](text)
        elif name in SETTINGS:
            audit["hand"]["rules"][name] = typed.setting(name, text)
        elif name in _RULINGS:
            audit["ruling"][name] = (
                typed.flag(text) if name == "valid" else typed.whole_number(text)
            )
        elif name in _OF_THE_AUDIT:
            audit[name] = _OF_THE_AUDIT[name](text)
        elif name == "point_value":
            audit[name] = self._decimal(text)

    def _decimal(self, text: str) -> str:
        marks = ".," if self.delimiter == ";" else ","
        if re.fullmatch(rf"[1-9][0-9]{{0,2}}[{marks}][0-9]{{3}}", text):
            detail = (
                f"{text} may be thousands or a fraction. Write it with no mark, or add a decimal 0."
            )
            raise Refusal("ambiguous_number", detail, "point_value")
        return text.replace(",", ".") if re.fullmatch(r"[0-9]+,[0-9]+", text) else text


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells)


def header_in(text: str) -> Header | None:
    """A header names a column of cards and a column of rulings."""
    for delimiter in ",;\t|":
        names = _names(
            next(csv.reader([text[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
        )
        if set(names) & set(_HANDS) and set(names) & set(_RULINGS):
            return Header(delimiter, names)
    return None


def read_rows(lines: Iterator[Line], header: Header) -> Iterator[Row]:
    """A quoted cell may span lines, but a stray quote must not swallow the rows after it."""
    ahead: deque[Line] = deque()
    while first := (ahead.popleft() if ahead else next(lines, None)):
        taken = [first]
        reader = csv.reader(
            _feed(taken, ahead, lines), delimiter=header.delimiter, skipinitialspace=True
        )
        try:
            cells = next(reader)
            if len(taken) > 1 and _swallowed_a_row(taken, cells, header):
                raise csv.Error("a quote is never closed")
        except csv.Error as error:
            ahead.extendleft(reversed(taken[1:]))
            yield Row(first.number, [], Fault("broken_csv", f"This row is not CSV: {error}."))
            continue
        fault = next((line.fault for line in taken if line.fault), None)
        is_header = (
            bool(cells) and _names(cells[:1]) == header.names[:1] and _names(cells) == header.names
        )
        if fault or (any(map(str.strip, cells)) and not is_header):
            yield Row(first.number, cells, fault)


def _feed(taken: list[Line], ahead: deque[Line], lines: Iterator[Line]) -> Iterator[str]:
    yield taken[0].text
    while len(taken) < _MAX_ROW_LINES and (line := ahead.popleft() if ahead else next(lines, None)):
        taken.append(line)
        yield line.text
    raise csv.Error("a quote is never closed")


def _swallowed_a_row(taken: list[Line], cells: list[str], header: Header) -> bool:
    """Only free text spans lines, and by the rules of CSV its quotes come in pairs."""
    spanning = {
        name for name, cell in zip(header.names, cells, strict=False) if "\n" in cell.strip()
    }
    if spanning & set(COLUMNS) - {"note"}:
        return True
    try:
        texts = [line.text for line in taken]
        next(csv.reader(texts, delimiter=header.delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False
