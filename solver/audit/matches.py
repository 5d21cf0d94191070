"""Auditing a match event by event: the first that is wrong, and what followed from it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver.audit.deals import account_of_deal, judged_hands
from solver.audit.dispute import Dispute
from solver.audit.doubts import Doubt
from solver.audit.findings import Breach, Case, Claim, Claims, Value
from solver.audit.payouts import MatchEnd, fees_from
from solver.audit.platform_scores import Astray, PlatformScores, follow_platform_scores
from solver.core.pacing import paced
from solver.core.refusal import Refusal, within
from solver.core.words import count, ordinal
from solver.deal.ledger import Settlement
from solver.deal.seats import check_seated
from solver.formats.events import DealEvent, Event, Match, MatchState, SplitEvent, Status, VoidEvent
from solver.formats.match import MatchInProgress
from solver.games import game_of, start_match
from solver.rules import Rules

# Events that could have happened, though the rules forbid them. Any other refusal is bad input.
_FORBIDDEN = {
    "drop_not_allowed",
    "game_over",
    "impossible_points",
    "invalid_lay_off",
    "knock_above_limit",
    "lay_off_after_gin",
    "missing_player",
    "no_winner",
    "player_out",
    "rejoin_not_allowed",
    "split_not_allowed",
    "two_winners",
}


def ruled_in(match: Match) -> Claims:
    """What the platform says of single deals."""
    claims: dict[Claim, Value] = {}
    for index, event in enumerate(match.events):
        if isinstance(event, DealEvent) and (ruled := event.ruled):
            with within("events", index, "ruled"):
                if ruled.winner is not None:
                    check_seated(ruled.winner, match.players, "winner")
                    claims[Claim("winner", None, index)] = ruled.winner
                for player, points in (ruled.points or {}).items():
                    check_seated(player, match.players, "points", player)
                    claims[Claim("points", player, index)] = points
    return claims


class _Judged(NamedTuple):
    """A match played by the rules, up to the first event that they forbid."""

    right: MatchInProgress
    breach: Breach | None
    deals: Claims  # The right answer for each deal that has a ruling.
    misruled: Mapping[int, Settlement | None]  # By event. A deal that came scored has none.

    @property
    def payouts(self) -> dict[str, int]:
        due = self.right.payouts
        return {} if due is None else {name: due.get(name, 0) for name in self.right.states}

    def correct(self, payouts: Mapping[str, int]) -> Claims:
        return {**self.deals, **{Claim("payouts", name): due for name, due in payouts.items()}}


def _judge(match: Match, rules: Rules) -> _Judged:
    right = start_match(match, rules)
    correct: dict[Claim, Value] = {}
    misruled: dict[int, Settlement | None] = {}
    for index, event in enumerate(paced(match.events)):
        try:
            deal = right.step(index, event)
        except Refusal as refusal:
            if (fault := refusal.faults[0]).code not in _FORBIDDEN:
                raise
            return _Judged(right, Breach(index, fault.code, fault.detail), correct, misruled)
        if isinstance(event, DealEvent) and (ruled := event.ruled):
            row = right.scoreboard[-1]
            points = {player: row.points.get(player, 0) for player in match.players}
            correct[Claim("winner", None, index)] = row.winner
            correct |= {Claim("points", player, index): own for player, own in points.items()}
            if (
                ruled.winner not in (None, row.winner)
                or points | dict(ruled.points or {}) != points
            ):
                misruled[index] = deal
    return _Judged(right, None, correct, misruled)


def retry_match(match: Match, _: Dispute, rules: Rules) -> Case:
    """The right answer alone, without following the platform's scores."""
    judged = _judge(match, rules)
    return Case(judged.correct(judged.payouts), (), breach=judged.breach)


