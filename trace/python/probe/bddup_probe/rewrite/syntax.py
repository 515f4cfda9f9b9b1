"""Builds and recognises pieces of syntax."""

from __future__ import annotations

import ast
import re
from typing import Any, Iterator, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_LOGGING = re.compile(r"print|(.*\.)?_*(log|logger|logging)\.(debug|info|warn|warning|error|exception|critical)", re.I)
_FORMATTING = frozenset("str repr len format join upper lower strip sorted list".split())
# These decorators compile a function to something that cannot call a probe.
_COMPILING = re.compile(r"(.*\.)?(n?jit|(gu)?vectorize|cfunc|stencil|kernel)|torch\..*|tf\.function")


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def call(function: str, *arguments: Any, at: ast.AST) -> ast.expr:
    """Call a global or its method. Arguments other than expressions become constants."""
    owner, _, method = function.partition(".")
    callee = ast.Attribute(name(owner), method, ast.Load()) if method else name(owner)
    values = [a if isinstance(a, ast.expr) else ast.Constant(a) for a in arguments]
    return ast.copy_location(ast.Call(callee, values, []), at)


def statement(function: str, *arguments: Any, at: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Expr(call(function, *arguments, at=at)), at)


def dotted(node: ast.AST) -> str:
    """Spell a chain of names, with nothing for what is no name."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    if isinstance(node, ast.Call):
        return dotted(node.func)
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST) -> str:
    return dotted(node).rpartition(".")[2]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def within_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes below one, but for those in a function or class of their own."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES):
            yield from within_scope(child)


def yields(node: ast.AST) -> bool:
    return any(isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in within_scope(node))


def is_compiled(function: Function) -> bool:
    return any(_COMPILING.fullmatch(dotted(decorator)) for decorator in function.decorator_list)


def only_logs(node: ast.AST) -> bool:
    """Report whether a statement prints or logs, and does nothing else with its values."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    log = node.value
    if not _LOGGING.fullmatch(dotted(log.func)):
        return False
    if any(k.arg in ("file", None) and dotted(k.value) not in ("sys.stderr", "sys.stdout") for k in log.keywords):
        return False
    return not any(
        isinstance(inner, (ast.NamedExpr, ast.Await, ast.Yield))
        or (isinstance(inner, ast.Call) and last_name(inner) not in _FORMATTING)
        for argument in (*log.args, *log.keywords)
        for inner in ast.walk(argument)
    )
