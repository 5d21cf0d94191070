"""The language in use: its messages, and its plurals, ordinals, lists, amounts and dates."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from datetime import UTC, datetime
from decimal import Decimal, localcontext
from gettext import NullTranslations
from typing import Literal, NamedTuple

from babel import Locale
from babel.dates import format_datetime
from babel.lists import format_list
from babel.numbers import format_decimal, is_currency

from solver.money import EXACT


class Language(NamedTuple):
    code: str  # As in HTML's `lang`, such as `hi` or `en-IN`.
    locale: Locale
    messages: NullTranslations
    digest: str = ""  # Of its catalogues.
    # In an answer's sentences an amount is spelt as in its fields. A report is for people alone.
    formats_figures: bool = False
    currency: str | None = None


# The messages are written in English, so it needs no translations.
ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())
_in_use = ContextVar("language", default=ENGLISH)
in_use = _in_use.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _in_use.set(language)
    try:
        yield
    finally:
        _in_use.reset(token)


def is_english() -> bool:
    return _in_use.get() is ENGLISH


def gettext(message: str) -> str:
    return _in_use.get().messages.gettext(message)


def plural_form(singular: str, plural: str, n: int) -> str:
    return _in_use.get().messages.ngettext(singular, plural, n)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its {placeholders}."""
    return _in_use.get().messages.gettext(message).format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The same for a message that depends on the number {n}."""
    return _in_use.get().messages.ngettext(singular, plural, n).format(n=n, **values)


def N_(message: str) -> str:  # noqa: N802  This is gettext's own name for it.
    """Mark a message in a table for the catalogue. It is translated when it is used."""
    return message


NAME = "name"  # The context of the messages that `named` looks up.


def named(code: str) -> str:
    """The name of a variant, a setting, a choice, a charge or a move, as it is spoken."""
    return _in_use.get().messages.pgettext(NAME, code.replace("_", " "))


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(list(items), style, _in_use.get().locale)


def paragraph(*sentences: str) -> str:
    return " ".join(sentences)


_ORDINALS = {
    # Translators: the ordinal for CLDR's category "one". If ordinals inflect, make all four a bare
    # {n}, and write "move number {nth}" in the sentences.
    "one": N_("{n}st"),
    # Translators: the ordinal for CLDR's category "two".
    "two": N_("{n}nd"),
    # Translators: the ordinal for CLDR's category "few".
    "few": N_("{n}rd"),
    # Translators: the ordinal for every other category.
    "other": N_("{n}th"),
}


def ordinal(index: int) -> str:
    """People count from 1, and the index from 0."""
    category = _in_use.get().locale.ordinal_form(index + 1)
    return _(_ORDINALS.get(category, _ORDINALS["other"]), n=index + 1)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def number(n: int) -> str:
    """A count that may run to thousands."""
    language = _in_use.get()
    return format_decimal(n, locale=language.locale) if language.formats_figures else str(n)


def money(amount: Decimal) -> str:
    language = _in_use.get()
    if not language.formats_figures:
        return f"{amount:f}"
    locale, currency = language.locale, language.currency
    if currency and not is_currency(currency):  # Such as CHIPS, which has no sign.
        return money_in(amount, currency)
    pattern = copy(
        locale.currency_formats["standard"] if currency else locale.decimal_formats[None]
    )
    # Some languages group in lakhs, though their pattern for a currency does not.
    pattern.grouping = locale.decimal_formats[None].grouping
    # The amount's own decimal places, not the currency's usual ones, so that nothing is rounded.
    places = len(f"{amount:f}".partition(".")[2])
    pattern.frac_prec = places, places
    with localcontext(EXACT):
        return str(pattern.apply(amount, locale, currency, currency_digits=False))


def money_in(amount: Decimal, currency: str) -> str:
    """An amount in the currency that its ruling states, or with "", in the operator's."""
    if not currency:
        return money(amount)
    with speaking(_in_use.get()._replace(currency=None)):
        return f"{money(amount)} {currency}"


def date_and_time(at: datetime) -> str:
    # Some locales' own patterns have no seconds, which a dispute about a timeout needs.
    locale = _in_use.get().locale
    return format_datetime(
        at, f"{locale.date_formats['long'].pattern}, HH:mm:ss 'UTC'", UTC, locale
    )


def who(player: str | None) -> str:
    """A player at the start of a sentence. The reader, or a lone hand's player, has no id."""
    return _("Player {id}", id=player) if player else _("The player")


def whom(player: str | None) -> str:
    """The same inside a sentence."""
    return _("player {id}", id=player) if player else _("the player")
