"""Finds out from the source how code uses what it reads of a scenario."""

from __future__ import annotations

import ast
from functools import lru_cache
from typing import Any, Callable, NamedTuple

from .. import loader
from . import syntax

CURRENT_TEST, _EXAMPLE = "PYTEST_CURRENT_TEST", "_pytest_bdd_example"

Test = Callable[[Any], bool]


class Uses(NamedTuple):
    # The lines that only log.
    logging: set[int]
    # By line and attribute, all that the code asks of its value. It is empty if the value is used in any other way.
    tests: dict[tuple[int, str], list[Test]]


def _text(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _tested(node: ast.AST) -> tuple[ast.AST, Test] | None:
    """If a node only tests an operand against a constant, return that operand and the test."""
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        left, right = _text(node.left), _text(node.comparators[0])
        if isinstance(node.ops[0], (ast.In, ast.NotIn)) and left is not None:
            return node.comparators[0], lambda value: left in value
        if isinstance(node.ops[0], (ast.Eq, ast.NotEq)) and right is not None:
            return node.left, lambda value: bool(value == right)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and len(node.args + node.keywords) == 1:
        text = _text(node.args[0] if node.args else node.keywords[0].value)
        if text is not None and node.func.attr == "startswith":
            return node.func.value, lambda value: bool(value.startswith(text))
        if text is not None and node.func.attr in ("get_closest_marker", "iter_markers"):
            return node.func, lambda marks: text in marks
    return None


def _lines(node: Any) -> range:
    return range(node.lineno, node.end_lineno + 1)


@lru_cache(maxsize=None)
def uses_in(path: str) -> Uses:
    uses = Uses(set(), {})
    try:
        nodes = list(ast.walk(ast.parse(loader.read(path))))
    except (OSError, SyntaxError):
        return uses
    logs = [node for node in nodes if syntax.only_logs(node)]
    logged = {inner for node in logs for inner in ast.walk(node)}
    others = {node.lineno for node in nodes if isinstance(node, ast.expr) and node not in logged}
    uses.logging.update({line for node in logs for line in _lines(node)} - others)
    tested = dict(filter(None, map(_tested, nodes)))
    untested: set[tuple[int, str]] = set()
    for node in nodes:
        if isinstance(node, ast.Attribute) and node in tested:
            for line in _lines(node):
                uses.tests.setdefault((line, node.attr), []).append(tested[node])
        elif isinstance(node, ast.Attribute) or _text(node):  # getattr takes a text.
            untested.update((line, _text(node) or syntax.last_name(node)) for line in _lines(node))
    uses.tests.update({key: [] for key in untested if key in uses.tests})
    return uses


class Identifying(ast.NodeTransformer):
    """Marks code that learns which scenario is running without reading an object that is watched."""

    @staticmethod
    def marked(node: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [syntax.call("__bddup__.identifies", at=node), node])

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        asks_if_set = _text(node.left) == CURRENT_TEST and isinstance(node.ops[0], (ast.In, ast.NotIn))
        return node if asks_if_set else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return self.marked(node) if _text(node) in (CURRENT_TEST, _EXAMPLE) else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self.marked(node) if node.id == _EXAMPLE and isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owners = map(syntax.last_name, ast.walk(node.value)) if node.attr == "line" else ()
        is_place = any(owner in ("table", "text", "row") for owner in owners)
        self.generic_visit(node)
        return self.marked(node) if is_place and isinstance(node.ctx, ast.Load) else node
