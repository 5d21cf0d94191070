"""The one rule for what an audit was not told.

A reading is one way in which the open facts could really have been. A ruling is upheld if it is
right under every reading, and overturned if it is right under none. A sum is owed only if all the
readings that are left give the same one.

Seats' charges are independent, so each is narrowed alone.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import ceil

from solver.audit.findings import (
    ANYTHING,
    Between,
    Case,
    Claim,
    Claims,
    DealAccount,
    DealRuling,
    Difference,
    Finding,
    Value,
    find,
)
from solver.audit.sums import WHY_UNKNOWN, Debt, PointValues, Sums, Unpriced, WhyUnpriced
from solver.deal import Ending, OpenCharge, PlayerResult, Settlement, Unknown
from solver.games import game_of
from solver.messages import Message, Paragraph, Who
from solver.money import rake_on
from solver.pacing import paced
from solver.rules import Rules


@dataclass(frozen=True)
class OpenFact:
    """Something that the audit was not told. Its player is empty unless it is about one seat."""

    player: str
    field: Unknown
    affects: Collection[Claim]  # Those that the ruling states.
    charge: OpenCharge | None = None
    event: int | None = None

    @classmethod
    def behind(
        cls, charge: OpenCharge, affects: Collection[Claim], event: int | None = None
    ) -> list["OpenFact"]:
        """Return the facts that leave a charge open."""
        return [cls(charge.player, field, affects, charge, event) for field in charge.unknown]

    def what_would_decide(self) -> Message:
        """Return what the caller must send to decide this, and how much depends on it."""
        whose = [f"{Who(self.player)}:"] if self.player else []
        return Paragraph(*whose, WHY_UNKNOWN[self.field].what_to_send, *self._what_it_could_be())

    def why_untested(self, reader: str | None) -> Message:
        """Return why the ruling cannot be tested, without showing another player's cards."""
        why = WHY_UNKNOWN[self.field].reason
        untested = Message("The ruling cannot be fully tested, because {why}.", why=why)
        is_own = self.player == (reader or "")
        return Paragraph(untested, *self._what_it_could_be()) if is_own else untested

    def _what_it_could_be(self) -> Iterator[Message]:
        if self.charge is None:
            return
        least, most = self.charge.possible[0], self.charge.possible[-1]
        if self.charge.decides_winner:
            yield Message("The hand could have won or lost.")
        elif len(self.charge.possible) == 2:
            yield Message("The charge could be {least} or {most}.", least=least, most=most)
        elif least < most:
            yield Message("The charge could be from {least} to {most}.", least=least, most=most)


