"""The manual's tables and links, held against the code."""

import json
import re

import pytest

from service import limits
from service.bulk.results import CSV_COLUMNS
from service.bulk.sheet import COLUMNS
from service.config import VARIABLES
from solver import VARIANTS, Rules
from solver import __all__ as exported
from solver.audit.explanation import Cause
from solver.audit.house_rules import TRIED
from solver.notation import MAX_CARDS
from solver.replay.record import Action
from solver.rules import SETTINGS
from solver.settlement.deal import Charge, Outcome
from tests.manual.pages import PAGES, table, text_of

DEFAULTS = Rules().settings()


def plain(value):
    return json.dumps(value).strip('"')


def test_every_setting_is_there_with_its_default_values_and_meaning():
    assert table("rules.md", "Settings") == [
        [name, plain(DEFAULTS[name]), each.takes.removeprefix("a whole number from "), each.about]
        for name, each in SETTINGS.items()
    ]


def test_every_variant_is_there_with_what_sets_it_apart():
    def differences(rules):
        own = [(name, value) for name, value in rules.settings().items() if value != DEFAULTS[name]]
        return ", ".join(f"{name} {plain(value)}" for name, value in own) or "nothing"

    assert table("rules.md", "Variants") == [[n, differences(r)] for n, r in VARIANTS.items()]


@pytest.mark.parametrize("subject", TRIED)
def test_the_house_rules_are_those_that_an_audit_tries(subject):
    rows = table("disputes.md", "House rules that are tried")
    listed = {name: values for name, values, of in rows if of == "all" or subject in of}
    assert listed == {name: ", ".join(map(plain, each)) for name, each in TRIED[subject].items()}


def test_the_limits_are_those_in_force():
    stated = {what: most.split()[0] for what, most, _ in table("operations.md", "Limits")}
    in_force = {
        "a body, chunked or not": limits.MAX_BODY_BYTES / 2**20,
        "a receipt to verify": limits.MAX_RECEIPT_BYTES / 2**20,
        "nesting": limits.MAX_DEPTH,
        "values in a body": limits.MAX_VALUES,
        "hands in a batch": limits.MAX_BATCH,
        "events in a game": limits.MAX_EVENTS,
        "moves in a record": limits.MAX_MOVES,
        "cards in a list": MAX_CARDS,
        "an id": limits.MAX_ID_LENGTH,
        "a note": limits.MAX_NOTE_LENGTH,
        "errors reported": limits.MAX_ERRORS,
        "the work budget, in processor time of one request": limits.WORK_BUDGET_SECONDS,
    }
    assert {what: float(stated[what].replace(",", "")) for what in in_force} == in_force


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("operations.md", VARIABLES),
        ("command-line.md", {*COLUMNS, *CSV_COLUMNS} - SETTINGS.keys()),
        ("disputes.md", [*Cause, *Action]),
        ("settlement.md", [*Outcome, *Charge]),
        ("library.md", exported),
    ],
)
def test_a_page_names_all_that_it_is_the_reference_for(name, words):
    assert [word for word in words if f"`{word}`" not in text_of(name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
