"""A deal in progress: it takes moves, says which are legal, and gives each player a view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, NamedTuple, NoReturn

from solver.cards import Card, Cards, Groups
from solver.deal import NO_DROPS, Outcome, Seat, check_seated
from solver.errors import Illegal, Refusal, under
from solver.messages import N_, Message, Name
from solver.pacing import paced_in_lots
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
    Discard,
    Draw,
    Drop,
    Leave,
    LegalMove,
    Miss,
    Move,
    Option,
    Phase,
    PlayersMove,
    Record,
    Reshuffle,
    Submit,
    TableNow,
    Violation,
)
from solver.play.turns import DealState, Player, Turns
from solver.rules import Rules
from solver.table import Table


class DealInProgress(Turns, ABC):
    """A deal that takes moves one by one. `state` is all that they change.

    Each of its `moves` has two methods, named for it. `check_draw` raises Illegal, and changes
    nothing. `make_draw` changes the state, and cannot fail.
    """

    state_type: ClassVar[type[DealState]] = DealState
    moves: ClassVar[tuple[type[Move], ...]]  # In the order in which the legal ones are listed.
    _checks: ClassVar[dict[type[Move], Callable[..., None]]]
    _makes: ClassVar[dict[type[Move], Callable[..., None]]]

    def __init_subclass__(cls) -> None:
        cls._checks = {move: getattr(cls, f"check_{move.name}") for move in cls.moves}
        cls._makes = {move: getattr(cls, f"make_{move.name}") for move in cls.moves}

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

    def check(self, move: Move) -> None:
        """Raise Illegal for a move that the rules forbid. Refuse one that cannot be judged."""
        if isinstance(move, PlayersMove) and move.player not in self.state.players:
            check_seated(move.player, self.state.players, "player")
        check = self._checks.get(type(move)) or self.refuse_foreign(move)
        check(self, move)

    def apply(self, move: Move) -> None:
        """Check a move and then make it. A move that fails its check changes nothing."""
        self.check(move)
        self._makes[type(move)](self, move)
        self.state.moves_made += 1

    def is_legal(self, move: Move) -> bool:
        """Return whether the move would pass `check`."""
        try:
            self.check(move)
        except (Illegal, Refusal):
            return False
        return True

    def legal_moves(self) -> list[LegalMove]:
        """Return every player's options as whole moves, with a best way to put cards down."""
        options = [each for player in self.state.players.values() for each in self.options(player)]
        options.sort(key=lambda option: self.moves.index(option.move))
        moves = [LegalMove(move, each.costs) for each in options for move in self._moves_for(each)]
        if self.needs_reshuffle:
            moves.append(LegalMove(Reshuffle(), None))
        return [each for each in moves if self.is_legal(each.move)]

    def options(self, player: Player) -> Iterator[Option]:
        """Yield what a player may do. It solves no hand, and names no hidden card."""
        name, has_turn = player.id, self.is_due(player) and not self.state.is_over
        for kind in self.moves:
            if not issubclass(kind, PlayersMove):
                continue
            if kind is Submit:
                yield from [Option(kind, name)] if self.may_submit(player) else ()
            elif kind is Drop or kind is Leave:
                if player.is_in and not self.state.is_over and self.is_legal(kind(player=name)):
                    yield Option(kind, name, costs=self.price_of(kind, player))
            elif has_turn:
                yield from self._options_in_turn(kind, player)

    def _options_in_turn(self, kind: type[PlayersMove], player: Player) -> Iterator[Option]:
        name = player.id
        if kind.puts_cards_down:
            yield from self.ways_to_put_down(kind, player) if player.has_drawn else ()
        elif kind is Draw:
            draws = Option(Draw, name, "stock"), Option(Draw, name, "waste")
            for option in draws if player.drew is None else ():
                if any(map(self.is_legal, self._moves_for(option))):
                    yield option
        else:
            if kind is not Discard and self.is_legal(kind(player=name)):
                yield Option(kind, name)
            if kind in (Discard, Miss) and (cards := self._discards(kind, player)):
                yield Option(kind, name, discards=cards)

    def _discards(self, kind: type[PlayersMove], player: Player) -> list[Card]:
        """Return the cards that may be discarded.

        Only the card just taken has a rule of its own, so checking one other card covers the rest.
        """
        cards = list(dict.fromkeys(player.hand)) if player.has_drawn else []
        if player.took in cards and not self.is_legal(_discard_move(kind, player.id, player.took)):
            cards.remove(player.took)
        return cards if cards and self.is_legal(_discard_move(kind, player.id, cards[0])) else []

    def _moves_for(self, option: Option) -> Iterable[Move]:
        kind, name = option.move, option.player
        if kind.puts_cards_down:
            return self.best_moves(option, self.state.players[name])
        if pile := option.pile:
            cards = self.state.piles.cards_to_log() if pile == "stock" else [None]
            return (Draw(player=name, pile=pile, card=card) for card in cards)
        if option.discards:
            return [_discard_move(kind, name, card) for card in option.discards]
        return [kind(player=name)]

    def ways_to_put_down(self, kind: type[PlayersMove], player: Player) -> Iterable[Option]:
        """Return the options of this kind for a player who has drawn, whatever the hand holds."""
        return [Option(kind, player.id)]

    @abstractmethod
    def best_moves(self, option: Option, player: Player) -> Iterable[Move]:
        """Return the best way, if the hand has one, to take an option that puts cards down."""

    def price_of(self, kind: type[Drop | Leave], player: Player) -> int | None:
        """Return the points that giving up costs, or None if it has no fixed price."""
        return None

    def table_now(self) -> TableNow:
        """Return the cards as they lie, and the moves that may be made next."""
        state = self.state
        try:
            self.check_start()
            moves = self.legal_moves()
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
            seats[player.id] = player.seat._replace(
                cards=cards, had_turn=player.turns > 0, submitted=cards is None
            )
        for name, player in self.state.players.items():
            rounds = self.state.rounds if player.out_in_round is None else player.out_in_round
            seats[name] = seats[name]._replace(point_value=self.record.raised_value(rounds))
        return list(seats.values())


def _discard_move(kind: type[PlayersMove], player: str, card: Card) -> Move:
    return (
        Discard(player=player, card=card) if kind is Discard else Miss(player=player, discard=card)
    )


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
    legal_moves: list[Option]
    needs_reshuffle: bool


def view_of(deal: DealInProgress, name: str) -> View:
    """Return what the player of that name may know of the deal as it stands."""
    state = deal.state
    check_seated(name, state.players, "player")
    player = state.players[name]
    awaited = set() if state.is_over else deal.awaited()
    moves = list(deal.options(player))
    if awaited and name not in awaited:  # A live table lets this player only give up.
        moves = [option for option in moves if option.move in (Drop, Leave)]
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
