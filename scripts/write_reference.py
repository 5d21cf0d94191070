"""Rewrites what follows from the code: the catalogues, and parts of openapi.yaml and the manual.

Each part stands between a line that holds `generated: NAME` and one that holds `end generated`.
With --check nothing is written, and the status is 1 if a file is stale.
"""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

import messages
from openapi_schemas import fields_by_tag, schemas

from service.schemas.records import MOVE
from solver import VARIANTS, Rules
from solver.rules import SETTINGS
from solver.rules.setting import Setting

ROOT = Path(__file__).parents[1]
_PART = re.compile(r"(generated: (\w+).*?\n).*?(^[^\n]*end generated)", re.S | re.M)
_DEFAULTS = Rules().settings()


def _plain(value: object) -> str:
    return json.dumps(value).strip('"')


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |\n" for cells in (headings, *rows)]
    return lines[0] + "|---" * len(headings) + "|\n" + "".join(lines[1:])


def _setting(name: str, setting: Setting) -> list[str]:
    takes = setting.takes
    if setting.bounds:
        takes = "{} to {}".format(*setting.bounds) + ", or null" * setting.nullable
    if setting.usual and setting.bounds:
        takes += f" (usually {', '.join(map(_plain, setting.usual))})"
    return [f"`{name}`", _plain(_DEFAULTS[name]), takes, setting.description]


def settings() -> str:
    return "\n".join(
        f"### {topic}\n\n"
        + _table(["setting", "default", "takes", "meaning"], [_setting(*each) for each in named])
        for topic, named in groupby(SETTINGS.items(), key=lambda each: each[1].topic)
    )


def variants() -> str:
    def differences(rules: Rules) -> str:
        changed = [
            (name, value) for name, value in rules.settings().items() if value != _DEFAULTS[name]
        ]
        return ", ".join(f"`{name}` {_plain(value)}" for name, value in changed) or "nothing"

    rows = [[f"`{name}`", differences(rules)] for name, rules in VARIANTS.items()]
    return _table(["`variant`", "differs from the defaults in"], rows)


def moves() -> str:
    return fields_by_tag(MOVE) + "\n"


PARTS = {part.__name__: part for part in (schemas, settings, variants, moves)}


def _with_its_parts(path: Path) -> str:
    gap = "\n" * (path.suffix == ".md")
    return _PART.sub(lambda at: at[1] + gap + PARTS[at[2]]() + gap + at[3], path.read_text("utf-8"))


def main() -> None:
    pages = (ROOT / "openapi.yaml", *sorted((ROOT / "docs").glob("*.md")))
    files = {path: _with_its_parts(path).encode() for path in pages}
    for path, data in (files | dict(messages.files(ROOT))).items():
        if not path.exists() or data != path.read_bytes():
            if "--check" in sys.argv:
                sys.exit(f"{path.name} is stale. Run: make reference")
            path.write_bytes(data)


if __name__ == "__main__":
    main()
