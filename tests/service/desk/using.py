"""What staff do at the desk, and where they look."""

from playwright.sync_api import expect

from tests.support.server import eventually

expect.set_options(timeout=20_000)

LOSING = "3H 4H 5H | 5C 6C 7C QD | 2D 2C 2H | 8D 5C KS"  # 23 as grouped, with queens wild.
STAFF = "Staff only: the full report"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.locator("#result .banner h2").first


def result(page):
    return page.locator("#result")


def field(page, name):
    return page.locator(f'[name="{name}"]')


def error_at(page, name):
    return page.locator(f'label:has([name="{name}"]) .error')


def open_the_deck(page, name="cards"):
    page.locator(f'label:has([name="{name}"]) + .picker summary').click()


def as_read(page, name="cards"):
    return page.locator(f'label:has([name="{name}"]) + .picker + .as-read')


def clipped(page):
    """Whatever stands out of the window, unless it is in a table that scrolls."""
    return page.evaluate(
        """[...document.querySelectorAll("body *:not(.scroll *)")]
            .filter((each) => each.checkVisibility())
            .filter((each) => each.getBoundingClientRect().right > innerWidth + 0.5)
            .map((each) => each.outerHTML.slice(0, 80))"""
    )


def enter(page, fields):
    for name, value in fields.items():
        control = field(page, name)
        is_choice = control.evaluate("control => control.tagName") == "SELECT"
        (control.select_option if is_choice else control.fill)(value)


def seats(*rows):
    return {f"players/{at}/{k}": v for at, row in enumerate(rows) for k, v in row.items()}


def judge(page, fields=None, **more):
    enter(page, (fields or {}) | more)
    press(page, "Look into it")


def paste(page, text):
    page.get_by_text("A file or receipt").click()
    judge(page, text=text)


def upload(page, content, to="file"):
    data = content.encode() if isinstance(content, str) else content
    field(page, to).set_input_files({"name": "case", "mimeType": "text/plain", "buffer": data})


def report_for(page, reader):
    page.get_by_label("Report for").select_option(label=reader)
    return downloaded(page, "Download the report")


# Firefox's driver does not see a download, so there the file is caught as it is offered.
_CATCH_A_DOWNLOAD = """() => {
  let blob;
  window.caught = null;
  URL.createObjectURL = (given) => { blob = given; };
  HTMLAnchorElement.prototype.click = async function () {
    window.caught = [this.download, await blob.text()];
  };
}"""


def downloaded(page, name):
    if page.context.browser.browser_type.name == "firefox":
        page.evaluate(_CATCH_A_DOWNLOAD)
        press(page, name)
        return eventually(lambda: page.evaluate("window.caught"))
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_text("utf-8")
