"""Who sits at the table, and how the deal ended for each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from solver.core.cards import Cards, Groups
from solver.core.facts import PlainFact
from solver.core.money import Stakes
from solver.core.refusal import Illegal, Refusal, Step, quoted
from solver.core.words import listed
from solver.hand.scoring import LayOff
from solver.hand.shoe import Shoe
from solver.hand.table import Cuts, Table
from solver.hand.verdict import check_not_both
from solver.rules import Rules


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


DROPS = (Outcome.FIRST_DROP, Outcome.MIDDLE_DROP, Outcome.DROP)
FINISHING = (Outcome.SHOW, Outcome.KNOCK, Outcome.WENT_OUT)
MAY_BE_FIRST = (Outcome.DROP, Outcome.LEFT_TABLE, Outcome.MISSED_TURNS)


class NoDrops(PlainFact):
    """Why a player may not drop."""

    IN_THESE_RULES = "drop_not_allowed"
    IN_SHORT_DEALS = "drop_not_allowed"
    IN_A_TIE_BREAKER = "drop_not_allowed"
    AFTER_A_DRAW = "drop_not_allowed"


def why_no_drops(rules: Rules, players: int) -> NoDrops | None:
    """Return why nobody may drop in a deal among so many players, if that is so."""
    if not rules.why_no_drops(players):
        return None
    return NoDrops.IN_SHORT_DEALS if rules.drops_allowed else NoDrops.IN_THESE_RULES


@dataclass(frozen=True, slots=True)
class Seat:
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
        return self.outcome is Outcome.IN_PLAY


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
        detail = f"No player has the id {quoted(player)}. There are {listed(map(quoted, players))}."
        raise Refusal("unknown_player", detail, *path)


def check_seat(seat: Seat, table: Table, shoe: Shoe, no_drops: NoDrops | None) -> None:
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
    shoe.take(seat.cards or (), "cards")
    shoe.take_groups(seat.groups or ())
    # Lay-offs beside ungrouped cards are refused later, and better than as copies of those cards.
    for index, lay_off in enumerate(() if seat.groups is None else seat.lay_offs or ()):
        shoe.take(lay_off.cards, "lay_offs", index, "cards")


class NoHand(Refusal):
    """A seat is scored on its cards, and has none."""


def cards_of(seat: Seat) -> Cards:
    """Return a seat's ungrouped cards, or refuse a seat that has none."""
    if seat.cards is None:
        raise NoHand("required", f"{quoted(seat.id)} is scored on the hand, so send it.", "cards")
    return seat.cards
