"""A table with a row for each seat, from its rows to the sums that each player is owed."""

import csv
import io
import json
from random import Random

import pyarrow
import pytest
from openpyxl import Workbook
from pyarrow import parquet

from tests.support.bulk import CASES, codes, rows_in, sheet, sums_in

WINS = "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
SPOILT = "AH 2H 9D | 5C 6C JK | 9S 9H 3H | KS KH KD KC"
LOSES_18 = "4D 5D 6D | 10S JS 7S | 8C 8H 8D | 2C 3S 3D QH"
NO_RUN = "AS 2S 5S | 6H 10H JH | QD JD 10C | AC 4C 9C QC"  # 80.
OWED = json.loads((CASES / "seats.owed.json").read_text())


def seats(*rows, figures="points", **of_the_deal):
    """Each row is a player, an outcome, a hand and its figures."""
    of_the_deal = {"deal_id": "d1", "wild_joker": "7H", "point_value": "1"} | of_the_deal
    of_the_deal = {name: value for name, value in of_the_deal.items() if value is not None}
    header = [*of_the_deal, "player", "outcome", "hand", *figures.split()]
    return sheet([header, *([*of_the_deal.values(), *row] for row in rows)])


WINNER = ("a", "winner", WINS, 0)


def test_the_kept_month_gives_each_players_sums_to_the_paisa(refunds):
    result, listed = refunds(CASES / "seats.csv")
    assert (result.exit_code, sums_in(listed)) == (1, OWED)
    assert "Counted once: 14 repeated rows." in result.stderr
    assert "300 rulings: 277 upheld, 23 overturned" in result.stderr


def test_rows_may_come_in_any_order_and_in_any_files_of_any_kind(refunds, tmp_path):
    rows = rows_in(CASES / "seats.csv")
    Random(1).shuffle(rows)
    (month := tmp_path / "month").mkdir()
    turned = [dict(reversed(row.items())) for row in rows[::3]]
    (month / "a.csv").write_text(sheet([turned[0], *(row.values() for row in turned)], ";"))
    (month / "b.jsonl").write_text("\n".join(map(json.dumps, rows[1::3])))
    parquet.write_table(pyarrow.Table.from_pylist(rows[2::3]), month / "c.parquet")
    assert sums_in(refunds(month)[1]) == OWED


