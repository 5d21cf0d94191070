"""The money in an audit: what is owed for certain, what has no price, and what would remedy."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, Self

from solver.deal import Seat, Unknown, amounts_for
from solver.messages import N_, Message, Paragraph, Points, Whom
from solver.money import Currency, Stakes
from solver.rules import Rules


class Debt(NamedTuple):
    """A sum that follows for certain from the rules and the ruling."""

    player: str | None
    ruled: int  # In minor units: won, or if negative, lost.
    correct: int
    has_figures: bool = True  # False if only the difference of those two is known.

    @property
    def owed(self) -> int:
        """The minor units owed to the player, or if negative, to the platform."""
        return self.correct - self.ruled

    def explain(self, currency: Currency) -> Message:
        whom, amount = Whom(self.player), currency.figure(abs(self.owed))
        if self.owed > 0:
            due = Message("So {whom} is owed {amount}.", whom=whom, amount=amount)
        else:
            due = Message("So {whom} owes {amount}.", whom=whom, amount=amount)
        compared = Message(
            "By the platform's ruling {whom} {ruled}, and by the rules {correct}.",
            whom=whom,
            ruled=_pays_or_gets(self.ruled, self.correct, currency),
            correct=_pays_or_gets(self.correct, self.ruled, currency),
        )
        return Paragraph(compared, due) if self.has_figures else due

    def what_was_moved(self, currency: Currency) -> Message:
        """Return the platform's figure beside the right one."""
        whom, money = Whom(self.player), currency.figure
        ruled, correct = money(abs(self.ruled)), money(abs(self.correct))
        if not self.has_figures:
            template = N_("The platform paid or took another amount than the rules give.")
        elif min(self.ruled, self.correct) >= 0:
            template = N_("The platform paid {whom} {ruled} instead of {correct}.")
        elif max(self.ruled, self.correct) <= 0:
            template = N_("The platform took {ruled} from {whom} instead of {correct}.")
        elif self.owed > 0:
            template = N_("The platform took {ruled} from {whom}, and should have paid {correct}.")
        else:
            template = N_("The platform paid {whom} {ruled}, and should have taken {correct}.")
        return Message(template, whom=whom, ruled=ruled, correct=correct)


def _pays_or_gets(units: int, other_units: int, currency: Currency) -> Message:
    if units < 0:
        return Message("pays {amount}", amount=currency.figure(-units))
    if units > 0:
        return Message("gets {amount}", amount=currency.figure(units))
    return Message("pays nothing") if other_units < 0 else Message("gets nothing")


