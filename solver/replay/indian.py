"""The moves of the Indian games: shows, drops, the reshuffle, and the second joker."""

from collections.abc import Mapping
from dataclasses import replace

from solver.cards import Cards
from solver.refusal import Refusal, quoted
from solver.replay.piles import mismatch
from solver.replay.play import Handler, Play, Player
from solver.replay.record import Action, Illegal, Move, Show, Turn
from solver.settlement.deal import Outcome, Seat, Settlement, Stakes, settle_deal
from solver.settlement.seats import why_no_drops
from solver.verdict import judge_groups


class IndianPlay(Play):
    second_joker_open = False
    won_by_show = False

    def own_moves(self) -> Mapping[Action, Handler]:
        return {Action.SHOW: self.show, Action.SUBMIT: self.submit, Action.DROP: self.drop}

    def show(self, player: Player, move: Move) -> None:
        assert move.card is not None
        self.check_drawn(player)
        self.give_up(player, (move.card,))
        _check_is_hand(player, move.groups)
        is_open = self.second_joker_open
        if is_open and self.table.cuts[1] is None:
            detail = "The second joker was open for this show, but second_wild_joker is null."
            raise Refusal("required", detail)
        hand = judge_groups(
            move.groups, self.table if is_open else self.table.before_second_joker()
        )
        self.shows.append(Show(player.id, self.at, hand))
        marked = is_open if self.rules.wild_ranks == 2 else None
        player.seat = Seat(player.id, Outcome.SHOW, move.groups, second_joker_open=marked)
        if hand.valid:
            self.over = self.won_by_show = True
        else:
            self.piles.waste.append(move.card)
        self.end_turn(player, Action.SHOW, move.card)

    def submit(self, player: Player, move: Move) -> None:
        if not self.won_by_show:
            self.check_not_over()
            raise Illegal("no_valid_show", "Groups are submitted only after a valid show.")
        self.check_in(player)
        if player.seat.groups is not None:
            raise Illegal("already_submitted", f"{quoted(player.id)} has already submitted.")
        _check_is_hand(player, move.groups)
        player.seat = replace(player.seat, groups=move.groups)

    def drop(self, player: Player, move: Move) -> None:
        self.check_not_over()
        self.check_in(player)
        if no_drops := why_no_drops(self.rules, len(self.players)):
            raise Illegal("drop_not_allowed", no_drops)
        if not self.rules.drops_out_of_turn:
            self.claim_turn(player)
        player.seat = Seat(
            player.id, Outcome.FIRST_DROP if player.untouched else Outcome.MIDDLE_DROP
        )
        self.pass_on(player, Action.DROP)

    def reshuffle(self, stock: Cards) -> None:
        if any(player.drew is not None for player in self.still_in()):
            raise Illegal("wrong_reshuffle", "The stock is made anew before a draw, not after one.")
        self.piles.restock(stock)

    def annotate(self, turn: Turn) -> Turn:
        if self.rules.wild_ranks == 2 and not self.over and not self.second_joker_open:
            turns_had = min(player.turns for player in self.still_in())
            self.second_joker_open = turns_had >= self.rules.second_joker_after_turns
        return replace(turn, second_joker_open=True) if self.second_joker_open else turn

    def settle(self, stakes: Stakes | None) -> Settlement:
        return settle_deal(
            self.seats(self.still_in() if self.won_by_show else ()), self.table, stakes
        )


def _check_is_hand(player: Player, groups: tuple[Cards, ...]) -> None:
    if difference := mismatch(sum(groups, ()), tuple(player.hand)):
        detail = f"This is not the hand that {quoted(player.id)} holds: it {difference}."
        raise Illegal("card_not_held", detail)
