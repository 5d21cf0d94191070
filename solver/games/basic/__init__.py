"""Basic rummy: players meld and lay off as they go, and the first with no cards wins."""

from collections.abc import Iterator, Sequence

from solver.core.refusal import Refusal
from solver.deal.ledger import PlayerResult, Settlement
from solver.deal.seats import Loser, Outcome, Seat
from solver.games.basic.hand import NO_SHOW, judge_basic, judge_left_holding
from solver.games.basic.play import BasicDeal
from solver.games.basic.settlement import BasicCharge, losing_result, settle
from solver.games.game import Game
from solver.hand.accounts import of_losing_hand
from solver.hand.table import Table
from solver.hand.verdict import Hand, Verdict


class Basic(Game):
    hand_fields = ("may_discard", "table_melds", "taken_from_waste")
    outcomes = (Outcome.WENT_OUT, Outcome.IN_PLAY, Outcome.MISSED_TURNS, Outcome.LEFT_TABLE)
    declares = "go out"
    charges = BasicCharge
    play = BasicDeal
    has_lay_offs = True

    def verdict(self, hand: Hand, table: Table) -> Verdict:
        if hand.cards is None:
            raise Refusal("not_in_this_game", NO_SHOW, "groups")
        if hand.may_discard is None:
            detail = (
                "Basic rummy needs may_discard: true if the player has drawn this turn, else false."
            )
            raise Refusal("required", detail, "may_discard")
        return judge_basic(
            hand.cards,
            table,
            may_discard=hand.may_discard,
            table_melds=hand.table_melds or (),
            taken_from_waste=hand.taken_from_waste,
        )

    def as_declarer(self, verdict: Verdict) -> tuple[int, Sequence[str]]:
        can = f"The player {'can' if verdict.valid else 'cannot'} go out."
        return verdict.penalty, (can, *(reason.detail for reason in verdict.reasons))

    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        return losing_result("", judge_left_holding(hand.cards or (), verdict.table))

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: str | None) -> Settlement:
        return settle(
            [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)], table
        )

    def account_of_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[str]:
        if result.points:
            yield from of_losing_hand(hand)
