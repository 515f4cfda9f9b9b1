"""Finds the scenario that an item of pytest runs."""

from __future__ import annotations

import inspect
import os
import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from . import loader
from .scenario import Listing, listing

EXAMPLE = "_pytest_bdd_example"


class Entry(NamedTuple):
    listing: Listing
    item: Any
    template: Any
    # The function that @scenario was put on.
    body: Any


def _binding(item: Any) -> dict[str, Any] | None:
    """Return the variables of the function that pytest-bdd has made for a scenario."""
    function: Any = getattr(item, "function", None)
    while inspect.isfunction(function):
        if "templated_scenario" in function.__code__.co_freevars:
            return dict(zip(function.__code__.co_freevars, (cell.cell_contents for cell in function.__closure__ or ())))
        function = getattr(function, "__wrapped__", None)
    return None


def is_scenario(item: Any) -> bool:
    return _binding(item) is not None


def parameters(item: Any) -> dict[str, Any]:
    return dict(item.callspec.params) if hasattr(item, "callspec") else {}


@lru_cache(maxsize=1)
def _lines(path: str) -> list[str]:
    return [line.strip() for line in loader.read(path).decode("utf-8", "replace").split("\n")]


def _table_below(lines: list[str], start: int) -> list[int]:
    rows = []
    for number in range(start + 1, len(lines) + 1):
        if lines[number - 1].startswith("|"):
            rows.append(number)
        elif rows and lines[number - 1][:1] not in ("", "#"):
            break
    return rows[1:]


@lru_cache(maxsize=None)
def _rows(template: Any) -> list[tuple[int, set[str]]]:
    """List the line and tags of each Examples row. pytest-bdd does not keep the lines."""
    lines = _lines(template.feature.filename)
    if isinstance(template.examples, list):
        tables = [(examples.line_number, examples.tags) for examples in template.examples if examples.examples]
    else:  # Version 7 joins the tables.
        within = range(template.line_number, template.examples.line_number + 1)
        tables = [(number, set()) for number in within if lines[number - 1].startswith("Examples:")]
    return [(number, tags) for start, tags in tables for number in _table_below(lines, start)]


def _row_of(item: Any, template: Any) -> tuple[int, set[str]]:
    row = parameters(item).get(EXAMPLE)
    for mark in item.iter_markers("parametrize"):
        if mark.args[:1] == (EXAMPLE,):
            return _rows(template)[next(i for i, other in enumerate(mark.args[1]) if other.values[0] is row)]
    return template.line_number, set()


def _title(item: Any, template: Any) -> str:
    row = parameters(item).get(EXAMPLE, {})
    return re.sub(r"<([^<>]*)>", lambda m: row.get(m[1], m[0]), template.name)


def entries(items: list[Any]) -> dict[Any, Entry]:
    """Give each item its scenario. One that several items run is in a suite of its own for each but the first."""
    found = {}
    seen: Counter[tuple[str, int]] = Counter()
    for item in sorted(items, key=lambda item: str(item.nodeid)):
        binding = _binding(item)
        if not binding:
            continue
        template = binding["templated_scenario"]
        feature, rule = template.feature, getattr(template, "rule", None)
        path, (line, tags) = os.path.abspath(feature.filename), _row_of(item, template)
        seen[path, line] += 1
        suite = f"test {seen[path, line]}" if seen[path, line] > 1 else ""
        tags = {*tags, *template.tags, *feature.tags, *(rule.tags if rule else ())}
        listed = listing((suite, path, line), _title(item, template), tags, getattr(feature, "language", "en"))
        found[item] = Entry(listed, item, template, binding["fn"])
    return {item: found[item] for item in items if item in found}
