"""The columns of a table: which are read, and which others seem to be meant for one of ours."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from hashlib import blake2b
from itertools import chain

from service import cell_parsers
from service.schemas.fields import MAX_CURRENCY_LENGTH
from solver.deal import DROPS, Outcome
from solver.errors import Refusal, quoted
from solver.games import FORMATS
from solver.notation import parse_cut
from solver.rules import SETTINGS, Rules

HANDS = ("hand", "groups", "cards")
PASSED_ON = ("player", "at")  # A table of hands may have these, and they are never checked.
_SHARED_COLUMNS = (
    *HANDS,
    "brand",
    *("points", "point_value", "currency", "currency_decimals", "had_turn", "submitted"),
    *("variant", "wild_joker", "second_wild_joker", "open_card", *SETTINGS),
)
_HAND_COLUMNS = frozenset(
    (
        *_SHARED_COLUMNS,
        "id",
        "note",
        "valid",
        "role",
        "may_discard",
        "table_melds",
        "taken_from_waste",
    )
)

_OF_AN_EXAM = {"id", "topic", "groups", "role"}
_GAME_COLUMNS = ("deal_no", "entry_fee", "total", "rejoined", "payout", "state")

_SEAT_COLUMNS = frozenset(
    (
        *_SHARED_COLUMNS,
        *("deal_id", "player", "outcome", "net", "amount"),
        *("rake_percent", "first_turn", "seat_count", "game_id", *_GAME_COLUMNS),
    )
)
MONEY = ("amount", "point_value", "entry_fee", "payout")
COLUMNS = sorted({*_HAND_COLUMNS, *_SEAT_COLUMNS, *PASSED_ON})

_SAYS_WHO_WON = re.compile(
    r"(?<![a-z])(is|has|did)?(win|winner|won|loser?|lost|declare[dr]|outcome|result)(?![a-z])"
).search
is_numbered = re.compile(r"(group|meld|g)_?[0-9]{1,2}").fullmatch
_EMPTY = {"", "NULL", "\\N"}  # As databases write it. In lower case, null is a value.
_HAS_AN_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE]\+[0-9]{1,3}").fullmatch
_THOUSANDS = re.compile(r"(^|\D)[0-9]{1,3}\0[0-9]{3}(\.[0-9]+)?(\0|$)").search


def deal_id_in(cells: Mapping[str, str]) -> str | None:
    """Return a seat's deal_id. Without one, its game_id and deal_no name the deal."""
    if "deal_id" not in cells and "game_id" in cells and "deal_no" in cells:
        return f"{cells['game_id']}-{cell_parsers.whole_number(cells['deal_no'])}"
    return cells.get("deal_id")


@dataclass(frozen=True)
class Naming:
    """What a file's columns are called, beyond its header."""

    renamed: Mapping[str, str]
    in_folders: tuple[tuple[str, str], ...] = ()  # Such as ("role", "loser"), for role=loser/.

    def name_of(self, heading: str) -> str:
        return self.renamed.get(name := cell_parsers.name(heading), name)

    def header(self, cells: list[str], delimiter: str = "") -> "Header | None":
        """Return these cells as a header, if they name cards and rulings, seats or payouts."""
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
    def key(self) -> bytes:
        """A short name for it, which is the same in every process."""
        return blake2b(ascii(self).encode(), digest_size=10).digest()

    @cached_property
    def all_names(self) -> frozenset[str]:
        return frozenset([*self.names, *dict(self.in_folders)])

    @cached_property
    def is_of_seats(self) -> bool:
        """A table of payouts counts too, as it has more columns of the same seats."""
        names = self.all_names
        names_its_deals = "deal_id" in names or {"game_id", "deal_no"} <= names
        has_seats = names_its_deals and {"player", "outcome"} <= names and "role" not in names
        return has_seats or self.is_of_payouts

    @cached_property
    def is_of_payouts(self) -> bool:
        has_payouts = {"game_id", "player", "payout"} <= self.all_names
        return has_payouts and self.all_names.isdisjoint(("outcome", *HANDS))

    def reads(self, name: str) -> bool:
        """Whether the column can change a finding."""
        return name in self._possible_columns or bool(is_numbered(name))

    @cached_property
    def _possible_columns(self) -> frozenset[str]:
        if not self.is_of_seats:
            return _HAND_COLUMNS
        return _SEAT_COLUMNS if "game_id" in self.all_names else _SEAT_COLUMNS - set(_GAME_COLUMNS)

    @cached_property
    def ignored(self) -> list[str]:
        unread = (name for name in sorted(self.all_names) if not self.reads(name))
        known = (*PASSED_ON, "topic") if self.all_names >= _OF_AN_EXAM else PASSED_ON
        return [name for name in unread if name and name not in known]

    @cached_property
    def numbered(self) -> list[str]:
        """The columns that each hold one group of a hand."""
        return list(filter(is_numbered, self.names))

    @cached_property
    def similar(self) -> dict[str, list[str]]:
        """For each column that is not read, ours that the table lacks and that are named alike."""
        absent = sorted(self._possible_columns - self.all_names)
        found = {name: get_close_matches(name, absent, 3, 0.85) for name in self.ignored}
        for name in found:
            if "rake_percent" in absent and "rake" in name.split("_"):
                found[name].append("rake_percent")
        return found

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
        pairs = chain(self.in_folders, zip(self.names, cells, strict=False))
        filled = {name: text for name, cell in pairs if (text := cell.strip()) not in _EMPTY}
        if not self.delimiter:  # Only in CSV are spaces a margin.
            for at, name in self._places_of_ids:
                if name == "player" and name in filled and at < len(cells):
                    filled[name] = cells[at]
        return filled

    @cached_property
    def _places_of_ids(self) -> list[tuple[int, str]]:
        ids = ("deal_id", "game_id", "player") if self.is_of_seats else ("id", "player")
        return [(at, name) for at, name in enumerate(self.names) if name in ids]

    def ids_in(self, cells: list[str]) -> list[tuple[str, str]]:
        return [(name, cells[at].strip()) for at, name in self._places_of_ids if at < len(cells)]

    def check_row(self, cells: list[str]) -> None:
        for at, name in self._places_of_ids:
            if at < len(cells) and "+" in cells[at] and _HAS_AN_EXPONENT(cell := cells[at].strip()):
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


