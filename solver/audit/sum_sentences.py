"""The three kinds of sum, in words. Each sentence names one player at most."""

from collections.abc import Iterator

from solver.audit.sums import Debt, Remedy, Sums, Unpriced, WhyUnpriced
from solver.core.money import Currency
from solver.core.words import count

ABOUT_REMEDIES = (
    "Nobody can know how play would have ended under the rules, so a remedy treats it as called "
    "off where it went wrong. A remedy is not a sum owed: the operator decides whether to grant it."
)

# Why there is no sum, for the player; and what would give one, for the caller.
_UNPRICED = {
    WhyUnpriced.NO_POINT_VALUE: (
        "the value of a point was not given",
        "Send point_value.",
    ),
    WhyUnpriced.NO_ENTRY_FEE: (
        "play went wrong, and the entry fee was not given",
        "Send entry_fee.",
    ),
    WhyUnpriced.POINTS_HAVE_NO_PRICE: (
        "this game is played for a prize, and its points have no price of their own",
        "Send the whole game, with its payouts.",
    ),
    WhyUnpriced.SCORE_ONLY: (
        "the score is wrong, but is not known to have changed this player's payout",
        "Correct the score.",
    ),
    WhyUnpriced.NEEDS_WHOLE_DEAL: (
        "it depends on the other hands too",
        "Send the whole deal.",
    ),
    WhyUnpriced.WINNINGS_UNKNOWN: (
        "the ruling also decided who won the deal, and the winnings depend on the other hands",
        "Send the whole deal.",
    ),
    WhyUnpriced.HAD_TURN_NOT_STATED: (
        "it is not said whether the player ever had a turn",
        "Send had_turn, to say whether the player had a turn.",
    ),
    WhyUnpriced.SUBMITTED_NOT_STATED: (
        "it is not said whether the player submitted any groups",
        "Send submitted, to say whether the player submitted any groups.",
    ),
    WhyUnpriced.WINNER_NOT_STATED: (
        "the ruling does not say who won",
        "Send the ruling's winner.",
    ),
    WhyUnpriced.CHARGE_NOT_STATED: (
        "it rests on a charge that the ruling does not state",
        "Send all the points that were charged.",
    ),
    WhyUnpriced.AMOUNT_NOT_STATED: (
        "what the player won or lost in all does not follow from the ruling",
        "Send the ruling's amounts.",
    ),
    WhyUnpriced.PAYOUT_NOT_STATED: (
        "it is not known what the platform paid the player",
        "Send the ruling's payouts, empty if it has paid nothing.",
    ),
    WhyUnpriced.WINNER_ALSO_LOST: (
        "the ruling has the player both winning and paying",
        "Send points as what each player was charged, which is 0 for the winner.",
    ),
    WhyUnpriced.UNFINISHED: (
        "the platform settled, though by this log the player was still in and play was not over",
        "Send the rest of the log. If there is no more, the platform ended play too soon.",
    ),
    WhyUnpriced.REJOINED_LATER: (
        "the player was rightly out, and paid to rejoin after play had gone wrong",
        "Whether that fee goes back is the operator's to decide.",
    ),
}


def explain_sums(sums: Sums, currency: Currency) -> Iterator[str]:
    yield from (say_debt(each, currency) for each in sums.owed)
    yield from map(detail_of, sums.unpriced)
    if sums.remedies:
        yield ABOUT_REMEDIES
    yield from (say_remedy(each, currency) for each in sums.remedies)


def say_debt(debt: Debt, currency: Currency) -> str:
    def moves(units: int, beside: int) -> str:
        verb = "pays" if (units or beside) < 0 else "gets"
        return f"{verb} {currency.spell(abs(units)) if units else 'nothing'}"

    who, (_, ruled, correct) = _who(debt.player), debt
    return (
        f"By the platform's ruling {who} {moves(ruled, correct)}, "
        f"and by the rules {moves(correct, ruled)}. "
        f"So {who} {'is owed' if debt.owed > 0 else 'owes'} {currency.spell(abs(debt.owed))}."
    )


def say_unpriced(unpriced: Unpriced) -> str:
    """The wrong and why it has no sum, in words for the player."""
    player, why, points = unpriced
    because = _UNPRICED[why][0]
    if points:
        way = "worse" if points > 0 else "better"
        return (
            f"The ruling leaves {_who(player)} {count(abs(points), 'point')} {way} off than the "
            f"rules do. That cannot be priced, because {because}."
        )
    whole = "whole " * (why is WhyUnpriced.WINNINGS_UNKNOWN)
    return f"The {whole}sum for {_who(player)} cannot be worked out, because {because}."


def say_wrong_either_way(charged: int) -> str:
    return f"The platform charged {count(charged, 'point')}, which is wrong either way."


def what_to_send(why: WhyUnpriced) -> str:
    return _UNPRICED[why][1]


def detail_of(unpriced: Unpriced) -> str:
    return f"{say_unpriced(unpriced)} {what_to_send(unpriced.why)}"


def say_remedy(remedy: Remedy, currency: Currency) -> str:
    spell, who = currency.spell, _who(remedy.player)
    if remedy.payout is None:
        return f"The remedy for {who} is {spell(remedy.amount)}, which is what the ruling cost."
    fees = f", plus {spell(remedy.later_fees)} paid to rejoin" if remedy.later_fees else ""
    payout = f", less a payout of {spell(remedy.payout)}" if remedy.payout else ""
    return (
        f"The remedy for {who} is {spell(remedy.amount)}: calling the game off would have paid "
        f"{spell(remedy.comes_back)}{fees}{payout}."
    )


def _who(player: str | None) -> str:
    return "the player" if player is None else f"player {player}"
