"""Attaches the probe to a process, which may be a suite, a program that a suite starts, or neither."""

from __future__ import annotations

import atexit
import builtins
import sys
from importlib import import_module
from typing import Any, Callable

from . import clients, loader, settings, stream
from .recorder import MAX_CALLS, Stretch, recorder
from .switches import switches


def install() -> None:
    # These are the names that rewritten code uses.
    vars(builtins).update(
        __bddup__=recorder,
        __bddup_branch__=recorder.branches.add,
        __bddup_statement__=recorder.statements.add,
        __bddup_switches__=switches,
    )
    loader.install()
    atexit.register(stream.close)
    if not settings.PARENT:
        patches = {"behave.runner": _attacher("behave_suite"), "_pytest.config": _add_plugin}
        sys.meta_path.insert(0, loader.AfterImport({**patches, **({} if settings.MUTANTS else clients.PATCHES)}))
    elif not settings.MUTANTS:
        recorder.switch_to(Stretch())
        atexit.register(_report_program)


def _attacher(name: str) -> Callable[[Any], None]:
    return lambda module: import_module(f"{__package__}.{name}").attach(module)


def _add_plugin(config: Any) -> None:
    config.default_plugins += (f"{__package__}.pytest_plugin",)


def _report_program() -> None:
    """Tell what a program that the suite started has done."""
    stretch = recorder.switch_to(None)
    if stretch and stretch.branches:
        if stretch.calls:
            stream.send("calls", time=stretch.time, calls=" ".join(stretch.calls), cut=len(stretch.calls) >= MAX_CALLS)
        stream.send("exit", blocks=stream.blocks(stretch.branches), time=stream.now())
        stream.flush()
