"""A row in a game's table of moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from solver.play.record import Move, Prompt
from solver.play.turns import Player

D = TypeVar("D")
M = TypeVar("M", bound=Move)


@dataclass(frozen=True, slots=True)
class Handler(Generic[D, M]):
    """The methods of a deal that play one kind of move."""

    move: type[M]
    check: Callable[[D, M], None]  # Raises Illegal, and changes nothing.
    make: Callable[[D, M], None]  # Changes the state, and cannot fail.
    offer: Callable[[D, Player], Iterable[M]]  # The player's moves that are worth checking.
    # The same for a player's view, if the move has cards. It solves nothing, and hides the stock.
    prompt: Callable[[D, Player], Iterable[Prompt]] | None = None
