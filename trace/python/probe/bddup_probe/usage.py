"""Tells which of the project's functions a scenario has entered, and which have run outside the scenarios."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

from . import loader, settings, stream
from .recorder import recorder
from .state import watch


@lru_cache(maxsize=None)
def _function(mark: str) -> int | None:
    """Find the function that has a branch, FILE:LINE:COLUMN, or a statement of glue, FILE:LINE."""
    name, _, place = mark.rpartition(".py:")
    line = int(place.partition(":")[0])
    bodies = loader.outlines.get(name + ".py", {}).get("bodies", [])
    return next((int(body["id"]) for body in bodies if body["from"] <= line <= body["to"]), None)


def _take(marks: set[str]) -> list[int]:
    functions = set(map(_function, marks))
    marks.clear()
    watch.is_shared = watch.is_shared or None in functions
    return sorted(function for function in functions if function is not None)


def send_outlines() -> None:
    if not settings.MUTANTS:
        stream.send("outlines", outlines=loader.outlines)


def begin() -> None:
    if not settings.MUTANTS:
        with suppress(Exception):  # The state then counts as shared.
            watch.begin()


def end() -> dict[str, Any]:
    """Send what has run outside the scenarios, and return the fields for the end of this one."""
    if settings.MUTANTS:
        return {}
    with suppress(Exception):
        watch.end()
    entered, between = _take(recorder.in_scenario), _take(recorder.between)
    stream.send("between", entered=between, opaque=watch.is_shared or bool(loader.blind()))
    return {"entered": entered}
