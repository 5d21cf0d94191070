"""What each route gives once a request's budget of work is spent."""

from service.web import api as api_module
from tests.support.client import BATCH, GAME, SPOILT, VALID, audit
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
