"""An audit's answer as a page, for a caller whose Accept header prefers HTML."""

import pytest

from tests.support.client import AUDIT, VALID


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
