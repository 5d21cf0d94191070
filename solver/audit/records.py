"""Auditing the record of a deal: where it ended or left the rules, and what its seeds show."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from solver.accounts import WrongShow
from solver.audit.deal_sums import CutShort
from solver.audit.deals import DealAudit, case_cut_short, case_ended, charges
from solver.audit.dispute import Dispute
from solver.audit.facts import (
    EndedBefore,
    Fairness,
    FromAnotherShoe,
    IllegalMove,
    Offence,
    PlainAuditFact,
    WrongShowAt,
)
from solver.audit.findings import Breach, Case, Claims, DealRuling, JudgedHand
from solver.audit.house_rules import other_shoes
from solver.audit.readings import OpenFact, Readings, narrowed, with_unknown_end
from solver.audit.sums import PointValues
from solver.deal import Ending, OpenCharge, Outcome, Seat, Settlement, Unknown, open_charge
from solver.errors import Refusal
from solver.facts import Fact
from solver.games import game_of
from solver.play import facts
from solver.play.facts import ShortShoe
from solver.play.record import (
    NOT_PLAYING_ON,
    Discard,
    Draw,
    PlayersMove,
    Record,
    Replay,
    Reshuffle,
    Violation,
)
from solver.rules import Rules
from solver.shuffle import starter_by
from solver.table import Table


def record_readings(
    record: Record, dispute: Dispute, claims: Claims, rules: Rules, *, for_sums: bool
) -> Readings:
    """Replay a record, and find the end that the ruling is held against."""
    replay = game_of(rules).replay(record, rules)
    if replay.is_over:
        found = _record_that_ended(record, replay, dispute, claims, for_sums)
    else:
        found = Readings(claims, [_record_cut_short(record, replay, rules)])
    illegal, fairness = replay.violation, fairness_of([ReplayedRecord(record, replay)])
    ended = (EndedBefore(illegal.move),) if illegal and replay.is_over else ()
    cases = [
        case._replace(
            judged=replay,
            account=(*ended, *case.account),
            breach=illegal and Breach(*illegal),
            warnings=replay.warnings,
            fairness=fairness,
        )
        for case in found.cases
    ]
    found = Readings(claims, cases, found.open_facts)
    if dispute.is_audit and (whole := with_whole_stock(record, replay, rules)):
        again = partial(record_readings, whole, dispute, claims, rules, for_sums=for_sums)
        return with_a_longer_stock(found, again, record.players)
    return found


def with_whole_stock(record: Record, replay: Replay, rules: Rules) -> Record | None:
    """Return the record with the rest of the shoe under its stock, if it draws past that stock."""
    short = next((fact for fact in replay.warnings if isinstance(fact, ShortShoe)), None)
    if record.stock_size is not None or short is None:
        return None
    first_stock = list(takewhile(lambda move: not isinstance(move, Reshuffle), record.moves))
    draws = sum(isinstance(move, Draw) and move.pile == "stock" for move in first_stock)
    listed = len(record.stock or ())
    size = listed + short.least + rules.decks * rules.printed_jokers_per_deck - short.accounted
    if len(first_stock) < len(record.moves):
        size = min(size, draws)  # A reshuffle shows where the stock ran out.
    # Gin ends at the wall, while the stock still has cards.
    is_at_the_wall = replay.violation and any(s.outcome is Outcome.WALL for s in replay.seats())
    is_past = draws > listed or is_at_the_wall
    return replace(record, stock_size=size) if is_past and size > listed else None


def with_a_longer_stock(
    found: Readings, again: Callable[[], Readings], players: Sequence[str]
) -> Readings:
    """Add the readings in which a stock went on below the cards that are listed."""
    open_facts = [OpenFact("", Unknown.STOCK_SIZE, list(found.claims))]
    try:
        whole = again()
    except Refusal:  # A deeper draw does not name its card.
        cases = [with_unknown_end(found.nearest, found.claims, players, Unknown.STOCK_SIZE, {})]
        return Readings(found.claims, cases, open_facts)
    return Readings(found.claims, [*whole.cases, *found.cases], [*open_facts, *whole.open_facts])


def _record_that_ended(
    record: Record, replay: Replay, dispute: Dispute, claims: Claims, for_sums: bool
) -> Readings:
    """Return the readings at the point where the rules end the deal, whatever the log says next."""
    rules, ruling = replay.table.rules, DealRuling.among(claims)
    end = true_end(record, replay, ruling)
    still_in = [seat.id for seat in end.seats if seat.is_in or seat.id == end.deal.winner]
    values = _point_values(record, replay, rules, still_in if end.was_denied or end.went_on else ())
    played_on = still_in if end.went_on else []
    endings = end.endings(record, ruling, values)
    audit = DealAudit(end.seats, dispute, claims, values, played_on=played_on)
    return audit.readings(endings, for_sums=for_sums)


class End(NamedTuple):
    """A deal at the point where the rules end it, and whether the platform saw that end."""

    deal: Settlement
    seats: Sequence[Seat]
    table: Table
    was_denied: bool  # The ruling has another winner.
    went_on: bool

    def endings(self, record: Record, ruling: DealRuling, values: PointValues) -> list[Ending]:
        """Return the ending as it is logged, unless the ruling points to a lost submission."""
        deal, game = self.deal, game_of(values.rules)
        # A platform that missed the end asked nobody to submit. In gin, groups can change who won.
        was_missed = self.went_on and not ruling.gives_the_win_to(deal.winner or "")
        if was_missed or (self.was_denied and not game.charge_needs_both_hands):
            return [Ending(deal)]
        correct = case_ended(deal, values).correct or {}
        wrong = {claim for claim, ruled in ruling.claims.items() if correct.get(claim) != ruled}
        silent = [seat.id for seat in self.seats if seat.submitted is False]
        if not wrong or not silent:
            return [Ending(deal)]

        def if_submitted_by(players: Collection[str]) -> list[Ending]:
            seats = [replace(s, submitted=True) if s.id in players else s for s in self.seats]
            return [_opened(each, deal) for each in game.endings(seats, self.table, record)]

        left = narrowed(if_submitted_by(silent), ruling, values)
        charges = [charge for ending in left for charge in ending.open_charges]
        # With value cards, a net can be wrong because of another seat, but a charge cannot.
        telling = [c for c in wrong if c.field == "points" or c.player not in ruling.points]
        misruled = {claim.player for claim in telling}
        is_gain_wrong = any(claim.player == deal.winner for claim in wrong)
        if game.charge_needs_both_hands:  # The one submission sets both players' figures.
            fits = all(charge.fitting is None or charge.fitting for charge in charges)
            return if_submitted_by(silent) if fits else [Ending(deal)]
        submitted = [
            charge.player
            for charge in charges
            if (charge.player in misruled and charge.fitting)
            or (is_gain_wrong and charge.fitting is None)
        ]
        return if_submitted_by(submitted) if submitted else [Ending(deal)]


def _opened(ending: Ending, as_logged: Settlement) -> Ending:
    """Mark as open each charge that any submission would change, though all to the same one."""
    results = []
    for result, logged in zip(ending.deal.results, as_logged.results, strict=True):
        if result.points != logged.points and not open_charge(result):
            possible = tuple(sorted((result.points, logged.points)))
            result = result._replace(working=OpenCharge(result.id, (Unknown.GROUPS,), possible))
        results.append(result)
    return ending._replace(deal=replace(ending.deal, results=tuple(results)))


def true_end(record: Record, replay: Replay, ruling: DealRuling) -> End:
    """Return the end of a deal that is over, whatever its log says next."""
    rules, illegal = replay.table.rules, replay.violation
    game = game_of(rules)
    seats = game.seats_at_end(record, rules) if illegal else replay.seats()
    table = replay.table
    deal = replay.settlement or game.settle_seats(seats, table, record, void=replay.is_void)
    was_denied = deal.winner is not None and _denies_the_win(ruling, deal.winner, rules)
    went_on = illegal is not None and not all(
        isinstance(move, NOT_PLAYING_ON) for move in record.moves[illegal.move :]
    )
    # A platform that missed the end asked nobody to submit.
    if (was_denied or went_on) and rules.unsubmitted_hand != "best":
        table = table._replace(rules=rules.changed({"unsubmitted_hand": "best"}))
        deal = game.settle_seats(seats, table, record, void=replay.is_void)
    return End(deal, seats, table, was_denied, went_on)


def _denies_the_win(ruling: DealRuling, winner: str, rules: Rules) -> bool:
    losers = (ruling.charges_alone if rules.has_value_cards else ruling).losers
    return winner in losers if ruling.winner is None else ruling.winner != winner


def _record_cut_short(record: Record, replay: Replay, rules: Rules) -> Case:
    illegal = replay.violation
    account = list(why_no_result(record, replay))
    for show in replay.shows:  # All are wrong, or the deal would be over.
        account += WrongShowAt(show.player, show.move), WrongShow(show.player, show.hand)
    seats = replay.seats()
    stood = CutShort(
        record.players,
        game_of(rules).already_out(seats, rules),
        _point_values(record, replay, rules, [seat.id for seat in seats if seat.is_in and illegal]),
        went_astray=illegal is not None,
        last_to_show=replay.last_to_show,
    )
    account += charges(stood.already_out, rules)
    return case_cut_short(
        stood, account, [JudgedHand(show.player, True, show.hand) for show in replay.shows]
    )


def why_no_result(record: Record, replay: Replay) -> Iterator[Fact]:
    """Yield why a record has no end. A card that is not the seeds' is no player's fault."""
    if replay.violation is None:
        yield PlainAuditFact.RECORD_UNFINISHED
    elif fails_its_seeds(replay):
        yield PlainAuditFact.FAILS_ITS_SEEDS
    else:
        yield IllegalMove(replay.violation.move)
        yield _offence(replay.violation, record)


def _offence(illegal: Violation, record: Record) -> Offence:
    """Return the illegal move's fault, with the players whose cards it may reveal.

    That is its player and those it names, or everyone for a move that is nobody's.
    """
    move = record.moves[illegal.move] if record.moves else None
    movers = [move.player] if isinstance(move, PlayersMove) else record.players
    return Offence(illegal.fact, {*movers, *illegal.fact.players})


def _point_values(
    record: Record, replay: Replay, rules: Rules, played_on: Sequence[str]
) -> PointValues:
    """Return the point values, less those that may have climbed after the replay stopped."""
    seats = replay.seats()
    may_climb = [
        seat.id
        for seat in seats
        if seat.id in played_on
        and record.point_value_step
        and seat.point_value != record.point_value_max
    ]
    return PointValues.at(seats, record, rules, unknown=may_climb)


_TOO_MANY_FOR_CHANCE = 10  # Discards that a hand from other seeds would all hold.


class ReplayedRecord(NamedTuple):
    """A record, and what replaying it found."""

    record: Record
    replay: Replay


def fails_its_seeds(replay: Replay) -> bool:
    """Return whether a record's violation is a card or a commitment that is not the seeds'."""
    return bool(replay.seed_faults) or (
        replay.violation is not None and isinstance(replay.violation.fact, facts.SeedFault)
    )


def shows_its_shoe(record: Record) -> bool:
    """Return whether a record has seeds, and names too many cards to fit a shoe by chance."""
    discards = sum(isinstance(move, Discard) for move in record.moves)
    return record.shuffle is not None and (bool(record.hands) or discards >= _TOO_MANY_FOR_CHANCE)


def fairness_of(deals: Sequence[ReplayedRecord]) -> tuple[Fact, ...]:
    """Return the facts about those deals that have seeds. Play stops at one that fails."""
    seeded = [deal for deal in deals if deal.record.shuffle]
    if not seeded:
        return ()
    if fails_its_seeds(seeded[-1].replay):
        return tuple(_faults(*seeded[-1]))
    return *_what_is_shown(seeded), *_what_is_left_open([record for record, _ in seeded])


def _what_is_shown(deals: Sequence[ReplayedRecord]) -> Iterator[Fact]:
    if faults := [replay.violation.fact for _, replay in deals if replay.violation]:
        yield Fairness.CHECKED_IN_PART
        if any(isinstance(fault, facts.CardNotHeld | facts.NotTheHand) for fault in faults):
            yield Fairness.MAY_BE_MISDEALT
        return
    are_listed = all(len(record.hands or ()) == len(record.players) for record, _ in deals)
    yield Fairness.FROM_SEEDS if are_listed else Fairness.HANDS_WORKED_OUT
    if all(record.shuffle and record.shuffle.commitment for record, _ in deals):
        yield Fairness.COMMITTED


def _what_is_left_open(records: Sequence[Record]) -> Iterator[Fact]:
    deals = [(record, record.shuffle) for record in records if record.shuffle]
    if not all(seeds.commitment for _, seeds in deals):
        yield Fairness.NOT_COMMITTED
    if not all(any(seeds.client_seeds) for _, seeds in deals):
        yield Fairness.NO_CLIENT_SEED
    if any(each.first_player not in (None, starter_by(s, each.players)) for each, s in deals):
        yield Fairness.STARTER_CHOSEN
    yield Fairness.MAY_BE_KNOWN


def _faults(record: Record, replay: Replay) -> Iterator[Fact]:
    assert replay.violation
    move, first = replay.violation
    if first is facts.PlainMoveFault.WRONG_COMMITMENT:
        yield first
        return
    yield Fairness.NOT_FROM_SEEDS
    # A card of the stock is private to whoever drew it.
    draws = (each for each in record.moves[move:] if isinstance(each, Draw))
    drawers = [draw.player for draw in draws if draw.pile == "stock"]
    for fault in replay.seed_faults or (first,):
        if isinstance(fault, facts.StockNotFromSeeds):
            yield Offence(fault, drawers[fault.place : fault.place + 1])
        else:
            yield (
                Offence(fault, drawers[:1]) if isinstance(fault, facts.DrawNotFromSeeds) else fault
            )
    if replay.seed_faults and record.hands:
        for _, rules in other_shoes(replay.table.rules):
            with suppress(Refusal):
                if not game_of(rules).start(record, rules).seed_faults:
                    yield FromAnotherShoe(rules.decks, rules.printed_jokers_per_deck)
