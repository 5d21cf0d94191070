"""The end of one deal: how it stood for each player, who won, and who pays whom."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, Self

from solver.cards import Cards, Groups
from solver.errors import Illegal, Refusal, Step, listed, quoted
from solver.hand import LayOff, Verdict, check_not_both
from solver.messages import N_, Message, Paragraph, PlayerName, Plural, Points, Who, Whom
from solver.money import Stakes, in_proportion, rake_on
from solver.rules import Rules
from solver.table import Cuts, Shoe, Table


class Outcome(StrEnum):
    """How the deal ended for a player, as the platform reports it."""

    SHOW = "show"
    IN_PLAY = "in_play"
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    DROP = "drop"  # A first or a middle drop, as `first_turn` says.
    MISSED_TURNS = "missed_turns"
    LEFT_TABLE = "left_table"
    WENT_OUT = "went_out"
    KNOCK = "knock"
    WALL = "wall"


_IN_PLAY = Outcome.IN_PLAY  # An enum's member is slow to look up at every move.
DROPS = (Outcome.FIRST_DROP, Outcome.MIDDLE_DROP, Outcome.DROP)
FINISHING = (Outcome.SHOW, Outcome.KNOCK, Outcome.WENT_OUT)
MAY_BE_FIRST = (Outcome.DROP, Outcome.LEFT_TABLE, Outcome.MISSED_TURNS)


NO_DROPS = Message("These rules allow no drops.", code="drop_not_allowed")
NO_DROPS_IN_A_TIE_BREAKER = Message("A tie-breaker has no drops.", code="drop_not_allowed")


def why_no_drops(rules: Rules, players: int) -> Message | None:
    """Return why nobody may drop in a deal among so many players, if that is so."""
    if rules.allows_drops(players):
        return None
    if not rules.drops_allowed:
        return NO_DROPS
    template = N_("Deals has no drops with two players, or with two deals or one.")
    return Message(template, code="drop_not_allowed")


class Seat(NamedTuple):
    """One player, how the deal ended for them, and the cards that they were left with."""

    id: str
    outcome: Outcome
    groups: Groups | None = None
    cards: Cards | None = None
    second_joker_open: bool | None = None
    # Where these three are None, a settlement takes the usual value, and an audit takes both.
    had_turn: bool | None = None
    first_turn: bool | None = None
    submitted: bool | None = None
    lay_offs: tuple[LayOff, ...] | None = None
    point_value: Decimal | None = None
    meta: dict[str, Any] | None = None

    @property
    def is_in(self) -> bool:
        """Whether the player is still in play: not out, and not the one who showed or knocked."""
        return self.outcome is _IN_PLAY


class Loser(NamedTuple):
    """What a losing hand's charge can depend on, beside its cards. None is not known."""

    had_turn: bool | None = True
    submitted: bool | None = True


USUAL_LOSER = Loser()


@dataclass(frozen=True, kw_only=True)
class Deal(Stakes, Cuts):
    """A deal to be settled: its stakes, its cut cards, and how it ended for each player."""

    players: tuple[Seat, ...]
    void: bool = False


def table_for(seats: Sequence[Seat], cuts: Cuts, rules: Rules) -> Table:
    """Return the deal's table. The cuts are required only if some seat has cards to judge."""
    return cuts.table(rules, judges_cards=any(seat.groups or seat.cards for seat in seats))


def check_seating(players: Sequence[str], rules: Rules, *id_field: Step) -> None:
    """Refuse too few or too many players, or two with the same id."""
    if not 2 <= len(players) <= rules.max_players:
        seats = "2" if rules.max_players == 2 else f"2 to {rules.max_players}"
        detail = f"This game seats {seats} players, not {len(players)}."
        raise Refusal("wrong_player_count", detail, "players")
    for seat, player in enumerate(players):
        if player in players[:seat]:
            detail = f"Two players have the id {quoted(player)}."
            raise Refusal("duplicate_id", detail, "players", seat, *id_field)


