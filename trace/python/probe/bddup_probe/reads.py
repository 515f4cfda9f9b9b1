"""Watches what glue reads of the runner's objects: titles, tags, places and all else that steps do not say.

Each read is a fact of the scenario. If the value is no plain data, that fact is UNIQUE.
"""

from __future__ import annotations

import os
import sys
from types import FrameType
from typing import Any, Callable, Iterable

from . import roles
from .recorder import UNIQUE, recorder
from .values import exact

# What a Describe gives for a read that tells nothing.
NOTHING = object()

# Given an object, an attribute and its value, a Describe returns plain data that says no less, or the value.
Describe = Callable[[Any, str, Any], object]

_RUNNERS = frozenset(["behave", "pytest", "_pytest", "pluggy", "pytest_bdd", "xdist", __package__])
# Python calls these on behalf of their caller.
_IMPLICIT = frozenset(f"__{name}__" for name in "repr str format eq ne lt le gt ge hash iter len contains".split())
_STANDARD = (os.path.dirname(os.__file__) + os.sep, "<frozen ")


class _Runners(dict):  # type: ignore[type-arg]
    """Says for a module's name whether it is the runner's."""

    def __missing__(self, module: object) -> bool:
        self[module] = answer = str(module).partition(".")[0] in _RUNNERS
        return answer


_is_runner = _Runners()


def is_runners(frame: FrameType) -> bool:
    return bool(_is_runner[frame.f_globals.get("__name__")])


def _is_standard(frame: FrameType) -> bool:
    path = frame.f_code.co_filename
    return path.startswith(_STANDARD) and "-packages" not in path


def _callers(frame: FrameType | None) -> list[FrameType]:
    """List the frames for which a read is made, from the innermost to the one that the runner called."""
    callers = []
    while frame:
        if is_runners(frame):
            if frame.f_code.co_name not in _IMPLICIT and frame.f_code.co_name[0] != "<":
                break
        elif not _is_standard(frame):
            callers.append(frame)
        frame = frame.f_back
    return callers


def is_own(frame: FrameType) -> bool:
    return roles.own_name(frame.f_code.co_filename) is not None


class Watcher:
    def __init__(self, describe: Describe, only_reports: Callable[[list[FrameType]], bool]) -> None:
        self._describe, self._only_reports = describe, only_reports
        self._classes: tuple[type, ...] = ()
        # The facts of reads that were made outside any scenario, by the id of the object.
        self._early: dict[int, set[str]] = {}

    def watch(self, *classes: type) -> None:
        """Watch every attribute."""
        plain, frame_at, read = object.__getattribute__, sys._getframe, self.read

        def __getattribute__(owner: object, name: str) -> Any:
            value = plain(owner, name)
            frame = frame_at(1)
            if not _is_runner[frame.f_globals.get("__name__")] or frame.f_code.co_name in _IMPLICIT:
                read(owner, name, value, frame)
            return value

        self._classes += classes
        for watched in classes:
            setattr(watched, "__getattribute__", __getattribute__)

    def watch_properties(self, watched: Any, names: Iterable[str]) -> None:
        def watching(name: str, plain: property) -> property:
            def get(owner: object) -> Any:
                value = plain.__get__(owner)
                self.read(owner, name, value, sys._getframe(1))
                return value

            return property(get)

        for name in names:
            if isinstance(vars(watched).get(name), property):
                setattr(watched, name, watching(name, vars(watched)[name]))

    def recall(self, *owners: object) -> None:
        """Count what was read of these before the scenario began."""
        for owner in owners:
            for fact in self._early.get(id(owner), ()):
                recorder.note(fact)

    def read(self, owner: object, name: str, value: object, frame: FrameType) -> None:
        try:
            if name == "__class__" or issubclass(type(value), self._classes):
                return
            callers = _callers(frame)
            fact = self._fact(owner, name, value, callers[0]) if callers and not self._only_reports(callers) else None
        except Exception:
            fact = UNIQUE
        if fact and recorder.stretch:
            recorder.note(fact)
        elif fact:
            self._early.setdefault(id(owner), set()).add(fact)

    def _fact(self, owner: object, name: str, value: object, frame: FrameType) -> str | None:
        data = self._describe(owner, name, value)
        if data is NOTHING:
            return None
        from .rewrite.uses import uses_in

        uses = uses_in(frame.f_code.co_filename)
        if frame.f_lineno in uses.logging:
            return None
        text = exact(data)
        if text is None:
            return UNIQUE
        tests = uses.tests.get((frame.f_lineno, name))
        if tests:
            text = repr([test(data) for test in tests])
        return f"{frame.f_code.co_name} reads {type(owner).__name__}.{name}: {text}"
