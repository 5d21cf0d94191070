"""The README and the docs, read as blocks and tables."""

import re

from tests.support.contract import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page, language):
    """Each block in the language, then the language and text of any block right under it."""
    block = r"```{}\n(.*?)^```\n"
    pattern = "^" + block.format(language) + "(?:" + block.format("(json|text)") + ")?"
    return re.findall(pattern, page.read_text("utf-8"), re.M | re.S)


def table(name, heading):
    """The rows of the first table under a heading, without backticks."""
    section = text_of(name).split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", section, re.M)[0].replace("`", "").splitlines()
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines[2:]]
