"""A faulty platform misrules a deal, and any part of its ruling is audited.

The test keeps both ledgers itself. It asks the referee only to settle and replay, for the cards.
"""

from dataclasses import dataclass, replace

import pytest

from solver import VARIANTS
from tests.oracles.books import DealBooks, paise
from tests.solver.audit.asking import asked, named_in, owed_in, seeded
from tests.solver.audit.ledgers import (
    check_against_the_end,
    check_remedies,
    differences_between,
    parts_of,
)
from tests.support.client import AUDIT, DEAL, REPLAY, without
from tests.support.player import play

INDIAN = [name for name, rules in VARIANTS.items() if rules.game == "indian"]


@dataclass
class Played:
    subjects: dict  # The deal, as each subject of an audit.
    right: DealBooks
    lines: dict


def books_of(subjects):
    request = subjects["deal"]
    settled = asked(DEAL, request)
    lines = {line["id"]: line for line in settled["players"]}
    rules = VARIANTS[request["variant"]].changed(request.get("rules", {}))
    values = {
        who: line["value"]
        for who, line in lines.items()
        if line["hand"] and line["basis"] != "wrong_show"
    }
    points = {who: line["points"] for who, line in lines.items()}
    right = DealBooks(settled["winner"], points, values, rules, request)
    assert right.net == {who: line["net"] for who, line in lines.items()}
    assert right.amounts == {
        w: paise(each["amount"]) for w, each in lines.items() if "amount" in each
    }
    return Played(subjects, right, lines)


def a_deal(variant, rng, wanted=lambda deal: True, patience=(8, 40)):
    while not wanted(deal := play(variant, rng.randrange(10**6), patience=rng.choice(patience))):
        pass
    record = deal.record
    if "point_value" in record:
        value = {"point_value": rng.choice(["0.125", "0.50", "3"])}
        return {"deal": deal.settle | value, "replay": record | value}, deal
    return {"deal": deal.settle, "replay": record}, deal


def that_tell_all(subjects):
    """A record cannot say that a loser submitted nothing: the submission may have been lost."""
    seats = subjects["deal"]["players"]
    is_open = any(seat["outcome"] == "in_play" and "cards" in seat for seat in seats)
    return (
        without(subjects, "replay")
        if is_open and subjects["deal"]["variant"] != "basic"
        else subjects
    )


def is_paid_for(deal):
    return asked(DEAL, deal.settle)["transfers"]


def charging(who, points):
    return lambda books: replace(books, points=books.points | {who: points})


def crowning(winner, right, charge, *, still_in):
    """The true winner, if there is one, pays `charge`."""

    def fault(books):
        loser = right.winner or next(who for who in right.points if who != winner)
        values = {who: own for who, own in books.values.items() if still_in or who != loser}
        points = books.points | {loser: charge, winner: 0}
        return replace(books, winner=winner, points=points, values=values)

    return fault


def wrong_charges(right, rng, but=()):
    losers = [who for who in right.points if who not in (right.winner, *but)]
    return [
        charging(who, rng.choice([n for n in (1, 10, 25, 80, 250) if n != right.points[who]]))
        for who in rng.sample(losers, min(len(losers), rng.randint(1, 2)))
    ]


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_a_right_ruling_is_upheld_and_costs_nothing(variant, rng):
    played = books_of(a_deal(variant, rng)[0])
    for sent in parts_of(played.right.ruling, rng):
        for subject, request in played.subjects.items():
            answer = asked(AUDIT, {subject: request, "ruling": sent})
            assert (answer["finding"], named_in(answer)) == ("upheld", set())


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_a_wrong_charge(variant, rng):
    played = books_of(a_deal(variant, rng, is_paid_for)[0])
    subjects, faults = that_tell_all(played.subjects), wrong_charges(played.right, rng)
    check_against_the_end(subjects, played.right, faults, rng)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_another_winner(variant, rng):
    subjects, _ = a_deal(variant, rng)
    if rng.random() < 0.2:
        subjects = {
            "deal": subjects["deal"] | {"void": True},
            "replay": subjects["replay"] | {"moves": [{"move": "void"}]},
        }
    right = books_of(subjects).right
    other = rng.choice([who for who in right.points if who != right.winner])
    if right.rules.unsubmitted_hand == "full_count":
        subjects.pop("replay", None)  # There, one who was never asked to submit is scored at best.
    faults = [crowning(other, right, rng.choice([7, 80]), still_in=rng.random() < 0.5)]
    if right.winner and rng.random() < 0.5:
        faults += wrong_charges(right, rng, but=[other])
    check_against_the_end(that_tell_all(subjects), right, faults, rng)


def seats_after(record, moves):
    """The record cut to these moves, and each player's seat as a settlement would be sent it."""
    replayed = asked(REPLAY, record | {"moves": moves})
    assert replayed["legal"]
    seats = {
        who: {"id": who, "outcome": "in_play", "cards": hand, "had_turn": False}
        for who, hand in replayed["state"]["hands"].items()
    }
    drew = set()
    for turn in replayed["turns"]:
        who, move = turn["player"], moves[turn["move"]]
        drew |= {who} if turn["drew"] else set()
        first = who not in drew and (move["move"] == "miss" or not seats[who]["had_turn"])
        seats[who]["had_turn"] = True
        if turn["outcome"]:
            seats[who] = {"id": who, "outcome": turn["outcome"]}
            seats[who] |= {"first_turn": first} if move["move"] in ("miss", "leave") else {}
        if move["move"] == "show":
            seats[who]["groups"] = move["groups"]
            if "second_wild_joker" in record:
                seats[who]["second_joker_open"] = turn.get("second_joker_open", False)
    return replayed, list(seats.values())


