"""The query string. A misspelt parameter is an error, or the caller would go without, unawares."""

from typing import NamedTuple

from flask import Request

from solver.errors import Refusal, listed, quoted

_FLAGS = ("receipt", "report")


class Parameters(NamedTuple):
    receipt: bool = False
    report: bool = False
    language: str | None = None
    player: str | None = None


_NONE = Parameters()


def parameters_of(request: Request, *known: str) -> Parameters:
    if not request.query_string:
        return _NONE
    given = request.args
    flags = {name: given[name].lower() for name in _FLAGS if name in given}
    is_each_once = given and all(name in known and len(each) == 1 for name, each in given.lists())
    if not is_each_once or not set(flags.values()) <= {"true", "false"}:
        names = [f"{name} (true or false)" if name in _FLAGS else name for name in known]
        takes = listed(names or ["an empty query"])
        query = quoted(request.query_string.decode(errors="replace"))
        raise Refusal("unknown_parameter", f"This route takes {takes}, not {query}.")
    receipt, report = (flags.get(name) == "true" for name in _FLAGS)
    if "player" in given and not report:
        raise Refusal("unknown_parameter", "player says whom a report is for, so add report=true.")
    return Parameters(receipt, report, given.get("language"), given.get("player"))
