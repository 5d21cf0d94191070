"""A hand as a person types it. What parts its cards says whether, and how, it is grouped."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

from solver.cards import JOKER, KING, Card, Cards, Groups, rank_of, suit_of
from solver.errors import Refusal, quoted
from solver.notation import (
    JOKER_SPELLINGS,
    MAX_CARDS,
    RANK_SPELLINGS,
    STANDARD,
    SUIT_SPELLINGS,
    parse_card,
    parse_groups,
    platform_names,
)

MAX_TEXT = 4000
_MELD = 3


class TypedHand(NamedTuple):
    """A hand read from text: either `groups` or ungrouped `cards`. The other is None."""

    groups: Groups | None
    cards: Cards | None

    def ungrouped(self) -> "TypedHand":
        """Return the same cards without any groups."""
        return self if self.groups is None else TypedHand(None, sum(self.groups, ()))


class _Gap(IntEnum):
    """What lies between two cards, from the tightest up. A gap is its widest mark."""

    NOTHING = auto()
    HYPHEN = auto()
    SPACE = auto()
    DASH_OR_TAB = auto()
    COMMA = auto()
    QUOTE = auto()
    BREAK = auto()  # It parts groups, whatever else the text holds.


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_RANK, _SUIT = _any_of(RANK_SPELLINGS), _any_of(SUIT_SPELLINGS)
_CARD = (
    rf"(?ai:(?P<joker>{_any_of(JOKER_SPELLINGS)})"
    rf"|(?P<rank>{_RANK})(?:[ _-]?OF[ _-]?|[ _-]?)(?P<suit>{_SUIT})"
    rf"|(?P<suit_first>{_SUIT})[ _-]?(?P<rank_last>{_RANK})(?![0-9]))"
)
_BREAKS, _QUOTES = "|\n;/()[]{}", "\"'\u2018\u2019\u201c\u201d"
_MARKS = re.compile(rf"[\s,\-{re.escape(_BREAKS + _QUOTES)}]*")
_POSTGRES_PART = re.compile(r'[{}]|"[^"\\]*"|[^\s{},"|]+')
_POSTGRES_ARRAY = re.compile(rf"\{{(?:(?>{_POSTGRES_PART.pattern})|,)*+")
_FULL_STOP = re.compile(r"(?<![.\s])\.(?=[ \t]*$)", re.M)
_GROUP_NUMBER = re.compile(r"(?<![^\s,;|])(?:group ?)?\(?([0-9]{1,2})(?:[.):]|[ \t]+-(?=\s))", re.I)
_BULLET = re.compile(r"^[ \t]*(?:[•·◦▪*]|-(?=[ \t]))", re.M)
_AND = re.compile(
    r"(,[ \t]*|[ \t]+)(?:and|&)[ \t]+(?=[^\s,|]+(?: of \w+)?[ \t,]*(?:$|[|;]))", re.I | re.M
)
# Our own pages put a star on a wild card. Alone, it is a printed joker.
_STAR_ON_A_CARD, _STAR = re.compile(r"(?<=[\w♠-♧])[★☆]"), re.compile("[★☆]")
_AS_JSON = {"{": "[", "}": "]", "NULL": "null"}
# Other line ends and dashes; and marks that cannot be seen, which are dropped.
_PLAIN = str.maketrans(
    "\r\u2028\u2029\u2013\u2014\xa0", "\n\n\n-- ", "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"
)


def parse_hand(text: object, *, may_group: bool = True) -> TypedHand:
    """Read a hand that a person typed, as groups or as ungrouped cards.

    >>> parse_hand("ah-2h-3h, 10 of clubs")
    TypedHand(groups=((57, 9, 13), (43,)), cards=None)
    >>> parse_hand("A♥, 2♥, 3♥")
    TypedHand(groups=None, cards=(57, 9, 13))
    """
    if not isinstance(text, str):
        raise Refusal("wrong_type", f"Expected text in quotes, not {quoted(text)}.")
    if len(text) > MAX_TEXT:
        raise Refusal("too_long", f"A hand as text has at most {MAX_TEXT:,} characters.")
    if hand := _in_standard_names(text):
        return hand if may_group else hand.ungrouped()
    text = text.replace("\r\n", "\n").translate(_PLAIN).strip()
    if hand := _from_array(text):
        return hand if may_group else hand.ungrouped()
    text = _STAR.sub("JK", _STAR_ON_A_CARD.sub("", _FULL_STOP.sub("", text)))
    text = _without_list_marks(_AND.sub(_as_the_gap_before, text))
    names = tuple(platform_names.get())
    try:
        cards, gaps = _read(text, names)
    except Refusal as refusal:
        try:  # The platform's "10" may be a card, and still "10 of hearts" is the ten.
            cards, gaps = _read(text, ())
        except Refusal:
            raise refusal from None
    _check_has_no_range(cards, gaps)
    groups = _grouped(cards, gaps) if may_group else None
    return TypedHand(None, cards) if groups is None else TypedHand(groups, None)


def _as_the_gap_before(word: re.Match[str]) -> str:
    """An "and" before the last card stands for the comma or the space that parts the others."""
    return (
        ", " if re.search(r",\s*\S+(?: of \w+)?$", word.string[: word.start()], re.I) else word[1]
    )


def _without_list_marks(text: str) -> str:
    """Put a bar for each bullet, or for numbers that count up from 1. Others may be cards."""
    numbers = [int(number) for number in _GROUP_NUMBER.findall(text)]
    is_numbered = numbers == list(range(1, len(numbers) + 1))
    before, *items = (_GROUP_NUMBER if numbers else _BULLET).split(text)
    items = items[1::2] if numbers else items
    has_a_mark_on_each_line = all("\n" not in item.strip() for item in items)
    is_a_list = len(items) > 1 or bool(numbers)  # One star alone may be meant as a joker.
    if before.strip() or not (is_a_list and is_numbered and has_a_mark_on_each_line):
        return text
    return " | ".join(item.strip(" \t\n,;|") for item in items)


def _in_standard_names(text: str) -> TypedHand | None:
    """Read a hand spelt like "AH 2H 3H | 5C 6C JK" quickly. Return None for any other."""
    try:
        groups = [tuple(map(STANDARD.__getitem__, part.split(" "))) for part in text.split(" | ")]
    except KeyError:
        return None
    if max(map(len, groups)) == 1 or len(text) >= MAX_CARDS:
        return None
    return TypedHand(tuple(groups), None) if len(groups) > 1 else TypedHand(None, groups[0])


def _from_array(text: str) -> TypedHand | None:
    """Read a JSON or a PostgreSQL array. A null in it only pads a group to the others' length."""
    if _POSTGRES_ARRAY.fullmatch(text) and "," in text:
        text = _POSTGRES_PART.sub(lambda at: _AS_JSON.get(at[0], f'"{at[0].strip(_QUOTES)}"'), text)
    if not text.startswith("["):
        return None
    with suppress(ValueError, RecursionError):  # Read as text, it gets a single message.
        items = without_nulls(json.loads(text))
        groups = parse_groups([*items, []])[:-1]
        if any(isinstance(item, list) for item in items) or max(map(len, groups)) > 1:
            return TypedHand(groups, None)
        return TypedHand(None, sum(groups, ()))
    return None


