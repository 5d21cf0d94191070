"""One hand of an exam, and its right answer."""

from typing import Literal, NamedTuple

from solver.cards import Card, Cut, Groups
from solver.deal import Loser
from solver.games import game_of
from solver.hand import Hand, Verdict
from solver.rules import Rules


class Answer(NamedTuple):
    valid: bool
    points: int  # What the player pays. Where that takes two hands, it is the deadwood.


class Question(NamedTuple):
    groups: Groups
    cuts: tuple[Cut | None, Cut | None]
    open_card: Card | None = None
    may_discard: bool | None = None
    role: Literal["declarer", "loser"] = "declarer"
    loser: Loser = Loser(had_turn=True, submitted=True)
    topic: str = ""

    def as_a_hand(self, rules: Rules) -> Hand:
        is_grouped = game_of(rules).takes_groups and self.loser.submitted
        return Hand(
            groups=self.groups if is_grouped else None,
            cards=None if is_grouped else sum(self.groups, ()),
            wild_joker=self.cuts[0],
            second_wild_joker=self.cuts[1],
            open_card=self.open_card,
            may_discard=self.may_discard,
        )

    def verdict(self, rules: Rules) -> Verdict:
        return game_of(rules).judge(self.as_a_hand(rules), rules)

    def answer(self, rules: Rules) -> Answer:
        game, hand = game_of(rules), self.as_a_hand(rules)
        verdict = game.judge(hand, rules)
        if game.charge_needs_both_hands:
            return Answer(verdict.valid, verdict.score)
        if self.role == "declarer":
            return Answer(verdict.valid, verdict.penalty)
        result = game.as_loser(hand, verdict, self.loser)
        return Answer((result.hand or verdict).valid, result.points)
