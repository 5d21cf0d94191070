"""Rule books are made up, a history is ruled by each, and the fit is judged on fresh rulings."""

import json
import tomllib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from benchmarks import hands as dealt
from service.config import with_house_variants
from service.operations import AUDIT
from solver import VARIANTS, Refusal
from solver.audit.audit import audit
from solver.audit.cases import case_of
from solver.audit.findings import Finding
from solver.games import game_of
from solver.rules.changes import usual_changes
from tests.support.contract import ROOT
from tests.support.hands import groupings, hands
from tests.support.player import play

HOUSE_RULES = {
    "auto_arrange": [True],
    "no_pure_sequence": ["card_total"],
    "loss_protection": [False],
    "wild_as_natural": [False],
    "loose_jokers": [True],
    "max_set_size": [13],
    "ace": ["low"],
    "ace_points": [1, 11],
    "min_sequences": [1, 3],
    "max_score": [40, 100],
    "wrong_show": [40, 60],
    "min_loss": [0, 10],
    "sequence_of_four": [True],
    "max_jokers_per_sequence": [1],
    "full_count_without_sequences": [True],
}


def rulings(rng, rules, lines, faulty=0.0, variant="points"):
    for _ in range(lines):
        hand = rng.choice([dealt.near, dealt.near, dealt.dealt])(rng).request(grouped=True)
        hand["variant"], role = variant, rng.choice(["loser", "loser", "declarer"])
        verdict = service.call("validate", hand | {"rules": rules})
        points = (
            max(rules.get("min_loss", 2), verdict["score"])
            if role == "loser"
            else verdict["penalty"]
        )
        points = rng.randrange(81) if rng.random() < faulty else points
        yield {"hand": hand, "role": role, "ruling": {"points": points}}


@pytest.fixture
def fit(cli):
    def run(requests, *options):
        result = cli(
            "fit", "-", "--workers", 1, *options, input="\n".join(map(json.dumps, requests))
        )
        assert result.exit_code == 0, result.output
        return with_house_variants(result.stdout.encode()), result

    return run


def changes(rules, base="points"):
    return dict(rules.settings().items() - VARIANTS[base].settings().items())


