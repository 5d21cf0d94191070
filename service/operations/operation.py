"""The one path from a request to its answer: load, decide, dump.

The routes, the command line and the in-process call all take it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from service.language.languages import Languages
from service.schemas.base import RequestSchema
from service.schemas.common import Answer, Request, WholeAnswerSchema
from service.wire.strict_json import Json
from solver.cards import Card
from solver.errors import Illegal, Refusal
from solver.notation import reading_names
from solver.rules import Rules
from solver.rules.variants import VARIANTS

Asked = TypeVar("Asked", bound=Request)
Result = TypeVar("Result")


class Letterhead(NamedTuple):
    """What an operator puts on its reports."""

    name: str | None = None
    contact: str | None = None
    currency: str | None = None  # An ISO 4217 code.


@dataclass(frozen=True)
class OperatorConfig:
    """The operator's own variants, card names, languages and letterhead."""

    variants: Mapping[str, Rules] = field(default_factory=lambda: dict(VARIANTS))
    card_names: Mapping[str, Card] = field(default_factory=dict)
    languages: Languages = field(default_factory=Languages)
    letterhead: Letterhead = field(default_factory=Letterhead)


def refusal_of(illegal: Illegal) -> Refusal:
    """Play that the rules forbid cannot be settled, so there it is an error in the request."""
    return Refusal(illegal.message.code, str(illegal.message), *illegal.path)


class Judgement(NamedTuple, Generic[Asked, Result]):
    request: Asked
    rules: Rules
    result: Result
    answer: Json


class Operation(ABC, Generic[Asked, Result]):
    name: ClassVar[str]
    request_schema: RequestSchema[Asked]
    answer_schema: WholeAnswerSchema
    is_hot = False  # True for one that is asked after every move, and so is read directly.

    @abstractmethod
    def decide(self, request: Asked, rules: Rules) -> Result: ...

    @abstractmethod
    def answer(self, request: Asked, result: Result, rules: Rules) -> Answer: ...

    def comparable_facts(self, answer: Json) -> object:
        """The verdicts, points and money in an answer, without wording or choice of grouping."""
        return answer

    def reproduces(self, signed: Json, today: Json) -> bool:
        """Whether today's answer agrees with the one that a receipt holds."""
        return self.comparable_facts(signed) == self.comparable_facts(today)

    def run(self, body: object, operator: OperatorConfig) -> Judgement[Asked, Result]:
        request = self.read(body, operator)
        return self.judge(request, request.rules_in(operator.variants))

    def read(self, body: object, operator: OperatorConfig) -> Asked:
        read = self.request_schema.read_directly if self.is_hot else self.request_schema.read
        if not operator.card_names:
            return read(body)
        with reading_names(operator.card_names):
            return read(body)

    def judge(self, request: Asked, rules: Rules) -> Judgement[Asked, Result]:
        try:
            result = self.decide(request, rules)
        except Illegal as illegal:
            raise refusal_of(illegal) from None
        return Judgement(request, rules, result, self.write(request, result, rules))

    def write(self, request: Asked, result: Result, rules: Rules) -> Json:
        return self.answer_schema.write(self.answer(request, result, rules))
