"""A deal's ledger: points pass between players, and the money follows from what each nets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, Self

from solver.core.facts import Fact, PlayerFact
from solver.core.money import Stakes, in_proportion, rake_on
from solver.core.refusal import Refusal
from solver.deal.seats import Seat
from solver.hand.verdict import Verdict
from solver.rules import Rules


class Charge(StrEnum):
    """The rule that sets a player's points. Each game declares its own."""

    declared_it: bool  # The player put the hand forward to win.

    def __new__(cls, code: str, declared_it: bool = False) -> Self:
        charge = str.__new__(cls, code)
        charge._value_, charge.declared_it = code, declared_it
        return charge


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
    working: Fact | None = None  # How the points come about, where the basis does not say it all.


@dataclass(frozen=True)
class Charged(PlayerFact):
    """A player pays these points, under this rule."""

    points: int
    basis: Charge


class Transfer(NamedTuple):
    """Points that one player pays another, and the rule that makes them due."""

    payer: str
    payee: str | None  # None in a deal with no winner: the points go only on the score sheet.
    points: int
    basis: Charge


@dataclass(frozen=True, slots=True)
class Settlement:
    """A settled deal: its winner, each player's result, and who pays whom."""

    winner: str | None
    results: tuple[PlayerResult, ...]
    transfers: tuple[Transfer, ...]
    stakes: Stakes | None = None
    rake: int | None = None

    @property
    def is_plain(self) -> bool:
        """Whether the only transfers are each loser's points to the winner."""
        return self.transfers == tuple(_to_winner(self.winner, self.results))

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
    return Settlement(winner, tuple(results), tuple(_to_winner(winner, results)))


def _to_winner(winner: str | None, results: Sequence[PlayerResult]) -> Iterator[Transfer]:
    return (
        Transfer(result.id, winner, result.points, result.basis)
        for result in results
        if result.points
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
    amounts, rake = amounts_for(
        nets, stakes, dict.fromkeys(nets, stakes.point_value) | dict(seat_values), rules
    )
    results = tuple(
        result._replace(
            amount=amounts[result.id],
            point_value=seat_values.get(result.id) if nets[result.id] < 0 else None,
        )
        for result in deal.results
    )
    return replace(deal, results=results, stakes=stakes, rake=rake)


def amounts_for(
    nets: Mapping[str, int], stakes: Stakes, point_values: Mapping[str, Decimal], rules: Rules
) -> tuple[dict[str, int], int]:
    """Return each player's amount, and the rake. Net losers pay by the point; gainers share it."""
    losses = {
        player: stakes.currency.price(-net, point_values[player])
        for player, net in nets.items()
        if net < 0
    }
    lost = sum(losses.values())
    rake = rake_on(lost, stakes.rake, rules.rake_rounding)
    gains = in_proportion(lost - rake, {player: net for player, net in nets.items() if net > 0})
    return {player: gains.get(player, 0) - losses.get(player, 0) for player in nets}, rake