class WhyUnpriced(StrEnum):
    """Why a mistake cannot be given a sum of money."""

    reason: Message  # For the player.
    what_to_send: Message  # For the caller.

    def __new__(cls, code: str, reason: str, what_to_send: str) -> Self:
        why = str.__new__(cls, code)
        why._value_, why.reason, why.what_to_send = code, Message(reason), Message(what_to_send)
        return why

    NO_POINT_VALUE = (
        "no_point_value",
        N_("the value of a point was not given"),
        N_("Send point_value."),
    )
    NO_ENTRY_FEE = (
        "no_entry_fee",
        N_("the entry fee was not given"),
        N_("Send entry_fee."),
    )
    POINTS_HAVE_NO_PRICE = (
        "points_have_no_price",
        N_("this game is played for a prize, and its points have no price of their own"),
        N_("Send the whole game, with its payouts."),
    )
    SCORE_ONLY = (
        "score_only",
        N_("the score is wrong, but is not known to have changed this player's payout"),
        N_("Correct the score."),
    )
    NEEDS_WHOLE_DEAL = (
        "needs_whole_deal",
        N_("it depends on the other hands too"),
        N_("Send the whole deal."),
    )
    WINNINGS_UNKNOWN = (
        "winnings_unknown",
        N_("the ruling also decided who won the deal, and the winnings depend on the other hands"),
        N_("Send the whole deal."),
    )
    HAD_TURN_NOT_STATED = (
        "had_turn_not_stated",
        N_("it is not said whether a player ever had a turn"),
        N_("Send had_turn, to say whether the player had a turn."),
    )
    SUBMITTED_NOT_STATED = (
        "submitted_not_stated",
        N_("it is not said whether a player submitted any groups"),
        N_("Send submitted, to say whether the player submitted any groups."),
    )
    ROLE_NOT_STATED = (
        "role_not_stated",
        N_("it is not said whether a player declared or lost"),
        N_("Fill in the role."),
    )
    DROP_NOT_STATED = (
        "drop_not_stated",
        N_("it is not said whether a player gave up on the first turn or later"),
        N_("Send first_turn, to say whether the player gave up on the first turn."),
    )
    GROUPS_NOT_STATED = (
        "groups_not_stated",
        N_("it is not said how the cards were grouped"),
        N_("Get the groups as the player made them."),
    )
    HAND_NOT_STATED = (
        "hand_not_stated",
        N_("a player's cards were not given"),
        N_("Get the cards that the player held."),
    )
    RAKE_NOT_STATED = (
        "rake_not_stated",
        N_("the rake was not given"),
        N_("Send rake_percent, which may be 0."),
    )
    STOCK_SIZE_NOT_STATED = (
        "stock_size_not_stated",
        N_("the record draws more cards than its stock lists"),
        N_("Send stock_size, and the card of each deeper draw."),
    )
    SEAT_COUNT_NOT_STATED = (
        "seat_count_not_stated",
        N_("a player may be missing from the deal"),
        N_("Send every seat of the deal, or seat_count if none is missing."),
    )
    EVENTS_NOT_STATED = (
        "events_not_stated",
        N_("a part of the game is missing"),
        N_("Send every deal of the game, with all its seats."),
    )
    STATE_NOT_STATED = (
        "state_not_stated",
        N_("it is not said whether a player left the game or was put out"),
        N_("Say whether the player left the game or was put out."),
    )
    WINNER_NOT_STATED = (
        "winner_not_stated",
        N_("the ruling does not say who won"),
        N_("Send the ruling's winner."),
    )
    CHARGE_NOT_STATED = (
        "charge_not_stated",
        N_("it rests on a charge that the ruling does not state"),
        N_("Send all the points that were charged."),
    )
    AMOUNT_NOT_STATED = (
        "amount_not_stated",
        N_("what the player won or lost in all does not follow from the ruling"),
        N_("Send the ruling's amounts."),
    )
    PAYOUT_NOT_STATED = (
        "payout_not_stated",
        N_("it is not known what the platform paid the player"),
        N_("Send the ruling's payouts, empty if it has paid nothing."),
    )
    WINNER_ALSO_LOST = (
        "winner_also_lost",
        N_("the ruling has the player both winning and paying"),
        N_("Send points as what each player was charged, which is 0 for the winner."),
    )
    UNFINISHED = (
        "unfinished",
        N_(
            "the platform settled, though by this log the player was still in and play was not over"
        ),
        N_("Send the rest of the log. If there is no more, the platform ended play too soon."),
    )
    REJOINED_LATER = (
        "rejoined_later",
        N_("the player was rightly out, and paid to rejoin after play had gone wrong"),
        N_("Whether that fee goes back is the operator's to decide."),
    )