# The rows, the columns of their figures, and the sums. A point is worth 1.00.
DEALS = {
    "right": ([WINNER, ("b", "loser", LOSES_18, 18)], "points", {}),
    "an overcharge": (
        [WINNER, ("b", "loser", LOSES_18, 25)],
        "points",
        {"a clawback": "7.00", "b refund": "7.00"},
    ),
    "the winner's points are those won": (
        [("a", "winner", WINS, 25), ("b", "loser", LOSES_18, 25)],
        "points",
        {"a clawback": "7.00", "b refund": "7.00"},
    ),
    "a winner's net stands for the points won, where both are given": (
        [("a", "winner", WINS, 18, 25), ("b", "loser", LOSES_18, 18, -18)],
        "points net",
        {"a clawback": "7.00"},
    ),
    "nets alone": (
        [("a", "winner", WINS, 10), ("b", "loser", LOSES_18, -10)],
        "net",
        {"a refund": "8.00", "b clawback": "8.00"},
    ),
    "amounts alone": (
        [("a", "winner", WINS, "₹25"), ("b", "loser", LOSES_18, "-₹25.00")],
        "amount",
        {"a clawback": "7.00", "b refund": "7.00"},
    ),
    "the last player in needs no valid hand": (
        [("a", "winner", "AS 2S", 0), ("b", "first_drop", "", 10), ("c", "left_table", "", 30)],
        "points",
        {},
    ),
    "nor after a wrong show": (
        [("a", "winner", NO_RUN, 0), ("b", "wrong_show", SPOILT, 80)],
        "points",
        {},
    ),
    "a drop at either price": (
        [("a", "winner", "", 40), ("b", "drop", "", -10), ("c", "drop", "", -30)],
        "net",
        {},
    ),
    "the same by its amount": (
        [("a", "winner", "", 40), ("b", "drop", "", -30), ("c", "drop", "", -10)],
        "amount",
        {},
    ),
    "a drop at neither price has no certain sum, and leaves the others' as they are": (
        [WINNER, ("b", "loser", LOSES_18, 25), ("c", "drop", "", 50)],
        "points",
        {"b refund": "7.00", "c unpriced": "", "a unpriced": ""},
    ),
    "so has such a drop that is followed by a right one": (
        [WINNER, ("b", "drop", "", 50), ("c", "drop", "", 10), ("d", "loser", LOSES_18, 25)],
        "points",
        {"d refund": "7.00", "b unpriced": "", "a unpriced": ""},
    ),
    "beside such a drop, a loser's net is still tested": (
        [("a", "winner", WINS, 75), ("b", "loser", LOSES_18, -25), ("c", "drop", "", -50)],
        "net",
        {"b refund": "7.00", "c unpriced": "", "a unpriced": ""},
    ),
    "a first drop charged as a middle drop": (
        [("a", "winner", "", 0), ("b", "first_drop", "", 30)],
        "points",
        {"a clawback": "20.00", "b refund": "20.00"},
    ),
    "a wrong show that was let win": (
        [("a", "winner", SPOILT, 0), ("b", "loser", LOSES_18, 18), ("c", "loser", NO_RUN, 80)],
        "points",
        {"b remedy": "18.00", "c remedy": "80.00"},
    ),
    "the same between two, so that the other was the last player in": (
        [("a", "winner", SPOILT, 0), ("b", "loser", LOSES_18, 18)],
        "points",
        {"a clawback": "98.00", "b refund": "98.00"},
    ),
    "a valid show that was rejected, between two": (
        [("a", "wrong_show", WINS, 80), ("b", "winner", LOSES_18, 0)],
        "points",
        {"a refund": "98.00", "b clawback": "98.00"},
    ),
    "the same where play went on, so that only the charge is certain": (
        [("a", "wrong_show", WINS, 80), ("b", "winner", "", 0), ("c", "loser", NO_RUN, 80)],
        "points",
        {"a refund": "80.00", "a unpriced": ""},
    ),
    "the same with only its amount": (
        [("a", "wrong_show", WINS, -40), ("b", "winner", "", 120), ("c", "loser", NO_RUN, -80)],
        "amount",
        {"a refund": "40.00", "a unpriced": ""},
    ),
    "the same where the charge was never collected": (
        [("a", "show", WINS, 80, 0), ("b", "winner", "", 0, 80), ("c", "loser", NO_RUN, 80, -80)],
        "points amount",
        {"a unpriced": ""},
    ),
    "leaving at the price of either turn": (
        [("a", "winner", "", 0), ("b", "left_table", "", 10), ("c", "left_table", "", 30)],
        "points",
        {},
    ),
    "a drop that is said to be a first": (
        [("a", "winner", "", 0, ""), ("b", "drop", "", 30, "true")],
        "points first_turn",
        {"a clawback": "20.00", "b refund": "20.00"},
    ),
    "a seat's own outcomes": (
        [("a", "show", WINS, 0), ("b", "in_play", LOSES_18, 18)],
        "points",
        {},
    ),
}


@pytest.mark.parametrize(("rows", "figures", "sums"), DEALS.values(), ids=DEALS)
def test_a_deal_gives_its_sums(refunds, rows, figures, sums):
    result, listed = refunds(
        data=seats(*rows, figures=figures, rake_percent=0, seat_count=len(rows))
    )
    is_open = any(row[1] in ("drop", "left_table") for row in rows)
    assert (result.exit_code, sums_in(listed)) == (int(bool(sums) or is_open), sums), result.stderr


def test_a_drop_at_neither_price_leaves_the_other_seats_tested(audit):
    rows = (
        ("a", "winner", WINS, 0, 75),
        ("b", "loser", LOSES_18, 18, -25),
        ("c", "drop", "", 50, -50),
    )
    [only] = audit(seats(*rows, figures="points net"))[1]
    wrong = {(each["player"], each["field"]) for each in only["differences"]}
    assert wrong == {("a", "net"), ("b", "net"), ("c", "points"), ("c", "net")}
    assert "A point is worth" not in str(only["explanation"])
    assert "Player a wins with a valid show." in only["explanation"]


