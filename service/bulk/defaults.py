"""What the caller says for the rows and requests that do not."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from service import cell_parsers
from service.bulk.cells import parsed
from service.bulk.columns import MONEY
from service.config import Config
from service.schemas.fields import Settings
from service.schemas.request_parts import PlayRequest
from service.strict_json import Json
from solver.errors import Refusal
from solver.games import game_of
from solver.money import EXACT
from solver.rules import Rules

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

    def money(self, cells: Mapping[str, str], decimals: object) -> Json:
        """Return a row's cells of money, in whole units."""
        found = parsed(cells, dict.fromkeys(MONEY, self._read_money))
        for name in found.keys() & self.minor_units:
            with suppress(InvalidOperation, TypeError):  # Its schema will say what is wrong.
                found[name] = f"{Decimal(found[name]).scaleb(-decimals, EXACT):f}"  # type: ignore[operator]
        return found

    def _read_money(self, text: str) -> str:
        return cell_parsers.money(text, self.decimal_mark)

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
                for pinned in (played, *_records_in(played)) if used else ():
                    pinned.pop("ruleset", None)  # The caller has asked for other rules.
            elif named not in known and plain in known:
                played["variant"] = plain
            for record in _records_in(played):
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
            with suppress(Refusal):
                return PlayRequest(variant=variant, rules=settings).rules_in(self.config.variants)
        return None

    def price(self, priced: Json, played: Json) -> None:
        """Give the point value to what has none, if its game has a price for points."""
        if self.point_value is not None and priced.get("point_value") is None:
            rules = self.rules_of(played)
            if rules and not rules.why_no_point_value:
                priced["point_value"] = self.point_value

    def rake(self, played: Json) -> None:
        if self.rake_percent is not None and played.get("rake_percent") is None:
            played["rake_percent"] = self.rake_percent


def _records_in(game: Json) -> list[Json]:
    events = game.get("events")
    deals = [each for each in events if isinstance(each, dict)] if isinstance(events, list) else []
    return [deal["replay"] for deal in deals if isinstance(deal.get("replay"), dict)]
