"""The stock and the waste, and the count that no card appears more often than the shoe holds it."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solver.cards import (
    ACE,
    DECK,
    JOKER,
    NAMES,
    RANK_NAMES,
    SUITS,
    Card,
    Cards,
    Cut,
    card_of,
    in_a_row,
)
from solver.errors import Illegal, Refusal
from solver.messages import N_, Message, Nth
from solver.shuffle import Layout, Seeds
from solver.table import CUT_FIELDS, Shoe, Table


class WrongStockCard(Message):
    """A place in a stock, counted from 0 at the top, has another card than the seeds give."""

    def __init__(self, template: str, place: int, listed: Card, right: Card) -> None:
        names = NAMES[listed], NAMES[right]
        super().__init__(
            template, code="not_from_seeds", nth=Nth(place), listed=names[0], right=names[1]
        )
        self.place = place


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
            name, why = impossible
            raise Refusal(why.code, why.detail, name)
        room = sum(shoe.left) - sum(cut is not None and cut.card is None for cut in table.cuts)
        if not 0 <= self._unknown <= room:
            known = len(layout.stock)
            detail = f"With the cards dealt and listed, the stock has {known} to {known + room}."
            raise Refusal("out_of_range", detail, "stock_size")

    def _impossible_cut(self, unseen: Shoe) -> tuple[str, Message] | None:
        """Return the field of a cut that was sent as a bare rank, if no such card is left."""
        bare = {name: cut.rank for name, cut in self._cuts.items() if cut and cut.card is None}
        for name, rank in bare.items():
            left = sum(unseen.left[card_of(rank, suit)] for suit in SUITS)
            if rank == ACE:
                left += unseen.left[JOKER]
            if left < list(bare.values()).count(rank):
                template = N_("Every {rank} is in play, so none is left to be the cut card.")
                return name, Message(template, code="too_many_copies", rank=RANK_NAMES[rank])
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
            raise Illegal(Message("The waste is empty.", code="empty_pile"))
        check_logged(logged, self.waste[-1], "waste")

    def check_stock(self, logged: Card | None) -> None:
        """Raise Illegal if the stock is empty, or its top cannot be the `logged` card.

        Refuse a draw that goes past the known stock and names no card.
        """
        if self._known:
            if logged is None or logged == (top := self._known[0]) or not self.checks_guesses:
                return
            if self._seeds:
                template = N_(
                    "{listed} was drawn from the stock, but the seeds put {right} on top."
                )
                raise Illegal(WrongStockCard(template, 0, logged, top))
            check_logged(logged, top, "stock")
        if not self._unknown:
            template = N_("The stock is empty, and has not been made anew.")
            raise Illegal(Message(template, code="empty_pile"))
        if logged is None:
            raise Refusal(
                "unknown_stock_card",
                "This draw goes past the known stock. Send its `card`, or more `stock`.",
                "card",
            )
        unseen = self._unseen
        if not unseen.left[logged]:
            if self._new_stocks:
                template = N_("No {card} is left among the cards that went into the new stock.")
                raise Illegal(Message(template, code="wrong_card_drawn", card=NAMES[logged]))
            raise Illegal(unseen.why_none_is_left(logged))
        if not self._new_stocks and (impossible := self._impossible_cut(unseen.less(logged))):
            raise Illegal(impossible[1])

    def draw_from_stock(self, logged: Card | None) -> Card:
        """Remove and return the stock's top card, which is `logged` if it was not known."""
        if self._known:
            return self._known.popleft()
        assert logged is not None
        self._unseen.take_one(logged)
        self._unknown -= 1
        return logged

    def check_restock(self, top: Cards, hands: Cards, *, whole: bool) -> None:
        """Raise Illegal unless the stock is empty and the new one has the right cards.

        Those are `hands` and the waste without its top card. If `whole`, `top` must list them all.
        """
        if self.stock_size:
            raise Illegal(Message("The stock is not empty yet.", code="wrong_reshuffle"))
        if self._seeds and not self.checks_guesses:
            return
        if top and self._seeds:
            for fault in first_out_of_place(top, self._shuffled_by(self._seeds, hands)):
                raise Illegal(fault)
        going_in = Counter((*self.waste[:-1], *hands))
        expected = going_in if whole else going_in & Counter(top)
        if difference := explain_mismatch(top, expected.elements()):
            template = N_("The new stock is not the waste less its top card: {difference}.")
            if hands:
                template = N_(
                    "The new stock is not the waste less its top card, with the hands of those "
                    "who are out: {difference}."
                )
            raise Illegal(Message(template, code="wrong_reshuffle", difference=difference))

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


def short_shoe(layout: Layout, table: Table) -> Iterator[Message]:
    """Yield a warning if cards are unaccounted for. A deck may lack its printed jokers."""
    accounted, least = cards_accounted_for(layout, table), len(DECK) * table.rules.decks
    if accounted < least:
        yield Message(
            "The record accounts for {accounted} cards, and the shoe has at least {least}. "
            "If only the top of the stock is listed, send its whole size (stock_size).",
            code="short_shoe",
            accounted=accounted,
            least=least,
        )


def check_logged(logged: Card | None, top: Card, pile: Literal["stock", "waste"]) -> None:
    """Raise Illegal if the record names a card for the draw, and it is not the `top` one."""
    if logged is None or logged == top:
        return
    if pile == "stock":
        template = N_("The record says {logged} was drawn, but the stock had {top} on top.")
    else:
        template = N_("The record says {logged} was drawn, but the waste had {top} on top.")
    raise Illegal(Message(template, code="wrong_card_drawn", logged=NAMES[logged], top=NAMES[top]))


def first_out_of_place(listed: Cards, seeded: Cards) -> Iterator[Message]:
    """Yield the first card, if any, that a stock lists where the seeds put another."""
    for place, (card, right) in enumerate(zip(listed, seeded, strict=False)):
        if card != right:
            template = N_("The stock's {nth} card was {listed}, but the seeds put {right} there.")
            yield WrongStockCard(template, place, card, right)
            return


def mismatch(given: Iterable[Card], expected: Iterable[Card]) -> tuple[str, str]:
    """Return the names of the cards that are `given` but not `expected`, and of those missing."""
    has, wants = Counter(given), Counter(expected)
    return in_a_row((has - wants).elements()), in_a_row((wants - has).elements())


def explain_mismatch(given: Iterable[Card], expected: Iterable[Card]) -> Message | None:
    extra, missing = mismatch(given, expected)
    if extra and missing:
        return Message("it adds {extra} and lacks {missing}", extra=extra, missing=missing)
    if extra:
        return Message("it adds {extra}", extra=extra)
    return Message("it lacks {missing}", missing=missing) if missing else None


def cards_accounted_for(layout: Layout, table: Table) -> int:
    turned_up = sum(each is not None for each in (layout.open_card, *table.cuts))
    return sum(map(len, layout.hands.values())) + layout.stock_size + turned_up
