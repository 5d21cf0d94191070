"""A language changes the words of an answer or a report, and nothing else."""

import json
import re
from collections import Counter

import pytest

import service
from service.language.languages import SHIPPED
from tests.support import disputes
from tests.support.client import AUDIT, BATCH, DEAL, GAME, REPLAY, SPOILT, VALIDATE, VERIFY
from tests.support.contract import ROOT, examples
from tests.support.reports import html_of, said_in

OTHERS = SHIPPED[1:]
WORDED = {"explanation", "detail", "reason", "summary"}
FIELDS = {"submitted", "role", "outcome", "points", "true"}
REPORTED = [
    (path, body) for path in (AUDIT, DEAL, GAME, REPLAY) for body in examples(path).values()
]
DISPUTE = {"deal": disputes.DEAL, "ruling": {"points": {"b": 80}}}


def requests():
    yield from REPORTED
    for name in ("owed", "rule_books", "gin_matches", "pitfalls", "gin_deals", "twenty_one_deals"):
        for line in (ROOT / f"tests/cases/{name}.jsonl").read_text("utf-8").splitlines()[:25]:
            case = json.loads(line)
            yield case.get("route", VALIDATE), case["request"]
    yield BATCH, {"hands": [SPOILT]}


def without_words(answer, sentences):
    """The answer with its sentences moved to a list."""
    if isinstance(answer, list):
        return [without_words(each, sentences) for each in answer]
    if not isinstance(answer, dict):
        return answer
    kept = {}
    for name, value in answer.items():
        if name in WORDED and isinstance(value, str | list):
            sentences += [value] if isinstance(value, str) else value
        else:
            kept[name] = without_words(value, sentences)
    return kept


def figures_and_cards(text):
    """A translation may spell out, or put in digits, a small number such as "one" or "three"."""
    found = re.findall(r"\d+(?:\.\d+)?[CDHS]?|\b[AJQK][CDHS]\b|\bJK\b", text, re.A)
    return Counter(each for each in found if each not in set("1234"))


def english_in(text):
    return set(re.findall(r"(?<![\w`-])[A-Za-z][a-z]{2,}(?![\w`-])", text))


@pytest.mark.parametrize("language", OTHERS)
def test_codes_figures_and_cards_are_those_of_the_english(api, language):
    compared = 0
    for path, body in requests():
        english, other = api.post(path, body), api.post(f"{path}?language={language}", body)
        if english.status_code != 200:
            assert other.json == english.json
            continue
        ours, theirs = [], []
        assert without_words(other.json, theirs) == without_words(english.json, ours)
        for one, translated in zip(ours, theirs, strict=True):
            assert figures_and_cards(translated) == figures_and_cards(one), one
            assert english_in(translated) <= english_in(json.dumps(body)) | FIELDS
            compared += 1
    assert compared > 500


def test_english_is_the_default_whatever_the_browser_prefers(api):
    plain = api.post(VALIDATE, SPOILT).data
    assert api.post(VALIDATE, SPOILT, headers={"Accept-Language": "hi"}).data == plain
    assert api.post(f"{VALIDATE}?language=HI", SPOILT).data != plain
    assert api.post(f"{VALIDATE}?language=en", SPOILT).data == plain


@pytest.mark.parametrize("asked", ["fr", "", "../hi", "hi.mo", "hindi"])
def test_an_unknown_language_is_refused_with_those_that_are_known(api, cli, asked):
    response = api.post(f"{VALIDATE}?language={asked}", SPOILT)
    [error] = response.json["errors"]
    assert (response.status_code, error["code"]) == (422, "unknown_language")
    assert error["detail"].endswith("en, hi, ta and te.")
    done = cli("check", "AH", "--language", asked)
    assert (done.exit_code, error["detail"] in done.output) == (2, True)


def test_the_library_and_the_command_say_what_the_route_does(api, cli):
    answer = api.answer(f"{VALIDATE}?language=te", SPOILT)
    assert service.call("validate", SPOILT, language="te") == answer
    said = cli("check", " | ".join(SPOILT["groups"]), "--wild", "10H", "--language", "te").output
    assert answer["reasons"][0]["detail"] in said
    assert english_in(said) == set()


@pytest.mark.parametrize("language", OTHERS)
def test_a_history_on_two_workers_is_explained_and_summed_up_in_it(api, cli, tmp_path, language):
    report = tmp_path / "report.html"
    options = ["--workers", 2, "--format", "jsonl", "--report", report, "--language", language]
    done = cli("audit", "-", *options, input=json.dumps(DISPUTE) + "\n")
    expected = api.answer(f"{AUDIT}?language={language}", DISPUTE)["explanation"]
    assert json.loads(done.stdout)["explanation"] == expected
    html = report.read_text("utf-8")
    assert f'<html lang="{language}"' in html
    assert english_in(said_in(html)) == {"Rummy", "Referee", "points", "fit"}  # As they are typed.


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize(("path", "body"), REPORTED)
def test_a_report_in_it_verifies_until_it_is_changed(api, language, path, body):
    html = api.post(f"{path}?report=true&receipt=true&language={language}", body).text
    assert f'<html lang="{language}"' in html
    for text, differs in ((html, False), (html.replace("</h2>", "0</h2>", 1), True)):
        found = api.answer(VERIFY, {"receipt": text})
        assert (found["reproduced"], found["text_differs"]) == (True, differs)


@pytest.mark.parametrize("language", OTHERS)
def test_a_receipt_for_an_answer_in_it_is_reproduced(api, language):
    answer = api.post(f"{AUDIT}?receipt=true&language={language}", DISPUTE).text
    found = api.answer(VERIFY, {"receipt": answer})
    assert (found["reproduced"], found["text_differs"]) == (True, False)


def test_a_report_groups_its_digits_the_languages_way_and_an_answer_does_not(api):
    large = DISPUTE | {"deal": disputes.DEAL | {"point_value": "10000.00"}}
    assert "is owed 620,000.00" in said_in(html_of(large))
    assert "6,20,000.00" in api.post(f"{AUDIT}?report=true&language=hi", large).text
    assert "620000.00" in " ".join(api.answer(f"{AUDIT}?language=hi", large)["explanation"])
