"""A table of hands and rulings: what its columns hold, and each row as an audit's request."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from service.wire import cell_parsers
from service.wire.strict_json import Json
from solver.core.refusal import Refusal, quoted, within
from solver.rules import SETTINGS

HANDS = ("hand", "groups", "cards")
_RULINGS: dict[str, Callable[[str], object]] = {
    "valid": cell_parsers.flag,
    "points": cell_parsers.whole_number,
}
_OF_THE_HAND: dict[str, Callable[[str], object]] = {
    "variant": str,
    "wild_joker": cell_parsers.cut,
    "second_wild_joker": cell_parsers.cut,
    "groups": cell_parsers.groups,
    "cards": cell_parsers.cards,
    "may_discard": cell_parsers.flag,
    "table_melds": cell_parsers.melds,
    "taken_from_waste": cell_parsers.or_none,
    "open_card": cell_parsers.or_none,
}
_OF_THE_AUDIT: dict[str, Callable[[str], object]] = {
    "id": str,
    "note": str,
    "role": cell_parsers.role,
    "had_turn": cell_parsers.flag,
    "submitted": cell_parsers.flag,
    "currency_decimals": cell_parsers.whole_number,
}
COLUMNS = ("hand", *_RULINGS, "point_value", *_OF_THE_HAND, *_OF_THE_AUDIT, *SETTINGS)
_KNOWN = frozenset(COLUMNS)

# A column that is nearly one of these stops the run, as it may change verdicts. The list never
# grows, or files that have been read would stop being read.
_GUARDED = [
    "valid",
    "points",
    "point_value",
    "variant",
    "wild_joker",
    "second_wild_joker",
    "may_discard",
    "table_melds",
    "taken_from_waste",
    "role",
    "currency_decimals",
    "melds_on_table",
    "hand_size",
    "decks",
    "printed_jokers_per_deck",
    "wild_ranks",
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
]
_NUMBERED = re.compile(r"(group|meld|g)_?[0-9]{1,2}").fullmatch
_EMPTY = ("", "NULL", "\\N")  # As databases write it. In lower case, null is a value.
_THOUSANDS = re.compile(r"(^|\D)[0-9]{1,3}\0[0-9]{3}(\.[0-9]+)?(\0|$)").search


class Header(NamedTuple):
    delimiter: str  # Empty where the cells are not text, and so cannot have run together.
    names: tuple[str, ...]
    sheet: str = ""  # In a workbook, for each table after the first.

    @classmethod
    def among(cls, cells: list[str], delimiter: str, renamed: Mapping[str, str]) -> "Header | None":
        """A header names a column of cards and a column of rulings."""
        names = tuple(renamed.get(name, name) for name in map(cell_parsers.name, cells))
        has_cards = any(name in HANDS or _NUMBERED(name) for name in names)
        return cls(delimiter, names) if has_cards and _RULINGS.keys() & set(names) else None

    @property
    def ignored(self) -> list[str]:
        return [name for name in self.names if name and not is_read(name)]

    def check(self) -> None:
        for name in self.names:
            if is_read(name) and self.names.count(name) > 1:
                raise Refusal("duplicate_key", f"The column {name} is there twice.")
        absent = [name for name in _GUARDED if name not in self.names]
        for name in self.ignored:
            near = get_close_matches(name, absent, 1, 0.85)
            if "role" in absent and "role" in name.split("_"):
                near = ["role"]
            if near:
                raise _meant_to_be(name, near[0])

    def check_for_roles(self, cells: list[str]) -> None:
        """With no role every hand is taken as declared, and a loser's would be misjudged."""
        if "role" not in self.names:
            for name, cell in zip(self.names, cells, strict=False):
                if name and not is_read(name) and cell.strip().lower() in ("loser", "lost"):
                    raise _meant_to_be(name, "role")

    def request(self, cells: list[str]) -> Json:
        """An empty cell is left out."""
        if self.delimiter and len(cells) != len(self.names):
            self._check_length(cells)
        self.check_for_roles(cells)
        hand: Json = {"rules": {}}
        audit: Json = {"hand": hand, "ruling": {}}
        numbered = []
        for name, cell in zip(self.names, cells, strict=False):
            if (text := cell.strip()) in _EMPTY:
                continue
            if name in _KNOWN:
                self._put(audit, name, text)
            elif _NUMBERED(name):
                numbered.append(text)
        if numbered:
            _put_numbered(hand, numbered)
        return audit

    def _check_length(self, cells: list[str]) -> None:
        lacking = [name for name in self.names[len(cells) :] if is_read(name) and name != "note"]
        if lacking:
            detail = f"The row has {len(cells)} cells of {len(self.names)}, so no {lacking[0]}."
            raise Refusal("too_short", detail)
        # Spare cells that are empty are a margin, unless a number has been split at its comma.
        after_value = dict(zip(self.names, cells[1:], strict=False)).get("point_value", "")
        is_split = self.delimiter == "," and (_THOUSANDS("\0".join(cells)) or after_value.isdigit())
        if len(cells) > len(self.names) and (is_split or "".join(cells[len(self.names) :]).strip()):
            detail = f"The row has too many cells. Quote any that holds a {self.delimiter!r}."
            raise Refusal("too_long", detail)

    def _put(self, audit: Json, name: str, text: str) -> None:
        hand = audit["hand"]
        if name in HANDS and hand.keys() & {"text", *HANDS}:
            raise Refusal("contradictory_fields", "Fill in one of hand, groups and cards.", name)
        if name == "hand":
            hand["text"] = text
        elif name in _OF_THE_HAND:
            with within("hand", name):
                hand[name] = _OF_THE_HAND[name](text)
        elif name in _RULINGS:
            audit["ruling"][name] = _RULINGS[name](text)
        elif name in _OF_THE_AUDIT:
            audit[name] = _OF_THE_AUDIT[name](text)
        elif name == "point_value":
            with within(name):
                audit[name] = cell_parsers.money(text, {"": "", ";": ".,"}.get(self.delimiter, ","))
        else:
            hand["rules"][name] = cell_parsers.setting(name, text)


def is_read(name: str) -> bool:
    return name in _KNOWN or bool(_NUMBERED(name))


def _meant_to_be(name: str, ours: str) -> Refusal:
    return Refusal(
        "unknown_field",
        f"Is the column {quoted(name)} meant to be {ours}? Say so with --column {name}={ours}, "
        f"or that it is not with --column {name}=.",
    )


def _put_numbered(hand: Json, cells: list[str]) -> None:
    with within("hand", "groups"):
        groups = [group for cell in cells for group in cell_parsers.groups(cell)]
        for name in hand.keys() & {"text", *HANDS}:
            whole = hand.pop(name)
            held = cell_parsers.cards(whole) if name == "text" else whole
            held = list(chain(*held)) if name == "groups" else held
            if sorted(held) != sorted(chain(*groups)):
                raise Refusal(
                    "contradictory_fields", "The numbered groups are not the hand beside them."
                )
    hand["groups"] = groups
