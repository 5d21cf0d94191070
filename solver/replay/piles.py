"""The stock and the waste, and the count that no card appears more often than the shoe holds it."""

from collections import Counter, deque

from solver.cards import ACE, JOKER, NAMES, RANK_NAMES, SUITS, Card, Cards, card_of, spelt
from solver.refusal import Refusal
from solver.replay.record import Illegal, Layout
from solver.shoe import Shoe
from solver.table import CUT_FIELDS, Table


class Piles:
    def __init__(self, layout: Layout, table: Table) -> None:
        self.waste = [layout.open_card]  # Top last.
        self._known = deque(layout.stock)  # Top first, above the unknown cards.
        self._unknown = 0 if layout.stock_size is None else layout.stock_size - len(layout.stock)
        self._cuts = dict(zip(CUT_FIELDS, table.cuts, strict=True))
        self._shoe = shoe = Shoe(table.rules)

        for name, cut in self._cuts.items():
            if cut and cut.card is not None:
                shoe.take_one(cut.card, name)
        for player in layout.players:
            shoe.take(layout.hands[player], "hands", player)
        shoe.take_one(layout.open_card, "open_card")
        shoe.take(layout.stock, "stock")
        self._check_cut_ranks()
        room = sum(shoe.left) - sum(cut is not None and cut.card is None for cut in table.cuts)
        if not 0 <= self._unknown <= room:
            known = len(layout.stock)
            detail = f"With the cards dealt and listed, the stock has {known} to {known + room}."
            raise Refusal("out_of_range", detail, "stock_size")

    def _check_cut_ranks(self) -> None:
        """A cut given as a bare rank is still some card of that rank."""
        bare = [(name, cut.rank) for name, cut in self._cuts.items() if cut and cut.card is None]
        for name, rank in bare:
            cards = [card_of(rank, suit) for suit in SUITS] + [JOKER] * (rank == ACE)
            if sum(self._shoe.left[card] for card in cards) < [r for _, r in bare].count(rank):
                detail = f"Every {RANK_NAMES[rank]} is in play, so none is left to be the cut card."
                raise Refusal("too_many_copies", detail, name)

    @property
    def stock_size(self) -> int:
        return len(self._known) + self._unknown

    def draw_from_waste(self, logged: Card | None) -> Card:
        if not self.waste:
            raise Illegal("empty_pile", "The waste is empty.")
        _check_logged(logged, self.waste[-1], "waste")
        return self.waste.pop()

    def draw_from_stock(self, logged: Card | None) -> Card:
        if self._known:
            _check_logged(logged, self._known[0], "stock")
            return self._known.popleft()
        if not self._unknown:
            raise Illegal("empty_pile", "The stock is empty, and has not been made anew.")
        if logged is None:
            raise Refusal(
                "unknown_stock_card",
                "This draw goes past the known stock. Send its `card`, or more `stock`.",
                "card",
            )
        try:
            self._shoe.take_one(logged)
            self._check_cut_ranks()
        except Refusal as refusal:
            raise Illegal("too_many_copies", str(refusal)) from None
        self._unknown -= 1
        return logged

    def restock(self, stock: Cards) -> None:
        """Make a new stock, which must be the waste less its top card."""
        if self.stock_size:
            raise Illegal("wrong_reshuffle", "The stock is not empty yet.")
        if difference := mismatch(stock, tuple(self.waste[:-1])):
            detail = f"The new stock is not the waste less its top card: it {difference}."
            raise Illegal("wrong_reshuffle", detail)
        self._known.extend(stock)
        del self.waste[:-1]


def _check_logged(logged: Card | None, top: Card, pile: str) -> None:
    if logged is not None and logged != top:
        detail = (
            f"The record says {NAMES[logged]} was drawn, but the {pile} had {NAMES[top]} on top."
        )
        raise Illegal("wrong_card_drawn", detail)


def mismatch(given: Cards, expected: Cards) -> str:
    """How two lots of cards differ, or nothing if they are the same."""
    extra, lacking = Counter(given) - Counter(expected), Counter(expected) - Counter(given)
    parts = [
        f"{verb} {spelt(cards.elements())}"
        for verb, cards in (("adds", extra), ("lacks", lacking))
        if cards
    ]
    return " and ".join(parts)
