"""Histories on which the rules that uphold the most would mislead, if nothing more were said."""

import json
import shlex
import tomllib
from datetime import datetime
from random import Random

import pytest

import service
from benchmarks import hands
from service.history.onset import Timeline
from tests.support.bulk import CASES, sheet
from tests.support.gin import deal as gin_deal
from tests.support.hands import DECK

HISTORIES = CASES / "fit"


@pytest.fixture
def fit(cli):
    def run(*given, data=None):
        result = cli("fit", *given, "--workers", 1, input=data)
        assert result.exit_code == 0, result.output
        book = tomllib.loads(result.stdout)["fitted"]
        return {name: value for name, value in book.items() if name != "base"}, result.stderr

    return run


def undecided(said):
    return said.partition("cannot decide")[2].partition("\n")[0]


@pytest.mark.slow
def test_rules_that_changed_name_the_rival_and_the_line(fit):
    book, said = fit(HISTORIES / "drops_changed.jsonl")
    assert book == {"first_drop": 20, "middle_drop": 40}
    assert "first_drop = 20: 60 rulings behind it, 39 against, which first_drop = 25 would" in said
    assert "No one rule book fits" in said
    assert "The failures start at about line 121: 0 of 120 fail before it" in said
    assert "fit no rules" not in said


@pytest.mark.slow
def test_a_price_of_0_is_tried(fit):
    book, said = fit(HISTORIES / "free_first_drop.jsonl")
    assert (book, " first_drop" in undecided(said)) == ({"first_drop": 0}, False)


@pytest.mark.slow
def test_no_cap_is_tried(fit):
    assert fit(HISTORIES / "no_cap.csv")[0] == {
        "max_score": "null",
        "no_pure_sequence": "card_total",
    }


@pytest.mark.slow
def test_a_bug_is_not_recommended_as_a_rule(fit):
    book, said = fit(HISTORIES / "high_ace_bug.csv")
    assert book == {}
    assert 'ace = "low" would uphold 128 of the rulings that fail, and overturn 81 others' in said
    assert "fit no rules" not in said
    assert said.count("would uphold") == 1


def history(rules_on, rulings):
    rng, rows = Random(5), [["at", "wild_joker", "groups", "role", "points"]]
    for _ in range(rulings):
        hand, day = hands.near(rng).request(grouped=True), rng.randrange(1, 29)
        pays = service.call("validate", hand | {"rules": rules_on(day)})["loser_pays"]
        rows.append(
            [
                f"2026-11-{day:02}T09:00",
                hand["wild_joker"],
                json.dumps(hand["groups"]),
                "loser",
                pays,
            ]
        )
    return sheet(rows)


def test_a_value_that_the_rulings_plainly_show_is_found(fit):
    assert fit("-", data=history(lambda _: {"ace_points": 15}, 300))[0] == {"ace_points": 15}


def test_so_is_a_bonus_that_shows_only_in_the_size_of_the_error(fit):
    deal = gin_deal(
        first={"id": "a", "outcome": "left_table", "cards": "4S 2S 3S 7C 8C 9C KC KD KH 5D"}
    )
    lines = service.call("settle_deal", deal | {"rules": {"gin_bonus": 37}})["players"]
    ruling = {"deal": deal, "ruling": {"points": {"a": lines[0]["points"]}}}
    assert fit("-", data=(json.dumps(ruling) + "\n") * 5)[0] == {"gin_bonus": 37}


@pytest.mark.slow
def test_failures_that_start_on_a_date_are_found_in_any_order(fit):
    book, said = fit("-", data=history(lambda day: {"min_loss": 20} if day > 19 else {}, 500))
    assert book == {"changes": [{"from": datetime(2026, 11, 20), "min_loss": 20}]}
    assert "min_loss changed from 2 to 20 at 2026-11-20T00:00:00" in said


def test_a_setting_that_no_value_fits_is_not_called_undecided(fit):
    seats = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    rulings = [{"deal": {"players": seats}, "ruling": {"points": {"b": n}}} for n in range(41, 47)]
    book, said = fit("-", data="\n".join(map(json.dumps, rulings)))
    assert (book, " first_drop" in undecided(said)) == ({}, False)
    assert " middle_drop" in undecided(said)


@pytest.mark.parametrize("rate", [0.02, 0.2, 0.5])
def test_failures_that_are_spread_evenly_have_no_onset(rate):
    for seed in range(30):
        rng, timeline = Random(seed), Timeline()
        for line in range(1000):
            timeline.note(str(line), "", fails=rng.random() < rate)
        assert timeline.onset() is None


def test_an_onset_in_a_long_history_is_found_in_little_memory():
    rng, whole = Random(1), Timeline()
    for line in range(100_000):
        whole.note(str(line), "", fails=rng.random() < (0.4 if line >= 70_000 else 0.02))
    assert len(whole.in_order) <= 4000
    assert abs(int(whole.onset().after.begins) - 70_000) < 1000


def test_a_history_with_a_variant_column_is_audited_under_its_book_as_fit_says(
    cli, tmp_path, monkeypatch
):
    rulings = HISTORIES / "variant_column.csv"
    fitted = cli("fit", rulings, "--workers", 1)
    (book := tmp_path / "book.toml").write_text(fitted.stdout)
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(book))
    options = shlex.split(fitted.stderr.rpartition("give audit:")[2])
    result = cli("audit", rulings, *options, "--workers", 1)
    assert (result.exit_code, "Warning" in result.stderr) == (0, False)
    for command in ("audit", "fit"):
        for unused in ("fitted", "deals=fitted"):
            said = cli(command, rulings, "--variant", unused, "--workers", 1).stderr
            assert f"--variant {unused} was not used" in said


def ungrouped(cli, charge):
    """Fits losing hands that came as loose cards, each charged by `charge` from its figures."""
    rng, rows = Random(1), [["wild_joker", "cards", "role", "points"]]
    for _ in range(150):
        wild, *cards = rng.sample(DECK * 2, 14)
        rows.append([wild, " ".join(cards), "loser", charge({"wild_joker": wild}, cards, rng)])
    return cli("fit", "-", "--workers", 1, input=sheet(rows))


def test_ungrouped_hands_show_a_rule_that_no_grouping_could_explain(cli):
    def charge(table, cards, _):
        rules = {"rules": {"no_pure_sequence": "card_total", "max_score": 70}}
        return service.call("validate", table | rules | {"cards": cards})["loser_pays"]

    fitted = ungrouped(cli, charge).stdout.splitlines()
    assert sorted(fitted[2:]) == ["max_score = 70", 'no_pure_sequence = "card_total"']


def test_players_who_never_sorted_their_cards_are_no_evidence_of_a_rule(cli):
    def charge(table, cards, rng):
        held = {"groups": [cards]} if rng.random() < 0.7 else {"cards": cards}
        return service.call("validate", table | held)["loser_pays"]

    result = ungrouped(cli, charge)
    assert result.stdout.splitlines()[2:] == []
    assert "150 of 150 rulings can be right as it stands" in result.stderr
