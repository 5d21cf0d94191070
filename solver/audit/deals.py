"""Auditing one deal, from how it ended for each player."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from solver.audit.deal_sums import CutShort, sums_at_the_end
from solver.audit.dispute import Dispute
from solver.audit.findings import (
    ABOUT_MONEY,
    Case,
    Claim,
    Claims,
    DealRuling,
    JudgedHand,
    Value,
    find,
)
from solver.audit.readings import (
    OpenFact,
    Readings,
    narrowed,
    priced_at,
    rakes_to_try,
    settlements,
    with_unknown_figures,
)
from solver.audit.sums import PointValues
from solver.deal import (
    FINISHING,
    Deal,
    Ending,
    Outcome,
    PlayerResult,
    Seat,
    Settlement,
    Unknown,
    own_point_values,
    paid,
)
from solver.errors import Refusal
from solver.games import game_of
from solver.messages import N_, Message, Money, Paragraph, Points, Whom
from solver.money import rake_on
from solver.rules import Rules

_TOTALS = ("net", "amounts")


def deal_readings(
    deal: Deal, dispute: Dispute, claims: Claims, rules: Rules, *, for_sums: bool
) -> Readings:
    """Settle a deal under each reading of what it leaves open."""
    game, ruling = game_of(rules), DealRuling.among(claims)
    stand_ins = stand_ins_for(deal, dispute, ruling, rules)
    seats = (*deal.players, *stand_ins)
    if dispute.is_audit:
        endings = game.endings(seats, game.table_of(deal, rules), deal, void=deal.void)
    else:
        endings = [Ending(game.settle(deal, rules))]
    if stand_ins:
        endings = list(without_charges_for(stand_ins, endings, deal, ruling, rules))
    values = PointValues.at(deal.players, deal, rules)
    if any(seat.point_value not in (None, deal.point_value) for seat in deal.players):
        # The value climbed, and a winner is sent with none, so it is not known what they would pay.
        winners = {ending.deal.winner for ending in endings}
        bare = [seat.id for seat in deal.players if seat.point_value is None]
        values = PointValues.at(deal.players, deal, rules, winners.intersection(bare))
    audit = DealAudit(deal.players, dispute, claims, values, absent=[seat.id for seat in stand_ins])
    return audit.readings(endings, for_sums=for_sums)


class DealAudit:
    """Turns the endings of one deal into its readings, with their money."""

    def __init__(
        self,
        seats: Sequence[Seat],
        dispute: Dispute,
        claims: Claims,
        values: PointValues,
        *,
        absent: Collection[str] = (),
        played_on: Sequence[str] = (),
    ) -> None:
        self.seats, self.dispute, self.claims, self.values = seats, dispute, claims, values
        self.absent, self.played_on = absent, played_on
        self.ruling, self.rules = DealRuling.among(claims), values.rules

    def readings(self, endings: Sequence[Ending], *, for_sums: bool) -> Readings:
        """Return the readings that the ruling leaves of these endings."""
        lacks_cards = any(Unknown.HAND in c.unknown for each in endings for c in each.open_charges)
        # What value cards pay is not known without every hand.
        lacks_value_cards = self.rules.has_value_cards and (lacks_cards or bool(self.absent))
        left = narrowed(
            endings, self.ruling.charges_alone if lacks_value_cards else self.ruling, self.values
        )
        cases = [
            self._cut_short(deal) if ending.fault else self._ended(deal)
            for ending in left
            for deal in settlements(ending, self.ruling, self.values, thorough=for_sums)
        ]
        open_facts = list(self._open_charges(left))
        ended = [case.deal for case in cases if case.deal]
        has_several = len(ended) > 1
        lacks_seats = bool(self.absent) or any(map(self._suggests_a_missing_seat, ended))
        if self._is_rake_open(cases):
            cases += [case for deal in ended for case in self._at_other_rakes(deal)]
            amounts = [each for each in self._claims_on_gainers(ended) if each.field == "amounts"]
            open_facts.append(OpenFact("", Unknown.RAKE_PERCENT, amounts))
        if lacks_seats:
            cases = [self._with_unknown_money(case, Unknown.SEAT_COUNT) for case in cases]
            # One who seems to be the last player in may have lost to a player who is left out.
            last_in = {s.id for s in self.seats if s.is_in} & {deal.winner for deal in ended}
            affects = [claim for claim in self.claims if claim.player in last_in]
            open_facts.append(
                OpenFact("", Unknown.SEAT_COUNT, affects + self._claims_on_gainers(ended))
            )
        elif lacks_value_cards:
            cases = [self._with_unknown_money(case, Unknown.HAND) for case in cases]
        elif self.rules.has_value_cards and has_several:
            cases = [self._with_unknown_shares(case, open_facts[0].field) for case in cases]
        return Readings(self.claims, cases, open_facts)

    def _ended(self, deal: Settlement, rake_percent: Decimal | None = None) -> Case:
        values = self.values
        if rake_percent is not None:
            values = values._replace(stakes=replace(values.stakes, rake_percent=rake_percent))
        deal = paid(deal, values.stakes, own_point_values(self.seats), self.rules)
        case = case_ended(deal, values, self.played_on)
        if not self.absent:
            return case

        def explain() -> Iterator[Message]:
            return (line for line in case.explain() if line.players.isdisjoint(self.absent))

        return case._replace(judged=None, explain=explain)

    def _cut_short(self, out: Settlement) -> Case:
        results = [result for result in out.results if result.id not in self.absent]
        shows = [result for result in results if result.basis.declared_it]

        def explain() -> Iterator[Message]:
            yield from explain_charges(shows, self.rules)
            yield Message(
                "Nobody has won, so play should have gone on. Its result cannot be known."
            )
            yield from explain_charges([each for each in results if each not in shows], self.rules)

        # In gin, a knock that is too high has no charge of its own.
        charged = results if not game_of(self.rules).charge_needs_both_hands else []
        stood = CutShort(
            [seat.id for seat in self.seats], charged, self.values, left_the_rules=True
        )
        return case_cut_short(stood, explain, judged_hands(shows))

    def _open_charges(self, endings: Sequence[Ending]) -> Iterator[OpenFact]:
        charges = {each.player: each for ending in endings[::-1] for each in ending.open_charges}
        if not charges:
            return
        gains = self._claims_on_gainers([ending.deal for ending in endings])
        gone = {seat.id for seat in self.seats if not seat.is_in and seat.outcome not in FINISHING}
        for charge in (charges[seat.id] for seat in self.seats if seat.id in charges):
            affects = [
                claim
                for claim in self.claims
                if claim.player == charge.player
                or claim in gains
                or (charge.decides_winner and claim.player not in gone)
            ]
            yield from OpenFact.behind(charge, affects)

    def _collectors(self, deal: Settlement) -> list[str]:
        """The players whose money rests on the other seats."""
        if not self.rules.has_value_cards:
            return [deal.winner] if deal.winner else []
        return [seat.id for seat in self.seats if seat.is_in or seat.id == deal.winner]

    def _claims_on_gainers(self, deals: Sequence[Settlement]) -> list[Claim]:
        players = {player for deal in deals for player in self._collectors(deal)}
        return [
            claim for claim in self.claims if claim.player in players and claim.field in _TOTALS
        ]

    def _ruled_money(self, deal: Settlement) -> dict[str, int]:
        """Each player's amount as the ruling states or implies it, or else the right one."""
        money = {result.id: result.amount or 0 for result in deal.results}
        if self.ruling.amounts.keys() >= money.keys():
            return dict(self.ruling.amounts)
        lost = {player: self.rules.capped_loss(n) for player, n in self.ruling.points.items() if n}
        if self.rules.has_value_cards:
            lost = {}  # A charge is only a part of a loss.
        lost |= {player: -net for player, net in self.ruling.nets.items() if net < 0}
        money |= {player: -(self.values.loss(player, n) or 0) for player, n in lost.items()}
        return money | dict(self.ruling.amounts)

    def _suggests_a_missing_seat(self, deal: Settlement) -> bool:
        """Whether the winner got more than the platform's own charges account for."""
        is_whole = self.dispute.seat_count or len(self.seats) == self.rules.max_players
        if is_whole or not self.dispute.lacks(Unknown.SEAT_COUNT):
            return False
        ruling, surpluses = self.ruling, []
        if any(net > 0 for net in ruling.nets.values()) or len(ruling.nets) == len(self.seats):
            charged = {player: -self.rules.capped_loss(n) for player, n in ruling.points.items()}
            nets = deal.nets | ({} if self.rules.has_value_cards else charged) | dict(ruling.nets)
            surpluses.append(sum(nets.values()))
        if ruling.amounts:
            money = self._ruled_money(deal).values()
            lost = -sum(amount for amount in money if amount < 0)
            surplus = sum(money) + rake_on(lost, self.values.stakes.rake, self.rules.rake_rounding)
            surpluses.append(
                max(surplus, 0) if self.dispute.lacks(Unknown.RAKE_PERCENT) else surplus
            )
        # With value cards, the player who is left out may have gained.
        return any(each > 0 or (each and self.rules.has_value_cards) for each in surpluses)

    def _is_rake_open(self, cases: list[Case]) -> bool:
        stakes = self.values.stakes
        if stakes.point_value is None:
            return False
        if self.dispute.lacks(Unknown.RAKE_PERCENT):
            return bool(self.ruling.amounts) or any(find(self.claims, case)[1] for case in cases)
        if stakes.rake_percent is not None or max(self.ruling.amounts.values(), default=-1) < 0:
            return False
        surpluses = [sum(self._ruled_money(case.deal).values()) for case in cases if case.deal]
        return 0 not in surpluses and any(surplus < 0 for surplus in surpluses)

    def _at_other_rakes(self, deal: Settlement) -> Iterator[Case]:
        lost = -sum(min(result.amount or 0, 0) for result in deal.results)
        gained = sum(amount for amount in self._ruled_money(deal).values() if amount > 0)
        for percent in rakes_to_try(lost, lost - gained, self.rules.rake_rounding):
            yield self._ended(deal, percent)

    def _with_unknown_money(self, case: Case, why: Unknown) -> Case:
        if not case.deal:
            return case
        # Another winner by the ruling may have won from a player who is left out, too.
        other_winners = [
            player for player in self.ruling.gainers if self.ruling.points.get(player) == 0
        ]
        players = [*self._collectors(case.deal), *self.absent, *other_winners]
        figures = _figures_of(players, case)
        case = with_unknown_figures(case, figures, why, is_a_floor=not self.rules.has_value_cards)

        def sums_of_those_sent(*found: Value) -> Value:
            return case.sums(*found).without(self.absent)

        return case._replace(sums=sums_of_those_sent)

    def _with_unknown_shares(self, case: Case, why: Unknown) -> Case:
        """Gainers share the money in proportion, so the total does not fix what each one gets."""
        gainers = [player for player, net in case.deal.nets.items() if net > 0] if case.deal else []
        return (
            with_unknown_figures(case, _figures_of(gainers, case), why)
            if len(gainers) > 1
            else case
        )


