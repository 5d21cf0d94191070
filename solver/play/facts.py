"""What can make a move illegal in any game, and what a record can be warned of."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from solver.cards import Card, Cards, Cut
from solver.facts import Fact, PlainFact, PlayerFact
from solver.reasons import Reason


class PlainMoveFault(PlainFact):
    """The faults in a move that have no figures."""

    DEAL_OVER = "deal_over"
    EMPTY_WASTE = "empty_pile"
    EMPTY_STOCK = "empty_pile"
    STOCK_NOT_EMPTY = "wrong_reshuffle"
    WRONG_COMMITMENT = "wrong_commitment"


@dataclass(frozen=True)
class WrongFirstPlayer(PlayerFact):
    """A player started who had not won the toss."""

    code = "wrong_first_player"
    toss_winners: Mapping[str, Card]

    @property
    def players(self) -> Collection[str]:
        return self.player, *self.toss_winners


@dataclass(frozen=True)
class OutOfTurn(PlayerFact):
    """A player moved in the turn of another."""

    code = "out_of_turn"
    due: Collection[str]

    @property
    def players(self) -> Collection[str]:
        return self.player, *self.due


@dataclass(frozen=True)
class PlayerIsOut(PlayerFact):
    """A player moved who was out of the deal."""

    code = "player_out"


@dataclass(frozen=True)
class AlreadyLeft(PlayerFact):
    """A player left for a second time."""

    code = "player_out"


@dataclass(frozen=True)
class AlreadyDrawn(PlayerFact):
    """A player drew twice in one turn."""

    code = "already_drawn"


@dataclass(frozen=True)
class NotDrawn(PlayerFact):
    """A player put cards down before drawing."""

    code = "must_draw_first"


@dataclass(frozen=True)
class MissingDiscard(PlayerFact):
    """A turn timed out after its draw, and no card was discarded."""

    code = "missing_discard"


@dataclass(frozen=True)
class AlreadySubmitted(PlayerFact):
    """A loser submitted groups for a second time."""

    code = "already_submitted"


@dataclass(frozen=True)
class CardNotHeld(PlayerFact):
    """A player used a card that was not in the hand."""

    code = "card_not_held"
    card: Card


@dataclass(frozen=True)
class NotTheHand(PlayerFact):
    """The groups that a player put down are not the cards in the hand."""

    code = "card_not_held"
    extra: Cards
    missing: Cards


@dataclass(frozen=True)
class ThrownBack(Fact):
    """The card just taken from the waste was discarded again."""

    code = "discarded_taken_card"
    card: Card


@dataclass(frozen=True)
class WrongCardDrawn(Fact):
    """The card logged for a draw was not the top of its pile."""

    code = "wrong_card_drawn"
    logged: Card
    top: Card
    pile: Literal["stock", "waste"]


@dataclass(frozen=True)
class NotInNewStock(Fact):
    """A card was drawn that had not gone into the reshuffled stock."""

    code = "wrong_card_drawn"
    card: Card


@dataclass(frozen=True)
class OneCopyTooMany(Fact):
    """A card was drawn after all its copies had been seen."""

    code = "too_many_copies"
    card: Card
    decks: int
    copies: int


@dataclass(frozen=True)
class NoCardForTheCut(Fact):
    """A card was drawn that leaves none of its rank to be the cut card."""

    code = "too_many_copies"
    rank: int


@dataclass(frozen=True)
class WrongNewStock(Fact):
    """A reshuffled stock does not hold the cards that went into it."""

    code = "wrong_reshuffle"
    extra: Cards
    missing: Cards
    with_dropped_hands: bool


@dataclass(frozen=True)
class HandNotFromSeeds(PlayerFact):
    """A player was dealt another hand than the seeds give."""

    code = "not_from_seeds"
    extra: Cards
    missing: Cards


@dataclass(frozen=True)
class CutNotFromSeeds(Fact):
    """Another joker was cut than the seeds give, or none."""

    code = "not_from_seeds"
    is_second: bool
    listed: Cut | None
    right: Cut


@dataclass(frozen=True)
class OpenCardNotFromSeeds(Fact):
    """Another card opened the waste than the seeds give."""

    code = "not_from_seeds"
    listed: Card
    right: Card


@dataclass(frozen=True)
class StockNotFromSeeds(Fact):
    """A place in a stock, counted from 0 at the top, has another card than the seeds give."""

    code = "not_from_seeds"
    place: int
    listed: Card
    right: Card


@dataclass(frozen=True)
class DrawNotFromSeeds(Fact):
    """Another card was drawn from the stock than the seeds put on top."""

    code = "not_from_seeds"
    listed: Card
    right: Card


@dataclass(frozen=True)
class NoSuchMove(Fact):
    """A move was made that belongs to another game."""

    code = "not_in_this_game"
    name: str


@dataclass(frozen=True)
class BadLayOff(Fact):
    """Cards were laid off on a meld that cannot take them."""

    code = "invalid_lay_off"
    cards: Cards
    onto: Cards
    why: Reason


@dataclass(frozen=True)
class ShortShoe(Fact):
    """A record accounts for fewer cards than the shoe holds."""

    code = "short_shoe"
    accounted: int
    least: int


TurnFault = (
    WrongFirstPlayer
    | OutOfTurn
    | PlayerIsOut
    | AlreadyLeft
    | AlreadyDrawn
    | NotDrawn
    | MissingDiscard
    | AlreadySubmitted
    | NoSuchMove
)
CardFault = CardNotHeld | NotTheHand | ThrownBack | BadLayOff
PileFault = WrongCardDrawn | NotInNewStock | OneCopyTooMany | NoCardForTheCut | WrongNewStock
SeedFault = (
    HandNotFromSeeds | CutNotFromSeeds | OpenCardNotFromSeeds | StockNotFromSeeds | DrawNotFromSeeds
)
