"""A deal's state: asking about a move changes nothing, and what is listed as legal is."""

import copy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.operations import REPLAY
from service.schemas.records import MOVE
from service.variants import Variants
from solver import VARIANTS, Refusal, spell
from solver.errors import Illegal
from solver.games import game_of
from tests.support.hands import DECK
from tests.support.player import play


def any_moves(rng, deal):
    for who, player in deal.state.players.items():
        held = spell(player.hand) or DECK
        card, few = rng.choice([*held, rng.choice(DECK)]), rng.sample(held * 3, 3)
        for move in (
            {"move": "draw", "from": rng.choice(["stock", "waste"])},
            {"move": "draw", "from": rng.choice(["stock", "waste"]), "card": rng.choice(DECK)},
            {"move": "discard", "card": card},
            {"move": "miss", "discard": card},
            {"move": "show", "discard": card, "groups": [held[1:]]},
            {"move": "submit", "groups": [rng.choice([held, few])]},
            {"move": "meld", "cards": few},
            {"move": "lay_off", "meld": rng.randrange(3), "cards": [card]},
            {"move": "knock", "discard": card, "groups": [held[1:]]},
            {"move": "pass"},
            {"move": "drop"},
            {"move": "miss"},
            {"move": "leave"},
        ):
            yield MOVE.read(move | {"player": who})
    yield MOVE.read({"move": "reshuffle", "stock": spell(deal.state.piles.waste[1:])})


def part_played(variant, seed):
    rng, sent = Random(seed), play(variant, seed, patience=30).record
    if rng.random() < 0.3:
        sent = sent | {"stock": [], "stock_size": len(sent["stock"]), "moves": []}
    record = REPLAY.schema.read(sent)
    rules = record.rules_in(Variants())
    deal = game_of(rules).start(record, rules)
    for move in record.moves[: rng.randint(0, len(record.moves))]:
        deal.apply(move)
    return rng, deal


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_a_refused_move_and_any_question_leave_the_deal_as_it_was(variant, seed):
    rng, deal = part_played(variant, seed)
    before = copy.deepcopy(deal.state)
    moves = list(any_moves(rng, deal))
    refused = [move for move in moves if not deal.is_legal(move)]
    deal.legal_moves()
    assert refused
    for move in refused:
        with pytest.raises((Illegal, Refusal)):
            deal.apply(move)
    assert deal.state == before
    for move, _ in deal.legal_moves()[:1]:
        deal.apply(move)
        assert deal.state != before


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_the_phase_says_what_the_deal_is_waiting_for(variant, seed):
    _, deal = part_played(variant, seed)
    phase, offered = deal.state.phase, {move.name for move, _ in deal.legal_moves()}
    has_drawn = any(player.drew is not None for player in deal.state.players.values())
    assert (phase == "over") == (not offered)
    assert (phase == "submit") == (offered == {"submit"})
    assert (phase == "discard") == (has_drawn and not deal.state.is_over)
    assert phase != "upcard" or "pass" in offered


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_the_state_is_all_that_a_deal_remembers(variant, seed):
    rng, deal = part_played(variant, seed)
    resumed = type(deal)(deal.record, deal.rules)
    resumed.state = copy.deepcopy(deal.state)
    for _ in range(5):
        moves = deal.legal_moves()
        assert resumed.legal_moves() == moves
        for move, _ in rng.sample(moves, min(1, len(moves))):
            deal.apply(move)
            resumed.apply(move)
        assert resumed.state == deal.state
