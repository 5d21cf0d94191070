"""A seeded random player. It deals, plays legally, and keeps its own account of the outcome.

It asks the solver only which cards go together. Turns, piles and outcomes are its own work.
"""

from dataclasses import dataclass, field
from random import Random

from solver import (
    VARIANTS,
    judge_basic,
    judge_cards,
    parse_card,
    parse_cards,
    parse_cut,
    set_table,
    spell,
)
from tests.support.hands import DECK, RANKS


@dataclass
class Deal:
    record: dict
    settle: dict  # The same deal as a request for /v1/deals/settle.
    held: list = field(default_factory=list)  # Before each move, the hand of whoever makes it.
    hands: dict = field(default_factory=dict)  # At the end.


def play(variant, seed, patience=200):
    """Past `patience` turns, players leave until the deal is over."""
    return (_Basic if variant == "basic" else _Indian)(variant, seed).play(patience)


class _Table:
    def __init__(self, variant, seed):
        self.rng = rng = Random(f"{variant} {seed}")
        self.rules = rules = VARIANTS[variant]
        self.ids = list("abcdef"[: rng.randint(2, rules.max_players)])
        shoe = DECK * rules.decks + ["JK"] * rules.decks * rules.printed_jokers_per_deck
        rng.shuffle(shoe)
        toss = dict(zip(self.ids, rng.sample(DECK * rules.decks, len(self.ids)), strict=True))
        self.cuts = [shoe.pop() for _ in range(rules.wild_ranks)]
        self.hands = {who: [shoe.pop() for _ in range(rules.hand_size)] for who in self.ids}
        self.waste, self.stock = [shoe.pop()], shoe
        self.out, self.turns, self.missed = (
            {},
            dict.fromkeys(self.ids, 0),
            dict.fromkeys(self.ids, 0),
        )
        self.moves, self.held, self.winner = [], [], None
        self.restless = rng.choice([0, 0, 0.03, 0.2])

        height = {who: [*RANKS[1:], "A"].index(card[:-1]) for who, card in toss.items()}
        self.first = rng.choice([who for who in self.ids if height[who] == max(height.values())])
        self.common = {"variant": variant} | dict(
            zip(["wild_joker", "second_wild_joker"], self.cuts, strict=False)
        )
        if rules.format == "points":
            self.common |= {"point_value": "0.125", "rake_percent": "7.5"}
        if variant != "basic":
            self.common["rules"] = {"deal_show": True}
        self.record = self.common | {
            "players": self.ids,
            "hands": {who: list(hand) for who, hand in self.hands.items()},
            "open_card": self.waste[0],
            "stock": list(shoe),
            "toss": toss,
            "moves": self.moves,
        }

    @property
    def still_in(self):
        return [who for who in self.ids if who not in self.out]

    @property
    def over(self):
        return self.winner or len(self.still_in) == 1

    def move(self, who, move, **fields):
        self.moves.append(
            {"player": who, "move": move, **fields} if who else {"move": move, **fields}
        )
        self.held.append(list(self.hands.get(who, ())))

    def play(self, patience):
        who = self.first
        while not self.over:
            if sum(self.turns.values()) >= patience or self.rng.random() < self.restless / 10:
                self.leave(who, drawn=False)
            elif self.rng.random() < self.restless + 0.5 * bool(self.missed[who]):
                self.miss(who)
            else:
                self.take_turn(who)
            self.turns[who] += 1
            self.between_turns()
            seat = self.ids.index(who)
            who = next(
                (other for other in (self.ids * 2)[seat + 1 :] if other not in self.out), None
            )
        seats = [{"id": who} | (self.out.get(who) or self.in_play(who)) for who in self.ids]
        return Deal(self.record, self.common | {"players": seats}, self.held, self.hands)

    def between_turns(self):
        pass

    def draw(self, who):
        pile = "waste" if self.waste and self.rng.random() < 0.2 else "stock"
        if pile == "stock" and not self.stock:
            self.stock, self.waste = self.restock(self.waste[:-1]), self.waste[-1:]
        card = self.waste.pop() if pile == "waste" else self.stock.pop(0)
        self.move(
            who, "draw", **{"from": pile}, **({"card": card} if self.rng.random() < 0.5 else {})
        )
        self.hands[who].append(card)
        return pile, card

    def discard(self, who, card, move="discard", name="card", **fields):
        self.move(who, move, **{name: card}, **fields)
        self.hands[who].remove(card)
        self.waste.append(card)

    def miss(self, who):
        if self.rng.random() < 0.3:
            self.draw(who)
            self.discard(who, self.hands[who][0], "miss", "discard")
        else:
            self.move(who, "miss")
        self.missed[who] += 1
        if self.missed[who] == 3:
            self.out[who] = {"outcome": "missed_turns", **self.cards_paid_for(who)}

    def leave(self, who, drawn):
        self.move(who, "leave")
        first = not drawn and not self.turns[who]
        self.out[who] = {"outcome": "left_table", "first_turn": first, **self.cards_paid_for(who)}


