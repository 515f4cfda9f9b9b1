"""Prepares a run of pytest. pytest loads this as one of its own plug-ins."""

from __future__ import annotations

import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Generator

import pytest
from _pytest.assertion.rewrite import AssertionRewritingHook
from _pytest.cacheprovider import Cache
from _pytest.fixtures import FixtureDef

from . import functions, loader, roles, settings, stream

VERSIONS = range(7, 10)

_plain_exec, _plain_set = AssertionRewritingHook.exec_module, Cache.set
_sessions: list[Any] = []


def _exec_module(hook: AssertionRewritingHook, module: ModuleType) -> None:
    """Load the project's test modules with probes. pytest would keep the result in __pycache__."""
    path = module.__spec__.origin if module.__spec__ else None
    name = path and roles.name_of(path, module.__name__)
    if not path or not name:
        _plain_exec(hook, module)
    else:
        hook._rewritten_names[module.__name__] = Path(path)
        exec(loader.code_for(path, name), vars(module))


def _set(cache: Cache, key: str, value: object) -> None:
    """Leave alone what pytest remembers of the user's last run."""
    if not key.startswith("cache/"):
        _plain_set(cache, key, value)


setattr(AssertionRewritingHook, "exec_module", _exec_module)
setattr(Cache, "set", _set)
if settings.SURVEY:
    from . import survey

    survey.watch_fixtures(FixtureDef)


def pytest_plugin_registered() -> None:
    """Have step functions named as they are defined, from the moment that pytest-bdd is loaded."""
    definition = getattr(sys.modules.get("pytest_bdd.steps"), "StepFunctionContext", None)
    if not definition or definition.__init__.__module__ == __name__:
        return
    plain = definition.__init__

    def register(self: Any, *args: object, **kwargs: object) -> None:
        plain(self, *args, **kwargs)
        functions.identify(self.step_func)
        if settings.SURVEY:
            survey.note(self)

    definition.__init__ = register


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    """Turn xdist off if the order matters."""
    if settings.PLAN and hasattr(config.option, "numprocesses"):
        vars(config.option).update(numprocesses=0, dist="no", distload=False, tx=[])
    yield


def pytest_configure(config: Any) -> None:
    if _sessions or not hasattr(config.hook, "pytest_bdd_before_step_call"):  # Glue may run pytest too.
        return
    _sessions.append(config)
    version = next(
        (dist.version for _, dist in config.pluginmanager.list_plugin_distinfo() if _is_pytest_bdd(dist)), None
    )
    try:
        if version and int(version.partition(".")[0]) not in VERSIONS:
            raise ValueError(f"it needs {VERSIONS[0]} to {VERSIONS[-1]}")
        from .pytest_suite import Suite

        config.pluginmanager.register(Suite())
    except Exception as error:
        text = f"bddup cannot follow pytest-bdd {version}: {error}; install another version, or use --mode static"
        stream.problem(text)
        raise pytest.UsageError(text) from error


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: Any, config: Any, items: list[Any]) -> None:
    if settings.SURVEY and config in _sessions:
        from . import pytest_items

        survey.survey_pytest(session, [entry.template for entry in pytest_items.entries(items).values()])
        pytest.exit("the step definitions are listed", 0)


def _is_pytest_bdd(distribution: Any) -> bool:
    return str(distribution.project_name).replace("_", "-") == "pytest-bdd"
