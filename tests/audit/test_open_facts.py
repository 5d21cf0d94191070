"""What an audit says when it is not told everything, case by case."""

import json

import pytest

from tests.support.bulk import CASES
from tests.support.client import part_of

OPEN_FACTS = list(map(json.loads, (CASES / "open_facts.jsonl").read_text("utf-8").splitlines()))


def check(answer, expect):
    """Each expected entry of a list must be in the answer's. An empty list means none."""
    for name, wanted in expect.items():
        if wanted and isinstance(wanted, list):
            for entry in wanted:
                assert entry in [part_of(each, entry) for each in answer[name]], name
        else:
            assert answer[name] == wanted, name


@pytest.mark.parametrize("case", OPEN_FACTS, ids=lambda case: case["what"])
def test_an_open_fact_over_http(api, case):
    response = api.post(case["route"], case["request"])
    check({"status": response.status_code} | response.json, case["expect"])


@pytest.mark.parametrize("case", OPEN_FACTS, ids=lambda case: case["what"])
def test_the_command_line_says_the_same(api, cli, case):
    result = cli("audit", "-", "--workers", 1, input=json.dumps(case["request"]) + "\n")
    line, answer = json.loads(result.stdout), api.post(case["route"], case["request"]).json
    assert line.get("error", line) == answer | ({} if "error" in line else {"line": 1})