def test_a_drop_with_no_figure_leaves_the_winnings_untested(audit):
    [only] = audit(seats(("a", "winner", "", 10), ("b", "drop", "", ""), figures="net"))[1]
    assert (only["finding"], only["owed"]) == ("undecidable", [])
    assert "The charge could be 10 or 30." in str(only["explanation"])


GIN = "AS 2S 3S | 7C 8C 9C | KC KD KH | 5D"
GAMES = {
    "pool_101": ([WINNER, ("b", "loser", LOSES_18, 25)], "7H", {"b unpriced": ""}),
    "basic": (
        [("a", "winner", "", 0), ("b", "loser", "KS 5D", 20)],
        None,
        {"a clawback": "5.00", "b refund": "5.00"},
    ),
    "gin": (  # An undercut: 5 against 2, and 25.
        [("a", "knock", GIN, 30), ("b", "winner", "AH 2H 3H 4H 5H 6H 7D 8D 9D 2C", 0)],
        None,
        {"a refund": "2.00", "b clawback": "2.00"},
    ),
}


@pytest.mark.parametrize("variant", GAMES)
def test_each_game_has_seats(refunds, variant):
    rows, wild, sums = GAMES[variant]
    result, listed = refunds(data=seats(*rows, variant=variant, wild_joker=wild, rake_percent=0))
    assert sums_in(listed) == sums, result.stderr


def test_deals_of_21_cards_give_the_nets_that_they_settle_to(audit, api):
    rows = [["deal_id", "variant", "wild_joker", "player", "outcome", "hand", "net"]]
    cases = map(json.loads, (CASES / "twenty_one_deals.jsonl").read_text().splitlines())
    deals = [case["request"] for case in cases if not case["request"].get("rules")]
    for number, deal in enumerate(deals):
        lines = api.answer("/v1/deals/settle", deal)["players"]
        for seat, line in zip(deal["players"], lines, strict=True):
            word = {"valid_show": "winner", "hand_score": "loser"}.get(
                line["basis"], seat["outcome"]
            )
            hand = json.dumps(held) if (held := seat.get("groups") or seat.get("cards")) else ""
            rows.append(
                [number, "twenty_one", deal["wild_joker"], seat["id"], word, hand, line["net"]]
            )
    result, results = audit(sheet(rows))
    assert (result.exit_code, len(results)) == (0, len(deals)), result.stderr
    assert len(deals) > 10


