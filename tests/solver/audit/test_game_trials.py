"""Trying a game under other rules takes short cuts. They must lead where playing it whole does."""

from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from service.operations import AUDIT
from service.variants import Variants
from solver import VARIANTS, Refusal
from solver.audit.cases import readings_of
from solver.audit.dispute import claims_of
from solver.audit.findings import Finding, find
from solver.audit.match_deals import never_highest
from solver.audit.matches import judge_match
from solver.audit.other_rules import MatchScores, Trial
from solver.errors import Illegal
from solver.matches.match import MatchInProgress
from solver.rules import SETTINGS
from solver.rules.changes import Change, nearby_changes, rules_with, usual_changes
from tests.support.bulk import CASES, rows_in
from tests.support.client import SHOW, without
from tests.support.disputes import COSTS_18, record, ruled
from tests.support.disputes import SHOW as SHOWN
from tests.support.matches import GAMES, game, played_game, rejoin, won


def nearby(rules):
    for name in SETTINGS:
        if name not in ("format", "melds_on_table"):
            yield from nearby_changes(rules, name)


def paid_nearby(sent, rng):
    """The payouts under some other rules, if any end the game. They pass the test of their sum."""
    changes = list(nearby(VARIANTS[sent["variant"]]))
    for name, value in rng.sample(changes, 10):
        with suppress(Refusal):
            state = service.call("settle_game", sent | {"rules": sent["rules"] | {name: value}})
            if state["payouts"]:
                return state["payouts"]
    return {"a": 50}


def played_again(dispute, rules, change):
    try:
        return judge_match(dispute.game, rules.changed(dict([change]))).bare_case
    except Refusal:
        return None


def figures_under(trial, **settings):
    answer = trial.under(frozenset(map(Change._make, settings.items())))
    return None if answer is None or answer.figures is None else dict(answer.figures)


