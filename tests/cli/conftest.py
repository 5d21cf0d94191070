import json

import pytest


@pytest.fixture
def audit(cli):
    def run(data, *options):
        result = cli("audit", "-", "--workers", "1", "--format", "jsonl", *options, input=data)
        return result, [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    return run
