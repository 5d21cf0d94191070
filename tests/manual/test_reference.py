"""The manual's tables and links, held against the code."""

import re
import subprocess
import sys

import pytest

from service import limits
from service.config import VARIABLES
from service.history.columns import COLUMNS
from service.history.refunds import REFUND_COLUMNS, Kind
from service.history.result_lines import CSV_COLUMNS
from service.history.seats import Decided
from solver import VARIANTS
from solver import __all__ as exported
from solver.audit.audit import Cause
from solver.audit.sums import WhyUnpriced
from solver.deal import Outcome
from solver.notation import MAX_CARDS
from solver.rules import SETTINGS
from tests.manual.pages import PAGES, table, text_of
from tests.support.contract import ROOT, SCHEMAS


def test_the_tables_and_schemas_that_follow_from_declarations_are_not_stale():
    assert (
        subprocess.run([sys.executable, ROOT / "scripts/write_reference.py", "--check"]).returncode
        == 0
    )
    for page, names in (("rule-book.md", SETTINGS), ("rules.md", VARIANTS)):
        assert all(f"\n| `{name}` |" in text_of(page) for name in names)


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
        "a seed": limits.MAX_SEED_LENGTH,
        "client seeds in a shuffle": limits.MOST_PLAYERS_READ,
        "a note or a message": limits.MAX_NOTE_LENGTH,
        "the headers together, or any one of them": limits.MAX_HEAD_BYTES / 2**10,
        "headers": limits.MOST_HEADERS,
        "the request's first line": limits.MAX_FIRST_LINE_BYTES,
        "a meta": limits.MAX_META_BYTES / 2**10,
        "errors reported": limits.MAX_ERRORS,
        "the work budget, in processor time of one request": limits.WORK_BUDGET_SECONDS,
    }
    assert {what: float(stated[what].replace(",", "")) for what in in_force} == in_force


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("operations.md", VARIABLES),
        ("command-line.md", [*CSV_COLUMNS, *REFUND_COLUMNS, *Kind]),
        ("files.md", {*COLUMNS, *Decided} - SETTINGS.keys()),
        ("disputes.md", [*Cause, *WhyUnpriced, *SCHEMAS["Action"]["enum"]]),
        ("settlement.md twenty-one.md gin.md", [*Outcome, *SCHEMAS["Charge"]["enum"]]),
        ("library.md", exported),
    ],
)
def test_a_page_names_all_that_it_is_the_reference_for(name, words):
    text = "".join(map(text_of, name.split()))
    assert [word for word in words if f"`{word}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                heading.lower().replace(" ", "-").replace("'", "") for heading in headings
            ]


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`((?:solver|service|tests)/[\w/.]*)`", text_of("architecture.md"))
    assert len(named) > 15
    assert [path for path in named if not (ROOT / path).exists()] == []
