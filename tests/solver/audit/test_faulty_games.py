"""A faulty platform misrules a game of Pool, Deals or gin, and any part of its ruling is audited.

The test keeps the true books and the platform's itself, and asks the referee only for the audit.
"""

from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from solver import VARIANTS
from tests.oracles.books import GameBooks, rupees
from tests.solver.audit.asking import asked, named_in, owed_in, remedies_in, seeded
from tests.support.client import AUDIT
from tests.support.matches import GAMES


@dataclass
class Game:
    request: dict  # Its deals have their true scores.
    theirs: GameBooks
    right: GameBooks  # Up to where the two part.
    rulings: dict = field(default_factory=dict)  # The platform's, by event.
    misruled: int | None = None
    parted: int | None = None  # The first event that the true game would not have had.


def a_score(books, rng):
    winner = rng.choice(books.still_in)
    most = books.rules.max_score or 60
    points = {
        who: rng.choice([rng.randint(2, most), 20]) for who in books.still_in if who != winner
    }
    return {"winner": winner, "points": points}


def an_event(books, rng, score):
    luck = rng.random()
    if books.may_rejoin and luck < 0.5:
        return {"type": "rejoin", "player": rng.choice(books.may_rejoin)}
    if books.if_split and luck < 0.8:
        return {"type": "split"}
    if luck > 0.98:
        return {"type": "void"}
    if luck > 0.96 and books.rules.format == "pool":
        return {"type": "leave", "player": rng.choice(books.still_in)}
    return {"type": "deal"} | score(books, rng)


def wrong_charge(books, deal, rng):
    who = rng.choice(list(deal["points"]))
    charge = rng.choice([n for n in (2, 3, 60, 80) if n != deal["points"][who]])
    return {"winner": deal["winner"], "points": deal["points"] | {who: charge}}


def another_winner(books, deal, rng):
    points = deal["points"] | {deal["winner"]: books.rules.wrong_show or 30}
    winner = rng.choice(list(deal["points"]))
    return {"winner": winner, "points": {who: n for who, n in points.items() if who != winner}}


def put_out(books, deal, rng):
    """The scores are right, but a loser is dealt in no more."""
    books.still_in.remove(rng.choice(list(deal["points"])))


def a_game(variant, rng, fault=None, score=a_score):
    house = {
        "void_settlement": rng.choice(["refund", "share"]),
        "rejoin_at_once": rng.random() < 0.3,
        "rejoin_score_extra": rng.choice([1, 1, 0, 5]),
    }
    rules, fee = VARIANTS[variant].changed(house), rng.choice([7, 2500, 10000])
    players = list("abcd"[: rng.randint(2, min(4, rules.max_players))])
    request = {"variant": variant, "rules": house, "players": players, "events": []}
    request |= {"entry_fee": rupees(fee), "rake_percent": "7.5"}
    theirs = GameBooks(rules, players, fee, "7.5")
    right, due = deepcopy(theirs), rng.randrange(3)
    game = Game(request, theirs, right)
    while theirs.payouts is None:
        index, event = len(request["events"]), an_event(theirs, rng, score)
        request["events"].append(event)
        ruled = event
        if event["type"] == "deal":
            game.rulings[index] = {name: event[name] for name in ("winner", "points")}
            if fault and game.misruled is None and index >= due:
                game.misruled = index
                game.rulings[index] = fault(theirs, event, rng) or game.rulings[index]
            ruled = event | game.rulings[index]
        if theirs.still_in:
            theirs.enter(ruled)
        if game.parted is None and not right.allows(event):
            game.parted = index
        elif game.parted is None:
            right.enter(event)
            is_over = (right.payouts is None, theirs.payouts is None)
            if right.still_in != theirs.still_in or len(set(is_over)) > 1:
                game.parted = index + 1
    return game


def audit(game, ruled, *, with_payouts):
    events = [
        event | ({"ruled": ruled[index]} if ruled.get(index) else {})
        for index, event in enumerate(game.request["events"])
    ]
    payouts = {who: rupees(paid) for who, paid in game.theirs.payouts.items()}
    ruling = {"ruling": {"payouts": payouts}} if with_payouts else {}
    return asked(AUDIT, {"game": game.request | {"events": events}} | ruling)


def parts_of(ruling, rng):
    """With whether each is all of it."""
    points = ruling["points"] | {ruling["winner"]: 0}
    some = dict(rng.sample(list(points.items()), rng.randrange(1, len(points))))
    yield from ((ruling, True), ({"points": points}, True), ({"points": some}, False))
    yield from (({"winner": ruling["winner"]}, False), (ruling | {"points": some}, False))
    yield None, False


