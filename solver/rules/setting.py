"""How a setting is declared. The audit, the desk, the manual and the reference follow from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, ClassVar

from solver.errors import Fault, listed, quoted
from solver.messages import Message, Name

MOST_POINTS = 1000  # Far above any real cap or penalty.

Names = tuple[str, ...]

INDIAN: Names = ("indian",)
BASIC: Names = ("basic",)
GIN: Names = ("gin",)
EVERY_GAME = INDIAN + BASIC + GIN


class Subject(StrEnum):
    """What an audit is about."""

    HAND = "hand"
    DEAL = "deal"
    GAME = "game"
    REPLAY = "replay"


# The subjects that a setting can affect.
Subjects = tuple[Subject, ...]
HANDS: Subjects = tuple(Subject)
DEALS: Subjects = (Subject.DEAL, Subject.GAME, Subject.REPLAY)
RECORDS: Subjects = (Subject.REPLAY,)
MATCHES: Subjects = (Subject.GAME,)


@dataclass(frozen=True, slots=True)
class Setting:
    """One setting of the rules: what it means, the values it takes and where it applies."""

    kind: type
    about: str  # A label that a player can read. Reports print it before the value.
    bounds: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()
    nullable: bool = False
    usual: tuple[object, ...] = ()  # The values that platforms use. An audit tries each.
    if_null: str = ""  # What null means.
    note: str = ""  # A sentence more, for programmers.
    matters_when_off: bool = False  # A report may then list it even though it is off.
    needs: str | None = None  # A setting that must be on for it to do anything, or "money".
    role: str | None = None  # The one role whose lone hand it can affect.
    # Those left empty are the topic's.
    topic: str = ""
    games: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()  # Or, if the topic has none either, all.
    subjects: Subjects = ()
    usual_from_hand_size: int = 0  # No platform is known to change it for a smaller hand.

    @property
    def description(self) -> str:
        """The setting's entry in the reference."""
        null = f"; null: {self.if_null}" if self.if_null else ""
        return f"{self.about}{null}. {self.note}" if self.note else f"{self.about}{null}."

    @property
    def help(self) -> Message:
        """The label as a sentence, with what it means to leave the setting unset."""
        label = Message(self.about)
        if self.if_null:
            return Message("{label}; unset: {meaning}.", label=label, meaning=Message(self.if_null))
        return Message("{label}.", label=label)

    @property
    def takes(self) -> str:
        """The allowed values, as an error message lists them."""
        if self.bounds:
            values = "a whole number from {} to {}".format(*self.bounds)
        else:
            values = listed(self.choices or ("true", "false"), "or")
        return f"{values}, or null" if self.nullable else values

    def fault(self, name: str, value: object) -> Fault | None:
        """Return what is wrong with a value for this setting, if anything."""
        if value is None and self.nullable:
            return None
        if type(value) is not self.kind:
            code = "wrong_type"
        elif self.bounds and value not in range(self.bounds[0], self.bounds[1] + 1):
            code = "out_of_range"
        elif self.choices and value not in self.choices:
            code = "unknown_value"
        else:
            return None
        return Fault(code, f"{name} takes {self.takes}, not {quoted(value)}.", (name,))


def value_in_words(value: object) -> object:
    """Return a setting's value as the figure of a message."""
    if isinstance(value, bool):
        return Message("yes") if value else Message("no")
    if isinstance(value, str):
        return Name(value)
    return Message("none") if value is None else value


@dataclass(frozen=True, kw_only=True)
class Topic:
    """Some settings that belong together, and where they apply unless one says otherwise."""

    TITLE: ClassVar[str]
    GAMES: ClassVar[tuple[str, ...]] = INDIAN
    FORMATS: ClassVar[tuple[str, ...]] = ()
    SUBJECTS: ClassVar[Subjects] = HANDS
    USUAL_FROM_HAND_SIZE: ClassVar[int] = 0


def declared_in(topic: type[Topic]) -> Iterator[tuple[str, Setting]]:
    """Yield a topic's settings by name, with the topic's defaults filled in."""
    for each in fields(topic):
        declared: Setting = each.metadata["setting"]
        filled = replace(
            declared,
            topic=topic.TITLE,
            games=declared.games or topic.GAMES,
            formats=declared.formats or topic.FORMATS,
            subjects=declared.subjects or topic.SUBJECTS,
            usual_from_hand_size=declared.usual_from_hand_size or topic.USUAL_FROM_HAND_SIZE,
        )
        yield each.name, filled


def flag(default: bool, about: str, **more: Any) -> Any:
    """Declare a setting that is true or false."""
    more.setdefault("usual", (True, False))
    return _declare(default, Setting(bool, about, **more))


def number(default: int, low: int, high: int, about: str, **more: Any) -> Any:
    """Declare a whole number from `low` to `high`."""
    return _declare(default, Setting(int, about, (low, high), **more))


def number_or_none(default: int | None, low: int, high: int, about: str, **more: Any) -> Any:
    """Declare a whole number that may be null."""
    return _declare(default, Setting(int, about, (low, high), nullable=True, **more))


def choice(choices: tuple[str, ...], about: str, **more: Any) -> Any:
    """Declare one of some names. The first is the default."""
    more.setdefault("usual", choices)
    return _declare(choices[0], Setting(str, about, choices=choices, **more))


def _declare(default: object, setting: Setting) -> Any:
    return field(default=default, metadata={"setting": setting})
