"""A ruling is a set of claims. A finding is how they stand against the right answer.

Whatever a ruling does not say is taken to be right, unless that clashes with what it does say.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from solver.audit.sums import NO_SUMS, Sums
from solver.deal import Settlement
from solver.hand import Verdict
from solver.matches.events import MatchState
from solver.messages import N_, Message, Nth, Points, Whom
from solver.money import Currency
from solver.play.record import Replay

Value = Any  # A flag, points, money in minor units, or a winner, who may be None.
MONEY_FIELDS = ("amounts", "payouts")
Judged = Verdict | Settlement | MatchState | Replay | None  # None for a deal that nobody has won.


class Between(NamedTuple):
    """A figure that is known only by its bounds. A bound of None is not known."""

    at_least: int | None
    at_most: int | None

    @classmethod
    def around(cls, figures: Iterable["int | Between"]) -> "Between":
        """Return the narrowest bounds that hold all these figures."""
        bounds = [each if isinstance(each, Between) else (each, each) for each in figures]
        lows, highs = zip(*bounds, strict=True)
        return cls(None if None in lows else min(lows), None if None in highs else max(highs))

    def __contains__(self, figure: Value) -> bool:
        is_low = self.at_least is not None and figure < self.at_least
        return not is_low and (self.at_most is None or figure <= self.at_most)


ANYTHING = Between(None, None)


class Claim(NamedTuple):
    """One thing that a ruling can state, such as `("points", "b")`."""

    field: str
    player: str | None = None
    event: int | None = None  # In a match, the deal that it is about.


Claims = Mapping[Claim, Value]


class JudgedHand(NamedTuple):
    """A hand's verdict, whose hand it is, and whether that player put it forward to win."""

    player: str | None
    declared_it: bool
    verdict: Verdict


class Breach(NamedTuple):
    """The first event of a match, or move of a record, that is wrong."""

    place: int
    message: Message
    move: int | None = None  # In a match, if the event is a record with an illegal move.


class Finding(StrEnum):
    """Whether a ruling is right, is wrong, or cannot be tested from what was sent."""

    UPHELD = "upheld"
    OVERTURNED = "overturned"
    UNDECIDABLE = "undecidable"


class Difference(NamedTuple):
    """A claim that the platform got wrong, with its value as ruled and the correct one."""

    claim: Claim
    ruled: Value
    correct: Value  # Or a Between.

    @property
    def owed(self) -> int | None:
        """The minor units that the player is owed (negative: owes), if it is a known sum."""
        is_a_sum = self.claim.field in MONEY_FIELDS and self.is_known
        return int(self.correct) - int(self.ruled) if is_a_sum else None

    @property
    def is_known(self) -> bool:
        return not isinstance(self.correct, Between)

    def explain(self, currency: Currency) -> Message:
        """Return what the platform got wrong. A known sum of money is explained as a debt."""
        (field, player, event), ruled, correct = self
        whom = Whom(player)
        nth = None if event is None else Nth(event)
        if field == "valid" and ruled:
            return Message("The platform ruled the hand valid, but it is not.")
        if field == "valid":
            return Message("The platform ruled the hand invalid, but it is valid.")
        if field == "deadwood":
            template = N_("The platform counted the deadwood as {ruled} instead of {correct}.")
            return Message(template, ruled=ruled, correct=correct)
        if field == "winner":
            return self._explain_winner(nth)
        if field == "eliminated":
            return Message("The platform put {whom} out of the game wrongly.", whom=whom)
        if not self.is_known and field == "points":
            template = N_("The platform charged {whom} {points}, which is wrong either way.")
            return Message(template, whom=whom, points=Points(ruled))
        if not self.is_known:
            figure = currency.figure(ruled) if field in MONEY_FIELDS else Points(ruled)
            template = N_("The platform's figure of {figure} for {whom} is wrong either way.")
            return Message(template, whom=whom, figure=figure)
        if field == "totals":
            template = N_(
                "After the {nth} event, the platform's total for {whom} was {ruled} instead of "
                "{correct}."
            )
            return Message(template, nth=nth, whom=whom, ruled=ruled, correct=correct)
        if field == "net":
            template = N_("The platform put the net for {whom} at {ruled} instead of {correct}.")
        elif nth:
            template = N_(
                "At the {nth} event, the platform charged {whom} {ruled} instead of {correct}."
            )
        else:
            template = N_("The platform charged {whom} {ruled} instead of {correct}.")
        return Message(template, nth=nth, whom=whom, ruled=Points(ruled), correct=correct)

    def _explain_winner(self, nth: Nth | None) -> Message:
        if not self.is_known:
            return Message("The platform named the wrong winner.")
        if nth and self.correct:
            template = N_(
                "At the {nth} event, the platform named {ruled} the winner, but {correct} won."
            )
        elif nth:
            template = N_(
                "At the {nth} event, the platform named {ruled} the winner, but the deal had none."
            )
        elif self.correct:
            template = N_("The platform named {ruled} the winner, but {correct} won.")
        else:
            template = N_("The platform named {ruled} the winner, but the deal had none.")
        return Message(template, nth=nth, ruled=Whom(self.ruled), correct=Whom(self.correct))


