"""Two slow ways to count the cards between a hand and a show. They import nothing from the product.

`left` is a Counter of the cards that can be drawn.
"""

from collections import Counter
from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import lil_array

from tests.oracles.referee import RANKS

DECK = [rank + suit for suit in "SHDC" for rank in RANKS]


def shoe_of(rules):
    return Counter((DECK + ["JK"] * rules["printed_jokers_per_deck"]) * rules["decks"])


def by_exhaustion(oracle, cards, left):
    """Try every way to keep some of the hand and draw the rest, with the fewest drawn first."""
    size = oracle.rules["hand_size"]
    for draws in range(size + 1):
        for kept in set(combinations(sorted(cards), size - draws)):
            for drawn in set(combinations(sorted(left.elements()), draws)):
                if not oracle.best([*kept, *drawn])[0]:
                    return draws
    return None


class _Programme:
    """Counts the melds of every length that the shoe could make, and the cards that they use."""

    def __init__(self, oracle, cards, left):
        self.oracle, self.rules, self.held, self.left = oracle, oracle.rules, Counter(cards), left
        self.columns, self.rows = 0, []
        self.uses = {card: Counter() for card in ["JK", *DECK]}
        self.stand_ins = Counter()

    def new(self):
        self.columns += 1
        return self.columns - 1

    def require(self, terms, low=-np.inf, high=np.inf):
        self.rows.append((dict(terms), low, high))

    def exactly(self, cards):
        column = self.new()
        for card in cards:
            self.uses[card][column] += 1
        return column

    def with_jokers(self, cards, size, most_jokers, least_plain):
        """So many melds of this size, in which each of these cards may lie as itself."""
        melds, own = self.new(), {card: self.exactly([card]) for card in cards}
        for column in own.values():
            self.require({column: 1, melds: -1}, high=0)
        jokers = {melds: size} | dict.fromkeys(own.values(), -1)
        self.require(jokers, low=0)
        self.require(jokers | {melds: size - most_jokers}, high=0)
        plain = [column for card, column in own.items() if not self.oracle.is_joker(card)]
        self.require(dict.fromkeys(plain, 1) | {melds: -least_plain}, low=0)
        self.stand_ins.update(jokers)
        return melds

    def melds(self):
        rules, is_joker = self.rules, self.oracle.is_joker
        limit, pure, sequences, long = rules["max_jokers_per_sequence"], [], [], []
        for length in range(3, min(13, rules["hand_size"]) + 1):
            for ranks in self.oracle.stretches[length]:
                for suit in "SHDC":
                    run = [rank + suit for rank in sorted(ranks)]
                    own = [card for card in run if rules["wild_as_natural"] or not is_joker(card)]
                    most = length if limit is None else limit
                    made = [self.with_jokers(own, length, most, 1 - rules["joker_only_sequence"])]
                    if own == run:
                        made.append(self.exactly(run))
                        pure.append(made[-1])
                    sequences += made
                    long += made * (length > 3)
        for card in self.uses:
            if rules["tunnela_is_pure"] and self.oracle.is_tunnela([card] * 3):
                pure.append(self.exactly([card] * 3))
                sequences.append(pure[-1])
        for rank in RANKS:
            alike = [rank + suit for suit in "SHDC" if not is_joker(rank + suit)]
            for size in range(3, rules["max_set_size"] + 1):
                self.with_jokers(alike, size, size, 1 - rules["joker_only_set"])
        if rules["loose_jokers"]:
            self.stand_ins[self.new()] += 1
        self.require(dict.fromkeys(pure, 1), low=rules["min_pure_sequences"])
        self.require(dict.fromkeys(sequences, 1), low=rules["min_sequences"])
        self.require(dict.fromkeys(long, 1), low=rules["sequence_of_four"])

    def special(self, way):
        groups = {
            "tunnelas": [[card] * 3 for card in self.uses if self.oracle.is_tunnela([card] * 3)],
            "dublees": [[card] * 2 for card in self.uses],
            "jokers": [[card] for card in self.uses if self.oracle.is_joker(card)],
            "marriages": [self.oracle.marriage],
        }[way]
        self.require({self.exactly(group): 1 for group in groups}, low=self.rules[f"show_{way}"])
        for card in self.uses:
            self.exactly([card])

    def fewest_draws(self):
        jokers = [self.exactly([card]) for card in self.uses if self.oracle.is_joker(card)]
        standing_in = {column: -times for column, times in self.stand_ins.items()}
        self.require(dict.fromkeys(jokers, 1) | standing_in, 0, 0)
        size, drawn = Counter(), []
        for card, uses in self.uses.items():
            size.update(uses)
            drawn.append(self.new())
            self.require({**uses, drawn[-1]: -1}, high=self.held[card])
            self.require({drawn[-1]: 1}, high=self.left[card])
        self.require(size, self.rules["hand_size"], self.rules["hand_size"])
        matrix = lil_array((len(self.rows), self.columns))
        for at, (terms, _, _) in enumerate(self.rows):
            for column, factor in terms.items():
                matrix[at, column] = factor
        _, low, high = zip(*self.rows, strict=True)
        found = milp(
            np.isin(np.arange(self.columns), drawn).astype(float),
            constraints=LinearConstraint(matrix.tocsr(), low, high),
            integrality=np.ones(self.columns),
            bounds=Bounds(0, 21),
            options={"mip_rel_gap": 0},
        )
        assert found.status in (0, 2), found.message
        return None if found.status else round(found.fun)


def by_programme(oracle, cards, left):
    """The least of an integer programme for melds, and one for each special show."""
    programmes = [_Programme(oracle, cards, left)]
    programmes[0].melds()
    for way in ("tunnelas", "dublees", "jokers", "marriages"):
        if oracle.rules[f"show_{way}"]:
            programmes.append(_Programme(oracle, cards, left))
            programmes[-1].special(way)
    draws = [each.fewest_draws() for each in programmes]
    return min((each for each in draws if each is not None), default=None)


def outs_by(distance, oracle, cards, left):
    """Draw each card in turn, and count again."""
    away = distance(oracle, cards, left)
    return {
        card: copies
        for card, copies in left.items()
        if away and copies and distance(oracle, [*cards, card], left - Counter([card])) < away
    }
