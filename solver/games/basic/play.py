"""The moves of basic rummy: melds, lay-offs, and the card just taken from the waste."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn, Self

from solver.core.cards import Cards, Groups
from solver.core.refusal import Illegal
from solver.deal.seats import Outcome
from solver.games.basic.facts import BadMeld, NoSuchMeld, TableFull, WasteShuffled
from solver.games.basic.hand import judge_basic
from solver.hand.melds import read_group
from solver.hand.scoring import Arrangement
from solver.play import prompts
from solver.play.deal import DealInProgress
from solver.play.facts import BadLayOff
from solver.play.handlers import Handler
from solver.play.moves import (
    CallOff,
    Discard,
    Draw,
    Leave,
    Miss,
    Move,
    PlayersMove,
    Prompt,
    Reshuffle,
)
from solver.play.piles import check_logged
from solver.play.player import Player, without
from solver.play.record import Turn
from solver.play.state import DealState


@dataclass(frozen=True, kw_only=True)
class MeldMove(PlayersMove):
    """Putting a new meld on the table."""

    name = "meld"
    cards: Cards


@dataclass(frozen=True, kw_only=True)
class LayOffMove(PlayersMove):
    """Adding cards to a meld on the table. `meld` is that meld's index."""

    name = "lay_off"
    meld: int
    cards: Cards


@dataclass(kw_only=True)
class BasicState(DealState):
    """A deal of basic rummy also has melds on the table."""

    melds: Groups = ()
    melds_last_turn: Groups = ()


