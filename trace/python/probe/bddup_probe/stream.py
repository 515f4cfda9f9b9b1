"""Writes the event stream. It keeps its own handles on clocks and files, since glue often replaces those."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from functools import partial
from io import FileIO
from json import JSONEncoder
from typing import Any, Iterable

from . import settings

# Libraries that freeze time replace every global that holds a clock, but cannot see into a partial.
_ticks = partial(time.perf_counter_ns)
_epoch = time.time_ns() - _ticks()
_encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode
_remove = partial(os.remove)

DIR = os.getcwd()
ID = f"{os.getpid()}-{_epoch + _ticks()}"


def now() -> int:
    return _epoch + _ticks()


_start = {"version": 2, "id": ID, "parent": settings.PARENT, "pid": os.getpid(), "time": now(), "dir": DIR}
_lines = [_encode({"ev": "start", **_start})]
_blocks: dict[str, int] = {}
_file: FileIO | None = None


def send(kind: str, **fields: Any) -> None:
    _lines.append(_encode({"ev": kind, **fields}))


def flush() -> None:
    """Write what was sent. A process that never does so leaves no file."""
    global _file
    rest = memoryview("".join(line + "\n" for line in _lines).encode())
    _lines.clear()
    try:
        _file = _file or FileIO(f"{settings.STREAM}/{ID}.ndjson", "a")
        while rest:
            rest = rest[_file.write(rest) :]
    except OSError:
        with suppress(OSError):
            _remove(f"{settings.STREAM}/whole")


def close() -> None:
    if _file:
        flush()
        _file.close()


def problem(text: str) -> None:
    """End the run without a verdict."""
    send("problem", text=text)
    flush()


def blocks(names: Iterable[str]) -> list[int]:
    """Number branches, and declare the new ones."""
    return [_blocks.get(name) or _declare(name) for name in names]


def _declare(name: str) -> int:
    _blocks[name] = number = len(_blocks) + 1
    send("block", id=number, block={"at": name})
    return number
