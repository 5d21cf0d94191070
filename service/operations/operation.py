"""The one path that every door takes: load a request, decide it, write the answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from service import ENGINE
from service.wire.forms import Form
from service.wire.kinds import Reference, Settings
from service.wire.strict_json import Json
from solver.core.declared import optional
from solver.core.refusal import Refusal, unknown_name, within
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Request:
    id: Reference | None = None


@dataclass(frozen=True, kw_only=True)
class PlayRequest(Request):
    variant: str = optional("A name from `/v1/variants`. By default `points`.", "points")
    rules: Settings | None = None

    def rules_in(self, variants: Mapping[str, Rules]) -> Rules:
        if (rules := variants.get(self.variant)) is None:
            detail = unknown_name("variant", self.variant, variants)
            raise Refusal("unknown_variant", detail, "variant")
        if not self.rules:
            return rules
        with within("rules"):
            return rules.changed(self.rules)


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
    def essence(self, answer: Json) -> object:
        """The verdicts, points and money in an answer, without wording or choice of grouping."""

    def run(self, body: object, variants: Mapping[str, Rules]) -> Judgement:
        request: Any = self.form.read(body)
        return self.judge(request, request.rules_in(variants))

    def judge(self, request: Asked, rules: Rules) -> Judgement:
        result = self.decide(request, rules)
        return Judgement(request, rules, result, self.answer(request, result, rules))

    def answer(self, request: Asked, result: Result, rules: Rules) -> Json:
        answer = self.write(request, result, rules)
        answer["ruleset"], answer["engine"] = rules.digest, ENGINE
        return answer if request.id is None else {"id": request.id, **answer}
