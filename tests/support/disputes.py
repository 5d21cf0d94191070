"""Disputed deals, records, hands and games, with the sums that their audits must give."""

import json

from tests.support.client import without
from tests.support.contract import ROOT
from tests.support.matches import game, leave, rejoin, won

CASES = list(map(json.loads, (ROOT / "tests/cases/owed.jsonl").read_text("utf-8").splitlines()))
WINS = "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
COSTS_18 = "4D 5D 6D | 10S JS 7S | 8C 8H 8D | 2C 3S 3D QH"  # 15 at its best.
DEAL = {
    "wild_joker": "7H",
    "point_value": "1.00",
    "players": [
        {"id": "a", "outcome": "show", "groups": WINS},
        {"id": "b", "outcome": "in_play", "groups": COSTS_18},
        {"id": "c", "outcome": "first_drop"},
    ],
}
RECORD = {
    "wild_joker": "7C",
    "point_value": "1.00",
    "players": ["a", "b", "c"],
    "hands": {
        "a": "AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S",
        "b": COSTS_18.replace("|", ""),
        "c": "AS 2S 5S 6H 10H JH QD JD 10D AC 4C 9C QC",  # 76 at its best.
    },
    "open_card": "2D",
    "stock": "KC 4H JC",
    "stock_size": 65,
}
DRAW = {"player": "a", "move": "draw", "from": "stock"}
SHOW = [DRAW, {"player": "a", "move": "show", "discard": "4S", "groups": WINS}]
WRONG_SHOW = [DRAW, SHOW[1] | {"groups": [WINS.replace("|", "")]}]
SUBMIT = {"player": "b", "move": "submit", "groups": COSTS_18}


def move(player, name):
    return {"player": player, "move": name}


def record(*moves, **fields):
    return {"replay": RECORD | {"moves": list(moves)} | fields}


NO_WINNER, NO_CHARGE, NO_AMOUNT = "winner_not_stated", "charge_not_stated", "amount_not_stated"
DEAL_RULINGS = [
    ({"points": {"c": 30}}, {"a": "-20.00", "c": "+20.00"}),
    ({"net": {"c": -30}}, {"a": "-20.00", "c": "+20.00"}),
    ({"amounts": {"c": "-30"}}, {"c": "+20.00"}),
    ({"points": {"a": 80, "b": 0}}, {"a": "+108.00", "b": "-108.00"}),
    ({"net": {"a": -80, "b": 90}}, {"a": "+108.00", "b": "-108.00"}),
    ({"points": {"a": 80}}, {"a": "+108.00", "b": NO_WINNER, "c": NO_WINNER}),
    ({"points": {"a": 80, "b": 0, "c": 0}}, {"a": "+108.00", "b": NO_WINNER, "c": NO_WINNER}),
    ({"points": {"a": 0, "b": 0, "c": 30}}, {"a": NO_WINNER, "b": NO_WINNER, "c": "+20.00"}),
    ({"points": {"b": 0}}, {"a": NO_CHARGE, "b": NO_CHARGE}),
    ({"winner": "b"}, {"a": NO_CHARGE, "b": NO_CHARGE}),
    ({"winner": "a", "points": {"b": 0}}, {"a": "+18.00", "b": "-18.00"}),
    ({"winner": "a", "points": {"a": 28, "b": 18, "c": 10}}, {"a": "winner_also_lost"}),
    ({"points": {"a": 28, "b": 18, "c": 10}}, {"a": "winner_also_lost"}),
    ({"points": {"a": 80, "b": 18, "c": 10}}, {"a": "+108.00"}),
    ({"points": {"a": 0, "b": 0, "c": 0}}, {"a": "+28.00", "b": "-18.00", "c": "-10.00"}),
    ({"points": {"c": 30}, "amounts": {"c": "-10"}}, {"a": NO_AMOUNT}),
    ({"net": {"a": 40}}, {"a": "-12.00", "b": NO_AMOUNT, "c": NO_AMOUNT}),
]


