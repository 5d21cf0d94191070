"""Basic rummy: players meld and lay off as they go, and the first with no cards wins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from solver.cards import NAMES, Card, Cards, Groups, in_a_row
from solver.deal import (
    Charge,
    Ending,
    InAnyGame,
    Loser,
    OpenCharge,
    Outcome,
    PlayerResult,
    Seat,
    Settlement,
    Unknown,
    cards_of,
    winner_among,
    won_by,
)
from solver.errors import Illegal, Refusal, count, within
from solver.games.game import Game
from solver.hand import (
    Basis,
    Hand,
    Verdict,
    explain_score,
    left_over,
    most_points,
    score,
)
from solver.melds import check_lay_off, check_table_melds, read_group
from solver.messages import N_, Message, Nth, Paragraph, Plural
from solver.play.deal import DealInProgress
from solver.play.piles import check_logged
from solver.play.record import (
    CallOff,
    Discard,
    Draw,
    Leave,
    Miss,
    Move,
    Option,
    PlayersMove,
    Reshuffle,
    Turn,
)
from solver.play.turns import DealState, Player, without
from solver.rules import Rules
from solver.search.basic import best_play
from solver.table import Table


class BasicCharge(Charge):
    """The rules that can set a player's points."""

    WENT_OUT = "went_out", N_("{who} wins by going out.")
    CARDS_LEFT = "cards_left", N_("{who} pays {points} for the cards left in hand.")


NO_SHOW = "Basic rummy has no show, so it takes the cards without groups."


def judge_basic(
    cards: Sequence[Card],
    table: Table,
    *,
    may_discard: bool,
    table_melds: Sequence[Cards] = (),
    taken_from_waste: Card | None = None,
) -> Verdict:
    """Judge a hand of basic rummy: valid if the player can go out with it now."""
    rules = table.rules
    if not rules.melds_on_table:
        detail = "This is not basic rummy. `judge` takes a hand of any game."
        raise Refusal("not_in_this_game", detail, "cards")
    _check_size(cards, rules)
    if len(table_melds) > rules.max_table_melds:
        detail = f"The table takes at most {count(rules.max_table_melds, 'meld')}."
        raise Refusal("too_long", detail, "table_melds")
    check_table_melds(cards, table, table_melds)
    if taken_from_waste is not None:
        if not may_discard:
            detail = "A player who took a card from the waste has drawn, so may_discard is true."
            raise Refusal("contradictory_fields", detail, "taken_from_waste")
        if not any(taken_from_waste in place for place in (cards, *table_melds)):
            detail = f"{NAMES[taken_from_waste]} is neither in the hand nor on the table."
            raise Refusal("card_not_held", detail, "taken_from_waste")
    discards = [card for card in cards if card != taken_from_waste] if may_discard else []
    best = score(table, *best_play(cards, table, table_melds, discards))
    if best.valid:
        return Verdict(True, 0, 0, (), None, best, table)
    return Verdict(False, best.score, table.rules.wrong_show, (left_over(best),), None, best, table)


def judge_left_holding(cards: Cards, table: Table) -> Verdict:
    """Return the verdict on a loser's hand, in which every card counts, melded or not."""
    _check_size(cards, table.rules)
    held = score(table, (), tuple(sorted(cards)))._replace(basis=Basis.ALL_CARDS)
    template = N_("The player is left holding {cards}.")
    reason = Message(template, code="invalid_group", cards=in_a_row(held.deadwood))
    return Verdict(False, held.score, table.rules.wrong_show, (reason,), None, held, table)


def _check_size(cards: Sequence[Card], rules: Rules) -> None:
    if not 1 <= len(cards) <= rules.hand_size + 1:
        detail = f"This is {count(len(cards), 'card')}, and a hand has 1 to {rules.hand_size + 1}."
        raise Refusal("wrong_card_count", detail, "cards")


def settle(seats: Sequence[Seat], table: Table, *, may_lack_cards: bool = False) -> Settlement:
    """Return the settlement in points: the loser pays the winner for every card still held."""
    winner = winner_among(seats, [seat for seat in seats if seat.outcome is Outcome.WENT_OUT])
    results = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat is not winner and may_lack_cards and seat.cards is None and not seat.groups:
                results.append(_any_loss(seat.id, table.rules))
            elif seat is not winner:
                results.append(losing_result(seat.id, _judge(seat, table)))
            elif seat.outcome is Outcome.WENT_OUT:
                results.append(PlayerResult(seat.id, 0, BasicCharge.WENT_OUT))
            else:
                hand = _judge(seat, table) if seat.groups or seat.cards else None
                results.append(PlayerResult(seat.id, 0, InAnyGame.LAST_PLAYER_IN, hand))
    return won_by(winner.id, results)


def losing_result(player: str, hand: Verdict) -> PlayerResult:
    """Return what a loser pays: the hand's score, but at least `min_loss`."""
    if hand.score < (least := hand.table.rules.min_loss):
        return PlayerResult(player, least, InAnyGame.MIN_LOSS, hand)
    return PlayerResult(player, hand.score, BasicCharge.CARDS_LEFT, hand)


def _any_loss(player: str, rules: Rules) -> PlayerResult:
    possible = range(rules.min_loss, most_points(rules.hand_size + 1, rules) + 1)
    charge = OpenCharge(player, (Unknown.HAND,), possible)
    return PlayerResult(player, rules.min_loss, BasicCharge.CARDS_LEFT, open_charge=charge)


def _judge(seat: Seat, table: Table) -> Verdict:
    if seat.groups is not None:
        raise Refusal("not_in_this_game", NO_SHOW, "groups")
    return judge_left_holding(cards_of(seat), table)


