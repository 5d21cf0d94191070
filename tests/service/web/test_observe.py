import json
from urllib.parse import urljoin

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.web import app
from solver.games.game import Game
from tests.support.client import AUDIT, BATCH, SPOILT, VALID, VALIDATE, Client
from tests.support.contract import SPEC


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {
        (each.name, *sorted(each.labels.values())): each.value
        for f in families
        for each in f.samples
    }


def test_requests_verdicts_and_findings_are_counted():
    client = Client()
    client.post(VALIDATE, VALID)
    client.post(VALIDATE, {})
    client.post(BATCH, {"hands": [VALID, SPOILT | {"variant": "deals"}]})
    client.post(AUDIT, {"hand": VALID, "ruling": {"valid": False}})
    expected = {
        ("rummy_http_requests_total", VALIDATE, "200", "POST"): 1,
        ("rummy_http_requests_total", VALIDATE, "422", "POST"): 1,
        ("rummy_http_request_duration_seconds_count", BATCH, "200"): 1,
        ("rummy_solve_duration_seconds_count", "validate"): 3,
        ("rummy_verdicts_total", "points", "valid"): 2,
        ("rummy_verdicts_total", "deals", "invalid"): 1,
        ("rummy_audit_findings_total", "hand", "overturned", "points"): 1,
    }
    assert expected.items() <= samples(client).items()


def test_no_label_and_no_log_line_holds_what_a_caller_wrote(capsys):
    client = Client(api_keys=("chosen",))
    key = {"Authorization": "Bearer chosen"}
    client.http.open("/chosen?chosen", method="CHOSEN")
    client.http.get("/static/chosen")
    client.post(VALIDATE, VALID | {"variant": "chosen"}, headers=key)
    client.post(VALIDATE, VALID | {"id": "chosen"}, headers=key)
    log = capsys.readouterr().out
    assert len(log.splitlines()) == 4
    assert "chosen" not in (log + client.get("/metrics").text).lower()
    assert "AH" not in log


@pytest.mark.parametrize(
    ("sent", "kept"), [("table-7:deal.3", True), ('a"b', False), ("x" * 129, False), ("", False)]
)
def test_a_request_has_one_json_line_and_keeps_a_sane_id(api, capsys, sent, kept):
    response = api.post(VALIDATE, VALID, headers={"X-Request-ID": sent})
    line = json.loads(capsys.readouterr().out)
    assert line.keys() == {"time", "request_id", "method", "route", "status", "duration_ms"}
    assert (line["route"], line["status"]) == (VALIDATE, 200)
    assert line["request_id"] == response.headers["X-Request-ID"]
    assert (line["request_id"] == sent) == kept


TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


@pytest.mark.parametrize(
    ("header", "logged"),
    [
        (f"00-{TRACE}-00f067aa0ba902b7-01", TRACE),
        (f"00-{'0' * 32}-00f067aa0ba902b7-01", None),
        (f'00-{TRACE[:-1]}"-00f067aa0ba902b7-01', None),
    ],
)
def test_the_log_has_the_trace_id_of_a_valid_traceparent(api, capsys, header, logged):
    api.http.post(VALIDATE, json=VALID, headers={"traceparent": header})
    assert json.loads(capsys.readouterr().out).get("trace_id") == logged


def test_a_failure_is_a_problem_and_is_logged_without_its_message(api, capsys, monkeypatch):
    monkeypatch.setattr(Game, "judge", lambda *_: {}["AH 2H"])
    response = api.http.post(VALIDATE, json=VALID)
    assert (response.status_code, response.json["errors"][0]["code"]) == (500, "internal_error")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["error"]["type"] == "KeyError"
    assert "AH" not in printed.out + printed.err + response.text


def test_readiness_judges_a_hand(api, monkeypatch):
    assert api.get("/readyz").status_code == 200
    monkeypatch.setitem(app._KNOWN_HAND, "wild_joker", "6")
    assert (api.get("/readyz").status_code, api.get("/healthz").status_code) == (503, 200)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_a_page_may_load_only_the_services_own_files(api, path):
    policy = api.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not any(word in policy for word in ("unsafe", "http", "*"))


def test_counters_start_at_zero():
    found = samples(Client())
    for series in [
        ("rummy_http_requests_total", VALIDATE, "500", "POST"),
        ("rummy_http_requests_total", BATCH, "503", "POST"),
        ("rummy_http_request_duration_seconds_count", AUDIT, "200"),
        ("rummy_audit_findings_total", "game", "overturned", "pool_101"),
        ("rummy_verdicts_total", "basic", "valid"),
        ("rummy_shed_requests_total",),
        ("rummy_log_lines_dropped_total",),
    ]:
        assert found[series] == 0


def test_the_reference_and_its_page_stay_under_a_path_prefix(api):
    page = "https://example.test/referee/docs"
    assert urljoin(page + "/", api.http.get("/docs/").location) == page
    [server] = SPEC["servers"]
    assert urljoin(urljoin(page, "openapi.yaml"), server["url"]) == "https://example.test/referee/"
