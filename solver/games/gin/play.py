"""The moves of gin: the first upcard, the knock, the defender's lay-offs, and the wall."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from solver.core.cards import Card, Groups
from solver.core.input_fields import optional
from solver.core.refusal import quoted
from solver.deal.seats import Outcome, Seat
from solver.games.gin.hand import judge_cards, judge_defence, judge_groups, why_not_laid_off
from solver.games.gin.settlement import check_has_groups
from solver.hand.scoring import score
from solver.hand.verdict import Verdict
from solver.play.moves import CallOff, Discard, Draw, Drop, Leave, Miss, Move, PlayersMove, Submit
from solver.play.player import Player, check_is_hand, without
from solver.play.record import Illegal, Shown, Turn
from solver.play.turns import DealInProgress

_WALL = 2  # Cards of the stock that are never drawn.


@dataclass(frozen=True, kw_only=True)
class Pass(PlayersMove):
    name = "pass"


@dataclass(frozen=True, kw_only=True)
class Knock(PlayersMove):
    name = "knock"
    discard: Card | None = optional("Left out only for big gin.")
    groups: Groups | None = None  # Required, with a message of its own.


class GinDeal(DealInProgress):
    moves = (Pass, Draw, Discard, Knock, Submit, Miss, Leave, CallOff)

    knock: Verdict | None = None
    at_the_wall = False  # The last discard is on offer, to knock with.

    @property
    def upcard_offers(self) -> int | None:
        """How many have turned the first upcard down. None once anyone has drawn."""
        return None if any(each.ever_drew for each in self.players.values()) else len(self.turns)

    @property
    def phase(self) -> str:
        return "upcard" if self.upcard_offers in (0, 1) else super().phase

    def refuse_foreign(self, move: Move) -> None:
        if isinstance(move, Drop):
            raise Illegal("drop_not_allowed", "Gin has no drops.")
        super().refuse_foreign(move)

    def check_pass(self, move: Pass) -> None:
        player = self.on_turn(move)
        if self.phase != "upcard" and not (self.at_the_wall and player.drew is None):
            raise Illegal(
                "nothing_to_pass", "Only the first upcard and the last discard are offered."
            )

    def make_pass(self, move: Pass) -> None:
        player = self.take_turn(move)
        player.missed_in_a_row = 0
        self.end_turn(player, move)

    def offer_pass(self, player: Player) -> Iterator[Pass]:
        yield Pass(player=player.id)

    def check_pile(self, move: Draw) -> None:
        if move.pile == "stock" and self.phase == "upcard":
            raise Illegal("wrong_pile", "The first upcard must be taken or passed by both first.")
        if move.pile == "stock" and self.at_the_wall:
            raise Illegal("wrong_pile", "The last two cards of the stock are not drawn.")
        if move.pile == "waste" and (self.upcard_offers or 0) > 1:
            raise Illegal(
                "wrong_pile", "Both have passed the upcard, so the draw is from the stock."
            )
        super().check_pile(move)

    def check_discard(self, move: Discard) -> None:
        super().check_discard(move)
        if self.at_the_wall:
            raise Illegal("must_knock", "The last discard may be taken only to knock.")

    def end_turn(self, player: Player, move: Move, discarded: Card | None = None) -> None:
        reaches_wall = discarded is not None and self.piles.stock_size <= _WALL
        if player.is_in and (self.at_the_wall or reaches_wall):
            self.over = self.at_the_wall or not self.rules.last_discard_knock
            self.at_the_wall = True
            for each in self.players.values() if self.over else ():
                each.seat = Seat(each.id, Outcome.WALL)
        super().end_turn(player, move, discarded)

    def check_knock(self, move: Knock) -> None:
        check_has_groups(move.groups)
        player, groups = self.having_drawn(move), move.groups or ()
        if move.discard is not None:
            self.check_can_throw(player, move.discard)
        check_is_hand(
            player, groups, without(player, () if move.discard is None else (move.discard,))
        )
        if move.discard is None and (
            self.rules.big_gin_bonus is None or score(self.table, groups).score
        ):
            detail = "Only big gin, under rules that have it, is a knock with no discard."
            raise Illegal("missing_discard", detail)
        for code, detail in judge_groups(groups, self.table).reasons:
            raise Illegal(code, f"{quoted(player.id)} may not knock. {detail}")

    def make_knock(self, move: Knock) -> None:
        player, self.knock = self.take_turn(move), judge_groups(move.groups or (), self.table)
        if move.discard is not None:
            player.hand.remove(move.discard)  # It goes face down.
        self.shows.append(Shown(player.id, self.made, self.knock))
        player.seat, self.over = Seat(player.id, Outcome.KNOCK, move.groups), True
        self.end_turn(player, move, move.discard)

    def offer_knock(self, player: Player) -> Iterator[Knock]:
        if player.drew is not None and not self.over:
            best = judge_cards(player.hand, self.table, (), player.took).best
            yield Knock(player=player.id, discard=best.discard, groups=best.as_groups)

    def check_submit(self, move: Submit) -> None:
        if self.knock is None:
            self.check_not_over()
            raise Illegal("no_valid_show", "The defender puts the cards down only after a knock.")
        lay_offs = move.lay_offs or ()
        self.check_submission(move, (*move.groups, *(each.cards for each in lay_offs)))
        if wrong := why_not_laid_off(lay_offs, self.knock):
            raise Illegal(*wrong[1])

    def make_submit(self, move: Submit) -> None:
        player = self.players[move.player]
        player.seat = replace(player.seat, groups=move.groups, lay_offs=move.lay_offs)

    def offer_submit(self, player: Player) -> Iterator[Submit]:
        if self.knock and player.is_in:
            best = judge_defence(self.knock, tuple(player.hand)).best
            yield Submit(player=player.id, groups=best.as_groups, lay_offs=best.lay_offs)

    def make_leave(self, move: Leave) -> None:
        # The hand ends as it stood before the turn under way.
        for player in self.players.values():
            if player.drew is not None and not self.over:
                player.hand.remove(player.drew)
        super().make_leave(move)

    def annotate(self, turn: Turn) -> Turn:
        return turn

    def scored(self) -> Iterable[Player]:
        return self.players.values()
