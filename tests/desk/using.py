"""What staff do at the desk, and where they look."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

LOSING = "3H 4H 5H | 5C 6C 7C QD | 2D 2C 2H | 8D 5C KS"  # 23 as grouped, with queens wild.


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


def enter(page, fields):
    for name, value in fields.items():
        control = field(page, name)
        is_choice = control.evaluate("control => control.tagName") == "SELECT"
        (control.select_option if is_choice else control.fill)(value)


def judge(page, fields=None, **more):
    enter(page, (fields or {}) | more)
    press(page, "Look into it")


def paste(page, text):
    page.get_by_text("A file or receipt").click()
    judge(page, text=text)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_text("utf-8")
