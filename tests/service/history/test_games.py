"""Games of Pool, Deals and gin, from a table of seats and a table of payouts."""

import json
from collections import defaultdict
from copy import deepcopy
from decimal import Decimal

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.oracles.books import GameBooks, rupees
from tests.solver.audit.asking import named_in, owed_in, remedies_in, seeded
from tests.solver.audit.test_faulty_games import a_game, sums_due, wrong_charge
from tests.solver.audit.test_withheld_facts import a_played_score
from tests.support.bulk import CASES, rows_in
from tests.support.tables import as_csv, payout_rows, pool_rows

MONTH = CASES / "whole_month"


def audited(seats, payouts=(), leaving_out=()):
    """The result for the game "g". Joined files repeat their header, so one text holds both."""
    text = as_csv(seats, leaving_out) + (as_csv(payouts, leaving_out) if payouts else "")
    options = ["audit", "-", "--workers", "1", "--format", "jsonl"]
    run = CliRunner().invoke(main, options, input=text, catch_exceptions=False)
    assert run.stdout, run.stderr
    [result] = [each for each in map(json.loads, run.stdout.splitlines()) if each["id"] == "g"]
    return result


def missing_in(result):
    return {each["field"] for each in result["missing"]} - {"hand"}


def test_a_month_gives_its_true_sums_and_then_nothing_more_to_pay(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(MONTH / "variants.toml"))
    files = MONTH / "seats.csv", MONTH / "payouts.csv"
    audit = "audit", *files, "--variant", "points=club", "-o", tmp_path / "results.csv"
    run = cli(*audit, "--workers", 2, "--refunds", tmp_path / "first.csv")
    findings = {row["id"]: row["finding"] for row in rows_in(tmp_path / "results.csv")}
    listed = defaultdict(dict)
    for row in rows_in(tmp_path / "first.csv"):
        if sign := {"refund": 1, "clawback": -1}.get(row["kind"]):
            listed[row["id"]][row["player"]] = str(sign * Decimal(row["amount"]))
    for case in rows_in(MONTH / "truth.csv"):
        true = dict(each.split("=") for each in case["owed"].split())
        assert listed[case["id"]].items() <= true.items()
        if case["complete"] == "1":
            finding = "overturned" if case["bug"] else "upheld"
            assert (listed[case["id"]], findings[case["id"]]) == (true, finding)
    for cause in (
        "The rake taken twice: 18 rulings",
        "Jokers counted as points: 9 rulings",
        "Running totals added up wrongly: 6 rulings",
        "The prize paid to the wrong player: 4 rulings",
        "Winners not paid: 4 rulings",
        "Wrong shows accepted: 2 rulings",
    ):
        assert cause in run.stderr
    assert "_" not in run.stderr.replace(str(MONTH), "").partition("For engineers")[0]
    paid = "--already-paid", tmp_path / "first.csv"
    cli(*audit, "--workers", 1, "--refunds", tmp_path / "second.csv", *paid)
    assert rows_in(tmp_path / "second.csv") == []


WHOLE = pool_rows({"a": 0, "b": 40}, {"a": 0, "b": 61})
ON_100 = pool_rows({"a": 0, "b": 40}, {"a": 0, "b": 60})
ON_90 = pool_rows({"a": 0, "b": 40}, {"a": 0, "b": 50})
LATER = pool_rows({"a": 0, "b": 2}, game_id="later", start="2026-11-04T10:{:02}:00+05:30")
EARLIER = pool_rows({"a": 0, "b": 2}, game_id="earlier", start="2026-11-02T10:{:02}:00+05:30")
THREE = {"a": 0, "b": 75, "c": 70}, {"a": 75, "b": 0, "c": 5}
C_STOPS = pool_rows({"a": 0, "b": 40, "c": 20}, {"a": 0, "b": 70})
C_REJOINS = pool_rows(
    {"a": 0, "b": 20, "c": 80}, {"a": 0, "b": 20, "c": 80}, {"a": 0, "b": 80, "c": 80}
)


