"""A sentence that a player reads has the right player and the right figures in it."""

import pytest

from solver import VARIANTS
from tests.oracles.seeds import CUTS, deal, seeds_for
from tests.support import asked, disputes, gin
from tests.support.asked import SHOWN, WRONG, B, C, quit_
from tests.support.client import AUDIT, DEAL, REPLAY, SHOW, VALIDATE
from tests.support.matches import leave, rejoin
from tests.support.records import HANDS, does, draws, record, shows

SPLIT, VOID = {"type": "split"}, {"type": "void"}
TOO_HIGH = gin.KNOCK | {"groups": "AS 2S 3S | 7C 8C 9C | KC KD | KH 5D"}
ENDS_DEAL = {"wrong_show_ends_deal": True}


def said(api, path, body):
    def sentences(part):
        if isinstance(part, dict):
            yield from (part.get("detail", ""), *part.get("explanation", ()))
            part = list(part.values())
        for each in part if isinstance(part, list) else ():
            yield from sentences(each)

    return " ".join(sentences(api.post(path, body).json))


def hand(rules=(), **fields):
    return VALIDATE, {"wild_joker": None, "rules": dict(rules)} | fields


SIX = {"hand_size": 6, "decks": 3}
NINE_SET = "9S 9H 9D KS KH KD KC"


@pytest.mark.parametrize(
    ("request_", "sentence"),
    [
        (hand(groups=["AH 2H 3H", "5C 5D JK", *SHOW[2:]]), "These groups have 1 sequence (1 pure), and a show needs 2 (1 pure)."),
        (hand({"min_pure_sequences": 2}, groups=SHOW), "These groups have 2 sequences (1 pure), and a show needs 2 (2 pure)."),
        (hand(cards=f"AH 2H 3H 5C 5D 5H {NINE_SET}"), "The best arrangement has 1 sequence (1 pure), and a show needs 2 (1 pure)."),
        (hand({"sequence_of_four": True}, cards=f"AH 2H 3H 5C 6C 7C {NINE_SET}"), "The best arrangement has no sequence of four or more."),
        (hand({"max_jokers_per_sequence": 1}, groups=["5C JK JK JK 9C", "AH 2H 3H 4H", SHOW[3]]), "at most 1 joker may stand in, and this needs 3."),
        (hand(SIX | {"show_tunnelas": 2}, cards="2S 2S 2S 2H 2H 9D"), "2 tunnelas. These cards have 1, and lack 1 card."),
        (hand(SIX | {"show_tunnelas": 2, "joker_tunnela": True}, cards="JK JK JK JK 2H 9D"), "2 tunnelas. These cards have 1, and lack 2 cards."),
        (hand(SIX | {"neighbour_jokers": True, "show_marriages": 2}, cards="2S 3D 5S 2H 7H 9D"), "2 marriages. These cards have 0, and lack 6 cards."),
        (hand(SIX | {"show_tunnelas": 2, "show_dublees": 3}, cards="2S 2S 5S 5S 7H 9D"), "3 dublees. These cards have 2, and lack 1 card."),
        (hand(groups=[*SHOW, "4S"]), "The groups hold 14 cards, and a hand has 13. Leave out the card laid aside."),
        (hand(groups=[*SHOW[:3], "KS KS KS KC"]), "One KS too many: a shoe of 2 decks holds 2 of them."),
        (hand(groups=[*SHOW[:3], "JK JK JK JK"]), "One JK too many: a shoe of 2 decks holds 4 of them."),
        (hand(variant="gin", cards="AS"), "This is 1 card. The hand has 10, or 11 to ask for the best discard."),
        (hand(variant="basic", may_discard=True, cards="AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS"), "This is 12 cards, and a hand has 1 to 11."),
    ],
)  # fmt: skip
def test_why_a_hand_is_no_show_or_no_hand(api, request_, sentence):
    assert sentence in said(api, *request_)


def played(*moves, **fields):
    return REPLAY, record(*moves, **fields)


def basic(*moves, **fields):
    return REPLAY, gin.record("a stock", variant="basic", **fields) | {
        "moves": [draws("a"), *moves]
    }


SUBMITS = does("b", "submit", groups=[HANDS["b"]])
USES_THE_STOCK = [draws("c"), does("c", "discard", card="4S")]
WRONG_STOCK = {"move": "reshuffle", "stock": "QD"}
THREE_JOKERS = {"a": HANDS["a"], "b": HANDS["b"].replace("3D 4D 5D", "JK JK JK")}
SEEDS = seeds_for("two cuts")
CUT, SECOND_CUT = map(deal(SEEDS, "ab", VARIANTS["two_joker"]).get, CUTS)
SEEDED = {"variant": "two_joker", "players": ["a", "b"], "shuffle": SEEDS, "moves": []}


