"""The Indian games: the hand stays hidden until it is shown, and must have its sequences."""

from collections.abc import Iterator, Sequence

from solver.deal.ledger import Line, Settlement, won_by
from solver.deal.seats import DROPS, Outcome, Seat
from solver.games.game import Game
from solver.games.indian.hand import as_grouped, judge_cards, judge_groups
from solver.games.indian.idle import idle_settings
from solver.games.indian.play import IndianPlay
from solver.games.indian.prices import IndianCharge, losing_line, show_line
from solver.games.indian.settlement import settle
from solver.games.indian.values import with_value_cards
from solver.hand.accounts import of_losing_hand, of_wrong_show
from solver.hand.table import Table
from solver.hand.verdict import Hand, Verdict
from solver.rules import Rules


class Indian(Game):
    outcomes = (Outcome.SHOW, Outcome.IN_PLAY, *DROPS, Outcome.MISSED_TURNS, Outcome.LEFT_TABLE)
    declares = "show"
    charges = IndianCharge
    play = IndianPlay

    def verdict(self, hand: Hand, table: Table) -> Verdict:
        if hand.groups is not None:
            return judge_groups(hand.groups, table)
        return judge_cards(hand.cards or (), table)

    def as_declarer(self, verdict: Verdict) -> tuple[int, Sequence[str]]:
        return verdict.penalty, tuple(self.account(show_line("", verdict)))

    def as_loser(self, hand: Hand, verdict: Verdict) -> Line:
        if verdict.best.discard is not None:
            # A loser has no discard to make, so this refuses the extra card.
            verdict = judge_cards(hand.cards or (), verdict.table, may_discard=False)
        return losing_line("", verdict)

    def loser_pays(self, hand: Hand, verdict: Verdict) -> int | None:
        has_drawn = verdict.best.discard is not None
        return None if has_drawn else max(verdict.score, verdict.table.rules.min_loss)

    def between(self, winner: str | None, lines: Sequence[Line], rules: Rules) -> Settlement:
        return with_value_cards(won_by(winner, lines), rules)

    def figures(self, hand: Hand, rules: Rules, *, is_loser: bool) -> tuple[bool, int]:
        if hand.groups is None or hand.cards is not None or rules.auto_arrange:
            return super().figures(hand, rules, is_loser=is_loser)
        declared = as_grouped(hand.groups, hand.table(rules))  # With no search for a better way.
        if is_loser:
            return declared.valid, max(declared.score, rules.min_loss)
        return declared.valid, 0 if declared.valid else rules.wrong_show

    def idle_settings(self, hand: Hand, rules: Rules, *, is_loser: bool) -> frozenset[str]:
        return idle_settings(hand, hand.table(rules), is_loser=is_loser)

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: str | None) -> Settlement:
        return settle(seats, self.checked(seats, table, no_drops), table, drops=not no_drops)

    def account_of_hand(self, line: Line, hand: Verdict) -> Iterator[str]:
        if line.basis is IndianCharge.WRONG_SHOW:
            yield from of_wrong_show(hand)
        elif line.points and line.basis is not IndianCharge.UNSUBMITTED:
            yield from of_losing_hand(hand)