class Readings:
    """A ruling, held against each reading of the open facts.

    If a seat's ruled figures fit some reading, the other readings of that seat are dropped.
    """

    def __init__(
        self, claims: Claims, cases: Sequence[Case], open_facts: Sequence[OpenFact] = ()
    ) -> None:
        self.claims, self.cases, self.open_facts = claims, cases, open_facts
        self._found = [find(claims, case) for case in cases]
        self._nearest = min(range(len(cases)), key=self._distance) if len(cases) > 1 else 0

    def _distance(self, index: int) -> tuple[bool, bool, int]:
        """How far a reading is from the ruling. One that cannot test it is the furthest."""
        finding, differences = self._found[index]
        is_tested = differences or self.claims.keys() <= (self.cases[index].correct or {}).keys()
        return not is_tested, finding is not Finding.UPHELD, len(differences)

    @property
    def nearest(self) -> Case:
        """The reading that agrees best with the ruling. An answer shows this one."""
        return self.cases[self._nearest]

    @property
    def missing(self) -> list[OpenFact]:
        """The open facts that matter to what the ruling states."""
        return [fact for fact in self.open_facts if fact.affects]

    @property
    def may_be_right(self) -> bool:
        """Whether the ruling is right under some reading."""
        return self._found[self._nearest][0] is Finding.UPHELD

    @property
    def finding(self) -> Finding:
        """Whether the ruling is right under every reading, under some, or under none."""
        if self.may_be_right and self.missing:
            return Finding.UNDECIDABLE
        return self._found[self._nearest][0]

    @cached_property
    def account(self) -> list[Message]:
        """How the right answer is reached, as far as that is the same under every reading."""
        account = list(self.nearest.explain())
        for case in self.cases:
            if case is not self.nearest:
                lines = set(case.explain())
                account = [line for line in account if line in lines]
        return account

    @property
    def unsure(self) -> set[str | None]:
        """The players whose right figures rest on an open fact."""
        unsure: set[str | None] = {player for case in self.cases for player in case.unsure}
        if charged := {fact.player or None for fact in self.open_facts if fact.charge}:
            nets = self.nearest.deal.nets if self.nearest.deal else {}
            unsure |= charged | {player for player, net in nets.items() if net > 0}
        if len(self.cases) > 1:
            for claim in self.nearest.correct or ():
                if isinstance(self._correct(claim), Between) and claim.field != "winner":
                    unsure.add(claim.player)
        return unsure

    @property
    def differences(self) -> tuple[Difference, ...]:
        """What the ruling has wrong. A right figure that is not known is given by its bounds."""
        nearest = self._found[self._nearest][1]
        if len(self.cases) == 1:
            return nearest
        found = [each._replace(correct=self._correct(each.claim)) for each in nearest]
        # A gain follows from other figures, so within its bounds it is not wrong in itself.
        certain = [
            each
            for each in found
            if each.claim.field in ("valid", "winner", "points", "eliminated")
            or not (isinstance(each.correct, Between) and each.ruled in each.correct)
        ]
        return tuple(certain or found)

    def _correct(self, claim: Claim) -> Value:
        values = {case.correct[claim] for case in self.cases if claim in (case.correct or ())}  # type: ignore[index]
        if len(values) == 1:
            return values.pop()
        return ANYTHING if claim.field in ("valid", "winner") else Between.around(values)

    def sums(self) -> Sums:
        """Return the sums that all readings agree on, and the bounds of the others."""
        each = [
            case.sums(self.claims, differences)
            for case, (_, differences) in zip(self.cases, self._found, strict=True)
        ]
        if len(each) == 1:
            return each[0]
        players = dict.fromkeys(entry.player for sums in each for entry in sums.entries)
        agreed = (self._sums_of(player, each) for player in players)
        return Sums.of(*(entry for sums in agreed for entry in sums.entries))

    def _sums_of(self, player: str | None, each: list[Sums]) -> Sums:
        own = [sums.for_player(player) for sums in each]
        if all(sums == own[0] for sums in own):
            return own[0]
        is_untested, _, differences = self._distance(self._nearest)
        if not is_untested and not differences:
            return Sums()  # An open fact alone is no ground for any sum.
        due = Between.around(map(_due, own))
        if due.at_least is not None and due.at_least == due.at_most:
            return Sums.of(Debt(player, 0, due.at_least, has_figures=False))
        whys = {entry.why for sums in own for entry in sums.unpriced}
        if len(whys) == 1 and all(sums.unpriced and not sums.owed for sums in own):
            return Sums.of(Unpriced(player, whys.pop(), None, *due))
        return Sums.of(Unpriced(player, self._why_unknown(player), None, *due))

    def _why_unknown(self, player: str | None) -> WhyUnpriced:
        def irrelevance(fact: OpenFact) -> tuple[bool, bool]:
            return bool(fact.charge and fact.charge.is_settled), fact.player != (player or "")

        return WHY_UNKNOWN[min(self.open_facts, key=irrelevance).field]


def _due(sums: Sums) -> int | Between:
    """What one player is due under one reading."""
    if sums.remedies or (sums.unpriced and sums.owed):
        return ANYTHING
    if sums.unpriced:
        return Between(sums.unpriced[0].at_least, sums.unpriced[0].at_most)
    return sum(debt.owed for debt in sums.owed)


def with_unknown_figures(
    case: Case, claims: Iterable[Claim], why: Unknown, *, is_a_floor: bool = False
) -> Case:
    """Return the case with these figures, and their players' sums, marked as not known.

    With `is_a_floor`, the true figures are at least those of the case.
    """
    right = case.correct or {}
    unknown = {claim: Between(right[claim], None) if is_a_floor else ANYTHING for claim in claims}
    players = dict.fromkeys(claim.player for claim in unknown if claim.player is not None)

    def sums(ruled: Claims, differences: Sequence[Difference]) -> Sums:
        def unpriced(player: str) -> Unpriced:
            money = Claim("amounts", player)
            has_floor = is_a_floor and money in ruled and money in right
            at_least = right[money] - ruled[money] if has_floor else None
            return Unpriced(player, WHY_UNKNOWN[why], at_least=at_least)

        found = case.sums(ruled, differences)
        known = (entry for entry in found.entries if entry.player not in players)
        return Sums.of(*known, *map(unpriced, players if differences else ()))

    return case._replace(correct={**right, **unknown}, sums=sums, unsure={*case.unsure, *players})


def with_unknown_end(
    case: Case, claims: Claims, players: Sequence[str], why: Unknown, known: Claims
) -> Case:
    """Return a reading in which play could have ended in any way, but for what is `known`."""
    unpriced = Sums.of(*(Unpriced(player, WHY_UNKNOWN[why]) for player in players))
    return case._replace(
        correct={**dict.fromkeys(claims, ANYTHING), **known},
        explain=lambda: (line for line in case.explain() if isinstance(line, DealAccount)),
        sums=lambda _, differences: unpriced if differences else Sums(),
        breach=None,
        deal=None,
        unsure=players,
    )


def rakes_to_try(raked: int, kept: int, rounding: str) -> Iterator[Decimal]:
    """Yield two percentages that, together with 0, cover every rake that could matter.

    The first is the simplest one that takes `kept` out of `raked`. The second is 100.
    """
    if 0 < kept < raked:
        least = Fraction(100 * kept - (50 if rounding == "half_up" else 0), raked)
        percents = (Decimal(f"{ceil(least * 10**places)}e-{places}") for places in count())
        yield next(each for each in percents if rake_on(raked, each, rounding) == kept)
    yield Decimal(100)


