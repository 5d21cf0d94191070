"""What an audit can be about, and what a ruling on each may state."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple

from solver.audit.deals import hear_deal
from solver.audit.dispute import Dispute, Ruling
from solver.audit.findings import MONEY_FIELDS, Case, Claim, Claims, Value
from solver.audit.hands import hear_hand
from solver.audit.matches import hear_match, retry_match, ruled_in
from solver.audit.records import hear_record
from solver.core.money import Stakes
from solver.core.refusal import Refusal, within
from solver.core.words import listed
from solver.deal.seats import Deal, Seat, check_seated, check_submitted
from solver.formats.events import Match
from solver.hand.verdict import Hand
from solver.play.record import Record
from solver.rules import Rules

_RULING_FIELDS = [each.name for each in fields(Ruling)]
_BESIDE_A_HAND = ("role", "had_turn", "submitted", "point_value", "currency_decimals")


class Subject(NamedTuple):
    name: str
    ruling_fields: tuple[str, ...]
    # From the subject, the dispute and the rules: the subject's own result, and the case.
    hear: Callable[[Any, Dispute, Rules], tuple[Any, Case]]
    hear_briefly: Callable[[Any, Dispute, Rules], Case] | None = None

    def retry(self, dispute: Dispute, rules: Rules) -> Case:
        """The case under other rules, of which only the right answer and any breach are wanted."""
        played = getattr(dispute, self.name)
        if self.hear_briefly:
            return self.hear_briefly(played, dispute, rules)
        return self.hear(played, dispute, rules)[1]


SUBJECTS = (
    Subject("hand", ("valid", "points"), hear_hand),
    Subject("deal", ("winner", "points", "net", "amounts"), hear_deal),
    Subject("game", ("payouts",), hear_match, retry_match),
    Subject("replay", ("winner", "points", "net", "amounts"), hear_record),
)


def subject_of(dispute: Dispute) -> Subject:
    if dispute.ruling is None and dispute.game is None:
        raise Refusal("required", "This field is required.", "ruling")
    given = [each for each in SUBJECTS if getattr(dispute, each.name) is not None]
    if len(given) != 1:
        code = "contradictory_fields" if given else "required"
        detail = f"Send exactly one of {listed((each.name for each in SUBJECTS), 'or')}."
        raise Refusal(code, detail, *(each.name for each in given[1:2]))
    if dispute.hand is None:
        for name in _BESIDE_A_HAND:
            if getattr(dispute, name) != getattr(Dispute, name):
                detail = f"{name} goes here only beside a `hand`."
                raise Refusal("contradictory_fields", detail, name)
    elif dispute.had_turn is False or dispute.submitted is False:
        _check_is_loser(dispute, dispute.hand)
    return given[0]


def _check_is_loser(dispute: Dispute, hand: Hand) -> None:
    if (loser := dispute.loser) is None:
        name = "had_turn" if dispute.had_turn is False else "submitted"
        raise Refusal("contradictory_fields", f"{name} can be false only for a loser.", name)
    check_submitted(loser.submitted, (hand.text or hand).groups)


def claims_of(dispute: Dispute, subject: Subject) -> Claims:
    claims: dict[Claim, Value] = {}
    if dispute.game is not None:
        with within("game"):
            claims |= ruled_in(dispute.game)
    if dispute.player is not None and dispute.hand is None:
        check_seated(dispute.player, _ids(getattr(dispute, subject.name)), "player")
    if dispute.ruling is None and not claims:
        raise Refusal("required", "This field is required.", "ruling")
    for field in _RULING_FIELDS:
        if (stated := getattr(dispute.ruling, field, None)) is None:
            continue
        if field not in subject.ruling_fields:
            detail = f"{_can_state(subject)}, not {field}."
            raise Refusal("contradictory_fields", detail, "ruling", field)
        if field == "points" and isinstance(stated, dict) == (dispute.hand is not None):
            detail = "points is a number for a hand, and an object by player for a deal."
            raise Refusal("wrong_type", detail, "ruling", field)
        if dispute.hand is not None:
            claims[Claim(field)] = stated
        else:
            with within("ruling"):
                claims |= _claims_on_players(field, stated, getattr(dispute, subject.name))
    if not claims:
        raise Refusal("required", f"{_can_state(subject)}. This one states nothing.", "ruling")
    return claims


def _can_state(subject: Subject) -> str:
    return f"A ruling on a {subject.name} states {listed(subject.ruling_fields, 'or')}"


def _ids(played: Deal | Match | Record) -> list[str]:
    return [seat.id if isinstance(seat, Seat) else seat for seat in played.players]


def _claims_on_players(
    field: str, stated: Any, played: Deal | Match | Record
) -> dict[Claim, Value]:
    players = _ids(played)
    if field == "winner":
        check_seated(stated, players, field)
        return {Claim(field): stated}
    if field == "amounts" and isinstance(played, Stakes) and played.point_value is None:
        detail = "Amounts can be tested only if the deal has a point_value."
        raise Refusal("required", detail, field)
    # A player with no payout was paid nothing.
    claims = {Claim(field, player): 0 for player in players if field == "payouts"}
    for player, value in stated.items():
        check_seated(player, players, field, player)
        is_money = field in MONEY_FIELDS
        claims[Claim(field, player)] = (
            played.currency.exactly(value, field, player) if is_money else value
        )
    return claims
