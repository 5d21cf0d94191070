"""How a deal ended, and what it cost each player."""

from collections.abc import Iterator
from functools import singledispatch

from service.language.catalogue import (
    N_,
    _,
    ngettext,
    paragraph,
    points,
    who,
)
from service.language.sentences import say
from solver.deal import Charge, Charged, InAnyGame, NobodyWon, NoDrops, TwoWinners
from solver.errors import quoted

_CHARGES = {
    InAnyGame.LAST_PLAYER_IN: N_("{who} wins as the last player in."),
    InAnyGame.MIN_LOSS: N_("{who} pays {points}, the least that a loser pays."),
    InAnyGame.VOID: N_("{who} pays nothing, as the deal was called off."),
}
_NO_DROPS = {
    NoDrops.IN_THESE_RULES: N_("These rules allow no drops."),
    NoDrops.IN_SHORT_DEALS: N_("Deals has no drops with two players, or with two deals or one."),
    NoDrops.IN_A_TIE_BREAKER: N_("A tie-breaker has no drops."),
    NoDrops.AFTER_A_DRAW: N_("These rules allow no drop between draw and discard."),
}


@singledispatch
def message_for(charge: Charge) -> str:
    """Return the message for a charge, with {who} and {points}. Each game registers its own."""
    return _CHARGES[InAnyGame(charge)]


@say.register
def _deal(fact: Charged | NoDrops | TwoWinners | NobodyWon) -> str:
    match fact:
        case Charged(player, charged, basis):
            return _(message_for(basis), who=who(player), points=points(charged))
        case NoDrops():
            return _(_NO_DROPS[fact])
        case TwoWinners(first, second):
            return _(
                "{first} and {second} both win, but a deal ends at the first. The other was "
                "still in.",
                first=quoted(first),
                second=quoted(second),
            )
        case NobodyWon():
            return paragraph(*_nobody_won(fact))


def _nobody_won(fact: NobodyWon) -> Iterator[str]:
    if fact.still_in:
        yield ngettext(
            "Nobody has won, and {n} player is still in.",
            "Nobody has won, and {n} players are still in.",
            fact.still_in,
        )
    else:
        yield _("Nobody has won, and no players are still in.")
        yield _("If the deal was called off, send `void` as true.")
    for show in fact.wrong_shows:
        assert show.hand is not None
        yield _("The show by {player} is wrong.", player=quoted(show.id))
        yield say(show.hand.reasons[0].fact)
