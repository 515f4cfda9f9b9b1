"""Collects what happens during one stretch of a scenario. Rewritten code calls this, and nothing here may raise."""

from __future__ import annotations

import sys
from threading import get_ident
from typing import Any, Dict

from . import settings, stream
from .fields import held_by
from .values import digest, sketch

MAX_EVENTS, MAX_CALLS = 1000, 4_000_000

# The fact that stands for whatever may tell this scenario from every other.
UNIQUE = "unique"

Event = Dict[str, Any]


class Stretch:
    """A step, or the hooks before or after the steps."""

    def __init__(self) -> None:
        self.time = stream.now()
        self.facts: set[str] = set()
        self.events: list[Event] = []
        self.calls: list[str] = []
        self.requests: list[dict[str, Any]] = []
        # The values that events have shown, and the branches that were taken outside any event.
        self.shown: list[str] = []
        self.branches: set[str] = set()
        # The statements of glue that ran, and that do more than log or look at tags.
        self.statements: set[str] = set()
        self.concurrent = False
        self.gap: dict[str, str] | None = None


class Recorder:
    def __init__(self) -> None:
        # The stretch is None between scenarios. While idle is set, a call of production code comes from glue.
        self.stretch: Stretch | None = None
        self.idle = False
        self.branches: set[str] = set()
        self.statements: set[str] = set()
        # The branches and statements of the running scenario, and those that ran outside any.
        self.in_scenario: set[str] = set()
        self.between: set[str] = set()
        # Set if code outside any scenario has prepared to ask which one is running.
        self.all_unique = False
        # The request or action that glue is waiting for.
        self.request: Event | None = None
        self._thread = 0
        self._functions: dict[str, tuple[str, str, bool]] = {}
        self._operands: list[str] = []

    def switch_to(self, stretch: Stretch | None) -> Stretch | None:
        """Record into another stretch, and return the one before."""
        before = self.stretch
        if before:
            before.branches |= self.branches
            before.statements |= self.statements
        (self.in_scenario if before else self.between).update(self.branches, self.statements)
        self.branches.clear()
        self.statements.clear()
        self._operands.clear()
        self.stretch, self.idle, self.request, self._thread = stretch, bool(stretch), None, get_ident()
        return before

    def note(self, fact: str) -> None:
        if self.stretch:
            self.stretch.facts.add(fact)

    def identifies(self) -> None:
        """Note that code can tell which scenario is running, by a way that cannot be watched."""
        self.note(UNIQUE)
        self.all_unique = self.all_unique or not self.stretch or sys._getframe(1).f_code.co_name == "<module>"

    def fail(self) -> None:
        """Note that the probe has failed, in a handler of the exception."""
        if self.stretch:
            detail = f"the probe failed with {type(sys.exc_info()[1]).__name__}"
            self.stretch.gap = {"reason": "cut", "detail": detail}

    def on_own_thread(self) -> bool:
        return get_ident() == self._thread

    def event(self, kind: str, name: str, values: list[str], meaning: str = "") -> Event:
        event: Event = {"kind": kind, "name": name}
        stretch = self.stretch
        if stretch and len(stretch.events) < MAX_EVENTS:
            event["input"] = digest(meaning, values)
            if settings.VALUES:
                event["text"] = ", ".join(values)
            stretch.events.append(event)
            stretch.shown += values
        elif stretch and not stretch.gap:
            stretch.gap = {"reason": "unread", "detail": f"a step has more than {MAX_EVENTS:,} calls and checks"}
        return event

    def open(self, kind: str, name: str, values: list[str]) -> Event:
        """Start an event that gets the branches from now on."""
        if self.branches and self.stretch:
            self.stretch.branches |= self.branches
            self.in_scenario |= self.branches
            self.branches.clear()
        return self.event(kind, name, values)

    def close(self, event: Event, status: str, result: str) -> None:
        if "input" in event:
            event.setdefault("outputs", {}).update(status=digest(status), result=digest(result))
            event["blocks"] = stream.blocks(list(self.branches))
            self.in_scenario |= self.branches
            self.branches.clear()
            if settings.VALUES:
                event["text"] += " → " + (result or status)

    def enter(self, function: str, *arguments: object) -> tuple[Stretch, Event] | None:
        """Start a call of a public function. Its result is what leave takes."""
        stretch = self.stretch
        if not stretch:
            return None
        if get_ident() != self._thread:
            stretch.concurrent = stretch.concurrent or not self.request
            return None
        self.idle = False
        try:
            word, name, is_method = self._functions.get(function) or self._declare(function, arguments)
            if len(stretch.calls) < MAX_CALLS:
                stretch.calls.append(word)
            if self.request or settings.PARENT:
                return stretch, {}
            values = [sketch(argument) for argument in arguments] if len(stretch.events) < MAX_EVENTS else []
            event = self.open("call", name, values)
            # As an output, it holds a gate back if it differs steadily, and leaves reworded twins alike.
            held = held_by(arguments[is_method:]) if values else []
            if held:
                event["outputs"] = {"fields": digest(held)}
            return stretch, event
        except Exception:
            self.fail()
            return stretch, {}

    def leave(self, call: tuple[Stretch, Event], result: object) -> None:
        stretch, event = call
        if stretch is not self.stretch:  # A coroutine has outlived its step.
            return
        try:
            if "input" in event and type(result) is Raised:
                self.close(event, result.name, "")
            elif "input" in event:
                self.close(event, "returned", sketch(result))
        except Exception:
            self.fail()
        self.idle = True

    def raised(self) -> Raised:
        return Raised(type(sys.exc_info()[1]).__name__)

    def _declare(self, function: str, arguments: tuple[object, ...]) -> tuple[str, str, bool]:
        owner, name, params = function.split(" ")
        declared = {"type": owner, "name": name, "params": params}
        is_method = params.startswith("self")
        if is_method and name != "__init__":
            bases = [f"{c.__module__}.{c.__qualname__}" for c in type(arguments[0]).__mro__[:-1] if name in vars(c)]
            if len(bases) > 1 and not owner.endswith(bases[-1]):
                declared["overrides"] = bases[-1]
        number = len(self._functions)
        stream.send("function", id=number, function=declared)
        self._functions[function] = f"{number}:0", f"{owner}.{'<init>' if name == '__init__' else name}", is_method
        return self._functions[function]

    def operand(self, value: Any) -> Any:
        if self.stretch and get_ident() == self._thread:
            try:
                self._operands.append(sketch(value))
            except Exception:
                self.fail()
        return value

    def check(self, kind: str, name: str, subject: str, relation: str, count: int, last: Any) -> Any:
        """Record an assertion, given the last of its operands."""
        self.operand(last)
        if self.stretch and get_ident() == self._thread:
            values, self._operands[-count:] = self._operands[-count:], []
            ordered = sorted(values) if relation in ("==", "!=") else values
            event = self.event(kind, name, ordered, f"{subject} {relation}")
            if "text" in event:
                event["text"] = f" {relation} ".join(values) if count == 2 and not relation.isidentifier() else name
        return last


class Raised:
    """The result of a call that raised an exception."""

    def __init__(self, name: str) -> None:
        self.name = name


recorder = Recorder()
