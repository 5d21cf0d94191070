"""What an audit can be about, and what a ruling on each may state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from service.deals import SETTLE_DEAL
from service.games import SETTLE_GAME
from service.hands import VALIDATE
from service.money import currency_of
from service.operation import Operation
from service.replays import REPLAY
from service.strict_json import Json
from solver.audit import cases
from solver.audit.findings import MONEY_FIELDS, Case, Claim, Ruling, Value
from solver.refusal import Refusal, within
from solver.rules import Rules
from solver.settlement.deal import NoWinner
from solver.settlement.seats import check_seated
from solver.verdict import judge_cards, judge_left_holding
from solver.words import listed


class Subject(NamedTuple):
    name: str
    operation: Operation[Any]
    ruling_fields: tuple[str, ...]
    hear: Callable[[Json, Rules], tuple[Any, Case]]  # From the audit's request: result and case.


def _hear_hand(request: Json, rules: Rules) -> tuple[Any, Case]:
    hand = request["hand"]
    verdict = VALIDATE.decide(hand, rules)
    if request.get("role") != "loser":
        case = cases.of_declarer(verdict)
    elif rules.melds_on_table:
        case = cases.of_loser(judge_left_holding(hand["cards"], verdict.table))
    elif verdict.best.discard is not None:
        # A loser has no discard to make, so this refuses the extra card.
        case = cases.of_loser(judge_cards(hand["cards"], verdict.table, may_discard=False))
    else:
        case = cases.of_loser(verdict)
    assert case.correct is not None
    correct = {**case.correct, **_price(request, case.correct)}
    return verdict, replace(case, correct=correct, currency=currency_of(request))


def _hear_deal(request: Json, rules: Rules) -> tuple[Any, Case]:
    try:
        deal = SETTLE_DEAL.decide(request["deal"], rules)
    except NoWinner as refusal:
        if not refusal.wrong_shows:
            raise
        return None, cases.of_deal_not_won(refusal)
    return deal, cases.of_deal(deal)


def _hear_game(request: Json, rules: Rules) -> tuple[Any, Case]:
    game = SETTLE_GAME.decide(request["game"], rules)
    return game, cases.of_game(game)


def _hear_replay(request: Json, rules: Rules) -> tuple[Any, Case]:
    replay = REPLAY.decide(request["replay"], rules)
    return replay, cases.of_replay(replay)


SUBJECTS = {
    subject.name: subject
    for subject in (
        Subject("hand", VALIDATE, ("valid", "points"), _hear_hand),
        Subject("deal", SETTLE_DEAL, ("winner", "points", "amounts"), _hear_deal),
        Subject("game", SETTLE_GAME, ("payouts",), _hear_game),
        Subject("replay", REPLAY, ("winner", "points", "amounts"), _hear_replay),
    )
}


def subject_of(request: Json) -> Subject:
    given = [name for name in SUBJECTS if name in request]
    if len(given) != 1:
        code = "contradictory_fields" if given else "required"
        raise Refusal(code, f"Send exactly one of {listed(SUBJECTS, 'or')}.", *given[1:2])
    for name in ("role", "point_value", "currency_decimals"):
        if name in request and given != ["hand"]:
            raise Refusal("contradictory_fields", f"{name} goes here only beside a `hand`.", name)
    return SUBJECTS[given[0]]


def ruling_of(request: Json, subject: Subject) -> Ruling:
    claims: dict[Claim, Value] = {}
    with within("ruling"):
        can_state = f"A ruling on a {subject.name} states {listed(subject.ruling_fields, 'or')}"
        for field, stated in request["ruling"].items():
            if field not in subject.ruling_fields:
                raise Refusal("contradictory_fields", f"{can_state}, not {field}.", field)
            if field == "points" and isinstance(stated, dict) == (subject.name == "hand"):
                detail = "points is a number for a hand, and an object by player for a deal."
                raise Refusal("wrong_type", detail, field)
            if subject.name == "hand":
                claims[Claim(field)] = stated
            else:
                claims |= _claims_on_players(field, stated, request[subject.name])
        if not claims and "payouts" not in request["ruling"]:
            raise Refusal("required", f"{can_state}. This one states nothing.")
    return claims | _price(request, claims)


def _claims_on_players(field: str, stated: Any, played: Json) -> dict[Claim, Value]:
    players = [seat["id"] if isinstance(seat, dict) else seat for seat in played["players"]]
    if field == "winner":
        check_seated(stated, players, field)
        return {Claim(field): stated}
    if field == "amounts" and "point_value" not in played:
        raise Refusal(
            "required", "Amounts can be tested only if the deal has a point_value.", field
        )
    claims = {}
    for player, value in stated.items():
        check_seated(player, players, field, player)
        is_money = field in MONEY_FIELDS
        claims[Claim(field, player)] = (
            currency_of(played).exactly(value, field, player) if is_money else value
        )
    return claims


def _price(request: Json, claims: Ruling) -> dict[Claim, Value]:
    """What the points charged for a lone hand come to, where the audit gives a point's value."""
    if "point_value" not in request or Claim("points") not in claims:
        return {}
    price = currency_of(request).price(int(claims[Claim("points")]), request["point_value"])
    return {Claim("amounts"): -price}
