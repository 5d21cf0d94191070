"""A match, which the API calls a game, and the state that its events lead to."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from marshmallow import fields
from marshmallow.fields import Boolean, Dict, Integer, List, String
from marshmallow.validate import Range

from service.schemas.base import AnswerSchema, Nested, RequestSchema, Tagged
from service.schemas.common import (
    Answer,
    CautionSchema,
    CutsSchema,
    EchoSchema,
    PlayRequest,
    PlaySchema,
    RakeSchema,
    RemarksSchema,
    Reported,
    ReportedSchema,
    WholeAnswerSchema,
    Worded,
    WordedSchema,
    check_ruleset,
)
from service.schemas.deals import SEAT, Charge
from service.schemas.fields import ByPlayer, Choice, Flag, ListOf, Text, WholeNumber, doc, ref
from service.schemas.money import Money, Stake
from service.schemas.names import PlayerId, Players
from service.schemas.replays import RecordSchema
from service.schemas.shuffles import SeededDeal, SeededDealSchema
from service.wire.limits import MAX_EVENTS, MAX_POINTS
from service.wire.strict_json import Json
from solver.errors import Refusal, within
from solver.games import check_has_matches, tie_breaker_rules
from solver.inputs import Remarks
from solver.matches.events import (
    EVENTS,
    DealEvent,
    Event,
    Match,
    MatchState,
    Ruled,
    ScoreboardRow,
    State,
    Status,
)
from solver.messages import Message
from solver.play.record import Record
from solver.rules import SETTINGS, Rules


class RuledSchema(RequestSchema[Ruled]):
    """What the platform decided in one deal. An audit tests it, and nothing else reads it."""

    builds = Ruled

    winner = PlayerId()
    points = ByPlayer(WholeNumber(0, MAX_POINTS))


@dataclass(frozen=True, kw_only=True)
class GameRecord(Record):
    """A record inside a game. It may name its rules, as it did while it was played."""

    id: str | int | None = None
    meta: Json | None = None
    ruleset: str | None = None
    variant: str | None = None
    rules: Json | None = None

    def check_rules(self, game: PlayRequest, rules: Rules, variants: Mapping[str, Rules]) -> None:
        """Refuse rules that are neither the game's nor those of its tie-breaker."""
        own = PlayRequest(
            variant=self.variant or game.variant,
            rules=game.overrides | PlayRequest(rules=self.rules).overrides,
        ).named_rules(variants)
        allowed = rules, tie_breaker_rules(rules)
        if own not in allowed:
            name = next(name for name in SETTINGS if getattr(own, name) != getattr(rules, name))
            detail = f"A deal is played by its game's rules, but this record has another {name}."
            field = "rules" if self.variant in (None, game.variant) else "variant"
            raise Refusal("contradictory_fields", detail, field)
        if self.ruleset not in [each.digest for each in allowed]:
            check_ruleset(self.ruleset, own)

    def check_was_played_by(self, rules: Rules) -> None:
        """Refuse a tie-breaker's rules for another deal, or the game's own for a tie-breaker."""
        check_ruleset(self.ruleset, rules)
        for name, value in PlayRequest(rules=self.rules).overrides.items():
            if value != getattr(rules, name):
                detail = f"This deal has another {name}. Use the rules that `next_deal` gives."
                raise Refusal("contradictory_fields", detail, "rules", name)


class GameRecordSchema(RecordSchema[GameRecord]):
    """A deal's record, as for a replay. Any rules that it names must be the game's."""

    builds = GameRecord

    variant = Text(metadata=doc("By default the game's."))


class EventSchema(CutsSchema[Event], RemarksSchema[Event]):
    builds = Event

    type = Choice([event.name for event in EVENTS], attribute="name", required=True)
    winner = PlayerId(metadata=doc("With `points`, for a scored deal, unless nobody won it."))
    points = ByPlayer(WholeNumber(0, MAX_POINTS))
    players = ListOf(SEAT, metadata=doc("With the cuts, for the referee to judge."))
    replay = Nested(GameRecordSchema)
    void = Flag(metadata=doc("True calls this deal off. It scores nothing, and is dealt again."))
    ruled = Nested(RuledSchema)
    player = PlayerId()


EVENT = Tagged(EventSchema, "type", {event.name: event for event in EVENTS})


@dataclass(frozen=True, kw_only=True)
class GameRequest(Match, PlayRequest, Reported):
    def rules_in(self, variants: Mapping[str, Rules]) -> Rules:
        rules = super().rules_in(variants)
        check_has_matches(self.variant, rules)
        for index, record in self._records.items():
            with within("events", index, "replay"):
                record.check_rules(self, rules, variants)
        return rules

    def check_records(self, played: MatchState) -> None:
        """Only once the game has been played is it known which deals were tie-breakers."""
        records = self._records
        for row in played.scoreboard:
            if row.replay:
                with within("events", row.event, "replay"):
                    records[row.event].check_was_played_by(row.replay.table.rules)

    @property
    def _records(self) -> dict[int, GameRecord]:
        return {
            index: event.replay
            for index, event in enumerate(self.events)
            if isinstance(event, DealEvent) and isinstance(event.replay, GameRecord)
        }


class GameRequestSchema(
    ReportedSchema[GameRequest], RakeSchema[GameRequest], PlaySchema[GameRequest]
):
    """The variant must be one whose deals add up to a match."""

    builds = GameRequest

    entry_fee = Stake(metadata=doc("Required, except in gin."))
    players = Players(required=True)
    events = ListOf(EVENT, MAX_EVENTS, required=True)


