"""What a game of rummy declares and decides. The rest of the referee knows games only by this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from solver.cards import Card, Cards
from solver.deal import (
    DROPS,
    NO_DROPS_IN_A_TIE_BREAKER,
    USUAL_LOSER,
    Charge,
    Deal,
    Ending,
    InAnyGame,
    Loser,
    OpenCharge,
    Outcome,
    PlayerResult,
    Seat,
    SeatCharge,
    Settlement,
    check_seat,
    check_seating,
    check_stakes,
    own_point_values,
    paid,
    table_for,
    why_no_drops,
    won_by,
)
from solver.errors import Refusal, listed, within
from solver.hand import GAME_FIELDS, Distance, Hand, Verdict, faults_at_text
from solver.messages import Message
from solver.money import Stakes
from solver.pacing import paced
from solver.play.deal import DealInProgress
from solver.play.piles import short_shoe
from solver.play.record import NOT_PLAYING_ON, Phase, Record, Replay
from solver.rules import Rules
from solver.table import Shoe, Table


class Game(ABC):
    """One kind of rummy: how it judges a hand, settles a deal and replays a record."""

    hand_fields: ClassVar[tuple[str, ...]] = ()  # Which of the GAME_FIELDS it takes.
    outcomes: ClassVar[tuple[Outcome, ...]]
    declares: ClassVar[str]  # What a player does to win, in the game's own word.
    winning_outcome: ClassVar[Outcome | None] = None  # None if a deal can be won in several ways.
    charges: ClassVar[type[Charge]]
    play: ClassVar[type[DealInProgress]]
    takes_groups: ClassVar[bool] = True  # False where a hand is never put down in groups.
    has_lay_offs: ClassVar[bool] = False  # Cards can go on melds that lie on the table.
    losers_lay_off: ClassVar[bool] = False  # They do so after the deal is won.
    charge_needs_both_hands: ClassVar[bool] = False
    has_distance: ClassVar[bool] = False  # A hand is so many cards away from winning.
    # The settings that bear on a deal only through `charge_of`, one seat at a time.
    seat_settings: ClassVar[frozenset[str]] = frozenset()

    @abstractmethod
    def verdict(self, hand: Hand, table: Table) -> Verdict:
        """Judge a hand that has either groups or cards, and no other game's fields."""

    @abstractmethod
    def as_loser(self, hand: Hand, verdict: Verdict, loser: Loser) -> PlayerResult:
        """Return what the hand costs a player who is left holding it."""

    @abstractmethod
    def ledger(self, seats: Sequence[Seat], table: Table, no_drops: Message | None) -> Settlement:
        """Return who pays whom, in points."""

    @abstractmethod
    def open_ledgers(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> Iterable[Ending]:
        """Return each ledger that the deal could have, the most usual first."""

    @abstractmethod
    def explain_hand(self, result: PlayerResult, hand: Verdict) -> Iterator[Message]:
        """Yield how the player's hand was judged."""

    def explain_charge(self, result: PlayerResult) -> Iterator[Message]:
        """Yield what the deal cost a player, and why."""
        if result.open_charge:
            yield result.open_charge.explain()
        else:
            yield from result.working or [result.basis.explain(result.id, result.points)]
        # The best grouping does not explain a charge that rests on the player's own.
        if result.hand and (result.hand.declared or not result.open_charge):
            for message in self.explain_hand(result, result.hand):
                yield message.also_about(result.id)

    def explain_wrong_show(self, hand: Verdict) -> Iterator[Message]:
        """Yield why a hand that was put forward did not win."""
        yield from hand.reasons

    def explain_transfers(self, deal: Settlement) -> Iterable[Message]:
        """Return the reasons for any payments other than a loser's to the winner."""
        return ()

    def explain_net(self, deal: Settlement, player: str) -> Iterable[Message]:
        """Return how one player's net adds up, if it has such payments."""
        return ()

    def as_read(self, hand: Hand) -> Hand:
        """Return the hand with its typed `text` as groups or cards, as this game takes them."""
        return hand.as_read(may_group=self.takes_groups)

    def judge(self, hand: Hand, rules: Rules) -> Verdict:
        """Return the verdict on a hand, whether it came as groups, cards or text."""
        if hand.text is not None:
            with faults_at_text(hand):
                return self.judge(self.as_read(hand), rules)
        return self.judge_at(hand.table(rules), hand)

    def judge_at(self, table: Table, hand: Hand) -> Verdict:
        """Judge a hand's groups or cards at a table that is already set."""
        hand.check_has_cards()
        for name in GAME_FIELDS:
            if getattr(hand, name) is not None and name not in self.hand_fields:
                raise Refusal("not_in_this_game", f"This game has no {name}.", name)
        return self.verdict(hand, table)

    def check_has_distance(self) -> None:
        """Refuse a game that is not won by a show."""
        if not self.has_distance:
            detail = "Only the Indian games have a show, and so a distance from one."
            raise Refusal("not_in_this_game", detail, "variant")

    def distance(self, hand: Hand, rules: Rules, unavailable: Cards = ()) -> Distance:
        """Return how far a hand is from a show, however it is grouped."""
        self.check_has_distance()
        with faults_at_text(hand):
            hand = self.as_read(hand)
            table = hand.table(rules)
            hand.check_has_cards()
            return self.distance_at(table, hand.ungrouped(rules), unavailable)

    def distance_at(
        self, table: Table, cards: Sequence[Card], unavailable: Cards = (), *, outs: bool = True
    ) -> Distance:
        """Return the distance of loose cards, in a game that `has_distance`."""
        raise NotImplementedError

    def near_miss(self, verdict: Verdict) -> Distance | None:
        """Return None for cards that make a show, however they were grouped, or in another game."""
        if (best := verdict.best).valid or not self.has_distance:
            return None
        cards = best.cards if best.discard is None else [*best.cards, best.discard]
        return self.distance_at(verdict.table, cards)

    def loser_pays(self, hand: Hand, verdict: Verdict) -> int | None:
        """Return what the hand costs if another player wins, or None if it alone cannot tell."""
        return self.as_loser(self.as_read(hand), verdict, USUAL_LOSER).points

    def transfers_for(
        self, winner: str | None, results: Sequence[PlayerResult], rules: Rules
    ) -> Settlement:
        """Return the settlement, with who pays whom, for results that have their points."""
        return won_by(winner, results)

    def idle_settings(self, hand: Hand, rules: Rules, loser: Loser | None) -> frozenset[str]:
        """Return settings that cannot change this hand's verdict or charge."""
        return frozenset()

    def idle_at_seat(self, seat: Seat, table: Table) -> frozenset[str]:
        """Return those `seat_settings` that cannot change this seat's charge."""
        return frozenset()

    def idle_in_record(self, record: Record) -> frozenset[str]:
        """Return settings that cannot change how this record ends."""
        return frozenset()

    def charge_of(self, seat: Seat, table: Table) -> SeatCharge | None:
        """Return what the seat can be charged, or None if that takes the other seats too."""
        return None

    def may_be_misgrouped(self, verdict: Verdict) -> bool:
        """Return whether cards that are valid at their best could have been shown wrongly."""
        return False

    def open_loss(self, verdict: Verdict, loser: Loser) -> OpenCharge | None:
        """Return every charge that a lone losing hand could have, or None if there is only one."""
        return None

    def already_out(self, seats: Sequence[Seat], rules: Rules) -> list[PlayerResult]:
        """Return the charges of the players who are out of a deal that nobody has won yet."""
        return []

    def settle(self, deal: Deal, rules: Rules, *, tie_breaker: bool = False) -> Settlement:
        """Check a deal, and return who won and what each player pays in points and money."""
        table = self.table_of(deal, rules)
        return self.settle_seats(deal.players, table, deal, tie_breaker=tie_breaker, void=deal.void)

    def table_of(self, deal: Deal, rules: Rules) -> Table:
        """Return the table that a deal's hands are judged at."""
        if deal.open_card is not None and "open_card" not in self.hand_fields:
            raise Refusal("not_in_this_game", "This game has no open_card.", "open_card")
        return table_for(() if deal.void else deal.players, deal, rules)

    def settle_seats(
        self,
        seats: Sequence[Seat],
        table: Table,
        stakes: Stakes,
        *,
        tie_breaker: bool = False,
        void: bool,
    ) -> Settlement:
        """Settle the seats at a table that is already set."""
        no_drops = _check_table(seats, stakes, table.rules, tie_breaker)
        ledger = (self._called_off if void else self.ledger)(seats, table, no_drops)
        return paid(ledger, stakes, own_point_values(seats), table.rules)

    def endings(
        self,
        seats: Sequence[Seat],
        table: Table,
        stakes: Stakes,
        *,
        tie_breaker: bool = False,
        void: bool = False,
    ) -> list[Ending]:
        """Check a deal, and return each way that it could have ended. Nothing is assumed."""
        no_drops = _check_table(seats, stakes, table.rules, tie_breaker)
        if void:
            return [Ending(self._called_off(seats, table, no_drops))]
        return list(self.open_ledgers(seats, table, no_drops))

    def _called_off(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> Settlement:
        checked = self.validated_seat_indexes(seats, table, no_drops)
        return won_by(None, [PlayerResult(seats[at].id, 0, InAnyGame.VOID) for at in checked])

    def validated_seat_indexes(
        self, seats: Sequence[Seat], table: Table, no_drops: Message | None
    ) -> Iterator[int]:
        """Yield each seat's index after checking that the seat is possible in this game."""
        shoe = Shoe(table.rules)
        for index, seat in enumerate(seats):
            with within("players", index):
                # A drop gets a better message.
                if seat.outcome not in self.outcomes and seat.outcome not in DROPS:
                    detail = f"The outcomes of this game are {listed(self.outcomes)}."
                    raise Refusal("not_in_this_game", detail, "outcome")
                if seat.lay_offs and not self.losers_lay_off:
                    raise Refusal("not_in_this_game", "This game has no lay_offs.", "lay_offs")
                check_seat(seat, table, shoe, no_drops)
            yield index

    def start(self, record: Record, rules: Rules) -> DealInProgress:
        """Check a record's setup, and return the deal before its first move."""
        play = self.play(record, rules)
        check_stakes(record, rules)
        record.check_raise()
        return play

    def replay(self, record: Record, rules: Rules) -> Replay:
        """Play a record up to its first illegal move. Settle it if it ends with none."""
        play = self.start(record, rules)
        violation, settlement = play.play_record(), None
        if play.state.is_over and not violation:
            settlement = self.settle_seats(
                play.seats(), play.table, record, void=play.state.is_void
            )
        return Replay(
            table=play.table,
            layout=play.layout,
            seed_faults=play.seed_faults,
            violation=violation,
            settlement=settlement,
            is_over=play.state.is_over,
            is_final=play.state.phase is Phase.OVER,
            is_void=play.state.is_void,
            warnings=tuple(short_shoe(play.layout, play.table)),
            turns=tuple(play.state.turns),
            shows=tuple(play.state.shows),
            seats=play.seats,
            table_now=play.table_now,
        )

    def seats_at_end(self, record: Record, rules: Rules) -> list[Seat]:
        """Return a record's seats at the point where the rules end it, though its log may go on.

        Of the later moves, only legal submissions and leavings straight after the end count.
        """
        play = self.start(record, rules)
        for move in paced(record.moves):
            if play.state.is_over and not isinstance(move, NOT_PLAYING_ON):
                break
            if not play.state.is_over or play.is_legal(move):
                play.apply(move)
        return play.seats()

    @abstractmethod
    def explain_declaring(self, verdict: Verdict) -> Iterator[Message]:
        """Yield whether a lone hand wins if it is put forward, and why."""


def _check_table(
    seats: Sequence[Seat], stakes: Stakes, rules: Rules, tie_breaker: bool
) -> Message | None:
    """Refuse seats or stakes that the rules do not allow. Return why nobody may drop, if so."""
    check_seating([seat.id for seat in seats], rules, "id")
    check_stakes(stakes, rules, seats)
    return NO_DROPS_IN_A_TIE_BREAKER if tie_breaker else why_no_drops(rules, len(seats))
