"""Tells which step functions do the same."""

from __future__ import annotations

import ast
import inspect
from copy import deepcopy
from functools import lru_cache
from typing import Any, Container

from . import loader, roles


@lru_cache(maxsize=None)
def syntax(path: str) -> ast.Module:
    return ast.parse(loader.read(path))


@lru_cache(maxsize=None)
def _functions(path: str) -> dict[int, Any]:
    """Index a file's functions by the line on which Python says that they start."""
    nodes = (node for node in ast.walk(syntax(path)) if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)))
    return {min(part.lineno for part in [node, *node.decorator_list]): node for node in nodes}


def keys(function: Any, injected: Container[str] = (), setup: object = None) -> dict[str, str]:
    """Return the keys of a handler. The names of injected parameters count, and so does the set-up of its step."""
    found = {"handler": repr((id(function), setup))}
    # What a decorator has wrapped does more than its body says.
    if not inspect.isfunction(function) or hasattr(function, "__wrapped__"):
        return found
    code = function.__code__
    node = roles.own_name(code.co_filename) and _functions(code.co_filename).get(code.co_firstlineno)
    body = [statement for statement in node.body if not _is_idle(statement)] if node else []
    if body and not isinstance(body[0], ast.Raise):
        found["body"] = repr((_spelling(function, node, body, injected), setup))
        callee = _only_callee(body, list(inspect.signature(function).parameters))
        if callee in function.__globals__:
            found["forwards"] = repr((id(function.__globals__[callee]), setup))
    return found


def _is_idle(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def _spelling(function: Any, node: Any, body: list[ast.stmt], injected: Container[str]) -> str:
    """Number the locals, and name all else by the object that it stands for."""
    code = function.__code__
    outer = {**function.__globals__, **dict(zip(code.co_freevars, function.__closure__ or ()))}
    parameters = list(inspect.signature(function).parameters)
    names = {name: name if name in injected else f"parameter {i}" for i, name in enumerate(parameters)}
    copied = ast.Module(deepcopy(body), [])
    for part in ast.walk(copied):
        if not isinstance(part, ast.Name):
            continue
        if part.id in code.co_varnames or part.id in code.co_cellvars:
            part.id = names.setdefault(part.id, f"local {len(names)}")
        elif part.id in outer:
            part.id = f"object {id(outer[part.id])}"
    signature = [names[name] for name in parameters], function.__defaults__, function.__kwdefaults__
    return repr((type(node).__name__, signature, ast.dump(copied)))


def _only_callee(body: list[ast.stmt], parameters: list[str]) -> str | None:
    """Return the name of a function to which a body only passes its parameters."""
    call = body[0].value if len(body) == 1 and isinstance(body[0], (ast.Expr, ast.Return)) else None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.keywords:
        return None
    return call.func.id if [getattr(argument, "id", None) for argument in call.args] == parameters else None
