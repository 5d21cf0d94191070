"""Real requests with parts swapped for anything at all. No answer may be a 500."""

import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from solver import Refusal, parse_card, parse_cards, parse_cut, parse_groups, spell
from solver.rules import SETTINGS
from tests.support.client import AUDIT, REPLAY, VERIFY
from tests.support.contract import EXAMPLES, POSTS
from tests.support.player import play

SEEDS = EXAMPLES + [
    (REPLAY, play(variant, seed=3, patience=3).record)
    for variant in ("basic", "two_joker", "deals")
]
CARD_LIKE = st.text("0123456789AJQKTSHDCPajks -_,|♥♣\ufe0f🃏\u017f\ud800\x00", max_size=8)


def _places(node):
    """Every (container, key) under a JSON value."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


KEYS = sorted({key for _, body in SEEDS for _, key in _places(body) if isinstance(key, str)})
NAMES = st.sampled_from([*KEYS, *SETTINGS, "id", "note", "role", "had_turn", "first_player"])
PARTS = st.sampled_from([node[key] for _, body in SEEDS for node, key in _places(body)])
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-1, 14),
    st.integers(),
    st.floats(),
    CARD_LIKE,
    st.text(st.characters(codec=None), max_size=5),
)
ANYTHING = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(NAMES | CARD_LIKE, inner, max_size=3)
    ),
    max_leaves=6,
)


@st.composite
def mutants(draw):
    path, body = copy.deepcopy(draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 3))):
        node, key = draw(st.sampled_from([*_places(body)] or [(body, "id")]))
        value = copy.deepcopy(draw(PARTS | ANYTHING))
        match draw(st.sampled_from(["replace", "remove", "add", "rules"])):
            case "remove" if node:
                del node[key]
            case "add" if isinstance(node, list):
                node.insert(key, copy.deepcopy(draw(st.sampled_from(node))))
            case "add":
                node[draw(NAMES)] = value
            case "rules":
                body["rules"] = {draw(st.sampled_from(list(SETTINGS))): draw(SCALARS)}
            case _:
                node[key] = value
    return path, body


@given(ANYTHING, st.sampled_from([parse_card, parse_cards, parse_groups, parse_cut]))
def test_the_card_parser_reads_or_refuses(value, parse):
    try:
        parsed = parse(value)
    except Refusal as refusal:
        assert str(refusal).isprintable()  # noqa: PT017
    else:
        if parse is parse_cards:
            assert parse_cards(spell(parsed)) == parsed


@given(mutants())
def test_a_mangled_request_is_refused_or_gets_a_receipt_that_reproduces(api, mutant):
    path, body = mutant
    response = api.post(f"{path}?receipt=true", body)
    if response.status_code != 200:
        assert response.status_code in (400, 422)
        assert api.post(path, body).status_code in (200, 400, 422)
    elif path != VERIFY:
        assert api.answer(VERIFY, {"receipt": response.json["receipt"]})["reproduced"]
        if path == AUDIT:
            assert api.post(path, body, headers={"Accept": "text/html"}).status_code == 200


@given(st.sampled_from(SEEDS), st.sampled_from(POSTS), st.binary(max_size=4), st.data())
def test_mangled_bytes_are_answered_or_refused(api, seed, other_path, noise, data):
    text = json.dumps(seed[1]).encode()
    at = data.draw(st.integers(0, len(text)))
    mangled = text[:at] + noise + text[at + data.draw(st.integers(0, 4)) :]
    for path in (seed[0], other_path):
        assert api.post(path, mangled).status_code in (200, 400, 422)
