"""The sentences in which an audit gives a player the sum."""

import pytest

from tests.support.client import AUDIT
from tests.support.matches import POOL, lost
from tests.support.records import record, shows

ONE_RUN = "3H 4H 5H | 5C 7D 9C | 2D 2C 2H | 8D 5S KS JH"


@pytest.mark.parametrize(
    ("events", "said"),
    [
        (
            [lost(80)] * 2,
            "fees come to 50.00, and less a rake of 5.00 the prize is 45.00. Player a",
        ),
        ([{"type": "void"}], "every fee goes back, with no rake. Player a is due 25.00."),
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
