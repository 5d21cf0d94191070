"""A hand that is judged alone has the figures that its seat has in the settled deal."""

import pytest

from solver import VARIANTS
from tests.solver.audit.asking import asked, seeded
from tests.support.client import DEAL, VALIDATE
from tests.support.player import play

GIN = "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"
DEFENDER = {"variant": "gin", "cards": "AH 2H 3H 7D 8D 9D 10C JC KS 6H"}
OF_THE_TABLE = ("variant", "rules", "wild_joker", "second_wild_joker", "open_card")


def alone(deal, seat, settled):
    hand = {name: deal[name] for name in OF_THE_TABLE if name in deal}
    hand |= {name: seat[name] for name in ("groups", "cards", "lay_offs") if name in seat}
    lines = zip(deal["players"], settled, strict=True)
    winners = [each for each, line in lines if line["basis"] == "valid_show"]
    if any(each.get("second_joker_open") is False for each in (seat, *winners)):
        hand["second_wild_joker"] = None
    game, knocks = (
        VARIANTS[deal["variant"]].game,
        [s["outcome"] == "knock" for s in deal["players"]],
    )
    if game == "basic":
        hand["may_discard"] = False
    if any(knocks) and seat["outcome"] != "knock":
        knock = settled[knocks.index(True)]["hand"]
        groups = (knock["declared"] or knock["best"])["groups"]
        hand["table_melds"] = [each["cards"] for each in groups if not each.get("reason")]
    return hand


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.1)
def test_every_hand_of_a_played_deal(variant, rng):
    compared = 0
    while not compared:
        deal = play(variant, rng.randrange(10**6), patience=rng.choice([8, 40, 200])).settle
        settled = asked(DEAL, deal)["players"]
        for seat, line in zip(deal["players"], settled, strict=True):
            if line["hand"] and seat["outcome"] in ("show", "knock", "in_play"):
                lone = asked(VALIDATE, alone(deal, seat, settled))
                for name in ("valid", "score"):
                    assert lone[name] == line["hand"][name], (deal, seat)
                assert lone["best"]["score"] == line["hand"]["best"]["score"], (deal, seat)
                compared += 1


@pytest.mark.parametrize(("melds", "deadwood"), [(GIN, 36), (GIN.replace(" 4S", ""), 6)])
def test_a_defender_lays_off_against_a_knock_and_not_against_gin(api, melds, deadwood):
    assert api.answer(VALIDATE, DEFENDER | {"table_melds": melds})["score"] == deadwood


def test_a_lay_off_that_was_made_against_gin_is_refused(api):
    played = {"groups": "AH 2H 3H | 7D 8D 9D | 10C JC 6H", "lay_offs": [{"meld": 2, "cards": "KS"}]}
    refusal = api.refusal(VALIDATE, {"variant": "gin", "table_melds": GIN} | played)
    assert refusal == ("#/lay_offs/0", "lay_off_after_gin")
