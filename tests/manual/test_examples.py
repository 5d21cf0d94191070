"""The examples in the README and the docs, run as a reader would run them."""

import doctest
import json
import os
import shutil
import subprocess
import sysconfig

import pytest

from service.config import read_card_names, with_house_variants
from service.keys import create_key_file
from solver import VARIANTS
from tests.manual.pages import PAGES, blocks
from tests.support.client import part_of
from tests.support.contract import ROOT
from tests.support.server import PATIENCE, serving


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not shutil.which("curl"):
        pytest.skip("The manual's examples need curl.")
    folder = tmp_path_factory.mktemp("manual")
    create_key_file(folder / "key.pem")
    with serving(folder, RUMMY_SIGNING_KEY_FILE=str(folder / "key.pem")) as running:
        yield running


@pages_with("sh")
def test_each_command_prints_what_the_page_shows(page, server, tmp_path):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for commands, language, shown in blocks(page, "sh"):
        logged = len(server.log)
        ran = subprocess.run(
            ["sh", "-ec", commands.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")],
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "no_proxy": "127.0.0.1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        if language == "json":
            answer, expected = json.loads(ran.stdout), json.loads(shown)
            # The README shows its answer whole, and the docs leave fields out.
            assert (answer if page.parent == ROOT else part_of(answer, expected)) == expected
        elif language == "text":
            matches = doctest.OutputChecker().check_output(shown, ran.stdout, doctest.ELLIPSIS)
            assert matches, ran.stdout
        else:
            assert ran.returncode == 0, ran.stdout
            assert all(line["status"] == 200 for line in server.log[logged:])


@pages_with("bash")
def test_no_request_hides_in_a_block_that_is_not_run(page):
    assert not [text for text, *_ in blocks(page, "bash") if "curl" in text]


@pages_with("pycon")
def test_the_library_gives_what_the_page_shows(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize(
    ("language", "file"),
    [("ts", "client.mts"), ("python", "client.py"), ("java", "native/Client.java")],
)
def test_the_lines_for_each_language_are_from_the_clients_that_are_run(language, file):
    [(shown, *_)] = blocks(ROOT / "docs" / "integration.md", language)
    run = map(str.strip, (ROOT / "tests" / "clients" / file).read_text().splitlines())
    assert set(shown.splitlines()) <= set(run)


@pages_with("toml")
def test_the_house_variants_load(page):
    for text, *_ in blocks(page, "toml"):
        if not text.startswith("["):
            assert read_card_names(text.encode())
            continue
        assert with_house_variants(text.encode()).keys() > VARIANTS.keys()
