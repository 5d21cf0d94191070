"""How an audit reached the right answer, and what it warns of."""

from collections.abc import Iterator

from service.language.catalogue import (
    N_,
    _,
    listed,
    money,
    ngettext,
    ordinal,
    paragraph,
    points,
    who,
    whom,
)
from service.language.matches import position
from service.language.prizes import less_rake
from service.language.sentences import explain, lines_of, say
from solver.audit import facts
from solver.audit.facts import Fairness, PlainAuditFact
from solver.deal import Charge, OpenCharge
from solver.games.indian.facts import IndianCharge

_PLAIN = {
    PlainAuditFact.NEEDS_BOTH_HANDS: N_("A charge in this game depends on both hands."),
    PlainAuditFact.SHOULD_HAVE_GONE_ON: N_(
        "Nobody has won, so play should have gone on. Its result cannot be known."
    ),
    PlainAuditFact.RECORD_UNFINISHED: N_("The record ends before anyone has won."),
    PlainAuditFact.FAILS_ITS_SEEDS: N_(
        "The deal fails the check of its seeds, so it has no result."
    ),
    PlainAuditFact.WRONG_RULING: N_("The platform's ruling on this deal is wrong."),
    Fairness.FROM_SEEDS: N_("Every card on record is the card that the seeds give."),
    Fairness.HANDS_WORKED_OUT: N_(
        "The hands were worked out from the seeds, and nothing on record contradicts them. "
        "Compare them with the hands that were really dealt."
    ),
    Fairness.NOT_FROM_SEEDS: N_("Not every card was the card that the seeds give."),
    Fairness.CHECKED_IN_PART: N_(
        "A record has an illegal move. Its cards were checked against the seeds only up to there."
    ),
    Fairness.MAY_BE_MISDEALT: N_(
        "That move may be illegal only because the platform dealt other cards than the seeds give."
    ),
    Fairness.COMMITTED: N_(
        "The platform's seed matches its commitment. So these cards were fixed before play, "
        "provided that the players were shown the commitment before the deal."
    ),
    Fairness.NOT_COMMITTED: N_(
        "A commitment is missing, so this does not show that the cards were fixed before play."
    ),
    Fairness.NO_CLIENT_SEED: N_(
        "A shuffle had no seed from any player, so the platform could have chosen its cards."
    ),
    Fairness.STARTER_CHOSEN: N_(
        "A deal was started by another player than the seeds choose. That was the platform's "
        "choice, which its own rules may explain."
    ),
    Fairness.MAY_BE_KNOWN: N_(
        "This does not show that the cards were kept secret. Whoever knows the seeds knows the "
        "cards."
    ),
}
# By whether the winner takes all, and whether there is a rake.
_WHO_COLLECTS = {
    (True, False): N_("The winner collects what the others pay."),
    (True, True): N_("The winner collects what the others pay, less a rake of {rake}."),
    (False, False): N_("Those with a net gain share what the others pay."),
    (False, True): N_("Those with a net gain share what the others pay, less a rake of {rake}."),
}
# By the rule that makes it due, and whether the player collects it.
_TERMS: dict[tuple[Charge | None, bool], str] = {
    (None, False): N_("{points} to the winner"),
    (None, True): N_("{points} from the losers"),
    (IndianCharge.VALUE_CARDS, False): N_("{points} for the others' value cards"),
    (IndianCharge.VALUE_CARDS, True): N_("{points} for the player's own value cards"),
    (IndianCharge.LOSS_CAP, False): N_("{points} for the cap on a loss"),
    (IndianCharge.LOSS_CAP, True): N_("{points} for the cap on a loss"),
}
# By whether the player's own score decides it, and whether the player should be in.
_IN_OR_OUT = {
    (True, True): N_(
        "{who} was put out wrongly at the {event} event, on {ruled}, and should have stayed in "
        "on {right}."
    ),
    (True, False): N_(
        "{who} stayed in after the {event} event on {ruled}, and should have been put out on "
        "{right}."
    ),
    (False, True): N_(
        "By the platform's scores, {whom} had lost the game at the {event} event. By the right "
        "ones, that is not so."
    ),
    (False, False): N_(
        "By the right scores, {whom} had lost the game at the {event} event. The platform's kept "
        "the player in."
    ),
}


