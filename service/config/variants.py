"""The variants on offer: the built-in ones, and the operator's own from a TOML file."""

import json
import re
import tomllib
from collections.abc import Mapping

from service.wire.strict_json import Json
from solver.errors import Refusal, quoted, unknown_name, within
from solver.rules import Rules
from solver.rules.variants import VARIANTS

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
# A file may be older than any other built-in variant of the same name, and then it wins.
_RESERVED = (
    "points",
    "pool_51",
    "pool_101",
    "pool_201",
    "deals",
    "two_joker",
    "seven_card",
    "basic",
)


def with_house_variants(data: bytes) -> dict[str, Rules]:
    """Each table of the file is a variant: an optional `base`, and the settings that differ."""
    document = read_toml(data)
    variants = dict(VARIANTS)
    for name, table in document.items():
        with within(name):
            variants[name] = _house_variant(name, table, variants)
    return variants


def read_toml(data: bytes) -> Json:
    text = ""
    try:
        text = data.decode(json.detect_encoding(data)) + "\n"
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # The parser names a line. Quoting it names the key.
        found = re.search(r"at line (\d+)", str(error))
        line = ": " + quoted(text.split("\n")[int(found[1]) - 1].strip()) if found else "."
        raise Refusal("broken_toml", f"This is not TOML in UTF-8. {error}{line}") from None


def _house_variant(name: str, table: object, earlier: Mapping[str, Rules]) -> Rules:
    if not isinstance(table, dict):
        raise Refusal("wrong_type", "Settings go in a table named for the variant: [my_variant].")
    if name in _RESERVED:
        raise Refusal("duplicate_id", "A built-in variant has this name. Choose another.")
    if not _NAME.fullmatch(name):
        raise Refusal("unknown_value", "A name is up to 64 letters, digits, _ and -.")
    base = table.pop("base", "points")
    if not isinstance(base, str):
        raise Refusal("wrong_type", f"Expected a variant's name, not {quoted(base)}.", "base")
    if base not in earlier:
        raise Refusal("unknown_variant", unknown_name("earlier variant", base, earlier), "base")
    # TOML has no null, so it is spelt as text.
    return earlier[base].changed({k: None if v == "null" else v for k, v in table.items()})