def check_seated(player: str, players: Collection[str], *path: Step) -> None:
    """Refuse an id that is not among the players."""
    if player not in players:
        seated = listed(map(quoted, players)) if players else "none"
        detail = f"No player has the id {quoted(player)}. There are {seated}."
        raise Refusal("unknown_player", detail, *path)


def check_seat(seat: Seat, table: Table, shoe: Shoe, no_drops: Message | None) -> None:
    """Refuse a seat whose fields clash, and take its cards from the shoe.

    Raise Illegal if the player dropped and `no_drops` gives a reason against it.
    """
    if no_drops and seat.outcome in DROPS:
        raise Illegal(no_drops, "outcome")
    check_not_both(seat.groups, seat.cards)
    if seat.outcome is Outcome.WENT_OUT and (seat.groups or seat.cards):
        raise Refusal("contradictory_fields", "A player who went out holds no cards.", "outcome")
    if seat.second_joker_open is not None and table.rules.wild_ranks < 2:
        raise Refusal("not_in_this_game", "This game has no second joker.", "second_joker_open")
    if seat.second_joker_open and table.cuts[1] is None:
        detail = "The second joker is said to be open, but second_wild_joker is null."
        raise Refusal("contradictory_fields", detail, "second_joker_open")
    check_submitted(seat.submitted, seat.groups)
    # The cards of a player who is out may have come round again to another.
    take_cards(seat, Shoe(table.rules) if table.rules.reshuffle_dropped_hands else shoe)


def check_submitted(submitted: bool | None, groups: Groups | None) -> None:
    """Refuse groups from a player who is said to have submitted none."""
    if submitted is False and groups is not None:
        detail = "A player who submitted nothing has no groups. Send the hand as `cards`."
        raise Refusal("contradictory_fields", detail, "submitted")


def take_cards(seat: Seat, shoe: Shoe) -> None:
    """Remove a seat's cards, groups and lay-offs from the shoe, refusing a copy too many."""
    if seat.cards:
        shoe.take(seat.cards, "cards")
    # Lay-offs beside ungrouped cards are refused later, and better than as copies of those cards.
    if seat.groups is not None:
        shoe.take_groups(seat.groups)
        for index, lay_off in enumerate(seat.lay_offs or ()):
            shoe.take(lay_off.cards, "lay_offs", index, "cards")


class NoHand(Refusal):
    """A seat is scored on its cards, and has none."""


def cards_of(seat: Seat) -> Cards:
    """Return a seat's ungrouped cards, or refuse a seat that has none."""
    if seat.cards is None:
        raise NoHand("required", f"{quoted(seat.id)} is scored on the hand, so send it.", "cards")
    return seat.cards


class Charge(StrEnum):
    """The rule that sets a player's points. Each game declares its own."""

    template: str  # It may have {who} and {points}.
    declared_it: bool  # The player put the hand forward to win.

    def __new__(cls, code: str, template: str = "", declared_it: bool = False) -> Self:
        charge = str.__new__(cls, code)
        charge._value_, charge.template, charge.declared_it = code, template, declared_it
        return charge

    def explain(self, player: str, points: int) -> Message:
        return Message(self.template, who=Who(player), points=Points(points))


FOR_OWN_REPORT = "for_own_report"  # The code of a message that only its own player is to read.


class PlayerResult(NamedTuple):
    """What a deal charges one player, under which rule, and the money won or lost."""

    id: str
    points: int
    basis: Charge
    hand: Verdict | None = None
    amount: int | None = None
    point_value: Decimal | None = None  # Where this player has one apart from the deal's.
    value: int = 0  # What its value cards collect from each other player who is still in.
    deadwood: int | None = None  # In a game that is scored on the difference.
    working: tuple[Message, ...] = ()  # How the points come about, if the basis does not say it.
    open_charge: "OpenCharge | None" = None  # In an audit, what else the points could be.


