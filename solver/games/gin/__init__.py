"""Gin rummy: two players hold their melds until one knocks, and the deadwood decides."""

from collections.abc import Iterator, Sequence

from solver.deal import Ending, Loser, Outcome, PlayerResult, Seat, Settlement
from solver.games.game import Game
from solver.games.gin.hand import (
    check_lone_lay_offs,
    explain_deadwood,
    judge_cards,
    judge_groups,
    knock_limit,
)
from solver.games.gin.play import GinDeal
from solver.games.gin.settlement import GinCharge, endings, settle
from solver.hand import Hand, Verdict
from solver.messages import N_, Message, Points
from solver.table import Table


class Gin(Game):
    """Gin rummy, in which a knock ends the hand and the difference in deadwood is scored."""

    hand_fields = ("open_card", "table_melds", "lay_offs", "taken_from_waste")
    outcomes = (
        Outcome.KNOCK,
        Outcome.IN_PLAY,
        Outcome.WALL,
        Outcome.MISSED_TURNS,
        Outcome.LEFT_TABLE,
    )
    charges = GinCharge
    play = GinDeal
    declares = "knock"
    has_lay_offs = losers_lay_off = charge_needs_both_hands = True

    def verdict(self, hand: Hand, table: Table) -> Verdict:
        if hand.lay_offs:
            check_lone_lay_offs(hand, table)
        if hand.groups is not None:
            return judge_groups(hand.groups, table, hand.table_melds or (), hand.lay_offs or ())
        return judge_cards(hand.cards or (), table, hand.table_melds or (), hand.taken_from_waste)

    def explain_declaring(self, verdict: Verdict) -> Iterator[Message]:
        if verdict.valid:
            template = N_("The player may knock. The limit is {points} of deadwood.")
        else:
            template = N_("The player may not knock. The limit is {points} of deadwood.")
        yield Message(template, points=Points(knock_limit(verdict.table)))
        yield from explain_deadwood(verdict)

    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        if hand.cards is not None:
            # A defender has no discard to make, so this refuses an extra card.
            verdict = judge_cards(
                hand.cards, verdict.table, hand.table_melds or (), has_drawn=False
            )
        return PlayerResult("", verdict.score, GinCharge.DEADWOOD, verdict)

    def loser_pays(self, hand: Hand, verdict: Verdict) -> int | None:
        return None  # It depends on the knocker's deadwood.

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: Message | None) -> Settlement:
        return settle(
            [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)], table
        )

    def open_ledgers(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> list[Ending]:
        checked = [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)]
        return endings(checked, table)

    def explain_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[Message]:
        if result.basis is GinCharge.KNOCK_TOO_HIGH:
            yield from hand.reasons
        yield from explain_deadwood(hand)
