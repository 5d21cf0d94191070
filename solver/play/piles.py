"""The stock and the waste, and the count that no card appears more often than the shoe holds it."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solver.cards import ACE, DECK, JOKER, NAMES, RANK_NAMES, SUITS, Card, Cards, Cut, card_of
from solver.errors import Illegal, Refusal
from solver.play import facts
from solver.shuffle import Layout, Seeds
from solver.table import CUT_FIELDS, Shoe, Table


@dataclass(init=False)
class Piles:
    """The stock and the waste. The stock may be known only in part."""

    waste: list[Card]  # Top last.
    checks_guesses: bool  # Whether a card that is named for a known stock must be right.
    _known: deque[Card]  # The top of the stock, top first.
    _unknown: int  # How many cards lie below those.
    _unseen: Shoe  # The cards that the unknown ones can be.
    _cuts: dict[str, Cut | None]
    _new_stocks: int  # How many have been made from the waste.
    _seeds: Seeds | None  # Those that put this stock in order.

    def __init__(
        self, layout: Layout, players: Sequence[str], table: Table, seeds: Seeds | None
    ) -> None:
        self.waste = [] if layout.open_card is None else [layout.open_card]
        self.checks_guesses = True
        self._known = deque(layout.stock)
        self._unknown = layout.stock_size - len(layout.stock)
        self._cuts = dict(zip(CUT_FIELDS, table.cuts, strict=True))
        self._new_stocks, self._seeds = 0, seeds
        self._unseen = Shoe(table.rules)
        if seeds is None:  # Seeds deal the whole shoe, so they leave no card unknown or in excess.
            self._count(layout, players, table)

    def _count(self, layout: Layout, players: Sequence[str], table: Table) -> None:
        """Take the layout's cards out of those unseen, and refuse any that the shoe lacks."""
        shoe = self._unseen
        for name, cut in self._cuts.items():
            if cut and cut.card is not None:
                shoe.take_one(cut.card, name)
        for player in players:
            shoe.take(layout.hands[player], "hands", player)
        for card in self.waste:
            shoe.take_one(card, "open_card")
        shoe.take(layout.stock, "stock")
        if impossible := self._impossible_cut(shoe):
            name, rank = impossible
            detail = f"Every {RANK_NAMES[rank]} is in play, so none is left to be the cut card."
            raise Refusal("too_many_copies", detail, name)
        room = sum(shoe.left) - sum(cut is not None and cut.card is None for cut in table.cuts)
        if not 0 <= self._unknown <= room:
            known = len(layout.stock)
            detail = f"With the cards dealt and listed, the stock has {known} to {known + room}."
            raise Refusal("out_of_range", detail, "stock_size")

    def _impossible_cut(self, unseen: Shoe) -> tuple[str, int] | None:
        """Return the field and rank of a cut sent as a bare rank, if no such card is left."""
        bare = [(name, cut.rank) for name, cut in self._cuts.items() if cut and cut.card is None]
        for name, rank in bare:
            cards = [card_of(rank, suit) for suit in SUITS] + [JOKER] * (rank == ACE)
            if sum(unseen.left[card] for card in cards) < [r for _, r in bare].count(rank):
                return name, rank
        return None

    @property
    def stock_size(self) -> int:
        """The number of cards in the stock, known or not."""
        return len(self._known) + self._unknown

    @property
    def top_of_waste(self) -> Card | None:
        """The card that lies open, if there is one."""
        return self.waste[-1] if self.waste else None

    def cards_to_log(self) -> Iterable[Card | None]:
        """Return the cards that a stock draw could name, or `[None]` if it need name none."""
        if self._known or not self._unknown:
            return [None]
        return [card for card in NAMES if self._unseen.left[card]]

    def check_waste(self, logged: Card | None) -> None:
        """Raise Illegal if the waste is empty, or its top is not the `logged` card."""
        if not self.waste:
            raise Illegal(facts.PlainMoveFault.EMPTY_WASTE)
        check_logged(logged, self.waste[-1], "waste")

    def check_stock(self, logged: Card | None) -> None:
        """Raise Illegal if the stock is empty, or its top cannot be the `logged` card.

        Refuse a draw that goes past the known stock and names no card.
        """
        if self._known:
            if logged is None or logged == (top := self._known[0]) or not self.checks_guesses:
                return
            if self._seeds:
                raise Illegal(facts.DrawNotFromSeeds(logged, top))
            raise Illegal(facts.WrongCardDrawn(logged, top, "stock"))
        if not self._unknown:
            raise Illegal(facts.PlainMoveFault.EMPTY_STOCK)
        if logged is None:
            raise Refusal(
                "unknown_stock_card",
                "This draw goes past the known stock. Send its `card`, or more `stock`.",
                "card",
            )
        unseen = self._unseen
        if not unseen.left[logged]:
            if self._new_stocks:
                raise Illegal(facts.NotInNewStock(logged))
            raise Illegal(facts.OneCopyTooMany(logged, unseen.decks, unseen.copies_of(logged)))
        if not self._new_stocks and (impossible := self._impossible_cut(unseen.less(logged))):
            raise Illegal(facts.NoCardForTheCut(impossible[1]))

    def draw_from_stock(self, logged: Card | None) -> Card:
        """Remove and return the stock's top card, which is `logged` if it was not known."""
        if self._known:
            return self._known.popleft()
        assert logged is not None
        self._unseen.take_one(logged)
        self._unknown -= 1
        return logged

    def check_restock(self, top: Cards, hands: Cards, *, whole: bool) -> None:
        """Raise Illegal unless the stock is empty and the new one fits the cards going in.

        Those are `hands` and the waste less its top card. If `whole`, `top` must list them all.
        """
        if self.stock_size:
            raise Illegal(facts.PlainMoveFault.STOCK_NOT_EMPTY)
        if self._seeds and not self.checks_guesses:
            return
        if top and self._seeds:
            for fault in first_out_of_place(top, self._shuffled_by(self._seeds, hands)):
                raise Illegal(fault)
        going_in = Counter((*self.waste[:-1], *hands))
        extra, missing = mismatch(top, (going_in if whole else going_in & Counter(top)).elements())
        if extra or missing:
            raise Illegal(facts.WrongNewStock(extra, missing, bool(hands)))

    def reshuffle(self, top: Cards, hands: Cards) -> None:
        """Make a stock of `hands` and the waste less its top card.

        Seeds fix its whole order. Without them, only its `top` is known.
        """
        self._restock(self._shuffled_by(self._seeds, hands) if self._seeds else top, hands)

    def turn_over(self) -> None:
        """Make a stock of the waste less its top card, with no shuffle."""
        self._seeds = None  # So a wrong card drawn from it is no fault of the seeds.
        self._restock(tuple(self.waste[:-1]), ())

    def _shuffled_by(self, seeds: Seeds, hands: Cards) -> Cards:
        return seeds.shuffled((*self.waste[:-1], *hands), f"reshuffle {self._new_stocks + 1}")

    def _restock(self, top: Cards, hands: Cards) -> None:
        below = Counter((*self.waste[:-1], *hands)) - Counter(top)
        self._known.extend(top)
        self._unknown = below.total()
        self._new_stocks += 1
        self._unseen.left = [below[card] for card in range(len(self._unseen.left))]
        del self.waste[:-1]


