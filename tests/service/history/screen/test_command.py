"""`rummy-referee screen` on files, as a platform would run it."""

import gzip
import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from tests.support.player import play
from tests.support.records import draws, record
from tests.support.reports import Page, banner_of, said_in
from tests.support.server import COMMAND
from tests.support.simulator import CHEAT, DECK, PARTNER, Cheats, History

SEEDS = {"server_seed": "5f1c9e0b7a3d4c68b2e1f09d8c7a6b54", "client_seeds": ["a"]}


@pytest.fixture
def screen(cli, tmp_path):
    def run(records, *options):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
        (path := tmp_path / "deals.jsonl").write_text("\n".join(lines) + "\n")
        return cli("screen", path, *options)

    return run


@pytest.fixture
def found(screen):
    return lambda records, *options: json.loads(screen(records, "--json", *options).stdout)


def named(findings):
    return sorted((flag["signal"], *flag["players"]) for flag in findings["flags"])


@pytest.fixture(scope="module")
def fair():
    return list(History(players=8, deals=300, shared=60).records("fair"))


@pytest.fixture(scope="module")
def lucky():
    return list(History(players=8, deals=150, shared=60, cheats=Cheats(joker=1)).records("lucky"))


@pytest.mark.slow
def test_it_finds_each_cheat_among_40_players_and_4000_deals_and_names_nobody_else(found):
    cheats = Cheats(joker=0.5, stacked=0.25, feeding=0.6, dumping=1 / 3)
    assert named(found(History(cheats=cheats).records("cheats"))) == [
        ("dealt_luck", CHEAT),
        ("draw_luck", CHEAT),
        ("dumping", CHEAT, PARTNER),
        ("feeding", CHEAT, PARTNER),
    ]


@pytest.mark.parametrize(
    ("cheats", "seen"),
    [(Cheats(joker_on_top=0.3), "place 1 of the stock"), (Cheats(unshuffled=1), "in a run")],
)
def test_it_finds_a_biased_shuffle(found, cheats, seen):
    flags = found(History(8, 300, 60, cheats).records("shuffle"))["flags"]
    [flag] = [flag for flag in flags if flag["signal"] == "shuffle"]
    assert flag["players"] == []
    assert seen in flag["detail"]
    assert flag["deals"]


def test_a_flag_has_what_was_seen_what_chance_gives_and_the_deals_to_read(screen, lucky):
    run = screen(lucky, "--json")
    [flag] = json.loads(run.stdout)["flags"]

    def jokers(deal):
        wild = "A" if deal["wild_joker"] == "JK" else deal["wild_joker"][:-1]
        return sum(card == "JK" or card[:-1] == wild for card in deal["hands"].get(CHEAT, ()))

    assert (run.exit_code, flag["signal"], flag["players"]) == (1, "dealt_luck", [CHEAT])
    assert flag["observed"] == sum(map(jokers, lucky))
    hands = sum(CHEAT in deal["players"] for deal in lucky)
    assert flag["expected"] == pytest.approx(hands * 13 * 11 / 107, rel=0.02)
    assert flag["chance"] <= 0.01
    assert [jokers(deal) >= 4 for deal in lucky if deal["id"] in flag["deals"]] == [True] * 5
    assert "no proof" in flag["detail"]
    assert "no proof" in screen(lucky).stdout


def test_a_fair_history_is_clean_and_says_what_it_could_have_missed(screen, fair):
    run = screen(fair)
    assert run.exit_code == 0
    assert run.stdout.startswith("300 deals screened: nothing is flagged.")
    assert "could have been missed" in run.stdout
    assert "Jokers dealt: 1" in run.stdout


def test_the_findings_do_not_depend_on_the_workers(found, fair, lucky):
    assert found(fair + lucky, "--workers", 1) == found(fair + lucky, "--workers", 2)


def as_logged(deal, **fields):
    """With only the cards that were drawn, as many platforms keep it."""
    return deal | {"stock": [], "stock_size": len(deal["stock"])} | fields