def _figures_of(players: Collection[str], case: Case) -> list[Claim]:
    return [each for each in case.correct or () if each.player in players and each.field in _TOTALS]


def case_cut_short(
    stood: CutShort, explain: Callable[[], Iterable[Message]], hands: Iterable[JudgedHand]
) -> Case:
    """Return the case for a deal whose true end is not known."""
    currency = stood.values.stakes.currency
    return Case(None, explain, stood.sums, hands=tuple(hands), currency=currency)


def case_ended(deal: Settlement, values: PointValues, played_on: Sequence[str] = ()) -> Case:
    """Return the case for a deal whose true end is known. Some may have `played_on` past it."""
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    for result, net in zip(deal.results, deal.nets.values(), strict=True):
        correct[Claim("points", result.id)] = result.points
        correct[Claim("net", result.id)] = net
        if result.amount is not None:
            correct[Claim("amounts", result.id)] = result.amount
    return Case(
        correct,
        partial(explain_deal, deal, values.rules),
        partial(sums_at_the_end, deal, values, played_on),
        judged=deal,
        hands=judged_hands(deal.results),
        currency=values.stakes.currency,
        deal=deal,
    )


def explain_charges(results: Iterable[PlayerResult], rules: Rules) -> Iterator[Message]:
    for result in results:
        yield from game_of(rules).explain_charge(result)


