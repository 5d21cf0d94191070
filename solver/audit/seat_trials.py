"""Judging single seats again under other rules, which is far quicker than judging their deals.

If a change leaves every seat's charge as it was, it leaves the right answer too. If it leaves one
seat's ruled charge wrong, it cannot make the ruling right.
"""

from functools import cached_property

from solver.audit.dispute import Dispute
from solver.audit.findings import Claim, Claims
from solver.deal import Deal, Seat, SeatCharge, table_for
from solver.errors import Refusal
from solver.games import FORMATS, game_of
from solver.matches.events import DealEvent
from solver.pacing import paced_in_lots
from solver.rules.changes import NO_CHANGES, Change, Changes
from solver.rules.rules import Rules
from solver.table import Cuts, Table


class SeatTrial:
    """One seat, with the charge that the ruling states for it, if any."""

    def __init__(self, seat: Seat, cuts: Cuts, ruled: int | None, rules: Rules) -> None:
        self._seat, self._cuts, self._rules, self.ruled = seat, cuts, rules, ruled
        self._charges: dict[Changes, SeatCharge | None] = {}

    @cached_property
    def idle(self) -> frozenset[str]:
        try:
            return game_of(self._rules).idle_at_seat(self._seat, self._table(self._rules))
        except Refusal:
            return frozenset()

    def charge(self, changes: Changes, rules: Rules) -> SeatCharge | None:
        """Return its charge under the `rules` that these changes give, or None if not known."""
        key = frozenset([change for change in changes if change.setting not in self.idle])
        if key not in self._charges:
            try:
                self._charges[key] = game_of(rules).charge_of(self._seat, self._table(rules))
            except Refusal:
                self._charges[key] = None
        return self._charges[key]

    def may_be_right(self, changes: Changes, rules: Rules) -> bool:
        charge = None if self.ruled is None else self.charge(changes, rules)
        return charge is None or self.ruled in charge.possible

    def _table(self, rules: Rules) -> Table:
        return table_for([self._seat], self._cuts, rules)


class SeatTrials:
    """The seats of a dispute's deal, or of those deals of its game that came as seats."""

    def __init__(self, dispute: Dispute, claims: Claims, rules: Rules) -> None:
        self._rules = rules
        deals: dict[int | None, Deal | DealEvent] = {None: dispute.deal} if dispute.deal else {}
        for index, event in enumerate(dispute.game.events if dispute.game else ()):
            if isinstance(event, DealEvent):
                deals[index] = event
        self._seats = [
            SeatTrial(seat, deal, claims.get(Claim("points", seat.id, index)), rules)
            for index, deal in deals.items()
            for seat in (() if deal.void else deal.players or ())
        ]
        self.settings: frozenset[str] = frozenset()  # They bear on the dispute only through these.
        if deals and all(deal.players for deal in deals.values()):
            of_the_match = FORMATS[rules.format].also_reads if dispute.game else ()
            self.settings = game_of(rules).seat_settings.difference(of_the_match)

    @cached_property
    def idle(self) -> frozenset[str]:
        """The settings that cannot change any seat's charge."""
        return self.settings.intersection(*(seat.idle for seat in paced_in_lots(self._seats)))

    @cached_property
    def misruled(self) -> SeatTrial | None:
        """The first seat whose ruled charge is wrong, however its deal ended."""
        seats = paced_in_lots(self._seats)
        return next(
            (each for each in seats if not each.may_be_right(NO_CHANGES, self._rules)), None
        )

    def are_alike(self, changes: Changes, rules: Rules, less: Change, without_it: Rules) -> bool:
        """Return whether each seat has the same charge with one of the changes left out."""
        fewer = changes - {less}
        for seat in paced_in_lots(self._seats):
            if less.setting not in seat.idle:
                charge = seat.charge(changes, rules)
                if charge is None or charge != seat.charge(fewer, without_it):
                    return False
        return True