def test_a_log_of_only_the_drawn_cards_is_screened_and_says_what_it_lacks(found, fair):
    findings = found(map(as_logged, fair))
    assert (findings["deals"], findings["flags"]) == (300, [])
    assert findings["lacked"][0].endswith("not given whole: 300 deals.")
    stacked = History(8, 300, 60, Cheats(stacked=0.6)).records("stacked")
    assert ("draw_luck", CHEAT) in named(found(map(as_logged, stacked)))


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_shoe_with_fewer_printed_jokers_than_the_rules_allow_is_no_bad_luck(found, is_whole):
    deals = list(History(6, 400, 60, printed_jokers=0).records("few"))
    if not is_whole:
        short = [deal for deal in deals if len(deal["moves"]) < 20]
        deals = [deal | {"stock": deal["stock"][:10]} for deal in short]
    findings = found(deals)
    assert findings["flags"] == []
    assert any("do not add up to a shoe" in line for line in findings["lacked"]) != is_whole


def test_a_deal_in_many_complaints_counts_once(found, fair):
    audits = [
        {"id": f"{deal['id']}-{player}", "player": player, "replay": deal, "ruling": {}}
        for deal in fair[:20] * 3
        for player in deal["players"]
    ]
    findings, alone = found(audits + fair[:20]), found(fair[:20])
    assert findings["lacked"][0] == f"Left out as repeats: {len(audits)} deals."
    assert findings | {"lacked": []} == alone | {"lacked": []}


def test_a_deal_is_the_same_however_its_seeds_or_hands_are_written(found, fair):
    seed = SEEDS["server_seed"]
    seeds = [{}, {"client_seeds": []}, {"commitment": sha256(seed.encode()).hexdigest()}]
    seeded = [
        {"players": ["a", "b"], "moves": [], "shuffle": {"server_seed": seed} | each}
        for each in seeds
    ]
    as_text = {who: " ".join(hand[::-1]).lower() for who, hand in fair[0]["hands"].items()}
    assert found([*seeded, fair[0], fair[0] | {"hands": as_text}])["deals"] == 2


def test_one_shuffle_that_is_dealt_to_many_tables_is_flagged(found):
    deals = [{"players": [f"a{n}", f"b{n}"], "moves": [], "shuffle": SEEDS} for n in range(30)]
    assert named(found(deals)) == [("repeated_shoe",)]


def renamed(deal, **fields):
    return json.loads(json.dumps(deal).replace('"p0', '"q0')) | fields


def at_a_larger_table(deal):
    hands = deal["hands"] | {"new": deal["stock"][:13]}
    return deal | {"players": list(hands), "hands": hands, "stock": deal["stock"][13:], "moves": []}


@pytest.mark.parametrize("again", [renamed, lambda d: as_logged(renamed(d)), at_a_larger_table])
def test_one_shoe_that_comes_again_is_flagged_with_both_deals(found, fair, again):
    deal = next(each for each in fair if len(each["players"]) == 2)
    [flag] = found([*fair, again(deal) | {"id": "again"}])["flags"]
    assert (flag["signal"], flag["observed"]) == ("repeated_shoe", 1)
    assert flag["deals"] == [f"again (as {deal['id']})"]


def test_a_copy_in_another_form_is_no_repeated_shoe(found, fair):
    respelt = json.loads(json.dumps(fair[0]).replace('"10', '"T')) | {"id": "ticket"}
    assert found([*fair[:20], respelt, renamed(fair[1])])["flags"] == []


def test_deals_of_another_shoe_flag_nobody_and_say_which_shoe_fits(found):
    rng, deals = Random(1), []
    for _ in range(600):
        shoe = rng.sample([*DECK, "JK", "JK"], 54)
        cards = {"hands": {"a": shoe[:13], "b": shoe[13:26]}, "stock": shoe[28:]}
        turned_up = {"wild_joker": shoe[26], "open_card": shoe[27]}
        deals.append({"players": ["a", "b"], "moves": []} | cards | turned_up)
    findings = found(deals)
    assert findings["flags"] == []
    assert findings["lacked"][0].startswith("A shoe of 1 deck and 2 printed jokers would fit 600")
    assert found(deals, "--rule", "decks=1")["lacked"] == []


@pytest.mark.slow
@pytest.mark.parametrize("style", ["loose", "melding"])
def test_it_finds_a_feeder_of_another_style(found, style):
    history = History(12, 900, 300, Cheats(feeding=0.6, feeds=style))
    assert named(found(history.records(style))) == [("feeding", CHEAT, PARTNER)]


