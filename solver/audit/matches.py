"""Auditing a match event by event: the first that is wrong, and what followed from it."""

from collections.abc import Iterator

from solver.audit import cases
from solver.audit.findings import Breach, Case, Claim, Claims, JudgedHand, Value
from solver.core.pacing import paced
from solver.core.refusal import Refusal, within
from solver.core.words import ordinal
from solver.deal.ledger import Settlement
from solver.deal.seats import check_seated
from solver.formats.events import DealEvent, Match, MatchState, Ruled, State
from solver.formats.match import Format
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


def hear_match(match: Match, rules: Rules) -> tuple[MatchState, Case]:
    right = start_match(match, rules)
    correct: dict[Claim, Value] = {}
    misruled: list[tuple[int, Ruled, Settlement | None]] = []
    breach = None
    for index, event in enumerate(paced(match.events)):
        try:
            deal = right.step(index, event)
        except Refusal as refusal:
            if (fault := refusal.faults[0]).code not in _FORBIDDEN:
                raise
            breach = Breach(index, fault.code, fault.detail)
            break
        if isinstance(event, DealEvent) and (ruled := event.ruled):
            row = right.scoreboard[-1]
            points = {player: row.points.get(player, 0) for player in match.players}
            correct[Claim("winner", None, index)] = row.winner
            correct |= {Claim("points", player, index): own for player, own in points.items()}
            if (
                ruled.winner not in (None, row.winner)
                or {**points, **(ruled.points or {})} != points
            ):
                misruled.append((index, ruled, deal))

    state = right.state()
    account, hands = [], tuple[JudgedHand, ...]()
    followed: tuple[tuple[str, str], ...] = ()
    if misruled:
        index, ruled, deal = misruled[0]
        account.append(f"The game's {ordinal(index)} event is a deal that was ruled wrongly.")
        if deal:
            own = cases.of_deal(game_of(rules), deal)
            account, hands = [*account, *own.account], own.hands
        followed = tuple(_what_followed(match, rules))
        account += [said for _, said in followed]
    if breach:
        put_right = " once the scores are put right" * bool(misruled)
        account.append(f"The game's {ordinal(breach.event)} event is against the rules{put_right}.")
        account.append(breach.detail)
    else:
        end = cases.of_match(state, rules)
        account += end.account
        correct |= end.correct or {}
    return state, Case(correct, tuple(account), hands, state.currency, breach, None, followed)


def _what_followed(match: Match, rules: Rules) -> Iterator[tuple[str, str]]:
    """Plays the platform's scores beside the right ones, until they put different players out."""
    right, theirs = start_match(match, rules), start_match(match, rules)
    for index, event in enumerate(paced(match.events)):
        try:
            right.step(index, event)
            if isinstance(event, DealEvent):
                row, ruled = right.scoreboard[-1], event.ruled or Ruled()
                winner = ruled.winner or row.winner
                theirs.take_as_scored(
                    index, winner, {**row.points, winner or "": 0, **(ruled.points or {})}
                )
            else:
                theirs.step(index, event)
        except Refusal as refusal:
            if refusal.faults[0].code not in _FORBIDDEN:
                raise
            break
        if right.states != theirs.states:
            yield from _put_out_wrongly(index, right, theirs)
            return
    for player in match.players:
        if (own := right.standing(player).told) != (other := theirs.standing(player).told):
            yield player, f"Player {player} stands on {other} by the platform, and should on {own}."


def _put_out_wrongly(index: int, right: Format, theirs: Format) -> Iterator[tuple[str, str]]:
    for player, state in right.states.items():
        own, other = right.standing(player).told, theirs.standing(player).told
        if state is State.IN_PLAY and theirs.states[player] is not state:
            yield (
                player,
                (
                    f"Player {player} was put out wrongly at the {ordinal(index)} event, "
                    f"on {other}, and should have stayed in on {own}."
                ),
            )
        elif theirs.states[player] is not state:
            yield (
                player,
                (
                    f"Player {player} stayed in after the {ordinal(index)} event on {other}, "
                    f"and should have been put out on {own}."
                ),
            )
