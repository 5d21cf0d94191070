"""The legal moves that a replay lists for a deal in progress."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from solver import VARIANTS, Refusal
from tests.support.client import REPLAY
from tests.support.examples import A_RECORD
from tests.support.hands import DECK
from tests.support.player import play


def sendable(move):
    return {name: value for name, value in move.items() if name != "costs"}


def draws_discards_and_drops(record, state, rng):
    for who in record["players"]:
        yield {"player": who, "move": "drop"}
        yield from ({"player": who, "move": "draw", "from": pile} for pile in ("stock", "waste"))
        for card in {rng.choice(DECK), *(state["hands"][who] if who == state["to_play"] else ())}:
            yield {"player": who, "move": "discard", "card": card}


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=max(1, settings.default.max_examples // 100))
@given(st.integers(0, 10**6))
def test_whole_deals_are_played_from_the_legal_moves_alone(variant, seed):
    rng, record = Random(seed), play(variant, seed, patience=0).record
    moves = record["moves"] = []
    del record["stock"][rng.choice([2, 6, 200]) :]  # A short stock soon needs making anew.

    def is_accepted(move):
        try:
            return service.call("replay", record | {"moves": [*moves, move]})["legal"]
        except Refusal:
            return False

    while (answer := service.call("replay", record))["state"]["phase"] != "over":
        state, legal = answer["state"], list(map(sendable, answer["state"]["legal_moves"]))
        assert answer["legal"]
        assert (state["to_play"] is None) == (answer["settlement"] is not None)
        if rng.random() < 0.3:
            assert all(map(is_accepted, legal))
            unlisted = [m for m in draws_discards_and_drops(record, state, rng) if m not in legal]
            assert not any(map(is_accepted, unlisted))
        staying = [move for move in legal if move["move"] not in ("drop", "leave", "miss")]
        moves.append(rng.choice(staying if staying and len(moves) < 24 else legal))
        for chosen in (move for move in state["legal_moves"] if "costs" in move):
            if sendable(chosen) == moves[-1]:
                record.setdefault("meta", {})[chosen["player"]] = chosen["costs"]
    paid = {line["id"]: line["points"] for line in answer["settlement"]["players"]}
    assert record.get("meta", {}).items() <= paid.items()
    assert answer["state"]["legal_moves"] == []


def test_a_show_is_listed_once_and_only_if_it_is_valid(api):
    def shows(moves, **more):
        state = api.answer(REPLAY, A_RECORD | {"moves": moves} | more)["state"]
        return [move for move in state["legal_moves"] if move["move"] == "show"]

    [show] = shows(A_RECORD["moves"][:3])
    assert (
        api.answer(REPLAY, A_RECORD | {"moves": [*A_RECORD["moves"][:3], show]})["state"]["phase"]
        == "submit"
    )
    assert shows(A_RECORD["moves"][:1]) == []
    # The best discard is the king just taken, which may not go back. Another king may.
    hands = A_RECORD["hands"] | {"a": "AH 2H 3H 4H 5C 6C JK 9S 9H 9D KS KH KD"}
    taking = {
        "hands": hands,
        "toss": None,
        "open_card": "KC",
        "rules": {"discard_taken_card": False},
    }
    [show] = shows([{"player": "a", "move": "draw", "from": "waste"}], **taking)
    assert show["discard"] != "KC"
