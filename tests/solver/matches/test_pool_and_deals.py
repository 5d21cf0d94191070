"""Pool and Deals. Each test is named after the rule that it holds."""

import pytest

from service.limits import MAX_EVENTS
from tests.support import disputes
from tests.support.client import GAME, SHOW, without
from tests.support.disputes import DEAL as SHOWN
from tests.support.matches import POOL, game, leave, lost, rejoin, won

SPLIT = {"type": "split"}
LOOSE = {"split_min_score": 0, "split_max_drop_gap": 5}


def pool_at(scores, *events, rules=(), **fields):
    """A Pool brought to these scores in two deals, under a cap raised to let that happen."""
    a, b, *rest = players = "abcdef"[: len(scores)]
    scores = dict(zip(players, scores, strict=True))
    first = won(a, **{b: scores[b]}, **dict.fromkeys(rest, 0))
    second = won(b, **without(scores, b))
    rules = {"max_score": 300, "min_loss": 0, **dict(rules)}
    return game(players, first, second, *events, rules=rules, **fields)


def column(answer, name):
    return [player[name] for player in answer["players"]]


@pytest.mark.parametrize("limit", [51, 101, 201])
def test_a_player_is_out_on_reaching_the_limit(api, limit):
    answer = api.answer(GAME, pool_at([0, limit - 1, limit], variant=f"pool_{limit}"))
    assert column(answer, "state") == ["in_play", "in_play", "eliminated"]
    assert (answer["status"], answer["payouts"]) == ("in_progress", None)


def test_the_last_one_in_takes_the_fees_less_a_rake_rounded_down_once(api):
    answer = api.answer(GAME, pool_at([101, 0, 101], entry_fee="0.05", rake_percent="19"))
    assert (answer["status"], answer["payouts"], answer["rake"]) == (
        "finished",
        {"b": "0.13"},
        "0.02",
    )
    assert column(answer, "rejoin_score") == [None] * 3


def test_drops_left(api):
    assert column(api.answer(GAME, pool_at([0, 60, 61, 80, 81, 101])), "drops_left") == [
        5,
        2,
        1,
        1,
        0,
        0,
    ]


@pytest.mark.parametrize(("limit", "below"), [(51, 35), (101, 79), (201, 174)])
def test_a_rejoin_needs_every_score_strictly_below_the_mark(api, limit, below):
    def at(highest, *events):
        return pool_at([0, highest, limit], *events, variant=f"pool_{limit}")

    assert column(api.answer(GAME, at(below - 1)), "rejoin_score") == [None, None, below]
    after = api.answer(GAME, at(below - 1, rejoin("c")))
    assert (column(after, "score")[2], after["prize"]) == (below, "100.00")
    assert column(api.answer(GAME, at(below)), "rejoin_score") == [None] * 3
    assert api.refusal(GAME, at(below, rejoin("c"))) == ("#/events/2", "rejoin_not_allowed")


def test_rejoins_between_two_deals_are_judged_on_the_end_of_the_deal(api):
    answer = api.answer(GAME, pool_at([0, 78, 101, 150], rejoin("c"), rejoin("d")))
    assert column(answer, "score") == [0, 78, 79, 79]


def test_a_rejoin_may_come_after_a_later_deal(api):
    assert (
        column(api.answer(GAME, pool_at([0, 10, 101], won("a", b=30), rejoin("c"))), "score")[2]
        == 41
    )


def test_one_who_left_counts_in_no_test_and_forfeits_the_fee(api):
    answer = api.answer(GAME, pool_at([5, 10, 90, 101], leave("c"), rejoin("d")))
    assert (column(answer, "score")[3], column(answer, "state")[2], answer["prize"]) == (
        11,
        "left",
        "125.00",
    )
    assert api.answer(GAME, game("ab", leave("a")))["payouts"] == {"b": "50.00"}