class Transfer(NamedTuple):
    """Points that one player pays another, and the rule that makes them due."""

    payer: str
    payee: str | None  # None in a deal with no winner: the points go only on the score sheet.
    points: int
    basis: Charge


class Settlement(NamedTuple):
    """A settled deal: its winner, each player's result, and who pays whom."""

    winner: str | None
    results: tuple[PlayerResult, ...]
    transfers: tuple[Transfer, ...]
    stakes: Stakes | None = None
    rake: int | None = None

    @property
    def is_plain(self) -> bool:
        """Whether the only transfers are each loser's points to the winner."""
        return self.transfers == _to_winner(self.winner, self.results)

    @property
    def nets(self) -> dict[str, int]:
        """Points collected less points paid, in seat order."""
        nets = {result.id: 0 for result in self.results}
        for payer, payee, points, _ in self.transfers:
            nets[payer] -= points
            if payee is not None:
                nets[payee] += points
        return nets


def won_by(winner: str | None, results: Sequence[PlayerResult]) -> Settlement:
    """Return the settlement in which each player pays their points to the winner."""
    return Settlement(winner, tuple(results), _to_winner(winner, results))


def _to_winner(winner: str | None, results: Sequence[PlayerResult]) -> tuple[Transfer, ...]:
    return tuple(
        [Transfer(each.id, winner, each.points, each.basis) for each in results if each.points]
    )


def check_stakes(stakes: Stakes, rules: Rules, seats: Sequence[Seat] = ()) -> None:
    """Refuse a point value in a format that has none, or on a seat when the deal has none."""
    if stakes.point_value is not None and (why := rules.why_no_point_value):
        raise Refusal("not_in_this_game", why, "point_value")
    for index, seat in enumerate(seats):
        if seat.point_value is not None and stakes.point_value is None:
            if why := rules.why_no_point_value:
                raise Refusal("not_in_this_game", why, "players", index, "point_value")
            detail = "A player's own point_value overrides the deal's, so send that too."
            raise Refusal("required", detail, "point_value")


def own_point_values(seats: Sequence[Seat]) -> dict[str, Decimal]:
    """Return the point values of those players who have one apart from the deal's."""
    return {seat.id: seat.point_value for seat in seats if seat.point_value is not None}


def paid(
    deal: Settlement, stakes: Stakes, seat_values: Mapping[str, Decimal], rules: Rules
) -> Settlement:
    """Return the deal with its money. `seat_values` has any point values of single players."""
    if stakes.point_value is None:
        return deal
    nets = deal.nets
    values = {**dict.fromkeys(nets, stakes.point_value), **seat_values}
    amounts, rake = amounts_for(nets, stakes, values, rules)
    results = [
        result._replace(
            amount=amounts[result.id],
            point_value=seat_values.get(result.id) if nets[result.id] < 0 else None,
        )
        for result in deal.results
    ]
    return Settlement(deal.winner, tuple(results), deal.transfers, stakes, rake)


def amounts_for(
    nets: Mapping[str, int], stakes: Stakes, point_values: Mapping[str, Decimal], rules: Rules
) -> tuple[dict[str, int], int]:
    """Return each player's amount, and the rake. Net losers pay by the point; gainers share it."""
    price = stakes.currency.price
    losses = {player: price(-net, point_values[player]) for player, net in nets.items() if net < 0}
    lost = sum(losses.values())
    rake = rake_on(lost, stakes.rake, rules.rake_rounding)
    gains = in_proportion(lost - rake, {player: net for player, net in nets.items() if net > 0})
    return {player: gains.get(player, 0) - losses.get(player, 0) for player in nets}, rake


class InAnyGame(Charge):
    """The charges that every game has."""

    LAST_PLAYER_IN = "last_player_in", N_("{who} wins as the last player in.")
    MIN_LOSS = "min_loss", N_("{who} pays {points}, the least that a loser pays.")
    VOID = "void", N_("{who} pays nothing, as the deal was called off.")


