"""Finds assertions in glue, and makes them report their operands.

One condition gets one relation, whether it is written with assert, raise, unittest, hamcrest or the like.
"""

from __future__ import annotations

import ast
import builtins
import re
from typing import Any, Iterator, List, NamedTuple, Tuple

from . import syntax

# Where an expression stands: its parent, the field, and its index if that holds a list.
Slot = Tuple[Any, str, int]

_SYMBOLS = {ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!=", ast.In: "in", ast.NotIn: "not in"}
_SYMBOLS.update({ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="})
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "/", ast.Mod: "%"}
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "true": "false"}
_OPPOSITES.update({b: a for a, b in _OPPOSITES.items()})
# The names of assertions and matchers, in lower case and without "assert" and underscores.
_RELATIONS = {
    **dict.fromkeys("equal equals equalto isequalto is eq listequal dictequal".split(), "=="),
    **dict.fromkeys("notequal notequals isnot isnotequalto".split(), "!="),
    **dict.fromkeys("true istrue that ok".split(), "true"),
    **dict.fromkeys("false isfalse".split(), "false"),
    **dict.fromkeys("less lessthan islessthan".split(), "<"),
    **dict.fromkeys("greater greaterthan isgreaterthan".split(), ">"),
    **dict.fromkeys("in isin".split(), "in"),
    "lessequal": "<=",
    "greaterequal": ">=",
    "notin": "not in",
}
_ASSERTION = re.compile(r"assert[A-Z_]\w*|raises|eq_|ok_")
_CONVERSIONS = ("int", "float", "str")
_SUBJECTS = ("assert_that", "expect")


class Check(NamedTuple):
    relation: str
    operands: List[Slot]  # noqa: UP006


def _get(slot: Slot) -> Any:
    parent, field, index = slot
    return getattr(parent, field) if index < 0 else getattr(parent, field)[index]


def _put(slot: Slot, value: ast.expr) -> None:
    parent, field, index = slot
    if index < 0:
        setattr(parent, field, value)
    else:
        getattr(parent, field)[index] = value


def _conditions(slot: Slot, holds: bool) -> Iterator[Check]:
    """Take apart a condition that must hold, or must not."""
    node = _get(slot)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield from _conditions((node, "operand", -1), not holds)
    elif isinstance(node, ast.BoolOp):
        for i in range(len(node.values)):
            yield from _conditions((node, "values", i), holds)
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        symbol = _SYMBOLS[type(node.ops[0])]
        yield Check(symbol if holds else _OPPOSITES[symbol], [(node, "left", -1), (node, "comparators", 0)])
    else:
        yield Check("true" if holds else "false", [slot])


def _arguments(call: ast.Call) -> list[Slot]:
    return [(call, "args", i) for i, argument in enumerate(call.args) if not isinstance(argument, ast.Starred)]


def _called(call: ast.Call) -> Iterator[Check]:
    """Recognise the call of an assertion."""
    name, operands = syntax.last_name(call), _arguments(call)
    receiver = call.func.value if isinstance(call.func, ast.Attribute) else None
    if isinstance(receiver, ast.Call) and syntax.last_name(receiver) in _SUBJECTS:
        operands = _arguments(receiver)[:1] + operands
    elif name == "assert_that" and len(operands) > 1 and isinstance(call.args[1], ast.Call):
        matcher = call.args[1]
        while syntax.last_name(matcher) == "is_" and matcher.args and isinstance(matcher.args[0], ast.Call):
            matcher = matcher.args[0]
        name, operands = syntax.last_name(matcher), operands[:1] + _arguments(matcher)
    elif not _ASSERTION.fullmatch(name):
        return
    relation = _RELATIONS.get(re.sub("^assert|_", "", name).lower(), name or "matches")
    if relation in ("true", "false") and operands:
        yield from _conditions(operands[0], relation == "true")
    elif operands or receiver:
        yield Check(relation, (operands[:2] if relation in _OPPOSITES else operands) or [(call.func, "value", -1)])


def _fails(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assert):
        return isinstance(node.test, ast.Constant) and not node.test.value
    return isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and syntax.last_name(node.value) == "fail")


