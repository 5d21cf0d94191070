"""Histories of bots at play: fair ones, and ones with a cheat of a given strength.

The bots differ in skill and habits, and friends share tables, so a fair history has all that could
pass for cheating. They ask the solver only for a hand's best grouping.
"""

from dataclasses import dataclass, field
from random import Random

from solver import VARIANTS, judge_cards, parse_cards, parse_cut, set_table, spell
from tests.oracles.referee import RANKS

DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
CHEAT, PARTNER = "p00", "p01"
PATIENCE = 120  # Turns. After these, players drop.


def _affinity(one, other):
    if one == other:
        return -1
    if one[-1] != other[-1]:
        return 2 * (one[:-1] == other[:-1])
    apart = abs(RANKS.index(one[:-1]) - RANKS.index(other[:-1]))
    is_ace = "A" in (one[:-1], other[:-1])
    return {1: 3, 2: 2}.get(min(apart, 13 - apart) if is_ace else apart, 0)


AFFINITY = {one: {other: _affinity(one, other) for other in DECK} for one in DECK}

# Any card that helps, only one that the feeder can spare, only one that melds, or only late.
FEEDERS = ("any", "loose", "melding", "late")


@dataclass
class Cheats:
    """The chance of each, by CHEAT and in favour of PARTNER."""

    joker: float = 0  # Of one more in a hand.
    stacked: float = 0  # That a draw is picked for the hand.
    feeding: float = 0  # That a card which helps is given.
    dumping: float = 0  # That a deal is thrown.
    joker_on_top: float = 0  # Of the stock.
    unshuffled: float = 0  # That three cards of a run stay together in the stock.
    feeds: str = "any"  # One of FEEDERS.


@dataclass
class Bot:
    blunders: float  # A discard at random.
    overlooks: float  # A show that is missed.
    bluffs: float  # A wrong show, at any turn.
    sheds: float  # How much it likes to be rid of high cards.
    guards: float  # How much it keeps from the next player what that one seems to collect.
    takes_from: int  # The affinity from which it takes the open card.
    drops: float

    @classmethod
    def at_random(cls, rng):
        return cls(
            rng.choice([0, 0, 0.05, 0.15, 0.5]),
            rng.choice([0, 0, 0.02, 0.1, 0.5]),
            rng.choice([0, 0, 0, 0.002, 0.03]),
            rng.choice([-0.3, 0, 0.1, 0.4]),
            rng.choice([0, 0, 1, 3]),
            rng.choice([3, 4, 5, 5, 6]),
            rng.choice([0, 0.2, 0.5]),
        )