def short_shoe(layout: Layout, table: Table) -> Iterator[facts.ShortShoe]:
    """Yield a warning if cards are unaccounted for. A deck may lack its printed jokers."""
    turned_up = sum(each is not None for each in (layout.open_card, *table.cuts))
    accounted = sum(map(len, layout.hands.values())) + layout.stock_size + turned_up
    if accounted < (least := len(DECK) * table.rules.decks):
        yield facts.ShortShoe(accounted, least)


def check_logged(logged: Card | None, top: Card, pile: Literal["stock", "waste"]) -> None:
    """Raise Illegal if the record names a card for the draw, and it is not the `top` one."""
    if logged is not None and logged != top:
        raise Illegal(facts.WrongCardDrawn(logged, top, pile))


def first_out_of_place(listed: Cards, seeded: Cards) -> Iterator[facts.StockNotFromSeeds]:
    """Yield the first card, if any, that a stock lists where the seeds put another."""
    for place, (card, right) in enumerate(zip(listed, seeded, strict=False)):
        if card != right:
            yield facts.StockNotFromSeeds(place, card, right)
            return


def mismatch(given: Iterable[Card], expected: Iterable[Card]) -> tuple[Cards, Cards]:
    """Return the cards that are `given` but not `expected`, and those that are missing."""
    has, wants = Counter(given), Counter(expected)
    return tuple((has - wants).elements()), tuple((wants - has).elements())
