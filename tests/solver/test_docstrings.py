"""Every public class, function, method and property of the solver has a docstring."""

import ast
import inspect
import pkgutil
from importlib import import_module

import solver


def public_definitions(parent):
    kinds = ast.ClassDef | ast.FunctionDef
    return [node for node in parent.body if isinstance(node, kinds) and node.name[0] != "_"]


def has_docstring(node):
    """Read the source, as dataclasses and named tuples make up a `__doc__` for themselves."""
    text = ast.get_docstring(node)
    return bool(text) and not text.startswith(">>>")


def inherits_docstring(cls, name):
    return any(vars(base)[name].__doc__ for base in cls.__mro__[1:] if name in vars(base))


def undocumented(module):
    for node in public_definitions(ast.parse(inspect.getsource(module))):
        if not has_docstring(node):
            yield f"{module.__name__}.{node.name}"
        if isinstance(node, ast.ClassDef):
            cls = getattr(module, node.name)
            for member in public_definitions(node):
                if not has_docstring(member) and not inherits_docstring(cls, member.name):
                    yield f"{module.__name__}.{node.name}.{member.name}"


def test_every_public_name_in_the_solver_has_a_docstring():
    names = ["solver", *(each.name for each in pkgutil.walk_packages(solver.__path__, "solver."))]
    missing = [name for module in map(import_module, names) for name in undocumented(module)]
    assert not missing, "These have no docstring:\n" + "\n".join(missing)
