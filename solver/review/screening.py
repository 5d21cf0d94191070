"""Plays one record, and counts what screening tests: luck, feeding and shows thrown away.

A player's turns are not independent, so a deal is at most one hit for feeding or a thrown show.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise
from random import Random

from solver.cards import DECK, JOKER, KING, NAMES, SUITS, Card, card_of, rank_of, suit_of
from solver.games import game_of
from solver.melds import top_rank
from solver.play.deal import DealInProgress
from solver.play.record import Discard, Record, Turn
from solver.review.card_sets import Pile, melded, near, set_of, wanted
from solver.review.counts import Counts, Measure, Omission
from solver.review.review import play_for_missed_shows
from solver.rules import Rules


def count_record(
    record: Record, rules: Rules, name: str, counts: Counts, dealt_before: str | None = None
) -> None:
    """Count a record as far as its first illegal move. One that is refused changes no count.

    `dealt_before` names an earlier deal that had the same cards.
    """
    game = game_of(rules)
    deal = game.start(record, rules)
    violation, missed = play_for_missed_shows(deal)
    if deal.seed_faults:  # Which cards were really dealt is then not known.
        counts.omissions[Omission.NOT_FROM_ITS_SEEDS] += 1
        return
    counts.deals += 1
    if violation:
        counts.omissions[Omission.ILLEGAL_MOVE] += 1
    repeats = counts.tallies[Measure.REPEATED_SHOE, ()]
    repeats.count(f"{name} (as {dealt_before})", 1, dealt_before is not None)
    if dealt_before is None:  # The same cards again are no new trial of anyone's luck.
        count_luck(deal, name, counts)
    count_feeding(deal, name, counts)
    if game.has_distance:
        count_dumping(deal, missed, name, counts)
    else:
        counts.omissions[Omission.SHOWS] += 1


# A deal counts as fed once its discards are this many times likelier from a feeder than from a
# blind choice. So a blind player feeds at most one deal in this many, however long it is.
FEEDING_ODDS = 6
# That feeder looks at the next hand on most turns, and then favours its cards by these weights.
_LOOKS, _WANTED, _NEAR = 0.7, 30, 10


def count_feeding(deal: DealInProgress, name: str, counts: Counts) -> None:
    """Add a trial for each player who had a chance to give the next one a card that helps."""
    top, jokers = top_rank(deal.rules), set_of(deal.table.before_second_joker().jokers)
    hands, seats = dict(deal.layout.hands), list(deal.record.players)
    odds: dict[tuple[str, str], float] = {}
    first_chances: dict[tuple[str, str], tuple[bool, float]] = {}
    for turn in deal.state.turns:
        giver, hands[turn.player] = turn.player, turn.hand
        if turn.ended_by == Discard.name and turn.discarded is not None and not turn.out:
            pair = giver, seats[(seats.index(giver) + 1) % len(seats)]
            thrown, theirs = 1 << turn.discarded, set_of(hands[pair[1]]) & ~jokers
            # Nobody is expected to give up a joker, so it is a choice only if it was made.
            choices = set_of(turn.hand) & ~jokers | thrown
            can_be_taken = choices if deal.rules.take_discarded_joker == "always" else ~jokers
            best = (wanted(theirs, top) | jokers) & choices & can_be_taken
            good = near(theirs, top) & choices & ~jokers & ~best
            if (best or good) and (so_far := odds.get(pair, 1)) < FEEDING_ODDS:
                odds[pair] = so_far * odds_of(thrown, choices, best, good)
            # Most players keep their melds, and many deals are too short for the odds to grow.
            if pair not in first_chances and best:
                loose = choices & ~melded(choices & ~jokers, top)
                if gifts := (best & loose).bit_count():
                    first_chances[pair] = bool(thrown & best), gifts / loose.bit_count()
        if turn.out:
            seats.remove(giver)
        if turn.second_joker_open:
            jokers = set_of(deal.table.jokers)
    for pair, reached in odds.items():
        for players in (pair, pair[:1]):
            counts.tallies[Measure.FED, players].count(name, 1, reached >= FEEDING_ODDS)
    for pair, (is_given, if_blind) in first_chances.items():
        counts.tallies[Measure.FIRST_GIFT, pair].count(name, 1, is_given, if_blind)
        counts.tallies[Measure.FIRST_GIFT, pair[:1]].count(name, 1, is_given)


def odds_of(thrown: int, choices: int, best: int, good: int) -> float:
    """Return how much likelier a discard is from a feeder than from a blind choice."""
    weight = _WANTED if thrown & best else _NEAR if thrown & good else 1
    others = choices.bit_count() - best.bit_count() - good.bit_count()
    mean = (_WANTED * best.bit_count() + _NEAR * good.bit_count() + others) / choices.bit_count()
    return 1 - _LOOKS + _LOOKS * weight / mean


def count_dumping(deal: DealInProgress, missed: Collection[int], name: str, counts: Counts) -> None:
    """Add each player's trials, in all and with each opponent. `missed` holds moves."""
    state = deal.state
    who_missed = {turn.player for turn in state.turns if turn.move in missed}
    shown = {show.player: show.hand.valid for show in state.shows}
    for player in state.players.values():
        is_wrong = shown.get(player.id) is False
        trials = [
            (Measure.WRONG_SHOWS, 1, is_wrong),
            (Measure.WRONG_BY_TURN, player.turns, is_wrong),
        ]
        if player.id in who_missed or shown.get(player.id):
            trials.append((Measure.MISSED_SHOWS, 1, player.id in who_missed))
        for other in state.players:
            players = (player.id,) if other == player.id else (player.id, other)
            for measure, number, hit in trials:
                counts.tallies[measure, players].count(name, number, hit)


