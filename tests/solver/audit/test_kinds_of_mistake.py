"""What an audit says went wrong: the kind that a summary counts, the cause and the house rule."""

import pytest

from solver import VARIANTS
from solver.audit.audit import causes
from solver.audit.diagnosis import diagnose
from solver.games.indian import hand as indian_hand
from solver.rules.changes import other_shoes, usual_changes
from solver.rules.setting import Subject
from tests.solver.audit.asking import audited
from tests.support import disputes
from tests.support.client import AUDIT, without
from tests.support.disputes import COSTS_18, DEAL, DRAW, WINS, record, ruled
from tests.support.matches import game, won

RAKED = {"deal": DEAL | {"rake_percent": "10"}}
SETS = "9S 9H 9D | KS KH KD KC"
IN_ITS_PLACE = f"5H 6H 7H | 5C 6C JK | {SETS}"
MISGROUPED = f"AH 2H JK | 5C 6C 3H | {SETS}"


def hand(groups, role="declarer", rules=(), **ruling):
    held = {"wild_joker": "7H", "groups": groups, "rules": dict(rules)}
    return {"hand": held, "role": role, "ruling": ruling}


def kind_of(audit, rules):
    found = diagnose(audit, rules)
    return found and str([*found.bugs, found.symptom][0])


def deal(**ruling):
    return {"deal": DEAL, "ruling": ruling}


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (deal(winner="a"), None),
        (record(*disputes.WENT_ON) | {"ruling": {"winner": "a"}}, "Play went on after the end"),
        (hand(COSTS_18, "loser", {"deal_show": True}, points=9), None),
        ({"hand": {"variant": "gin", "groups": "AS 2S 3S | 7C 8C 9C | KC KD KH | 8H"}, "ruling": {"points": 27}}, "Charges that one hand cannot decide"),
        (record(DRAW, DRAW) | {"ruling": {"winner": "a"}}, "Play against the rules"),
        (record(*disputes.WRONG_SHOW) | {"ruling": {"points": {"b": 18}}}, "Wrong shows accepted"),
        (record(DRAW) | {"ruling": {"points": {"b": 18}}}, "Not played to its end"),
        (deal(winner="b"), "Valid shows rejected"),
        (deal(amounts={"a": "29"}), "Money paid wrongly"),
        (deal(amounts={"a": "0"}) | RAKED, "Winners not paid"),
        (deal(amounts={"b": "-36", "c": "-20"}), "Deals paid at the wrong stake"),
        (deal(amounts={"a": "22.40"}) | RAKED, "The rake taken twice"),
        (deal(amounts={"a": "22.68"}) | RAKED, "The rake taken twice"),
        (deal(amounts={"a": "28"}) | RAKED, "No rake taken"),
        (deal(points={"c": 11}), "Drops charged wrongly"),
        (hand(COSTS_18, "loser", points=25), "Jokers counted as points"),
        (hand(COSTS_18, "loser", points=80), "The full count charged for a hand that costs less"),
        (hand(WINS, valid=False), "Valid shows rejected"),
        (hand(IN_ITS_PLACE, valid=False), "Valid shows rejected"),
        (hand(COSTS_18, valid=True), "Wrong shows accepted"),
        (hand(MISGROUPED, points=0), "Wrong shows accepted"),
        (hand(COSTS_18, "loser", valid=True), "Losing hands misjudged"),
        (deal(points={"c": 30}), "First drops charged as middle drops"),
        (hand(COSTS_18, points=40), "Wrong shows charged wrongly"),
        (hand(COSTS_18, "loser", points=0), "Losing hands counted wrongly"),
        (hand(COSTS_18.replace("QH", "AH"), "loser", points=9), "Losing hands counted wrongly"),
        (hand(IN_ITS_PLACE, "loser", points=9), "Losing hands counted wrongly"),
        (hand(f"5H 6H | 7H 5C 6C JK | {SETS}", "loser", points=9), "Losing hands counted wrongly"),
        (hand(f"AH 2H 3H | 5C 5D JK | {SETS}", "loser", points=9), "Losing hands counted wrongly"),
        (hand(WINS, "loser", points=0), "Losing hands counted wrongly"),
    ],
)  # fmt: skip
def test_the_kind_of_a_mistake(body, kind):
    assert kind_of(*audited(body)[1:]) == kind


EITHER_DROP = {"deal": DEAL | {"players": [*DEAL["players"][:2], {"id": "c", "outcome": "drop"}]}}


