"""Attaches the probe to a process, which may be a suite, a program that a suite starts, or neither."""

from __future__ import annotations

import atexit
import builtins
import sys
from importlib.machinery import PathFinder
from typing import Any, Callable

from . import clients, loader, settings, stream
from .recorder import MAX_CALLS, Stretch, recorder
from .state import watch
from .switches import switches

# The names that rewritten code uses.
BUILTINS = {
    "__bddup__": recorder,
    "__bddup_branch__": recorder.branches.add,
    "__bddup_statement__": recorder.statements.add,
    "__bddup_loaded__": watch.loaded,
    "__bddup_switches__": switches,
    "__bddup_type__": type,
    "__bddup_int__": int,
}


def install() -> None:
    vars(builtins).update(BUILTINS)
    loader.install()
    atexit.register(stream.close)
    patches: dict[str, Callable[[Any], None]] = {}
    if not settings.PARENT:
        patches.update({"behave.runner": _attach_to_behave, "_pytest.config": _add_plugin})
    if not settings.PARENT and not settings.MUTANTS:
        patches.update(clients.PATCHES)
    if settings.PARENT and not settings.MUTANTS:
        recorder.switch_to(Stretch())
        atexit.register(_report_program)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), loader.Finder(patches))


def _attach_to_behave(runner: Any) -> None:
    from . import behave_suite

    behave_suite.attach(runner)
    if settings.SURVEY:
        from . import survey

        survey.attach_to_behave(runner)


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
