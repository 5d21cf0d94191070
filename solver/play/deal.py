"""A deal in progress: it takes moves, says which are legal, and gives each player a view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, NoReturn, Self

from solver.cards import Card, Cards, Groups
from solver.deal import NO_DROPS, Outcome, Seat, check_seated
from solver.errors import Illegal, Refusal, under
from solver.messages import N_, Message, Name
from solver.pacing import paced_in_lots
from solver.play.handlers import Handler
from solver.play.opening import (
    check_dealt,
    check_first_player,
    check_seats,
    dealt_one_more,
    layout_of,
    seed_faults,
    starters,
)
from solver.play.piles import Piles
from solver.play.record import (
    Drop,
    LegalMove,
    Move,
    Phase,
    PlayersMove,
    Prompt,
    Record,
    TableNow,
    Violation,
)
from solver.play.turns import DealState, Player, Turns
from solver.rules import Rules
from solver.table import Table


class DealInProgress(Turns, ABC):
    """A deal that takes moves one by one. `state` is all that they change."""

    state_type: ClassVar[type[DealState]] = DealState
    handlers: ClassVar[Mapping[type[Move], Handler[Any, Any]]]

    def __init_subclass__(cls) -> None:
        cls.handlers = {handler.move: handler for handler in cls.moves()}

    def __init__(self, record: Record, rules: Rules) -> None:
        layout = layout_of(record, rules)
        self.record, self.layout, self.table = record, layout, layout.table(rules)
        check_seats(record, layout, rules)
        one_more = dealt_one_more(record, layout, rules)
        check_dealt(record, layout, rules, one_more)
        self.seed_faults = seed_faults(record, layout)
        due = starters(record, layout, rules) if one_more is None else {one_more}
        state = self.state_type(
            players={
                name: Player(name, list(layout.hands[name]), Seat(name, Outcome.IN_PLAY))
                for name in record.players
            },
            piles=Piles(layout, record.players, self.table, record.shuffle),
            due=due,
            starter=min(due) if len(due) == 1 else None,
        )
        if one_more is not None:
            state.players[one_more].dealt_one_more, state.phase = True, Phase.DISCARD
        super().__init__(state, rules)

    @classmethod
    @abstractmethod
    def moves(cls) -> Iterable[Handler[Self, Any]]:
        """Return the game's moves, in the order in which the legal ones are listed."""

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

    def awaited(self) -> set[str]:
        """Return the players whom a live table waits for, while the turns go on."""
        return self.state.due

    def melds_open_to(self, player: Player) -> Groups | None:
        """Return the groups on the table, if the player may lay cards off on them."""
        return None

    def can_win(self, player: Player) -> bool:
        """Return whether the player has drawn, and could make a valid show."""
        return False

    def play_record(
        self, *, keeps_turns: bool = True, before_each: Callable[[Move], None] | None = None
    ) -> Violation | None:
        """Make the record's moves, and return the first that is illegal.

        `before_each` is called with each legal move, just before it is made.
        """
        self.keeps_turns = keeps_turns
        try:
            self.check_start()
            for move in paced_in_lots(self.record.moves):
                if before_each and self.is_legal(move):
                    before_each(move)
                self.apply(move)
        except Illegal as illegal:
            return Violation(self.state.moves_made, illegal.message)
        except Refusal as refusal:
            refusal.faults = under(refusal.faults, "moves", self.state.moves_made)
            raise
        return None

    def check_start(self) -> None:
        """Raise Illegal if the cards are not the seeds' own, or the wrong player is to start."""
        if self.seed_faults:
            raise Illegal(self.seed_faults[0])
        check_first_player(self.record, self.rules)

    def check(self, move: Move) -> Handler[Any, Any]:
        """Return a legal move's handler. Raise Illegal, or refuse one that cannot be judged."""
        if isinstance(move, PlayersMove) and move.player not in self.state.players:
            check_seated(move.player, self.state.players, "player")
        handler = self.handlers.get(type(move)) or self.refuse_foreign(move)
        handler.check(self, move)
        return handler

    def apply(self, move: Move) -> None:
        """Check a move and then make it. A move that fails its check changes nothing."""
        self.check(move).make(self, move)
        self.state.moves_made += 1

    def is_legal(self, move: Move) -> bool:
        """Return whether the move would pass `check`."""
        try:
            self.check(move)
        except (Illegal, Refusal):
            return False
        return True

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
            None if state.is_over else next(name for name in state.players if name in state.due),
            state.phase,
            {name: tuple(player.hand) for name, player in state.players.items()},
            state.piles.top_of_waste,
            state.piles.stock_size,
            moves,
        )

    def refuse_foreign(self, move: Move) -> NoReturn:
        """Raise Illegal for a move that belongs to another game."""
        if isinstance(move, Drop):
            raise Illegal(NO_DROPS)
        template = N_("This game has no {name} move.")
        raise Illegal(Message(template, code="not_in_this_game", name=Name(move.name)))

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


class SeatInView(NamedTuple):
    """What everyone can see of a player."""

    id: str
    hand_size: int
    outcome: Outcome


class View(NamedTuple):
    """All that one player may know of a deal."""

    player: str
    hand: Cards
    to_play: str | None
    phase: Phase
    table: Table  # Without a second joker that is still closed.
    first_upcard: Card | None
    waste: Cards  # Top first.
    stock_size: int
    table_melds: Groups | None  # Where the player may lay off.
    seats: list[SeatInView]
    legal_moves: list[Prompt]
    needs_reshuffle: bool

    @property
    def still_in(self) -> list[str]:
        """The players who have not dropped, left, shown or knocked, in seat order."""
        return [seat.id for seat in self.seats if seat.outcome is Outcome.IN_PLAY]

    @property
    def jokers(self) -> list[Card]:
        """The cards that are jokers at this point."""
        return sorted(self.table.jokers)


def view_of(deal: DealInProgress, name: str) -> View:
    """Return what the player of that name may know of the deal as it stands."""
    state = deal.state
    check_seated(name, state.players, "player")
    player = state.players[name]
    awaited = set() if state.is_over else deal.awaited()
    moves: list[Prompt] = []
    for handler in deal.handlers.values():
        if handler.prompt:
            moves += handler.prompt(deal, player) if name in awaited or state.is_over else ()
        elif issubclass(handler.move, PlayersMove):
            legal = filter(deal.is_legal, handler.offer(deal, player))
            moves += [Prompt(handler.move, name, costs=deal.price_of(move)) for move in legal]
    return View(
        name,
        tuple(player.hand),
        next(filter(awaited.__contains__, state.players), None),
        state.phase if awaited <= state.due else Phase.DRAW,
        deal.table_in_force,
        deal.layout.open_card,
        tuple(reversed(state.piles.waste)),
        state.piles.stock_size,
        deal.melds_open_to(player),
        [SeatInView(each.id, len(each.hand), each.seat.outcome) for each in state.players.values()],
        moves,
        deal.needs_reshuffle,
    )
