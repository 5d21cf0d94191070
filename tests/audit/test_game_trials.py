"""Trying a game under other rules takes short cuts. They must lead where playing it whole does."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.operations.audits import AUDIT
from solver import VARIANTS, Refusal
from solver.audit.claims import claims_of
from solver.audit.findings import Finding, find
from solver.audit.house_rules import with_each
from solver.audit.matches import judge_match
from solver.audit.rule_trials import RulingTrial
from solver.formats.match import MatchInProgress
from solver.rules import SETTINGS
from tests.support.matches import GAMES, game, played_game, won


def nearby(rules):
    for name, setting in SETTINGS.items():
        value = getattr(rules, name)
        beside = (value - 1, value + 1) if type(value) is int else ()
        if name not in ("format", "melds_on_table"):
            yield from with_each(rules, name, {*setting.usual, *beside})


def outcome(case_under, rules):
    try:
        case = case_under(rules)
    except Refusal:
        return None
    return case.correct, case.breach and case.breach.place


@pytest.mark.parametrize("variant", GAMES)
@settings(max_examples=max(2, settings.default.max_examples // 20))
@given(st.integers(0, 10**6))
def test_each_change_gives_what_playing_the_whole_game_again_gives(variant, seed):
    rng = Random(seed)
    sent = played_game(variant, rng)
    deals = [event for event in sent["events"] if "players" in event]
    for event in rng.sample(deals, min(len(deals), rng.randrange(2))):
        event["ruled"] = {"points": {rng.choice(event["players"])["id"]: rng.choice([20, 25, 40])}}
    if rng.random() < 0.3:
        sent["events"].insert(rng.randrange(len(sent["events"])), rng.choice(sent["events"]))
    dispute = AUDIT.request_schema.read({"game": sent, "ruling": {"payouts": {"a": 50}}})
    rules, claims = dispute.rules_in(VARIANTS), claims_of(dispute)
    claims = {
        claim: ruled for claim, ruled in claims.items() if seed % 2 or claim.event is not None
    }
    trial = RulingTrial(dispute, claims, rules)

    def whole(under):
        return judge_match(dispute.game, under).bare_case

    def upholds(under):
        return not (case := whole(under)).breach and find(claims, case)[0] is Finding.UPHELD

    for change, under in nearby(rules):
        assert outcome(trial.case_under, under) == outcome(whole, under), change
        assert trial.passes(trial.upholds, under) == trial.passes(upholds, under), change


@pytest.mark.parametrize(
    ("last", "ruling", "holds"),
    [
        (won("a", b=2), {"payouts": {"a": 1}}, []),
        (won("a", b=1), {"payouts": {"a": 25, "b": 25}}, [{"setting": "min_loss", "value": 0}]),
    ],
)
def test_a_long_games_deals_are_not_checked_again_for_each_rule(
    api, monkeypatch, last, ruling, holds
):
    checks, score = [], MatchInProgress.score
    monkeypatch.setattr(MatchInProgress, "score", lambda *args: checks.append(1) or score(*args))
    deals = [won("a", b=2 + number % 7) for number in range(300)]
    sent = game("ab", *deals, last, {"type": "void"}, rules={"pool_limit": 10_000})
    answer = api.answer("/v1/audits", {"game": sent, "ruling": ruling})
    assert answer["would_hold_under"] == holds
    assert len(checks) < 3 * len(deals)
