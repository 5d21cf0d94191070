"""Sentences that tell a player how a hand was judged and what it costs."""

from collections.abc import Iterator

from solver.cards import spelt
from solver.scoring import Arrangement, Basis
from solver.settlement.deal import Charge, Line
from solver.verdict import Verdict
from solver.words import count

_CHARGES = {
    Charge.VALID_SHOW: "{who} wins with a valid show.",
    Charge.LAST_PLAYER_IN: "{who} wins as the last player in.",
    Charge.WENT_OUT: "{who} wins by going out.",
    Charge.WRONG_SHOW: "{who} pays {points} for a wrong show.",
    Charge.HAND_SCORE: "{who} pays {points} for the hand.",
    Charge.MIN_LOSS: "{who} pays {points}, the least that a loser pays.",
    Charge.DEAL_SHOW: "{who} never had a turn, and so pays half: {points}.",
    Charge.CARDS_LEFT: "{who} pays {points} for the cards left in hand.",
    Charge.FIRST_DROP: "{who} dropped before drawing or ending a turn: a first drop, {points}.",
    Charge.MIDDLE_DROP: "{who} dropped after drawing or ending a turn: a middle drop, {points}.",
    Charge.MISSED_TURNS: "{who} missed too many turns in a row: a middle drop, {points}.",
    Charge.LEFT_AS_FIRST_DROP: "{who} left before playing: a first drop, {points}.",
    Charge.LEFT_AS_MIDDLE_DROP: "{who} left during play: a middle drop, {points}.",
    Charge.OUT_WITHOUT_DROPS: "{who} quit a deal that has no drops, and pays the full {points}.",
}
_COUNTED = {
    Basis.OUTSIDE_MELDS: "Only the cards outside melds count",
    Basis.OUTSIDE_PURE_SEQUENCES: "Without enough sequences, all but the pure ones count",
    Basis.ALL_CARDS: "All the cards count",
}


def of_line(line: Line) -> Iterator[str]:
    who = f"Player {line.id}" if line.id else "The player"
    yield _CHARGES[line.basis].format(who=who, points=count(line.points, "point"))
    if line.hand and line.basis is Charge.WRONG_SHOW:
        yield from of_wrong_show(line.hand)
    elif line.hand and line.points:
        yield from _of_losing_hand(line.hand)


def of_wrong_show(hand: Verdict) -> Iterator[str]:
    yield from (reason.detail for reason in hand.reasons)
    if not hand.best.valid:
        yield "No grouping of these cards wins."
    elif hand.declared:
        yield (
            "The cards could have won, but a show is judged as it is grouped. They were shown as "
            f"{_grouping(hand.declared)}, and {_grouping(hand.best)} is valid."
        )


def _of_losing_hand(hand: Verdict) -> Iterator[str]:
    scored = hand.best if hand.table.rules.auto_arrange else hand.declared or hand.best
    yield _sum(scored, hand)
    if hand.best.score < scored.score:
        yield f"Grouped as {_grouping(hand.best)}, the hand would have scored {hand.best.score}."


def _sum(scored: Arrangement, hand: Verdict) -> str:
    if scored.basis is Basis.FULL_COUNT:
        return f"With no pure sequence, the hand scores the full {scored.score}."
    if not scored.counted:
        return "No card in the hand counts."
    counted = [
        card
        for group in scored.groups
        for card, points in zip(group.cards, group.points, strict=True)
        if points
    ] + [card for card in scored.deadwood if hand.table.points[card]]
    terms = " + ".join(f"{spelt([card])} ({hand.table.points[card]})" for card in counted)
    capped = f", capped at {scored.score}" if scored.score < scored.counted else ""
    return f"{_COUNTED[scored.basis]}: {terms} = {scored.counted}{capped}."


def _grouping(hand: Arrangement) -> str:
    groups = " | ".join(spelt(group.cards) for group in hand.groups if group.cards)
    return f"{groups} with {spelt(hand.deadwood)} left over" if hand.deadwood else groups
