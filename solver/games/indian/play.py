"""The moves of the Indian games: shows, drops, the reshuffle, and the second joker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from solver.cards import NAMES, Card, Cards, Groups
from solver.deal import Outcome, Seat, why_no_drops
from solver.errors import Illegal, Refusal
from solver.games.indian.hand import judge_cards, judge_groups
from solver.games.indian.settlement import quitting_result
from solver.messages import N_, Message
from solver.play.deal import DealInProgress
from solver.play.record import (
    CallOff,
    Discard,
    Draw,
    Drop,
    Leave,
    Miss,
    Move,
    Option,
    Phase,
    PlayersMove,
    Reshuffle,
    Shown,
    Submit,
    Turn,
)
from solver.play.turns import DealState, Player, check_is_hand, without
from solver.table import Table


@dataclass(kw_only=True)
class Show(PlayersMove):
    """Claiming the win by laying `discard` aside and putting the rest down as `groups`."""

    name = "show"
    puts_cards_down = True
    discard: Card
    groups: Groups


@dataclass(kw_only=True)
class IndianState(DealState):
    """What an Indian deal has to remember beside the cards and the turn."""

    second_joker_open: bool = False
    won_by_show: bool = False


class IndianDeal(DealInProgress):
    """A deal of an Indian game, in progress."""

    state_type = IndianState
    state: IndianState
    moves = (Draw, Discard, Show, Submit, Drop, Miss, Leave, Reshuffle, CallOff)

    @property
    def table_in_force(self) -> Table:
        return self.table if self.state.second_joker_open else self.table.before_second_joker()

    @property
    def needs_reshuffle(self) -> bool:
        state = self.state
        is_due = state.phase is Phase.DRAW and not state.piles.stock_size
        return is_due and bool(state.piles.waste[:-1] or self._dropped_cards())

    def check_pile(self, move: Draw) -> None:
        super().check_pile(move)
        if move.pile == "waste" and (allowed := self.rules.take_discarded_joker) != "always":
            is_first_draw = not self.state.anyone_drew
            top = self.state.piles.waste[-1]
            if top in self.table_in_force.jokers and not (
                allowed == "opening_card" and is_first_draw
            ):
                template = N_("{card} is a joker, and these rules leave it on the waste.")
                raise Illegal(Message(template, code="joker_taken_from_waste", card=NAMES[top]))

    def check_show(self, move: Show) -> None:
        """Raise Illegal unless the player has drawn, and shows the hand less its discard.

        A wrong show is a legal move, and is charged when the deal is settled.
        """
        player = self.having_drawn(move)
        self.check_can_throw(player, move.discard)
        check_is_hand(player, move.groups, without(player, (move.discard,)))
        if self.state.second_joker_open and self.table.cuts[1] is None:
            detail = "The second joker was open for this show, but second_wild_joker is null."
            raise Refusal("required", detail)

    def make_show(self, move: Show) -> None:
        """Judge the show. A valid one wins the deal, and a wrong one puts the player out."""
        player, hand = self.take_turn(move), judge_groups(move.groups, self.table_in_force)
        self.state.shows.append(Shown(player.id, self.state.moves_made, hand))
        marked = self.state.second_joker_open if self.rules.wild_ranks == 2 else None
        player.seat = Seat(player.id, Outcome.SHOW, move.groups, second_joker_open=marked)
        if hand.valid:
            player.hand.remove(move.discard)
            self.state.phase, self.state.won_by_show = Phase.SUBMIT, True
        else:
            self.throw(player, move.discard)
            if self.rules.wrong_show_ends_deal:
                self.state.phase = Phase.OVER
        self.end_turn(player, move, move.discard)

    def _valid_shows(self, player: Player) -> Iterator[Show]:
        """Yield one valid show, if the hand of a player who has drawn holds one."""
        best = judge_cards(player.hand, self.table_in_force).best
        if not best.valid or best.discard is None:
            return
        show = Show(player=player.id, discard=best.discard, groups=best.as_groups)
        if self.is_legal(show):
            yield show
            return
        # The best discard is the card just taken. Another may do as well.
        for card in sorted(set(player.hand) - {best.discard}):
            if (best := judge_cards(without(player, (card,)), self.table_in_force).best).valid:
                yield Show(player=player.id, discard=card, groups=best.as_groups)
                return

    def can_win(self, player: Player) -> bool:
        has_turn = player.has_drawn and player.is_in and not self.state.is_over
        return has_turn and any(self._valid_shows(player))

    def best_moves(self, option: Option, player: Player) -> Iterable[Move]:
        if option.move is Show:
            return self._valid_shows(player)
        best = judge_cards(player.hand, self.table_in_force).best
        return [Submit(player=player.id, groups=best.as_groups)]

    def check_submit(self, move: Submit) -> None:
        """Raise Illegal unless a loser submits the whole hand, once, after a valid show."""
        if move.lay_offs:
            raise Illegal(Message("This game has no lay-offs.", code="not_in_this_game"))
        if not self.state.won_by_show:
            self.check_not_over()
            template = N_("Groups are submitted only after a valid show.")
            raise Illegal(Message(template, code="no_valid_show"))
        self.check_submission(move, move.groups)

    def make_submit(self, move: Submit) -> None:
        """Record a loser's groups, and close the deal if no other loser has yet to submit."""
        player = self.state.players[move.player]
        player.seat = player.seat._replace(groups=move.groups)
        self.close_submissions()

    def check_drop(self, move: Drop) -> None:
        """Raise Illegal if the rules do not let this player drop at this point."""
        self.check_not_over()
        player = self.present(move)
        if no_drops := why_no_drops(self.rules, len(self.state.players)):
            raise Illegal(no_drops)
        if not self.rules.drops_out_of_turn:
            self.on_turn(move)
        if player.drew is not None and not self.rules.drop_after_draw:
            template = N_("These rules allow no drop between draw and discard.")
            raise Illegal(Message(template, code="drop_not_allowed"))

    def make_drop(self, move: Drop) -> None:
        """Put the player out with a first or middle drop, and pass the turn on if it was theirs."""
        player = (
            self.state.players[move.player]
            if self.rules.drops_out_of_turn
            else self.take_turn(move)
        )
        player.seat = player.on_dropping
        self.pass_on(player, move.name)

    def price_of(self, kind: type[Drop | Leave], player: Player) -> int:
        seat = player.on_dropping if kind is Drop else player.on_leaving
        drops = self.rules.allows_drops(len(self.state.players))
        return quitting_result(seat, self.rules, drops=drops).points

    def check_reshuffle(self, move: Reshuffle) -> None:
        """Raise Illegal for a reshuffle in mid-turn, with stock left, or of the wrong cards."""
        self.check_not_over()
        if self.state.phase is Phase.DISCARD:
            template = N_("The stock is made anew before a draw, not after one.")
            raise Illegal(Message(template, code="wrong_reshuffle"))
        self.state.piles.check_restock(move.stock or (), self._dropped_cards(), whole=move.whole)

    def make_reshuffle(self, move: Reshuffle) -> None:
        """Make a new stock from the waste and, if the rules say so, the hands of those out."""
        self.state.piles.reshuffle(move.stock or (), self._dropped_cards())
        for player in self._giving_up_hands():
            player.hand = []

    def _giving_up_hands(self) -> list[Player]:
        out = [player for player in self.state.players.values() if not player.is_in]
        return out if self.rules.reshuffle_dropped_hands else []

    def _dropped_cards(self) -> Cards:
        return tuple(card for player in self._giving_up_hands() for card in player.hand)

    def after_turn(self) -> None:
        if (
            self.rules.wild_ranks == 2
            and not self.state.is_over
            and not self.state.second_joker_open
        ):
            turns_had = min(player.turns for player in self.state.still_in())
            self.state.second_joker_open = turns_had >= self.rules.second_joker_after_turns

    def annotate(self, turn: Turn) -> Turn:
        return turn._replace(second_joker_open=True) if self.state.second_joker_open else turn

    def scored(self) -> Iterable[Player]:
        return self.state.still_in() if self.state.won_by_show else ()
