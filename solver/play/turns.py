"""Turns, draws, discards and leaving: the play that every game of rummy has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Self

from solver.core.cards import Card, Groups
from solver.core.pacing import paced
from solver.core.refusal import Illegal, Refusal, within
from solver.deal.seats import NoDrops, Outcome, Seat, check_seated
from solver.hand.table import Table
from solver.play import facts
from solver.play.handlers import Handler
from solver.play.moves import (
    CallOff,
    Discard,
    Draw,
    Drop,
    Leave,
    Miss,
    Move,
    PlayersMove,
    Prompt,
    Submit,
)
from solver.play.opening import (
    check_dealt,
    check_first_player,
    check_seats,
    dealt_one_more,
    layout_of,
    starters,
)
from solver.play.piles import Piles
from solver.play.player import Player, check_is_hand, without
from solver.play.record import LegalMove, Phase, Record, TableNow, Turn, Violation
from solver.play.seed_check import seed_faults
from solver.play.state import DealState
from solver.rules import Rules


class DealInProgress(ABC):
    """A deal that takes moves one by one. `state` is all that they change."""

    state_type: ClassVar[type[DealState]] = DealState
    handlers: ClassVar[Mapping[type[Move], Handler[Any, Any]]]

    def __init_subclass__(cls) -> None:
        cls.handlers = {handler.move: handler for handler in cls.moves()}

    def __init__(self, record: Record, rules: Rules) -> None:
        layout = layout_of(record, rules)
        self.record, self.layout, self.rules = record, layout, rules
        self.table = layout.table(rules)
        check_seats(record, layout, rules)
        one_more = dealt_one_more(record, layout, rules)
        check_dealt(record, layout, rules, one_more)
        self.seed_faults = seed_faults(record, layout)
        due = starters(record, layout, rules) if one_more is None else {one_more}
        self.state = self.state_type(
            players={
                name: Player(name, list(layout.hands[name]), Seat(name, Outcome.IN_PLAY))
                for name in record.players
            },
            piles=Piles(layout, record.players, self.table, record.shuffle),
            due=due,
            starter=min(due) if len(due) == 1 else None,
        )
        if one_more is not None:
            self.state.players[one_more].dealt_one_more, self.state.phase = True, Phase.DISCARD

    @classmethod
    @abstractmethod
    def moves(cls) -> Iterable[Handler[Self, Any]]:
        """Return the game's moves, in the order in which the legal ones are listed."""

    @abstractmethod
    def annotate(self, turn: Turn) -> Turn:
        """Update the game's extra state after a turn, and return the turn with that noted."""

    @abstractmethod
    def scored(self) -> Iterable[Player]:
        """Return the players whose cards count, once the deal is over."""

    @property
    def table_in_force(self) -> Table:
        """The table that hands are judged at, at this point of the deal."""
        return self.table

    @property
    def needs_reshuffle(self) -> bool:
        """Whether the platform must make a new stock before anyone can draw from it."""
        return False

    def melds_open_to(self, player: Player) -> Groups | None:
        """Return the groups on the table, if the player may lay cards off on them."""
        return None

    def play_record(self) -> Violation | None:
        """Make the record's moves, and return the first that is illegal."""
        try:
            self.check_start()
            for move in paced(self.record.moves):
                with within("moves", self.state.moves_made):
                    self.apply(move)
        except Illegal as illegal:
            return Violation(self.state.moves_made, illegal.fact)
        return None

    def check_start(self) -> None:
        """Raise Illegal if the cards are not the seeds' own, or the wrong player is to start."""
        if self.seed_faults:
            raise Illegal(self.seed_faults[0])
        check_first_player(self.record, self.rules)

    def check(self, move: Move) -> None:
        """Raise Illegal for a forbidden move, or refuse one that cannot be judged."""
        if isinstance(move, PlayersMove):
            check_seated(move.player, self.state.players, "player")
        if type(move) not in self.handlers:
            self.refuse_foreign(move)
        self.handlers[type(move)].check(self, move)

    def apply(self, move: Move) -> None:
        """Check a move and then make it. A move that fails its check changes nothing."""
        self.check(move)
        self.handlers[type(move)].make(self, move)
        self.state.moves_made += 1

    def is_legal(self, move: Move) -> bool:
        """Return whether the move would pass `check`."""
        with suppress(Illegal, Refusal):
            self.check(move)
            return True
        return False

    def legal_moves(self) -> list[Move]:
        """Return each legal draw, discard, drop and the like, and a best way to put cards down."""
        return [
            move
            for handler in self.handlers.values()
            for player in self.state.players.values()
            for move in handler.offer(self, player)
            if self.is_legal(move)
        ]

    def price_of(self, move: Move) -> int | None:
        """Return the points that a move costs, or None if it has no fixed price."""
        return None

    def table_now(self) -> TableNow:
        """Return the cards as they lie, and the moves that may be made next."""
        state = self.state
        try:
            self.check_start()
            moves = [LegalMove(move, self.price_of(move)) for move in self.legal_moves()]
        except Illegal:
            moves = []
        return TableNow(
            state.to_play,
            state.phase,
            {name: tuple(player.hand) for name, player in state.players.items()},
            state.piles.top_of_waste,
            state.piles.stock_size,
            moves,
        )

    def refuse_foreign(self, move: Move) -> None:
        """Raise Illegal for a move that belongs to another game."""
        raise Illegal(
            NoDrops.IN_THESE_RULES if isinstance(move, Drop) else facts.NoSuchMove(move.name)
        )

    def seats(self) -> list[Seat]:
        """Return each player's seat as it stands, ready to be settled."""
        seats = {name: player.seat for name, player in self.state.players.items()}
        for player in () if self.state.is_void else self.scored():
            cards = tuple(player.hand) if player.seat.groups is None else None
            seats[player.id] = replace(
                player.seat, cards=cards, had_turn=player.turns > 0, submitted=cards is None
            )
        for name, player in self.state.players.items():
            rounds = self.state.rounds if player.out_in_round is None else player.out_in_round
            seats[name] = replace(seats[name], point_value=self.record.raised_value(rounds))
        return list(seats.values())

    # The moves

    def check_draw(self, move: Draw) -> None:
        """Raise Illegal for a draw out of turn, a second draw, or one that the pile forbids."""
        player = self.on_turn(move)
        if player.drew is not None:
            raise Illegal(facts.AlreadyDrawn(player.id))
        self.check_pile(move)

    def check_pile(self, move: Draw) -> None:
        """Raise Illegal if this card cannot be drawn from this pile at this point."""
        piles = self.state.piles
        check = piles.check_waste if move.pile == "waste" else piles.check_stock
        check(move.card)

    def make_draw(self, move: Draw) -> None:
        """Move the top card of the chosen pile into the player's hand."""
        player = self.take_turn(move)
        if move.pile == "waste":
            player.drew = player.took = self.state.piles.waste.pop()
        else:
            player.drew = self.state.piles.draw_from_stock(move.card)
        player.hand.append(player.drew)
        player.ever_drew = True
        self.state.phase = Phase.DISCARD

    def offer_draw(self, player: Player) -> Iterator[Draw]:
        """Yield the draws from each pile, if the player is due to draw."""
        if player.drew is None and self.is_due(player):
            for card in self.state.piles.cards_to_log():
                yield Draw(player=player.id, pile="stock", card=card)
            yield Draw(player=player.id, pile="waste")

    def prompt_draw(self, player: Player) -> Iterator[Prompt]:
        """Yield each pile that the player may draw from, and never say which card is on top."""
        for pile in dict.fromkeys(
            move.pile for move in self.offer_draw(player) if self.is_legal(move)
        ):
            yield Prompt(Draw, player.id, pile)

    def check_discard(self, move: Discard) -> None:
        """Raise Illegal unless the player is on turn, has drawn, and may discard this card."""
        self.check_can_throw(self.having_drawn(move), move.card)

    def make_discard(self, move: Discard) -> None:
        """Put the card on the waste, clear the player's missed turns, and end the turn."""
        player = self.take_turn(move)
        self.throw(player, move.card)
        player.missed_in_a_row = 0
        self.end_turn(player, move, move.card)

    def offer_discard(self, player: Player) -> Iterator[Discard]:
        """Yield a discard of each different card in the hand, once the player has drawn."""
        if player.has_drawn:
            yield from (Discard(player=player.id, card=card) for card in dict.fromkeys(player.hand))

    def check_miss(self, move: Miss) -> None:
        """Raise Illegal for a timeout out of turn, or one whose discard is wrong or missing."""
        player = self.on_turn(move)
        if move.discard is not None:
            self.check_can_throw(self.having_drawn(move), move.discard)
        elif self.owes_discard(player):
            raise Illegal(facts.MissingDiscard(player.id))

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

    def offer_miss(self, player: Player) -> Iterator[Miss]:
        """Yield a timeout with no discard, and one with each possible discard."""
        yield Miss(player=player.id)
        yield from (
            Miss(player=player.id, discard=each.card) for each in self.offer_discard(player)
        )

    def check_leave(self, move: Leave) -> None:
        """Raise Illegal if the player has already left."""
        if self.state.players[move.player].left:
            raise Illegal(facts.AlreadyLeft(move.player))

    def make_leave(self, move: Leave) -> None:
        """Mark the player as gone, and out of the deal if it is still being played."""
        player = self.state.players[move.player]
        player.left = True
        # Once out, or once the deal is won, a player's points are fixed and leaving costs no more.
        if player.is_in and not self.state.is_over:
            player.seat = player.on_leaving
            self.pass_on(player, move.name)
        self.close_submissions()

    def offer_leave(self, player: Player) -> Iterator[Leave]:
        """Yield the move of leaving, if the player is in a deal that is not over."""
        if player.is_in and not self.state.is_over:
            yield Leave(player=player.id)

    def check_void(self, move: CallOff) -> None:
        """Raise Illegal if the deal is over, and so too late to call off."""
        self.check_not_over()

    def make_void(self, move: CallOff) -> None:
        """End the deal as called off."""
        self.state.phase, self.state.is_void = Phase.OVER, True

    def offer_void(self, player: Player) -> Iterator[CallOff]:
        """Yield nothing: calling a deal off is the operator's act, and not a player's."""
        yield from ()  # It is the operator's act, and no part of the play.

    # What the checks are made of

    def check_not_over(self) -> None:
        """Raise Illegal if the deal's turns have ended."""
        if self.state.is_over:
            raise Illegal(facts.PlainMoveFault.DEAL_OVER)

    def present(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal if that player is out or has left."""
        player = self.state.players[move.player]
        if player.left or not player.is_in:
            raise Illegal(facts.PlayerIsOut(player.id))
        return player

    def is_due(self, player: Player) -> bool:
        """Return whether the player may take the turn."""
        return player.id in self.state.due

    def on_turn(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal unless it is that player's turn."""
        self.check_not_over()
        player = self.present(move)
        if not self.is_due(player):
            raise Illegal(facts.OutOfTurn(player.id, sorted(self.state.due)))
        return player

    def having_drawn(self, move: PlayersMove) -> Player:
        """Return the player who moves. Raise Illegal unless they are on turn and have drawn."""
        player = self.on_turn(move)
        if not player.has_drawn:
            raise Illegal(facts.NotDrawn(player.id))
        return player

    def may_put_down(self, player: Player) -> bool:
        """Return whether the player is in the middle of a turn, where cards may be put down."""
        return player.has_drawn and player.is_in and not self.state.is_over

    def may_submit(self, player: Player) -> bool:
        """Return whether the deal is waiting for this loser's groups."""
        is_waited_for = player.is_in and not player.left and player.seat.groups is None
        return is_waited_for and self.state.phase is Phase.SUBMIT

    def prompt_submit(self, player: Player) -> Iterator[Prompt]:
        """Yield a submission, with no groups, while the deal waits for this loser's."""
        if self.may_submit(player):
            yield Prompt(Submit, player.id)

    def owes_discard(self, player: Player) -> bool:
        """Return whether the player must discard before the turn can end."""
        return player.drew is not None

    def check_can_throw(self, player: Player, card: Card) -> None:
        """Raise Illegal if the card is not held, or was just taken and may not go back."""
        if card not in without(player, (card,)) and card == player.took and not self.may_throw_back:
            raise Illegal(facts.ThrownBack(card))

    @property
    def may_throw_back(self) -> bool:
        """Whether a card taken from the waste may be discarded in the same turn."""
        return self.rules.discard_taken_card

    def check_submission(self, move: Submit, put_down: Groups) -> None:
        """Raise Illegal unless a player still in submits the whole hand, for the first time."""
        player = self.present(move)
        if player.seat.groups is not None:
            raise Illegal(facts.AlreadySubmitted(player.id))
        check_is_hand(player, put_down, player.hand)

    # What the changes are made of

    def take_turn(self, move: PlayersMove) -> Player:
        """Give the turn to the player who moves, and return that player. It ends a tied toss."""
        self.state.due, self.state.starter = {move.player}, self.state.starter or move.player
        return self.state.players[move.player]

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
        if not state.is_over and len(state.still_in()) == 1:
            state.phase = Phase.OVER
        if not player.is_in:
            player.out_in_round = state.rounds
        if player.id in state.due and not state.is_over:
            seats = self.record.players
            after = seats[seats.index(player.id) + 1 :] + seats
            following = next(name for name in after if state.players[name].is_in)
            state.due = state.due - {player.id} | {following}
            state.rounds += state.starter in after[: after.index(following) + 1]
            if state.phase is Phase.DISCARD:
                state.phase = Phase.DRAW
        turn = Turn(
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
        state.turns.append(self.annotate(turn))
        player.drew = player.took = None
        player.dealt_one_more = False

    def close_submissions(self) -> None:
        """End the deal once every loser has submitted or left."""
        state = self.state
        if state.phase is Phase.SUBMIT and not any(map(self.may_submit, state.players.values())):
            state.phase = Phase.OVER
