"""Measuring how far a hand is from a show, and reviewing a record for that."""

from service.operations.operation import Operation
from service.schemas.distances import (
    DistanceAnswer,
    DistanceAnswerSchema,
    DistanceRequest,
    DistanceRequestSchema,
    ReviewAnswer,
    ReviewSchema,
)
from service.schemas.replays import ReplayRequest, ReplayRequestSchema
from solver.games import game_of
from solver.hand import Distance
from solver.review.review import Review, review
from solver.rules import Rules


class Measure(Operation[DistanceRequest, Distance]):
    name = "distance"
    request_schema = DistanceRequestSchema()
    answer_schema = DistanceAnswerSchema()

    def decide(self, request: DistanceRequest, rules: Rules) -> Distance:
        return game_of(rules).distance(request, rules, request.unavailable)

    def answer(self, request: DistanceRequest, result: Distance, rules: Rules) -> DistanceAnswer:
        return DistanceAnswer(result, request=request, rules=rules)


class ReviewDeal(Operation[ReplayRequest, Review]):
    name = "review"
    request_schema = ReplayRequestSchema()
    answer_schema = ReviewSchema()

    def decide(self, request: ReplayRequest, rules: Rules) -> Review:
        return review(request, rules)

    def answer(self, request: ReplayRequest, result: Review, rules: Rules) -> ReviewAnswer:
        return ReviewAnswer(request, result, rules=rules)


DISTANCE, REVIEW = Measure(), ReviewDeal()