@pytest.mark.slow
@pytest.mark.hypothesis
@pytest.mark.parametrize("seed", range(settings.default.max_examples // 25))
def test_a_rule_book_of_up_to_five_changes_is_found_and_the_faults_are_not_fitted(fit, seed):
    rng = Random(seed)
    book = {
        name: rng.choice(HOUSE_RULES[name]) for name in rng.sample(list(HOUSE_RULES), 5 - seed % 4)
    }
    fitted = fit(rulings(rng, book, 1500, faulty=0.01))[0]["fitted"]
    assert len(changes(fitted)) <= len(book)
    fresh = [audit(AUDIT.schema.read(each), fitted).finding for each in rulings(rng, book, 400)]
    assert fresh.count(Finding.UPHELD) >= 398, (book, changes(fitted))


@pytest.mark.slow
def test_a_history_with_only_faults_changes_nothing(fit):
    variants, result = fit(rulings(Random(1), {}, 1500, faulty=0.02))
    assert (changes(variants["fitted"]), "No change upholds more" in result.stderr) == ({}, True)


def test_two_changes_that_help_only_together_are_found(fit):
    book, rng = {"no_pure_sequence": "card_total", "ace_points": 1}, Random(2)

    def neither_alone(ruling):
        answer = service.call("audit", ruling)
        return answer["finding"] == "overturned" and not answer["would_hold_under"]

    history = [each for each in rulings(rng, book, 300) if neither_alone(each)]
    assert changes(fit(history)[0]["fitted"]) == book


@pytest.mark.slow
def test_a_rule_too_rare_for_the_sample_is_still_found(fit, monkeypatch):
    monkeypatch.setattr("service.history.fit._SAMPLE", 5)
    history = rulings(Random(3), {"wild_as_natural": False}, 600, faulty=0.01)
    assert changes(fit(history)[0]["fitted"]) == {"wild_as_natural": False}


@pytest.mark.slow
def test_the_kept_history_has_its_three_changes_with_the_rulings_behind_them(cli):
    result = cli("fit", ROOT / "tests" / "cases" / "history.csv", "--workers", 2)
    three = {"no_pure_sequence": "card_total", "loose_jokers": True, "max_set_size": 13}
    assert tomllib.loads(result.stdout) == {"fitted": {"base": "points", **three}}
    assert "loose_jokers = true: 11 rulings behind it, 0 against" in result.stderr
    undecided = (
        "decks (or 3), tunnela_is_pure (or true), joker_only_set (or false), max_set_size (or 6)"
    )
    assert f"cannot decide: {undecided}" in result.stderr


def test_each_variant_in_a_file_gets_a_table(fit):
    rng = Random(4)
    history = [
        *rulings(rng, {"ace_points": 1}, 200, variant="pool_101"),
        *rulings(rng, {"wrong_show": 65}, 100),
        {"x": 1},
    ]
    variants, result = fit(history)
    assert changes(variants["fitted"], "pool_101") == {"ace_points": 1}
    assert changes(variants["fitted_points"]) == {"wrong_show": 65}
    assert "unreadable: 1 line" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("subject", "operation"), [("deal", "settle_deal"), ("replay", "replay")])
def test_deals_and_records_are_fitted(fit, subject, operation):
    book, history = {"first_drop": 20, "middle_drop": 45, "missed_turns_penalty": 80}, []
    for seed in range(0, 60, 2):
        deal = play("points", seed, patience=12)
        played = deal.settle if subject == "deal" else deal.record
        if subject == "deal" and seed % 3 == 0:
            played = {
                "players": [
                    {"id": "a", "outcome": "in_play"},
                    {"id": "b", "outcome": "missed_turns"},
                ]
            }
        answer = service.call(operation, played | {"rules": played.get("rules", {}) | book})
        points = {
            line["id"]: line["points"] for line in answer.get("settlement", answer)["players"]
        }
        history.append({subject: played, "ruling": {"points": points}})
    found = changes(fit(history)[0]["fitted"])
    assert {"first_drop": 20, "middle_drop": 45}.items() <= found.items() <= book.items()
    assert subject == "replay" or found == book


def test_games_are_fitted(fit):
    book, history, rng = (
        {"deals_winner": "lowest_points", "rake_rounding": "half_up"},
        [],
        Random(5),
    )
    for _ in range(40):
        winners = rng.choices("abc", k=3)
        events = [
            {
                "type": "deal",
                "winner": w,
                "points": {p: rng.randint(2, 80) for p in "abc" if p != w},
            }
            for w in winners
        ]
        game = {
            "variant": "deals",
            "entry_fee": rng.randint(1, 99),
            "rake_percent": "7.5",
            "players": list("abc"),
            "events": events,
        }
        if payouts := service.call("settle_game", game | {"rules": book})["payouts"]:
            history.append({"game": game, "ruling": {"payouts": payouts}})
    assert changes(fit(history)[0]["fitted"], "deals") == book


@given(hands(extra=st.just(False)), st.data())
def test_the_short_cuts_of_a_trial_give_what_a_whole_audit_would(hand, data):
    rules, is_loser = hand.rules, data.draw(st.booleans())
    held = data.draw(
        st.sampled_from([{"cards": hand.cards}, {"groups": data.draw(groupings(hand.cards))}])
    )
    cuts = dict(zip(["wild_joker", "second_wild_joker"], hand.wild_ranks, strict=False))
    role = "loser" if is_loser else "declarer"
    facts = {"had_turn": data.draw(st.booleans()) or not is_loser}
    facts["submitted"] = data.draw(st.booleans()) or not is_loser or "groups" in held
    rules = rules.changed({"deal_show": data.draw(st.booleans())})
    dispute = AUDIT.schema.read(
        {"hand": held | cuts, "role": role, "ruling": {"valid": True}} | facts
    )

    def in_full(rules):
        try:
            return tuple(case_of(dispute, rules).correct.values())
        except Refusal:
            return None

    game, usual, loser = game_of(rules), in_full(rules), dispute.loser if is_loser else None
    idle = game.idle_settings(dispute.hand, rules, loser)
    for change in usual_changes(rules, ("hand",)):
        if change.setting in idle:
            assert in_full(rules.changed(dict([change]))) == usual
