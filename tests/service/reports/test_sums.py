"""What a report and a file's summary say of each kind of sum. Unknown is never 0, or green."""

import csv
import json
import re

import pytest

from tests.support import disputes as cases
from tests.support.client import AUDIT, without
from tests.support.contract import ROOT
from tests.support.matches import game, rejoin, won
from tests.support.reports import banner_of, html_of, said_in

POOL_DEAL = without(cases.DEAL, "point_value") | {"variant": "pool_101"}
FINISHED = game("ab", cases.ruled(won("a", b=80), b=80), won("a", b=80))
EVERY_AUDIT = [
    *(case["request"] for case in cases.CASES if case["route"] == AUDIT),
    *({"deal": cases.DEAL, "ruling": ruling} for ruling, _ in cases.DEAL_RULINGS),
    *(subject | {"ruling": ruling} for subject, ruling, *_ in cases.RECORDS.values()),
    *(cases.losing(*row[:4]) for row in cases.LOSERS),
    *(
        {"game": body} | ({} if paid is None else {"ruling": {"payouts": paid}})
        for body, paid, _ in cases.GAMES.values()
    ),
]


def players_in(body):
    played = body.get("deal") or body.get("game") or body.get("replay") or {"players": ["p"]}
    return [seat["id"] if isinstance(seat, dict) else seat for seat in played["players"]]


@pytest.mark.slow
@pytest.mark.parametrize("body", EVERY_AUDIT)
def test_each_report_gives_its_readers_sums_and_no_other_players(api, body):
    answer = api.answer(AUDIT, body)
    entries = [each for kind in ("owed", "remedies", "unpriced") for each in answer[kind]]
    full = html_of(body)
    assert all(each["amount"] in banner_of(full) for each in entries if "amount" in each)
    assert all(f'data-gap="{each["code"]}"' in full for each in answer["unpriced"])
    assert not re.search(r"\b(Send|null)\b|\w_\w", said_in(full).partition("Rule set")[0])
    assert not entries or "banner good" not in full
    for player in players_in(body):
        page = html_of(body | {"player": player})
        own = [each for each in entries if each["player"] in (player, None)]
        said = said_in(page)
        assert all(each["amount"] in said for each in own if "amount" in each)
        assert bool(re.search("cannot be (priced|worked out)", said)) == any(
            "code" in e for e in own
        )
        assert not own or "Nothing is owed" not in said
        assert set(re.findall(r"[Pp]layer ([a-d])\b(?! \w+ drop)", said)) <= {player}
        debts = [each for each in own if "to" in each]
        is_refunded = debts[0]["to"] == "player" if debts else any("amount" in e for e in own)
        assert ("banner good" in page, "banner bad" in page) == (is_refunded, False)
        assert not re.search(
            r"[Tt]he player\b|\b(Send|operator|null|before paying)\b|\w_\w",
            said.partition("Rule set")[0],
        )
        assert not re.search(r"\b([2-9AJQK]|10)[SHDC]\b", said.partition("Rule set")[0])


@pytest.mark.parametrize(
    ("body", "player", "is_square"),
    [
        ({"deal": cases.DEAL, "ruling": {"points": {"b": 18}}}, "b", True),
        ({"deal": cases.DEAL, "ruling": {"amounts": {"a": "28"}}}, "a", True),
        ({"deal": cases.DEAL, "ruling": {"winner": "a", "points": {"a": 0}}}, "a", False),
        ({"deal": POOL_DEAL, "ruling": {"points": {"b": 18}}}, "b", False),
        ({"game": FINISHED}, "b", False),
        ({"game": FINISHED, "ruling": {"payouts": {"a": "50"}}}, "b", True),
        ({"hand": {"wild_joker": "7H", "groups": cases.WINS}, "ruling": {"points": 0}}, "a", False),
    ],
)
def test_nothing_is_owed_is_said_only_where_the_money_was_tested(body, player, is_square):
    page = html_of(body | {"player": player})
    assert ("Nothing is owed" in page, "banner good" in page) == (is_square, False)
    assert bool(re.search("was not tested|could not test", banner_of(page))) != is_square


def test_a_payout_that_could_not_be_tested_is_not_called_right():
    body = game("abc", cases.ruled(cases.FIRST, b=41, c=20))
    page = html_of({"game": body, "ruling": {"payouts": {}}, "player": "c"})
    assert "We could not test the ruling on you" in page


def test_a_player_who_was_put_out_reads_how_the_remedy_comes_about():
    body = {"game": game("abc", cases.FIRST, cases.B_OUT, rejoin("b"), cases.LAST), "player": "b"}
    said = said_in(html_of(body))
    assert "We recommend a refund of 50.00 to you" in said
    assert "The platform decides whether to grant this refund." in said
    assert "would have paid 25.00, plus 25.00 paid to rejoin." in said


def test_an_open_charge_is_in_the_report_of_that_player_alone():
    body = cases.record(*cases.SHOW, **cases.FULL_COUNT) | {"ruling": {"points": {"b": 18}}}
    warned = [who for who in "abc" if "could be from 15 to 80" in html_of(body | {"player": who})]
    assert warned == ["b"]


