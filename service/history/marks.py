"""What a filled-in exam comes to: the house rules that it shows, and then its bugs by topic.

It is for a programmer, so it stays in English.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service import cell_parsers
from service.config import Letterhead
from service.history.cases import request_of
from service.history.defaults import Defaults
from service.history.fit import setting_in_toml
from service.history.items import Entry, Row, place_of
from service.history.output import page_about
from service.history.read.files import File
from service.history.reading import Reading
from service.history.results import Results
from service.history.summary import Summary
from solver.audit.cases import readings_of
from solver.audit.dispute import claims_of
from solver.audit.findings import Claims
from solver.audit.hands import VALID
from solver.audit.other_rules import Trial
from solver.cards import NAMES, Groups, in_a_row, spell
from solver.errors import Refusal, count, escaped, listed
from solver.exam.exam import MOST_HANDS, OF_A_SETTING
from solver.fit import house_rules_behind
from solver.hand import Verdict
from solver.messages import ENGLISH, speaking
from solver.notation import reading_names
from solver.rules.changes import NO_CHANGES, Changes

_TOPICS_NAMED = 3
_LEAST_RIGHT = 0.6  # A scorer with fewer right answers plays by no rules at all.
NO_PROOF = "Passing is evidence, and no proof: a scorer can be wrong on a hand that is not here."


class _Marked(NamedTuple):
    place: str
    topic: str
    groups: Groups  # As the scorer got them, even where the rules pay them no heed.
    trial: Trial


class Failure(NamedTuple):
    """Some wrong hands that belong together, and the simplest of them."""

    heading: str
    which: str  # Its place, its role and its cuts.
    groups: list[list[str]]
    jokers: list[str]
    theirs: str
    right: str
    why: list[str]


class Marks(Summary):
    def __init__(
        self, results: Results, reading: Reading, rows: Sequence[Row], defaults: Defaults
    ) -> None:
        super().__init__(results, reading)
        if not any({"valid", "points"} & row.header.filled_in(row.cells).keys() for row in rows):
            detail = "This exam is not filled in. Put your scorer's answers in valid and points."
            raise Refusal("required", detail)
        self.by_rule: list[Failure] = []
        self.bugs: list[Failure] = []
        with reading_names(defaults.config.card_names), speaking(ENGLISH):
            self._hands = [hand for row in rows if (hand := _read(row, defaults))]
            for rules in dict.fromkeys(each.trial.rules for each in self._hands):
                self._mark([each for each in self._hands if each.trial.rules == rules])

    def _mark(self, hands: list[_Marked]) -> None:
        if all(each.trial.upholds(NO_CHANGES) for each in hands):
            return
        changes = house_rules_behind(hands[0].trial.rules, [each.trial for each in hands])
        if sum(each.trial.upholds(changes) for each in hands) < _LEAST_RIGHT * len(hands):
            changes = NO_CHANGES
        sizes = Counter(each.topic for each in hands)
        for change in sorted(changes, key=str):
            fewer = changes - {change}
            behind = [h for h in hands if h.trial.upholds(changes) and not h.trial.upholds(fewer)]
            if shown := [each for each in behind if not each.trial.upholds(NO_CHANGES)]:
                topics = list(_by_topic(shown, sizes))
                if len(topics) > _TOPICS_NAMED:
                    topics = [*topics[:_TOPICS_NAMED], "others"]
                heading = f"{setting_in_toml(change)} explains {count(len(shown), 'hand')}"
                self.by_rule.append(_failure(f"{heading}, in {listed(topics)}", shown, NO_CHANGES))
        left = [each for each in hands if not each.trial.upholds(changes)]
        for topic, wrong in _by_topic(left, sizes).items():
            heading = f"{topic}: {len(wrong)} of {sizes[topic]} wrong"
            self.bugs.append(_failure(heading, wrong, changes))

    @property
    def is_whole(self) -> bool:
        """A scorer that stops at a hand leaves a short file, which must not pass."""
        return self.findings.total() % MOST_HANDS == 0

    @property
    def is_all_upheld(self) -> bool:
        return self.is_whole and super().is_all_upheld

    @property
    def headline(self) -> str:
        found = self.findings
        figures = [f"{found['upheld']:,} right", f"{found['overturned']:,} wrong"]
        if unmarked := found["undecidable"] + found["unreadable"]:
            figures.append(f"{unmarked:,} not marked")
        return f"An exam of {found.total():,} hands: {listed(figures)}."

    @property
    def parts(self) -> list[tuple[str, list[Failure]]]:
        rules = "Your scorer plays by other house rules. Any that you did not intend is a bug."
        bugs = "No house rule explains these, so they are bugs."
        if self.by_rule:
            bugs += " They are marked under the rules above."
        return [(text, each) for text, each in ((rules, self.by_rule), (bugs, self.bugs)) if each]

    def cautions(self) -> Iterator[str]:
        stated = [each.trial.claims.keys() for each in self._hands]
        for column, empty in (
            ("valid", sum(VALID not in claims for claims in stated)),
            ("points", sum(set(claims) == {VALID} for claims in stated)),
        ):
            if empty:
                yield f"Not tested: {column} is empty in {count(empty, 'hand')}."
        if not self.is_whole:
            yield f"Rows are missing, so this is no pass. An exam has {MOST_HANDS:,} hands."
        yield from super().cautions()

    def in_lines(self, warnings: Sequence[str] = ()) -> Iterator[str]:
        yield self.headline
        for text, failures in self.parts:
            yield text
            for each in failures:
                yield f"  {each.heading}. The simplest is {each.which}:"
                yield f"    {' | '.join(map(' '.join, each.groups))}"
                yield f"    Yours: {each.theirs}. Right: {each.right}."
                yield from (f"    {line}" for line in each.why)
        if self.is_all_upheld:
            yield NO_PROOF
        yield from (*warnings, *self.cautions())

    def as_a_page(self, files: Sequence[File], letterhead: Letterhead) -> str:
        with speaking(ENGLISH):
            return page_about(files, "exam.html", letterhead, marks=self, no_proof=NO_PROOF)


def _by_topic(wrong: list[_Marked], sizes: Counter[str]) -> dict[str, list[_Marked]]:
    """A topic with many wrong hands, and few right ones, says the most about the cause."""

    def weight(topic: str) -> tuple[bool, float]:
        return not topic.startswith(OF_A_SETTING), len(found[topic]) ** 2 / sizes[topic]

    found = defaultdict(list)
    for each in wrong:
        found[each.topic].append(each)
    return {topic: found[topic] for topic in sorted(found, key=weight, reverse=True)}


def _read(row: Row, defaults: Defaults) -> _Marked | None:
    """Return None for a row that cannot be marked. The audit has said why."""
    try:
        request = request_of(row, defaults, entry := Entry())
        trial = Trial(request, claims_of(request), request.rules_in(defaults.config.variants))
    except Refusal:
        return None
    if not trial.under(NO_CHANGES):
        return None
    place = f"{escaped(entry.labels['id'])} ({place_of(row)})"
    groups = cell_parsers.groups(row.filled_in()["groups"])
    return _Marked(place, escaped(entry.topic or ""), groups, trial)


def _failure(heading: str, hands: list[_Marked], changes: Changes) -> Failure:
    rules = hands[0].trial.rules.changed(dict(changes))
    judged = ((each, readings_of(each.trial.dispute, each.trial.claims, rules)) for each in hands)
    hand, readings = min(judged, key=lambda each: _how_hard(each[1].nearest.hands[0].verdict))
    verdict, dispute = readings.nearest.hands[0].verdict, hand.trial.dispute
    # A better grouping is no reason for the right answer.
    account = (line for line in readings.account if "groups" not in line.figures)
    table = verdict.table
    facts = [f"{cut} cut" for cut in table.cuts if cut]
    facts += [f"{in_a_row([table.upcard])} turned up"] if table.upcard else []
    return Failure(
        heading,
        f"{hand.place}, a {dispute.role}" + (f" with {listed(facts)}" if facts else ""),
        list(map(spell, hand.groups)),
        [NAMES[card] for card in table.jokers],
        _answer(hand.trial.claims),
        _answer(hand.trial.right_figures(changes)),
        list(dict.fromkeys(map(str, (*verdict.reasons, *account)))),
    )


def _how_hard(verdict: Verdict) -> tuple[int, int]:
    """Jokers and cards outside melds are what a reader has to think about."""
    groups = (verdict.declared or verdict.best).groups
    loose = len(verdict.cards) - sum(len(group.cards) for group in groups if not group.reason)
    return sum(card in verdict.table.jokers for card in verdict.cards) * 2 + loose, len(groups)


def _answer(claims: Claims) -> str:
    figures = {claim.field: value for claim, value in claims.items()}
    said = ["valid" if figures.pop("valid") else "not valid"] if "valid" in figures else []
    return ", ".join([*said, *(count(points, "point") for points in figures.values())])