def explain_deal(deal: Settlement, rules: Rules) -> Iterator[Message]:
    """Yield how each player's points come about, and what a point is worth."""
    yield from explain_charges(deal.results, rules)
    if not deal.is_plain:
        yield from game_of(rules).explain_transfers(deal)
        for player, net in deal.nets.items():
            template = N_("In all, {whom} gains {points}.")
            if net < 0:
                template = N_("In all, {whom} loses {points}.")
            yield Message(template, code=ABOUT_MONEY, whom=Whom(player), points=Points(abs(net)))
    if not deal.stakes or (value := deal.stakes.point_value) is None or deal.winner is None:
        return
    yield Paragraph(
        Message("A point is worth {value}.", value=Money(value)),
        Message(_who_collects(deal), rake=deal.stakes.currency.figure(deal.rake or 0)),
        code=ABOUT_MONEY,
        about=list(deal.nets),  # The rake tells a loser what the others paid.
    )
    for result in deal.results:
        if result.point_value is not None and result.point_value != value:
            template = N_("For {whom}, a point is worth {value}.")
            yield Message(template, whom=Whom(result.id), value=Money(result.point_value))


def _who_collects(deal: Settlement) -> str:
    if deal.is_plain and deal.rake:
        return N_("The winner collects what the others pay, less a rake of {rake}.")
    if deal.is_plain:
        return N_("The winner collects what the others pay.")
    if deal.rake:
        return N_("Those with a net gain share what the others pay, less a rake of {rake}.")
    return N_("Those with a net gain share what the others pay.")


