"""Tables that lack a fact, or write a figure another way. No false sum may be listed."""

import json
from collections import defaultdict
from decimal import Decimal

import pytest

from tests.support.bulk import CASES, rows_in

TABLES = json.loads((CASES / "tables.json").read_text())
SIGNS = {"refund": 1, "remedy": 1, "clawback": -1}


@pytest.fixture
def payable(cli, tmp_path):
    """Audits a file, and gives the run and each sum to pay, by id and player."""

    def run(file, *options):
        listed, sums = tmp_path / "refunds.csv", defaultdict(dict)
        result = cli("audit", file, "--workers", 1, "--refunds", listed, *options)
        for row in rows_in(listed) if listed.exists() else ():
            if row["kind"] in SIGNS:
                sums[row["id"]][row["player"]] = str(SIGNS[row["kind"]] * Decimal(row["amount"]))
        return result, dict(sums)

    return run


@pytest.mark.parametrize("name", TABLES)
def test_a_table_gives_only_its_true_sums(payable, name):
    result, sums = payable(CASES / "tables" / name)
    assert result.exit_code == TABLES[name]["exit"]
    assert sums == (TABLES[name]["payable"] or {})
    assert TABLES[name]["says"] in result.stderr
    assert "Owed to players: 0" not in result.stderr or sums


def test_a_month_with_gaps_lists_true_sums_and_all_those_of_complete_deals(payable):
    result, sums = payable(CASES / "points_month" / "seats.csv")
    assert " 0 unreadable" in result.stderr
    for deal in rows_in(CASES / "points_month" / "truth.csv"):
        true = dict(each.split("=") for each in deal["owed"].split())
        listed = sums.get(deal["id"], {})
        assert listed == true if deal["complete"] == "1" else listed.items() <= true.items(), deal
