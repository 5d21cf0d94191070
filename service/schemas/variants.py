"""The settings in a request, and the variants as `/v1/variants` lists them."""

from collections.abc import Mapping
from dataclasses import dataclass

from marshmallow.fields import Boolean, Dict, List, Nested, String

from service import ENGINE
from service.language.languages import Languages, name_of
from service.schemas.base import AnswerSchema
from service.schemas.fields import Choice, Field, ListOf, doc, wrong_type
from service.schemas.names import Engine
from service.wire.strict_json import Json
from solver.deal import Outcome
from solver.errors import Refusal, within
from solver.games import game_of
from solver.games.game import Game
from solver.inputs import as_whole
from solver.rules import SETTINGS, Rules
from solver.rules.setting import Setting
from solver.rules.variants import VARIANTS

_TYPES = {bool: "boolean", int: "integer", str: "string"}
_MAKE_THE_GAME = ("format", "melds_on_table")


def json_schema(setting: Setting) -> Json:
    kind = _TYPES[setting.kind]
    schema: Json = {"type": [kind, "null"] if setting.nullable else kind}
    if setting.bounds:
        schema["minimum"], schema["maximum"] = setting.bounds
    if setting.choices:
        schema["enum"] = list(setting.choices)
    return schema | {"description": setting.description}


_UNSET = ListOf(
    Choice(name for name, setting in SETTINGS.items() if setting.nullable), len(SETTINGS)
)


class Settings(Field[Json]):
    """Its contents are checked by the rules that they change."""

    component = "Rules"
    json_schema = {
        "description": "Settings. In a request they override the variant's, "
        "and an unknown one is refused. An answer may have more.",
        "type": "object",
        "properties": {name: json_schema(setting) for name, setting in SETTINGS.items()}
        | {
            "unset": {
                "description": "Settings to make null, for a client that cannot send null.",
                "type": ["array", "null"],
                "items": _UNSET.item,
            }
        },
    }

    def read(self, value: object) -> Json:
        if not isinstance(value, dict):
            raise wrong_type("an object of settings", value)
        settings = {name: as_whole(each) for name, each in value.items()}
        with within("unset"):
            unset = settings.pop("unset", None)
            for index, name in enumerate(() if unset is None else _UNSET.read(unset)):
                if settings.setdefault(name, None) is not None:
                    raise Refusal("contradictory_fields", f"{name} is also given a value.", index)
        return settings


@dataclass
class Variant:
    name: str
    built_in: bool
    ruleset: str
    rules: Json
    game: Game
    has_point_value: bool
    settings: list[str]

    @classmethod
    def of(cls, name: str, rules: Rules) -> "Variant":
        return cls(
            name,
            built_in=rules is VARIANTS.get(name),
            ruleset=rules.digest,
            rules=rules.settings(),
            game=game_of(rules),
            has_point_value=not rules.why_no_point_value,
            settings=[
                key
                for key, setting in SETTINGS.items()
                if rules.is_affected_by(setting) and key not in _MAKE_THE_GAME
            ],
        )


class VariantSchema(AnswerSchema):
    name = String(required=True)
    built_in = Boolean(required=True)
    ruleset = String(required=True, metadata=doc("A digest of its settings."))
    rules = Settings(required=True)
    hand_fields = List(
        String(),
        attribute="game.hand_fields",
        required=True,
        metadata=doc("The fields that a hand has in this game and not in every other."),
    )
    outcomes = List(Choice(Outcome, "Outcome"), attribute="game.outcomes", required=True)
    declares = String(
        attribute="game.declares",
        required=True,
        metadata=doc("What a player does to win, such as `show`."),
    )
    takes_groups = Boolean(attribute="game.takes_groups", metadata=doc("False in `basic`."))
    has_point_value = Boolean(required=True)
    settings = List(String(), required=True, metadata=doc("Those that matter in this variant."))


class Variants:
    def __init__(self, on_offer: Mapping[str, Rules], languages: Languages) -> None:
        self.variants = [Variant.of(name, rules) for name, rules in on_offer.items()]
        self.settings = {name: json_schema(setting) for name, setting in SETTINGS.items()}
        self.topics = {name: setting.topic for name, setting in SETTINGS.items()}
        self.help = {name: str(SETTINGS[name].help) for name in SETTINGS}
        self.applies = SETTINGS
        self.languages = {code: name_of(code) for code in languages.codes}
        self.engine = ENGINE


class AppliesSchema(AnswerSchema):
    """Where a setting can take effect."""

    subjects = List(
        String(), required=True, metadata=doc("Of `hand`, `deal`, `game` and `replay`.")
    )
    needs = String(metadata=doc("A setting that must be on, or `money` at stake."))
    role = String(metadata=doc("In a lone hand, it counts only for a `declarer`, or a `loser`."))


class VariantsSchema(AnswerSchema):
    variants = List(Nested(VariantSchema), required=True)
    settings = Dict(
        values=Dict(),
        required=True,
        metadata=doc("A JSON Schema for each setting, to build a form from."),
    )
    topics = Dict(values=String(), metadata=doc("The topic of each setting."))
    help = Dict(values=String(), metadata=doc("A sentence about each setting, to show in a form."))
    applies = Dict(values=Nested(AppliesSchema), metadata=doc("By setting."))
    languages = Dict(values=String(), metadata=doc("The English name of each, by its code."))
    engine = Engine(required=True)
