"""What an audit can be about, and what a ruling on each may state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, NamedTuple

from solver.audit import cases
from solver.audit.findings import MONEY_FIELDS, Case, Claim, Claims, Value
from solver.audit.matches import hear_match, ruled_in
from solver.core.declared import PlayerId, optional
from solver.core.money import Amount, Currency, Decimals, Payout, Stake, Stakes
from solver.core.refusal import Refusal, within
from solver.core.words import listed
from solver.deal.seats import Deal, Seat, check_seated
from solver.deal.winner import NoWinner
from solver.formats.events import Match
from solver.games import game_of
from solver.hand.verdict import Hand, faults_at_text
from solver.play.record import Record
from solver.rules import Rules

PointsRuled = Annotated[int | Mapping[str, int], "PointsRuled"]
Net = Annotated[int, range(-1_000_000, 1_000_001)]


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What the platform decided.

    That is `valid` or `points` for a hand; `winner`, `points`, `net` or `amounts` for a deal or a
    record; `payouts` for a game. Only what it states is tested, except that a player missing from
    `payouts` was paid nothing.
    """

    valid: bool | None = None
    winner: PlayerId | None = None
    points: PointsRuled | None = optional(
        "What was charged, the minimum included. By player, except for a hand."
    )
    net: Mapping[PlayerId, Net] | None = optional("Points gained in all, or if negative, lost.")
    amounts: Mapping[PlayerId, Amount] | None = None
    payouts: Mapping[PlayerId, Payout] | None = None


_RULING_FIELDS = [each.name for each in fields(Ruling)]


@dataclass(frozen=True, kw_only=True)
class Dispute:
    hand: Hand | None = None
    deal: Deal | None = None
    game: Match | None = None
    replay: Record | None = None
    role: Literal["declarer", "loser"] = optional("With `hand`. By default `declarer`.", "declarer")
    point_value: Stake | None = optional("With `hand`. Prices a difference in points.")
    currency_decimals: Decimals = 2
    player: PlayerId | None = optional("The HTML report is then for this player alone.")
    ruling: Ruling | None = optional("Required, unless a game's deals have their own `ruled`.")

    @property
    def currency(self) -> Currency:
        return Currency(self.currency_decimals)


class Subject(NamedTuple):
    name: str
    ruling_fields: tuple[str, ...]
    # From the subject, the dispute and the rules: the subject's own result, and the case.
    hear: Callable[[Any, Dispute, Rules], tuple[Any, Case]]


def _hear_hand(hand: Hand, dispute: Dispute, rules: Rules) -> tuple[Any, Case]:
    game = game_of(rules)
    verdict = game.judge(hand, rules)
    if dispute.role == "loser":
        with faults_at_text(hand):
            case = cases.of_loser(game, game.as_loser(hand.as_read(), verdict))
        verdict = case.hands[0].verdict
    else:
        case = cases.of_declarer(game, verdict)
    if dispute.point_value is not None and case.correct is not None:
        correct = {**case.correct, **_price(dispute, case.correct)}
        account = case.account
        if rules.why_no_point_value:
            account += (
                "This game pays a prize and has no money by the point. The amounts here only "
                "price the points at the value given, and are not a sum due under its rules.",
            )
        case = Case(correct, account, case.hands, dispute.currency)
    return verdict, case


def _hear_deal(deal: Deal, _: Dispute, rules: Rules) -> tuple[Any, Case]:
    game = game_of(rules)
    try:
        settlement = game.settle(deal, rules)
    except NoWinner as refusal:
        if not refusal.wrong_shows:
            raise
        return None, cases.of_deal_not_won(game, refusal)
    return settlement, cases.of_deal(game, settlement)


def _hear_match(match: Match, _: Dispute, rules: Rules) -> tuple[Any, Case]:
    return hear_match(match, rules)