def without_nulls(items: list[Any]) -> list[Any]:
    """Return a list of cards or groups without its padding."""
    return [without_nulls(it) if isinstance(it, list) else it for it in items if it is not None]


@lru_cache(maxsize=4)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    platform_name = rf"(?<!\w)(?P<platform_name>{_any_of(names) or '(?!)'})(?!\w)"
    return re.compile(rf"(?P<gap>(?>{_MARKS.pattern}))(?:{platform_name}|{_CARD})")


def _read(text: str, names: tuple[str, ...]) -> tuple[Cards, list[str]]:
    """Return the cards, and the text before, between and after them."""
    cards: list[Card] = []
    gaps, at, pattern = [], 0, _pattern(names)
    while found := pattern.match(text, at):
        gap, platform_name, joker, rank, suit, suit_first, rank_last = found.groups()
        spelt = {"rank": joker or rank or rank_last, "suit": suit or suit_first}
        cards.append(parse_card(platform_name or spelt))
        gaps.append(gap)
        at = found.end()
    if not _MARKS.fullmatch(text, at):
        words = re.finditer(rf"[^\s,{re.escape(_BREAKS + _QUOTES)}]+", text)
        word = next(each[0] for each in words if each.end() > at and each[0].strip("-"))
        raise Refusal(
            "unknown_card",
            f"{quoted(word)} is not a card. Write a rank (A, 2 to 10, J, Q, K) and a suit "
            "(S, H, D, C), such as 10H, or JK for a printed joker.",
        )
    if len(cards) > MAX_CARDS:
        raise Refusal("too_long", f"A list of cards or groups holds at most {MAX_CARDS}.")
    return tuple(cards), [*gaps, text[at:]]


@lru_cache(maxsize=256)
def _width(gap: str) -> _Gap:
    for marks, width in ((_BREAKS, _Gap.BREAK), (_QUOTES, _Gap.QUOTE), (",", _Gap.COMMA)):
        if any(mark in marks for mark in gap):
            return width
    if "\t" in gap or ("-" in gap and gap != "-"):
        return _Gap.DASH_OR_TAB
    return _Gap.HYPHEN if gap == "-" else _Gap.SPACE if gap else _Gap.NOTHING


class _Piece(NamedTuple):
    cards: Cards
    gaps: Sequence[str]  # Between its cards.

    def parted(self, at: Iterable[bool]) -> list["_Piece"]:
        ends = [index + 1 for index, is_parted in enumerate(at) if is_parted]
        spans = zip([0, *ends], [*ends, len(self.cards)], strict=True)
        return [_Piece(self.cards[start:end], self.gaps[start : end - 1]) for start, end in spans]

    def at_widest(self) -> tuple[_Gap, list["_Piece"]]:
        widths = list(map(_width, self.gaps))
        widest = max(widths, default=_Gap.NOTHING)
        return widest, self.parted(width == widest for width in widths)


