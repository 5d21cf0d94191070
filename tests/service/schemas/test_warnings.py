"""What is judged as it was sent, but may not be what the caller means, or may yet change."""

from itertools import chain

import pytest

from tests.support.client import AUDIT, GAME, REPLAY, without
from tests.support.examples import A_RECORD
from tests.support.matches import game, won
from tests.support.player import play


def codes(answer):
    return [each["code"] for each in answer["warnings"]]


@pytest.mark.parametrize("variant", ["points", "two_joker", "twenty_one", "basic", "gin"])
def test_a_shoe_may_lack_its_printed_jokers_but_no_other_card(api, variant):
    record = play(variant, 0, patience=0).record | {"moves": []}
    jokers = [*record["stock"], record["open_card"], *chain(*record["hands"].values())].count("JK")
    jokers += [record.get("wild_joker"), record.get("second_wild_joker")].count("JK")
    enough = len(record["stock"]) - jokers
    for size, warned in ((enough, []), (enough - 1, ["short_shoe"])):
        assert codes(api.answer(REPLAY, record | {"stock": [], "stock_size": size})) == warned
        assert codes(api.answer(REPLAY, record | {"stock": record["stock"][:size]})) == warned


def test_only_a_settlement_warns_that_it_tests_no_ruling(api):
    body = game("ab", won("a", b=30) | {"ruled": {"points": {"b": 30}}})
    assert codes(api.answer(GAME, body)) == ["ruled_not_tested"]
    assert codes(api.answer(GAME, game("ab", won("a", b=30)))) == []
    assert codes(api.answer(AUDIT, {"game": body})["result"]) == []


def test_a_charge_is_not_final_until_the_loser_has_submitted_or_left(api):
    def loser_after(*moves):
        record = A_RECORD | {"moves": [*A_RECORD["moves"], *moves]}
        settlement = api.answer(REPLAY, record)["settlement"]
        return settlement["players"][1]["points"], settlement["final"]

    held = api.answer(REPLAY, A_RECORD)["state"]["hands"]["b"]
    assert loser_after() == (9, False)
    assert loser_after({"player": "b", "move": "submit", "groups": [held]}) == (80, True)
    assert loser_after({"player": "b", "move": "leave"}) == (9, True)


def test_a_report_shows_the_warning_and_does_not_look_final(api):
    page = api.post(f"{REPLAY}?report=true", without(A_RECORD, "stock_size")).text
    assert "The record accounts for 30 cards, and the shoe has at least 104." in page
    assert "not final yet" in page
    assert 'class="banner good"' not in page