REJECTED = {"winner": "b", "points": {"a": 80, "c": 10}}
WENT_ON = [*SHOW, move("c", "drop")]
RAISE, FULL_COUNT = {"point_value_step": "1"}, {"rules": {"unsubmitted_hand": "full_count"}}
AGAINST_THE_SHOW = {"a": "+171.00", "b": "-105.00", "c": "-66.00"}
RECORDS = {
    "the log is cut after the show": (record(*SHOW), REJECTED, "overturned", AGAINST_THE_SHOW),
    "nobody was asked to submit": (record(*WENT_ON, **FULL_COUNT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "nor in a log that is cut": (record(*SHOW, **FULL_COUNT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "groups that come after more play do not count": (record(*WENT_ON, SUBMIT), REJECTED, "overturned", AGAINST_THE_SHOW),
    "the true winner cannot be taken to have won": (record(*WENT_ON), {"points": {"c": 10}}, "overturned", {"a": NO_WINNER, "b": NO_WINNER, "c": "-66.00"}),
    "nor when all that is stated is right": (record(*WENT_ON), {"points": {"c": 76}}, "upheld", {"a": NO_WINNER, "b": NO_WINNER}),
    "a stray move spoils no right ruling": (record(*SHOW, SUBMIT, SUBMIT), {"points": {"b": 18}}, "upheld", {}),
    "nor does a turn that times out": (record(*SHOW, move("c", "miss"), SUBMIT, **FULL_COUNT), {"points": {"b": 18, "c": 80}}, "upheld", {}),
    "nor a later submission": (record(*SHOW, SUBMIT | {"player": "c"}, SUBMIT), {"points": {"b": 18}}, "upheld", {}),
    "the last player in had won": (record(move("b", "drop"), move("c", "drop"), DRAW, move("a", "drop")), {"winner": "c", "points": {"a": 30}}, "overturned", {"a": "+50.00", "c": "-50.00"}),
    "a point's value went on climbing": (record(*WENT_ON, **RAISE), REJECTED, "overturned", dict.fromkeys("abc", NO_AMOUNT)),
    "it could climb no further": (record(*WENT_ON, **RAISE, point_value_max="1"), REJECTED, "overturned", AGAINST_THE_SHOW),
    "a wrong show was let win": (record(*WRONG_SHOW), {"points": {"b": 18, "c": 76}}, "undecidable", {"b": "remedy 18.00", "c": "remedy 76.00"}),
    "it was charged, and the log stops": (record(*WRONG_SHOW), {"points": {"a": 80, "c": 76}}, "undecidable", {"c": "unfinished"}),
    "a drop before the illegal move is put right": (record(move("c", "drop"), DRAW, DRAW), {"winner": "a", "points": {"b": 18, "c": 30}}, "undecidable", {"b": "remedy 18.00", "c": "+20.00"}),
    "but nobody pays back": (record(move("c", "drop"), DRAW, DRAW), {"winner": "a", "points": {"c": 2}}, "undecidable", {"b": NO_CHARGE}),
    "a remedy at a value that climbed": (record(DRAW, DRAW, **RAISE), {"winner": "a", "points": {"b": 18}, "amounts": {"c": "-6"}}, "undecidable", {"b": NO_AMOUNT, "c": "remedy 6.00"}),
}  # fmt: skip


HALF, CAP = {"deal_show": True}, {"unsubmitted_hand": "full_count"}
GROUPED, LOOSE = {"groups": COSTS_18}, {"cards": COSTS_18.replace("|", "")}
LOSERS = [
    (GROUPED, HALF, {}, 18, "undecidable", None),
    (GROUPED, HALF, {"had_turn": True}, 18, "upheld", None),
    (GROUPED, HALF, {}, 9, "undecidable", None),
    (GROUPED, HALF, {}, 12, "overturned", "had_turn_not_stated"),
    (GROUPED, HALF, {"had_turn": True}, 9, "overturned", "-9.00"),
    (GROUPED, HALF, {"had_turn": False}, 18, "overturned", "+9.00"),
    (GROUPED, {}, {"had_turn": False}, 9, "overturned", "-9.00"),
    (GROUPED, CAP, {}, 80, "overturned", "+62.00"),
    (LOOSE, CAP, {}, 80, "undecidable", None),
    (LOOSE, CAP, {}, 50, "undecidable", None),
    (LOOSE, CAP, {}, 14, "overturned", "groups_not_stated"),
    (LOOSE, {"auto_arrange": True}, {}, 18, "overturned", "+3.00"),
    (LOOSE, {}, {"submitted": False}, 18, "overturned", "+3.00"),
    (LOOSE, CAP | {"auto_arrange": True}, {}, 50, "overturned", "submitted_not_stated"),
    (LOOSE, CAP, {"submitted": False}, 80, "upheld", None),
    (LOOSE, CAP | HALF, {"submitted": False}, 7, "overturned", "-73.00"),
    (GROUPED, {"max_total_loss": 50}, {}, 80, "overturned", "needs_whole_deal"),
    (GROUPED, {"neighbour_jokers": True, "card_value": 10}, {}, 80, "overturned", "needs_whole_deal"),
]  # fmt: skip


def losing(cards, rules, facts, points):
    hand = {"wild_joker": "7H", "rules": rules} | cards
    return {"hand": hand, "role": "loser", "point_value": "1", "ruling": {"points": points}} | facts


def ruled(event, winner=None, **points):
    return event | {"ruled": {"winner": winner, "points": points}}


FIRST, B_OUT = won("a", b=40, c=20), ruled(won("a", b=40, c=20), b=80)
LAST, NO_PAYOUT = won("a", b=80, c=80), "payout_not_stated"
GAMES = {
    "put out, with the payouts from the platform's scores": (game("abc", FIRST, B_OUT, rejoin("b"), LAST), None, {"b": "remedy 50.00", "c": "remedy 25.00"}),
    "put out of a game that is still on": (game("abc", FIRST, B_OUT), None, {"a": NO_PAYOUT, "b": "remedy 25.00", "c": NO_PAYOUT}),
    "put out, and later gave up": (game("abc", FIRST, B_OUT, leave("b"), leave("c")), {"a": "75"}, {"b": "remedy 25.00", "c": "remedy 25.00"}),
    "called off by shares": (game("abcd", leave("d"), FIRST, B_OUT, won("a", c=80), rules={"void_settlement": "share"}), {"a": "100"}, {"b": "remedy 33.33", "c": "remedy 33.33"}),
    "a rejoin that the rules forbid": (game("abc", won("a", b=80, c=80), won("c", a=2, b=80), rejoin("b"), LAST), {"a": "100"}, {"b": "rejoined_later", "c": "remedy 25.00"}),
    "the game was over, and a fee was taken": (game("ab", won("a", b=80), won("a", b=80), rejoin("b")), {"a": "75"}, {"a": "-25.00", "b": "+25.00"}),
    "a wrong score that changed nothing": (game("abc", ruled(FIRST, b=41), won("a", b=2, c=2), LAST), {"a": "75"}, {"b": "score_only"}),
    "kept in for a split": (game("abc", won("a", b=75, c=80), won("b", a=75, c=10), ruled(won("a", b=2, c=20), c=2), {"type": "split"}), None, {"a": "+4.16", "b": "+4.17", "c": "-8.33"}),
    "paid before the end": (game("ab", won("a", b=80), won("a", b=10)), {"a": "50"}, {"a": "unfinished", "b": "unfinished"}),
    "a ruling that puts everyone out": (game("ab", won("a", b=80), won("b", a=80), ruled(won("a", b=20), "a", a=80, b=80)), {"a": "50"}, {"a": "score_only", "b": "remedy 25.00"}),
    "a void deal was scored": (game("ab", won("a", b=80), ruled({"type": "deal", "void": True}, "a", b=40)), None, {"a": "score_only", "b": "remedy 25.00"}),
    "gin with no fee": (without(game("ab", won("a", b=999), variant="gin"), "entry_fee"), {}, {"a": "no_entry_fee", "b": "no_entry_fee"}),
}  # fmt: skip
