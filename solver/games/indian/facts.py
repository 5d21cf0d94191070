"""What happens only in the Indian games: their charges, their illegal moves, their value cards."""

from collections.abc import Collection
from dataclasses import dataclass

from solver.cards import Card, Cards
from solver.deal import Charge
from solver.errors import count
from solver.facts import Fact, PlainFact, PlayerFact


class IndianCharge(Charge):
    """The rules that can set a player's points."""

    VALID_SHOW = "valid_show", True
    WRONG_SHOW = "wrong_show", True
    HAND_SCORE = "hand_score"
    DEAL_SHOW = "deal_show"
    UNSUBMITTED = "unsubmitted_hand"
    DEAL_ENDED = "deal_ended"
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    MISSED_TURNS = "missed_turns"
    LEFT_AS_FIRST_DROP = "left_as_first_drop"
    LEFT_AS_MIDDLE_DROP = "left_as_middle_drop"
    OUT_WITHOUT_DROPS = "out_without_drops"
    # Of transfers, and not of a player's own points.
    VALUE_CARDS = "value_cards"
    LOSS_CAP = "max_total_loss"
    # Each of these has the name of the setting that prices it.
    LEFT = "leave_penalty"
    LEFT_AT_ONCE = "leave_first_turn_penalty"
    MISSED = "missed_turns_penalty"
    MISSED_FROM_START = "missed_from_start_penalty"


class IndianMoveFault(PlainFact):
    """The faults in a move that have no figures."""

    LAID_OFF = "not_in_this_game"
    SUBMITTED_BEFORE_A_SHOW = "no_valid_show"
    RESHUFFLED_AFTER_A_DRAW = "wrong_reshuffle"


@dataclass(frozen=True)
class JokerFromWaste(Fact):
    """A joker was drawn from the waste, under rules that leave it there."""

    code = "joker_taken_from_waste"
    card: Card


@dataclass(frozen=True)
class WonBySpecialShow(PlayerFact):
    """A player won with groups of this kind, and not by melds."""

    kind: str


@dataclass(frozen=True)
class DealShowCapped(PlayerFact):
    """A loser who never had a turn pays the hand up to a cap."""

    points: int
    cap: int


@dataclass(frozen=True)
class DealShowAtMinimum(PlayerFact):
    """A loser who never had a turn still pays the least that a loser pays."""

    points: int


@dataclass(frozen=True)
class HoldsValueCards(PlayerFact):
    """A player collects for value cards from each other player who was still in."""

    cards: Cards
    points: int


@dataclass(frozen=True)
class LossCapped(PlayerFact):
    """Points that a player lost beyond the cap come back from another."""

    payer: str
    points: int

    @property
    def players(self) -> Collection[str]:
        return self.player, self.payer


@dataclass(frozen=True)
class NoSpecialShow(Fact):
    """A hand is no special show either. This is the one that it comes nearest to."""

    code = "no_special_show"
    kind: str  # Such as `dublees`.
    needed: int
    has: int
    cards_lacking: int

    def __str__(self) -> str:
        how = "have them, but not as groups of their own"
        if self.cards_lacking:
            how = f"have {self.has}, and lack {count(self.cards_lacking, 'card')}"
        show = count(self.needed, self.kind.removesuffix("s"))
        return f"The nearest special show is {show}. These cards {how}."


IndianFact = (
    JokerFromWaste
    | WonBySpecialShow
    | DealShowCapped
    | DealShowAtMinimum
    | HoldsValueCards
    | LossCapped
    | NoSpecialShow
)