@pytest.mark.parametrize(("limit", "least"), [(101, 71), (201, 151)])
def test_a_split_needs_every_score_at_the_mark(api, limit, least):
    def split(lowest):
        return api.answer(GAME, pool_at([lowest, least, least], variant=f"pool_{limit}"))["split"]

    assert split(least) == {"allowed": True, "payouts": dict.fromkeys("abc", "25.00")}
    assert split(least - 1)["reason"]["code"] == "score_too_low"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (pool_at([45, 45, 45], variant="pool_51"), "no_split_in_rules"),
        (pool_at([80, 80]), "table_too_small"),
        (pool_at([80, 80, 80, 80]), "too_many_players"),
        (pool_at([40, 81, 81], rules={"split_min_score": 0}), "drop_gap_too_wide"),
        (pool_at([0, 81, 81], rules=LOOSE), "prize_too_small"),
        (game("abc", variant="deals"), "no_split_in_rules"),
    ],
)
def test_there_is_no_split_and_the_answer_says_why(api, body, code):
    assert api.answer(GAME, body)["split"]["reason"]["code"] == code
    pointer = f"#/events/{len(body['events'])}"
    assert api.refusal(GAME, body | {"events": [*body["events"], SPLIT]}) == (
        pointer,
        "split_not_allowed",
    )


@pytest.mark.parametrize(
    ("scores", "fields", "payouts"),
    [
        (
            [60, 80, 95, 101, 101, 101],
            {"entry_fee": "1000", "rake_percent": "12"},
            ["2640.00", "1760.00", "880.00"],
        ),
        ([40, 80, 95, 101, 101, 101], {}, ["91.67", "41.67", "16.66"]),
        ([95, 90, 90], {"entry_fee": "1", "rake_percent": "0.4"}, ["0.99", "1.00", "1.00"]),
        ([90, 90, 90], {"entry_fee": "1", "rake_percent": "0.7"}, ["1.00", "0.99", "0.99"]),
        ([80, 95, 101], {"entry_fee": "0.10", "rake_percent": "15"}, ["0.17", "0.09"]),
    ],
    ids=[
        "A23's",
        "RummyCircle's",
        "odd units by score",
        "then by seat",
        "a drop's worth rounds down",
    ],
)
def test_a_split_pays_for_drops_and_shares_the_rest(api, scores, fields, payouts):
    answer = api.answer(GAME, pool_at(scores, SPLIT, rules=LOOSE, **fields))
    assert (answer["status"], list(answer["payouts"].values())) == ("finished", payouts)


def test_drops_left_may_differ_by_exactly_the_gap(api):
    assert api.answer(GAME, pool_at([41, 81, 81], rules={"split_min_score": 0}))["split"]["allowed"]


@pytest.mark.parametrize(
    ("scores", "events", "payouts"),
    [
        ([81, 90, 101], [], {"a": "37.50", "b": "37.50"}),
        ([80, 90, 101], [], None),
        ([81, 90], [], None),
        ([81, 81, 81, 81], [], None),
        ([81, 81, 81, 0], [leave("d")], {"a": "33.34", "b": "33.33", "c": "33.33"}),
    ],
)
def test_auto_split_ends_the_game_once_none_has_a_drop_left(api, scores, events, payouts):
    assert (
        api.answer(GAME, pool_at(scores, *events, rules={"auto_split": True}))["payouts"] == payouts
    )


def played(**outcomes):
    players = [{"id": "a", "outcome": "show", "groups": SHOW}]
    players += [{"id": name, "outcome": outcome} for name, outcome in outcomes.items()]
    return {"type": "deal", "wild_joker": "7H", "players": players}


def test_the_referee_judges_a_deal_and_leaving_it_is_not_leaving_the_game(api):
    answer = api.answer(GAME, game("abc", played(c="left_table", b="first_drop")))
    assert column(answer, "state") == ["in_play"] * 3
    assert answer["scoreboard"] == [
        {
            "event": 0,
            "winner": "a",
            "points": {"a": 0, "b": 20, "c": 40},
            "totals": {"a": 0, "b": 20, "c": 40},
            "basis": {"a": "valid_show", "b": "first_drop", "c": "left_as_middle_drop"},
        }
    ]


@pytest.mark.parametrize(("players", "deals"), [(2, 2), (3, 3), (4, 5), (5, 5), (6, 6)])
def test_deals_are_counted_by_the_table_and_set_the_chips(api, players, deals):
    answer = api.answer(GAME, game("abcdef"[:players], variant="deals"))
    assert (answer["deals"], column(answer, "chips")) == (deals, [80 * deals] * players)


def test_the_most_chips_take_the_prize(api):
    answer = api.answer(GAME, game("ab", won("a", b=30), won("b", a=29), variant="deals"))
    assert (column(answer, "chips"), answer["payouts"]) == ([161, 159], {"a": "50.00"})


