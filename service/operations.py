"""What the service does with each kind of request. Routes, commands and calls all run these."""

from dataclasses import replace
from typing import Any

from orjson import Fragment

from service import ENGINE
from service.config import Config
from service.judging import VALIDATE, Enquiry, Operation
from service.schemas.answer_parts import given
from service.schemas.audits import AuditRequest, AuditRequestSchema, write_audit
from service.schemas.deals import DealRequestSchema, write_deal
from service.schemas.distances import DistanceRequestSchema, write_distance, write_review
from service.schemas.fields import echoed_id
from service.schemas.games import GameRequest, GameRequestSchema, write_game
from service.schemas.hands import (
    BatchAnswerJson,
    BatchRequest,
    BatchRequestSchema,
    ReadRequestSchema,
    write_as_read,
)
from service.schemas.problems import problem_of
from service.schemas.records import (
    ReplayRequestSchema,
    ViewRequest,
    ViewRequestSchema,
    write_replay,
    write_view,
)
from service.schemas.shuffles import ShuffleRequest, ShuffleRequestSchema, write_shuffle
from service.schemas.variants import write_variants
from service.strict_json import Json, dumps
from solver.audit.audit import AuditResult, audit
from solver.audit.dispute import MAY_BE_UNKNOWN
from solver.errors import Illegal, Refusal, under, within
from solver.games import game_of, start_match
from solver.matches.events import MatchState
from solver.pacing import OverBudget, give_way
from solver.play.deal import View, view_of
from solver.play.record import PlayersMove, Violation
from solver.review.review import review
from solver.rules.rules import Rules
from solver.shuffle import WRONG_COMMITMENT, Layout, deal_from


def _with_open_defaults(request: AuditRequest, result: AuditResult) -> AuditRequest:
    """A receipt spells each default out, so it must say which of them did not stand."""
    opened = {fact.field for fact in result.readings.open_facts}
    unknown = tuple(each for each in MAY_BE_UNKNOWN if each in opened or request.lacks(each))
    return replace(request, not_known=unknown or None)


def _settle_game(request: GameRequest, rules: Rules) -> MatchState:
    played = start_match(request, rules).play()
    request.check_records(played)
    return played


def _audit(request: AuditRequest, rules: Rules) -> AuditResult:
    result = audit(request, rules)
    if request.game and isinstance(result.case.judged, MatchState):
        with within("game"):
            request.game.check_records(result.case.judged)
    return result


def _shuffle(request: ShuffleRequest, rules: Rules) -> Layout:
    if request.shuffle.breaks_commitment:
        raise Illegal(WRONG_COMMITMENT, "shuffle", "commitment")
    return deal_from(request.shuffle, request.players, rules, request.first_player)


def _view(request: ViewRequest, rules: Rules) -> View:
    if move := request.own_move:
        request = replace(request, moves=(*request.moves, move))
    deal = game_of(rules).start(request, rules)
    deal.state.piles.checks_guesses = False  # Or a refusal would tell a player the stock.
    if violation := deal.play_record(keeps_turns=False):
        raise _why_no_view(violation, request, is_at_the_deal=bool(deal.seed_faults))
    return view_of(deal, request.player)


def _why_no_view(violation: Violation, request: ViewRequest, *, is_at_the_deal: bool) -> Refusal:
    """Only the player's own move gets its reason, and not one that names a pile's card."""
    place, message = violation
    detail = "This record breaks the rules here, so it has no view. A replay gives the reason."
    if is_at_the_deal or not request.moves:
        return Refusal(message.code, detail, "shuffle" if is_at_the_deal else "first_player")
    move = request.moves[place]
    is_own = isinstance(move, PlayersMove) and move.player == request.player
    if is_own and message.code not in ("wrong_card_drawn", "too_many_copies", "not_from_seeds"):
        detail = str(message)
    if request.move and place == len(request.moves) - 1:
        return Refusal(message.code, detail, "move")
    return Refusal(message.code, detail, "moves", place)


def _batch(batch: BatchRequest, config: Config) -> BatchAnswerJson:
    for_all = given(ruleset=batch.ruleset, at=batch.at)

    def result(index: int, hand: object) -> Json:
        try:
            give_way()
            if for_all and isinstance(hand, dict):
                hand = hand | {name: for_all[name] for name in for_all if hand.get(name) is None}
            return VALIDATE.run(hand, config).answer
        except (Refusal, OverBudget) as error:
            refusal = error.refusal if isinstance(error, OverBudget) else error
            refusal.faults = under(refusal.faults, "hands", index)
            return echoed_id(hand) | {"error": problem_of(refusal)}

    # Each is kept only as its bytes, which take far less memory.
    results: list[Any] = [Fragment(dumps(result(*each))) for each in enumerate(batch.hands)]
    return {**given(id=batch.id, meta=batch.meta), "engine": ENGINE, "results": results}


_OF_A_REPORT = ("receipt", "report", "language", "player")
SETTLE_DEAL = Operation(
    "settle_deal",
    "/v1/deals/settle",
    DealRequestSchema(),
    lambda deal, rules: game_of(rules).settle(deal, rules),
    write_deal,
    _OF_A_REPORT,
)
SETTLE_GAME = Operation(
    "settle_game", "/v1/games/settle", GameRequestSchema(), _settle_game, write_game, _OF_A_REPORT
)
REPLAY = Operation(
    "replay",
    "/v1/deals/replay",
    ReplayRequestSchema(),
    lambda record, rules: game_of(rules).replay(record, rules),
    write_replay,
    _OF_A_REPORT,
)
AUDIT = Operation(
    "audit",
    "/v1/audits",
    AuditRequestSchema(),
    _audit,
    write_audit,
    _OF_A_REPORT,
    _with_open_defaults,
)
DISTANCE = Operation(
    "distance",
    "/v1/hands/distance",
    DistanceRequestSchema(),
    lambda hand, rules: game_of(rules).distance(hand, rules, hand.unavailable),
    write_distance,
)
REVIEW = Operation("review", "/v1/deals/review", ReplayRequestSchema(), review, write_review)
SHUFFLE = Operation("shuffle", "/v1/deals/shuffle", ShuffleRequestSchema(), _shuffle, write_shuffle)
VIEW = Operation("view", "/v1/deals/view", ViewRequestSchema(), _view, write_view)
BATCH = Enquiry("batch", "/v1/hands/batch", BatchRequestSchema(), _batch, VALIDATE.parameters)
READ_HAND = Enquiry(
    "read_hand", "/v1/hands/read", ReadRequestSchema(), lambda sent, _: write_as_read(sent.text)
)
LIST_VARIANTS = Enquiry[None](
    "variants",
    "/v1/variants",
    None,
    lambda _, config: write_variants(config.variants, config.languages, bool(config.signing_key)),
)

# The others rule on nothing. The receipt of a deal in progress would hold every card.
WITH_RECEIPTS: dict[str, Operation[Any, Any]] = {
    each.name: each for each in (VALIDATE, SETTLE_DEAL, SETTLE_GAME, REPLAY, AUDIT)
}
