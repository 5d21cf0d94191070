"""Turns, draws, discards and leaving: the play that every game of rummy has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from solver.cards import NAMES, Card, Cards, Groups
from solver.deal import Outcome, Seat
from solver.errors import Illegal
from solver.messages import N_, Listed, Message, PlayerName
from solver.play.piles import Piles, explain_mismatch
from solver.play.record import (
    CallOff,
    Discard,
    Draw,
    Leave,
    Miss,
    Move,
    Phase,
    PlayersMove,
    Shown,
    Submit,
    Turn,
)
from solver.rules import Rules

_IN_PLAY = Outcome.IN_PLAY  # Every turn asks, and an enum's member is slow to look up.


@dataclass(slots=True)
class Player:
    """One player's cards and progress during a deal."""

    id: str
    hand: list[Card]
    seat: Seat  # How the deal stands for this player, as it would be settled.
    turns: int = 0
    missed_in_a_row: int = 0
    drew: Card | None = None  # In the turn under way.
    took: Card | None = None  # The same, if it came from the waste.
    dealt_one_more: bool = False  # Until the first turn ends. It stands for that turn's draw.
    left: bool = False
    ever_drew: bool = False
    out_in_round: int | None = None

    @property
    def is_in(self) -> bool:
        """Whether the player is still in play: not out, and not the one who showed or knocked."""
        return self.seat.outcome is _IN_PLAY

    @property
    def has_drawn(self) -> bool:
        """Whether the player is in the middle of a turn, with a card to get rid of."""
        return self.drew is not None or self.dealt_one_more

    @property
    def untouched(self) -> bool:
        """Whether the player has yet to draw or end a turn, so that a drop is a first drop."""
        return not self.turns and self.drew is None

    @property
    def on_leaving(self) -> Seat:
        """The seat that the player would have after leaving the table at this point."""
        return Seat(self.id, Outcome.LEFT_TABLE, first_turn=self.untouched)

    @property
    def on_dropping(self) -> Seat:
        """The seat that the player would have after dropping: a first or a middle drop."""
        return Seat(self.id, Outcome.FIRST_DROP if self.untouched else Outcome.MIDDLE_DROP)

    def illegal(self, code: str, template: str, **figures: Any) -> Illegal:
        """Return the error for a move by this player, whom the template calls {player}."""
        return Illegal(Message(template, code=code, player=PlayerName(self.id), **figures))

    def check_holds(self, card: Card, cards: Sequence[Card]) -> None:
        if card not in cards:
            raise self.illegal(
                "card_not_held", N_("{player} does not hold {card}."), card=NAMES[card]
            )


def without(player: Player, cards: Cards) -> list[Card]:
    """Return the player's hand less some cards. Raise Illegal if one of them is not held."""
    left = list(player.hand)
    for card in cards:
        player.check_holds(card, left)
        left.remove(card)
    return left


def check_is_hand(player: Player, groups: Groups, hand: Iterable[Card]) -> None:
    """Raise Illegal unless the groups hold exactly the cards of `hand`."""
    if difference := explain_mismatch(sum(groups, ()), hand):
        template = N_("This is not the hand that {player} holds: {difference}.")
        raise player.illegal("card_not_held", template, difference=difference)


ENDED = (Phase.SUBMIT, Phase.OVER)


@dataclass(kw_only=True)
class DealState:
    """A deal between two moves. A game with more to remember extends it."""

    players: dict[str, Player]  # In seat order.
    piles: Piles
    due: set[str]  # Whose turn it is. Several, until a tied toss is decided.
    starter: str | None
    phase: Phase = Phase.DRAW
    rounds: int = 0  # Times that play has come round to the starter's seat.
    moves_made: int = 0
    is_void: bool = False
    turns: list[Turn] = field(default_factory=list)
    shows: list[Shown] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        """Whether the turns have ended, though losers may still submit their groups."""
        return self.phase in ENDED

    @property
    def anyone_drew(self) -> bool:
        """Whether any card has been drawn in this deal."""
        return any(player.ever_drew for player in self.players.values())

    def still_in(self) -> list[Player]:
        """Return the players who have not dropped, left or shown."""
        return [player for player in self.players.values() if player.is_in]


_DRAW, _DISCARD = Phase.DRAW, Phase.DISCARD  # An enum's member is slow to look up at every move.


