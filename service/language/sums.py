"""The three kinds of sum. Each sentence names one player at most."""

from collections.abc import Iterator, Sequence

from service.language.catalogue import N_, _, money, paragraph, points, who, whom
from solver.audit.readings import OpenFact
from solver.audit.sums import WHY_UNKNOWN, Debt, Remedy, Unpriced, WhyUnpriced
from solver.deal import OpenCharge
from solver.money import Currency

# Why there is no sum, for the player; and what would give one, for the caller.
_UNPRICED = {
    WhyUnpriced.NO_POINT_VALUE: (
        N_("the value of a point was not given"),
        N_("Send point_value."),
    ),
    WhyUnpriced.NO_ENTRY_FEE: (
        N_("play went wrong, and the entry fee was not given"),
        N_("Send entry_fee."),
    ),
    WhyUnpriced.POINTS_HAVE_NO_PRICE: (
        N_("this game is played for a prize, and its points have no price of their own"),
        N_("Send the whole game, with its payouts."),
    ),
    WhyUnpriced.SCORE_ONLY: (
        N_("the score is wrong, but is not known to have changed this player's payout"),
        N_("Correct the score."),
    ),
    WhyUnpriced.NEEDS_WHOLE_DEAL: (
        N_("it depends on the other hands too"),
        N_("Send the whole deal."),
    ),
    WhyUnpriced.WINNINGS_UNKNOWN: (
        N_("the ruling also decided who won the deal, and the winnings depend on the other hands"),
        N_("Send the whole deal."),
    ),
    WhyUnpriced.HAD_TURN_NOT_STATED: (
        N_("it is not said whether the player ever had a turn"),
        N_("Send had_turn, to say whether the player had a turn."),
    ),
    WhyUnpriced.SUBMITTED_NOT_STATED: (
        N_("it is not said whether the player submitted any groups"),
        N_("Send submitted, to say whether the player submitted any groups."),
    ),
    WhyUnpriced.ROLE_NOT_STATED: (
        N_("it is not said whether the player declared or lost"),
        N_("Fill in the role."),
    ),
    WhyUnpriced.DROP_NOT_STATED: (
        N_("it is not said whether a player gave up on the first turn or later"),
        N_("Send first_turn, to say whether the player gave up on the first turn."),
    ),
    WhyUnpriced.GROUPS_NOT_STATED: (
        N_("it is not said how the cards were grouped"),
        N_("Get the groups as the player made them."),
    ),
    WhyUnpriced.HAND_NOT_STATED: (
        N_("a player's cards were not given"),
        N_("Get the cards that the player held."),
    ),
    WhyUnpriced.RAKE_NOT_STATED: (
        N_("the rake was not given"),
        N_("Send rake_percent, which may be 0."),
    ),
    WhyUnpriced.STOCK_SIZE_NOT_STATED: (
        N_("the record draws more cards than its stock lists"),
        N_("Send stock_size, and the card of each deeper draw."),
    ),
    WhyUnpriced.SEAT_COUNT_NOT_STATED: (
        N_("a player may be missing from the deal"),
        N_("Send every seat of the deal, or seat_count if none is missing."),
    ),
    WhyUnpriced.WINNER_NOT_STATED: (
        N_("the ruling does not say who won"),
        N_("Send the ruling's winner."),
    ),
    WhyUnpriced.CHARGE_NOT_STATED: (
        N_("it rests on a charge that the ruling does not state"),
        N_("Send all the points that were charged."),
    ),
    WhyUnpriced.AMOUNT_NOT_STATED: (
        N_("what the player won or lost in all does not follow from the ruling"),
        N_("Send the ruling's amounts."),
    ),
    WhyUnpriced.PAYOUT_NOT_STATED: (
        N_("it is not known what the platform paid the player"),
        N_("Send the ruling's payouts, empty if it has paid nothing."),
    ),
    WhyUnpriced.WINNER_ALSO_LOST: (
        N_("the ruling has the player both winning and paying"),
        N_("Send points as what each player was charged, which is 0 for the winner."),
    ),
    WhyUnpriced.UNFINISHED: (
        N_(
            "the platform settled, though by this log the player was still in and play was not over"
        ),
        N_("Send the rest of the log. If there is no more, the platform ended play too soon."),
    ),
    WhyUnpriced.REJOINED_LATER: (
        N_("the player was rightly out, and paid to rejoin after play had gone wrong"),
        N_("Whether that fee goes back is the operator's to decide."),
    ),
}


def say_debt(debt: Debt, currency: Currency) -> str:
    player, ruled, correct, has_figures = debt
    compared = _(
        "By the platform's ruling {whom} {ruled}, and by the rules {correct}.",
        whom=whom(player),
        ruled=_pays_or_gets(ruled, correct, currency),
        correct=_pays_or_gets(correct, ruled, currency),
    )
    message = N_("So {whom} is owed {amount}.") if debt.owed > 0 else N_("So {whom} owes {amount}.")
    amount = money(currency.amount(abs(debt.owed)))
    due = _(message, whom=whom(player), amount=amount)
    return paragraph(compared, due) if has_figures else due