@pytest.mark.parametrize("variant", GAMES)
@settings(max_examples=max(2, settings.default.max_examples // 20))
@given(st.integers(0, 10**6))
def test_each_change_gives_what_playing_the_whole_game_again_gives(variant, seed):
    rng = Random(seed)
    sent = played_game(variant, rng)
    deals = [event for event in sent["events"] if "players" in event]
    # The short cuts are only for a game with no open facts.
    for seat in (seat for event in deals for seat in event["players"]):
        if seat["outcome"] in ("left_table", "missed_turns"):
            seat["first_turn"] = False
        elif "cards" in seat:
            seat["submitted"] = False
    for event in rng.sample(deals, min(len(deals), rng.randrange(2))):
        event["ruled"] = {"points": {rng.choice(event["players"])["id"]: rng.choice([20, 25, 40])}}
    if rng.random() < 0.3:
        sent["events"].insert(rng.randrange(len(sent["events"])), rng.choice(sent["events"]))
    ruling = {"payouts": paid_nearby(sent, rng)}
    dispute = AUDIT.schema.read({"game": sent, "ruling": ruling})
    rules, claims = dispute.rules_in(Variants()), claims_of(dispute)
    claims = {
        claim: ruled for claim, ruled in claims.items() if seed % 2 or claim.event is not None
    }
    trial = Trial(dispute, claims, rules)
    for change in nearby(rules):
        case = played_again(trial.dispute, rules, change)
        upholds = bool(case) and not case.breach and find(claims, case)[0] is Finding.UPHELD
        assert trial.upholds(frozenset([change])) == upholds, change
        assert figures_under(trial, **dict([change])) == (case and case.correct), change


LOSING = ["2S", "3S", "4S", "5D", "6D", "7D", "9C", "10C", "JC", "QH", "QD", "AC", "3C"]
WINNERS = [
    [{"id": "a", "outcome": "show", "groups": SHOW}],
    [{"id": "a", "outcome": "show", "cards": LOSING}, {"id": "d", "outcome": "in_play"}],
]
LOSERS = [
    {"id": "b", "outcome": "in_play", "cards": LOSING} | more
    for more in ({}, {"had_turn": False}, {"submitted": False})
] + [{"id": "b", "outcome": "in_play", "groups": COSTS_18}]
QUITTERS = [
    {"id": "c", "outcome": way, "first_turn": at_once}
    for way in ("left_table", "missed_turns")
    for at_once in (True, False)
] + [{"id": "c", "outcome": way} for way in ("first_drop", "middle_drop")]


@pytest.mark.parametrize("drops", [True, False])
@pytest.mark.parametrize("first", WINNERS, ids=["show", "wrong show"])
def test_a_deal_is_judged_again_for_every_change_that_can_alter_it(first, drops):
    rules = VARIANTS["pool_101"].changed({"drops_allowed": drops, "decks": 3})
    others = [[seat] for seat in LOSERS + QUITTERS] + [[LOSERS[0], QUITTERS[0]]]
    for seats in (first + each for each in others):
        deal = {"type": "deal", "wild_joker": "7H", "players": seats, "ruled": {"winner": "a"}}
        dispute = AUDIT.schema.read({"game": game([seat["id"] for seat in seats], deal)})
        trial = Trial(dispute, {}, rules)
        for change in nearby(rules):
            case = played_again(trial.dispute, rules, change)
            assert figures_under(trial, **dict([change])) == (case and case.correct), (
                change,
                seats,
            )


@pytest.fixture
def scorings(monkeypatch):
    seen, score = [], MatchInProgress.score
    monkeypatch.setattr(MatchInProgress, "score", lambda *args: seen.append(1) or score(*args))
    return seen


def shown(number):
    """A deal that differs from the others only in the order of the loser's cards."""
    cards = [*LOSING[:11], "QC", "3C"]
    seats = [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {
            "id": "b",
            "outcome": "in_play",
            "cards": Random(number).sample(cards, 13),
            "submitted": False,
        },
    ]
    return {"type": "deal", "wild_joker": "7H", "players": seats}


@pytest.mark.parametrize(
    ("paid", "last", "most_scorings"),
    [({"a": 49}, {}, 2), ({"a": 50}, {}, 25), ({"a": 50}, {"ruled": {"points": {"b": 7}}}, 8)],
)
def test_deals_with_cards_are_judged_again_only_where_that_could_explain_the_payouts(
    api, scorings, paid, last, most_scorings
):
    deals = [*map(shown, range(19)), shown(19) | last, {"type": "void"}]
    answer = api.answer(
        "/v1/audits", {"game": game("ab", *deals, rake_percent=0), "ruling": {"payouts": paid}}
    )
    assert (answer["finding"], answer["all_changes_tried"]) == ("overturned", True)
    assert len(scorings) <= most_scorings * 20


@pytest.mark.parametrize(
    ("rake", "settlement", "paid"),
    [
        ("10", "refund", {"a": 25, "b": 50, "c": 25}),
        ("10", "share", {"a": "32.5", "b": "32.5", "c": "32.5"}),
        ("0", "share", {"a": "33.34", "b": "33.33", "c": "33.33"}),
    ],
)
def test_the_sum_that_a_game_may_pay_counts_its_rejoins_and_its_rake(api, rake, settlement, paid):
    events = [won("a", b=80, c=2), won("a", b=80, c=2), rejoin("b"), {"type": "void"}]
    rules = {"void_settlement": "share" if settlement == "refund" else "refund"}
    sent = game("abc", *events, rake_percent=rake, rules=rules)
    answer = api.answer("/v1/audits", {"game": sent, "ruling": {"payouts": paid}})
    assert answer["would_hold_under"] == [{"setting": "void_settlement", "value": settlement}]


@pytest.mark.parametrize(
    ("variant", "events", "change"),
    [
        # Only the last deal's points become impossible.
        ("pool_101", [won("a", b=20), won("b", a=60)], {"max_score": 40}),
        # A winner has 0 under any rules, but a loser only under these.
        ("pool_101", [won("a", b=20), won("a", b=0)], {"min_loss": 2}),
        # A drop may cost 20 in a deal, but nobody can drop in a tie-breaker.
        ("deals", [won("a", b=20), won("b", a=20), won("a", b=20)], {"min_loss": 21}),
    ],
)
def test_a_scored_deal_that_other_rules_forbid_is_found_among_its_likes(variant, events, change):
    rules = VARIANTS[variant].changed({"min_loss": 0, "drops_in_short_deals": True})
    sent = game("ab", *events, variant=variant)
    dispute = AUDIT.schema.read({"game": sent, "ruling": {"payouts": {}}})
    breach = (
        MatchScores(dispute.game, rules, never_highest).case_under(rules.changed(change)).breach
    )
    assert breach.place == len(events) - 1


def test_deals_with_like_points_and_unlike_cards_are_each_judged_again():
    deals = [shown(0), shown(0)]
    for deal, ten_points in zip(deals, ["KD", "AC"], strict=True):
        deal["players"][1]["cards"] = [*LOSING[:11], "QC", ten_points]
    dispute = AUDIT.schema.read({"game": game("ab", *(ruled(deal, b=10) for deal in deals))})
    rules = VARIANTS["pool_101"].changed({"min_loss": 0})
    correct = figures_under(Trial(dispute, {}, rules), ace_points=1)
    assert [correct["points", "b", event] for event in (0, 1)] == [10, 1]


def test_like_records_with_unlike_rulings_each_have_their_own_end():
    """Where the platform denied the show, nobody was asked to submit, and b is scored at best."""
    played = without(record(*SHOWN)["replay"], "point_value")
    deals = [ruled({"type": "deal", "replay": played}, winner) for winner in "ab"]
    dispute = AUDIT.schema.read({"game": game("abc", *deals)})
    rules = VARIANTS["pool_201"].changed({"unsubmitted_hand": "full_count"})
    correct = figures_under(Trial(dispute, {}, rules))
    assert [correct["points", "b", event] for event in (0, 1)] == [80, 15]


def test_a_rule_explains_a_ruling_that_gives_no_points_to_a_player_who_is_out(api):
    seats = [{"id": "a", "outcome": "in_play"}, {"id": "c", "outcome": "first_drop"}]
    deal = {"type": "deal", "players": seats, "ruled": {"points": {"b": 0, "c": 25}}}
    sent = game("abc", won("a", b=80, c=2), won("a", b=80, c=2), deal)
    answer = api.answer("/v1/audits", {"game": sent})
    assert answer["would_hold_under"] == [{"setting": "first_drop", "value": 25}]


@pytest.mark.parametrize(
    ("last", "ruling", "holds"),
    [
        (won("a", b=2), {"payouts": {"a": 50}}, []),
        (won("a", b=1), {"payouts": {"a": 25, "b": 25}}, [{"setting": "min_loss", "value": 0}]),
    ],
)
def test_a_long_games_deals_are_not_checked_again_for_each_rule(api, scorings, last, ruling, holds):
    deals = [won("a", b=2 + number % 7) for number in range(300)]
    sent = game("ab", *deals, last, {"type": "void"}, rules={"pool_limit": 10_000})
    answer = api.answer("/v1/audits", {"game": sent, "ruling": ruling})
    assert answer["would_hold_under"] == holds
    assert len(scorings) < 3 * len(deals)


def miscounted(rows, rng):
    """A deal of a month's table, with one charge that some other rule might give."""
    seats = [
        {"id": row["player"], "outcome": AS_PLAYED.get(row["outcome"], row["outcome"])}
        | ({"groups" if "|" in row["hand"] else "cards": row["hand"]} if row["hand"] else {})
        for row in rows
    ]
    points = {row["player"]: int(row["points"]) for row in rows}
    if rng.random() < 0.7:
        player = rng.choice(list(points))
        points[player] = rng.choice([0, 20, 40, 80, points[player] + 1, abs(points[player] - 9)])
    deal = {"wild_joker": rows[0]["wild_joker"], "players": seats}
    return AUDIT.schema.read({"deal": deal, "ruling": {"points": points}})


AS_PLAYED = {"winner": "show", "wrong_show": "show", "loser": "in_play"}


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_deal_under_one_or_two_changes_is_as_if_judged_in_full(seed):
    rng, rules, deals = Random(seed), VARIANTS["points"], defaultdict(list)
    for row in rows_in(CASES / "points_month" / "seats.csv"):
        deals[row["deal_id"]].append(row)
    whole = [rows for rows in deals.values() if {"winner", "loser"} <= {r["outcome"] for r in rows}]
    changes, upheld = [*usual_changes(rules, ("deal",)), Change("decks", 1), Change("decks", 3)], 0
    for rows in rng.sample(whole, 25):
        dispute = miscounted(rows, rng)
        trial = Trial(dispute, claims := claims_of(dispute), rules)
        first = rng.choice(changes)
        for step in [{each} for each in changes] + [{first, each} for each in changes]:
            if len(dict(step)) < len(step) or not (other := rules_with(rules, frozenset(step))):
                continue
            try:
                readings = readings_of(trial.dispute, claims, other, for_sums=False)
            except (Refusal, Illegal):
                readings = None
            assert trial.upholds(frozenset(step)) == bool(readings and readings.may_be_right), step
            assert figures_under(trial, **dict(step)) == (readings and readings.nearest.correct)
            upheld += trial.upholds(frozenset(step))
    assert upheld > 100