def sums_due(game, right, parted):
    """What is owed if the true game had ended by then, and otherwise the remedies."""
    later = [each["player"] for each in game.request["events"][parted:] if each["type"] == "rejoin"]
    is_over = right.payouts is not None
    due = right.payouts if is_over else right.if_void
    short = {
        who: due.get(who, 0) + later.count(who) * right.fee - game.theirs.payouts.get(who, 0)
        for who in (right.players if is_over else right.still_in)
    }
    if is_over:
        return {who: own for who, own in short.items() if own}, {}
    return {}, {who: own for who, own in short.items() if own > 0}


def as_the_log_shows(game):
    """With no ruling to show where they parted, the books go on to an event that they forbid."""
    request = game.request
    books = GameBooks(game.right.rules, request["players"], game.right.fee, "7.5")
    for index, event in enumerate(request["events"]):
        if not books.allows(event):
            return books, index
        books.enter(event)
    return books, len(request["events"])


@pytest.mark.parametrize("variant", GAMES)
@seeded(0.03)
def test_a_game_that_is_ruled_rightly_is_upheld_and_costs_nothing(variant, rng):
    game = a_game(variant, rng)
    ruled = {index: rng.choice(list(parts_of(own, rng)))[0] for index, own in game.rulings.items()}
    for with_payouts in (True, False)[: 1 + any(ruled.values())]:
        answer = audit(game, ruled, with_payouts=with_payouts)
        assert (answer["finding"], named_in(answer)) == ("upheld", set())


@pytest.mark.parametrize("fault", [wrong_charge, another_winner])
@pytest.mark.parametrize("variant", GAMES)
@seeded(0.03)
def test_a_deal_of_a_game_is_misruled(variant, fault, rng):
    while (game := a_game(variant, rng, fault)).misruled is None:
        pass
    end = len(game.request["events"])
    parted, later = end if game.parted is None else game.parted, game.request["events"][-1]
    if parted == end - 1 and later["type"] in ("split", "void") and game.right.allows(later):
        game.right.enter(later)  # Nobody played on, so the true game can end in the same way.
    truly = sums_due(game, game.right, parted)
    books, forbidden = as_the_log_shows(game)
    by_the_log = sums_due(game, books, forbidden)
    for part, is_whole in parts_of(game.rulings[game.misruled], rng):
        for with_payouts in (True, False)[: 1 + bool(part)]:
            answer = audit(game, {game.misruled: part}, with_payouts=with_payouts)
            owed, remedies = owed_in(answer), remedies_in(answer)
            if is_whole:
                assert answer["finding"] == "overturned"
                assert (owed, list(remedies.items())) == (truly[0], list(truly[1].items()))
            fitting = [
                sums
                for sums in (truly, by_the_log)
                if owed.items() <= sums[0].items() and remedies.items() <= sums[1].items()
            ]
            assert fitting
            if with_payouts or answer["violation"]:
                wronged = [{w for kind in sums for w in kind if kind[w] > 0} for sums in fitting]
                assert any(each <= named_in(answer) for each in wronged)
            assert {each.get("player") for each in answer["differences"]} - {None} <= named_in(
                answer
            )


@pytest.mark.parametrize("variant", [name for name in GAMES if "pool" in name])
@seeded(0.05)
def test_a_player_is_put_out_on_right_scores(variant, rng):
    while (game := a_game(variant, rng, put_out)).parted is None:
        pass
    books, forbidden = as_the_log_shows(game)
    owed, remedies = sums_due(game, books, forbidden)
    answer = audit(game, game.rulings, with_payouts=True)
    assert owed_in(answer) == owed
    assert remedies.keys() <= named_in(answer)
    is_forbidden = forbidden < len(game.request["events"])
    unpaid = {books.score[who] for who in books.still_in if who not in game.theirs.payouts}
    is_plain = is_forbidden or unpaid == {books.rules.pool_limit - 1}
    assert remedies_in(answer) == (remedies if is_plain else {})


@pytest.mark.parametrize("variant", GAMES)
@seeded(0.02)
def test_the_prize_is_paid_wrongly(variant, rng):
    game = a_game(variant, rng)
    game.theirs.payouts = {who: rng.randrange(20000) for who in rng.sample(game.right.players, 2)}
    answer = audit(game, game.rulings, with_payouts=True)
    assert (owed_in(answer), answer["remedies"]) == (sums_due(game, game.right, 999)[0], [])
