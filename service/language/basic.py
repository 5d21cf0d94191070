"""The sentences that only basic rummy needs."""

from service.language.catalogue import N_, _, ngettext, ordinal, paragraph
from service.language.deals import message_for
from service.language.sentences import say
from solver.cards import in_a_row
from solver.games import basic as facts
from solver.games.basic import BasicCharge

_CHARGES = {
    BasicCharge.WENT_OUT: N_("{who} wins by going out."),
    BasicCharge.CARDS_LEFT: N_("{who} pays {points} for the cards left in hand."),
}


@message_for.register
def _charge(charge: BasicCharge) -> str:
    return _CHARGES[charge]


@say.register
def _basic(fact: facts.BasicFact) -> str:
    match fact:
        case facts.LeftHolding(cards):
            return _("The player is left holding {cards}.", cards=in_a_row(cards))
        case facts.CanGoOut(can):
            return _("The player can go out.") if can else _("The player cannot go out.")
        case facts.BadMeld(cards, why):
            return paragraph(_("{cards} is no meld.", cards=in_a_row(cards)), say(why.fact))
        case facts.TableFull(melds):
            return ngettext(
                "The table is full at {n} meld.", "The table is full at {n} melds.", melds
            )
        case facts.NoSuchMeld(meld, melds):
            message = N_("There is no {nth} meld: the table has {melds}.")
            return _(message, nth=ordinal(meld), melds=melds)
        case facts.WasteShuffled():
            return _("In basic rummy the waste is turned over, not shuffled.")
