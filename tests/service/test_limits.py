"""What each route gives once a request's budget of work is spent."""

from contextlib import suppress
from itertools import count

from service.web import api as api_module
from solver.pacing import OverBudget, pause
from tests.solver.audit.asking import audited
from tests.support.client import BATCH, GAME, SPOILT, VALID, audit
from tests.support.disputes import RECORD, SHOW
from tests.support.examples import A_GAME


def test_a_spent_budget_keeps_the_finding_and_says_that_rules_went_untried(api, monkeypatch):
    monkeypatch.setattr(api_module, "WORK_BUDGET_SECONDS", -1)
    answer = audit(api, {"valid": True}, hand=SPOILT)
    assert (answer["finding"], answer["all_changes_tried"]) == ("overturned", False)
    assert "misjudged" not in answer["causes"]


def test_a_spent_budget_refuses_a_game_and_the_rest_of_a_batch(api, monkeypatch):
    monkeypatch.setattr(api_module, "WORK_BUDGET_SECONDS", -1)
    assert api.refusal(GAME, A_GAME)[1] == "work_budget_spent"
    [result] = api.answer(BATCH, {"hands": [VALID]})["results"]
    assert result["error"]["errors"][0]["code"] == "work_budget_spent"


def test_a_budget_that_runs_out_at_any_point_never_changes_the_sums():
    events = [
        {"type": "deal", "winner": "a", "points": {"b": 40, "c": 20}},
        {
            "type": "deal",
            "winner": "a",
            "points": {"b": 40, "c": 20},
            "ruled": {"points": {"b": 80}},
        },
        {"type": "rejoin", "player": "b"},
        {"type": "deal", "replay": RECORD | {"point_value": None, "moves": SHOW}},
    ]
    game = {"variant": "pool_101", "entry_fee": "100", "players": list("abc"), "events": events}
    body = {"game": game, "ruling": {"payouts": {"a": "400.00"}}}
    whole = audited(body)[1].sums
    assert len(whole.remedies) == 2
    answered = 0
    for last_pause in range(60):
        pauses = count()

        def spend(pauses=pauses, last_pause=last_pause):
            if next(pauses) == last_pause:
                raise OverBudget

        token = pause.set(spend)
        with suppress(OverBudget):
            assert audited(body)[1].sums == whole
            answered += 1
        pause.reset(token)
    assert 0 < answered < 60
