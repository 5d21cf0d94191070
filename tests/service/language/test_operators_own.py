"""An operator adds a language, rewords ours, and puts their own name on a report."""

import shutil
import subprocess

import pytest

from service.config import Config, ConfigError
from service.web.app import build_app
from tests.support import disputes
from tests.support.client import AUDIT, SPOILT, VERIFY, Client
from tests.support.reports import Page, said_in

DISPUTE = {"deal": disputes.DEAL, "ruling": {"points": {"b": 80}}, "player": "b"}
OWED = "So {whom} is owed {amount}."
REPORT = f"{AUDIT}?report=true&receipt=true"


def entry(english, text, before=""):
    return f'{before}msgid "{english}"\nmsgstr "{text}"\n\n'


@pytest.fixture
def operator(monkeypatch, tmp_path, cli):
    """Starts the service with these catalogues and variables, and always the same key."""
    cli("keygen", tmp_path / "key.pem")
    monkeypatch.setenv("RUMMY_SIGNING_KEY_FILE", str(tmp_path / "key.pem"))
    monkeypatch.setenv("RUMMY_LANGUAGES_DIR", str(tmp_path))

    def start(files=None, **variables):
        for name, data in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        for name, value in variables.items():
            monkeypatch.setenv(f"RUMMY_{name}", value)
        return Client(build_app(Config.from_environment()))

    return start


def explained(client, language):
    return client.answer(f"{AUDIT}?language={language}", DISPUTE)["explanation"]


def test_a_language_is_added_from_the_commands_template(operator, cli, api):
    template = cli("catalogue").output
    blank = entry(OWED, "").strip()
    assert blank in template
    client = operator({"mr.po": template.replace(blank, entry(OWED, "{whom}: {amount} येणे."))})
    changed = set(explained(client, "mr")) - set(explained(api, "en"))
    assert [line.rpartition(". ")[2] for line in changed if " b: " in line] == [
        "player b: 62.00 येणे."
    ]
    assert client.get("/v1/variants").json["languages"]["mr"] == "Marathi"
    assert '<html lang="mr"' in client.post(f"{REPORT}&language=mr", DISPUTE).text


@pytest.mark.parametrize("language", ["en", "hi"])
def test_one_message_is_reworded_and_the_rest_stay_ours(operator, api, language):
    client = operator({f"{language}.po": entry(OWED, "<b>{whom} ~ {amount}</b>")})
    pairs = list(zip(explained(client, language), explained(api, language), strict=True))
    assert {own == ours for own, ours in pairs} == {True, False}
    assert all(own == ours or " ~ 62.00" in own for own, ours in pairs)


@pytest.mark.parametrize(
    ("english", "own"),
    [
        ("You pay {points} for the hand.", "<b>Yours: {points}</b>"),
        ("{who} pays {points} for the hand.", "<b>{who}: {points}</b>"),
    ],
)
def test_a_letter_takes_a_sentence_as_said_to_you_or_else_as_said_of_a_player(
    operator, english, own
):
    page = Page(
        operator({"mr.po": entry(english, own)}).post(f"{REPORT}&language=mr", DISPUTE).text
    )
    assert ": 18 points</b>" in page.text


@pytest.mark.skipif(not shutil.which("msgmerge"), reason="gettext is not installed")
def test_msgmerge_keeps_a_translation(cli, tmp_path):
    template, own = tmp_path / "messages.pot", tmp_path / "mr.po"
    template.write_bytes(cli("catalogue").stdout_bytes)
    translated = entry("Not valid.", "वैध नाही.")
    own.write_text(
        template.read_text("utf-8").replace(entry("Not valid.", ""), translated), "utf-8"
    )
    subprocess.run(["msgmerge", "--quiet", "--update", own, template], check=True)
    assert translated in own.read_text("utf-8")


def test_a_translation_that_has_lost_its_letters_is_passed_over(operator, cli):
    operator({"mr.po": entry("Not valid.", " .")})
    hand = "|".join(SPOILT["groups"])
    assert "Not valid." in cli("check", hand, "--wild", "10H", "--language", "mr").output


POINTS = 'msgid "{n} point"\nmsgid_plural "{n} points"\n'


@pytest.mark.parametrize(("forms", "said"), [("ABC", "80 C"), ("AB", "80 B")])
def test_a_language_with_three_plural_forms_does_not_fall_back(operator, forms, said):
    filled = POINTS + "".join(f'msgstr[{at}] "{{n}} {form}"\n' for at, form in enumerate(forms))
    assert said in " ".join(explained(operator({"ru.po": filled}), "ru"))


