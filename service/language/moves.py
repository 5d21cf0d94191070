"""Why a move is illegal, in any game."""

from service.language.catalogue import N_, _, listed, named, ngettext, ordinal, paragraph, whom
from service.language.sentences import say
from solver.cards import JOKER, NAMES, RANK_NAMES, Cards, in_a_row
from solver.errors import quoted
from solver.play import facts
from solver.play.facts import PlainMoveFault

_PLAIN = {
    PlainMoveFault.DEAL_OVER: N_("The deal is over."),
    PlainMoveFault.EMPTY_WASTE: N_("The waste is empty."),
    PlainMoveFault.EMPTY_STOCK: N_("The stock is empty, and has not been made anew."),
    PlainMoveFault.STOCK_NOT_EMPTY: N_("The stock is not empty yet."),
    PlainMoveFault.WRONG_COMMITMENT: N_(
        "The commitment does not match under this scheme, in which it is the {digest} of the "
        "platform's seed. It may have been made by another scheme. This check does not show that "
        "the cards were fixed before play."
    ),
}


@say.register
def _plain(fact: PlainMoveFault) -> str:
    return _(_PLAIN[fact], digest="SHA-256")


@say.register
def _turn(fact: facts.TurnFault) -> str:
    match fact:
        case facts.WrongFirstPlayer(player, toss):
            each = (
                _("{player} with {card}", player=quoted(name), card=NAMES[card])
                for name, card in toss.items()
            )
            return _(
                "{player} started, but the toss went to {winner}.",
                player=quoted(player),
                winner=listed(each, "or"),
            )
        case facts.OutOfTurn(player, due):
            whose = listed(map(quoted, due), "or")
            return _("It is the turn of {due}, not of {player}.", due=whose, player=quoted(player))
        case facts.PlayerIsOut(player):
            return _("{player} is out of this deal.", player=quoted(player))
        case facts.AlreadyLeft(player):
            return _("{player} has already left.", player=quoted(player))
        case facts.AlreadyDrawn(player):
            return _("{player} has already drawn this turn.", player=quoted(player))
        case facts.NotDrawn(player):
            return _("{player} has not drawn this turn.", player=quoted(player))
        case facts.MissingDiscard(player):
            return _(
                "{player} has drawn, so the missed turn needs its discard.", player=quoted(player)
            )
        case facts.AlreadySubmitted(player):
            return _("{player} has already submitted.", player=quoted(player))
        case facts.NoSuchMove(name):
            return _("This game has no {name} move.", name=named(name))


@say.register
def _card(fact: facts.CardFault) -> str:
    match fact:
        case facts.CardNotHeld(player, card):
            return _("{player} does not hold {card}.", player=quoted(player), card=NAMES[card])
        case facts.NotTheHand(player, extra, missing):
            return _(
                "This is not the hand that {player} holds: {difference}.",
                player=quoted(player),
                difference=_difference(extra, missing),
            )
        case facts.ThrownBack(card):
            return _(
                "{card} was just taken from the waste, and cannot go back this turn.",
                card=NAMES[card],
            )
        case facts.BadLayOff(cards, onto, why):
            said = _("{cards} cannot go on {meld}.", cards=in_a_row(cards), meld=in_a_row(onto))
            return paragraph(said, say(why.fact))


@say.register
def _pile(fact: facts.PileFault | facts.ShortShoe) -> str:
    match fact:
        case facts.WrongCardDrawn(logged, top, pile):
            if pile == "stock":
                message = N_("The record says {logged} was drawn, but the stock had {top} on top.")
            else:
                message = N_("The record says {logged} was drawn, but the waste had {top} on top.")
            return _(message, logged=NAMES[logged], top=NAMES[top])
        case facts.NotInNewStock(card):
            return _(
                "No {card} is left among the cards that went into the new stock.", card=NAMES[card]
            )
        case facts.OneCopyTooMany():
            return _one_too_many(fact)
        case facts.NoCardForTheCut(rank):
            return _(
                "Every {rank} is in play, so none is left to be the cut card.",
                rank=RANK_NAMES[rank],
            )
        case facts.WrongNewStock(extra, missing, with_dropped_hands):
            message = N_("The new stock is not the waste less its top card: {difference}.")
            if with_dropped_hands:
                message = N_(
                    "The new stock is not the waste less its top card, with the hands of those "
                    "who are out: {difference}."
                )
            return _(message, difference=_difference(extra, missing))
        case facts.ShortShoe(accounted, least):
            return _(
                "The record accounts for {accounted} cards, and the shoe has at least {least}. "
                "If only the top of the stock is listed, send its whole size (stock_size).",
                accounted=accounted,
                least=least,
            )


@say.register
def _seeds(fact: facts.SeedFault) -> str:
    match fact:
        case facts.HandNotFromSeeds(player, extra, missing):
            return _(
                "The hand on record for {whom} has {listed} where the seeds give {right}.",
                whom=whom(player),
                listed=in_a_row(extra),
                right=in_a_row(missing),
            )
        case facts.CutNotFromSeeds(listed=None, right=cut):
            return _("The deal had no wild joker, but the seeds cut {right}.", right=cut)
        case facts.CutNotFromSeeds(is_second, stated, cut):
            message = N_("The wild joker was {listed}, but the seeds cut {right}.")
            if is_second:
                message = N_("The second joker was {listed}, but the seeds cut {right}.")
            return _(message, listed=stated, right=cut)
        case facts.OpenCardNotFromSeeds(card, right):
            message = N_("The first open card was {listed}, but the seeds give {right}.")
            return _(message, listed=NAMES[card], right=NAMES[right])
        case facts.StockNotFromSeeds(place, card, right):
            message = N_("The stock's {nth} card was {listed}, but the seeds put {right} there.")
            return _(message, nth=ordinal(place), listed=NAMES[card], right=NAMES[right])
        case facts.DrawNotFromSeeds(card, right):
            message = N_("{listed} was drawn from the stock, but the seeds put {right} on top.")
            return _(message, listed=NAMES[card], right=NAMES[right])


def _one_too_many(fact: facts.OneCopyTooMany) -> str:
    if fact.card == JOKER and not fact.copies:
        return _("This game is played with no printed joker.")
    return ngettext(
        "One {card} too many: a shoe of {n} deck holds {copies} of them.",
        "One {card} too many: a shoe of {n} decks holds {copies} of them.",
        fact.decks,
        card=NAMES[fact.card],
        copies=fact.copies,
    )


def _difference(extra: Cards, missing: Cards) -> str:
    if not missing:
        return _("it adds {extra}", extra=in_a_row(extra))
    if not extra:
        return _("it lacks {missing}", missing=in_a_row(missing))
    return _(
        "it adds {extra} and lacks {missing}", extra=in_a_row(extra), missing=in_a_row(missing)
    )