class _Indian(_Table):
    second_open = False

    def restock(self, cards):
        self.rng.shuffle(cards)
        self.move(None, "reshuffle", stock=list(cards))
        return cards

    def cards_paid_for(self, who):
        return {}

    def best(self, who):
        cuts = self.cuts if self.second_open else self.cuts[:1]
        best = judge_cards(
            parse_cards(self.hands[who]), set_table(self.rules, *map(parse_cut, cuts))
        ).best
        return best, [spell(group.cards) for group in best.groups] + [spell(best.deadwood)]

    def take_turn(self, who):
        self.missed[who] = 0
        self.draw(who)
        best, groups = self.best(who)
        [card] = spell([best.discard])
        if best.valid or self.rng.random() < self.restless / 5:
            self.discard(who, card, "show", "discard", groups=groups)
            self.out[who] = {"outcome": "show", "groups": groups}
            if len(self.cuts) == 2:
                self.out[who]["second_joker_open"] = self.second_open
            self.winner = who if best.valid else None
        elif self.rng.random() < self.restless / 5:
            self.quit(who, drawn=True)
        else:
            self.discard(who, card)

    def quit(self, who, drawn):
        if self.rules.format == "deals" and len(self.ids) == 2:
            self.leave(who, drawn)
        else:
            self.move(who, "drop")
            self.out[who] = {"outcome": "middle_drop" if drawn or self.turns[who] else "first_drop"}

    def between_turns(self):
        if not self.over and self.rules.drops_out_of_turn and self.rng.random() < self.restless / 2:
            self.quit(self.rng.choice(self.still_in), drawn=False)
        if not self.over and all(self.turns[who] >= 3 for who in self.still_in):
            self.second_open = True

    def in_play(self, who):
        if not self.winner:
            return {"outcome": "in_play"}
        seat = {"outcome": "in_play", "had_turn": self.turns[who] > 0}
        if self.rng.random() < 0.5:
            return seat | {"cards": self.hands[who]}
        groups = self.rng.choice([self.best(who)[1], [self.hands[who]]])
        self.move(who, "submit", groups=groups)
        return seat | {"groups": groups}


class _Basic(_Table):
    def __init__(self, variant, seed):
        super().__init__(variant, seed)
        self.melds = []

    def restock(self, cards):
        return cards

    def cards_paid_for(self, who):
        return {"cards": self.hands[who]}

    def take_turn(self, who):
        self.missed[who] = 0
        (pile, drawn), hand = self.draw(who), self.hands[who]
        best = judge_basic(
            parse_cards(hand),
            set_table(self.rules, None),
            may_discard=True,
            table_melds=[parse_cards(meld) for meld in self.melds],
            taken_from_waste=parse_card(drawn) if pile == "waste" else None,
        ).best
        plays = [(len(self.melds) + at, group.cards) for at, group in enumerate(best.groups)]
        for onto, cards in [*plays, *best.lay_offs]:
            if onto == len(self.melds):
                self.move(who, "meld", cards=spell(cards))
                self.melds.append([])
            else:
                self.move(who, "lay_off", meld=onto, cards=spell(cards))
            self.melds[onto] += spell(cards)
            hand[:] = [card for card in hand if card not in spell(cards)]
        if best.discard is not None:
            self.discard(who, *spell([best.discard]))
        if not hand:
            self.winner, self.out[who] = who, {"outcome": "went_out"}

    def in_play(self, who):
        return {"outcome": "in_play"} | (self.cards_paid_for(who) if self.winner else {})