@pytest.mark.parametrize(
    ("request_", "sentence"),
    [
        (asked.record("a stock; a stock"), "'a' has already drawn this turn."),
        (asked.record("b stock"), "It is the turn of 'a', not of 'b'."),
        (asked.record("a discard 4S"), "'a' has not drawn this turn."),
        (asked.record("a stock; a discard QH"), "'a' does not hold QH."),
        (asked.record("a stock; a miss"), "'a' has drawn, so the missed turn needs its discard."),
        (asked.record("a drop; a stock"), "'a' is out of this deal."),
        (asked.record("a leave; a leave"), "'a' has already left."),
        (played(shows("a"), SUBMITS, SUBMITS), "'b' has already submitted."),
        (played(shows("a"), SUBMITS | {"groups": [HANDS["b"].replace("QC", "KC")]}), "that 'b' holds: it adds KC and lacks QC."),
        (played(draws("a", card="5H")), "5H was drawn, but the stock had 4S on top."),
        (played(draws("a", "waste", card="5H")), "5H was drawn, but the waste had JS on top."),
        (played(draws("b", card="JK"), players="ba", hands=THREE_JOKERS, stock="", stock_size=80), "a shoe of 2 decks holds 4 of them."),
        (played(USES_THE_STOCK, WRONG_STOCK, players="cb", stock="4S"), "the waste less its top card: it adds QD."),
        (played(USES_THE_STOCK, does("a", "drop"), WRONG_STOCK, players="cab", stock="4S", rules={"reshuffle_dropped_hands": True}), "with the hands of those who are out: it adds QD."),
        (played(players="ab", toss={"a": "2S", "b": "KS"}, first_player="a"), "'a' started, but the toss went to 'b' with KS."),
        (played(players="ab"), "The record accounts for 40 cards, and the shoe has at least 104."),
        (played(players="ab", stock_size=200), "the stock has 12 to 80."),
        ((REPLAY, SEEDED | {"wild_joker": SECOND_CUT}), f"The wild joker was {SECOND_CUT}, but the seeds cut {CUT}."),
        ((REPLAY, SEEDED | {"second_wild_joker": CUT}), f"The second joker was {CUT}, but the seeds cut {SECOND_CUT}."),
        ((REPLAY, gin.record("a pass; b pass; a stock; a knock AS")), "'a' may not knock. The deadwood is 20, and a knock allows 10 at most."),
        ((REPLAY, gin.record("") | {"moves": [does("b", "submit", groups=[gin.DEFENDS])]}), "only after a knock."),
        ((REPLAY, gin.record("", rules={"gin_opening": "eleventh_card"}, open_card=None)), "This is 10 cards, and 11 are dealt to the first player."),
        (basic(does("a", "meld", cards="AS 2S 3S"), does("a", "meld", cards="7C 8C 9C"), rules={"max_table_melds": 1}), "The table is full at 1 meld."),
        (basic(does("a", "lay_off", meld=3, cards="AS")), "There is no 4th meld: the table has 0."),
        (basic(does("a", "meld", cards="4D 5D 6D")), "'a' does not hold 4D."),
    ],
)  # fmt: skip
def test_why_a_move_is_illegal(api, request_, sentence):
    assert sentence in said(api, *request_)


def pool(*deals, **fields):
    return asked.game("pool_101", *deals, **fields)


def unwon(**points):
    return {"type": "deal", "points": points}


ALSO_SHOWS = {
    "id": "b",
    "outcome": "show",
    "groups": "AS 2S 3S | 4D 5D 6D | 8C 8H 8D | QS QH QD QC",
}


