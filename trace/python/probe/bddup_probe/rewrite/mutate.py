"""Puts all mutants of a file into its code, each behind a switch.

It leaves alone logging, types, and the calls that reach files, programs, sockets and locks. Outside functions it
changes only numbers and truth values that are given a name.
"""

from __future__ import annotations

import ast
import json
import re
from importlib.util import decode_source
from typing import Any

from . import syntax
from .production import ORDERS

MAX_ELEMENTS, MAX_TEXT = 200, 120

_OFF_LIMITS = re.compile(
    r"open|super|isinstance|issubclass|(typing\.)?cast|(os|shutil|subprocess|socket|signal|tempfile)\..*"
    r"|.*\.(acquire|release|unlink|rmdir|rename|chmod|kill|write_text|write_bytes)"
)
_OTHER_BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_SIGNS = {ast.Add: ("+", "-"), ast.Sub: ("-", "+")}
_SCALING = (ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)
_UNTOUCHED = ("annotation", "returns", "decorator_list", "pattern", "type_params", "bases", "target", "targets", "keys")


class Mutator(ast.NodeTransformer):
    def __init__(self, file: str, source: bytes) -> None:
        self.file, self.count = file, 0
        self.lines = [line.encode() for line in decode_source(source).split("\n")]
        self.in_function = False

    def text(self, node: Any) -> str:
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        text = " ".join(line.decode(errors="replace").strip() for line in lines)
        return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"

    def mutant(self, node: Any, kind: str, after: str) -> str:
        self.count += 1
        place = {"n": self.count, "file": self.file, "line": node.lineno, "column": node.col_offset + 1}
        return json.dumps({**place, "kind": kind, "before": self.text(node), "after": after}, separators=(",", ":"))

    @staticmethod
    def switch(method: str, *arguments: Any, at: ast.AST) -> ast.expr:
        return syntax.call("__bddup_switches__." + method, *arguments, at=at)

    def visit(self, node: ast.AST) -> Any:
        if self.in_function or isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            is_long = len(getattr(node, "elts", getattr(node, "keys", ()))) > MAX_ELEMENTS
            return node if is_long or syntax.is_docstring(node) or syntax.only_logs(node) else super().visit(node)
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(node.value, ast.Constant):
            node.value = self.visit_Constant(node.value) if isinstance(node.value.value, (int, float)) else node.value
        elif isinstance(node, (ast.Module, ast.ClassDef)):
            for statement in node.body:
                self.visit(statement)
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        kept = {field: getattr(node, field) for field in _UNTOUCHED if getattr(node, field, None)}
        for field in kept:
            setattr(node, field, None)
        super().generic_visit(node)
        for field, value in kept.items():
            setattr(node, field, value)
        return node

    def visit_FunctionDef(self, node: syntax.Function) -> ast.AST:
        outer, self.in_function = self.in_function, True
        if not syntax.is_compiled(node) and node.name not in ("__repr__", "__del__"):
            node.body = [self.visit(statement) for statement in node.body]
        self.in_function = outer
        return node

    def visit_AsyncFunctionDef(self, node: syntax.Function) -> ast.AST:
        return self.visit_FunctionDef(node)

    def untouched(self, node: ast.AST) -> ast.AST:
        return node

    visit_JoinedStr = visit_Assert = visit_ClassDef = untouched

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return node if _OFF_LIMITS.fullmatch(syntax.dotted(node)) else self.generic_visit(node)

    def condition(self, node: ast.expr, method: str) -> ast.expr:
        """Make a condition always true, and always false. One that and, or or not joins is left to its parts."""
        if isinstance(node, ast.BoolOp):
            node.values = [self.condition(value, method) for value in node.values]
            return node
        if isinstance(node, ast.Constant):
            return node
        names = self.mutant(node, "condition", "True"), self.mutant(node, "condition", "False")
        value = self.comparison(node) if isinstance(node, ast.Compare) else self.visit(node)
        return self.switch(method, *names, value, at=node)

    def comparison(self, node: ast.Compare) -> ast.expr:
        symbol = ORDERS.get(type(node.ops[0])) if len(node.ops) == 1 else None
        if not symbol:
            self.generic_visit(node)
            return node
        after = f"{self.text(node.left)} {_OTHER_BOUNDARY[symbol]} {self.text(node.comparators[0])}"
        name = self.mutant(node, "boundary", after)
        return self.switch("boundary", name, symbol, self.visit(node.left), self.visit(node.comparators[0]), at=node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        return self.condition(node, "truth")

    def visit_decision(self, node: Any) -> Any:
        test, node.test = node.test, None
        self.generic_visit(node)
        node.test = self.condition(test, "test")
        if isinstance(node, ast.While):
            node.body.insert(0, syntax.statement("__bddup_switches__.tick", at=node))
        return node

    visit_If = visit_IfExp = visit_While = visit_decision

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        value = node.value
        changes: list[object] = []
        if isinstance(value, bool):
            changes = [not value]
        elif isinstance(value, (int, float)):
            changes = [value + 1, value - 1]
        elif isinstance(value, str):
            changes = [value + "x"]
        result: ast.expr = node
        for changed in changes:
            name = self.mutant(node, "constant", repr(changed)[:MAX_TEXT])
            result = self.switch("constant", name, changed, result, at=node)
        return result

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if type(node.op) in _SIGNS:
            symbol, other = _SIGNS[type(node.op)]
            name = self.mutant(node, "arithmetic", f"{self.text(node.left)} {other} {self.text(node.right)}")
            return self.switch("opposite", name, symbol, self.visit(node.left), self.visit(node.right), at=node)
        if isinstance(node.op, _SCALING):
            name = self.mutant(node, "arithmetic", f"({self.text(node)}) + 1")
            return self.switch("shifted", name, self.generic_visit(node), at=node)
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = node.value
        if value is None or isinstance(value, (ast.Constant, ast.Compare)):
            return self.generic_visit(node)
        node.value = self.switch("result", self.mutant(value, "result", "another value"), self.visit(value), at=value)
        return node

    def droppable(self, node: ast.stmt) -> ast.stmt:
        is_on = self.switch("on", self.mutant(node, "statement", ""), at=node)
        if not isinstance(node, ast.Raise):  # Few scenarios read the message.
            self.generic_visit(node)
        return ast.copy_location(ast.If(ast.UnaryOp(ast.Not(), is_on), [node], []), node)

    visit_Raise = visit_Delete = droppable

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        value = node.value.value if isinstance(node.value, ast.Await) else node.value
        is_action = isinstance(value, ast.Call) and not _OFF_LIMITS.fullmatch(syntax.dotted(value))
        return self.droppable(node) if is_action else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        is_kept = all(isinstance(target, (ast.Attribute, ast.Subscript)) for target in node.targets)
        return self.droppable(node) if is_kept else self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if type(node.op) not in _SIGNS:
            return self.droppable(node)
        after = f"{self.text(node.target)} {_SIGNS[type(node.op)][1]}= {self.text(node.value)}"
        name, wrapped = self.mutant(node, "arithmetic", after), self.droppable(node)
        node.value = self.switch("negated", name, node.value, at=node)
        return wrapped
