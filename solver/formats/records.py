"""A deal that comes to a match as its record."""

from collections.abc import Iterator, Sequence

from solver.core.facts import Fact
from solver.core.refusal import Illegal, Refusal
from solver.deal.ledger import Settlement
from solver.deal.winner import NobodyWon
from solver.formats.events import DealEvent, Match, ScoreboardRow
from solver.formats.facts import PlainMatchFact
from solver.hand.table import CUT_FIELDS
from solver.play.record import Replay, Violation


class IllegalRecord(Illegal):
    """A deal has no result, as its record holds an illegal move."""

    def __init__(self, replay: Replay, violation: Violation) -> None:
        super().__init__(violation.fact, *(() if replay.seed_faults else ("moves", violation.move)))
        self.replay, self.move = replay, violation.move


def check_record_stands_alone(deal: DealEvent) -> None:
    """Refuse a deal that has a record, and also says what only that record can."""
    for name in ("winner", "points", "players", "void", *CUT_FIELDS, "open_card"):
        if getattr(deal, name) not in (None, getattr(DealEvent, name)):
            detail = f"A deal with a `replay` takes its {name} from that record."
            if name in ("winner", "points"):
                detail += " What the platform decided goes in `ruled`."
            raise Refusal("contradictory_fields", detail, name)


def settlement_of(replay: Replay) -> Settlement:
    """Return the settlement of a record that is legal and finished."""
    if replay.violation:
        raise IllegalRecord(replay, replay.violation)
    if replay.settlement:
        return replay.settlement
    if replay.last_to_show is not None:  # The platform took a wrong show for the end.
        raise Illegal(NobodyWon(sum(seat.is_in for seat in replay.seats()), ()), "moves")
    detail = (
        "This record stops before the deal's end. Send the rest of its moves, "
        "or end it with the move `void` if the deal was called off."
    )
    raise Refusal("unfinished_deal", detail, "moves")


def warnings_on(match: Match, scoreboard: Sequence[ScoreboardRow]) -> Iterator[Fact]:
    """Yield the warnings on each record that was scored, and one if a server seed came twice."""
    for row in scoreboard:
        yield from row.replay.warnings if row.replay else ()
    records = (event.replay for event in match.events if isinstance(event, DealEvent))
    seeds = [record.shuffle.server_seed for record in records if record and record.shuffle]
    if len(set(seeds)) < len(seeds):
        yield PlainMatchFact.SEED_REUSED
