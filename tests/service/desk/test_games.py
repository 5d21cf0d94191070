"""Each game asks for what it needs, and takes nothing over from another."""

import json

import pytest
from playwright.sync_api import expect

from tests.service.desk.using import enter, error_at, field, heading, judge, paste, result, seats
from tests.support import gin
from tests.support.matches import game, won

# With 7D cut, this holds a marriage.
MARRIED = "AS 2S 3S | 5H 6H 7H | 9C 10C JC | KS KH KD | 4S 4H 4C | 6D 7D 8D | QS QH QD"
COSTS_12 = "AH 2H 3H | 9S 10S JS | 2C 3C 4C | KS KH KC | 9H 9D 9C | JH JD JC | 2D 5S 5C"


def test_at_21_cards_the_form_asks_for_what_was_lost_in_all(desk):
    desk.get_by_text("A deal", exact=True).click()
    enter(desk, {"variant": "twenty_one", "wild_joker": "7D", "point_value": "1"})
    expect(desk.get_by_label("Points in all").first).to_be_visible()
    loser = {"outcome": "in_play", "cards": COSTS_12, "points": "112"}
    judge(desk, seats({"outcome": "show", "cards": MARRIED}, loser))
    expect(error_at(desk, "players/1/way")).to_contain_text("won this or lost it")
    judge(desk, seats({}, {"way": "lost"}))
    expect(heading(desk)).to_contain_text("upheld")
    judge(desk, seats({}, {"points": "", "amount": "₹120"}))
    expect(result(desk)).to_contain_text("player 2 is owed 8.00")


def test_melds_and_house_rules_do_not_follow_into_another_variant(desk):
    desk.get_by_text("House rules").click()
    enter(desk, {"variant": "basic", "role": "declarer"})
    enter(desk, {"table_melds": "7C 8C 9C | 2D 3D 4D", "rules/ace_points": "11"})
    judge(desk, variant="gin", cards="AH 2H 3H 7D 8D 9D 10C JC 4S AS")
    expect(heading(desk)).to_contain_text("May not knock")
    expect(result(desk)).to_contain_text("score 25")
    expect(result(desk)).not_to_contain_text("House rules changed")


@pytest.mark.parametrize("laid_off_too", ["", " | 10C JC"])
def test_a_gin_defender_in_groups_can_state_lay_offs(desk, laid_off_too):
    cards = "AH 2H 3H | 7D 8D 9D | KS | 6H" + laid_off_too
    melds = gin.KNOCKS_ON_5.removesuffix(" | 5D")
    judge(desk, variant="gin", role="loser", cards=cards, table_melds=melds, lay_offs="2: 10C JC")
    expect(heading(desk)).to_have_text("This hand counts 16")
    desk.get_by_text("A deal", exact=True).click()
    defender = {"outcome": "in_play", "cards": cards, "lay_offs": "2: 10C JC"}
    judge(desk, seats({"outcome": "knock", "cards": gin.KNOCKS_ON_5}, defender))
    expect(desk.get_by_role("row", name="2 11 lost to knock 16")).to_be_visible()
    judge(desk, seats({}, {"lay_offs": "4: 10C JC"}))
    expect(desk.locator("#case .error")).to_contain_text("4th")


def test_a_loser_in_basic_rummy_sees_the_sum_that_is_paid(desk):
    judge(desk, variant="basic", role="loser", cards="7H 8H 9H QS KD")
    expect(heading(desk)).to_have_text("This player pays 44 points")
    expect(result(desk)).to_contain_text("= 44")
    expect(result(desk)).not_to_contain_text("= 20")


def test_a_game_whose_deals_were_ruled_is_audited_and_not_just_settled(desk):
    paste(desk, json.dumps(game("ab", won("a", b=30) | {"ruled": {"points": {"b": 80}}})))
    expect(heading(desk)).to_contain_text("overturned")


def test_only_settings_that_can_take_effect_are_offered(desk):
    def offered(**case):
        enter(desk, case)
        shown = desk.locator("#rules [name]:visible")
        return set(shown.evaluate_all("all => all.map(each => each.name.slice(6))"))

    desk.get_by_text("House rules").click()
    declarers = offered(variant="pool_101", role="declarer")
    assert "wrong_show" in declarers
    assert not declarers & {"pool_limit", "first_drop", "missed_turn_limit", "min_loss"}
    assert {"min_loss", "deal_show_cap"} & offered(role="loser") == {"min_loss"}
    assert "deal_show_cap" in offered(**{"rules/deal_show": "true"})
    desk.get_by_text("A deal", exact=True).click()
    assert {"first_drop", "pool_limit", "rake_rounding"} & offered() == {"first_drop"}
    expect(field(desk, "rules/toss_ties")).to_be_hidden()


@pytest.mark.parametrize("gap", [" | ", ", ", " "])
def test_lay_offs_may_be_parted_as_groups_are_and_need_a_grouped_hand(desk, gap):
    desk.get_by_text("A deal", exact=True).click()
    enter(desk, {"variant": "gin"})
    cards = "AH 2H 3H | 7D 8D 9D | 6H"
    defender = {"outcome": "in_play", "cards": cards, "lay_offs": f"2: 10C JC{gap}3: KS"}
    judge(desk, seats({"outcome": "knock", "cards": gin.KNOCKS_ON_5}, defender))
    expect(desk.get_by_role("row", name="2 1 lost to knock 6")).to_be_visible()
    judge(desk, seats({}, {"cards": gin.DEFENDS}))
    expect(desk.locator("#case .error")).to_contain_text("Lay-offs go with a defender's groups")


def test_a_lone_hand_of_21_cards_asks_for_the_hands_own_charge(desk):
    enter(desk, {"variant": "twenty_one"})
    expect(desk.get_by_text("for the hand alone", exact=True)).to_be_visible()
    enter(desk, {"variant": "points"})
    expect(desk.get_by_text("for the hand alone", exact=True)).to_be_hidden()


def test_nothing_is_offered_that_would_be_ignored(desk):
    enter(desk, {"role": "loser", "wild_joker": "7"})
    expect(field(desk, "point_value")).to_be_hidden()
    enter(desk, {"points": "20"})
    expect(field(desk, "point_value")).to_be_visible()
    enter(desk, {"variant": "twenty_one"})
    expect(field(desk, "wild_joker")).to_have_value("")
    enter(desk, {"variant": "gin"})
    expect(field(desk, "points")).to_be_hidden()
