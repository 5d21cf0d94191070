"""English for programmers: the text of a refusal, and of a reason in the library."""

from collections.abc import Iterable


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
