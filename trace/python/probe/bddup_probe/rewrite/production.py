"""Makes production code report its branches, and the calls that it gets from glue."""

from __future__ import annotations

import ast
from typing import Any

from .. import roles
from . import syntax
from .syntax import Function

_CALL, _RESULT = "__bddup_call__", "__bddup_result__"
ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
# Python calls these at times that the suite does not choose.
_UNASKED = frozenset(["__del__", "__repr__", "__hash__", "__getattribute__"])
# These mostly lead to a function that says more.
_PLUMBING = frozenset(["__get__", "__set__", "__set_name__", "__init_subclass__"])

_CALL_PROBE = f"""
{_RESULT} = None
{_CALL} = __bddup__.idle and __bddup__.enter()
try:
    pass
except BaseException:
    {_RESULT} = {_CALL} and __bddup__.raised()
    raise
finally:
    if {_CALL}:
        __bddup__.leave({_CALL}, {_RESULT})
"""
# It is written out, since a call would cost more than most comparisons.
_BOUNDARY_PROBE = """(
    __bddup_type__(__bddup_left__ := ...) is __bddup_type__(__bddup_right__ := ...) is __bddup_int__
    and __bddup_left__ == __bddup_right__ and __bddup_branch__({at!r})
    or __bddup_left__ {symbol} __bddup_right__
)"""


def _parsed(source: str, at: ast.AST) -> list[Any]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        ast.copy_location(node, at)
    return tree.body


class Production(ast.NodeTransformer):
    def __init__(self, file: str, is_api: bool) -> None:
        self.file, self.is_api = file, is_api
        self.owners = [roles.module_of(file)]
        self.in_function = self.may_add_variables = False

    def at(self, node: Any, arm: str = "") -> str:
        return f"{self.file}:{node.lineno}:{node.col_offset + 1}{arm}"

    def mark(self, block: list[ast.stmt], node: Any, arm: str = "") -> None:
        if self.in_function:
            block.insert(0, syntax.statement("__bddup_branch__", self.at(node, arm), at=node))

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if not self.in_function:
            self.owners.append(node.name)
            self.generic_visit(node)
            self.owners.pop()
        return node

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        if not has_probes(node):
            return node
        outer = self.in_function, self.may_add_variables
        self.may_add_variables = not _reflects(node)
        is_traced = self.is_api and not self.in_function and self.may_add_variables and _is_public(node)
        self.in_function = True
        start = int(syntax.is_docstring(node.body[0]))
        body = [self.visit(statement) for statement in node.body[start:]]
        self.mark(body, node)
        node.body[start:] = self.traced(node, body) if is_traced else body
        self.in_function, self.may_add_variables = outer
        return node

    def visit_AsyncFunctionDef(self, node: Function) -> ast.AST:
        return self.visit_FunctionDef(node)

    def traced(self, function: Function, body: list[ast.stmt]) -> list[ast.stmt]:
        for inner in list(syntax.within_scope(function)):
            if isinstance(inner, ast.Return) and inner.value:
                inner.value = ast.NamedExpr(ast.Name(_RESULT, ast.Store()), inner.value)
        a = function.args
        names = [arg.arg for arg in (*a.posonlyargs, *a.args, a.vararg, *a.kwonlyargs, a.kwarg) if arg]
        is_setter = any(syntax.last_name(decorator) == "setter" for decorator in function.decorator_list)
        owner = ".".join(self.owners).replace(" ", "_")
        declaration = f"{owner} {function.name}{'=' * is_setter} {','.join(names)}"
        probe = _parsed(_CALL_PROBE, body[0])
        probe[1].value.values[1].args = [ast.Constant(declaration), *map(syntax.name, names)]
        probe[2].body = body
        return probe

    def visit_If(self, node: ast.If) -> ast.AST:
        self.generic_visit(node)
        if self.may_add_variables:
            node.test = self.with_boundaries(node.test)
        self.mark(node.body, node)
        if len(node.orelse) != 1 or not isinstance(node.orelse[0], ast.If):
            self.mark(node.orelse, node, ":else")
        return node

    def with_boundaries(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            test.values = [self.with_boundaries(value) for value in test.values]
        elif isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in ORDERS:
            probe = _parsed(_BOUNDARY_PROBE.format(at=self.at(test, "="), symbol=ORDERS[type(test.ops[0])]), test)[
                0
            ].value
            types = probe.values[0].values[0]
            types.left.args[0].value, types.comparators[0].args[0].value = test.left, test.comparators[0]
            test = probe
        return test

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        def marked(value: ast.expr, arm: str) -> ast.expr:  # The probe returns None.
            return ast.BoolOp(ast.Or(), [syntax.call("__bddup_branch__", self.at(node.test, arm), at=node), value])

        self.generic_visit(node)
        if self.in_function:
            node.body, node.orelse = marked(node.body, ""), marked(node.orelse, ":else")
        return node

    def visit_block(self, node: Any) -> ast.AST:
        self.generic_visit(node)
        self.mark(node.body, getattr(node, "pattern", node))
        return node  # type: ignore[no-any-return]

    visit_For = visit_AsyncFor = visit_While = visit_ExceptHandler = visit_match_case = visit_block


def has_probes(function: Function) -> bool:
    return function.name not in _UNASKED and not syntax.is_compiled(function)


def _is_public(function: Function) -> bool:
    """Report whether a function is API. A generator's work is not done in its call."""
    is_private = function.name.startswith("_") and not function.name.endswith("__")
    return not is_private and function.name not in _PLUMBING and not syntax.yields(function)


def _reflects(function: Function) -> bool:
    """Report whether a function would see the probe's variables."""
    return any(
        (isinstance(inner, ast.Call) and not inner.args and syntax.dotted(inner) in ("locals", "vars", "dir"))
        or (isinstance(inner, ast.Name) and inner.id in ("eval", "exec"))
        for inner in syntax.within_scope(function)
    )
