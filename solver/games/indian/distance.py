"""How many cards an Indian hand is from a show, and which cards bring it nearer."""

from collections import Counter
from collections.abc import Iterator, Sequence

from solver.cards import NAMES, Card, Groups, in_a_row
from solver.games.indian.hand import as_grouped, check_cards
from solver.games.indian.special_shows import nearest_special_groups
from solver.hand import Distance, NearestShow
from solver.search.distance import ShowSearch
from solver.table import Table


def distance(
    cards: Sequence[Card], table: Table, *, unavailable: Sequence[Card] = (), outs: bool = True
) -> Distance:
    """Return how far an Indian hand is from a show, if the `unavailable` cards cannot be drawn.

    With one card more than a hand, one discard is free, and there are no outs.

    >>> from solver import VARIANTS, parse_cards, set_table, spell
    >>> hand = parse_cards("AH 2H 3H 5C 6C 9S 9H 9D KS KH KD KC 4S")
    >>> found = distance(hand, set_table(VARIANTS["points"], None))
    >>> found.cards_away, spell(found.outs)
    (1, ['JK', '4C', '7C'])
    """
    shoe = check_cards(cards, table)
    shoe.take(unavailable, "unavailable")
    outs = outs and len(cards) == table.rules.hand_size
    held, left = Counter(cards), Counter({card: shoe.left[card] for card in NAMES})
    search = ShowSearch(held, left, table)
    specials = [_judged(each, held, left, table) for each in _special_shows(held, left, table)]
    nearest = min(specials, key=lambda show: len(show.draw), default=None)
    most = table.rules.hand_size if nearest is None else len(nearest.draw)
    if melds := search.nearest(most):
        nearest = _judged(melds, held, left, table)
    if not outs or nearest is None or not nearest.draw:
        return Distance(nearest, {} if outs else None)

    away, known = len(nearest.draw), set(nearest.draw)
    for groups in search.shows_with_outs(away, known) if melds else ():
        known.update(_judged(groups, held, left, table, away).draw)
    if any(len(show.draw) == away for show in specials):
        known.update(_special_outs(held, left, table, away))
    return Distance(nearest, {card: left[card] for card in sorted(known)})


def _special_shows(held: Counter[Card], left: Counter[Card], table: Table) -> Iterator[Groups]:
    """Yield the nearest show of each special kind, with cards of the hand in its other places."""
    for groups in nearest_special_groups(held, left, table):
        if (room := table.rules.hand_size - sum(map(len, groups))) >= 0:
            others = sorted((held - Counter(sum(groups, ()))).elements())[:room]
            yield (*groups, tuple(others)) if others else groups


def _special_outs(
    held: Counter[Card], left: Counter[Card], table: Table, away: int
) -> Iterator[Card]:
    for card in +left:
        drawn = Counter([card])
        for groups in _special_shows(held + drawn, left - drawn, table):
            if (Counter(sum(groups, ())) - held - drawn).total() < away:
                yield from _judged(groups, held, left, table, away).draw


def _judged(
    groups: Groups, held: Counter[Card], left: Counter[Card], table: Table, away: int | None = None
) -> NearestShow:
    """The search is not trusted: what it finds is judged as a player's show would be."""
    shown = Counter([card for group in groups for card in group])
    draw, discard = shown - held, held - shown
    can_be_drawn = all(copies <= left[card] for card, copies in draw.items())
    if not (as_grouped(groups, table).valid and can_be_drawn and away in (None, draw.total())):
        raise AssertionError(f"No nearest show: {' | '.join(map(in_a_row, groups))}")
    return NearestShow(groups, tuple(sorted(draw.elements())), tuple(sorted(discard.elements())))
