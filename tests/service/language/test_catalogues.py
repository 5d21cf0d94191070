"""Each catalogue that ships is whole, up to date, and true to the figures of its English."""

import re
import unicodedata
from gettext import GNUTranslations

import pytest
from babel.messages.pofile import read_po

from service.language.languages import CATALOGUES, SHIPPED, TEMPLATE

SCRIPTS = {"hi": "DEVANAGARI", "te": "TELUGU", "ta": "TAMIL"}
# What a translation keeps in Latin letters: placeholders, the API's own names, and card ranks.
KEPT = re.compile(
    r"\{\w+\}|\w+_\w+|`\w+`|\b(submitted|net|role|outcome|points|true|Rummy Referee|[AKQ])\b", re.A
)


def messages_in(path):
    with path.open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file) if each.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs(code):
    """Each English text with its translation."""
    for message in messages_in(CATALOGUES / f"{code}.po").values():
        yield from zip(forms(message.id), forms(message.string), strict=True)


def test_these_are_the_languages_that_ship():
    assert set(SHIPPED) == {"en", *SCRIPTS}


@pytest.mark.parametrize("code", SCRIPTS)
class TestEachCatalogue:
    def test_no_entry_is_missing_stale_or_fuzzy(self, code):
        messages = messages_in(CATALOGUES / f"{code}.po")
        assert messages.keys() == messages_in(TEMPLATE).keys()
        assert [key for key, each in messages.items() if each.fuzzy] == []
        assert [english for english, text in pairs(code) if not text.strip()] == []

    def test_the_compiled_file_says_what_the_source_does(self, code):
        with (CATALOGUES / f"{code}.mo").open("rb") as file:
            compiled = GNUTranslations(file)
        for (context, english), message in messages_in(CATALOGUES / f"{code}.po").items():
            if message.pluralizable:
                assert [compiled.ngettext(*english, n) for n in (1, 2)] == forms(message.string)
            elif context:
                assert compiled.pgettext(context, english) == message.string
            else:
                assert compiled.gettext(english) == message.string

    @pytest.mark.parametrize("kept", [r"\{\w+\}", r"[✓✗★◆←→%]", r"\d{2,}|0"])
    def test_no_placeholder_mark_or_figure_is_lost(self, code, kept):
        for english, text in pairs(code):
            assert set(re.findall(kept, text)) >= set(re.findall(kept, english)), english

    def test_it_is_in_its_own_script_with_latin_digits(self, code):
        for _, text in pairs(code):
            letters = [each for each in KEPT.sub("", text) if each.isalpha()]
            assert {unicodedata.name(each).split()[0] for each in letters} <= {SCRIPTS[code]}, text
            assert all(each.isascii() for each in text if each.isdigit()), text

    def test_opposites_are_not_the_same_words(self, code):
        said = dict(pairs(code))
        for one, other in [
            ("So {whom} is owed {amount}.", "So {whom} owes {amount}."),
            ("You are owed {amount}", "You owe {amount}"),
            ("{who} is owed {amount}.", "{who} owes {amount}."),
            ("{wrong}, so {whom} is owed {amount}.", "{wrong}, so {whom} owes {amount}."),
            ("The ruling on you was right", "The ruling on you was wrong"),
            ("pays {amount}", "gets {amount}"),
            ("{points} too many", "{points} too few"),
            ("Refunds", "Clawbacks"),
            ("Remedies", "Owed to players"),
            ("Upheld", "Overturned"),
        ]:
            assert said[one] != said[other]

    def test_its_header_says_that_a_model_translated_it(self, code):
        header = (CATALOGUES / f"{code}.po").read_text("utf-8").partition("msgid")[0]
        assert "model-translated" in header
        assert "native speaker" in header


def test_no_danda_follows_a_figure_as_it_would_pass_for_a_1():
    assert [text for _, text in pairs("hi") if re.search(r"[}\d]।", text)] == []
