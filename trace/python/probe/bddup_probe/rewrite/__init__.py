"""Adds probes or mutants to the syntax tree of a file. Every statement keeps its line."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any

from .. import roles, settings
from . import glue, mutate, outline, production, syntax, uses


def rewritten(source: bytes, path: str, name: str, role: str) -> CodeType:
    tree = ast.parse(source, path)
    if settings.MUTANTS:
        if role != roles.GLUE:
            mutate.Mutator(name, source).visit(tree)
    else:
        if role == roles.GLUE:
            glue.Glue(name).visit(tree)
        else:
            production.Production(name, role == roles.API).visit(tree)
        if role == roles.GLUE or uses.CURRENT_TEST.encode() in source:
            uses.Identifying().visit(tree)
        tree.body.append(syntax.statement("__bddup_loaded__", at=tree.body[-1] if tree.body else ast.Pass()))
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


def outlined(source: bytes, name: str, role: str) -> dict[str, Any]:
    if settings.MUTANTS:
        return {}
    return outline.of_glue(source, name) if role == roles.GLUE else outline.of_production(source, name)
