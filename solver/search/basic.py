"""The best play with one plain deck: new melds, lay-offs and the discard, chosen together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.cards import LOW_ACE, Card, Cards, Groups, card_of, rank_of, suit_of
from solver.hand import LayOff
from solver.melds import MIN_MELD, ranks_in_run, top_rank
from solver.search.shapes import ONE, RANK, SPADES, Grouping, highest_first, ladder, tally
from solver.table import Table


class _Play(NamedTuple):
    """Cards that leave the hand together."""

    tally: int
    cards: Cards
    onto: int | None  # The table's meld that takes them, or None for a new one.


def best_play(
    cards: Sequence[Card],
    table: Table,
    table_melds: Sequence[Cards] = (),
    discards: Sequence[Card] = (),
) -> Grouping:
    """Return the play that leaves the fewest points. At most one of `discards` is discarded."""
    rules = table.rules
    hand, points, top = tally(cards), table.points, top_rank(rules)
    plays: dict[int, list[_Play]] = {}  # By the length in bits, which tells the highest card.
    live = 0
    for play in (*_runs(hand, top), *_sets(hand), *_lay_offs(hand, table_melds, top)):
        plays.setdefault(play.tally.bit_length(), []).append(play)
        live |= play.tally
    if not plays and not discards:
        return Grouping((), tuple(sorted(cards)))

    def dearest(left: int) -> Card | None:
        spare = [card for card in discards if left & ONE[card]]
        return max(spare, key=lambda card: (points[card], card), default=None)

    memo: dict[tuple[int, int, int], tuple[int, tuple[_Play, ...]]] = {}

    def most_shed(left: int, piles: int, discard: int) -> tuple[int, tuple[_Play, ...]]:
        """`discard` is the worth of the dearest card passed over so far that may be discarded."""
        if not left:
            return discard, ()
        if (state := (left, piles, discard)) not in memo:
            card = (left.bit_length() - 1) >> 1
            passed = max(discard, points[card]) if card in discards else discard
            best = most_shed(left - ONE[card], piles, passed)
            for play in plays.get(left.bit_length(), ()):
                room = piles - (play.onto is None)
                if room >= 0 and left & play.tally == play.tally:
                    shed, rest = most_shed(left - play.tally, room, discard)
                    shed += sum([points[each] for each in play.cards])
                    if shed >= best[0]:
                        best = shed, (play, *rest)
            memo[state] = best
        return memo[state]

    dead = dearest(hand - live) if discards else None
    piles = rules.max_table_melds - len(table_melds) if rules.melds_on_table else len(cards)
    _, chosen = most_shed(live, piles, 0 if dead is None else points[dead])

    left = hand - sum([play.tally for play in chosen])
    discard = dearest(left) if discards else None
    laid: dict[int, Cards] = {}
    for play in chosen:
        if play.onto is not None:
            laid[play.onto] = laid.get(play.onto, ()) + play.cards
    return Grouping(
        tuple([play.cards for play in chosen if play.onto is None]),
        tuple(sorted([card for card in cards if left & ONE[card] and card != discard])),
        discard,
        tuple([LayOff(*lay_off) for lay_off in sorted(laid.items())]),
    )


def ways_to_meld(cards: Sequence[Card], table: Table, *, deadwood: int) -> Iterator[Grouping]:
    """Yield every grouping that leaves at most so many points, those with longer melds first."""
    hand, points = tally(cards), table.points
    plays = sorted(
        (*_runs(hand, top_rank(table.rules)), *_sets(hand)), key=lambda play: -len(play.cards)
    )

    def ways(left: int, spare: int, melds: Groups, loose: Cards) -> Iterator[Grouping]:
        if not left:
            yield Grouping(melds, loose)
            return
        card = (left.bit_length() - 1) >> 1
        for play in plays:
            if play.tally & ONE[card] and left & play.tally == play.tally:
                yield from ways(left - play.tally, spare, (*melds, play.cards), loose)
        if points[card] <= spare:
            yield from ways(left - ONE[card], spare - points[card], melds, (card, *loose))

    return ways(hand, deadwood, (), ())


def _stretch(hand: int, suit: int, places: range) -> Iterator[Cards]:
    """One card, then two, and so on along `places`, for as long as they are held."""
    cards: Cards = ()
    for place in places:
        card = card_of(place, suit)
        if not hand & ONE[card] or card in cards:
            return
        cards += (card,)
        yield cards


def _runs(hand: int, top: int) -> Iterator[_Play]:
    """Yield runs of every length, since a table with little room cannot take one in parts."""
    held = ladder(hand, top)
    for start in highest_first(held & held >> RANK & held >> 2 * RANK):
        for run in _stretch(hand, suit_of(start), range(rank_of(start), top + 1)):
            if len(run) >= MIN_MELD:
                yield _Play(tally(run), run, None)


def _sets(hand: int) -> Iterator[_Play]:
    # Each rank's number of cards, added up in the place of its spade.
    held = (hand & SPADES) + (hand >> 2 & SPADES) + (hand >> 4 & SPADES) + (hand >> 6 & SPADES)
    for spade in highest_first((held & held >> 1 | held >> 2) & SPADES):
        alike = tuple([card for card in range(spade, spade + 4) if hand & ONE[card]])
        yield _Play(tally(alike), alike, None)
        if len(alike) > MIN_MELD:
            for spare in alike:
                three = tuple([card for card in alike if card != spare])
                yield _Play(tally(three), three, None)


def _lay_offs(hand: int, table_melds: Sequence[Cards], top: int) -> Iterator[_Play]:
    """Yield each card, or chain of cards, that can be laid off on a meld of the table.

    With one deck, two plays on the same end of a meld share a card and so exclude each other.
    """
    for index, meld in enumerate(table_melds):
        rank, suit = rank_of(meld[0]), suit_of(meld[0])
        if rank == rank_of(meld[1]):
            chains: list[Cards] = [
                (card,) for card in range(4 * rank, 4 * rank + 4) if hand & ONE[card]
            ]
        else:
            low, *_, high = ranks_in_run(meld, top)
            chains = [
                *_stretch(hand, suit, range(high + 1, top + 1)),
                *_stretch(hand, suit, range(low - 1, LOW_ACE - 1, -1)),
            ]
        for chain in chains:
            yield _Play(tally(chain), chain, index)