def _pays_or_gets(units: int, beside: int, currency: Currency) -> str:
    if not units:
        return _("pays nothing") if beside < 0 else _("gets nothing")
    amount = money(currency.amount(abs(units)))
    return _("pays {amount}", amount=amount) if units < 0 else _("gets {amount}", amount=amount)


def say_unpriced(unpriced: Unpriced, currency: Currency) -> str:
    """The wrong, why it has no sum, and any bounds of that sum, in words for the player."""
    return paragraph(_why_unpriced(unpriced), *_bounds(unpriced, currency))


def _bounds(unpriced: Unpriced, currency: Currency) -> Iterator[str]:
    def amount(units: int) -> str:
        return money(currency.amount(abs(units)))

    least, most = unpriced.at_least, unpriced.at_most
    if least is None:
        return
    if most is None:
        if least > 0:
            yield _("The player is owed at least {least}.", least=amount(least))
    elif least >= 0:
        yield _(
            "The player is owed from {least} to {most}.", least=amount(least), most=amount(most)
        )
    elif most <= 0:
        yield _("The player owes from {least} to {most}.", least=amount(most), most=amount(least))
    else:
        message = N_("The player may owe up to {debt}, or be owed up to {refund}.")
        yield _(message, debt=amount(least), refund=amount(most))


def _why_unpriced(unpriced: Unpriced) -> str:
    player, why, short = unpriced.player, unpriced.why, unpriced.points
    if short:
        if short > 0:
            message = N_("The ruling leaves {whom} {points} worse off than the rules do.")
        else:
            message = N_("The ruling leaves {whom} {points} better off than the rules do.")
        unknown = _("That cannot be priced, because {why}.", why=_(_UNPRICED[why][0]))
        return paragraph(_(message, whom=whom(player), points=points(abs(short))), unknown)
    if why is WhyUnpriced.WINNINGS_UNKNOWN:
        message = N_("The whole sum for {whom} cannot be worked out, because {why}.")
    else:
        message = N_("The sum for {whom} cannot be worked out, because {why}.")
    return _(message, whom=whom(player), why=_(_UNPRICED[why][0]))


def what_to_send(why: WhyUnpriced) -> str:
    return _(_UNPRICED[why][1])


def detail_of(unpriced: Unpriced, currency: Currency) -> str:
    """The same for the caller, with what would give a sum."""
    return paragraph(say_unpriced(unpriced, currency), what_to_send(unpriced.why))


def what_would_decide(fact: OpenFact) -> str:
    """What the caller can get to close an open fact, and how much hangs on it."""
    said = paragraph(what_to_send(WHY_UNKNOWN[fact.field]), *_what_it_could_be(fact.charge))
    return f"{who(fact.player)}: {said}" if fact.player else said


def why_untested(fact: OpenFact, player: str | None) -> str:
    """The same for one player, who learns nothing of another's cards."""
    why = _(_UNPRICED[WHY_UNKNOWN[fact.field]][0])
    own = fact.charge if fact.player == (player or "") else None
    return paragraph(
        _("The ruling cannot be fully tested, because {why}.", why=why), *_what_it_could_be(own)
    )


def _what_it_could_be(charge: OpenCharge | None) -> Iterator[str]:
    if charge is None:
        return
    least, most = charge.possible[0], charge.possible[-1]
    if charge.decides_winner:
        yield _("The hand could have won or lost.")
    elif least == most:
        return
    elif len(charge.possible) == 2:
        yield _("The charge could be {least} or {most}.", least=least, most=most)
    else:
        yield _("The charge could be from {least} to {most}.", least=least, most=most)


def say_remedies(remedies: Sequence[Remedy], currency: Currency) -> Iterator[str]:
    if remedies:
        yield _(
            "Nobody can know how play would have ended under the rules, so a remedy treats it as "
            "called off where it went wrong. A remedy is not a sum owed: the operator decides "
            "whether to grant it."
        )
    yield from (_remedy(remedy, currency) for remedy in remedies)


def _remedy(remedy: Remedy, currency: Currency) -> str:
    player, amount = whom(remedy.player), money(currency.amount(remedy.amount))
    if remedy.payout is None:
        return _(
            "The remedy for {whom} is {amount}, which is what the ruling cost.",
            whom=player,
            amount=amount,
        )
    total = money(currency.amount(remedy.comes_back))
    if remedy.later_fees:
        fees = money(currency.amount(remedy.later_fees))
        total = _("{sum}, plus {fees} paid to rejoin", sum=total, fees=fees)
    if remedy.payout:
        payout = money(currency.amount(remedy.payout))
        total = _("{sum}, less a payout of {payout}", sum=total, payout=payout)
    return _(
        "The remedy for {whom} is {amount}: calling the game off would have paid {sum}.",
        whom=player,
        amount=amount,
        sum=total,
    )
