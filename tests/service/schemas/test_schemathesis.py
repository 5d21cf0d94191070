"""Requests that Schemathesis makes from openapi.yaml, against the app in process."""

import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import CHECKS, load_all_checks

from tests.support.client import Client
from tests.support.contract import LENIENT

_SERVED = schemathesis.openapi.from_dict(LENIENT)
_SERVED.app = Client().app
_SERVED.config.update(base_url="http://localhost")


@pytest.mark.slow
@_SERVED.parametrize()
@settings(max_examples=settings.default.max_examples // 8)
def test_schemathesis_finds_no_disagreement(case):
    load_all_checks()
    if str((case.query or {}).get("report")).lower() == "true":
        del case.query["report"]  # The reference describes that page in words.
    # No schema can say that a hand is 13 cards of a real shoe, so a fitting body may get 422.
    case.call_and_validate(excluded_checks=CHECKS.get_by_names(["positive_data_acceptance"]))
