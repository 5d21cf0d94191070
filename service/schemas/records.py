"""The record of a deal: its moves, what replaying it finds, and one player's view of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, NotRequired, TypeVar

from typing_extensions import TypeAliasType, TypedDict

from service.limits import MAX_MOVES
from service.schemas.answer_parts import (
    About,
    CardName,
    CardNamesJson,
    CautionJson,
    EchoJson,
    Remarks,
    Signable,
    Stamp,
    echo,
    given,
    name_of_card,
    remarks_on,
    stamp,
    write_warnings,
)
from service.schemas.deals import SettlementJson, write_settlement
from service.schemas.fields import (
    ByPlayer,
    CardField,
    CardsField,
    Choice,
    Flag,
    GroupsField,
    ListOf,
    PlayerId,
    Players,
    SomeCards,
    Stake,
    WholeNumber,
    doc,
)
from service.schemas.hands import LayOffSchema, VerdictJson, write_verdict
from service.schemas.problems import VIOLATIONS
from service.schemas.reader import Nested, Tagged
from service.schemas.request_parts import (
    CutsSchema,
    PlayRequest,
    PlaySchema,
    RemarksSchema,
    Reported,
    ReportedSchema,
    StakesSchema,
)
from service.schemas.shuffles import SeededDealJson, Shuffle, write_seeded_deal
from service.strict_json import Json
from solver.cards import NAMES, spell
from solver.deal import Outcome
from solver.errors import Refusal
from solver.games import MOVES
from solver.notation import MAX_CARDS
from solver.pacing import paced_in_lots
from solver.play.deal import View
from solver.play.record import (
    Discard,
    LegalMove,
    Move,
    Option,
    Phase,
    PlayersMove,
    Record,
    Replay,
    TableNow,
    Turn,
    Violation,
)
from solver.rules.rules import Rules
from solver.table import CUT_FIELDS

MOVE_NAMES = [move.name for move in MOVES]
_OF_THE_PLATFORM = [move.name for move in MOVES if not issubclass(move, PlayersMove)]


class MoveSchema(RemarksSchema[Move]):
    builds = Move

    move = Choice(MOVE_NAMES, attribute="name", required=True)
    player = PlayerId()
    pile = Choice(["stock", "waste"], data_key="from", metadata=doc("The pile that is drawn from."))
    card = CardField(
        metadata=doc("The card that is discarded, or that the platform logged as drawn.")
    )
    discard = CardField(
        metadata=doc(
            "The card laid aside. A `knock` leaves it out only for big gin. For a `miss` it is "
            "the automatic discard, if the player had drawn."
        )
    )
    groups = GroupsField(metadata=doc("A `knock` with none is melded at its best."))
    lay_offs = ListOf(
        Nested(LayOffSchema), metadata=doc("In gin: each `meld` is one of the knocker's groups.")
    )
    meld = WholeNumber(0, MAX_CARDS, metadata=doc("Counted from 0, in the order put down."))
    cards = SomeCards()
    stock = CardsField(metadata=doc("The new stock, top first, as much of it as is known."))
    whole = Flag(metadata=doc("True says that `stock` is all of it, so a card missing is illegal."))


MOVE = Tagged(MoveSchema, "move", {move.name: move for move in MOVES})


class MoveOfAPlayer(Nested[Move]):
    """A move as a player sent it, less all that is not the player's to say."""

    def __init__(self, **options: Any) -> None:
        super().__init__(MoveSchema, **options)

    def read(self, value: object) -> Move:
        if not isinstance(value, dict):
            return MOVE.read(value)
        kind = value.get("move")
        if kind in _OF_THE_PLATFORM:
            raise Refusal("unknown_value", f"Only the platform can {kind}.", "move")
        ignored = ["id", "at", "meta", "costs"]
        if kind == "draw":
            ignored.append("card")
        own = {name: each for name, each in value.items() if name not in ignored}
        return MOVE.read(own | {"player": "the viewer"})

    def write(self, value: Move) -> Json:
        return MOVE.write(value)


class Moves(ListOf[Move]):
    def __init__(self) -> None:
        super().__init__(MOVE, MAX_MOVES, required=True)

    def pace(self, items: list[object]) -> Iterable[object]:
        return paced_in_lots(items)


# It has the fields of a move in a request, and `costs`.
LegalMoveJson = TypeAliasType("LegalMoveJson", Json)
ActionJson = TypeAliasType("ActionJson", Annotated[str, About(enum=MOVE_NAMES)])


def write_legal_move(legal: LegalMove) -> LegalMoveJson:
    return {**MOVE.write(legal.move), **given(costs=legal.costs)}


def write_options(options: Iterable[Option]) -> list[LegalMoveJson]:
    written: list[Json] = []
    for option in options:
        move: Json = {"move": option.move.name, "player": option.player}
        move |= given(**{"from": option.pile}, meld=option.meld, costs=option.costs)
        if option.discards is None:
            written.append(move)
        else:
            key = "card" if option.move is Discard else "discard"
            written += [{**move, key: NAMES[card]} for card in option.discards]
    return written