@say.register
def _plain(fact: PlainAuditFact | Fairness) -> str:
    return _(_PLAIN[fact])


@say.register
def _open_charge(fact: OpenCharge) -> str:
    if not fact.fitting or not fact.is_settled:
        return _("What {whom} pays is not known.", whom=whom(fact.player))
    message = N_(
        "What {whom} pays is not known. The ruling's {points} can be right, so the other figures "
        "take it as it stands."
    )
    return _(message, whom=whom(fact.player), points=points(fact.fitting[0]))


@say.register
def _deal(fact: facts.DealFact) -> str:
    match fact:
        case facts.NetPoints(player, net) if net < 0:
            return _("In all, {whom} loses {points}.", whom=whom(player), points=points(-net))
        case facts.NetPoints(player, net):
            return _("In all, {whom} gains {points}.", whom=whom(player), points=points(net))
        case facts.PointValue(value, rake, winner_takes_all):
            collects = _(_WHO_COLLECTS[winner_takes_all, bool(rake)], rake=money(rake))
            return paragraph(_("A point is worth {value}.", value=money(value)), collects)
        case facts.SeatPointValue(player, value):
            return _("For {whom}, a point is worth {value}.", whom=whom(player), value=money(value))
        case facts.NetAddedUp(terms, net):
            each = (_(_TERMS[basis, n > 0], points=_signed(n)) for basis, n in terms)
            return _("The points are {terms}: {net} in all.", terms=listed(each), net=_signed(net))
        case facts.LossPriced(lost, value, amount):
            return ngettext(
                "{n} point at {value} a point comes to {amount}.",
                "{n} points at {value} a point come to {amount}.",
                lost,
                value=money(value),
                amount=money(amount),
            )


@say.register
def _money(fact: facts.DealMoneyFact) -> str:
    match fact:
        case facts.Lost(player, lost, value, amount):
            return _(
                "{who} loses {points} at {value} a point, which comes to {amount}.",
                who=who(player),
                points=points(lost),
                value=money(value),
                amount=money(amount),
            )
        case facts.LossesRaked(value, paid, percent, rake, left):
            total = _("The losses come to {amount}.", amount=money(paid))
            if value is not None:
                message = N_("At {value} a point, the losses come to {amount}.")
                total = _(message, value=money(value), amount=money(paid))
            return paragraph(total, less_rake(percent, rake, left)) if percent else total
        case facts.Gained(player, gained, of_all, amount):
            if gained == of_all:
                message = N_("{who} gains {points}, and so gets all of that: {amount}.")
            else:
                message = N_(
                    "{who} gains {points} of the {all} that were gained, and so gets that share: "
                    "{amount}."
                )
            return _(
                message, who=who(player), points=points(gained), all=of_all, amount=money(amount)
            )


@lines_of.register
def _deal_of_match(fact: facts.DealOfMatch) -> Iterator[str]:
    if isinstance(fact, facts.MisruledDeal):
        message = N_("The game's {nth} event is a deal that was ruled wrongly.")
    else:
        message = N_("The game's {nth} event is a deal that was scored from its cards.")
    yield _(message, nth=ordinal(fact.event))
    yield from explain(fact.account)


@say.register
def _record(fact: facts.RecordFact) -> str:
    match fact:
        case facts.IllegalMove(move):
            return _("The record's {nth} move is illegal, so it has no result.", nth=ordinal(move))
        case facts.EndedBefore(move):
            return _(
                "The deal had ended before the record's {nth} move, which is illegal. That end "
                "is the one that counts.",
                nth=ordinal(move),
            )
        case facts.WrongShowAt(player, move):
            return _(
                "The {nth} move, by {whom}, is a wrong show.", nth=ordinal(move), whom=whom(player)
            )
        case facts.Offence(fault):
            return say(fault)
        case facts.PlayedPastTheEnd(event):
            return _(
                "The game's {nth} event is a deal whose record goes on after its end. That end is "
                "the one that counts.",
                nth=ordinal(event),
            )


