"""Basic rummy: players meld and lay off as they go, and the first with no cards wins."""

from collections.abc import Iterator, Sequence

from solver.core.facts import Fact
from solver.core.refusal import Refusal
from solver.deal.endings import Ending
from solver.deal.ledger import PlayerResult, Settlement
from solver.deal.seats import Loser, NoDrops, Outcome, Seat
from solver.games.basic.facts import BasicCharge, CanGoOut
from solver.games.basic.hand import NO_SHOW, judge_basic, judge_left_holding
from solver.games.basic.play import BasicDeal
from solver.games.basic.settlement import losing_result, settle
from solver.games.game import Game
from solver.hand.accounts import HandCounted
from solver.hand.table import Table
from solver.hand.verdict import Hand, Verdict


class Basic(Game):
    """Basic rummy, in which the first player to get rid of every card wins."""

    hand_fields = ("may_discard", "table_melds", "taken_from_waste")
    outcomes = (Outcome.WENT_OUT, Outcome.IN_PLAY, Outcome.MISSED_TURNS, Outcome.LEFT_TABLE)
    declares = "go out"
    winning_outcome = Outcome.WENT_OUT
    charges = BasicCharge
    play = BasicDeal
    takes_groups = False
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

    def as_declarer(self, verdict: Verdict) -> tuple[int, Sequence[Fact]]:
        reasons = (reason.fact for reason in verdict.reasons)
        return verdict.penalty, (CanGoOut(verdict.valid), *reasons)

    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        return losing_result("", judge_left_holding(hand.cards or (), verdict.table))

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: NoDrops | None) -> Settlement:
        return settle(
            [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)], table
        )

    def open_ledgers(
        self, seats: Sequence[Seat], table: Table, no_drops: NoDrops | None
    ) -> list[Ending]:
        checked = [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)]
        return [Ending(settle(checked, table, may_lack_cards=True))]

    def explain_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[Fact]:
        if result.points:
            yield HandCounted(result.id, hand)