def judged_hands(results: Iterable[PlayerResult]) -> tuple[JudgedHand, ...]:
    """Return the hands of those players whose cards were judged."""
    return tuple(
        [JudgedHand(each.id, each.basis.declared_it, each.hand) for each in results if each.hand]
    )


def stand_ins_for(deal: Deal, dispute: Dispute, ruling: DealRuling, rules: Rules) -> list[Seat]:
    """Return a seat for each player who is known to be left out."""
    sent = len(deal.players)
    count = dispute.seat_count or (max(sent, 2) if dispute.lacks(Unknown.SEAT_COUNT) else sent)
    if count < sent:
        detail = f"seat_count is {count}, and the deal has {sent} players."
        raise Refusal("contradictory_fields", detail, "players")
    if count == sent:
        return []
    losers = (ruling.charges_alone if rules.has_value_cards else ruling).losers
    may_have_won = {seat.outcome for seat in deal.players if seat.id not in losers}
    has_show = any(seat.outcome is Outcome.SHOW for seat in deal.players)
    if not may_have_won.isdisjoint(FINISHING) or (has_show and rules.wrong_show_ends_deal):
        outcomes = [Outcome.IN_PLAY] * (count - sent)
    elif Outcome.IN_PLAY in may_have_won and sum(seat.is_in for seat in deal.players) == 1:
        outcomes = [Outcome.LEFT_TABLE] * (count - sent)
    else:
        winner = game_of(rules).winning_outcome or Outcome.KNOCK
        outcomes = [winner, *[Outcome.IN_PLAY] * (count - sent - 1)]
    return [Seat(f"\0{place}", outcome) for place, outcome in enumerate(outcomes)]


def without_charges_for(
    stand_ins: list[Seat], endings: list[Ending], deal: Deal, ruling: DealRuling, rules: Rules
) -> Iterator[Ending]:
    """Yield the endings with nothing paid by the stand-ins."""
    absent, first = [seat.id for seat in stand_ins], stand_ins[0]
    if first.outcome in FINISHING:
        # It won, unless its wrong show ended the deal and so nobody who was still in has paid.
        has_paid = any(seat.is_in and seat.id in ruling.losers for seat in deal.players)
        winner = None if rules.wrong_show_ends_deal and not has_paid else first.id
        endings = [each for each in endings if each.deal.winner == winner] or endings
    for ending in endings:
        results = tuple(
            result._replace(points=0, working=(), open_charge=None)
            if result.id in absent
            else result
            for result in ending.deal.results
        )
        bare = ending._replace(deal=ending.deal._replace(results=results))
        yield ending._replace(deal=priced_at(bare, {}, rules))
