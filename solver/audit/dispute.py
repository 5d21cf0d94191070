"""A dispute as it is put to the referee, and its ruling as claims that can each be tested."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import ClassVar, Literal

from solver.audit.findings import MONEY_FIELDS, Claim, Claims, Value
from solver.deal import Deal, Loser, Seat, Unknown, check_seated, check_submitted
from solver.errors import Refusal, listed, within
from solver.hand import Hand
from solver.matches.events import DealEvent, LeaveEvent, Match
from solver.money import Currency, Stakes
from solver.play.record import Record
from solver.rules.setting import Subject, Subjects

Played = Hand | Deal | Match | Record


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What the platform decided. Only what it states is tested."""

    valid: bool | None = None
    deadwood: int | None = None
    winner: str | None = None
    points: int | Mapping[str, int] | None = None
    net: Mapping[str, int] | None = None
    amounts: Mapping[str, Decimal] | None = None
    payouts: Mapping[str, Decimal] | None = None


# These have a default, or are required, unless a dispute says that they are not known.
MAY_BE_UNKNOWN = (
    Unknown.ROLE,
    Unknown.RAKE_PERCENT,
    Unknown.SEAT_COUNT,
    Unknown.POINT_VALUE,
    Unknown.GAME_ID,
    Unknown.ENTRY_FEE,
    Unknown.EVENTS,
)


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """A hand, a deal, a game or a record, with what the platform ruled on it."""

    is_audit: ClassVar[bool] = True

    hand: Hand | None = None
    deal: Deal | None = None
    game: Match | None = None
    replay: Record | None = None
    role: Literal["declarer", "loser"] | None = None
    had_turn: bool | None = None
    submitted: bool | None = None
    point_value: Decimal | None = None
    currency_decimals: int = 2
    currency_code: str | None = None
    seat_count: int | None = None  # Of a deal, if some of its seats are not sent.
    player: str | None = None
    reveal_seeds: bool = False
    ruling: Ruling | None = None
    not_known: tuple[Unknown, ...] | None = None

    @cached_property
    def _given(self) -> tuple[Subject, Played]:
        slots = zip(Subject, (self.hand, self.deal, self.game, self.replay), strict=True)
        given = [(subject, played) for subject, played in slots if played is not None]
        if len(given) != 1:
            code = "contradictory_fields" if given else "required"
            detail = f"Send exactly one of {listed(Subject, 'or')}."
            raise Refusal(code, detail, *(subject.value for subject, _ in given[1:2]))
        return given[0]

    @property
    def subject(self) -> Subject:
        """Whether the dispute is about a hand, deal, game or record. It must have just one."""
        return self._given[0]

    @property
    def records(self) -> list[Record]:
        """The record in dispute, or those that a game's deals come as."""
        events = self.game.events if self.game else ()
        held = [self.replay, *(each.replay for each in events if isinstance(each, DealEvent))]
        return [record for record in held if record]

    @property
    def subjects(self) -> Subjects:
        """The subject, and for a game whose deals come as records, that of a record too."""
        return (Subject.GAME, Subject.REPLAY) if self.game and self.records else (self.subject,)

    @property
    def played(self) -> Played:
        """The hand, deal, game or record itself."""
        return self._given[1]

    @property
    def currency(self) -> Currency:
        """The currency of a hand's `point_value`."""
        return Currency(self.currency_decimals)

    @property
    def stated_currency(self) -> str | None:
        """The code of the currency that the dispute or its subject names."""
        return self.currency_code or getattr(self.played, "currency_code", None)

    @property
    def loser(self) -> Loser:
        """What the dispute says about the player, if the hand is a loser's."""
        return Loser(self.had_turn, self.submitted)

    def lacks(self, field: Unknown) -> bool:
        """Return whether the dispute says that this is not known."""
        return field in (self.not_known or ())

    @property
    def why_money_is_untested(self) -> Unknown | None:
        """What is missing, if the platform moved money that cannot be tested without it."""
        if not self.not_known or getattr(self.played, "point_value", None) is not None:
            return None
        if self.game:
            lacks_fee = self.game.entry_fee is None and self.lacks(Unknown.ENTRY_FEE)
            return Unknown.ENTRY_FEE if lacks_fee and self.ruling and self.ruling.payouts else None
        if self.lacks(Unknown.GAME_ID):
            return Unknown.GAME_ID
        has_amounts = self.ruling and self.ruling.amounts
        return Unknown.POINT_VALUE if has_amounts and self.lacks(Unknown.POINT_VALUE) else None


@dataclass(frozen=True, kw_only=True)
class Undisputed(Dispute):
    """Play that is only to be settled. No fact is open, as a settlement takes the usual ones."""

    is_audit = False

    @classmethod
    def about(cls, played: Played) -> "Undisputed":
        """Return a dispute whose ruling states nothing."""
        match played:
            case Hand():
                return cls(hand=played, ruling=Ruling())
            case Deal():
                return cls(deal=played, ruling=Ruling())
            case Match():
                return cls(game=played, ruling=Ruling())
            case Record():
                return cls(replay=played, ruling=Ruling())


_DEAL_FIELDS = ("winner", "points", "net", "amounts")
_CAN_STATE = {
    Subject.HAND: ("valid", "points", "deadwood"),
    Subject.DEAL: _DEAL_FIELDS,
    Subject.GAME: ("payouts",),
    Subject.REPLAY: _DEAL_FIELDS,
}
_ONLY_FOR_A_HAND = ("role", "had_turn", "submitted", "point_value", "currency_decimals")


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
        for name in _ONLY_FOR_A_HAND:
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
    claims = _claims_on_events(played) if isinstance(played, Match) else {}
    check_player(dispute)
    if dispute.ruling is None and not claims:
        raise Refusal("required", "This field is required.", "ruling")
    for field, stated in vars(dispute.ruling or Ruling()).items():
        if stated is None or (field in MONEY_FIELDS and dispute.why_money_is_untested):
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


def _claims_on_events(match: Match) -> dict[Claim, Value]:
    claims: dict[Claim, Value] = {}
    for index, event in enumerate(match.events):
        if isinstance(event, DealEvent) and (ruled := event.ruled):
            with within("game", "events", index, "ruled"):
                if ruled.winner is not None:
                    check_seated(ruled.winner, match.players, "winner")
                    claims[Claim("winner", None, index)] = ruled.winner
                for field, figures in (("points", ruled.points), ("totals", ruled.totals)):
                    for player, figure in (figures or {}).items():
                        check_seated(player, match.players, field, player)
                        claims[Claim(field, player, index)] = figure
        elif isinstance(event, LeaveEvent) and event.state == "eliminated":
            claims[Claim("eliminated", event.player, index)] = True
    return claims
