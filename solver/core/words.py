"""Small helpers for the sentences that explain a verdict."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "card"), count(0, "card")
    ('1 card', '0 cards')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final
