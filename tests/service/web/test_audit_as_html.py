"""An audit's answer as a page, for a caller whose Accept header prefers HTML."""

import re

import pytest

from tests.support.client import AUDIT, VALID
from tests.support.contract import examples
from tests.support.examples import A_DEAL, A_GAME
from tests.support.reports import Page


@pytest.mark.parametrize(
    ("accept", "given"),
    [
        ("text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2", "application/json"),
        ("text/html, image/gif, image/jpeg, */*; q=0.2", "application/json"),
        ("application/json;charset=UTF-8, text/html;q=0.1", "application/json"),
        ("*/*", "application/json"),
        ("text/html;charset=UTF-8", "text/html"),
        ("text/html, */*;q=0.2", "text/html"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
    ],
)
def test_only_a_caller_who_prefers_html_gets_it(api, accept, given):
    audit = {"hand": VALID, "ruling": {"valid": True}}
    assert api.post(AUDIT, audit, headers={"Accept": accept}).mimetype == given


def report(api, body):
    response = api.post(AUDIT, body, headers={"Accept": "text/html"})
    assert (response.status_code, response.mimetype) == (200, "text/html")
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    return Page(response.text)


@pytest.mark.parametrize("body", examples(AUDIT).values(), ids=examples(AUDIT))
def test_a_report_has_every_figure_of_the_explanation_and_loads_nothing(api, body):
    page = report(api, body)
    explained, shown = (
        set(re.findall(r"\d+(?:\.\d+)?", text))
        for text in (
            " ".join(api.answer(AUDIT, body)["explanation"]),
            page.text.split("Staff only")[-1],
        )
    )
    assert set() < explained <= shown
    assert not {"src", "href"} & set(page.attributes)
    assert not re.search(r"url\(|@import", page.text)


def test_a_report_treats_ids_and_notes_as_text(api):
    nasty = '"><script>alert(1)</script>{{7*7}}'
    deal = A_DEAL | {"players": [A_DEAL["players"][0] | {"id": nasty}, *A_DEAL["players"][1:]]}
    game = A_GAME | {
        "players": [nasty, "items"],
        "events": [{"type": "deal", "winner": nasty, "points": {"items": 9}}],
    }
    for subject in (
        {"deal": deal, "ruling": {"points": {nasty: 5}}},
        {"game": game, "ruling": {"payouts": {nasty: 1}}},
    ):
        page = report(api, subject | {"id": nasty, "note": nasty})
        assert "script" not in page.tags
        assert page.text.count(nasty) >= 5
    assert "9 (9)" in page.text
