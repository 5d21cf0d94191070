"""Requests for a game of many deals, and its events."""

from contextlib import suppress

import service
from solver import VARIANTS, Refusal
from tests.support import gin
from tests.support.client import SHOW

GAMES = [name for name, rules in VARIANTS.items() if rules.format != "points"]
_LOSES = "QS KS AS 3D 4D 7C 8C 8D 8S AD 2C JH 4S"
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


def played_game(variant, rng, **rules):
    """A legal game, often to its end. Its deals come scored, as drops, or with their cards."""
    players = list("abcd"[: rng.randint(2, min(4, VARIANTS[variant].max_players))])
    rules = {"void_settlement": rng.choice(["refund", "share"])} | rules
    sent = game(players, variant=variant, rules=rules, entry_fee="25.07", rake_percent="7.5")
    state = service.call("settle_game", sent)
    for _ in range(60):
        if state["payouts"] is not None:
            break
        event = _an_event(variant, state, rng)
        with suppress(Refusal):
            state = service.call("settle_game", sent | {"events": [*sent["events"], event]})
            sent["events"].append(event)
    return sent


def _an_event(variant, state, rng):
    still_in = [each["id"] for each in state["players"] if each["state"] == "in_play"]
    back = [each["id"] for each in state["players"] if each.get("rejoin_score") is not None]
    if rng.random() < 0.5:  # The first seat wins most deals, and now and then all of them.
        rng.shuffle(still_in)
    winner, *losers = still_in
    luck, most = rng.random(), VARIANTS[variant].max_score or 60
    if back and luck < 0.4:
        return rejoin(back[0])
    if rng.random() < 0.4 and variant.startswith("pool"):
        return {"type": "split"}
    if luck > 0.96:
        return rng.choice([{"type": "void"}, leave(winner), {"type": "deal", "void": True}])
    if luck > 0.5:
        return won(
            winner, **{who: rng.choice([2, 20, most, rng.randint(2, most)]) for who in losers}
        )
    if "gin" in variant:
        seats = [gin.KNOCK | {"id": winner}, gin.DEFENCE | {"id": losers[0]}]
        return {"type": "deal", "open_card": rng.choice(["9S", "9H"]), "players": seats}
    ways = [{"outcome": way} for way in ("first_drop", "middle_drop", "left_table", "missed_turns")]
    seats = [{"id": who} | rng.choice(ways) for who in losers]
    if rng.random() < 0.5:
        seats[0] = {"id": losers[0], "outcome": "in_play", "cards": _LOSES}
    seats.append({"id": winner, "outcome": "show", "groups": SHOW})
    return {"type": "deal", "wild_joker": "7H", "players": seats}