def _hear_record(record: Record, _: Dispute, rules: Rules) -> tuple[Any, Case]:
    game = game_of(rules)
    replay = game.replay(record, rules)
    return replay, cases.of_replay(game, replay)


SUBJECTS = (
    Subject("hand", ("valid", "points"), _hear_hand),
    Subject("deal", ("winner", "points", "net", "amounts"), _hear_deal),
    Subject("game", ("payouts",), _hear_match),
    Subject("replay", ("winner", "points", "net", "amounts"), _hear_record),
)


def subject_of(dispute: Dispute) -> Subject:
    if dispute.ruling is None and dispute.game is None:
        raise Refusal("required", "This field is required.", "ruling")
    given = [each for each in SUBJECTS if getattr(dispute, each.name) is not None]
    if len(given) != 1:
        code = "contradictory_fields" if given else "required"
        detail = f"Send exactly one of {listed((each.name for each in SUBJECTS), 'or')}."
        raise Refusal(code, detail, *(each.name for each in given[1:2]))
    if dispute.hand is None:
        for name in ("role", "point_value", "currency_decimals"):
            if getattr(dispute, name) != getattr(Dispute, name):
                detail = f"{name} goes here only beside a `hand`."
                raise Refusal("contradictory_fields", detail, name)
    return given[0]


def claims_of(dispute: Dispute, subject: Subject) -> Claims:
    claims: dict[Claim, Value] = {}
    if dispute.game is not None:
        with within("game"):
            claims |= ruled_in(dispute.game)
    if dispute.player is not None and dispute.hand is None:
        check_seated(dispute.player, _ids(getattr(dispute, subject.name)), "player")
    if dispute.ruling is None and not claims:
        raise Refusal("required", "This field is required.", "ruling")
    for field in _RULING_FIELDS:
        if (stated := getattr(dispute.ruling, field, None)) is None:
            continue
        if field not in subject.ruling_fields:
            detail = f"{_can_state(subject)}, not {field}."
            raise Refusal("contradictory_fields", detail, "ruling", field)
        if field == "points" and isinstance(stated, dict) == (dispute.hand is not None):
            detail = "points is a number for a hand, and an object by player for a deal."
            raise Refusal("wrong_type", detail, "ruling", field)
        if dispute.hand is not None:
            claims[Claim(field)] = stated
        else:
            with within("ruling"):
                claims |= _claims_on_players(field, stated, getattr(dispute, subject.name))
    if not claims:
        raise Refusal("required", f"{_can_state(subject)}. This one states nothing.", "ruling")
    return claims | _price(dispute, claims)


def _can_state(subject: Subject) -> str:
    return f"A ruling on a {subject.name} states {listed(subject.ruling_fields, 'or')}"


def _ids(played: Deal | Match | Record) -> list[str]:
    return [seat.id if isinstance(seat, Seat) else seat for seat in played.players]


def _claims_on_players(
    field: str, stated: Any, played: Deal | Match | Record
) -> dict[Claim, Value]:
    players = _ids(played)
    if field == "winner":
        check_seated(stated, players, field)
        return {Claim(field): stated}
    if field == "amounts" and isinstance(played, Stakes) and played.point_value is None:
        detail = "Amounts can be tested only if the deal has a point_value."
        raise Refusal("required", detail, field)
    # A player with no payout was paid nothing.
    claims = {Claim(field, player): 0 for player in players if field == "payouts"}
    for player, value in stated.items():
        check_seated(player, players, field, player)
        is_money = field in MONEY_FIELDS
        claims[Claim(field, player)] = (
            played.currency.exactly(value, field, player) if is_money else value
        )
    return claims


def _price(dispute: Dispute, claims: Claims) -> dict[Claim, Value]:
    """What the points charged for a lone hand come to, where the audit gives a point's value."""
    if dispute.point_value is None or Claim("points") not in claims:
        return {}
    price = dispute.currency.price(int(claims[Claim("points")]), dispute.point_value)
    return {Claim("amounts"): -price}
