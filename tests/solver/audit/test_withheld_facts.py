"""A faulty platform plays and keeps both ledgers. Then facts are withheld from its audit.

The books are the tests' own, and the referee is asked only to settle the deal with every fact.
"""

import json
from dataclasses import dataclass, field, replace

import pytest
from click.testing import CliRunner
from hypothesis import note

from service.cli import main
from solver import VARIANTS
from tests.oracles.books import paise, rupees
from tests.solver.audit.asking import asked, named_in, owed_in, remedies_in, seeded
from tests.solver.audit.ledgers import differences_between
from tests.solver.audit.test_faulty_deals import a_deal, books_of, charging, crowning, is_paid_for
from tests.solver.audit.test_faulty_games import a_game, sums_due, wrong_charge
from tests.support.bulk import sheet
from tests.support.client import AUDIT, without
from tests.support.disputes import COSTS_18, WINS
from tests.support.matches import GAMES

FLAGS = ("first_turn", "had_turn", "submitted")
PRICED = [name for name, rules in VARIANTS.items() if rules.format in ("points", "gin")]


@dataclass
class Withheld:
    """What is kept from the audit. With a `share` of 0, nothing is."""

    rng: object
    share: float
    seats: set = field(default_factory=set)  # Those of which something is not told.
    is_any: bool = False

    def takes(self, player=None):
        is_taken = self.rng.random() < self.share
        self.is_any |= is_taken
        self.seats |= {player} if is_taken and player else set()
        return is_taken

    def of_a_seat(self, seat, game):
        who, seat = seat["id"], dict(seat)
        if "groups" in seat:
            seat["submitted"] = True if seat["outcome"] == "in_play" else None
            # Gin takes loose cards at their best, unless the defender is said to have submitted.
            if (game == "indian" or seat["submitted"]) and self.takes(who):
                laid_off = [each["cards"] for each in seat.pop("lay_offs", ())]
                seat["cards"] = [card for group in seat.pop("groups") + laid_off for card in group]
        if seat.keys() & {"groups", "cards"} and self.rng.random() < 0.3 and self.takes(who):
            seat = without(seat, "groups", "cards", "lay_offs")
        if seat["outcome"].endswith("_drop") and self.takes(who):
            seat["outcome"] = "drop"
        flags = FLAGS if game == "indian" else ()
        return {
            name: value
            for name, value in seat.items()
            if value is not None and not (name in flags and self.takes(who))
        }


def loosened(deal, rng):
    """Some losers leave a meld unsorted, so their charge lies above the best grouping's."""
    seats = []
    for seat in deal["players"]:
        if seat["outcome"] == "in_play" and seat.get("groups") and rng.random() < 0.5:
            first, *rest = seat["groups"]
            seat = seat | {"groups": [*rest, *([card] for card in first)]}
        seats.append(seat)
    return deal | {"players": seats}


def with_faults(right, seats, rng):
    """The platform's books, and the seats that it charged wrongly."""
    shows = [seat["id"] for seat in seats if seat["outcome"] == "show"]
    playing = [seat["id"] for seat in seats if seat["outcome"] == "in_play"]
    if shows == [right.winner] and len(playing) == 1 and rng.random() < 0.3:
        rejection = crowning(playing[0], right, right.rules.wrong_show, still_in=False)
        return replace(rejection(right), values={}), {right.winner, playing[0]}
    theirs, losers = right, [who for who in right.points if who != right.winner]
    wronged = rng.sample(losers, min(len(losers), rng.choice([0, 1, 1, 2])))
    for who in wronged:
        charges = [n for n in (1, 10, 30, 55, 80, 150) if n != right.points[who]]
        theirs = charging(who, rng.choice(charges))(theirs)
    return theirs, set(wronged)


