"""Says what decides the behaviour of a scenario under pytest, besides its steps."""

from __future__ import annotations

import inspect
from functools import lru_cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, Iterator

from . import functions, reads, roles
from .pytest_items import EXAMPLE, Entry, parameters
from .recorder import UNIQUE
from .values import exact

# What these give is the same for all scenarios, is compared elsewhere, or is only written to.
_NEUTRAL = frozenset(
    "config session ihook stash funcargs add_marker add_report_section addfinalizer user_properties sections".split()
)
_MARKS = frozenset(["get_closest_marker", "iter_markers", "own_markers"])


def of_item(entry: Entry) -> Iterator[str]:
    item = entry.item
    yield f"conftests {_conftests(item.path.parent)} and class {item.cls and item.parent.nodeid}"
    if item.obj.__code__.co_name != "scenario_wrapper" or "runtest" in vars(item) or _is_told_the_name(item):
        yield UNIQUE
    if not functions.is_idle(entry.body):
        yield "body " + functions.identify(entry.body)
    marks = [mark for mark in item.iter_markers() if not _is_implied(mark, entry)]
    for i, mark in enumerate(marks):
        arguments = exact((mark.args, dict(mark.kwargs)))
        yield f"mark {i} {mark.name} {arguments}" if arguments else UNIQUE
    for name, value in parameters(item).items():
        if name != EXAMPLE:
            yield f"parameter {name} {exact(value)}" if exact(value) else UNIQUE


def _is_told_the_name(item: Any) -> bool:
    """Report whether glue has a hook that gets the test's name as text, where no read can be watched."""
    hooks = item.config.hook.pytest_runtest_logstart, item.config.hook.pytest_runtest_logfinish
    own = (known.function for hook in hooks for known in hook.get_hookimpls() if functions.is_glue(known.function))
    return not all(map(functions.is_idle, own))


def _is_implied(mark: Any, entry: Entry) -> bool:
    """Report whether a mark only repeats a tag or the parameters."""
    is_tag = "@" + mark.name in entry.listing["tags"] and not mark.args and not mark.kwargs
    return is_tag or mark.name == "parametrize"


@lru_cache(maxsize=None)
def _conftests(folder: Path) -> list[str | None]:
    files = (above / "conftest.py" for above in (folder, *folder.parents))
    return [roles.own_name(str(file)) for file in files if file.is_file()]


def of_fixture(item: Any, name: str, used: Any) -> str:
    """Name a fixture with those that it overrides, and the scenarios that share its value."""
    if functions.is_production(used.func):
        return UNIQUE
    chain = [*item._request._arg2fixturedefs.get(name, ()), used]
    return f"fixture {name} {sorted({_fixture(item, definition) for definition in chain})}"


def _fixture(item: Any, definition: Any) -> str:
    function = definition.func
    if definition.scope not in ("function", "session"):
        return f"{functions.location(function)} in {item.parent.nodeid}"
    is_plain = inspect.isfunction(function) and not function.__closure__ and not function.__defaults__
    if (is_plain and definition.scope == "function") or _is_runners(function):
        return functions.location(function)
    home = definition.node.nodeid if getattr(definition, "node", None) else definition.baseid
    return f"{functions.location(function)} of {home}"


def _is_runners(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).startswith(("_pytest.", "pytest_bdd."))


def has_unseen_teardown(function: Any) -> bool:
    """Report whether a library's fixture or step goes on after the scenario, when it may check something."""
    resumes = inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function)
    return resumes and not functions.is_glue(function) and not _is_runners(function)


def describe(owner: Any, name: str, value: Any) -> object:
    if name in _NEUTRAL:
        return reads.NOTHING
    if name in _MARKS:
        return sorted(mark.name for mark in owner.iter_markers() if mark.name != "parametrize")
    if name in ("keywords", "fixturenames"):
        return sorted(value)
    if name == "steps":
        return [(step.type, step.name) for step in value]
    if name == "parent":
        return value.nodeid
    return value.__name__ if isinstance(value, ModuleType) else value


def only_reports(callers: list[FrameType]) -> bool:
    """Take the hooks of plug-ins for reporters. Their fixtures count as glue."""
    outermost = callers[-1].f_code.co_name
    return (outermost.startswith("pytest_") or outermost == "<module>") and not any(map(reads.is_own, callers))


def arguments(definition: Any, text: str, given: dict[str, Any]) -> list[tuple[str | None, str | None, object]]:
    """Pick a step's own arguments from all that its function gets."""
    parser = definition.parser
    kind = type(parser).__name__ if type(parser).__module__ == "pytest_bdd.parsers" else ""
    if kind == "string":
        return []
    if not kind or definition.converters or (kind != "re" and parser.parser._extra_types):
        return [(repr(parser.name), text, definition.type)]  # Code of the project makes the values.
    names = parser.regex.groupindex if kind == "re" else parser.parser._name_to_group_map
    return [(name, str(given[name]), given[name]) for name in sorted(names) if name in given]