@pytest.mark.parametrize(("language", "forms"), [("ru", 3), ("ja", 1), ("mr", 2), ("en_IN", 2)])
def test_a_new_languages_template_has_its_plural_forms_and_loads(operator, cli, language, forms):
    template = cli("catalogue", language).output
    assert POINTS + "".join(f'msgstr[{at}] ""\n' for at in range(forms)) + "\n" in template
    assert explained(operator({f"{language}.po": template}), language)


@pytest.mark.parametrize("language", ["hi", "ta", "te"])
def test_an_amount_with_a_currency_is_grouped_in_lakhs(operator, language):
    body = DISPUTE | {"deal": disputes.DEAL | {"point_value": "10000"}}
    page = operator(CURRENCY="INR").post(f"{REPORT}&language={language}", body)
    assert "6,20,000.00" in said_in(page.text)


def test_reworded_english_is_the_default(operator):
    client = operator({"en.po": entry(OWED, "We will refund {amount} to {whom}.")})
    assert "We will refund 62.00 to player b." in client.post(AUDIT, DISPUTE).text


@pytest.mark.parametrize("language", ["hi", "ta", "te"])
def test_the_commands_copy_of_our_catalogue_changes_nothing(operator, cli, api, language):
    client = operator({f"{language}.po": cli("catalogue", language).stdout_bytes})
    assert explained(client, language) == explained(api, language)


def test_what_is_fuzzy_stale_or_empty_is_passed_over(operator, api):
    entries = [entry(OWED, "guess", "#, fuzzy\n"), entry("No more.", "x"), entry("The player", "")]
    assert explained(operator({"hi.po": "".join(entries)}), "hi") == explained(api, "hi")


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("mr.po", entry(OWED, "{whom} is owed."), r"mr.po.*Line 1.*lacks \{amount\}"),
        ("mr.po", entry(OWED, "{whom} {amount} {sum}"), r"has \{sum\}"),
        ("mr.po", entry(OWED, "{whom.__class__} {amount}"), "__class__"),
        ("mr.po", entry(OWED, "{whom} {amount:.1}"), r"amount:\.1"),
        ("mr.po", entry(OWED, "{whom} {amount} }"), "a brace"),
        ("mr.po", entry(OWED, "{whom} {amount}").encode("utf-16"), "not UTF-8"),
        ("mr.po", "id,text\n1,2\n", "no .po file"),
        ("marathi.po", "", "like mr.po"),
        ("mr/messages.po", "", "at the top"),
    ],
)
def test_a_faulty_catalogue_stops_the_start(operator, name, data, said):
    with pytest.raises(ConfigError, match=said):
        operator({name: data})


def test_a_report_has_the_operators_name_contact_and_currency_as_text(operator):
    client = operator(OPERATOR_NAME="<i>Ace</i>", SUPPORT_CONTACT="help@ace.test", CURRENCY="inr")
    for body in (DISPUTE, DISPUTE | {"player": None}):
        said = said_in(client.post(REPORT, body).text)
        assert all(part in said for part in ("<i>Ace</i>", "help@ace.test", "owed ₹62.00"))
    assert "₹" not in "".join(explained(client, "en"))
    with pytest.raises(ConfigError, match="a code such as INR"):
        operator(CURRENCY="₹")


@pytest.mark.parametrize(
    ("currency", "point_value", "said"),
    [
        ("INR", "0.0125", "at ₹0.0125 a point"),
        ("JPY", "0.25", "You are owed JP¥15.50"),
        ("USD", "1000", "You are owed US$62,000.00"),
    ],
)
def test_a_currency_rounds_nothing(operator, currency, point_value, said):
    body = DISPUTE | {"deal": disputes.DEAL | {"point_value": point_value}}
    assert said in said_in(operator(CURRENCY=currency).post(REPORT, body).text)


def test_a_report_verifies_under_another_letterhead_and_other_words(operator):
    staffs = DISPUTE | {"player": None}
    html = operator(OPERATOR_NAME="Ace", CURRENCY="INR").post(REPORT, staffs).text

    def differs(client, text):
        return client.answer(VERIFY, {"receipt": text})["text_differs"]

    renamed = operator(OPERATOR_NAME="King", CURRENCY="USD")
    assert [differs(renamed, text) for text in (html, html.replace("₹", "$"))] == [False, True]
    assert differs(operator({"en.po": entry(OWED, "{whom}: {amount}")}), html) is False
