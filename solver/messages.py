"""Sentences for players and staff. Each is made where the thing happens, and worded when read.

`make reference` collects the templates for the translators. An operator's catalogue is keyed by
the English, so reword a template only when its meaning changes.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from gettext import NullTranslations
from typing import Any, Literal, NamedTuple, Self

from solver.errors import listed, quoted

NAME_CONTEXT = "name"  # In a catalogue, the context of each `Name`.


@dataclass(frozen=True)
class Language:
    """Plain English. The service has subclasses for other languages, and for print."""

    code: str = "en"  # As in HTML's `lang`, such as `hi` or `en-IN`.
    translations: NullTranslations = field(default_factory=NullTranslations)
    reader: str | None = None  # In their own report, this player is "the player".

    def join(self, items: list[str], last: Literal["and", "or"]) -> str:
        return listed(items, last)

    def ordinal_category(self, number: int) -> str:
        category = {1: "one", 2: "two", 3: "few"}.get(number % 10, "other")
        return "other" if number % 100 in (11, 12, 13) else category

    def money(self, amount: Decimal) -> str:
        return f"{amount:f}"

    def number(self, count: int) -> str:
        return str(count)

    def spelt(self, figures: dict[str, object]) -> dict[str, object]:
        """Return a message's figures as they are to be written."""
        return figures


ENGLISH = Language()
_language = ContextVar("language", default=ENGLISH)
language_in_use = _language.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def N_(template: str) -> str:  # noqa: N802  This is gettext's own name for it.
    """Mark a template that is kept in a table, so that it is collected for the translators."""
    return template


class Message:
    """An English template and its figures. `str` words it in the language in use.

    Its `code` is what answers call it. It is `about` the players whose cards or money it shows
    without naming them.

    >>> message = Message("{who} pays {points} for the hand.", who=Who("b"), points=Points(12))
    >>> str(message), message.players
    ('Player b pays 12 points for the hand.', {'b'})
    """

    def __init__(
        self, template: str, /, *, code: str = "", about: Collection[str] = (), **figures: object
    ) -> None:
        self.template, self.code, self.about, self.figures = template, code, about, figures

    def __str__(self) -> str:
        language = _language.get()
        translated = language.translations.gettext(self.template)
        return translated.format(code=self.code, **language.spelt(self.figures))

    def __repr__(self) -> str:
        return f"<{self.code or 'message'}: {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)

    @property
    def detail(self) -> str:
        """The sentence in English, whatever language is in use."""
        with speaking(ENGLISH):
            return str(self)

    @property
    def players(self) -> set[str]:
        """Those whom it names or is about. No other player's report may have it."""
        players = set(self.about)
        for figure in self.figures.values():
            if isinstance(figure, Message):
                players |= figure.players
            elif isinstance(figure, PlayerName) and figure.id:
                players.add(figure.id)
        return players

    def also_about(self, *players: str) -> Self:
        message = copy(self)
        message.about = (*self.about, *players)
        return message


class Plural(Message):
    """A message whose template depends on the number {n}."""

    def __init__(
        self, singular: str, plural: str, n: int, /, *, code: str = "", **figures: object
    ) -> None:
        self.template, self.code, self.about, self.figures = singular, code, (), figures
        self.plural, self.n = plural, n

    def __str__(self) -> str:
        language = _language.get()
        translated = language.translations.ngettext(self.template, self.plural, self.n)
        return translated.format(n=self.n, **language.spelt(self.figures))


class Paragraph(Message):
    """Several sentences that count as one message."""

    def __init__(self, *parts: object, code: str = "", about: Collection[str] = ()) -> None:
        self.template, self.code, self.about = "", code, about
        self.figures = {str(place): part for place, part in enumerate(parts)}

    def __str__(self) -> str:
        return " ".join(map(str, self.figures.values()))


class Clause(Paragraph):
    """A sentence without its full stop, to be the start of a longer one."""

    def __str__(self) -> str:
        return super().__str__().rstrip(".\N{DEVANAGARI DANDA}")


class Listed(Paragraph):
    """Such as "a, b and c"."""

    def __init__(self, items: Iterable[object], last: Literal["and", "or"] = "and") -> None:
        super().__init__(*items)
        self.last = last

    def __str__(self) -> str:
        return _language.get().join([str(item) for item in self.figures.values()], self.last)


def _(template: str, /, **figures: Any) -> str:
    """Return a message that is worded at once, for text that is printed where it is made."""
    return _language.get().translations.gettext(template).format(**figures)


# The figures whose spelling depends on the language.


@dataclass(frozen=True)
class PlayerName:
    """A player's id in quotes, as in a message about an illegal move."""

    id: str | None  # A hand that is judged alone has none.

    def __str__(self) -> str:
        return quoted(self.id)

    @property
    def is_the_reader(self) -> bool:
        return not self.id or self.id == _language.get().reader


class Who(PlayerName):
    """A player at the start of a sentence."""

    def __str__(self) -> str:
        if self.is_the_reader:
            return str(Message("The player"))
        return str(Message("Player {id}", id=self.id))


class Whom(PlayerName):
    """A player inside a sentence."""

    def __str__(self) -> str:
        if self.is_the_reader:
            return str(Message("the player"))
        return str(Message("player {id}", id=self.id))


class Points(NamedTuple):
    n: int

    def __str__(self) -> str:
        return str(Plural("{n} point", "{n} points", self.n))


class Money(NamedTuple):
    amount: Decimal

    def __str__(self) -> str:
        return _language.get().money(self.amount)


class Name(NamedTuple):
    """A variant, a setting, a choice, a charge or a move, as it is spoken."""

    code: str

    def __str__(self) -> str:
        return _language.get().translations.pgettext(NAME_CONTEXT, self.code.replace("_", " "))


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


class Nth(NamedTuple):
    """A place that is counted from 0, as people count it: 0 is "1st"."""

    place: int

    def __str__(self) -> str:
        category = _language.get().ordinal_category(self.place + 1)
        return str(Message(_ORDINALS.get(category, _ORDINALS["other"]), n=self.place + 1))


class Product(NamedTuple):
    """A multiplication, written out."""

    times: int
    each: object
    total: object

    def __str__(self) -> str:
        return f"{self.times} \N{MULTIPLICATION SIGN} {self.each} = {self.total}"
