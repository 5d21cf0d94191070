"""Keeps the books of a deal or a game, from the rules as the manual states them.

It imports nothing of the referee. Money is in paise.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor


def paise(amount):
    return int(Fraction(amount) * 100)


def rupees(units):
    return f"{'-' * (units < 0)}{abs(units) // 100}.{abs(units) % 100:02}"


def rake_on(units, percent, rules):
    half = Fraction(1, 2) * (rules.rake_rounding == "half_up")
    return floor(units * Fraction(percent) / 100 + half)


def shared(units, weights):
    exact = {who: Fraction(units * own, sum(weights.values())) for who, own in weights.items()}
    shares = {who: floor(own) for who, own in exact.items()}
    lucky = sorted(exact, key=lambda who: shares[who] - exact[who])
    return {
        who: own + (who in lucky[: units - sum(shares.values())]) for who, own in shares.items()
    }


@dataclass(frozen=True)
class DealBooks:
    winner: str | None
    points: dict
    values: dict  # What the value cards of each player still in collect.
    rules: object
    stakes: dict

    @property
    def net(self):
        net = {who: -points for who, points in self.points.items()}
        if self.winner:
            net[self.winner] += sum(self.points.values())
        for who, value in self.values.items():
            net[who] += value * len(self.values) - sum(self.values.values())
        if cap := self.rules.max_total_loss:
            forgiven = sum(max(0, -own - cap) for own in net.values())
            back = shared(forgiven, {who: own for who, own in net.items() if own > 0})
            net = {who: max(own, -cap) - back.get(who, 0) for who, own in net.items()}
        return net

    @property
    def amounts(self):
        if "point_value" not in self.stakes:
            return {}
        net, value = self.net, 100 * Fraction(self.stakes["point_value"])
        lost = {who: floor(-own * value + Fraction(1, 2)) for who, own in net.items() if own < 0}
        pot = sum(lost.values())
        pot -= rake_on(pot, self.stakes["rake_percent"], self.rules)
        won = shared(pot, {who: own for who, own in net.items() if own > 0})
        return {who: won.get(who, 0) - lost.get(who, 0) for who in net}

    @property
    def ruling(self):
        amounts = {who: rupees(own) for who, own in self.amounts.items()}
        return {"winner": self.winner, "points": self.points, "net": self.net, "amounts": amounts}


@dataclass
class GameBooks:
    """Pool, Deals or gin, at the default settings but for `void_settlement`."""

    rules: object
    players: list
    fee: int
    rake_percent: str
    deals: int = 0
    payouts: dict | None = None
    gone: set = field(default_factory=set)

    def __post_init__(self):
        self.still_in = list(self.players)
        self.score = dict.fromkeys(self.players, 0)
        self.fees = dict.fromkeys(self.players, self.fee)
        self.highest = 0  # At the end of the last deal.
        self.back = set()  # Those who have rejoined since.
        self.dealt_in = set()  # To the last deal.

    def less_rake(self, units):
        return units - rake_on(units, self.rake_percent, self.rules)

    def in_shares(self, units):
        is_pool = self.rules.format == "pool"
        order = sorted(self.still_in, key=lambda who: self.score[who] * is_pool)
        return shared(units, dict.fromkeys(order, 1))

    @property
    def if_void(self):
        if self.rules.void_settlement == "refund":
            return dict(self.fees)
        others = self.less_rake(sum(self.fees.values()) - self.fee * len(self.still_in))
        return {who: self.fee + share for who, share in self.in_shares(others).items()}

    @property
    def if_split(self):
        rules, scores = self.rules, [self.score[who] for who in self.still_in]
        if not rules.split_min_score or min(scores) < rules.split_min_score:
            return None
        drops = [(rules.pool_limit - 1 - score) // rules.first_drop for score in scores]
        if len(self.players) < 3 or len(scores) > 3 or max(drops) - min(drops) > 2:
            return None
        each = floor(self.fee * (1 - Fraction(self.rake_percent) / 100))
        extra = {who: (n - min(drops)) * each for who, n in zip(self.still_in, drops, strict=True)}
        rest = self.less_rake(sum(self.fees.values())) - sum(extra.values())
        return {who: extra[who] + share for who, share in self.in_shares(rest).items()}

    @property
    def may_rejoin(self):
        if not self.rules.rejoin_below or self.highest >= self.rules.rejoin_below:
            return []
        out = [who for who in self.players if who not in {*self.still_in, *self.gone}]
        return [who for who in out if who in self.dealt_in or not self.rules.rejoin_at_once]

    def allows(self, event):
        if self.payouts is not None:
            return False
        if event["type"] == "deal":
            return {event["winner"], *event["points"]} == set(self.still_in)
        if event["type"] == "rejoin":
            return event["player"] in self.may_rejoin
        return event["type"] != "split" or self.if_split is not None

    def enter(self, event):
        who = event.get("player")
        match event["type"]:
            case "deal":
                self.dealt_in = set(self.still_in)
                getattr(self, f"deal_in_{self.rules.format}")(event["winner"], event["points"])
                self.back = set()
                self.highest = max(self.score[each] for each in self.still_in)
            case "rejoin":
                self.back.add(who)
                self.still_in = [each for each in self.players if each in (*self.still_in, who)]
                self.score[who] = self.highest + self.rules.rejoin_score_extra
                self.fees[who] += self.fee
            case "leave":
                self.gone.add(who)
                self.keep(lambda each: each != who)
                stayed = [each for each in self.still_in if each not in self.back]
                self.highest = max(self.score[each] for each in stayed or self.still_in)
            case "split":
                self.payouts = self.if_split
            case "void":
                self.payouts = self.if_void
        self.finish_if_one_is_left()

    def finish_if_one_is_left(self):
        if self.payouts is None and len(self.still_in) == 1:
            self.payouts = {self.still_in[0]: self.less_rake(sum(self.fees.values()))}

    def keep(self, stays):
        self.still_in = list(filter(stays, self.still_in))

    def deal_in_pool(self, _, points):
        for who, lost in points.items():
            self.score[who] += lost
        self.keep(lambda who: self.score[who] < self.rules.pool_limit)

    def deal_in_deals(self, winner, points):
        self.deals += 1
        regular = [2, 3, 5, 5, 6][len(self.players) - 2]
        if self.deals > regular:
            self.still_in = [winner]
            return
        for who, lost in points.items():
            self.score[who] -= lost
            self.score[winner] += lost
        if self.deals == regular:
            most = max(self.score[who] for who in self.still_in)
            self.keep(lambda who: self.score[who] == most)

    def deal_in_gin(self, winner, points):
        self.score[winner] += sum(points.values())
        if self.score[winner] >= self.rules.target_score:
            self.still_in = [winner]
