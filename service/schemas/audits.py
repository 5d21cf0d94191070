"""A dispute as it is sent, and its audit: the finding, the sums, and what lies behind them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from service.limits import MAX_PASTED_LENGTH, MAX_POINTS, MOST_PLAYERS_READ
from service.schemas.answer_parts import (
    About,
    CautionJson,
    EchoJson,
    EngineJson,
    MoneyJson,
    Remarks,
    Signable,
    echo,
    given,
    one_of,
    remarks_on,
    stamp,
    write_warnings,
)
from service.schemas.deals import (
    DealAnswerJson,
    DealRequest,
    DealRequestSchema,
    SettlementJson,
    write_deal,
    write_settlement,
)
from service.schemas.fields import (
    Amount,
    ByPlayer,
    Choice,
    CurrencyCode,
    CurrencyDecimals,
    Field,
    Flag,
    ListOf,
    Payout,
    PlayerId,
    Stake,
    Text,
    WholeNumber,
    doc,
)
from service.schemas.games import GameJson, GameRequest, GameRequestSchema, write_game
from service.schemas.hands import (
    HandAnswerJson,
    HandRequest,
    HandRequestSchema,
    VerdictJson,
    write_hand,
    write_verdict,
)
from service.schemas.reader import Nested, RequestSchema
from service.schemas.records import ReplayJson, ReplayRequest, ReplayRequestSchema, write_replay
from service.schemas.request_parts import IdSchema, PlayRequest, Reported, ReportedSchema, Request
from service.strict_json import Json
from service.variants import Variants
from solver.audit.audit import AuditResult, Cause, causes
from solver.audit.dispute import MAY_BE_UNKNOWN, Dispute, Ruling, check_dispute
from solver.audit.explanation import explain_audit, in_words
from solver.audit.findings import MONEY_FIELDS, Breach, Difference, Finding, Judged, JudgedHand
from solver.audit.readings import OpenFact
from solver.audit.sums import Unpriced, WhyUnpriced
from solver.deal import Settlement, Unknown
from solver.errors import within
from solver.hand import Verdict
from solver.matches.events import Event, MatchState
from solver.money import Currency
from solver.play.record import Move, Replay
from solver.rules import Rules
from solver.rules.setting import Subject


class PointsRuled(Field[int | Mapping[str, int]]):
    _alone = WholeNumber(0, MAX_POINTS)
    _by_player = ByPlayer(_alone)
    json_schema = {"x-one-of": [_alone, _by_player]}

    def read(self, value: object) -> int | Mapping[str, int]:
        return self._by_player.read(value) if isinstance(value, dict) else self._alone.read(value)


class RulingSchema(RequestSchema[Ruling]):
    """What the platform decided.

    That is `valid`, `points` or `deadwood` for a hand; `winner`, `points`, `net` or `amounts` for a
    deal or a record; `payouts` for a game. Only what it states is tested, except that a player
    missing from `payouts` was paid nothing.
    """

    builds = Ruling

    valid = Flag()
    deadwood = WholeNumber(0, MAX_POINTS, metadata=doc("Only for one hand of gin: its score."))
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
    brand: str | None = None
    hand: HandRequest | None = None
    deal: DealRequest | None = None
    game: GameRequest | None = None
    replay: ReplayRequest | None = None

    @property
    def inner(self) -> PlayRequest:
        """The hand, deal, game or record, as the request that its own route would take."""
        assert isinstance(self.played, PlayRequest)
        return self.played

    def named_rules(self, variants: Variants) -> Rules:
        check_dispute(self)
        with within(self.subject.value):
            return self.inner.rules_in(variants.for_an_audit(self.at))


class AuditRequestSchema(ReportedSchema[AuditRequest], IdSchema[AuditRequest]):
    """Has exactly one of `hand`, `deal`, `game` and `replay`."""

    builds = AuditRequest

    brand = Text(metadata=doc("Which of the platform's brands it was played under. It is echoed."))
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


class RowsRequest(NamedTuple):
    text: str


class RowsRequestSchema(RequestSchema[RowsRequest]):
    builds = RowsRequest

    text = Text(
        MAX_PASTED_LENGTH,
        required=True,
        metadata=doc("The rows of one deal or one game, with their header: as CSV, or from psql."),
    )


class RowsAsReadJson(TypedDict):
    request: Annotated[Json, About("An `AuditRequest`, to send to `/v1/audits`.")]
    engine: EngineJson


FigureJson = TypeAliasType(
    "FigureJson",
    Annotated[
        object,
        About(
            "A flag, points, an amount, a player's id or a setting's value.",
            **one_of("boolean", "integer", "string", "null"),
        ),
    ],
)
MissingFieldJson = TypeAliasType(
    "MissingFieldJson", Annotated[str, About(enum=list(map(str, Unknown)))]
)
_OfADeal = Annotated[int, About("In a game, the deal that this is about.")]


_CLAIMED = "valid deadwood winner points net amounts payouts totals eliminated".split()


class OwedJson(TypedDict):
    """For money, what is owed between this player and the platform."""

    to: Literal["player", "platform"]
    amount: MoneyJson


def _write_owed(units: int, currency: Currency) -> OwedJson:
    return {"to": "player" if units > 0 else "platform", "amount": currency.spell(abs(units))}


class DifferenceJson(TypedDict):
    field: Annotated[str, About(enum=_CLAIMED)]
    player: NotRequired[str]
    event: NotRequired[_OfADeal]
    ruled: FigureJson
    correct: Annotated[
        FigureJson, About("Null if nobody won, or if it depends on something in `missing`.")
    ]
    owed: NotRequired[OwedJson]
    at_least: NotRequired[
        Annotated[FigureJson, About("The lowest that `correct` can be, if it is not known.")]
    ]
    at_most: NotRequired[
        Annotated[FigureJson, About("The highest that `correct` can be, if it is not known.")]
    ]


def _write_difference(difference: Difference, currency: Currency) -> DifferenceJson:
    claim, ruled, correct = difference

    def spelt(figure: Any) -> object:
        is_money = figure is not None and claim.field in MONEY_FIELDS
        return currency.spell(figure) if is_money else figure

    at_least, at_most = (None, None) if difference.is_known else correct
    owed = None if difference.owed is None else _write_owed(difference.owed, currency)
    return {
        "field": claim.field,
        **given(player=claim.player, event=claim.event),
        "ruled": spelt(ruled),
        "correct": spelt(correct) if difference.is_known else None,
        **given(owed=owed, at_least=spelt(at_least), at_most=spelt(at_most)),
    }


class DebtJson(OwedJson):
    player: str | None


class UnpricedJson(TypedDict):
    player: str | None
    code: WhyUnpriced
    detail: Annotated[str, About("The wrong, and what is missing to price it.")]
    points: NotRequired[
        Annotated[
            int,
            About("If known: how many the ruling leaves the player short, or if negative, over."),
        ]
    ]
    at_least: NotRequired[
        Annotated[
            MoneyJson, About("If known: the least that the player is due. A debt is negative.")
        ]
    ]
    at_most: NotRequired[
        Annotated[
            MoneyJson, About("If known: the most that the player is due. A debt is negative.")
        ]
    ]


def _write_unpriced(unpriced: Unpriced, currency: Currency) -> UnpricedJson:
    bounds = {"at_least": unpriced.at_least, "at_most": unpriced.at_most}
    known: Any = {name: currency.spell(n) for name, n in bounds.items() if n is not None}
    return {
        "player": unpriced.player,
        "code": unpriced.why,
        "detail": str(unpriced.explain_to_staff(currency)),
        **given(points=unpriced.points, **known),
    }


class MissingJson(TypedDict):
    player: str | None
    field: MissingFieldJson
    event: NotRequired[_OfADeal]
    detail: Annotated[str, About("What would decide it.")]


def _write_missing(fact: OpenFact) -> MissingJson:
    detail = str(fact.what_would_decide())
    return {
        "player": fact.player or None,
        "field": fact.field,
        **given(event=fact.event),
        "detail": detail,
    }


class RemedyJson(TypedDict):
    player: str
    amount: MoneyJson


class BreachJson(Remarks):
    """The first event of a game, or move of a record, that is wrong."""

    event: NotRequired[Annotated[int, About("In a game.")]]
    move: NotRequired[Annotated[int, About("In a record, or in a game's deal that came as one.")]]
    code: Annotated[
        str,
        About(
            "`wrong_ruling`, or the code that settling the game or replaying the record would give."
        ),
    ]
    detail: str


def _write_breach(breach: Breach, request: AuditRequest) -> BreachJson:
    place, message, move = breach
    entry: Move | Event | None
    if request.game:
        events, event = request.game.events, place
        entry = events[place] if place < len(events) else None  # Or the payouts imply it.
    else:
        assert request.replay
        entry, event, move = request.replay.move_at(place), None, place
    return {
        **remarks_on(entry),
        **given(event=event, move=move),
        "code": message.code,
        "detail": str(message),
    }


class RuleChangeJson(TypedDict):
    setting: str
    value: FigureJson


class AuditedHandJson(TypedDict):
    player: str | None
    role: Literal["declarer", "loser"]
    hand: VerdictJson


def _write_audited_hand(hand: JudgedHand, result: Any) -> AuditedHandJson:
    """The `result` for a lone hand or a deal has it written already."""
    written: Any = None
    if hand.player is None and result:
        written = {key: result[key] for key in VerdictJson.__annotations__ if key in result}
    elif result and "transfers" in result:
        written = next(line["hand"] for line in result["players"] if line["id"] == hand.player)
    return {
        "player": hand.player,
        "role": "declarer" if hand.declared_it else "loser",
        "hand": written or write_verdict(hand.verdict),
    }


_OwnAnswer = HandAnswerJson | DealAnswerJson | GameJson | ReplayJson | None


class OnTheRulingJson(TypedDict):
    finding: Finding
    differences: list[DifferenceJson]
    missing: Annotated[
        list[MissingJson],
        About("Each fact that the audit was not told, and that matters to the ruling."),
    ]
    owed: Annotated[
        list[DebtJson],
        About(
            "Sums between a player and the platform that follow for certain from the rules and "
            "the ruling."
        ),
    ]
    unpriced: Annotated[
        list[UnpricedJson],
        About(
            "Wrongs whose sum is not known. Read this before taking an empty `owed` for nothing "
            "owed."
        ),
    ]
    remedies: Annotated[
        list[RemedyJson],
        About(
            "What would make a player whole where the true end cannot be known, in seat order. It "
            "is the operator's to grant, and is no part of `owed`."
        ),
    ]
    warnings: list[CautionJson]
    would_hold_under: Annotated[
        list[RuleChangeJson],
        About("Each single change of a setting under which the ruling can be right."),
    ]
    all_changes_tried: Annotated[
        bool, About("False if the work budget ran out first. The finding stands either way.")
    ]
    explanation: list[str]


class AuditJson(OnTheRulingJson, Signable):
    subject: Subject
    causes: list[Cause]
    currency: NotRequired[str]
    violation: BreachJson | None
    at: NotRequired[EchoJson]
    brand: NotRequired[str]
    note: NotRequired[str]
    message: NotRequired[str]
    hands: Annotated[
        list[AuditedHandJson],
        About(
            "The hands behind the finding. For a game, those of the first deal that was ruled "
            "wrongly."
        ),
    ]
    settlement: NotRequired[
        Annotated[
            SettlementJson,
            About(
                "For a record, the end that the ruling was held against, if that is not the one in "
                "`result`."
            ),
        ]
    ]
    result: Annotated[
        _OwnAnswer,
        About(
            "The subject's own answer. Where facts are open, it is for the reading that is nearest "
            "to the ruling. Null for a deal that a wrong show left unfinished, or that lacks a "
            "seat."
        ),
    ]


def write_finding(audit: AuditResult) -> OnTheRulingJson:
    """Return the part of the answer that is about the ruling, and has no cards."""
    sums, currency = audit.sums, audit.case.currency
    return {
        "finding": audit.finding,
        "differences": [_write_difference(each, currency) for each in audit.differences],
        "missing": list(map(_write_missing, audit.missing)),
        "owed": [{"player": debt.player, **_write_owed(debt.owed, currency)} for debt in sums.owed],
        "unpriced": [_write_unpriced(each, currency) for each in sums.unpriced],
        "remedies": [
            {"player": each.player, "amount": currency.spell(each.amount)} for each in sums.remedies
        ],
        "warnings": write_warnings(audit.case.warnings),
        "would_hold_under": [{"setting": name, "value": value} for name, value in audit.would_hold],
        "all_changes_tried": audit.all_tried,
        "explanation": in_words(explain_audit(audit)),
    }


def write_audit(request: AuditRequest, audit: AuditResult, rules: Rules) -> AuditJson:
    case = audit.case
    is_another_end = isinstance(case.judged, Replay) and case.deal != case.judged.settlement
    result = _own_answer(request, case.judged, rules)
    return {
        **echo(request),
        **write_finding(audit),
        "subject": audit.subject,
        "causes": causes(audit),
        "violation": _write_breach(audit.breach, request) if audit.breach else None,
        **given(currency=request.stated_currency, at=request.at, brand=request.brand),
        **given(note=request.note, message=request.message),
        "hands": [_write_audited_hand(each, result) for each in case.hands],
        **given(settlement=write_settlement(case.deal) if case.deal and is_another_end else None),
        "result": result,
        **stamp(rules),
    }


def _own_answer(request: AuditRequest, judged: Judged, rules: Rules) -> _OwnAnswer:
    """Return what the subject's own route would answer."""
    match judged:
        case Verdict() if request.hand:
            return write_hand(request.hand, judged, rules)
        case Settlement() if request.deal:
            return write_deal(request.deal, judged, rules)
        case MatchState() if request.game:
            return write_game(request.game, judged, rules)
        case Replay() if request.replay:
            return write_replay(request.replay, judged, rules)
    return None
