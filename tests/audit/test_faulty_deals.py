"""A faulty platform misrules a deal, and any part of its ruling is audited.

The test keeps both ledgers itself. It asks the referee only to settle and replay, for the cards.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import pytest

from solver import VARIANTS
from tests.audit.asking import asked, named_in, owed_in, remedies_in, seeded
from tests.support.books import DealBooks, paise
from tests.support.client import AUDIT, DEAL, REPLAY, without
from tests.support.player import play

FIELDS = ("winner", "points", "net", "amounts")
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


def parts_of(ruling, rng):
    """Each choice of fields: whole, and for some of the players."""
    stated = [name for name in FIELDS if ruling[name]]
    choices = [names for size in range(1, 5) for names in combinations(stated, size)]
    for names in [(name,) for name in stated] + rng.sample(choices, min(3, len(choices))):
        yield {name: ruling[name] for name in names}
        yield {
            name: ruling[name]
            if name == "winner"
            else dict(rng.sample(list(ruling[name].items()), rng.randrange(1, len(ruling[name]))))
            for name in names
        }


def agrees(sent, books):
    ruling = books.ruling
    return all(
        own == ruling[name] if name == "winner" else own.items() <= ruling[name].items()
        for name, own in sent.items()
    )


def least_wrong_ledgers(sent, right, faults, certain=()):
    """The ledgers that fit what was sent with the fewest faults: the rest is taken as right."""
    for size in range(len(faults) + 1):
        ledgers = []
        for some in combinations(faults, size):
            books = right
            for fault in (*certain, *some):
                books = fault(books)
            ledgers += [books] * agrees(sent, books)
        if ledgers:
            return ledgers
    raise AssertionError("The platform's own ledger fits what it sent.")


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


def differences_between(right, ruled):
    amounts = ruled.amounts
    return {who: own - amounts[who] for who, own in right.amounts.items() if own != amounts[who]}


def check_against_the_end(subjects, right, faults, rng, certain=()):
    theirs = right
    for fault in (*certain, *faults):
        theirs = fault(theirs)
    for sent in parts_of(theirs.ruling, rng):
        subject = rng.choice(list(subjects))
        answer = asked(AUDIT, {subject: subjects[subject], "ruling": sent})
        assert answer["finding"] == ("upheld" if agrees(sent, right) else "overturned")
        assert answer["remedies"] == []
        ledgers = least_wrong_ledgers(sent, right, faults, certain)
        owed = owed_in(answer)
        assert any(owed.items() <= differences_between(right, each).items() for each in ledgers)
        assert wronged_by(sent, right, ledgers) <= named_in(answer)
        assert not owed.keys() & {each["player"] for each in answer["unpriced"]}
        if right.amounts and says_it_all(sent, right, theirs):
            assert (owed, answer["unpriced"]) == (differences_between(right, theirs), [])


def wronged_by(sent, right, ledgers):
    """Those who are worse off in every ledger that fits.

    A wrong amount alone says nothing of another player, as the platform may have kept it.
    """
    figure = "amounts" if right.amounts else "points"
    sign = 1 if right.amounts else -1
    wronged = {
        who
        for who, own in getattr(right, figure).items()
        if all(sign * getattr(each, figure)[who] < sign * own for each in ledgers)
    }
    spoken_of = {who for name in FIELDS[1:] for who in sent.get(name, ())} | {right.winner}
    if figure == "points":
        return wronged & spoken_of
    return (
        wronged & sent["amounts"].keys()
        if agrees(without(sent, "amounts"), right) and "amounts" in sent
        else wronged & spoken_of
    )


def says_it_all(sent, right, theirs):
    whole = {name for name in FIELDS[1:] if len(sent.get(name, ())) == len(right.points)}
    has_values = right.rules.neighbour_jokers and theirs.winner != right.winner
    zeros = list(theirs.points.values()).count(0)
    has_winner = theirs.winner and ("winner" in sent or zeros == 1)
    return bool(whole - {"points"}) or bool(whole and has_winner and not has_values)


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_a_right_ruling_is_upheld_and_costs_nothing(variant, rng):
    played = books_of(a_deal(variant, rng)[0])
    for sent in parts_of(played.right.ruling, rng):
        for subject, request in played.subjects.items():
            answer = asked(AUDIT, {subject: request, "ruling": sent})
            assert (answer["finding"], named_in(answer)) == ("upheld", set())


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_a_wrong_charge(variant, rng):
    played = books_of(a_deal(variant, rng)[0])
    if played.right.winner or not played.right.amounts:
        check_against_the_end(played.subjects, played.right, wrong_charges(played.right, rng), rng)


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(0.015)
def test_another_winner(variant, rng):
    subjects, deal = a_deal(variant, rng)
    if rng.random() < 0.2:
        void = {
            "moves": [*deal.record["moves"][:1] * (len(deal.record["moves"]) > 2), {"move": "void"}]
        }
        subjects = {"deal": subjects["deal"] | {"void": True}}
        subjects |= {"replay": deal.record | void} if "point_value" not in deal.record else {}
    right = books_of(subjects).right
    other = rng.choice([who for who in right.points if who != right.winner])
    if right.rules.unsubmitted_hand == "full_count":
        subjects.pop("replay", None)  # There, one who was never asked to submit is scored at best.
    faults = [crowning(other, right, rng.choice([7, 80]), still_in=rng.random() < 0.5)]
    if right.winner and rng.random() < 0.5:
        faults += wrong_charges(right, rng, but=[other])
    check_against_the_end(subjects, right, faults, rng)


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


def check_remedies(subjects, theirs, fixed, rng):
    """`fixed` has the right charge of each player who was out before play left the rules."""
    lost = {who: -own for who, own in (theirs.amounts or theirs.net).items() if own < 0}
    remedies = {who: own for who, own in lost.items() if who not in fixed}
    right = replace(theirs, points=theirs.points | fixed)
    refunds = {
        who: own
        for who, own in differences_between(right, theirs).items()
        if who in fixed and own > 0
    }
    for sent in parts_of(theirs.ruling, rng):
        subject = rng.choice(list(subjects))
        answer = asked(AUDIT, {subject: subjects[subject], "ruling": sent})
        assert answer["finding"] == "undecidable"
        given = remedies_in(answer)
        assert given.items() <= (remedies.items() if theirs.amounts else {}.items())
        assert owed_in(answer).items() <= refunds.items()
        spoken_of = {who for name in FIELDS[1:] for who in sent.get(name, ())}
        assert remedies.keys() | (refunds.keys() & spoken_of) <= named_in(answer)
        if any(len(sent.get(name, ())) == len(theirs.amounts) > 0 for name in ("net", "amounts")):
            assert (list(given.items()), owed_in(answer)) == (list(remedies.items()), refunds)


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
    subjects, deal = a_deal(variant, rng, lambda deal: places_of("draw", deal))
    theirs, record, at = (
        books_of(subjects).right,
        subjects["replay"],
        rng.choice(places_of("draw", deal)),
    )
    if not any(theirs.points.values()):
        return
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
            assert answer["finding"] in ("undecidable", "overturned" if is_wrong else "upheld") or (
                is_wrong and sent != facts
            )
            assert bool(named_in(answer)) == (answer["finding"] == "overturned")
            if sent == facts and right.rules.game != "gin":
                assert answer["finding"] != "undecidable"
            if answer["owed"] and not answer["unpriced"]:
                difference = differences_between(right, charging(who, charge)(right))
                assert owed_in(answer) == {None: difference[who]}
