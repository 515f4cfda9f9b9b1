"""Makes glue report its assertions, and which of its statements run.

A statement is left unmarked only if it cannot look at the system under test. So a hook that runs no marked statement
after the last step has checked nothing.
"""

from __future__ import annotations

import ast
import re
from typing import Any

from . import checks, syntax

# What an unmarked condition may read: tags, and how the scenario has ended.
_OF_THE_RUNNER = re.compile(
    r"tag|Status\.\w+|context\.(tags|failed)"
    r"|(context\.)?(scenario|feature|step)\.(tags|effective_tags|status(\.\w+)?)"
    r"|(request\.node|item)\.(keywords|get_closest_marker|rep\w*\.(failed|passed))"
)
_BLOCKS = ("body", "orelse", "finalbody")


def _is_neutral(test: ast.AST) -> bool:
    if isinstance(test, ast.Call):
        return all(map(_is_neutral, [test.func, *test.args, *(keyword.value for keyword in test.keywords)]))
    if isinstance(test, (ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Tuple, ast.List)):
        return all(_is_neutral(child) for child in ast.iter_child_nodes(test) if isinstance(child, ast.expr))
    return isinstance(test, ast.Constant) or bool(_OF_THE_RUNNER.fullmatch(syntax.dotted(test)))


def _is_idle(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return _is_neutral(node.test)
    if isinstance(node, ast.Return):
        return node.value is None
    idle = (ast.Pass, ast.Global, ast.Nonlocal, ast.Try)
    return isinstance(node, idle) or syntax.is_docstring(node) or syntax.only_logs(node)


def _resumes_unseen(node: ast.stmt) -> bool:
    """Report whether a statement may run a library's code when its generator goes on."""
    if isinstance(node, (ast.With, ast.AsyncWith, ast.For, ast.AsyncFor, ast.While)):
        return syntax.yields(node)
    return isinstance(getattr(node, "value", None), ast.YieldFrom)


class Glue(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file
        # Those of the function that is being rewritten, or None outside any.
        self.parameters: set[str] | None = None
        # Set where a failed assertion may be caught.
        self.caught = False

    def visit_FunctionDef(self, node: syntax.Function) -> ast.AST:
        outer = self.parameters, self.caught
        self.parameters, self.caught = {arg.arg for arg in (*node.args.args, *node.args.kwonlyargs)}, False
        node.body = self.block(node.body)
        self.parameters, self.caught = outer
        return node

    def visit_AsyncFunctionDef(self, node: syntax.Function) -> ast.AST:
        return self.visit_FunctionDef(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        mark = syntax.call("__bddup_statement__", f"{self.file}:{node.lineno}", at=node)
        node.body = ast.BoolOp(ast.Or(), [mark, node.body])
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if self.parameters is None:
            return super().generic_visit(node)
        blocks = {field: getattr(node, field) for field in _BLOCKS if isinstance(getattr(node, field, None), list)}
        for field in blocks:
            setattr(node, field, [])
        super().generic_visit(node)
        for field, statements in blocks.items():
            before = self.caught
            self.caught = before or (field == "body" and checks.catches_assertions(node))
            setattr(node, field, self.block(statements))
            self.caught = before
        return node

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        marked: list[Any] = []
        for node in statements:
            at = f"{self.file}:{node.lineno}"
            if not _is_idle(node):
                marked.append(syntax.statement("__bddup_statement__", at, at=node))
                checks.add_probes(node, self.parameters or set(), self.caught)
            after = [syntax.statement("__bddup_statement__", at, at=node)] if _resumes_unseen(node) else []
            self.visit(node)
            marked.append(ast.copy_location(ast.Try([node], [], [], after), node) if after else node)
        return marked