@pytest.mark.parametrize(
    ("seats", "payouts", "owed", "remedies", "missing"),
    [
        pytest.param(WHOLE, {"a": "180"}, {}, {}, set(), id="paid rightly"),
        pytest.param(WHOLE, {"a": "160"}, {"a": 2000}, {}, set(), id="paid too little"),
        pytest.param(WHOLE, {"a": "0", "b": "0"}, {"a": 18000}, {}, set(), id="not paid"),
        pytest.param(ON_100, {"a": "180", "b": ("0", "eliminated")}, {}, {"b": 10000}, set(), id="put out on 100"),
        pytest.param(ON_100, {"a": "180", "b": ("0", "left")}, {}, {}, set(), id="left on 100"),
        pytest.param(ON_100, {"a": "180"}, {}, {}, {"state"}, id="stopped on 100"),
        pytest.param(ON_90 + LATER, {"a": "180", "b": ("0", "eliminated")}, {}, {"b": 10000}, set(), id="put out on 90"),
        pytest.param(ON_90 + EARLIER, {"a": "180", "b": ("0", "eliminated")}, {}, {}, {"state"}, id="on 90 as the export ends"),
        pytest.param(ON_100 + EARLIER, {"a": "180", "b": ("0", "eliminated")}, {}, {}, {"state"}, id="on 100 as the export ends"),
        pytest.param(WHOLE, {"a": "NULL", "b": "0"}, {}, {}, set(), id="the winner's payout is not given"),
        pytest.param(WHOLE, {"a": "270"}, {}, {}, {"events"}, id="an entrant may have no row"),
        pytest.param(WHOLE, {"a": "270", "b": "0"}, {"a": -9000}, {}, set(), id="overpaid by one fee"),
        pytest.param([row | {"entry_fee": "0"} for row in WHOLE], {"a": "500"}, {}, {}, {"entry_fee"}, id="a free game with a prize"),
        pytest.param(ON_90 + EARLIER, {"a": ("100", "void"), "b": "200"}, {}, {}, {"events"}, id="called off after the export"),
        pytest.param(pool_rows(*THREE) + EARLIER, dict.fromkeys("abc", "90"), {}, {}, set(), id="split as the export ends"),
        pytest.param(ON_90, {}, {}, {}, set(), id="not ended"),
        pytest.param(ON_90, {"a": "0", "b": "0"}, {}, {}, set(), id="not ended and paid 0"),
        pytest.param(WHOLE + EARLIER, {"b": "0"}, {}, {}, set(), id="about to be paid"),
        pytest.param(WHOLE[2:], {"a": "360"}, {}, {}, {"events"}, id="began before the export"),
        pytest.param(C_REJOINS[:3] + C_REJOINS[6:], {"a": "360"}, {}, {}, {"events"}, id="a deal is missing"),
        pytest.param(C_REJOINS[:4] + C_REJOINS[5:], {"a": "360"}, {}, {}, {"events"}, id="a seat is missing"),
        pytest.param(C_REJOINS[1:3], {}, {}, {}, {"events"}, id="its only deal lacks the winner"),
        pytest.param(C_REJOINS, {"a": "270"}, {"a": 9000}, {}, set(), id="a rejoin's fee is not in the prize"),
        pytest.param(C_STOPS, {"a": "270", "c": ("0", "eliminated")}, {}, {"b": 10000, "c": 10000}, set(), id="put out of three"),
        pytest.param(C_STOPS, {"a": "270"}, {}, {}, {"state"}, id="one of three stopped"),
        pytest.param(pool_rows(*THREE), dict.fromkeys("abc", "90"), {}, {}, set(), id="split"),
        pytest.param(pool_rows(*THREE), {"a": "80", "b": "90", "c": "90"}, {"a": 1000}, {}, set(), id="split wrongly"),
        pytest.param(pool_rows(*THREE) + EARLIER, {"a": "80", "b": "100", "c": "90"}, {}, {}, {"events"}, id="split after the export"),
        pytest.param(ON_90, {"a": "100", "b": "100"}, {}, {}, set(), id="called off"),
        pytest.param(ON_90, {"a": ("90", "void"), "b": "100"}, {"a": 1000}, {}, set(), id="called off and raked"),
    ],
)  # fmt: skip
def test_how_a_game_ended(seats, payouts, owed, remedies, missing):
    result = audited(seats, payout_rows(**payouts))
    assert (owed_in(result), remedies_in(result), missing_in(result)) == (owed, remedies, missing)
    assert result["unpriced"] == []
    assert (result["finding"] == "overturned") == bool(owed or remedies)


