import csv
import io
import json

import pytest


def sheet(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


@pytest.fixture
def audit(cli):
    def run(data, *options):
        result = cli("audit", "-", "--workers", "1", "--format", "jsonl", *options, input=data)
        return result, [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    return run


def codes(results):
    return [
        (each["line"], each.get("finding") or each["error"]["errors"][0]["code"])
        for each in results
    ]
