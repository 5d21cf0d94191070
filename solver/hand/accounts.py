"""Sentences that tell a player how a hand was judged."""

from collections.abc import Iterator

from solver.core.cards import in_a_row
from solver.hand.scoring import Arrangement, Basis
from solver.hand.verdict import Verdict

_COUNTED = {
    Basis.OUTSIDE_MELDS: "Only the cards outside melds count",
    Basis.OUTSIDE_PURE_SEQUENCES: "Without enough sequences, all but the pure ones count",
    Basis.ALL_CARDS: "All the cards count",
}


def of_wrong_show(hand: Verdict) -> Iterator[str]:
    yield from (reason.detail for reason in hand.reasons)
    if not hand.best.valid:
        yield "No grouping of these cards wins."
    elif hand.declared:
        yield (
            "The cards could have won, but a show is judged as it is grouped. They were shown as "
            f"{_grouping(hand.declared)}, and {_grouping(hand.best)} is valid."
        )


def of_losing_hand(hand: Verdict) -> Iterator[str]:
    scored = hand.best if hand.table.rules.auto_arrange else hand.declared or hand.best
    yield _sum(scored, hand)
    if hand.best.score < scored.score:
        yield f"Grouped as {_grouping(hand.best)}, the hand would have scored {hand.best.score}."


def _sum(scored: Arrangement, hand: Verdict) -> str:
    if scored.basis is Basis.ESCAPE:
        return "With so many dublees, no card in the hand counts."
    if scored.basis is Basis.FULL_COUNT:
        lack = "Without enough sequences" if scored.pure_sequences else "With no pure sequence"
        return f"{lack}, the hand scores the full {scored.score}."
    if not scored.counted:
        return "No card in the hand counts."
    counted = [
        card
        for group in scored.groups
        for card, points in zip(group.cards, group.points, strict=True)
        if points
    ] + [card for card in scored.deadwood if hand.table.points[card]]
    terms = " + ".join(f"{in_a_row([card])} ({hand.table.points[card]})" for card in counted)
    capped = f", capped at {scored.score}" if scored.score < scored.counted else ""
    return f"{_COUNTED[scored.basis]}: {terms} = {scored.counted}{capped}."


def _grouping(hand: Arrangement) -> str:
    groups = " | ".join(in_a_row(group.cards) for group in hand.groups if group.cards)
    return f"{groups} with {in_a_row(hand.deadwood)} left over" if hand.deadwood else groups
