"""The one path that every door takes: load a request, decide it, write the answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple, TypeVar

from service import ENGINE, fields
from service.strict_json import Json
from solver.refusal import Refusal, unknown_name, within
from solver.rules import SETTINGS, Rules
from solver.table import CUT_FIELDS, Table, set_table

Result = TypeVar("Result")


class PlayForm(fields.Form):
    """The fields of every request about play."""

    id = fields.reference()
    variant = fields.text(default="points")
    rules = fields.as_is(dict, "an object of settings")

    def unknown_field(self, name: str) -> str:
        if name in SETTINGS:
            return f"{name} is a setting, so it goes inside `rules`."
        return super().unknown_field(name)


class CutForm(fields.Form):
    wild_joker = fields.cut()
    second_wild_joker = fields.cut()


class Judgement(NamedTuple):
    request: Json
    rules: Rules
    answer: Json


class Operation(ABC, Generic[Result]):
    name: ClassVar[str]
    form: ClassVar[fields.Form]

    @abstractmethod
    def decide(self, request: Json, rules: Rules) -> Result: ...

    @abstractmethod
    def write(self, result: Result) -> Json: ...

    @abstractmethod
    def essence(self, answer: Json) -> object:
        """The verdicts, points and money in an answer, without wording or choice of grouping."""

    def run(self, body: object, variants: Mapping[str, Rules]) -> Judgement:
        request = self.form.read(body)
        rules = self.rules_for(request, variants)
        return Judgement(request, rules, self.answer(request, rules))

    def rules_for(self, request: Json, variants: Mapping[str, Rules]) -> Rules:
        if (rules := variants.get(request["variant"])) is None:
            detail = unknown_name("variant", request["variant"], variants)
            raise Refusal("unknown_variant", detail, "variant")
        if not request.get("rules"):
            return rules
        with within("rules"):
            return rules.changed(request["rules"])

    def answer(self, request: Json, rules: Rules) -> Json:
        return signed_off(self.write(self.decide(request, rules)), request, rules)


def signed_off(answer: Json, request: Json, rules: Rules) -> Json:
    answer["ruleset"], answer["engine"] = rules.digest, ENGINE
    return {"id": request["id"], **answer} if "id" in request else answer


def table_for(request: Json, rules: Rules, *, judges_cards: bool = True) -> Table:
    """A cut that is left out is never taken to be none: that could change a verdict."""
    for name in CUT_FIELDS[: rules.wild_ranks * judges_cards]:
        if name not in request:
            none = "there is none" if name == CUT_FIELDS[0] else "it is closed"
            detail = f"{name} is required: send the cut card, a bare rank, or null if {none}."
            raise Refusal("required", detail, name)
    return set_table(rules, request.get(CUT_FIELDS[0]), request.get(CUT_FIELDS[1]))
