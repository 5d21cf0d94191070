"""What the search for a near show works with: the melds, the ways to fill each, and their cost.

All that a search may still spend is one integer, the purse, with a field for each thing. The top
bit of each field is a guard. Paying is then one subtraction, and a guard that it clears shows that
something ran out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.cards import DECK, JOKER, NAMES, RANKS, SUITS, Card, Cards, Groups, card_of
from solver.melds import LONG_RUN, MAX_RUN, MIN_MELD, runs_up_to, top_rank
from solver.rules import Rules
from solver.search.shapes import MAX_SPAN
from solver.table import Table

_CARD_BITS, _COUNT_BITS = 4, 8
_MOST_COPIES, MOST = 0b111, 0b111_1111

_COUNTS = [1 << _COUNT_BITS * field for field in range(5)]
(
    PLACE,  # In the show.
    GAP,  # A place that no natural card of the hand fills.
    DISCARD,  # A natural card of the hand that gets no place.
    DRAW,  # A card drawn to lie in its own place.
    ANY_JOKER,  # From the hand or the shoe.
) = _COUNTS
_FIRST_CARD = _COUNT_BITS * len(_COUNTS)
HELD = tuple(1 << _FIRST_CARD + _CARD_BITS * card for card in range(DECK.stop))  # In the hand.
LEFT = tuple(one << _CARD_BITS * DECK.stop for one in HELD)  # Still to be drawn.

GUARDS = sum(_COUNTS) * (MOST + 1) + sum(HELD + LEFT) * (_MOST_COPIES + 1)
_ALL_COUNTS = sum(_COUNTS) * MOST


def count_of(thing: int, purse: int) -> int:
    """Return how many places, gaps, discards, draws or jokers a purse or a price has."""
    return (purse & _ALL_COUNTS) // thing & MOST


def mask_of(cards: Iterable[Card]) -> int:
    """Return the mask of the fields that count these cards in the hand."""
    return sum([HELD[card] for card in cards]) * _MOST_COPIES


def highest_held(cards: int) -> Card:
    """Return the highest card in a purse that has been masked down to cards in the hand."""
    return (cards.bit_length() - 1 - _FIRST_CARD) // _CARD_BITS


def covers(amount: int, price: int) -> bool:
    """Return whether an amount with no guards has as much of everything as the price asks."""
    return (GUARDS + amount - price) & GUARDS == GUARDS


class Outline(NamedTuple):
    """A meld's places. Only a joker fits one that is None."""

    places: tuple[Card | None, ...]
    is_sequence: bool = False
    most_jokers: int | None = None


@dataclass(frozen=True, eq=False)
class Family:
    """Outlines of one kind, and the cards that are in any of them. Each is made only once."""

    outlines: tuple[Outline, ...]
    cards: frozenset[Card]
    copies: int  # The most of one card that an outline has.

    def may_be_all_jokers(self, rules: Rules) -> bool:
        if self.outlines[0].is_sequence:
            return rules.joker_only_sequence
        return rules.joker_only_set or self is _LOOSE_JOKER


@lru_cache(maxsize=4096)
def families(card: Card | None, rules: Rules) -> tuple[Family, ...]:
    """Return the outlines that hold a card, or with None all of them."""
    longest, largest = MAX_SPAN + rules.sequence_of_four, min(MAX_SPAN, rules.max_set_size)
    if not rules.joker_only_set:  # Then a large meld may not part into small ones.
        largest = rules.max_set_size
        longest = longest if rules.joker_only_sequence else MAX_RUN
    found = [
        _runs(card, top_rank(rules), longest, rules.max_jokers_per_sequence),
        _sets(card, largest),
    ]
    if rules.tunnela_is_pure:
        found.append(_tunnelas(card, of_printed_jokers=rules.joker_tunnela))
    if rules.loose_jokers and card is None:
        found.append(_LOOSE_JOKER)
    return tuple(found)


def _family(card: Card | None, outlines: Iterable[Outline], copies: int = 1) -> Family:
    found = tuple(each for each in outlines if card is None or card in each.places)
    cards = frozenset(c for each in found for c in each.places if c is not None)
    return Family(found, cards, copies)


@cache
def _runs(card: Card | None, top: int, longest: int, most_jokers: int | None) -> Family:
    runs = (run for run in runs_up_to(top) if len(run) <= longest)
    return _family(card, (Outline(run, True, most_jokers) for run in runs))


@cache
def _sets(card: Card | None, largest: int) -> Family:
    fours = [tuple(card_of(rank, suit) for suit in SUITS) for rank in RANKS]
    threes = [three for four in fours for three in combinations(four, MIN_MELD)]
    larger = [four + (None,) * more for four in fours for more in range(largest - len(SUITS) + 1)]
    return _family(card, map(Outline, [*threes, *larger]))


