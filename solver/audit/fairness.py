"""What a deal's seeds show about its cards, and what they leave open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.audit.facts import Fairness, Offence
from solver.core.facts import Fact
from solver.play.facts import CardNotHeld, DrawNotFromSeeds, NotTheHand, PlainMoveFault, SeedFault
from solver.play.moves import PlayersMove
from solver.play.record import Record, Replay


class Replayed(NamedTuple):
    """A record, and what replaying it found."""

    record: Record
    replay: Replay


def fails_its_seeds(replay: Replay) -> bool:
    """Return whether a record's violation is a card or a commitment that is not the seeds'."""
    return bool(replay.seed_faults) or (
        replay.violation is not None and isinstance(replay.violation.fact, SeedFault)
    )


def fairness_of(deals: Sequence[Replayed]) -> tuple[Fact, ...]:
    """Return the facts about those deals that have seeds. Play stops at one that fails."""
    seeded = [deal for deal in deals if deal.record.shuffle]
    if not seeded:
        return ()
    record, replay = seeded[-1]
    if fails_its_seeds(replay):
        return tuple(_faults(record, replay))
    if faults := [replay.violation.fact for _, replay in seeded if replay.violation]:
        lacks_a_card = any(isinstance(fault, CardNotHeld | NotTheHand) for fault in faults)
        return Fairness.CHECKED_IN_PART, *[Fairness.MAY_BE_MISDEALT] * lacks_a_card
    seeds = [record.shuffle for record, _ in seeded if record.shuffle]
    are_listed = all(len(record.hands or ()) == len(record.players) for record, _ in seeded)
    return (
        Fairness.FROM_SEEDS if are_listed else Fairness.HANDS_WORKED_OUT,
        Fairness.COMMITTED if all(each.commitment for each in seeds) else Fairness.NOT_COMMITTED,
        *[Fairness.NO_CLIENT_SEED] * (not all(any(each.client_seeds) for each in seeds)),
        Fairness.MAY_BE_KNOWN,
    )


def _faults(record: Record, replay: Replay) -> Iterator[Fact]:
    assert replay.violation
    place, fault = replay.violation
    if fault is not PlainMoveFault.WRONG_COMMITMENT:
        yield Fairness.NOT_FROM_SEEDS
    if isinstance(fault, DrawNotFromSeeds) and isinstance(move := record.moves[place], PlayersMove):
        yield Offence(fault, (move.player,))  # The card went into that player's hand.
    else:
        yield from replay.seed_faults or (fault,)
