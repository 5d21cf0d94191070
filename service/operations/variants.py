"""The variants on offer, as `/v1/variants` lists them."""

from collections.abc import Mapping

from service import ENGINE
from service.wire.kinds import json_schema
from service.wire.strict_json import Json
from solver.games import game_of
from solver.rules import SETTINGS, Rules
from solver.rules.variants import VARIANTS


def write_variants(variants: Mapping[str, Rules]) -> Json:
    return {
        "variants": [
            {
                "name": name,
                "built_in": rules is VARIANTS.get(name),
                "ruleset": rules.digest,
                "rules": rules.settings(),
                "hand_fields": game_of(rules).hand_fields,
            }
            for name, rules in variants.items()
        ],
        "settings": {name: json_schema(setting) for name, setting in SETTINGS.items()},
        "engine": ENGINE,
    }
