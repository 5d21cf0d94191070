"""How a request is read, judged and answered, and the simplest one: a hand.

`check` needs no more than this, and so starts without the other operations.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar, cast

from service.config import Config
from service.schemas.hands import HandRequestSchema, write_hand
from service.schemas.reader import RequestSchema
from service.schemas.request_parts import Request
from service.strict_json import Json
from solver.errors import Illegal, Refusal
from solver.games import game_of
from solver.notation import reading_names
from solver.rules.rules import Rules

Asked = TypeVar("Asked")
Play = TypeVar("Play", bound=Request)
Result = TypeVar("Result")


class Judgement(NamedTuple):
    """A request, and all that came of it."""

    operation: "Operation[Any, Any] | Enquiry[Any]"
    request: Any
    answer: Json
    result: Any = None  # The solver's.
    rules: Rules = Rules()

    def as_sent(self) -> Json:
        """Return the request in its standard spelling."""
        assert self.operation.schema
        return self.operation.schema.write(self.request)


@dataclass(frozen=True)
class Operation(Generic[Play, Result]):
    """A request that the solver decides, under the rules that it names."""

    name: str
    path: str
    schema: RequestSchema[Play]
    decide: Callable[[Play, Rules], Result]
    write: Callable[[Play, Result, Rules], Mapping[str, object]]
    parameters: tuple[str, ...] = ("language",)  # Of its route's query.
    as_judged: Callable[[Play, Result], Play] = lambda request, _result: request  # For a receipt.

    def run(self, body: object, config: Config) -> Judgement:
        started = perf_counter()
        request = _read(self.schema, body, config)
        judgement = self.judge(request, request.rules_in(config.variants))
        if config.on_judged:
            config.on_judged(judgement, perf_counter() - started)
        return judgement

    def judge(self, request: Play, rules: Rules) -> Judgement:
        try:
            result = self.decide(request, rules)
        except Illegal as illegal:
            raise refusal_of(illegal) from None
        answer = cast(Json, self.write(request, result, rules))
        return Judgement(self, self.as_judged(request, result), answer, result, rules)


@dataclass(frozen=True)
class Enquiry(Generic[Asked]):
    """A request that names no one set of rules. With no schema, it has no body."""

    name: str
    path: str
    schema: RequestSchema[Asked] | None
    answer: Callable[[Asked, Config], Mapping[str, object]]
    parameters: tuple[str, ...] = ("language",)

    def run(self, body: object, config: Config) -> Judgement:
        request: Any = self.schema and _read(self.schema, body, config)
        return Judgement(self, request, cast(Json, self.answer(request, config)))


def _read(schema: RequestSchema[Asked], body: object, config: Config) -> Asked:
    if not config.card_names:
        return schema.read(body)
    with reading_names(config.card_names):
        return schema.read(body)


def refusal_of(illegal: Illegal) -> Refusal:
    """Play that the rules forbid cannot be settled, so there it is an error in the request."""
    return Refusal(illegal.message.code, str(illegal.message), *illegal.path)


VALIDATE = Operation(
    "validate",
    "/v1/hands/validate",
    HandRequestSchema(),
    lambda hand, rules: game_of(rules).judge(hand, rules),
    write_hand,
    ("receipt", "language"),
)
