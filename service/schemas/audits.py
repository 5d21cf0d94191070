"""An audit's answer: the finding, the sums, and what lies behind them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from marshmallow.fields import Boolean, Integer, List, Nested, Raw, String

from service.schemas.base import AnswerSchema
from service.schemas.common import Answer, CautionSchema, EchoSchema, WholeAnswerSchema, Worded
from service.schemas.deals import SettlementAnswer, SettlementSchema
from service.schemas.disputes import AuditRequest
from service.schemas.fields import Choice, Field, doc, ref
from service.schemas.hands import VERDICT, VerdictAnswer
from service.schemas.money import Money
from service.schemas.names import Echo
from service.wire.strict_json import Json
from solver.audit.audit import AuditResult, Cause, causes
from solver.audit.explanation import explain_audit, in_words
from solver.audit.findings import MONEY_FIELDS, Claim, Difference, Finding
from solver.audit.sums import WhyUnpriced
from solver.deal import Unknown
from solver.hand import Verdict
from solver.inputs import Remarks
from solver.play.record import Replay
from solver.rules.setting import Subject


class Sum(NamedTuple):
    """Money between a player and the platform."""

    player: str | None
    to: str
    amount: Decimal


class DifferenceAnswer(NamedTuple):
    claim: Claim
    ruled: object
    correct: object
    owed: Sum | None = None
    at_least: object = None
    at_most: object = None


class UnpricedAnswer(NamedTuple):
    player: str | None
    code: WhyUnpriced
    detail: str
    points: int | None
    at_least: Decimal | None
    at_most: Decimal | None


class MissingAnswer(NamedTuple):
    player: str | None
    field: Unknown
    event: int | None
    detail: str


class Breach(NamedTuple):
    event: int | None
    move: int | None
    code: str
    detail: str
    remarks: Remarks


class AuditedHand(NamedTuple):
    player: str | None
    role: str
    hand: Json


@dataclass
class AuditAnswer(Answer):
    request: AuditRequest
    audit: AuditResult
    result: Json | None  # The subject's own answer.

    @property
    def causes(self) -> list[Cause]:
        return causes(self.audit)

    @property
    def differences(self) -> list[DifferenceAnswer]:
        return [self._difference(each) for each in self.audit.differences]

    @property
    def owed(self) -> list[Sum]:
        return [self._sum(debt.player, debt.owed) for debt in self.audit.sums.owed]

    @property
    def remedies(self) -> list[Sum]:
        return [self._sum(each.player, each.amount) for each in self.audit.sums.remedies]

    @property
    def warnings(self) -> list[Worded]:
        return [Worded.of(fact) for fact in self.audit.case.warnings]

    @property
    def unpriced(self) -> list[UnpricedAnswer]:
        currency = self.audit.case.currency
        return [
            UnpricedAnswer(
                each.player,
                each.why,
                str(each.explain_to_staff(currency)),
                each.points,
                *(None if n is None else currency.amount(n) for n in (each.at_least, each.at_most)),
            )
            for each in self.audit.sums.unpriced
        ]

    @property
    def missing(self) -> list[MissingAnswer]:
        return [
            MissingAnswer(
                each.player or None, each.field, each.event, str(each.what_would_decide())
            )
            for each in self.audit.missing
        ]

    @property
    def violation(self) -> Breach | None:
        if self.audit.breach is None:
            return None
        (place, fact, move), game, record = (
            self.audit.breach,
            self.request.game,
            self.request.replay,
        )
        if game:
            return Breach(place, move, fact.code, str(fact), game.events[place])
        assert record
        return Breach(None, place, fact.code, str(fact), record.remarks_on(place))

    @property
    def explanation(self) -> list[str]:
        return in_words(explain_audit(self.audit))

    @property
    def hands(self) -> list[AuditedHand]:
        return [
            AuditedHand(player, "declarer" if declared_it else "loser", self._written(verdict))
            for player, declared_it, verdict in self.audit.case.hands
        ]

    @property
    def settlement(self) -> SettlementAnswer | None:
        judged, deal = self.audit.case.judged, self.audit.case.deal
        is_another_end = isinstance(judged, Replay) and deal != judged.settlement
        return SettlementAnswer(deal) if deal and is_another_end else None

    def _written(self, verdict: Verdict) -> Json:
        if self.request.hand and self.result:
            # It is in `result` already. Dumping it twice would slow a file's audit by a tenth.
            return {key: self.result[key] for key in VERDICT.fields if key in self.result}
        return VERDICT.write(VerdictAnswer(verdict))

    def _sum(self, player: str | None, units: int) -> Sum:
        amount = self.audit.case.currency.amount(abs(units))
        return Sum(player, "player" if units > 0 else "platform", amount)

    def _difference(self, difference: Difference) -> DifferenceAnswer:
        claim, ruled, correct = difference

        def spelt(figure: Any) -> object:
            is_money = figure is not None and claim.field in MONEY_FIELDS
            return self.audit.case.currency.spell(figure) if is_money else figure

        if not difference.is_known:
            return DifferenceAnswer(claim, spelt(ruled), None, None, *map(spelt, correct))
        owed = None if difference.owed is None else self._sum(claim.player, difference.owed)
        return DifferenceAnswer(claim, spelt(ruled), spelt(correct), owed)


class Figure(Field[object]):
    component = "Figure"
    json_schema = {
        "description": "A flag, points, an amount, a player's id or a setting's value.",
        "x-one-of": [{"type": kind} for kind in ("boolean", "integer", "string", "null")],
    }


class OwedSchema(AnswerSchema):
    """For money, what is owed between this player and the platform."""

    to = Choice(["player", "platform"], required=True)
    amount = Money(required=True)


class DifferenceSchema(AnswerSchema):
    field = Choice(
        ["valid", "winner", "points", "net", "amounts", "payouts"],
        attribute="claim.field",
        required=True,
    )
    player = String(attribute="claim.player")
    event = Integer(
        attribute="claim.event", metadata=doc("In a game, the deal that this is about.")
    )
    ruled = Figure(required=True, allow_none=True)
    correct = Figure(
        required=True,
        allow_none=True,
        metadata=doc("Null if nobody won, or if it depends on something in `missing`."),
    )
    owed = Nested(OwedSchema)
    at_least = Figure(metadata=doc("The lowest that `correct` can be, if it is not known."))
    at_most = Figure(metadata=doc("The highest that `correct` can be, if it is not known."))


class DebtSchema(AnswerSchema):
    player = String(required=True, allow_none=True)
    to = Choice(["player", "platform"], required=True)
    amount = Money(required=True)


class UnpricedSchema(AnswerSchema):
    player = String(required=True, allow_none=True)
    code = Choice(WhyUnpriced, "WhyUnpriced", required=True)
    detail = String(required=True, metadata=doc("The wrong, and what is missing to price it."))
    points = Integer(
        metadata=doc("If known: how many the ruling leaves the player short, or if negative, over.")
    )
    at_least = Money(
        metadata=doc("If known: the least that the player is due. A debt is negative.")
    )
    at_most = Money(metadata=doc("If known: the most that the player is due. A debt is negative."))


class MissingSchema(AnswerSchema):
    player = String(required=True, allow_none=True)
    field = Choice(Unknown, "MissingField", required=True)
    event = Integer(metadata=doc("In a game, the deal that this is about."))
    detail = String(required=True, metadata=doc("What would decide it."))


class RemedySchema(AnswerSchema):
    player = String(required=True)
    amount = Money(required=True)


class BreachSchema(EchoSchema):
    """The first event of a game, or move of a record, that is wrong."""

    event = Integer(metadata=doc("In a game."))
    move = Integer(metadata=doc("In a record, or in a game's deal that came as one."))
    code = String(
        required=True,
        metadata=doc(
            "`wrong_ruling`, or the code that settling the game or replaying the record would give."
        ),
    )
    detail = String(required=True)


class RuleChangeSchema(AnswerSchema):
    setting = String(required=True)
    value = Figure(required=True, allow_none=True)


class AuditedHandSchema(AnswerSchema):
    player = String(required=True, allow_none=True)
    role = Choice(["declarer", "loser"], required=True)
    hand = Raw(required=True, metadata=ref("Verdict"))


class AuditSchema(WholeAnswerSchema):
    finding = Choice(Finding, attribute="audit.finding", required=True)
    subject = Choice(Subject, attribute="audit.subject", required=True)
    causes = List(Choice(Cause, "Cause"), required=True)
    differences = List(Nested(DifferenceSchema), required=True)
    missing = List(
        Nested(MissingSchema),
        required=True,
        metadata=doc("Each fact that the audit was not told, and that matters to the ruling."),
    )
    currency = String(attribute="request.stated_currency")
    owed = List(
        Nested(DebtSchema),
        required=True,
        metadata=doc(
            "Sums between a player and the platform that follow for certain from the rules and "
            "the ruling."
        ),
    )
    unpriced = List(
        Nested(UnpricedSchema),
        required=True,
        metadata=doc(
            "Wrongs whose sum is not known. Read this before taking an empty `owed` for nothing "
            "owed."
        ),
    )
    remedies = List(
        Nested(RemedySchema),
        required=True,
        metadata=doc(
            "What would make a player whole where the true end cannot be known, in seat order. It "
            "is the operator's to grant, and is no part of `owed`."
        ),
    )
    warnings = List(Nested(CautionSchema), required=True)
    violation = Nested(BreachSchema, required=True, allow_none=True)
    would_hold_under = List(
        Nested(RuleChangeSchema),
        attribute="audit.would_hold",
        required=True,
        metadata=doc("Each single change of a setting under which the ruling can be right."),
    )
    all_changes_tried = Boolean(
        attribute="audit.all_tried",
        required=True,
        metadata=doc("False if the work budget ran out first. The finding stands either way."),
    )
    explanation = List(String(), required=True)
    at = Echo(attribute="request.at")
    note = String(attribute="request.note")
    message = String(attribute="request.message")
    hands = List(
        Nested(AuditedHandSchema),
        required=True,
        metadata=doc(
            "The hands behind the finding. For a game, those of the first deal that was ruled "
            "wrongly."
        ),
    )
    settlement = Nested(
        SettlementSchema,
        metadata=doc(
            "For a record, the end that the ruling was held against, if that is not the one in "
            "`result`."
        ),
    )
    result = Raw(
        required=True,
        allow_none=True,
        metadata={
            "description": "The subject's own answer. Where facts are open, it is for the reading "
            "that is nearest to the ruling. Null for a deal that a wrong show left unfinished, or "
            "that lacks a seat.",
            "type": "object",
            "additionalProperties": True,
            "x-one-of": [
                *map(ref, ["HandAnswer", "DealAnswer", "Game", "Replay"]),
                {"type": "null"},
            ],
        },
    )
