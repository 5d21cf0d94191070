"""The topics of an exam, and how the hands of each are made."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random

from solver.cards import ACE, KING, SUITS, card_of
from solver.deal import Loser
from solver.exam.dealer import Dealer, Misdeal
from solver.exam.greedy import PREFERENCES, Preference, add_crowded_melds, greedy_score
from solver.exam.patterns import FEW_POINTS, GROUPS, LEFT_OVER, MISGROUPED, RANKS, TWO_RUNS
from solver.exam.questions import Question
from solver.fit import usual_values_of
from solver.games import game_of
from solver.hand import Verdict, score
from solver.melds import MIN_MELD, Kind, read_group
from solver.rules import SETTINGS, Rules
from solver.rules.changes import Change, changes_to
from solver.rules.hand_settings import OF_THE_CUT, OF_THE_SHOE, TheGame
from solver.rules.setting import Subject

# Makes one hand, or raises Misdeal and may be tried again.
Recipe = Callable[[], Question]
_SHORT_PATTERNS = [each for lot in GROUPS.values() for each in lot if len(each.split()) <= 4]
_SHARE_OF_LOSERS = 0.6
_SHARE_REGROUPED = 0.1
_MOST_WAYS = 3
_DRAWS = 8  # For each try of a recipe that only luck can meet.


def is_examined(name: str) -> bool:
    """Whether a setting says how a hand is judged, and not which hands there can be."""
    is_of_the_deal = SETTINGS[name].topic == TheGame.TITLE or name in (*OF_THE_CUT, *OF_THE_SHOE)
    return Subject.HAND in SETTINGS[name].subjects and not is_of_the_deal


def _changes_to_hands(rules: Rules) -> Iterator[Change]:
    for name, setting in SETTINGS.items():
        if is_examined(name) and rules.may_differ_in(setting):
            yield from changes_to(rules, name, dict.fromkeys(usual_values_of(setting)))


class Topics:
    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules, self.rng, self.game = rules, rng, game_of(rules)
        self.has_shows = self._applies("min_sequences")
        self.is_judged_at_best = rules.auto_arrange or not self.has_shows
        self.pure = rules.min_pure_sequences
        self.others = rules.min_sequences - self.pure
        self.other_rules = {each: rules.changed(dict([each])) for each in _changes_to_hands(rules)}

    def _applies(self, setting: str) -> bool:
        return self.rules.is_affected_by(SETTINGS[setting])

    def edges(self) -> Iterator[tuple[str, Recipe]]:
        """Yield a recipe for each side of each edge, with its topic."""
        for topic, patterns in GROUPS.items():
            for pattern, way in product(patterns, range(_MOST_WAYS if self.has_shows else 1)):
                yield topic, partial(self._group_that_counts, pattern, way)
        for pattern in LEFT_OVER:
            yield "what cards count", partial(self._left_over, pattern)
        if self.has_shows:
            for pattern in MISGROUPED:
                yield "a card in the wrong group", partial(self._left_over, pattern)
            yield from self._too_few_sequences()
            yield from self._special_shows()
            yield from self._odd_losers()
        else:
            for pattern in FEW_POINTS:
                yield "fewest points or fewest cards", partial(self._among_loose_cards, pattern)
        if self._applies("max_score"):
            yield from self._cap_and_least_loss()
        if self._applies("knock_limit"):
            yield from self._knocks()
        if "may_discard" in self.game.hand_fields:
            for loose in (0, 1, 2) * 4:
                yield "going out with a discard", partial(self._with_a_discard, loose)

    # One group

    def _group_that_counts(self, pattern: str, way: int) -> Question:
        """The rest of the hand is melded so that another reading of the group changes the answer.

        A group that could be misread in several ways has a hand for each `way`.
        """
        dealer = Dealer(self.rules, self.rng, pattern)
        if way >= len(ways := self._sequences_around(dealer)):
            raise Misdeal
        self._add_melds(dealer, *ways[way])
        # A declarer's answer is only yes or no, so the rest of that hand must be able to win.
        rest = [read_group(group, dealer.table) for group in dealer.groups[1:]]
        is_whole = len(rest) >= sum(ways[way]) and not any(each.reason for each in rest)
        return self._asked(dealer, may_declare=is_whole)

    def _sequences_around(self, dealer: Dealer) -> list[tuple[int, int]]:
        """Return how many pure and other sequences to put beside the group, for each of its hands.

        Beside enough, it must be a meld. Beside one too few, it must be a sequence, or a pure one.
        """
        group, pure, others = dealer.groups[0], self.pure, self.others
        enough, one_short, one_pure_short = (pure, others), (pure, others - 1), (pure - 1, others)
        ways = {
            Kind.PURE_SEQUENCE: [one_pure_short],
            Kind.IMPURE_SEQUENCE: [one_short, one_pure_short],
            Kind.SET: [enough, one_short if others else one_pure_short],
        }.get(read_group(group, dealer.table).kind, [enough])
        # Jokers alone may be a set where they are no sequence.
        if min(ways[0]) < 0 or dealer.table.jokers.issuperset(group):
            ways.append(enough)
        return [each for each in dict.fromkeys(ways) if min(each) >= 0]

    def _add_melds(self, dealer: Dealer, pure: int, others: int) -> None:
        """Where it does no harm, there may be more sequences, or more of them pure."""
        limit = self.rules.max_jokers_per_sequence
        impure = others if dealer.table.jokers and limit != 0 else 0
        if (pure, others) == (self.pure, self.others):
            impure = self.rng.randint(0, impure)
            pure += others - impure + self.rng.randint(0, 1 + dealer.room // 9)
        elif pure >= self.pure:
            pure += others - impure
        dealer.add_melds(pure, impure)

    def _asked(self, dealer: Dealer, *, may_declare: bool = True) -> Question:
        """Choose a role. Where the scorer does the grouping, it should seldom find a better one."""
        question = dealer.question()
        is_strict = self.is_judged_at_best and self.rng.random() > _SHARE_REGROUPED
        if is_strict and not _is_at_best(question.verdict(self.rules), question):
            raise Misdeal
        is_a_loser = self.has_shows and (not may_declare or self.rng.random() < _SHARE_OF_LOSERS)
        return question._replace(role="loser" if is_a_loser else "declarer")

    def _as_a_loser(self, question: Question) -> Question:
        is_charged = self.has_shows or not (
            self.game.charge_needs_both_hands or question.verdict(self.rules).valid
        )
        return question._replace(role="loser") if is_charged else question

    # Steps of scoring

    def _left_over(self, pattern: str) -> Question:
        dealer = Dealer(self.rules, self.rng, pattern)
        self._add_melds(dealer, self.pure, self.others)
        return self._as_a_loser(self._asked(dealer))

    def _melded(self, pure: int, impure: int, loose: int, pattern: str = "") -> Question:
        dealer = Dealer(self.rules, self.rng, pattern)
        dealer.add_melds(pure, impure, loose, long=self.rng.random() < 0.6)
        return self._asked(dealer, may_declare=not loose)

    def _too_few_sequences(self) -> Iterator[tuple[str, Recipe]]:
        topic, size = "too few sequences", self.rules.hand_size
        for pure, impure in product(range(self.pure + 2), range(self.others + 3)):
            rest = size - MIN_MELD * (pure + impure)
            for loose in sorted({0, 1, min(MIN_MELD, rest), rest}) if rest >= 0 else ():
                yield topic, partial(self._melded, pure, impure, loose)
        pure = max(0, self.pure - 2)
        impure = max(0, self.pure + self.others - 2 - pure)
        for topic, patterns in TWO_RUNS.items():
            for pattern, loose in product(patterns, (0, MIN_MELD)):
                yield topic, partial(self._melded, pure, impure, loose, pattern)

    def _counting(self, points: int, pure: int | None = None, or_more: int = 0) -> Question:
        """A hand whose cards count so much, before any cap, with so many pure sequences."""
        rng = self.rng
        for _ in range(_DRAWS):
            dealer = Dealer(self.rules, rng)
            impure = rng.randint(0, self.others + 1) if dealer.table.jokers else 0
            loose = rng.randint(points // 12, points // 4 + 1)
            dealer.add_melds(rng.randint(0, self.pure + 2) if pure is None else pure, impure, loose)
            verdict = (question := dealer.question()).verdict(self.rules)
            hand = verdict.best if self.is_judged_at_best else verdict.declared
            if hand and points <= hand.counted <= points + or_more:
                return self._as_a_loser(question)
        raise Misdeal

    def _cap_and_least_loss(self) -> Iterator[tuple[str, Recipe]]:
        cap, least = self.rules.max_score, self.rules.min_loss
        sides = [(-20, 15), (-1, 0), (0, 0), (1, 0), *[(2, 100)] * 3]
        for pure, (beyond, or_more) in product(range(self.pure + 2), sides) if cap else ():
            yield "the cap", partial(self._counting, max(0, (cap or 0) + beyond), pure, or_more)
        for points in sorted({0, 1, 2, 3, max(0, least - 1), least, least + 1}) * 2:
            yield "the least loss", partial(self._counting, points)

    def _odd_losers(self) -> Iterator[tuple[str, Recipe]]:
        for points in (2, 3, 5, 17, 30, 41, 55, 90):
            for topic, loser in (
                ("a loser who had no turn", Loser(had_turn=False, submitted=True)),
                ("a loser who submitted nothing", Loser(had_turn=True, submitted=False)),
            ):
                yield topic, partial(self._of_this_loser, points, loser)

    def _of_this_loser(self, points: int, loser: Loser) -> Question:
        question = self._counting(points)
        if not loser.submitted:
            question = self.at_its_best(question)
            if question.answer(self.rules).valid:  # Its verdict would depend on its groups.
                raise Misdeal
        return question._replace(loser=loser)

    def at_its_best(self, question: Question) -> Question:
        """Group it so that, under any usual rules, a scorer may take the groups or find its own."""
        verdict = question.verdict(self.rules)
        if not _is_at_best(verdict, question):
            question = question._replace(groups=verdict.best.as_groups)
        if all(_is_at_best(question.verdict(each), question) for each in self.other_rules.values()):
            return question
        raise Misdeal

    def _knocks(self) -> Iterator[tuple[str, Recipe]]:
        for limit, beyond in product(sorted({0, 5, 10, self.rules.knock_limit}), (-1, 0, 1) * 2):
            yield "the knock limit", partial(self._knock, max(0, limit + beyond), KING)
        for rank, beyond in product(range(2, ACE + 1), (-1, 0, 1)):
            limit = 1 if rank == ACE else min(rank, 10)
            yield "the first upcard", partial(self._knock, limit + beyond, rank)

    def _knock(self, deadwood: int, upcards_rank: int) -> Question:
        question, upcard = self._counting(deadwood), card_of(upcards_rank, self.rng.choice(SUITS))
        if any(upcard in group for group in question.groups):
            raise Misdeal
        return question._replace(open_card=upcard) if question.open_card else question

    def _with_a_discard(self, loose: int) -> Question:
        dealer = Dealer(self.rules, self.rng, size=self.rules.hand_size + 1)
        dealer.add_melds(self.rng.randint(0, 3), 0, loose)
        return dealer.question()

    # Special shows

    def _special_shows(self) -> Iterator[tuple[str, Recipe]]:
        for topic, settings, group in (
            ("shows of tunnelas", ["show_tunnelas"], "{0} {0} {0}"),
            ("dublees", ["show_dublees", "dublees_to_escape"], "{0} {0}"),
        ):
            odd_ones = [
                *(group.format(card) for card in ("JK", "7", "8")),
                *(group.replace("{0}", other, 1).format("2") for other in ("2b", "*")),
                f"{group.format('2')} 2",
                f"{group.format('2')} {group.format('3')}",
            ]
            for size in self._sizes_of(*settings):
                for count in (size - 1, size, size + 1, size + 2) * 2:
                    yield topic, partial(self._alike, group, count)
                for odd in odd_ones * 2:
                    yield topic, partial(self._alike, group, size - 1, odd)
        for size in self._sizes_of("show_jokers"):
            jokers = "* " * (size - 1)
            for last in ("", "*", "* *", "* * *", "| *", "5", "* 5") * 2:
                yield "shows of jokers", partial(self._among_loose_cards, jokers + last)
        for size in self._sizes_of("show_marriages"):
            others = "6 7 8 | " * (size - 1)
            for last in ("6 7 8", "8 6 7", "6 7b 8", "6 7 JK", "6 7 8 9"):
                yield "marriages", partial(self._among_loose_cards, f"7a: {others}{last}")

    def _sizes_of(self, *settings: str) -> list[int]:
        sizes = {getattr(self.rules, name) for name in settings}
        for name in settings:
            sizes.update(SETTINGS[name].usual if self.rules.may_differ_in(SETTINGS[name]) else ())
        return sorted(filter(None, sizes))

    def _alike(self, group: str, count: int, odd: str = "") -> Question:
        plain = [rank + suit for rank in RANKS if rank not in "23678" for suit in "abcd"]
        groups = [*map(group.format, self.rng.sample(plain, count)), *filter(None, [odd])]
        cut = "7a: " if self.rules.wild_ranks else ""
        return self._among_loose_cards(cut + " | ".join(groups))

    def _among_loose_cards(self, pattern: str) -> Question:
        dealer = Dealer(self.rules, self.rng, pattern)
        dealer.add_loose_cards()
        return self._asked(dealer)

    # Whole hands

    def in_any_order(self, question: Question) -> Question:
        """Players leave groups in any order, and the cards in them too."""
        rng, groups = self.rng, []
        for group in question.groups:
            orders = [group[::-1], tuple(sorted(group)), tuple(rng.sample(group, len(group)))]
            groups.append(rng.choices(orders, [1, 1, 4])[0])
        return question._replace(groups=tuple(rng.sample(groups, len(groups))))

    def two_odd_groups(self) -> Question:
        """A scorer may keep something of one group when it reads the next."""
        one, other = self.rng.sample(_SHORT_PATTERNS, 2)
        if ":" in other:  # A hand has only one cut.
            raise Misdeal
        return self._left_over(f"{one} | {other.lstrip('~')}")

    def as_players_leave_it(self) -> Question:
        """Several melds are spoilt, each by a card that is changed, added or moved."""
        dealer, rng = Dealer(self.rules, self.rng), self.rng
        impure = rng.randint(0, 2) if dealer.table.jokers else 0
        dealer.add_melds(rng.randint(0, self.pure + 2), impure, rng.choice([0, 0, 1, 2, 4]))
        groups = dealer.groups
        for _ in range(rng.randint(0, 3)):
            one, other = rng.randrange(len(groups)), rng.randrange(len(groups))
            if one != other and rng.random() < 0.4:
                groups[other], groups[one] = groups[other] + groups[one][:1], groups[one][1:]
                groups[:] = filter(None, groups)
            else:
                is_wild = dealer.table.jokers and rng.random() < 0.6
                card = dealer.joker() if is_wild else dealer.card()
                groups[one] = dealer.with_one_changed(groups[one], card)
        return self.in_any_order(self._asked(dealer, may_declare=rng.random() < 0.3))

    def crowded(self) -> Question:
        dealer = Dealer(self.rules, self.rng)
        add_crowded_melds(dealer)
        question = self.in_any_order(dealer.question())
        return self._as_a_loser(question) if self.has_shows else question

    def greedy_loses(self) -> Iterator[Recipe]:
        """For each way of being greedy: hands on which it misses a win, and on which it costs."""
        for preference, must_win in product(PREFERENCES, (True, False)):
            yield partial(self._beating, preference, must_win)

    def _beating(self, preference: Preference, must_win: bool) -> Question:
        for _ in range(_DRAWS):
            verdict = (question := self.crowded()).verdict(self.rules)
            if verdict.valid or not must_win:
                loss = greedy_score(verdict.cards, verdict.table, preference) - verdict.best.score
                if loss > (self.rules.knock_limit if must_win else 0):
                    return question
        raise Misdeal


def _is_at_best(verdict: Verdict, question: Question) -> bool:
    return (verdict.declared or score(verdict.table, question.groups)).score == verdict.best.score
