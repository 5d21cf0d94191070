"""The two ways to put a fact into words. The other modules register their facts here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import singledispatch

from service.language.catalogue import is_english
from solver.audit.facts import DealOfMatch
from solver.facts import Fact, PlayerFact
from solver.reasons import Reason


@singledispatch
def say(fact: Fact) -> str:
    """Return the fact as the `detail` of a reason, a violation or a warning."""
    raise NotImplementedError(f"{type(fact).__name__} has no sentence.")


@singledispatch
def lines_of(fact: Fact) -> Iterator[str]:
    """Yield the fact as lines of an explanation. Most facts take one."""
    yield say(fact)


def say_reason(reason: Reason) -> str:
    """A reason comes with its English, and most hands have several, so that is not made twice."""
    return reason.detail if is_english() else say(reason.fact)


def explain(facts: Iterable[Fact], reader: str | None = None) -> Iterator[str]:
    """Yield the lines for some facts. In a player's own report, the `reader` is "the player"."""
    for fact in facts:
        yield from lines_of(fact if reader is None else _as_read_by(reader, fact))


def _as_read_by(reader: str, fact: Fact) -> Fact:
    if isinstance(fact, DealOfMatch):
        return replace(fact, account=tuple(_as_read_by(reader, each) for each in fact.account))
    if isinstance(fact, PlayerFact) and fact.player == reader:
        return replace(fact, player="")
    return fact
