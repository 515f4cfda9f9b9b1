"""Says which scenarios to run, if bddup has chosen some: those of the plan, or those of a worker's jobs."""

from __future__ import annotations

import json
import time
from functools import partial
from io import FileIO
from typing import Any, Iterator, Mapping, TypeVar

from . import loader, settings, stream
from .scenario import Place, place_of
from .switches import switches

T = TypeVar("T")

_sleep = partial(time.sleep)


def chosen(known: Mapping[Place, T]) -> list[T]:
    """Return the plan's scenarios that this process has, in the plan's order."""
    return _among(known, json.loads(loader.read(settings.PLAN)))


def _among(known: Mapping[Place, T], places: list[Any]) -> list[T]:
    return [known[place_of(p)] for p in places if p["dir"] == stream.DIR and place_of(p) in known]


def batches(known: Mapping[Place, T]) -> Iterator[list[T]]:
    """Yield the scenarios to run next. The caller has run them when it asks again."""
    if not settings.JOBS:
        yield chosen(known)
        return
    stream.send("ready")
    stream.flush()
    for job in _jobs():
        switches.take(job)
        yield _among(known, job["scenarios"])
        stream.send("done", job=job["job"])
        stream.flush()
    switches.take({})


def _jobs() -> Iterator[dict[str, Any]]:
    with FileIO(settings.JOBS) as file:
        pending = b""
        while True:
            line, whole, rest = pending.partition(b"\n")
            if not whole:
                more = file.readall()
                pending += more
                _sleep(0 if more else 0.001)
                continue
            job, pending = json.loads(line), rest
            if job["stop"]:
                return
            yield job
