"""Requests for a game of many deals, and its events."""

POOL = {"variant": "pool_101", "entry_fee": "25", "rake_percent": "10", "players": ["a", "b"]}


def won(winner, **points):
    return {"type": "deal", "winner": winner, "points": points}


def rejoin(player):
    return {"type": "rejoin", "player": player}


def leave(player):
    return {"type": "leave", "player": player}


def game(players, *events, variant="pool_101", **fields):
    return {
        "variant": variant,
        "entry_fee": "25",
        "players": list(players),
        "events": list(events),
    } | fields


def lost(points):
    return {"type": "deal", "winner": "a", "points": {"b": points}}
