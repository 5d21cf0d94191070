"""The JavaScript of examples/check-deal, held against the service. The desk's tests open it."""

import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import service
from solver import VARIANTS, parse_cards, spell
from solver.shuffle import Seeds
from tests.oracles.seeds import ANY_SEEDS, CUTS
from tests.support.contract import ROOT

pytestmark = pytest.mark.slow


def assert_both_deal_alike(node, requests):
    cases, expected = [], []
    for number, request in enumerate(requests, 1):
        answer, players = service.call("shuffle", request), request["players"]
        rules = VARIANTS[request.get("variant", "points")].changed(request.get("rules", {}))
        server, clients = (
            request["shuffle"].get(name, []) for name in ("server_seed", "client_seeds")
        )
        table = {
            "seats": len(players),
            "decks": rules.decks,
            "jokersPerDeck": rules.printed_jokers_per_deck,
            "handSize": rules.hand_size,
            "cuts": rules.wild_ranks,
            "eleventhCard": rules.gin_opening == "eleventh_card",
            "firstSeat": players.index(request["first_player"])
            if "first_player" in request
            else None,
        }
        waste, label = answer["stock"][:-1], f"reshuffle {number}"
        seeds = {"serverSeed": server, "clientSeeds": clients}
        cases.append({"seeds": seeds, "table": table, "waste": waste, "label": label})
        new_stock = Seeds(server_seed=server, client_seeds=clients).shuffled(
            parse_cards(waste), label
        )
        expected.append(
            {
                "commitment": answer["commitment"],
                "hands": list(answer["hands"].values()),
                "cuts": [answer[name] for name in CUTS if name in answer],
                "openCard": answer.get("open_card"),
                "stock": answer["stock"],
                "firstSeat": players.index(answer["first_player"]),
                "newStock": spell(new_stock),
            }
        )
    script = Path(__file__).with_name("deal.mjs")
    ran = subprocess.run([node, script], input=json.dumps(cases), capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == expected


def test_it_deals_every_stored_case(node):
    files = ("stored/shuffles/format-1.jsonl", "cases/shuffles.jsonl")
    lines = [line for name in files for line in (ROOT / "tests" / name).read_bytes().splitlines()]
    cases = [case for case in map(json.loads, lines) if case["route"] == "/v1/deals/shuffle"]
    assert len(cases) == 39
    assert_both_deal_alike(node, [case["request"] for case in cases])


@settings(max_examples=10)
@given(st.lists(st.tuples(ANY_SEEDS, st.sampled_from(list(VARIANTS))), min_size=20, max_size=20))
def test_it_deals_any_seeds(node, tables):
    requests = [
        {"shuffle": seeds, "variant": name, "players": ["a", "b"]} for seeds, name in tables
    ]
    assert_both_deal_alike(node, requests)
