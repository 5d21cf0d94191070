"""The exam as a platform uses it: write it, fill it in, and give it to audit or fit."""

import csv
import io
import tomllib
from functools import cache

import pytest
from click.testing import CliRunner

import service
from service.cli import main
from tests.scorers import KINDS
from tests.support.client import AUDIT, VALID
from tests.support.gin import KNOCKS_ON_5
from tests.support.reports import banner_of, said_in

pytestmark = pytest.mark.slow
PASSED = "An exam of 1,000 hands: 1,000 right and 0 wrong."


@cache
def exam(*options):
    return CliRunner().invoke(main, ["exam", *options], catch_exceptions=False).stdout


def filled_in(text, score):
    rows = list(csv.DictReader(io.StringIO(text)))
    table = csv.DictWriter(written := io.StringIO(), rows[0])
    table.writeheader()
    table.writerows(row | dict(zip(("valid", "points"), score(row), strict=True)) for row in rows)
    return written.getvalue()


def playing_by(rules):
    """A scorer that reads only the columns which every exam has."""

    def score(row):
        hand = {"wild_joker": row["wild_joker"], "groups": row["groups"].split(" | ")}
        answer = service.call("validate", hand | {"rules": rules})
        return answer["valid"], answer["loser_pays" if row["role"] == "loser" else "penalty"]

    return score


@pytest.fixture
def marked(cli):
    def run(text, *options):
        result = cli("audit", "-", "--workers", 1, *options, input=text)
        return result.exit_code, result.stderr

    return run


def test_the_same_seed_gives_the_same_file_and_its_answers_are_empty(cli, tmp_path):
    assert cli("exam", "--seed", 1, "-o", tmp_path / "exam.csv").stdout == ""
    assert (tmp_path / "exam.csv").read_text() == exam() != exam("--seed", "2")
    rows = list(csv.DictReader(io.StringIO(exam())))
    assert {"id", "topic", "wild_joker", "groups", "role"} < rows[0].keys()
    assert {row["valid"] + row["points"] for row in rows} == {""}
    assert len({row["id"] for row in rows}) == len(rows) == 1000


@pytest.mark.parametrize(
    "variant",
    ["points", "pool_61", "two_joker", "seven_card", "twenty_one", "oklahoma_gin", "basic"],
)
def test_its_own_answers_pass_in_every_game_and_leave_nothing_undecided(cli, marked, variant):
    answers = exam("--variant", variant, "--answers")
    status, said = marked(answers)
    assert (status, said.splitlines()[0], "no proof" in said) == (0, PASSED, True)
    assert len(said.splitlines()) == 2
    fitted = cli("fit", "-", "--workers", 1, input=answers)
    assert tomllib.loads(fitted.stdout) == {"fitted": {"base": variant}}
    assert "cannot decide" not in fitted.stderr


def test_a_house_variant_is_examined_by_the_rules_of_today(cli, marked, tmp_path, monkeypatch):
    (tmp_path / "house.toml").write_text(
        '[club]\nbase = "points"\ndeal_show = true\nunsubmitted_hand = "full_count"\n'
        '[[club.changes]]\nfrom = 2020-01-01T00:00:00Z\nace = "low"\n'
    )
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(tmp_path / "house.toml"))
    assert marked(cli("exam", "--variant", "club", "--answers").stdout)[1].startswith(PASSED)


@pytest.mark.parametrize(
    "rules",
    [
        {"ace": "low"},
        {"auto_arrange": True},
        {"max_set_size": 6},
        {"joker_only_sequence": False},
        {"joker_only_sequence": False, "joker_only_set": False},
        {"ace_points": 1, "no_pure_sequence": "card_total", "wrong_show": 40},
    ],
)
def test_other_house_rules_are_named_and_are_no_bugs(cli, marked, rules):
    theirs = filled_in(exam(), playing_by(rules))
    status, said = marked(theirs)
    assert (status, "other house rules" in said, "are bugs" in said) == (1, True, False)
    assert all(f"  {name} = " in said for name in rules)
    fitted = cli("fit", "-", "--workers", 1, input=theirs)
    assert tomllib.loads(fitted.stdout) == {"fitted": {"base": "points", **rules}}
    assert "cannot decide" not in fitted.stderr


