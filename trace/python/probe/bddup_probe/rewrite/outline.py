"""Parts a file into the bodies of its functions and methods, and the rest."""

from __future__ import annotations

import ast
from hashlib import sha256
from typing import Any, Iterator
from zlib import crc32

from . import production, syntax


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def of_glue(source: bytes, name: str) -> dict[str, Any]:
    """Make all of it the rest, and one body too. If that runs outside the scenarios, it may set them up."""
    body = {"id": crc32(name.encode()) >> 1, "from": 1, "to": len(source.splitlines()), "digest": "-", "builds": True}
    return {"rest": _digest(source), "glue": True, "bodies": [body]}


def of_production(source: bytes, name: str) -> dict[str, Any]:
    """Keep in the rest what acts without a call: signatures, decorators, doc strings, and whether a function yields."""
    tree, lines = ast.parse(source), source.splitlines()
    bodies: list[dict[str, Any]] = []
    for function in list(_outermost(tree)):
        text = b"\n".join(lines[function.lineno - 1 : function.end_lineno])
        number = crc32(f"{name} {len(bodies)}".encode()) >> 1
        bodies.append({"id": number, "from": function.lineno, "to": function.end_lineno, "digest": _digest(text)})
        kept = function.body[: int(syntax.is_docstring(function.body[0]))]
        function.body = [*kept, ast.Expr(ast.Constant(syntax.yields(function)))]
    return {"rest": _digest(ast.dump(tree).encode()), "bodies": bodies}


def _outermost(node: ast.AST) -> Iterator[syntax.Function]:
    """Yield the functions that lie in no other, and that report when they run."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from _outermost(child)
        elif production.has_probes(child):
            yield child
