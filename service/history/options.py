"""What the caller says about a history's files: as options, or in a config file."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from service import cell_parsers
from service.config import Config
from service.history.columns import COLUMNS, MONEY, Naming, is_numbered
from service.history.defaults import Defaults
from service.history.read.formats import ReadOptions
from service.history.seats import OUTCOMES
from service.schemas.fields import Percent, Stake
from service.strict_json import Json
from service.variants import Variants
from solver.errors import Refusal, listed, quoted, unknown_name, within
from solver.rules.rules import SETTINGS

# By its name in a config file and on the command line, each option's field.
_FIELDS = {
    "variant": "variants",
    "rule": "rules",
    "column": "columns",
    "outcome": "outcomes",
    "minor-units": "minor_units",
    "skip-sheet": "skipped_sheets",
    "encoding": "encoding",
    "point-value": "point_value",
    "rake-percent": "rake_percent",
    "decimal-mark": "decimal_mark",
    "backslash": "backslash",
    "time-zone": "time_zone",
}


class Options(NamedTuple):
    """The options that every command which reads a history shares, as they were typed."""

    variants: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    minor_units: tuple[str, ...] = ()
    skipped_sheets: tuple[str, ...] = ()
    encoding: str | None = None
    point_value: str | None = None
    rake_percent: str | None = None
    decimal_mark: str | None = None
    backslash: bool | None = None
    time_zone: str | None = None

    @classmethod
    def from_toml(cls, document: Mapping[str, object]) -> "Options":
        found: Json = {}
        for key, value in document.items():
            if (field := _FIELDS.get(key.replace("_", "-"))) is None:
                raise Refusal("unknown_field", unknown_name("option", key, _FIELDS))
            if cls._field_defaults[field] == ():
                found[field] = tuple(_as_typed(value))
            elif isinstance(value, dict | list) or isinstance(value, bool) != (key == "backslash"):
                raise Refusal("wrong_type", f"The option {key} cannot be {quoted(value)}.")
            else:
                found[field] = value if key == "backslash" else str(value)
        return cls(**found)

    def over(self, earlier: "Options") -> "Options":
        """Return both sets of options. Where they differ, these count."""
        settings = cell_parsers.settings(self.rules)
        kept = tuple(rule for rule in earlier.rules if rule.split("=")[0].strip() not in settings)
        merged: Json = {}
        for name, old, new in zip(self._fields, earlier._replace(rules=kept), self, strict=True):
            is_repeated = isinstance(old, tuple) and isinstance(new, tuple)
            merged[name] = old + new if is_repeated else old if new is None else new  # type: ignore[operator]
        return Options(**merged)

    def defaults(self, config: Config) -> Defaults:
        if self.time_zone is not None:
            zone = cell_parsers.time_zone(self.time_zone)
            config = replace(config, variants=config.variants.in_zone(zone))
        if self.decimal_mark not in (None, ".", ","):
            raise Refusal("unknown_value", "--decimal-mark is a point or a comma.")
        outcomes = _pairs("--outcome", self.outcomes)
        for ours in set(outcomes.values()) - set(OUTCOMES):
            raise Refusal("unknown_value", unknown_name("outcome", ours, list(map(str, OUTCOMES))))
        point_value = rake_percent = None
        if self.point_value is not None:
            mark = self.decimal_mark or ("." if "." in self.point_value else None)
            with within("--point-value"):
                Stake().read(point_value := cell_parsers.money(self.point_value, mark))
        if self.rake_percent is not None:
            with within("--rake-percent"):
                Percent().read(rake_percent := cell_parsers.percent(self.rake_percent))
        return Defaults(
            config,
            self._variants(config),
            self._settings(),
            point_value,
            rake_percent,
            outcomes,
            self._in_minor_units(),
            self.decimal_mark,
        )

    def _variants(self, config: Config) -> dict[str, str]:
        variants = {}
        for each in self.variants:
            theirs, _, ours = each.rpartition("=")
            Variants(config.variants).rules_at(ours)
            variants[cell_parsers.name(theirs)] = ours
        return variants

    def _settings(self) -> Json:
        settings = cell_parsers.settings(self.rules)
        for name, value in settings.items():
            if name not in SETTINGS:
                raise Refusal("unknown_setting", unknown_name("setting", name, SETTINGS))
            if fault := SETTINGS[name].fault(name, value):
                raise Refusal(fault.code, fault.detail)
        return settings

    def _in_minor_units(self) -> list[str]:
        names = list(map(Naming(_pairs("--column", self.columns)).name_of, self.minor_units))
        if not set(names) <= set(MONEY):
            detail = f"--minor-units takes a column of money: {listed(MONEY, 'or')}."
            raise Refusal("unknown_value", detail)
        return names

    def read_options(self, defaults: Defaults) -> ReadOptions:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            detail = f"--encoding: {self.encoding!r} is not a text encoding, such as cp1252."
            raise Refusal("unknown_value", detail) from None
        renamed = _pairs("--column", self.columns)
        for ours in renamed.values():
            if ours and ours not in COLUMNS and not is_numbered(ours):
                raise Refusal("unknown_value", unknown_name("column", ours, COLUMNS))
        return ReadOptions(
            self.encoding,
            Naming(renamed),
            self.backslash,
            self.skipped_sheets,
            defaults.rules_by_name,
        )


def _as_typed(value: object) -> Iterator[str]:
    """Yield the values of an option that may be repeated. A table gives THEIRS=OURS."""
    if isinstance(value, dict):
        yield from (f"{key}={each}" for key, each in value.items())
    else:
        yield from map(str, value if isinstance(value, list) else [value])


def _pairs(option: str, given: tuple[str, ...]) -> dict[str, str]:
    pairs = {}
    for each in given:
        theirs, equals, ours = map(cell_parsers.name, each.rpartition("="))
        if not equals:
            raise Refusal("unknown_value", f"{option} takes THEIRS=OURS, not {each!r}.")
        pairs[theirs] = ours
    return pairs
