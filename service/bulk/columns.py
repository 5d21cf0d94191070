"""The header of a table: whether it is of hands or of seats, and which columns are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from service import cell_parsers
from solver.errors import Refusal
from solver.rules import SETTINGS

HANDS = ("hand", "groups", "cards")
PASSED_ON = ("player", "at")  # A table of hands may have these, and they are never checked.
_OF_BOTH = (
    *HANDS,
    *("points", "point_value", "currency", "currency_decimals", "had_turn", "submitted"),
    *("variant", "wild_joker", "second_wild_joker", "open_card", *SETTINGS),
)
_OF_HANDS = frozenset(
    (*_OF_BOTH, "id", "note", "valid", "role", "may_discard", "table_melds", "taken_from_waste")
)
_OF_SEATS = frozenset(
    (
        *_OF_BOTH,
        *("deal_id", "player", "outcome", "net", "amount"),
        *("rake_percent", "first_turn", "seat_count"),
    )
)
MONEY = ("amount", "point_value")
COLUMNS = sorted({*_OF_HANDS, *_OF_SEATS, *PASSED_ON})

_SAYS_WHO_WON = re.compile(
    r"(?<![a-z])(is|has|did)?(win|winner|won|loser?|lost|declare[dr]|outcome|result)(?![a-z])"
).search
is_numbered = re.compile(r"(group|meld|g)_?[0-9]{1,2}").fullmatch
_EMPTY = ("", "NULL", "\\N")  # As databases write it. In lower case, null is a value.
_HAS_AN_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE]\+[0-9]{1,3}").fullmatch
_THOUSANDS = re.compile(r"(^|\D)[0-9]{1,3}\0[0-9]{3}(\.[0-9]+)?(\0|$)").search


@dataclass(frozen=True)
class Naming:
    """What a file's columns are called, beyond its header."""

    renamed: Mapping[str, str]
    in_folders: tuple[tuple[str, str], ...] = ()  # Such as ("role", "loser"), for role=loser/.

    def name_of(self, heading: str) -> str:
        return self.renamed.get(name := cell_parsers.name(heading), name)

    def header(self, cells: list[str], delimiter: str = "") -> "Header | None":
        """Return these cells as a header, if they name cards and rulings, or seats."""
        names = tuple(map(self.name_of, cells))
        outside = [(self.name_of(heading), cell) for heading, cell in self.in_folders]
        header = Header(delimiter, names, tuple(each for each in outside if each[0] not in names))
        has_cards = any(name in HANDS or is_numbered(name) for name in names)
        is_of_hands = has_cards and not header.all_names.isdisjoint(("valid", "points"))
        return header if is_of_hands or header.is_of_seats else None


@dataclass(frozen=True)
class Header:
    delimiter: str  # Empty where the cells are not text, and so cannot have run together.
    names: tuple[str, ...]
    in_folders: tuple[tuple[str, str], ...] = ()  # Columns whose one value is a folder's name.
    sheet: str = ""  # In a workbook, for each table after the first.

    @cached_property
    def all_names(self) -> frozenset[str]:
        return frozenset([*self.names, *dict(self.in_folders)])

    @cached_property
    def is_of_seats(self) -> bool:
        return {"deal_id", "player", "outcome"} <= self.all_names and "role" not in self.all_names

    def reads(self, name: str) -> bool:
        """Whether the column can change a finding."""
        return name in (_OF_SEATS if self.is_of_seats else _OF_HANDS) or bool(is_numbered(name))

    @cached_property
    def ignored(self) -> list[str]:
        unread = (name for name in sorted(self.all_names) if not self.reads(name))
        return [name for name in unread if name and name not in PASSED_ON]

    @cached_property
    def absent(self) -> list[str]:
        """The columns that this kind of table could have, and does not."""
        return sorted((_OF_SEATS if self.is_of_seats else _OF_HANDS) - self.all_names)

    @cached_property
    def role_in_other_words(self) -> list[str]:
        """Columns such as `is_winner`, which show that a table with no role may hold losers."""
        if self.is_of_seats or "role" in self.all_names:
            return []
        return [name for name in self.ignored if _SAYS_WHO_WON(name)]

    def check(self) -> None:
        for name in self.names:
            if self.reads(name) and self.names.count(name) > 1:
                raise Refusal("duplicate_key", f"The column {name} is there twice.")

    def filled_in(self, cells: list[str]) -> dict[str, str]:
        """Return the text in each column, but for those that are empty."""
        pairs = (*self.in_folders, *zip(self.names, cells, strict=False))
        filled = {name: text for name, cell in pairs if (text := cell.strip()) not in _EMPTY}
        if not self.delimiter:  # Only in CSV are spaces a margin.
            for at, name in self._places_of_ids:
                if name == "player" and name in filled and at < len(cells):
                    filled[name] = cells[at]
        return filled

    @cached_property
    def _places_of_ids(self) -> list[tuple[int, str]]:
        ids = ("deal_id" if self.is_of_seats else "id", "player")
        return [(at, name) for at, name in enumerate(self.names) if name in ids]

    def ids_in(self, cells: list[str]) -> list[tuple[str, str]]:
        return [(name, cells[at].strip()) for at, name in self._places_of_ids if at < len(cells)]

    def check_row(self, cells: list[str]) -> None:
        for name, cell in self.ids_in(cells):
            if "+" in cell and _HAS_AN_EXPONENT(cell):
                detail = f"{name} is the number {cell}, which may be rounded. Export ids as text."
                raise Refusal("wrong_type", detail)
        if self.delimiter and len(cells) != len(self.names):
            self._check_length(cells)

    def _check_length(self, cells: list[str]) -> None:
        lacking = [name for name in self.names[len(cells) :] if self.reads(name) and name != "note"]
        if lacking:
            detail = f"The row has {len(cells)} cells of {len(self.names)}, so no {lacking[0]}."
            raise Refusal("too_short", detail)
        # Spare cells that are empty are a margin, unless a number has been split at its comma.
        after_value = dict(zip(self.names, cells[1:], strict=False)).get("point_value", "")
        is_split = self.delimiter == "," and (_THOUSANDS("\0".join(cells)) or after_value.isdigit())
        if len(cells) > len(self.names) and (is_split or "".join(cells[len(self.names) :]).strip()):
            detail = f"The row has too many cells. Quote any that holds a {self.delimiter!r}."
            raise Refusal("too_long", detail)
