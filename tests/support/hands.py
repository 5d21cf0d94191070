"""Hypothesis strategies for rules, and for the hands on which a search can go wrong.

Only about one dealt hand in 500 is valid, so these are built from melds, jokers and near misses.
"""

from collections import Counter
from dataclasses import dataclass

from hypothesis import strategies as st

from solver import VARIANTS, Rules, parse_cards, parse_cut, set_table
from tests.oracles.referee import RANKS, Oracle

SUITS = "SHDC"
DECK = [rank + suit for suit in SUITS for rank in RANKS]
INDIAN = [name for name in VARIANTS if VARIANTS[name].game == "indian" and name != "twenty_one"]

HOUSE_RULES = {
    "decks": st.integers(1, 3),
    "printed_jokers_per_deck": st.integers(0, 2),
    "wild_ranks": st.integers(0, 2),
    "ace": st.just("low"),
    "ace_points": st.sampled_from([1, 7, 11, 25]),
    "wild_as_natural": st.booleans(),
    "tunnela_is_pure": st.booleans(),
    "joker_only_sequence": st.booleans(),
    "joker_only_set": st.booleans(),
    "max_set_size": st.sampled_from([5, 6, 13]),
    "loose_jokers": st.booleans(),
    "loss_protection": st.booleans(),
    "no_pure_sequence": st.just("card_total"),
    "full_count_without_sequences": st.booleans(),
    "max_jokers_per_sequence": st.integers(0, 3),
    "sequence_of_four": st.booleans(),
    "max_score": st.sampled_from([10, 40, 1000]),
}


@dataclass
class Hand:
    rules: Rules
    wild_ranks: list
    cards: list

    @property
    def table(self):
        return set_table(self.rules, *[*map(parse_cut, self.wild_ranks), None][:2])

    @property
    def oracle(self):
        return Oracle(self.rules.settings(), self.wild_ranks)

    @property
    def parsed(self):
        return parse_cards(self.cards)


