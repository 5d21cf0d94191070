"""A dispute as it is put to the referee: one subject, and what the platform ruled on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from solver.core.money import Currency
from solver.core.refusal import Refusal
from solver.core.words import listed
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


class LeftOpen(NamedTuple):
    """What a platform's table does not say, though a request always does."""

    role: bool = False  # The hand may be a declarer's or a loser's.
    drops: frozenset[str] = frozenset()  # Each of these players made a first or a middle drop.


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """A hand, a deal, a game or a record, with what the platform ruled on it."""

    hand: Hand | None = None
    deal: Deal | None = None
    game: Match | None = None
    replay: Record | None = None
    role: Literal["declarer", "loser"] = "declarer"
    had_turn: bool | None = None
    submitted: bool | None = None
    point_value: Decimal | None = None
    currency_decimals: int = 2
    player: str | None = None
    reveal_seeds: bool = False
    ruling: Ruling | None = None
    left_open: LeftOpen = LeftOpen()  # noqa: RUF009  A tuple cannot change.

    @classmethod
    def about(cls, played: Played) -> "Dispute":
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
    def loser(self) -> Loser | None:
        """The facts about a losing hand, each true unless stated. None for a declarer."""
        if self.role != "loser":
            return None
        return Loser(self.had_turn is not False, self.submitted is not False)