T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Record, PlayRequest, Reported):
    def move_at(self, place: int) -> Move | None:
        """A record with no moves can still be illegal at the first, by who is to play."""
        return self.moves[place] if self.moves else None


class RecordSchema(StakesSchema[T], CutsSchema[T], PlaySchema[T]):
    open_card = CardField(
        metadata=doc("The card that opened the waste. There is none under `eleventh_card`.")
    )
    point_value_step = Stake(
        metadata=doc(
            "Raise rummy: added to `point_value` each time play comes round to the starting seat."
        )
    )
    point_value_max = Stake(metadata=doc("Raise rummy: the most that a point comes to be worth."))
    players = Players(required=True)
    shuffle = Shuffle()
    hands = ByPlayer(CardsField())
    stock = CardsField(metadata=doc("Top first, as much of it as is known."))
    stock_size = WholeNumber(0, MAX_CARDS, metadata=doc("If `stock` is not all of it."))
    toss = ByPlayer(CardField())
    first_player = PlayerId(
        metadata=doc("By default the seeds' choice, the toss's winner, or else the first seat.")
    )
    moves = Moves()


class ReplayRequestSchema(ReportedSchema[ReplayRequest], RecordSchema[ReplayRequest]):
    """It needs `hands`, `stock` or `stock_size`, the cuts and `open_card`, or else `shuffle`.

    With both, the cards that it lists are checked against the seeds.
    """

    builds = ReplayRequest


_ROOM_TO_END = 20  # Moves that are kept for calling a deal off, or for the losers' groups.


@dataclass(frozen=True, kw_only=True)
class ViewRequest(ReplayRequest):
    player: str
    move: PlayersMove | None = None

    @property
    def own_move(self) -> PlayersMove | None:
        return self.move and replace(self.move, player=self.player)


class ViewRequestSchema(ReportedSchema[ViewRequest], RecordSchema[ViewRequest]):
    """A record, as for a replay, and the player whose view is wanted."""

    builds = ViewRequest

    player = PlayerId(required=True)
    move = MoveOfAPlayer(
        metadata=doc("A move as this player sent it. It is made after `moves`, if it is legal.")
    )


class IllegalMoveJson(Remarks):
    """The first illegal move."""

    move: Annotated[int, About("An index into `moves`.")]
    code: Annotated[str, About(enum=VIOLATIONS)]
    detail: str


def write_violation(violation: Violation | None, request: ReplayRequest) -> IllegalMoveJson | None:
    if violation is None:
        return None
    move, message = violation
    written: IllegalMoveJson = {
        **remarks_on(request.move_at(move)),
        "move": move,
        "code": message.code,
        "detail": str(message),
    }
    return written


class ShowJson(Remarks):
    player: str
    move: int
    hand: VerdictJson


class DealtHandJson(TypedDict):
    player: str
    hand: CardNamesJson


# `from` is a word of Python's own, so no class can declare it.
_DrewFrom = TypedDict(
    "_DrewFrom", {"from": Annotated[str | None, About("`stock` or `waste`, if a card was drawn.")]}
)


class TurnJson(Remarks, _DrewFrom):
    """A turn, or a drop or leaving out of turn, and the table after it."""

    player: str
    move: Annotated[int, About("The index of its last move.")]
    ended_by: ActionJson
    drew: CardName | None
    discarded: CardName | None
    hand: Annotated[CardNamesJson, About("This player's. The other hands are as they last were.")]
    outcome: Annotated[Outcome | None, About("Null while the player plays on.")]
    open_card: CardName | None
    stock_size: int
    table_melds: NotRequired[
        Annotated[list[CardNamesJson], About("In `basic`, when they have changed.")]
    ]
    second_joker_open: NotRequired[bool]


def _write_turn(turn: Turn, request: ReplayRequest) -> TurnJson:
    melds = None if turn.table_melds is None else list(map(spell, turn.table_melds))
    return {
        "player": turn.player,
        "move": turn.move,
        "ended_by": turn.ended_by,
        "drew": name_of_card(turn.drew),
        "from": turn.drew_from,
        "discarded": name_of_card(turn.discarded),
        "hand": spell(turn.hand),
        "outcome": turn.out,
        "open_card": name_of_card(turn.open_card),
        "stock_size": turn.stock_size,
        **given(table_melds=melds, second_joker_open=turn.second_joker_open or None),
        **remarks_on(request.move_at(turn.move)),
    }


class TableNowJson(TypedDict):
    """The deal after its last legal move."""

    to_play: Annotated[str | None, About("Null once play is over.")]
    phase: Phase
    hands: dict[str, CardNamesJson]
    open_card: CardName | None
    stock_size: int
    legal_moves: list[LegalMoveJson]


def _write_table(table: TableNow) -> TableNowJson:
    return {
        "to_play": table.to_play,
        "phase": table.phase,
        "hands": {player: spell(hand) for player, hand in table.hands.items()},
        "open_card": name_of_card(table.open_card),
        "stock_size": table.stock_size,
        "legal_moves": list(map(write_legal_move, table.legal_moves)),
    }