@pytest.mark.parametrize(
    ("request_", "sentence"),
    [
        ((DEAL, gin.deal(TOO_HIGH)), "'a' may not knock. The deadwood is 35"),
        (asked.deal(SHOWN, quit_("first_drop"), variant="deals"), "Deals has no drops with two players"),
        (asked.deal(SHOWN, quit_("first_drop"), variant="deals", void=True), "Deals has no drops with two players"),
        (asked.deal(SHOWN, quit_("first_drop"), rules={"drops_allowed": False}), "These rules allow no drops."),
        (asked.deal(SHOWN, quit_("first_drop", cards=B["cards"], groups=["AS"])), "Send `groups` or `cards`, not both."),
        (asked.deal(B, C), "Nobody has won, and 2 players are still in."),
        (asked.deal(SHOWN, ALSO_SHOWS), "'a' and 'b' both win"),
        (asked.deal(SHOWN), "This game seats 2 to 6 players, not 1."),
        (asked.deal(SHOWN, B, C, rules={"max_players": 2}), "This game seats 2 players, not 3."),
        (pool((0, 80, 80), (2, 80, 0), rejoin("b")), "every score still in to be below 79, and one is 80."),
        (pool((0, 80, 80), rejoin("b")), "and 'b' is still in."),
        (pool((0, 80, 80), SPLIT), "every score to be at least 71, and one is 0."),
        (pool((0, 80, 80, 80), SPLIT, players="abcd"), "the last two or three, and 4 are in."),
        (pool((0, 75, 80), (60, 0, 10), (11, 20, 0), SPLIT, rules={"split_max_drop_gap": 0}), "may differ by 0 at most, and run from 0 to 1."),
        (pool((0, 81, 2)), "No deal costs 81: a hand costs 2 to 80."),
        (pool((0, 5)), "'c' is in the game, but missing from this deal."),
        (pool((0, 80, 2), (0, 80, 2), (0, 2, 2)), "'b' is eliminated"),
        (pool(leave("c"), (0, 2, 2)), "'c' has left the game for good."),
        (pool(unwon(a=20), rules=ENDS_DEAL), "one pays 80 and those still in 0."),
        (pool(unwon(a=80, b=33), rules=ENDS_DEAL), "nothing else costs 33."),
        (pool({"type": "deal", "replay": record(shows("b"), players="bac")}), "Nobody has won, and 2 players are still in."),
        (asked.game("gin", (0, 126), players="ab"), "cannot cost 126: a hand costs 125 at most."),
        (asked.game("gin", unwon(a=3), players="ab"), "cannot cost 3: nobody won it."),
    ],
)  # fmt: skip
def test_why_a_deal_or_a_game_cannot_be_settled(api, request_, sentence):
    assert sentence in said(api, *request_)


def of_a_deal(*seats, **fields):
    fields["rules"] = {"auto_arrange": True} | fields.get("rules", {})  # No groups are open.
    return {"deal": asked.deal(*seats, **fields)[1], "ruling": {"winner": "a"}}


def of_gin(*seats, **fields):
    return {"deal": gin.deal(*seats, **fields), "ruling": {"winner": "a"}}


def of_a_game(variant, *deals, **fields):
    return {
        "game": asked.game(variant, *deals, **{"rake_percent": 0} | fields)[1],
        "ruling": {"payouts": {}},
    }


def of_a_hand(role="declarer", **fields):
    return {"hand": fields, "role": role, "ruling": {"valid": False}}


