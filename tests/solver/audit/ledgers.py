"""What an audit of any part of a ruling must say, given the true ledger and the platform's."""

from dataclasses import replace
from itertools import combinations

from tests.oracles.books import paise
from tests.solver.audit.asking import asked, named_in, owed_in, remedies_in
from tests.support.client import AUDIT, without

FIELDS = ("winner", "points", "net", "amounts")


def parts_of(ruling, rng):
    """Each field alone, and three choices of fields: whole, and for some of the players."""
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


def differences_between(right, ruled):
    amounts = ruled.amounts
    return {who: own - amounts[who] for who, own in right.amounts.items() if own != amounts[who]}


def is_right_if_misread(sent, right):
    """Wrong figures that are by chance the right losses in money, or unsigned, are refused."""
    nets, amounts = sent.get("net", {}), {w: paise(n) for w, n in sent.get("amounts", {}).items()}
    lost = {who: net for who, net in nets.items() if net < 0}
    if lost and all(100 * net == right.amounts.get(who) for who, net in lost.items()):
        return True
    return any(
        min(figures.values()) >= 0 and 0 < figures[who] == -true[who]
        for figures, true in ((nets, right.net), (amounts, right.amounts))
        for who in figures
    )


def check_against_the_end(subjects, right, faults, rng, certain=()):
    theirs = right
    for fault in (*certain, *faults):
        theirs = fault(theirs)
    for sent in parts_of(theirs.ruling, rng):
        subject = rng.choice(list(subjects))
        if is_right_if_misread(sent, right):
            continue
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
    """The true winner and those whom the ruling names, if worse off in every ledger that fits.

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
    if agrees(without(sent, "amounts"), right):
        spoken_of = sent.get("amounts", {}).keys()
    return wronged & spoken_of


def says_it_all(sent, right, theirs):
    whole = {name for name in FIELDS[1:] if len(sent.get(name, ())) == len(right.points)}
    has_values = right.rules.neighbour_jokers and theirs.winner != right.winner
    zeros = list(theirs.points.values()).count(0)
    has_winner = theirs.winner and ("winner" in sent or zeros == 1)
    return bool(whole - {"points"}) or bool(whole and has_winner and not has_values)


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
