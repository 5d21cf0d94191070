"""`refund_id` and `--already-paid`: no sum is listed twice, and a changed one is corrected."""

import shutil

import pytest

from tests.support.bulk import CASES, rows_in
from tests.support.contract import ROOT
from tests.support.disputes import COSTS_18

HEADER = "deal_id,at,player,outcome,points,point_value,rake_percent\n"


def deal(name, charged, day="2026-11-20"):
    return f"{name},{day},a,winner,0,1,0\n{name},{day},=b,first_drop,{charged},1,0\n"


@pytest.fixture
def listed(cli, tmp_path):
    """Audits some text, given all the lists so far, and gives the new list."""
    lists = []

    def run(text, *options):
        paid = [word for each in lists for word in ("--already-paid", each)]
        lists.append(tmp_path / f"{len(lists)}.csv")
        cli("audit", "-", "--workers", 1, "--refunds", lists[-1], *paid, *options, input=text)
        return rows_in(lists[-1])

    return run


def sums(rows):
    return [(row["id"], row["player"], row["kind"], row["amount"]) for row in rows]


def test_a_payment_has_the_same_id_in_any_run(refunds):
    _, alone = refunds(data=HEADER + deal("d2", 30))
    _, among_others = refunds(data=HEADER + deal("d1", 30) + deal("d2", 30))
    assert [row["refund_id"] for row in alone] == [row["refund_id"] for row in among_others[2:]]
    assert len({row["refund_id"] for row in among_others}) == 4


def test_an_overlapping_run_lists_only_what_is_new(listed):
    listed(HEADER + deal("d1", 30) + deal("d2", 30))
    assert {row["id"] for row in listed(HEADER + deal("d2", 30) + deal("d3", 30))} == {"d3"}
    assert listed(HEADER + deal("d1", 30) + deal("d3", 30)) == []


def test_a_sum_that_has_changed_is_listed_as_the_difference_under_a_new_id(listed):
    text = HEADER + deal("d1", 30)
    runs = [listed(text, "--rule", f"first_drop={price}") for price in (10, 25, 30, 10, 10)]
    assert [sums(rows)[1:] for rows in runs] == [
        [("d1", "'=b", "refund", "20.00")],
        [("d1", "'=b", "clawback", "15.00")],
        [("d1", "'=b", "clawback", "5.00")],
        [("d1", "'=b", "refund", "20.00")],
        [],
    ]
    assert len({row["refund_id"] for rows in runs for row in rows}) == 8


@pytest.mark.parametrize(
    "later",
    [
        pytest.param(deal("d2", 10), id="is not in this run"),
        pytest.param(deal("d1", 30).replace("first_drop", "drop"), id="is now undecidable"),
        pytest.param(deal("d1", 10, "2026-12-20"), id="shares its id with a later deal"),
    ],
)
def test_nothing_is_taken_back_from_a_case_that(listed, later):
    listed(HEADER + deal("d1", 30))
    assert listed(HEADER + later) == []


@pytest.mark.parametrize("name", ["", "table 7"])
def test_hands_that_no_id_tells_apart_are_each_paid_once(listed, name):
    other = COSTS_18.replace("QH", "KH")
    hands = [COSTS_18, other] if name else [COSTS_18, COSTS_18, other]
    text = "id,player,wild_joker,hand,role,points,point_value\n"
    text += "".join(f"{name},p,7H,{hand},loser,80,1\n" for hand in hands)
    assert len({row["refund_id"] for row in listed(text)}) == len(hands)
    assert listed(text) == []
    assert {row["amount"] for row in listed(text, "--rule", "min_loss=20")} == {"2.00"}


def test_a_stored_list_with_no_ids_is_honoured(refunds):
    old = ROOT / "tests" / "stored" / "refund_lists" / "format-1.csv"
    _, whole = refunds(CASES / "seats.csv")
    _, rest = refunds(CASES / "seats.csv", "--already-paid", old, "--already-paid", old)
    payable = {each for each in sums(whole) if each[3]}
    assert payable & set(sums(rows_in(old)))
    assert {each for each in sums(rest) if each[3]} == payable - set(sums(rows_in(old)))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: "id,finding\n", "has the columns"),
        (lambda text: text.replace("20.00", "twenty", 1), "is no amount"),
        (lambda text: text.replace("20.00", "25.00", 1), "Keep the one that was paid"),
        (lambda text: text.replace('-1"', '-3"'), "Give every earlier list"),
        (lambda text: text[:-9], "not CSV"),
    ],
)
def test_a_list_that_cannot_be_trusted_stops_the_run(cli, tmp_path, spoil, said):
    audit = "audit", "-", "--workers", 1, "--refunds"
    cli(*audit, first := tmp_path / "first.csv", input=HEADER + deal("d1", 30))
    (other := tmp_path / "other.csv").write_text(spoil(first.read_text("utf-8-sig")))
    paid = "--already-paid", first, "--already-paid", other
    run = cli(*audit, tmp_path / "new.csv", *paid, input=HEADER + deal("d1", 30))
    assert (run.exit_code, said in run.stderr) == (2, True), run.stderr
    assert not (tmp_path / "new.csv").exists()


def test_a_paid_list_is_never_replaced(cli, tmp_path):
    paid = shutil.copy(ROOT / "tests/stored/refund_lists/format-1.csv", tmp_path)
    run = cli("audit", CASES / "seats.csv", "--refunds", paid, "--already-paid", paid)
    assert (run.exit_code, "Name a new file" in run.stderr) == (2, True)


def test_a_refund_for_wrong_money_stands_when_a_later_export_has_no_amounts(listed):
    rows = "d1,2026-11-20,a,winner,0,1,0,9\nd1,2026-11-20,b,first_drop,10,1,0,-10\n"
    assert len(listed(HEADER.replace("\n", ",amount\n") + rows)) == 1
    assert listed(HEADER.replace("\n", ",unread\n") + rows) == []


@pytest.mark.parametrize("columns", [("brand", "other"), ("other", "brand")])
def test_a_sum_is_paid_once_though_only_one_export_has_the_brand(listed, columns):
    rows = deal("d1", 30).replace("\n", ",x\n")
    first, second = (listed(HEADER.replace("\n", f",{name}\n") + rows) for name in columns)
    assert (len(first), second) == (2, [])


def test_a_list_that_a_spreadsheet_saved_again_is_read(refunds, tmp_path):
    refunds(data=HEADER + deal("d1", 30))
    text = (tmp_path / "refunds.csv").read_text("utf-8-sig").replace('","', '"\t"')
    saved = text.replace('",20,"', '"\t20\t"').replace('"20.00"', "20")
    (paid := tmp_path / "paid.txt").write_text(saved, "utf-16")
    run, rows = refunds("--already-paid", paid, data=HEADER + deal("d1", 10))
    assert [row["amount"] for row in rows] == ["20.00", "20.00"]
    assert "The list has 20.00 for players, and 20.00 for the platform." in run.stderr
