"""The sums for a match: its payouts against the right ones, or remedies if it went astray."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.audit.deal_sums import misruled_players
from solver.audit.findings import Claims, Difference
from solver.audit.platform_scores import Divergence, PlatformScores
from solver.audit.sums import Debt, Remedy, Sums, Unpriced, WhyUnpriced
from solver.matches.events import RejoinEvent
from solver.matches.match import MatchInProgress

_Found = Iterator[Debt | Unpriced | Remedy]


def fees_from(event: int, right: MatchInProgress) -> dict[str, int]:
    """Return what each player paid to rejoin, at this event or later."""
    later = Counter(
        each.player for each in right.match.events[event:] if isinstance(each, RejoinEvent)
    )
    return {player: later[player] * right.entry_fee for player in right.states}


class MatchEnd(NamedTuple):
    """How a match ended by the rules and by the platform's scores, from which its sums follow."""

    right: MatchInProgress  # After the last event that the rules allow.
    divergence: Divergence | None
    later_fees: Mapping[str, int]
    theirs: PlatformScores

    def sums(self, claims: Claims, differences: Sequence[Difference]) -> Sums:
        """Return what each player is owed against the payouts, or remedies if play went astray."""
        stated = {c.player: paid for c, paid in claims.items() if c.field == "payouts" and c.player}
        paid = stated or self.theirs.payouts
        if self.divergence:
            found = Sums.of(*self._remedies(self.divergence, paid))
        elif self.right.payouts is not None:
            found = Sums.of(*self._debts(self.right.payouts, paid))
        else:
            found = Sums.of(*self._unfinished(paid))
        named = {each.player for each in found.entries}
        scores = misruled_players(differences, WhyUnpriced.SCORE_ONLY)
        return Sums.of(*found.entries, *(each for each in scores if each.player not in named))

    def _debts(self, due: Mapping[str, int], paid: Mapping[str, int]) -> _Found:
        for player, fees in self.later_fees.items():
            if player in paid:
                yield Debt(player, paid[player] - fees, due.get(player, 0))
            elif self.right.entry_fee:
                yield Unpriced(player, WhyUnpriced.PAYOUT_NOT_STATED)

    def _remedies(self, divergence: Divergence, paid: Mapping[str, int]) -> _Found:
        for player, fees in self.later_fees.items():
            if player not in divergence.if_called_off:
                if fees > paid.get(player, 0):
                    yield Unpriced(player, WhyUnpriced.REJOINED_LATER)
            elif self.right.match.entry_fee is None:
                yield Unpriced(player, WhyUnpriced.NO_ENTRY_FEE)
            elif player in paid:
                yield Remedy(player, divergence.if_called_off[player], fees, paid[player])
            else:
                yield Unpriced(player, WhyUnpriced.PAYOUT_NOT_STATED)

    def _unfinished(self, paid: Mapping[str, int]) -> _Found:
        for player in self.right.still_in:
            if not self.theirs.are_known:  # They may have put somebody out.
                yield Unpriced(player, WhyUnpriced.CHARGE_NOT_STATED)
            elif any(paid.values()):  # Either events are missing, or the platform paid too soon.
                yield Unpriced(player, WhyUnpriced.UNFINISHED)
