"""A replayed record as the steps that the desk goes through, up to and with an illegal move."""

from collections.abc import Iterator
from typing import NamedTuple

from service.wire.strict_json import Json
from solver.pacing import paced


class Seat(NamedTuple):
    player: str
    hand: list[str]
    last_turn: Json | None = None


class Step(NamedTuple):
    """What happened, and the table after it. To keep a long record small, it has only changes."""

    seats: list[Seat]
    table: Json  # With `open_card`, and all but the first with `stock_size`.
    jokers: list[str]
    player: str | None = None
    turn: Json | None = None
    after_reshuffle: bool = False
    called_off_at: int | None = None
    illegal_move: Json | None = None


def steps_of(replay: Json, moves: list[Json]) -> Iterator[Step]:
    seats = {each["player"]: Seat(each["player"], each["hand"]) for each in replay["dealt"]}
    jokers, next_move = replay["jokers"], 0
    yield Step([*seats.values()], {"open_card": replay["open_card"]}, jokers)

    def has_reshuffle(until: int) -> bool:
        return any(move["move"] == "reshuffle" for move in moves[next_move:until])

    for turn in paced(replay["turns"]):
        player = turn["player"]
        seats[player] = Seat(player, turn["hand"], turn)
        changed = [seats[player]]
        if turn.get("second_joker_open") and jokers is replay["jokers"]:
            jokers, changed = jokers + replay["second_jokers"], [*seats.values()]
        yield Step(changed, turn, jokers, player, turn, has_reshuffle(turn["move"]))
        next_move = turn["move"] + 1

    # These two can come in the middle of a turn.
    violation, now = replay["violation"], replay.get("state") or {}
    held = [seats[player]._replace(hand=hand) for player, hand in now.get("hands", {}).items()]
    legal = violation["move"] if violation else len(moves)
    for index in range(next_move, legal):
        if moves[index]["move"] == "void":
            yield Step(held, now, jokers, called_off_at=index)
    if violation:
        move = moves[legal] if moves else {}
        reshuffled = has_reshuffle(legal)
        yield Step(held, now, jokers, move.get("player"), None, reshuffled, illegal_move=move)
