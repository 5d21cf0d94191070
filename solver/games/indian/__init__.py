"""The Indian games: the hand stays hidden until it is shown, and must have its sequences."""

from collections.abc import Iterator, Sequence

from solver.cards import Card, Cards
from solver.deal import (
    DROPS,
    Ending,
    Loser,
    OpenCharge,
    Outcome,
    PlayerResult,
    Seat,
    SeatCharge,
    Settlement,
    won_by,
)
from solver.games.game import Game
from solver.games.indian.endings import charge_of, endings, open_loss
from solver.games.indian.hand import distance, judge_cards, judge_groups
from solver.games.indian.idle import SEAT_SETTINGS, idle_at_seat, idle_in_record, idle_settings
from solver.games.indian.play import IndianDeal
from solver.games.indian.settlement import (
    Charging,
    IndianCharge,
    explain_net,
    explain_value_cards,
    losing_result,
    quitting_result,
    settle,
    show_result,
    with_value_cards,
)
from solver.hand import Distance, Hand, Verdict, explain_score
from solver.messages import Message
from solver.play.record import Record
from solver.rules import Rules
from solver.table import Table


class Indian(Game):
    """Indian rummy in all its variants, in which the first valid show wins the deal."""

    outcomes = (Outcome.SHOW, Outcome.IN_PLAY, *DROPS, Outcome.MISSED_TURNS, Outcome.LEFT_TABLE)
    declares = "show"
    winning_outcome = Outcome.SHOW
    charges = IndianCharge
    play = IndianDeal
    has_distance = True
    seat_settings = SEAT_SETTINGS

    def verdict(self, hand: Hand, table: Table) -> Verdict:
        if hand.groups is not None:
            return judge_groups(hand.groups, table)
        return judge_cards(hand.cards or (), table)

    def distance_at(
        self, table: Table, cards: Sequence[Card], unavailable: Cards = (), *, outs: bool = True
    ) -> Distance:
        return distance(cards, table, unavailable=unavailable, outs=outs)

    def explain_declaring(self, verdict: Verdict) -> Iterator[Message]:
        return self.explain_charge(show_result("", verdict))

    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        if verdict.has_discard:
            # A loser has no discard to make, so this refuses the extra card.
            verdict = judge_cards(hand.cards or (), verdict.table, may_discard=False)
        return losing_result("", verdict.score, loser, verdict.table.rules, verdict)

    def loser_pays(self, hand: Hand, verdict: Verdict) -> int | None:
        return None if verdict.has_discard else max(verdict.score, verdict.table.rules.min_loss)

    def transfers_for(
        self, winner: str | None, results: Sequence[PlayerResult], rules: Rules
    ) -> Settlement:
        return with_value_cards(won_by(winner, results), rules)

    def idle_settings(self, hand: Hand, rules: Rules, loser: Loser | None) -> frozenset[str]:
        return idle_settings(hand, hand.table(rules), loser)

    def idle_at_seat(self, seat: Seat, table: Table) -> frozenset[str]:
        return idle_at_seat(seat, table)

    def idle_in_record(self, record: Record) -> frozenset[str]:
        return idle_in_record(record)

    def charge_of(self, seat: Seat, table: Table) -> SeatCharge | None:
        return None if table.cuts[1] else charge_of(seat, table)  # The winner chooses the jokers.

    def may_be_misgrouped(self, verdict: Verdict) -> bool:
        return verdict.valid and not (verdict.declared or verdict.table.rules.auto_arrange)

    def open_loss(self, verdict: Verdict, loser: Loser) -> OpenCharge | None:
        return open_loss("", verdict, loser, verdict.table.rules)

    def already_out(self, seats: Sequence[Seat], rules: Rules) -> list[PlayerResult]:
        return [
            PlayerResult(seat.id, rules.wrong_show, IndianCharge.WRONG_SHOW)
            if seat.outcome is Outcome.SHOW
            else quitting_result(seat, rules, drops=rules.allows_drops(len(seats)))
            for seat in seats
            if not seat.is_in
        ]

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: Message | None) -> Settlement:
        checked = self.validated_seat_indexes(seats, table, no_drops)
        return settle(seats, checked, table, Charging(drops=not no_drops))

    def open_ledgers(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> Iterator[Ending]:
        checked = self.validated_seat_indexes(seats, table, no_drops)
        return endings(seats, checked, table, drops=not no_drops)

    def explain_transfers(self, deal: Settlement) -> Iterator[Message]:
        return explain_value_cards(deal)

    def explain_net(self, deal: Settlement, player: str) -> Iterator[Message]:
        return explain_net(deal, player)

    def explain_wrong_show(self, hand: Verdict) -> Iterator[Message]:
        yield from hand.reasons
        if not hand.best.valid:
            yield Message("No grouping of these cards wins.")
        elif hand.declared:
            yield Message(
                "The cards could have won, but a show is judged as it is grouped. They were shown "
                "as {shown}, and {valid} is valid.",
                shown=hand.declared.spelt,
                valid=hand.best.spelt,
            )

    def explain_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[Message]:
        if result.basis is IndianCharge.WRONG_SHOW:
            yield from self.explain_wrong_show(hand)
        elif result.points and result.basis is not IndianCharge.UNSUBMITTED:
            yield from explain_score(hand)
