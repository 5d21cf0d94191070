"""Why an event of a match is illegal, why there can be no split, and where a player stands."""

from service.language.catalogue import N_, _, ngettext, points
from service.language.sentences import say
from solver.errors import quoted
from solver.matches import facts
from solver.matches.events import Position
from solver.matches.facts import PlainMatchFact

_PLAIN = {
    PlainMatchFact.EVENT_AFTER_THE_END: N_("The game was over before this event."),
    PlainMatchFact.ONLY_POOL_REJOINS: N_("Only Pool has rejoining."),
    PlainMatchFact.NO_REJOIN_IN_RULES: N_("These rules allow no rejoining."),
    PlainMatchFact.GAME_OVER: N_("The game is over."),
    PlainMatchFact.ONLY_POOL_SPLITS: N_("Only Pool has a split."),
    PlainMatchFact.NO_SPLIT_IN_RULES: N_("These rules allow no split."),
    PlainMatchFact.TWO_BEGAN: N_("A split needs a table that began with three or more."),
    PlainMatchFact.THREE_BEGAN: N_("Three may split only if more than three began."),
    PlainMatchFact.PRIZE_BELOW_THE_DROPS: N_("The prize cannot cover the drops left."),
    PlainMatchFact.PRIZE_BELOW_ONE_FEE: N_("Less than one entry fee would be left to share."),
    PlainMatchFact.SEED_REUSED: N_(
        "The platform used one seed for two deals. Anyone who learnt it after the first could "
        "have known the cards of the second."
    ),
    PlainMatchFact.RULED_NOT_TESTED: N_(
        "The game was settled by the rules. What the platform ruled in its deals was not tested: "
        "that takes an audit."
    ),
}


@say.register
def _plain(fact: PlainMatchFact) -> str:
    return _(_PLAIN[fact])


@say.register
def _deal_event(fact: facts.DealEventFault) -> str:
    match fact:
        case facts.LeftForGood(player):
            return _("{player} has left the game for good.", player=quoted(player))
        case facts.Eliminated(player):
            return _("{player} is eliminated, and has no part in this deal.", player=quoted(player))
        case facts.MissingFromDeal(player):
            return _("{player} is in the game, but missing from this deal.", player=quoted(player))
        case facts.WinnerScored():
            return _("The winner of a deal scores 0.")
        case facts.NoWrongShowCharged(penalty):
            return _(
                "In a deal with no winner, one pays {penalty} and those still in 0.",
                penalty=penalty,
            )
        case facts.ImpossiblePenalty(points=lost):
            return _(
                "No hand counts in a deal with no winner, and nothing else costs {lost}.", lost=lost
            )
        case facts.ImpossiblePoints(points=lost, least=least, most=most):
            return _(
                "No deal costs {lost}: a hand costs {least} to {most}.",
                lost=lost,
                least=least,
                most=most,
            )


@say.register
def _pool(fact: facts.PoolFault) -> str:
    match fact:
        case facts.NotEliminated(player):
            return _(
                "Only an eliminated player can rejoin, and {player} is still in.",
                player=quoted(player),
            )
        case facts.TooLateToRejoin(below, highest):
            return _(
                "A rejoin needs every score still in to be below {below}, and one is {highest}.",
                below=below,
                highest=highest,
            )
        case facts.SplitNotAllowed(why):
            return say(why)
        case facts.TooManyToSplit(still_in):
            return _("A split is for the last two or three, and {n} are in.", n=still_in)
        case facts.ScoreTooLowToSplit(least, lowest):
            return _(
                "A split needs every score to be at least {least}, and one is {lowest}.",
                least=least,
                lowest=lowest,
            )
        case facts.DropGapTooWide(gap, fewest, most):
            return _(
                "Drops left may differ by {gap} at most, and run from {fewest} to {most}.",
                gap=gap,
                fewest=fewest,
                most=most,
            )


def position(on: Position) -> str:
    """What a player stands on, such as "160 chips"."""
    if on.points is None:
        return ngettext("{n} chip", "{n} chips", on.chips or 0)
    score = points(on.points)
    if on.drops_left is not None:
        return ngettext(
            "{score} with {n} drop left", "{score} with {n} drops left", on.drops_left, score=score
        )
    if on.hands_won is not None:
        score = ngettext(
            "{score} from {n} hand won", "{score} from {n} hands won", on.hands_won, score=score
        )
    if on.final is not None:
        return _("{score}, or {final} with the bonuses", score=score, final=on.final)
    return score
