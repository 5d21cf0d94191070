"""A seeded random player. It deals, plays legally, and keeps its own account of the outcome.

It asks the solver only which cards go together. Turns, piles and outcomes are its own work.
"""

from dataclasses import dataclass, field
from random import Random

import service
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
from tests.oracles.seeds import CUTS, deal, shuffled
from tests.support.hands import DECK, RANKS


@dataclass
class Deal:
    record: dict
    settle: dict  # The same deal as a request for /v1/deals/settle.
    held: list = field(default_factory=list)  # Before each move, the hand of whoever makes it.
    hands: dict = field(default_factory=dict)  # At the end.


_HOUSE_RULES = {
    "take_discarded_joker": ["opening_card", "never"],
    "discard_taken_card": [False],
    "drop_after_draw": [False],
    "timeout_after_draw_is_miss": [False],
    "reshuffle_dropped_hands": [True],
    "toss_ties": ["by_suit"],
    "leave_penalty": [0, 95],
    "leave_first_turn_penalty": [15],
    "missed_turns_penalty": [45],
    "missed_from_start_penalty": [5],
    "deal_show_cap": [25],
    "unsubmitted_hand": ["full_count"],
    "wrong_show_ends_deal": [True],
    "rake_rounding": ["half_up"],
    "drops_in_short_deals": [True],
    "full_count_without_sequences": [True],
    "max_jokers_per_sequence": [1, 2],
    "sequence_of_four": [True],
}


def _house_rules(variant, rng):
    rules = {
        name: rng.choice(values) for name, values in _HOUSE_RULES.items() if rng.random() < 0.4
    }
    if VARIANTS[variant].format != "pool":
        rules.pop("wrong_show_ends_deal", None)
    return rules


def play(variant, seed, patience=200, seeds=None):
    """Past `patience` turns, players leave until the deal is over. `seeds` fix every shuffle."""
    table = {"basic": _Basic, "indian": _Indian, "gin": _Gin}[VARIANTS[variant].game]
    return table(variant, seed, seeds).play(patience)


class _Table:
    def __init__(self, variant, seed, seeds):
        self.rng = rng = Random(f"{variant} {seed}")
        house = {"deal_show": True} if VARIANTS[variant].game == "indian" else {}
        if house and seed % 2:
            house |= _house_rules(variant, rng)
        self.rules = rules = VARIANTS[variant].changed(house)
        self.have_drawn, self.ended = set(), False
        self.ids = list("abcdef"[: rng.randint(2, rules.max_players)])
        shoe = DECK * rules.decks + ["JK"] * rules.decks * rules.printed_jokers_per_deck
        rng.shuffle(shoe)
        toss = dict(zip(self.ids, rng.sample(DECK * rules.decks, len(self.ids)), strict=True))
        self.cuts = [shoe.pop() for _ in range(rules.wild_ranks)]
        self.hands = {who: [shoe.pop() for _ in range(rules.hand_size)] for who in self.ids}
        self.waste, self.stock = [shoe.pop()], shoe
        self.seeds, self.reshuffles = seeds, 0
        if seeds:
            dealt = deal(seeds, self.ids, rules)
            self.hands, self.waste, self.stock = (
                dealt["hands"],
                [dealt["open_card"]],
                dealt["stock"],
            )
            self.cuts = [dealt[name] for name in CUTS if name in dealt]
        self.out, self.turns, self.missed = (
            {},
            dict.fromkeys(self.ids, 0),
            dict.fromkeys(self.ids, 0),
        )
        self.moves, self.held, self.winner = [], [], None
        self.restless = rng.choice([0, 0, 0.03, 0.2])

        height = {who: [*RANKS[1:], "A"].index(card[:-1]) for who, card in toss.items()}
        if rules.toss_ties == "by_suit":
            height = {who: (height[who], "CDHS".index(toss[who][-1])) for who in toss}
        self.first = rng.choice([who for who in self.ids if height[who] == max(height.values())])
        self.common = {"variant": variant} | dict(zip(CUTS, self.cuts, strict=False))
        if rules.format in ("points", "gin"):
            self.common |= {"point_value": "0.125", "rake_percent": "7.5"}
        if house:
            self.common["rules"] = house
        self.record = self.common | {
            "players": self.ids,
            "hands": {who: list(hand) for who, hand in self.hands.items()},
            "open_card": self.waste[0],
            "stock": list(self.stock),
            "toss": toss,
            "moves": self.moves,
        }
        if seeds:
            self.first, self.record["shuffle"] = dealt["first_player"], seeds
            del self.record["toss"]

    @property
    def still_in(self):
        return [who for who in self.ids if who not in self.out]

    @property
    def over(self):
        return self.winner or self.ended or len(self.still_in) == 1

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

    def may_take(self):
        return bool(self.waste)

    def draw(self, who):
        pile = "waste" if self.may_take() and self.rng.random() < 0.2 else "stock"
        if pile == "stock" and not self.stock:
            self.stock, self.waste = self.restock(self.waste[:-1]), self.waste[-1:]
        card = self.waste.pop() if pile == "waste" else self.stock.pop(0)
        self.move(
            who, "draw", **{"from": pile}, **({"card": card} if self.rng.random() < 0.5 else {})
        )
        self.hands[who].append(card)
        self.have_drawn.add(who)
        return pile, card

    def discard(self, who, card, move="discard", name="card", **fields):
        self.move(who, move, **{name: card}, **fields)
        self.hands[who].remove(card)
        self.waste.append(card)

    def miss(self, who):
        if self.rng.random() < 0.3:
            self.draw(who)
            self.discard(who, self.hands[who][0], "miss", "discard")
            if not self.rules.timeout_after_draw_is_miss:
                self.missed[who] = -1
        else:
            self.move(who, "miss")
        self.missed[who] += 1
        if self.missed[who] == 3:
            self.out[who] = {
                "outcome": "missed_turns",
                "first_turn": who not in self.have_drawn,
                **self.cards_paid_for(who),
            }

    def leave(self, who, drawn):
        self.move(who, "leave")
        first = not drawn and not self.turns[who]
        self.out[who] = {"outcome": "left_table", "first_turn": first, **self.cards_paid_for(who)}


