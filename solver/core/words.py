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


def ordinal(index: int) -> str:
    """As people count, from 1.

    >>> [ordinal(index) for index in (0, 2, 11, 21)]
    ['1st', '3rd', '12th', '22nd']
    """
    number = index + 1
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
