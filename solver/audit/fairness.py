"""What a deal's seeds show about its cards, and what they leave open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from solver.audit.facts import Fairness, FromAnotherShoe, Offence
from solver.audit.house_rules import other_shoes
from solver.core.facts import Fact
from solver.core.refusal import Refusal
from solver.games import game_of
from solver.play import facts
from solver.play.layout import starter_by
from solver.play.moves import Discard, Draw
from solver.play.record import Record, Replay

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
