"""`screen`: its false alarms, the deals that it needs to find each cheat, and what it costs."""

import json
import tempfile
from collections.abc import Iterator
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median_high

from benchmarks.bulk import run_command
from benchmarks.unit import Figure, seconds_each
from service import strict_json
from service.config import Config
from service.history.defaults import Defaults
from service.history.items import Line
from service.history.screen.checks import FALSE_ALARMS, checks_of, flags_among
from service.history.screen.records import Unseen, screen_chunk
from service.operations import REPLAY
from solver.review.counts import Counts
from tests.support.simulator import CHEAT, FEEDERS, PARTNER, Cheats, History

_DEFAULTS = Defaults(Config())
_FAIR = [History(12, 500, 100)] * 190 + [History()] * 10
_STEP, _MOST_DEALS, _RUNS = 500, 8_000, 5
_FLAGS = {
    "joker": ("dealt_luck", (CHEAT,)),
    "stacked": ("draw_luck", (CHEAT,)),
    "feeding": ("feeding", (CHEAT, PARTNER)),
    "dumping": ("dumping", (CHEAT, PARTNER)),
    "unshuffled": ("shuffle", ()),
}
_MUST_FIND = Cheats(joker=0.5, stacked=0.25, feeding=0.6, dumping=1 / 3, unshuffled=0.5)
_STRENGTHS = [Cheats(0.25, 0.15, 0.3, 0.15, 0, 0.2), _MUST_FIND, Cheats(1, 0.5, 0.9, 0.67, 0, 1)]


def _screened(records: Iterator[dict]) -> Counts:
    lines = [Unseen(Line(1, json.dumps(record)), frozenset()) for record in records]
    counts, _ = screen_chunk(_DEFAULTS, lines)
    assert counts.deals == len(lines)
    return counts


def _flags(counts: Counts) -> set[tuple]:
    return {(flag.signal, flag.players) for flag in flags_among(checks_of(counts))}


def _flags_of(history: History, seed: float) -> set[tuple]:
    return _flags(_screened(history.records(seed)))


def false_alarms(rng: Random) -> Iterator[Figure]:
    with Pool() as pool:
        found = pool.starmap(_flags_of, [(history, rng.random()) for history in _FAIR], 1)
    alarms = sum(map(bool, found))
    yield Figure(
        "fair histories with a flag",
        f"{alarms} of {len(found)} {[each for each in found if each] or ''}",
        "1 in 100",
        alarms <= FALSE_ALARMS * len(found),
    )


def _deals_needed(cheats: Cheats, seed: float) -> dict[str, float]:
    """The pair shares 150 deals in each 4,000."""
    records = History(deals=_MOST_DEALS, shared=300, cheats=cheats).records(seed)
    counts, needed = Counts(), dict.fromkeys(_FLAGS, float("inf"))
    while counts.deals < _MOST_DEALS and max(needed.values()) > _MOST_DEALS:
        counts.add(_screened(islice(records, _STEP)))
        flags = _flags(counts)
        for cheat in (cheat for cheat, flag in _FLAGS.items() if flag in flags):
            needed[cheat] = min(needed[cheat], counts.deals)
    return needed


def cheats(rng: Random) -> Iterator[Figure]:
    for strength in _STRENGTHS:
        with Pool() as pool:
            runs = pool.starmap(_deals_needed, [(strength, rng.random()) for _ in range(_RUNS)], 1)
        for cheat in _FLAGS:
            needed = sorted(run[cheat] for run in runs)
            has_target = strength is _MUST_FIND and cheat != "unshuffled"
            yield Figure(
                f"deals to find {cheat} {getattr(strength, cheat):.2f}",
                f"{median_high(needed)}, of {needed}",
                "4000" * has_target,
                median_high(needed) <= 4_000 if has_target else None,
            )


def _is_feeder_found(style: str, seed: float) -> bool:
    return _FLAGS["feeding"] in _flags_of(History(cheats=Cheats(feeding=0.6, feeds=style)), seed)


def feeders(rng: Random) -> Iterator[Figure]:
    for style in FEEDERS:
        with Pool() as pool:
            found = pool.starmap(_is_feeder_found, [(style, rng.random()) for _ in range(_RUNS)], 1)
        yield Figure(
            f"histories with their feeder found, {style}", f"{sum(found)} of {_RUNS}", "", None
        )


def screening(rng: Random) -> Iterator[Figure]:
    def replay(record: dict) -> None:
        answer = REPLAY.run(strict_json.loads(json.dumps(record).encode()), _DEFAULTS.operator)
        strict_json.dumps(answer.answer)

    for history in (History(), History(8, 400, 20, variant="twenty_one", printed_jokers=1)):
        records = list(history.records(rng.random()))
        lots = [records[at::20] for at in range(20)]
        timed = [
            (seconds_each(_screened, [lot]), seconds_each(replay, lot) * len(lot)) for lot in lots
        ]
        times = sum(own for own, _ in timed) / sum(other for _, other in timed)
        measure = f"screen against the replay of its records, {history.variant}"
        yield Figure(measure, f"{times:.1f} times", "5 times", times <= 5)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        lines = [json.dumps(each) for each in History(deals=20_000).records(rng.random())]
        small.write_text("\n".join(lines[:4_000]))
        large.write_text("\n".join(lines))
        less, more = (run_command("screen", file).megabytes for file in (small, large))
    measure = "screen's memory at 20,000 deals and at 4,000"
    yield Figure(
        measure, f"{more:.0f} MB against {less:.0f} MB", "within a fifth", more <= 1.2 * less
    )
