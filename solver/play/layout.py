"""The cards before the first move: as a record lists them, or as seeds deal them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solver.core.cards import DECK, JOKER, Cards, cut_of
from solver.core.refusal import Refusal
from solver.core.words import count
from solver.deal.seats import check_seated, check_seating
from solver.hand.table import Cuts
from solver.play.seeds import Seeds, below
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Layout(Cuts):
    """The hands, the cuts, the open card and the stock, and who starts if that is settled."""

    hands: Mapping[str, Cards]
    stock: Cards  # Top first, as much of it as is known.
    stock_size: int
    first_player: str | None


def starter_by(seeds: Seeds, players: Sequence[str]) -> str:
    """Return the player whom the seeds choose to start."""
    return players[below(len(players), seeds.stream("toss"))]


def deal_from(
    seeds: Seeds, players: Sequence[str], rules: Rules, first_player: str | None = None
) -> Layout:
    """Return the deal that the seeds fix. They choose the first player too, unless one is given."""
    check_seating(players, rules)
    if first_player is None:
        first_player = starter_by(seeds, players)
    check_seated(first_player, players, "first_player")
    deck = [*DECK, *[JOKER] * rules.printed_jokers_per_deck]
    shoe = seeds.shuffled(deck * rules.decks, "deal")
    dealt = len(players) * rules.hand_size
    if len(shoe) <= dealt + rules.wild_ranks:
        detail = (
            f"A shoe of {count(len(shoe), 'card')} is too small for {len(players)} hands of "
            f"{rules.hand_size} and the cards that are turned up."
        )
        raise Refusal("wrong_player_count", detail, "players")
    hands = {player: shoe[seat : dealt : len(players)] for seat, player in enumerate(players)}
    *cut, upcard = shoe[dealt : dealt + rules.wild_ranks + 1]
    first_cut, second_cut, *_ = *map(cut_of, cut), None, None
    if not rules.has_open_card:
        hands[first_player] += (upcard,)
    stock = shoe[dealt + rules.wild_ranks + 1 :]
    return Layout(
        hands=hands,
        wild_joker=first_cut,
        second_wild_joker=second_cut,
        open_card=upcard if rules.has_open_card else None,
        stock=stock,
        stock_size=len(stock),
        first_player=first_player,
    )