TIED = [won("a", b=10, c=20), won("b", a=10, c=20), won("c", a=2, b=2)]


def test_a_tie_is_broken_by_one_more_deal_among_the_tied_and_no_chips_move(api):
    tied = api.answer(GAME, game("abc", *TIED, variant="deals"))
    assert (tied["status"], column(tied, "state")) == (
        "tie_breaker",
        ["in_play", "in_play", "eliminated"],
    )
    ended = api.answer(GAME, game("abc", *TIED, won("b", a=50), variant="deals"))
    assert (ended["payouts"], column(ended, "chips")) == ({"b": "75.00"}, column(tied, "chips"))


def test_one_who_left_is_in_no_tie_and_wins_no_prize(api):
    assert api.answer(GAME, game("abc", *TIED, leave("a"), variant="deals"))["payouts"] == {
        "b": "75.00"
    }
    events = [won("a", b=80, c=70), won("a", b=2, c=2), leave("a"), won("b", c=2)]
    assert api.answer(GAME, game("abc", *events, variant="deals"))["payouts"] == {"c": "75.00"}


THREE_TIED = [won("a", b=9, c=9), won("b", a=9, c=9), won("c", a=9, b=9)]


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        (game("ab", won("a", b=1)), "#/events/0/points/b", "impossible_points"),
        (game("ab", won("a", b=0)), "#/events/0/points/b", "impossible_points"),
        (game("ab", won("a", b=81)), "#/events/0/points/b", "impossible_points"),
        (game("ab", won("a", a=5, b=5)), "#/events/0/points/a", "impossible_points"),
        (game("ab", won("a", b=2.5)), "#/events/0/points/b", "wrong_type"),
        (game("abc", won("a", b=5)), "#/events/0/points", "missing_player"),
        (game("abc", played(b="first_drop")), "#/events/0/players", "missing_player"),
        (game("ab", won("z", b=5)), "#/events/0/winner", "unknown_player"),
        (
            game("ab", without(played(b="first_drop"), "wild_joker")),
            "#/events/0/wild_joker",
            "required",
        ),
        (
            game("ab", played(b="first_drop") | {"winner": "a"}),
            "#/events/0/winner",
            "contradictory_fields",
        ),
        (game("ab", {"type": "deal", "winner": "a"}), "#/events/0/points", "required"),
        (pool_at([0, 0, 101], won("a", b=5, c=5)), "#/events/2/points/c", "player_out"),
        (pool_at([0, 0, 101], leave("c"), rejoin("c")), "#/events/3/player", "player_out"),
        (pool_at([0, 0, 101], rejoin("a")), "#/events/2", "rejoin_not_allowed"),
        (
            pool_at([0, 0, 101], rejoin("c"), rules={"rejoin_below": None}),
            "#/events/2",
            "rejoin_not_allowed",
        ),
        (pool_at([101, 0], rejoin("a")), "#/events/2", "game_over"),
        (game("abc", rejoin("a"), variant="deals"), "#/events/0", "rejoin_not_allowed"),
        (
            game("abc", *TIED, won("a", b=5, c=5), variant="deals"),
            "#/events/3/points/c",
            "player_out",
        ),
        (
            game("abc", *THREE_TIED, played(b="first_drop", c="left_table"), variant="deals"),
            "#/events/3/players/1/outcome",
            "drop_not_allowed",
        ),
        (
            game("ab", variant="deals", rules={"deals": 7}),
            "#/rules/deals",
            "out_of_range",
        ),
        (game("aba"), "#/players/2", "duplicate_id"),
        (game("abcdefg"), "#/players", "wrong_player_count"),
        (game("ab", variant="points"), "#/variant", "not_in_this_game"),
        (game("ab", entry_fee="25.001"), "#/entry_fee", "finer_than_minor_unit"),
        (game("ab", entry_fee=-1), "#/entry_fee", "out_of_range"),
        (game("ab", *[SPLIT] * (MAX_EVENTS + 1)), "#/events", "too_long"),
    ],
)
def test_an_impossible_game_is_refused(api, body, pointer, code):
    assert api.refusal(GAME, body) == (pointer, code)


