"""Checks a dispute, and takes its ruling apart into claims that can each be tested."""

from collections.abc import Mapping
from decimal import Decimal

from solver.audit.dispute import Dispute, Ruling
from solver.audit.findings import Claim, Claims, Value
from solver.core.money import Stakes
from solver.core.refusal import Refusal, within
from solver.core.words import listed
from solver.deal.seats import Deal, Seat, check_seated, check_submitted
from solver.formats.events import DealEvent, Match
from solver.hand.verdict import Hand
from solver.play.record import Record
from solver.rules.setting import Subject

_OF_A_DEAL = ("winner", "points", "net", "amounts")
_CAN_STATE = {
    Subject.HAND: ("valid", "points"),
    Subject.DEAL: _OF_A_DEAL,
    Subject.GAME: ("payouts",),
    Subject.REPLAY: _OF_A_DEAL,
}
_BESIDE_A_HAND = ("role", "had_turn", "submitted", "point_value", "currency_decimals")


def check_dispute(dispute: Dispute) -> None:
    """Refuse a dispute whose fields do not go together."""
    if dispute.ruling is None and dispute.game is None:
        raise Refusal("required", "This field is required.", "ruling")
    if dispute.seat_count is not None and dispute.deal is None:
        raise Refusal("contradictory_fields", "seat_count goes only beside a `deal`.", "seat_count")
    if getattr(dispute.played, "currency_code", None) not in (None, dispute.stated_currency):
        detail = f"The {dispute.subject} names another currency."
        raise Refusal("contradictory_fields", detail, "currency")
    if not isinstance(hand := dispute.played, Hand):
        for name in _BESIDE_A_HAND:
            if getattr(dispute, name) not in (getattr(Dispute, name), "declarer"):
                detail = f"{name} goes here only beside a `hand`."
                raise Refusal("contradictory_fields", detail, name)
    elif dispute.had_turn is False or dispute.submitted is False:
        if dispute.role != "loser":
            name = "had_turn" if dispute.had_turn is False else "submitted"
            raise Refusal("contradictory_fields", f"{name} can be false only for a loser.", name)
        check_submitted(dispute.submitted, (hand.text or hand).groups)


def check_player(dispute: Dispute) -> None:
    """Refuse a dispute that is for a player who was not at the table."""
    if dispute.player is not None and not isinstance(dispute.played, Hand):
        check_seated(dispute.player, _ids(dispute.played), "player")


def claims_of(dispute: Dispute) -> Claims:
    """Return all that the platform is said to have ruled. At least one claim is needed."""
    subject, played = dispute.subject, dispute.played
    claims = _ruled_in(played) if isinstance(played, Match) else {}
    check_player(dispute)
    if dispute.ruling is None and not claims:
        raise Refusal("required", "This field is required.", "ruling")
    for field, stated in vars(dispute.ruling or Ruling()).items():
        if stated is None or (field == "amounts" and dispute.why_money_is_untested):
            continue
        if field not in _CAN_STATE[subject]:
            detail = f"{_can_state(subject)}, not {field}."
            raise Refusal("contradictory_fields", detail, "ruling", field)
        if field == "points" and isinstance(stated, dict) == isinstance(played, Hand):
            detail = "points is a number for a hand, and an object by player for a deal."
            raise Refusal("wrong_type", detail, "ruling", field)
        with within("ruling"):
            if isinstance(played, Hand):
                claims[Claim(field)] = stated
            elif isinstance(stated, Mapping):
                claims |= _by_player(field, stated, played)
            else:
                check_seated(stated, _ids(played), field)
                claims[Claim(field)] = stated
    if not claims and not dispute.why_money_is_untested:
        raise Refusal("required", f"{_can_state(subject)}. This one states nothing.", "ruling")
    return claims


def _can_state(subject: Subject) -> str:
    return f"A ruling on a {subject} states {listed(_CAN_STATE[subject], 'or')}"


def _ids(played: Deal | Match | Record) -> list[str]:
    return [seat.id if isinstance(seat, Seat) else seat for seat in played.players]


def _by_player(
    field: str, stated: Mapping[str, int | Decimal], played: Deal | Match | Record
) -> dict[Claim, Value]:
    players = _ids(played)
    if field == "amounts" and isinstance(played, Stakes) and played.point_value is None:
        detail = "Amounts can be tested only if the deal has a point_value."
        raise Refusal("required", detail, field)
    # A player with no payout was paid nothing.
    claims = {Claim(field, player): 0 for player in players if field == "payouts"}
    for player, figure in stated.items():
        check_seated(player, players, field, player)
        claims[Claim(field, player)] = (
            played.currency.exactly(figure, field, player)
            if isinstance(figure, Decimal)
            else figure
        )
    return claims


def _ruled_in(match: Match) -> dict[Claim, Value]:
    """What the platform says of single deals."""
    claims: dict[Claim, Value] = {}
    for index, event in enumerate(match.events):
        if isinstance(event, DealEvent) and (ruled := event.ruled):
            with within("game", "events", index, "ruled"):
                if ruled.winner is not None:
                    check_seated(ruled.winner, match.players, "winner")
                    claims[Claim("winner", None, index)] = ruled.winner
                for player, points in (ruled.points or {}).items():
                    check_seated(player, match.players, "points", player)
                    claims[Claim("points", player, index)] = points
    return claims
