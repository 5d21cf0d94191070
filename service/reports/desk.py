"""The parts of a page that the desk fetches, by asking a route for MEDIA_TYPE in place of JSON."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from service.config import Config
from service.judging import Judgement
from service.language.languages import for_print
from service.operations import WITH_RECEIPTS
from service.reports.answered import Answered
from service.reports.rendering import render
from service.stored_receipts import judge_again
from service.strict_json import Json
from solver.pacing import paced
from solver.rules.setting import Subject

MEDIA_TYPE = "text/vnd.rummy-desk+html"


def draw_for_the_desk(judgement: Judgement, config: Config) -> str | None:
    """Return None for an operation that the desk does not draw."""
    name, answer = judgement.operation.name, judgement.answer
    if name == "read_hand":
        return render("desk_as_read.html", hand=answer)
    if name in WITH_RECEIPTS:
        with _for_the_desk(judgement.as_sent(), config):
            return render("desk_result.html", case=Answered.in_full(judgement), steps_of=steps_of)
    if name != "verify_receipt":
        return None
    # Under the finding stands what was signed, whatever the text around the receipt said.
    with _for_the_desk((answer["contents"] or {}).get("request", {}), config):
        return render(
            "desk_result.html",
            found=answer,
            came_apart=judgement.request.report is not None,
            case=_what_was_signed(answer),
            steps_of=steps_of,
        )


def _for_the_desk(sent: Json, config: Config) -> AbstractContextManager[None]:
    stated = (each.get("currency") for each in (sent, *(sent.get(name, {}) for name in Subject)))
    return for_print(next(filter(None, stated), config.letterhead.currency))


def _what_was_signed(found: Json) -> Answered | None:
    contents = found["contents"]
    if found["reproduced"]:
        return Answered.in_full(judge_again(contents))
    if contents and contents["operation"] in WITH_RECEIPTS:
        return Answered(contents["operation"], contents["request"], contents["answer"])
    return None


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
