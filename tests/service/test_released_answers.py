"""What each release answered, which every later one must still answer. Never edit those files.

They hold facts. Wording, and the choice among equally good groupings, are left out.
"""

import json

import pytest

from tests.support.client import part_of
from tests.support.contract import ROOT

_NOT_FACTS = {"detail", "explanation", "engine", "title"}
_CHOSEN_AMONG_EQUALS = {"groups", "deadwood", "deadwood_points", "discard", "lay_offs"}
# New settings are new things to try, so these lists may grow.
_MAY_GROW = {"would_hold_under"}
_FOLLOW_FROM_THOSE = {"other_house_rule", "misjudged", "miscounted"}

_STORED = ROOT / "tests" / "stored" / "answers"
RECORDS = {
    f"{file.stem}:{number}": json.loads(line)
    for file in sorted(_STORED.glob("*.jsonl"))
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
}
# These audits guessed a hand's groups, or priced points that have no price.
WRONG_WHEN_RELEASED = {f"1.0.0:{line}" for line in (3, 21, 49, 55, 61, 63)} | {
    f"1.1.0:{line}" for line in (153, 159, 167, 170, 185, 189, 191, 199)
}


def facts_of(answer, left_out=_NOT_FACTS):
    if isinstance(answer, list):
        return list(map(facts_of, answer))
    if not isinstance(answer, dict):
        return answer
    return {
        key: facts_of(value, _NOT_FACTS | _CHOSEN_AMONG_EQUALS if key == "best" else _NOT_FACTS)
        for key, value in answer.items()
        if key not in left_out
    }


def kept(answer, facts):
    """As much of today's answer as the release gave."""
    found = part_of(answer, facts)
    for name in _MAY_GROW & facts.keys() & answer.keys():
        found[name] = [each for each in answer[name] if each in facts[name]]
        if answer[name] and not facts[name]:
            own = [cause for cause in answer["causes"] if cause not in _FOLLOW_FROM_THOSE]
            found["causes"] = own + [each for each in facts["causes"] if each in _FOLLOW_FROM_THOSE]
    return found


@pytest.mark.parametrize("name", RECORDS)
def test_a_released_answer_is_still_given(api, name):
    record = RECORDS[name]
    facts = record["facts"]
    response = api.http.post(record["route"], data=record["body"])
    assert response.status_code == record["status"]
    assert (kept(response.json, facts) == facts) == (name not in WRONG_WHEN_RELEASED)


def test_a_changed_or_missing_fact_would_be_noticed():
    facts = {"points": 10, "would_hold_under": [{"setting": "ace"}], "causes": []}
    assert kept(facts | {"new": 1}, facts) == facts
    for change in ({"points": 11}, {"would_hold_under": []}, {"causes": ["miscounted"]}):
        assert kept(facts | change, facts) != facts
