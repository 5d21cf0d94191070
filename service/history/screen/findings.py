"""What a screening found, in words and as a page: its flags, and what it could have missed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from math import ceil
from typing import NamedTuple

from scipy.special import betaincinv

from service.config import Letterhead
from service.history.output import page_about
from service.history.read.files import File
from service.history.screen.checks import (
    MEASURES,
    Check,
    Signal,
    checks_of,
    flags_among,
    least_likely_first,
)
from service.strict_json import Json
from solver.cards import NAMES
from solver.errors import count, listed, quoted
from solver.review.counts import Counts, Measure, Omission

NO_PROOF = "A flag is a reason to look at the deals, and no proof that anyone cheated."
COULD_MISS = "A smaller cheat could have been missed. These rates are found nine times in ten:"
_POWER = 0.9

# A measure's title, its trials, and what is said of its hits.
WORDS = {
    Measure.CARD_IN_PLACE: ("Cards in their places", "cards that lay in {0}", "were {1}"),
    Measure.CARD_AFTER_CARD: ("One card after another", "stocks", "had {1} just after {0}"),
    Measure.SAME_RANK_NEXT: ("Neighbours of one rank", "cards in stocks", "came after their rank"),
    Measure.SAME_SUIT_NEXT: ("Neighbours of one suit", "cards in stocks", "came after their suit"),
    Measure.RUN_NEXT: ("Neighbours in a run", "cards in stocks", "came after the next in a run"),
    Measure.REPEATED_SHOE: (
        "Shoes dealt again",
        "deals",
        "had the cards of an earlier deal of other players",
    ),
    Measure.DEALT_JOKERS: ("Jokers dealt", "cards dealt to {0}", "were jokers"),
    Measure.DEALT_MELDS: (
        "Melds dealt",
        "hands dealt to {0} that did not tie with a random hand",
        "had more melded cards than it",
    ),
    Measure.DRAWN_JOKERS: ("Jokers drawn", "cards that {0} drew from the stock", "were jokers"),
    Measure.DRAWN_MELDS: (
        "Melds drawn",
        "natural cards that {0} drew from the stock",
        "made or lengthened a meld",
    ),
    Measure.DRAWN_HELP: (
        "Useful cards drawn",
        "cards that {0} drew from the stock",
        "were jokers, or were near two cards of the hand",
    ),
    Measure.FED: (
        "Deals fed",
        "deals in which {0} held a card that would help {1}",
        "had discards that favoured {1}",
    ),
    Measure.FIRST_GIFT: (
        "Gifts at the first chance",
        "deals in which {0} held a loose card that would make a meld for {1}",
        "had such a card thrown at the first chance",
    ),
    Measure.MISSED_SHOWS: (
        "Shows missed",
        "deals with {1} in which {0} could show",
        "had a show missed",
    ),
    Measure.WRONG_SHOWS: ("Wrong shows", "deals with {1}", "had a wrong show by {0}"),
}
_LACKS = {
    Omission.NO_RECORD: "Passed over, for holding no record: {}.",
    Omission.REPEATED: "Left out as repeats: {}.",
    Omission.NOT_FROM_ITS_SEEDS: "Left out, for cards that the seeds do not give: {}.",
    Omission.ILLEGAL_MOVE: "Counted only as far as an illegal move: {}.",
    Omission.SHOE: (
        "The shuffle and luck were not tested where the cards do not add up to a shoe of the "
        "rules in force: {}. Give stock_size, or the whole stock."
    ),
    Omission.WHOLE_STOCK: "Places in the stock were not tested where it is not given whole: {}.",
    Omission.NEW_STOCK: "Draws were not tested once the first stock had run out: {}.",
    Omission.SHOWS: "Dumping was not tested in games that have no show: {}.",
}


_MOST_NAMED = 8


def subjects_of(check: Check) -> list[str]:
    """Return the players, or the place and cards, that a check is about."""
    if check.cards is None:
        return list(map(quoted, check.players))
    first, card = check.cards
    if check.measure is Measure.CARD_AFTER_CARD:
        return [NAMES[first], NAMES[card]]
    return [
        f"seat {-first}'s hand" if first < 0 else f"place {first + 1} of the stock",
        NAMES[card],
    ]


def what_was_seen(check: Check) -> str:
    _, trials, hits = (each.format(*subjects_of(check)) for each in WORDS[check.measure])
    source = "Their rate with others" if len(check.players) > 1 else "Chance"
    return (
        f"Of {check.tally.trials:,} {trials}, {check.tally.hits:,} {hits}. "
        f"{source} would give {check.expected:,.1f}. A fair history shows something so unusual "
        f"with a chance of {chance_in_words(check.chance)}."
    )


def chance_in_words(chance: float) -> str:
    """
    >>> chance_in_words(3e-9), chance_in_words(0.0042), chance_in_words(1.7e-5)
    ('less than one in a million', 'less than one in 200', 'less than one in 50,000')
    """
    if chance < 1e-6:
        return "less than one in a million"
    times = ceil(1 / chance) - 1
    unit = 10 ** (len(str(times)) - 1)
    return f"less than one in {times // unit * unit:,}"


class Findings:
    def __init__(self, counts: Counts, unreadable: int = 0) -> None:
        self.counts, self.deals, self.unreadable = counts, counts.deals, unreadable
        checks = checks_of(counts)
        self.flags = flags_among(checks)
        self.checks = defaultdict[Measure, list[Check]](list)
        for check in checks:
            self.checks[check.measure].append(check)

    @property
    def headline(self) -> str:
        found = count(len(self.flags), "flag") if self.flags else "nothing is flagged"
        return f"{count(self.deals, 'deal')} screened: {found}."

    @property
    def flagged(self) -> str:
        """Who was flagged, or what, for a heading."""
        names = list(dict.fromkeys(each for flag in self.flags for each in self.who_is_in(flag)))
        more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
        return listed([*names[:_MOST_NAMED], *more])

    @staticmethod
    def who_is_in(flag: Check) -> list[str]:
        return list(map(quoted, flag.players)) or ["the shuffle"]

    @cached_property
    def could_miss(self) -> dict[Signal, list[str]]:
        """For each signal, how large a cheat would have been found only nine times in ten."""
        return {
            signal: [_could_miss(measure, self.checks[measure]) for measure in measures]
            for signal, measures in MEASURES.items()
        }

    @property
    def lacked(self) -> list[str]:
        lacks, shoes = self.counts.omissions, self.counts.other_shoes
        would_fit = [
            f"A shoe of {count(decks, 'deck')} and {count(printed, 'printed joker')} would fit "
            f"{count(deals, 'deal')}. If that is yours, give --rule decks={decks}."
            for (decks, printed), deals in sorted(shoes.items(), key=lambda n: (-n[1], n))[:1]
        ]
        return would_fit + [
            words.format(count(lacks[lack], "line" if lack is Omission.NO_RECORD else "deal"))
            for lack, words in _LACKS.items()
            if lacks[lack]
        ]

    def in_lines(self) -> Iterator[str]:
        yield self.headline
        for flag in self.flags:
            yield f"\n{flag.signal}: {what_was_seen(flag)}"
            if flag.deals:
                yield f"  Deals to read: {', '.join(map(quoted, flag.deals))}."
        if self.flags:
            yield f"\n{NO_PROOF}"
        yield f"\n{COULD_MISS}"
        yield from (f"  {line}" for lines in self.could_miss.values() for line in lines)
        if self.lacked:
            yield from ["", *self.lacked]

    def as_json(self) -> Json:
        flags = [
            {
                "signal": flag.signal,
                "players": flag.players,
                "observed": flag.tally.hits,
                "expected": round(flag.expected, 1),
                "chance": float(f"{flag.chance:.2g}"),
                "deals": flag.deals,
                "detail": f"{what_was_seen(flag)} {NO_PROOF}",
            }
            for flag in self.flags
        ]
        return {
            "deals": self.deals,
            "flags": flags,
            "could_miss": {str(signal): lines for signal, lines in self.could_miss.items()},
            "lacked": self.lacked,
            "unreadable": self.unreadable,
        }


def _could_miss(measure: Measure, checks: list[Check]) -> str:
    title = WORDS[measure][0]
    if not checks:
        return f"{title}: the records have nothing to test."
    ranked = sorted(checks, key=lambda check: (check.tally.trials, check.expected, check.players))
    middling, most = ranked[len(ranked) // 2], ranked[-1]
    if not most.players or middling.tally.trials == most.tally.trials:
        return f"{title}: {_found_from(middling)}."
    who = "pair" if len(most.players) > 1 else "player"
    return (
        f"{title}: {_found_from(middling)} for the median {who}, "
        f"and {_found_from(most)} for the {who} most seen."
    )


def _found_from(check: Check) -> str:
    trials, flagged_from = check.tally.trials, check.band.stop
    if flagged_from > trials:
        return "too few deals"
    share = betaincinv(flagged_from, trials - flagged_from + 1, _POWER)
    return f"{share:.1%} in place of {check.expected / trials:.1%}"


_ROWS_A_MEASURE = 5


class ChartRow(NamedTuple):
    """A check on a chart. Its marks are in hundredths of the row's width."""

    label: str
    check: Check
    is_flag: bool
    band_from: float
    band_to: float
    expected: float
    observed: float


def screening_page(
    findings: Findings, files: Sequence[File], cautions: list[str], letterhead: Letterhead
) -> str:
    charts = {
        signal: {
            WORDS[measure][0]: [
                _row(check, findings)
                for check in nsmallest(
                    _ROWS_A_MEASURE, findings.checks[measure], least_likely_first
                )
            ]
            for measure in measures
        }
        for signal, measures in MEASURES.items()
    }
    return page_about(
        files,
        "screening.html",
        letterhead,
        findings=findings,
        charts=charts,
        cautions=[*cautions, *findings.lacked],
        could_miss=COULD_MISS,
        no_proof=NO_PROOF,
        what_was_seen=what_was_seen,
    )


def _row(check: Check, findings: Findings) -> ChartRow:
    marks = check.band.start - 0.5, check.band.stop - 0.5, check.expected, check.tally.hits
    low, high = min(marks), max(marks)
    placed = [round(4 + 92 * (mark - low) / (high - low), 1) for mark in marks]
    label = " \N{RIGHTWARDS ARROW} ".join(subjects_of(check)) or "All stocks"
    return ChartRow(label, check, any(check is flag for flag in findings.flags), *placed)
