"""A match, which the API calls a game, and the state that its events lead to."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from service.limits import MAX_EVENTS, MAX_POINTS
from service.schemas.answer_parts import (
    About,
    CautionJson,
    MoneyJson,
    Remarks,
    RulesJson,
    Signable,
    echo,
    given,
    remarks_on,
    stamp,
    write_warnings,
)
from service.schemas.deals import SEAT, ChargeJson
from service.schemas.fields import (
    ByPlayer,
    Choice,
    Flag,
    ListOf,
    PlayerId,
    Players,
    Stake,
    Text,
    WholeNumber,
    doc,
)
from service.schemas.reader import Nested, RequestSchema, Tagged
from service.schemas.records import RecordSchema
from service.schemas.request_parts import (
    CutsSchema,
    PlayRequest,
    PlaySchema,
    RakeSchema,
    RemarksSchema,
    Reported,
    ReportedSchema,
    check_ruleset,
)
from service.schemas.shuffles import SeededDealJson, write_seeded_deal
from service.strict_json import Json
from service.variants import Variants
from solver.errors import Refusal, within
from solver.games import check_has_matches, tie_breaker_rules
from solver.inputs import LEFT_OUT
from solver.matches.events import (
    EVENTS,
    DealEvent,
    Event,
    Match,
    MatchState,
    Ruled,
    ScoreboardRow,
    Standing,
    State,
    Status,
)
from solver.messages import Message
from solver.play.record import Record
from solver.rules import SETTINGS, Rules

_MOST_IN_A_TOTAL = MAX_POINTS * MAX_EVENTS


class RuledSchema(RequestSchema[Ruled]):
    """What the platform decided in one deal. An audit tests it, and nothing else reads it."""

    builds = Ruled
    winner = PlayerId()
    points = ByPlayer(WholeNumber(0, MAX_POINTS))
    totals = ByPlayer(
        WholeNumber(-_MOST_IN_A_TOTAL, _MOST_IN_A_TOTAL),
        metadata=doc("The platform's running scores or chips, after the deal."),
    )


@dataclass(frozen=True, kw_only=True)
class GameRecord(Record):
    """A record inside a game. It may name its rules, as it did while it was played."""

    id: str | int | None = None
    meta: Json | None = None
    ruleset: str | None = None
    at: str | int | Decimal | None = None
    variant: str | None = None
    rules: Json | None = None

    def check_rules(self, game: PlayRequest, rules: Rules, variants: Variants) -> None:
        """Refuse rules that are neither the game's nor those of its tie-breaker."""
        own = PlayRequest(
            variant=self.variant or game.variant,
            rules=game.overrides | PlayRequest(rules=self.rules).overrides,
            at=game.start,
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
    state = Choice(
        ["left", "eliminated", "unknown"],
        "WhyGone",
        metadata=doc(
            "For an audit, with `leave`. `eliminated` says that the platform put the player out, "
            "and `unknown` that it may have."
        ),
    )


EVENT = Tagged(EventSchema, "type", {event.name: event for event in EVENTS})


@dataclass(frozen=True, kw_only=True)
class GameRequest(Match, PlayRequest, Reported):
    def rules_in(self, variants: Variants) -> Rules:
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


_WHY_NO_SPLIT = (
    "game_over no_split_in_rules table_too_small too_many_players score_too_low drop_gap_too_wide "
    "prize_too_small"
).split()


class NoSplitJson(TypedDict):
    code: Annotated[str, About(enum=_WHY_NO_SPLIT)]
    detail: str


class SplitJson(TypedDict):
    """What a `split` event would pay now, or why there can be none."""

    allowed: bool
    payouts: NotRequired[dict[str, MoneyJson]]
    reason: NotRequired[NoSplitJson]


class StandingJson(TypedDict):
    id: str
    state: State
    score: NotRequired[Annotated[int, About("In Pool. In gin, the hand points won.")]]
    drops_left: NotRequired[Annotated[int, About("In Pool. 0 for a player who is not in.")]]
    rejoin_score: NotRequired[Annotated[int | None, About("In Pool. Null: may not rejoin.")]]
    chips: NotRequired[Annotated[int, About("In Deals.")]]
    points: NotRequired[Annotated[int, About("In Deals under `lowest_points`: the player's own.")]]
    hands_won: NotRequired[Annotated[int, About("In gin.")]]
    final: NotRequired[Annotated[int, About("In gin, once finished: the score with its bonuses.")]]


def _write_standing(player: Standing) -> StandingJson:
    written: StandingJson = {
        "id": player.id,
        "state": player.state,
        **given(score=player.score, drops_left=player.drops_left, chips=player.chips),
        **given(points=player.points, hands_won=player.hands_won, final=player.final),
    }
    if player.rejoin_score is not LEFT_OUT:
        written["rejoin_score"] = player.rejoin_score
    return written


class OtherEventJson(TypedDict):
    """An event that is not a deal."""

    event: int
    type: str
    player: NotRequired[str]
    total: NotRequired[Annotated[int, About("That player's score or chips after it.")]]


class ScoreboardRowJson(Remarks):
    event: Annotated[int, About("An index into `events`.")]
    winner: str | None
    points: dict[str, Annotated[int, About(minimum=0)]]
    totals: Annotated[dict[str, int], About("Scores or chips after the deal.")]
    basis: NotRequired[
        Annotated[dict[str, ChargeJson], About("Where the referee judged the deal.")]
    ]
    doubled: NotRequired[Annotated[bool, About("The points count twice in the totals.")]]
    tie_breaker: NotRequired[bool]
    void: NotRequired[Annotated[bool, About("The deal was called off, and does not count.")]]
    eliminated: NotRequired[Annotated[list[str], About("Those whom the deal put out, if any.")]]
    from_seeds: NotRequired[Annotated[SeededDealJson, About("If its record has `shuffle`.")]]


def _write_row(row: ScoreboardRow, event: Event) -> ScoreboardRowJson:
    seeds = event.replay.shuffle if isinstance(event, DealEvent) and event.replay else None
    return {
        **remarks_on(event),
        "event": row.event,
        "winner": row.winner,
        "points": dict(row.points),
        "totals": dict(row.totals),
        **given(
            basis=row.basis,
            doubled=row.doubled or None,
            tie_breaker=row.tie_breaker or None,
            void=row.void or None,
            eliminated=list(row.eliminated) or None,
            from_seeds=write_seeded_deal(seeds, row.replay.layout)
            if seeds and row.replay
            else None,
        ),
    }


class NextDealJson(TypedDict):
    players: Annotated[list[str], About("Those still in, in seat order.")]
    rules: Annotated[RulesJson, About("The settings in which the deal differs from the game.")]
    ruleset: Annotated[str, About("The digest of the deal's settings.")]


class GameJson(Signable):
    status: Status
    prize: MoneyJson
    rake: MoneyJson
    payouts: Annotated[
        dict[str, MoneyJson] | None,
        About("For those paid. Null until the game is finished or void."),
    ]
    split: SplitJson
    deals: NotRequired[
        Annotated[int, About("In Deals: how many are played before any tie-breaker.")]
    ]
    winner: NotRequired[Annotated[str, About("In gin, once the match is finished.")]]
    players: list[StandingJson]
    next_deal: Annotated[NextDealJson | None, About("Null once the game is over.")]
    other_events: list[OtherEventJson]
    scoreboard: list[ScoreboardRowJson]
    warnings: list[CautionJson]


def write_game(request: GameRequest, match: MatchState, rules: Rules) -> GameJson:
    def amounts(payouts: Mapping[str, int]) -> dict[str, str]:
        return {player: match.currency.spell(units) for player, units in payouts.items()}

    split: SplitJson
    if isinstance(match.split, Message):
        split = {"allowed": False, "reason": {"code": match.split.code, "detail": str(match.split)}}
    else:
        split = {"allowed": True, "payouts": amounts(match.split)}
    next_deal: NextDealJson | None = None
    if match.next_deal:
        players, its_rules, differences = match.next_deal
        next_deal = {
            "players": list(players),
            "rules": dict(differences),
            "ruleset": its_rules.digest,
        }
    return {
        **echo(request),
        "status": match.status,
        "prize": match.currency.spell(match.prize),
        "rake": match.currency.spell(match.rake),
        "payouts": None if match.payouts is None else amounts(match.payouts),
        "split": split,
        **given(deals=match.deals, winner=match.winner),
        "players": list(map(_write_standing, match.standings)),
        "next_deal": next_deal,
        "other_events": [given(**event._asdict()) for event in match.other_events],
        "scoreboard": [_write_row(row, request.events[row.event]) for row in match.scoreboard],
        "warnings": write_warnings(match.warnings),
        **stamp(rules),
    }
