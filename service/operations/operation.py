"""The one path that every door takes: load a request, decide it, write the answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from service import ENGINE
from service.language import say
from service.wire.forms import Form
from service.wire.kinds import Settings
from service.wire.strict_json import Json
from solver.core.cards import Card
from solver.core.facts import Fact
from solver.core.input_fields import Meta, Reference, Remarks, optional
from solver.core.notation import reading_names
from solver.core.refusal import Illegal, Refusal, unknown_name, within
from solver.rules import SETTINGS, Rules
from solver.rules.variants import VARIANTS


@dataclass(frozen=True, kw_only=True)
class Request:
    id: Reference | None = None
    meta: Meta | None = None


@dataclass(frozen=True)
class OperatorConfig:
    """What an operator has set that bears on reading a request."""

    variants: Mapping[str, Rules] = field(default_factory=lambda: dict(VARIANTS))
    card_names: Mapping[str, Card] = field(default_factory=dict)


def worded(fact: Fact) -> Json:
    return {"code": fact.code, "detail": say(fact)}


def remarks_of(given: Remarks | Request) -> Json:
    """What the caller said of its own, to be given back."""
    own = {"id": given.id, "at": getattr(given, "at", None), "meta": given.meta}
    return {name: value for name, value in own.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class PlayRequest(Request):
    variant: str = optional("A name from `/v1/variants`. By default `points`.", "points")
    rules: Settings | None = None

    @property
    def overrides(self) -> Json:
        return {
            name: value
            for name, value in (self.rules or {}).items()
            if value is not None or name not in SETTINGS or SETTINGS[name].nullable
        }

    def rules_in(self, variants: Mapping[str, Rules]) -> Rules:
        if (rules := variants.get(self.variant)) is None:
            detail = unknown_name("variant", self.variant, variants)
            raise Refusal("unknown_variant", detail, "variant")
        if not self.rules:
            return rules
        with within("rules"):
            return rules.changed(self.overrides)


Asked = TypeVar("Asked", bound=Request)
Result = TypeVar("Result")


class Judgement(NamedTuple):
    request: Any
    rules: Rules
    result: Any
    answer: Json


class Operation(ABC, Generic[Asked, Result]):
    name: ClassVar[str]
    form: Form[Asked]

    @abstractmethod
    def decide(self, request: Asked, rules: Rules) -> Result: ...

    @abstractmethod
    def write(self, request: Asked, result: Result, rules: Rules) -> Json: ...

    @abstractmethod
    def comparable_facts(self, answer: Json) -> object:
        """The verdicts, points and money in an answer, without wording or choice of grouping."""

    def reproduces(self, signed: Json, today: Json) -> bool:
        """Whether today's answer agrees with the one that a receipt holds."""
        return self.comparable_facts(signed) == self.comparable_facts(today)

    def run(self, body: object, operator: OperatorConfig) -> Judgement:
        request: Any = self.read(body, operator)
        return self.judge(request, request.rules_in(operator.variants))

    def read(self, body: object, operator: OperatorConfig) -> Asked:
        if not operator.card_names:
            return self.form.read(body)
        with reading_names(operator.card_names):
            return self.form.read(body)

    def judge(self, request: Asked, rules: Rules) -> Judgement:
        try:
            result = self.decide(request, rules)
        except Illegal as illegal:
            raise Refusal(illegal.fact.code, say(illegal.fact), *illegal.path) from None
        return Judgement(request, rules, result, self.answer(request, result, rules))

    def answer(self, request: Asked, result: Result, rules: Rules) -> Json:
        answer = self.write(request, result, rules)
        answer["ruleset"], answer["engine"] = rules.digest, ENGINE
        return (
            answer if request.id is None and request.meta is None else remarks_of(request) | answer
        )
