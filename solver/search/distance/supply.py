"""The cards that a show can be made of: those in the hand, and those still to be drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator

from solver.core.cards import JOKER, NAMES, Card, Groups
from solver.hand.table import Table
from solver.search.distance.outlines import Family, families
from solver.search.distance.plans import Means, Plan
from solver.search.distance.purse import ANY_JOKER, GUARDS, HELD, LEFT, count_of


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
        needs_a_natural = anchor is None and not self._rules.joker_only_sequence
        for family in families(anchor, self._rules):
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
