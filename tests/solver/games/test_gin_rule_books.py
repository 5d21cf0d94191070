"""Gin as other engines play it: their limits, openings, walls and shutouts, and what they log."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import service
from solver import VARIANTS
from tests.oracles.referee import RANKS, Oracle
from tests.support import gin
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VALIDATE, VERIFY, without
from tests.support.gin import DEFENCE, DEFENDS, KNOCKS_ON_5, TO_THE_WALL, deal, match, record
from tests.support.hands import DECK

UNGROUPED = KNOCKS_ON_5.replace("| ", "")


def knock(cards):
    return {"id": "a", "outcome": "knock", "cards": cards}


def points(settlement):
    return [line["points"] for line in settlement["players"]]


@pytest.mark.parametrize(
    ("upcard", "rules", "limit"),
    [
        ("8D", {"knock_limit": 5}, 5),
        ("4D", {"knock_limit": 5}, 4),
        ("KH", {"knock_limit": 30}, 10),
        ("AD", {}, 0),
        ("AD", {"oklahoma_ace": "one"}, 1),
        ("AD", {"oklahoma_ace": "one", "ace_points": 11}, 1),
        ("AD", {"oklahoma_ace": "one", "knock_limit": 0}, 0),
    ],
)
def test_oklahomas_limit_is_the_lower_of_the_upcard_and_the_houses(api, upcard, rules, limit):
    hand = {"variant": "oklahoma_gin", "open_card": upcard, "rules": rules, "cards": DEFENDS}
    assert f"allows {limit} at most" in api.answer(VALIDATE, hand)["reasons"][0]["detail"]


def opened(opening, moves, **more):
    body = record(moves, rules={"gin_opening": opening})
    if opening == "eleventh_card":
        body = without(body, "open_card") | {"hands": {"a": f"{UNGROUPED} QS", "b": DEFENDS}}
    return body | more


@pytest.mark.parametrize(
    ("opening", "moves", "violation"),
    [
        ("upcard_stays", "a pass; b pass; a waste", None),
        ("upcard_stays", "a pass; b pass; a stock", None),
        ("upcard_stays", "a stock", "wrong_pile"),
        ("free_draw", "a stock; a discard QD; b waste", None),
        ("free_draw", "a waste", None),
        ("free_draw", "a pass", "nothing_to_pass"),
        ("eleventh_card", "a discard QS; b waste; b discard 6H; a stock", None),
        ("eleventh_card", "a miss QS; b stock", None),
        ("eleventh_card", "a stock", "already_drawn"),
        ("eleventh_card", "a waste", "already_drawn"),
        ("eleventh_card", "a pass", "nothing_to_pass"),
        ("eleventh_card", "a miss", "missing_discard"),
        ("eleventh_card", "b stock", "out_of_turn"),
        ("eleventh_card", "a discard QS; b discard 6H", "must_draw_first"),
        ("eleventh_card", "a discard QS; b stock; b discard QD; a discard 5D", "must_draw_first"),
    ],
)
def test_each_opening_allows_its_own_first_moves(api, opening, moves, violation):
    found = api.answer(REPLAY, opened(opening, moves))["violation"]
    last = moves.count(";")
    assert (found and (found["move"], found["code"])) == (violation and (last, violation))


@pytest.mark.parametrize(
    ("opening", "phase", "offered"),
    [
        ("offer_upcard", "upcard", {"pass", "waste"}),
        ("upcard_stays", "upcard", {"pass", "waste"}),
        ("free_draw", "draw", {"stock", "waste"}),
        ("eleventh_card", "discard", {"discard", "knock"}),
    ],
)
def test_each_opening_lists_its_own_first_moves(api, opening, phase, offered):
    state = api.answer(REPLAY, opened(opening, ""))["state"]
    moves = {move.get("from", move["move"]) for move in state["legal_moves"]}
    assert (state["phase"], moves - {"miss", "leave"}) == (phase, offered)


@pytest.mark.parametrize(
    ("moves", "paid"),
    [
        ("a knock QS", [0, 1]),
        ("a leave", [65 + 25, 0]),  # Less one of the dearest cards.
        ("b leave", [0, 66 + 25]),
        ("a discard AS; a leave", [74 + 25, 0]),
    ],
)
def test_a_deal_can_end_while_the_first_player_holds_eleven(api, moves, paid):
    answer = api.answer(REPLAY, opened("eleventh_card", moves))
    assert (points(answer["settlement"]), answer["open_card"]) == (paid, None)


def test_the_one_who_stays_with_eleven_cards_keeps_the_melds(api):
    stayed = api.answer(REPLAY, opened("eleventh_card", "b leave"))["settlement"]["players"][0]
    assert stayed["deadwood"] == 5


def test_whoever_holds_eleven_starts_unless_the_record_says_otherwise(api):
    body = opened("eleventh_card", "a discard QS", players=["b", "a"])
    assert api.answer(REPLAY, body)["legal"]
    assert api.answer(REPLAY, body | {"toss": {"a": "9S", "b": "9H"}})["legal"]
    for stated in ({"first_player": "b"}, {"toss": {"a": "2S", "b": "9H"}}):
        assert api.refusal(REPLAY, body | stated) == ("#/hands/a", "wrong_card_count")


def test_an_open_card_is_needed_unless_there_is_an_eleventh_card(api):
    eleven = opened("eleventh_card", "")
    assert api.refusal(REPLAY, without(record(""), "open_card")) == ("#/open_card", "required")
    assert api.refusal(REPLAY, eleven | {"open_card": "4S"}) == ("#/open_card", "not_in_this_game")
    assert api.refusal(REPLAY, eleven | {"variant": "oklahoma_gin"})[1] == "contradictory_settings"


@pytest.mark.parametrize(("stock", "warnings"), [(31, []), (30, ["short_shoe"])])
def test_a_whole_deck_with_an_eleventh_card_is_no_short_shoe(api, stock, warnings):
    answer = api.answer(REPLAY, opened("eleventh_card", "", stock_size=stock))
    assert [warning["code"] for warning in answer["warnings"]] == warnings


def test_a_record_with_no_open_card_has_a_report_and_a_receipt(api):
    dispute = {"replay": opened("eleventh_card", "a knock QS"), "ruling": {"points": {"b": 31}}}
    receipt = api.answer(f"{AUDIT}?receipt=true", dispute)["receipt"]
    assert api.answer(VERIFY, {"receipt": receipt})["reproduced"]
    for player in (None, "a", "b"):
        page = api.post(f"{AUDIT}?report=true", dispute | {"player": player})
        assert (page.status_code, "None" in page.text) == (200, False)


@pytest.mark.parametrize(("wall", "turns"), [(0, 6), (1, 5), (2, 4), (3, 3)])
def test_the_wall_comes_with_so_many_cards_left(api, wall, turns):
    moves = f"{TO_THE_WALL}; a stock; a discard 3D; b stock; b discard 3C; a waste"
    answer = api.answer(REPLAY, record(moves, rules={"wall_cards": wall}))
    assert (answer["violation"]["code"], answer["violation"]["move"]) == (
        "deal_over",
        2 + 2 * turns,
    )
    assert answer["state"]["stock_size"] == wall


def test_an_audit_names_the_opening_that_the_platform_plays(api):
    played = record(f"a stock; a knock QD {KNOCKS_ON_5}")
    answer = api.answer(AUDIT, {"replay": played, "ruling": {"winner": "a"}})
    assert answer["would_hold_under"] == [{"setting": "gin_opening", "value": "free_draw"}]


@pytest.mark.parametrize(
    ("shutout", "final", "twice"),
    [
        ("none", 110 + 100 + 50, 0),
        ("doubles_points", 220 + 100 + 50, 1),
        ("doubles_bonus", 110 + 200 + 50, 1),
        ("doubles_points_and_bonus", 220 + 200 + 50, 2),
        ("doubles_total", 220 + 200 + 100, 3),
    ],
)
def test_a_shutout_doubles_what_the_house_says_and_only_in_a_shutout(api, shutout, final, twice):
    def winners(*hands):
        return match(*hands, rules={"shutout": shutout})

    assert api.answer(GAME, winners(64, 46))["players"][0]["final"] == final
    assert api.answer(GAME, winners(64, -1, 46))["players"][0]["final"] == 260
    said = api.answer(AUDIT, {"game": winners(64, 46), "ruling": {"payouts": {}}})["explanation"]
    [line] = [each for each in said if each.startswith("With the bonuses")]
    assert (line.count("counted twice"), line.endswith(f": {final} in all.")) == (twice, True)


# 7C may lie in the run, where 8C goes on it, or in the set, where nothing does.
TWO_WAYS = "4C 5C 6C 7C 7D 7H 7S 2D 2H AS"


@pytest.mark.parametrize(
    ("defends", "laid_off"), [("8C 9C", []), ("3C 9C", ["3C"]), ("8C 3C", ["3C"])]
)
def test_an_ungrouped_knock_is_melded_to_leave_the_defender_most(api, defends, laid_off):
    defence = DEFENCE | {"cards": f"{defends} KS KH KD QS QH QD JS 9H"}
    knocker, defender = api.answer(DEAL, deal(knock(TWO_WAYS), defence))["players"]
    assert (knocker["deadwood"], knocker["hand"].get("declared")) == (5, None)
    lay_offs = defender["hand"]["best"].get("lay_offs", [])
    assert [card for each in lay_offs for card in each["cards"]] == laid_off


def every_melding(cards, oracle):
    if cards:
        first, *rest = cards
        yield from every_melding(rest, oracle)
        near = [card for card in rest if card[-1] == first[-1] or card[:-1] == first[:-1]]
        for size in range(2, len(near) + 1):
            for others in combinations(near, size):
                if oracle.kind(meld := [first, *others]) != "invalid":
                    left = [card for card in rest if card not in others]
                    yield from ([meld, *more] for more in every_melding(left, oracle))
    else:
        yield []


@given(st.integers(0, 10**9))
def test_an_ungrouped_knock_is_settled_as_the_best_of_all_its_groupings(seed):
    rng = Random(seed)
    low = rng.randrange(8)
    near = [card for card in DECK if card[:-1] in RANKS[low : low + 6]]
    inner = rng.sample([card for card in near if card[:-1] in RANKS[low + 1 : low + 5]], 10)
    defends = rng.sample([card for card in near if card not in inner], 10)
    rules = {"knock_limit": 100}
    oracle = Oracle(VARIANTS["gin"].changed(rules).settings() | {"max_table_melds": 99})

    def merit(melds):
        loose = [card for card in inner if not any(card in meld for meld in melds)]
        deadwood = sum(min(10, RANKS.index(card[:-1]) + 1) for card in loose)
        return -deadwood, oracle.least_left(defends, melds if deadwood else [], False, None)

    settled = service.call(
        "settle_deal", deal(knock(inner), DEFENCE | {"cards": defends}, rules=rules)
    )
    knocker, defender = (line["deadwood"] for line in settled["players"])
    assert (-knocker, defender) == max(map(merit, every_melding(inner, oracle)))


def test_a_record_of_a_knock_needs_no_groups(api):
    answer = api.answer(REPLAY, body := record("a waste; a knock AS"))
    assert (points(answer["settlement"]), answer["shows"][0]["hand"]["score"]) == ([0, 1], 5)
    [submit] = answer["state"]["legal_moves"]
    after = api.answer(REPLAY, body | {"moves": [*body["moves"], submit]})
    assert (points(after["settlement"]), after["settlement"]["final"]) == ([0, 1], True)
    assert api.answer(REPLAY, record("a waste; a knock KC"))["violation"]["code"] == (
        "knock_above_limit"
    )


@pytest.mark.parametrize(
    ("upcard", "rules", "violation"),
    [
        ("4S", {"big_gin_bonus": 31}, None),
        ("4S", {}, "missing_discard"),
        ("4D", {"big_gin_bonus": 31}, "missing_discard"),
    ],
)
def test_a_knock_with_neither_groups_nor_a_discard_is_big_gin(api, upcard, rules, violation):
    hands = {"a": UNGROUPED.replace("5D", "6C"), "b": DEFENDS}
    answer = api.answer(
        REPLAY, record("a waste; a knock", hands=hands, open_card=upcard, rules=rules)
    )
    assert (answer["violation"] or {}).get("code") == violation
    assert violation or points(answer["settlement"]) == [0, 36 + 31]


def test_an_empty_list_of_groups_is_no_groups(api):
    body = record("a waste; a knock AS")
    body["moves"][1]["groups"] = []
    assert points(api.answer(REPLAY, body)["settlement"]) == [0, 1]


def test_faults_in_an_ungrouped_knock_point_at_its_cards(api):
    too_high = deal(knock(UNGROUPED), rules={"knock_limit": 4})
    assert api.refusal(DEAL, too_high) == ("#/players/0/cards", "knock_above_limit")
    with_discard = deal(knock(f"{UNGROUPED} QS"), rules={"big_gin_bonus": 31})
    assert api.refusal(DEAL, with_discard) == ("#/players/0/cards", "wrong_card_count")


def test_nobody_is_blamed_for_lay_offs_that_miss_the_melds_chosen_for_a_knock(api):
    groups = "KS KH KD | QS QH QD | JS | 9H | 9C"
    defence = {"id": "b", "outcome": "in_play", "groups": groups}
    defence["lay_offs"] = [{"meld": 1, "cards": "8C"}]
    assert api.refusal(DEAL, deal(knock(TWO_WAYS), defence)) == ("#/players/1/lay_offs", "required")


def test_an_audited_knock_with_no_groups_is_judged_at_its_best(api):
    grouped = {"id": "b", "outcome": "in_play", "groups": "AH 2H 3H | 7D 8D 9D | 10C JC KS 6H"}
    dispute = {"deal": deal(knock(UNGROUPED), grouped), "ruling": {"points": {"b": 7}}}
    answer = api.answer(AUDIT, dispute)
    assert (answer["finding"], answer["missing"]) == ("overturned", [])


@pytest.mark.parametrize("how", ["record", "grouped defender"])
def test_the_melds_are_chosen_against_the_defenders_cards_however_they_come(api, how):
    for kept, deadwood in (("8C 9C", 36), ("3C 9C", 28)):
        groups = f"KS KH KD | QS QH QD | JS 9H {kept}"
        if how == "record":
            hands = {"a": TWO_WAYS, "b": groups.replace("|", "")}
            played = record("a waste; a knock AS", hands=hands, open_card="AD", stock="AH AC 2S")
            defender = api.answer(REPLAY, played)["state"]["legal_moves"][0]
            assert len(defender.get("lay_offs", [])) == (deadwood == 28)
        else:
            defence = {"id": "b", "outcome": "in_play", "groups": groups}
            defender = api.answer(DEAL, deal(knock(TWO_WAYS), defence))["players"][1]
            assert defender["hand"]["best"]["score"] == deadwood


def test_eleven_cards_in_gin_are_big_gin_or_nothing(api):
    hand = {"variant": "gin", "rules": {"big_gin_bonus": 31}}
    groups = "AS 2S 3S 4S | 7C 8C 9C | KC KD KH | 5D"
    assert api.refusal(VALIDATE, hand | {"groups": groups})[1] == "wrong_card_count"
    defender = {"id": "b", "outcome": "in_play", "cards": "AH 2H 3H 7D 8D 9D 10C JC KS 6H QD"}
    deal = {"variant": "gin", "players": [gin.KNOCK, defender]}
    assert api.refusal(DEAL, deal)[1] == "wrong_card_count"


@pytest.mark.parametrize("field", ["cards", "groups"])
def test_a_defender_has_no_big_gin_and_no_discard(api, field):
    went_gin = gin.KNOCK | {"groups": "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"}
    eleven = "AH 2H 3H 4H | 7D 8D 9D 10D | QS QH QD".replace("|", "|" * (field == "groups"))
    deal = gin.deal(went_gin, {"id": "b", "outcome": "in_play", field: eleven})
    assert api.refusal(DEAL, deal | {"rules": {"big_gin_bonus": 31}})[1] == "wrong_card_count"


def test_one_who_leaves_gin_has_no_valid_hand_whatever_it_holds(api):
    left = {"id": "a", "outcome": "left_table", "groups": gin.KNOCKS_ON_5}
    hand = api.answer(DEAL, gin.deal(left))["players"][0]["hand"]
    assert (hand["valid"], hand["score"]) == (False, 65)


def test_a_gin_hand_may_have_more_melds_than_a_table_of_basic_takes(api):
    # No two of these seven sets make a run, or could be joined.
    sets = " ".join(rank + suit for rank in "A3579JK" for suit in "SHD")
    hand = {"variant": "gin", "rules": {"hand_size": 21}, "cards": sets}
    assert api.answer(VALIDATE, hand)["score"] == 0


def test_a_win_of_one_point_is_paid(api):
    answer = api.answer(DEAL, gin.deal(point_value="0.01"))
    assert [line["amount"] for line in answer["players"]] == ["0.01", "-0.01"]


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
