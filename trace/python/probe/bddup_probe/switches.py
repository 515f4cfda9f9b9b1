"""Switches mutants on. Code with mutants calls this, and does what it did while none is on."""

from __future__ import annotations

import operator
import os
from contextlib import suppress
from io import FileIO
from typing import Any

from . import settings

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
}
_NUMBERS = (int, float)
# Testing values of these modules for equality runs no code of the project.
_PLAIN = ("builtins", "datetime", "decimal")


class EndlessError(Exception):
    """A scenario has asked the switches far more often than it does without a mutant."""


class Switches:
    """Each method takes a mutant's name, and asks its switch only if that would change something."""

    def __init__(self) -> None:
        self._on = settings.MUTANT
        self._noted: set[str] | None = set() if settings.REACHED else None
        self._limits: list[int] = []
        self._hits = self._limit = 0

    def take(self, job: dict[str, Any]) -> None:
        self._on = os.environ["BDDUP_MUTANT"] = job.get("mutant", "")
        self._noted = set() if job.get("reach") and settings.REACHED else None
        self._limits = list(job.get("limits") or [])

    def begin(self) -> None:
        self._hits, self._limit = 0, self._limits.pop(0) if self._limits else 0

    def end(self) -> tuple[int, bool]:
        """Return the scenario's hits, and whether they passed its limit."""
        limit, self._limit = self._limit, 0
        return self._hits, 0 < limit < self._hits

    def tick(self) -> None:
        self._hits += 1
        if 0 < self._limit < self._hits:
            raise EndlessError

    def on(self, name: str) -> bool:
        self.tick()
        if self._noted is not None and name not in self._noted:
            self._noted.add(name)
            with suppress(OSError), FileIO(settings.REACHED, "a") as file:
                file.write(name.encode() + b"\n")
        return name == self._on

    def test(self, always: str, never: str, value: object) -> bool:
        return not self.on(never) if value else self.on(always)

    def truth(self, always: str, never: str, value: Any) -> Any:
        """As test, for a comparison that may give an array or a query."""
        return self.test(always, never, value) if type(value) is bool else value

    def boundary(self, name: str, symbol: str, left: Any, right: Any) -> Any:
        result = _OPERATORS[symbol](left, right)
        is_plain = type(result) is bool and type(left).__module__ in _PLAIN and type(right).__module__ in _PLAIN
        return not result if is_plain and left == right and self.on(name) else result

    def constant(self, name: str, changed: object, value: object) -> object:
        return changed if self.on(name) else value

    def opposite(self, name: str, symbol: str, left: Any, right: Any) -> Any:
        if type(left) in _NUMBERS:
            right = self.negated(name, right)
        return _OPERATORS[symbol](left, right)

    def negated(self, name: str, value: Any) -> Any:
        return -value if type(value) in _NUMBERS and value and self.on(name) else value

    def shifted(self, name: str, value: Any) -> Any:
        return value + 1 if type(value) in _NUMBERS and self.on(name) else value

    def result(self, name: str, value: Any) -> Any:
        kind = type(value)
        if value is None or value is NotImplemented or not self.on(name):
            return value
        if kind is bool:
            return not value
        if kind in _NUMBERS:
            return value + 1
        return value + "x" if kind is str else None


switches = Switches()
