"""The rules in force together with the cut: which cards are jokers, and what each is worth."""

from functools import cache
from typing import NamedTuple

from solver.cards import ACE, DECK, JOKER, Card, Cut, rank_of
from solver.refusal import Refusal
from solver.rules import Rules

CUT_FIELDS = ("wild_joker", "second_wild_joker")


class Table(NamedTuple):
    rules: Rules
    cuts: tuple[Cut | None, Cut | None]
    jokers: frozenset[Card]
    points: tuple[int, ...]  # Indexed by card.

    def before_second_joker(self) -> "Table":
        return set_table(self.rules, self.cuts[0], None)


def set_table(rules: Rules, wild_joker: Cut | None, second_wild_joker: Cut | None = None) -> Table:
    """The table at which hands are judged. A cut of None says that there is none."""
    cuts = (wild_joker, second_wild_joker)
    ranks = []
    for index, cut in enumerate(cuts):
        if cut is None:
            continue
        name = CUT_FIELDS[index]
        if index >= rules.wild_ranks:
            detail = f"These rules have wild_ranks {rules.wild_ranks}, so there is no {name}."
            raise Refusal("not_in_this_game", detail, name)
        if cut.card == JOKER and not rules.printed_jokers_per_deck:
            raise Refusal("too_many_copies", "This shoe has no printed joker to cut.", name)
        ranks.append(cut.rank)
    return Table(rules, cuts, *_worth(rules.ace_points, frozenset(ranks)))


@cache  # At most 25 values of an ace by 92 sets of wild ranks.
def _worth(ace_points: int, wild_ranks: frozenset[int]) -> tuple[frozenset[Card], tuple[int, ...]]:
    jokers = frozenset([JOKER, *(card for card in DECK if rank_of(card) in wild_ranks)])
    points = [0] * DECK.stop
    for card in set(DECK) - jokers:
        points[card] = ace_points if rank_of(card) == ACE else min(rank_of(card), 10)
    return jokers, tuple(points)
