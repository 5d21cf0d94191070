import json

import pytest

from tests.support.bulk import rows_in


@pytest.fixture
def audit(cli):
    def run(data, *options):
        result = cli("audit", "-", "--workers", "1", "--format", "jsonl", *options, input=data)
        return result, [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    return run


@pytest.fixture
def refunds(cli, tmp_path):
    """Audits files, or standard input, and gives the run and its refund list."""

    def run(*arguments, data=None):
        listed = tmp_path / "refunds.csv"
        files = ["-"] * (data is not None)
        result = cli("audit", *files, *arguments, "--workers", 1, "--refunds", listed, input=data)
        return result, rows_in(listed)

    return run