@dataclass
class History:
    players: int = 40
    deals: int = 4000
    shared: int = 150  # The deals of CHEAT with PARTNER, and of each other pair of friends.
    cheats: Cheats = field(default_factory=Cheats)
    variant: str = "points"
    printed_jokers: int = 2  # In a deck, whatever the rules allow.

    def records(self, seed):
        rng = Random(seed)
        bots = {f"p{number:02}": Bot.at_random(rng) for number in range(self.players)}
        for number, seats in enumerate(self._tables(list(bots), rng)):
            yield {"id": f"d{number}"} | _Deal(self, bots, seats, rng).play()

    def _tables(self, ids, rng):
        """The first fifth are friends in pairs, each with a favourite size of table."""
        sizes = [2, 2, 3, 4, 6]
        tables = []
        for at in range(0, max(2, len(ids) // 5), 2):
            pair, favourite = ids[at : at + 2], rng.choice(sizes) if at else None
            others = [each for each in ids if each not in pair]
            tables += [
                pair + rng.sample(others, (favourite or rng.choice(sizes)) - 2)
                for _ in range(self.shared)
            ]
        while len(tables) < self.deals:
            if not {CHEAT, PARTNER} <= set(seats := rng.sample(ids, rng.choice(sizes))):
                tables.append(seats)
        return [rng.sample(seats, len(seats)) for seats in rng.sample(tables, self.deals)]


class _Deal:
    def __init__(self, history, bots, seats, rng):
        self.cheats, self.bots, self.seats, self.rng = history.cheats, bots, list(seats), rng
        rules = VARIANTS[history.variant]
        shoe = (DECK + ["JK"] * history.printed_jokers) * rules.decks
        rng.shuffle(shoe)
        self.hands = {who: [shoe.pop() for _ in range(rules.hand_size)] for who in seats}
        cut, self.waste, self.stock = shoe.pop(), [shoe.pop()], shoe
        self.table = set_table(rules, parse_cut(cut))
        self.wild = set(spell(self.table.jokers))
        self.moves, self.drawn, self.taken = [], [], {who: [] for who in seats}
        self.rig()
        self.record = {
            "variant": history.variant,
            "players": list(seats),
            "wild_joker": cut,
            "open_card": self.waste[0],
            "hands": {who: sorted(hand) for who, hand in self.hands.items()},
            "moves": self.moves,
        }
        is_thrown = {CHEAT, PARTNER} <= set(seats) and rng.random() < self.cheats.dumping
        # Half are thrown by a wrong show, and half by never showing.
        self.throws_from = rng.choice([rng.randrange(4), PATIENCE]) if is_thrown else None
        self.turns = dict.fromkeys(seats, 0)

    def rig(self):
        rng, cheats, stock = self.rng, self.cheats, self.stock
        jokers = [at for at, card in enumerate(stock) if card in self.wild]
        if jokers and CHEAT in self.hands and rng.random() < cheats.joker:
            hand, at = self.hands[CHEAT], rng.choice(jokers)
            own = rng.choice([at for at, card in enumerate(hand) if card not in self.wild])
            hand[own], stock[at] = stock[at], hand[own]
        if "JK" in stock and rng.random() < cheats.joker_on_top:
            stock.insert(0, stock.pop(stock.index("JK")))
        if rng.random() < cheats.unshuffled:
            start, at = rng.randrange(len(DECK) - 2), rng.randrange(len(stock) - 2)
            run = [
                stock.pop(stock.index(card)) for card in DECK[start : start + 3] if card in stock
            ]
            stock[at:at] = run

    def play(self):
        at, stock = 0, None
        while len(self.seats) > 1:
            if not self.stock:
                stock = stock or self.drawn.copy()
                self.stock, self.waste = self.waste[:-1], self.waste[-1:]
                self.rng.shuffle(self.stock)
                self.moves.append({"move": "reshuffle"})
            who = self.seats[at := at % len(self.seats)]
            ended = self.turn(who, self.seats[(at + 1) % len(self.seats)])
            self.turns[who] += 1
            if ended == "won":
                break
            if ended:
                self.seats.remove(who)
            at += not ended
        return self.record | {"stock": stock or self.drawn + self.stock}

    def move(self, who, move, **fields):
        self.moves.append({"player": who, "move": move, **fields})

    def best(self, cards):
        return judge_cards(parse_cards(cards), self.table).best

    def worth(self, card, hand):
        affinity = AFFINITY.get(card)
        return 99 if card in self.wild else sum([affinity[c] for c in hand if c not in self.wild])

    def turn(self, who, following):
        bot, hand, rng = self.bots[who], self.hands[who], self.rng
        is_poor = not self.turns[who] and self.wild.isdisjoint(hand)
        if (is_poor and rng.random() < bot.drops) or len(self.moves) > 2 * PATIENCE:
            self.move(who, "drop")
            return "out"
        self.draw(who, bot, hand)
        best = self.best(hand)
        throws = who == CHEAT and self.throws_from is not None
        if best.valid and not throws and rng.random() >= bot.overlooks:
            groups = list(map(spell, best.as_groups))
            self.move(who, "show", discard=spell([best.discard])[0], groups=groups)
            return "won"
        card = self.discard(who, following, best)
        hand.remove(card)
        self.waste.append(card)
        if rng.random() < bot.bluffs or (throws and self.turns[who] >= self.throws_from):
            self.move(who, "show", discard=card, groups=[[each] for each in hand])
            return "out"
        self.move(who, "discard", card=card)
        return None

    def draw(self, who, bot, hand):
        top = self.waste[-1]
        if top not in self.wild and top not in hand and self.worth(top, hand) >= bot.takes_from:
            hand.append(self.waste.pop())
            self.taken[who].append(top)
            self.move(who, "draw", **{"from": "waste"})
            return
        at = 0
        if who == CHEAT and self.rng.random() < self.cheats.stacked:
            good = [at for at, card in enumerate(self.stock) if self.worth(card, hand) >= 4]
            at = self.rng.choice(good or [0])
        self.drawn.append(card := self.stock.pop(at))
        hand.append(card)
        self.move(who, "draw", **{"from": "stock", "card": card})

    def gift(self, cards):
        theirs, style = self.hands[PARTNER], self.cheats.feeds
        if style == "melding":
            melding = [card for card in cards if card not in theirs and self.melds(card, theirs)]
            return melding and self.rng.choice(melding)
        gift = max(cards, key=lambda card: self.worth(card, theirs) * (card not in theirs))
        is_due = style != "late" or self.turns[CHEAT] >= 2
        return gift if is_due and gift not in theirs and self.worth(gift, theirs) >= 4 else None

    def melds(self, card, hand):
        """Whether the best grouping of that hand would put the card in a meld, with no joker."""
        groups = map(spell, self.best([*hand, card]).as_groups)
        return any(card in each and len(each) >= 3 and self.is_plain(each) for each in groups)

    def is_plain(self, cards):
        is_alike = len({card[-1] for card in cards}) == 1 or len({card[:-1] for card in cards}) == 1
        return is_alike and self.wild.isdisjoint(cards)

    def discard(self, who, following, best):
        bot, hand, rng = self.bots[who], self.hands[who], self.rng
        naturals = [card for card in hand if card not in self.wild] or hand
        left_over = spell([*best.deadwood, best.discard])
        spare = [card for card in left_over if card not in self.wild] or naturals
        is_feeding = (who, following) == (CHEAT, PARTNER) and rng.random() < self.cheats.feeding
        if is_feeding and (gift := self.gift(spare if self.cheats.feeds == "loose" else naturals)):
            return gift
        if rng.random() < bot.blunders:
            return rng.choice(naturals)

        def reluctance(card):
            height = RANKS.index(card[:-1]) if card != "JK" else 0
            danger = self.worth(card, self.taken[following][-3:])
            return self.worth(card, hand) - bot.sheds * height + bot.guards * danger + rng.random()

        return min(spare, key=reluctance)