_WORDS_FOR_A_LOSER = {
    "loser",
    "lost",
    Outcome.IN_PLAY,
    Outcome.LEFT_TABLE,
    Outcome.MISSED_TURNS,
    *DROPS,
}
FLAG_COLUMNS = ("valid", "may_discard", "had_turn", "submitted", "first_turn")
_NUMBER_COLUMNS = ("points", "net", "amount", "point_value", "rake_percent", "seat_count")
_CARD_COLUMNS = ("wild_joker", "second_wild_joker", "open_card", "taken_from_waste", "table_melds")


def check_stray_columns(
    header: Header, cells: Mapping[str, str], variants: Mapping[str, Rules]
) -> None:
    """Refuse a row with such a cell. In `variants`, the name "" is for rows that name none."""
    for name in () if header.is_of_payouts else header.ignored:
        if name in cells and (ours := _column_meant(name, header, cells, variants)):
            raise Refusal(
                "unknown_field",
                f"Is the column {quoted(name)} meant to be {ours}? Say so with "
                f"--column {name}={ours}, or that it is not with --column {name}=.",
            )


def _column_meant(
    name: str, header: Header, cells: Mapping[str, str], variants: Mapping[str, Rules]
) -> str | None:
    text, word = cells[name], cell_parsers.name(cells[name])
    if "variant" not in header.all_names:
        reversed_name = "_".join(reversed(word.split("_")))  # As in "101 Pool".
        named = variants.get(word) or variants.get(reversed_name)
        if named not in (None, variants[""]):
            return "variant"
    is_a_loser = word in _WORDS_FOR_A_LOSER or (word == "l" and "role" in name.split("_"))
    if is_a_loser and not header.is_of_seats and "role" not in header.all_names:
        return "outcome" if {"deal_id", "player"} <= header.all_names else "role"
    for ours in header.similar[name]:
        rules = variants.get(cell_parsers.name(cells.get("variant", "")), variants[""])
        if _would_take(ours, text, rules):
            return ours
    return None


def _would_take(ours: str, text: str, rules: Rules) -> bool:
    """Whether our column would take this cell, and could then change a finding."""
    if setting := SETTINGS.get(ours):
        is_valid = not setting.fault(ours, cell_parsers.setting(ours, text))
        return is_valid and rules.is_affected_by(setting)
    if ours in _GAME_COLUMNS:
        return rules.format in FORMATS
    if ours in FLAG_COLUMNS:
        return isinstance(cell_parsers.flag(text), bool)
    if ours in (*_NUMBER_COLUMNS, "currency_decimals"):
        return bool(re.fullmatch(r"\D{0,5}[0-9][0-9.,]*\D{0,4}", text))
    if ours in _CARD_COLUMNS:
        try:
            parse_cut(cell_parsers.cut(re.split(r"[\s,|]", text)[0]) or "JK")
        except Refusal:
            return False
        return True
    if ours == "currency":
        return len(text) <= MAX_CURRENCY_LENGTH
    return ours == "variant"  # A platform has its own names for variants.
