"""Rewrites the parts of openapi.yaml and the manual that follow from declarations in the code.

Each part stands between a line that holds `generated: NAME` and one that holds `end generated`.
With --check nothing is written, and the status is 1 if a file is stale.
"""

import json
import re
import sys
from copy import deepcopy
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from service.operations import OPERATIONS
from service.operations.envelopes import BATCH_FORM, READ_FORM, RECEIPT_FORM
from service.wire.fields import Kind
from service.wire.forms import kind_of
from solver import VARIANTS, Rules
from solver.audit.causes import Cause
from solver.audit.sums import WhyUnpriced
from solver.deal.winner import InAnyGame
from solver.games import GAMES, MOVES
from solver.hand.scoring import Basis
from solver.play.moves import Move
from solver.rules import SETTINGS
from solver.rules.setting import Setting

ROOT = Path(__file__).parents[1]
_PART = re.compile(r"(generated: (\w+).*?\n).*?(^[^\n]*end generated)", re.S | re.M)
_DEFAULTS = Rules().settings()


def _expanded(node: Any, named: dict[str, Any]) -> Any:
    """The schema with a reference for each titled kind, which is put into `named`."""
    if isinstance(node, Kind):
        schema = _expanded(node.schema, named)
        if not node.title:
            return schema
        named[node.title] = schema
        return {"$ref": f"#/components/schemas/{node.title}"}
    if isinstance(node, list):
        return [_expanded(each, named) for each in node]
    if not isinstance(node, dict):
        return node
    own = {key: _expanded(value, named) for key, value in node.items()}
    return own.pop("kind", {}) | own


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def schemas() -> str:
    named: dict[str, Any] = {}
    for form in (*(each.form for each in OPERATIONS.values()), BATCH_FORM, READ_FORM, RECEIPT_FORM):
        _expanded(form.kind, named)
    move = named["Move"]
    costs = {"type": "integer", "description": "What a drop or leaving costs. Do not send it back."}
    named["LegalMove"] = move | {
        "description": "A move that may be made next.",
        "properties": deepcopy(move["properties"]) | {"costs": costs},
        "required": ["move"],
    }
    del named["LegalMove"]["additionalProperties"]
    codes = {
        "Action": [move.name for move in MOVES],
        "Basis": Basis,
        "Cause": Cause,
        "WhyUnpriced": WhyUnpriced,
        "Charge": [*InAnyGame, *(charge for game in GAMES.values() for charge in game.charges)],
    }
    named |= {name: {"type": "string", "enum": list(map(str, of))} for name, of in codes.items()}
    yaml.SafeDumper.add_representer(str, _text)
    options = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None, "width": 100}
    return indent(yaml.safe_dump(named, **options), "    ")


def _plain(value: object) -> str:
    return json.dumps(value).strip('"')


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |\n" for cells in (headings, *rows)]
    return lines[0] + "|---" * len(headings) + "|\n" + "".join(lines[1:])


def _setting(name: str, setting: Setting) -> list[str]:
    takes = setting.takes.removeprefix("a whole number from ")
    if setting.usual and setting.bounds:
        takes += f" (usually {', '.join(map(_plain, setting.usual))})"
    return [f"`{name}`", _plain(_DEFAULTS[name]), takes, setting.description]


def settings() -> str:
    return "\n".join(
        f"### {topic}\n\n"
        + _table(["setting", "default", "takes", "meaning"], [_setting(*each) for each in own])
        for topic, own in groupby(SETTINGS.items(), key=lambda each: each[1].topic)
    )


def variants() -> str:
    def differences(rules: Rules) -> str:
        own = [
            (name, value) for name, value in rules.settings().items() if value != _DEFAULTS[name]
        ]
        return ", ".join(f"`{name}` {_plain(value)}" for name, value in own) or "nothing"

    rows = [[f"`{name}`", differences(rules)] for name, rules in VARIANTS.items()]
    return _table(["`variant`", "differs from the defaults in"], rows)


def moves() -> str:
    return kind_of(Move).schema["description"] + "\n"


PARTS = {part.__name__: part for part in (schemas, settings, variants, moves)}


def main() -> None:
    for path in (ROOT / "openapi.yaml", *sorted((ROOT / "docs").glob("*.md"))):
        old = path.read_text("utf-8")
        gap = "\n" * (path.suffix == ".md")
        new = _PART.sub(lambda at, gap=gap: at[1] + gap + PARTS[at[2]]() + gap + at[3], old)
        if new != old:
            if "--check" in sys.argv:
                sys.exit(f"{path.name} is stale. Run: make reference")
            path.write_text(new, "utf-8")


if __name__ == "__main__":
    main()