@st.composite
def indian_rules(draw, sizes):
    variant = VARIANTS[draw(st.sampled_from(INDIAN))]
    settings = draw(st.fixed_dictionaries({}, optional=HOUSE_RULES))
    size = draw(sizes)
    sequences = min(size // 3, draw(st.sampled_from([2, 1, 3, 0, 4])))
    pure = min(sequences, draw(st.sampled_from([1, 1, 2, 3, 0])))
    if settings.get("tunnela_is_pure"):
        settings["decks"] = 3
    if size <= 3 * max(sequences, 1):
        settings.pop("sequence_of_four", None)
    shape = {"hand_size": size, "min_sequences": sequences, "min_pure_sequences": pure}
    return variant.changed(settings | shape)


def piece(rng, ranks, jokers):
    """A few cards that are a meld, or nearly one."""
    rank, suit = rng.choice(ranks), rng.choice(SUITS)
    match rng.choice(["run", "run", "run", "set", "set", "tunnela", "jokers", "stray"]):
        case "run":
            start = RANKS.index(rank) - rng.randrange(3)
            cards = [
                RANKS[(start + step) % 13] + suit for step in range(rng.choice([3, 3, 4, 5, 7]))
            ]
        case "set":
            cards = [rank + each for each in rng.sample(SUITS, rng.choice([3, 4]))]
        case "tunnela":
            cards = [rank + suit] * 3
        case "jokers":
            cards = rng.choices(jokers, k=rng.randint(1, 4))
        case _:
            cards = [rng.choice(DECK)]
    if rng.random() < 0.3:
        cards[rng.randrange(len(cards))] = rng.choice(jokers)
    return cards


@st.composite
def hands(draw, sizes=st.sampled_from([13, 13, 10, 7]), extra=st.booleans()):  # noqa: B008
    rules = draw(indian_rules(sizes))
    rng = draw(st.randoms(use_true_random=True))
    # Few ranks make melds compete for cards, and put wild cards in their own place.
    start = rng.randrange(13)
    ranks = (RANKS * 2)[start : start + rng.choice([2, 4, 13])]
    wild_ranks = rng.choices(ranks, k=rules.wild_ranks)
    jokers = ["JK", "JK", *(rank + suit for rank in wild_ranks for suit in SUITS)]
    shoe = Counter(DECK * rules.decks + ["JK"] * rules.decks * rules.printed_jokers_per_deck)
    size, cards = rules.hand_size + draw(extra), []
    while len(cards) < size:
        for card in piece(rng, ranks if rng.random() < 0.9 else RANKS, jokers):
            if shoe[card]:
                shoe[card] -= 1
                cards.append(card)
    return Hand(rules, wild_ranks, cards[:size])


@st.composite
def hands_with_neighbours(draw, sizes, extra=st.booleans()):  # noqa: B008
    """Nearly complete, heavy with jokers, or heavy with twins."""
    size, rng = draw(sizes), draw(st.randoms(use_true_random=True))
    fixed = ("decks", "wild_ranks", "printed_jokers_per_deck")
    house = {
        name: each
        for name, each in HOUSE_RULES.items()
        if name not in fixed and rng.random() < 0.25
    }
    special = {
        "show_tunnelas": [None, None, max(1, size // 7)],
        "show_dublees": [None, None, size * 2 // 5],
        "show_jokers": [None, None, size * 2 // 5],
        "show_marriages": [None, None, 1 + size // 21],
        "dublees_to_escape": [None, None, size // 3],
        "joker_tunnela": [True, False],
        "printed_jokers_per_deck": [1, 2],
    }
    settings = draw(st.fixed_dictionaries(house)) | {
        name: rng.choice(each) for name, each in special.items()
    }
    sequences = min((size - 1) // 3, rng.choice([3, 3, 3, 4, 4, 2, 1]))
    pure = min(sequences, rng.choice([3, 3, 3, 1, 0]))
    shape = {"hand_size": size, "min_sequences": sequences, "min_pure_sequences": pure}
    rules = VARIANTS["twenty_one"].changed(settings | shape)
    start = rng.randrange(13)
    ranks = (RANKS * 2)[start : start + rng.choice([4, 7, 13])]
    cut = rng.choice([*(rank + suit for rank in ranks for suit in SUITS), "JK"])
    jokers = [card for card in ["JK", *DECK] if Oracle(rules.settings(), [cut]).is_joker(card)]
    marriage = Oracle(rules.settings(), [cut]).marriage
    shoe, cards = Counter(DECK * 3 + ["JK"] * 3 * rules.printed_jokers_per_deck), []
    size, heavy = size + draw(extra), rng.choice([[], [], jokers, "twins"])
    while len(cards) < size:
        some = piece(rng, ranks, jokers)
        if heavy and rng.random() < 0.4:
            some = (
                some[:1] * 2 if heavy == "twins" else rng.choice([marriage, rng.sample(jokers, 2)])
            )
        for card in some:
            if shoe[card]:
                shoe[card] -= 1
                cards.append(card)
    return Hand(rules, [cut], cards[:size])


@st.composite
def groupings(draw, cards, sizes=(3, 3, 4, 4, 5, 1, 2, 7)):
    """Cut where the pieces may have ended, so that some groups are melds."""
    groups, left = [], list(cards)
    while left:
        size = draw(st.sampled_from(sizes))
        groups.append(left[:size])
        left = left[size:]
    return groups


@st.composite
def basic_positions(draw, sizes=st.integers(1, 11)):  # noqa: B008
    """Rules, a hand, the melds on the table, whether a discard is open, and the card taken."""
    settings = {
        "ace": st.just("high_or_low"),
        "ace_points": st.just(15),
        "max_table_melds": st.integers(1, 4),
    }
    rules = VARIANTS["basic"].changed(draw(st.fixed_dictionaries({}, optional=settings)))
    rng = draw(st.randoms(use_true_random=True))
    oracle, start = Oracle(rules.settings()), rng.randrange(13)
    ranks = (RANKS * 2)[start : start + rng.choice([3, 6, 13])]
    left, melds, cards = set(DECK), [], []
    for _ in range(rng.randrange(25)):
        meld = piece(rng, ranks, DECK)
        if (
            len(melds) < rules.max_table_melds
            and set(meld) <= left
            and oracle.kind(meld) != "invalid"
        ):
            melds.append(rng.sample(meld, len(meld)))
            left -= set(meld)
    size = draw(sizes)
    while len(cards) < size:
        for card in piece(rng, ranks if rng.random() < 0.8 else RANKS, DECK):
            if card in left and len(cards) < size:
                left.remove(card)
                cards.append(card)
    may_discard = draw(st.booleans())
    taken = rng.choice([None, *cards]) if may_discard else None
    return rules, cards, melds, may_discard, taken


def rating(arrangement):
    return not arrangement.valid, arrangement.score, arrangement.counted
