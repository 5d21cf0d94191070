"""A slow referee that tries everything. It imports nothing from the product.

Cards are their names, and rules are a plain dict of settings.
"""

from functools import cache
from itertools import combinations

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def subsets(bits):
    subset = bits
    while subset:
        yield subset
        subset = (subset - 1) & bits
    yield 0


class Oracle:
    def __init__(self, rules, wild_ranks=()):
        """Under neighbour_jokers, `wild_ranks` holds the cut card."""
        self.rules, self.wild_ranks, self.marriage = rules, wild_ranks, []
        if rules["neighbour_jokers"]:
            cut = wild_ranks[0].replace("JK", "AS")
            self.wild_ranks, at = [cut[:-1]], RANKS.index(cut[:-1])
            self.marriage = sorted(RANKS[(at + step) % 13] + cut[-1] for step in (-1, 0, 1))
        line = RANKS + ["A"] * (rules["ace"] == "high_or_low")
        self.stretches = {
            length: [set(line[at : at + length]) for at in range(len(line) - length + 1)]
            for length in range(3, 14)
        }

    def is_joker(self, card):
        return card == "JK" or card[:-1] in self.wild_ranks or card in self.marriage

    def is_tunnela(self, cards):
        if len(cards) != 3 or len(set(cards)) != 1:
            return False
        if cards[0] == "JK":
            return self.rules["joker_tunnela"]
        return self.rules["wild_as_natural"] or not self.is_joker(cards[0])

    def special(self, tunnelas, dublees, jokers, marriages):
        """The rating of a special show or an escape with so many of each, if there is one."""
        reached = {
            "tunnelas": tunnelas,
            "dublees": dublees,
            "jokers": jokers,
            "marriages": marriages,
        }
        if any(have >= (self.rules[f"show_{way}"] or 99) for way, have in reached.items()):
            return False, 0, 0
        return (True, 0, 0) if dublees >= (self.rules["dublees_to_escape"] or 99) else None

    def best_special(self, cards):
        ratings = [
            self.special(
                sum(hand.count(card) // 3 for card in set(hand) if self.is_tunnela([card] * 3)),
                sum(hand.count(card) // 2 for card in set(hand)),
                sum(map(self.is_joker, hand)),
                min(map(hand.count, self.marriage), default=0),
            )
            for hand in combinations(cards, self.rules["hand_size"])
        ]
        return min(filter(None, ratings), default=None)

    def capped(self, counted, is_full):
        cap = self.rules["max_score"] or counted
        return True, cap if is_full else min(counted, cap), counted

    def worth(self, cards):
        values = {"A": self.rules["ace_points"], "J": 10, "Q": 10, "K": 10}
        ranks = [card[:-1] for card in cards if not self.is_joker(card)]
        return sum(values.get(rank) or int(rank) for rank in ranks)

    def fits_a_run(self, cards, length):
        ranks = {card[:-1] for card in cards}
        return (
            len({card[-1] for card in cards}) == 1
            and len(ranks) == len(cards)
            and any(ranks <= stretch for stretch in self.stretches.get(length, []))
        )

    def few_enough_stand_in(self, cards, plain):
        limit = self.rules["max_jokers_per_sequence"]
        if limit is None or len(cards) - len(plain) <= limit:
            return True
        wild = {card for card in cards if card != "JK" and self.is_joker(card)}
        return self.rules["wild_as_natural"] and any(
            self.fits_a_run([*plain, *themselves], len(cards))
            for themselves in combinations(wild, len(cards) - len(plain) - limit)
        )

    def kind(self, cards):
        rules = self.rules
        plain = [card for card in cards if not self.is_joker(card)]
        if len(cards) < 3:
            return "invalid"
        may_be_pure = "JK" not in cards and (rules["wild_as_natural"] or len(plain) == len(cards))
        if may_be_pure and self.fits_a_run(cards, len(cards)):
            return "pure_sequence"
        if rules["tunnela_is_pure"] and self.is_tunnela(cards):
            return "pure_sequence"
        is_run = self.fits_a_run(plain, len(cards)) or (not plain and rules["joker_only_sequence"])
        if is_run and len(cards) <= 13 and self.few_enough_stand_in(cards, plain):
            return "impure_sequence"
        one_rank = len({card[:-1] for card in plain}) <= 1 and len(set(plain)) == len(plain)
        is_set = one_rank and len(cards) <= rules["max_set_size"]
        return "set" if is_set and (plain or rules["joker_only_set"]) else "invalid"

    def rate(self, cards, loose, sequences, pure, in_pure, long):
        """(not valid, score, card points counted): the lowest is the best arrangement."""
        rules, total = self.rules, self.worth(cards)
        enough = sequences >= rules["min_sequences"] and pure >= rules["min_pure_sequences"]
        enough = enough and (long or not rules["sequence_of_four"])
        excused = rules["loose_jokers"] and all(map(self.is_joker, loose))
        if enough:
            counted = score = self.worth(loose)
        elif rules["full_count_without_sequences"]:
            counted, score = total, rules["max_score"]
        elif pure:
            counted = score = total - in_pure if rules["loss_protection"] else total
        else:
            counted = total
            score = rules["max_score"] if rules["no_pure_sequence"] == "full_count" else total
        if rules["max_score"] is not None:
            score = min(score, rules["max_score"])
        return not (enough and (not loose or excused)), score, counted

    def as_grouped(self, groups):
        kinds = [self.kind(group) for group in groups]

        def cards_in(kind):
            return [card for at, group in enumerate(groups) if kinds[at] == kind for card in group]

        special = self.special(
            sum(map(self.is_tunnela, groups)),
            sum(len(group) == 2 and len(set(group)) == 1 for group in groups),
            max((len(group) for group in groups if all(map(self.is_joker, group))), default=0),
            sum(bool(group) and sorted(group) == self.marriage for group in groups),
        )
        by_melds = self.rate(
            [card for group in groups for card in group],
            cards_in("invalid"),
            sum(kind.endswith("sequence") for kind in kinds),
            kinds.count("pure_sequence"),
            self.worth(cards_in("pure_sequence")),
            any(
                kind.endswith("sequence") and len(group) > 3
                for kind, group in zip(kinds, groups, strict=True)
            ),
        )
        return min(by_melds, special or by_melds)

    def best(self, cards):
        """Rate every way to choose disjoint melds, and with an extra card every discard."""
        places = range(len(cards))

        def pick(bits):
            return [cards[at] for at in places if bits >> at & 1]

        # A choice of places, as bits -> what melds that use exactly those places can amount to.
        everything, melded = 2 ** len(cards) - 1, {0: {(0, 0, 0, False)}}
        for meld in range(everything + 1):
            if (kind := self.kind(pick(meld))) == "invalid":
                continue
            is_sequence, is_pure = kind != "set", kind == "pure_sequence"
            worth = self.worth(pick(meld)) * is_pure
            is_long = is_sequence and meld.bit_count() > 3
            # Join it to every choice so far that uses none of its places.
            for used in subsets((2 ** meld.bit_length() - 1) & ~meld):
                for sequences, pure, in_pure, long in melded.get(used, ()):
                    amount = (
                        sequences + is_sequence,
                        pure + is_pure,
                        in_pure + worth,
                        long or is_long,
                    )
                    melded.setdefault(used | meld, set()).add(amount)

        discards = [1 << at for at in places] if len(cards) > self.rules["hand_size"] else [0]
        by_melds = min(
            self.rate(pick(everything - discard), pick(everything - discard - used), *amount)
            for used, amounts in melded.items()
            for discard in discards
            if not discard & used
            for amount in amounts
        )
        return min(by_melds, self.best_special(cards) or by_melds)

    def least_left(self, cards, table_melds, may_discard, taken):
        """Basic rummy: play out every order of melds and single lay-offs."""

        @cache
        def play(hand, piles):
            options = [self.worth(hand)]
            if may_discard:
                options += [self.worth(hand - {card}) for card in hand if card != taken]
            for pile in piles:
                for card in hand:
                    if self.kind([*pile, card]) != "invalid":
                        options.append(play(hand - {card}, piles - {pile} | {pile | {card}}))
            if len(piles) < self.rules["max_table_melds"]:
                # A longer meld is three cards and then lay-offs.
                for meld in map(frozenset, combinations(hand, 3)):
                    if self.kind(list(meld)) != "invalid":
                        options.append(play(hand - meld, piles | {meld}))
            return min(options)

        return play(frozenset(cards), frozenset(map(frozenset, table_melds)))