def check(answer, right, theirs, wronged, withheld, sent=None):
    """The rule, for the players who were `sent`."""
    sent = sent or right.points.keys()
    if not wronged:
        assert answer["finding"] != "overturned"
        assert not named_in(answer)
    if wronged & sent:
        assert answer["finding"] != "upheld"
    if answer["finding"] == "undecidable":
        assert answer["missing"]
        assert not named_in(answer)
    assert answer["remedies"] == []

    # A wrong charge that could be right cannot be seen, and prices the other seats as it stands.
    seen = {each.get("player") for each in answer["differences"] if each["field"] == "points"}
    unseen = (wronged & withheld.seats) - seen if theirs.winner == right.winner else ()
    right = replace(right, points=right.points | {who: theirs.points[who] for who in unseen})
    true = differences_between(right, theirs)
    assert owed_in(answer).items() <= true.items()
    for each in answer["unpriced"]:
        due = true.get(each["player"], 0)
        assert paise(each.get("at_least", rupees(due))) <= due
        assert due <= paise(each.get("at_most", rupees(due)))
    if answer["finding"] == "overturned" and theirs.winner == right.winner:
        assert true.keys() & sent <= named_in(answer)
    if not withheld.is_any:
        assert answer["finding"] == ("overturned" if wronged else "upheld")
        assert (owed_in(answer), answer["missing"]) == (true, [])


def a_faulty_deal(variant, rng):
    subjects, _ = a_deal(variant, rng, is_paid_for, patience=(8, 200, 200))
    deal = subjects["deal"]
    if VARIANTS[variant].game == "indian":
        deal = loosened(deal, rng)
    right = books_of({"deal": deal}).right
    return deal, right, *with_faults(right, deal["players"], rng)


def as_rows(body):
    """The same request as a table of seats, audited on the command line."""
    deal, ruling = body["deal"], body["ruling"]
    of_the_deal = without(deal, "players", "rules") | deal.get("rules", {})
    rows = []
    for seat in deal["players"]:
        who = seat["id"]
        row = {"deal_id": "d1", "player": who, "points": ruling["points"][who]}
        row |= {"amount": ruling.get("amounts", {}).get(who), "seat_count": body.get("seat_count")}
        row |= {name: json.dumps(seat[name]) for name in ("groups", "cards") if name in seat}
        rows.append(row | without(seat, "id", "groups", "cards") | of_the_deal)
    names = list(dict.fromkeys(name for row in rows for name in row))
    table = sheet([names, *([row.get(name) for name in names] for row in rows)])
    note(table)
    arguments = ["audit", "-", "--workers", "1", "--format", "jsonl"]
    answer = json.loads(CliRunner().invoke(main, arguments, input=table).stdout)
    assert "error" not in answer
    return answer


@pytest.mark.parametrize("as_a_table", [False, True], ids=["request", "rows"])
@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.06)
def test_facts_are_withheld_from_a_deal(variant, as_a_table, rng):
    deal, right, theirs, wronged = a_faulty_deal(variant, rng)
    # A table has no column for these, and tells a winner's points from a charge by other rows.
    is_plain = not any(s.keys() & {"lay_offs", "second_joker_open"} for s in deal["players"])
    as_a_table &= is_plain and theirs.winner == right.winner and right.rules.game != "gin"
    for share in (0, 0.3, 0.8):
        withheld = Withheld(rng, share)
        seats = [withheld.of_a_seat(seat, right.rules.game) for seat in deal["players"]]
        body = {"deal": deal | {"players": seats}, "not_known": []}
        if "rake_percent" in deal and withheld.takes():
            body["deal"] = without(body["deal"], "rake_percent")
            body["not_known"] += ["rake_percent"] * (not sum(theirs.amounts.values()))
        others = [seat for seat in seats if right.points[seat["id"]] and seat["id"] not in wronged]
        if others and right.winner == theirs.winner and withheld.takes():
            seats.remove(rng.choice(others))
            body["seat_count"] = len(right.points)
        sent = {seat["id"] for seat in seats}
        body["ruling"] = {
            name: {who: figure for who, figure in theirs.ruling[name].items() if who in sent}
            for name in ("points", "amounts")
            if theirs.ruling[name]
        }
        if as_a_table and "rake_percent" in body["not_known"]:
            continue  # A table whose amounts add up shows that there was no rake.
        answer = as_rows(body) if as_a_table else asked(AUDIT, body)
        check(answer, right, theirs, wronged, withheld, sent)


