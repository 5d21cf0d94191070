"""Gin beside its peers: RLCard for speed, and whole deals played in OpenSpiel for agreement."""

from collections.abc import Iterator
from random import Random
from typing import Any

import pyspiel
from rlcard.games.gin_rummy.utils import melding, utils

import service
from benchmarks import hands
from benchmarks.unit import Figure, in_units
from solver import VARIANTS, parse_cards, set_table
from solver.search.basic import best_play

_DEALS = 1000
_UPCARD, _STOCK, _PASS, _KNOCK, _FIRST_MELD = range(52, 57)  # OpenSpiel's actions, after the cards.
_AS_OPEN_SPIEL = {"undercut_on_tie": False, "last_discard_knock": True, "discard_taken_card": True}
_UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def _names(cards: list[int]) -> list[str]:
    return [_UTILS.card_string(card).upper().replace("T", "10") for card in cards]


def _choose(state: Any, rng: Random) -> int:
    """Well enough that most deals end in a knock, and some at the wall."""
    legal, hand = state.legal_actions(), state.hands()[state.current_player()]
    if _KNOCK in legal and rng.random() < 0.7:
        return _KNOCK
    if _STOCK in legal and rng.random() < 0.8:
        return _STOCK
    cards = [action for action in legal if action < _UPCARD]
    if len(hand) == 11 and cards and rng.random() < 0.7:
        return min(cards, key=lambda out: _UTILS.min_deadwood([c for c in hand if c != out]))
    return rng.choice([each for each in legal if each != _PASS or rng.random() < 0.3] or legal)


def _play(rng: Random, *, oklahoma: bool) -> tuple[dict[str, Any], list[float]] | None:
    """A record and OpenSpiel's result, or None if it stopped the deal for repeated moves."""
    state = pyspiel.load_game("gin_rummy", {"oklahoma": oklahoma}).new_initial_state()
    dealt, moves, lay_offs = [], [], []
    while not state.is_terminal():
        if state.is_chance_node():
            dealt.append(action := rng.choice(state.legal_actions()))
        else:
            action, phase = _choose(state, rng), state.current_phase().name.lower()
            moves += _as_moves(state, phase, action)
            if phase == "layoff" and action < _UPCARD:
                lay_offs.append(action)
        state.apply_action(action)
    if any(state.knocked()):
        _put_down(state, moves, lay_offs)
    elif state.stock_size() > 2 or moves[-1]["move"] != "pass":
        return None
    rest = [card for card in range(52) if card not in dealt]
    record = {
        "variant": "gin",
        "rules": _AS_OPEN_SPIEL | {"oklahoma": oklahoma},
        "players": ["0", "1"],
        "hands": {"0": _names(dealt[:10]), "1": _names(dealt[10:20])},
        "open_card": _names(dealt[20:21])[0],
        "stock": _names(dealt[21:] + rest),
        "moves": moves,
    }
    return record, state.returns()


def _as_moves(state: Any, phase: str, action: int) -> list[dict[str, Any]]:
    who = {"player": str(state.current_player())}
    if action in (_UPCARD, _STOCK) or (action == _KNOCK and phase == "wall"):
        return [who | {"move": "draw", "from": "stock" if action == _STOCK else "waste"}]
    if action == _PASS and phase in ("first_upcard", "wall"):
        return [who | {"move": "pass"}]
    if action < _UPCARD and phase == "discard":
        return [who | {"move": "discard", "card": _names([action])[0]}]
    if action < _UPCARD and phase == "knock":
        return [who | {"move": "knock", "discard": _names([action])[0]}]
    return []


def _put_down(state: Any, moves: list[dict[str, Any]], lay_offs: list[int]) -> None:
    knocker = int(moves[-1]["player"])
    melds = [[_UTILS.int_to_meld[meld] for meld in own] for own in state.layed_melds()]
    groups = [[*map(_names, melds[at]), *(_names([c]) for c in state.hands()[at])] for at in (0, 1)]
    moves[-1]["groups"] = groups[knocker]

    def placed(cards: list[int], piles: list[list[int]]) -> list[dict[str, Any]] | None:
        """OpenSpiel does not say which meld a card goes on."""
        if not cards:
            return []
        for at, pile in enumerate(piles):
            grown = sorted([*pile, cards[0]])
            if _UTILS.is_rank_meld(grown) or _UTILS.is_suit_meld(grown):
                rest = placed(cards[1:], [*piles[:at], grown, *piles[at + 1 :]])
                if rest is not None:
                    return [{"meld": at, "cards": _names(cards[:1])}, *rest]
        return None

    submit = {"groups": groups[1 - knocker], "lay_offs": placed(lay_offs, melds[knocker])}
    moves.append({"player": str(1 - knocker), "move": "submit", **submit})


def gin(rng: Random) -> Iterator[Figure]:
    table = set_table(VARIANTS["gin"], None)
    for name, make in (("dealt", hands.basic_dealt), ("near", hands.basic_near)):
        dealt = [[card.replace("10", "T") for card in make(rng)] for _ in range(5000)]
        ours = in_units(lambda cards: best_play(cards, table), list(map(parse_cards, dealt)))
        theirs = [[utils.card_from_text(card) for card in hand] for hand in dealt]
        rlcard = in_units(melding.get_best_meld_clusters, theirs)
        yield Figure(
            f"gin, {name}",
            f"{ours:.2f} E; RLCard {rlcard:.2f} E",
            "faster than RLCard",
            ours < rlcard,
        )

    played = [deal for at in range(_DEALS) if (deal := _play(rng, oklahoma=at % 4 == 0))]
    agreed = walls = 0
    for record, returns in played:
        settlement = service.call("replay", record)["settlement"]
        agreed += bool(settlement) and [line["net"] for line in settlement["players"]] == returns
        walls += record["moves"][-1]["move"] == "pass"
    measured = f"{agreed} of {len(played)}, {walls} of them at the wall"
    yield Figure("OpenSpiel's deals replay with its result", measured, "all", agreed == len(played))