@pytest.mark.parametrize(
    ("points", "lines"),
    [(30, ["18 points at 0.5 a point come to 9.00.", "30 points at 0.5 a point come to 15.00."]),
     (18, ["18 points at 0.5 a point come to 9.00."])],
)  # fmt: skip
def test_the_report_on_a_hand_prices_the_right_charge_and_a_wrong_one(points, lines):
    hand = {"wild_joker": "7H", "groups": cases.COSTS_18}
    body = {"hand": hand, "role": "loser", "point_value": "0.5", "ruling": {"points": points}}
    assert re.findall(r"\d+ points at .*? to \S+", said_in(html_of(body))) == lines


@pytest.mark.parametrize(
    ("net", "totals"),
    [
        ({"a": 35, "b": -25, "c": -10}, "7 too many, and 0 too few"),
        ({"a": -80, "b": 90, "c": -10}, "80 too many, and 18 too few"),
    ],
)
def test_of_a_wrong_net_only_the_loss_counts_as_points_charged(cli, net, totals):
    line = json.dumps({"deal": without(cases.DEAL, "point_value"), "ruling": {"net": net}})
    assert f"Points charged: {totals}." in cli("audit", "-", "--workers", 1, input=line).stderr


@pytest.mark.slow
def test_a_history_with_no_point_value_is_totalled_in_points_and_owes_no_0(cli, tmp_path):
    history, page = ROOT / "tests" / "cases" / "history.csv", tmp_path / "page.html"
    ran = cli("audit", history, "--workers", 1, "--format", "jsonl", "--report", page)
    errors = [
        each["ruled"] - each["correct"]
        for line in ran.stdout.splitlines()
        for each in json.loads(line)["differences"]
    ]
    over, under = sum(n for n in errors if n > 0), -sum(n for n in errors if n < 0)
    # A page groups its digits for a reader. The terminal's are bare, as scripts read them.
    for said, form in ((ran.stderr, "d"), (page.read_text("utf-8"), ",")):
        assert f"Points charged: {over:{form}} too many, and {under:{form}} too few." in said
        assert "Owed to players: not known. Owed to the platform: not known." in said
        assert "Not priced in full: 832 rulings." in said
        assert "Why sums are not priced: 832 no_point_value." in said


def test_a_file_of_deals_and_games_is_totalled_from_the_sums_of_its_answers(cli):
    bodies = [
        {"deal": cases.DEAL, "ruling": {"points": {"c": 30}}},
        {"deal": cases.DEAL, "ruling": {"points": {"a": 80}}},
        {"game": game("abc", cases.FIRST, cases.B_OUT, rejoin("b"), cases.LAST)},
    ]
    lines = "\n".join(map(json.dumps, bodies))
    ran = cli("audit", "-", "--workers", 1, "--format", "csv", input=lines)
    names = ("owed_to_players", "owed_to_platform", "unpriced", "remedies")
    assert [[row[name] for name in names] for row in csv.DictReader(ran.stdout.splitlines())] == [
        ["20.00", "20.00", "", ""],
        ["108.00", "", "winner_not_stated for b; winner_not_stated for c", ""],
        ["", "", "", "75.00"],
    ]
    assert ran.stderr.splitlines()[1:6] == [
        "Points charged: 140 too many, and 0 too few.",
        "Owed to players: 128.00. Owed to the platform: 20.00.",
        "What was paid or taken in money was not tested in 3 rulings.",
        "Not priced in full: 1 ruling.",
        "Remedies, which are not owed but the operator may grant: 75.00.",
    ]


@pytest.mark.parametrize(
    ("body", "is_tested"),
    [
        (cases.losing(cases.GROUPED, {}, {}, 18), True),
        (cases.losing(cases.GROUPED, cases.HALF, {}, 18), False),
        ({"deal": cases.DEAL, "ruling": {"amounts": {"a": 28}}}, True),
        ({"deal": cases.DEAL, "ruling": {"points": {"b": 18}}}, False),
    ],
)
def test_a_total_is_0_only_if_every_ruling_was_decided_and_its_money_tested(cli, body, is_tested):
    said = cli("audit", "-", "--workers", 1, input=json.dumps(body)).stderr
    assert ("Owed to players: 0." in said, "Nothing was found wrong." in said) == (
        is_tested,
        not is_tested,
    )


@pytest.mark.parametrize(
    ("cells", "rule", "finding"),
    [
        ("loser,9,no,", "deal_show=true", "upheld"),
        ("loser,9,,", "deal_show=true", "undecidable"),
        ("loser,9,maybe,", "deal_show=true", None),
        ("loser,18,maybe,2026-12-25", "deal_show=false", "upheld"),
        ("loser,18,,no", "unsubmitted_hand=best", "upheld"),
        ("declarer,80,no,no", "deal_show=true", "upheld"),
    ],
)
def test_a_tables_had_turn_and_submitted_are_read_where_they_count(cli, cells, rule, finding):
    table = f"wild_joker,hand,role,points,had_turn,submitted\n7H,{cases.COSTS_18},{cells}\n"
    ran = cli("audit", "-", "--workers", 1, "--format", "jsonl", "--rule", rule, input=table)
    assert json.loads(ran.stdout).get("finding") == finding
