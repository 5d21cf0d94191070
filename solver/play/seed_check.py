"""The cards that a record lists, held against those that its seeds deal."""

from collections.abc import Iterator

from solver.core.cards import Cards, Cut
from solver.core.facts import Fact
from solver.core.inputs import LEFT_OUT
from solver.core.refusal import Refusal
from solver.hand.table import CUT_FIELDS
from solver.play import facts
from solver.play.layout import Layout
from solver.play.piles import first_out_of_place, mismatch
from solver.play.record import Record


def seed_faults(record: Record, dealt: Layout) -> tuple[Fact, ...]:
    """Return all that is not as the record's seeds have it, before the first move."""
    if record.shuffle is None:
        return ()
    if record.shuffle.breaks_commitment:
        return (facts.PlainMoveFault.WRONG_COMMITMENT,)  # Then its cards prove nothing.
    stock = record.stock or ()
    faults = (
        *_in_hands(record, dealt),
        *_turned_up(record, dealt),
        *first_out_of_place(stock, dealt.stock),
    )
    if not faults:
        _check_stock_size(stock, record.stock_size, dealt.stock_size)
    return faults


def _in_hands(record: Record, dealt: Layout) -> Iterator[Fact]:
    listed = record.hands or {}
    for player in filter(listed.__contains__, record.players):
        extra, missing = mismatch(listed[player], dealt.hands[player])
        if extra or missing:
            yield facts.HandNotFromSeeds(player, extra, missing)


def _turned_up(record: Record, dealt: Layout) -> Iterator[Fact]:
    # Some clients send null for whatever they leave out, and a second joker is null until it opens.
    first = record.wild_joker if record.hands else record.wild_joker or LEFT_OUT
    cuts = (
        (first, dealt.wild_joker),
        (record.second_wild_joker or LEFT_OUT, dealt.second_wild_joker),
    )
    for field, (listed, cut) in zip(CUT_FIELDS, cuts, strict=True):
        if isinstance(cut, Cut) and listed is not LEFT_OUT and listed not in (cut, Cut(cut.rank)):
            yield facts.CutNotFromSeeds(field == CUT_FIELDS[1], listed, cut)
    upcard = dealt.open_card
    if upcard is not None and record.open_card is not None and record.open_card != upcard:
        yield facts.OpenCardNotFromSeeds(record.open_card, upcard)


def _check_stock_size(listed: Cards, stated: int | None, size: int) -> None:
    detail = f"The seeds leave a stock of {size}, under these rules."
    if len(listed) > size:
        raise Refusal("out_of_range", detail, "stock")
    if stated not in (None, size):
        raise Refusal("out_of_range", detail, "stock_size")
