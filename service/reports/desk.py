"""The parts of a page that the desk fetches, by asking a route for MEDIA_TYPE in place of JSON."""

from dataclasses import replace

from service.operations import BY_NAME
from service.receipts.receipt import judged_again
from service.reports.answered import Answered
from service.reports.rendering import render
from service.reports.steps import steps_of
from service.wire.strict_json import Json

MEDIA_TYPE = "text/vnd.rummy-desk+html"


def draw_result(case: Answered) -> str:
    return render("desk_result.html", case=case, steps_of=steps_of)


def draw_verification(found: Json, *, came_apart: bool) -> str:
    """Under the finding stands what was signed, whatever the text around the receipt said.

    A report `came_apart` if it was sent beside the receipt.
    """
    signed, contents = None, found["contents"]
    if found["reproduced"]:
        signed = replace(Answered.in_full(*judged_again(contents)), answer=contents["answer"])
    elif contents and (operation := BY_NAME.get(contents["operation"])):
        signed = Answered(operation, contents["request"], contents["answer"])
    return render(
        "desk_result.html", found=found, came_apart=came_apart, case=signed, steps_of=steps_of
    )


def draw_as_read(hand: Json) -> str:
    return render("desk_as_read.html", hand=hand)
