"""Basic rummy: the best play of a hand, what a loser pays, and its stock."""

import pytest

from tests.support import gin
from tests.support.client import DEAL, REPLAY, VALIDATE


@pytest.mark.parametrize(
    ("hand", "score", "laid_off"),
    [
        # The 2 that was taken cannot be discarded, so it is better melded, though an ace is left.
        ({"cards": "AS AC AD 2C 3S 3D 3C 3H", "taken_from_waste": "2C"}, 1, []),
        ({"cards": "5C 9C 9D", "table_melds": ["6C 7C 8C"]}, 0, ["5C", "9C"]),
        ({"cards": "JS 9D", "table_melds": ["QS KS AS"]}, 0, ["JS"]),
    ],
)
def test_the_best_play_in_basic(api, hand, score, laid_off):
    table = {"variant": "basic", "rules": {"ace": "high_or_low"}, "may_discard": True}
    best = api.answer(VALIDATE, table | hand)["best"]
    cards = sorted(card for each in best["lay_offs"] for card in each["cards"])
    assert (best["score"], cards) == (score, laid_off)


def test_bars_in_a_typed_hand_mean_nothing_in_a_game_with_no_groups(api):
    answer = api.answer(
        VALIDATE, {"variant": "basic", "text": "AS 2S | 3S KD", "may_discard": False}
    )
    assert (answer["valid"], answer["score"]) == (False, 10)


def points(settlement):
    return [line["points"] for line in settlement["players"]]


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