LOSER = ("b", "loser", LOSES_18, 18)
FAULTY = {
    "two winners": (seats(WINNER, ("b", "winner", LOSES_18, 0)), "line 2, outcome: Another row"),
    "no winner": (seats(("a", "loser", WINS, 2), LOSER, seat_count=2), "Nobody has won"),
    "no winner, and perhaps no row for one": (
        seats(("a", "loser", WINS, 2), LOSER),
        "Is a row missing?",
    ),
    "the winner's row missing": (seats(LOSER, ("c", "drop", "", 10)), "Is a row missing?"),
    "more rows than seats": (
        seats(WINNER, LOSER, ("c", "drop", "", 10), seat_count=2),
        "seat_count is 2",
    ),
    "a net in money": (
        seats((*WINNER, 36), (*LOSER, -36), figures="points net", point_value=2),
        "net is in points",
    ),
    "a net with paise": (
        seats((*WINNER, "4.50"), (*LOSER, "-4.50"), figures="points net"),
        "net is in points",
    ),
    "a wrong charge in paise": (
        seats(("a", "winner", WINS, 8000), ("b", "loser", LOSES_18, -8000), figures="amount"),
        "--minor-units amount",
    ),
    "a wrong amount in paise": (
        seats((*WINNER, 1800), (*LOSER, -2500), figures="points amount"),
        "--minor-units amount",
    ),
    "a rake as a fraction": (
        seats((*WINNER, "16.20"), (*LOSER, -18), figures="points amount", rake_percent="0.10"),
        "rake of 10",
    ),
    "a point value in paise": (
        seats((*WINNER, 18), (*LOSER, -18), figures="points amount", point_value=100),
        "--minor-units point_value",
    ),
    "a player twice": (
        seats(WINNER, LOSER, ("b", "loser", LOSES_18, 19)),
        "line 4, id: 'b' also has line 3",
    ),
    "the winner twice": (seats(WINNER, LOSER, ("a", "WINNER", WINS, 0)), "'a' also has line 2"),
    "the winner's row missing, and a charged player in play": (
        seats(("b", "in_play", LOSES_18, 18), ("c", "drop", "", 10)),
        "Is a row missing?",
    ),
    "a bad card": (seats(WINNER, ("b", "loser", "4X", 18)), "line 3, hand: '4X' is not a card"),
    "another word": (seats(WINNER, ("b", "LOST", LOSES_18, 18)), "--outcome THEIRS=OURS"),
    "two jokers": (
        seats(WINNER, LOSER).replace("7H,1,b", "8H,1,b"),
        "line 3, wild_joker: This is '8H', but line 2 has '7H'",
    ),
    "a damaged row": (seats(WINNER, LOSER) + "d1,7H,1,c\n", "line 4: The row has 4 cells"),
    "a stray quote": (
        seats(WINNER, LOSER) + 'd1,7H,1,c,"drop,,10\n',
        "line 4: This row is not CSV",
    ),
    "a loss with no sign": (
        seats(("a", "winner", WINS, 18), LOSER, figures="amount"),
        "with a minus sign",
    ),
    "gin with no knocker": (
        seats(("a", "winner", GIN, 0), ("b", "loser", GIN, 9), variant="gin", wild_joker=None),
        "as knock",
    ),
    "a last figure cut short": (seats(WINNER, LOSER)[:-2], "may have been cut off"),
    "no deal at all": (seats(*((n, "drop", "", 10) for n in range(500))), "names no one deal"),
}


@pytest.mark.parametrize(("faulty", "said"), FAULTY.values(), ids=FAULTY)
def test_a_faulty_deal_is_reported_with_its_rows_and_the_run_goes_on(cli, tmp_path, faulty, said):
    (tmp_path / "a.csv").write_text(faulty)
    (tmp_path / "b.csv").write_text(seats(WINNER, LOSER, deal_id="d2"))
    result = cli("audit", tmp_path, "--format", "jsonl", "--workers", 1)
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, bad["id"], good["finding"]) == (2, "d1", "upheld")
    assert bad["rows"][0] == f"{tmp_path / 'a.csv'}, line 2"
    assert said in result.stderr.replace(f"{tmp_path / 'a.csv'}, ", "")


def test_a_row_with_no_deal_id_is_unreadable(audit):
    _, results = audit(seats(WINNER, LOSER) + ",7H,1,c,drop,,10\n")
    assert codes(results) == [(4, "required"), (2, "upheld")]


def test_a_deals_fields_may_stand_on_one_row_or_be_spelt_differently(audit):
    rows = seats(WINNER, LOSER, ("c", "first_drop", "", 10))
    assert audit(rows.replace("7H,1,b", ",,b").replace("7H,1,c", "7h,1.00,c"))[0].exit_code == 0


def test_a_platforms_own_columns_words_rake_and_point_value_can_be_given(refunds):
    rows = ("a", "Won", WINS, "11.25"), ("b", "LOST", LOSES_18, "-12.50")
    data = seats(*rows, figures="amount", point_value=None).replace("deal_id", "Round")
    options = "--column round=deal_id --outcome won=winner --outcome lost=loser"
    _, listed = refunds(*options.split(), "--point-value", "0.5", "--rake-percent", "10", data=data)
    assert sums_in(listed) == {"a clawback": "3.15", "b refund": "3.50"}


