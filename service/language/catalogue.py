"""The language in use: its messages, and its plurals, ordinals and lists."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from gettext import NullTranslations
from typing import Literal, NamedTuple

from babel import Locale
from babel.lists import format_list


class Language(NamedTuple):
    locale: Locale
    messages: NullTranslations


# The messages are written in English, so it needs no translations.
ENGLISH = Language(Locale("en", "GB"), NullTranslations())
_in_use = ContextVar("language", default=ENGLISH)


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


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(list(items), style, _in_use.get().locale)


def paragraph(*sentences: str) -> str:
    return " ".join(sentences)


_ORDINALS = {
    # Translators: the ordinal for CLDR's category "one".
    "one": N_("{n}st"),
    # Translators: the ordinal for CLDR's category "two".
    "two": N_("{n}nd"),
    # Translators: the ordinal for CLDR's category "few".
    "few": N_("{n}rd"),
}


def ordinal(index: int) -> str:
    """People count from 1, and the index from 0."""
    category = _in_use.get().locale.ordinal_form(index + 1)
    return _(_ORDINALS.get(category, N_("{n}th")), n=index + 1)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def money(amount: Decimal) -> str:
    return f"{amount:f}"


def who(player: str | None) -> str:
    """A player at the start of a sentence. The reader, or a lone hand's player, has no id."""
    return _("Player {id}", id=player) if player else _("The player")


def whom(player: str | None) -> str:
    """The same inside a sentence."""
    return _("player {id}", id=player) if player else _("the player")