# The codes by which an audit tells some lines of an account apart.
ABOUT_MONEY = "about_money"  # It is left out if its players' money is not known.
MATCH_RESULT = "match_result"  # So is this.
WRONG_EVENT = "wrong_event"
WRONG_STANDING = "wrong_standing"


class DealAccount(Message):
    """The heading for one deal of a match, with the lines that explain its points."""

    def __init__(self, event: int, lines: Iterable[Message], *, is_misruled: bool) -> None:
        if is_misruled:
            template = N_("The game's {nth} event is a deal that was ruled wrongly.")
        else:
            template = N_("The game's {nth} event is a deal that was scored from its cards.")
        super().__init__(template, nth=Nth(event))
        self.event, self.lines, self.is_misruled = event, tuple(lines), is_misruled


class Case(NamedTuple):
    """The right answer to a dispute under one reading, in the terms of a ruling."""

    correct: Claims | None  # None for a deal whose true end is not known.
    explain: Callable[[], Iterable[Message]] = tuple  # Gives the account of how it was reached.
    sums: Callable[[Claims, Sequence[Difference]], Sums] = lambda _claims, _differences: NO_SUMS
    judged: Judged = None
    hands: tuple[JudgedHand, ...] = ()
    currency: Currency = Currency()
    breach: Breach | None = None
    deal: Settlement | None = None
    unsure: Collection[str] = ()  # Players whose money even this reading does not fix.
    needs_whole_deal: bool = False  # The ruling has a charge that a lone hand cannot test.
    warnings: tuple[Message, ...] = ()
    misruled: Mapping[int, Settlement | None] = {}  # A match's, by event. None if it came scored.
    overrun: Breach | None = None  # In a match: the first record that goes on past its end.
    fairness: tuple[Message, ...] = ()  # What any seeds show.


def find(ruling: Claims, case: Case) -> tuple[Finding, tuple[Difference, ...]]:
    """Return the finding and the differences. Only what the ruling states is tested."""
    if (correct := case.correct) is None:
        return Finding.UNDECIDABLE, ()
    found = tuple(
        [
            Difference(claim, ruled, correct[claim])
            for claim, ruled in ruling.items()
            if claim in correct and ruled != correct[claim]
            if not (isinstance(correct[claim], Between) and ruled in correct[claim])
        ]
    )
    if found:
        return Finding.OVERTURNED, found
    # Moves after a deal's end cannot change it.
    is_tested = (case.deal or not case.breach) and ruling.keys() <= correct.keys()
    return Finding.UPHELD if is_tested else Finding.UNDECIDABLE, ()


class Charges(NamedTuple):
    """Who won a deal and what each player was charged, according to the platform."""

    winners: set[str | None]  # Several if it is not known. None is nobody.
    points: Mapping[str, int]  # A player whose charge is not known is missing.