OVERPAID = ("a", "winner", WINS, 28), ("b", "loser", LOSES_18, -18)
OPEN = {
    "a winner who got more than the rows explain": (seats(*OVERPAID, figures="net"), "seat_count"),
    "only the winner's row": (seats(WINNER), "seat_count"),
    "no winner's row, as seat_count says": (seats(LOSER, seat_count=2), None),
    "no hand": (seats(WINNER, ("b", "loser", "", 18)), "hand for b"),
    "a rake that is not stated": (seats(("a", "winner", WINS, "16.20"), ("b", "loser", LOSES_18, -18), figures="amount"), "rake_percent"),
    "a rake behind a blank amount": (seats((*WINNER, "25.20"), (*LOSER, -18), ("c", "first_drop", "", 10, ""), figures="points amount"), "rake_percent"),
    "amounts in Pool": (seats((*WINNER, 90), (*LOSER, -50), figures="points amount", variant="pool_101"), "game_id"),
    "payouts in Pool": (seats((*WINNER, 90), (*LOSER, 0), figures="points payout", variant="pool_101"), "game_id"),
    "no turn": (seats(WINNER, ("b", "loser", LOSES_18, 9), deal_show="true"), "had_turn for b"),
    "no submission": (seats(WINNER, ("b", "loser", LOSES_18.replace("| ", ""), 80), unsubmitted_hand="full_count"), "groups for b; submitted for b"),
    "a blank charge": (seats(("a", "winner", WINS, 10), ("b", "left_table", "", ""), figures="amount", rake_percent=0), "first_turn for b"),
}  # fmt: skip


@pytest.mark.parametrize(("data", "missing"), OPEN.values(), ids=OPEN)
def test_what_the_rows_do_not_say_is_named_and_makes_no_debt(refunds, data, missing):
    result, listed = refunds(data=data)
    [row] = csv.DictReader(io.StringIO(result.stdout))
    assert (row["finding"], row["missing"]) == (
        "undecidable" if missing else "upheld",
        missing or "",
    )
    assert (listed, "Owed to players: 0" in result.stderr) == ([], False)


def test_right_nets_in_money_stop_the_sums_of_a_wrong_one_that_does_not_show_it(cli, tmp_path):
    data = "".join(
        seats(("a", "winner", WINS, n), ("b", "loser", LOSES_18, -n), figures="net", point_value="0.5", deal_id=n)
        for n in (9, 40)
    )  # fmt: skip
    result = cli("audit", "-", "--workers", 1, "--refunds", tmp_path / "r.csv", input=data)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "net is in points" in result.stderr


def test_a_seat_count_shows_that_a_winner_was_overpaid(refunds):
    listed = refunds(data=seats(*OVERPAID, figures="net", seat_count=2, rake_percent=0))[1]
    assert sums_in(listed) == {"a clawback": "10.00"}


def test_a_loser_is_refunded_though_the_winners_row_is_missing(refunds):
    listed = refunds(data=seats(("b", "loser", LOSES_18, 25), seat_count=3))[1]
    assert sums_in(listed) == {"b refund": "7.00"}


@pytest.mark.parametrize(
    ("columns", "value", "paid"),
    [("amount", "0.50", 1250), ("point_value", 50, "12.50"), ("amount point_value", 50, 1250)],
)
def test_money_in_minor_units_is_read_once_its_column_is_named(refunds, columns, value, paid):
    rows = (*WINNER, paid), ("b", "loser", LOSES_18, 25, f"-{paid}")
    options = [word for column in columns.split() for word in ("--minor-units", column)]
    listed = refunds(*options, data=seats(*rows, figures="points amount", point_value=value))[1]
    assert sums_in(listed) == {"a clawback": "3.50", "b refund": "3.50"}


def test_a_table_with_a_role_is_of_hands_whatever_else_it_has(audit):
    header = ["deal_id", "player", "outcome", "amount", "role", "wild_joker", "hand", "points"]
    result, [only] = audit(sheet([header, ["d1", "b", "x", "?", "loser", "7H", LOSES_18, 18]]))
    assert (only["subject"], only["finding"], only["player"]) == ("hand", "upheld", "b")
    assert "Columns not read: 'amount', 'deal_id', 'outcome'." in result.stderr


def test_seats_are_fitted_with_either_drop(cli):
    deals = [
        seats(("a", "winner", "", 0), ("b", "drop", "", (20, 40)[n % 2]), deal_id=n)
        for n in range(20)
    ]
    result = cli("fit", "-", "--workers", 1, input="".join(deals))
    assert "0 of 20 rulings can be right as it stands, and 20 under" in result.stderr


