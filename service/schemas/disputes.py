"""A dispute as it is sent for an audit: one subject, and what the platform ruled on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from service.schemas.base import Nested, RequestSchema
from service.schemas.common import IdSchema, PlayRequest, Reported, ReportedSchema, Request
from service.schemas.deals import DealRequest, DealRequestSchema
from service.schemas.fields import ByPlayer, Choice, Field, Flag, ListOf, WholeNumber, doc
from service.schemas.hands import HandRequest, HandRequestSchema
from service.schemas.matches import GameRequest, GameRequestSchema
from service.schemas.money import Amount, CurrencyCode, CurrencyDecimals, Payout, Stake
from service.schemas.names import Moment, PlayerId
from service.schemas.replays import ReplayRequest, ReplayRequestSchema
from service.wire.limits import MAX_POINTS, MOST_PLAYERS_READ
from solver.audit.dispute import MAY_BE_UNKNOWN, Dispute, Ruling, check_dispute
from solver.errors import within
from solver.rules import Rules


class PointsRuled(Field[int | Mapping[str, int]]):
    _alone = WholeNumber(0, MAX_POINTS)
    _by_player = ByPlayer(_alone)
    json_schema = {"x-one-of": [_alone, _by_player]}

    def read(self, value: object) -> int | Mapping[str, int]:
        return self._by_player.read(value) if isinstance(value, dict) else self._alone.read(value)


class RulingSchema(RequestSchema[Ruling]):
    """What the platform decided.

    That is `valid` or `points` for a hand; `winner`, `points`, `net` or `amounts` for a deal or a
    record; `payouts` for a game. Only what it states is tested, except that a player missing from
    `payouts` was paid nothing.
    """

    builds = Ruling

    valid = Flag()
    winner = PlayerId()
    points = PointsRuled(
        metadata=doc("What was charged, the minimum included. By player, except for a hand.")
    )
    net = ByPlayer(
        WholeNumber(-MAX_POINTS, MAX_POINTS),
        metadata=doc("Points gained in all, or if negative, lost."),
    )
    amounts = ByPlayer(Amount())
    payouts = ByPlayer(Payout())


@dataclass(frozen=True, kw_only=True)
class AuditRequest(Dispute, Request, Reported):
    at: str | int | Decimal | None = None
    hand: HandRequest | None = None
    deal: DealRequest | None = None
    game: GameRequest | None = None
    replay: ReplayRequest | None = None

    @property
    def inner(self) -> PlayRequest:
        """The hand, deal, game or record, as the request that its own route would take."""
        assert isinstance(self.played, PlayRequest)
        return self.played

    def named_rules(self, variants: Mapping[str, Rules]) -> Rules:
        check_dispute(self)
        with within(self.subject.value):
            return self.inner.rules_in(variants)


class AuditRequestSchema(ReportedSchema[AuditRequest], IdSchema[AuditRequest]):
    """Has exactly one of `hand`, `deal`, `game` and `replay`."""

    builds = AuditRequest

    at = Moment()
    hand = Nested(HandRequestSchema)
    deal = Nested(DealRequestSchema)
    game = Nested(GameRequestSchema)
    replay = Nested(ReplayRequestSchema)
    role = Choice(
        ["declarer", "loser"],
        dump_default="declarer",
        metadata=doc(
            "With `hand`. By default `declarer`, unless the charge is one that no show costs."
        ),
    )
    had_turn = Flag(metadata=doc("With a loser's `hand`. It counts under `deal_show`."))
    submitted = Flag(metadata=doc("With a loser's `hand`. It counts under `unsubmitted_hand`."))
    point_value = Stake(metadata=doc("With `hand`. Prices a difference in points."))
    currency_decimals = CurrencyDecimals()
    currency_code = CurrencyCode()
    seat_count = WholeNumber(
        2, MOST_PLAYERS_READ, metadata=doc("With `deal`. How many played, if some are not sent.")
    )
    not_known = ListOf(
        Choice(MAY_BE_UNKNOWN, "NotKnown"),
        len(MAY_BE_UNKNOWN),
        metadata=doc("Fields that are not known, so that their defaults do not stand."),
    )
    player = PlayerId(metadata=doc("The HTML report is then for this player alone."))
    reveal_seeds = Flag(
        metadata=doc(
            "True prints any seeds in the report. Its reader can then work out every hand."
        )
    )
    ruling = Nested(
        RulingSchema, metadata=doc("Required, unless a game's deals have their own `ruled`.")
    )
