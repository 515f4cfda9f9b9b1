"""Lists the step definitions that a runner has loaded, and has the runner's own matchers say what each serves."""

from __future__ import annotations

import ast
import inspect
import json
import os
import re
import sys
from types import FrameType
from typing import Any, Callable, Iterator

from . import handlers, loader, roles, settings, stream

_MACHINERY = ("behave", "pytest_bdd", __package__)
_PHASES = ("given", "when", "then")
# From here on, a text may be filled in.
_BLANK = re.compile(r"[{%$]")

_fixtures: list[Any] = []


def note(definition: Any) -> None:
    """Remember where a definition is being registered."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back and _is_machinery(frame):
        frame = frame.f_back
    definition.bddup_place = os.path.realpath(frame.f_code.co_filename), frame.f_lineno


def _is_machinery(frame: FrameType) -> bool:
    # behave runs step files under a name that is not theirs.
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package in _MACHINERY and not roles.own_name(os.path.abspath(frame.f_code.co_filename))


def _describe(definition: Any, pattern: object, phase: str | None, matches: list[str]) -> dict[str, Any]:
    file, line = getattr(definition, "bddup_place", (__file__, 0))
    return {
        "file": file,
        "line": line,
        "library": not roles.own_name(file),
        "pattern": str(getattr(pattern, "pattern", pattern)),
        "phase": phase if phase in _PHASES else "",
        "matches": matches,
    }


def _texts(uses: list[dict[str, Any]]) -> list[str]:
    return sorted({*json.loads(loader.read(settings.SURVEY)), *(use["text"] for use in uses)})


def _tell(definitions: list[dict[str, Any]], uses: list[dict[str, Any]]) -> None:
    stream.send("definitions", definitions=definitions, uses=uses)
    stream.flush()


def attach_to_behave(runner_module: Any) -> None:
    """Answer in place of running the features."""
    matcher = sys.modules["behave.matchers"].Matcher
    plain = matcher.__init__

    def register(self: Any, *args: object, **kwargs: object) -> None:
        plain(self, *args, **kwargs)
        note(self)

    def run_model(runner: Any, features: Any = None) -> bool:
        _survey_behave(runner.step_registry or runner_module.the_step_registry)
        return False

    matcher.__init__ = register
    runner_module.ModelRunner.run_model = run_model


def _survey_behave(registry: Any) -> None:
    uses = [use for path in sorted(loader.probed()) for use in _nested_steps(path)]
    texts = _texts(uses)
    definitions = []
    for phase, matchers in registry.steps.items():
        for matcher in matchers:
            # behave may drop the colon before a table or a doc string.
            matches = [t for t in texts if matcher.match(t) or (t.endswith(":") and matcher.match(t[:-1]))]
            definitions.append({**_describe(matcher, matcher.pattern, phase, matches), **handlers.keys(matcher.func)})
    _tell(definitions, uses)


def _nested_steps(path: str) -> Iterator[dict[str, Any]]:
    """Find what a file gives to execute_steps."""
    if b"execute_steps" not in loader.read(path):
        return
    for node in ast.walk(handlers.syntax(path)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "execute_steps":
            argument = node.args[0] if node.args else None
            is_constant = isinstance(argument, ast.Constant)
            for phase, text in _steps_in(_template(argument)):
                start = text if is_constant else _BLANK.split(text)[0]
                yield {"file": path, "line": node.lineno, "text": start, "phase": phase, "open": start != text}


def _template(node: ast.AST | None) -> str:
    """Return the text of an expression, with a brace for what only a run can tell."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    if isinstance(node, ast.BinOp):
        return _template(node.left) + (_template(node.right) if isinstance(node.op, ast.Add) else "")
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in ("format", "strip"):
        return _template(node.func.value)
    return "{"


def _steps_in(text: str) -> Iterator[tuple[str, str]]:
    phase = ""
    for line in re.sub(r"(?s)(\"\"\"|''').*?\1", "", text).splitlines():
        keyword, _, rest = line.strip().partition(" ")
        phase = keyword.lower() if keyword.lower() in _PHASES else phase
        if keyword and keyword[0] not in "|#":
            yield phase, "{" if _BLANK.search(keyword) else rest.strip()


def watch_fixtures(kind: Any) -> None:
    """Each version of pytest keeps its fixtures elsewhere, so they are noted as they are made."""
    plain = kind.__init__

    def register(self: Any, *args: object, **kwargs: object) -> None:
        plain(self, *args, **kwargs)
        _fixtures.append(self)

    kind.__init__ = register


def survey_pytest(session: Any, templates: list[Any]) -> None:
    """A definition is a fixture. Its scope is the module or folder that has it, and inner scopes win."""
    context_of = _context_reader()
    found = [(context_of(fixture.func), fixture.baseid) for fixture in _fixtures if context_of(fixture.func)]
    injected = {"request", "datatable", "docstring", *(fixture.argname for fixture in _fixtures)}
    injected.update(context.target_fixture for context, _ in found)
    uses = [use for template in {id(t): t for t in templates}.values() for use in _long_steps(template)]
    texts = _texts(uses)
    described: dict[int, dict[str, Any]] = {}
    for context, _ in found:
        if id(context) not in described:
            matches = [text for text in texts if context.parser.is_matching(text)]
            setup = context.target_fixture, sorted((name, id(f)) for name, f in context.converters.items())
            described[id(context)] = {
                **_describe(context, context.parser.name, context.type, matches),
                **handlers.keys(context.step_func, injected, setup),
            }
    if session.testsfailed:
        stream.send("warning", text="pytest could not collect some modules; --verbose names them")
    _tell([{**described[id(context)], "scope": scope} for context, scope in found], uses)


def _context_reader() -> Callable[[Any], Any]:
    registry = getattr(sys.modules["pytest_bdd.steps"], "step_function_context_registry", None)
    if registry is None:
        return lambda function: getattr(function, "_pytest_bdd_step_context", None)
    return lambda function: registry.get(function) if inspect.isfunction(function) else None


def _long_steps(template: Any) -> Iterator[dict[str, Any]]:
    """Version 7 takes the lines below a step for a part of its text."""
    if any("\n" in step.name for step in template.steps):
        for row in list(template.examples.as_contexts()) or [{}]:
            for step in template.render(row).steps:
                if "\n" in step.name:
                    file = os.path.realpath(template.feature.filename)
                    yield {"file": file, "line": step.line_number, "text": step.name, "phase": step.type}
