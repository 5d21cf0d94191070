"""python -m benchmarks [PART ...] [--seed N]: a table, and the status 1 if a target is missed."""

import platform
from importlib import import_module
from random import Random, randrange

import click

from benchmarks.unit import unit

PARTS = {
    "search": "in_process",
    "requests": "in_process",
    "asking": "live",
    "shuffles": "live",
    "randomness": "randomness",
    "long_game": "long_game",
    "slowest": "slowest",
    "peers": "peers",
    "gin": "gin",
    "twenty_one": "twenty_one",
    "any_settings": "twenty_one",
    "distance": "distance",
    "slowest_distance": "distance",
    "throughput": "served",
    "memory": "served",
    "soak": "soak",
    "lines": "bulk",
    "bulk": "bulk",
    "formats": "bulk",
    "months": "histories",
    "fits": "histories",
    "start": "histories",
    "cluster": "cluster",
    "million": "histories",
    "screening": "screening",
    "false_alarms": "screening",
    "cheats": "screening",
    "feeders": "screening",
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", type=int, default=lambda: randrange(10**6), help="By default a new one.")
def main(parts: tuple[str, ...], seed: int) -> None:
    missed = False
    echo = min(unit() for _ in range(10))
    print(f"Seed {seed}, Python {platform.python_version()}, E = {echo * 1e6:.0f} µs\n")
    print("| measure | measured | target |\n|---|---|---|")
    for part in parts or PARTS:
        run = getattr(import_module(f"benchmarks.{PARTS[part]}"), part)
        for measure, measured, target, met in run(Random(f"{seed} {part}")):
            missed |= met is False
            print(
                f"| {measure} | {measured} | {target}{' (missed)' * (met is False)} |", flush=True
            )
    raise SystemExit(missed)


main()