class NoWinner(Illegal):
    """Nobody has won. `wrong_shows` holds any shows that were meant to."""

    wrong_shows: tuple[PlayerResult, ...] = ()


def winner_among(
    seats: Sequence[Seat], finished: Sequence[Seat], wrong_shows: tuple[PlayerResult, ...] = ()
) -> Seat:
    """Return the one who `finished` the deal, or else the last player in."""
    if len(finished) > 1:
        first, second, *_ = finished
        message = Message(
            "{first} and {second} both win, but a deal ends at the first. The other was still in.",
            code="two_winners",
            first=PlayerName(first.id),
            second=PlayerName(second.id),
        )
        raise Illegal(message, "players", seats.index(second))
    still_in = finished or [seat for seat in seats if seat.is_in]
    if len(still_in) == 1:
        return still_in[0]
    illegal = NoWinner(nobody_won(len(still_in), wrong_shows), "players")
    illegal.wrong_shows = wrong_shows
    raise illegal


def nobody_won(still_in: int, wrong_shows: Sequence[PlayerResult] = ()) -> Message:
    said: list[Message] = []
    if still_in:
        said.append(
            Plural(
                "Nobody has won, and {n} player is still in.",
                "Nobody has won, and {n} players are still in.",
                still_in,
            )
        )
    else:
        said.append(Message("Nobody has won, and no players are still in."))
        said.append(Message("If the deal was called off, send `void` as true."))
    for show in wrong_shows:
        said.append(Message("The show by {player} is wrong.", player=PlayerName(show.id)))
        said += show.hand.reasons[:1] if show.hand else ()
    return Paragraph(*said, code="no_winner")


class Unknown(StrEnum):
    """A fact that an audit may not have been told, by the name of its field."""

    GROUPS = "groups"
    HAND = "hand"
    FIRST_TURN = "first_turn"
    HAD_TURN = "had_turn"
    SUBMITTED = "submitted"
    ROLE = "role"
    RAKE_PERCENT = "rake_percent"
    POINT_VALUE = "point_value"
    GAME_ID = "game_id"
    STOCK_SIZE = "stock_size"
    SEAT_COUNT = "seat_count"
    ENTRY_FEE = "entry_fee"
    EVENTS = "events"
    STATE = "state"


@dataclass(frozen=True)
class OpenCharge:
    """A player's charge that depends on facts which are not known."""

    player: str  # Empty for a hand that is judged alone.
    unknown: tuple[Unknown, ...]
    possible: Sequence[int]  # From the lowest to the highest.
    decides_winner: bool = False  # The hand could have won or lost.
    fitting: Sequence[int] | None = None  # Those that agree with the ruling, if it has a figure.

    @property
    def is_settled(self) -> bool:
        """Whether just one of the charges fits the ruling. It then prices the other seats."""
        return self.fitting is not None and len(self.fitting) == 1

    def explain(self) -> Message:
        if not self.fitting or not self.is_settled:
            return Message("What {whom} pays is not known.", whom=Whom(self.player))
        return Message(
            "What {whom} pays is not known. The ruling's {points} can be right, so the other "
            "figures take it as it stands.",
            whom=Whom(self.player),
            points=Points(self.fitting[0]),
        )


class SeatCharge(NamedTuple):
    """What one seat can be charged, however the deal ends for the others."""

    possible: frozenset[int]
    details: Hashable  # All else about the seat that the deal's end depends on.


class Ending(NamedTuple):
    """One way that a deal could have ended, in points, with the usual value of each open charge."""

    deal: Settlement
    fault: Illegal | None = None  # Why it has no winner. Then `deal` has only those who are out.

    @classmethod
    def cut_short(cls, out: Sequence[PlayerResult], fault: Illegal) -> "Ending":
        """Return the ending of a deal whose play should have gone on, or stopped sooner."""
        return cls(Settlement(None, tuple(out), ()), fault)

    @property
    def open_charges(self) -> list[OpenCharge]:
        """The charges that are not known."""
        return [result.open_charge for result in self.deal.results if result.open_charge]
