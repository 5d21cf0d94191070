"""Auditing the record of a deal: where it ended or left the rules, and what its seeds show."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from solver.audit.deal_sums import CutShort
from solver.audit.deals import DealAudit, case_cut_short, case_ended, explain_charges
from solver.audit.dispute import Dispute
from solver.audit.findings import Breach, Case, Claims, DealRuling, JudgedHand
from solver.audit.readings import OpenFact, Readings, narrowed, with_unknown_end
from solver.audit.sums import PointValues
from solver.cards import DECK
from solver.deal import Ending, OpenCharge, Outcome, Seat, Settlement, Unknown
from solver.errors import Refusal
from solver.games import game_of
from solver.messages import N_, Message, Nth, Who, Whom
from solver.play.piles import WrongStockCard, cards_accounted_for, short_shoe
from solver.play.record import (
    NOT_PLAYING_ON,
    Discard,
    Draw,
    PlayersMove,
    Record,
    Replay,
    Reshuffle,
)
from solver.rules import Rules
from solver.rules.changes import other_shoes
from solver.shuffle import WRONG_COMMITMENT, starter_by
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

    def explain(case: Case) -> Iterator[Message]:
        if illegal and replay.is_over:
            yield Message(
                "The deal had ended before the record's {nth} move, which is illegal. That end is "
                "the one that counts.",
                nth=Nth(illegal.move),
            )
        yield from case.explain()

    cases = [
        case._replace(
            judged=replay,
            explain=partial(explain, case),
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
    if record.stock_size is not None or not any(short_shoe(replay.layout, replay.table)):
        return None
    first_stock = list(takewhile(lambda move: not isinstance(move, Reshuffle), record.moves))
    draws = sum(isinstance(move, Draw) and move.pile == "stock" for move in first_stock)
    listed = len(record.stock or ())
    shoe = rules.decks * (len(DECK) + rules.printed_jokers_per_deck)
    size = listed + shoe - cards_accounted_for(replay.layout, replay.table)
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
            seats = [s._replace(submitted=True) if s.id in players else s for s in self.seats]
            return [
                _with_open_charges(each, deal) for each in game.endings(seats, self.table, record)
            ]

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


def _with_open_charges(ending: Ending, as_logged: Settlement) -> Ending:
    """Mark a charge as open if it differs from the charge in the deal as it was logged."""
    results = []
    for result, logged in zip(ending.deal.results, as_logged.results, strict=True):
        if result.points != logged.points and not result.open_charge:
            possible = tuple(sorted((result.points, logged.points)))
            result = result._replace(open_charge=OpenCharge(result.id, (Unknown.GROUPS,), possible))
        results.append(result)
    return ending._replace(deal=ending.deal._replace(results=tuple(results)))


def true_end(record: Record, replay: Replay, ruling: DealRuling) -> End:
    """Return the end of a deal that is over, whatever its log says next."""
    rules, illegal = replay.table.rules, replay.violation
    game = game_of(rules)
    seats, table = replay.seats(), replay.table
    if illegal and isinstance(record.moves[illegal.move], NOT_PLAYING_ON):
        seats = game.seats_at_end(record, rules)  # Legal submissions may follow a stray move.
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
    seats = replay.seats()
    stood = CutShort(
        record.players,
        game_of(rules).already_out(seats, rules),
        _point_values(record, replay, rules, [seat.id for seat in seats if seat.is_in and illegal]),
        left_the_rules=illegal is not None,
        last_to_show=replay.last_to_show,
    )

    def explain() -> Iterator[Message]:
        yield from why_no_result(record, replay)
        for player, move, hand in replay.shows:  # All are wrong, or the deal would be over.
            template = N_("The {nth} move, by {whom}, is a wrong show.")
            yield Message(template, nth=Nth(move), who=Who(player), whom=Whom(player))
            for line in game_of(rules).explain_wrong_show(hand):
                yield line.also_about(player)
        yield from explain_charges(stood.already_out, rules)

    hands = [JudgedHand(show.player, True, show.hand) for show in replay.shows]
    return case_cut_short(stood, explain, hands)


def why_no_result(record: Record, replay: Replay) -> Iterator[Message]:
    """Yield why a record has no end. A card that is not the seeds' is no player's fault."""
    if replay.violation is None:
        yield Message("The record ends before anyone has won.")
    elif fails_its_seeds(replay):
        yield Message("The deal fails the check of its seeds, so it has no result.")
    else:
        place, fault = replay.violation
        template = N_("The record's {nth} move is illegal, so it has no result.")
        yield Message(template, nth=Nth(place), turn=len(replay.turns) + 1)
        # It may show the cards of whoever moved, or for a move that is nobody's, of anyone.
        move = record.moves[place] if record.moves else None
        movers = [move.player] if isinstance(move, PlayersMove) else record.players
        yield fault.also_about(*movers)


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
        replay.violation is not None and replay.violation.message.code == "not_from_seeds"
    )


def shows_its_shoe(record: Record) -> bool:
    """Return whether a record has seeds, and names too many cards to fit a shoe by chance."""
    discards = sum(isinstance(move, Discard) for move in record.moves)
    return record.shuffle is not None and (bool(record.hands) or discards >= _TOO_MANY_FOR_CHANCE)


def fairness_of(deals: Sequence[ReplayedRecord]) -> tuple[Message, ...]:
    """Return what the seeds show about the deals that have them. Play stops at one that fails."""
    seeded = [deal for deal in deals if deal.record.shuffle]
    if not seeded:
        return ()
    if fails_its_seeds(seeded[-1].replay):
        return tuple(_faults(*seeded[-1]))
    return *_what_is_shown(seeded), *_what_is_left_open([record for record, _ in seeded])


def _what_is_shown(deals: Sequence[ReplayedRecord]) -> Iterator[Message]:
    if faults := [replay.violation.message for _, replay in deals if replay.violation]:
        yield Message(
            "A record has an illegal move. Its cards were checked against the seeds only up to "
            "there."
        )
        if any(fault.code == "card_not_held" for fault in faults):
            yield Message(
                "That move may be illegal only because the platform dealt other cards than the "
                "seeds give."
            )
        return
    if all(len(record.hands or ()) == len(record.players) for record, _ in deals):
        yield Message("Every card on record is the card that the seeds give.")
    elif any(record.hands for record, _ in deals):
        yield Message(
            "The hands on record are those that the seeds give. Any other hand was only worked out "
            "from the seeds."
        )
    else:
        yield Message(
            "The hands were worked out from the seeds, and nothing on record contradicts them. "
            "Compare them with the hands that were really dealt."
        )
    if all(record.shuffle and record.shuffle.commitment for record, _ in deals):
        yield Message(
            "The platform's seed matches its commitment. So these cards were decided before play, "
            "provided that the players were shown the commitment before the deal."
        )


def _what_is_left_open(records: Sequence[Record]) -> Iterator[Message]:
    deals = [(record, record.shuffle) for record in records if record.shuffle]
    if not all(seeds.commitment for _, seeds in deals):
        yield Message(
            "A commitment is missing, so this does not show that the cards were decided before "
            "play."
        )
    if not all(any(seeds.client_seeds) for _, seeds in deals):
        yield Message(
            "A shuffle had no seed from any player, so the platform could have chosen its cards."
        )
    if any(each.first_player not in (None, starter_by(s, each.players)) for each, s in deals):
        yield Message(
            "A deal was started by another player than the seeds choose. That was the platform's "
            "choice, which its own rules may explain."
        )
    yield Message(
        "This does not show that the cards were kept secret. Whoever knows the seeds knows the "
        "cards."
    )


def _faults(record: Record, replay: Replay) -> Iterator[Message]:
    assert replay.violation
    move, first = replay.violation
    if first is WRONG_COMMITMENT:
        yield first
        return
    yield Message("Not every card was the card that the seeds give.")
    draws = (each for each in record.moves[move:] if isinstance(each, Draw))
    drawers = [draw.player for draw in draws if draw.pile == "stock"]
    for fault in replay.seed_faults or (first,):
        if isinstance(fault, WrongStockCard) and fault.place < len(drawers):
            fault = fault.also_about(drawers[fault.place])  # It is private to whoever drew it.
        yield fault
    if replay.seed_faults and record.hands:
        for setting, value in other_shoes(replay.table.rules):
            rules = replay.table.rules.changed({setting: value})
            with suppress(Refusal):
                if not game_of(rules).start(record, rules).seed_faults:
                    yield Message(
                        "The seeds do give these cards from another shoe (decks: {decks}; printed "
                        "jokers in each: {jokers}). So it may be only the rules on record that "
                        "are wrong.",
                        decks=rules.decks,
                        jokers=rules.printed_jokers_per_deck,
                    )
