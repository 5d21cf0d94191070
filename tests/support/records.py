"""Records of a deal of thirteen cards, and their moves."""

from tests.support.client import SHOW

HANDS = {
    "a": " ".join(SHOW),
    "b": "3D 4D 5D 8S 9S 10S 7C 2S 2C 2D 8D 5S QC",
    "c": "AS 3S 6S 4H 6H 8H 10H QH JD AD 4C 9C JC",
}
STOCK = "4S 4S 6D 6D 8C 8C 10C 10C 3C 3C JH JH"


def record(*moves, players="abc", **fields):
    flat = [move for each in moves for move in (each if isinstance(each, list) else [each])]
    hands = {player: HANDS[player] for player in players}
    table = {"wild_joker": "7H", "open_card": "JS", "stock": STOCK}
    return table | {"players": list(players), "hands": hands, "moves": flat} | fields


def does(player, move, **fields):
    return {"player": player, "move": move, **fields}


def draws(player, pile="stock", **fields):
    return does(player, "draw", **{"from": pile}, **fields)


def shows(player, groups=None):
    groups = groups or (SHOW if player == "a" else [HANDS[player]])
    return [draws(player, "waste"), does(player, "show", discard="JS", groups=groups)]
