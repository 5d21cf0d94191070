"""`service.call`, which must answer and refuse as the routes do."""

from decimal import Decimal

import pytest

import service
from solver import Refusal
from tests.support.client import VALID
from tests.support.contract import EXAMPLES, SPEC
from tests.support.examples import A_DEAL


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_a_call_in_process_gives_the_answer_of_the_route(api, path, body):
    assert (
        service.call(SPEC["paths"][path]["post"]["operationId"], body) == api.post(path, body).json
    )


def test_a_call_reads_python_numbers_exactly_and_refuses_as_the_route_does():
    for value in (0.1, Decimal("0.1")):
        assert service.call("settle_deal", A_DEAL | {"point_value": value})["rake"] == "0.25"
    for operation, body in (
        ("validate", {}),
        ("valdate", VALID),
        ("validate", {"id": {1}}),
        ("settle_deal", A_DEAL | {"point_value": float("nan")}),
    ):
        with pytest.raises(Refusal):
            service.call(operation, body)
