"""Asking for audits by the thousand, and reading their sums."""

from dataclasses import replace

from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from service.schemas.audits import AuditRequestSchema
from service.variants import Variants
from solver.audit.audit import audit
from tests.oracles.books import paise
from tests.support.client import AUDIT, Client

_API = Client()


def seeded(share):
    """Gives a test an `rng`, for a share of the usual examples. A seed does not shrink."""
    examples = max(1, round(settings.default.max_examples * share))
    few = settings(max_examples=examples, phases=[Phase.generate])
    return lambda test: few(given(rng=st.randoms(use_true_random=True))(test))


def asked(route, body):
    """Not held against openapi.yaml, which would take longer than the audit."""
    response = _API.http.post(route, json=body)
    assert response.status_code == 200, response.text
    if route == AUDIT:
        note(f"{body}\ngave {[response.json[kind] for kind in _KINDS]}")
    return response.json


def audited(body, **changes):
    """The dispute, its audit and its rules, as the solver has them."""
    dispute = replace(AuditRequestSchema().read(body), **changes)
    rules = dispute.rules_in(Variants())
    return dispute, audit(dispute, rules), rules


_KINDS = ("owed", "unpriced", "remedies")


def owed_in(answer):
    sign = {"player": 1, "platform": -1}
    return {each["player"]: sign[each["to"]] * paise(each["amount"]) for each in answer["owed"]}


def remedies_in(answer):
    return {each["player"]: paise(each["amount"]) for each in answer["remedies"]}


def named_in(answer):
    return {each["player"] for kind in _KINDS for each in answer[kind]}