class _Indian(_Table):
    second_open = False
    returned = ()

    @property
    def table(self):
        return set_table(self.rules, *map(parse_cut, self.cuts[: 1 + self.second_open]))

    def may_take(self):
        allowed = self.rules.take_discarded_joker
        if allowed == "always" or (allowed == "opening_card" and not self.have_drawn):
            return bool(self.waste)
        return self.waste and parse_card(self.waste[-1]) not in self.table.jokers

    def restock(self, cards):
        for who in self.out if self.rules.reshuffle_dropped_hands else ():
            cards = cards + ([] if who in self.returned else self.hands[who])
            self.returned += (who,)
        self.rng.shuffle(cards)
        if self.seeds:
            self.reshuffles += 1
            cards = shuffled(self.seeds, f"reshuffle {self.reshuffles}", cards)
        self.move(None, "reshuffle", stock=list(cards))
        return cards

    def cards_paid_for(self, who):
        return {}

    def best(self, who, less=()):
        cards = list(self.hands[who])
        for card in less:
            cards.remove(card)
        best = judge_cards(parse_cards(cards), self.table).best
        return best, [spell(group.cards) for group in best.groups] + [spell(best.deadwood)]

    def take_turn(self, who):
        self.missed[who] = 0
        pile, drawn = self.draw(who)
        best, groups = self.best(who)
        [card] = spell([best.discard])
        if (pile, card) == ("waste", drawn) and not self.rules.discard_taken_card:
            card = self.hands[who][0]
            best, groups = self.best(who, [card])
        if best.valid or self.rng.random() < self.restless / 5:
            self.discard(who, card, "show", "discard", groups=groups)
            self.out[who] = {"outcome": "show", "groups": groups}
            if len(self.cuts) == 2:
                self.out[who]["second_joker_open"] = self.second_open
            self.winner = who if best.valid else None
            self.ended = self.rules.wrong_show_ends_deal
        elif self.rules.drop_after_draw and self.rng.random() < self.restless / 5:
            self.quit(who, drawn=True)
        else:
            self.discard(who, card)

    def quit(self, who, drawn):
        if (
            self.rules.format == "deals"
            and len(self.ids) == 2
            and not self.rules.drops_in_short_deals
        ):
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
            return seat | {"cards": self.hands[who], "submitted": False}
        groups = self.rng.choice([self.best(who)[1], [self.hands[who]]])
        self.move(who, "submit", groups=groups)
        return seat | {"groups": groups}


class _Basic(_Table):
    def __init__(self, variant, seed, seeds):
        super().__init__(variant, seed, seeds)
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


class _Gin(_Table):
    """It misses no turn, and leaves only when its patience ends."""

    def cards_paid_for(self, who):
        return {"cards": self.hands[who]}

    def best(self, who, **more):
        hand = {"variant": self.common["variant"], "open_card": self.common["open_card"]}
        best = service.call("validate", hand | {"cards": self.hands[who]} | more)["best"]
        return best, [group["cards"] for group in best["groups"]] + [
            [card] for card in best["deadwood"]
        ]

    def play(self, patience):
        self.common["open_card"], passes = self.waste[0], 0
        order = sorted(self.ids, key=lambda who: who != self.first) * 99
        for turn, who in enumerate(order):
            if turn >= patience:
                self.leave(who, drawn=False)
            elif turn == passes < 2 and self.rng.random() < 0.6:
                self.move(who, "pass")
                passes += 1
            else:
                offered = turn == passes and passes < 2
                self.take_turn(who, offered or (turn != passes and self.rng.random() < 0.2))
            if self.out:
                break
        seats = [{"id": who} | (self.out.get(who) or self.in_play(who)) for who in self.ids]
        return Deal(self.record, self.common | {"players": seats}, self.held, self.hands)

    def take_turn(self, who, from_waste):
        card = self.waste.pop() if from_waste else self.stock.pop(0)
        self.move(who, "draw", **{"from": "waste" if from_waste else "stock"}, card=card)
        self.hands[who].append(card)
        best, groups = self.best(who, taken_from_waste=card if from_waste else None)
        if best["valid"] and not self.restless:
            self.discard(who, best["discard"], "knock", "discard", groups=groups)
            self.winner, self.out[who] = who, {"outcome": "knock", "groups": groups}
            return
        self.discard(who, best["discard"])
        if len(self.stock) == 2:
            self.out = {each: {"outcome": "wall", **self.cards_paid_for(each)} for each in self.ids}

    def in_play(self, who):
        if not self.winner or self.rng.random() < 0.5:
            return {"outcome": "in_play", **self.cards_paid_for(who)}
        knocked = self.out[self.winner]["groups"]
        melds = [group for group in knocked if len(group) > 1]
        best, groups = self.best(who, table_melds=melds if melds != knocked else [])
        self.move(who, "submit", groups=groups, lay_offs=best["lay_offs"])
        return {"outcome": "in_play", "groups": groups, "lay_offs": best["lay_offs"]}
