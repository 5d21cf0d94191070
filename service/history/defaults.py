"""A row's cells as the fields of a request, and what the caller says for rows that do not."""

from collections.abc import Callable, Collection, Container, Mapping
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from service import cell_parsers
from service.config import Config
from service.history.columns import FLAG_COLUMNS, HANDS, MONEY, Header
from service.limits import MAX_ID_LENGTH
from service.schemas.fields import Settings
from service.schemas.request_parts import PlayRequest
from service.strict_json import Json
from service.variants import Variants
from solver.errors import Refusal, refuse_all, under, within
from solver.games import game_of
from solver.money import EXACT
from solver.rules import SETTINGS, Rules

TABLE_FIELDS = ("variant", "wild_joker", "second_wild_joker", "open_card")

# How each column is read, but for money and cards. Any other holds text.
_PARSERS: Mapping[str, Callable[[str], object]] = {
    **{name: partial(cell_parsers.setting, name) for name in SETTINGS},
    **dict.fromkeys(("wild_joker", "second_wild_joker"), cell_parsers.cut),
    **dict.fromkeys(("open_card", "taken_from_waste"), cell_parsers.card),
    **dict.fromkeys(FLAG_COLUMNS, cell_parsers.flag),
    **dict.fromkeys(("points", "currency_decimals", "seat_count"), cell_parsers.whole_number),
    "net": cell_parsers.net,
    "deal_no": cell_parsers.deal_no,
    "rake_percent": cell_parsers.percent,
    "role": cell_parsers.role,
    "table_melds": cell_parsers.melds,
}


def cards_in(cells: Mapping[str, str], header: Header) -> Json:
    """Return the row's `text`, `groups` or `cards`, if it has any."""
    given = [name for name in cells if name in HANDS]
    if len(given) > 1:
        raise Refusal("contradictory_fields", "Fill in one of hand, groups and cards.", given[1])
    if header.numbered and (numbered := [cells[name] for name in header.numbered if name in cells]):
        with within("groups"):
            groups = sum(map(cell_parsers.groups, numbered), ())
            if given and sorted(cell_parsers.cards(cells[given[0]])) != sorted(chain(*groups)):
                detail = "The numbered groups are not the hand beside them."
                raise Refusal("contradictory_fields", detail)
        return {"groups": groups}
    if not given or "hand" in cells:
        return {"text": cells["hand"]} if given else {}
    [name] = given
    with within(name):
        return {name: (cell_parsers.cards if name == "cards" else cell_parsers.groups)(cells[name])}


NO_VARIANT = ""
_SETTINGS = Settings()


class Defaults(NamedTuple):
    config: Config
    # The variant to audit under, by the name that a row has, or by NO_VARIANT.
    variants: Mapping[str, str] = {}
    rules: Json = {}  # noqa: RUF012
    point_value: str | None = None
    rake_percent: str | None = None
    outcomes: Mapping[str, str] = {}
    minor_units: Collection[str] = ()  # The columns whose money is in them.
    decimal_mark: str | None = None

    def fields(self, cells: Mapping[str, str], names: Container[str], decimals: Any = 2) -> Json:
        """Return the values in those of these columns that the row fills in."""
        fields = {}
        try:
            for name in cells:
                if name in names:
                    fields[name] = self._value(name, cells[name], decimals)
        except Refusal as refusal:
            refuse_all(under(refusal.faults, name))
        return fields

    def _value(self, name: str, text: str, decimals: Any) -> object:
        if name not in MONEY:
            return _PARSERS.get(name, str)(text)
        money = cell_parsers.money(text, self.decimal_mark)
        if name in self.minor_units:
            with suppress(InvalidOperation, TypeError):  # Its schema will say what is wrong.
                return f"{Decimal(money).scaleb(-decimals, EXACT):f}"
        return money

    @property
    def rules_by_name(self) -> dict[str, Rules]:
        """The rules for each variant that a row may name, and for NO_VARIANT."""
        known = self.config.variants
        names = {NO_VARIANT: self.variants.get("points", "points"), **self.variants}
        return {**known, **{theirs: known[ours] for theirs, ours in names.items()}}

    def fill_in(self, played: Json) -> str | None:
        """Give a hand, deal, game or record its rules. Return which of `variants` that used."""
        used, named = None, played.get("variant") or NO_VARIANT
        if isinstance(named, str):
            known, plain = self.config.variants, cell_parsers.name(named)
            if plain in self.variants or (not plain and "points" in self.variants):
                used = plain if plain in self.variants else "points"
                played["variant"] = self.variants[used]
                for pinned in (played, *records_in(played).values()) if used else ():
                    pinned.pop("ruleset", None)  # The caller has asked for other rules.
            elif named not in known and plain in known:
                played["variant"] = plain
            for record in records_in(played).values():
                if record.get("variant") == named:
                    del record["variant"]  # It follows the game's, whichever that now is.
        if self.rules or played.get("rules"):
            with suppress(Refusal):  # Its schema will say what is wrong.
                played["rules"] = self.rules | _SETTINGS.read(played.get("rules") or {})
        if "open_card" in played and "moves" not in played:
            rules = self.rules_of(played)
            if rules and "open_card" not in game_of(rules).hand_fields:
                del played["open_card"]  # Exports of any game have such a column.
        return used

    def rules_of(self, played: Json) -> Rules | None:
        """None where the request is wrong, which its schema then says."""
        variant, settings = played.get("variant") or "points", played.get("rules")
        if isinstance(variant, str) and isinstance(settings, dict | None):
            variants, at = self.config.variants, played.get("at")
            if at is None and variants.changes:
                variants = Variants(variants)  # Its first rules still say which game it is.
            with suppress(Refusal):
                return PlayRequest(variant=variant, rules=settings, at=at).rules_in(variants)
        return None

    def rules_for_rows(self, played: Json) -> Rules:
        """Return the rules of a deal or a game that is made of rows, or refuse it."""
        named = PlayRequest(
            variant=played.get("variant", "points"), rules=played["rules"], at=played.get("at")
        )
        return named.named_rules(self.config.variants.for_an_audit(None))

    def time_field(self, at: object) -> Json:
        """Return `at` as a field, if it is a time or the rules may go by it."""
        time = cell_parsers.time_of(at)
        if time is None:
            is_needed = at is not None and self.config.variants.changes
            return {"at": str(at)[:MAX_ID_LENGTH]} if is_needed else {}
        zone = self.config.variants.time_zone
        lacks_offset = zone and time.tzinfo is None and ":" in str(at)
        return {"at": time.replace(tzinfo=zone).isoformat() if lacks_offset else at}

    def fill_in_point_value(self, priced: Json, played: Json) -> None:
        """Give the point value to what has none, if its game has a price for points."""
        if self.point_value is not None and priced.get("point_value") is None:
            rules = self.rules_of(played)
            if rules and not rules.why_no_point_value:
                priced["point_value"] = self.point_value

    def fill_in_rake(self, played: Json) -> None:
        if self.rake_percent is not None and played.get("rake_percent") is None:
            played["rake_percent"] = self.rake_percent


def records_in(game: Json) -> dict[int, Json]:
    """Return the records in a game that has not been checked yet, by their events."""
    events = game.get("events")
    return {
        at: event["replay"]
        for at, event in enumerate(events if isinstance(events, list) else ())
        if isinstance(event, dict) and isinstance(event.get("replay"), dict)
    }
