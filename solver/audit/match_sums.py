"""The sums for a match: where the platform's scores part from the right ones, and what is due."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.audit.deal_sums import misruled_players
from solver.audit.findings import WRONG_STANDING, Claims, DealRuling, Difference
from solver.audit.match_deals import Leaning, start_audited_match
from solver.audit.sums import Debt, Remedy, Sums, Unpriced, WhyUnpriced
from solver.errors import Illegal, Refusal
from solver.matches.events import DealEvent, Event, Match, RejoinEvent, State
from solver.matches.match import MatchInProgress
from solver.messages import N_, Message, Nth, Who, Whom
from solver.pacing import paced
from solver.rules import Rules


class Divergence(NamedTuple):
    """The point from which a match's true end cannot be known."""

    next_event: int
    if_called_off: Mapping[str, int]  # For each player still in.

    @classmethod
    def before(cls, next_event: int, right: MatchInProgress) -> "Divergence":
        """Return the point just before `next_event`, with what calling off there would pay."""
        paid = right.if_called_off()
        return cls(next_event, {player: paid[player] for player in right.still_in})


class PlatformScores(NamedTuple):
    """Where the platform's scores lead a match, and how they differ from the right ones."""

    divergence: Divergence | None
    payouts: Mapping[str, int]  # Those that the platform's scores lead to, where they are known.
    wrongs: tuple[Message, ...]
    are_known: bool = True  # To the last event.


def follow_platform_scores(match: Match, rules: Rules, leaning: Leaning) -> PlatformScores:
    """Play a match on the right scores and on the platform's, and return how they differ."""
    right, theirs = (start_audited_match(match, rules, leaning) for _ in range(2))
    divergence, wrongs, are_in_step = None, list[Message](), True
    for index, event in enumerate(paced(match.events)):
        if are_in_step and not _try_step(right, index, event):
            wrongs, are_in_step = list(_wrong_positions(right, theirs)), False
        known = _step_as_ruled(theirs, index, event)
        is_whole = len(known) == len(match.players)
        misplaced = [player for player in known if right.states[player] != theirs.states[player]]
        if are_in_step and (misplaced or (is_whole and right.status != theirs.status)):
            wrongs, are_in_step = list(_put_out_wrongly(index, misplaced, right, theirs)), False
            divergence = Divergence.before(index + 1, right) if right.payouts is None else None
        if not is_whole or not theirs.still_in:
            return PlatformScores(divergence, {}, tuple(wrongs), are_known=False)
    if are_in_step:
        wrongs = list(_wrong_positions(right, theirs))
    paid = {
        player: (theirs.payouts or {}).get(player, 0)
        for player in match.players
        if theirs.payouts is not None or player not in theirs.still_in
    }
    return PlatformScores(divergence, paid, tuple(wrongs))


def _try_step(scores: MatchInProgress, index: int, event: Event) -> bool:
    try:
        scores.step(index, event)
    except (Illegal, Refusal):
        return False
    return True


def _step_as_ruled(theirs: MatchInProgress, index: int, event: Event) -> list[str]:
    """Apply an event as the platform scored it. Return those whose standing is still known."""
    everyone = list(theirs.states)
    if not isinstance(event, DealEvent) or event.ruled is None:
        return everyone if _try_step(theirs, index, event) else []
    try:
        deal = theirs.score(event)
    except (Illegal, Refusal):
        return []
    stated = {p: n for p, n in (event.ruled.points or {}).items() if p in deal.points}
    winners, charges = DealRuling(event.ruled.winner, stated).charges(deal.winner, deal.points)
    unknown = deal.points.keys() - charges.keys()
    if winners == {deal.winner} and charges == deal.points:
        theirs.enter(index, deal, event.ruled.totals)
        return everyone
    winner = next(iter(winners)) if len(winners) == 1 else None
    if theirs.winner_collects and (unknown or winner not in deal.points):
        return []
    as_ruled = deal._replace(winner=winner, points={**deal.points, **charges}, void=False)
    theirs.enter(index, as_ruled, event.ruled.totals)
    return [player for player in everyone if player not in unknown]


def _wrong_positions(right: MatchInProgress, theirs: MatchInProgress) -> Iterator[Message]:
    for player, total in right.totals.items():
        position, ruled = right.standing(player).position, theirs.standing(player).position
        if position != ruled and (total != theirs.totals[player] or right.status == theirs.status):
            template = N_("{who} stands on {ruled} by the platform, and should on {right}.")
            yield Message(
                template, code=WRONG_STANDING, who=Who(player), ruled=ruled, right=position
            )


def _put_out_wrongly(
    index: int, players: list[str], right: MatchInProgress, theirs: MatchInProgress
) -> Iterator[Message]:
    if right.winner_collects or not players:  # Then a player's own score does not say it all.
        yield from _wrong_positions(right, theirs)
    for player in players:
        should_be_in = right.states[player] is State.IN_PLAY
        if right.winner_collects and should_be_in:
            template = N_(
                "By the platform's scores, {whom} had lost the game at the {event} event. By the "
                "right ones, that is not so."
            )
        elif right.winner_collects:
            template = N_(
                "By the right scores, {whom} had lost the game at the {event} event. The "
                "platform's kept the player in."
            )
        elif should_be_in:
            template = N_(
                "{who} was put out wrongly at the {event} event, on {ruled}, and should have "
                "stayed in on {right}."
            )
        else:
            template = N_(
                "{who} stayed in after the {event} event on {ruled}, and should have been put out "
                "on {right}."
            )
        yield Message(
            template,
            code=WRONG_STANDING,
            who=Who(player),
            whom=Whom(player),
            event=Nth(index),
            ruled=theirs.standing(player).position,
            right=right.standing(player).position,
            was_put_out=should_be_in,
        )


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
        """Return what each player is owed, or remedies if the match's true end is not known."""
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
