import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from service.keys import create_key_file
from tests.support.server import serving

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="package")
def browser():
    """Chromium, unless FIREFOX names a Firefox."""
    firefox = os.environ.get("FIREFOX")
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, [firefox] if firefox else names)), None)):
        missing = "The desk's browser tests need Chromium on PATH, or its path in CHROMIUM."
        (pytest.fail if firefox or os.environ.get("REQUIRE_BROWSER") else pytest.skip)(missing)
    with sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    create_key_file(folder / "key.pem")
    with serving(folder, RUMMY_SIGNING_KEY_FILE=str(folder / "key.pem")) as running:
        yield running


@pytest.fixture
def page(browser):
    """A page that must raise no error, break no policy, and ask nothing of any other host."""
    trouble = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on(
            "console", lambda said: "Content Security" in said.text and trouble.append(said.text)
        )
        context.on("request", lambda sent: "//127.0.0.1:" in sent.url or trouble.append(sent.url))
        yield context.new_page()
    assert trouble == []


@pytest.fixture
def desk(page, server):
    page.goto(server.url)
    page.get_by_role("button", name="Valid show").wait_for()
    return page
