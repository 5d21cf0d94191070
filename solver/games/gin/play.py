"""The moves of gin: the first upcard, the knock, the defender's lay-offs, and the wall."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver.cards import Card, Groups
from solver.deal import Outcome, Seat
from solver.errors import Illegal
from solver.games.gin.hand import (
    check_lay_offs,
    judge_cards,
    judge_defence,
    judge_groups,
    judge_knock,
    may_not_knock,
)
from solver.hand import Verdict, score
from solver.messages import N_, Message
from solver.play.deal import DealInProgress
from solver.play.record import (
    CallOff,
    Discard,
    Draw,
    Leave,
    Miss,
    Move,
    Option,
    Phase,
    PlayersMove,
    Record,
    Shown,
    Submit,
)
from solver.play.turns import DealState, Player, check_is_hand, without
from solver.rules import Rules


@dataclass(kw_only=True)
class Pass(PlayersMove):
    """Declining the first upcard, or the last discard when the stock has reached the wall."""

    name = "pass"


@dataclass(kw_only=True)
class Knock(PlayersMove):
    """Ending the hand by laying out `groups`. Only big gin has no `discard`."""

    name = "knock"
    puts_cards_down = True
    discard: Card | None = None
    groups: Groups | None = None  # If they were not kept, the best are chosen.


@dataclass(kw_only=True)
class GinState(DealState):
    """A hand of gin may open with the first upcard on offer, and ends with a knock or the wall."""

    upcard_refusals: int = 0
    knock: Verdict | None = None
    at_the_wall: bool = False  # The last discard is on offer, to knock with.


class GinDeal(DealInProgress):
    """A hand of gin, in progress."""

    state_type = GinState
    state: GinState
    moves = (Pass, Draw, Discard, Knock, Submit, Miss, Leave, CallOff)

    def __init__(self, record: Record, rules: Rules) -> None:
        super().__init__(record, rules)
        if self.rules.gin_opening in ("offer_upcard", "upcard_stays"):
            self.state.phase = Phase.UPCARD

    def check_pass(self, move: Pass) -> None:
        """Raise Illegal unless the first upcard or the last discard is on offer to the player."""
        player = self.on_turn(move)
        if self.state.phase is not Phase.UPCARD and not (
            self.state.at_the_wall and player.drew is None
        ):
            template = N_("Only the first upcard and the last discard are offered.")
            raise Illegal(Message(template, code="nothing_to_pass"))

    def make_pass(self, move: Pass) -> None:
        """End the player's turn with no draw, and clear their missed turns."""
        player = self.take_turn(move)
        player.missed_in_a_row = 0
        self.end_turn(player, move)

    def check_draw(self, move: Draw) -> None:
        if self.on_turn(move).dealt_one_more:
            template = N_("The first player was dealt one more card, and begins without a draw.")
            raise Illegal(Message(template, code="already_drawn"))
        super().check_draw(move)

    def check_miss(self, move: Miss) -> None:
        if self.on_turn(move).dealt_one_more and move.discard is None:
            template = N_(
                "The first player was dealt one more card, so the missed turn needs its discard."
            )
            raise Illegal(Message(template, code="missing_discard"))
        super().check_miss(move)

    def check_pile(self, move: Draw) -> None:
        if move.pile == "stock" and self.state.phase is Phase.UPCARD:
            template = N_("The first upcard must be taken or passed by both first.")
            raise Illegal(Message(template, code="wrong_pile"))
        if move.pile == "stock" and self.state.at_the_wall:
            template = N_("The stock has reached the wall, so no more is drawn.")
            raise Illegal(Message(template, code="wrong_pile"))
        both_passed = self.state.phase is Phase.DRAW and not self.state.anyone_drew
        if move.pile == "waste" and both_passed and self.rules.gin_opening == "offer_upcard":
            template = N_("Both have passed the upcard, so the draw is from the stock.")
            raise Illegal(Message(template, code="wrong_pile"))
        super().check_pile(move)

    def check_discard(self, move: Discard) -> None:
        super().check_discard(move)
        if self.state.at_the_wall:
            raise Illegal(
                Message("The last discard may be taken only to knock.", code="must_knock")
            )

    def end_turn(self, player: Player, move: Move, discarded: Card | None = None) -> None:
        state = self.state
        if state.phase is Phase.UPCARD:
            state.upcard_refusals += 1
            if state.upcard_refusals == len(state.players):
                state.phase = Phase.DRAW
        reaches_wall = discarded is not None and state.piles.stock_size <= self.rules.wall_cards
        if player.is_in and (state.at_the_wall or reaches_wall):
            if state.at_the_wall or not self.rules.last_discard_knock:
                state.phase = Phase.OVER
                for each in state.players.values():
                    each.seat = Seat(each.id, Outcome.WALL)
            state.at_the_wall = True
        super().end_turn(player, move, discarded)

    def check_knock(self, move: Knock) -> None:
        """Raise Illegal unless the groups are the hand less its discard, within the knock limit."""
        player = self.having_drawn(move)
        if move.discard is not None:
            self.check_can_throw(player, move.discard)
        if move.groups:
            check_is_hand(player, move.groups, _kept(player, move))
        if move.discard is None and not self._is_big_gin(player, move.groups):
            template = N_("Only big gin, under rules that have it, is a knock with no discard.")
            raise Illegal(Message(template, code="missing_discard"))
        if not (hand := self._judged(player, move)).valid:
            raise Illegal(may_not_knock(player.id, hand))

    def _is_big_gin(self, player: Player, groups: Groups | None) -> bool:
        if not groups:
            return judge_cards(player.hand, self.table).best.discard is None
        return self.rules.big_gin_bonus is not None and not score(self.table, groups).score

    def _judged(self, player: Player, move: Knock) -> Verdict:
        if move.groups:
            return judge_groups(move.groups, self.table)
        [defender] = (each for each in self.state.players.values() if each is not player)
        return judge_knock(_kept(player, move), self.table, defender.hand)

    def make_knock(self, move: Knock) -> None:
        """Record the knock, put its discard face down, and wait for the defender to submit."""
        player = self.take_turn(move)
        self.state.knock = self._judged(player, move)
        if move.discard is not None:
            player.hand.remove(move.discard)  # It goes face down.
        self.state.shows.append(Shown(player.id, self.state.moves_made, self.state.knock))
        player.seat, self.state.phase = (
            Seat(player.id, Outcome.KNOCK, move.groups or None),
            Phase.SUBMIT,
        )
        self.end_turn(player, move, move.discard)

    def melds_open_to(self, player: Player) -> Groups | None:
        # Not to the knocker, whose groups may have been chosen with the defender's hand in mind.
        if (knock := self.state.knock) is None or not player.is_in:
            return None
        return (knock.declared or knock.best).as_groups

    def check_submit(self, move: Submit) -> None:
        """Raise Illegal unless it follows a knock, uses the whole hand, and its lay-offs fit."""
        if self.state.knock is None:
            self.check_not_over()
            template = N_("The defender puts the cards down only after a knock.")
            raise Illegal(Message(template, code="no_valid_show"))
        lay_offs = move.lay_offs or ()
        self.check_submission(move, (*move.groups, *(each.cards for each in lay_offs)))
        check_lay_offs(lay_offs, self.state.knock)

    def make_submit(self, move: Submit) -> None:
        """Record the defender's groups and lay-offs, which closes the hand."""
        player = self.state.players[move.player]
        player.seat = player.seat._replace(groups=move.groups, lay_offs=move.lay_offs)
        self.close_submissions()

    def best_moves(self, option: Option, player: Player) -> list[Move]:
        if self.state.knock:
            best = judge_defence(self.state.knock, tuple(player.hand)).best
            return [Submit(player=player.id, groups=best.as_groups, lay_offs=best.lay_offs)]
        best = judge_cards(player.hand, self.table, (), player.took).best
        return [Knock(player=player.id, discard=best.discard, groups=best.as_groups)]

    def make_leave(self, move: Leave) -> None:
        # The hand ends as it stood before the turn under way.
        for player in () if self.state.is_over else self.state.players.values():
            if player.drew is not None:
                player.hand.remove(player.drew)
            elif player.dealt_one_more:
                player.hand.remove(self._extra_card(player, is_leaving=player.id == move.player))
        super().make_leave(move)

    def _extra_card(self, player: Player, *, is_leaving: bool) -> Card:
        """Return the card that a player in mid-turn does not keep. It is taken to be the worst."""
        discard = None if is_leaving else judge_cards(player.hand, self.table).best.discard
        return discard or max(player.hand, key=self.table.points.__getitem__)

    def scored(self) -> Iterable[Player]:
        return self.state.players.values()


def _kept(player: Player, knock: Knock) -> list[Card]:
    return without(player, () if knock.discard is None else (knock.discard,))
