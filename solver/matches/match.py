"""A match that takes its events one by one: the part that all formats have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar, Protocol

from solver.deal import (
    NO_DROPS,
    NO_DROPS_IN_A_TIE_BREAKER,
    Deal,
    Seat,
    Settlement,
    check_seated,
    check_seating,
    nobody_won,
    table_for,
)
from solver.errors import Illegal, Refusal, Step, within
from solver.hand import most_points
from solver.matches.events import (
    DealEvent,
    Event,
    LeaveEvent,
    Match,
    MatchState,
    NextDeal,
    OtherEvent,
    RejoinEvent,
    ScoreboardRow,
    ScoredDeal,
    SplitEvent,
    Standing,
    State,
    Status,
    VoidEvent,
)
from solver.messages import N_, Message, Paragraph, PlayerName, Plural, Product, Who, Whom
from solver.money import equal_shares, explain_rake, rake_on
from solver.pacing import paced
from solver.play.record import Record, Replay, Violation
from solver.rules import Rules
from solver.table import CUT_FIELDS

PUT_OUT_WRONGLY = "put_out_wrongly"

SEED_REUSED = Message(
    "The platform used one seed for two deals. Anyone who learnt it after the first could have "
    "known the cards of the second.",
    code="seed_reused",
)


class DealJudge(Protocol):
    """What judges one deal, which a match is given so that it need know no game."""

    def settle(self, event: DealEvent, deal: Deal, *, tie_breaker: bool) -> Settlement:
        """Return who won a deal that came as seats, and what each player pays."""

    def replay(self, record: Record, rules: Rules) -> Replay:
        """Play a record up to its first illegal move."""

    def settle_record(self, event: DealEvent, replay: Replay) -> Settlement:
        """Return the settlement that counts for a replayed deal."""


class MatchInProgress(ABC):
    """A match that takes events one by one. Each format is a subclass."""

    needs_entry_fee = True
    winner_collects = True  # So a deal cannot be scored without knowing who won it.
    pays_the_last_winner = False  # Whoever wins the deal that ends it is always paid.
    deals: int | None = None  # Where their number is fixed.
    winner: str | None = None  # Where the format names one.
    in_a_tie_breaker: ClassVar[Mapping[str, object]] = {}  # The settings that differ there.
    # The settings of a deal that the format itself reads, outside `score`.
    also_reads: tuple[str, ...] = ("rake_rounding",)

    def __init__(self, match: Match, rules: Rules, judge: DealJudge) -> None:
        players = match.players
        check_seating(players, rules)
        self.match, self.rules, self._deal_judge = match, rules, judge

        self.entry_fee = match.currency.exactly(match.entry_fee or Decimal(0), "entry_fee")
        self.entries = dict.fromkeys(players, 1)
        self.states = dict.fromkeys(players, State.IN_PLAY)
        self.totals = dict.fromkeys(players, 0)
        self.status = Status.IN_PROGRESS
        self.payouts: Mapping[str, int] | None = None
        self.scoreboard: list[ScoreboardRow] = []
        self.deals_played = 0  # Those called off do not count.
        self.other_events: list[OtherEvent] = []
        self.begin()

    @abstractmethod
    def begin(self) -> None:
        """Set up the format's scores and limits, before the first event."""

    @abstractmethod
    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        """Add one deal to the totals."""

    def put_out(self) -> None:  # noqa: B027  Most formats have no limit.
        """Eliminate each player whose total has reached the format's limit."""

    def is_one_point_from_out(self, player: str) -> bool:
        return False

    def check_has_entry_fee(self) -> None:
        if self.match.entry_fee is None and self.needs_entry_fee:
            raise Refusal("required", "This field is required.", "entry_fee")

    def rejoin(self, player: str) -> None:
        """Bring an eliminated player back for another fee, or raise Illegal if that is barred."""
        raise Illegal(Message("Only Pool has rejoining.", code="rejoin_not_allowed"))

    def split(self) -> Mapping[str, int] | Message:
        """Return what a split of the prize would pay each player, or why none is allowed."""
        return Message("Only Pool has a split.", code="no_split_in_rules")

    def annotate(self, row: ScoreboardRow) -> ScoreboardRow:
        """Return a scoreboard row with the format's marks on it, such as a doubled deal."""
        return row

    def explain_scores(self) -> Iterator[Message]:
        """Yield the working for any figure of a standing that the scoreboard does not show."""
        yield from ()

    def explain_shares(self, shares: Mapping[str, int]) -> Iterator[Message]:
        """Yield the working for a prize that is shared, or would be in a split."""
        yield self.shared_equally(self.prize, len(shares), is_an_offer=self.payouts is None)

    def shared_equally(self, units: int, among: int, *, is_an_offer: bool) -> Message:
        template = N_("{amount} is shared equally among {players}.")
        if is_an_offer:
            template = N_("In a split, {amount} would be shared equally among {players}.")
        players = Plural("{n} player", "{n} players", among)
        return Message(template, amount=self.match.currency.figure(units), players=players)

    @abstractmethod
    def after_event(self) -> None:
        """Do whatever the rules do by themselves, with two or more players in."""

    @abstractmethod
    def standing(self, player: str) -> Standing:
        """Return the player's state, and the figures that this format keeps."""

    @property
    def still_in(self) -> list[str]:
        """The players who have neither left nor been eliminated, in seat order."""
        return [player for player, state in self.states.items() if state is State.IN_PLAY]

    @property
    def next_deal(self) -> NextDeal:
        """The players and the rules of the next deal, if there is to be one."""
        wanted = self.in_a_tie_breaker if self.status is Status.TIE_BREAKER else {}
        other = {
            name: value for name, value in wanted.items() if getattr(self.rules, name) != value
        }
        return NextDeal(tuple(self.still_in), self.rules.changed(other), other)

    @property
    def fees(self) -> int:
        """All the entry fees paid, rejoins included, in minor units."""
        return sum(self.entries.values()) * self.entry_fee

    @property
    def prize(self) -> int:
        """The fees less the rake, or all that is paid back if the match was called off."""
        if self.status is Status.VOID:
            return sum(self.if_called_off().values())
        return self.less_rake(self.fees)

    def may_pay_out(self, payouts: Mapping[str, int], *, is_rake_known: bool) -> bool:
        """Return False if no scores could lead the match's events to these payouts."""
        events, total = self.match.events, sum(payouts.values())
        rejoins = Counter(event.player for event in events if isinstance(event, RejoinEvent))
        fees = (len(self.states) + rejoins.total()) * self.entry_fee
        least = self.less_rake(fees) if is_rake_known else 0
        if not any(isinstance(event, VoidEvent) for event in events):
            return total == least or (not is_rake_known and total <= fees)
        if self.rules.void_settlement == "refund":
            return all(paid == (1 + rejoins[p]) * self.entry_fee for p, paid in payouts.items())
        return least <= total <= fees  # Only the fees of those out are raked.

    def less_rake(self, fees: int) -> int:
        return fees - rake_on(fees, self.match.rake, self.rules.rake_rounding)

    def if_called_off(self) -> dict[str, int]:
        """Return what each player would be paid if the match were called off at this point."""
        if self.rules.void_settlement == "refund":
            return {player: entries * self.entry_fee for player, entries in self.entries.items()}
        other_fees = self.fees - len(self.still_in) * self.entry_fee
        shares = equal_shares(self.less_rake(other_fees), self.in_order_for_odd_units())
        return {player: self.entry_fee + shares[player] for player in self.still_in}

    def in_order_for_odd_units(self) -> list[str]:
        """Return the players still in, in the order in which they get a share's odd units."""
        return self.still_in

    def finish(self, payouts: Mapping[str, int]) -> None:
        """End the match with these payouts."""
        self.status, self.payouts = Status.FINISHED, payouts

    def play(self) -> MatchState:
        """Apply every event of the match, and return the state that they lead to."""
        self.check_has_entry_fee()
        for index, event in enumerate(paced(self.match.events)):
            self.step(index, event)
        state = self.state()
        if any(isinstance(event, DealEvent) and event.ruled for event in self.match.events):
            not_tested = Message(
                "The game was settled by the rules. What the platform ruled in its deals was not "
                "tested: that takes an audit.",
                code="ruled_not_tested",
            )
            return replace(state, warnings=(*state.warnings, not_tested))
        return state

    def step(self, index: int, event: Event) -> Settlement | None:
        """Apply one event, and return its settlement if it is a deal that was judged here.

        An event that is refused or illegal changes nothing.
        """
        with within("events", index):
            if isinstance(event, DealEvent):
                self.enter(index, deal := self.score(event))
                return deal.settlement
            self._apply(event)
        player = event.player if isinstance(event, RejoinEvent | LeaveEvent) else None
        total = None if player is None else self.totals[player]
        self.other_events.append(OtherEvent(index, event.name, player, total))
        self._go_on()
        return None

    def score(self, event: DealEvent) -> ScoredDeal:
        """Check a deal, and judge it if it has seats or a record. Nothing changes."""
        self._check_fields(event)
        self._check_not_over()
        winner, points, void = event.winner, event.points or {}, event.void
        deal = replay = None
        if event.replay is not None:
            with within("replay"):
                replay = self._replay(event.replay)
                deal, void = self._deal_judge.settle_record(event, replay), replay.is_void
        elif event.players is not None:
            deal = self._judge(event, event.players)
        elif not void:
            self.check_scored(winner, points)
        if deal:
            winner, points = deal.winner, {result.id: result.points for result in deal.results}
        points = {player: points.get(player, 0) for player in self.still_in}
        return ScoredDeal(winner, points, void, deal, replay)

    def enter(self, index: int, deal: ScoredDeal, totals: Mapping[str, int] | None = None) -> None:
        """Put a deal on the scoreboard, unchecked. Any `totals` replace those that it leads to."""
        winner, points, void, judged, replay = deal
        if not void:
            self.add_deal(winner, points)
        self.totals.update(totals or {})
        self.put_out()
        totals = {player: self.totals[player] for player in points}
        basis = {result.id: result.basis for result in judged.results} if judged else None
        row = ScoreboardRow(
            index, winner, points, totals, basis, void=void, settlement=judged, replay=replay
        )
        row = row if void else self.annotate(row)
        self.deals_played += not void
        self._go_on()
        out = tuple(player for player in points if self.states[player] is State.ELIMINATED)
        self.scoreboard.append(row._replace(eliminated=out) if out else row)

    def _go_on(self) -> None:
        if self.payouts is None and len(self.still_in) > 1:
            self.after_event()
        if self.payouts is None and len(self.still_in) == 1:
            self.finish({self.still_in[0]: self.prize})

    def state(self) -> MatchState:
        """Return a snapshot of the match after the events applied so far."""
        return MatchState(
            self.status,
            self.match.currency,
            self.prize,
            self.fees - self.prize,
            self.payouts,
            Message("The game is over.", code="game_over") if self.payouts else self.split(),
            self.deals,
            self.winner,
            tuple(self.scoreboard),
            tuple(map(self.standing, self.states)),
            tuple(self.other_events),
            self.next_deal if self.payouts is None else None,
            (*self.explain_scores(), *self._explain_money()),
            tuple(dict.fromkeys(warnings_on(self.match, self.scoreboard))),
        )

    def _explain_money(self) -> Iterator[Message]:
        if not self.fees:
            return
        money, entries = self.match.currency.figure, sum(self.entries.values())
        fees = Product(entries, money(self.entry_fee), money(self.fees))
        yield Message("The entry fees are {sum}.", sum=fees)
        if self.status is Status.VOID:
            yield from self._explain_calling_off()
            return
        raked = explain_rake(self.match.rake, money(self.fees - self.prize), money(self.prize))
        yield Paragraph(*raked, Message("The prize is {prize}.", prize=money(self.prize)))
        shares = self.payouts or self.split()
        if not isinstance(shares, Message) and len(shares) > 1:
            yield from self.explain_shares(shares)

    def _explain_calling_off(self) -> Iterator[Message]:
        money, fee = self.match.currency.figure, self.entry_fee
        if self.rules.void_settlement == "refund":
            for player, paid in self.if_called_off().items():
                fees = Product(self.entries[player], money(fee), money(paid))
                yield Message("The fees that {whom} paid are {sum}.", whom=Whom(player), sum=fees)
            return
        own_fees = len(self.still_in) * fee
        to_share = self.prize - own_fees
        yield Paragraph(
            Message("The other fees come to {fees}.", fees=money(self.fees - own_fees)),
            *explain_rake(self.match.rake, money(self.fees - self.prize), money(to_share)),
        )
        yield self.shared_equally(to_share, len(self.still_in), is_an_offer=False)
        for player, paid in self.if_called_off().items():
            yield Message(
                "For {whom}, a fee of {fee} and a share of {share} make {amount}.",
                whom=Whom(player),
                fee=money(fee),
                share=money(paid - fee),
                amount=money(paid),
            )

    def _check_not_over(self) -> None:
        if self.payouts is not None:
            raise Illegal(Message("The game was over before this event.", code="game_over"))

    def _apply(self, event: Event) -> None:
        self._check_not_over()
        match event:
            case RejoinEvent(player=player):
                self._check_present(player, "player")
                self.rejoin(player)
            case LeaveEvent(player=player, state="eliminated"):
                self._check_present(player, "player")
                self._check_is_out(player)
            case LeaveEvent(player=player):
                self._check_present(player, "player")
                self.states[player] = State.LEFT
            case SplitEvent():
                if isinstance(offer := self.split(), Message):
                    raise Illegal(Paragraph(offer, code="split_not_allowed"))
                self.finish(offer)
            case VoidEvent():
                self.status, self.payouts = Status.VOID, self.if_called_off()

    def _check_is_out(self, player: str) -> None:
        if self.states[player] is State.IN_PLAY:
            template = N_("{who} was put out, though still in the game on {on}.")
            if limit := self.rules.pool_limit:
                template = N_(
                    "{who} was put out, though still in the game on {on}, below the limit of "
                    "{limit}."
                )
            on = self.standing(player).position
            raise Illegal(
                Message(template, code=PUT_OUT_WRONGLY, who=Who(player), on=on, limit=limit)
            )

    def _check_fields(self, deal: DealEvent) -> None:
        if deal.replay is not None:
            check_record_stands_alone(deal)
            return
        either = "A deal has `winner` and `points`, or `wild_joker` and `players`"
        for name, given in (("winner", deal.winner), ("points", deal.points)):
            if given is not None and deal.void:
                raise Refusal("contradictory_fields", f"A void deal has no {name}.", name)
            if given is not None and deal.players is not None:
                raise Refusal("contradictory_fields", f"{either}, not both.", name)
            may_lack = deal.void or (name == "winner" and self.may_have_no_winner)
            if given is None and deal.players is None and not may_lack:
                raise Refusal("required", f"{either}, or a record as `replay`.", name)
        if deal.players is not None and not deal.void:
            table_for(deal.players, deal, self.rules)

    def _judge(self, event: DealEvent, seats: tuple[Seat, ...]) -> Settlement:
        places = [(seat.id, ("players", at, "id")) for at, seat in enumerate(seats)]
        self._check_dealt_in(places, "players")
        played = Deal(
            wild_joker=event.wild_joker,
            second_wild_joker=event.second_wild_joker,
            open_card=event.open_card,
            players=seats,
            void=event.void,
        )
        return self._deal_judge.settle(event, played, tie_breaker=self.status is Status.TIE_BREAKER)

    def _replay(self, record: Record) -> Replay:
        places = [(player, ("players", at)) for at, player in enumerate(record.players)]
        self._check_dealt_in(places, "players")
        if record.point_value is not None:
            detail = "A game pays a prize, so its deals have no point_value."
            raise Refusal("not_in_this_game", detail, "point_value")
        replay = self._deal_judge.replay(record, self.next_deal.rules)
        fault = replay.violation
        if fault and fault.message is NO_DROPS and self.status is Status.TIE_BREAKER:
            return replace(replay, violation=fault._replace(message=NO_DROPS_IN_A_TIE_BREAKER))
        return replay

    def _check_present(self, player: str, *path: Step) -> None:
        check_seated(player, self.states, *path)
        if self.states[player] is State.LEFT:
            template = N_("{player} has left the game for good.")
            raise Illegal(Message(template, code="player_out", player=PlayerName(player)), *path)

    def _check_dealt_in(self, places: Sequence[tuple[str, tuple[Step, ...]]], field: str) -> None:
        for player, path in places:
            self._check_present(player, *path)
            if self.states[player] is State.ELIMINATED:
                template = N_("{player} is eliminated, and has no part in this deal.")
                raise Illegal(
                    Message(template, code="player_out", player=PlayerName(player)), *path
                )
        named = [player for player, _ in places]
        for player in self.still_in:
            # An id given twice is the better clue, and the settlement reports it.
            if player not in named and len(set(named)) == len(named):
                template = N_("{player} is in the game, but missing from this deal.")
                raise Illegal(
                    Message(template, code="missing_player", player=PlayerName(player)), field
                )

    @property
    def may_have_no_winner(self) -> bool:
        """Whether a deal that was played out can end with nobody winning it."""
        return self.rules.wrong_show_ends_deal

    def check_scored(self, winner: str | None, points: Mapping[str, int]) -> None:
        """Raise Illegal if a deal sent as points has the wrong players or impossible points."""
        losers = [(player, ("points", player)) for player in points if player != winner]
        # In a deal with no winner, those who pay nothing may be left out.
        unnamed = [winner] if winner else [name for name in self.still_in if name not in points]
        self._check_dealt_in([*((name, ("winner",)) for name in unnamed), *losers], "points")
        if winner and points.get(winner):
            raise impossible_points(winner, N_("The winner of a deal scores 0."))
        self.check_points(winner, {player: points.get(player, 0) for player in self.still_in})

    def check_points(self, winner: str | None, points: Mapping[str, int]) -> None:
        """Raise Illegal for points that no deal could cost."""
        rules = self.rules
        drops = self.status is not Status.TIE_BREAKER and rules.allows_drops(len(points))
        penalties = rules.penalties(drops=drops)
        least, most = rules.min_loss, most_points(rules.hand_size, rules)
        if winner is None and not {0, rules.wrong_show} <= set(points.values()):
            template = N_("In a deal with no winner, one pays {penalty} and those still in 0.")
            message = Message(template, code="impossible_points", penalty=rules.wrong_show)
            raise Illegal(message, "points")
        for player, lost in points.items():
            if winner is None and lost not in {0, *penalties}:
                template = N_(
                    "No hand counts in a deal with no winner, and nothing else costs {lost}."
                )
                raise impossible_points(player, template, lost=lost)
            if winner not in (None, player) and not least <= lost <= most and lost not in penalties:
                template = N_("No deal costs {lost}: a hand costs {least} to {most}.")
                raise impossible_points(player, template, lost=lost, least=least, most=most)


