"""A game whose deals come as records, its next deal, and a pinned ruleset."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import service
from service.api import OPERATIONS
from service.judging import Operation
from solver import VARIANTS
from tests.support import gin
from tests.support.client import AUDIT, BATCH, GAME, REPLAY, SHOW, VALID, VIEW, audit, without
from tests.support.contract import EXAMPLES
from tests.support.player import play
from tests.support.records import does, draws, record, shows
from tests.support.reports import html_of, said_in

POOL = {"variant": "pool_101", "entry_fee": "100", "players": ["a", "b", "c"]}
DEALS = POOL | {"variant": "deals", "rules": {"deals": 3}}
A_WINS = record(shows("a"))  # At their best, b has 22 and c the full count.
LEVEL = [  # a and b end level, and c is out.
    {"type": "deal", "winner": "a", "points": {"b": 20, "c": 20}},
    {"type": "deal", "winner": "b", "points": {"a": 20, "c": 20}},
    {"type": "deal", "winner": "c", "points": {"a": 2, "b": 2}},
]
ALL_LEVEL = [*LEVEL[:2], LEVEL[2] | {"points": {"a": 20, "b": 20}}]


def played(sent, **more):
    return {"type": "deal", "replay": sent, **more}


def game(*events, table=POOL):
    return table | {"events": list(events)}


@given(st.sampled_from(["pool_101", "pool_201", "deals", "gin"]), st.integers(0, 10**6))
def test_a_record_scores_as_its_seats_do(variant, seed):
    deal = play(variant, seed, 40)
    rules = {name: deal.record[name] for name in ("variant", "rules") if name in deal.record}
    table = rules | {"entry_fee": "10", "players": deal.record["players"]}
    seats = without(deal.settle, "point_value", "rake_percent", *rules) | {"type": "deal"}
    by_record = game(played(without(deal.record, "point_value")), table=table)
    assert service.call("settle_game", by_record) == service.call(
        "settle_game", game(seats, table=table)
    )


def test_the_next_deal_has_those_still_in_and_a_finished_game_has_none(api):
    def next_deal(*events):
        return api.answer(GAME, game(*events))["next_deal"]

    c_is_out = [{"type": "deal", "winner": "a", "points": {"b": 20, "c": 60}}] * 2
    everyone = {"players": ["a", "b", "c"], "rules": {}, "ruleset": VARIANTS["pool_101"].digest}
    assert next_deal() == next_deal(*c_is_out, {"type": "rejoin", "player": "c"}) == everyone
    assert next_deal(*c_is_out)["players"] == ["a", "b"]
    assert next_deal(*c_is_out, {"type": "leave", "player": "b"}) is None
    assert next_deal({"type": "void"}) is None


@pytest.mark.parametrize("short", [False, True])
def test_a_tie_breaker_played_under_its_next_deal_offers_only_what_the_game_takes(api, short):
    table = DEALS | {"rules": {"deals": 3, "drops_in_short_deals": short}}
    upcoming = api.answer(GAME, game(*LEVEL, table=table))["next_deal"]
    assert (upcoming["players"], upcoming["rules"]) == (["a", "b"], {"drops_allowed": False})
    rules = {"variant": "deals", "rules": table["rules"] | upcoming["rules"]}
    deal = record(players="ab", ruleset=upcoming["ruleset"], **rules)
    moves = api.answer(VIEW, deal | {"player": "b"})["legal_moves"]
    assert moves == [{"player": "b", "move": "leave", "costs": 80}]
    left = deal | {"moves": [does("b", "leave")]}
    answer = api.answer(GAME, game(*LEVEL, played(left), table=table))
    assert (answer["scoreboard"][-1]["points"]["b"], answer["payouts"]) == (80, {"a": "300.00"})
    dropped = game(*LEVEL, played(record(does("b", "drop"), players="ab")), table=table)
    assert api.refusal(GAME, dropped) == ("#/events/3/replay/moves/0", "drop_not_allowed")


def test_a_drop_in_a_tie_breaker_is_refused_for_that_reason(api):
    response = api.post(GAME, game(*ALL_LEVEL, played(record(does("b", "drop"))), table=DEALS))
    assert response.json["detail"] == "A tie-breaker has no drops."


def test_a_record_that_is_called_off_does_not_count(api):
    answer = api.answer(GAME, game(played(record(does("c", "drop"), {"move": "void"}))))
    assert answer["scoreboard"][0]["void"]
    assert [each["score"] for each in answer["players"]] == [0, 0, 0]


def test_a_records_seats_may_be_in_another_order_and_its_warnings_are_the_games(api):
    answer = api.answer(GAME, game(*[played(A_WINS | {"players": ["a", "c", "b"]})] * 2))
    assert answer["scoreboard"][0]["points"] == {"a": 0, "b": 22, "c": 80}
    assert [each["code"] for each in answer["warnings"]] == ["short_shoe"]


@pytest.mark.parametrize(
    ("event", "pointer", "code"),
    [
        (played(record(draws("b"))), "replay/moves/0", "out_of_turn"),
        (played(record(shows("a"), draws("b"))), "replay/moves/2", "deal_over"),
        (played(record(draws("a"))), "replay/moves", "unfinished_deal"),
        (played(record(shows("b"), first_player="b")), "replay/moves", "no_winner"),
        (played(record(shows("a"), players="ab")), "replay/players", "missing_player"),
        (played(A_WINS | {"point_value": "1"}), "replay/point_value", "not_in_this_game"),
        (played(A_WINS | {"variant": "points"}), "replay/variant", "contradictory_fields"),
        (played(A_WINS | {"rules": {"first_drop": 5}}), "replay/rules", "contradictory_fields"),
        (played(A_WINS | {"rules": {"drops_allowed": False}}), "replay/rules", "contradictory_fields"),
        (played(A_WINS | {"ruleset": VARIANTS["points"].digest}), "replay/ruleset", "wrong_ruleset"),
        (played(A_WINS, winner="a"), "winner", "contradictory_fields"),
        (played(A_WINS, wild_joker="7H"), "wild_joker", "contradictory_fields"),
        (played(A_WINS, void=True), "void", "contradictory_fields"),
        (played(A_WINS, players=[]), "players", "contradictory_fields"),
    ],
)  # fmt: skip
def test_a_record_that_cannot_be_scored_is_refused_where_it_is_wrong(api, event, pointer, code):
    assert api.refusal(GAME, game(event)) == (f"#/events/0/{pointer}", code)


def test_nulls_beside_a_record_say_nothing(api):
    nulls = dict.fromkeys(["winner", "points", "players", "wild_joker", "void", "open_card"])
    assert api.answer(GAME, game(played(A_WINS, **nulls))) == api.answer(GAME, game(played(A_WINS)))


def test_a_point_value_is_refused_in_a_match_of_gin_too(api):
    knock = gin.record("a waste; a knock 5D", point_value="1")
    assert api.refusal(GAME, gin.match(events=[played(knock)]))[1] == "not_in_this_game"


def test_an_illegal_move_in_a_game_gets_remedies_and_the_rule_that_would_allow_it(api):
    joker_taken = record(draws("a", "waste"), does("b", "drop"), does("c", "drop"), open_card="7C")
    table = POOL | {"rules": {"take_discarded_joker": "never"}}
    events = played(A_WINS), played(joker_taken), {"type": "leave", "player": "c"}
    disputed = game(*events, {"type": "leave", "player": "b"}, table=table)
    answer = audit(api, {"payouts": {"a": "300"}}, game=disputed)
    assert (answer["finding"], answer["owed"]) == ("undecidable", [])
    assert without(answer["violation"], "detail") == {
        "event": 1,
        "move": 0,
        "code": "joker_taken_from_waste",
    }
    assert answer["remedies"] == [{"player": who, "amount": "100.00"} for who in "bc"]
    assert {"setting": "take_discarded_joker", "value": "always"} in answer["would_hold_under"]
    for player, is_told in (("a", True), ("b", False)):
        report = html_of({"game": disputed, "ruling": {"payouts": {}}, "player": player})
        assert ("7♣" in said_in(report)) == is_told


@pytest.mark.parametrize("unsubmitted", ["best", "full_count"])
def test_a_deal_that_went_on_past_a_valid_show_is_scored_at_that_show(api, unsubmitted):
    went_on = record(shows("a", SHOW), draws("b"), does("c", "drop"))
    table = POOL | {"rules": {"unsubmitted_hand": unsubmitted}}
    ruled = {"winner": "b", "points": {"a": 80, "c": 20}}
    answer = api.answer(AUDIT, {"game": game(played(went_on, ruled=ruled), table=table)})
    assert answer["finding"] == "overturned"
    assert answer["result"]["scoreboard"][0]["points"] == {"a": 0, "b": 22, "c": 80}
    assert any("goes on after its end" in line for line in answer["explanation"])


def test_a_harmless_move_after_the_end_is_named_and_changes_no_sum(api):
    late = played(record(shows("a"), does("b", "miss")))
    ending = [{"type": "leave", "player": who} for who in "bc"]
    answer = audit(api, {"payouts": {"a": "300"}}, game=game(late, *ending))
    assert (answer["finding"], answer["remedies"], answer["owed"]) == ("upheld", [], [])
    assert without(answer["violation"], "detail") == {"event": 0, "move": 2, "code": "deal_over"}


def test_a_charge_that_a_missing_submission_would_explain_is_undecidable(api):
    table = POOL | {"rules": {"unsubmitted_hand": "full_count"}}
    answer = api.answer(
        AUDIT, {"game": game(played(A_WINS, ruled={"points": {"b": 22}}), table=table)}
    )
    [missing] = answer["missing"]
    assert (answer["finding"], without(missing, "detail")) == (
        "undecidable",
        {"player": "b", "field": "groups", "event": 0},
    )


def test_a_players_report_has_the_wild_joker_of_the_record_that_is_disputed():
    disputed = game(played(A_WINS, ruled={"points": {"b": 1}}))
    assert "Event 1 · Wild joker: 7♥" in said_in(html_of({"game": disputed, "player": "b"}))


@pytest.mark.parametrize(
    ("path", "body"),
    [
        each
        for each in EXAMPLES
        if each[0]
        in {operation.path for operation in OPERATIONS.values() if isinstance(operation, Operation)}
    ],
)
def test_any_request_may_pin_its_rules(api, path, body):
    answer = api.answer(path, body)
    assert api.answer(path, body | {"ruleset": answer["ruleset"]}) == answer
    assert api.refusal(path, body | {"ruleset": "0" * 16}) == ("#/ruleset", "wrong_ruleset")


def test_a_pin_holds_inside_an_audit_and_for_each_hand_of_a_batch(api):
    usual = VARIANTS["points"].digest
    pinned = {"replay": A_WINS | {"ruleset": usual, "rules": {"first_drop": 20}}}
    refusal = api.refusal(AUDIT, pinned | {"ruling": {"winner": "a"}})
    assert refusal == ("#/replay/ruleset", "wrong_ruleset")
    hands = [VALID, VALID | {"variant": "pool_101"}]
    same, other = api.answer(BATCH, {"ruleset": usual, "hands": hands})["results"]
    assert (same["valid"], other["error"]["errors"][0]["code"]) == (True, "wrong_ruleset")


def test_a_pinned_request_still_has_other_house_rules_tried(api):
    dropped = record(does("b", "drop"), does("c", "drop"), ruleset=VARIANTS["points"].digest)
    assert api.answer(REPLAY, dropped)["settlement"]["players"][1]["points"] == 10
    answer = audit(api, {"points": {"b": 20}}, replay=dropped)
    assert answer["would_hold_under"] == [{"setting": "first_drop", "value": 20}]


@pytest.mark.parametrize(
    ("before", "named", "pointer"),
    [
        ([], {"rules": {"drops_allowed": False}}, "rules/drops_allowed"),
        ([], {"ruleset": VARIANTS["deals"].changed({"deals": 3, "drops_allowed": False}).digest}, "ruleset"),
        (ALL_LEVEL, {"rules": {"drops_allowed": True}}, "rules/drops_allowed"),
        (ALL_LEVEL, {"ruleset": VARIANTS["deals"].changed({"deals": 3}).digest}, "ruleset"),
    ],
)  # fmt: skip
def test_a_tie_breakers_rules_are_for_a_tie_breaker_and_no_other_deal(api, before, named, pointer):
    left = record(does("b", "leave"), does("c", "leave"), **named)
    sent, place = game(*before, played(left), table=DEALS), f"events/{len(before)}/replay/{pointer}"
    assert api.refusal(GAME, sent)[0] == f"#/{place}"
    assert api.refusal(AUDIT, {"game": sent, "ruling": {"payouts": {}}})[0] == f"#/game/{place}"


def test_a_history_that_pins_its_rules_can_be_audited_under_another_variant(cli, tmp_path):
    pin = {"ruleset": VARIANTS["pool_101"].digest}
    deal = record(does("b", "drop"), does("c", "drop"), variant="pool_101") | pin
    dispute = {"game": game(played(deal, ruled={"points": {"b": 25}})) | pin} | pin
    (history := tmp_path / "in.jsonl").write_text(json.dumps(dispute))

    def status(*options):
        return cli("audit", history, "--workers", 1, *options).exit_code

    assert (status(), status("--variant", "pool_101=pool_201")) == (1, 0)
    assert status("--rule", "first_drop=25") == 2