@pytest.mark.parametrize("column", ["entry_fee", "rake_percent"])
def test_a_payout_is_not_tested_without_its_terms(column):
    result = audited(WHOLE, payout_rows(a="160"), leaving_out=[column])
    assert (result["finding"], missing_in(result), result["owed"]) == ("undecidable", {column}, [])


def test_only_the_first_wrong_total_is_named():
    totals = (0, 47, 0, 108)
    result = audited([row | {"total": n} for row, n in zip(WHOLE, totals, strict=True)])
    wrong = {"field": "totals", "player": "b", "event": 0, "ruled": 47, "correct": 40}
    assert (result["finding"], result["differences"]) == ("overturned", [wrong])


def test_a_game_that_began_before_the_export_still_has_its_charges_tested():
    late = [row | {"outcome": "first_drop"} if row["points"] else row for row in WHOLE[2:]]
    result = audited(late, payout_rows(a="180"))
    assert [(each["ruled"], each["correct"]) for each in result["differences"]] == [(61, 20)]
    assert {each["code"] for each in result["unpriced"]} == {"events_not_stated"}


@pytest.mark.parametrize(
    ("charged", "finding"), [(20, "undecidable"), (25, "undecidable"), (30, "overturned")]
)
def test_a_game_that_began_before_the_export_may_go_by_the_rules_before_a_change(
    tmp_path, monkeypatch, charged, finding
):
    change = "[[pool_101.changes]]\nfrom = 2026-11-03T10:00:00+05:30\nfirst_drop = 25"
    (file := tmp_path / "variants.toml").write_text(f'[pool_101]\nbase = "pool_101"\n{change}')
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(file))
    late = [WHOLE[2], WHOLE[3] | {"outcome": "first_drop", "points": charged}]
    assert audited(late)["finding"] == finding


def test_a_match_of_gin_may_have_only_its_winners_points():
    rows = pool_rows({"a": 0, "b": 1}, {"a": 0, "b": 1}, variant="gin")
    won = [row | {"points": 0 if row["points"] else 60} for row in rows]
    assert owed_in(audited(won, payout_rows(b="180"))) == {"a": 18000, "b": -18000}


def test_a_fault_in_a_game_names_its_row():
    rows = [*WHOLE[:3], WHOLE[3] | {"entry_fee": "50"}]
    [error] = audited(rows)["error"]["errors"]
    assert error["detail"].startswith("line 5, entry_fee: This is '50', but line 2 has '100'")


def test_two_brands_may_have_one_game_id(refunds):
    seats = [row | {"brand": brand} for brand in "xy" for row in WHOLE]
    payouts = [payout_rows(a=paid)[0] | {"brand": b} for b, paid in (("x", "170"), ("y", "160"))]
    _, rows = refunds(data=as_csv(seats) + as_csv(payouts))
    assert [(row["brand"], row["amount"]) for row in rows] == [("x", "10.00"), ("y", "20.00")]
    assert rows[0]["refund_id"] != rows[1]["refund_id"]


def test_payouts_with_no_deals_are_named_and_leave_the_run_not_upheld(audit):
    deal = "deal_id,player,outcome,points\nd,a,winner,0\nd,b,first_drop,10\n"
    run, _ = audit(deal + as_csv(payout_rows(a="180")))
    assert (run.exit_code, "the payouts of 1 game with no deal" in run.stderr) == (1, True)


