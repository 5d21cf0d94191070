"""The scheme of docs/fair-deals.md, written from that page. It shares no code with the solver."""

import hashlib
import hmac
from itertools import count

from hypothesis import strategies as st

CUTS = ("wild_joker", "second_wild_joker")
DEALT = ("hands", *CUTS, "open_card", "stock")
IN_ORDER = [rank + suit for suit in "SHDC" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]

_LETTERS = st.characters(codec="utf-8", exclude_characters="\n\v\f\r\x85\u2028\u2029")
ANY_SEEDS = st.fixed_dictionaries(
    {"server_seed": st.text(st.characters(codec="utf-8"), min_size=32, max_size=100)},
    optional={"client_seeds": st.lists(st.text(_LETTERS, max_size=12), max_size=6)},
)


def commitment_to(server_seed):
    return hashlib.sha256(server_seed.encode()).hexdigest()


def seeds_for(name):
    server_seed = f"the platform's secret, {name}".ljust(32, "~")
    client_seeds = ["lucky 7", "नमस्ते"]
    commitment = commitment_to(server_seed)
    return {"server_seed": server_seed, "client_seeds": client_seeds, "commitment": commitment}


def numbers(seeds, label):
    for block in count():
        message = "\n".join([label, str(block), *seeds.get("client_seeds", [])])
        digits = hmac.new(seeds["server_seed"].encode(), message.encode(), "sha256").hexdigest()
        yield from (int(digits[at : at + 8], 16) for at in range(0, 64, 8))


def below(limit, stream):
    return next(number for number in stream if number < 2**32 // limit * limit) % limit


def shuffled(seeds, label, cards):
    cards, stream = sorted(cards, key=[*IN_ORDER, "JK"].index), numbers(seeds, label)
    for place in reversed(range(1, len(cards))):
        other = below(place + 1, stream)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def deal(seeds, players, rules, first_player=None):
    """What the route should answer."""
    cards = (IN_ORDER + ["JK"] * rules.printed_jokers_per_deck) * rules.decks
    shoe, hands = iter(shuffled(seeds, "deal", cards)), {who: [] for who in players}
    for who in list(players) * rules.hand_size:
        hands[who].append(next(shoe))
    dealt = {"commitment": commitment_to(seeds["server_seed"]), "hands": hands}
    dealt |= {name: next(shoe) for name in CUTS[: rules.wild_ranks]}
    first_player = first_player or players[below(len(players), numbers(seeds, "toss"))]
    if rules.format == "gin" and rules.gin_opening == "eleventh_card":
        hands[first_player].append(next(shoe))
    else:
        dealt["open_card"] = next(shoe)
    return dealt | {"stock": list(shoe), "first_player": first_player}


def from_seeds_alone(record):
    """The record with no card that the seeds fix."""
    moves = [
        {key: value for key, value in move.items() if (move["move"], key) not in _FIXED}
        for move in record["moves"]
    ]
    return {name: value for name, value in record.items() if name not in DEALT} | {"moves": moves}


_FIXED = {("draw", "card"), ("reshuffle", "stock")}
