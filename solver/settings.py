"""How a setting is declared: its default, the values that it takes, and one sentence."""

from dataclasses import dataclass, field
from typing import Any

from solver.refusal import Fault, quoted
from solver.words import listed


@dataclass(frozen=True, slots=True)
class Setting:
    kind: type
    about: str
    bounds: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()
    nullable: bool = False

    @property
    def takes(self) -> str:
        if self.bounds:
            values = "a whole number from {} to {}".format(*self.bounds)
        else:
            values = listed(self.choices or ("true", "false"), "or")
        return f"{values}, or null" if self.nullable else values

    def fault(self, name: str, value: object) -> Fault | None:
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


def flag(default: bool, about: str) -> Any:
    return _declare(default, Setting(bool, about))


def number(default: int, low: int, high: int, about: str) -> Any:
    return _declare(default, Setting(int, about, (low, high)))


def number_or_none(default: int | None, low: int, high: int, about: str) -> Any:
    return _declare(default, Setting(int, about, (low, high), nullable=True))


def choice(choices: tuple[str, ...], about: str) -> Any:
    """The first choice is the default."""
    return _declare(choices[0], Setting(str, about, choices=choices))


def _declare(default: object, setting: Setting) -> Any:
    return field(default=default, metadata={"setting": setting})