class BasicDeal(DealInProgress):
    """A deal of basic rummy, in progress."""

    state_type = BasicState
    state: BasicState

    @classmethod
    def moves(cls) -> Iterable[Handler[Self, Any]]:
        return (
            Handler(Draw, cls.check_draw, cls.make_draw, cls.offer_draw, prompts.draw),
            Handler(
                Discard, cls.check_discard, cls.make_discard, cls.offer_discard, prompts.discard
            ),
            Handler(MeldMove, cls.check_meld, cls.make_meld, cls.offer_meld, cls.prompt_meld),
            Handler(
                LayOffMove,
                cls.check_lay_off,
                cls.make_lay_off,
                cls.offer_lay_off,
                cls.prompt_lay_off,
            ),
            Handler(Miss, cls.check_miss, cls.make_miss, cls.offer_miss, prompts.miss),
            Handler(Leave, cls.check_leave, cls.make_leave, cls.offer_leave),
            Handler(CallOff, cls.check_void, cls.make_void, cls.offer_void),
        )

    def refuse_foreign(self, move: Move) -> NoReturn:
        if isinstance(move, Reshuffle):
            self.check_not_over()
            raise Illegal(WasteShuffled())
        super().refuse_foreign(move)

    # A player left with only the card just taken may still lay it off, so that turn is known to
    # have ended only when the other player moves.

    def _stranded_beside(self, player: str) -> Player | None:
        others = (other for other in self.state.still_in() if other.id != player)
        return next((other for other in others if other.hand == [other.took]), None)

    def is_due(self, player: Player) -> bool:
        return super().is_due(player) or self._stranded_beside(player.id) is not None

    def awaited(self) -> set[str]:
        # That card and the melds are open to all, so this gives nothing away.
        for player in self.state.still_in():
            stranded = self._stranded_beside(player.id)
            if stranded and not any(map(self.is_legal, self.offer_lay_off(stranded))):
                return {player.id}
        return self.state.due

    def take_turn(self, move: PlayersMove) -> Player:
        if stranded := self._stranded_beside(move.player):
            stranded.missed_in_a_row = 0
            stranded.turns += 1
            self.pass_on(stranded, MeldMove.name)
            if turns := self.state.turns:
                turns[-1] = turns[-1]._replace(move=self.state.moves_made - 1)
        return super().take_turn(move)

    def owes_discard(self, player: Player) -> bool:
        return super().owes_discard(player) and player.hand != [player.took]

    def check_pile(self, move: Draw) -> None:
        if (
            move.pile == "stock"
            and not self.state.piles.stock_size
            and len(self.state.piles.waste) > 1
        ):
            # Turned over, the card at the bottom of the waste comes to the top.
            check_logged(move.card, self.state.piles.waste[0], "stock")
        else:
            super().check_pile(move)

    def make_draw(self, move: Draw) -> None:
        self.take_turn(move)
        if move.pile == "stock" and not self.state.piles.stock_size:
            self.state.piles.turn_over()
        super().make_draw(move)

    @property
    def may_throw_back(self) -> bool:
        return False

    def check_meld(self, move: MeldMove) -> None:
        """Raise Illegal unless the player has drawn, holds this meld, and the table has room."""
        without(self.having_drawn(move), move.cards)
        if reason := read_group(move.cards, self.table).reason:
            raise Illegal(BadMeld(move.cards, reason))
        if len(self.state.melds) == self.rules.max_table_melds:
            raise Illegal(TableFull(len(self.state.melds)))

    def make_meld(self, move: MeldMove) -> None:
        """Move the cards from the hand to a new meld. An empty hand wins the deal."""
        self._put_down(move, (*self.state.melds, move.cards))

    def offer_meld(self, player: Player) -> Iterator[MeldMove]:
        """Yield the first meld of the player's best play, once the player has drawn."""
        if player.drew is not None:
            for group in self._best(player).groups[:1]:
                yield MeldMove(player=player.id, cards=group.cards)

    def prompt_meld(self, player: Player) -> Iterator[Prompt]:
        """Yield a meld after any draw if the table has room, whether or not the hand holds one."""
        if self.may_put_down(player) and len(self.state.melds) != self.rules.max_table_melds:
            yield Prompt(MeldMove, player.id)

    def check_lay_off(self, move: LayOffMove) -> None:
        """Raise Illegal unless the player has drawn, holds the cards, and they fit the meld."""
        without(self.having_drawn(move), move.cards)
        if move.meld >= len(self.state.melds):
            raise Illegal(NoSuchMeld(move.meld, len(self.state.melds)))
        onto = self.state.melds[move.meld]
        if reason := read_group(onto + move.cards, self.table).reason:
            raise Illegal(BadLayOff(move.cards, onto, reason))

    def make_lay_off(self, move: LayOffMove) -> None:
        """Move the cards from the hand onto the meld. An empty hand wins the deal."""
        melds = list(self.state.melds)
        melds[move.meld] += move.cards
        self._put_down(move, tuple(melds))

    def offer_lay_off(self, player: Player) -> Iterator[LayOffMove]:
        """Yield a lay-off of each card on each meld, fitting or not, once the player has drawn."""
        if player.drew is not None:
            for meld in range(len(self.state.melds)):
                yield from (
                    LayOffMove(player=player.id, meld=meld, cards=(c,)) for c in player.hand
                )

    def prompt_lay_off(self, player: Player) -> Iterator[Prompt]:
        """Yield a lay-off on each meld after any draw, whether or not a card fits."""
        for meld in range(len(self.state.melds)) if self.may_put_down(player) else ():
            yield Prompt(LayOffMove, player.id, meld=meld)

    def melds_open_to(self, player: Player) -> Groups:
        return self.state.melds

    def _best(self, player: Player) -> Arrangement:
        return judge_basic(
            player.hand,
            self.table,
            may_discard=True,
            table_melds=self.state.melds,
            taken_from_waste=player.took,
        ).best

    def _put_down(self, move: MeldMove | LayOffMove, melds: Groups) -> None:
        player = self.take_turn(move)
        player.hand, self.state.melds = without(player, move.cards), melds
        if not player.hand:
            self.end_turn(player, move)

    def annotate(self, turn: Turn) -> Turn:
        changed = self.state.melds != self.state.melds_last_turn
        self.state.melds_last_turn = self.state.melds
        return turn._replace(table_melds=self.state.melds) if changed else turn

    def scored(self) -> Iterable[Player]:
        went_out = any(
            player.seat.outcome is Outcome.WENT_OUT for player in self.state.players.values()
        )
        return [player for player in self.state.players.values() if player.is_in == went_out]
