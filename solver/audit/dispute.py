"""A dispute as it is put to the referee: one subject, and what the platform ruled on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import ClassVar, Literal

from solver.core.money import Currency
from solver.core.refusal import Refusal
from solver.core.words import listed
from solver.deal.endings import Unknown
from solver.deal.seats import Deal, Loser
from solver.formats.events import DealEvent, Match
from solver.hand.verdict import Hand
from solver.play.record import Record
from solver.rules.setting import Subject, Subjects

Played = Hand | Deal | Match | Record


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What the platform decided. Only what it states is tested."""

    valid: bool | None = None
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
        """What is said of a hand, should it be a loser's."""
        return Loser(self.had_turn, self.submitted)

    def lacks(self, field: Unknown) -> bool:
        """Return whether the dispute says that this is not known."""
        return field in (self.not_known or ())

    @property
    def why_money_is_untested(self) -> Unknown | None:
        """What is missing, if the platform moved money that cannot be tested without it."""
        if not self.not_known or getattr(self.played, "point_value", None) is not None:
            return None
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
