"""Requests in shorthand, each as its route and its body, for tables with a row for each case."""

from tests.support.client import DEAL, GAME, REPLAY, SHOW, VALIDATE

HANDS = {
    "a": "AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S",
    "b": "4D 5D 6D 10S JS 7S 8C 8H 8D 2C 3S 3D QH",
    "c": "AS 2S 5S 6H 10H JH QD JD 10D AC 4C 9C QC",
}
SHOWN = {"id": "a", "outcome": "show", "groups": SHOW}
WRONG = {"id": "a", "outcome": "show", "cards": HANDS["a"]}
B = {"id": "b", "outcome": "in_play", "cards": HANDS["b"]}
C = {"id": "c", "outcome": "in_play", "cards": HANDS["c"]}


def hand(groups, wild="7H"):
    return VALIDATE, {"wild_joker": wild, "groups": groups}


def deal(*seats, **more):
    return DEAL, {"wild_joker": "7H", "players": list(seats), **more}


def quit_(outcome, **more):
    return {"id": "b", "outcome": outcome, **more}


def record(moves, **more):
    """Moves such as "a stock; a discard JC"."""

    def move(who, what, card=None):
        if what in ("stock", "waste"):
            return {"player": who, "move": "draw", "from": what}
        if what == "show":
            groups = HANDS["a"].replace("4S", card).split()
            groups = [groups[:3], groups[3:6], groups[6:9], groups[9:]]
            return {"player": who, "move": "show", "discard": "4S", "groups": groups}
        held = {"card" if what == "discard" else "discard": card} if card else {}
        return {"player": who, "move": what, **held}

    return REPLAY, {
        "wild_joker": "7C",
        "players": list(HANDS),
        "hands": HANDS,
        "open_card": "2D",
        "stock": "KC 4H JC 2D 5H 6S 3C 9H",
        "moves": [move(*each.split()) for each in moves.split(";")],
        **more,
    }


def game(variant, *deals, players="abc", **more):
    events = [
        {
            "type": "deal",
            "winner": players[each.index(0)],
            "points": dict(zip(players, each, strict=False)),
        }
        if isinstance(each, tuple)
        else each
        for each in deals
    ]
    return GAME, {
        "variant": variant,
        "entry_fee": "25",
        "players": list(players),
        "events": events,
        **more,
    }