class Split(NamedTuple):
    allowed: bool
    payouts: Mapping[str, Decimal] | None = None
    reason: Worded | None = None


class RowAnswer(NamedTuple):
    row: ScoreboardRow
    remarks: Remarks
    doubled: bool | None  # These three are left out unless they are true.
    tie_breaker: bool | None
    void: bool | None
    eliminated: tuple[str, ...] | None

    @property
    def from_seeds(self) -> SeededDeal | None:
        record = self.remarks.replay if isinstance(self.remarks, DealEvent) else None
        if record and record.shuffle and self.row.replay:
            return SeededDeal(record.shuffle, self.row.replay.layout)
        return None


@dataclass
class GameAnswer(Answer):
    request: GameRequest
    match: MatchState

    @property
    def prize(self) -> Decimal:
        return self.match.currency.amount(self.match.prize)

    @property
    def rake(self) -> Decimal:
        return self.match.currency.amount(self.match.rake)

    @property
    def payouts(self) -> Mapping[str, Decimal] | None:
        return None if self.match.payouts is None else self._amounts(self.match.payouts)

    @property
    def split(self) -> Split:
        if isinstance(split := self.match.split, Message):
            return Split(allowed=False, reason=Worded.of(split))
        return Split(allowed=True, payouts=self._amounts(split))

    @property
    def scoreboard(self) -> list[RowAnswer]:
        return [
            RowAnswer(
                row,
                self.request.events[row.event],
                row.doubled or None,
                row.tie_breaker or None,
                row.void or None,
                row.eliminated or None,
            )
            for row in self.match.scoreboard
        ]

    @property
    def warnings(self) -> list[Worded]:
        return [Worded.of(fact) for fact in self.match.warnings]

    def _amounts(self, payouts: Mapping[str, int]) -> Mapping[str, Decimal]:
        return {player: self.match.currency.amount(units) for player, units in payouts.items()}


class NoSplitSchema(WordedSchema):
    code = Choice(
        "game_over no_split_in_rules table_too_small too_many_players score_too_low "
        "drop_gap_too_wide prize_too_small".split(),
        required=True,
    )


class SplitSchema(AnswerSchema):
    """What a `split` event would pay now, or why there can be none."""

    allowed = Boolean(required=True)
    payouts = ByPlayer(Money())
    reason = fields.Nested(NoSplitSchema)


class StandingSchema(AnswerSchema):
    id = String(required=True)
    state = Choice(State, required=True)
    score = Integer(metadata=doc("In Pool. In gin, the hand points won."))
    drops_left = Integer(metadata=doc("In Pool. 0 for a player who is not in."))
    rejoin_score = Integer(allow_none=True, metadata=doc("In Pool. Null: may not rejoin."))
    chips = Integer(metadata=doc("In Deals."))
    points = Integer(metadata=doc("In Deals under `lowest_points`: the player's own."))
    hands_won = Integer(metadata=doc("In gin."))
    final = Integer(metadata=doc("In gin, once finished: the score with its bonuses."))


class OtherEventSchema(AnswerSchema):
    """An event that is not a deal."""

    event = Integer(required=True)
    type = String(required=True)
    player = String()
    total = Integer(metadata=doc("That player's score or chips after it."))


class ScoreboardRowSchema(EchoSchema):
    event = Integer(attribute="row.event", required=True, metadata=doc("An index into `events`."))
    winner = String(attribute="row.winner", required=True, allow_none=True)
    points = Dict(values=Integer(validate=Range(0)), attribute="row.points", required=True)
    totals = Dict(
        values=Integer(),
        attribute="row.totals",
        required=True,
        metadata=doc("Scores or chips after the deal."),
    )
    basis = ByPlayer(
        Charge(), attribute="row.basis", metadata=doc("Where the referee judged the deal.")
    )
    doubled = Boolean(metadata=doc("The points count twice in the totals."))
    tie_breaker = Boolean()
    void = Boolean(metadata=doc("The deal was called off, and does not count."))
    eliminated = List(String(), metadata=doc("Those whom the deal put out, if any."))
    from_seeds = fields.Nested(SeededDealSchema, metadata=doc("If its record has `shuffle`."))


class NextDealSchema(AnswerSchema):
    players = List(String(), required=True, metadata=doc("Those still in, in seat order."))
    rules = fields.Raw(
        attribute="differences",
        required=True,
        metadata=ref("Rules") | doc("The settings in which the deal differs from the game."),
    )
    ruleset = String(
        attribute="rules.digest", required=True, metadata=doc("The digest of the deal's settings.")
    )


class GameSchema(WholeAnswerSchema):
    status = Choice(Status, attribute="match.status", required=True)
    prize = Money(required=True)
    rake = Money(required=True)
    payouts = ByPlayer(
        Money(),
        required=True,
        allow_none=True,
        metadata=doc("For those paid. Null until the game is finished or void."),
    )
    split = fields.Nested(SplitSchema, required=True)
    deals = Integer(
        attribute="match.deals",
        metadata=doc("In Deals: how many are played before any tie-breaker."),
    )
    winner = String(attribute="match.winner", metadata=doc("In gin, once the match is finished."))
    players = List(fields.Nested(StandingSchema), attribute="match.standings", required=True)
    next_deal = fields.Nested(
        NextDealSchema,
        attribute="match.next_deal",
        required=True,
        allow_none=True,
        metadata=doc("Null once the game is over."),
    )
    other_events = List(
        fields.Nested(OtherEventSchema), attribute="match.other_events", required=True
    )
    scoreboard = List(fields.Nested(ScoreboardRowSchema), required=True)
    warnings = List(fields.Nested(CautionSchema), required=True)
