"""A second referee, for hands too large for the first: an integer programme over every meld.

It imports nothing from the product. A meld is some cards that stand for themselves, and a number
of jokers. SciPy chooses how many of each to make.
"""

from collections import Counter
from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from tests.oracles.referee import RANKS


def _melds(oracle, held, jokers):
    """(cards as themselves, other jokers, is a sequence, is pure), for every meld that is held."""
    rules, found = oracle.rules, set()
    limit = rules["max_jokers_per_sequence"]
    line = RANKS + ["A"] * (rules["ace"] == "high_or_low")
    usable = [
        card
        for card in held
        if card != "JK" and (rules["wild_as_natural"] or not oracle.is_joker(card))
    ]
    for suit in "SHDC":
        for length in range(3, 14):
            for at in range(len(line) - length + 1):
                there = [rank + suit for rank in line[at : at + length] if rank + suit in usable]
                most = min(jokers, length if limit is None else limit)
                for size in range(max(0, length - most), len(there) + 1):
                    for own in combinations(there, size):
                        wild = sum(map(oracle.is_joker, own))
                        is_pure = size == length
                        # With no limit, a wild card in an impure sequence is like any other joker.
                        if is_pure or (
                            (limit is not None or not wild)
                            and (wild < size or rules["joker_only_sequence"])
                        ):
                            found.add((own, length - size, True, is_pure))
    for rank in RANKS:
        alike = [
            rank + suit
            for suit in "SHDC"
            if rank + suit in held and not oracle.is_joker(rank + suit)
        ]
        for size in range(1 - rules["joker_only_set"], len(alike) + 1):
            for own in combinations(alike, size):
                for more in range(max(0, 3 - size), min(jokers, rules["max_set_size"] - size) + 1):
                    found.add((own, more, False, False))
    if rules["tunnela_is_pure"]:
        found |= {
            ((card,) * 3, 0, True, True)
            for card in held
            if held[card] > 2 and oracle.is_tunnela([card] * 3)
        }
    return sorted(found)


def best(oracle, cards):
    """(not valid, score, card points counted) of the best arrangement."""
    rules, held = oracle.rules, Counter(cards)
    jokers, discards = sum(map(oracle.is_joker, cards)), len(cards) - rules["hand_size"]
    if (special := oracle.best_special(cards)) == (False, 0, 0):
        return special
    # A discard is one more column: a lone card that is neither a meld nor counted.
    melds = _melds(oracle, held, jokers)
    columns = melds + [((card,), 0, False, False) for card in held]

    def row(of):
        return np.array([of(*column) for column in columns], float)

    is_discard = np.arange(len(columns)) >= len(melds)
    worth, size = row(lambda own, *_: oracle.worth(own)), row(lambda own, more, *_: len(own) + more)
    is_sequence, is_pure = row(lambda *meld: meld[2]), row(lambda *meld: meld[3])
    held_only = [
        *((row(lambda own, *_, card=card: own.count(card)), 0, held[card]) for card in held),
        (row(lambda own, more, *_: more + sum(map(oracle.is_joker, own))), 0, jokers),
        (is_discard, discards, discards),
    ]
    enough = [
        (is_sequence, rules["min_sequences"], np.inf),
        (is_pure, rules["min_pure_sequences"], np.inf),
        (is_sequence * (size > 3), rules["sequence_of_four"], np.inf),
    ]

    def most(gain, conditions, allowed=1):
        rows, low, high = zip(*held_only, *conditions, strict=True)
        found = milp(
            -gain,
            constraints=LinearConstraint(np.array(rows, float), low, high),
            integrality=np.ones(len(columns)),
            bounds=Bounds(0, 7 * allowed),
            options={"mip_rel_gap": 0},
        )
        assert found.status in (0, 2), found.message
        return None if found.status else round(-found.fun)

    total, ratings = oracle.worth(cards), [special] if special else []
    if (shed := most(worth, enough)) is not None:
        all_used = [*enough, (size, len(cards), len(cards))]
        if shed == total and (rules["loose_jokers"] or most(worth, all_used) is not None):
            return False, 0, 0
        ratings.append(oracle.capped(total - shed, is_full=False))
    short_is_full = rules["full_count_without_sequences"]
    exempt = worth if rules["loss_protection"] and not short_is_full else worth * is_discard
    if (shed := most(exempt, [(is_pure, 1, np.inf)], is_pure + is_discard)) is not None:
        ratings.append(oracle.capped(total - shed, is_full=short_is_full))
    bare = total - discards * max(oracle.worth([card]) for card in cards)
    ratings.append(
        oracle.capped(bare, is_full=short_is_full or rules["no_pure_sequence"] == "full_count")
    )
    return min(ratings)