def hear_match(match: Match, _: Dispute, rules: Rules) -> tuple[MatchState, Case]:
    judged, game = _judge(match, rules), game_of(rules)
    right, breach, _deals, misruled = judged
    theirs = PlatformScores(None, {} if breach else judged.payouts, ())
    if misruled:
        theirs = follow_platform_scores(match, rules)
    astray, next_event = theirs.astray, breach.place if breach else len(match.events)
    if astray and not breach and _only_an_ending_follows(astray, match):
        astray = None
    if breach and not astray and right.payouts is None:
        astray = Astray.before(breach.place, right)
    later_fees = fees_from(astray.next_event if astray else next_event, right)

    for_players = [*theirs.for_players, *_paid_to_rejoin(later_fees, right)]
    if breach and not theirs.astray:
        for_players += _left_out(breach.place, match.events[breach.place], right)
    state, first = right.state(), next(iter(misruled.values()), None)
    account = [*_first_misruled(misruled, rules), *(said for _, said in for_players)]
    if breach:
        put_right = " once the scores are put right" * bool(misruled)
        account.append(f"The game's {ordinal(breach.place)} event is against the rules{put_right}.")
        account.append(breach.detail)
    return state, Case(
        judged.correct({} if astray else judged.payouts),
        (*account, *(() if astray else _how_it_ended(state, rules))),
        MatchEnd(right, astray, later_fees, theirs).sums,
        hands=judged_hands(first.results if first else ()),
        currency=state.currency,
        breach=breach,
        for_players=tuple(for_players),
        doubts={
            (player, index): Doubt.SCORED_AT_BEST
            for index, deal in misruled.items()
            for player in game.scored_at_best(deal.results if deal else ())
        },
    )


def _only_an_ending_follows(astray: Astray, match: Match) -> bool:
    """Nobody played on from the wrong scores, so the right ones can be split or called off."""
    later = match.events[astray.next_event :]
    return len(later) == 1 and isinstance(later[0], SplitEvent | VoidEvent)


def _first_misruled(misruled: Mapping[int, Settlement | None], rules: Rules) -> Iterator[str]:
    if misruled:
        index = min(misruled)
        yield f"The game's {ordinal(index)} event is a deal that was ruled wrongly."
        if deal := misruled[index]:
            yield from account_of_deal(game_of(rules), deal)


def _paid_to_rejoin(fees: Mapping[str, int], right: MatchInProgress) -> Iterator[tuple[str, str]]:
    for player, paid in fees.items():
        if paid:
            amount = right.match.currency.spell(paid)
            yield player, f"Player {player} paid {amount} to rejoin, after play had gone wrong."


def _left_out(index: int, event: Event, right: MatchInProgress) -> Iterator[tuple[str, str]]:
    if not isinstance(event, DealEvent) or right.payouts is not None:
        return
    if event.players is None and event.winner is None:
        return  # A scored deal with no winner need not name those who paid nothing.
    dealt_in = {event.winner, *(event.points or ()), *(seat.id for seat in event.players or ())}
    below = f", below the limit of {limit}" if (limit := right.rules.pool_limit) else ""
    for player in right.still_in:
        if player not in dealt_in:
            said = (
                f"Player {player} was left out of the {ordinal(index)} event, "
                f"though still in the game on {right.standing(player).told}{below}."
            )
            yield player, said


def _how_it_ended(match: MatchState, rules: Rules) -> Iterator[str]:
    deals = count(sum(not row.void for row in match.scoreboard), "deal")
    if match.payouts is None:
        yield f"After {deals} the game is not finished, so nothing is due yet."
        return
    spell = match.currency.spell
    fees, rake, prize = map(spell, (match.prize + match.rake, match.rake, match.prize))
    if match.status is Status.VOID:
        yield (
            f"The game was called off after {deals}, so every fee goes back, with no rake."
            if rules.void_settlement == "refund"
            else f"The game was called off after {deals}. Each player still in gets one fee back, "
            f"and they share the other fees, less a rake of {rake}."
        )
        for player in match.standings:
            yield f"Player {player.id} is due {spell(match.payouts.get(player.id, 0))}."
    elif not match.prize + match.rake:
        yield f"The game ended after {deals}."
        yield from (f"Player {player.id} ends on {player.told}." for player in match.standings)
    else:
        yield (
            f"The game ended after {deals}. The entry fees come to {fees}, "
            f"and less a rake of {rake} the prize is {prize}."
        )
        for player in match.standings:
            if (due := match.payouts.get(player.id)) is not None:
                yield f"Player {player.id} ends on {player.told}, and is due {spell(due)}."
