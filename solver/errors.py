"""The two ways to stop: input that cannot be judged, and play that the rules forbid."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from solver.messages import Message


def count(number: int, noun: str) -> str:
    """Return a number with its noun.

    >>> count(1, "card"), count(0, "card")
    ('1 card', '0 cards')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return the words as a list in a sentence.

    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


Step = str | int


class Fault(NamedTuple):
    """One thing wrong, and where: `("groups", 1, 2)` is the third card of the second group."""

    code: str
    detail: str
    path: tuple[Step, ...] = ()


class Refusal(ValueError):
    """The input cannot be judged, for the reasons in `faults`."""

    def __init__(self, code: str, detail: str, *path: Step) -> None:
        super().__init__(code, detail, *path)
        self.faults: tuple[Fault, ...] = (Fault(code, detail, path),)

    def __str__(self) -> str:
        return " ".join(fault.detail for fault in self.faults)


class Illegal(Exception):
    """Something that could have happened, though the rules forbid it.

    It is a finding in a replay or an audit. Where a deal or a game is only to be settled, the
    service reports it as a refusal.
    """

    def __init__(self, message: "Message", *path: Step) -> None:
        super().__init__(message, *path)
        self.message, self.path = message, path


def refuse_all(faults: Iterable[Fault]) -> None:
    """Raise one refusal for all the faults, if there are any."""
    if found := tuple(faults):
        refusal = Refusal(found[0].code, found[0].detail, *found[0].path)
        refusal.faults = found
        raise refusal


def under(faults: Iterable[Fault], *path: Step) -> tuple[Fault, ...]:
    """Return the faults with `path` put before the place of each."""
    return tuple(fault._replace(path=path + fault.path) for fault in faults)


class within:  # noqa: N801  A class, as a generator's context manager is slow for every move.
    """Place any Refusal or Illegal that is raised inside the block under `path`."""

    __slots__ = ("_path",)

    def __init__(self, *path: Step) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Refusal):
            error.faults = under(error.faults, *self._path)
        elif isinstance(error, Illegal):
            error.path = self._path + error.path


_TURNS_TEXT = r"\u202a-\u202e\u2066-\u2069"
_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f"


def escaped(text: str, *, for_a_terminal: bool = False) -> str:
    """Show as its code each mark that turns text around, and each that a terminal would obey."""
    marks = _TURNS_TEXT + _CONTROLS if for_a_terminal else _TURNS_TEXT
    return re.sub(f"[{marks}]", lambda found: f"\\u{ord(found[0]):04x}", text)


def quoted(value: object) -> str:
    """Return a caller's value as text that is short and printable enough for a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 64 else value[:61] + "...")
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    return str(value)[:64]


def unknown_name(kind: str, name: str, known: Collection[str]) -> str:
    """Say that `name` is not known, and which known one is nearest."""
    nearest = get_close_matches(name[:64].lower(), known, n=1, cutoff=0)
    return f"There is no {kind} {quoted(name)}. The nearest is {nearest[0]!r}."
