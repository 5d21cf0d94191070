"""Every fact has a sentence, and every sentence comes from the catalogue."""

import json
import re
from gettext import NullTranslations

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from service.language.catalogue import Language, listed, ordinal, points, speaking
from service.language.sentences import lines_of, say
from service.operations import OPERATIONS
from service.operations.audits import AUDIT
from service.operations.hands import VALIDATE
from service.operations.operation import OperatorConfig
from service.reports.answered import Answered
from service.reports.desk import draw_result
from service.reports.report import report_of
from service.wire.strict_json import loads
from solver.deal import Charged, InAnyGame
from solver.facts import Fact, PlainFact
from solver.games import GAMES
from tests.support import disputes
from tests.support.contract import ROOT
from tests.support.reports import Page, said_in

with (ROOT / "service" / "language" / "messages.pot").open("rb") as file:
    TEMPLATE = read_po(file)
MESSAGES = {each.id for each in TEMPLATE if not each.context}
NAMES = {(each.context, each.id) for each in TEMPLATE if each.context}


def lines_in(name):
    return map(json.loads, (ROOT / "tests" / name).read_text("utf-8").splitlines())


def kinds_of(base):
    """The classes of fact that have no subclasses."""
    below = [each for kind in base.__subclasses__() for each in kinds_of(kind)]
    return below or [base]


class Unspoken(NullTranslations):
    """Puts a dot for each word, so that any English that is left has bypassed the catalogue."""

    def gettext(self, message):
        assert message in MESSAGES
        return self._dotted(message)

    def ngettext(self, singular, plural, n):
        assert (singular, plural) in MESSAGES
        return self._dotted(plural)

    def pgettext(self, context, message):
        assert (context, message) in NAMES
        return self._dotted(message)

    def _dotted(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or "·", message)


@pytest.mark.parametrize("kind", kinds_of(Fact), ids=lambda kind: kind.__name__)
def test_every_kind_of_fact_has_a_sentence(kind):
    assert any(each.dispatch(kind) is not each.dispatch(Fact) for each in (say, lines_of))
    for fact in kind if issubclass(kind, PlainFact) else ():
        assert all(line.endswith(".") for line in lines_of(fact))


def test_every_charge_has_a_sentence():
    of_transfers = {"value_cards", "max_total_loss"}
    with_a_fact_of_their_own = {"lost_to_knock", "lost_to_gin", "was_undercut", "forfeit"}
    for charge in [*InAnyGame, *(each for game in GAMES.values() for each in game.charges)]:
        if charge not in of_transfers | with_a_fact_of_their_own:
            assert "b" in say(Charged("b", 7, charge)).split()


def test_the_librarys_own_english_for_a_reason_is_the_services():
    reasons = []
    for name in ("hands", "house_hands", "twenty_one_hands", "gin_hands"):
        for case in lines_in(f"cases/{name}.jsonl"):
            verdict = VALIDATE.run(case["request"], OperatorConfig()).result
            groups = verdict.declared.groups if verdict.declared else ()
            reasons += [*verdict.reasons, *(group.reason for group in groups if group.reason)]
    assert len({reason.code for reason in reasons}) > 10
    assert [reason.detail for reason in reasons] == [say(reason.fact) for reason in reasons]


def test_numbers_and_lists_are_worded_by_the_locale():
    assert [points(n) for n in (0, 1, 2)] == ["0 points", "1 point", "2 points"]
    places = [ordinal(n - 1) for n in (1, 2, 3, 11, 12, 21, 113)]
    assert places == ["1st", "2nd", "3rd", "11th", "12th", "21st", "113th"]
    assert listed("abc") == "a, b and c"
    with speaking(Language("hi", Locale("hi"), NullTranslations())):
        assert listed("ab") == "a और b"


@pytest.mark.slow
def test_only_the_products_name_bypasses_the_catalogue():
    said = []
    with speaking(Language("hi", Locale("hi"), Unspoken())):
        for record in lines_in("promises/1.1.0.jsonl"):
            if record["route"] in OPERATIONS and record["status"] == 200:
                said += pages_of(OPERATIONS[record["route"]], loads(record["body"].encode()))
        for case in disputes.CASES:
            if case["route"] == "/v1/audits":
                said += pages_of(AUDIT, case["request"])
    assert len(said) > 500
    found = re.findall(r"(?<![\w-])[A-Za-z][a-z]{2,}(?![\w-])", " ".join(said))
    assert {word.lower() for word in found} == {"rummy", "referee"}


def pages_of(operation, body):
    """The desk's view, the full report, and each player's own."""
    judgement = operation.run(body, OperatorConfig())
    case = Answered.in_full(operation, judgement)
    yield Page(draw_result(case)).text
    if operation is not VALIDATE:
        yield said_in(report_of(operation, judgement))
    for seat in case.played.get("players", ["p"]) if operation is AUDIT else ():
        player = seat["id"] if isinstance(seat, dict) else seat
        yield said_in(report_of(AUDIT, AUDIT.run(body | {"player": player}, OperatorConfig())))
