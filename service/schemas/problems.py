"""The one exit for errors: RFC 9457 problems."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Annotated, NotRequired
from urllib.parse import quote

from typing_extensions import TypedDict

from service.limits import MAX_ERRORS
from service.schemas.answer_parts import About, given
from service.strict_json import BrokenJson
from solver.errors import Fault, Refusal, Step

_REFUSALS = (
    "broken_json duplicate_key not_a_number broken_text too_deep too_long too_large "
    "required wrong_type out_of_range unknown_value unknown_field unknown_parameter "
    "unknown_setting unknown_variant contradictory_fields contradictory_settings "
    "not_in_this_game unknown_card bare_integer flat_groups wrong_card_count "
    "too_many_copies invalid_meld card_not_held finer_than_minor_unit "
    "wrong_player_count duplicate_id unknown_player missing_player player_out put_out_wrongly "
    "broken_csv unknown_format not_text ambiguous_number "
    "no_winner two_winners drop_not_allowed impossible_points rejoin_not_allowed "
    "split_not_allowed game_over unknown_stock_card no_signing_key work_budget_spent "
    "unauthorized not_found method_not_allowed timeout bad_request not_ready "
    "internal_error unsupported_encoding overloaded ambiguous_text bare_rank "
    "knock_above_limit invalid_lay_off lay_off_after_gin unknown_language "
    "wrong_ruleset unfinished_deal loss_without_minus net_in_money minor_units "
    "rake_as_fraction"
).split()
# An illegal move is an error too, where a deal is needed whole: in a game, or for a view.
VIOLATIONS = (
    "wrong_first_player out_of_turn player_out deal_over already_drawn "
    "must_draw_first missing_discard wrong_card_drawn empty_pile too_many_copies "
    "card_not_held drop_not_allowed wrong_reshuffle no_valid_show already_submitted "
    "not_in_this_game discarded_taken_card invalid_meld too_many_melds "
    "invalid_lay_off joker_taken_from_waste wrong_pile nothing_to_pass must_knock "
    "knock_above_limit lay_off_after_gin not_from_seeds wrong_commitment"
).split()

FAILURE = Fault(
    "internal_error",
    "The referee failed, and gives no verdict. Quote the X-Request-ID to its operator.",
)


class FaultJson(TypedDict):
    pointer: Annotated[
        str, About("A JSON Pointer into the body, as a URI fragment.", examples=["#/groups/1/2"])
    ]
    code: Annotated[str, About(enum=list(dict.fromkeys([*_REFUSALS, *VIOLATIONS])))]
    detail: str


class ProblemJson(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    errors: Annotated[list[FaultJson], About(minItems=1, maxItems=MAX_ERRORS)]
    line: NotRequired[
        Annotated[int, About("In broken JSON, where the parser stopped. It counts from 1.")]
    ]
    column: NotRequired[Annotated[int, About("The same, in characters.")]]


def problem(status: int, faults: Sequence[Fault]) -> ProblemJson:
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": faults[0].detail + (" See `errors` for the rest." if len(faults) > 1 else ""),
        "errors": [
            {"pointer": _pointer(path), "code": code, "detail": detail}
            for code, detail, path in faults[:MAX_ERRORS]
        ],
    }


def _pointer(path: Sequence[Step]) -> str:
    steps = (str(step)[:200].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join("/" + quote(step, safe="", errors="replace") for step in steps)


def problem_of(refusal: Refusal) -> ProblemJson:
    if isinstance(refusal, BrokenJson):
        return {**problem(400, refusal.faults), **given(line=refusal.line, column=refusal.column)}
    return problem(422, refusal.faults)


def for_a_person(refusal: Refusal) -> str:
    """For a terminal: each fault after the place that it points at."""
    return " ".join(
        f"{'.'.join(map(_printable, path))}: {detail}" if path else detail
        for _, detail, path in refusal.faults[:MAX_ERRORS]
    )


def _printable(step: Step) -> str:
    return str(step) if str(step).isprintable() else repr(step)
