"""The variants, as `/v1/variants` lists them."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from service import ENGINE
from service.language.languages import Languages, name_of
from service.schemas.answer_parts import About, EngineJson, RulesJson, given
from service.schemas.fields import json_schema
from service.strict_json import Json
from service.variants import Variants
from solver.deal import Outcome
from solver.games import game_of
from solver.rules import SETTINGS
from solver.rules.variants import VARIANTS

_MAKE_THE_GAME = ("format", "melds_on_table")


class VariantJson(TypedDict):
    name: str
    built_in: bool
    ruleset: Annotated[str, About("A digest of its settings.")]
    rules: RulesJson
    hand_fields: Annotated[
        list[str], About("The fields that a hand has in this game and not in every other.")
    ]
    outcomes: list[Outcome]
    declares: Annotated[str, About("What a player does to win, such as `show`.")]
    takes_groups: NotRequired[Annotated[bool, About("False in `basic`.")]]
    has_point_value: bool
    settings: Annotated[list[str], About("Those that matter in this variant.")]
    changes_at: NotRequired[
        Annotated[list[str], About("When its rules change. `rules` has those of the present.")]
    ]
    values_by_date: NotRequired[
        Annotated[
            Json, About("For each setting that changes: its first value, and one for each change.")
        ]
    ]


def _write_variant(name: str, variants: Variants) -> VariantJson:
    rules, changes = variants.rules_at(name), variants.changes.get(name)
    game = game_of(rules)
    settings = [key for key, setting in SETTINGS.items() if rules.is_affected_by(setting)]
    return {
        "name": name,
        "built_in": rules is VARIANTS.get(name),
        "ruleset": rules.digest,
        "rules": rules.settings(),
        "hand_fields": list(game.hand_fields),
        "outcomes": list(game.outcomes),
        "declares": game.declares,
        "takes_groups": game.takes_groups,
        "has_point_value": not rules.why_no_point_value,
        "settings": [key for key in settings if key not in _MAKE_THE_GAME],
        **given(
            changes_at=changes and [each.start.isoformat() for each in changes],
            values_by_date=changes and variants.dated_settings(name),
        ),
    }


class AppliesJson(TypedDict):
    """Where a setting can take effect."""

    subjects: Annotated[list[str], About("Of `hand`, `deal`, `game` and `replay`.")]
    needs: NotRequired[Annotated[str, About("A setting that must be on, or `money` at stake.")]]
    role: NotRequired[
        Annotated[str, About("In a lone hand, it counts only for a `declarer`, or a `loser`.")]
    ]


class VariantsJson(TypedDict):
    variants: list[VariantJson]
    settings: Annotated[
        dict[str, Json], About("A JSON Schema for each setting, to build a form from.")
    ]
    topics: NotRequired[Annotated[dict[str, str], About("The topic of each setting.")]]
    help: NotRequired[
        Annotated[dict[str, str], About("A sentence about each setting, to show in a form.")]
    ]
    applies: NotRequired[Annotated[dict[str, AppliesJson], About("By setting.")]]
    languages: NotRequired[
        Annotated[dict[str, str], About("The English name of each, by its code.")]
    ]
    has_signing_key: NotRequired[
        Annotated[bool, About("Whether it gives receipts, and seals its reports.")]
    ]
    engine: EngineJson


def write_variants(variants: Variants, languages: Languages, signs: bool) -> VariantsJson:
    return {
        "variants": [_write_variant(name, variants) for name in variants],
        "settings": {name: json_schema(setting) for name, setting in SETTINGS.items()},
        "topics": {name: setting.topic for name, setting in SETTINGS.items()},
        "help": {name: str(setting.help) for name, setting in SETTINGS.items()},
        "applies": {
            name: {"subjects": list(each.subjects), **given(needs=each.needs, role=each.role)}
            for name, each in SETTINGS.items()
        },
        "languages": {code: name_of(code) for code in languages.codes},
        "has_signing_key": signs,
        "engine": ENGINE,
    }