class DealRuling(NamedTuple):
    """The winner and the figures by player that a platform stated for one deal."""

    winner: str | None
    points: Mapping[str, int]
    nets: Mapping[str, int] = {}
    amounts: Mapping[str, int] = {}

    @classmethod
    def among(cls, claims: Claims) -> "DealRuling":
        """Gather the claims about one deal into a ruling."""

        winner = None
        stated: dict[str, dict[str, int]] = {"points": {}, "net": {}, "amounts": {}}
        for (field, player, _), ruled in claims.items():
            if player is not None and field in stated:
                stated[field][player] = ruled
            elif field == "winner" and winner is None:
                winner = ruled
        return cls(winner, *stated.values())

    @property
    def claims(self) -> Claims:
        """The ruling as separate claims."""
        figures = {"points": self.points, "net": self.nets, "amounts": self.amounts}
        claims = {Claim(field, p): n for field, each in figures.items() for p, n in each.items()}
        return claims if self.winner is None else {Claim("winner"): self.winner, **claims}

    @property
    def losers(self) -> set[str]:
        """The players whom the ruling charges points, or gives a negative net or amount."""
        charged = {player for player, points in self.points.items() if points}
        return charged | {player for player, figure in self._figures if figure < 0}

    @property
    def gainers(self) -> set[str]:
        """The players to whom the ruling gives a positive net or amount."""
        return {player for player, figure in self._figures if figure > 0}

    @property
    def _figures(self) -> list[tuple[str, int]]:
        return [*self.nets.items(), *self.amounts.items()]

    @property
    def charges_alone(self) -> "DealRuling":
        """The ruling without its nets and amounts, which value cards can turn either way."""
        return DealRuling(self.winner, self.points)

    def gives_the_win_to(self, player: str) -> bool:
        """Return whether the player is the named winner or, with none named, pays 0 or gains."""
        if self.winner is not None:
            return player == self.winner
        return self.points.get(player) == 0 or player in self.gainers

    def has_another_winner_than(self, player: str | None) -> bool:
        """Return whether another player is the named winner or, with none named, pays 0."""
        others = {self.winner, *self.points} - {player}
        return any(map(self.charges_alone.gives_the_win_to, filter(None, others)))

    def charges(
        self, winner: str | None, points: Mapping[str, int], played_on: Collection[str] = ()
    ) -> Charges:
        """Return who won and what each player was charged, as the ruling says or implies.

        `winner` and `points` are the right ones. Those who `played_on` went past the true end.

        >>> right = {"a": 0, "b": 18, "c": 10}
        >>> DealRuling(None, {"c": 20}).charges("a", right)
        Charges(winners={'a'}, points={'a': 0, 'b': 18, 'c': 20})
        >>> DealRuling(None, {"a": 80, "b": 0}).charges("a", right)
        Charges(winners={'b'}, points={'b': 0, 'c': 10, 'a': 80})
        >>> DealRuling("b", {}).charges("a", right)
        Charges(winners={'b'}, points={'b': 0, 'c': 10})
        """
        winners = self._possible_winners(winner, points, may_stand=winner not in played_on)
        unsaid = dict(points)
        if winners != {winner}:
            # The ruling has another winner, so it is not known what it charged the true winner.
            unknown = {*winners, *played_on, winner}
            unknown |= {player for player in points if winner is None and not points[player]}
            unsaid = {player: 0 for player in points if winners == {player}}
            unsaid |= {player: charge for player, charge in points.items() if player not in unknown}
        from_nets = {player: -net for player, net in self.nets.items() if net <= 0}
        return Charges(winners, unsaid | from_nets | dict(self.points))

    def _possible_winners(
        self, winner: str | None, points: Mapping[str, int], *, may_stand: bool
    ) -> set[str | None]:
        losers = self.losers
        anyone: set[str | None] = {*(points.keys() - losers), None}
        if self.winner is not None:
            return anyone if self.winner in losers else {self.winner}
        # Points that nobody collects are right only in a deal that has such points.
        is_collected = winner is not None or any(points.values()) or not losers
        may_stand = may_stand and is_collected and winner not in losers
        uncharged = self.points.keys() - losers
        if may_stand:  # Then a 0 that is right, as for a free drop, says nothing of who won.
            uncharged = {player for player in uncharged if points[player] or player == winner}
        claimants = (self.gainers - losers) or uncharged
        if not claimants:
            return {winner} if may_stand else anyone
        return {*claimants} if len(claimants) == 1 else {*claimants, None}