def narrowed(endings: Sequence[Ending], ruling: DealRuling, values: PointValues) -> list[Ending]:
    """Return the endings that fit the ruling best, and note which charges agree with it."""
    fitted = [_fitted(each, ruling, values) if each.open_charges else each for each in endings]
    if len(fitted) <= 1:
        return fitted

    def support(ending: Ending) -> int:
        if ending.fault and ending.fault.message.code == "two_winners":
            return -1  # No ruling fits two valid shows.
        stated = [each.fitting for each in ending.open_charges if each.decides_winner]
        return sum(1 if fitting else -1 for fitting in stated if fitting is not None)

    most = max(map(support, fitted))
    return [ending for ending in fitted if support(ending) == most]


def _fitted(ending: Ending, ruling: DealRuling, values: PointValues) -> Ending:
    deal, rules = ending.deal, values.rules
    traded: Mapping[str, int] = {}
    if rules.has_value_cards and not ending.fault:
        traded = priced_at(ending, {result.id: 0 for result in deal.results}, rules).nets
    results = []
    for result in deal.results:
        if charge := result.open_charge:
            if result.id == deal.winner:
                fitting = _as_the_winner(charge, deal, ruling, rules)
            else:
                fitting = _as_a_loser(charge, ruling, values, traded.get(result.id, 0))
            result = result._replace(open_charge=replace(charge, fitting=fitting))
        results.append(result)
    return ending._replace(deal=deal._replace(results=tuple(results)))


def _as_the_winner(
    charge: OpenCharge, deal: Settlement, ruling: DealRuling, rules: Rules
) -> Sequence[int] | None:
    telling = ruling.charges_alone if rules.has_value_cards else ruling
    if telling.gives_the_win_to(charge.player):
        return charge.possible
    if telling.winner is not None or charge.player in telling.losers:
        return ()
    # A ruling that charges a losing hand has taken the show to be valid.
    losing_hands = (each.id for each in deal.results if each.hand and not each.basis.declared_it)
    return None if telling.losers.isdisjoint(losing_hands) else charge.possible


def _as_a_loser(
    charge: OpenCharge, ruling: DealRuling, values: PointValues, traded: int
) -> Sequence[int] | None:
    """Return the charges that agree with all of the player's figures, or None if there are none."""
    player, rules = charge.player, values.rules
    points, net, amount = (
        each.get(player) for each in (ruling.points, ruling.nets, ruling.amounts)
    )
    if charge.decides_winner and ruling.winner == player:
        return ()
    if points is None and net is None and amount is None:
        is_told = charge.decides_winner and ruling.winner is not None and len(charge.possible) == 1
        return charge.possible if is_told else None

    def fits(each: int) -> bool:
        lost = rules.capped_loss(each - traded)
        if lost < 0:  # Value cards outweigh the charge. The gain then rests on the other seats too.
            is_net = net in (None, -lost) or rules.max_total_loss is not None
            return is_net and (amount is None or amount >= 0)
        return net in (None, -lost) and (amount is None or values.loss(player, lost) == -amount)

    return [each for each in charge.possible if points in (None, each) and fits(each)]


def settlements(
    ending: Ending, ruling: DealRuling, values: PointValues, *, thorough: bool
) -> Iterator[Settlement]:
    """Yield a narrowed ending at its lowest charges, at its highest, and at what lies between.

    The winner's figures follow from the total, so one choice of charges stands for each total.
    Those between are left out unless the ruling has a gain to test, or the caller is `thorough`.
    """
    if not (charges := ending.open_charges):
        yield ending.deal
        return
    by_total: dict[tuple[int, int], dict[str, int]] = {(0, 0): {}}
    for charge in charges:
        player, left = charge.player, charge.fitting or charge.possible
        is_wrong_anyway = charge.fitting is not None and not charge.fitting
        if is_wrong_anyway or not (thorough or ruling.gainers):
            as_ruled = [each for each in left if each == ruling.points.get(player)]
            left = sorted({left[0], left[-1], *as_ruled})
        costs = {each: values.loss(player, each) or 0 for each in left}
        by_total = {
            (points + each, money + cost): chosen | {player: each}
            for (points, money), chosen in paced(by_total.items())
            for each, cost in costs.items()
        }
    for total in paced(sorted(by_total)):
        yield priced_at(ending, by_total[total], values.rules)


def priced_at(ending: Ending, charges: Mapping[str, int], rules: Rules) -> Settlement:
    """Return who pays whom if these players have these charges."""
    results: list[PlayerResult] = [
        result._replace(points=charges[result.id]) if result.id in charges else result
        for result in ending.deal.results
    ]
    if ending.fault:
        return Settlement(None, tuple(results), ())
    return game_of(rules).transfers_for(ending.deal.winner, results, rules)