def _check_has_no_range(cards: Cards, gaps: list[str]) -> None:
    """Refuse `4D-7D`, unless other cards show that a hyphen only parts them."""
    joined = [
        pair
        for at, pair in enumerate(pairwise(cards))
        if gaps[at + 1] == "-" or (gaps[at + 1].strip() == "-" and _are_alone(gaps, at))
    ]
    is_a_chain = any(pair == ("-", "-") for pair in pairwise(gaps))
    if joined and not is_a_chain and all(_steps_in_suit(*pair) > 1 for pair in joined):
        raise _two_readings("A hyphen may stand for the cards between two others")


def _are_alone(gaps: list[str], at: int) -> bool:
    """Whether this card and the next have no others in their group."""
    return all(
        index in (0, len(gaps) - 1) or _width(gaps[index]) > _Gap.DASH_OR_TAB
        for index in (at, at + 2)
    )


def _steps_in_suit(first: Card, last: Card) -> int:
    """Return how far up its suit the last card is from the first, or 0 if they share none."""
    is_one_suit = JOKER not in (first, last) and suit_of(first) == suit_of(last)
    return (rank_of(last) - rank_of(first)) % KING if is_one_suit else 0


def _check_breaks(pieces: list[_Piece], breaks: list[str], all_gaps: list[str]) -> None:
    """Refuse a break that may be meant as none."""
    around = [all_gaps[0], *breaks, all_gaps[-1]]
    marks = [gap.strip(" \t,-") for gap in around]
    has_bars = any("|" in gap for gap in breaks)
    for at, piece in enumerate(pieces):
        before, after = marks[at], marks[at + 1]
        touches = (at > 0 and before == "(") or (at + 1 < len(pieces) and after == ")")
        if len(piece.cards) == 1 and before[-1:] + after[:1] == "()" and touches:
            raise _two_readings("Its brackets may make a group of one card, or only mark a joker")
        is_short = len(piece.cards) < _MELD and "\n" in (before, after)
        runs_on = before == "\n" and _steps_in_suit(pieces[at - 1].cards[-1], piece.cards[0]) == 1
        if has_bars and (is_short or runs_on):
            raise _two_readings("Its line break may part groups, or a long line may have run on")


def _grouped(cards: Cards, all_gaps: list[str]) -> Groups | None:
    hand = _Piece(cards, all_gaps[1:-1])
    widest, pieces = hand.at_widest()
    if len(pieces) >= len(cards):
        _check_evenly_parted(hand, widest)
        # A bar beside a plain row of cards is the way to say that they are one group.
        is_one_group = widest < _Gap.BREAK and "|" in all_gaps[0] + all_gaps[-1]
        return (cards,) if is_one_group and cards else None
    if widest < _Gap.BREAK:
        if max(len(piece.cards) for piece in pieces) < _MELD:
            raise _two_readings("Its marks may part groups, or only cards")
        return tuple(piece.cards for piece in pieces)

    breaks = [gap for gap in hand.gaps if _width(gap) is _Gap.BREAK]
    _check_breaks(pieces, breaks, all_gaps)
    may_run_on = all(set(gap) <= set(",\n \t") for gap in breaks)
    # A list that runs on has no comma after its last card.
    if may_run_on and all("," in gap for gap in hand.gaps) and "," not in all_gaps[-1]:
        raise _two_readings("Its lines may be groups, or one list that runs on")
    groups: list[Cards] = []
    for piece, gap in zip(pieces, [*breaks, ""], strict=True):
        groups += chain(_within_breaks(piece), [()] * (gap.count("|") - 1))
    return tuple(groups)


def _within_breaks(piece: _Piece) -> Iterator[Cards]:
    widest, parts = piece.at_widest()
    if len(parts) > 1 and all(len(part.cards) >= _MELD for part in parts):
        yield from (part.cards for part in parts)
    elif widest is _Gap.COMMA and len(parts) < len(piece.cards):
        raise _two_readings("Its commas may part groups, or cards within a group")
    else:
        yield piece.cards


def _check_evenly_parted(hand: _Piece, width: _Gap) -> None:
    """Refuse cards whose gaps look uneven, as the rarer gap may be meant to part groups."""
    if width is _Gap.BREAK and len({gap.replace(" ", "") for gap in hand.gaps}) > 1:
        raise _two_readings("Every card stands alone, but not all are parted alike")
    if width in (_Gap.SPACE, _Gap.COMMA) and hand.gaps:
        narrowest = min(map(len, hand.gaps))
        sizes = [len(part.cards) for part in hand.parted(len(gap) > narrowest for gap in hand.gaps)]
        if len(sizes) > 2 and 2 * sum(size >= _MELD for size in sizes) > len(sizes):
            raise _two_readings("Its wider spaces may part groups, or mean nothing")


def _two_readings(why: str) -> Refusal:
    detail = (
        f"This hand can be read in two ways. {why}. Put | between groups, and spaces between cards."
    )
    return Refusal("ambiguous_text", detail)
