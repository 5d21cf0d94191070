"""The sentences in which an audit gives a player the sum."""

import pytest

from tests.support.client import AUDIT, audit
from tests.support.examples import A_DEAL
from tests.support.matches import POOL, lost
from tests.support.records import record, shows

ONE_RUN = "3H 4H 5H | 5C 7D 9C | 2D 2C 2H | 8D 5S KS JH"


@pytest.mark.parametrize(
    ("events", "said"),
    [
        (
            [lost(80)] * 2,
            "25.00 = 50.00. A rake of 10% takes 5.00, and leaves 45.00. The prize is 45.00.",
        ),
        (
            [{"type": "void"}],
            "with no rake. The entry fees are 2 \u00d7 25.00 = 50.00. "
            "The fees that player a paid are 1 \u00d7 25.00 = 25.00.",
        ),
    ],
)
def test_a_games_account_has_its_sums(api, events, said):
    answer = api.answer(AUDIT, {"game": POOL | {"events": events}, "ruling": {"payouts": {}}})
    assert said in " ".join(answer["explanation"])


@pytest.mark.parametrize(("arranged", "points"), [(False, 60), (True, 58)])
def test_a_losers_account_adds_up_the_arrangement_that_was_charged(api, arranged, points):
    hand = {"wild_joker": "Q", "groups": ONE_RUN, "rules": {"auto_arrange": arranged}}
    answer = api.answer(AUDIT, {"hand": hand, "role": "loser", "ruling": {"points": points}})
    _, _, summed, *better = answer["explanation"]
    assert summed.startswith("Without enough sequences")
    assert summed.endswith(f"= {points}.")
    assert len(better) == (not arranged)


def test_an_unfinished_record_still_explains_its_wrong_show(api):
    spoilt = ["AH 2H 9D", "5C 6C JK", "9S 9H 3H", "KS KH KD KC"]
    answer = api.answer(AUDIT, {"replay": record(shows("a", spoilt)), "ruling": {"winner": "b"}})
    assert answer["finding"] == "undecidable"
    assert [(each["player"], each["hand"]["valid"]) for each in answer["hands"]] == [("a", False)]
    assert "AH 2H 9D" in " ".join(answer["explanation"])


@pytest.mark.parametrize(
    ("groups", "points", "said"),
    [
        (
            "4H 5H 6H | 4D 5D 6D | 8C 8H 8D | JS JH JD JC",
            2,
            "but pays 2 points, the least that a loser",
        ),
        (
            "4H 5H 6H | 4D 5D 6D | JS JH JD JC | 2C | 7C | 7D",
            2,
            "but pays 2 points, the least that a loser",
        ),
        ("4H 5H 6H | 4D 5D 6D | JS JH JD JC | 4C | 7C | 7D", 2, "and so pays half: 2 points"),
    ],
)
def test_the_minimum_is_not_called_half_of_a_hand(api, groups, points, said):
    loser = {"id": "b", "outcome": "in_play", "had_turn": False, "groups": groups}
    deal = A_DEAL | {"rules": {"deal_show": True}, "players": [A_DEAL["players"][0], loser]}
    answer = audit(api, {"points": {"b": points}}, deal=deal)
    assert answer["finding"] == "upheld"
    assert said in answer["explanation"][2]
