"""Verdicts, points and money at the very edge of a rule, where one point or one card decides."""

import pytest

from tests.support import disputes, gin
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, SHOW, VALIDATE
from tests.support.disputes import DRAW, move
from tests.support.matches import game, won

SHOWS = {"id": "a", "outcome": "show", "groups": SHOW}
LOOSE = disputes.COSTS_18.replace("|", "")
SPLIT = {"type": "split"}


def points(settlement):
    return [line["points"] for line in settlement["players"]]


def replay(api, *moves, **fields):
    return api.answer(REPLAY, disputes.record(*moves, **fields)["replay"])


def discard(player, card):
    return move(player, "discard") | {"card": card}


def test_a_win_of_one_point_is_paid(api):
    answer = api.answer(DEAL, gin.deal(point_value="0.01"))
    assert [line["amount"] for line in answer["players"]] == ["0.01", "-0.01"]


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


@pytest.mark.parametrize(("submitted", "charge"), [(True, 15), (False, 80)])
def test_ungrouped_cards_count_as_submitted_unless_the_seat_says_not(api, submitted, charge):
    loser = {"id": "b", "outcome": "in_play", "cards": LOOSE, "submitted": submitted}
    sent = {"wild_joker": "7H", "players": [SHOWS, loser]} | disputes.FULL_COUNT
    assert points(api.answer(DEAL, sent)) == [0, charge]


