"""The variants on offer, as `/v1/variants` lists them."""

from collections.abc import Mapping

from service import ENGINE
from service.wire.kinds import json_schema
from service.wire.strict_json import Json
from solver.games import game_of
from solver.rules import SETTINGS, Rules
from solver.rules.variants import VARIANTS

_MAKE_THE_GAME = ("format", "melds_on_table")


def write_variants(variants: Mapping[str, Rules]) -> Json:
    return {
        "variants": [
            {
                "name": name,
                "built_in": rules is VARIANTS.get(name),
                "ruleset": rules.digest,
                "rules": rules.settings(),
                "hand_fields": game_of(rules).hand_fields,
                "outcomes": [*game_of(rules).outcomes],
                "declares": game_of(rules).declares,
                "has_point_value": not rules.why_no_point_value,
                "settings": [
                    own
                    for own, each in SETTINGS.items()
                    if rules.is_affected_by(each) and own not in _MAKE_THE_GAME
                ],
            }
            for name, rules in variants.items()
        ],
        "settings": {name: json_schema(setting) for name, setting in SETTINGS.items()},
        "topics": {name: setting.topic for name, setting in SETTINGS.items()},
        "engine": ENGINE,
    }