WHY_UNKNOWN = {
    Unknown.GROUPS: WhyUnpriced.GROUPS_NOT_STATED,
    Unknown.HAND: WhyUnpriced.HAND_NOT_STATED,
    Unknown.FIRST_TURN: WhyUnpriced.DROP_NOT_STATED,
    Unknown.HAD_TURN: WhyUnpriced.HAD_TURN_NOT_STATED,
    Unknown.SUBMITTED: WhyUnpriced.SUBMITTED_NOT_STATED,
    Unknown.ROLE: WhyUnpriced.ROLE_NOT_STATED,
    Unknown.RAKE_PERCENT: WhyUnpriced.RAKE_NOT_STATED,
    Unknown.POINT_VALUE: WhyUnpriced.NO_POINT_VALUE,
    Unknown.GAME_ID: WhyUnpriced.POINTS_HAVE_NO_PRICE,
    Unknown.STOCK_SIZE: WhyUnpriced.STOCK_SIZE_NOT_STATED,
    Unknown.SEAT_COUNT: WhyUnpriced.SEAT_COUNT_NOT_STATED,
    Unknown.ENTRY_FEE: WhyUnpriced.NO_ENTRY_FEE,
    Unknown.EVENTS: WhyUnpriced.EVENTS_NOT_STATED,
    Unknown.STATE: WhyUnpriced.STATE_NOT_STATED,
}


class Unpriced(NamedTuple):
    """A wrong that was found, and whose sum is not known."""

    player: str | None
    why: WhyUnpriced
    points: int | None = None  # If known: how many the player is short, or if negative, over.
    # If known: the bounds of what the player is due, in minor units. A debt is negative.
    at_least: int | None = None
    at_most: int | None = None

    def explain(self, currency: Currency) -> Message:
        """Return the wrong, why it has no sum, and any bounds of that sum."""
        return Paragraph(*self._explain_why(), *self._explain_bounds(currency))

    def explain_to_staff(self, currency: Currency) -> Message:
        return Paragraph(self.explain(currency), self.why.what_to_send)

    def _explain_why(self) -> Iterator[Message]:
        whom, why = Whom(self.player), self.why.reason
        if self.points:
            if self.points > 0:
                template = N_("The ruling leaves {whom} {points} worse off than the rules do.")
            else:
                template = N_("The ruling leaves {whom} {points} better off than the rules do.")
            yield Message(template, whom=whom, points=Points(abs(self.points)))
            yield Message("That cannot be priced, because {why}.", why=why)
        elif self.why is WhyUnpriced.WINNINGS_UNKNOWN:
            template = N_("The whole sum for {whom} cannot be worked out, because {why}.")
            yield Message(template, whom=whom, why=why)
        else:
            yield Message(
                "The sum for {whom} cannot be worked out, because {why}.", whom=whom, why=why
            )

    def _explain_bounds(self, currency: Currency) -> Iterator[Message]:
        least, most, money = self.at_least, self.at_most, currency.figure
        if least is None:
            return
        if most is None:
            if least > 0:
                yield Message("The player is owed at least {least}.", least=money(least))
        elif least >= 0:
            template = N_("The player is owed from {least} to {most}.")
            yield Message(template, least=money(least), most=money(most))
        elif most == 0:
            yield Message("The player may owe nothing, or up to {most}.", most=money(-least))
        elif most < 0:
            template = N_("The player owes from {least} to {most}.")
            yield Message(template, least=money(-most), most=money(-least))
        else:
            template = N_("The player may owe up to {debt}, or be owed up to {refund}.")
            yield Message(template, debt=money(-least), refund=money(most))


class Remedy(NamedTuple):
    """What would make a player whole, where the true end of the play cannot be known."""

    player: str
    comes_back: int  # In a deal, the loss. In a game, what calling it off would have paid.
    later_fees: int = 0
    payout: int | None = None  # Only in a game.

    @property
    def amount(self) -> int:
        """The suggested refund: what comes back, plus later fees, less any payout made."""
        return self.comes_back + self.later_fees - (self.payout or 0)

    def explain(self, currency: Currency) -> Message:
        money, whom = currency.figure, Whom(self.player)
        if self.payout is None:
            template = N_("The remedy for {whom} is {amount}, which is what the ruling cost.")
            return Message(template, whom=whom, amount=money(self.amount))
        total: object = money(self.comes_back)
        if self.later_fees:
            total = Message(
                "{sum}, plus {fees} paid to rejoin", sum=total, fees=money(self.later_fees)
            )
        if self.payout:
            total = Message(
                "{sum}, less a payout of {payout}", sum=total, payout=money(self.payout)
            )
        template = N_(
            "The remedy for {whom} is {amount}: calling the game off would have paid {sum}."
        )
        return Message(template, whom=whom, amount=money(self.amount), sum=total)


