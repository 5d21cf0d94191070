"""Every spelling of a card that can mean only one thing. Spellings stop here."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from types import MappingProxyType
from typing import TypeVar

from solver.cards import ACE, JOKER, NAMES, RANK_NAMES, RANKS, Card, Cards, Cut, card_of, cut_of
from solver.errors import Fault, Refusal, quoted, refuse_all, under
from solver.inputs import as_whole

T = TypeVar("T")

MAX_CARDS = 200  # More than three decks, so it turns away no real list.

# A platform's own names for cards, which are read ahead of every spelling here.
platform_names: ContextVar[Mapping[str, Card]] = ContextVar(
    "platform_names", default=MappingProxyType({})
)

RANK_SPELLINGS = (
    {str(rank): rank for rank in RANKS}
    | {name: rank for rank, name in RANK_NAMES.items()}
    | {"1": ACE, "T": 10, "JACK": 11, "QUEEN": 12, "KING": 13, "ACE": ACE}
    | {
        word: rank
        for rank, word in enumerate(
            ["TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN"], 2
        )
    }
)
SUIT_SPELLINGS = {
    spelling: suit
    for suit, (word, symbols) in enumerate(
        [("SPADE", "♠♤"), ("HEART", "♥♡❤"), ("DIAMOND", "♦♢"), ("CLUB", "♣♧")]
    )
    for spelling in (word[0], word, word + "S", *symbols)
}
JOKER_SPELLINGS = ("JK", "JOKER", "PJ", "JKR", "🃏")
_SPELLINGS = dict.fromkeys(JOKER_SPELLINGS, JOKER) | {
    spelling: card_of(rank, suit)
    for rank_name, rank in RANK_SPELLINGS.items()
    for suit_name, suit in SUIT_SPELLINGS.items()
    for joint in ("", "-", "_")
    for spelling in (
        rank_name + joint + suit_name,
        suit_name + joint + rank_name,
        f"{rank_name}{joint}OF{joint}{suit_name}",
        f"{rank_name} OF {suit_name}",
    )
}
STANDARD = {name: card for card, name in NAMES.items()}
_CUTS = {card: cut_of(card) for card in NAMES}

# Upper-cases ASCII alone (str.upper turns a long s into S), and drops variation selectors.
_FOLD = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "\ufe0e\ufe0f")


def _folded(value: object) -> str:
    value = as_whole(value)
    return str(value).translate(_FOLD).strip() if type(value) in (str, int) else ""


def _platform_card(value: object) -> Card | None:
    names = platform_names.get()
    return names.get(str(value).strip()) if names and type(value) in (str, int) else None


def parse_card(value: object) -> Card:
    """Read one card.

    >>> {parse_card(ten) for ten in ("10H", " th", "H-10", "10♥", {"rank": 10, "suit": "hearts"})}
    {41}
    """
    if type(value) is str and value in STANDARD:  # No platform's name can be one of these.
        return STANDARD[value]
    value = as_whole(value)
    if (card := _platform_card(value)) is not None:
        return card
    if type(value) is int:
        raise Refusal(
            "bare_integer",
            f"{quoted(value)} is a bare integer, and every server numbers its cards differently. "
            'Send the rank and suit as text, such as "10H".',
        )
    if isinstance(value, Mapping):
        return _parse_object(_spelt_out(value))
    if (card := _SPELLINGS.get(_folded(value))) is None:
        raise Refusal(
            "unknown_card",
            f"{quoted(value)} is not a card. Write a rank (A, 2 to 10, J, Q, K) and a suit "
            "(S, H, D, C), such as 10H, or JK for a printed joker.",
        )
    return card


def _spelt_out(card: Mapping[object, object]) -> Mapping[object, object]:
    if card.get("rank") is not None:
        return card
    return {"rank": card.get("r"), "suit": card.get("suit") or card.get("s")}


def _parse_object(value: Mapping[object, object]) -> Card:
    rank, suit = _folded(value.get("rank")), _folded(value.get("suit"))
    if rank in RANK_SPELLINGS and suit in SUIT_SPELLINGS:
        return card_of(RANK_SPELLINGS[rank], SUIT_SPELLINGS[suit])
    if rank in JOKER_SPELLINGS and (value.get("suit") in (None, "") or suit in JOKER_SPELLINGS):
        return JOKER
    raise Refusal(
        "unknown_card",
        'A card as an object has a rank and a suit: {"rank": "10", "suit": "hearts"}, '
        'or {"rank": "joker"}.',
    )


def parse_cards(value: object) -> Cards:
    """Read a list of cards, or one string of cards parted by spaces or commas."""
    if isinstance(value, str):
        value = value.replace(",", " ").split(maxsplit=MAX_CARDS)
    items = _as_list(value, 'a list of cards, or one string such as "AH 2H 3H"')
    try:
        return tuple([STANDARD[item] for item in items])
    except (KeyError, TypeError):
        return _parse_each(items, parse_card)


def parse_groups(value: object) -> tuple[Cards, ...]:
    """Read a list of groups, or one string with `|` between its groups."""
    if isinstance(value, str) and "|" in value:
        return _parse_each(_as_list(value.split("|", MAX_CARDS), "groups"), parse_cards)
    items = _as_list(value, 'a list of groups, or one string with "|" between the groups')
    groups = _parse_each(items, _parse_group)
    if len(groups) > 1 and not any(map(_is_list, items)) and max(map(len, groups)) == 1:
        raise Refusal(
            "flat_groups",
            "This is a flat list of single cards, and as groups every one would lose. "
            "Send ungrouped cards as `cards`, or make each group a list of its own.",
        )
    return groups


def parse_cut(value: object) -> Cut:
    """Read the card that was cut, or a bare rank. A printed joker makes the aces wild."""
    if isinstance(value, str) and value in STANDARD:
        return _CUTS[STANDARD[value]]
    bare = value if isinstance(value, str) and _platform_card(value) is None else None
    if bare is not None and bare.strip() == "j":
        detail = (
            "As the cut, 'j' may be a jack or a printed joker. Write J for a jack or JK for a "
            "joker, or name it in the card-names file."
        )
        raise Refusal("ambiguous_text", detail)
    if isinstance(value, Mapping) and value.keys() in ({"rank"}, {"r"}):
        [bare] = value.values()  # No names file can take this for a card.
    if rank := RANK_SPELLINGS.get(_folded(bare)):
        return Cut(rank)
    return _CUTS[parse_card(value)]


def _parse_group(value: object) -> Cards:
    is_one_card = type(value) is not list and type(as_whole(value)) in (dict, int)
    return (parse_card(value),) if is_one_card else parse_cards(value)


def _is_list(value: object) -> bool:
    return isinstance(value, (list, tuple))


def _as_list(value: object, wanted: str) -> list[object] | tuple[object, ...]:
    if not isinstance(value, (list, tuple)):
        raise Refusal("wrong_type", f"Expected {wanted}, not {quoted(value)}.")
    if len(value) > MAX_CARDS:
        raise Refusal("too_long", f"A list of cards or groups holds at most {MAX_CARDS}.")
    return value


def _parse_each(
    items: list[object] | tuple[object, ...], parse: Callable[[object], T]
) -> tuple[T, ...]:
    parsed: list[T] = []
    faults: list[Fault] = []
    for index, item in enumerate(items):
        try:
            parsed.append(parse(item))
        except Refusal as refusal:
            faults += under(refusal.faults, index)
            if len(faults) > MAX_CARDS:
                break
    if faults:
        refuse_all(faults)
    return tuple(parsed)


class reading_names:  # noqa: N801
    """A context manager in which a platform's card names are tried before the usual ones."""

    def __init__(self, names: Mapping[str, Card]) -> None:
        self._names = names

    def __enter__(self) -> None:
        self._token = platform_names.set(self._names)

    def __exit__(self, *_: object) -> None:
        platform_names.reset(self._token)