class Turns:
    """The moves that every game has: for each, a check and the change."""

    keeps_turns = True  # A view has no use for `state.turns`.

    def __init__(self, state: DealState, rules: Rules) -> None:
        self.state, self.rules, seats = state, rules, list(state.players)
        self._seats_after = {name: seats[at:] + seats[:at] for at, name in enumerate(seats, 1)}

    def after_turn(self) -> None:
        """Do whatever the rules do by themselves between two turns."""

    def annotate(self, turn: Turn) -> Turn:
        """Return the turn with the game's own state noted on it."""
        return turn

    # The moves

    def check_draw(self, move: Draw) -> None:
        """Raise Illegal for a draw out of turn, a second draw, or one that the pile forbids."""
        player = self.on_turn(move)
        if player.drew is not None:
            raise player.illegal("already_drawn", N_("{player} has already drawn this turn."))
        self.check_pile(move)

    def check_pile(self, move: Draw) -> None:
        """Raise Illegal if this card cannot be drawn from this pile at this point."""
        if move.pile == "waste":
            self.state.piles.check_waste(move.card)
        else:
            self.state.piles.check_stock(move.card)

    def make_draw(self, move: Draw) -> None:
        """Move the top card of the chosen pile into the player's hand."""
        player = self.take_turn(move)
        if move.pile == "waste":
            player.drew = player.took = self.state.piles.waste.pop()
        else:
            player.drew = self.state.piles.draw_from_stock(move.card)
        player.hand.append(player.drew)
        player.ever_drew = True
        self.state.phase = _DISCARD

    def check_discard(self, move: Discard) -> None:
        """Raise Illegal unless the player is on turn, has drawn, and may discard this card."""
        self.check_can_throw(self.having_drawn(move), move.card)

    def make_discard(self, move: Discard) -> None:
        """Put the card on the waste, clear the player's missed turns, and end the turn."""
        player = self.take_turn(move)
        self.throw(player, move.card)
        player.missed_in_a_row = 0
        self.end_turn(player, move, move.card)

    def check_miss(self, move: Miss) -> None:
        """Raise Illegal for a timeout out of turn, or one whose discard is wrong or missing."""
        player = self.on_turn(move)
        if move.discard is not None:
            self.check_can_throw(self.having_drawn(move), move.discard)
        elif self.owes_discard(player):
            template = N_("{player} has drawn, so the missed turn needs its discard.")
            raise player.illegal("missing_discard", template)

    def make_miss(self, move: Miss) -> None:
        """End a turn that timed out, and put the player out at `missed_turn_limit`."""
        player = self.take_turn(move)
        if move.discard is not None:
            self.throw(player, move.discard)
        counts = player.drew is None or self.rules.timeout_after_draw_is_miss
        player.missed_in_a_row = player.missed_in_a_row + 1 if counts else 0
        if player.missed_in_a_row == self.rules.missed_turn_limit and player.hand:
            player.seat = Seat(player.id, Outcome.MISSED_TURNS, first_turn=not player.ever_drew)
        self.end_turn(player, move, move.discard)

    def check_leave(self, move: Leave) -> None:
        """Raise Illegal if the player has already left."""
        if (player := self.state.players[move.player]).left:
            raise player.illegal("player_out", N_("{player} has already left."))

    def make_leave(self, move: Leave) -> None:
        """Mark the player as gone, and out of the deal if it is still being played."""
        player = self.state.players[move.player]
        player.left = True
        # Once out, or once the deal is won, a player's points are fixed and leaving costs no more.
        if player.is_in and not self.state.is_over:
            player.seat = player.on_leaving
            self.pass_on(player, move.name)
        self.close_submissions()

    def check_void(self, move: CallOff) -> None:
        """Raise Illegal if the deal is over, and so too late to call off."""
        self.check_not_over()

    def make_void(self, move: CallOff) -> None:
        """End the deal as called off."""
        self.state.phase, self.state.is_void = Phase.OVER, True

    # What the checks are made of

    def check_not_over(self) -> None:
        """Raise Illegal if the deal's turns have ended."""
        if self.state.is_over:
            raise Illegal(Message("The deal is over.", code="deal_over"))

    def present(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal if that player is out or has left."""
        player = self.state.players[move.player]
        if player.left or not player.is_in:
            raise player.illegal("player_out", N_("{player} is out of this deal."))
        return player

    def is_due(self, player: Player) -> bool:
        """Return whether the player may take the turn."""
        return player.id in self.state.due

    def on_turn(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal unless it is that player's turn."""
        state = self.state
        if move.player in state.due and state.phase not in ENDED:  # Whoever is due is present.
            return state.players[move.player]
        self.check_not_over()
        player = self.present(move)
        if not self.is_due(player):
            due = Listed(map(PlayerName, sorted(state.due)), "or")
            raise player.illegal(
                "out_of_turn", N_("It is the turn of {due}, not of {player}."), due=due
            )
        return player

    def having_drawn(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal unless they are on turn and have drawn."""
        player = self.on_turn(move)
        if not player.has_drawn:
            raise player.illegal("must_draw_first", N_("{player} has not drawn this turn."))
        return player

    def may_submit(self, player: Player) -> bool:
        """Return whether the deal is waiting for this loser's groups."""
        is_waited_for = player.is_in and not player.left and player.seat.groups is None
        return is_waited_for and self.state.phase is Phase.SUBMIT

    def owes_discard(self, player: Player) -> bool:
        """Return whether the player must discard before the turn can end."""
        return player.drew is not None

    def check_can_throw(self, player: Player, card: Card) -> None:
        """Raise Illegal if the card is not held, or was just taken and may not go back."""
        player.check_holds(card, player.hand)
        if card == player.took and player.hand.count(card) == 1 and not self.may_throw_back:
            template = N_("{card} was just taken from the waste, and cannot go back this turn.")
            raise Illegal(Message(template, code="discarded_taken_card", card=NAMES[card]))

    @property
    def may_throw_back(self) -> bool:
        """Whether a card taken from the waste may be discarded in the same turn."""
        return self.rules.discard_taken_card

    def check_submission(self, move: Submit, put_down: Groups) -> None:
        """Raise Illegal unless a player still in submits the whole hand, for the first time."""
        player = self.present(move)
        if player.seat.groups is not None:
            raise player.illegal("already_submitted", N_("{player} has already submitted."))
        check_is_hand(player, put_down, player.hand)

    # What the changes are made of

    def take_turn(self, move: PlayersMove) -> Player:
        """Give the turn to the player who moves, and return that player. It ends a tied toss."""
        state = self.state
        if state.starter is None:  # Only until then can the turn be due to several.
            state.due, state.starter = {move.player}, move.player
        return state.players[move.player]

    def throw(self, player: Player, card: Card) -> None:
        """Move a card from the player's hand to the top of the waste."""
        player.hand.remove(card)
        self.state.piles.waste.append(card)

    def end_turn(self, player: Player, move: Move, discarded: Card | None = None) -> None:
        """Count the player's turn, which ends the deal if no card is left in the hand."""
        player.turns += 1
        if not player.hand:
            player.seat, self.state.phase = Seat(player.id, Outcome.WENT_OUT), Phase.OVER
        self.pass_on(player, move.name, discarded)

    def pass_on(self, player: Player, ended_by: str, discarded: Card | None = None) -> None:
        """Write down what the player did, and if it was their turn, move the turn on."""
        state = self.state
        if not player.is_in:
            player.out_in_round = state.rounds
            if not state.is_over and len(state.still_in()) == 1:
                state.phase = Phase.OVER
        if player.id in state.due and state.phase not in ENDED:
            for following in self._seats_after[player.id]:
                state.rounds += following == state.starter
                if state.players[following].is_in:
                    break
            state.due.remove(player.id)
            state.due.add(following)
            if state.phase is _DISCARD:
                state.phase = _DRAW
        self.after_turn()
        if self.keeps_turns:
            state.turns.append(self.annotate(self._turn(player, ended_by, discarded)))
        player.drew = player.took = None
        player.dealt_one_more = False

    def _turn(self, player: Player, ended_by: str, discarded: Card | None) -> Turn:
        state = self.state
        return Turn(
            player.id,
            state.moves_made,
            ended_by,
            player.drew,
            discarded,
            tuple(player.hand),
            None if player.is_in else player.seat.outcome,
            state.piles.top_of_waste,
            state.piles.stock_size,
            None if player.drew is None else "stock" if player.took is None else "waste",
        )

    def close_submissions(self) -> None:
        """End the deal once every loser has submitted or left."""
        state = self.state
        if state.phase is Phase.SUBMIT and not any(map(self.may_submit, state.players.values())):
            state.phase = Phase.OVER
