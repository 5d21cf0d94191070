"""The ways to fill an outline, and what each takes from the hand and the shoe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.core.cards import Card, Cards
from solver.hand.melds import LONG_RUN
from solver.search.distance.outlines import Family, Outline
from solver.search.distance.purse import ANY_JOKER, DRAW, GAP, HELD, LEFT, PLACE, covers

_MOST_HELD_IF_KEPT = 5  # Plans are kept between hands only where they are few, to bound the memory.


class Plan(NamedTuple):
    """A filled outline: its price in a purse, and which needs of a show it meets."""

    price: int
    sequences: int
    pure: int
    long: int
    outline: Outline
    taken: Cards  # From the hand, each to its own place.
    drawn: Cards  # Likewise. Jokers stand in the other places.


class Means(NamedTuple):
    """What a family's outlines can be filled with."""

    anchor: Card | None  # It must be taken from the hand.
    held: frozenset[Card]  # These may be.
    gone: frozenset[Card]  # These cannot be drawn.
    scarce: frozenset[Card]  # The copies drawn of these are counted.
    wild: frozenset[Card]
    jokers_are_scarce: bool
    needs_a_natural: bool  # In a sequence that is not pure.


def best_plans(family: Family, means: Means) -> tuple[Plan, ...]:
    """Return the family's plans, less those that another matches or betters in every way."""
    are_many = means.scarce or means.jokers_are_scarce or len(means.held) > _MOST_HELD_IF_KEPT
    return (_best_plans if are_many else _kept_plans)(family, means)


def _best_plans(family: Family, means: Means) -> tuple[Plan, ...]:
    different = {(plan.price, -plan.pure): plan for plan in _plans(family.outlines, means, 0)}
    best: list[Plan] = []
    by_size: dict[int, list[Plan]] = defaultdict(list)
    for _, plan in sorted(different.items()):
        rivals = by_size[len(plan.outline.places)]
        if not any(each.pure >= plan.pure and covers(plan.price, each.price) for each in rivals):
            best.append(plan)
            if means.scarce.isdisjoint(plan.drawn):  # The others are many, and seldom better.
                rivals.append(plan)
    return tuple(best)


_kept_plans = lru_cache(maxsize=4096)(_best_plans)


def drawing_plans(family: Family, means: Means) -> Iterator[Plan]:
    """Yield plans that between them draw each card to each place where it could lie."""
    return _plans(family.outlines, means, at_least=1)


def _plans(outlines: Iterable[Outline], means: Means, at_least: int) -> Iterator[Plan]:
    anchor = () if means.anchor is None else (means.anchor,)
    for outline in outlines:
        cards = _less([card for card in outline.places if card is not None], anchor)
        held = [card for card in cards if card in means.held]
        for size in range(len(held) + 1):
            for others in combinations(held, size):
                drawable = [card for card in _less(cards, others) if card not in means.gone]
                yield from _fillings(outline, anchor + others, drawable, means, at_least)


def _fillings(
    outline: Outline, taken: Cards, drawable: list[Card], means: Means, at_least: int
) -> Iterator[Plan]:
    gaps, limit = len(outline.places) - len(taken), outline.most_jokers
    fewest = max(at_least, 0 if limit is None else gaps - limit)
    for count in range(fewest, gaps + 1):
        is_impure = outline.is_sequence and count < gaps
        needs_a_natural = is_impure and means.needs_a_natural
        is_pure = outline.is_sequence and not is_impure
        # While jokers are plentiful, a card is drawn only where no joker will do.
        if means.jokers_are_scarce or is_pure or count in (fewest, needs_a_natural):
            for drawn in combinations(drawable, count):
                if not (needs_a_natural and means.wild.issuperset(drawn)):
                    is_long = outline.is_sequence and len(outline.places) >= LONG_RUN
                    price = _price(len(outline.places), taken, drawn, means)
                    yield Plan(price, outline.is_sequence, is_pure, is_long, outline, taken, drawn)


def _less(cards: list[Card], taken: Cards) -> list[Card]:
    left = cards.copy()
    for card in taken:
        left.remove(card)
    return left


def _price(size: int, taken: Cards, drawn: Cards, means: Means) -> int:
    price = size * (PLACE + GAP) + len(drawn) * DRAW
    for card in taken:
        price += HELD[card] if card in means.wild else HELD[card] - GAP
    for card in means.scarce.intersection(drawn):
        price += LEFT[card] * drawn.count(card)
    if means.jokers_are_scarce:
        price += ANY_JOKER * (size - sum([card not in means.wild for card in taken + drawn]))
    return price
