"""Adds probes or mutants to the syntax tree of a file. Every statement keeps its line."""

from __future__ import annotations

import ast
from types import CodeType

from .. import roles, settings
from . import glue, mutate, production, uses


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
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
