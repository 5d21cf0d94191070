"""The mutants of a source file, and how one replaces its function in a running program."""

import __future__

import ast
import gc
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType

import libcst as cst
from libcst.metadata import CodeRange, PositionProvider
from mutmut.mutation.mutators import mutation_operators

# A test that notices "XXsetXX" notices "SET" too.
_OPERATORS = [
    each for each in mutation_operators if each[1] not in ("string.lower", "string.upper")
]
_BLANK = cst.Module([])


@dataclass(frozen=True)
class Mutant:
    name: str  # It changes with the function's text, and with nothing else.
    path: Path
    module: cst.Module
    function_name: str
    function: cst.FunctionDef
    node: cst.CSTNode
    replacement: cst.CSTNode
    lines: range
    statement_lines: range

    def __str__(self) -> str:
        old, new = (
            " ".join(_BLANK.code_for_node(each).split()) for each in (self.node, self.replacement)
        )
        return f"{self.path}:{self.lines.start} {self.function_name}: {old}  ->  {new}"

    def source(self) -> str:
        return self.module.deep_replace(self.node, self.replacement).code

    def code(self) -> CodeType:
        mutated = self.function.deep_replace(self.node, self.replacement)
        tree = ast.parse(_BLANK.code_for_node(mutated))
        if "." in self.function_name:  # `super()` compiles only inside a class.
            holder = ast.parse("class Holder: pass")
            holder.body[0].body, tree = tree.body, holder  # type: ignore[attr-defined]
        flags = __future__.annotations.compiler_flag
        return _named(self.function.name.value, compile(tree, self.path, "exec", flags))


def _named(name: str, code: CodeType) -> CodeType:
    inner = {each.co_name: each for each in code.co_consts if isinstance(each, CodeType)}
    return inner.get(name) or _named(name, inner["Holder"])


def mutants_of(path: Path) -> Iterator[Mutant]:
    wrapper = cst.MetadataWrapper(cst.parse_module(path.read_text("utf-8")))
    places = wrapper.resolve(PositionProvider)
    for name, function in _functions(wrapper.module):
        digest = hashlib.sha256(_BLANK.code_for_node(function.body).encode()).hexdigest()[:10]
        changes = (
            (node, replacement, _lines(places[node]), _lines(places[statement]))
            for node, statement in _nodes(function.body, function)
            for kind, _, operator in _OPERATORS
            if isinstance(node, kind)
            for replacement in operator(node)
        )
        for number, change in enumerate(changes):
            yield Mutant(
                f"{path}:{name}:{digest}:{number}", path, wrapper.module, name, function, *change
            )


def _lines(place: CodeRange) -> range:
    return range(place.start.line, place.end.line + 1)


def _functions(node: cst.CSTNode, prefix: str = "") -> Iterator[tuple[str, cst.FunctionDef]]:
    for child in node.children:
        if isinstance(child, cst.FunctionDef):
            yield prefix + child.name.value, child
        elif isinstance(child, cst.ClassDef):
            yield from _functions(child.body, f"{prefix}{child.name.value}.")


def _nodes(node: cst.CSTNode, statement: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
    """Yield each node that runs, with the statement that it is in."""
    if isinstance(node, cst.Annotation):
        return
    statement = node if isinstance(node, cst.BaseStatement) else statement
    yield node, statement
    for child in node.children:
        yield from _nodes(child, statement)


def running_functions() -> dict[tuple[Path, str], FunctionType]:
    """Find every function by its file and name, whatever decorator hides it."""
    gc.unfreeze()  # The service freezes objects, and those are not listed.
    return {
        (Path(each.__code__.co_filename), each.__code__.co_qualname): each
        for each in gc.get_objects()
        if type(each) is FunctionType
    }
