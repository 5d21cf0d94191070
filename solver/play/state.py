"""All that changes during a deal, as one value that can be copied and compared."""

from dataclasses import dataclass, field

from solver.play.piles import Piles
from solver.play.player import Player
from solver.play.record import Phase, Shown, Turn

ENDED = (Phase.SUBMIT, Phase.OVER)


@dataclass(kw_only=True)
class DealState:
    """A deal between two moves. A game with more to remember extends it."""

    players: dict[str, Player]  # In seat order.
    piles: Piles
    due: set[str]  # Whose turn it is. Several, until a tied toss is decided.
    starter: str | None
    phase: Phase = Phase.DRAW
    rounds: int = 0  # Times that play has come round to the starter's seat.
    moves_made: int = 0
    is_void: bool = False
    turns: list[Turn] = field(default_factory=list)
    shows: list[Shown] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        """Whether the turns have ended, though losers may still submit their groups."""
        return self.phase in ENDED

    @property
    def anyone_drew(self) -> bool:
        """Whether any card has been drawn in this deal."""
        return any(player.ever_drew for player in self.players.values())

    def still_in(self) -> list[Player]:
        """Return the players who have not dropped, left or shown."""
        return [player for player in self.players.values() if player.is_in]
