"""An exam as a table of hands, and how such a table is known when it comes back."""

from collections.abc import Mapping

from service.schemas.request_parts import PlayRequest
from service.strict_json import Json
from solver.cards import NAMES, in_a_row
from solver.exam.exam import write_exam
from solver.games import game_of
from solver.rules import SETTINGS, Rules

_ID = "exam-"


def is_of_an_exam(cells: Mapping[str, str]) -> bool:
    """The column alone is not enough, as an export from a message queue may have one too."""
    return "topic" in cells and "groups" in cells and cells.get("id", "").startswith(_ID)


def as_the_game_takes_it(audit: Json, rules: Rules | None) -> None:
    """An exam has `groups` and `points` in every game. A request may need other fields."""
    if rules is None:
        return
    game, hand, ruling = game_of(rules), audit["hand"], audit["ruling"]
    if "groups" in hand and (audit.get("submitted") is False or not game.takes_groups):
        hand["cards"] = sum(hand.pop("groups"), ())
    if "points" in ruling and game.charge_needs_both_hands:
        ruling["deadwood"] = ruling.pop("points")


def rows_of(
    named: PlayRequest, rules: Rules, seed: int, *, with_answers: bool
) -> list[dict[str, object]]:
    """The rows name their rules, so that they are marked by those."""
    rows, variant = [], named.variant
    has_losers = rules.is_affected_by(SETTINGS["deal_show"])
    settings = {name: "null" if value is None else value for name, value in named.overrides.items()}
    for number, question in enumerate(write_exam(rules, seed), 1):
        first, second = question.cuts
        valid, points = question.answer(rules) if with_answers else ("", "")
        row = {
            "id": f"{_ID}{seed}-{number:04}",
            "topic": question.topic,
            "variant": None if variant == "points" else variant,
            **settings,
            "wild_joker": first or "",
            "second_wild_joker": second or "none" if rules.wild_ranks > 1 else None,
            "open_card": question.open_card and NAMES[question.open_card],
            "groups": " | ".join(map(in_a_row, question.groups)),
            "role": question.role,
            "may_discard": question.may_discard,
            "had_turn": question.loser.had_turn if has_losers else None,
            "submitted": question.loser.submitted if has_losers else None,
            "valid": valid,
            "points": points,
        }
        rows.append({name: _as_a_cell(value) for name, value in row.items() if value is not None})
    return rows


def _as_a_cell(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else str(value)
