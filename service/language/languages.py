"""The languages on offer: those that ship, with an operator's own catalogues laid over them."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal, localcontext
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.dates import format_datetime
from babel.lists import format_list
from babel.numbers import format_decimal, is_currency

from service.language.rewording import Reworded, for_people, to_the_reader
from solver.cards import Cut
from solver.errors import Refusal, listed, quoted
from solver.messages import ENGLISH, Language, language_in_use, speaking
from solver.money import EXACT

TEMPLATE = Path(__file__).with_name("messages.pot")
CATALOGUES = Path(__file__).with_name("catalogues")
SHIPPED = (ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.mo")))

ENGLISH_LOCALE = Locale("en", "GB")
SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_CARD = re.compile(r"\b([2-9AJQK]|10)([SHDC])\b")


@dataclass(frozen=True)
class Localized(Language):
    """A language with its own lists and ordinals."""

    def join(self, items: list[str], last: Literal["and", "or"]) -> str:
        return format_list(items, "or" if last == "or" else "standard", locale_of(self.code))

    def ordinal_category(self, number: int) -> str:
        return locale_of(self.code).ordinal_form(number)


@dataclass(frozen=True)
class Printed(Localized):
    """A language as a report has it. In an answer, an amount is spelt as in its fields."""

    currency: str | None = None

    def spelt(self, figures: dict[str, object]) -> dict[str, object]:
        return {
            name: with_suit_signs(str(each)) if type(each) in (str, Cut) and name != "id" else each
            for name, each in figures.items()
        }

    def number(self, count: int) -> str:
        return format_decimal(count, locale=locale_of(self.code))

    def money(self, amount: Decimal) -> str:
        locale, currency = locale_of(self.code), self.currency
        if currency and not is_currency(currency):  # Such as CHIPS, which has no sign.
            return money_in(amount, currency)
        pattern = copy(
            locale.currency_formats["standard"] if currency else locale.decimal_formats[None]
        )
        # Some languages group in lakhs, though their pattern for a currency does not.
        pattern.grouping = locale.decimal_formats[None].grouping
        # The amount's own decimal places, not the currency's usual ones, so nothing is rounded.
        places = len(f"{amount:f}".partition(".")[2])
        pattern.frac_prec = places, places
        with localcontext(EXACT):
            return str(pattern.apply(amount, locale, currency, currency_digits=False))


def with_suit_signs(text: str) -> str:
    return _CARD.sub(lambda card: card[1] + SUIT_SIGNS[card[2]], text)


def for_print(currency: str | None, reader: str | None = None) -> AbstractContextManager[None]:
    """Within this, amounts and cards are spelt for people, and any `reader` is spoken to."""
    language = language_in_use()
    words = Reworded(language.translations, for_people if reader is None else to_the_reader)
    return speaking(Printed(language.code, words, reader, currency))


def money_in(amount: Decimal, currency: str) -> str:
    """Return an amount in the currency that its ruling states, or with "", in the operator's."""
    language = language_in_use()
    if currency and isinstance(language, Printed):
        language = replace(language, currency=None)
    return f"{language.money(amount)} {currency}".rstrip()


def date_and_time(at: datetime) -> str:
    # Some locales' own patterns have no seconds, which a dispute about a timeout needs.
    locale = locale_of(language_in_use().code)
    pattern = f"{locale.date_formats['long'].pattern}, HH:mm:ss 'UTC'"
    return format_datetime(at, pattern, UTC, locale)


@dataclass(frozen=True)
class Languages:
    own: Mapping[str, bytes] = field(default_factory=dict)  # Compiled catalogues, by code.

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys((*SHIPPED, *self.own)))

    def get(self, asked: str | None) -> Language:
        """Return a language by its code, or with None, English as the operator words it."""
        if asked is None and not self.own:
            return ENGLISH
        plain = ENGLISH.code if asked is None else asked.replace("_", "-").lower()
        for code in self.codes:
            if code.lower() == plain:
                return _load(code, self.own.get(code))
        detail = f"There is no language {quoted(asked)}. The known ones are {listed(self.codes)}."
        raise Refusal("unknown_language", detail)


@lru_cache(maxsize=64)
def _load(code: str, own: bytes | None) -> Language:
    """A message comes from the operator's catalogue, else from ours, else it stays in English."""
    ours = CATALOGUES / f"{code.partition('-')[0]}.mo"
    layers = [layer for layer in (own, ours.read_bytes() if ours.exists() else None) if layer]
    if not layers:
        return ENGLISH
    messages = NullTranslations()
    for layer in layers:
        messages.add_fallback(GNUTranslations(BytesIO(layer)))
    return Localized(code, messages)


def name_of(code: str) -> str:
    locale = locale_of(code)
    if locale is ENGLISH_LOCALE:
        return "English" if code == ENGLISH.code else code
    return locale.english_name or code


@lru_cache(maxsize=64)
def locale_of(code: str) -> Locale:
    """A language that CLDR does not know has English lists, amounts and dates."""
    try:
        return ENGLISH_LOCALE if code == ENGLISH.code else Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return ENGLISH_LOCALE
