"""What several requests are made of."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar, cast

from service.cell_parsers import time_of
from service.limits import MAX_NOTE_LENGTH
from service.schemas.fields import (
    CardField,
    CurrencyCode,
    CurrencyDecimals,
    CutField,
    Metadata,
    Moment,
    Percent,
    Reference,
    Settings,
    Stake,
    Text,
    doc,
)
from service.schemas.reader import RequestSchema
from service.strict_json import Json
from service.variants import Variants
from solver.errors import Refusal, quoted, within
from solver.rules import SETTINGS, Rules

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Request(ABC):
    """A request to judge something."""

    id: str | int | None = None
    meta: Json | None = None
    ruleset: str | None = None
    at: str | int | Decimal | None = None

    def rules_in(self, variants: Variants) -> Rules:
        """Return the rules to judge it by, or refuse it if they are not those that it pins."""
        rules = self.named_rules(variants)
        check_ruleset(self.ruleset, rules)
        return rules

    @abstractmethod
    def named_rules(self, variants: Variants) -> Rules:
        """Return the rules that it names, from among the variants on offer."""


@dataclass(frozen=True, kw_only=True)
class Reported:
    """What a request that can have a report says to its readers."""

    note: str | None = None
    message: str | None = None


def check_ruleset(pinned: str | None, rules: Rules) -> None:
    if pinned is not None and pinned != rules.digest:
        detail = (
            f"The settings in force have the digest {rules.digest}, not {quoted(pinned)}. "
            "Either the variant has changed, or the request's `variant` or `rules` differ."
        )
        raise Refusal("wrong_ruleset", detail, "ruleset")


@dataclass(frozen=True, kw_only=True)
class PlayRequest(Request):
    """A request that names its rules."""

    variant: str = "points"
    rules: Json | None = None

    @property
    def overrides(self) -> Json:
        return {
            name: value
            for name, value in (self.rules or {}).items()
            if value is not None or name not in SETTINGS or SETTINGS[name].nullable
        }

    @property
    def start(self) -> str | int | Decimal | None:
        """When it began: its own `at`, or else that of its first event or move."""
        entries = getattr(self, "events", None) or getattr(self, "moves", None)
        if self.at is None and entries and time_of(first := entries[0].at):
            return cast(str | int | Decimal, first)
        return self.at

    def named_rules(self, variants: Variants) -> Rules:
        rules = variants.rules_at(self.variant, self.start if variants.changes else None)
        if not self.rules:
            return rules
        with within("rules"):
            return rules.changed(self.overrides)


class IdSchema(RequestSchema[T]):
    id = Reference()
    meta = Metadata()
    at = Moment()
    ruleset = Text(
        metadata=doc("From an earlier answer. The request is refused under any other settings.")
    )


class PlaySchema(IdSchema[T]):
    variant = Text(metadata=doc("A name from `/v1/variants`. By default `points`."))
    rules = Settings()


class Note(Text):
    json_schema = {"minLength": 0}

    def read(self, value: object) -> object:
        return None if value == "" else super().read(value)


class ReportedSchema(RequestSchema[T]):
    note = Note(MAX_NOTE_LENGTH, metadata=doc("For staff. It is in no player's report."))
    message = Note(MAX_NOTE_LENGTH, metadata=doc("For the player. It is in every report."))


class RemarksSchema(RequestSchema[T]):
    id = Reference()
    at = Moment()
    meta = Metadata()


class CutsSchema(RequestSchema[T]):
    wild_joker = CutField(
        metadata=doc(
            'The cut card, or a bare rank as text. `null` or `"none"` says that there is none. '
            "Required wherever cards are judged, unless `wild_ranks` is 0."
        )
    )
    second_wild_joker = CutField(
        metadata=doc(
            'Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. '
            "A replay takes it up front and opens it itself."
        )
    )
    open_card = CardField(metadata=doc("The first upcard, where the rules make it count."))


class RakeSchema(RequestSchema[T]):
    rake_percent = Percent(dump_default=Decimal(0), metadata=doc("By default 0."))
    currency_decimals = CurrencyDecimals()
    currency_code = CurrencyCode()


class StakesSchema(RakeSchema[T]):
    point_value = Stake(
        metadata=doc("Without it the answer has points only. Refused in Pool and Deals.")
    )