@pytest.mark.parametrize(
    ("body", "kind", "overcharges"),
    [
        (deal(points={"c": 11, "b": 20}) | EITHER_DROP, "Losing hands counted wrongly", [2]),
        (deal(points={"b": 20, "c": 11}) | EITHER_DROP, "Losing hands counted wrongly", [2]),
        (deal(amounts={"a": "28"}) | EITHER_DROP, None, []),
        (deal(amounts={"a": "49"}) | EITHER_DROP, "Money paid wrongly", []),
        (hand(COSTS_18, None, points=50), "Wrong shows charged wrongly", []),
    ],
)  # fmt: skip
def test_a_charge_that_rests_on_an_open_fact_is_no_known_overcharge(body, kind, overcharges):
    _, audit, rules = audited(body)
    assert (kind_of(audit, rules), audit.overcharges) == (kind, overcharges)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (deal(winner="c"), "misjudged"),
        (hand(WINS, "loser", valid=False, points=33), "misjudged"),
        (deal(points={"b": 33}), "miscounted"),
    ],
)
def test_a_wrong_verdict_is_misjudged_and_a_wrong_figure_miscounted(body, cause):
    assert causes(audited(body)[1]) == [cause]


def test_a_grouped_hands_best_arrangement_is_sought_only_if_it_is_read(monkeypatch):
    searches, search = [], indian_hand.best_grouping
    monkeypatch.setattr(
        indian_hand, "best_grouping", lambda *args: searches.append(1) or search(*args)
    )
    audit = audited(hand(COSTS_18, "loser", points=18))[1]
    assert (audit.finding, len(searches)) == ("upheld", 0)
    [(_, _, verdict)] = audit.case.hands
    assert (verdict.best.score, verdict.best.score, len(searches)) == (15, 15, 1)


def test_the_changes_tried_are_those_that_bear_on_the_subject_and_a_games_own_come_first():
    def tried(*subjects):
        return [change.setting for change in usual_changes(VARIANTS["pool_101"], subjects)]

    assert tried(Subject.HAND)[0] == "auto_arrange"
    assert {"first_drop", "knock_limit", "auto_split"}.isdisjoint(tried(Subject.HAND))
    assert tried(Subject.GAME).index("auto_split") < tried(Subject.GAME).index("first_drop")
    assert tried(Subject.DEAL).index("auto_arrange") < tried(Subject.DEAL).index("first_drop")


def test_a_value_that_clashes_keeps_no_later_one_from_being_tried():
    rules = VARIANTS["points"].changed({"min_loss": 50, "max_score": 60})
    assert ("max_score", 80) in list(usual_changes(rules, (Subject.HAND,)))


def test_every_other_shoe_is_tried():
    assert list(other_shoes(VARIANTS["points"])) == [
        *(("printed_jokers_per_deck", n) for n in (0, 1)),
        *(("decks", n) for n in (1, 3)),
    ]


def holds_under(body):
    return [tuple(change) for change in audited(body)[1].would_hold]


def test_a_rule_of_play_explains_a_game_whose_deal_comes_as_a_record():
    played = without(record(*(disputes.move(who, "drop") for who in "bc"))["replay"], "point_value")
    event = ruled({"type": "deal", "replay": played}, "a", b=20, c=20)
    body = {"game": game("abc", event, rules={"drops_out_of_turn": False})}
    assert ("drops_out_of_turn", True) in holds_under(body)


def test_a_rule_explains_a_game_only_if_it_mends_every_deal_that_was_ruled_on():
    seats = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    dropped = {"type": "deal", "players": seats}
    assert holds_under({"game": game("ab", *[ruled(dropped, "a", b=25)] * 2)}) == [
        ("first_drop", 25)
    ]
    assert (
        holds_under({"game": game("ab", ruled(dropped, "a", b=25), ruled(dropped, "a", b=20))})
        == []
    )


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        (deal(winner="x"), "#/ruling/winner"),
        ({"game": game("ab", won("a", b=2), ruled(won("a", b=2), "x"))}, "#/game/events/1/ruled/winner"),
        ({"game": game("ab", ruled(won("a", b=2), x=3))}, "#/game/events/0/ruled/points/x"),
    ],
)  # fmt: skip
def test_a_ruling_on_somebody_who_did_not_play_is_refused_at_its_place(api, body, pointer):
    assert api.refusal(AUDIT, body) == (pointer, "unknown_player")
