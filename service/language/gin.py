"""The sentences that only gin needs."""

from collections.abc import Iterator

from service.language.catalogue import (
    N_,
    _,
    listed,
    ngettext,
    ordinal,
    paragraph,
    points,
    who,
    whom,
)
from service.language.deals import message_for
from service.language.hands import added_up
from service.language.sentences import lines_of, say
from solver.cards import in_a_row
from solver.deal import Charged
from solver.errors import quoted
from solver.games.gin import facts
from solver.games.gin.facts import GinCharge, GinMoveFault

_CHARGES = {
    GinCharge.KNOCK: N_("{who} knocks, and wins."),
    GinCharge.GIN: N_("{who} goes gin."),
    GinCharge.BIG_GIN: N_("{who} goes big gin, with every card melded and no discard."),
    GinCharge.UNDERCUT: N_("{who} undercuts the knocker, and wins."),
    GinCharge.TIED: N_("{who} has the same deadwood as the other, so nobody wins."),
    GinCharge.WALL: N_("{who} pays nothing, as the stock ran down with no knock."),
    GinCharge.DEADWOOD: N_("{who} has deadwood of {points}."),
    GinCharge.KNOCK_TOO_HIGH: N_("{who} knocks, but may not."),
}
_LOSSES = {
    GinCharge.LOST_TO_KNOCK: N_("{who} pays the difference in deadwood, {sum}: {points}."),
    GinCharge.LOST_TO_GIN: N_("{who} lays nothing off, and pays the deadwood, {sum}: {points}."),
    GinCharge.WAS_UNDERCUT: N_(
        "{who} knocks, is undercut, and pays the difference, {sum}: {points}."
    ),
    GinCharge.FORFEIT: N_("{who} is gone, and pays as if to gin, for every card, {sum}: {points}."),
}
_MOVE_FAULTS = {
    GinMoveFault.NOTHING_TO_PASS: N_("Only the first upcard and the last discard are offered."),
    GinMoveFault.STOCK_BEFORE_THE_UPCARD: N_(
        "The first upcard must be taken or passed by both first."
    ),
    GinMoveFault.STOCK_AT_THE_WALL: N_("The stock has reached the wall, so no more is drawn."),
    GinMoveFault.UPCARD_AFTER_PASSING: N_(
        "Both have passed the upcard, so the draw is from the stock."
    ),
    GinMoveFault.DRAW_WITH_ONE_MORE: N_(
        "The first player was dealt one more card, and begins without a draw."
    ),
    GinMoveFault.MISS_WITH_ONE_MORE: N_(
        "The first player was dealt one more card, so the missed turn needs its discard."
    ),
    GinMoveFault.DISCARD_AT_THE_WALL: N_("The last discard may be taken only to knock."),
    GinMoveFault.KNOCK_WITHOUT_DISCARD: N_(
        "Only big gin, under rules that have it, is a knock with no discard."
    ),
    GinMoveFault.SUBMITTED_BEFORE_A_KNOCK: N_(
        "The defender puts the cards down only after a knock."
    ),
    GinMoveFault.LAY_OFF_AFTER_GIN: N_("Nothing may be laid off after gin."),
}


@message_for.register
def _charge(charge: GinCharge) -> str:
    return _CHARGES[charge]


@say.register
def _gin(fact: facts.GinFact | GinMoveFault) -> str:
    match fact:
        case GinMoveFault():
            return _(_MOVE_FAULTS[fact])
        case facts.DeadwoodTooHigh(deadwood, limit):
            return _(
                "The deadwood is {deadwood}, and a knock allows {limit} at most.",
                deadwood=deadwood,
                limit=limit,
            )
        case facts.MayKnock(True, limit):
            return _(
                "The player may knock. The limit is {points} of deadwood.", points=points(limit)
            )
        case facts.MayKnock(limit=limit):
            return _(
                "The player may not knock. The limit is {points} of deadwood.", points=points(limit)
            )
        case facts.KnockTooHigh(player, why):
            return paragraph(_("{player} may not knock.", player=quoted(player)), say(why.fact))
        case facts.LaidOffOnNoMeld(meld):
            return _("The knocker's {nth} group is no meld.", nth=ordinal(meld))
        case facts.GinLoss(player, basis):
            return _(_LOSSES[basis], who=who(player), sum=_sum(fact), points=points(fact.points))
        case facts.ImpossibleGinPoints(points=lost, most=None):
            return _("This deal cannot cost {lost}: nobody won it.", lost=lost)
        case facts.ImpossibleGinPoints(points=lost, most=most):
            return _(
                "This deal cannot cost {lost}: a hand costs {most} at most.", lost=lost, most=most
            )


@lines_of.register
def _win(fact: facts.GinWin) -> Iterator[str]:
    yield say(Charged(fact.player, 0, fact.basis))
    if not fact.player:  # The winner's own report has no line for the loser.
        total = points(fact.loss.points)
        yield _("The player collects {points}: {sum}.", points=total, sum=_sum(fact.loss))


@lines_of.register
def _with_bonuses(fact: facts.WithBonuses) -> Iterator[str]:
    def counted(term: str, twice: bool) -> str:
        return _("{sum} counted twice for a shutout", sum=term) if twice else term

    terms = [counted(points(fact.points), fact.doubles_points)]
    if fact.game_bonus:
        bonus = _("a game bonus of {bonus}", bonus=fact.game_bonus)
        terms.append(counted(bonus, fact.doubles_bonus))
    if fact.box_bonus:
        boxes = ngettext(
            "{bonus} for {n} hand won",
            "{bonus} for each of {n} hands won",
            fact.hands_won,
            bonus=fact.box_bonus,
        )
        terms.append(counted(boxes, fact.doubles_boxes))
    yield _(
        "With the bonuses, {whom} has {terms}: {final} in all.",
        whom=whom(fact.player),
        terms=listed(terms),
        final=fact.final,
    )


def _sum(loss: facts.GinLoss) -> str:
    total = str(loss.deadwood)
    if loss.basis in (GinCharge.LOST_TO_KNOCK, GinCharge.WAS_UNDERCUT):
        total = f"{loss.deadwood} \u2212 {loss.less} = {loss.deadwood - loss.less}"
    if loss.bonus:
        total = _("{deadwood}, and a bonus of {bonus}", deadwood=total, bonus=loss.bonus)
    return _("{sum}, all doubled by the spade upcard", sum=total) if loss.is_doubled else total


@lines_of.register
def _deadwood(fact: facts.DeadwoodCounted) -> Iterator[str]:
    scored, best = fact.scored, fact.hand.best
    if laid_off := [card for lay_off in scored.lay_offs for card in lay_off.cards]:
        yield _("Laid off on the knocker's melds: {cards}.", cards=in_a_row(laid_off))
    if fact.counted:
        yield _("The deadwood is {sum}.", sum=added_up(fact.counted, fact.hand.table))
    else:
        yield _("There is no deadwood.")
    if best.score < scored.score:
        yield _("At its best, the hand would have left {score}.", score=best.score)