@pytest.mark.parametrize("variant", [name for name in PRICED if VARIANTS[name].max_players > 2])
@seeded(0.03)
def test_a_row_is_lost_and_nothing_says_so(variant, rng):
    while True:
        deal, right, theirs, wronged = a_faulty_deal(variant, rng)
        seats = [seat for seat in deal["players"] if "second_joker_open" not in seat]
        losers = [seat for seat in seats if seat["id"] != right.winner]
        lost = [seat for seat in losers if theirs.amounts[seat["id"]] < -1]
        if lost and theirs.winner == right.winner:
            break
    gone = rng.choice(lost)["id"]
    withheld, sent = Withheld(rng, 0, is_any=True), right.points.keys() - {gone}
    seats = [withheld.of_a_seat(s, right.rules.game) for s in deal["players"] if s["id"] in sent]
    ruling = {name: without(theirs.ruling[name], gone) for name in ("points", "amounts")}
    body = {"deal": deal | {"players": seats}, "ruling": ruling, "not_known": ["seat_count"]}
    is_plain = all("second_joker_open" not in seat for seat in seats)
    for answer in (asked(AUDIT, body), *([as_rows(body)] if is_plain else [])):
        assert "seat_count" in [each["field"] for each in answer["missing"]]
        check(answer, right, theirs, wronged, withheld, sent)


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.04)
def test_facts_are_withheld_from_a_record(variant, rng):
    subjects, _ = a_deal(variant, rng, is_paid_for, patience=(8, 200, 200))
    record, right = subjects["replay"], books_of(subjects).right
    theirs, wronged = with_faults(right, [], rng)
    ruling = {name: theirs.ruling[name] for name in ("points", "amounts") if theirs.ruling[name]}
    for share in (0, 0.5):
        withheld, sent = Withheld(rng, share), dict(record)
        # A lost submission is noticed only by its charge, so that charge must be the true one.
        sent["moves"] = [
            move
            for move in record["moves"]
            if move["move"] != "submit" or move["player"] in wronged or not withheld.takes()
        ]
        if withheld.takes():
            sent["stock"] = record["stock"][:3]
        if "rake_percent" in record and sum(theirs.amounts.values()) and withheld.takes():
            del sent["rake_percent"]
        answer = asked(AUDIT, {"replay": sent, "ruling": ruling})
        # A loser who submitted nothing may seem to have, if the wrong charge fits some groups.
        withheld.seats = {each["player"] for each in answer["missing"]} - {None}
        withheld.is_any |= bool(withheld.seats & wronged) or (
            right.rules.game == "gin" and bool(withheld.seats)
        )
        check(answer, right, theirs, wronged, withheld)


@pytest.mark.parametrize("variant", [n for n in PRICED if VARIANTS[n].game == "indian"])
@seeded(0.03)
def test_facts_are_withheld_from_a_lone_hand(variant, rng):
    deal, right, _, _ = a_faulty_deal(variant, rng)
    is_closed = any(seat.get("second_joker_open") is False for seat in deal["players"])
    table = without(deal, "players", "point_value", "rake_percent")
    table |= {"second_wild_joker": None} if is_closed else {}
    for seat in deal["players"]:
        who = seat["id"]
        if not seat.keys() & {"groups", "cards"} or not right.points[who]:
            continue
        if is_closed and not right.winner:
            continue  # Each show was then made at a table of its own.
        theirs = charging(who, rng.choice([right.points[who], 1, 33, 80]))(right)
        true = differences_between(right, theirs).get(who, 0)
        withheld = Withheld(rng, 0.5)
        told = withheld.of_a_seat(seat, "indian")
        if not (held := {name: told[name] for name in ("groups", "cards") if name in told}):
            continue
        body = {"hand": table | held, "ruling": {"points": theirs.points[who]}}
        body |= {"point_value": deal["point_value"], "not_known": ["role"]}
        if not withheld.takes():
            body |= {"role": "loser" if seat["outcome"] == "in_play" else "declarer"}
            body |= {name: told[name] for name in FLAGS if name in told} | {"not_known": []}
        answer = asked(AUDIT, body)
        is_right = theirs.points == right.points
        assert answer["finding"] != ("overturned" if is_right else "upheld")
        if not answer["unpriced"]:
            assert owed_in(answer) in ({}, {None: true})
        for each in answer["unpriced"]:
            assert paise(each.get("at_least", rupees(true))) <= true
            assert true <= paise(each.get("at_most", rupees(true)))
        if not withheld.is_any and not right.rules.has_value_cards:
            assert owed_in(answer) == ({None: true} if true else {})