def explain_remedies(remedies: Sequence[Remedy], currency: Currency) -> Iterator[Message]:
    if remedies:
        yield Message(
            "Nobody can know how play would have ended under the rules, so a remedy treats it as "
            "called off where it went wrong. A remedy is not a sum owed: the operator decides "
            "whether to grant it."
        )
    for remedy in remedies:
        yield remedy.explain(currency)


class Sums(NamedTuple):
    """The money side of an audit: debts, mistakes with no price, and remedies."""

    owed: tuple[Debt, ...] = ()
    unpriced: tuple[Unpriced, ...] = ()
    remedies: tuple[Remedy, ...] = ()

    @classmethod
    def of(cls, *found: Debt | Unpriced | Remedy | None) -> "Sums":
        """Sort the entries by kind, leaving out debts of 0 and remedies of 0 or less."""
        return cls(
            tuple(each for each in found if isinstance(each, Debt) and each.owed),
            tuple(each for each in found if isinstance(each, Unpriced)),
            tuple(each for each in found if isinstance(each, Remedy) and each.amount > 0),
        )

    @property
    def entries(self) -> tuple[Debt | Unpriced | Remedy, ...]:
        return (*self.owed, *self.unpriced, *self.remedies)

    def for_player(self, player: str | None) -> "Sums":
        return Sums.of(*(each for each in self.entries if each.player == player))

    def without(self, players: Collection[str]) -> "Sums":
        """Return the entries that are about none of these players."""
        return Sums.of(*(each for each in self.entries if each.player not in players))


NO_SUMS = Sums()


class PointValues(NamedTuple):
    """What a point of one deal was worth to each player, for turning points into money."""

    stakes: Stakes
    rules: Rules
    by_player: Mapping[str, Decimal]  # A player whose value is not known is missing.

    @classmethod
    def at(
        cls,
        seats: Sequence[Seat],
        stakes: Stakes,
        rules: Rules,
        unknown: Collection[str | None] = (),
    ) -> "PointValues":
        """Give each seat its point value, or else the deal's. The `unknown` players get none."""
        values = {
            seat.id: stakes.point_value if seat.point_value is None else seat.point_value
            for seat in seats
            if seat.id not in unknown
        }
        return cls(stakes, rules, {name: each for name, each in values.items() if each is not None})

    @property
    def why_missing(self) -> WhyUnpriced:
        """The reason to report when some points cannot be turned into money."""
        if self.rules.why_no_point_value:
            return WhyUnpriced.POINTS_HAVE_NO_PRICE
        if self.stakes.point_value is None:
            return WhyUnpriced.NO_POINT_VALUE
        return WhyUnpriced.AMOUNT_NOT_STATED

    def loss(self, player: str, points: int) -> int | None:
        """Return what losing the points cost the player, or None if a point has no known value."""
        value = self.by_player.get(player)
        return None if value is None else self.stakes.currency.price(points, value)

    def amounts(self, nets: Mapping[str, int]) -> dict[str, int]:
        """Return each player's amount for these nets, or `{}` if a loser's value is not known."""
        if not self.by_player or any(n < 0 and p not in self.by_player for p, n in nets.items()):
            return {}
        return amounts_for(nets, self.stakes, self.by_player, self.rules)[0]

    def gain(self, winner: str, points: int, others: Collection[str]) -> int | None:
        """Return the winner's money for these points, or None if it depends on who paid them."""
        values = {self.by_player.get(player) for player in others}
        if len(values) > 1 or (value := values.pop()) is None:
            return None
        is_rounded = (Fraction(value) * 10**self.stakes.currency_decimals).denominator != 1
        if is_rounded and len(others) > 1:
            return None
        return self.amounts({winner: points, min(others): -points})[winner]
