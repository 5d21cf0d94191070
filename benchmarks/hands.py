"""Seeded hands. Each measurement takes new ones, so that no cache of answers could help."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from solver import VARIANTS, judge_groups, parse_cut, parse_groups, set_table

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
SHOE = DECK * 2 + ["JK"] * 4


class Hand(NamedTuple):
    wild: str
    groups: list[list[str]]

    @property
    def cards(self) -> list[str]:
        return [card for group in self.groups for card in group]

    def request(self, *, grouped: bool) -> dict[str, Any]:
        return {"wild_joker": self.wild} | (
            {"groups": self.groups} if grouped else {"cards": self.cards}
        )


def meld(rng: Random, size: int, *, run: bool, ranks: list[str]) -> list[str]:
    if run or size > 4:
        start, suit = rng.randrange(len(ranks) - size + 1), rng.choice("SHDC")
        return [rank + suit for rank in ranks[start : start + size]]
    rank = rng.choice(RANKS)
    return [rank + suit for suit in rng.sample("SHDC", size)]


def swap(rng: Random, groups: list[list[str]], shoe: list[str]) -> None:
    for _ in range(rng.randint(0, 2)):
        spare = Counter(shoe) - Counter(card for group in groups for card in group)
        group = rng.choice(groups)
        group[rng.randrange(len(group))] = rng.choice(list(spare.elements()))


def dealt(rng: Random) -> Hand:
    """13 random cards from two decks."""
    cut, *cards = rng.sample(SHOE, 14)
    return Hand(cut, [cards])


def valid(rng: Random) -> Hand:
    """A valid show with up to three jokers."""
    while True:
        wild, sizes = (
            rng.choice(DECK),
            rng.choice([(3, 3, 3, 4), (4, 3, 3, 3), (5, 4, 4), (3, 5, 5)]),
        )
        groups = [
            meld(rng, size, run=at < 2 or rng.random() < 0.5, ranks=[*RANKS, "A"])
            for at, size in enumerate(sizes)
        ]
        jokers = [card for card in SHOE if card == "JK" or card[:-1] == wild[:-1]]
        for joker in rng.sample(jokers, rng.randint(0, 3)):
            group = rng.choice(groups[1:])
            group[rng.randrange(len(group))] = joker
        cards = Hand(wild, groups).cards
        if Counter(cards) <= Counter(SHOE) and sum(card in jokers for card in cards) <= 3:
            table = set_table(VARIANTS["points"], parse_cut(wild))
            assert judge_groups(parse_groups(groups), table).valid
            return Hand(wild, groups)


def near(rng: Random) -> Hand:
    """A valid show with up to two cards swapped."""
    hand = valid(rng)
    swap(rng, hand.groups, SHOE)
    return hand


def mixed(rng: Random) -> dict[str, Any]:
    """A request: dealt cards or a near hand as grouped, half and half."""
    return (
        dealt(rng).request(grouped=False) if rng.random() < 0.5 else near(rng).request(grouped=True)
    )


def basic_dealt(rng: Random) -> list[str]:
    return rng.sample(DECK, 10)


def basic_near(rng: Random) -> list[str]:
    while True:
        groups = [meld(rng, size, run=rng.random() < 0.5, ranks=RANKS) for size in (3, 3, 4)]
        if len({card for group in groups for card in group}) == 10:
            swap(rng, groups, DECK)
            return [card for group in groups for card in group]
