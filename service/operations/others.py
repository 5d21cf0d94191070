"""The requests that judge nothing themselves: a batch, a typed hand to read, and the variants."""

from collections.abc import Callable, Iterator

from service.operations.operation import Judgement, OperatorConfig
from service.schemas.batches import (
    BatchAnswer,
    BatchAnswerSchema,
    BatchRequestSchema,
    HandAsRead,
    HandAsReadSchema,
    ReadRequestSchema,
)
from service.schemas.hands import HandRequest
from service.schemas.names import echoed_id
from service.schemas.problems import problem_of
from service.schemas.variants import Variants, VariantsSchema
from service.wire.strict_json import Json
from solver.errors import Refusal, under
from solver.hand import Verdict
from solver.notation import reading_names
from solver.pacing import OverBudget, give_way

_BATCH, _BATCH_ANSWER = BatchRequestSchema(), BatchAnswerSchema()
_TEXT, _AS_READ = ReadRequestSchema(), HandAsReadSchema()


def list_variants(operator: OperatorConfig) -> Json:
    return VariantsSchema().write(Variants(operator.variants, operator.languages))


def read_hand(body: object, operator: OperatorConfig) -> Json:
    with reading_names(operator.card_names):
        return _AS_READ.write(HandAsRead(_TEXT.read(body).text))


def judge_batch(
    body: object, validate: Callable[[object], Judgement[HandRequest, Verdict]]
) -> tuple[Json, Iterator[Json]]:
    """Return the answer without its results, and the results as they come."""
    batch = _BATCH.read(body)

    def result(index: int, hand: object) -> Json:
        try:
            give_way()
            if batch.ruleset and isinstance(hand, dict) and hand.get("ruleset") is None:
                hand = hand | {"ruleset": batch.ruleset}
            return validate(hand).answer
        except (Refusal, OverBudget) as error:
            refusal = error.refusal if isinstance(error, OverBudget) else error
            refusal.faults = under(refusal.faults, "hands", index)
            return echoed_id(hand) | {"error": problem_of(refusal)}

    results = (result(index, hand) for index, hand in enumerate(batch.hands))
    return _BATCH_ANSWER.write(BatchAnswer(batch)), results
