"""The audit of what a platform charged in each deal of a game."""

import pytest

from tests.solver.audit.test_sums import sums
from tests.support import disputes
from tests.support.client import AUDIT, SHOW
from tests.support.disputes import ruled
from tests.support.examples import A_GAME
from tests.support.matches import game, rejoin, won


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


def test_no_points_is_the_right_ruling_on_a_void_deal_of_a_game(api):
    played = game("ab", ruled({"type": "deal", "void": True}, b=0))
    assert api.answer(AUDIT, {"game": played})["finding"] == "upheld"


def test_the_least_fee_for_a_forbidden_rejoin_is_not_forgotten(api):
    events = ruled(won("a", b=80, c=80), b=80), won("c", a=2, b=80), rejoin("b")
    played = game("abc", *events, entry_fee="0.01")
    assert sums(api.answer(AUDIT, {"game": played}))["b"] == "rejoined_later"


def test_a_rejoin_that_only_a_wrong_score_allowed_is_where_the_game_went_astray(api):
    """c truly has 80, which is too many for b to come back. The platform gave c 20."""
    events = ruled(won("a", b=80, c=80), c=20), won("c", a=2, b=80), rejoin("b")
    played = game("abc", *events, won("a", b=80, c=2), won("a", c=80))
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {"a": "100"}}})
    assert sums(answer) == {"b": "rejoined_later", "c": "remedy 25.00"}


def test_no_house_rule_is_said_to_uphold_a_game_that_breaks_it_too(api):
    played = game("ab", won("a", b=80), won("a", b=80), rejoin("b"))
    answer = api.answer(AUDIT, {"game": played, "ruling": {"payouts": {"a": "50"}}})
    assert (answer["finding"], answer["would_hold_under"]) == ("undecidable", [])


@pytest.mark.parametrize(("variant", "limit"), [("pool_101", 101), ("pool_201", 201)])
def test_a_prize_that_is_paid_one_point_early_shows_who_was_put_out(api, variant, limit):
    deals = [won("a", b=50)] * (limit // 50)
    dispute = {"game": game("ab", *deals, variant=variant), "ruling": {"payouts": {"a": "50"}}}
    answer = api.answer(AUDIT, dispute)
    assert (answer["finding"], answer["violation"]["code"]) == ("overturned", "put_out_wrongly")
    assert answer["remedies"] == [{"player": "b", "amount": "25.00"}]
    for reader in ({}, {"player": "b"}):
        page = api.post(f"{AUDIT}?report=true", dispute | reader).text
        assert f"below the limit of {limit}" in page


def test_a_wrong_total_that_put_a_player_out_has_a_remedy(api):
    last = won("a", b=20) | {"ruled": {"totals": {"a": 0, "b": 104}}}
    answer = api.answer(
        AUDIT, {"game": game("ab", won("a", b=70), last), "ruling": {"payouts": {"a": "50"}}}
    )
    wrong = {"field": "totals", "player": "b", "event": 1, "ruled": 104, "correct": 90}
    assert (answer["differences"], answer["remedies"]) == (
        [wrong],
        [{"player": "b", "amount": "25.00"}],
    )


@pytest.mark.parametrize("reader", [{}, {"player": "b"}])
def test_a_game_that_lacks_events_has_a_report(api, reader):
    event = {
        "type": "deal",
        "wild_joker": "7H",
        "players": disputes.DEAL["players"],
        "ruled": {"points": {"c": 30}},
    }
    dispute = {
        "game": game("abcd", event),
        "not_known": ["events"],
        "ruling": {"payouts": {"a": "9"}},
    }
    assert (
        "a part of the game is missing" in api.post(f"{AUDIT}?report=true", dispute | reader).text
    )
    desk = api.post(AUDIT, dispute, headers={"Accept": "text/vnd.rummy-desk+html"})
    assert "30 points instead of 20" in desk.text
