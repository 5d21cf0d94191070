"""The audit of what a platform charged in each deal of a game."""

import pytest

from tests.support.client import AUDIT, SHOW
from tests.support.examples import A_GAME


def charged(points, before=40, after=({"type": "deal", "winner": "a", "points": {"b": 60}},)):
    seats = [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {"id": "b", "outcome": "first_drop"},
        {"id": "c", "outcome": "missed_turns"},
    ]
    first = {"type": "deal", "winner": "a", "points": {"b": 30, "c": before}}
    second = {
        "type": "deal",
        "id": "d2",
        "wild_joker": "7H",
        "players": seats,
        "ruled": {"winner": "a", "points": {"c": points}},
    }
    return {"game": A_GAME | {"events": [first, second, *after]}}


def test_a_wrong_charge_is_found_with_what_followed_from_it(api):
    answer = api.answer(AUDIT, charged(80))
    assert (answer["finding"], answer["violation"]["event"], answer["violation"]["id"]) == (
        "overturned",
        1,
        "d2",
    )
    assert answer["differences"] == [
        {"field": "points", "player": "c", "event": 1, "ruled": 80, "correct": 40}
    ]
    said = "c was put out wrongly at the 2nd event, on 120 points, and should have stayed in on 80"
    assert said in str(answer["explanation"])
    assert {"setting": "missed_turns_penalty", "value": 80} in answer["would_hold_under"]


@pytest.mark.parametrize(
    ("audit", "said"),
    [
        (
            charged(60, 2, [{"type": "deal", "winner": "a", "points": {"b": 2, "c": 40}}]),
            "put out wrongly at the 3rd event, on 102 points, and should have stayed in on 82",
        ),
        (
            charged(20, 70, []),
            "stayed in after the 2nd event on 90 points, and should have been put out on 110",
        ),
        (charged(41, 2, []), "stands on 43 points by the platform, and should on 42"),
    ],
)
def test_a_wrong_charge_may_tell_later_or_the_other_way_or_not_at_all(api, audit, said):
    assert said in str(api.answer(AUDIT, audit)["explanation"])


def test_right_charges_are_upheld_and_a_forbidden_event_is_undecidable(api):
    right = api.answer(AUDIT, charged(40, after=[]))
    assert (right["finding"], right["violation"]) == ("upheld", None)
    assert (
        api.answer(AUDIT, charged(40, after=[]) | {"ruling": {"payouts": {}}})["finding"]
        == "undecidable"
    )
    forbidden = api.answer(AUDIT, charged(40))
    assert (forbidden["finding"], forbidden["violation"]["code"]) == (
        "undecidable",
        "missing_player",
    )
    assert len(forbidden["result"]["scoreboard"]) == 2
    stranger = charged(40, after=[{"type": "leave", "player": "z"}])
    assert api.refusal(AUDIT, stranger) == ("#/game/events/2/player", "unknown_player")
    assert api.refusal(AUDIT, {"game": A_GAME}) == ("#/ruling", "required")
