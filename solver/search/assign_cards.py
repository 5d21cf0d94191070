"""Turns the shapes that the search chose into real cards, and finds the spare jokers a place."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from solver.cards import JOKER, Card, Cards, Groups, rank_of
from solver.hand import LayOff
from solver.melds import MAX_RUN, MIN_MELD, top_rank
from solver.rules import Rules
from solver.search.shapes import Shape
from solver.table import Table


class Grouping(NamedTuple):
    """Where each card of a hand goes."""

    melds: tuple[Cards, ...]
    deadwood: Cards
    discard: Card | None = None
    lay_offs: tuple[LayOff, ...] = ()


def assign_cards(
    cards: Sequence[Card],
    table: Table,
    pure: Sequence[Shape],
    others: Sequence[Shape],
    must_discard: bool,
) -> Grouping:
    """Return the hand grouped into the chosen shapes. Only the `others` take jokers."""
    left = sorted(cards)
    for shape in pure:
        for card in shape.cards:
            left.remove(card)
    all_jokers = table.jokers
    jokers = [card for card in left if card in all_jokers]
    if jokers:
        left = [card for card in left if card not in all_jokers]

    melds = []
    for shape in others:
        meld = []
        for card in shape.cards:
            if card == JOKER:
                meld.append(jokers.pop())
            else:
                left.remove(card)
                meld.append(card)
        melds.append(meld)

    discard = take_discard(left, jokers, table) if must_discard else None
    if jokers:
        _place_spare_jokers(jokers, melds, others, table.rules)
    return Grouping(
        (*[shape.cards for shape in pure], *map(tuple, melds)), (*left, *jokers), discard
    )


def around(groups: Groups, cards: Sequence[Card], table: Table) -> Grouping:
    """Return the groups of a special show or an escape, with the other cards left over."""
    rest = sorted((Counter(cards) - Counter(sum(groups, ()))).elements())
    left = [card for card in rest if card not in table.jokers]
    jokers = [card for card in rest if card in table.jokers]
    discard = take_discard(left, jokers, table) if len(cards) > table.rules.hand_size else None
    return Grouping(groups, (*left, *jokers), discard)


def take_discard(left: list[Card], jokers: list[Card], table: Table) -> Card:
    """Remove and return the best discard: the dearest card of `left`, or else a joker.

    A joker that is a value card is the last choice.
    """
    if left:
        discard = max(reversed(left), key=table.points.__getitem__)
    else:
        discard = min(reversed(jokers), key=table.value_cards.__contains__)
    (left or jokers).remove(discard)
    return discard


def _place_spare_jokers(
    spare: list[Card], melds: list[list[Card]], shapes: Sequence[Shape], rules: Rules
) -> None:
    """Move as many spare jokers as will go into the melds, or into melds of their own."""
    sequences = [index for index, shape in enumerate(shapes) if shape.sequences]
    if sequences:
        # Any sequence takes all that 13 cards allow. An impure one looks the least odd.
        index = max(sequences, key=lambda index: shapes[index].jokers)
        while len(melds[index]) + len(spare) > MAX_RUN:
            melds.append([spare.pop() for _ in range(MIN_MELD)])
        at_top = rank_of(shapes[index].cards[-1]) == top_rank(rules)
        melds[index] = spare + melds[index] if at_top else melds[index] + spare
        spare.clear()
        return
    for meld in _joker_melds(len(spare), rules):
        melds.append([spare.pop() for _ in range(meld)])
    for cards in melds[: len(shapes)]:
        while spare and len(cards) < rules.max_set_size:
            cards.append(spare.pop())


def _joker_melds(jokers: int, rules: Rules) -> list[int]:
    """The sizes of as many melds as jokers alone can make, as full as they can be."""
    sizes = [MIN_MELD] * (jokers // MIN_MELD)
    as_sequence = rules.joker_only_sequence and rules.max_jokers_per_sequence is None
    largest = MAX_RUN if as_sequence else rules.max_set_size
    for index in range(len(sizes)):
        sizes[index] = min(largest, sizes[index] + jokers - sum(sizes))
    return sizes
