"""Turns, draws, discards and leaving: the play that every game of rummy has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from solver.core.cards import NAMES, Card, Groups
from solver.core.refusal import Refusal, quoted
from solver.core.words import listed
from solver.deal.seats import Outcome, Seat, check_seated
from solver.hand.table import Table
from solver.play.moves import CallOff, Discard, Draw, Leave, Miss, Move, PlayersMove, Submit
from solver.play.opening import check_dealt, check_first_player, starters
from solver.play.piles import Piles
from solver.play.player import Player, check_is_hand, without
from solver.play.record import Illegal, Record, Shown, TableNow, Turn


class DealInProgress(ABC):
    """A deal in progress.

    Each move in `moves` has three methods, found by its name. For a draw: `check_draw` raises
    Illegal and changes nothing, `make_draw` changes the table and cannot fail, and `offer_draw`
    gives the draws that are worth checking.
    """

    moves: ClassVar[tuple[type[Move], ...]]

    def __init__(self, record: Record, table: Table) -> None:
        check_dealt(record, table.rules)
        self.record, self.table, self.rules = record, table, table.rules
        self.piles = Piles(record, table)
        self.players = {
            name: Player(name, list(record.hands[name]), Seat(name, Outcome.IN_PLAY))
            for name in record.players
        }
        self.due = starters(record, self.rules)  # Several, until a tied toss is decided.
        self.starter = min(self.due) if len(self.due) == 1 else None
        self.rounds = 0  # Times that play has come round to the starter's seat.
        self.over = False
        self.is_void = False
        self.made = 0  # Moves so far.
        self.turns: list[Turn] = []
        self.shows: list[Shown] = []

    @abstractmethod
    def annotate(self, turn: Turn) -> Turn:
        """Bring this game's own state up to date at the end of a turn, and note it there."""

    @abstractmethod
    def scored(self) -> Iterable[Player]:
        """Those whose cards count, once the deal is over."""

    def check_start(self) -> None:
        check_first_player(self.record, self.rules)

    def check(self, move: Move) -> None:
        """Raise Illegal, or a Refusal if the move cannot be judged. Nothing changes."""
        if isinstance(move, PlayersMove):
            check_seated(move.player, self.players, "player")
        if type(move) not in self.moves:
            self.refuse_foreign(move)
        getattr(self, f"check_{move.name}")(move)

    def apply(self, move: Move) -> None:
        self.check(move)
        getattr(self, f"make_{move.name}")(move)
        self.made += 1

    def is_legal(self, move: Move) -> bool:
        with suppress(Illegal, Refusal):
            self.check(move)
            return True
        return False

    def legal_moves(self) -> list[Move]:
        """Every draw, discard, drop and the like, and one best way to put cards down."""
        return [
            move
            for kind in self.moves
            for player in self.players.values()
            for move in getattr(self, f"offer_{kind.name}")(player)
            if self.is_legal(move)
        ]

    def price_of(self, move: Move) -> int | None:
        """What a move costs, where that does not depend on how the deal goes on."""
        return None

    @property
    def phase(self) -> str:
        return "draw" if all(player.drew is None for player in self.players.values()) else "discard"

    @property
    def awaits_submission(self) -> bool:
        """Whether a loser may still put down groups, and so change the settlement."""
        return any(show.hand.valid for show in self.shows) and any(
            not player.left and player.seat.groups is None for player in self.still_in()
        )

    def state(self) -> TableNow:
        try:
            self.check_start()
            moves = [(move, self.price_of(move)) for move in self.legal_moves()]
        except Illegal:
            moves = []
        return TableNow(
            None if self.over else next(name for name in self.players if name in self.due),
            ("submit" if moves else "over") if self.over else self.phase,
            {name: tuple(player.hand) for name, player in self.players.items()},
            self.piles.waste[-1] if self.piles.waste else None,
            self.piles.stock_size,
            moves,
        )

    def refuse_foreign(self, move: Move) -> None:
        raise Illegal("not_in_this_game", f"This game has no {move.name} move.")

    def seats(self) -> list[Seat]:
        """Every seat for the settlement."""
        seats = {name: player.seat for name, player in self.players.items()}
        for player in () if self.is_void else self.scored():
            cards = tuple(player.hand) if player.seat.groups is None else None
            seats[player.id] = replace(
                player.seat, cards=cards, had_turn=player.turns > 0, submitted=cards is None
            )
        for name, player in self.players.items():
            rounds = self.rounds if player.out_in_round is None else player.out_in_round
            seats[name] = replace(seats[name], point_value=self.record.raised_value(rounds))
        return list(seats.values())

    # The moves

    def check_draw(self, move: Draw) -> None:
        player = self.on_turn(move)
        if player.drew is not None:
            raise Illegal("already_drawn", f"{quoted(player.id)} has already drawn this turn.")
        self.check_pile(move)

    def check_pile(self, move: Draw) -> None:
        check = self.piles.check_waste if move.pile == "waste" else self.piles.check_stock
        check(move.card)

    def make_draw(self, move: Draw) -> None:
        player = self.take_turn(move)
        if move.pile == "waste":
            player.drew = player.took = self.piles.waste.pop()
        else:
            player.drew = self.piles.draw_from_stock(move.card)
        player.hand.append(player.drew)
        player.ever_drew = True

    def offer_draw(self, player: Player) -> Iterator[Draw]:
        if player.drew is None and self.is_due(player):
            for card in self.piles.cards_to_log():
                yield Draw(player=player.id, pile="stock", card=card)
            yield Draw(player=player.id, pile="waste")

    def check_discard(self, move: Discard) -> None:
        self.check_can_throw(self.having_drawn(move), move.card)

    def make_discard(self, move: Discard) -> None:
        player = self.take_turn(move)
        self.throw(player, move.card)
        player.missed_in_a_row = 0
        self.end_turn(player, move, move.card)

    def offer_discard(self, player: Player) -> Iterator[Discard]:
        if player.drew is not None:
            yield from (Discard(player=player.id, card=card) for card in dict.fromkeys(player.hand))

    def check_miss(self, move: Miss) -> None:
        player = self.on_turn(move)
        if move.discard is not None:
            self.check_can_throw(self.having_drawn(move), move.discard)
        elif self.owes_discard(player):
            detail = f"{quoted(player.id)} has drawn, so the missed turn needs its discard."
            raise Illegal("missing_discard", detail)

    def make_miss(self, move: Miss) -> None:
        player = self.take_turn(move)
        if move.discard is not None:
            self.throw(player, move.discard)
        counts = player.drew is None or self.rules.timeout_after_draw_is_miss
        player.missed_in_a_row = player.missed_in_a_row + 1 if counts else 0
        if player.missed_in_a_row == self.rules.missed_turn_limit and player.hand:
            player.seat = Seat(player.id, Outcome.MISSED_TURNS, first_turn=not player.ever_drew)
        self.end_turn(player, move, move.discard)

    def offer_miss(self, player: Player) -> Iterator[Miss]:
        yield Miss(player=player.id)
        yield from (
            Miss(player=player.id, discard=each.card) for each in self.offer_discard(player)
        )

    def check_leave(self, move: Leave) -> None:
        if self.players[move.player].left:
            raise Illegal("player_out", f"{quoted(move.player)} has already left.")

    def make_leave(self, move: Leave) -> None:
        player = self.players[move.player]
        player.left = True
        # Once out, or once the deal is won, a player's points are fixed and leaving costs no more.
        if player.is_in and not self.over:
            player.seat = player.on_leaving
            self.pass_on(player, move.name)

    def offer_leave(self, player: Player) -> Iterator[Leave]:
        if player.is_in and not self.over:
            yield Leave(player=player.id)

    def check_void(self, move: CallOff) -> None:
        self.check_not_over()

    def make_void(self, move: CallOff) -> None:
        self.over = self.is_void = True

    def offer_void(self, player: Player) -> Iterator[CallOff]:
        yield from ()  # It is the operator's act, and no part of the play.

    # What the checks are made of

    def check_not_over(self) -> None:
        if self.over:
            raise Illegal("deal_over", "The deal is over.")

    def present(self, move: PlayersMove) -> Player:
        player = self.players[move.player]
        if player.left or not player.is_in:
            raise Illegal("player_out", f"{quoted(player.id)} is out of this deal.")
        return player

    def is_due(self, player: Player) -> bool:
        return player.id in self.due

    def on_turn(self, move: PlayersMove) -> Player:
        self.check_not_over()
        player = self.present(move)
        if not self.is_due(player):
            due = listed(map(quoted, sorted(self.due)), "or")
            raise Illegal("out_of_turn", f"It is the turn of {due}, not of {quoted(player.id)}.")
        return player

    def having_drawn(self, move: PlayersMove) -> Player:
        player = self.on_turn(move)
        if player.drew is None:
            raise Illegal("must_draw_first", f"{quoted(player.id)} has not drawn this turn.")
        return player

    def owes_discard(self, player: Player) -> bool:
        return player.drew is not None

    def check_can_throw(self, player: Player, card: Card) -> None:
        if card not in without(player, (card,)) and card == player.took and not self.may_throw_back:
            detail = f"{NAMES[card]} was just taken from the waste, and cannot go back this turn."
            raise Illegal("discarded_taken_card", detail)

    @property
    def may_throw_back(self) -> bool:
        return self.rules.discard_taken_card

    def check_submission(self, move: Submit, put_down: Groups) -> None:
        player = self.present(move)
        if player.seat.groups is not None:
            raise Illegal("already_submitted", f"{quoted(player.id)} has already submitted.")
        check_is_hand(player, put_down, player.hand)

    # What the changes are made of

    def take_turn(self, move: PlayersMove) -> Player:
        self.due, self.starter = {move.player}, self.starter or move.player
        return self.players[move.player]

    def throw(self, player: Player, card: Card) -> None:
        player.hand.remove(card)
        self.piles.waste.append(card)

    def end_turn(self, player: Player, move: Move, discarded: Card | None = None) -> None:
        player.turns += 1
        if not player.hand:
            player.seat, self.over = Seat(player.id, Outcome.WENT_OUT), True
        self.pass_on(player, move.name, discarded)

    def pass_on(self, player: Player, ended_by: str, discarded: Card | None = None) -> None:
        """Write down what the player did, and if it was their turn, move the turn on."""
        self.over = self.over or len(self.still_in()) == 1
        if not player.is_in:
            player.out_in_round = self.rounds
        if player.id in self.due and not self.over:
            seats = self.record.players
            after = seats[seats.index(player.id) + 1 :] + seats
            following = next(name for name in after if self.players[name].is_in)
            self.due = self.due - {player.id} | {following}
            self.rounds += self.starter in after[: after.index(following) + 1]
        waste = self.piles.waste
        turn = Turn(
            player.id,
            self.made,
            ended_by,
            player.drew,
            discarded,
            tuple(player.hand),
            None if player.is_in else player.seat.outcome,
            waste[-1] if waste else None,
            self.piles.stock_size,
            None if player.drew is None else "stock" if player.took is None else "waste",
        )
        self.turns.append(self.annotate(turn))
        player.drew = player.took = None

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_in]
