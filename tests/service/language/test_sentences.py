"""Every message gets its figures, and comes from the catalogue."""

import ast
import json
import re
from gettext import NullTranslations

import pytest
from babel.messages.pofile import read_po

from service.config import Config
from service.judging import VALIDATE
from service.language.languages import Languages, Localized
from service.operations import AUDIT, WITH_RECEIPTS
from service.reports.answered import Answered
from service.reports.desk import draw_for_the_desk
from service.reports.report import report_of
from service.strict_json import loads
from solver.deal import InAnyGame
from solver.games import GAMES, judge
from solver.messages import (
    Listed,
    Message,
    Nth,
    Paragraph,
    PlayerName,
    Points,
    Whom,
    speaking,
)
from solver.notation import parse_cards
from solver.rules.variants import VARIANTS
from solver.table import set_table
from tests.support import disputes
from tests.support.contract import ROOT
from tests.support.reports import Page, said_in

with (ROOT / "service" / "language" / "messages.pot").open("rb") as file:
    TEMPLATE = read_po(file)
MESSAGES = {each.id for each in TEMPLATE if not each.context}
NAMES = {(each.context, each.id) for each in TEMPLATE if each.context}


def lines_in(name):
    return map(json.loads, (ROOT / "tests" / name).read_text("utf-8").splitlines())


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


def test_every_charge_has_a_sentence():
    of_transfers = {"value_cards", "max_total_loss"}
    for charge in [*InAnyGame, *(each for game in GAMES.values() for each in game.charges)]:
        assert ("{who}" in charge.template) == (charge not in of_transfers)


def test_each_placeholder_is_given_a_figure_in_the_function_that_has_its_template():
    given_elsewhere = {"n", "player", "charged", "has", "needs", "rake", "nth", "listed", "right"}
    checked = 0
    for path in (ROOT / "solver").rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(function, ast.FunctionDef):
                continue
            calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
            given = {keyword.arg for call in calls for keyword in call.keywords}
            for call in calls:
                if getattr(call.func, "id", "") in ("Message", "Plural", "N_"):
                    needed = set(re.findall(r"\{(\w+)\}", ast.unparse(call.args[0])))
                    assert needed <= given | given_elsewhere, (path, call.lineno)
                    checked += 1
    assert checked > 250


def test_a_reasons_detail_stays_in_english_whatever_language_is_in_use():
    table = set_table(VARIANTS["points"], None)
    [reason] = judge(table, cards=parse_cards("AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S")).reasons
    with speaking(Languages().get("hi")):
        assert reason.detail == "Even the best arrangement leaves 4S outside the melds."
        assert not str(reason).isascii()


def test_a_message_is_about_each_player_whom_any_part_of_it_names():
    inner = Message("{player} has already left.", player=PlayerName("b"))
    outer = Paragraph(Listed([Whom("a"), Whom(None)]), inner, about=["c"])
    assert outer.players == {"a", "b", "c"}
    assert Message("The deal is over.", card="b").players == set()


def test_numbers_and_lists_are_worded_by_the_locale():
    assert [str(Points(n)) for n in (0, 1, 2)] == ["0 points", "1 point", "2 points"]
    places = [str(Nth(n - 1)) for n in (1, 2, 3, 11, 12, 21, 113)]
    assert places == ["1st", "2nd", "3rd", "11th", "12th", "21st", "113th"]
    assert str(Listed("abc")) == "a, b and c"
    with speaking(Localized("hi")):
        assert str(Listed("ab")) == "a और b"


@pytest.mark.slow
def test_only_the_products_name_bypasses_the_catalogue():
    said, by_route = [], {each.path: each for each in WITH_RECEIPTS.values()}
    with speaking(Localized("hi", Unspoken())):
        for record in lines_in("stored/answers/1.1.0.jsonl"):
            if record["route"] in by_route and record["status"] == 200:
                said += pages_of(by_route[record["route"]], loads(record["body"].encode()))
        for case in disputes.CASES:
            if case["route"] == "/v1/audits":
                said += pages_of(AUDIT, case["request"])
    assert len(said) > 500
    found = re.findall(r"(?<![\w-])[A-Za-z][a-z]{2,}(?![\w-])", " ".join(said))
    assert {word.lower() for word in found} == {"rummy", "referee"}


def pages_of(operation, body):
    """The desk's view, the full report, and each player's own."""
    judgement = operation.run(body, Config())
    case = Answered.in_full(judgement)
    yield Page(draw_for_the_desk(judgement, Config())).text
    if operation is not VALIDATE:
        yield said_in(report_of(judgement, Config()))
    for seat in case.played.get("players", ["p"]) if operation is AUDIT else ():
        player = seat["id"] if isinstance(seat, dict) else seat
        yield said_in(report_of(AUDIT.run(body | {"player": player}, Config()), Config()))