@pytest.mark.parametrize(
    ("rules", "possible", "impossible"),
    [({}, 2, 1), ({"wrong_show": 40}, 80, 81), ({"ace_points": 1, "max_score": 75}, 75, 76)],
)
def test_a_scored_deal_may_cost_up_to_each_bound_and_no_further(api, rules, possible, impossible):
    api.answer(GAME, POOL | {"rules": rules, "events": [lost(possible)]})
    beyond = POOL | {"rules": rules, "events": [lost(impossible)]}
    assert api.refusal(GAME, beyond) == ("#/events/0/points/b", "impossible_points")


def test_the_longest_history_is_settled(api):
    body = game("ab", *[won("a", b=2)] * MAX_EVENTS, rules={"pool_limit": 2 * MAX_EVENTS})
    answer = api.http.post(GAME, json=body).json
    assert (len(answer["scoreboard"]), answer["payouts"]) == (MAX_EVENTS, {"a": "50.00"})


def test_the_last_player_in_adds_nothing_to_a_pool_score(api):
    seats = [{"id": "a", "outcome": "first_drop"}, {"id": "b", "outcome": "in_play"}]
    played = api.answer(GAME, game("ab", {"type": "deal", "players": seats}))
    assert [each["score"] for each in played["players"]] == [20, 0]


def test_a_deal_of_a_game_must_seat_everyone_who_is_still_in(api):
    event = {"type": "deal", "wild_joker": "7H", "players": SHOWN["players"][:2]}
    assert api.refusal(GAME, game("abc", event))[1] == "missing_player"


def test_the_scoreboard_of_deals_marks_the_doubled_deal_and_the_tie_breaker(api):
    events = won("a", b=20), {"type": "deal", "void": True}, won("b", a=10), won("a", b=5)
    played = game("ab", *events, variant="deals", rules={"last_deal_doubled": True})
    marks = [
        {"doubled", "tie_breaker"} & set(row) for row in api.answer(GAME, played)["scoreboard"]
    ]
    assert marks == [set(), set(), {"doubled"}, {"tie_breaker"}]


def test_a_free_game_of_pool_is_split_when_one_with_a_fee_would_be(api):
    events = won("a", b=80, c=2), won("c", a=80, b=21), won("a", c=80), won("c", a=2)
    played = game("abc", *events, entry_fee="0", rules={"auto_split": True})
    assert api.answer(GAME, played)["status"] == "finished"


SHOWS = {"id": "a", "outcome": "show", "groups": SHOW}


@pytest.mark.parametrize(("rounding", "prize"), [("down", "47.50"), ("half_up", "47.49")])
def test_a_games_rake_is_rounded_as_the_house_says(api, rounding, prize):
    sent = game("ab", rake_percent="5.01", rules={"rake_rounding": rounding})
    assert api.answer(GAME, sent)["prize"] == prize


def test_a_deal_in_a_game_has_its_second_joker(api):
    seats = [SHOWS, {"id": "b", "outcome": "in_play", "groups": disputes.COSTS_18}]
    event = {"type": "deal", "wild_joker": "7H", "second_wild_joker": "QS", "players": seats}
    answer = api.answer(GAME, game("ab", event, rules={"wild_ranks": 2}))
    assert answer["players"][1]["score"] == 18 - 10


@pytest.mark.parametrize(
    ("players", "rules", "is_possible"),
    [("abc", {}, True), ("ab", {"deals": 3}, False), ("abc", {"deals": 1}, False)],
)
def test_a_scored_deal_may_hold_a_drops_price_only_where_there_are_drops(
    api, players, rules, is_possible
):
    event = won("a", **dict.fromkeys(players[1:], 1))
    sent = game(players, event, variant="deals", rules=rules | {"first_drop": 1})
    assert (api.post(GAME, sent).status_code == 200) == is_possible


def test_a_wrong_show_between_two_may_end_a_scored_deal(api):
    sent = game("ab", {"type": "deal", "points": {"b": 80}}, rules={"wrong_show_ends_deal": True})
    assert [each["score"] for each in api.answer(GAME, sent)["players"]] == [0, 80]


@pytest.mark.parametrize(("players", "status"), [("abc", 422), ("abcd", 200)])
def test_three_may_split_only_after_an_elimination_under_that_rule(api, players, status):
    gone = [{"type": "leave", "player": who} for who in players[3:]]
    deals = won("a", b=75, c=70), won("b", a=75, c=5)
    sent = game(players, *gone, *deals, SPLIT, rules={"split_needs_elimination": True})
    assert api.post(GAME, sent).status_code == status