def is_won_by_a_show(deal):
    return any("had_turn" in seat for seat in deal.settle["players"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", INDIAN)
@seeded(0.015)
def test_a_valid_show_is_rejected_and_play_goes_on(variant, rng):
    subjects, _ = a_deal(variant, rng, is_won_by_a_show, patience=[200])
    record = subjects["replay"]
    moves = [move for move in record["moves"] if move["move"] != "submit"]
    seats = seats_after(record, moves)[1]
    right = books_of({"deal": subjects["deal"] | {"players": seats}}).right
    playing = [seat["id"] for seat in seats if seat["outcome"] == "in_play"]
    later = [{"player": who, "move": "drop"} for who in playing]
    rejection = crowning(playing[-1], right, right.rules.wrong_show, still_in=False)
    drops = [charging(who, right.rules.middle_drop) for who in playing[:-1]]
    whole_log = {"replay": record | {"moves": moves + later}}
    check_against_the_end(whole_log, right, [], rng, certain=[rejection, *drops])


def already_out(record, moves):
    """Settled as if all but one of those still in had then left."""
    turns = asked(REPLAY, record | {"moves": moves})["turns"]
    out = [turn["player"] for turn in turns if turn["outcome"]]
    leaving = [{"player": who, "move": "leave"} for who in record["players"] if who not in out]
    lines = asked(REPLAY, record | {"moves": moves + leaving})["settlement"]["players"]
    return {line["id"]: line["points"] for line in lines if line["id"] in out}


def places_of(move, deal):
    return [at for at, each in enumerate(deal.record["moves"]) if each["move"] == move]


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_an_illegal_move_is_let_pass(variant, rng):
    subjects, deal = a_deal(
        variant, rng, lambda deal: places_of("draw", deal) and is_paid_for(deal)
    )
    theirs, record = books_of(subjects).right, subjects["replay"]
    at = rng.choice(places_of("draw", deal))
    moves = record["moves"]
    fixed = already_out(record, moves[: at + 1])
    for fault in wrong_charges(theirs, rng):
        theirs = fault(theirs)
    check_remedies({"replay": record | {"moves": moves[: at + 1] + moves[at:]}}, theirs, fixed, rng)


@pytest.mark.parametrize("variant", INDIAN)
@seeded(0.015)
def test_a_wrong_show_is_let_win(variant, rng):
    subjects, deal = a_deal(variant, rng, lambda deal: places_of("discard", deal))
    record, at = subjects["replay"], rng.choice(places_of("discard", deal))
    who, card, held = *map(record["moves"][at].get, ("player", "card")), list(deal.held[at])
    held.remove(card)
    show = {"player": who, "move": "show", "discard": card, "groups": [[each] for each in held]}
    moves = [*record["moves"][:at], show]
    replayed, seats = seats_after(record, moves)
    playing = [seat for seat in seats if seat["outcome"] == "in_play"]
    submitted = [
        {"player": each["id"], "move": "submit", "groups": [each["cards"]]} for each in playing
    ]
    ended = [without(seat, "cards") if seat in playing else seat for seat in seats]
    subjects = {
        "deal": subjects["deal"] | {"players": ended},
        "replay": record | {"moves": moves + rng.choice([[], submitted])},
    }
    charges = {seat["id"]: rng.randint(2, 40) for seat in playing}
    if replayed["settlement"]:
        right = books_of(subjects).right
        win = crowning(who, right, 1, still_in=True)

        def fault(books):
            return replace(win(books), points=books.points | charges | {who: 0})

        check_against_the_end(subjects, right, [fault], rng)
    else:
        fixed = already_out(record, moves)
        rules = VARIANTS[variant].changed(record["rules"])
        points = {each: (fixed | charges | {who: 0})[each] for each in record["players"]}
        theirs = DealBooks(who, points, {}, rules, record)
        check_remedies(subjects, theirs, without(fixed, who), rng)


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_one_hand_of_the_deal_is_sent_alone(variant, rng):
    def is_won_on_cards(deal):
        return any(
            each["outcome"] in ("show", "knock", "went_out") for each in deal.settle["players"]
        )

    played = books_of(a_deal(variant, rng, is_won_on_cards, patience=[200])[0])
    request, right = played.subjects["deal"], played.right
    for seat in request["players"]:
        who, line = seat["id"], played.lines[seat["id"]]
        is_loser = seat["outcome"] == "in_play"
        if not line["hand"] or seat.get("lay_offs") or (is_loser and not line["points"]):
            continue
        hand = without(request, "players", "point_value", "rake_percent")
        hand |= {name: seat[name] for name in ("groups", "cards") if name in seat}
        hand |= {"may_discard": False} if variant == "basic" else {}
        if "second_wild_joker" in hand and len(line["hand"]["jokers"]) < 9:
            hand["second_wild_joker"] = None
        for charge in (line["points"], line["points"] + 9):
            facts = {name: seat[name] for name in ("had_turn", "submitted") if name in seat}
            sent = {name: own for name, own in facts.items() if rng.random() < 0.5}
            role = "loser" if is_loser else "declarer"
            dispute = {"hand": hand, "role": role, "point_value": request.get("point_value", "1")}
            answer = asked(AUDIT, dispute | sent | {"ruling": {"points": charge}})
            is_wrong = charge != line["points"]
            assert is_wrong or answer["finding"] != "overturned"
            assert bool(named_in(answer)) == (answer["finding"] == "overturned")
            if sent == facts and right.rules.game != "gin":
                assert answer["finding"] == ("overturned" if is_wrong else "upheld")
            if answer["owed"] and not answer["unpriced"]:
                difference = differences_between(right, charging(who, charge)(right))
                assert owed_in(answer) == {None: difference[who]}