NO_TURN, DROPS = B | {"had_turn": False}, quit_("first_drop", id="c")
VALUE_CARDS = {"neighbour_jokers": True, "card_value": 10, "max_total_loss": 9}
DUBLEES = SHOWN | {"groups": "2S 2S | 6H 6H | 10D 10D"}
NEAR_THE_END = (0, 45, 80), (75, 0, 10), (0, 30, 2)  # On 75, 75 and 92.
WENT_OUT = {"id": "a", "outcome": "went_out"}, B | {"cards": "9D 2C"}
ACCOUNTS = {
    "a seat's own point value": (
        of_a_deal(SHOWN, B, DROPS | {"point_value": "0.5"}, point_value="1.00", rake_percent="10"),
        "A point is worth 1.00. The winner collects what the others pay, less a rake of 2.00. For player c, a point is worth 0.5.",
    ),
    "value cards and the cap on a loss": (
        of_a_deal(SHOWN, B, DROPS, rules=VALUE_CARDS),
        "Player b holds the value cards 8H, and collects 10 points from each other player who was still in. "
        "The loss of player c is capped, so 1 point comes back from player a. "
        "In all, player a gains 14 points. In all, player b loses 5 points. In all, player c loses 9 points.",
    ),
    "a deal show with a cap": (
        of_a_deal(SHOWN, NO_TURN, rules={"deal_show": True, "deal_show_cap": 12}),
        "Player b never had a turn, and so pays the hand up to 12: 12 points. Only the cards outside melds count",
    ),
    "a deal show at the minimum": (
        of_a_deal(SHOWN, NO_TURN, rules={"deal_show": True, "min_loss": 9}),
        "Player b never had a turn, but pays 9 points",
    ),
    "a hand that costs just the minimum": (of_a_deal(SHOWN, B, rules={"min_loss": 15}), "Player b pays 15 points for the hand."),
    "no submission": (
        of_a_deal(SHOWN, B | {"submitted": False}, DROPS, rules={"unsubmitted_hand": "full_count"}),
        "Player a wins with a valid show. Player b submitted no groups, and pays the full 80 points. Player c dropped",
    ),
    "a wrong show that was let win": (
        of_a_deal(WRONG, B, C, DROPS | {"id": "d"}),
        "Player a pays 80 points for a wrong show. Even the best arrangement leaves 4S outside the melds. No grouping of these cards wins. "
        "Nobody has won, so play should have gone on. Its result cannot be known. Player d dropped",
    ),
    "a special show": (of_a_deal(DUBLEES, DROPS, rules={"hand_size": 6, "show_dublees": 3}), "Player a wins with a special show of dublees."),
    "a doubled knock": (of_gin(open_card="9S", rules={"spade_doubles": True}), "6 \u2212 5 = 1, all doubled by the spade upcard: 2 points."),
    "a knock above the limit": (of_gin(TOO_HIGH), "Player a knocks, but may not. The deadwood is 35, and a knock allows 10 at most."),
    "leaving a deal of gin": (of_gin(gin.KNOCK | {"outcome": "left_table"}), "for every card, 65, and a bonus of 25: 90 points. The deadwood is 2S (2) +"),
    "a knocker alone": (of_a_hand(variant="gin", groups=gin.KNOCKS_ON_5), "The player may knock. The limit is 10 points of deadwood."),
    "a defender alone": (of_a_hand("loser", variant="gin", groups=gin.KNOCKS_ON_5), "The player has deadwood of 5 points. The deadwood is 5D (5) = 5."),
    "going out alone": (of_a_hand(variant="basic", cards="AS 2S 3S 9D", may_discard=True), "The player can go out."),
    "going out": (of_a_deal(*WENT_OUT, variant="basic", wild_joker=None), "Player b pays 11 points for the cards left in hand. All the cards count"),
    "a record's wrong show": (disputes.record(*disputes.WRONG_SHOW) | {"ruling": {"winner": "a"}}, "The 2nd move, by player a, is a wrong show."),
    "play after the end": (disputes.record(*disputes.WENT_ON) | {"ruling": {"winner": "a"}}, "The deal had ended before the record's 3rd move"),
    "a split": (
        of_a_game("pool_101", *NEAR_THE_END, SPLIT, rake_percent="10"),
        "The game ended after 3 deals. The entry fees are 3 \u00d7 25.00 = 75.00. A rake of 10% takes 7.50, and leaves 67.50. The prize is 67.50. "
        "A player's drops left are the first drops, at 20 each, that would keep the score below 101. "
        "A split pays an entry fee less its rake, 22.50, for each drop beyond the fewest. That takes 45.00 from the prize. "
        "22.50 is shared equally among 3 players. For player a, 1 extra drop is worth 22.50. With a share of 7.50, that makes 30.00.",
    ),
    "the end of a split": (of_a_game("pool_101", *NEAR_THE_END[:2], (0, 80, 2), SPLIT), "Player a ends on 75 points with 1 drop left, and is due 50.00."),
    "a split on offer": (of_a_game("pool_101", *NEAR_THE_END), "In a split, 25.00 would be shared equally among 3 players."),
    "an even split on offer": (of_a_game("pool_101", (0, 80, 80), (80, 0, 2), (5, 5, 0)), "The prize is 75.00. In a split, 75.00 would be shared equally among 3 players."),
    "a split by the rules": (
        of_a_game("pool_101", *NEAR_THE_END, rules={"auto_split": True, "auto_split_score": 75}),
        "The prize is 75.00. 75.00 is shared equally among 3 players.",
    ),
    "a game called off by shares": (
        of_a_game("pool_101", (0, 2, 80), (0, 2, 80), VOID, rake_percent="10", rules={"void_settlement": "share"}),
        "The other fees come to 25.00. A rake of 10% takes 2.50, and leaves 22.50. 22.50 is shared equally among 2 players. "
        "For player a, a fee of 25.00 and a share of 11.25 make 36.25.",
    ),
    "the lowest points win": (
        of_a_game("deals", (0, 20), (30, 0), players="ab", rules={"deals_winner": "lowest_points"}),
        "2 \u00d7 80 = 160 chips. The entry fees are 2 \u00d7 25.00 = 50.00. The prize is 50.00. Player b ends on 20 points, and is due 50.00.",
    ),
    "a match of gin": (of_a_game("gin", (0, 60), (5, 0), (0, 50), players="ab"), "Player a ends on 110 points from 2 hands won, or 260 with the bonuses"),
    "a player left out of a record": (
        of_a_game("pool_101", {"type": "deal", "replay": record(players="ab")}),
        "record. Player c was left out of the 1st event, though still in the game on 0 points, below the limit of 101. The game's 1st",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", ACCOUNTS)
def test_how_an_audits_figures_come_about(api, name):
    dispute, sentences = ACCOUNTS[name]
    assert sentences in " ".join(api.answer(AUDIT, dispute)["explanation"])