@say.register
def _shuffle(fact: facts.ShuffleFact) -> str:
    match fact:
        case facts.FromAnotherShoe(decks, jokers):
            return _(
                "The seeds do give these cards from another shoe (decks: {decks}; printed jokers "
                "in each: {jokers}). So it may be only the rules on record that are wrong.",
                decks=decks,
                jokers=jokers,
            )
        case facts.SeedsFailAt(event):
            return _("The check of the seeds fails at the game's {nth} event.", nth=ordinal(event))
        case facts.ShufflesNotChecked(deals):
            return ngettext(
                "The shuffle of {n} deal was not checked. What follows is about the other deals.",
                "The shuffles of {n} deals were not checked. What follows is about the other "
                "deals.",
                deals,
            )


@say.register
def _wrong_in_a_match(fact: facts.WrongInAMatch) -> str:
    match fact:
        case facts.MisruledForAnother(event):
            return _(
                "The game's {nth} event is a deal that was ruled wrongly for another player.",
                nth=ordinal(event),
            )
        case facts.IllegalEvent(event, after_misruled_deal=True):
            return _(
                "The game's {nth} event is against the rules once the scores are put right.",
                nth=ordinal(event),
            )
        case facts.IllegalEvent(event):
            return _("The game's {nth} event is against the rules.", nth=ordinal(event))
        case facts.WrongPosition(player, right, ruled):
            return _(
                "{who} stands on {ruled} by the platform, and should on {right}.",
                who=who(player),
                ruled=position(ruled),
                right=position(right),
            )
        case facts.WronglyInOrOut(player, event, right, ruled, should_be_in, on_own_score):
            return _(
                _IN_OR_OUT[on_own_score, should_be_in],
                who=who(player),
                whom=whom(player),
                event=ordinal(event),
                ruled=position(ruled),
                right=position(right),
            )
        case facts.LeftOutOfDeal(player, event, on, limit):
            message = N_("{who} was left out of the {nth} event, though still in the game on {on}.")
            if limit:
                message = N_(
                    "{who} was left out of the {nth} event, though still in the game on {on}, "
                    "below the limit of {limit}."
                )
            return _(message, who=who(player), nth=ordinal(event), on=position(on), limit=limit)
        case facts.PaidToRejoin(player, amount):
            return _(
                "{who} paid {amount} to rejoin, after play had gone wrong.",
                who=who(player),
                amount=money(amount),
            )


@say.register
def _match(fact: facts.MatchFact) -> str:
    match fact:
        case facts.MatchUnfinished(deals):
            return _(
                "After {deals} the game is not finished, so nothing is due yet.",
                deals=_deals(deals),
            )
        case facts.MatchCalledOff(deals, is_refunded=True):
            return _(
                "The game was called off after {deals}, so every fee goes back, with no rake.",
                deals=_deals(deals),
            )
        case facts.MatchCalledOff(deals):
            return _(
                "The game was called off after {deals}. Each player still in gets one fee back, "
                "and they share the other fees.",
                deals=_deals(deals),
            )
        case facts.MatchFinished(deals):
            return _("The game ended after {deals}.", deals=_deals(deals))
        case facts.MatchResult(player, on, due):
            if due is None:
                assert on
                return _("{who} ends on {on}.", who=who(player), on=position(on))
            if on is None:
                return _("{who} is due {due}.", who=who(player), due=money(due))
            message = N_("{who} ends on {on}, and is due {due}.")
            return _(message, who=who(player), on=position(on), due=money(due))
        case facts.StandsOn(player, on):
            return _("By the rules, {whom} stands on {on}.", whom=whom(player), on=position(on))


def _signed(n: int) -> str:
    return f"{n:+}".replace("-", "\u2212") if n else "0"


def _deals(n: int) -> str:
    return ngettext("{n} deal", "{n} deals", n)
