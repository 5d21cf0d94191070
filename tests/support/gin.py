"""A hand of gin that ends in a knock: as a deal, as a record, and in a match."""

KNOCKS_ON_5 = "AS 2S 3S | 7C 8C 9C | KC KD KH | 5D"
DEFENDS = "AH 2H 3H 7D 8D 9D 10C JC KS 6H"  # 36, or 6 with its lay-offs.
KNOCK = {"id": "a", "outcome": "knock", "groups": KNOCKS_ON_5}
DEFENCE = {"id": "b", "outcome": "in_play", "cards": DEFENDS}
TO_THE_WALL = (
    "a pass; b pass; a stock; a discard QD; b stock; b discard QH; "
    "a stock; a discard 2D; b stock; b discard 2C"
)


def deal(first=KNOCK, second=DEFENCE, **more):
    return {"variant": "gin", "players": [first, second], **more}


def record(moves, **more):
    """Moves such as "a pass; b stock; b discard JC"."""

    def move(who, what, card=None, *groups):
        if what in ("stock", "waste"):
            return {"player": who, "move": "draw", "from": what}
        if what in ("knock", "miss"):
            sent = {"discard": card, "groups": " ".join(groups)}
            return {"player": who, "move": what} | {key: sent[key] for key in sent if sent[key]}
        return {"player": who, "move": what, **({"card": card} if card else {})}

    return {
        "variant": "gin",
        "players": ["a", "b"],
        "hands": {"a": KNOCKS_ON_5.replace("|", ""), "b": DEFENDS},
        "open_card": "4S",
        "stock": "QD QH 2D 2C 3D 3C",
        "moves": [move(*each.split()) for each in moves.split(";") if each],
        **more,
    }


def match(*hands, **more):
    events = [
        {"type": "deal", "winner": "ab"[won < 0], "points": {"ba"[won < 0]: abs(won)}}
        for won in hands
    ]
    return {"variant": "gin", "players": ["a", "b"], "events": events, **more}