def test_a_drop_is_not_said_to_be_of_one_kind(audit):
    [only] = audit(seats(("a", "winner", "", 0), ("b", "drop", "", 30)))[1]
    assert not any(kind in str(only["explanation"]) for kind in ("first drop", "middle drop"))
    assert only["explanation"][-1].endswith("The charge could be 10 or 30.")


def test_a_deal_that_comes_as_seats_and_as_a_request_too_is_paid_once(refunds, tmp_path):
    players = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    deal = {"players": players, "point_value": 1}
    request = {"id": "d1", "deal": deal, "ruling": {"points": {"b": 30}}}
    (tmp_path / "a.csv").write_text(seats(("a", "winner", "", 0), ("b", "first_drop", "", 30)))
    (tmp_path / "b.jsonl").write_text(json.dumps(request))
    result, listed = refunds(tmp_path / "a.csv", tmp_path / "b.jsonl")
    assert (result.exit_code, sums_in(listed)) == (2, {"a clawback": "20.00", "b refund": "20.00"})


def test_a_wrong_amount_beside_an_open_charge_is_listed_with_its_bounds(refunds):
    rows = (*WINNER, 15), ("b", "loser", LOSES_18, 9, -15)
    data = seats(*rows, figures="points amount", rake_percent=0, deal_show="true")
    assert [
        (row["player"], row["kind"], row["at_least"], row["at_most"])
        for row in refunds(data=data)[1]
    ] == [("a", "unpriced", "-6.00", "3.00"), ("b", "unpriced", "-3.00", "6.00")]


def test_a_rejected_show_has_no_known_winnings_if_the_winners_row_is_missing(refunds):
    data = seats(("a", "wrong_show", WINS, 80), ("c", "first_drop", "", 10))
    assert sums_in(refunds(data=data)[1]) == {"a refund": "80.00", "a unpriced": ""}


@pytest.mark.parametrize(("figure", "of_b"), [("net", 88), ("amount", "79.20")])
def test_value_cards_that_do_not_add_up_make_no_debt(refunds, figure, of_b):
    won = "AS 2S 3S | 4D 5D 6D | 9C 10C JC | AH 2H 3H | 3C 4C 5C | JD QD KD | QS KS AS"
    lost = "7H 8H 9H | AD 2D 3D | 4S 5S 6S | 10H JH QH | 9S 10S JS | KH KC KD | 2C | 6C | 4H"
    rows = ("a", "winner", won, -58), ("b", "loser", lost, of_b)
    data = seats(*rows, figures=figure, variant="twenty_one", wild_joker="8H", rake_percent=10)
    result, listed = refunds(data=data)
    assert (listed, "without seat_count" in result.stderr) == ([], True)


def test_a_column_that_plainly_holds_the_rake_stops_the_run(audit):
    result, results = audit(seats(WINNER, LOSER, rake=10))
    assert (results, "--column rake=rake_percent" in result.stderr) == ([], True)


@pytest.mark.parametrize(
    ("held", "shown_as"), [(0.1, "0%"), (0.1, "0.0%_)"), (10, "0\\%"), (10, '0"%"'), (10, "0_%")]
)
def test_a_rake_that_a_workbook_shows_as_a_percentage_is_that_percentage(audit, held, shown_as):
    data = seats((*WINNER, "16.20"), (*LOSER, -18), figures="points amount", rake_percent="")
    page = (book := Workbook()).active
    for row in csv.reader(io.StringIO(data)):
        page.append(row)
    page["D2"], page["D2"].number_format = held, shown_as
    book.save(file := io.BytesIO())
    assert codes(audit(file.getvalue())[1]) == [(2, "upheld")]


def test_a_seat_that_is_repeated_in_another_spelling_counts_once(audit):
    data = seats(WINNER, LOSER, point_value="0.5", at="2026-11-01")
    again = seats(("b", "loser", LOSES_18, "18.0"), point_value="0.50", at="2026-11-01 00:00:00")
    result, _ = audit(data + again)
    assert (result.exit_code, "1 repeated row" in result.stderr) == (0, True)