def _beside(card: Card) -> list[Card]:
    return [card_of((rank_of(card) + step - 1) % KING + 1, suit_of(card)) for step in (-1, 1)]


_RELATIVES = {
    Measure.SAME_RANK_NEXT: {
        card: set_of(card_of(rank_of(card), suit) for suit in SUITS) for card in DECK
    },
    Measure.SAME_SUIT_NEXT: {card: set_of(DECK[suit_of(card) :: len(SUITS)]) for card in DECK},
    Measure.RUN_NEXT: {card: set_of(_beside(card)) for card in DECK},
}
_ALL = set_of(NAMES)
_MOST_PRINTED_IN_A_DECK = 2


def count_luck(deal: DealInProgress, name: str, counts: Counts) -> None:
    """Count a deal that has been played. If its shoe is not known, then neither is any chance."""
    decks = deal.rules.decks
    if (printed := _printed_jokers(deal, decks)) is not None:
        _Luck(deal, printed, name, counts).count()
        return
    counts.omissions[Omission.SHOE] += 1
    for fewer in range(1, decks):
        if (printed := _printed_jokers(deal, fewer)) is not None:
            counts.other_shoes[fewer, printed] += 1


class _Luck:
    def __init__(self, deal: DealInProgress, printed: int, name: str, counts: Counts) -> None:
        self._deal, self._layout, self._name, self._counts = deal, deal.layout, name, counts
        self._top, self._printed = top_rank(deal.rules), printed
        self._face_down = self._shoe_less_the_open_cards()
        self._stock = self._face_down.copy()
        for card in chain(*self._layout.hands.values()):
            self._stock.remove(card)
        self._draws = [turn for turn in deal.state.turns if turn.drew_from == "stock"]
        if len(self._layout.stock) < self._layout.stock_size:
            counts.omissions[Omission.WHOLE_STOCK] += 1
        if len(self._draws) > self._layout.stock_size:
            counts.omissions[Omission.NEW_STOCK] += 1
            del self._draws[self._layout.stock_size :]

    def count(self) -> None:
        """Add the deal to the counts."""
        self._count_places()
        self._count_dealt()
        self._count_neighbours()
        self._count_draws()

    def _shoe_less_the_open_cards(self) -> Pile:
        pile = Pile(self._deal.rules.decks, self._printed)
        for cut in filter(None, self._deal.table.cuts):
            alike = (card_of(cut.rank, suit) for suit in SUITS)
            unheld = min(alike, key=sum(self._layout.hands.values(), self._layout.stock).count)
            pile.remove(unheld if cut.card is None else cut.card)
        if self._layout.open_card is not None:
            pile.remove(self._layout.open_card)
        return pile

    def _count_places(self) -> None:
        """Count where each card lay.

        A log may sort a hand, so a hand is one place. A stock counts only if it is listed whole,
        because the length of a shorter list depends on the cards.
        """
        layout, counts = self._layout, self._counts
        hands = [layout.hands[player] for player in self._deal.record.players]
        stock = layout.stock if len(layout.stock) == layout.stock_size else ()
        shoe = self._deal.rules.decks, self._printed
        counts.layouts[shoe, tuple(map(len, hands)), len(stock)] += 1
        places = [(-seat, card) for seat, hand in enumerate(hands, 1) for card in hand]
        places += enumerate(stock)
        counts.in_place.update(places)
        counts.last_in_place |= dict.fromkeys(places, self._name)
        pairs = dict.fromkeys(pairwise(stock), self._name)
        counts.after.update(pairs.keys())
        counts.last_after |= pairs

    def _count_dealt(self) -> None:
        pile, wild = self._face_down, self._deal.table.before_second_joker().jokers
        jokers, cards, tallies = set_of(wild), pile.cards(), self._counts.tallies
        share = pile.count(jokers) / len(pile)
        for player, hand in self._layout.hands.items():
            if share:
                held = sum([card in wild for card in hand])
                tally = tallies[Measure.DEALT_JOKERS, (player,)]
                tally.count(self._name, len(hand), held, len(hand) * share)
            # The seed repeats from run to run, and does not depend on the cards.
            decoy = Random(f"{player} {hand}").sample(cards, len(hand))
            own, other = (melded(set_of(each) & ~jokers, self._top) for each in (hand, decoy))
            if lead := own.bit_count() - other.bit_count():
                tallies[Measure.DEALT_MELDS, (player,)].count(self._name, 1, lead > 0, 0.5)

    def _count_neighbours(self) -> None:
        listed = self._layout.stock
        drawn = [turn.drew for turn in self._draws[len(listed) :] if turn.drew is not None]
        pile, trials = self._stock.copy(), 0
        hits, expected = Counter[Measure](), defaultdict[Measure, float](float)
        for card, following in pairwise([*listed, *drawn]):
            pile.remove(card)
            if card != JOKER and (left := len(pile)):
                trials += 1
                for measure, relatives in _RELATIVES.items():
                    hits[measure] += relatives[card] >> following & 1
                    expected[measure] += pile.count(relatives[card]) / left
        for measure in hits:
            tally = self._counts.tallies[measure, ()]
            tally.count(self._name, trials, hits[measure], expected[measure])

    def _count_draws(self) -> None:
        pile, found = self._stock.copy(), defaultdict[tuple[Measure, str], list[float]](list)
        hits = Counter[tuple[Measure, str]]()
        for turn, hand, wild in self._hands_before_draws():
            if turn.drew is None:
                continue
            jokers, drew = set_of(wild), 1 << turn.drew
            naturals = set_of(hand) & ~jokers
            trials = [
                (Measure.DRAWN_JOKERS, jokers, _ALL),
                (Measure.DRAWN_HELP, jokers | near(naturals, self._top), _ALL),
            ]
            if not drew & jokers:
                wants = wanted(naturals, self._top) & ~jokers
                trials.append((Measure.DRAWN_MELDS, wants, _ALL & ~jokers))
            for measure, lucky, among in trials:
                if chances := pile.count(lucky):
                    found[measure, turn.player].append(chances / pile.count(among))
                    hits[measure, turn.player] += bool(drew & lucky)
            pile.remove(turn.drew)
        for (measure, player), shares in found.items():
            tally = self._counts.tallies[measure, (player,)]
            tally.count(self._name, len(shares), hits[measure, player], sum(shares))

    def _hands_before_draws(self) -> Iterator[tuple[Turn, Sequence[Card], frozenset[Card]]]:
        deal, last = self._deal, self._draws[-1].move if self._draws else -1
        hands, wild = dict(self._layout.hands), deal.table.before_second_joker().jokers
        for turn in deal.state.turns:
            if turn.drew_from == "stock" and turn.move <= last:
                yield turn, hands[turn.player], wild
            hands[turn.player] = turn.hand
            if turn.second_joker_open:
                wild = deal.table.jokers


def _printed_jokers(deal: DealInProgress, decks: int) -> int | None:
    """The rules give only the most that a shoe may have, so count the record's own cards."""
    layout = deal.layout
    cuts = [cut.card for cut in deal.table.cuts if cut]
    listed = [*sum(layout.hands.values(), layout.stock), *cuts]
    if layout.open_card is not None:
        listed.append(layout.open_card)
    unlisted = layout.stock_size - len(layout.stock)
    printed = len(listed) + unlisted - len(DECK) * decks
    # A stock that lists only the cards drawn may bring the count to that of a smaller shoe.
    fits = 0 <= printed - listed.count(JOKER) <= unlisted
    if not fits or printed % decks or printed > decks * _MOST_PRINTED_IN_A_DECK:
        return None
    copies = Counter(card for card in listed if card not in (JOKER, None))
    return printed if max(copies.values()) <= decks else None