def _checks(node: ast.stmt) -> Iterator[Check]:
    if isinstance(node, ast.Assert):
        yield from _conditions((node, "test", -1), True)
    elif isinstance(node, ast.If) and _fails(node.body[-1]):
        yield from _conditions((node, "test", -1), False)
    elif isinstance(node, ast.With) and isinstance(node.items[0].context_expr, ast.Call):
        yield from _called(node.items[0].context_expr)
    elif isinstance(node, ast.Expr):
        value = node.value.value if isinstance(node.value, ast.Await) else node.value
        if isinstance(value, ast.Call):
            yield from _called(value)


def _spell(node: ast.AST, given: set[str]) -> str:
    """Write an operand as bddup reads it: with _ for a constant or an argument of the step."""
    if isinstance(node, ast.Name):
        return "_" if node.id in given else node.id
    if isinstance(node, ast.Attribute):
        owner = _spell(node.value, set())
        return node.attr if owner in ("context", "ctx", "self", "_") else f"{owner}.{node.attr}"
    if isinstance(node, ast.Call):
        arguments = ", ".join(_spell(argument, given) for argument in node.args)
        return arguments if syntax.dotted(node) in _CONVERSIONS else f"{syntax.last_name(node)}({arguments})"
    if isinstance(node, ast.Subscript):
        key = getattr(node.slice, "value", None)
        key = getattr(key, "value", key)  # Python 3.8 has a node in between.
        return _spell(node.value, set()) + (f".{key}" if isinstance(key, str) and key.isidentifier() else "[_]")
    if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
        return f"({_spell(node.left, given)} {_ARITHMETIC[type(node.op)]} {_spell(node.right, given)})"
    return "null" if isinstance(node, ast.Constant) and node.value is None else "_"


def _name(check: Check, given: set[str]) -> str:
    words = [_spell(_get(slot), given) for slot in check.operands]
    if set(words) <= {"_", "null"}:  # Under pytest, a result comes as an argument too.
        words[0] = _spell(_get(check.operands[0]), set())
    if check.relation in ("true", "false"):
        return words[0] if check.relation == "true" else "not " + words[0]
    if len(words) == 2 and check.relation in ("in", "not in"):
        return f"{check.relation[:-2]}contains({words[1]}, {words[0]})"
    if len(words) == 2 and check.relation in _OPPOSITES:
        return f" {check.relation} ".join(words[::-1] if words[0] == "_" and check.relation in ("==", "!=") else words)
    return f"{check.relation}({', '.join(words)})"


def _subject(check: Check, given: set[str]) -> str:
    """Name what is checked, without the way to it. Equal values of other things are other checks."""

    def subject(node: ast.AST) -> str:
        if isinstance(node, ast.Call) and hasattr(builtins, syntax.dotted(node)):
            inner = " ".join(map(subject, node.args)).strip()
            return inner if syntax.dotted(node) in _CONVERSIONS else f"{syntax.dotted(node)} {inner}"
        is_named = isinstance(node, (ast.Attribute, ast.Call)) or (isinstance(node, ast.Name) and node.id not in given)
        return syntax.last_name(node) if is_named else _spell(node, given) if isinstance(node, ast.Subscript) else ""

    subjects = [subject(_get(slot)) for slot in check.operands]
    return next(filter(None, subjects), "") if check.relation in _OPPOSITES else " ".join(subjects)


def catches_assertions(node: ast.AST) -> bool:
    caught = [inner for handler in getattr(node, "handlers", []) for inner in ast.walk(handler.type or ast.Pass())]
    return any(
        isinstance(inner, ast.Pass) or syntax.dotted(inner) in ("AssertionError", "Exception", "BaseException")
        for inner in caught
    )


def add_probes(node: ast.stmt, parameters: set[str], caught: bool) -> None:
    """Rewrite the assertions of one statement. One that may be caught is only a decision."""
    for check in list(_checks(node)):
        if not check.operands:
            continue
        name, subject = _name(check, parameters), _subject(check, parameters)
        *others, last = check.operands
        for slot in others:
            _put(slot, syntax.call("__bddup__.operand", _get(slot), at=_get(slot)))
        details = "decision" if caught else "check", name, subject, check.relation, len(check.operands)
        _put(last, syntax.call("__bddup__.check", *details, _get(last), at=_get(last)))