# Each way to lose under a wild 7, with what it costs. Two decks hold any three of the hands.
LOSSES = [
    ({"outcome": "in_play", "groups": COSTS_18}, 18),
    ({"outcome": "in_play", "groups": "4D 5D 6D | 10S JS 7S | 8C 8H 8D 2C 3S 3D QH"}, 42),
    ({"outcome": "in_play", "groups": "4S 5S 6S | 10H JH 7D | 2D 4C 6H 8S 10D JD QC"}, 50),
    ({"outcome": "left_table", "first_turn": False}, None),
]


def a_played_score(books, rng):
    winner = rng.choice(books.still_in)
    seats, points = [{"id": winner, "outcome": "show", "groups": WINS}], {}
    losers = [who for who in books.still_in if who != winner]
    has_drops = books.rules.format == "pool"
    for who, (seat, lost) in zip(losers, rng.sample(LOSSES[: 3 + has_drops], 3), strict=False):
        seats.append({"id": who} | seat)
        points[who] = lost or books.rules.middle_drop
    for seat in seats:
        if "groups" in seat:
            seat["groups"] = [group.split() for group in seat["groups"].split("|")]
    return {"winner": winner, "points": points, "players": seats}


@pytest.mark.parametrize("fault", [None, wrong_charge, "payout"])
@pytest.mark.parametrize("variant", [n for n in GAMES if n.startswith("pool_") or n == "deals"])
@seeded(0.03)
def test_facts_are_withheld_from_a_game(variant, fault, rng):
    game = a_game(variant, rng, None if fault == "payout" else fault, a_played_score)
    if fault == "payout":
        game.theirs.payouts = {
            rng.choice(game.right.players): sum(game.theirs.payouts.values()) - 1
        }
    end, last = len(game.request["events"]), game.request["events"][-1]
    parted = end if game.parted is None else game.parted
    if parted == end - 1 and last["type"] in ("split", "void") and game.right.allows(last):
        game.right.enter(last)
    owed, remedies = sums_due(game, game.right, parted)
    is_right = game.misruled is None and not owed
    payouts = {who: rupees(paid) for who, paid in game.theirs.payouts.items()}

    for share in (0, 0.1, 0.6):
        withheld, events = Withheld(rng, share), []
        for index, event in enumerate(game.request["events"]):
            if event["type"] == "deal":
                seats = event["players"]
                if index != game.misruled:  # A wrong charge that could be right cannot be seen.
                    seats = [withheld.of_a_seat(seat, "indian") for seat in seats]
                is_told = index == game.misruled or not withheld.takes()
                event = {"type": "deal", "wild_joker": "7H", "players": seats}
                event |= {"ruled": game.rulings[index]} if is_told else {}
            events.append(event)
        sent = game.request | {"events": events}
        if sum(game.theirs.payouts.values()) < sum(game.theirs.fees.values()) and withheld.takes():
            del sent["rake_percent"]
        answer = asked(AUDIT, {"game": sent, "ruling": {"payouts": payouts}})
        assert answer["finding"] != ("overturned" if is_right else "upheld")
        assert owed_in(answer).items() <= owed.items()
        assert remedies_in(answer).items() <= remedies.items()
        assert not (is_right and named_in(answer))
        for each in answer["unpriced"]:
            due = owed.get(each["player"], 0)
            assert paise(each.get("at_least", rupees(due))) <= due
            assert due <= paise(each.get("at_most", rupees(due)))
        if not withheld.is_any:
            assert (owed_in(answer), remedies_in(answer), answer["missing"]) == (owed, remedies, [])
