"""Turns the stretches of a running scenario into lines of the stream."""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from typing import Any, Dict, Iterable, Iterator, NamedTuple, Tuple

from . import loader, settings, stream, usage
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
    usage.send_outlines()
    stream.flush()


@contextmanager
def guarded() -> Iterator[None]:
    """Keep a failure of the probe from the suite. The scenario then does not gate."""
    try:
        yield
    except Exception:
        recorder.fail()


class Part(NamedTuple):
    """A stretch that has ended, with its fields in the stream and the texts that it was given."""

    stretch: Stretch
    fields: dict[str, object]
    arguments: list[str]


class Execution:
    """One run of a scenario. What happens between two steps counts as the later one's."""

    def __init__(self, scenario: Listing) -> None:
        self.scenario = scenario
        # Set if something unseen may look at the state in which the scenario ends.
        self.looked_at = False
        self._context: set[str] = set()
        self._parts: list[Part] = []
        self._step: Step | None = None
        self._arguments: list[str] = []
        self._functions = 0
        self._began, self._has_steps = stream.now(), False
        stream.send("begin", scenario=scenario)
        stream.flush()
        switches.begin()
        usage.begin()
        recorder.switch_to(None if settings.MUTANTS else Stretch())

    def start_step(self, step: Step) -> None:
        if not self._has_steps:
            self._end_hooks("hook")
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
        stretch = self._end_stretch()
        if not step or not stretch:
            return
        argument = digest(step.doc, step.rows) if step.doc is not None or step.rows else ""
        fields: dict[str, object] = {
            "role": "background" if step.background else "own",
            "line": step.line,
            "keyword": step.keyword,
            "text": step.text,
            "argument": argument,
            # Unless the probe saw the function, the step is like no other.
            "definition": self._digest({*stretch.facts, argument if self._functions else UNIQUE}),
        }
        given = [*self._arguments, step.doc or "", *(cell for row in step.rows[1:] for cell in row)]
        self._parts.append(Part(stretch, fields, [text for text in given if text]))

    def end(self, status: str) -> None:
        if not settings.MUTANTS:
            self._end_hooks("after")
        recorder.switch_to(None)
        try:
            for i, part in enumerate(self._parts):
                _send(part, self._parts[i + 1 :])
        except Exception as error:
            stream.send("warning", text=f"the probe failed with {type(error).__name__}, so a scenario is left out")
            status = "skipped"
        hits, endless = switches.end()
        now = stream.now()
        context = self._digest(self._context | ({UNIQUE} if recorder.all_unique else set()))
        status = "failed" if endless else status
        used = usage.end()
        stream.send("end", status=status, context=context, time=now, nanoseconds=now - self._began, hits=hits, **used)
        stream.flush()

    def _digest(self, facts: set[str]) -> str:
        place = self.scenario["uri"].replace(settings.ROOT, "", 1), self.scenario["line"]
        return digest(sorted(facts), place if UNIQUE in facts else None)

    @staticmethod
    def _end_stretch() -> Stretch | None:
        stretch = recorder.switch_to(Stretch())
        for event in stretch.events if stretch else ():
            if "time" in event:
                event["end"] = stream.now()
        return stretch

    def _end_hooks(self, role: str) -> None:
        stretch = self._end_stretch()
        if not stretch:
            return
        self._context |= {fact if fact == UNIQUE else f"{role} {fact}" for fact in stretch.facts}
        acted = stretch.events or stretch.statements or stretch.branches or stretch.gap
        if acted or (role == "after" and self.looked_at):
            self._parts.append(Part(stretch, {"role": role}, []))


def _unseen(texts: list[str], parts: Iterable[Part]) -> list[str]:
    """List the texts that are in no value of an event, other than as a piece of a word."""
    shown = "\n".join(value for part in parts for value in part.stretch.shown) if texts else ""

    def is_shown(text: str) -> bool:
        at = shown.find(text)
        while at >= 0 and (shown[at - 1 : at].isalnum() or shown[at + len(text) : at + len(text) + 1].isalnum()):
            at = shown.find(text, at + 1)
        return at >= 0

    return [text for text in texts if not is_shown(text) and not is_shown(repr(text)[1:-1])]


def _send(part: Part, later: list[Part]) -> None:
    """Send a step, with events for what its glue did by itself."""
    stretch, blind = part.stretch, loader.blind()
    unseen = _unseen(part.arguments, [part, *later])
    if any(value.isdigit() and value not in part.arguments for value in stretch.shown):  # Glue has converted a unit.
        unseen = [text for text in unseen if not text.isdigit()]
    if unseen:
        stretch.events.append({"kind": "decision", "name": "the arguments of the step", "input": digest(unseen)})
    elif part.arguments and not stretch.events:
        stretch.events.append({"kind": "source", "name": "the arguments of the step", "input": "-"})
    path, blocks = {"status": digest(sorted(stretch.statements))}, stream.blocks(stretch.branches)
    stretch.events.append({"kind": "source", "name": "the glue", "input": "-", "outputs": path, "blocks": blocks})
    step = {
        "time": stretch.time,
        "events": stretch.events,
        "calls": " ".join(stretch.calls),
        "requests": stretch.requests,
        "concurrent": stretch.concurrent,
        "gap": {"reason": "no-probes", "detail": blind[0] + " ran without probes"} if blind else stretch.gap,
    }
    stream.send("step", step={**part.fields, **step})
