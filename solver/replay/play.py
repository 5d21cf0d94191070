"""Turns, draws, discards and leaving: the play that every game of rummy has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from solver.cards import NAMES, Card, Cards
from solver.refusal import quoted, within
from solver.replay.opening import check_layout, starters
from solver.replay.piles import Piles
from solver.replay.record import Action, Illegal, Layout, Move, Replay, Show, Turn, Violation
from solver.settlement.deal import Outcome, Seat, Settlement, Stakes, check_stakes
from solver.settlement.seats import check_seated
from solver.table import Table
from solver.words import listed


@dataclass(slots=True)
class Player:
    id: str
    hand: list[Card]
    seat: Seat  # How the deal stands for this player, as it would be settled.
    turns: int = 0
    missed_in_a_row: int = 0
    drew: Card | None = None  # In the turn under way.
    left: bool = False

    @property
    def is_in(self) -> bool:
        return self.seat.outcome is Outcome.IN_PLAY

    @property
    def untouched(self) -> bool:
        """No turn ended and nothing drawn, so a drop is a first drop."""
        return not self.turns and self.drew is None


Handler = Callable[[Player, Move], None]


class Play(ABC):
    """Lives for one call of `replay`. Only the frozen Replay leaves it."""

    def __init__(self, layout: Layout, table: Table) -> None:
        check_layout(layout, table.rules)
        self.layout, self.table, self.rules = layout, table, table.rules
        self.piles = Piles(layout, table)
        self.players = {
            name: Player(name, list(layout.hands[name]), Seat(name, Outcome.IN_PLAY))
            for name in layout.players
        }
        self.due: set[str] = set()  # Whose turn it is. Several, until a tied toss is decided.
        self.over = False
        self.at = 0  # The index of the move being played.
        self.turns: list[Turn] = []
        self.shows: list[Show] = []

    @abstractmethod
    def own_moves(self) -> Mapping[Action, Handler]: ...

    @abstractmethod
    def reshuffle(self, stock: Cards) -> None: ...

    @abstractmethod
    def annotate(self, turn: Turn) -> Turn:
        """Bring this game's own state up to date at the end of a turn, and note it there."""

    @abstractmethod
    def settle(self, stakes: Stakes | None) -> Settlement: ...

    def replay(self, moves: Iterable[Move], stakes: Stakes | None = None) -> Replay:
        check_stakes(stakes, self.rules)
        handlers = {
            Action.DRAW: self.draw,
            Action.DISCARD: self.discard,
            Action.MISS: self.miss,
            Action.LEAVE: self.leave,
            **self.own_moves(),
        }
        violation = None
        try:
            self.due = starters(self.layout)
            for self.at, move in enumerate(moves):
                with within("moves", self.at):
                    self.apply(move, handlers)
        except Illegal as illegal:
            violation = Violation(self.at, illegal.code, illegal.detail)
        settlement = self.settle(stakes) if self.over and not violation else None
        return Replay(
            self.layout, self.table, violation, settlement, tuple(self.turns), tuple(self.shows)
        )

    def apply(self, move: Move, handlers: Mapping[Action, Handler]) -> None:
        if move.action is Action.RESHUFFLE:
            self.check_not_over()
            self.reshuffle(move.cards)
            return
        check_seated(move.player, self.players, "player")
        if move.action not in handlers:
            raise Illegal("not_in_this_game", f"This game has no {move.action} move.")
        handlers[move.action](self.players[move.player], move)

    # The moves

    def draw(self, player: Player, move: Move) -> None:
        self.claim_turn(player)
        if player.drew is not None:
            raise Illegal("already_drawn", f"{quoted(player.id)} has already drawn this turn.")
        take = self.piles.draw_from_waste if move.from_waste else self.draw_from_stock
        player.drew = take(move.card)
        player.hand.append(player.drew)

    def draw_from_stock(self, logged: Card | None) -> Card:
        return self.piles.draw_from_stock(logged)

    def discard(self, player: Player, move: Move) -> None:
        assert move.card is not None
        self.put_on_waste(player, move.card)
        player.missed_in_a_row = 0
        self.end_turn(player, Action.DISCARD, move.card)

    def miss(self, player: Player, move: Move) -> None:
        self.claim_turn(player)
        if move.card is not None:
            self.put_on_waste(player, move.card)
        elif self.owes_discard(player):
            detail = f"{quoted(player.id)} has drawn, so the missed turn needs its discard."
            raise Illegal("missing_discard", detail)
        player.missed_in_a_row += 1
        if player.missed_in_a_row == self.rules.missed_turn_limit and player.hand:
            player.seat = Seat(player.id, Outcome.MISSED_TURNS)
        self.end_turn(player, Action.MISS, move.card)

    def leave(self, player: Player, move: Move) -> None:
        if player.left:
            raise Illegal("player_out", f"{quoted(player.id)} has already left.")
        player.left = True
        # Once out, or once the deal is won, a player's points are fixed and leaving costs no more.
        if player.is_in and not self.over:
            player.seat = Seat(player.id, Outcome.LEFT_TABLE, first_turn=player.untouched)
            self.pass_on(player, Action.LEAVE)

    # What the moves are made of

    def check_not_over(self) -> None:
        if self.over:
            raise Illegal("deal_over", "The deal has already been won.")

    def check_in(self, player: Player) -> None:
        if player.left or not player.is_in:
            raise Illegal("player_out", f"{quoted(player.id)} is out of this deal.")

    def claim_turn(self, player: Player) -> None:
        self.check_not_over()
        self.check_in(player)
        if player.id not in self.due:
            due = listed(map(quoted, sorted(self.due)), "or")
            raise Illegal("out_of_turn", f"It is the turn of {due}, not of {quoted(player.id)}.")
        self.due = {player.id}

    def check_drawn(self, player: Player) -> None:
        self.claim_turn(player)
        if player.drew is None:
            raise Illegal("must_draw_first", f"{quoted(player.id)} has not drawn this turn.")

    def owes_discard(self, player: Player) -> bool:
        return player.drew is not None

    def give_up(self, player: Player, cards: Cards) -> None:
        for card in cards:
            if card not in player.hand:
                raise Illegal("card_not_held", f"{quoted(player.id)} does not hold {NAMES[card]}.")
            player.hand.remove(card)

    def put_on_waste(self, player: Player, card: Card) -> None:
        self.check_drawn(player)
        self.give_up(player, (card,))
        self.piles.waste.append(card)

    def end_turn(self, player: Player, action: Action, discarded: Card | None = None) -> None:
        player.turns += 1
        if not player.hand:
            player.seat, self.over = Seat(player.id, Outcome.WENT_OUT), True
        self.pass_on(player, action, discarded)

    def pass_on(self, player: Player, action: Action, discarded: Card | None = None) -> None:
        """Write down what the player did, and if it was their turn, move the turn on."""
        still_in = self.still_in()
        self.over = self.over or len(still_in) == 1
        if player.id in self.due and not self.over:
            seats = self.layout.players
            after = seats[seats.index(player.id) + 1 :] + seats
            following = next(name for name in after if self.players[name].is_in)
            self.due = self.due - {player.id} | {following}
        waste = self.piles.waste
        turn = Turn(
            player.id,
            self.at,
            action,
            player.drew,
            discarded,
            tuple(player.hand),
            None if player.is_in else player.seat.outcome,
            waste[-1] if waste else None,
            self.piles.stock_size,
        )
        self.turns.append(self.annotate(turn))
        player.drew = None

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_in]

    def seats(self, scored: Iterable[Player]) -> list[Seat]:
        """Every seat for the settlement, with the cards of those `scored` on them."""
        seats = {name: player.seat for name, player in self.players.items()}
        for player in scored:
            cards = tuple(player.hand) if player.seat.groups is None else None
            seats[player.id] = replace(player.seat, cards=cards, had_turn=player.turns > 0)
        return list(seats.values())
