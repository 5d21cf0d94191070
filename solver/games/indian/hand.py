"""One Indian hand: is it a show, what is the best that it could be, and how far is it from one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from solver.cards import NAMES, Card, Cards, Groups, in_a_row
from solver.errors import Refusal, count
from solver.games.indian.special_shows import (
    best_grouping,
    nearest_special_groups,
    nearest_special_show,
    score_hand,
)
from solver.hand import (
    Arrangement,
    Basis,
    Distance,
    NearestShow,
    PutOffSearch,
    Verdict,
    has_long_run,
    left_over,
)
from solver.messages import N_, Message, Paragraph, Plural
from solver.rules import Rules
from solver.search.distance import ShowSearch
from solver.table import Shoe, Table

_NO_INDIAN_GAME = "This is no Indian game. `judge` takes a hand of any game."


_ESCAPE_ONLY = Message(
    "The dublees save the hand from scoring, but it is no show.", code="escape_only"
)


def as_grouped(groups: Sequence[Cards], table: Table) -> Arrangement:
    """Score a whole hand as it is grouped. Refuse the wrong number of cards, or of copies."""
    rules = table.rules
    if rules.game != "indian":
        raise Refusal("not_in_this_game", _NO_INDIAN_GAME, "groups")
    if (size := sum(map(len, groups))) != rules.hand_size:
        detail = f"The groups hold {count(size, 'card')}, and a hand has {rules.hand_size}."
        if size == rules.hand_size + 1:
            detail += " Leave out the card laid aside. Only ungrouped cards can ask for a discard."
        raise Refusal("wrong_card_count", detail, "groups")
    Shoe(rules).take_groups(groups)
    return score_hand(table, groups)


def judge_groups(groups: Sequence[Cards], table: Table) -> Verdict:
    """Judge a hand as the player grouped it."""
    rules, declared = table.rules, as_grouped(groups, table)
    if declared.valid:
        return Verdict(True, 0, 0, (), declared, _show_as_best(declared, table), table)
    search = PutOffSearch(_at_best, declared, table)
    if rules.auto_arrange:
        return _on_best(search.best, declared, table)
    return Verdict(False, declared.score, rules.wrong_show, _faults, declared, search, table)


def judge_cards(cards: Sequence[Card], table: Table, *, may_discard: bool = True) -> Verdict:
    """Judge ungrouped cards on their best arrangement. One extra card asks for the best discard."""
    check_cards(cards, table, may_discard=may_discard)
    return _on_best(_at_best(tuple(cards), table), None, table)


def check_cards(cards: Sequence[Card], table: Table, *, may_discard: bool = True) -> Shoe:
    """Refuse the wrong number of cards, or of copies. Return the shoe less the cards."""
    rules = table.rules
    if rules.game != "indian":
        raise Refusal("not_in_this_game", _NO_INDIAN_GAME, "cards")
    if not 0 <= len(cards) - rules.hand_size <= may_discard:
        extra = f", or {rules.hand_size + 1} to ask for the best discard" if may_discard else ""
        detail = f"This is {count(len(cards), 'card')}. A hand has {rules.hand_size}{extra}."
        raise Refusal("wrong_card_count", detail, "cards")
    shoe = Shoe(rules)
    shoe.take(cards, "cards")
    return shoe


@lru_cache(maxsize=16)  # An audit settles one deal several times, once for each reading.
def _at_best(cards: Cards, table: Table) -> Arrangement:
    melds, deadwood, discard, _ = best_grouping(cards, table)
    return score_hand(table, melds, deadwood, discard)


def _on_best(best: Arrangement, declared: Arrangement | None, table: Table) -> Verdict:
    if best.valid:
        return Verdict(True, 0, 0, (), declared, best, table)
    return Verdict(False, best.score, table.rules.wrong_show, _faults, declared, best, table)


def _faults(verdict: Verdict) -> Iterator[Message]:
    rules = verdict.table.rules
    if verdict.declared and not rules.auto_arrange:
        yield from _faults_as_grouped(verdict.declared, rules)
    else:
        yield _fault_at_best(verdict.best, rules)
    if rules.has_special_hands:
        yield from nearest_special_show(verdict.cards, verdict.table)


def _show_as_best(show: Arrangement, table: Table) -> Arrangement:
    """Return a valid show as the best arrangement, with cards outside its melds as deadwood."""
    loose = [group.cards for group in show.groups if group.reason]
    if not loose:
        return show
    melds = [group.cards for group in show.groups if not group.reason]
    return score_hand(table, melds, sum(loose, ()))


def _faults_as_grouped(hand: Arrangement, rules: Rules) -> Iterator[Message]:
    if (needed := rules.min_pure_sequences) and not hand.pure_sequences:
        template = N_("No group is a pure sequence, and a show needs {needed}.")
        if needed == 1:
            template = N_("No group is a pure sequence, and a show needs one.")
        yield Message(template, code="no_pure_sequence", needed=needed)
    if hand.sequences < rules.min_sequences or 0 < hand.pure_sequences < needed:
        yield _too_few(N_("These groups have {has}, and a show needs {needs}."), hand, rules)
    if _lacks_four(hand, rules):
        template = N_("No sequence has four cards or more, and a show needs one that has.")
        yield Message(template, code="no_sequence_of_four")
    if hand.is_special:
        yield _ESCAPE_ONLY
    for number, group in enumerate(hand.groups, 1):
        excused = rules.loose_jokers and not any(group.points) and not hand.is_special
        if group.reason and group.cards and not excused:
            cards = in_a_row(group.cards)
            said = Message("Group {number} ({cards}) is no meld.", number=number, cards=cards)
            yield Paragraph(said, group.reason, code="invalid_group")


def _fault_at_best(best: Arrangement, rules: Rules) -> Message:
    """Return the first reason why the best arrangement is no show.

    Later reasons are left out, as they may only follow from the first.
    """
    if best.is_special:
        return _ESCAPE_ONLY
    if best.basis is Basis.OUTSIDE_MELDS:
        return left_over(best)
    if rules.min_pure_sequences and not best.pure_sequences:
        return Message("Even the best arrangement has no pure sequence.", code="no_pure_sequence")
    if best.sequences >= rules.min_sequences and best.pure_sequences >= rules.min_pure_sequences:
        template = N_("The best arrangement has no sequence of four or more.")
        return Message(template, code="no_sequence_of_four")
    too_few = _too_few(N_("The best arrangement has {has}, and a show needs {needs}."), best, rules)
    if not _lacks_four(best, rules):
        return too_few
    # A short impure sequence is not counted while the long one is lacking, so say that too.
    four = Message("One sequence must have four cards or more.")
    return Paragraph(too_few, four, code=too_few.code)


def _too_few(template: str, hand: Arrangement, rules: Rules) -> Message:
    has = Plural(
        "{n} sequence ({pure} pure)",
        "{n} sequences ({pure} pure)",
        hand.sequences,
        pure=hand.pure_sequences,
    )
    needs = Message(
        "{sequences} ({pure} pure)", sequences=rules.min_sequences, pure=rules.min_pure_sequences
    )
    return Message(template, code="too_few_sequences", has=has, needs=needs)


def _lacks_four(hand: Arrangement, rules: Rules) -> bool:
    return rules.sequence_of_four and not has_long_run(group[:2] for group in hand.groups)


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
    """Judge the show that the search found, so that a bug in the search gives no wrong answer."""
    shown = Counter([card for group in groups for card in group])
    draw, discard = shown - held, held - shown
    can_be_drawn = all(copies <= left[card] for card, copies in draw.items())
    if not (as_grouped(groups, table).valid and can_be_drawn and away in (None, draw.total())):
        raise AssertionError(f"No nearest show: {' | '.join(map(in_a_row, groups))}")
    return NearestShow(groups, tuple(sorted(draw.elements())), tuple(sorted(discard.elements())))