def test_only_a_loser_who_never_had_a_turn_pays_half_in_a_record(api):
    moves = move("c", "miss"), *disputes.SHOW
    answer = replay(api, *moves, first_player="c", rules={"deal_show": True})
    assert points(answer["settlement"]) == [0, 15 // 2, 76]


@pytest.mark.parametrize(
    ("moves", "limit", "is_out"),
    [
        ([move("a", "miss")], 1, True),
        ([DRAW, move("a", "miss") | {"discard": "KC"}], 1, False),
    ],
)
def test_a_timeout_after_a_draw_need_not_count_but_one_before_does(api, moves, limit, is_out):
    rules = {"timeout_after_draw_is_miss": False, "missed_turn_limit": limit}
    assert (replay(api, *moves, rules=rules)["turns"][0]["outcome"] == "missed_turns") == is_out


@pytest.mark.parametrize(("logged", "is_legal"), [("2D", True), ("2H", False)])
def test_the_card_logged_for_a_draw_from_the_waste_is_checked(api, logged, is_legal):
    assert replay(api, DRAW | {"from": "waste", "card": logged})["legal"] == is_legal


@pytest.mark.parametrize(("card", "is_legal"), [("2D", True), ("KC", True), ("4H", False)])
def test_a_new_stock_holds_all_the_waste_but_its_top(api, card, is_legal):
    moves = [DRAW, discard("a", "KC"), DRAW | {"player": "b"}, discard("b", "4H")]
    moves += [{"move": "reshuffle"}, DRAW | {"player": "c", "card": card}]
    assert replay(api, *moves, stock="KC 4H", stock_size=2)["legal"] == is_legal


@pytest.mark.parametrize("comes_round", [True, False])
def test_a_dropped_card_can_be_drawn_from_a_new_stock_only_under_that_rule(api, comes_round):
    moves = [move("c", "drop"), DRAW, discard("a", "KC"), {"move": "reshuffle"}]
    moves.append(DRAW | {"player": "b", "card": "QC"})
    rules = {"reshuffle_dropped_hands": comes_round}
    assert replay(api, *moves, stock="KC", stock_size=1, rules=rules)["legal"] == comes_round


@pytest.mark.parametrize(("stock", "is_short"), [(63, False), (62, True)])
def test_a_shoe_is_short_when_one_card_of_its_decks_is_missing(api, stock, is_short):
    assert bool(replay(api, stock_size=stock)["warnings"]) == is_short


def test_the_stock_leaves_room_for_a_cut_that_is_sent_as_a_rank(api):
    def status(size):
        return api.post(
            REPLAY, disputes.record(wild_joker="7", stock_size=size)["replay"]
        ).status_code

    assert (status(108 - 39 - 2), status(108 - 39 - 1)) == (200, 422)


def test_a_draw_past_the_known_stock_is_offered_with_each_card_that_it_could_be(api):
    offered = replay(api, stock="")["state"]["legal_moves"]
    cards = {each["card"] for each in offered if each.get("from") == "stock"}
    assert ("KC" in cards, "10H" in cards, len(cards)) == (True, True, 53)


@pytest.mark.parametrize("first", "ab")
def test_a_points_value_climbs_when_play_comes_round_to_whoever_won_a_tied_toss(api, first):
    order = ("abc" * 2)["abc".index(first) :]
    moves = [move(who, "miss") for who in order[:2]] + [move(who, "drop") for who in order[2:4]]
    toss = {"a": "9S", "b": "9H", "c": "2S"}
    settled = replay(api, *moves, toss=toss, point_value_step="1")["settlement"]
    amounts = {line["id"]: line["amount"] for line in settled["players"]}
    assert (amounts[order[2]], amounts[first]) == ("-10.00", "-60.00")


def test_a_limit_on_the_tables_melds_is_no_part_of_gin(api):
    rules = {"max_table_melds": 1, "big_gin_bonus": 0}
    knock = {"id": "a", "outcome": "knock", "cards": gin.KNOCKS_ON_5.replace("|", "")}
    assert points(api.answer(DEAL, gin.deal(knock, rules=rules))) == [0, 1]
    big = "AS 2S 3S 4S 7C 8C 9C KC KD KH 5S"
    assert points(api.answer(DEAL, gin.deal(knock | {"cards": big}, rules=rules))) == [0, 36]
    for cards, house, score in (
        (big, rules, 0),
        (big.replace("5S", "QD"), rules, 0),
        ("AS 2S 3S 4S 7C 8C 9C KC KD KH KS", {"max_table_melds": 1}, 0),
    ):
        hand = {"variant": "gin", "cards": cards, "rules": house}
        assert api.answer(VALIDATE, hand)["score"] == score


def test_one_who_leaves_with_eleven_cards_does_not_pay_for_the_dearest(api):
    hands = {"a": gin.KNOCKS_ON_5.replace("|", "") + " 4D", "b": gin.DEFENDS}
    sent = gin.record(
        "a leave", hands=hands, open_card=None, rules={"gin_opening": "eleventh_card"}
    )
    assert points(api.answer(REPLAY, sent)["settlement"]) == [65 + 4 - 10 + 25, 0]


def test_a_match_of_gin_has_no_final_score_before_its_end(api):
    assert [each.get("final") for each in api.answer(GAME, gin.match(99))["players"]] == [None] * 2


def test_a_loser_at_basic_rummy_may_hold_one_card_and_the_last_one_in_may_show_theirs(api):
    stayed = {"id": "a", "outcome": "in_play", "cards": "QS 2H"}
    left = {"id": "b", "outcome": "left_table", "cards": "KS"}
    answer = api.answer(DEAL, {"variant": "basic", "players": [stayed, left]})
    assert (points(answer), answer["players"][0]["hand"]["score"]) == ([0, 10], 12)


@pytest.mark.parametrize(("logged", "is_legal"), [("4S", True), ("QD", False)])
def test_the_waste_of_two_cards_is_turned_over_in_basic_rummy(api, logged, is_legal):
    sent = gin.record("a stock; a discard QD; b stock", variant="basic", stock="QD")
    sent["moves"][-1]["card"] = logged
    assert api.answer(REPLAY, sent)["legal"] == is_legal


@pytest.mark.parametrize(
    "rules",
    [
        {"min_loss": 80},
        {"hand_size": 4, "min_sequences": 0, "min_pure_sequences": 0, "sequence_of_four": True},
        {"hand_size": 7, "sequence_of_four": True},
    ],
)
def test_settings_that_only_just_fit_together_are_taken(api, rules):
    seats = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    assert api.answer(DEAL, {"rules": rules, "players": seats})["winner"] == "a"


def test_a_points_value_may_be_capped_where_it_starts(api):
    assert replay(api, point_value_step="1", point_value_max="1.00")["legal"]


def test_a_hand_that_has_yet_to_discard_has_no_price_as_a_loser(api):
    assert api.answer(VALIDATE, {"wild_joker": "7H", "cards": f"{LOOSE} KS"})["loser_pays"] is None


def test_a_valid_hand_that_was_charged_a_point_holds_under_no_rule(api):
    dispute = {"hand": {"wild_joker": "7H", "groups": SHOW}, "ruling": {"points": 1}}
    assert api.answer(AUDIT, dispute)["would_hold_under"] == []
    wrong = {"hand": {"wild_joker": "7H", "groups": disputes.COSTS_18}, "ruling": {"points": 40}}
    assert api.answer(AUDIT, wrong)["would_hold_under"] == [{"setting": "wrong_show", "value": 40}]
