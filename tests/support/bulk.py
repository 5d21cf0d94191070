"""Files for `rummy-referee audit`, and reading its results."""

import csv
import io
import json

from tests.support.client import SPOILT

LINE = json.dumps({"hand": SPOILT, "ruling": {"valid": True}}) + "\n"


def sheet(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


def codes(results):
    return [
        (each["line"], each.get("finding") or each["error"]["errors"][0]["code"])
        for each in results
    ]