def rows_of(game):
    """The platform's own tables, with every fact in them."""
    request, seats, back = game.request, [], set()
    books = GameBooks(game.right.rules, request["players"], game.right.fee, "7.5")
    start = 80 * [2, 3, 5][len(books.players) - 2] if books.rules.format == "deals" else 0
    terms = {name: request[name] for name in ("variant", "entry_fee", "rake_percent")}
    for index, event in enumerate(request["events"]):
        ruled = event | game.rulings.get(index, {})
        books.enter(ruled)
        back |= {event["player"]} if event["type"] == "rejoin" else set()
        if event["type"] == "deal":
            number = len({row["deal_no"] for row in seats}) + 1
            for seat in event["players"]:
                who = seat["id"]
                seats.append(
                    {"game_id": "g", "deal_no": number, "player": who, "wild_joker": "7H"}
                    | {"at": f"2026-11-03T10:{number // 60:02}:{number % 60:02}Z"}
                    | {"deal_id": f"d{number}", "first_turn": seat.get("first_turn", "")}
                    | {
                        "outcome": {"show": "winner", "in_play": "loser"}.get(
                            seat["outcome"], "left_table"
                        )
                    }
                    | {"hand": " | ".join(map(" ".join, seat.get("groups", ())))}
                    | {"points": ruled["points"].get(who, 0), "total": start + books.score[who]}
                    | {"rejoined": who in back, **terms, **request["rules"]}
                )
            back = set()
    ended = "void" if request["events"][-1]["type"] == "void" else ""
    payouts = {
        who: (
            rupees(game.theirs.payouts.get(who, 0)),
            "left" if who in books.gone else ended if who in books.still_in else "eliminated",
        )
        for who in books.players
    }
    return seats, payout_rows(**payouts), back


WITHHELD = ("deal_no", "total", "rejoined", "state", "hand", "rake_percent", "entry_fee")


@pytest.mark.parametrize("fault", [None, wrong_charge, "payout"])
@pytest.mark.parametrize("variant", ["pool_101", "pool_201", "deals"])
@seeded(0.1)
def test_facts_are_withheld_from_a_game_in_tables(variant, fault, rng):
    game = a_game(variant, rng, None if fault == "payout" else fault, a_played_score)
    if fault == "payout":
        who = max(game.theirs.payouts, key=game.theirs.payouts.get)
        game.theirs.payouts = game.theirs.payouts | {who: game.theirs.payouts[who] - 2}
    seats, payouts, rejoined_unseen = rows_of(deepcopy(game))
    if {row["player"] for row in seats if row["deal_no"] == 1} != set(game.right.players):
        return  # Somebody left before the first deal, and is in no table.
    end, last = len(game.request["events"]), game.request["events"][-1]
    parted = end if game.parted is None else game.parted
    if parted == end - 1 and last["type"] in ("split", "void") and game.right.allows(last):
        game.right.enter(last)
    owed, remedies = sums_due(game, game.right, parted)
    is_right = game.misruled is None and not owed

    def check(result):
        assert "error" not in result, result
        assert not (is_right and (result["finding"] == "overturned" or named_in(result))), result
        assert is_right or result["finding"] != "upheld"
        # The seats are not in the table, so an odd paisa may go to another of them.
        for who, listed in owed_in(result).items():
            assert abs(listed - owed.get(who, 0)) <= 1, result
        # With no state, a void game that was paid wrongly looks like a forbidden split.
        due = remedies or (owed if last["type"] == "void" else {})
        for who, listed in remedies_in(result).items():
            assert abs(listed - due.get(who, 0)) <= 1, result

    rng.shuffle(seats)
    check(whole := audited(seats, payouts))
    if not whole["missing"]:
        assert owed_in(whole).keys() >= {who for who in owed if abs(owed[who]) > 1}
    has_leavers = any(event["type"] == "leave" for event in game.request["events"])
    assert not whole["missing"] or rejoined_unseen or has_leavers
    if game.misruled is None:  # Without the cards, a wrong charge cannot be seen.
        check(audited(seats, payouts, rng.sample(WITHHELD, rng.randint(1, 3))))
        if len(numbers := {row["deal_no"] for row in seats}) > 1:
            later = [row for row in seats if row["deal_no"] > 1]
            check(audited(later, payouts, rng.choice([(), ["deal_no"]])))
            assert not named_in(audited([row for row in seats if row["deal_no"] < max(numbers)]))
