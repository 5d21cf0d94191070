"""How a match's prize, shares and chips come about."""

from decimal import Decimal

from service.language.catalogue import N_, _, money, ngettext, paragraph, whom
from service.language.sentences import say
from solver.matches import working


def less_rake(percent: Decimal, rake: Decimal, left: Decimal) -> str:
    return _(
        "A rake of {percent}% takes {rake}, and leaves {left}.",
        percent=format(percent, "f"),
        rake=money(rake),
        left=money(left),
    )


@say.register
def _working(fact: working.Working) -> str:
    match fact:
        case working.FeesPaid(entries, fee, fees):
            return _("The entry fees are {sum}.", sum=_times(entries, money(fee), money(fees)))
        case working.FeesRaked(fees, percent, rake, left, is_the_prize):
            raked = [less_rake(percent, rake, left)] if percent else []
            if is_the_prize:
                return paragraph(*raked, _("The prize is {prize}.", prize=money(left)))
            return paragraph(_("The other fees come to {fees}.", fees=money(fees)), *raked)
        case working.DropsCounted():
            return _drops(fact)
        case working.SharedEqually(amount, among, is_an_offer):
            message = N_("{amount} is shared equally among {players}.")
            if is_an_offer:
                message = N_("In a split, {amount} would be shared equally among {players}.")
            players = ngettext("{n} player", "{n} players", among)
            return _(message, amount=money(amount), players=players)
        case working.ShareWithDrops(player, 0, share=share):
            message = N_("For {whom}, with no extra drop, the share is {share}.")
            return _(message, whom=whom(player), share=money(share))
        case working.ShareWithDrops(player, drops, for_drops, share, amount):
            return ngettext(
                "For {whom}, {n} extra drop is worth {value}. With a share of {share}, that "
                "makes {amount}.",
                "For {whom}, {n} extra drops are worth {value}. With a share of {share}, that "
                "makes {amount}.",
                drops,
                whom=whom(player),
                value=money(for_drops),
                share=money(share),
                amount=money(amount),
            )
        case working.FeesBack():
            return _fees_back(fact)
        case working.StartingChips(deals, each):
            chips = _times(deals, each, deals * each)
            return _(
                "Each player starts with the most that all the deals could cost: {sum} chips.",
                sum=chips,
            )


def _times(count: int, each: object, total: object) -> str:
    return f"{count} \u00d7 {each} = {total}"


def _drops(fact: working.DropsCounted) -> str:
    counted = _(
        "A player's drops left are the first drops, at {first_drop} each, that would keep the "
        "score below {limit}.",
        first_drop=fact.first_drop,
        limit=fact.limit,
    )
    message = N_("A split pays an entry fee, {value}, for each drop beyond the fewest.")
    if fact.is_net_of_rake:
        message = N_(
            "A split pays an entry fee less its rake, {value}, for each drop beyond the fewest."
        )
    total = _("That takes {total} from the prize.", total=money(fact.total))
    return paragraph(counted, _(message, value=money(fact.value)), total)


def _fees_back(fact: working.FeesBack) -> str:
    player, fee, amount = whom(fact.player), money(fact.fee), money(fact.amount)
    if fact.share is None:
        total = _times(fact.entries, fee, amount)
        return _("The fees that {whom} paid are {sum}.", whom=player, sum=total)
    return _(
        "For {whom}, a fee of {fee} and a share of {share} make {amount}.",
        whom=player,
        fee=fee,
        share=money(fact.share),
        amount=amount,
    )
