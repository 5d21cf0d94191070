"""Many requests in one variant, odd ones among them, on which a setting could show its effect."""

from collections import Counter
from functools import cache
from random import Random

import service
from solver import VARIANTS
from tests.oracles.referee import RANKS
from tests.support import gin
from tests.support.hands import DECK, SUITS, piece
from tests.support.matches import GAMES, played_game
from tests.support.player import play

_CUTS = ("wild_joker", "second_wild_joker")
_ENDINGS = ("in_play", "in_play", "first_drop", "middle_drop", "left_table", "missed_turns", "show")
_MONEY = {"point_value": "0.125", "rake_percent": "7.5"}


def requests_for(variant, house, subjects):
    """Yield each request with its operation, the subjects in turn."""
    makers = {"hand": _hands, "deal": _deals, "game": _games, "replay": _records}
    for seed in range(200):
        # Games and records are many requests each, so they come seldom beside cheaper subjects.
        for subject in (each for each in subjects if _is_due(each, subjects, seed)):
            yield from makers[subject](variant, tuple(house.items()), seed)


def _is_due(subject, subjects, seed):
    return subject in ("hand", "deal") or "deal" not in subjects or seed % 20 == 19


class _Dealer:
    """Deals hands that are made of melds, jokers and near misses."""

    def __init__(self, variant, house, seed):
        self.rng = rng = Random(seed)
        self.rules = rules = VARIANTS[variant].changed(dict(house))
        cuts = [rank + "H" for rank in rng.sample(RANKS[2:10], rules.wild_ranks)]
        self.jokers = ["JK", "JK", *(cut[:-1] + suit for cut in cuts for suit in SUITS)]
        self.around = [
            RANKS[RANKS.index(cut[:-1]) + step] + "H" for cut in cuts for step in (-1, 0, 1)
        ]
        self.shoe = Counter((DECK + ["JK"] * rules.printed_jokers_per_deck) * rules.decks)
        self.table = {
            "variant": variant,
            "rules": dict(house),
            **dict(zip(_CUTS, cuts, strict=False)),
        }
        self.spare = Counter(cuts)
        if rules.game == "gin":
            self.table["open_card"] = self.take([rng.choice(DECK)])[0]

    def take(self, cards):
        taken = Counter(cards) & self.shoe
        self.shoe -= taken
        return [*taken.elements()]

    def groups(self):
        groups, room = [], self.rules.hand_size
        while room:
            odd = [self.around[:3] * 2, ["JK"] * 3] if self.rng.random() < 0.1 else []
            cards = self.rng.choice(odd) if odd else piece(self.rng, RANKS, self.jokers)
            if self.rng.random() < 0.1:
                cards = [*cards, self.rng.choice(self.jokers)]
            groups.append(self.take(cards[:room]))
            room -= len(groups[-1])
        return groups

    def show(self):
        runs = [
            [rank + suit for rank in RANKS[low : low + 3]] for suit in "CDS" for low in (0, 3, 6)
        ]
        count, more = divmod(self.rules.hand_size, 3)
        groups = [*runs[: count - 1], [rank + "S" for rank in RANKS[-3 - more :]]]
        return [self.take(group) for group in groups]

    def cards(self):
        return [card for group in self.groups() for card in group]


@cache
def _hands(variant, house, seed):
    dealers = [_Dealer(variant, house, 5 * seed + number) for number in range(5)]
    more = {"may_discard": True} if variant == "basic" else {}
    hands = [(dealer.table | more, dealer.groups()) for dealer in dealers]
    return [
        ("validate", table | hand)
        for table, groups in hands
        for hand in ({"groups": groups}, {"cards": [card for group in groups for card in group]})
    ]


@cache
def _deals(variant, house, seed):
    dealer = _Dealer(variant, house, seed)
    rng, rules = dealer.rng, dealer.rules
    money = {} if rules.why_no_point_value else _MONEY
    if rules.game == "gin":
        loose = rng.choice(["| 5D", "| 6D", "| 8H", "4S", "4S 5S"])
        groups = f"AS 2S 3S {loose} | 7C 8C 9C | KC KD KH"
        sent = gin.deal(gin.KNOCK | {"groups": groups}, variant=variant, open_card="10S")
        return [("settle_deal", sent | money)]
    if rules.game == "basic":
        return [("settle_deal", play(variant, seed).settle)]
    seats = [{"id": "a", "outcome": "show", "groups": dealer.show()}]
    for who in "bc"[: rng.randint(1, 2)]:
        seat = {"id": who, "outcome": rng.choice(_ENDINGS)}
        if seat["outcome"] == "in_play":
            seat |= {
                "cards": dealer.cards(),
                "had_turn": rng.random() < 0.5,
                "submitted": rng.random() < 0.5,
            }
        elif seat["outcome"] == "show":
            seat["groups"] = [dealer.cards()]
        elif seat["outcome"] == "middle_drop" and seed % 2:  # The winner drew one of these cards.
            seat["cards"] = seats[0]["groups"][0][:1] * rules.decks + dealer.cards()[rules.decks :]
        elif "drop" not in seat["outcome"]:
            seat["first_turn"] = rng.random() < 0.5
        seats.append(seat)
    return [("settle_deal", dealer.table | money | {"players": seats})]


@cache
def _records(variant, house, seed):
    """A deal with a short stock, after each of its moves. Each kind of move is as likely."""
    dealer = _Dealer(variant, house, seed)
    rng, players = dealer.rng, list("abc"[: min(3, dealer.rules.max_players)])
    dealer.shoe -= dealer.spare
    upcard = dealer.table.get("open_card") or dealer.take([rng.choice(["JK", "2S"]), "2S"])[0]
    record = dealer.table | {"players": players, "open_card": upcard, "moves": []}
    record["hands"] = {who: dealer.cards() for who in players}
    record["stock"] = rng.sample([*dealer.shoe.elements()], rng.choice([2, 4, 6]))
    record["toss"] = dict(zip(players, ["9H", "9S", "2S"], strict=False))
    record["first_player"] = "a"
    found = []
    while len(found) < 30:
        found.append(("replay", record))
        if not (legal := service.call("replay", record)["state"]["legal_moves"]):
            break
        kinds = sorted({move["move"] for move in legal})
        [kind] = rng.choices(kinds, [0.15 if kind in ("leave", "drop") else 1 for kind in kinds])
        move = rng.choice([move for move in legal if move["move"] == kind])
        move.pop("costs", None)
        record = record | {"moves": [*record["moves"], move]}
    return found


@cache
def _games(variant, house, seed):
    """A game after each of its events, and called off there."""
    if variant not in GAMES:
        return []
    game = played_game(variant, Random(seed), **dict(house))
    game |= {"entry_fee": "25.07", "rake_percent": ("7.5", "60")[seed % 2]}
    return [
        ("settle_game", game | {"events": game["events"][:count] + ending})
        for count in range(len(game["events"]) + 1)
        for ending in ([], [{"type": "void"}])
    ]
