"""The sentences that only the Indian games need."""

from service.language.catalogue import N_, _, ngettext, paragraph, points, who, whom
from service.language.deals import message_for
from service.language.sentences import say
from solver.cards import NAMES, in_a_row
from solver.games.indian import facts
from solver.games.indian.facts import IndianCharge, IndianMoveFault

_CHARGES = {
    IndianCharge.VALID_SHOW: N_("{who} wins with a valid show."),
    IndianCharge.WRONG_SHOW: N_("{who} pays {points} for a wrong show."),
    IndianCharge.HAND_SCORE: N_("{who} pays {points} for the hand."),
    IndianCharge.DEAL_SHOW: N_("{who} never had a turn, and so pays half: {points}."),
    IndianCharge.UNSUBMITTED: N_("{who} submitted no groups, and pays the full {points}."),
    IndianCharge.DEAL_ENDED: N_("{who} pays nothing, as a wrong show ended the deal."),
    IndianCharge.FIRST_DROP: N_(
        "{who} dropped before drawing or ending a turn: a first drop, {points}."
    ),
    IndianCharge.MIDDLE_DROP: N_(
        "{who} dropped after drawing or ending a turn: a middle drop, {points}."
    ),
    IndianCharge.MISSED_TURNS: N_("{who} missed too many turns in a row: a middle drop, {points}."),
    IndianCharge.LEFT_AS_FIRST_DROP: N_("{who} left before playing: a first drop, {points}."),
    IndianCharge.LEFT_AS_MIDDLE_DROP: N_("{who} left during play: a middle drop, {points}."),
    IndianCharge.OUT_WITHOUT_DROPS: N_(
        "{who} quit a deal that has no drops, and pays the full {points}."
    ),
    IndianCharge.LEFT: N_("{who} left the table, which costs {points}."),
    IndianCharge.LEFT_AT_ONCE: N_("{who} left before playing, which costs {points}."),
    IndianCharge.MISSED: N_("{who} missed too many turns in a row, which costs {points}."),
    IndianCharge.MISSED_FROM_START: N_(
        "{who} missed every turn and never drew, which costs {points}."
    ),
}
_MOVE_FAULTS = {
    IndianMoveFault.LAID_OFF: N_("This game has no lay-offs."),
    IndianMoveFault.SUBMITTED_BEFORE_A_SHOW: N_("Groups are submitted only after a valid show."),
    IndianMoveFault.RESHUFFLED_AFTER_A_DRAW: N_(
        "The stock is made anew before a draw, not after one."
    ),
}
SPECIAL_SHOWS = {
    "tunnelas": N_("a special show of tunnelas"),
    "dublees": N_("a special show of dublees"),
    "jokers": N_("a special show of jokers"),
    "marriages": N_("a special show of marriages"),
}


@message_for.register
def _charge(charge: IndianCharge) -> str:
    return _CHARGES[charge]


@say.register
def _indian(fact: facts.IndianFact | IndianMoveFault) -> str:
    match fact:
        case IndianMoveFault():
            return _(_MOVE_FAULTS[fact])
        case facts.JokerFromWaste(card):
            return _("{card} is a joker, and these rules leave it on the waste.", card=NAMES[card])
        case facts.WonBySpecialShow(player, kind):
            return _("{who} wins with {show}.", who=who(player), show=_(SPECIAL_SHOWS[kind]))
        case facts.DealShowCapped(player, lost, cap):
            return _(
                "{who} never had a turn, and so pays the hand up to {cap}: {points}.",
                who=who(player),
                cap=cap,
                points=points(lost),
            )
        case facts.DealShowAtMinimum(player, lost):
            return _(
                "{who} never had a turn, but pays {points}, the least that a loser pays.",
                who=who(player),
                points=points(lost),
            )
        case facts.HoldsValueCards(player, cards, value):
            return _(
                "{who} holds the value cards {cards}, and collects {points} from each other "
                "player who was still in.",
                who=who(player),
                cards=in_a_row(cards),
                points=points(value),
            )
        case facts.LossCapped(player, payer, back):
            return ngettext(
                "The loss of {loser} is capped, so {n} point comes back from {payer}.",
                "The loss of {loser} is capped, so {n} points come back from {payer}.",
                back,
                loser=whom(player),
                payer=whom(payer),
            )
        case facts.NoSpecialShow():
            return _no_special_show(fact)


def _no_special_show(fact: facts.NoSpecialShow) -> str:
    show = {
        "tunnelas": ngettext("{n} tunnela", "{n} tunnelas", fact.needed),
        "dublees": ngettext("{n} dublee", "{n} dublees", fact.needed),
        "jokers": ngettext("{n} joker", "{n} jokers", fact.needed),
        "marriages": ngettext("{n} marriage", "{n} marriages", fact.needed),
    }[fact.kind]
    nearest = _("The nearest special show is {show}.", show=show)
    if not fact.cards_lacking:
        return paragraph(nearest, _("These cards have them, but not as groups of their own."))
    lack = ngettext(
        "These cards have {has}, and lack {n} card.",
        "These cards have {has}, and lack {n} cards.",
        fact.cards_lacking,
        has=fact.has,
    )
    return paragraph(nearest, lack)
