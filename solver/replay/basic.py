"""The moves of basic rummy: melds, lay-offs, and the card just taken from the waste."""

from collections.abc import Mapping
from dataclasses import replace

from solver.cards import NAMES, Card, Cards, spelt
from solver.melds import read_group
from solver.replay.play import Handler, Play, Player
from solver.replay.record import Action, Illegal, Move, Turn
from solver.settlement.deal import Outcome, Settlement, Stakes, settle_deal
from solver.words import count


class BasicPlay(Play):
    melds: tuple[Cards, ...] = ()
    melds_last_turn: tuple[Cards, ...] = ()
    taken: Card | None = None  # From the waste, in the turn under way.

    def own_moves(self) -> Mapping[Action, Handler]:
        return {Action.MELD: self.meld, Action.LAY_OFF: self.lay_off, Action.DROP: self.drop}

    def claim_turn(self, player: Player) -> None:
        # A player left with only the card just taken may still lay it off, so that turn is
        # known to have ended only when the other player moves.
        for other in self.still_in():
            if other is not player and other.hand == [self.taken] and not self.over:
                other.missed_in_a_row = 0
                self.end_turn(other, Action.MELD)
                self.turns[-1] = replace(self.turns[-1], move=self.at - 1)
        super().claim_turn(player)

    def draw(self, player: Player, move: Move) -> None:
        super().draw(player, move)
        self.taken = player.drew if move.from_waste else None

    def draw_from_stock(self, logged: Card | None) -> Card:
        if not self.piles.stock_size:
            # Turned over, the card at the bottom of the waste comes to the top.
            self.piles.restock(tuple(self.piles.waste[:-1]))
        return super().draw_from_stock(logged)

    def owes_discard(self, player: Player) -> bool:
        return super().owes_discard(player) and player.hand != [self.taken]

    def put_on_waste(self, player: Player, card: Card) -> None:
        super().put_on_waste(player, card)
        if card == self.taken:
            detail = f"{NAMES[card]} was just taken from the waste, and cannot go back this turn."
            raise Illegal("discarded_taken_card", detail)

    def meld(self, player: Player, move: Move) -> None:
        self.check_drawn(player)
        self.give_up(player, move.cards)
        if reason := read_group(move.cards, self.table).reason:
            raise Illegal("invalid_meld", f"{spelt(move.cards)} is no meld. {reason.detail}")
        if len(self.melds) == self.rules.max_table_melds:
            raise Illegal(
                "too_many_melds", f"The table is full at {count(len(self.melds), 'meld')}."
            )
        self._put_down(player, (*self.melds, move.cards), Action.MELD)

    def lay_off(self, player: Player, move: Move) -> None:
        self.check_drawn(player)
        self.give_up(player, move.cards)
        melds = list(self.melds)
        if move.meld >= len(melds):
            detail = f"There is no meld {move.meld}: the table has {len(melds)}, counted from 0."
            raise Illegal("invalid_lay_off", detail)
        melds[move.meld] += move.cards
        if reason := read_group(melds[move.meld], self.table).reason:
            onto = spelt(self.melds[move.meld])
            detail = f"{spelt(move.cards)} cannot go on {onto}. {reason.detail}"
            raise Illegal("invalid_lay_off", detail)
        self._put_down(player, tuple(melds), Action.LAY_OFF)

    def _put_down(self, player: Player, melds: tuple[Cards, ...], action: Action) -> None:
        self.melds = melds
        if not player.hand:
            self.end_turn(player, action)

    def drop(self, player: Player, move: Move) -> None:
        raise Illegal("drop_not_allowed", "Basic rummy has no drops.")

    def reshuffle(self, stock: Cards) -> None:
        raise Illegal("wrong_reshuffle", "In basic rummy the waste is turned over, not shuffled.")

    def annotate(self, turn: Turn) -> Turn:
        changed = self.melds != self.melds_last_turn
        self.melds_last_turn, self.taken = self.melds, None
        return replace(turn, table_melds=self.melds) if changed else turn

    def settle(self, stakes: Stakes | None) -> Settlement:
        went_out = any(player.seat.outcome is Outcome.WENT_OUT for player in self.players.values())
        losers = [player for player in self.players.values() if player.is_in == went_out]
        return settle_deal(self.seats(losers), self.table, stakes)