@pytest.mark.parametrize(
    ("name", "bug", "topic"),
    [
        ("points", "pure_wraps_round", "round the corner"),
        ("points", "run_allows_repeated_rank", "twins in a run"),
        ("points", "pure_must_be_in_order", "cards and groups in any order"),
        ("points", "valid_loser_pays_nothing", None),
        ("gin", "runs_never_shortened", "greedy grouping"),
    ],
)
def test_a_bug_is_called_one_and_its_topic_comes_first(marked, name, bug, topic):
    kind = KINDS[name]
    status, said = marked(filled_in(exam("--variant", kind.variant), kind.bugs[bug]))
    _, verdict, heading, cards, answers, *_ = said.splitlines()
    assert (status, verdict) == (1, "No house rule explains these, so they are bugs.")
    assert heading.startswith(f"  {topic or ''}")
    assert f",{cards.strip()}," in exam("--variant", kind.variant)
    theirs, right = answers.strip(" .").removeprefix("Yours: ").split(". Right: ")
    assert theirs != right


def test_a_bug_is_found_beside_a_house_rule_and_both_are_drawn(marked, tmp_path):
    def score(row):
        valid, points = KINDS["points"].bugs["pure_wraps_round"](row)
        return valid, 40 if (row["role"], points) == ("declarer", 80) else points

    _, said = marked(filled_in(exam(), score), "--report", tmp_path / "marks.html")
    html = (tmp_path / "marks.html").read_text("utf-8")
    for text in (said, said_in(html)):
        assert text.index("wrong_show = 40 explains") < text.index("round the corner: ")
        assert "wed to" not in text
    assert (banner_of(html), "data-card" in html) == (said.splitlines()[0], True)


def test_a_hand_with_no_answer_is_not_passed(marked):
    header, first, *rest = exam("--answers").splitlines(keepends=True)
    status, said = marked("".join([header, first.rsplit(",", 2)[0] + ",,\n", *rest]))
    assert (status, "999 right, 0 wrong and 1 not marked" in said) == (2, True)
    assert "no proof" not in said


def test_a_column_that_was_left_empty_is_said_to_be_untested(marked):
    right = KINDS["points"].right
    status, said = marked(filled_in(exam(), lambda row: (right(row)[0], "")))
    assert (status, "Not tested: points is empty in 1000 hands." in said) == (0, True)


def test_an_exam_is_marked_by_its_own_rules_and_fit_finds_the_scorers(cli, marked):
    options = "--rule", "sequence_of_four=true", "--rule", "deal_show_cap=null"
    assert marked(exam(*options, "--answers"))[1].startswith(PASSED)
    by_the_usual_rules = filled_in(exam(*options), KINDS["points"].right)
    assert "sequence_of_four = false explains" in marked(by_the_usual_rules)[1]
    for theirs, found in (
        (by_the_usual_rules, {}),
        (exam(*options, "--answers"), {"sequence_of_four": True}),
    ):
        fitted = cli("fit", "-", "--workers", 1, input=theirs).stdout
        assert tomllib.loads(fitted) == {"fitted": {"base": "points", **found}}


def test_two_seeds_are_marked_together_and_a_part_of_one_does_not_pass(marked):
    first, second = (
        filled_in(text, KINDS["points"].right) for text in (exam(), exam("--seed", "2"))
    )
    assert marked(first + second.partition("\n")[2])[1].startswith(
        "An exam of 2,000 hands: 2,000 right"
    )
    header, *rows = second.splitlines(keepends=True)
    for start in (header, first):
        status, said = marked(start + "".join(rows[:20]))
        assert (status, "Rows are missing" in said, "Passing is" in said) == (1, True, False)


def test_an_empty_exam_is_refused_and_a_stub_plays_by_no_house_rules(marked):
    status, said = marked(exam())
    assert (status, "This exam is not filled in." in said) == (2, True)
    some = "".join(exam().splitlines(keepends=True)[::5])
    assert "other house rules" not in marked(filled_in(some, lambda row: (True, 0)))[1]


def test_a_history_with_a_column_called_topic_is_no_exam(marked):
    hand = " | ".join(VALID["groups"])
    table = f"id,topic,wild_joker,groups,role,points,point_value\n7,shows,7H,{hand},declarer,80,1\n"
    assert "Owed to players: 80.00" in marked(table)[1]


def test_a_bad_rule_is_refused(cli):
    result = cli("exam", "--rule", "ace=middle")
    assert (result.exit_code, "ace takes" in result.stderr) == (2, True)


def test_the_deadwood_of_one_hand_of_gin_can_be_audited(api):
    def body(deadwood):
        return {"hand": {"variant": "gin", "groups": KNOCKS_ON_5}, "ruling": {"deadwood": deadwood}}

    assert api.answer(AUDIT, body(5))["finding"] == "upheld"
    assert api.answer(AUDIT, body(6))["differences"] == [
        {"field": "deadwood", "ruled": 6, "correct": 5}
    ]
    for query in ("", "&player=p"):
        assert "deadwood as 6 instead of 5" in api.post(f"{AUDIT}?report=true{query}", body(6)).text
    assert api.refusal(AUDIT, body(5) | {"hand": VALID})[1] == "not_in_this_game"
