"""Before the first move: the hands dealt, and who starts."""

from collections.abc import Mapping

from solver.cards import NAMES, rank_of
from solver.refusal import Refusal, quoted
from solver.replay.record import Illegal, Layout
from solver.rules import Rules
from solver.settlement.seats import check_seated, check_seating
from solver.shoe import Shoe
from solver.words import count, listed


def check_layout(layout: Layout, rules: Rules) -> None:
    check_seating(layout.players, rules)
    _check_one_each(layout.hands, layout.players, "hands")
    for player, hand in layout.hands.items():
        if len(hand) != rules.hand_size:
            detail = f"This is {count(len(hand), 'card')}, and {rules.hand_size} are dealt."
            raise Refusal("wrong_card_count", detail, "hands", player)
    if layout.first_player is not None:
        check_seated(layout.first_player, layout.players, "first_player")
    if layout.toss is not None:
        _check_one_each(layout.toss, layout.players, "toss")
        shoe = Shoe(rules)  # A shoe of its own: toss cards go back before the deal.
        for player, card in layout.toss.items():
            shoe.take_one(card, "toss", player)


def _check_one_each(given: Mapping[str, object], players: tuple[str, ...], field: str) -> None:
    for player in given:
        check_seated(player, players, field, player)
    for player in players:
        if player not in given:
            raise Refusal("missing_player", f"{quoted(player)} is missing from {field}.", field)


def starters(layout: Layout) -> set[str]:
    """Who may take the first turn: more than one after a tied toss."""
    first, toss = layout.first_player, layout.toss
    if toss is None:
        return {first or layout.players[0]}
    highest = max(map(rank_of, toss.values()))  # A printed joker has no rank, and is lowest.
    winners = [player for player in layout.players if rank_of(toss[player]) == highest]
    if first is None:
        return set(winners)
    if first not in winners:
        won = listed((f"{quoted(player)} with {NAMES[toss[player]]}" for player in winners), "or")
        raise Illegal("wrong_first_player", f"{quoted(first)} started, but the toss went to {won}.")
    return {first}
