"""Turns the stretches of a running scenario into lines of the stream."""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from typing import Any, Dict, Iterable, Iterator, NamedTuple, Tuple

from . import loader, settings, stream
from .recorder import UNIQUE, Stretch, recorder
from .switches import switches
from .values import digest, exact

# A scenario as the stream has it, and its suite, uri and line.
Listing = Dict[str, Any]
Place = Tuple[str, str, int]


class Step(NamedTuple):
    background: bool
    line: int
    keyword: str
    text: str
    # The doc string and the rows of the table, where it has them.
    doc: str | None
    rows: list[list[str]]


@lru_cache(maxsize=None)
def _content(path: str) -> str:
    return sha256(loader.read(path)).hexdigest()


def listing(place: Place, name: str, tags: Iterable[str], language: str) -> Listing:
    suite, path, line = place
    return {
        "suite": suite,
        "dir": stream.DIR,
        "uri": path,
        "line": line,
        "name": name,
        "tags": sorted({"@" + tag for tag in tags}),
        "language": language,
        "content": _content(path),
    }


def place_of(scenario: Listing) -> Place:
    return scenario["suite"], scenario["uri"], scenario["line"]


def announce(scenarios: list[Listing]) -> None:
    """Declare this process a suite. The programs that it starts are then none."""
    os.environ["BDDUP_PARENT"] = stream.ID
    stream.send("suite", scenarios=scenarios)
    stream.flush()


@contextmanager
def guarded() -> Iterator[None]:
    """Keep a failure of the probe from the suite. The scenario then does not gate."""
    try:
        yield
    except Exception:
        recorder.fail()


class Execution:
    """One run of a scenario. What happens between two steps counts as the later one's."""

    def __init__(self, scenario: Listing) -> None:
        self.scenario = scenario
        # Set if something unseen may look at the state in which the scenario ends.
        self.looked_at = False
        self._context: set[str] = set()
        self._step: Step | None = None
        self._arguments: list[str] = []
        self._functions = 0
        self._began, self._has_steps = stream.now(), False
        stream.send("begin", scenario=scenario)
        stream.flush()
        switches.begin()
        recorder.switch_to(None if settings.MUTANTS else Stretch())

    def start_step(self, step: Step) -> None:
        if not self._has_steps:
            self._send_hooks("hook")
        self._step, self._arguments, self._functions, self._has_steps = step, [], 0, True

    def calls(self, function: str, arguments: list[tuple[str | None, str | None, object]]) -> None:
        """Note a step's function, with the name, text and value of each argument.

        If a value is no plain data, only the same wording is known to give the same.
        """
        wording = (self._step.keyword, self._step.text) if self._step else None
        values = [(name, text, exact(value) or wording) for name, text, value in arguments]
        self._functions += 1
        recorder.note(f"function {self._functions} is {function} {values}")
        if self._functions == 1:  # Any others are steps that this one runs.
            self._arguments = [text or "" for _, text, _ in arguments]

    def end_step(self) -> None:
        step, self._step = self._step, None
        stretch = recorder.switch_to(Stretch())
        if not step or not stretch:
            return
        argument = digest(step.doc, step.rows) if step.doc is not None or step.rows else ""
        self._add_glue(stretch, [*self._arguments, step.doc or "", *(cell for row in step.rows[1:] for cell in row)])
        self._send(
            stretch,
            role="background" if step.background else "own",
            line=step.line,
            keyword=step.keyword,
            text=step.text,
            argument=argument,
            definition=self._digest({*stretch.facts, argument}),
        )

    def end(self, status: str) -> None:
        if not settings.MUTANTS:
            self._send_hooks("after")
        recorder.switch_to(None)
        hits, endless = switches.end()
        now = stream.now()
        context = self._digest(self._context | ({UNIQUE} if recorder.all_unique else set()))
        status = "failed" if endless else status
        stream.send("end", status=status, context=context, time=now, nanoseconds=now - self._began, hits=hits)
        stream.flush()

    def _digest(self, facts: set[str]) -> str:
        place = os.path.relpath(self.scenario["uri"], settings.ROOT) if UNIQUE in facts else ""
        return digest(sorted(facts), place, place and self.scenario["line"])

    def _send_hooks(self, role: str) -> None:
        stretch = recorder.switch_to(Stretch())
        if not stretch:
            return
        self._context |= {fact if fact == UNIQUE else f"{role} {fact}" for fact in stretch.facts}
        acted = stretch.events or stretch.statements or stretch.branches or stretch.gap
        if acted or (role == "after" and (self.looked_at or loader.blind())):
            self._add_glue(stretch, [])
            self._send(stretch, role=role)

    @staticmethod
    def _add_glue(stretch: Stretch, arguments: list[str]) -> None:
        """Add events for what the glue did by itself."""
        shown = "\n".join(stretch.shown)
        unseen = [text for text in arguments if text not in shown and repr(text)[1:-1] not in shown]
        if unseen:
            stretch.events.append({"kind": "decision", "name": "the arguments of the step", "input": digest(unseen)})
        path = {"status": digest(sorted(stretch.statements))}
        blocks = stream.blocks(stretch.branches)
        stretch.events.append({"kind": "source", "name": "the glue", "input": "-", "outputs": path, "blocks": blocks})

    @staticmethod
    def _send(stretch: Stretch, **step: object) -> None:
        blind = loader.blind()
        for event in stretch.events:
            if "time" in event:
                event["end"] = stream.now()
        step.update(
            time=stretch.time,
            events=stretch.events,
            calls=" ".join(stretch.calls),
            requests=stretch.requests,
            concurrent=stretch.concurrent,
            gap={"reason": "no-probes", "detail": blind[0] + " ran without probes"} if blind else stretch.gap,
        )
        stream.send("step", step=step)