@cache
def _tunnelas(card: Card | None, *, of_printed_jokers: bool) -> Family:
    cards = [*DECK, JOKER] if of_printed_jokers else DECK
    return _family(card, (Outline((each,) * MIN_MELD, True, 0) for each in cards), MIN_MELD)


_LOOSE_JOKER = _family(None, [Outline((None,))])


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
    needs_a_natural: bool  # Unless it is a pure sequence.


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
        is_pure = outline.is_sequence and count == gaps
        needs_a_natural = means.needs_a_natural and not is_pure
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


class Supply:
    """Takes every card that can be drawn as plentiful, until a show asks for too many of it."""

    def __init__(self, held: Counter[Card], left: Counter[Card], table: Table) -> None:
        self._held, self._left, self._rules, self._wild = held, left, table.rules, table.jokers
        # These never stand for themselves.
        barred = frozenset() if table.rules.wild_as_natural else table.jokers - {JOKER}
        self._in_hand = frozenset(held) - barred
        self._gone = barred.union([card for card in NAMES if not left.get(card)])
        self._jokers = sum([held[card] + left[card] for card in table.jokers])
        self._scarce: frozenset[Card] = frozenset()
        self._jokers_are_scarce = not self._jokers

    def purse(self) -> int:
        """Return a purse with the hand, the jokers, and the copies left of each card."""
        held = sum([HELD[card] * copies for card, copies in self._held.items()])
        left = sum([LEFT[card] * copies for card, copies in self._left.items()])
        return GUARDS + held + left + ANY_JOKER * self._jokers

    def means(self, anchor: Card | None) -> Iterator[tuple[Family, Means]]:
        """Yield what can fill the outlines of a card, once all higher natural cards are decided.

        Only what bears on each family is given, so that other hands can share its plans.
        """
        rules = self._rules
        for family in families(anchor, rules):
            needs_a_natural = anchor is None and not family.may_be_all_jokers(rules)
            cards, wild = family.cards, family.cards & self._wild
            held = frozenset(
                [card for card in cards & self._in_hand if card in wild or card <= (anchor or 0)]
            )
            if not (needs_a_natural or self._jokers_are_scarce):
                wild &= held
            gone, scarce = cards & self._gone, cards & self._scarce
            if family.copies > 1:  # One tunnela alone can ask for too many.
                scarce |= {card for card in cards if self._left[card] < family.copies}
            yield (
                family,
                Means(anchor, held, gone, scarce, wild, self._jokers_are_scarce, needs_a_natural),
            )

    def with_enough_jokers(self, plans: Iterable[Plan]) -> list[Plan]:
        """Leave out each plan that alone needs more jokers than there are."""
        if not self._jokers_are_scarce:
            return list(plans)
        return [plan for plan in plans if count_of(ANY_JOKER, plan.price) <= self._jokers]

    def jokers_left(self) -> list[Card]:
        """Return each joker that can be drawn."""
        return [card for card in sorted(self._wild) if self._left[card]]

    def filled(self, plans: Iterable[Plan], joker: Card | None = None) -> Groups | None:
        """Return the plans with a real card in every place. If any runs out, it becomes scarce.

        A place for a joker takes one from the hand, else `joker`, else the right card if it can.
        """
        held, left = dict(self._held), dict(self._left)
        groups: list[list[Card]] = []
        open_places: list[tuple[list[Card], int, Card]] = []
        for plan in plans:
            groups.append(
                group := [JOKER if card is None else card for card in plan.outline.places]
            )
            for at, card in enumerate(group):
                if card not in plan.taken + plan.drawn:
                    open_places.append((group, at, card))
                elif not (_take(card, held) or _take(card, left)):
                    self._scarce |= {card}
                    return None
        in_hand = [card for card in held if card in self._wild for _ in range(held[card])]
        # The hand's jokers go where the right card is hardest to draw.
        for group, at, right in sorted(open_places, key=lambda place: left.get(place[2], 0)):
            if in_hand:
                group[at] = in_hand.pop()
                continue
            choices = (right if joker is None else joker, right, *self.jokers_left())
            if (drawn := next((card for card in choices if _take(card, left)), None)) is None:
                self._jokers_are_scarce = True
                return None
            group[at] = drawn
        return tuple(map(tuple, groups))


def _take(card: Card, pile: dict[Card, int]) -> bool:
    if copies := pile.get(card):
        pile[card] = copies - 1
    return bool(copies)
