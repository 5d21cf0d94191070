"""What an audit says when it is not told everything, case by case."""

import json

import pytest

from service.reports.desk import MEDIA_TYPE
from tests.support.bulk import CASES
from tests.support.client import AUDIT, VERIFY, audit, part_of
from tests.support.disputes import DEAL, GROUPED, LOOSE, losing, ruled
from tests.support.matches import game, won
from tests.support.reports import html_of, said_in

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


UNGROUPED = {
    "type": "deal",
    "wild_joker": "7H",
    "players": [DEAL["players"][0], {"id": "b", "outcome": "in_play"} | LOOSE],
}
OVER = won("a", b=80), won("a", b=80)


@pytest.mark.parametrize(
    ("events", "paid", "finding"),
    [
        ([UNGROUPED, *OVER], {"a": 50}, "undecidable"),
        ([UNGROUPED, UNGROUPED], {"a": 51}, "overturned"),
        ([won("a", b=80), won("a", b=20), UNGROUPED], {"a": 50}, "upheld"),
        ([won("a", b=80), won("a", b=20), UNGROUPED], {"b": 50}, "overturned"),
    ],
)
def test_a_games_payouts_are_tested_as_far_as_its_open_charges_allow(api, events, paid, finding):
    answer = audit(api, {"payouts": paid}, game=game("ab", *events, rake_percent=0))
    assert (answer["finding"], answer["remedies"]) == (finding, [])


@pytest.mark.parametrize(("fee", "paid"), [(100, 18000), (10000, 180)])
def test_a_games_money_in_minor_units_is_refused(api, fee, paid):
    played = game("ab", *OVER, entry_fee=fee, rake_percent=10)
    body = {"game": played, "ruling": {"payouts": {"a": paid}}}
    assert api.refusal(AUDIT, body)[1] == "minor_units"


@pytest.mark.parametrize(
    ("body", "guess"),
    [
        (losing(GROUPED, {}, {"role": None}, 95), "for a wrong show"),
        (losing(LOOSE, {}, {}, 40), "melds count: 2C"),
        ({"game": game("ab", ruled(UNGROUPED, b=95), won("a", b=20))}, "stayed in on 35"),
        ({"game": game("ab", *OVER), "ruling": {"payouts": {"a": 45}}}, "A rake of"),
    ],
)
def test_no_explanation_or_report_states_one_reading_as_a_fact(api, body, guess):
    answer = api.post(AUDIT, body).json
    assert answer["missing"]
    assert guess not in str(answer["explanation"]) + said_in(html_of(body | {"player": "b"}))


@pytest.mark.parametrize("at_the_top", [True, False])
def test_an_audit_and_its_report_are_in_the_currency_that_it_names(api, at_the_top):
    chips = {"currency": "CHIPS"}
    body = {"deal": DEAL} | chips if at_the_top else {"deal": DEAL | chips}
    body["ruling"] = {"points": {"b": 20}}
    assert api.answer(AUDIT, body)["currency"] == "CHIPS"
    assert "You are owed 2.00 CHIPS" in said_in(html_of(body | {"player": "b"}))


@pytest.mark.parametrize("case", OPEN_FACTS[:-1], ids=lambda case: case["what"])
def test_a_receipt_keeps_a_fact_open(api, case):
    receipt = api.answer(f"{AUDIT}?receipt=true", case["request"])["receipt"]
    assert api.answer(VERIFY, {"receipt": receipt})["reproduced"]


@pytest.mark.parametrize("case", OPEN_FACTS[:-1], ids=lambda case: case["what"])
def test_the_desk_draws_a_case_with_an_open_fact(api, case):
    response = api.post(AUDIT, case["request"], headers={"Accept": MEDIA_TYPE})
    assert (response.status_code, 'role="status"' in response.text) == (200, True)