@pytest.mark.parametrize("in_an_audit", [False, True])
def test_the_records_in_a_game_are_screened_by_its_rules(found, lucky, in_an_audit):
    def game(number, deals):
        records = [{k: v for k, v in deal.items() if k not in ("variant", "id")} for deal in deals]
        events = [{"type": "deal", "replay": each} for each in records]
        played = {"variant": "pool_201", "entry_fee": "1", "players": ["x", "y"], "events": events}
        return {"id": f"g{number}"} | ({"game": played} if in_an_audit else played)

    findings = found(game(at, lucky[at : at + 6]) for at in range(0, 150, 3))
    assert (findings["deals"], named(findings)) == (150, [("dealt_luck", CHEAT)])
    assert all(", event " in deal for deal in findings["flags"][0]["deals"])


def test_records_from_seeds_are_screened_unless_their_cards_are_not_the_seeds(found):
    deals = [play("points", n, 20, SEEDS | {"client_seeds": [str(n)]}).record for n in range(4)]
    bare = {name: deals[0][name] for name in ("players", "shuffle", "moves", "rules")}
    findings = found([bare, deals[1], deals[2], deals[3] | {"shuffle": SEEDS}])
    assert findings["deals"] == 3
    assert findings["lacked"] == ["Left out, for cards that the seeds do not give: 1 deal."]


def test_what_cannot_be_used_is_named_and_the_rest_is_screened(screen, fair):
    others = [
        "{broken",
        record(draws("b"), id="illegal"),
        {"hand": {"cards": "AH"}, "ruling": {"valid": True}},
        fair[5] | {"open_card": "1X"},
        {"replay": fair[6] | {"variant": "nonesuch"}},
        "[1]",
    ]
    run = screen(fair[:5] + others)
    assert run.exit_code == 2
    assert run.stdout.startswith("6 deals screened")
    assert "as far as an illegal move: 1" in run.stdout
    assert "holding no record: 1" in run.stdout
    assert [line.split(":")[0] for line in run.stderr.splitlines()] == [
        *(f"line {number}" for number in (6, 9, 10, 11)),
        "Not screened",
    ]
    assert "line 10: replay.variant: " in run.stderr


def test_a_file_with_no_record_is_not_called_clean(screen):
    run = screen(["id,wild_joker,hand,valid", "1,7H,AH 2H 3H,true"])
    assert (run.exit_code, run.stdout) == (2, "")
    assert "No record could be screened" in run.stderr


def test_it_reads_an_array_gzip_a_pipe_and_the_options_for_rules(cli, tmp_path, found, fair):
    deals = [{k: v for k, v in deal.items() if k != "variant"} for deal in fair[:30]]
    (path := tmp_path / "deals.json.gz").write_bytes(
        gzip.compress(json.dumps(deals, indent=1).encode())
    )
    piped = cli("screen", "-", "--json", input="\n".join(map(json.dumps, deals)))
    assert (
        json.loads(cli("screen", path, "--json").stdout) == json.loads(piped.stdout) == found(deals)
    )
    assert "13 cards, and 10 are dealt" in cli("screen", path, "--variant", "ten_card").stderr


def test_the_report_has_a_chart_for_each_signal_and_keeps_ids_as_text(screen, tmp_path, lucky):
    name = "<script>x</script>\u202e"
    renamed = [json.dumps(deal).replace(CHEAT, name) for deal in lucky]
    run = screen(renamed, "--report", page := tmp_path / "page.html")
    html = page.read_text("utf-8")
    assert "script" not in Page(html).tags
    assert "\u202e" not in html + run.stdout
    assert "<script>x</script>" in said_in(html)
    assert "no proof" in said_in(html)
    assert banner_of(html).startswith("Flagged: '<script>x</script>")
    assert "with a chance of less than one in a million." in said_in(html)
    sections = html.split("How to read")[1].split("<section")[1:]
    assert ['<svg class="band"' in each for each in sections] == [True] * 6
    assert ['class="wrong"' in each for each in sections] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a full device.")
def test_a_run_that_cannot_print_replaces_no_report(tmp_path, fair):
    (page := tmp_path / "page.html").write_text("the old report")
    with Path("/dev/full").open("w") as full:
        command = [*COMMAND, "screen", "-", "--workers", "1", "--report", page]
        run = subprocess.run(command, input=json.dumps(fair[0]).encode(), stdout=full)
    assert (run.returncode, page.read_text()) == (3, "the old report")


def test_it_names_the_extra_that_it_needs(screen, fair, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    run = screen(fair[:1])
    assert run.exit_code == 2
    assert "pip install '.[screen]'" in run.stderr
