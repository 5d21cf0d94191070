"""A hand of gin that ends in a knock."""

KNOCKS_ON_5 = "AS 2S 3S | 7C 8C 9C | KC KD KH | 5D"


DEFENDS = "AH 2H 3H 7D 8D 9D 10C JC KS 6H"  # 36, or 6 with its lay-offs.
KNOCK = {"id": "a", "outcome": "knock", "groups": KNOCKS_ON_5}
DEFENCE = {"id": "b", "outcome": "in_play", "cards": DEFENDS}


def deal(first=KNOCK, second=DEFENCE, **more):
    return {"variant": "gin", "players": [first, second], **more}