class ReplayJson(Signable):
    legal: bool
    violation: IllegalMoveJson | None
    settlement: Annotated[
        SettlementJson | None, About("Null if the record is unfinished or illegal.")
    ]
    shows: list[ShowJson]
    dealt: Annotated[list[DealtHandJson], About("The hands before the first move, in seat order.")]
    open_card: Annotated[CardName | None, About("Null under `eleventh_card`.")]
    from_seeds: NotRequired[Annotated[SeededDealJson, About("If the record has `shuffle`.")]]
    jokers: Annotated[CardNamesJson, About("The cards that are jokers from the start.")]
    second_jokers: Annotated[
        CardNamesJson,
        About("The cards that become jokers too, from a turn with `second_joker_open`."),
    ]
    turns: list[TurnJson]
    state: TableNowJson
    warnings: list[CautionJson]


def write_replay(request: ReplayRequest, replay: Replay, rules: Rules) -> ReplayJson:
    settlement: SettlementJson | None = None
    if replay.settlement:
        settlement = {**write_settlement(replay.settlement), "final": replay.is_final}
    # What the record lists comes before what its seeds deal.
    hands = {**replay.layout.hands, **(request.hands or {})}
    open_card = replay.layout.open_card if request.open_card is None else request.open_card
    first_jokers = replay.table.before_second_joker().jokers
    return {
        **echo(request),
        "legal": replay.violation is None,
        "violation": write_violation(replay.violation, request),
        "settlement": settlement,
        "shows": [
            {
                **remarks_on(request.move_at(move)),
                "player": player,
                "move": move,
                "hand": write_verdict(hand),
            }
            for player, move, hand in replay.shows
        ],
        "dealt": [{"player": player, "hand": spell(hands[player])} for player in request.players],
        "open_card": name_of_card(open_card),
        **given(from_seeds=request.shuffle and write_seeded_deal(request.shuffle, replay.layout)),
        "jokers": spell(sorted(first_jokers)),
        "second_jokers": spell(sorted(replay.table.jokers - first_jokers)),
        "turns": [_write_turn(turn, request) for turn in replay.turns],
        "state": _write_table(replay.table_now()),
        "warnings": write_warnings(replay.warnings),
        **stamp(rules),
    }


class SeatInViewJson(TypedDict):
    id: str
    hand_size: int
    outcome: Outcome


# It has no `meta` and no receipt, as either may hold what the player must not see.
class ViewJson(Stamp):
    """All that one player may know. It can be sent to that player as it is."""

    id: NotRequired[EchoJson]
    player: str
    hand: CardNamesJson
    to_play: Annotated[str | None, About("Null once play is over.")]
    phase: Phase
    wild_joker: NotRequired[Annotated[str | None, About("As the record or its seeds give it.")]]
    second_wild_joker: NotRequired[Annotated[str | None, About("Null while it is closed.")]]
    jokers: CardNamesJson
    first_upcard: NotRequired[Annotated[CardName, About("The card that opened the waste.")]]
    waste: Annotated[CardNamesJson, About("Top first.")]
    stock_size: int
    table_melds: NotRequired[
        Annotated[
            list[CardNamesJson],
            About("In `basic`, the melds. For a defender in gin, the knocker's groups."),
        ]
    ]
    still_in: Annotated[list[str], About("Those whose `outcome` is `in_play`.")]
    players: list[SeatInViewJson]
    legal_moves: Annotated[
        list[LegalMoveJson],
        About("This player's own. A move that puts cards down is listed without them."),
    ]
    needs_reshuffle: Annotated[
        bool, About("The stock is empty, and the platform should add the move `reshuffle`.")
    ]
    needs_void: NotRequired[
        Annotated[
            bool,
            About("The record is nearly too long, and the platform should add the move `void`."),
        ]
    ]
    accepted_move: NotRequired[
        Annotated[LegalMoveJson, About("The request's `move`, as the platform should record it.")]
    ]


def write_view(request: ViewRequest, view: View, rules: Rules) -> ViewJson:
    named_cuts = zip(CUT_FIELDS[: rules.wild_ranks], view.table.cuts, strict=False)
    cuts: Any = {name: cut and str(cut) for name, cut in named_cuts}
    melds = None if view.table_melds is None else list(map(spell, view.table_melds))
    is_full = len(request.moves) >= MAX_MOVES - _ROOM_TO_END and view.to_play is not None
    move = request.own_move
    return {
        **given(id=request.id),
        "player": view.player,
        "hand": spell(view.hand),
        "to_play": view.to_play,
        "phase": view.phase,
        **cuts,
        "jokers": spell(sorted(view.table.jokers)),
        **given(first_upcard=name_of_card(view.first_upcard)),
        "waste": spell(view.waste),
        "stock_size": view.stock_size,
        **given(table_melds=melds),
        "still_in": [seat.id for seat in view.seats if seat.outcome is Outcome.IN_PLAY],
        "players": [
            {"id": id_, "hand_size": size, "outcome": how} for id_, size, how in view.seats
        ],
        "legal_moves": write_options(view.legal_moves),
        "needs_reshuffle": view.needs_reshuffle,
        **given(needs_void=is_full or None, accepted_move=move and MOVE.write(move)),
        **stamp(rules),
    }