@dataclass(kw_only=True)
class MeldMove(PlayersMove):
    """Putting a new meld on the table."""

    name = "meld"
    puts_cards_down = True
    cards: Cards


@dataclass(kw_only=True)
class LayOffMove(PlayersMove):
    """Adding cards to a meld on the table. `meld` is that meld's index."""

    name = "lay_off"
    puts_cards_down = True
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
    moves = (Draw, Discard, MeldMove, LayOffMove, Miss, Leave, CallOff)

    def refuse_foreign(self, move: Move) -> NoReturn:
        if isinstance(move, Reshuffle):
            self.check_not_over()
            template = N_("In basic rummy the waste is turned over, not shuffled.")
            raise Illegal(Message(template, code="wrong_reshuffle"))
        super().refuse_foreign(move)

    # A player left with only the card just taken may still lay it off, so that turn is known to
    # have ended only when the other player moves.

    def _other_with_only_the_taken_card(self, player: str) -> Player | None:
        others = (other for other in self.state.still_in() if other.id != player)
        return next((other for other in others if other.hand == [other.took]), None)

    def is_due(self, player: Player) -> bool:
        return super().is_due(player) or self._other_with_only_the_taken_card(player.id) is not None

    def awaited(self) -> set[str]:
        # That card and the melds are open to all, so this gives nothing away.
        for player in self.state.still_in():
            if stranded := self._other_with_only_the_taken_card(player.id):
                melds = (meld + tuple(stranded.hand) for meld in self.state.melds)
                if all(read_group(meld, self.table).reason for meld in melds):
                    return {player.id}
        return self.state.due

    def take_turn(self, move: PlayersMove) -> Player:
        if stranded := self._other_with_only_the_taken_card(move.player):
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
            said = Message("{cards} is no meld.", cards=in_a_row(move.cards))
            raise Illegal(Paragraph(said, reason, code="invalid_meld"))
        if (melds := len(self.state.melds)) == self.rules.max_table_melds:
            raise Illegal(
                Plural(
                    "The table is full at {n} meld.",
                    "The table is full at {n} melds.",
                    melds,
                    code="too_many_melds",
                )
            )

    def make_meld(self, move: MeldMove) -> None:
        """Move the cards from the hand to a new meld. An empty hand wins the deal."""
        self._put_down(move, (*self.state.melds, move.cards))

    def check_lay_off(self, move: LayOffMove) -> None:
        """Raise Illegal unless the player has drawn, holds the cards, and they fit the meld."""
        without(self.having_drawn(move), move.cards)
        if move.meld >= (melds := len(self.state.melds)):
            template = N_("There is no {nth} meld: the table has {melds}.")
            raise Illegal(
                Message(template, code="invalid_lay_off", nth=Nth(move.meld), melds=melds)
            )
        check_lay_off(move.cards, self.state.melds[move.meld], move.cards, self.table)

    def make_lay_off(self, move: LayOffMove) -> None:
        """Move the cards from the hand onto the meld. An empty hand wins the deal."""
        melds = list(self.state.melds)
        melds[move.meld] += move.cards
        self._put_down(move, tuple(melds))

    def ways_to_put_down(self, kind: type[PlayersMove], player: Player) -> list[Option]:
        melds = len(self.state.melds)
        if kind is LayOffMove:
            return [Option(kind, player.id, meld=meld) for meld in range(melds)]
        return [Option(kind, player.id)] if melds < self.rules.max_table_melds else []

    def best_moves(self, option: Option, player: Player) -> list[Move]:
        if (meld := option.meld) is not None:
            return [LayOffMove(player=player.id, meld=meld, cards=(card,)) for card in player.hand]
        hand = judge_basic(
            player.hand,
            self.table,
            may_discard=True,
            table_melds=self.state.melds,
            taken_from_waste=player.took,
        )
        return [MeldMove(player=player.id, cards=group.cards) for group in hand.best.groups[:1]]

    def melds_open_to(self, player: Player) -> Groups:
        return self.state.melds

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


class Basic(Game):
    """Basic rummy, in which the first player to get rid of every card wins."""

    hand_fields = ("may_discard", "table_melds", "taken_from_waste")
    outcomes = (Outcome.WENT_OUT, Outcome.IN_PLAY, Outcome.MISSED_TURNS, Outcome.LEFT_TABLE)
    declares = "go out"
    winning_outcome = Outcome.WENT_OUT
    charges = BasicCharge
    play = BasicDeal
    takes_groups = False
    has_lay_offs = True

    def verdict(self, hand: Hand, table: Table) -> Verdict:
        if hand.cards is None:
            raise Refusal("not_in_this_game", NO_SHOW, "groups")
        if hand.may_discard is None:
            detail = (
                "Basic rummy needs may_discard: true if the player has drawn this turn, else false."
            )
            raise Refusal("required", detail, "may_discard")
        return judge_basic(
            hand.cards,
            table,
            may_discard=hand.may_discard,
            table_melds=hand.table_melds or (),
            taken_from_waste=hand.taken_from_waste,
        )

    def explain_declaring(self, verdict: Verdict) -> Iterator[Message]:
        if verdict.valid:
            yield Message("The player can go out.")
        else:
            yield Message("The player cannot go out.")
        yield from verdict.reasons

    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        return losing_result("", judge_left_holding(hand.cards or (), verdict.table))

    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: Message | None) -> Settlement:
        return settle(
            [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)], table
        )

    def open_ledgers(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> list[Ending]:
        checked = [seats[index] for index in self.validated_seat_indexes(seats, table, no_drops)]
        return [Ending(settle(checked, table, may_lack_cards=True))]

    def explain_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[Message]:
        if result.points:
            yield from explain_score(hand)