def impossible_points(player: str, template: str, **figures: object) -> Illegal:
    message = Message(template, code="impossible_points", about=[player], **figures)
    return Illegal(message, "points", player)


class IllegalRecord(Illegal):
    """A deal has no result, as its record holds an illegal move."""

    def __init__(self, replay: Replay, violation: Violation) -> None:
        super().__init__(
            violation.message, *(() if replay.seed_faults else ("moves", violation.move))
        )
        self.replay, self.move = replay, violation.move


def check_record_stands_alone(deal: DealEvent) -> None:
    """Refuse a deal that has a record, and also says what only that record can."""
    for name in ("winner", "points", "players", "void", *CUT_FIELDS, "open_card"):
        if getattr(deal, name) not in (None, getattr(DealEvent, name)):
            detail = f"A deal with a `replay` takes its {name} from that record."
            if name in ("winner", "points"):
                detail += " What the platform decided goes in `ruled`."
            raise Refusal("contradictory_fields", detail, name)


def settlement_of(replay: Replay) -> Settlement:
    """Return the settlement of a record that is legal and finished."""
    if replay.violation:
        raise IllegalRecord(replay, replay.violation)
    if replay.settlement:
        return replay.settlement
    if replay.last_to_show is not None:  # The platform took a wrong show for the end.
        raise Illegal(nobody_won(sum(seat.is_in for seat in replay.seats())), "moves")
    detail = (
        "This record stops before the deal's end. Send the rest of its moves, "
        "or end it with the move `void` if the deal was called off."
    )
    raise Refusal("unfinished_deal", detail, "moves")


def warnings_on(match: Match, scoreboard: Sequence[ScoreboardRow]) -> Iterator[Message]:
    """Yield the warnings on each record that was scored, and one if a server seed came twice."""
    for row in scoreboard:
        yield from row.replay.warnings if row.replay else ()
    records = (event.replay for event in match.events if isinstance(event, DealEvent))
    seeds = [record.shuffle.server_seed for record in records if record and record.shuffle]
    if len(set(seeds)) < len(seeds):
        yield SEED_REUSED
